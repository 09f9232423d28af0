/** @file
 * C++: MT-functions, built in or from a lambda.
 */
#ifndef MTGQST_MT_HPP
#define MTGQST_MT_HPP

#include <mtgqst/base.hpp>
#include <mtgqst/mt.h>

#include <utility>

namespace mtgqst
{

/** Fills a request for log weights. What it throws comes out of the call that needed it. */
using weight_function = std::function<void(const mtgqst_weight_request &)>;

/** An MT-function. Its tests share its callback, and keep it alive. */
class mt : public handle<mtgqst_mt, mtgqst_mt_destroy>
{
public:
    /** See mtgqst_mt_create_adaptive(). */
    static mt adaptive()
    {
        return mt(nullptr, mtgqst_mt_create_adaptive);
    }

    /** See mtgqst_mt_create_constant(). */
    static mt constant()
    {
        return mt(nullptr, mtgqst_mt_create_constant);
    }

    /** See mtgqst_mt_create_gaussian(). */
    static mt gaussian(double width)
    {
        return mt(nullptr, mtgqst_mt_create_gaussian, width);
    }

    /** See mtgqst_mt_create_gaussian_search(). */
    static mt gaussian_search(double low, double high)
    {
        return mt(nullptr, mtgqst_mt_create_gaussian_search, low, high);
    }

    /** See mtgqst_mt_create_cauchy(). */
    static mt cauchy(double sigma)
    {
        return mt(nullptr, mtgqst_mt_create_cauchy, sigma);
    }

    /** See mtgqst_mt_create_custom(). An empty @p high fixes ω at @p low. */
    static mt custom(weight_function log_weight, const std::vector<double> &low = {},
                     const std::vector<double> &high = {})
    {
        const mtgqst_weight_fn callback = detail::call_back<mtgqst_weight_request, 0>;
        const auto kept = std::make_shared<weight_function>(std::move(log_weight));
        return mt(kept, mtgqst_mt_create_custom, low.size(), low.data(),
                  detail::sized_or_null(high, low.size(), "high"), *kept ? callback : nullptr,
                  kept.get());
    }

private:
    friend class test;

    template <class Create, class... Arguments>
    mt(std::shared_ptr<weight_function> kept, Create function, Arguments... arguments)
        : function_(std::move(kept))
    {
        create(function, arguments...);
    }

    std::shared_ptr<weight_function> function_;
};

} // namespace mtgqst

#endif
