/* The caller's samples, checked, with every layout reduced to two strides. */
#ifndef MTG_BASE_VIEW_H
#define MTG_BASE_VIEW_H

#include <mtgqst/samples.h>
#include <stdbool.h>
#include <string.h>

/* The type of a real number, or of one part of a complex one. */
enum mtg_scalar { MTG_DOUBLE, MTG_FLOAT, MTG_INT16 };

struct mtg_view {
    const char *data;
    const void *const *pointers; /* one per channel in place of `data`, or NULL */
    size_t count, channels;
    size_t snapshot_step, channel_step; /* in bytes */
    size_t parts;                       /* of a sample: 1 if real, 2 if complex */
    enum mtg_scalar scalar;
    bool is_real, is_integer; /* how the samples arrived, which a copy of them keeps */
};

/* `name` is the argument's, for messages. `channels` is how many it must have, or 0 for any. */
mtgqst_status mtg_view_open(struct mtg_view *view, const char *name, const mtgqst_samples *samples,
                            size_t channels);

/* A view of packed, interleaved complex doubles. */
struct mtg_view mtg_view_packed(const mtgqst_complex *data, size_t count, size_t channels);

/* Copies `channels` channels of `count` snapshots into packed, interleaved complex doubles. */
void mtg_view_copy(const struct mtg_view *view, size_t first, size_t count, size_t first_channel,
                   size_t channels, mtgqst_complex *out);

/* Fails at the first NaN or infinity in these snapshots, and names it. `used`, if not NULL, says
 * which channels count, and repeats every `period` channels. */
mtgqst_status mtg_view_check_finite(const struct mtg_view *view, size_t first, size_t count,
                                    const bool *used, size_t period);

static inline size_t mtg_scalar_size(enum mtg_scalar scalar)
{
    return scalar == MTG_DOUBLE ? 8 : scalar == MTG_FLOAT ? 4 : 2;
}

/* Whether the samples of a snapshot lie side by side. */
static inline bool mtg_view_is_interleaved(const struct mtg_view *view)
{
    return !view->pointers && view->channel_step == view->parts * mtg_scalar_size(view->scalar);
}

static inline const char *mtg_view_at(const struct mtg_view *view, size_t snapshot, size_t channel)
{
    const char *start =
        view->pointers ? view->pointers[channel] : view->data + channel * view->channel_step;
    return start + snapshot * view->snapshot_step;
}

/* The index-th number from an address of any alignment. */
static inline double mtg_scalar_read(const char *address, size_t index, enum mtg_scalar scalar)
{
    union {
        double wide;
        float narrow;
        int16_t whole;
    } value;
    if (scalar == MTG_DOUBLE) {
        memcpy(&value.wide, address + index * sizeof(double), sizeof(double));
        return value.wide;
    }
    if (scalar == MTG_FLOAT) {
        memcpy(&value.narrow, address + index * sizeof(float), sizeof(float));
        return value.narrow;
    }
    memcpy(&value.whole, address + index * sizeof(int16_t), sizeof(int16_t));
    return value.whole;
}

#endif
