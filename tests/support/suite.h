/* What every test program shares. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <math.h>
#include <mtgqst/mtgqst.h>
#include <string.h>

/* Each program defines this, and main.c runs it. */
Suite *test_suite(void);

/* Makes a suite with one case, to add tests to. */
Suite *suite_with_case(const char *name, TCase **tests);

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        if ((call) != MTGQST_OK)                                                                   \
            ck_abort_msg("%s: %s", #call, mtgqst_last_error());                                    \
    } while (0)

/* The call fails with this status, and its message holds these words. */
#define ASSERT_REFUSED(call, status, words)                                                        \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(mtgqst_last_error(), words), "'%s' lacks '%s'", mtgqst_last_error(),  \
                      words);                                                                      \
    } while (0)

/* Within `tolerance` times the size of the wanted value. */
#define ASSERT_CLOSE(got, want, tolerance)                                                         \
    do {                                                                                           \
        const double got_ = (got), want_ = (want);                                                 \
        ck_assert_msg(got_ == want_ || fabs(got_ - want_) <= (tolerance)*fabs(want_),              \
                      "%s is %.17g, not %.17g", #got, got_, want_);                                \
    } while (0)

/* Within `distance` of the wanted value. */
#define ASSERT_NEAR(got, want, distance)                                                           \
    do {                                                                                           \
        const double got_ = (got), want_ = (want);                                                 \
        if (!(got_ == want_ || fabs(got_ - want_) <= (distance)))                                  \
            ck_abort_msg("%s is %.17g, not %.17g", #got, got_, want_);                             \
    } while (0)

#define ASSERT_BETWEEN(got, low, high)                                                             \
    ASSERT_NEAR(got, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)

#endif
