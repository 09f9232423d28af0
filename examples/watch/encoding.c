#include "encoding.h"

#include "block.h"
#include "failure.h"

#include <string.h>

static const struct {
    const char *name;
    size_t size;
    mtgqst_format real, iq;
} TYPES[] = {
    {"f64", 8, MTGQST_F64, MTGQST_CF64}, {"f32", 4, MTGQST_F32, MTGQST_CF32},
    {"i32", 4, MTGQST_F64, MTGQST_CF64}, {"u32", 4, MTGQST_F64, MTGQST_CF64},
    {"i16", 2, MTGQST_I16, MTGQST_CI16}, {"u16", 2, MTGQST_F32, MTGQST_CF32},
    {"i8", 1, MTGQST_I16, MTGQST_CI16},  {"u8", 1, MTGQST_I16, MTGQST_CI16},
};

bool encoding_parse(struct encoding *encoding, const char *name)
{
    const bool iq = name[0] == 'c';
    for (size_t i = 0; (iq || name[0] == 'r') && i < sizeof TYPES / sizeof *TYPES; i++) {
        const size_t length = strlen(TYPES[i].name);
        if (strncmp(name + 1, TYPES[i].name, length) != 0)
            continue;
        const char *order = name + 1 + length;
        *encoding = (struct encoding){name[1], TYPES[i].size, strcmp(order, "_be") == 0,
                                      iq ? TYPES[i].iq : TYPES[i].real};
        if (!*order || encoding->big_endian || strcmp(order, "_le") == 0)
            return true;
    }
    return FAIL("'%s' is not a sample format such as cf32, cf64, ci16, cu8 or ri16_be", name);
}

static uint64_t load_bits(const struct encoding *encoding, const unsigned char *bytes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < encoding->size; i++)
        bits = bits << 8 | bytes[encoding->big_endian ? i : encoding->size - 1 - i];
    return bits;
}

/* Unsigned samples are centred between two counts, and doubled to stay whole. */
static int64_t to_integer(const struct encoding *encoding, uint64_t bits)
{
    const int64_t range = INT64_C(1) << (encoding->size < 4 ? 8 * encoding->size : 32);
    const int64_t value = (int64_t)bits;
    if (encoding->kind == 'u')
        return 2 * value - (range - 1);
    return value >= range / 2 ? value - range : value;
}

static void store(const struct encoding *encoding, uint64_t bits, void *data, size_t index)
{
    const size_t size = part_size(encoding->format);
    if (encoding->kind == 'f' && size == sizeof(double))
        ((uint64_t *)data)[index] = bits;
    else if (encoding->kind == 'f')
        ((uint32_t *)data)[index] = (uint32_t)bits;
    else if (size == sizeof(double))
        ((double *)data)[index] = (double)to_integer(encoding, bits);
    else if (size == sizeof(float))
        ((float *)data)[index] = (float)to_integer(encoding, bits);
    else
        ((int16_t *)data)[index] = (int16_t)to_integer(encoding, bits);
}

void encoding_decode(const struct encoding *encoding, void *data, size_t count)
{
    if (encoding->size == part_size(encoding->format) &&
        encoding->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        return;
    for (size_t i = count; i-- > 0;) /* backwards, since parts may grow */
        store(encoding, load_bits(encoding, (unsigned char *)data + i * encoding->size), data, i);
}
