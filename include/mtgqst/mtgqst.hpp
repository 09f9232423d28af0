/** @file
 * A header-only C++11 face of the library: owning handles, lambdas as callbacks, and exceptions.
 *
 * Each member does what the C function of the same name does. For the rest of the C interface,
 * pass `get()` to it and its status to mtgqst::check().
 */
#ifndef MTGQST_MTGQST_HPP
#define MTGQST_MTGQST_HPP

#include <mtgqst/huber.hpp>
#include <mtgqst/mtgqst.h>
#include <mtgqst/samples.hpp>
#include <mtgqst/test.hpp>

#endif
