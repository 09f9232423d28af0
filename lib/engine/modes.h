/* Subnormal numbers cost x86 processors a hundred cycles each, and a filter's dying tail is full of
 * them. They are far below all that has weight, so the kernels that meet samples take them as zero.
 * The caller's modes are back before any callback or return. */
#ifndef MTG_ENGINE_MODES_H
#define MTG_ENGINE_MODES_H

#include <stdbool.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

enum { MTG_MODES_UNCHANGED = 1 << 30 }; /* a bit that the register lacks */

/* Returns what mtg_restore_modes needs. A change stalls the processor, so a caller with many
 * kernels to run does well to make it once, around them all. */
static inline unsigned mtg_flush_subnormals(bool wanted)
{
    const unsigned results_and_operands = 0x8040;
    const unsigned modes = _mm_getcsr();
    const unsigned changed = wanted ? modes | results_and_operands : modes & ~results_and_operands;
    if (changed == modes)
        return MTG_MODES_UNCHANGED;
    _mm_setcsr(changed);
    return modes;
}

static inline void mtg_restore_modes(unsigned modes)
{
    if (modes != MTG_MODES_UNCHANGED)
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
