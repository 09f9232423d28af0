#include "plan.h"

#include "block.h"
#include "console.h"
#include "failure.h"
#include "geometry.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORTEST_FRAME = 8,
    LONGEST_FRAME = 1 << 20,
    LARGEST_WINDOW = 1 << 28, /* samples of all channels */
    WIDEST_ARRAY = 1000,      /* wavelengths; the scan takes time in proportion */
    FINE = 4,                 /* bins below the band's lowest frequency */
    FEW_FRAMES = 16           /* fewer can hardly give a verdict */
};
static const double LONG_WINDOW = 10; /* seconds; by default, time counts for more beyond this */
static const double SLACK = 1e-6;     /* of a bin, for a band edge that is meant to lie on one */

struct band {
    double low, high;
};

/* A wide band resolves the aliasing of spacings up to about a wavelength. */
static struct band default_band(const struct recording *recording, double spacing_frequency)
{
    const double reach = 0.45 * recording->rate; /* anti-alias filters take the rest */
    if (recording->carrier > 0)
        return (struct band){fmax(recording->carrier - reach, recording->carrier / 10),
                             recording->carrier + reach};
    const double high = fmin(spacing_frequency, reach);
    return (struct band){high / 10, high};
}

static bool check_band(struct band band, const struct recording *recording)
{
    const double nyquist = recording->rate / 2, carrier = recording->carrier;
    if (carrier == 0 && band.high > nyquist)
        return FAIL("--band reaches %.12g Hz, above the Nyquist frequency of %.12g Hz (half the "
                    "rate of %.12g)",
                    band.high, nyquist, recording->rate);
    if (band.high > carrier + nyquist || band.low < carrier - nyquist)
        return FAIL("--band is %.12g to %.12g Hz, but the Nyquist range around the carrier is "
                    "%.12g to %.12g Hz",
                    band.low, band.high, carrier - nyquist, carrier + nyquist);
    return true;
}

/* Long beside the time that a wave takes to cross the array, so that a delay is only a phase; and
 * long enough to resolve the band, unless that leaves a window too few frames. */
static double default_frame(struct band band, const struct recording *recording, double crossing,
                            double window)
{
    const double width = band.high - band.low, rate = recording->rate;
    const double lowest = recording->carrier > 0 ? INFINITY : fmax(band.low, band.high / 10);
    const double least = fmax(fmax(4 * crossing * rate, rate / width), 32);
    double frame = exp2(ceil(log2(fmax(least, fmax(4 * rate / width, FINE * rate / lowest)))));
    while (frame / 2 >= least && window * rate < 2 * FEW_FRAMES * frame)
        frame /= 2;
    return fmin(frame, LONGEST_FRAME);
}

/* Leaves out the Nyquist bin and, of real samples, the two bins that a steady offset fills. */
static bool choose_bins(struct plan *plan, struct band band, const struct recording *recording)
{
    const double width = recording->rate / (double)plan->frame, carrier = recording->carrier;
    const double top = floor(((double)plan->frame - 1) / 2);
    const double bottom = carrier > 0 ? fmax(-top, floor(-carrier / width) + 1) : 2;
    const double first = fmax(ceil((band.low - carrier) / width - SLACK), bottom);
    const double last = fmin(floor((band.high - carrier) / width + SLACK), top);
    if (!(last >= first))
        return FAIL("frames of %zu samples have bins %g Hz apart, and none to use from %.12g to "
                    "%.12g Hz; widen --band or lengthen --frame",
                    plan->frame, width, band.low, band.high);
    if (last - first >= MTGQST_MAX_BANDS)
        return FAIL("the band holds %.0f bins, and the limit is %d; narrow --band or shorten "
                    "--frame",
                    last - first + 1, MTGQST_MAX_BANDS);
    plan->first_bin = (long)first;
    plan->bands = (size_t)(last - first) + 1;
    return true;
}

static bool plan_bands(struct plan *plan, const struct options *options,
                       const struct recording *recording, const struct geometry *geometry)
{
    struct band band = {options->low, options->high};
    if (isnan(band.low))
        band = default_band(recording, options->speed / geometry_spacing(geometry));
    double frame = options->frame;
    if (isnan(frame))
        frame = default_frame(band, recording, 2 * geometry->radius / options->speed,
                              isnan(options->window) ? LONG_WINDOW : options->window);
    if (frame != floor(frame) || frame < SHORTEST_FRAME || frame > LONGEST_FRAME)
        return FAIL("--frame is %.12g; it must be a whole number of samples from %d to %d", frame,
                    SHORTEST_FRAME, LONGEST_FRAME);
    plan->frame = (size_t)frame;
    return check_band(band, recording) && choose_bins(plan, band, recording);
}

static bool plan_wavelengths(struct plan *plan, double speed, const struct recording *recording,
                             double radius)
{
    plan->wavelengths = malloc(plan->bands * sizeof *plan->wavelengths);
    if (!ALLOCATED(plan->wavelengths))
        return false;
    const double width = recording->rate / (double)plan->frame;
    plan->bin_step = width / speed;
    for (size_t band = 0; band < plan->bands; band++)
        plan->wavelengths[band] =
            speed / (recording->carrier + ((double)plan->first_bin + (double)band) * width);
    const double shortest = plan->wavelengths[plan->bands - 1], span = 2 * radius / shortest;
    return (span <= WIDEST_ARRAY && span >= 1.0 / WIDEST_ARRAY) ||
           FAIL("the array is %.3g m wide and the wavelength %.3g m, more than %d times apart; "
                "check --speed, and that the positions are in metres",
                2 * radius, shortest, WIDEST_ARRAY);
}

/* The next of 1, 2, 5, 10, ... seconds that holds enough frames, and is slow enough to read. */
static double default_window(const struct plan *plan, double rate)
{
    const double enough = (plan->frame > 1 ? 2 * FEW_FRAMES * (double)plan->frame : 1000) / rate;
    const double least = fmax(enough, fmin(0.1, 1e6 / rate));
    const double decade = pow(10, floor(log10(least))), lead = least / decade * (1 - SLACK);
    return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static bool plan_windows(struct plan *plan, const struct options *options,
                         const struct recording *recording)
{
    const double rate = recording->rate;
    const double seconds = isnan(options->window) ? default_window(plan, rate) : options->window;
    const double samples = round(seconds * rate);
    const double most = floor(LARGEST_WINDOW / (double)recording->shape.channels);
    if (!(samples >= (double)plan->frame && samples <= most))
        return FAIL("a window of %g s holds %.0f samples; it must hold %zu to %.0f", seconds,
                    samples, plan->frame, most);
    plan->window = (size_t)samples;
    plan->hop = (isnan(options->hop) ? seconds : options->hop) * rate;
    if (isnan(options->hop))
        plan->hop = fmax(plan->hop, 1);
    return (plan->hop >= 1 - SLACK && plan->hop <= (double)MTGQST_MAX_SNAPSHOTS) ||
           FAIL("--hop is %g samples; it must be 1 to 2^52", plan->hop);
}

static void describe(const struct plan *plan, const struct options *options, double rate)
{
    const double seconds = (double)plan->window / rate;
    if (plan->frame > 1 && (isnan(options->low) || isnan(options->frame) || isnan(options->window)))
        note("using --band %.10g:%.10g --frame %zu --window %g",
             options->speed / plan->wavelengths[0],
             options->speed / plan->wavelengths[plan->bands - 1], plan->frame, seconds);
    else if (isnan(options->window))
        note("using --window %g", seconds);
    if (plan->window / plan->frame < FEW_FRAMES)
        note("a window holds only %zu %s; a verdict needs about %d or more",
             plan->window / plan->frame, plan->frame > 1 ? "frames" : "samples", FEW_FRAMES);
}

bool plan_make(struct plan *plan, const struct options *options, const struct recording *recording,
               const struct positions *positions)
{
    *plan = (struct plan){.frame = 1, .bands = 1};
    const struct geometry geometry = geometry_of(positions, NULL);
    const bool wideband =
        !is_complex(recording->shape.format) || !isnan(options->low) || !isnan(options->frame);
    if ((wideband && !plan_bands(plan, options, recording, &geometry)) ||
        !plan_wavelengths(plan, options->speed, recording, geometry.radius) ||
        !plan_windows(plan, options, recording))
        return false;
    describe(plan, options, recording->rate);
    return true;
}

void plan_free(struct plan *plan)
{
    free(plan->wavelengths);
    *plan = (struct plan){0};
}
