/* A recording of any kind, read from start to end. */
#ifndef WATCH_RECORDING_H
#define WATCH_RECORDING_H

#include "encoding.h"
#include "options.h"

#include <sndfile.h>
#include <stdio.h>

struct recording {
    const char *name;
    mtgqst_samples shape; /* the channels and format of what is read */
    double rate;
    double carrier;    /* 0 for real samples */
    uint64_t length;   /* in snapshots; 0 if unknown */
    uint64_t position; /* snapshots read */
    bool ended;
    char damage[256]; /* why it ended early, or empty */

    FILE *file;
    struct encoding encoding; /* of a raw file */
    SNDFILE *sound;           /* or NULL for a raw file */
    uint64_t header_limit;    /* where libsndfile will stop on a stream of unknown length, or 0 */
};

/* "-" is standard input. Close it in any case. */
bool recording_open(struct recording *recording, const char *path, const struct options *options,
                    size_t sensors);
void recording_close(struct recording *recording);

/* Returns how many snapshots it read: fewer than `count` only at the end. */
size_t recording_read(struct recording *recording, void *data, size_t count);

/* Fails if the recording has turned out to be cut or damaged. */
bool recording_check_whole(const struct recording *recording);

/* For recording.c: the two kinds of reader, on a file that is open. */
void raw_open(struct recording *recording, size_t channels);
size_t raw_read(struct recording *recording, void *data, size_t count);
bool sound_open(struct recording *recording, bool iq);
size_t sound_read(struct recording *recording, void *data, size_t count);

#define SET_DAMAGE(recording, ...)                                                                 \
    (void)snprintf((recording)->damage, sizeof(recording)->damage, __VA_ARGS__)

#endif
