/* Every instruction set that this machine runs, in both precisions, against plain C. The kernels
 * are reached as callers reach them, so the sizes here straddle every vector and tile width. */
#include "support/fixtures.h"
#include "support/plain.h"

#include <stdio.h>

static const double THETA[PLAIN_MOST] = {0.5, 0.7, -0.3, 0.2};
static const struct plain_weight UNWEIGHTED = {INFINITY, INFINITY};

/* Whole numbers, which every format holds exactly. */
static struct record record_for(const struct design *design, struct random *random, size_t count,
                                bool real)
{
    const struct record record = scene_noise(random, NOISE_T3, count, design->channels);
    const struct record vector = design_vector(design, (const double[PLAIN_MOST]){0.55, 0.66});
    if (design->kind == STEERING)
        scene_add_source(record, random, vector.x, 1, 6);
    record_scale(record, 100);
    record_round(record);
    for (size_t i = 0; real && i < count * record.channels; i++)
        record.x[i] = creal(record.x[i]);
    record_free(vector);
    return record;
}

static mtgqst_test *test_for(const struct design *design, mtgqst_mt *mt, mtgqst_isa isa,
                             size_t block_length)
{
    mtgqst_test *test = test_of(model_of(design, 2), mt, THETA);
    ASSERT_OK(mtgqst_test_set_block_length(test, block_length));
    ASSERT_OK(mtgqst_test_set_isa(test, isa));
    return test;
}

/* With whatever weight and block length the library chose. */
static void compare(mtgqst_test *test, const struct design *design, struct record record,
                    struct packing packing)
{
    const bool doubles = packing.format == MTGQST_CF64 || packing.format == MTGQST_F64;
    const double tolerance = doubles ? 1e-9 : 2e-4;
    const mtgqst_result result = run_packed(test, record, packing);
    const struct plain plain = plain_new(design, THETA, result.width, 0);
    struct plain_sums want;
    plain_run(&plain, record, (struct plain_weight){result.width, result.residual_offset},
              result.block_length, &want);
    if (!(fabs(result.statistic - want.statistic) <= tolerance * (1 + want.statistic)))
        ck_abort_msg("T is %.15g, not %.15g: p %zu, m %zu, N %zu, format %d, layout %d, gap %zu",
                     result.statistic, want.statistic, design->channels, design->parameters,
                     record.count, packing.format, packing.layout, packing.gap);
    if (design->kind == STEERING)
        ASSERT_NEAR(result.share, want.share, tolerance / 100);
    plain_free(plain);
}

static void compare_precisions(mtgqst_test *test, const struct design *design, struct record record)
{
    compare(test, design, record, (struct packing){.format = MTGQST_CF64});
    compare(test, design, record, (struct packing){.format = MTGQST_CF32});
}

static void compare_packings(mtgqst_test *test, const struct design *design, struct record record,
                             mtgqst_format format)
{
    for (mtgqst_layout layout = MTGQST_INTERLEAVED; layout <= MTGQST_POINTERS; layout++) {
        const struct packing packings[] = {
            {format, layout, 0, 0, false}, {format, layout, 0, 0, true},
            {format, layout, 1, 0, false}, {format, layout, 3, 1, true},
            {format, layout, 0, 3, false},
        };
        for (int i = 0; i < COUNT_OF(packings); i++)
            compare(test, design, record, packings[i]);
    }
}

START_TEST(every_packing_is_read_within_its_bounds)
{
    static const size_t channels[] = {2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 33};
    struct random random = {1};
    for (int i = 0; i < COUNT_OF(channels); i++)
        for (mtgqst_format format = MTGQST_CF64; format <= MTGQST_I16; format++) {
            const bool real = format >= MTGQST_F64;
            const struct design design = {STEERING, channels[i], 1, 1,
                                          .vector = real ? rippled_gains : rippled_phases};
            mtgqst_test *test = test_for(&design, gaussian_mt(400), _i, 1);
            const size_t count = format % 2 == i % 2 ? 64 : 33 + random_below(&random, 50);
            const struct record record = record_for(&design, &random, count, real);
            compare_packings(test, &design, record, format);
            record_free(record);
            mtgqst_test_destroy(test);
        }
}
END_TEST

/* Each way that the last step can overlap, and each side of where these start and stop. */
START_TEST(long_snapshots_are_read_within_their_bounds)
{
    static const size_t channels[] = {31, 32, 63, 64, 65, 66, 71, 72, 73, 79, 256, 257, 512, 513};
    struct random random = {13};
    for (int i = 0; i < COUNT_OF(channels); i++) {
        const struct design design = {STEERING, channels[i], 1 + (size_t)i % 5, 1,
                                      .vector = rippled_phases};
        const struct record record = record_for(&design, &random, 32 + (size_t)i % 3, false);
        mtgqst_test *test = test_for(&design, cauchy_mt(1000), _i, 1);
        for (mtgqst_format format = MTGQST_CF64; format <= MTGQST_CI16; format++) {
            compare(test, &design, record, (struct packing){.format = format});
            compare(test, &design, record,
                    (struct packing){format, MTGQST_INTERLEAVED, 3, 1, true});
        }
        mtgqst_test_destroy(test);
        record_free(record);
    }
}
END_TEST

START_TEST(every_length_ends_cleanly)
{
    static const size_t longer[] = {127, 128, 129, 255, 256, 257, 511, 513, 1025, 4096, 4097, 9001};
    const struct design design = {STEERING, 4, 1, 1, .vector = rippled_phases};
    const struct record record = record_for(&design, &(struct random){2}, 9001, false);
    mtgqst_test *test = test_for(&design, cauchy_mt(150), _i, 0);
    for (size_t count = 1; count <= 70; count++) {
        compare_precisions(test, &design, record_part(record, 0, count));
        compare(test, &design, record_part(record, 0, count),
                (struct packing){.format = MTGQST_CI16, .layout = (mtgqst_layout)(count % 3)});
    }
    for (int i = 0; i < COUNT_OF(longer); i++)
        compare_precisions(test, &design, record_part(record, 0, longer[i]));
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

static void compare_weights(const struct design *design, struct record record, mtgqst_isa isa)
{
    const double width = 150 * sqrt((double)design->channels);
    mtgqst_mt *mts[] = {constant_mt(), gaussian_mt(width), cauchy_mt(width), NULL};
    for (int i = 0; i < COUNT_OF(mts); i++) {
        if (design->kind == TRANSFORMED && i >= 2) {
            mtgqst_mt_destroy(mts[i]);
            continue;
        }
        mtgqst_test *test = test_for(design, mts[i], isa, 1);
        compare_precisions(test, design, record);
        mtgqst_test_destroy(test);
    }
}

START_TEST(steering_models_of_every_shape_and_weight)
{
    static const size_t shapes[][2] = {{2, 1},  {3, 2},  {4, 3},  {6, 4},  {8, 2},   {8, 5},
                                       {11, 7}, {16, 2}, {13, 9}, {64, 2}, {131, 3}, {40, 32}};
    struct random random = {3};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const struct design design = {STEERING, shapes[i][0], shapes[i][1], 1,
                                      .vector = rippled_phases};
        const struct record record = record_for(&design, &random, 300 + (size_t)i, false);
        compare_weights(&design, record, _i);
        record_free(record);
    }
}
END_TEST

static const struct design MOMENTS[] = {
    {ELLIPTICAL, 3, 2, 1, .vector = decaying_mean},
    {ELLIPTICAL, 9, 2, 1, .vector = turning_mean},
    {ELLIPTICAL, 6, 2, 1, .vector = decaying_mean, .covariance = fixed_covariance},
    {ELLIPTICAL, 5, 2, 1, .covariance = pole_covariance},
    {ELLIPTICAL, 17, 2, 1, .vector = turning_mean, .covariance = pole_covariance},
    {ELLIPTICAL, 4, 2, 1, .covariance = sloping_variances},
    {ELLIPTICAL, 7, 5, 1, .vector = rippled_phases, .covariance = pole_covariance},
    {TRANSFORMED, 2, 2, 1, .vector = turning_mean},
    {TRANSFORMED, 8, 2, 1, .vector = turning_mean, .covariance = fixed_covariance},
    {TRANSFORMED, 7, 2, 1, .vector = decaying_mean, .covariance = pole_covariance},
    {TRANSFORMED, 5, 2, 1, .vector = turning_mean, .covariance = sloping_variances},
};

START_TEST(moment_models_of_every_shape_and_weight)
{
    struct random random = {4};
    for (int i = 0; i < COUNT_OF(MOMENTS); i++) {
        const struct record record = record_for(&MOMENTS[i], &random, 280 + (size_t)i, false);
        const struct record real = record_for(&MOMENTS[i], &random, 77, true);
        mtgqst_test *test = test_for(&MOMENTS[i], gaussian_mt(500), _i, 1);
        compare_weights(&MOMENTS[i], record, _i);
        for (mtgqst_format format = MTGQST_F64; format <= MTGQST_I16; format++)
            compare(test, &MOMENTS[i], real, (struct packing){.format = format});
        mtgqst_test_destroy(test);
        record_free(record);
        record_free(real);
    }
}
END_TEST

/* ψ at θ moved along one axis. Elliptical scores are scaled as at the θ that they moved from. */
static void moved_scores(const struct design *design, struct record record, size_t axis,
                         double step, double *psi)
{
    const size_t m = design->parameters;
    double theta[PLAIN_MOST];
    memcpy(theta, THETA, sizeof theta);
    theta[axis] += step;
    const struct plain before = plain_new(design, THETA, INFINITY, 0);
    const struct plain plain = plain_new(design, theta, INFINITY, 0);
    const double growth = (plain.log_determinant - before.log_determinant) / (double)plain.p;
    for (size_t n = 0; n < record.count; n++) {
        struct plain_terms terms;
        plain_terms(&plain, record.x + n * record.channels, &terms);
        for (size_t k = 0; k < m; k++)
            psi[n * m + k] = terms.psi[k] * (design->kind == ELLIPTICAL ? exp(growth) : 1);
    }
    plain_free(before);
    plain_free(plain);
}

static void compare_scores(const struct design *design, mtgqst_isa isa)
{
    enum { COUNT = 37, MOST = 5 };
    const size_t m = design->parameters;
    const double step = 1e-5;
    const struct record record = scene_noise(&(struct random){5}, NOISE_K, COUNT, design->channels);
    mtgqst_test *test = test_for(design, constant_mt(), isa, 1);
    double psi[COUNT * MOST], up[COUNT * MOST] = {0}, down[COUNT * MOST] = {0};
    double gamma[COUNT * MOST * MOST], want[COUNT * MOST * MOST];
    ASSERT_OK(mtgqst_test_score(test, SAMPLES(record), psi, gamma));
    moved_scores(design, record, 0, 0, want);
    assert_all_close(COUNT * m, psi, want, 1e-12);
    for (size_t l = 0; l < m; l++) {
        moved_scores(design, record, l, step, up);
        moved_scores(design, record, l, -step, down);
        for (size_t i = 0; i < COUNT * m; i++)
            want[i * m + l] = (up[i] - down[i]) / (2 * step);
    }
    assert_all_close(COUNT * m * m, gamma, want, 1e-7);
    mtgqst_test_destroy(test);
    record_free(record);
}

START_TEST(gamma_is_the_slope_of_psi)
{
    for (size_t m = 1; m <= 5; m++)
        compare_scores(&(struct design){STEERING, 3 * m, m, 1, .vector = rippled_phases}, _i);
    compare_scores(&(struct design){STEERING, 8, 2, 1, .vector = paper_line}, _i);
    for (int i = 0; i < COUNT_OF(MOMENTS); i++)
        compare_scores(&MOMENTS[i], _i);
}
END_TEST

START_TEST(blocks_are_summed_at_any_length)
{
    static const size_t lengths[] = {0, 2, 3, 7, 64, 100, 1000};
    const struct design design = {STEERING, 4, 2, 1, .vector = rippled_phases};
    const struct record record =
        scene_oversample(record_for(&design, &(struct random){6}, 9000, false), 16);
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        mtgqst_test *test = test_for(&design, gaussian_mt(400), _i, lengths[i]);
        compare_precisions(test, &design, record);
        ck_assert_uint_gt(run_on(test, record).block_length, 1);
        mtgqst_test_destroy(test);
    }
    record_free(record);
}
END_TEST

/* Squares of these leave the range of floats, or the source swamps the noise. */
START_TEST(floats_keep_their_accuracy_at_any_level)
{
    const struct design design = {STEERING, 8, 2, 1, .vector = rippled_phases};
    const struct record vector = design_vector(&design, THETA);
    mtgqst_test *test = test_for(&design, NULL, _i, 1);
    for (int exponent = -140; exponent <= 100; exponent += 30) {
        const struct record record = record_for(&design, &(struct random){7}, 700, false);
        record_scale(record, ldexp(1, exponent));
        record_scale(record_part(record, 100, 130), 0);
        compare_precisions(test, &design, record);
        record_free(record);
    }
    const struct record strong = scene_noise(&(struct random){8}, NOISE_GAUSSIAN, 700, 8);
    scene_add_source(strong, &(struct random){9}, vector.x, 1, 40);
    record_scale(strong, 100);
    record_round(strong);
    compare_precisions(test, &design, strong);
    mtgqst_test_destroy(test);
    record_free(strong);
    record_free(vector);
}
END_TEST

START_TEST(one_huge_snapshot_is_weighed_in_any_lane)
{
    const struct design design = {STEERING, 4, 2, 1, .vector = rippled_phases};
    const struct record record = record_for(&design, &(struct random){10}, 50, false);
    mtgqst_test *test = test_for(&design, cauchy_mt(100), _i, 1);
    for (size_t n = 0; n < record.count; n++) {
        record_scale(record_part(record, n, n + 1), 0x1p90);
        compare_precisions(test, &design, record);
        record_scale(record_part(record, n, n + 1), 0x1p-90);
    }
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

/* Whitening is a change of coordinates, which undoes scene_colour here. */
static int whitened_phases(const mtgqst_request *request, void *user)
{
    rippled_phases(request, user);
    for (size_t k = 0; k <= (request->first ? request->parameters : 0); k++) {
        mtgqst_complex *v = k ? request->first + (k - 1) * request->channels : request->value;
        for (size_t i = request->channels - 1; i > 0; i--)
            v[i] = (v[i] - 0.8 * I * v[i - 1]) / 0.6;
    }
    return 0;
}

START_TEST(whitening_matches_a_change_of_coordinates)
{
    for (size_t p = 3; p < 24; p += 1 + p / 4) {
        const struct design white = {STEERING, p, 2, 1, .vector = whitened_phases};
        const struct record record = record_for(&white, &(struct random){p}, 150, false);
        const struct record scatter = record_new(p, p);
        const struct plain plain = plain_new(&white, THETA, INFINITY, 0);
        mtgqst_model *model =
            model_of(&(struct design){STEERING, p, 2, 1, .vector = rippled_phases}, 2);
        struct plain_sums want;
        pole_covariance(
            &(mtgqst_request){p, 2, .theta = (const double[]){0.8, M_PI / 2}, .value = scatter.x},
            NULL);
        ASSERT_OK(mtgqst_model_set_noise_scatter(model, scatter.x));
        mtgqst_test *test = test_of(model, constant_mt(), THETA);
        ASSERT_OK(mtgqst_test_set_block_length(test, 1));
        ASSERT_OK(mtgqst_test_set_isa(test, _i));
        plain_run(&plain, record, UNWEIGHTED, 1, &want);
        scene_colour(record, p, 0.8 * I);
        ASSERT_CLOSE(run_on(test, record).statistic, want.statistic, 1e-9);
        ASSERT_CLOSE(run_packed(test, record, (struct packing){.format = MTGQST_CF32}).statistic,
                     want.statistic, 1e-3);
        mtgqst_test_destroy(test);
        plain_free(plain);
        record_free(scatter);
        record_free(record);
    }
}
END_TEST

START_TEST(a_sample_that_is_not_finite_is_found_in_any_lane)
{
    const struct design design = {STEERING, 3, 1, 1, .vector = rippled_phases};
    const struct record record = record_for(&design, &(struct random){11}, 35, false);
    mtgqst_test *test = test_for(&design, gaussian_mt(100), _i, 0);
    double *parts = (double *)record.x;
    for (size_t i = 0; i < 6 * record.count; i++) {
        const double kept = parts[i];
        char words[64];
        mtgqst_result result;
        parts[i] = i % 5 < 2 ? NAN : -INFINITY;
        const struct packed packed =
            record_pack(record, (struct packing){.format = i % 7 < 3 ? MTGQST_CF64 : MTGQST_CF32,
                                                 .layout = (mtgqst_layout)(i / 7 % 3)});
        snprintf(words, sizeof words, "snapshot %zu, channel %zu is", i / 6, i / 2 % 3);
        ASSERT_REFUSED(mtgqst_test_run(test, &packed.samples, &result), MTGQST_ERROR_NOT_FINITE,
                       words);
        packed_free(packed);
        parts[i] = kept;
    }
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(the_adaptive_weight_is_that_of_the_baseline)
{
    const struct design design = {STEERING, 8, 2, 1, .vector = paper_line};
    mtgqst_test *test = test_for(&design, NULL, _i, 1);
    mtgqst_test *baseline = test_for(&design, NULL, MTGQST_ISA_BASELINE, 1);
    for (enum noise noise = 0; noise < NOISE_LAWS; noise++) {
        const struct record record = scene_of_paper(&(struct random){12}, THETA, 3, noise, 999, 8);
        assert_same_result(run_on(test, record), run_on(baseline, record), 1e-9);
        record_free(record);
    }
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(baseline);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const all[] = {
        every_packing_is_read_within_its_bounds,
        long_snapshots_are_read_within_their_bounds,
        every_length_ends_cleanly,
        steering_models_of_every_shape_and_weight,
        moment_models_of_every_shape_and_weight,
        gamma_is_the_slope_of_psi,
        blocks_are_summed_at_any_length,
        floats_keep_their_accuracy_at_any_level,
        one_huge_snapshot_is_weighed_in_any_lane,
        whitening_matches_a_change_of_coordinates,
        a_sample_that_is_not_finite_is_found_in_any_lane,
        the_adaptive_weight_is_that_of_the_baseline,
    };
    TCase *tests = NULL;
    Suite *suite = suite_with_case("kernel", &tests);
    for (mtgqst_isa isa = MTGQST_ISA_BASELINE; mtgqst_isa_name(isa); isa++)
        for (int i = 0; mtgqst_isa_available(isa) && i < COUNT_OF(all); i++)
            tcase_add_loop_test(tests, all[i], isa, isa + 1);
    return suite;
}
