#include "api/test.h"

#include "base/error.h"
#include "infer/run.h"

#include <stdlib.h>

const char *mtgqst_verdict_string(mtgqst_verdict verdict)
{
    static const char *const names[] = {"inconclusive", "consistent", "rejected", "no_source"};
    return verdict >= 0 && verdict <= MTGQST_NO_SOURCE ? names[verdict] : "unknown";
}

static void release(const struct mtgqst_test *test)
{
    mtg_stream_destroy(test->stream);
    mtg_detector_destroy(test->detector);
}

static mtgqst_status build(struct mtgqst_test *test, const mtgqst_model *model, const mtgqst_mt *mt,
                           const struct mtg_options *options)
{
    MTG_TRY(mtg_detector_create(&test->detector, model, mt, options));
    return mtg_stream_create(&test->stream, test->detector);
}

static mtgqst_status create(mtgqst_test **test, const mtgqst_model *model, const mtgqst_mt *mt,
                            const struct mtg_options *options)
{
    struct mtgqst_test *made = calloc(1, sizeof *made);
    if (!made)
        return MTG_FAIL(MTGQST_ERROR_MEMORY, "out of memory for a test");
    const mtgqst_status status = build(made, model, mt, options);
    if (status == MTGQST_OK)
        *test = made;
    else
        mtgqst_test_destroy(made);
    return status;
}

mtgqst_status mtgqst_test_create(mtgqst_test **test, const mtgqst_model *model, const mtgqst_mt *mt,
                                 const double *theta0)
{
    static const struct mtgqst_mt adaptive = {.kind = MTG_ADAPTIVE};
    struct mtg_options options = {.alpha = 0.01, .threading = {.threads = 1}};
    MTG_REQUIRE(test);
    *test = NULL;
    MTG_REQUIRE(model);
    MTG_REQUIRE(theta0);
    mt = mt ? mt : &adaptive;
    if (model->kind == MTG_TRANSFORMED && (mt->kind == MTG_ADAPTIVE || mt->kind == MTG_CAUCHY))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "transformed moments belong to one weight, so mt must be constant, "
                        "Gaussian or custom; ordinary moments are MTGQST_ELLIPTICAL");
    MTG_TRY(mtg_check_finite("theta0", theta0, model->parameters));
    memcpy(options.theta0, theta0, model->parameters * sizeof *theta0);
    options.floor = 1 / (double)mtg_channels_in_use(model);
    MTG_TRY(mtg_isa_select(&options.isa, MTGQST_ISA_AUTO));
    return create(test, model, mt, &options);
}

mtgqst_status mtgqst_test_clone(mtgqst_test **test, const mtgqst_test *original)
{
    MTG_REQUIRE(test);
    *test = NULL;
    MTG_REQUIRE(original);
    const struct mtg_detector *detector = original->detector;
    MTG_TRY(create(test, &detector->planner.model, &detector->mt, &detector->options));
    (*test)->detector->latest = detector->latest;
    mtg_stream_copy((*test)->stream, original->stream);
    return MTGQST_OK;
}

void mtgqst_test_destroy(mtgqst_test *test)
{
    if (test)
        release(test);
    free(test);
}

mtgqst_status mtg_test_rebuild(struct mtgqst_test *test, const struct mtg_options *options,
                               bool keeps_tuning)
{
    struct mtgqst_test rebuilt = {0};
    mtgqst_status status =
        build(&rebuilt, &test->detector->planner.model, &test->detector->mt, options);
    if (status == MTGQST_OK && keeps_tuning)
        status = mtg_stream_follow(rebuilt.stream, test->stream);
    release(status == MTGQST_OK ? test : &rebuilt);
    if (status == MTGQST_OK)
        *test = rebuilt;
    return status;
}

mtgqst_status mtg_test_open(const struct mtgqst_test *test, struct mtg_view *view, const char *name,
                            const mtgqst_samples *samples)
{
    MTG_REQUIRE(test);
    const struct mtgqst_model *model = &test->detector->planner.model;
    return mtg_view_open(view, name, samples, model->bands * model->channels);
}

mtgqst_status mtg_test_view(const struct mtgqst_test *test, struct mtg_view *view, const char *name,
                            const mtgqst_samples *samples)
{
    MTG_TRY(mtg_test_open(test, view, name, samples));
    return mtg_check_realness(test->stream, view);
}

mtgqst_status mtgqst_test_run(mtgqst_test *test, const mtgqst_samples *samples,
                              mtgqst_result *result)
{
    struct mtg_view view;
    MTG_TRY(mtg_test_view(test, &view, "samples", samples));
    MTG_REQUIRE(result);
    return mtg_run(test->detector, &view, result);
}

mtgqst_status mtgqst_test_offset(const mtgqst_test *test, double *offset, double *error)
{
    MTG_REQUIRE(test);
    const size_t bytes = test->detector->planner.model.parameters * sizeof(double);
    if (offset)
        memcpy(offset, test->detector->latest.offset, bytes);
    if (error)
        memcpy(error, test->detector->latest.error, bytes);
    return MTGQST_OK;
}

size_t mtgqst_test_memory(const mtgqst_test *test)
{
    return test ? sizeof *test + test->detector->arena.bytes + test->detector->team.arena.bytes +
                      test->stream->arena.bytes
                : 0;
}
