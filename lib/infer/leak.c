#include "infer/leak.h"

#include "base/symmetric.h"
#include "stats/laws.h"

#include <math.h>

/* The power of Σ x(xᴴa)/s that is off a, over all bands. */
static double power_off_beam(const struct mtg_bank *bank, const double *leaks)
{
    const size_t span = 2 * bank->layout.channels;
    double power = 0;
    for (size_t band = 0; band < bank->layout.bands; band++, leaks += span) {
        const double *a = bank->probes[0].plans[band].basis;
        const double re = mtg_dot(span, a, leaks);
        const double im = mtg_dot(span, a + span, leaks);
        power += mtg_dot(span, leaks, leaks) - re * re - im * im;
    }
    return power;
}

/* What the snapshots that were read again add up to. Along a, the leak is Σ b/s. */
struct reading {
    double live, excess, chance;
};

/* Sets `leaks` from `length` snapshots at the start of every `span`. */
static struct reading read_again(struct mtg_reader *reader, const struct mtg_bank *bank,
                                 const struct mtg_view *record, size_t span, size_t length,
                                 double *leaks)
{
    const size_t p = bank->layout.channels;
    struct reading reading = {0};
    memset(leaks, 0, bank->layout.bands * 2 * p * sizeof *leaks);
    mtg_reader_open(reader, record, bank->probes);
    reader->wants_leak = true;
    for (size_t first = 0; first < record->count; first += span) {
        const size_t end = mtg_min(first + length, record->count);
        for (size_t band = 0; band < bank->layout.bands; band++)
            for (size_t n = first; n < end; n += reader->tile.count) {
                /* This cannot fail: the record has been read once. */
                (void)mtg_reader_read(reader, &bank->probes->plans[band], MTG_FIT_ONLY, band, n,
                                      end);
                reading.live += (double)reader->live.count;
                reading.chance += reader->kernels->presence(&reader->tile, 0, true);
                mtg_reader_leak(reader, leaks + 2 * p * band);
            }
    }
    for (size_t band = 0; band < bank->layout.bands; band++)
        reading.excess += mtg_dot(2 * p, bank->probes->plans[band].basis, leaks + 2 * p * band);
    reading.excess -= reading.live / (double)p;
    return reading;
}

/* A few snapshots spread over the record nearly always settle it. They are enough to put a leak as
 * large as the excess four standard errors above a third of that. `excess` is per live snapshot. */
static bool sample_rules_out(struct mtg_reader *reader, const struct mtg_bank *bank,
                             const struct mtg_totals *totals, const struct mtg_view *record,
                             double excess, double chance)
{
    enum { PART = 32, LEAST_SHARE = 64, PLENTY = 4096 };
    const double live = *totals->live;
    const double needed =
        72 * chance / live / (excess * excess * (double)(bank->layout.channels - 1));
    const double share =
        fmax(needed / live, fmin(1.0 / LEAST_SHARE, PLENTY / (double)record->count));
    if (!(share < 0.3))
        return false;
    const size_t parts = (size_t)ceil(share * (double)record->count / PART);
    const struct reading sample =
        read_again(reader, bank, record, mtg_divide_up(record->count, parts), PART, totals->leaks);
    const double seen = fmin(sample.excess, excess * sample.live);
    return sample.live > needed / 2 && seen > excess * sample.live / 2 &&
           3 * (double)bank->layout.bands * (power_off_beam(bank, totals->leaks) - sample.chance) <
               seen * seen;
}

bool mtg_comes_from_elsewhere(struct mtg_detector *detector, const struct mtg_bank *bank,
                              const struct mtg_totals *totals, const struct mtg_view *record,
                              const mtgqst_result *result)
{
    const double p = (double)bank->layout.channels;
    const double excess = result->share - 1 / p;
    struct mtg_reader *reader = &detector->worker.reader;
    double chance = 0;
    double chance_squared = 0;
    for (size_t band = 0; band < bank->layout.bands; band++) {
        const double own = (double)result->block_length * totals->chances[band];
        chance += own;
        chance_squared += own * own;
    }
    if (result->share > 0.5 || !(chance > 0))
        return false;
    if (bank->defers_leak) {
        if (sample_rules_out(reader, bank, totals, record, excess, chance))
            return false;
        read_again(reader, bank, record, detector->worker.strip.capacity,
                   detector->worker.strip.capacity, totals->leaks);
    }
    const double off = power_off_beam(bank, totals->leaks);
    if ((double)bank->layout.bands * (off - chance) <= pow(excess * *totals->live, 2))
        return false;
    const double scale = chance_squared / chance / (p - 1) * (record->is_real ? 2 : 1);
    return mtg_gamma_log_tail(off / scale, chance / scale) < log(detector->options.alpha);
}
