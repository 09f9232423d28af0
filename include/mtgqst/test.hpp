/** @file
 * C++: the test, its stream and the estimator.
 */
#ifndef MTGQST_TEST_HPP
#define MTGQST_TEST_HPP

#include <mtgqst/estimate.h>
#include <mtgqst/model.hpp>
#include <mtgqst/mt.hpp>
#include <mtgqst/stream.h>

namespace mtgqst
{

/** What the estimator found. */
struct estimate {
    std::vector<double> theta;      /**< θ̂. */
    std::vector<double> covariance; /**< R̂/N, by rows. */
    bool converged;                 /**< Whether θ̂ is a maximum of the weighted fit. */
};

/** The test of H₀: θ = θ₀. Unless they throw, push(), result() and reset() allocate no more than
 * their C functions do. */
class test : public handle<mtgqst_test, mtgqst_test_destroy>
{
public:
    /** See mtgqst_test_create(). */
    test(const model &source, const std::vector<double> &theta0, const mt &weight = mt::adaptive())
        : parameters_(source.parameters_), callbacks_{{source.functions_, weight.function_}}
    {
        if (!weight.get())
            throw error(MTGQST_ERROR_ARGUMENT, "the MT-function was moved from");
        create(mtgqst_test_create, source.get(), weight.get(), per_parameter(theta0, "theta0"));
    }

    /** See mtgqst_test_clone(). */
    test clone() const
    {
        test made(parameters_, callbacks_);
        made.create(mtgqst_test_clone, get());
        return made;
    }

    /** See mtgqst_test_set_alpha(). */
    void set_alpha(double alpha)
    {
        check(mtgqst_test_set_alpha(get(), alpha));
    }

    /** See mtgqst_test_set_block_length(). */
    void set_block_length(size_t length)
    {
        check(mtgqst_test_set_block_length(get(), length));
    }

    /** See mtgqst_test_set_tolerance(). Empty means none. */
    void set_tolerance(const std::vector<double> &tolerance)
    {
        check(mtgqst_test_set_tolerance(
            get(), detail::sized_or_null(tolerance, parameters_, "tolerance")));
    }

    /** See mtgqst_test_set_presence_floor(). */
    void set_presence_floor(double share)
    {
        check(mtgqst_test_set_presence_floor(get(), share));
    }

    /** See mtgqst_test_set_nuisance(). */
    void set_nuisance(size_t parameter, double low, double high)
    {
        check(mtgqst_test_set_nuisance(get(), parameter, low, high));
    }

    /** See mtgqst_test_set_theta0(). */
    void set_theta0(const std::vector<double> &theta0)
    {
        check(mtgqst_test_set_theta0(get(), per_parameter(theta0, "theta0")));
    }

    /** See mtgqst_test_set_threads(); uses POSIX threads. */
    void set_threads(size_t threads)
    {
        check(mtgqst_test_set_threads(get(), threads, nullptr, nullptr));
    }

    /** See mtgqst_test_set_window(). */
    void set_window(size_t window, size_t hop)
    {
        check(mtgqst_test_set_window(get(), window, hop));
    }

    /** See mtgqst_test_set_start(). */
    void set_start(uint64_t start)
    {
        check(mtgqst_test_set_start(get(), start));
    }

    /** See mtgqst_test_run(). */
    mtgqst_result run(const mtgqst_samples &samples)
    {
        mtgqst_result judged;
        check(mtgqst_test_run(get(), &samples, &judged));
        return judged;
    }

    /** See mtgqst_test_estimate(). An empty @p start means θ₀. */
    mtgqst::estimate estimate(const mtgqst_samples &samples, const std::vector<double> &start = {})
    {
        return estimate_by(mtgqst_test_estimate, &samples,
                           detail::sized_or_null(start, parameters_, "start"));
    }

    /** See mtgqst_test_scan(). */
    mtgqst::estimate scan(const mtgqst_samples &samples, const std::vector<double> &low,
                          const std::vector<double> &high)
    {
        return estimate_by(mtgqst_test_scan, &samples, per_parameter(low, "low"),
                           per_parameter(high, "high"));
    }

    /** See mtgqst_test_tune(). */
    void tune(const mtgqst_samples &samples)
    {
        check(mtgqst_test_tune(get(), &samples));
    }

    /** See mtgqst_test_push(). */
    void push(const mtgqst_samples &samples)
    {
        check(mtgqst_test_push(get(), &samples));
    }

    /** See mtgqst_test_until_hop(). */
    size_t until_hop() const noexcept
    {
        return mtgqst_test_until_hop(get());
    }

    /** See mtgqst_test_result(). */
    mtgqst_result result()
    {
        mtgqst_result judged;
        check(mtgqst_test_result(get(), &judged));
        return judged;
    }

    /** See mtgqst_test_reset(). */
    void reset()
    {
        check(mtgqst_test_reset(get()));
    }

    /** See mtgqst_test_merge(). */
    void merge(test &other)
    {
        check(mtgqst_test_merge(get(), other.get()));
    }

    /** See mtgqst_test_save(). */
    std::vector<unsigned char> save()
    {
        size_t size = 0;
        check(mtgqst_test_save(get(), nullptr, 0, &size));
        std::vector<unsigned char> saved(size);
        check(mtgqst_test_save(get(), saved.data(), saved.size(), &size));
        return saved;
    }

    /** See mtgqst_test_load(). */
    void load(const std::vector<unsigned char> &saved)
    {
        check(mtgqst_test_load(get(), saved.data(), saved.size()));
    }

private:
    using callbacks = std::array<std::shared_ptr<void>, 2>;

    test(size_t parameters, callbacks kept) : parameters_(parameters), callbacks_(std::move(kept))
    {
    }

    const double *per_parameter(const std::vector<double> &values, const char *name) const
    {
        return detail::sized(values, parameters_, name);
    }

    template <class Function, class... Inputs>
    mtgqst::estimate estimate_by(Function function, Inputs... inputs)
    {
        std::vector<double> theta(parameters_), covariance(parameters_ * parameters_);
        int converged = 0;
        check(function(get(), inputs..., theta.data(), covariance.data(), &converged));
        return {std::move(theta), std::move(covariance), converged != 0};
    }

    size_t parameters_;
    callbacks callbacks_;
};

} // namespace mtgqst

#endif
