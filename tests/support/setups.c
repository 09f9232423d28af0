#include "support/setups.h"

#include "support/scene.h"

#include <math.h>

const double SETUP_THETA0[2] = {0.7, 0.2};

#define LINE(bands)                                                                                \
    {                                                                                              \
        STEERING, 6, 2, bands, .vector = paper_line                                                \
    }
#define MOMENTS(kind, mean, scatter)                                                               \
    {                                                                                              \
        kind, 4, 2, 1, .vector = (mean), .covariance = (scatter)                                   \
    }

/* Saved states in tests/stream/released belong to these, so an entry must not change. */
const struct setup SETUPS[SETUP_COUNT] = {
    {"default", LINE(1), 2, .weighting = ADAPTIVE},
    {"constant", LINE(1), 0, CONSTANT, .block_length = 1},
    {"blocks", LINE(1), 1, GAUSSIAN, .block_length = 7, .oversampling = 3},
    {"oversampled", LINE(1), 2, CAUCHY, .oversampling = 8},
    {"search", LINE(1), 0, .weighting = SEARCH},
    {"custom", LINE(1), 1, .weighting = CUSTOM},
    {"custom-search", LINE(2), 2, .weighting = CUSTOM_SEARCH},
    {"tolerance", LINE(1), 0, ADAPTIVE, .has_tolerance = true},
    {"nuisance", LINE(1), 1, ADAPTIVE, .has_nuisance = true},
    {"wideband", LINE(3), 2, ADAPTIVE, .oversampling = 2},
    {"calibrated", LINE(2), 0, GAUSSIAN, .has_tolerance = true, .is_calibrated = true},
    {"elliptical", MOMENTS(ELLIPTICAL, turning_mean, pole_covariance), 1, .weighting = ADAPTIVE},
    {"scatter", MOMENTS(ELLIPTICAL, NULL, pole_covariance), 2, .weighting = SEARCH},
    {"real", MOMENTS(ELLIPTICAL, decaying_mean, fixed_covariance), 0, ADAPTIVE, .is_real = true},
    {"elliptical-nuisance", MOMENTS(ELLIPTICAL, turning_mean, NULL), 1, CAUCHY,
     .has_tolerance = true, .has_nuisance = true},
    {"transformed", MOMENTS(TRANSFORMED, shrunken_mean, shrunken_covariance), 2,
     .weighting = GAUSSIAN},
    {"transformed-search", MOMENTS(TRANSFORMED, shrunken_mean, shrunken_covariance), 0,
     .weighting = SEARCH},
    {"transformed-custom", MOMENTS(TRANSFORMED, shrunken_mean, shrunken_covariance), 1,
     CUSTOM_SEARCH, .has_tolerance = true},
};

enum { LEFT_OUT = 2 };
static const double NOISE_POLE = 0.5;

bool setup_has_custom_weight(const struct setup *setup)
{
    return setup->weighting == CUSTOM || setup->weighting == CUSTOM_SEARCH;
}

bool setup_needs_tuning(const struct setup *setup)
{
    return setup->has_nuisance ||
           (setup->design.kind == TRANSFORMED &&
            (setup->weighting == SEARCH || setup->weighting == CUSTOM_SEARCH));
}

static bool fails(const struct spy *spy)
{
    return spy->model_calls + spy->weight_calls == spy->failing_call;
}

static int spy_on_vector(const mtgqst_request *request, void *user)
{
    struct spy *spy = user;
    spy->model_calls++;
    return fails(spy) ? 42 : spy->setup->design.vector(request, NULL);
}

static int spy_on_covariance(const mtgqst_request *request, void *user)
{
    struct spy *spy = user;
    spy->model_calls++;
    return fails(spy) ? 42 : spy->setup->design.covariance(request, NULL);
}

int spy_on_weight(const mtgqst_weight_request *request, void *user)
{
    struct spy *spy = user;
    if (spy)
        spy->weight_calls++;
    return spy && fails(spy) ? 42 : gaussian_log_weight(request, NULL);
}

static mtgqst_status create_mt(mtgqst_mt **mt, enum weighting weighting, struct spy *spy)
{
    const double low = 2;
    const double high = 8;
    switch (weighting) {
    case ADAPTIVE:
        return mtgqst_mt_create_adaptive(mt);
    case CONSTANT:
        return mtgqst_mt_create_constant(mt);
    case GAUSSIAN:
        return mtgqst_mt_create_gaussian(mt, 4);
    case CAUCHY:
        return mtgqst_mt_create_cauchy(mt, 1.5);
    case SEARCH:
        return mtgqst_mt_create_gaussian_search(mt, low, high);
    default:
        return mtgqst_mt_create_custom(mt, 1, &low, weighting == CUSTOM ? NULL : &high,
                                       spy_on_weight, spy);
    }
}

static mtgqst_complex gain_of(size_t channel)
{
    return cexp((0.02 + 0.3 * I) * (double)channel);
}

static mtgqst_status calibrate(mtgqst_model *model, const struct design *design)
{
    const size_t channels = design->bands * design->channels;
    const struct record noise = scene_noise(&(struct random){99}, NOISE_K, 2000, channels);
    const struct record gains = record_new(1, channels);
    for (size_t i = 0; i < channels; i++)
        gains.x[i] = gain_of(i);
    scene_colour(noise, design->channels, NOISE_POLE);
    mtgqst_status status = mtgqst_model_set_gains(model, gains.x);
    if (status == MTGQST_OK)
        status = mtgqst_model_set_channel_used(model, LEFT_OUT, 0);
    if (status == MTGQST_OK)
        status = mtgqst_model_learn_noise(model, SAMPLES(noise));
    record_free(noise);
    record_free(gains);
    return status;
}

static mtgqst_status set_options(mtgqst_test *test, const struct setup *setup)
{
    mtgqst_status status = MTGQST_OK;
    if (setup->block_length)
        status = mtgqst_test_set_block_length(test, setup->block_length);
    if (status == MTGQST_OK && setup->has_tolerance)
        status = mtgqst_test_set_tolerance(test, (const double[]){0.001, 0.001});
    if (status == MTGQST_OK && setup->has_nuisance)
        status = mtgqst_test_set_nuisance(test, 0, 0.5, 2);
    return status;
}

mtgqst_status setup_create(mtgqst_test **test, const struct setup *setup, struct spy *spy)
{
    struct design design = setup->design;
    mtgqst_model *model = NULL;
    mtgqst_mt *mt = NULL;
    *test = NULL;
    if (spy) {
        spy->setup = setup;
        design.vector = design.vector ? spy_on_vector : NULL;
        design.covariance = design.covariance ? spy_on_covariance : NULL;
        design.user = spy;
    }
    mtgqst_status status = design_model(&model, &design, setup->derivatives);
    if (status == MTGQST_OK && setup->is_calibrated)
        status = calibrate(model, &design);
    if (status == MTGQST_OK)
        status = create_mt(&mt, setup->weighting, spy);
    if (status == MTGQST_OK)
        status = mtgqst_test_create(test, model, mt, SETUP_THETA0);
    if (status == MTGQST_OK)
        status = set_options(*test, setup);
    if (status != MTGQST_OK) {
        mtgqst_test_destroy(*test);
        *test = NULL;
    }
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
    return status;
}

struct record setup_record(const struct setup *setup, uint64_t seed, size_t count)
{
    const struct design *design = &setup->design;
    const size_t factor = setup->oversampling ? setup->oversampling : 1;
    const struct record vector = design_vector(design, SETUP_THETA0);
    struct random random = {seed};
    const struct record record =
        scene_noise(&random, design->kind == TRANSFORMED ? NOISE_GAUSSIAN : NOISE_K,
                    count + factor - 1, vector.channels);
    if (design->covariance == pole_covariance)
        scene_colour(record, design->channels, SETUP_THETA0[0] * cexp(I * SETUP_THETA0[1]));
    if (design->covariance == fixed_covariance)
        scene_colour(record, design->channels, FIXED_POLE);
    if (setup->is_calibrated)
        scene_colour(record, design->channels, NOISE_POLE);
    for (size_t i = 0; setup->is_calibrated && i < vector.channels; i++)
        vector.x[i] *= gain_of(i);
    if (design->kind == STEERING)
        scene_add_source(record, &random, vector.x, design->bands, 6);
    else
        scene_add_mean(record, vector.x);
    for (size_t n = 0; setup->is_calibrated && n < record.count * design->bands; n++)
        record.x[n * design->channels + LEFT_OUT] = NAN;
    record_free(vector);
    return scene_oversample(record, factor);
}

const mtgqst_samples *setup_view(struct setup_view *view, const struct setup *setup,
                                 struct record record)
{
    view->samples =
        setup->is_real ? record_real_samples(record, view->pointers) : record_samples(record);
    return &view->samples;
}
