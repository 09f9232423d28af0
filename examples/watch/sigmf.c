#include "sigmf.h"

#include "failure.h"
#include "text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum { LARGEST_FILE = 64 << 20 };

/* Leaves `value` alone if the field is absent. */
static bool read_field(const json_t *object, const char *key, double *value)
{
    const json_t *field = json_object_get(object, key);
    if (!field || json_is_null(field))
        return true;
    *value = json_number_value(field);
    return (json_is_number(field) && *value >= 0) ||
           FAIL("%s must be a number, without quotes, and not negative", key);
}

static bool check_no_padding(const json_t *object, const char *key)
{
    double bytes = 0;
    return read_field(object, key, &bytes) &&
           (bytes == 0 ||
            FAIL("%s is %g, but only data files of bare samples are read", key, bytes));
}

static bool check_readable(const json_t *global)
{
    const char *dataset = json_string_value(json_object_get(global, "core:dataset"));
    if (dataset && !ends_with(dataset, ".sigmf-data"))
        return FAIL("core:dataset says that the samples are in '%s'; give that file", dataset);
    const json_t *extensions = json_object_get(global, "core:extensions");
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        const json_t *extension = json_array_get(extensions, i);
        const char *name = json_string_value(json_object_get(extension, "name"));
        if (json_is_false(json_object_get(extension, "optional")))
            return FAIL("the recording needs the extension '%s', which is not supported",
                        name ? name : "");
    }
    return check_no_padding(global, "core:trailing_bytes");
}

static bool read_global(struct sigmf *sigmf, const json_t *global)
{
    const char *datatype = json_string_value(json_object_get(global, "core:datatype"));
    if (!datatype)
        return FAIL("there is no \"global\" object with a core:datatype");
    double channels = 1;
    if (!(encoding_parse(&sigmf->encoding, datatype) || FAIL_IN("core:datatype")) ||
        !read_field(global, "core:num_channels", &channels) ||
        !read_field(global, "core:sample_rate", &sigmf->rate))
        return false;
    if (channels < 1 || channels > MTGQST_MAX_CHANNELS || channels != floor(channels))
        return FAIL("core:num_channels is %g; it must be a whole number from 1 to %d", channels,
                    MTGQST_MAX_CHANNELS);
    sigmf->channels = (size_t)channels;
    return (sigmf->rate != 0 || FAIL("core:sample_rate is 0")) && check_readable(global);
}

static bool read_captures(struct sigmf *sigmf, const json_t *captures)
{
    if (captures && !json_is_array(captures))
        return FAIL("\"captures\" must be an array");
    for (size_t i = 0; i < json_array_size(captures); i++) {
        const json_t *capture = json_array_get(captures, i);
        const double before = sigmf->carrier;
        if (!read_field(capture, "core:frequency", &sigmf->carrier) ||
            !check_no_padding(capture, "core:header_bytes"))
            return false;
        if (!isnan(before) && sigmf->carrier != before)
            return FAIL("core:frequency changes from %.12g to %.12g Hz in capture %zu; split the "
                        "recording there",
                        before, sigmf->carrier, i + 1);
    }
    return true;
}

bool sigmf_parse(struct sigmf *sigmf, const char *bytes, size_t size)
{
    *sigmf = (struct sigmf){.rate = NAN, .carrier = NAN};
    char *text = decode_text(bytes, size);
    if (!text)
        return false;
    json_error_t error;
    json_t *root =
        json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    free(text);
    if (!root)
        return FAIL("line %d is not valid JSON: %s", error.line, error.text);
    const bool ok = read_global(sigmf, json_object_get(root, "global")) &&
                    read_captures(sigmf, json_object_get(root, "captures"));
    json_decref(root);
    return ok;
}

bool sigmf_read(struct sigmf *sigmf, const char *path)
{
    size_t size = 0;
    char *bytes = read_file(path, LARGEST_FILE, &size);
    const bool ok = bytes && sigmf_parse(sigmf, bytes, size);
    free(bytes);
    return ok;
}
