/* What a model's callbacks are asked, how missing derivatives are made, and what a faulty one is
 * told. */
#include "support/fixtures.h"

enum { COUNT = 20 };

static void assert_orders_agree(const struct design *design, const double *theta)
{
    const struct record record =
        scene_noise(&(struct random){1}, NOISE_GAUSSIAN, COUNT, design->bands * design->channels);
    const size_t m = design->parameters;
    double psi[3][COUNT * 4], gamma[3][COUNT * 16];
    for (int order = 2; order >= 0; order--) {
        mtgqst_test *test = test_of(model_of(design, order), gaussian_mt(3), theta);
        ASSERT_OK(mtgqst_test_score(test, SAMPLES(record), psi[order], gamma[order]));
        assert_all_close(COUNT * m, psi[order], psi[2], 1e-8);
        assert_all_close(COUNT * m * m, gamma[order], gamma[2], 1e-5);
        mtgqst_test_destroy(test);
    }
    record_free(record);
}

START_TEST(differences_stand_in_for_missing_derivatives)
{
    assert_orders_agree(&SETUPS[_i].design, SETUP_THETA0);
}
END_TEST

START_TEST(differences_find_their_step_at_any_theta)
{
    static const double thetas[][4] = {{0}, {1e-9, -1e-30, 1e-300, 1e-13}, {300, -4000, 0.5, 100}};
    for (int i = 0; i < COUNT_OF(thetas); i++)
        assert_orders_agree(&(struct design){STEERING, 9, 4, 2, .vector = rippled_phases},
                            thetas[i]);
    assert_orders_agree(&(struct design){STEERING, 400, 2, 1, .vector = paper_line},
                        (const double[]){900, 1});
    /* A hair's breadth from where the scatter stops being one. */
    assert_orders_agree(&SETUPS[12].design, (const double[]){0.9999, 0});
}
END_TEST

static int inspecting_mean(const mtgqst_request *request, void *user)
{
    const size_t *omega_count = user;
    ck_assert(request->channels == 3 && request->parameters == 2 && request->band == 0);
    ck_assert_uint_eq(request->omega_count, *omega_count);
    ck_assert(*omega_count ? request->omega[0] == 2.5 : !request->omega);
    ck_assert_ptr_null(request->second);
    for (size_t i = 0; i < 6; i++)
        ck_assert(isnan(creal(request->value[i / 2])) &&
                  (!request->first || request->first[i] == 0));
    return turning_mean(request, NULL);
}

START_TEST(a_request_arrives_as_promised)
{
    size_t omega_count = _i == 0;
    const struct design design = {
        _i ? ELLIPTICAL : TRANSFORMED, 3, 2, 1, inspecting_mean, NULL, &omega_count};
    mtgqst_test_destroy(test_of(model_of(&design, 1), gaussian_mt(2.5), SETUP_THETA0));
}
END_TEST

enum part { VALUE, FIRST, SECOND };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that reads best */
static const struct fault {
    enum kind kind;
    bool in_covariance;
    enum part part;
    size_t entry;
    double re, im; /* what the entry is set to; if 0 it is left, and the callback fails */
    mtgqst_status status;
    const char *words;
} FAULTS[] = {
    {STEERING, false, VALUE, 0, 0, 0, MTGQST_ERROR_CALLBACK, "the steering callback returned -7"},
    {ELLIPTICAL, false, VALUE, 0, 0, 0, MTGQST_ERROR_CALLBACK, "the mean callback returned -7"},
    {TRANSFORMED, true, VALUE, 0, 0, 0, MTGQST_ERROR_CALLBACK,
     "the covariance callback returned -7"},
    {STEERING, false, VALUE, 2, NAN, 0, MTGQST_ERROR_NOT_FINITE,
     "steering callback's value, entry 2 is unwritten"},
    {STEERING, false, FIRST, 5, INFINITY, 0, MTGQST_ERROR_NOT_FINITE,
     "first derivative in theta[1], entry 1 is not finite"},
    {ELLIPTICAL, false, SECOND, 11, NAN, 0, MTGQST_ERROR_NOT_FINITE,
     "mean callback's second derivative in theta[1] and theta[0], entry 3"},
    {ELLIPTICAL, true, VALUE, 6, NAN, 0, MTGQST_ERROR_NOT_FINITE,
     "covariance callback's value, entry (1, 2) is unwritten"},
    {ELLIPTICAL, true, VALUE, 6, 0.1, 0, MTGQST_ERROR_CALLBACK,
     "entry (2, 1) is not the conjugate"},
    {TRANSFORMED, true, VALUE, 5, 1, 0.1, MTGQST_ERROR_CALLBACK, "a covariance is Hermitian"},
    {TRANSFORMED, true, FIRST, 17, 9, 0, MTGQST_ERROR_CALLBACK,
     "first derivative in theta[1], entry (1, 0) is not the conjugate"},
    {ELLIPTICAL, true, VALUE, 10, -1, 0, MTGQST_ERROR_SINGULAR,
     "not positive definite: it fails at row 2"},
    {ELLIPTICAL, true, VALUE, 15, 0.49, 0, MTGQST_ERROR_SINGULAR,
     "not positive definite: it fails at row 3"},
};

static int spoil(const mtgqst_request *request, const struct fault *fault)
{
    mtgqst_complex *parts[] = {request->value, request->first, request->second};
    if (fault->re == 0)
        return -7;
    parts[fault->part][fault->entry] = fault->re + I * fault->im;
    return 0;
}

static int faulty_vector(const mtgqst_request *request, void *user)
{
    const struct fault *fault = user;
    (fault->kind == STEERING ? paper_line : turning_mean)(request, NULL);
    return fault->in_covariance ? 0 : spoil(request, fault);
}

static int faulty_covariance(const mtgqst_request *request, void *user)
{
    const struct fault *fault = user;
    pole_covariance(request, NULL);
    return fault->in_covariance ? spoil(request, fault) : 0;
}

static void assert_no_test(const struct design *design, int derivatives, const double *theta,
                           mtgqst_status status, const char *words)
{
    mtgqst_model *model = model_of(design, derivatives);
    mtgqst_mt *mt = constant_mt();
    mtgqst_test *test = (mtgqst_test *)model;
    ASSERT_REFUSED(mtgqst_test_create(&test, model, mt, theta), status, words);
    ck_assert_ptr_null(test);
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
}

START_TEST(a_faulty_callback_is_named_with_its_fault)
{
    struct fault fault = FAULTS[_i];
    const struct design design = {fault.kind, 4, 2, 1, faulty_vector, faulty_covariance, &fault};
    assert_no_test(&design, 2, SETUP_THETA0, fault.status, fault.words);
}
END_TEST

/* (θ₀ + θ₁)·I, or as a vector, the same in every entry. */
static int pure_scale(const mtgqst_request *request, void *user)
{
    const size_t p = request->channels;
    for (size_t i = 0; i < (user ? p * p : p); i++)
        request->value[i] =
            user && i % (p + 1) ? 0 : request->theta[0] + request->theta[request->parameters - 1];
    return 0;
}

START_TEST(a_model_that_cannot_identify_theta_is_refused)
{
    const struct design line = {STEERING, 4, 2, 1, .vector = paper_line};
    struct design scale = {ELLIPTICAL, 3, 1, 1, .covariance = pure_scale, .user = &scale};
    assert_no_test(&line, _i, (const double[]){1, M_PI / 2}, MTGQST_ERROR_SINGULAR, "end-fire");
    assert_no_test(&(struct design){STEERING, 2, 2, 1, .vector = paper_line}, _i, SETUP_THETA0,
                   MTGQST_ERROR_SINGULAR, "the other parameters can undo");
    assert_no_test(&scale, 0, SETUP_THETA0, MTGQST_ERROR_SINGULAR, "pure scale");
    scale.kind = TRANSFORMED;
    mtgqst_test_destroy(test_of(model_of(&scale, 0), constant_mt(), SETUP_THETA0));
    assert_no_test(&(struct design){ELLIPTICAL, 3, 2, 1, .vector = pure_scale}, 0, SETUP_THETA0,
                   MTGQST_ERROR_SINGULAR, "the other parameters can undo");
    scale = (struct design){STEERING, 3, 1, 1, .vector = pure_scale};
    assert_no_test(&scale, 0, SETUP_THETA0, MTGQST_ERROR_SINGULAR, "pure scale");
    assert_no_test(&scale, 0, (const double[]){0}, MTGQST_ERROR_SINGULAR, "has size 0");
}
END_TEST

/* Defined only from θ₀ = 0.7 up. */
static int bounded_mean(const mtgqst_request *request, void *user)
{
    return request->theta[0] >= 0.7 ? turning_mean(request, user) : 0;
}

START_TEST(differences_keep_inside_the_domain)
{
    const struct design design = {ELLIPTICAL, 4, 2, 1, .vector = bounded_mean};
    assert_orders_agree(&design, (const double[]){0.7001, 0.2});
    assert_no_test(&design, 0, SETUP_THETA0, MTGQST_ERROR_NOT_FINITE, "unwritten or not finite");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("callbacks", &tests);
    ADD_FOR_SETUPS(tests, differences_stand_in_for_missing_derivatives);
    tcase_add_test(tests, differences_find_their_step_at_any_theta);
    tcase_add_test(tests, differences_keep_inside_the_domain);
    tcase_add_loop_test(tests, a_request_arrives_as_promised, 0, 2);
    tcase_add_loop_test(tests, a_faulty_callback_is_named_with_its_fault, 0, COUNT_OF(FAULTS));
    tcase_add_loop_test(tests, a_model_that_cannot_identify_theta_is_refused, 0, 3);
    return suite;
}
