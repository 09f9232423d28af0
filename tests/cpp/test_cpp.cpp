#include <mtgqst/mtgqst.hpp>

#include <check.h>
#include <cstdlib>
extern "C" {
#include "support/suite.h"
}

namespace
{

using complex = std::complex<double>;
constexpr size_t CHANNELS = 4, COUNT = 2000;
constexpr double BEARING = 0.7;

mtgqst::positions square()
{
    return {{0, 0}, {0.4, 0}, {0.4, 0.4}, {0, 0.4}};
}

void steer(double bearing, complex *steering)
{
    for (const auto &sensor : square())
        *steering++ =
            std::polar(1.0, 2 * M_PI * (sensor[0] * cos(bearing) + sensor[1] * sin(bearing)));
}

void fill_steering(const mtgqst_request &request)
{
    steer(request.theta[0], request.value);
}

/* A steady tone in noise. */
std::vector<complex> record()
{
    unsigned short random[3] = {7, 8, 9};
    std::vector<complex> samples(COUNT * CHANNELS);
    for (size_t n = 0; n < COUNT; n++)
        steer(BEARING, &samples[n * CHANNELS]);
    for (complex &sample : samples) {
        const double amplitude = sqrt(-log(1 - erand48(random)));
        sample += std::polar(amplitude, 2 * M_PI * erand48(random));
    }
    return samples;
}

mtgqst::model array()
{
    return mtgqst::model::far_field(square(), {1});
}

template <class Call> void assert_throws(Call call, mtgqst_status status, const char *words)
{
    try {
        call();
    } catch (const mtgqst::error &error) {
        ck_assert_int_eq(error.status(), status);
        ck_assert_msg(strstr(error.what(), words), "%s", error.what());
        return;
    }
    ck_abort_msg("nothing was thrown for '%s'", words);
}

START_TEST(verdicts_and_estimates)
{
    const auto data = record();
    const auto samples = mtgqst::interleaved(data, CHANNELS);
    mtgqst::test test(array(), {BEARING});
    ck_assert_int_eq(test.run(samples).verdict, MTGQST_CONSISTENT);
    test.set_theta0({BEARING + 0.1});
    ck_assert_int_eq(test.run(samples).verdict, MTGQST_REJECTED);
    for (const auto &found : {test.estimate(samples), test.scan(samples, {-3}, {3})}) {
        ck_assert(found.converged && found.covariance.size() == 1);
        ck_assert_double_eq_tol(found.theta.at(0), BEARING, 4 * sqrt(found.covariance[0]));
    }
    test.set_tolerance({0.15});
    ck_assert_int_eq(test.run(samples).verdict, MTGQST_CONSISTENT);
}
END_TEST

START_TEST(every_view_gives_the_same_statistic)
{
    const auto data = record();
    std::vector<std::complex<float>> by_channel(data.size());
    std::array<const complex *, CHANNELS> starts{};
    for (size_t k = 0; k < CHANNELS; k++) {
        starts[k] = &data[k];
        for (size_t n = 0; n < COUNT; n++)
            by_channel[k * COUNT + n] = data[n * CHANNELS + k];
    }
    mtgqst::test test(array(), {BEARING + 0.1}, mtgqst::mt::cauchy(1));
    const double wanted = test.run(mtgqst::interleaved(data, CHANNELS)).statistic;
    ASSERT_CLOSE(test.run(mtgqst::planar(by_channel.data(), COUNT, CHANNELS)).statistic, wanted,
                 1e-4);
    ASSERT_CLOSE(test.run(mtgqst::pointers(starts.data(), COUNT, CHANNELS, CHANNELS)).statistic,
                 wanted, 1e-12);
}
END_TEST

START_TEST(lambdas_match_the_built_ins_and_live_as_long_as_their_tests)
{
    const auto data = record();
    const auto samples = mtgqst::interleaved(data, CHANNELS);
    auto token = std::make_shared<int>();
    const std::weak_ptr<int> alive = token;
    {
        const auto make = [&token] {
            const auto model = mtgqst::model::steering(
                CHANNELS, 1, [token](const mtgqst_request &request) { fill_steering(request); });
            const auto gaussian = [token](const mtgqst_weight_request &request) {
                std::fill_n(request.log_weights, request.count, 0);
                for (size_t i = 0; i < request.count * CHANNELS; i++)
                    request.log_weights[i / CHANNELS] -=
                        std::norm(request.snapshots[i] / request.omega[0]);
            };
            return mtgqst::test(model, {0}, mtgqst::mt::custom(gaussian, {3})).clone();
        };
        mtgqst::test test = make();
        token.reset();
        test.set_theta0({BEARING + 0.1});
        mtgqst::test built_in(array(), {BEARING + 0.1}, mtgqst::mt::gaussian(3));
        ASSERT_CLOSE(test.run(samples).statistic, built_in.run(samples).statistic, 1e-6);
        ck_assert_int_eq(alive.use_count(), 2);
    }
    ck_assert(alive.expired());
}
END_TEST

START_TEST(a_moment_model_calls_each_of_its_functions)
{
    const auto data = record();
    int covariances = 0;
    const auto identity = [&covariances](const mtgqst_request &request) {
        covariances++;
        for (size_t i = 0; i < CHANNELS * CHANNELS; i++)
            request.value[i] = i % (CHANNELS + 1) == 0;
    };
    const auto statistic = [&data](const mtgqst::model_function &covariance) {
        const auto model =
            mtgqst::model::moments(CHANNELS, 1, MTGQST_ELLIPTICAL, fill_steering, covariance);
        return mtgqst::test(model, {BEARING + 0.1})
            .run(mtgqst::interleaved(data, CHANNELS))
            .statistic;
    };
    ASSERT_CLOSE(statistic(identity), statistic(nullptr), 1e-6);
    ck_assert_int_gt(covariances, 0);
}
END_TEST

START_TEST(an_exception_comes_out_as_it_was_thrown)
{
    struct unusual {
        double theta;
    };
    mtgqst::test test(mtgqst::model::steering(CHANNELS, 1,
                                              [](const mtgqst_request &request) {
                                                  if (request.theta[0] > 2)
                                                      throw unusual{request.theta[0]};
                                                  fill_steering(request);
                                              }),
                      {BEARING});
    double caught = 0;
    try {
        test.set_theta0({3});
    } catch (const unusual &thrown) {
        caught = thrown.theta;
    }
    ck_assert_double_eq_tol(caught, 3, 0.1);
    ck_assert_int_eq(test.run(mtgqst::interleaved(record(), CHANNELS)).verdict, MTGQST_CONSISTENT);
}
END_TEST

START_TEST(errors_name_their_cause)
{
    auto model = array();
    mtgqst::test test(model, {BEARING});
    assert_throws([&] { test.set_alpha(2); }, MTGQST_ERROR_ARGUMENT, "alpha");
    assert_throws([&] { test.set_theta0({1, 2}); }, MTGQST_ERROR_ARGUMENT, "2 entries, not 1");
    assert_throws([&] { model.set_gains({1, 1}); }, MTGQST_ERROR_ARGUMENT, "2 entries, not 4");
    assert_throws([] { mtgqst::interleaved(record(), 3); }, MTGQST_ERROR_ARGUMENT, "whole");
    assert_throws([] { mtgqst::model::steering(4, 1, nullptr); }, MTGQST_ERROR_ARGUMENT, "NULL");
    assert_throws([] { mtgqst::mt::custom(nullptr); }, MTGQST_ERROR_ARGUMENT, "NULL");
    assert_throws(
        [] {
            mtgqst::test(mtgqst::model::far_field({{0, 0}, {0.5, 0}}, {1}), {0});
        },
        MTGQST_ERROR_SINGULAR, "");
}
END_TEST

START_TEST(saved_pieces_merge_to_the_whole)
{
    const auto data = record();
    const auto samples = mtgqst::interleaved(data, CHANNELS);
    const size_t cut = 777;
    mtgqst::test head(array(), {BEARING + 0.1}), received = head.clone();
    head.tune(samples);
    mtgqst::test tail = head.clone();
    head.push(mtgqst::interleaved(data.data(), cut, CHANNELS));
    tail.set_start(cut);
    tail.push(mtgqst::interleaved(&data[cut * CHANNELS], COUNT - cut, CHANNELS));
    received.load(tail.save());
    head.merge(received);
    ASSERT_CLOSE(head.result().statistic, head.run(samples).statistic, 1e-9);
    head.reset();
    ck_assert_uint_eq(head.result().count, 0);
    head.set_window(400, 100);
    head.push(mtgqst::interleaved(data.data(), cut, CHANNELS));
    ck_assert(head.until_hop() == 23 && head.result().start == 300);
}
END_TEST

void fill_gaussians(const mtgqst_density_request &request)
{
    for (size_t i = 0; i < request.count; i++) {
        const double x = request.x[i], log_scale = -log(2 * M_PI) / 2;
        if (x > 100)
            throw std::range_error("too large");
        request.log_p0[i] = log_scale - x * x / 2;
        request.log_p1[i] = log_scale - (x - 1) * (x - 1) / 2;
    }
}

START_TEST(hubers_test_is_the_same_from_each_constructor)
{
    const std::vector<float> data{0.75F, 0.25F, 50, 1};
    for (const auto &huber :
         {mtgqst::huber::gaussian(0, 1, 1, 0.05), mtgqst::huber::waveform({}, {1, 1}, 1, 0.05),
          mtgqst::huber::densities(-9, 10, 0.05, fill_gaussians)}) {
        const auto levels = huber.levels();
        ASSERT_CLOSE(levels.first, -levels.second, 1e-4);
        ASSERT_CLOSE(huber.statistic(mtgqst::interleaved(data, 1)), 0.5 + levels.second, 1e-6);
        const double power = huber.worst_case_power(30, huber.threshold(30, 0.01));
        ck_assert(power > 0.8 && power < 1);
    }
}
END_TEST

START_TEST(hubers_test_takes_pieces_and_passes_exceptions_on)
{
    const std::vector<double> piece{0.25};
    const auto alternating = mtgqst::huber::waveform({}, {1, -1}, 1, 0);
    ASSERT_CLOSE(alternating.statistic(mtgqst::interleaved(piece, 1), 3), -0.75, 1e-12);
    assert_throws(
        [] {
            mtgqst::huber::waveform({0}, {1, 2}, 1, 0);
        },
        MTGQST_ERROR_ARGUMENT, "1 entries, not 2");
    std::string caught;
    try {
        mtgqst::huber::densities(-9, 200, 0.05, fill_gaussians);
    } catch (const std::range_error &thrown) {
        caught = thrown.what();
    }
    ck_assert_str_eq(caught.c_str(), "too large");
}
END_TEST

} // namespace

Suite *test_suite(void)
{
    TCase *tests = nullptr;
    Suite *suite = suite_with_case("cpp", &tests);
    tcase_add_test(tests, verdicts_and_estimates);
    tcase_add_test(tests, every_view_gives_the_same_statistic);
    tcase_add_test(tests, lambdas_match_the_built_ins_and_live_as_long_as_their_tests);
    tcase_add_test(tests, a_moment_model_calls_each_of_its_functions);
    tcase_add_test(tests, an_exception_comes_out_as_it_was_thrown);
    tcase_add_test(tests, errors_name_their_cause);
    tcase_add_test(tests, saved_pieces_merge_to_the_whole);
    tcase_add_test(tests, hubers_test_is_the_same_from_each_constructor);
    tcase_add_test(tests, hubers_test_takes_pieces_and_passes_exceptions_on);
    return suite;
}
