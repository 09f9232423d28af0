#include "support/fixtures.h"

#include <stdlib.h>

mtgqst_model *model_of(const struct design *design, int derivatives)
{
    mtgqst_model *model = NULL;
    ASSERT_OK(design_model(&model, design, derivatives));
    return model;
}

mtgqst_model *paper_model(size_t channels)
{
    mtgqst_model *model = NULL;
    ASSERT_OK(mtgqst_model_create_near_field_line(&model, channels, 0.25, 1));
    return model;
}

mtgqst_mt *constant_mt(void)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_constant(&mt));
    return mt;
}

mtgqst_mt *gaussian_mt(double width)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_gaussian(&mt, width));
    return mt;
}

mtgqst_mt *cauchy_mt(double sigma)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_cauchy(&mt, sigma));
    return mt;
}

mtgqst_mt *search_mt(double low, double high)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_gaussian_search(&mt, low, high));
    return mt;
}

mtgqst_mt *custom_mt(double low, double high)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_custom(&mt, 1, &low, low < high ? &high : NULL, gaussian_log_weight,
                                      NULL));
    return mt;
}

mtgqst_test *test_of(mtgqst_model *model, mtgqst_mt *mt, const double *theta0)
{
    mtgqst_test *test = NULL;
    ASSERT_OK(mtgqst_test_create(&test, model, mt, theta0));
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
    return test;
}

mtgqst_test *clone_of(const mtgqst_test *test)
{
    mtgqst_test *clone = NULL;
    ASSERT_OK(mtgqst_test_clone(&clone, test));
    return clone;
}

mtgqst_result run_on(mtgqst_test *test, struct record record)
{
    mtgqst_result result;
    ASSERT_OK(mtgqst_test_run(test, SAMPLES(record), &result));
    return result;
}

mtgqst_result run_packed(mtgqst_test *test, struct record record, struct packing packing)
{
    const struct packed packed = record_pack(record, packing);
    mtgqst_result result;
    ASSERT_OK(mtgqst_test_run(test, &packed.samples, &result));
    packed_free(packed);
    return result;
}

mtgqst_result result_of(mtgqst_test *test)
{
    mtgqst_result result;
    ASSERT_OK(mtgqst_test_result(test, &result));
    return result;
}

mtgqst_test *setup_test(const struct setup *setup)
{
    mtgqst_test *test = NULL;
    ASSERT_OK(setup_create(&test, setup, NULL));
    return test;
}

mtgqst_test *setup_tuned(const struct setup *setup, struct record record)
{
    mtgqst_test *test = setup_test(setup);
    ASSERT_OK(mtgqst_test_tune(test, VIEW(setup, record)));
    return test;
}

mtgqst_test *setup_ready(const struct setup *setup, struct record record)
{
    return setup_needs_tuning(setup) ? setup_tuned(setup, record) : setup_test(setup);
}

mtgqst_result setup_run(mtgqst_test *test, const struct setup *setup, struct record record)
{
    mtgqst_result result;
    ASSERT_OK(mtgqst_test_run(test, VIEW(setup, record), &result));
    return result;
}

void setup_push(mtgqst_test *test, const struct setup *setup, struct record record, size_t first,
                size_t end)
{
    ASSERT_OK(mtgqst_test_push(test, VIEW(setup, record_part(record, first, end))));
}

struct saved saved_of(mtgqst_test *test)
{
    struct saved saved;
    ASSERT_OK(mtgqst_test_save(test, NULL, 0, &saved.size));
    saved.bytes = malloc(saved.size);
    ASSERT_OK(mtgqst_test_save(test, saved.bytes, saved.size, &saved.size));
    return saved;
}

void assert_same_result(mtgqst_result got, mtgqst_result want, double tolerance)
{
    ck_assert_uint_eq(got.count, want.count);
    ck_assert_uint_eq(got.start, want.start);
    ck_assert_uint_eq(got.block_length, want.block_length);
    ck_assert_uint_eq(got.degrees_of_freedom, want.degrees_of_freedom);
    ASSERT_CLOSE(got.width, want.width, tolerance);
    ASSERT_CLOSE(got.residual_offset, want.residual_offset, tolerance);
    ASSERT_NEAR(got.statistic, want.statistic, tolerance * (1 + want.statistic));
    ASSERT_NEAR(got.presence, want.presence, tolerance * (1 + fabs(want.presence)));
    ASSERT_NEAR(got.share, want.share, tolerance);
    ASSERT_CLOSE(got.effective_count, want.effective_count, tolerance);
    ck_assert_int_eq(got.verdict, want.verdict);
    for (size_t k = 0; k < MTGQST_RESULT_OFFSETS; k++) {
        ASSERT_CLOSE(got.offset_error[k], want.offset_error[k], tolerance);
        ASSERT_NEAR(got.offset[k], want.offset[k],
                    tolerance * (fabs(want.offset[k]) + want.offset_error[k]));
    }
}

void assert_all_close(size_t count, const double *got, const double *want, double tolerance)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(want[i]));
    for (size_t i = 0; i < count; i++)
        if (!(fabs(got[i] - want[i]) <= tolerance * largest))
            ck_abort_msg("entry %zu of %zu is %.17g, not %.17g", i, count, got[i], want[i]);
}
