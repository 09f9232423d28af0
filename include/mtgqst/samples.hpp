/** @file
 * C++: views of samples, whose format follows from their type.
 */
#ifndef MTGQST_SAMPLES_HPP
#define MTGQST_SAMPLES_HPP

#include <mtgqst/base.hpp>
#include <mtgqst/samples.h>

#include <type_traits>

namespace mtgqst
{

/** @cond */
namespace detail
{

template <class T> struct format_of;
template <mtgqst_format Format> using format = std::integral_constant<mtgqst_format, Format>;
template <> struct format_of<std::complex<double>> : format<MTGQST_CF64> {
};
template <> struct format_of<std::complex<float>> : format<MTGQST_CF32> {
};
template <> struct format_of<std::complex<int16_t>> : format<MTGQST_CI16> {
};
template <> struct format_of<double> : format<MTGQST_F64> {
};
template <> struct format_of<float> : format<MTGQST_F32> {
};
template <> struct format_of<int16_t> : format<MTGQST_I16> {
};

} // namespace detail
/** @endcond */

/** Views @p count snapshots that lie one after another. */
template <class T>
mtgqst_samples interleaved(const T *data, size_t count, size_t channels, size_t stride = 0)
{
    return {data, count, channels, detail::format_of<T>::value, MTGQST_INTERLEAVED, stride};
}

/** Views a vector of whole snapshots, which must outlive the view. */
template <class T> mtgqst_samples interleaved(const std::vector<T> &data, size_t channels)
{
    if (channels == 0 || data.size() % channels != 0)
        throw error(MTGQST_ERROR_ARGUMENT, std::to_string(data.size()) +
                                               " samples are not whole snapshots of " +
                                               std::to_string(channels) + " channels");
    return interleaved(data.data(), data.size() / channels, channels);
}

/** Views channels of @p count samples that lie one after another. */
template <class T>
mtgqst_samples planar(const T *data, size_t count, size_t channels, size_t stride = 0)
{
    return {data, count, channels, detail::format_of<T>::value, MTGQST_PLANAR, stride};
}

/** Views channels of @p count samples through one pointer each. */
template <class T>
mtgqst_samples pointers(const T *const *data, size_t count, size_t channels, size_t stride = 0)
{
    return {data, count, channels, detail::format_of<T>::value, MTGQST_POINTERS, stride};
}

} // namespace mtgqst

#endif
