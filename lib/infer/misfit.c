/* Do a model's moments fit a record? */
#include "infer/inspect.h"

#include "base/error.h"
#include "base/hermitian.h"
#include "infer/run.h"
#include "stats/laws.h"

#include <math.h>
#include <stdio.h>

static const double FALSE_MISFITS = 1e-3;

/* Sums of terms whose mean is zero if the moments are right: the p of the mean, then the lower
 * triangle of the covariance. Real and imaginary parts are squared apart. */
struct misfits {
    size_t p, count;
    const mtgqst_complex *mean, *covariance; /* NULL: the identity */
    mtgqst_complex *z, *block, *sums, *squares;
    double exponent, weight; /* the sum of the weights, over 2^exponent like the rest */
};

static mtgqst_complex declared(const struct misfits *misfits, size_t i, size_t j)
{
    return misfits->covariance ? misfits->covariance[i * misfits->p + j] : i == j;
}

/* Elliptical moments fix only the law of z/√q, so that is what they are judged on. */
static void add_snapshot(struct misfits *misfits, const struct mtg_tile *tile, size_t n,
                         double weight, bool elliptical)
{
    const size_t p = misfits->p;
    const double q = ((const double *)tile->residual)[n];
    mtgqst_complex *term = misfits->block + p;
    for (size_t i = 0; i < p; i++) {
        const double *re = mtg_row(tile, tile->samples, 2 * i);
        const double *im = mtg_row(tile, tile->samples, 2 * i + 1);
        misfits->z[i] =
            (re[n] + I * im[n] - misfits->mean[i]) * (elliptical ? sqrt((double)p / q) : 1);
        misfits->block[i] += weight * misfits->z[i];
        for (size_t j = 0; j <= i; j++)
            *term++ += weight * (misfits->z[i] * conj(misfits->z[j]) - declared(misfits, i, j));
    }
    misfits->weight += weight;
}

static void close_block(struct misfits *misfits)
{
    double *block = (double *)misfits->block;
    for (size_t i = 0; i < 2 * misfits->count; i++) {
        ((double *)misfits->sums)[i] += block[i];
        ((double *)misfits->squares)[i] += block[i] * block[i];
        block[i] = 0;
    }
}

static void raise_exponent(struct misfits *misfits, double exponent)
{
    const double shrink = mtg_rescaling(misfits->exponent, exponent);
    mtg_scale(misfits->count, shrink, misfits->block);
    mtg_scale(misfits->count, shrink, misfits->sums);
    mtg_scale(misfits->count, shrink * shrink, misfits->squares);
    misfits->weight *= shrink;
    misfits->exponent = exponent;
}

static mtgqst_status sum_misfits(struct mtg_detector *detector, const struct mtg_view *view,
                                 uint64_t block_length, struct misfits *misfits)
{
    struct mtg_reader *reader = &detector->worker.reader;
    const struct mtg_tile *tile = &reader->tile;
    const struct mtg_probe *probe = detector->lone.probes;
    const bool elliptical = detector->planner.model.kind == MTG_ELLIPTICAL;
    mtg_reader_open(reader, view, NULL);
    for (size_t first = 0; first < view->count; first += tile->count) {
        struct mtg_weighed weighed;
        double log_scale = 0;
        MTG_TRY(mtg_reader_load(reader, 0, first, view->count));
        mtg_reader_terms(reader, probe->plans, MTG_FIT_ONLY);
        if (!elliptical)
            MTG_TRY(mtg_reader_weigh(reader, probe->weights, &weighed, &log_scale));
        if (log_scale > misfits->exponent)
            raise_exponent(misfits, log_scale);
        for (size_t n = 0; n < tile->count; n++) {
            const double weight = elliptical ? ((const double *)tile->residual)[n] > MTG_FAINTEST
                                             : ((const double *)tile->weights)[n];
            if (weight > 0)
                add_snapshot(misfits, tile, n, weight * mtg_rescaling(log_scale, misfits->exponent),
                             elliptical);
            if ((first + n + 1) % block_length == 0 || first + n + 1 == view->count)
                close_block(misfits);
        }
    }
    return MTGQST_OK;
}

static void name_misfit(const struct misfits *misfits, size_t index, bool elliptical,
                        mtgqst_check *check)
{
    const size_t p = misfits->p;
    const mtgqst_complex gap = misfits->sums[index] / misfits->weight;
    const char *hint = elliptical ? "" : "; are these the moments under the weight?";
    size_t i = 0;
    if (index < p) {
        (void)snprintf(check->message, sizeof check->message,
                       "entry %zu of the mean misses the record by %.1f standard errors%s", index,
                       check->moment_z, hint);
        return;
    }
    while (mtg_pairs(i + 1) <= index - p)
        i++;
    const size_t j = index - p - mtg_pairs(i);
    const mtgqst_complex said = declared(misfits, i, j);
    if (cabs(said + gap - conj(said)) < cabs(gap) / 2)
        hint = "; is it conjugated, or stored by columns?";
    (void)snprintf(check->message, sizeof check->message,
                   "entry (%zu, %zu) of the covariance is %.4g%+.4gi, but the record gives "
                   "%.4g%+.4gi, %.1f standard errors away%s",
                   i, j, creal(said), cimag(said), creal(said + gap), cimag(said + gap),
                   check->moment_z, hint);
}

static void judge_misfits(const struct misfits *misfits, bool elliptical, mtgqst_check *check)
{
    const double *sums = (const double *)misfits->sums;
    const double *squares = (const double *)misfits->squares;
    size_t worst = 0;
    for (size_t i = 0, row = 0; i < 2 * misfits->count; i++) {
        row += i / 2 >= misfits->p + mtg_pairs(row + 1);
        /* An entry that the model makes exact holds only rounding. */
        const double rounding =
            i / 2 < misfits->p ? 0 : 1e-9 * misfits->weight * creal(declared(misfits, row, row));
        if (fabs(sums[i]) > rounding && fabs(sums[i]) > check->moment_z * sqrt(squares[i])) {
            check->moment_z = fabs(sums[i]) / sqrt(squares[i]);
            worst = i / 2;
        }
    }
    check->moments_fit =
        check->moment_z <= mtg_normal_upper_point(FALSE_MISFITS / (4 * (double)misfits->count));
    if (!check->moments_fit && check->derivatives_agree)
        name_misfit(misfits, worst, elliptical, check);
}

mtgqst_status mtg_check_moments(struct mtg_detector *detector, const struct mtg_view *view,
                                struct mtg_arena *arena, mtgqst_check *check)
{
    struct mtg_planner *planner = &detector->planner;
    const size_t p = planner->channels;
    const size_t count = p + mtg_pairs(p);
    struct mtg_matrices sums;
    struct misfits misfits = {
        .p = p,
        .count = count,
        .mean = planner->vector.value,
        .covariance = planner->covariance.value,
        .z = MTG_TAKE(arena, p, mtgqst_complex),
        .block = MTG_TAKE_ZEROED(arena, count, mtgqst_complex),
        .sums = MTG_TAKE_ZEROED(arena, count, mtgqst_complex),
        .squares = MTG_TAKE_ZEROED(arena, count, mtgqst_complex),
        .exponent = -INFINITY,
    };
    MTG_TRY(mtg_arena_status(arena));
    MTG_TRY(mtg_detector_need_lone(detector));
    struct mtg_probe *probe = detector->lone.probes;
    MTG_TRY(mtg_prepare(detector, &detector->lone, view, mtg_bank_order(detector)));
    probe->planned = false; /* so that the planner's jets are this probe's */
    MTG_TRY(mtg_probe_place(probe, planner, &detector->mt, probe->theta, MTG_SCORES));
    MTG_TRY(mtg_measure(detector, view, false, &sums));
    MTG_TRY(sum_misfits(detector, view, mtg_block_length(&detector->lone.layout, sums.blocks.level),
                        &misfits));
    judge_misfits(&misfits, planner->model.kind == MTG_ELLIPTICAL, check);
    return MTGQST_OK;
}
