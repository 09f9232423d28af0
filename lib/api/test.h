/* The test handle. */
#ifndef MTG_API_TEST_H
#define MTG_API_TEST_H

#include "stream/stream.h"

struct mtgqst_test {
    struct mtg_detector *detector;
    struct mtg_stream *stream;
};

/* Gives the test other options and an empty stream, or fails and leaves it. */
mtgqst_status mtg_test_rebuild(struct mtgqst_test *test, const struct mtg_options *options,
                               bool keeps_tuning);

/* Checks the handle, and opens a view of the channels that its model has. */
mtgqst_status mtg_test_open(const struct mtgqst_test *test, struct mtg_view *view, const char *name,
                            const mtgqst_samples *samples);
/* The same, and checks that the model can take such samples. A push does that itself. */
mtgqst_status mtg_test_view(const struct mtgqst_test *test, struct mtg_view *view, const char *name,
                            const mtgqst_samples *samples);

#endif
