/* How a file without a header stores its samples, by SigMF's names: cf32_le, cu8, ri16_be. */
#ifndef WATCH_ENCODING_H
#define WATCH_ENCODING_H

#include <mtgqst/samples.h>
#include <stdbool.h>

struct encoding {
    char kind;   /* 'f', 'i' or 'u' */
    size_t size; /* of one part in the file */
    bool big_endian;
    mtgqst_format format; /* what it decodes to without loss; no smaller than `size` */
};

/* A name without a byte order is little-endian. */
bool encoding_parse(struct encoding *encoding, const char *name);

/* Turns `count` stored parts at the start of `data` into the encoding's format, in place. */
void encoding_decode(const struct encoding *encoding, void *data, size_t count);

#endif
