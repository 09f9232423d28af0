/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition);               \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* The fuzzer's bytes as a source of choices, which gives zeros once it runs dry. */
struct input {
    const uint8_t *bytes;
    size_t left;
};

static inline uint64_t take_bytes(struct input *input, size_t count)
{
    uint64_t value = 0;
    for (size_t i = 0; i < count && input->left > 0; i++, input->left--)
        value |= (uint64_t)*input->bytes++ << 8 * i;
    return value;
}

static inline size_t take_below(struct input *input, size_t end)
{
    return (size_t)(take_bytes(input, end > 256 ? 2 : 1) % end);
}

#endif
