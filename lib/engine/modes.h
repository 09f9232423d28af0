/* Subnormal numbers cost x86 processors a hundred cycles each, and a filter's dying tail is full of
 * them. They are far below all that has weight, so the kernels that meet samples take them as zero.
 * The caller's modes are back before any callback or return. */
#ifndef MTG_ENGINE_MODES_H
#define MTG_ENGINE_MODES_H

#include <stdbool.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

/* Returns what mtg_restore_modes needs. */
static inline unsigned mtg_flush_subnormals(bool wanted)
{
    const unsigned results_and_operands = 0x8040;
    const unsigned modes = _mm_getcsr();
    _mm_setcsr(wanted ? modes | results_and_operands : modes);
    return modes;
}

static inline void mtg_restore_modes(unsigned modes)
{
    _mm_setcsr(modes);
}
#else
static inline unsigned mtg_flush_subnormals(bool wanted)
{
    return wanted;
}

static inline void mtg_restore_modes(unsigned modes)
{
    (void)modes;
}
#endif

#endif
