/* The library's model of the array, and which of its channels are in use. */
#ifndef WATCH_ARRAY_H
#define WATCH_ARRAY_H

#include "geometry.h"
#include "health.h"
#include "plan.h"

#include <mtgqst/model.h>

struct array {
    mtgqst_model *model;
    struct geometry geometry; /* of the channels in use; under two, the model cannot be used */
    bool *used;
    bool *barred;        /* for good */
    double *wavenumbers; /* of each band, in radians a metre */
    unsigned version;    /* grows when the model changes, so that its tests must be made again */
};

/* The array must stay where it is. Free it in any case. */
bool array_make(struct array *array, const struct positions *positions, const struct plan *plan);
void array_free(struct array *array);

/* Moves each band from its centre by so many bins; NULL means by none. */
void array_tune(struct array *array, const struct plan *plan, const double *shifts);

/* Uses the healthy channels, and notes each change as happening `when`. */
bool array_use_healthy(struct array *array, const enum health *health, const char *when);

/* Never takes back the channels that are out now. */
void array_bar_unused(struct array *array);

#endif
