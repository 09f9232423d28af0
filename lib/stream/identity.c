#include "stream/identity.h"

#include "base/error.h"

#include <math.h>

static void add(struct mtg_identity *identity, const char *name, double value)
{
    identity->names[identity->count] = name;
    identity->values[identity->count++] = value;
}

void mtg_identify(struct mtg_identity *identity, const struct mtg_detector *detector)
{
    const struct mtgqst_model *model = &detector->planner.model;
    const struct mtg_options *options = &detector->options;
    *identity = (struct mtg_identity){0};
    add(identity, "the kind of model", model->kind);
    add(identity, "the model's channels", (double)model->channels);
    add(identity, "the model's parameters", (double)model->parameters);
    add(identity, "the model's bands", (double)model->bands);
    add(identity, "the model's channels in use", (double)detector->planner.channels);
    add(identity, "the kind of MT-function", detector->mt.kind);
    add(identity, "the MT-function's parameters", (double)detector->mt.omega_count);
    add(identity, "block length", (double)options->block_length);
    add(identity, "window", (double)options->window);
    add(identity, "hop", (double)options->hop);
    add(identity, "presence floor", options->floor);
    for (size_t i = 0; i < detector->mt.omega_count; i++) {
        add(identity, "the MT-function's omega", detector->mt.low[i]);
        add(identity, "the MT-function's omega", detector->mt.high[i]);
    }
    for (size_t k = 0; k < model->parameters; k++) {
        add(identity, "theta0", options->theta0[k]);
        add(identity, "tolerance", options->has_tolerance ? options->tolerance[k] : -1);
        add(identity, "nuisance bounds", options->low[k]);
        add(identity, "nuisance bounds", options->high[k]);
    }
}

mtgqst_status mtg_match_identity(const struct mtg_identity *identity, const double *others)
{
    for (size_t i = 0; i < identity->count; i++)
        if (identity->values[i] != others[i])
            return MTG_FAIL(MTGQST_ERROR_STATE, "the streams differ in %s: %.17g here, %.17g there",
                            identity->names[i], identity->values[i], others[i]);
    return MTGQST_OK;
}

mtgqst_status mtg_match_signature(const struct mtg_plan *plan, size_t parameters,
                                  const double *other)
{
    const double *own = plan->signature;
    for (size_t i = 0; i < 2 * (1 + parameters); i++) {
        /* Derivatives may have been differenced. */
        const double tolerance = i < 2 ? 1e-10 * own[1] : 1e-6 * own[i | 1U];
        if (!(fabs(own[i] - other[i]) <= tolerance))
            return MTG_FAIL(MTGQST_ERROR_STATE,
                            "the streams differ in model: its %s at theta0, after any "
                            "calibration, are not the same",
                            i < 2 ? "values" : "derivatives");
    }
    return MTGQST_OK;
}
