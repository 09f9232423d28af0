#include <mtgqst/base.h>

#include "base/error.h"
#include "kernel/kernels.h"

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

uint32_t mtgqst_version(void)
{
    return MTGQST_VERSION;
}

const char *mtgqst_version_string(void)
{
    return VERSION_TEXT(MTGQST_VERSION_MAJOR, MTGQST_VERSION_MINOR, MTGQST_VERSION_PATCH);
}

const char *mtgqst_status_string(mtgqst_status status)
{
    static const char *const texts[] = {
        [MTGQST_OK] = "success",
        [MTGQST_ERROR_ARGUMENT] = "bad argument",
        [MTGQST_ERROR_MEMORY] = "out of memory",
        [MTGQST_ERROR_CALLBACK] = "a callback failed",
        [MTGQST_ERROR_NOT_FINITE] = "a value is not finite",
        [MTGQST_ERROR_SINGULAR] = "singular model or matrix",
        [MTGQST_ERROR_LIMIT] = "a size is past its limit",
        [MTGQST_ERROR_STATE] = "the call does not fit the stream",
    };
    return status >= MTGQST_OK && status <= MTGQST_ERROR_STATE ? texts[status] : "unknown status";
}

const char *mtgqst_last_error(void)
{
    return mtg_message();
}

int mtgqst_isa_available(mtgqst_isa isa)
{
    return mtg_isa_available(isa);
}

const char *mtgqst_isa_name(mtgqst_isa isa)
{
    return mtg_isa_name(isa);
}
