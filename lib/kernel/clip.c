#include "kernel/clip.h"
#include "kernel/gather.h"

#if MTG_BITS == 32
const struct mtg_clip_kernels KERNEL(clip) = {0};
#else

/* Enough sums in flight to hide the latency of an addition. */
enum { CHAINS = 4, STEP = CHAINS * LANES };
/* Bytes from what is read to what is fetched. */
enum { LOOK_AHEAD = 2048 };

struct run {
    const char *samples;
    size_t count, step;
    bool varies;
    struct mtg_clip clip;
    struct mtg_clips clips;
};

/* Lanes past `lanes` are 0, and their memory is not touched. */
INLINE vec gather(const char *address, size_t step, size_t lanes, enum mtg_scalar scalar)
{
    vec x = {0};
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        if (lane < lanes)
            x[lane] = mtg_scalar_read(address + lane * step, 0, scalar);
    return x;
}

INLINE vec read_samples(const char *address, size_t step, size_t lanes, enum mtg_scalar scalar)
{
    if (lanes < LANES || step != mtg_scalar_size(scalar))
        return gather(address, step, lanes, scalar);
    return read_packed(address, 0, scalar);
}

INLINE vec read_entries(const double *entries, size_t lanes)
{
    return read_samples((const char *)entries, sizeof *entries, lanes, MTG_DOUBLE);
}

INLINE vec terms(struct run run, size_t at, size_t lanes, enum mtg_scalar scalar)
{
    const vec x = read_samples(run.samples + at * run.step, run.step, lanes, scalar);
    const vec centre =
        run.varies ? read_entries(run.clips.centre + at, lanes) : splat(run.clip.centre);
    const vec slope =
        run.varies ? read_entries(run.clips.slope + at, lanes) : splat(run.clip.slope);
    const vec high = run.varies ? read_entries(run.clips.level + at, lanes) : splat(run.clip.high);
    const vec low = run.varies ? -high : splat(run.clip.low);
    const vec clipped = greater(lesser(slope * (x - centre), high), low);
    /* x·0 is NaN just where clipping would hide a NaN or an infinity. */
    return scalar == MTG_INT16 ? clipped : clipped + x * 0;
}

INLINE double sum_terms(struct run run, enum mtg_scalar scalar)
{
    vec sums[CHAINS] = {{0}};
    const size_t turns = mtg_divide_up(STEP * mtg_scalar_size(scalar), CACHE_LINE);
    struct mtg_fetch fetch = {(uintptr_t)run.samples + LOOK_AHEAD, STEP * run.step / turns};
    size_t at = 0;
    for (; at + STEP <= run.count; at += STEP) {
        fetch_turns(&fetch, turns);
        UNROLL
        for (size_t chain = 0; chain < CHAINS; chain++)
            sums[chain] += terms(run, at + chain * LANES, LANES, scalar);
    }
    vec sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (; at + LANES <= run.count; at += LANES)
        sum += terms(run, at, LANES, scalar);
    if (at < run.count)
        sum += keep(first_lanes(run.count - at), terms(run, at, run.count - at, scalar));
    return total(sum);
}

/* Packed samples get a loop of their own, in which the step is a constant. */
INLINE double sum_by_step(struct run run, enum mtg_scalar scalar)
{
    if (run.step != mtg_scalar_size(scalar))
        return sum_terms(run, scalar);
    run.step = mtg_scalar_size(scalar);
    return sum_terms(run, scalar);
}

INLINE double sum_by_format(struct run run, enum mtg_scalar scalar)
{
    return scalar == MTG_DOUBLE  ? sum_by_step(run, MTG_DOUBLE)
           : scalar == MTG_FLOAT ? sum_by_step(run, MTG_FLOAT)
                                 : sum_by_step(run, MTG_INT16);
}

static double steady(const struct mtg_view *view, const struct mtg_clip *clip)
{
    const struct run run = {mtg_view_at(view, 0, 0), view->count, view->snapshot_step,
                            .clip = *clip};
    return sum_by_format(run, view->scalar);
}

static double varying(const struct mtg_view *view, size_t first, size_t count,
                      const struct mtg_clips *clips)
{
    const struct run run = {mtg_view_at(view, first, 0), count, view->snapshot_step, .varies = true,
                            .clips = *clips};
    return sum_by_format(run, view->scalar);
}

const struct mtg_clip_kernels KERNEL(clip) = {steady, varying};
#endif
