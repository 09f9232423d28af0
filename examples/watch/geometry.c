#include "geometry.h"

#include <math.h>

/* Two wavefronts whose phases differ by less than this, in radians root-mean-square, are alike:
 * few arrays are calibrated better. */
static const double ALIKE = 0.05;

/* Gives the place of a sensor relative to the centre, and says whether it is in use. */
static bool place(const struct geometry *geometry, size_t sensor, double *x, double *y)
{
    *x = geometry->positions->xyz[3 * sensor] - geometry->centre[0];
    *y = geometry->positions->xyz[3 * sensor + 1] - geometry->centre[1];
    return !geometry->used || geometry->used[sensor];
}

struct geometry geometry_of(const struct positions *positions, const bool *used)
{
    struct geometry geometry = {.positions = positions, .used = used};
    double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t k = 0; k < positions->count; k++)
        if (place(&geometry, k, &x, &y)) {
            geometry.count++;
            geometry.centre[0] += x / (double)geometry.count;
            geometry.centre[1] += y / (double)geometry.count;
        }
    for (size_t k = 0; k < positions->count; k++)
        if (place(&geometry, k, &x, &y)) {
            xx += x * x / (double)geometry.count;
            xy += x * y / (double)geometry.count;
            yy += y * y / (double)geometry.count;
            geometry.radius = fmax(geometry.radius, hypot(x, y));
        }
    const double imbalance = hypot(xx - yy, 2 * xy);
    geometry.along = sqrt((xx + yy + imbalance) / 2);
    geometry.across = sqrt(fmax(xx + yy - imbalance, 0) / 2);
    geometry.axis = atan2(2 * xy, xx - yy) / 2;
    if (geometry.axis < -ALIKE) /* a line that is nearly the x axis keeps its side */
        geometry.axis += M_PI;
    return geometry;
}

double geometry_spacing(const struct geometry *geometry)
{
    double sum = 0, x = 0, y = 0, other_x = 0, other_y = 0;
    for (size_t k = 0; k < geometry->positions->count; k++) {
        if (!place(geometry, k, &x, &y))
            continue;
        double least = 4 * geometry->radius * geometry->radius;
        for (size_t l = 0; l < geometry->positions->count; l++)
            if (place(geometry, l, &other_x, &other_y) && (other_x != x || other_y != y))
                least = fmin(least, (other_x - x) * (other_x - x) + (other_y - y) * (other_y - y));
        sum += sqrt(least);
    }
    return sum / (double)geometry->count;
}

double geometry_beams(const struct geometry *geometry, double wavelength)
{
    return 2 + 4 * M_PI * M_PI * geometry->along / wavelength;
}

struct search {
    const struct geometry *geometry;
    const double *wavelengths;
    size_t bands;
    double bearing, wanted;
    struct twin twin;
};

/* 1 minus the beam's power at `other`. For small phase differences, that is their variance. */
static double mismatch(const struct search *search, double other, size_t band)
{
    const double wavenumber = 2 * M_PI / search->wavelengths[band];
    const double kx = wavenumber * (cos(other) - cos(search->bearing));
    const double ky = wavenumber * (sin(other) - sin(search->bearing));
    double x = 0, y = 0, re = 0, im = 0;
    for (size_t k = 0; k < search->geometry->positions->count; k++)
        if (place(search->geometry, k, &x, &y)) {
            re += cos(kx * x + ky * y);
            im += sin(kx * x + ky * y);
        }
    const double count = (double)search->geometry->count;
    return 1 - (re * re + im * im) / (count * count);
}

static double apart(double a, double b)
{
    return fabs(remainder(a - b, 2 * M_PI));
}

static void consider(struct search *search, double other)
{
    for (size_t band = 0; band < search->bands; band++)
        if (mismatch(search, other, band) > ALIKE * ALIKE)
            return;
    struct twin *twin = &search->twin;
    const bool nearer = apart(other, search->wanted) < apart(twin->nearest, search->wanted);
    twin->exists = true;
    twin->other = nearer ? twin->nearest : other;
    twin->nearest = nearer ? other : twin->nearest;
}

static double lobe_peak(const struct search *search, double low, double high)
{
    for (int i = 0; i < 16; i++) {
        const double middle = (low + high) / 2, nudge = (high - low) / 64;
        if (mismatch(search, middle - nudge, 0) < mismatch(search, middle + nudge, 0))
            high = middle + nudge;
        else
            low = middle - nudge;
    }
    return (low + high) / 2;
}

/* A twin in every band is one in the first, whose lobes are the widest. */
static void consider_grating_lobes(struct search *search)
{
    const double beams = geometry_beams(search->geometry, search->wavelengths[0]);
    const int steps = (int)fmin(4 * beams + 16, 1e6);
    const double step = 2 * M_PI / steps;
    double before = 0, here = mismatch(search, search->bearing + step, 0);
    for (int i = 1; i < steps; i++) {
        const double other = search->bearing + i * step, after = mismatch(search, other + step, 0);
        if (here < 0.1 && here < before && here <= after)
            consider(search, lobe_peak(search, other - step, other + step));
        before = here;
        here = after;
    }
}

struct twin geometry_twin(const struct geometry *geometry, const double *wavelengths, size_t bands,
                          double bearing, double wanted)
{
    struct search search = {geometry, wavelengths, bands, bearing, wanted, {.nearest = bearing}};
    /* Near the end of a line, the mirror image is too close to be a lobe of its own. */
    if (geometry->across < ALIKE * geometry->along)
        consider(&search, 2 * geometry->axis - bearing);
    search.twin.mirrored = search.twin.exists;
    consider_grating_lobes(&search);
    return search.twin;
}
