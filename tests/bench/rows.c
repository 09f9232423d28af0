/* The rows that time a test. Times are per snapshot, and the last column is what the test holds. */
#include "bench/trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ROW(name, call, ...) time_call(name, (struct setting){__VA_ARGS__}, call)

static void run(void *context)
{
    const struct trial *trial = context;
    mtgqst_result result;
    require(mtgqst_test_run(trial->test, &trial->packed.samples, &result));
}

void time_formats(void)
{
    static const char *const formats[] = {"", "cf64", "cf32", "ci16", "f64", "f32", "i16"};
    static const char *const layouts[] = {"interleaved", "planar", "pointers"};
    char name[64];
    print_heading("formats and instruction sets, fixed width");
    for (mtgqst_isa isa = MTGQST_ISA_BASELINE; mtgqst_isa_name(isa); isa++)
        for (mtgqst_format format = MTGQST_CF64; mtgqst_isa_available(isa) && format <= MTGQST_I16;
             format++)
            for (mtgqst_layout layout = 0; layout <= MTGQST_POINTERS; layout++) {
                snprintf(name, sizeof name, "%s %s %s", mtgqst_isa_name(isa), formats[format],
                         layouts[layout]);
                ROW(name, run, .weight = FIXED, .isa = isa, .format = format, .layout = layout);
            }
}

void time_sizes(void)
{
    static const size_t channels[] = {2, 3, 5, 8, 16, 31, 64, 128, 256};
    char name[64];
    print_heading("channels and parameters, fixed width");
    for (size_t i = 0; i < sizeof channels / sizeof *channels; i++)
        for (int form = 0; form < 3; form++) {
            snprintf(name, sizeof name, "%s p=%zu m=1",
                     (const char *[]){"cf64", "cf32", "cf32 planar"}[form], channels[i]);
            ROW(name, run, .weight = FIXED, .channels = channels[i], .parameters = 1,
                .format = form ? MTGQST_CF32 : MTGQST_CF64,
                .layout = form == 2 ? MTGQST_PLANAR : MTGQST_INTERLEAVED);
        }
    for (size_t m = 1; m <= 16; m += m < 4 ? 1 : m) {
        snprintf(name, sizeof name, "cf64 p=32 m=%zu", m);
        ROW(name, run, .weight = FIXED, .channels = 32, .parameters = m);
    }
}

void time_lengths(void)
{
    static const size_t counts[] = {16, 100, 1000, 10000, 100000, 1000000, 10000000};
    static const char *const weights[] = {"default", "fixed width", "search", "custom"};
    char name[64];
    print_heading("record lengths, cf32");
    for (enum weight weight = ADAPTIVE; weight <= CUSTOM; weight++)
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            snprintf(name, sizeof name, "%s N=%zu", weights[weight], counts[i]);
            ROW(name, run, .weight = weight, .count = counts[i], .format = MTGQST_CF32);
        }
}

static void create(void *context)
{
    const struct trial *trial = context;
    mtgqst_test *test = NULL;
    require(mtgqst_test_create(&test, trial->model, trial->mt, trial->theta));
    mtgqst_test_destroy(test);
}

static void move(void *context)
{
    const struct trial *trial = context;
    require(mtgqst_test_set_theta0(trial->test, trial->theta));
}

static void score(void *context)
{
    const struct trial *trial = context;
    require(mtgqst_test_score(trial->test, &trial->packed.samples, trial->out,
                              trial->out + trial->setting.count * trial->setting.parameters));
}

static void matrices(void *context)
{
    const struct trial *trial = context;
    require(mtgqst_test_matrices(trial->test, &trial->packed.samples, NULL, NULL, NULL, trial->out,
                                 NULL));
}

static void influence(void *context)
{
    const struct trial *trial = context;
    const mtgqst_samples *samples = &trial->packed.samples;
    require(mtgqst_test_influence(trial->test, samples, samples, trial->out));
}

static void estimate(void *context)
{
    const struct trial *trial = context;
    const double start[] = {trial->theta[0] * 1.05, trial->theta[1] + 0.03};
    require(mtgqst_test_estimate(trial->test, &trial->packed.samples, start, trial->out,
                                 trial->out + 2, NULL));
}

static void scan(void *context)
{
    const struct trial *trial = context;
    require(mtgqst_test_scan(trial->test, &trial->packed.samples, (const double[]){1, -1},
                             (const double[]){5, 1}, trial->out, trial->out + 2, NULL));
}

static void moments(void *context)
{
    const struct trial *trial = context;
    require(
        mtgqst_mt_moments(trial->mt, &trial->packed.samples, NULL, (mtgqst_complex *)trial->out));
}

static void learn(void *context)
{
    const struct trial *trial = context;
    require(mtgqst_model_learn_noise(trial->model, &trial->packed.samples));
}

void time_calls(void)
{
    print_heading("calls");
    ROW("create and destroy, a call", create, .count = 1);
    ROW("set_theta0, a call", move, .count = 1);
    ROW("run", run, .weight = ADAPTIVE);
    ROW("score", score, .weight = ADAPTIVE);
    ROW("matrices", matrices, .weight = ADAPTIVE);
    ROW("influence", influence, .weight = ADAPTIVE);
    ROW("estimate", estimate, .weight = ADAPTIVE);
    ROW("estimate N=200000", estimate, .count = 200000);
    ROW("scan", scan, .weight = ADAPTIVE);
    ROW("scan N=200000", scan, .count = 200000);
    ROW("scan, 16 bands", scan, .bands = 16, .count = 250);
    ROW("estimate, elliptical", estimate, .kind = ELLIPTICAL, .has_covariance = true);
    ROW("mt_moments", moments, .weight = FIXED);
    ROW("learn_noise", learn, .weight = ADAPTIVE);
}

void time_features(void)
{
    enum { LONG = 100000 };
    print_heading("options of a run, N=100000");
    ROW("default", run, .count = LONG);
    ROW("fixed width", run, .count = LONG, .weight = FIXED);
    ROW("block length 25", run, .count = LONG, .block_length = 25);
    ROW("tolerance", run, .count = LONG, .has_tolerance = true);
    ROW("nuisance", run, .count = LONG, .has_nuisance = true);
    ROW("whitening", run, .count = LONG, .whitens = true);
    ROW("a channel left out", run, .count = LONG, .drops_a_channel = true);
    ROW("caller's MT-function", run, .count = LONG, .weight = CUSTOM);
    ROW("32 bands N=100", run, .count = 100, .bands = 32, .format = MTGQST_CF32);
    ROW("32 bands N=20000", run, .count = 20000, .bands = 32, .format = MTGQST_CF32);
    ROW("cf32", run, .count = LONG, .format = MTGQST_CF32);
    ROW("cf32 at -20 dB", run, .count = LONG, .format = MTGQST_CF32, .snr_db = -20);
    ROW("cf32 at 60 dB", run, .count = LONG, .format = MTGQST_CF32, .snr_db = 60);
    ROW("cf32 times 1e-12", run, .count = LONG, .format = MTGQST_CF32, .scale = 1e-12);
    ROW("cf32 subnormal", run, .count = LONG, .format = MTGQST_CF32, .scale = 1e-41);
    ROW("cf64 times 1e-160", run, .count = LONG, .scale = 1e-160);
    ROW("cf64 subnormal", run, .count = LONG, .scale = 1e-312);
    ROW("transformed mean", run, .count = LONG, .kind = TRANSFORMED, .weight = FIXED);
    ROW("elliptical mean", run, .count = LONG, .kind = ELLIPTICAL);
    ROW("elliptical mean, f32", run, .count = LONG, .kind = ELLIPTICAL, .format = MTGQST_F32);
    ROW("elliptical covariance", run, .count = LONG, .kind = ELLIPTICAL, .has_covariance = true);
}

static void push_all(void *context)
{
    const struct trial *trial = context;
    const size_t push = trial->setting.push;
    mtgqst_result result;
    require(mtgqst_test_reset(trial->test));
    for (size_t first = 0; first < trial->setting.count; first += push) {
        const mtgqst_samples part = trial_part(trial, first, push);
        require(mtgqst_test_push(trial->test, &part));
        if (trial->setting.hop && (first + push) % trial->setting.hop == 0)
            require(mtgqst_test_result(trial->test, &result));
    }
    require(mtgqst_test_result(trial->test, &result));
}

/* Each push's least time over several passes, so that the machine's interruptions do not count. */
static void print_slowest_push(const char *name, struct setting setting)
{
    struct trial trial;
    double slowest = 0;
    trial_start(&trial, setting);
    for (int pass = 0; pass < 7; pass++) {
        require(mtgqst_test_reset(trial.test));
        for (size_t n = 0; n < trial.setting.count; n++) {
            const mtgqst_samples part = trial_part(&trial, n, 1);
            const double start = seconds_now();
            require(mtgqst_test_push(trial.test, &part));
            trial.out[n] = fmin(seconds_now() - start, pass ? trial.out[n] : INFINITY);
        }
    }
    for (size_t n = 0; n < trial.setting.count; n++)
        slowest = fmax(slowest, trial.out[n]);
    printf("%-44s%12.0f\n", name, 1e9 * slowest);
    trial_end(&trial);
}

void time_streams(void)
{
    enum { LONG = 1 << 17 };
    static const size_t pushes[] = {1, 64, 256, 4096};
    char name[64];
    print_heading("streams, N=131072");
    for (mtgqst_format format = MTGQST_CF64; format <= MTGQST_CF32; format++) {
        const char *type = format == MTGQST_CF64 ? "cf64" : "cf32";
        snprintf(name, sizeof name, "%s batch", type);
        const double batch = ROW(name, run, .count = LONG, .format = format);
        for (size_t i = 0; i < sizeof pushes / sizeof *pushes; i++) {
            snprintf(name, sizeof name, "%s tuned pushes of %zu", type, pushes[i]);
            const double pushed = ROW(name, push_all, .count = LONG, .format = format,
                                      .push = pushes[i], .is_tuned = true);
            if (pushes[i] == 256)
                printf("%-44s%12.2f\n", "  times the batch", pushed / batch);
        }
    }
    ROW("untuned pushes of 256", push_all, .count = LONG, .push = 256);
    ROW("untuned pushes of 256, N=1024", push_all, .count = 1024, .push = 256);
    ROW("window 4096, hop 256, tuned", push_all, .count = LONG, .push = 256, .window = 4096,
        .hop = 256, .is_tuned = true);
    ROW("window 4096, hop 256", push_all, .count = LONG, .push = 256, .window = 4096, .hop = 256);
    ROW("window 65536, hop 256", push_all, .count = LONG, .push = 256, .window = 65536, .hop = 256);
    print_slowest_push("slowest push of 1, tuned",
                       (struct setting){.count = LONG, .is_tuned = true});
    print_slowest_push("slowest push of 1, untuned", (struct setting){.count = LONG});
    print_slowest_push("slowest push of 1, window 4096, hop 256",
                       (struct setting){.count = LONG, .window = 4096, .hop = 256});
}

/* Usual sizes, ten times those, and the limits. */
void time_growth(void)
{
    static const size_t sizes[] = {32, 320, 4096};
    char name[64];
    print_heading("growth, cf32");
    for (size_t i = 0; i < 3; i++) {
        snprintf(name, sizeof name, "%zu channels", sizes[i]);
        ROW(name, run, .channels = sizes[i], .format = MTGQST_CF32, .snr_db = 20);
    }
    for (size_t m = 3; m <= 30; m *= 10) {
        snprintf(name, sizeof name, "%zu parameters, 64 channels", m);
        ROW(name, run, .channels = 64, .parameters = m, .format = MTGQST_CF32, .snr_db = 20);
    }
    for (size_t i = 0; i < 3; i++) {
        snprintf(name, sizeof name, "%zu bands N=256", sizes[i]);
        ROW(name, run, .bands = sizes[i], .count = 256, .format = MTGQST_CF32);
    }
    for (size_t i = 0; i < 3; i++) {
        snprintf(name, sizeof name, "window of %zu hops of 256", sizes[i]);
        ROW(name, push_all, .count = 1 << 21, .format = MTGQST_CF32, .push = 256, .hop = 256,
            .window = 256 * sizes[i], .is_tuned = true);
    }
    for (size_t length = 100; length <= 1000000; length *= 100) {
        snprintf(name, sizeof name, "block length %zu", length);
        ROW(name, run, .count = 1 << 21, .format = MTGQST_CF32, .block_length = length);
    }
}

/* A plain run is near the speed of memory, and one with a tolerance is far from it. */
void time_threads(void)
{
    print_heading("threads, cf32 N=4000000");
    for (int boxed = 0; boxed < 2; boxed++) {
        struct setting setting = {.count = 4000000, .format = MTGQST_CF32, .has_tolerance = boxed};
        const double one = time_call(boxed ? "1 thread, tolerance" : "1 thread", setting, run);
        setting.threads = 2;
        const double two = time_call(boxed ? "2 threads, tolerance" : "2 threads", setting, run);
        printf("%-44s%12.2f\n", "  speed-up", one / two);
    }
}
