/* A stretch of a recording in memory: interleaved, packed, and in one of the library's formats. */
#ifndef WATCH_BLOCK_H
#define WATCH_BLOCK_H

#include <mtgqst/samples.h>
#include <stdbool.h>

static inline bool is_complex(mtgqst_format format)
{
    return format == MTGQST_CF64 || format == MTGQST_CF32 || format == MTGQST_CI16;
}

/* A real sample has one part, and a complex one two. */
static inline size_t parts_of(mtgqst_format format)
{
    return is_complex(format) ? 2 : 1;
}

static inline size_t part_size(mtgqst_format format)
{
    if (format == MTGQST_CF64 || format == MTGQST_F64)
        return sizeof(double);
    return format == MTGQST_CF32 || format == MTGQST_F32 ? sizeof(float) : sizeof(int16_t);
}

static inline size_t snapshot_parts(const mtgqst_samples *block)
{
    return block->channels * parts_of(block->format);
}

static inline size_t snapshot_size(const mtgqst_samples *block)
{
    return snapshot_parts(block) * part_size(block->format);
}

static inline double part_at(const mtgqst_samples *block, size_t index)
{
    switch (part_size(block->format)) {
    case sizeof(double):
        return ((const double *)block->data)[index];
    case sizeof(float):
        return ((const float *)block->data)[index];
    default:
        return ((const int16_t *)block->data)[index];
    }
}

#endif
