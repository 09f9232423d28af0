/* The frame of a saved stream, written from docs/saved-form.md. */
#ifndef TESTS_SUPPORT_SEAL_H
#define TESTS_SUPPORT_SEAL_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t get_word(const unsigned char *bytes, size_t index)
{
    uint64_t word = 0;
    for (size_t i = 0; i < 8; i++)
        word |= (uint64_t)bytes[8 * index + i] << 8 * i;
    return word;
}

static inline void put_word(unsigned char *bytes, size_t index, uint64_t word)
{
    for (size_t i = 0; i < 8; i++)
        bytes[8 * index + i] = (unsigned char)(word >> 8 * i);
}

/* Makes the size and the checksum of four words or more right again. */
static inline void seal(unsigned char *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    put_word(bytes, 2, size);
    for (size_t i = 0; i < size - 8; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    put_word(bytes + size - 8, 0, hash);
}

#endif
