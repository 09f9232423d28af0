/* What the shape of an array says about the bearings that it can tell apart. Angles are in
 * radians, anticlockwise from the x axis. */
#ifndef WATCH_GEOMETRY_H
#define WATCH_GEOMETRY_H

#include "positions.h"

/* The sensors in use, seen from above. */
struct geometry {
    const struct positions *positions;
    const bool *used; /* NULL for all */
    size_t count;
    double centre[2];
    double axis;          /* of the longest spread, from about 0 to pi */
    double along, across; /* root-mean-square spread about the centre */
    double radius;        /* to the farthest sensor */
};

struct geometry geometry_of(const struct positions *positions, const bool *used);

/* The mean distance from a sensor to the nearest one that stands apart from it. */
double geometry_spacing(const struct geometry *geometry);

/* About how many beam widths fit in the circle. */
double geometry_beams(const struct geometry *geometry, double wavelength);

struct twin {
    bool exists;    /* some other bearing looks the same to the array */
    bool mirrored;  /* because the array is a line */
    double nearest; /* of all such bearings and the given one */
    double other;   /* one of the rest */
};

/* `wavelengths` descend. */
struct twin geometry_twin(const struct geometry *geometry, const double *wavelengths, size_t bands,
                          double bearing, double wanted);

#endif
