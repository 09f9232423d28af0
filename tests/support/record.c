#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for MAP_ANONYMOUS */
#include "support/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void *zeros(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        abort();
    return memory;
}

struct record record_new(size_t count, size_t channels)
{
    return (struct record){zeros(count * channels, sizeof(mtgqst_complex)), count, channels};
}

struct record record_copy(struct record record)
{
    const struct record copy = record_new(record.count, record.channels);
    memcpy(copy.x, record.x, record.count * record.channels * sizeof *copy.x);
    return copy;
}

void record_free(struct record record)
{
    free(record.x);
}

struct record record_part(struct record record, size_t first, size_t end)
{
    return (struct record){record.x + first * record.channels, end - first, record.channels};
}

void record_scale(struct record record, mtgqst_complex factor)
{
    for (size_t i = 0; i < record.count * record.channels; i++)
        record.x[i] *= factor;
}

void record_round(struct record record)
{
    double *parts = (double *)record.x;
    for (size_t i = 0; i < 2 * record.count * record.channels; i++)
        parts[i] = fmin(fmax(round(parts[i]), INT16_MIN), INT16_MAX);
}

mtgqst_samples record_samples(struct record record)
{
    return (mtgqst_samples){.data = record.x,
                            .count = record.count,
                            .channels = record.channels,
                            .format = MTGQST_CF64};
}

mtgqst_samples record_real_samples(struct record record, const void **pointers)
{
    for (size_t i = 0; i < record.channels; i++)
        pointers[i] = record.x + i;
    return (mtgqst_samples){pointers,   record.count,    record.channels,
                            MTGQST_F64, MTGQST_POINTERS, 2 * record.channels};
}

static const size_t SAMPLE_BYTES[] = {
    [MTGQST_CF64] = 16, [MTGQST_CF32] = 8, [MTGQST_CI16] = 4,
    [MTGQST_F64] = 8,   [MTGQST_F32] = 4,  [MTGQST_I16] = 2,
};

static void write_sample(char *place, mtgqst_format format, mtgqst_complex x)
{
    const double re = creal(x);
    const double im = cimag(x);
    if (format == MTGQST_CF64 || format == MTGQST_F64)
        memcpy(place, (const double[]){re, im}, SAMPLE_BYTES[format]);
    else if (format == MTGQST_CF32 || format == MTGQST_F32)
        memcpy(place, (const float[]){(float)re, (float)im}, SAMPLE_BYTES[format]);
    else
        memcpy(place, (const int16_t[]){(int16_t)re, (int16_t)im}, SAMPLE_BYTES[format]);
}

struct packed record_pack(struct record record, struct packing packing)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = SAMPLE_BYTES[packing.format];
    const size_t p = record.channels;
    const bool interleaved = packing.layout == MTGQST_INTERLEAVED;
    const bool by_pointers = packing.layout == MTGQST_POINTERS;
    const size_t stride = packing.gap + (interleaved ? p : by_pointers ? 1 : record.count);
    const size_t down = interleaved || by_pointers ? stride : 1;
    const size_t across = interleaved ? 1 : by_pointers ? stride * record.count : stride;
    const size_t span =
        record.count ? ((record.count - 1) * down + (p - 1) * across + 1) * size : 0;
    const size_t room = (span + packing.misalignment + page) / page * page;
    char *memory = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + page, room, PROT_READ | PROT_WRITE))
        abort();
    memset(memory + page, 0xff, room);
    char *data = memory + page +
                 (packing.guard_before ? packing.misalignment : room - span - packing.misalignment);
    const void **pointers = zeros(p, sizeof *pointers);
    for (size_t i = 0; i < p; i++) {
        /* In reverse, so that a reader cannot get by with the first pointer alone. */
        char *channel = data + (by_pointers ? p - 1 - i : i) * across * size;
        pointers[i] = channel;
        for (size_t n = 0; n < record.count; n++)
            write_sample(channel + n * down * size, packing.format, record.x[n * p + i]);
    }
    if (mprotect(memory + page, room, PROT_READ))
        abort();
    const mtgqst_samples samples = {by_pointers ? (const void *)pointers : data,
                                    record.count,
                                    p,
                                    packing.format,
                                    packing.layout,
                                    packing.gap ? stride : 0};
    return (struct packed){samples, memory, room + 2 * page, pointers};
}

void packed_free(struct packed packed)
{
    munmap(packed.memory, packed.bytes);
    free(packed.pointers);
}
