/** @file
 * The whole C interface of libmtgqst.
 *
 * These rules hold throughout:
 * - The handle comes first, then inputs, then outputs. A constructor's new handle counts as the
 *   handle. A callback's `user` pointer follows the callback.
 * - Arrays are read during the call and never kept. Only `user` pointers are kept.
 * - A failed constructor sets its handle to NULL. Any other failed call leaves its handle as it
 *   was. mtgqst_last_error() names the cause.
 * - Every destructor takes NULL.
 * - Threads may share a model or an MT-function that none of them changes. A test is used by one
 *   thread at a time.
 * - Matrices are whole and stored by rows. Angles are in radians.
 */
#ifndef MTGQST_MTGQST_H
#define MTGQST_MTGQST_H

#include <mtgqst/arrays.h>
#include <mtgqst/base.h>
#include <mtgqst/estimate.h>
#include <mtgqst/huber.h>
#include <mtgqst/inspect.h>
#include <mtgqst/model.h>
#include <mtgqst/mt.h>
#include <mtgqst/power.h>
#include <mtgqst/samples.h>
#include <mtgqst/stream.h>
#include <mtgqst/test.h>

#endif
