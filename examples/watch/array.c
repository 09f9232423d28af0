#include "array.h"

#include "console.h"
#include "failure.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

/* A plane wave, as in mtgqst_model_create_wideband_far_field(). A callback lets the wavelengths
 * change under a model that has learnt its noise. */
static int steer(const mtgqst_request *request, void *user)
{
    const struct array *array = user;
    const double *xyz = array->geometry.positions->xyz, *centre = array->geometry.centre;
    const double kx = array->wavenumbers[request->band] * cos(request->theta[0]);
    const double ky = array->wavenumbers[request->band] * sin(request->theta[0]);
    for (size_t k = 0; k < request->channels; k++) {
        /* With map coordinates, the common phase would cost the vector its digits. */
        const double x = xyz[3 * k] - centre[0], y = xyz[3 * k + 1] - centre[1];
        const double phase = kx * x + ky * y, turn = kx * y - ky * x;
        const double complex value = cos(phase) + I * sin(phase);
        request->value[k] = value;
        if (request->first)
            request->first[k] = I * turn * value;
        if (request->second)
            request->second[k] = -(turn * turn + I * phase) * value;
    }
    return 0;
}

/* None passes the top band's, for which the tolerance was checked. */
void array_tune(struct array *array, const struct plan *plan, const double *shifts)
{
    const double highest = 1 / plan->wavelengths[plan->bands - 1];
    for (size_t band = 0; band < plan->bands; band++) {
        const double centre = 1 / plan->wavelengths[band];
        const double shifted = centre + (shifts ? shifts[band] * plan->bin_step : 0);
        array->wavenumbers[band] = 2 * M_PI * fmin(fmax(shifted, centre / 4), highest);
    }
    array->version++;
}

bool array_make(struct array *array, const struct positions *positions, const struct plan *plan)
{
    *array = (struct array){.used = malloc(positions->count * sizeof *array->used),
                            .barred = calloc(positions->count, sizeof *array->barred),
                            .wavenumbers = malloc(plan->bands * sizeof *array->wavenumbers)};
    if (!ALLOCATED(array->used) || !ALLOCATED(array->barred) || !ALLOCATED(array->wavenumbers))
        return false;
    for (size_t k = 0; k < positions->count; k++)
        array->used[k] = true;
    array->geometry = geometry_of(positions, array->used);
    array_tune(array, plan, NULL);
    return SUCCEEDS(mtgqst_model_create_wideband(&array->model, positions->count, 1, plan->bands,
                                                 steer, 2, array));
}

void array_free(struct array *array)
{
    mtgqst_model_destroy(array->model);
    free(array->used);
    free(array->barred);
    free(array->wavenumbers);
    *array = (struct array){0};
}

/* Takes channels back before it leaves others out, so that two always remain. */
static bool update_model(struct array *array)
{
    for (int used = 1; used >= 0; used--)
        for (size_t k = 0; k < array->geometry.positions->count; k++)
            if (array->used[k] == used &&
                !SUCCEEDS(mtgqst_model_set_channel_used(array->model, k, used)))
                return false;
    return true;
}

bool array_use_healthy(struct array *array, const enum health *health, const char *when)
{
    static const char *const news[] = {[HEALTHY] = "is back",
                                       [DEAD] = "is dead, and left out",
                                       [NOT_FINITE] = "holds NaN or infinity, and is left out"};
    const struct positions *positions = array->geometry.positions;
    bool changed = false;
    for (size_t k = 0; k < positions->count; k++)
        if (!array->barred[k] && array->used[k] != (health[k] == HEALTHY)) {
            note("%s: channel %zu of %zu %s", when, k + 1, positions->count, news[health[k]]);
            array->used[k] = !array->used[k];
            changed = true;
        }
    if (!changed)
        return true;
    array->version++;
    array->geometry = geometry_of(positions, array->used);
    return array->geometry.count < 2 || update_model(array);
}

void array_bar_unused(struct array *array)
{
    for (size_t k = 0; k < array->geometry.positions->count; k++)
        array->barred[k] = !array->used[k];
}
