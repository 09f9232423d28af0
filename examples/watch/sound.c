/* Reads sound files through libsndfile. */
#include "failure.h"
#include "recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Programs that write to a pipe cannot know the length, and put about 2 or 4 GiB in its place. */
static bool is_placeholder(uint64_t bytes)
{
    return (bytes >= 0x7effffff && bytes <= 0x7f000008) ||
           (bytes >= 0x7fff0000 && bytes <= 0x80000000) ||
           (bytes >= 0xffff0000 && bytes <= 0xffffffff);
}

/* libsndfile shortens a cut file to fit, and says so only in its log, as in
 * "data : 800000 (should be 399978)". These are the lines of WAV, AIFF, AU, W64 and RF64. */
static void read_log(struct recording *recording, bool seekable)
{
    static const char *const keys[] = {
        "\ndata : ", " SSND : ", " Data Size   : ", "\nriff : ", " Riff size : "};
    static const char correction[] = " (should be ";
    char log[4096] = "";
    (void)sf_command(recording->sound, SFC_GET_LOG_INFO, log, sizeof log);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        char *text = strstr(log, keys[i]);
        if (!text)
            continue;
        const uint64_t promised = strtoull(text + strlen(keys[i]), &text, 10);
        const bool corrected = strncmp(text, correction, strlen(correction)) == 0;
        const uint64_t held = corrected ? strtoull(text + strlen(correction), NULL, 10) : promised;
        if (is_placeholder(promised) && !(seekable && held < promised)) {
            recording->header_limit = seekable ? 0 : recording->length;
            recording->length = seekable ? recording->length : 0;
        } else if (!is_placeholder(promised) && held < promised)
            SET_DAMAGE(recording,
                       "the file is cut: its header promises %" PRIu64 " bytes, and %" PRIu64
                       " are there",
                       promised, held);
    }
}

/* On a pipe, libsndfile opens some other formats and then misreads them. */
static bool can_stream(int format)
{
    const int type = format & SF_FORMAT_TYPEMASK;
    return type == SF_FORMAT_WAV || type == SF_FORMAT_WAVEX || type == SF_FORMAT_AIFF ||
           type == SF_FORMAT_AU || type == SF_FORMAT_W64 || type == SF_FORMAT_OGG;
}

bool sound_open(struct recording *recording, bool iq)
{
    const int descriptor = fileno(recording->file);
    const bool seekable = lseek(descriptor, 0, SEEK_CUR) >= 0;
    SF_INFO info = {0};
    recording->sound = sf_open_fd(descriptor, SFM_READ, &info, SF_FALSE);
    if (!seekable && !(recording->sound && can_stream(info.format)))
        return FAIL("a pipe must carry WAV, AIFF, AU, W64 or Ogg, or raw samples with --format");
    if (!recording->sound)
        return FAIL("cannot be read as a sound file (%s) Raw samples need --format",
                    sf_strerror(NULL));
    if (iq && info.channels % 2)
        return FAIL("--carrier takes channels as I and Q pairs, but there are %d", info.channels);
    recording->shape = (mtgqst_samples){.channels = (size_t)info.channels / (iq ? 2 : 1),
                                        .format = iq ? MTGQST_CF32 : MTGQST_F32};
    recording->rate = info.samplerate;
    /* An unknown length comes as a huge one. */
    recording->length = info.frames < (sf_count_t)1 << 44 ? (uint64_t)info.frames : 0;
    read_log(recording, seekable);
    return true;
}

size_t sound_read(struct recording *recording, void *data, size_t count)
{
    const size_t got = (size_t)sf_readf_float(recording->sound, data, (sf_count_t)count);
    const uint64_t reached = recording->position + got;
    if (got == count)
        return got;
    if (reached < recording->length)
        SET_DAMAGE(recording,
                   "the file is cut or damaged: its header promises %" PRIu64
                   " samples a channel, and %" PRIu64 " can be read",
                   recording->length, reached);
    else if (sf_error(recording->sound) != SF_ERR_NO_ERROR)
        SET_DAMAGE(recording, "%s", sf_strerror(recording->sound));
    else if (reached && reached == recording->header_limit)
        SET_DAMAGE(recording, "the header allows no more; send endless streams as AU or raw");
    return got;
}
