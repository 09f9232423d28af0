/* Prints the verdict on a source that is not where θ₀ says. It needs no library but libmtgqst. */
#include <mtgqst/mtgqst.h>

#include <stdio.h>

enum { CHANNELS = 3, COUNT = 500 };

static double noise(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state / 4294967296.0 - 0.5;
}

int main(void)
{
    /* A source at broadside reaches every channel in phase. */
    static double data[COUNT * CHANNELS][2];
    for (size_t i = 0; i < (size_t)COUNT * CHANNELS; i++) {
        data[i][0] = 1 + noise();
        data[i][1] = noise();
    }
    const mtgqst_samples samples = {data, COUNT, CHANNELS, MTGQST_CF64, MTGQST_INTERLEAVED, 0};
    const double positions[CHANNELS * 3] = {0, 0, 0, 0, 0.5, 0, 0, 1, 0};
    const double bearing = 0.1;

    mtgqst_model *model = NULL;
    mtgqst_test *test = NULL;
    mtgqst_result result;
    /* Whitening, if only by the identity, makes a static link reach LAPACK. */
    const mtgqst_complex scatter[CHANNELS * CHANNELS] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    const int failed = mtgqst_version() != MTGQST_VERSION ||
                       mtgqst_model_create_far_field(&model, CHANNELS, 1, positions, 1) ||
                       mtgqst_model_set_noise_scatter(model, scatter) ||
                       mtgqst_test_create(&test, model, NULL, &bearing) ||
                       mtgqst_test_run(test, &samples, &result);
    puts(failed ? mtgqst_last_error() : mtgqst_verdict_string(result.verdict));
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
    return failed;
}
