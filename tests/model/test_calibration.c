/* Gains, channels left out, and the noise scatter. */
#include "support/fixtures.h"
#include "support/plain.h"

enum { P = 6, BANDS = 2, ALL = P * BANDS };
static const struct design LINE = {STEERING, P, 2, BANDS, .vector = paper_line};

static mtgqst_result verdict_of(const mtgqst_model *model, struct record record,
                                mtgqst_format format)
{
    mtgqst_test *test = NULL;
    ASSERT_OK(mtgqst_test_create(&test, model, NULL, SETUP_THETA0));
    const mtgqst_result result = run_packed(test, record, (struct packing){.format = format});
    mtgqst_test_destroy(test);
    return result;
}

static struct record line_record(size_t count)
{
    return setup_record(&(struct setup){.design = LINE}, 1, count);
}

START_TEST(phase_errors_reject_until_the_gains_are_given)
{
    const struct record record = line_record(800);
    mtgqst_model *model = model_of(&LINE, 2);
    const mtgqst_result ideal = verdict_of(model, record, MTGQST_CF64);
    mtgqst_complex gains[ALL];
    for (size_t i = 0; i < ALL; i++)
        gains[i] = cexp(0.4 * I * sin((double)(i * i)));
    for (size_t i = 0; i < record.count * ALL; i++)
        record.x[i] *= gains[i % ALL];
    ASSERT_OK(mtgqst_model_set_gains(model, gains));
    assert_same_result(verdict_of(model, record, MTGQST_CF64), ideal, 1e-7);
    gains[7] = NAN;
    ASSERT_REFUSED(mtgqst_model_set_gains(model, gains), MTGQST_ERROR_NOT_FINITE, "gains[7]");
    assert_same_result(verdict_of(model, record, MTGQST_CF64), ideal, 1e-7);
    ASSERT_OK(mtgqst_model_set_gains(model, NULL));
    ck_assert_int_eq(verdict_of(model, record, MTGQST_CF64).verdict, MTGQST_REJECTED);
    mtgqst_model_destroy(model);
    record_free(record);
}
END_TEST

/* The line without the channel that `user` points to. */
static int gapped_line(const mtgqst_request *request, void *user)
{
    mtgqst_complex whole[P];
    paper_line(
        &(mtgqst_request){P, 2, .theta = request->theta, .value = whole, .band = request->band},
        NULL);
    for (size_t i = 0; i < P - 1; i++)
        request->value[i] = whole[i + (i >= *(size_t *)user)];
    return 0;
}

START_TEST(a_channel_left_out_is_as_if_it_were_not_there)
{
    size_t gap = (size_t)_i;
    const struct record record = line_record(700);
    const struct record fewer = record_new(record.count, ALL - BANDS);
    mtgqst_model *model = model_of(&LINE, 2);
    mtgqst_model *smaller =
        model_of(&(struct design){STEERING, P - 1, 2, BANDS, gapped_line, NULL, &gap}, 0);
    const mtgqst_result whole = verdict_of(model, record, MTGQST_CF64);
    ASSERT_OK(mtgqst_model_set_channel_used(model, gap, 0));
    ASSERT_OK(mtgqst_model_set_channel_used(model, gap, 1));
    assert_same_result(verdict_of(model, record, MTGQST_CF64), whole, 0);
    for (size_t i = 0, kept = 0; i < record.count * ALL; i++)
        if (i % P == gap)
            record.x[i] = (const double[]){NAN, INFINITY, 1e30, 0}[i / P % 4];
        else
            fewer.x[kept++] = record.x[i];
    ASSERT_OK(mtgqst_model_set_channel_used(model, gap, 0));
    for (int learnt = 0; learnt < 2; learnt++) {
        const mtgqst_result want = verdict_of(smaller, fewer, MTGQST_CF64);
        assert_same_result(verdict_of(model, record, MTGQST_CF64), want, 1e-6);
        assert_same_result(verdict_of(model, record, MTGQST_CF32), want, 1e-3);
        ASSERT_OK(mtgqst_model_learn_noise(model, SAMPLES(record)));
        ASSERT_OK(mtgqst_model_learn_noise(smaller, SAMPLES(fewer)));
    }
    ASSERT_REFUSED(mtgqst_model_set_channel_used(model, gap, 1), MTGQST_ERROR_SINGULAR,
                   "not positive definite");
    ck_assert_uint_eq(verdict_of(model, record, MTGQST_CF64).count, record.count);
    mtgqst_model_destroy(model);
    mtgqst_model_destroy(smaller);
    record_free(record);
    record_free(fewer);
}
END_TEST

/* Tyler's fixed point, by plain iteration. */
static void plain_tyler(struct record noise, size_t band, mtgqst_complex *scatter)
{
    for (size_t i = 0; i < (size_t)P * P; i++)
        scatter[i] = i % (P + 1) == 0;
    for (int rounds = 0; rounds < 60; rounds++) {
        mtgqst_complex inverse[P * P];
        memcpy(inverse, scatter, sizeof inverse);
        memset(scatter, 0, sizeof inverse);
        plain_invert(P, inverse);
        for (size_t n = 0; n < noise.count; n++) {
            const mtgqst_complex *x = noise.x + n * ALL + band * P;
            double q = 0;
            for (size_t i = 0; i < (size_t)P * P; i++)
                q += creal(conj(x[i / P]) * inverse[i] * x[i % P]);
            for (size_t i = 0; q > 0 && i < (size_t)P * P; i++)
                scatter[i] += x[i / P] * conj(x[i % P]) / q;
        }
    }
}

START_TEST(the_learnt_scatter_is_tylers)
{
    const struct record record = line_record(500);
    const struct record noise = scene_noise(&(struct random){2}, NOISE_CAUCHY, 300, ALL);
    mtgqst_model *model = model_of(&LINE, 2);
    const mtgqst_result spherical = verdict_of(model, record, MTGQST_CF64);
    mtgqst_complex scatter[BANDS][P * P];
    scene_colour(noise, ALL, 0.9 * cexp(I));
    record_scale(record_part(noise, 10, 20), 0);
    for (size_t band = 0; band < BANDS; band++)
        plain_tyler(noise, band, scatter[band]);
    ASSERT_OK(mtgqst_model_set_noise_scatter(model, (mtgqst_complex *)scatter));
    const mtgqst_result given = verdict_of(model, record, MTGQST_CF64);
    /* Only the directions of the snapshots count. */
    record_scale(record_part(noise, 30, 40), 1e300);
    record_scale(record_part(noise, 40, 50), 1e-300);
    ASSERT_OK(mtgqst_model_learn_noise(model, SAMPLES(noise)));
    assert_same_result(verdict_of(model, record, MTGQST_CF64), given, 1e-5);
    ASSERT_OK(mtgqst_model_set_noise_scatter(model, NULL));
    assert_same_result(verdict_of(model, record, MTGQST_CF64), spherical, 0);
    mtgqst_model_destroy(model);
    record_free(record);
    record_free(noise);
}
END_TEST

START_TEST(a_test_keeps_the_calibration_that_it_was_made_with)
{
    const struct record record = line_record(200);
    mtgqst_model *model = model_of(&LINE, 2);
    mtgqst_test *test = NULL;
    ASSERT_OK(mtgqst_test_create(&test, model, NULL, SETUP_THETA0));
    const mtgqst_result before = run_on(test, record);
    ASSERT_OK(mtgqst_model_set_gains(model, record.x));
    ASSERT_OK(mtgqst_model_set_channel_used(model, 0, 0));
    ASSERT_OK(mtgqst_model_learn_noise(model, SAMPLES(record)));
    ASSERT_OK(mtgqst_test_set_block_length(test, 0));
    assert_same_result(run_on(test, record), before, 0);
    mtgqst_model_destroy(model);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_bad_scatter_or_noise_record_is_refused)
{
    const struct record noise = scene_noise(&(struct random){3}, NOISE_K, 100, 3);
    mtgqst_model *model = paper_model(3);
    mtgqst_complex scatter[] = {2, I, 0, I, 2, 0, 0, 0, NAN};
    ASSERT_REFUSED(mtgqst_model_set_noise_scatter(model, scatter), MTGQST_ERROR_NOT_FINITE,
                   "band 0 is not finite");
    scatter[8] = 0;
    ASSERT_REFUSED(mtgqst_model_set_noise_scatter(model, scatter), MTGQST_ERROR_ARGUMENT,
                   "not Hermitian at entry (1, 0)");
    scatter[1] = -I;
    ASSERT_REFUSED(mtgqst_model_set_noise_scatter(model, scatter), MTGQST_ERROR_SINGULAR,
                   "not positive definite at row 2");
    ASSERT_REFUSED(mtgqst_model_learn_noise(model, SAMPLES(record_part(noise, 0, 3))),
                   MTGQST_ERROR_ARGUMENT, "has 3 snapshots");
    for (int copies = 0; copies < 2; copies++) {
        for (size_t n = 0; n < noise.count; n++)
            noise.x[3 * n + 2] = copies ? I * noise.x[3 * n] : 0;
        ASSERT_REFUSED(mtgqst_model_learn_noise(model, SAMPLES(noise)), MTGQST_ERROR_SINGULAR,
                       "channel 2 of the noise record is dead, or a copy");
    }
    noise.x[16] = NAN;
    ASSERT_REFUSED(mtgqst_model_learn_noise(model, SAMPLES(noise)), MTGQST_ERROR_NOT_FINITE,
                   "snapshot 5, channel 1");
    ASSERT_REFUSED(mtgqst_model_set_channel_used(model, 3, 0), MTGQST_ERROR_ARGUMENT,
                   "only 0 to 2");
    ASSERT_OK(mtgqst_model_set_channel_used(model, 2, 0));
    ASSERT_OK(mtgqst_model_set_noise_scatter(model, scatter));
    ASSERT_REFUSED(mtgqst_model_set_channel_used(model, 0, 0), MTGQST_ERROR_ARGUMENT,
                   "only one would remain");
    mtgqst_model_destroy(model);
    model = model_of(&SETUPS[11].design, 2);
    ASSERT_REFUSED(mtgqst_model_set_gains(model, NULL), MTGQST_ERROR_ARGUMENT,
                   "only a steering model");
    mtgqst_model_destroy(model);
    record_free(noise);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("calibration", &tests);
    tcase_add_test(tests, phase_errors_reject_until_the_gains_are_given);
    tcase_add_loop_test(tests, a_channel_left_out_is_as_if_it_were_not_there, 0, P);
    tcase_add_test(tests, the_learnt_scatter_is_tylers);
    tcase_add_test(tests, a_test_keeps_the_calibration_that_it_was_made_with);
    tcase_add_test(tests, a_bad_scatter_or_noise_record_is_refused);
    return suite;
}
