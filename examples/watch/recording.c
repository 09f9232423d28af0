#include "recording.h"

#include "block.h"
#include "failure.h"
#include "sigmf.h"
#include "text.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static bool open_file(struct recording *recording, const char *path)
{
    recording->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    return recording->file || FAIL("%s", strerror(errno));
}

/* `path` is either file of the pair, whose names differ in the last four letters. */
static bool open_sigmf(struct recording *recording, const char *path)
{
    char other[PATH_MAX];
    const bool is_meta = ends_with(path, "meta");
    if (snprintf(other, sizeof other, "%.*s%s", (int)strlen(path) - 4, path,
                 is_meta ? "data" : "meta") >= (int)sizeof other)
        return FAIL("%s", strerror(ENAMETOOLONG));
    struct sigmf sigmf;
    if (!sigmf_read(&sigmf, is_meta ? path : other))
        return is_meta ? false : FAIL_IN(other);
    if (!open_file(recording, is_meta ? other : path))
        return is_meta ? FAIL_IN(other) : false;
    recording->encoding = sigmf.encoding;
    recording->rate = sigmf.rate;
    recording->carrier = sigmf.carrier;
    raw_open(recording, sigmf.channels);
    return true;
}

static bool open_any(struct recording *recording, const char *path, const struct options *options,
                     size_t sensors)
{
    const bool is_sigmf = ends_with(path, ".sigmf-meta") || ends_with(path, ".sigmf-data");
    if (ends_with(path, ".sigmf"))
        return FAIL("unpack this SigMF archive with tar, and give its .sigmf-meta file");
    if (!options->format)
        return is_sigmf ? open_sigmf(recording, path)
                        : open_file(recording, path) && sound_open(recording, options->carrier > 0);
    if (ends_with(path, ".sigmf-meta") || ends_with(path, ".wav") || ends_with(path, ".flac"))
        return FAIL("--format is for raw samples, and this file states its own");
    if (!encoding_parse(&recording->encoding, options->format) || !open_file(recording, path))
        return false;
    raw_open(recording, sensors);
    return true;
}

static bool settle_facts(struct recording *recording, const struct options *options, size_t sensors)
{
    const bool iq = is_complex(recording->shape.format);
    if (recording->shape.channels != sensors)
        return FAIL("it has %zu %schannels, but %s lists %zu sensors%s", recording->shape.channels,
                    iq ? "IQ " : "", options->positions, sensors,
                    iq && recording->sound ? "; for real samples, use --band and not --carrier"
                                           : "");
    if (!isnan(options->rate))
        recording->rate = options->rate;
    if (!isnan(options->carrier))
        recording->carrier = options->carrier;
    if (isnan(recording->rate))
        return FAIL("give --rate, the samples a second in each channel");
    if (iq)
        return recording->carrier > 0 ||
               FAIL("give --carrier, the frequency in Hz that the IQ samples were mixed down from");
    if (recording->carrier > 0)
        return FAIL("real samples cannot have a carrier of %.12g Hz; if they were not mixed down, "
                    "give --carrier 0",
                    recording->carrier);
    recording->carrier = 0;
    return true;
}

bool recording_open(struct recording *recording, const char *path, const struct options *options,
                    size_t sensors)
{
    *recording = (struct recording){
        .name = strcmp(path, "-") == 0 ? "standard input" : path, .rate = NAN, .carrier = NAN};
    return (open_any(recording, path, options, sensors) &&
            settle_facts(recording, options, sensors)) ||
           FAIL_IN(recording->name);
}

void recording_close(struct recording *recording)
{
    if (recording->sound)
        (void)sf_close(recording->sound);
    if (recording->file && recording->file != stdin)
        (void)fclose(recording->file);
    *recording = (struct recording){0};
}

size_t recording_read(struct recording *recording, void *data, size_t count)
{
    if (recording->ended)
        return 0;
    const size_t got = (recording->sound ? sound_read : raw_read)(recording, data, count);
    recording->position += got;
    recording->ended = got < count;
    return got;
}

bool recording_check_whole(const struct recording *recording)
{
    return !recording->damage[0] ||
           FAIL("%s: after %.10g s: %s", recording->name,
                (double)recording->position / recording->rate, recording->damage);
}
