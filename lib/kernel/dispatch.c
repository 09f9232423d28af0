#include "kernel/kernels.h"

#include "base/error.h"

#include <stdlib.h>

extern const struct mtg_kernels mtg_kernels_baseline_32, mtg_kernels_baseline_64,
    mtg_kernels_avx2_32, mtg_kernels_avx2_64, mtg_kernels_avx512_32, mtg_kernels_avx512_64;

static const struct mtg_isa compiled[MTGQST_ISA_AVX512 + 1] = {
    [MTGQST_ISA_BASELINE] = {&mtg_kernels_baseline_32, &mtg_kernels_baseline_64},
#if defined(__x86_64__)
    [MTGQST_ISA_AVX2] = {&mtg_kernels_avx2_32, &mtg_kernels_avx2_64},
    [MTGQST_ISA_AVX512] = {&mtg_kernels_avx512_32, &mtg_kernels_avx512_64},
#endif
};

const char *mtg_isa_name(mtgqst_isa isa)
{
    static const char *const names[] = {"auto", "baseline", "avx2", "avx512"};
    return isa >= MTGQST_ISA_AUTO && isa <= MTGQST_ISA_AVX512 ? names[isa] : NULL;
}

bool mtg_isa_available(mtgqst_isa isa)
{
#if defined(__x86_64__)
    if (isa == MTGQST_ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (isa == MTGQST_ISA_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
    return isa == MTGQST_ISA_AUTO || isa == MTGQST_ISA_BASELINE;
}

static mtgqst_status read_environment(mtgqst_isa *isa)
{
    const char *name = getenv("MTGQST_ISA");
    if (!name || !*name)
        return MTGQST_OK;
    for (*isa = MTGQST_ISA_AUTO; mtg_isa_name(*isa); ++*isa)
        if (strcmp(name, mtg_isa_name(*isa)) == 0)
            return MTGQST_OK;
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                    "the environment variable MTGQST_ISA is '%.40s'; it must be auto, baseline, "
                    "avx2 or avx512",
                    name);
}

mtgqst_status mtg_isa_select(struct mtg_isa *selected, mtgqst_isa isa)
{
    if (isa == MTGQST_ISA_AUTO)
        MTG_TRY(read_environment(&isa));
    if (!mtg_isa_name(isa))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "isa is %d, which is no mtgqst_isa", (int)isa);
    if (!mtg_isa_available(isa))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "this processor cannot run the %s kernels",
                        mtg_isa_name(isa));
    if (isa == MTGQST_ISA_AUTO)
        for (isa = MTGQST_ISA_AVX512; !mtg_isa_available(isa);)
            isa--;
    *selected = compiled[isa];
    return MTGQST_OK;
}
