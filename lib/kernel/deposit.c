/* From a row of a tile into a row of doubles, where the bands of a frame are summed. */
#include "kernel/variant.h"

typedef double doubles __attribute__((vector_size(VECTOR_BITS / 8)));
enum { DOUBLE_LANES = VECTOR_BITS / 64 };
typedef real narrow __attribute__((vector_size(DOUBLE_LANES * sizeof(real))));

INLINE void deposit_as(const real *row, size_t count, double factor, bool add, double *out,
                       bool as_flag)
{
    for (size_t n = 0; n < count; n += DOUBLE_LANES) {
        narrow entries;
        doubles before = {0};
        memcpy(&entries, row + n, sizeof entries);
        doubles value = __builtin_convertvector(entries, doubles);
        if (as_flag)
            value = (doubles)((value > 0) & (__typeof__(value > 0))(1 - (doubles){0}));
        if (add)
            memcpy(&before, out + n, sizeof before);
        value = before + factor * value;
        memcpy(out + n, &value, sizeof value);
    }
}

void KERNEL(deposit)(const void *row, size_t count, double factor, bool add, double *out)
{
    deposit_as(row, count, factor, add, out, false);
}

void KERNEL(deposit_live)(const void *row, size_t count, double factor, bool add, double *out)
{
    deposit_as(row, count, factor, add, out, true);
}
