/* Reads samples that have no header. */
#include "block.h"
#include "recording.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static size_t stored_size(const struct recording *recording)
{
    return snapshot_parts(&recording->shape) * recording->encoding.size;
}

void raw_open(struct recording *recording, size_t channels)
{
    recording->shape = (mtgqst_samples){.channels = channels, .format = recording->encoding.format};
    struct stat status;
    if (fstat(fileno(recording->file), &status) == 0 && S_ISREG(status.st_mode))
        recording->length = (uint64_t)status.st_size / stored_size(recording);
}

size_t raw_read(struct recording *recording, void *data, size_t count)
{
    const size_t size = stored_size(recording);
    const size_t bytes = fread(data, 1, count * size, recording->file);
    if (ferror(recording->file))
        SET_DAMAGE(recording, "%s", strerror(errno));
    else if (bytes % size)
        SET_DAMAGE(recording,
                   "the last snapshot has %zu of its %zu bytes, so the file is cut, or does not "
                   "hold %zu channels of this format",
                   bytes % size, size, recording->shape.channels);
    encoding_decode(&recording->encoding, data, bytes / size * snapshot_parts(&recording->shape));
    return bytes / size;
}
