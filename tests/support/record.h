/* Records of complex doubles, and copies of them in every format and layout. Running out of memory
 * aborts. */
#ifndef TESTS_SUPPORT_RECORD_H
#define TESTS_SUPPORT_RECORD_H

#include <complex.h>
#include <mtgqst/samples.h>
#include <stdbool.h>

struct record {
    mtgqst_complex *x; /* interleaved and packed */
    size_t count, channels;
};

/* All zeros. */
struct record record_new(size_t count, size_t channels);
struct record record_copy(struct record record);
void record_free(struct record record);
/* The snapshots from `first` to `end`, in the same memory. */
struct record record_part(struct record record, size_t first, size_t end);
void record_scale(struct record record, mtgqst_complex factor);
/* To whole numbers that 16 bits hold. */
void record_round(struct record record);

mtgqst_samples record_samples(struct record record);
/* The real parts alone, in the same memory. It needs room for a pointer to each channel. */
mtgqst_samples record_real_samples(struct record record, const void **pointers);

/* A pointer to a view that lasts as long as the enclosing block. */
#define SAMPLES(record) ((const mtgqst_samples[]){record_samples(record)})

struct packing {
    mtgqst_format format;
    mtgqst_layout layout;
    size_t gap;          /* samples by which the stride is longer than it need be */
    size_t misalignment; /* bytes between the samples and the guard page */
    bool guard_before;   /* the samples follow the guard page, rather than end at it */
};

/* Read-only samples beside a page that cannot be read. Gaps hold NaN. */
struct packed {
    mtgqst_samples samples;
    void *memory;
    size_t bytes;
    const void **pointers;
};

struct packed record_pack(struct record record, struct packing packing);
void packed_free(struct packed packed);

#endif
