/** @file
 * C++: models, built in or from lambdas.
 */
#ifndef MTGQST_MODEL_HPP
#define MTGQST_MODEL_HPP

#include <mtgqst/arrays.h>
#include <mtgqst/base.hpp>

#include <array>
#include <utility>

namespace mtgqst
{

/** Fills a request for a model. What it throws comes out of the call that needed it. */
using model_function = std::function<void(const mtgqst_request &)>;
/** The x, y and z of each channel; a z that is left out of the braces is 0. */
using positions = std::vector<std::array<double, 3>>;

/** @cond */
namespace detail
{

inline std::vector<double> flat(const positions &sensors)
{
    std::vector<double> xyz;
    for (const auto &sensor : sensors)
        xyz.insert(xyz.end(), sensor.begin(), sensor.end());
    return xyz;
}

} // namespace detail
/** @endcond */

/** How the snapshots depend on θ. Its tests share its callbacks, and keep them alive. */
class model : public handle<mtgqst_model, mtgqst_model_destroy>
{
public:
    /** See mtgqst_model_create_wideband(); one band is mtgqst_model_create_steering(). */
    static model steering(size_t channels, size_t parameters, model_function steering,
                          int derivatives = 0, size_t bands = 1)
    {
        model made(channels, parameters, bands);
        void *user = made.keep(std::move(steering), nullptr);
        made.create(mtgqst_model_create_wideband, channels, parameters, bands, made.callback<0>(),
                    derivatives, user);
        return made;
    }

    /** See mtgqst_model_create_moments(). One of the functions may be `nullptr`. */
    static model moments(size_t channels, size_t parameters, mtgqst_moments kind,
                         model_function mean, model_function covariance, int derivatives = 0)
    {
        model made(channels, parameters, 1);
        void *user = made.keep(std::move(mean), std::move(covariance));
        made.create(mtgqst_model_create_moments, channels, parameters, kind, made.callback<0>(),
                    made.callback<1>(), derivatives, user);
        return made;
    }

    /** See mtgqst_model_create_near_field_line(). */
    static model near_field_line(size_t channels, double spacing, double wavelength)
    {
        model made(channels, 2, 1);
        made.create(mtgqst_model_create_near_field_line, channels, spacing, wavelength);
        return made;
    }

    /** See mtgqst_model_create_wideband_far_field(). There is one wavelength for each band. */
    static model far_field(const positions &sensors, const std::vector<double> &wavelengths,
                           size_t parameters = 1)
    {
        model made(sensors.size(), parameters, wavelengths.size());
        made.create(mtgqst_model_create_wideband_far_field, sensors.size(), parameters,
                    detail::flat(sensors).data(), wavelengths.size(), wavelengths.data());
        return made;
    }

    /** See mtgqst_model_create_slowness(). */
    static model slowness(const positions &sensors, const std::vector<double> &frequencies)
    {
        model made(sensors.size(), 2, frequencies.size());
        made.create(mtgqst_model_create_slowness, sensors.size(), detail::flat(sensors).data(),
                    frequencies.size(), frequencies.data());
        return made;
    }

    /** See mtgqst_model_create_spherical(). */
    static model spherical(const positions &sensors, const std::vector<double> &wavelengths,
                           size_t parameters = 2)
    {
        model made(sensors.size(), parameters, wavelengths.size());
        made.create(mtgqst_model_create_spherical, sensors.size(), parameters,
                    detail::flat(sensors).data(), wavelengths.size(), wavelengths.data());
        return made;
    }

    /** See mtgqst_model_set_gains(). Empty means all ones. */
    void set_gains(const std::vector<mtgqst_complex> &gains)
    {
        const size_t size = bands_ * channels_;
        check(mtgqst_model_set_gains(get(), detail::sized_or_null(gains, size, "gains")));
    }

    /** See mtgqst_model_set_channel_used(). */
    void set_channel_used(size_t channel, bool used)
    {
        check(mtgqst_model_set_channel_used(get(), channel, used));
    }

    /** See mtgqst_model_set_noise_scatter(). Empty means spherical noise. */
    void set_noise_scatter(const std::vector<mtgqst_complex> &scatter)
    {
        const size_t size = bands_ * channels_ * channels_;
        check(
            mtgqst_model_set_noise_scatter(get(), detail::sized_or_null(scatter, size, "scatter")));
    }

    /** See mtgqst_model_learn_noise(). */
    void learn_noise(const mtgqst_samples &noise)
    {
        check(mtgqst_model_learn_noise(get(), &noise));
    }

private:
    friend class test;
    using functions = std::array<model_function, 2>;

    model(size_t channels, size_t parameters, size_t bands)
        : channels_(channels), parameters_(parameters), bands_(bands)
    {
    }

    void *keep(model_function first, model_function second)
    {
        functions_ = std::make_shared<functions>(functions{{std::move(first), std::move(second)}});
        return functions_->data();
    }

    template <size_t Index> mtgqst_model_fn callback() const
    {
        const mtgqst_model_fn function = detail::call_back<mtgqst_request, Index>;
        return (*functions_)[Index] ? function : nullptr;
    }

    size_t channels_, parameters_, bands_;
    std::shared_ptr<functions> functions_;
};

} // namespace mtgqst

#endif
