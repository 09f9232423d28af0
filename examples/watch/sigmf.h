/* The metadata of a SigMF recording. */
#ifndef WATCH_SIGMF_H
#define WATCH_SIGMF_H

#include "encoding.h"

struct sigmf {
    struct encoding encoding;
    size_t channels;
    double rate, carrier; /* NaN if not stated */
};

bool sigmf_parse(struct sigmf *sigmf, const char *bytes, size_t size);
bool sigmf_read(struct sigmf *sigmf, const char *path);

#endif
