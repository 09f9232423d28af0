/** @file
 * C++: Huber's clipped test.
 */
#ifndef MTGQST_HUBER_HPP
#define MTGQST_HUBER_HPP

#include <mtgqst/base.hpp>
#include <mtgqst/huber.h>

#include <utility>

namespace mtgqst
{

/** Fills a request for log densities. What it throws comes out of the call that needed it. */
using density_function = std::function<void(const mtgqst_density_request &)>;

/** Two hypotheses about real samples, each contaminated with probability ε. */
class huber : public handle<mtgqst_huber, mtgqst_huber_destroy>
{
public:
    /** See mtgqst_huber_create_gaussian(). */
    static huber gaussian(double mean0, double mean1, double sigma, double epsilon,
                          mtgqst_huber_rule rule = MTGQST_HUBER_MINIMAX)
    {
        huber made;
        made.create(mtgqst_huber_create_gaussian, mean0, mean1, sigma, epsilon, rule);
        return made;
    }

    /** See mtgqst_huber_create_waveform(). An empty @p mean0 is silence. */
    static huber waveform(const std::vector<double> &mean0, const std::vector<double> &mean1,
                          double sigma, double epsilon,
                          mtgqst_huber_rule rule = MTGQST_HUBER_MINIMAX)
    {
        huber made;
        made.create(mtgqst_huber_create_waveform, mean1.size(),
                    detail::sized_or_null(mean0, mean1.size(), "mean0"), mean1.data(), sigma,
                    epsilon, rule);
        return made;
    }

    /** See mtgqst_huber_create_densities(). The handle keeps @p function alive. */
    static huber densities(double low, double high, double epsilon, density_function function,
                           mtgqst_huber_rule rule = MTGQST_HUBER_MINIMAX)
    {
        const mtgqst_density_fn callback = detail::call_back<mtgqst_density_request, 0>;
        huber made;
        made.function_ = std::make_shared<density_function>(std::move(function));
        made.create(mtgqst_huber_create_densities, low, high, epsilon, rule,
                    *made.function_ ? callback : nullptr, made.function_.get());
        return made;
    }

    /** Returns the lower and upper level of mtgqst_huber_levels(). */
    std::pair<double, double> levels() const
    {
        std::pair<double, double> both;
        check(mtgqst_huber_levels(get(), &both.first, &both.second));
        return both;
    }

    /** See mtgqst_huber_statistic(). For a piece of a record, @p start is the index of its first
     * sample; the statistics of the pieces add up. */
    double statistic(const mtgqst_samples &samples, uint64_t start = 0) const
    {
        double sum = 0;
        check(mtgqst_huber_add(get(), start, &samples, &sum));
        return sum;
    }

    /** See mtgqst_huber_threshold(). */
    double threshold(size_t count, double alpha) const
    {
        double found = 0;
        check(mtgqst_huber_threshold(get(), count, alpha, &found));
        return found;
    }

    /** See mtgqst_huber_worst_case_power(). */
    double worst_case_power(size_t count, double threshold) const
    {
        double power = 0;
        check(mtgqst_huber_worst_case_power(get(), count, threshold, &power));
        return power;
    }

private:
    huber() = default;

    std::shared_ptr<density_function> function_;
};

} // namespace mtgqst

#endif
