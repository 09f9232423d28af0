#include "infer/memory.h"

#include "base/symmetric.h"

#include <math.h>

double mtg_live_blocks(const struct mtg_level *level)
{
    const double live = level->sum[level->rows - 1];
    return live > 0 ? live * live / level->gram[mtg_pairs(level->rows) - 1] : 0;
}

/* Takes the mean out of packed sums of products, in proportion to each block's live count. */
static void centre(const struct mtg_level *level, const double *packed, double *matrix)
{
    const size_t m = level->rows - 1;
    const double *with_live = packed + mtg_pairs(m);
    mtg_unpack(m, packed, 1, matrix);
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l < m; l++) {
            const double a = level->sum[k] / level->sum[m];
            const double b = level->sum[l] / level->sum[m];
            matrix[k * m + l] += a * b * with_live[m] - a * with_live[l] - b * with_live[k];
        }
}

/* Returns the rank. Centring leaves more rounding than a plain sum has. */
static double invert_centred(const struct mtg_level *level, const double *matrix, double *inverse)
{
    const size_t m = level->rows - 1;
    double sizes[MTGQST_MAX_PARAMETERS];
    for (size_t k = 0; k < m; k++)
        sizes[k] = 100 * level->gram[mtg_pairs(k + 1) - 1];
    return (double)mtg_invert_on_range(m, matrix, sizes, inverse);
}

/* Half of Σ (wₙ − wₙ₋₁)(wₙ − wₙ₋₁)ᵀ, after centring. */
static void half_differences(const struct mtg_level *level, double *matrix)
{
    const size_t m = level->rows - 1;
    double packed[MTG_LARGEST_LEVEL];
    for (size_t k = 0, pair = 0; k <= m; k++)
        for (size_t l = 0; l <= k; l++, pair++)
            packed[pair] =
                level->gram[pair] - (level->lag[pair] + level->first[k] * level->first[l] +
                                     level->last[k] * level->last[l]) /
                                        2;
    centre(level, packed, matrix);
}

/* From the ratio of differences to deviations, which sees a drift in a short record better than the
 * products of neighbours do. */
struct mtg_correlation mtg_correlation_of(const struct mtg_level *level)
{
    const size_t m = level->rows - 1;
    const size_t corner = mtg_pairs(level->rows) - 1;
    const double neighbours = level->lag[corner] / 2;
    double spread[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    if (!(neighbours > 0.4 * level->gram[corner]))
        return (struct mtg_correlation){NAN, NAN};
    centre(level, level->gram, spread);
    const double rank = invert_centred(level, spread, inverse);
    half_differences(level, spread);
    const double sum = rank - mtg_dot(m * m, inverse, spread);
    const double excess = sum - rank / mtg_live_blocks(level);
    return (struct mtg_correlation){sum / (double)m,
                                    excess * level->sum[m] / sqrt((double)m * neighbours)};
}

struct mtg_variances mtg_variances_of(const struct mtg_level *level, const struct mtg_level *finest)
{
    const size_t m = level->rows - 1;
    double matrix[MTG_MATRIX];
    double unit[MTG_MATRIX];
    struct mtg_variances variances;
    half_differences(finest, matrix);
    const double rank = invert_centred(finest, matrix, unit);
    centre(level, level->gram, matrix);
    variances.overall = mtg_dot(m * m, unit, matrix) / rank;
    half_differences(level, matrix);
    variances.local = mtg_dot(m * m, unit, matrix) / rank;
    return variances;
}

double mtg_steady_share(const struct mtg_level *level)
{
    const size_t m = level->rows - 1;
    double gram[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    mtg_unpack(m, level->gram, 1, gram);
    mtg_invert_on_range(m, gram, NULL, inverse);
    return mtg_quadratic_form(m, inverse, level->sum) / mtg_live_blocks(level);
}
