/** @file
 * Built-in steering models. The caller destroys each with mtgqst_model_destroy().
 *
 * `positions` holds x, y and z of each channel, in the unit of the wavelength. A direction points
 * from the array to the source: bearing anticlockwise from the x axis, elevation up from the x-y
 * plane. A sensor nearer the source leads in phase, which suits a forward FFT with exp(−jωt) and
 * mixing down by exp(−jω₀t). The samples must be complex.
 */
#ifndef MTGQST_ARRAYS_H
#define MTGQST_ARRAYS_H

#include <mtgqst/model.h>

/** Creates the paper's line array in the Fresnel approximation. θ is the range from channel 0,
 * which must be positive, then the bearing from broadside. It keeps the paper's sign, so here
 * alone a sensor nearer the source lags. */
MTGQST_API mtgqst_status mtgqst_model_create_near_field_line(mtgqst_model **model, size_t channels,
                                                             double spacing, double wavelength);

/** Creates an array that sees a plane wave. θ is the bearing, then the elevation if
 * @p parameters is 2 (else the elevation is 0). */
MTGQST_API mtgqst_status mtgqst_model_create_far_field(mtgqst_model **model, size_t channels,
                                                       size_t parameters, const double *positions,
                                                       double wavelength);

/** Like mtgqst_model_create_far_field(), with one of @p wavelengths for each of @p bands. */
MTGQST_API mtgqst_status mtgqst_model_create_wideband_far_field(mtgqst_model **model,
                                                                size_t channels, size_t parameters,
                                                                const double *positions,
                                                                size_t bands,
                                                                const double *wavelengths);

/** Creates an array that sees a plane wave cross the x-y plane at an unknown speed. θ is the
 * bearing, then the slowness (1/speed), in the units of @p positions and @p frequencies. */
MTGQST_API mtgqst_status mtgqst_model_create_slowness(mtgqst_model **model, size_t channels,
                                                      const double *positions, size_t bands,
                                                      const double *frequencies);

/** Creates an array of any shape that sees an exact spherical wave, whose amplitude falls as
 * 1/distance. θ is the range from the origin, which must be positive, the bearing, and the
 * elevation if @p parameters is 3 and not 2. */
MTGQST_API mtgqst_status mtgqst_model_create_spherical(mtgqst_model **model, size_t channels,
                                                       size_t parameters, const double *positions,
                                                       size_t bands, const double *wavelengths);

#endif
