#include "infer/blocks.h"

#include "infer/memory.h"

#include <math.h>

struct series {
    const struct mtg_tally *tally;
    const struct mtg_layout *layout;
    size_t index;
};

static struct mtg_level level_of(const struct series *series, size_t level)
{
    return mtg_tally_level(series->tally, series->layout, series->index, level);
}

/* The last level from 1 up that has so many blocks. */
static size_t longest_level(const struct series *series, double blocks)
{
    size_t level = 1;
    for (; level + 1 < series->tally->levels_used; level++) {
        const struct mtg_level longer = level_of(series, level + 1);
        if (mtg_live_blocks(&longer) < blocks - 1e-6)
            break;
    }
    return level;
}

struct recall {
    size_t settled; /* the level from which no neighbours are plainly correlated */
    double length;  /* of the memory, in snapshots, as if it died away evenly */
};

/* In standard errors. */
static const double PLAIN = 3.5;

/* What counts as plain between single snapshots. A short record cannot show as much, and less will
 * do where its mean is large, since a correlation that is missed would then be a false alarm. */
static double first_bar(const struct mtg_level *finest)
{
    const double count = mtg_live_blocks(finest);
    const double wary = sqrt(count) / 3.7 - 0.1;
    if (wary >= PLAIN)
        return PLAIN;
    const bool may_reject = mtg_steady_share(finest) * count > 2 * (double)finest->rows;
    return may_reject ? wary : fmin(1 + sqrt(count) / 5, PLAIN);
}

static bool is_presence(const struct series *series)
{
    return series->index == series->layout->probes;
}

/* Weak, slow noise under white noise shows only between long blocks, so scores are searched at
 * every level. Presence is not, since there that would be a faint source that comes and goes. */
static struct recall recall_of(const struct series *series, size_t longest)
{
    const struct mtg_level finest = level_of(series, 0);
    double plain = first_bar(&finest);
    struct recall recall = {0};
    for (size_t level = 0; level < longest; level++) {
        const struct mtg_level sums = level_of(series, level);
        const struct mtg_correlation correlation = mtg_correlation_of(&sums);
        if (isnan(correlation.z))
            continue;
        if (correlation.z > plain) {
            const double odds = correlation.mean / fmax(1 - correlation.mean, 1e-15);
            recall = (struct recall){level + 1, fmax(recall.length, ldexp(2 * odds, (int)level))};
        } else if (is_presence(series)) {
            break;
        }
        plain = PLAIN;
    }
    return recall;
}

/* Whether the series is independent noise on a mean that steps once or sweeps one way, as when a
 * source arrives or moves. Correlated noise would wander more, at some length or other. */
static bool is_one_change(const struct series *series, size_t longest)
{
    const double one_step = 3; /* the most that a step at a quarter gives, and a little */
    const struct mtg_level finest = level_of(series, 0);
    bool change_stands_out = false;
    for (size_t level = 1; level <= longest; level++) {
        const struct mtg_level sums = level_of(series, level);
        const double blocks = mtg_live_blocks(&sums);
        const struct mtg_variances variances = mtg_variances_of(&sums, &finest);
        const double step = one_step * (variances.overall - 1) / blocks;
        const double chance =
            3.5 * sqrt((3 + 4 * fmax(step, 0)) / blocks / (double)(sums.rows - 1));
        /* With no noise to be seen, a step is like a random walk. */
        if (!(variances.local - 1 <= step + chance) || (level == 1 && variances.local > 1.5))
            return false;
        change_stands_out |= variances.overall > 2.5 * variances.local;
    }
    return change_stands_out;
}

/* Four times the length at which the correlation settles, as far as that leaves enough blocks. But
 * blocks must outlast the memory, even if too few remain for a verdict. */
static size_t choose_level(const struct series *series)
{
    enum { ENOUGH_BLOCKS = 16, FEWEST_BLOCKS = 4 };
    const size_t longest = longest_level(series, ENOUGH_BLOCKS);
    const struct recall recall = recall_of(series, longest);
    size_t level = mtg_min(recall.settled + 2, longest);
    if (recall.settled == 0)
        return 0;
    /* Presence has no rule that sets short records aside, so it keeps its blocks. */
    if (is_presence(series))
        return level;
    const size_t coarsest = longest_level(series, FEWEST_BLOCKS);
    /* A few dozen snapshots are too few to tell a change from noise. */
    if (longest >= 3 && is_one_change(series, coarsest))
        return 0;
    const struct mtg_level usual = level_of(series, level);
    /* Blocks five deviations from zero are a steady offset, whatever their memory. */
    const size_t last = mtg_steady_share(&usual) > 0.96 ? level : coarsest;
    while (level < last && ldexp(1, (int)level) < 1.2 * recall.length)
        level++;
    return mtg_max(level, mtg_min(recall.settled + 1, 3));
}

void mtg_choose_blocks(struct mtg_blocks *blocks, const struct mtg_tally *tally,
                       const struct mtg_layout *layout, size_t series)
{
    const size_t rows = series < layout->probes ? layout->parameters : 1;
    blocks->level =
        layout->block_length ? 0 : choose_level(&(struct series){tally, layout, series});
    const struct mtg_level level = mtg_tally_level(tally, layout, series, blocks->level);
    memcpy(blocks->sum, level.sum, rows * sizeof(double));
    memcpy(blocks->absolute, level.absolute, rows * sizeof(double));
    mtg_unpack(rows, level.gram, 1, blocks->gram);
}
