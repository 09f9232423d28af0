/* The calibration sweep: false alarms of the default test at α = 0.01, condition by condition.
 *
 * usage: sweep [EFFORT [GROUP]]     An effort of 1, the default, takes about twenty minutes. */
#include "sweep/conditions.h"

#include <math.h>
#include <mtgqst/mtgqst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH(type, name, ...)                                                                      \
    for (const type *name##_all = (const type[]){__VA_ARGS__}, *name = name##_all;                 \
         name < name##_all + sizeof((const type[]){__VA_ARGS__}) / sizeof(type); name++)

static const double ALPHA = 0.01, INDEPENDENT = 1.5, OTHERWISE = 2.5;

struct sweep {
    double effort, allowed;
    struct random random;
    int conditions, failures;
    double trials, alarms, worst;
};

static void require(mtgqst_status status)
{
    if (status == MTGQST_OK)
        return;
    fprintf(stderr, "sweep: %s\n", mtgqst_last_error());
    exit(EXIT_FAILURE);
}

static void count_verdicts(struct sweep *sweep, const struct condition *condition, int trials,
                           int *verdicts)
{
    double theta0[2];
    const struct design design = design_for(condition, theta0);
    mtgqst_model *model = NULL;
    mtgqst_test *test = NULL;
    require(design_model(&model, &design, 2));
    require(mtgqst_test_create(&test, model, NULL, theta0));
    for (int trial = 0; trial < trials; trial++) {
        const struct record record = simulate(condition, &sweep->random);
        mtgqst_result result;
        if (condition->format) {
            const struct packed packed =
                record_pack(record, (struct packing){.format = condition->format});
            require(mtgqst_test_run(test, &packed.samples, &result));
            packed_free(packed);
        } else {
            require(mtgqst_test_run(test, SAMPLES(record), &result));
        }
        verdicts[result.verdict]++;
        record_free(record);
    }
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
}

/* A condition fails when its count is above what the allowed rate gives once in 10⁴ times. */
static void measure(struct sweep *sweep, struct condition at)
{
    const double affordable = 8e7 / (double)(at.channels * at.count);
    const int trials = (int)ceil(sweep->effort * fmin(fmax(affordable, 1000), 20000));
    int verdicts[MTGQST_NO_SOURCE + 1] = {0};
    count_verdicts(sweep, &at, trials, verdicts);
    const double alarms = verdicts[MTGQST_REJECTED];
    const double allowed = sweep->allowed * ALPHA * trials;
    /* The Poisson tail, by way of the χ² law. */
    const bool fails = alarms > 0 && mtgqst_chi2_tail(2 * allowed, 2 * alarms, 0) > 1 - 1e-4;
    printf("%4zu %6zu %4g %-8s %d %5g %4zu %4g %4zu %4zu %5g  %6d %7.4f %7.3f%s\n", at.channels,
           at.count, at.snr_db, noise_name(at.noise), (int)at.format, at.duty, at.spell, at.counts,
           at.burst, at.oversampling, at.pole, trials, alarms / trials,
           (double)verdicts[MTGQST_INCONCLUSIVE] / trials, fails ? "  TOO HIGH" : "");
    fflush(stdout);
    sweep->conditions++;
    sweep->failures += fails;
    sweep->trials += trials;
    sweep->alarms += alarms;
    sweep->worst = fmax(sweep->worst, alarms / trials);
}

#define MEASURE(...) measure(sweep, (struct condition){__VA_ARGS__})

/* The noise law and the SNR go round, so that each meets many sizes. */
static void sizes(struct sweep *sweep)
{
    int turn = 0;
    EACH(size_t, p, 2, 3, 8, 32, 128)
        EACH(size_t, count, 16, 40, 100, 1000, 10000, 100000)
            if (*p * *count <= 1300000) {
                MEASURE(*p, *count, 20 * (turn % 4) - 10, (enum noise)(turn % NOISE_LAWS),
                        .duty = 0);
                turn++;
            }
}

static void levels(struct sweep *sweep)
{
    for (enum noise noise = 0; noise < NOISE_LAWS; noise++)
        EACH(double, snr_db, -20, 0, 20, 50, 80) {
            MEASURE(8, 1000, *snr_db, noise, .format = *snr_db > 0 ? MTGQST_CF32 : 0);
            MEASURE(2, 100, *snr_db, noise, .duty = 0);
        }
}

static void intermittent(struct sweep *sweep)
{
    EACH(double, duty, 0.02, 0.3)
        EACH(size_t, spell, 1, 50)
            EACH(double, snr_db, 10, 40)
                EACH(enum noise, noise, NOISE_GAUSSIAN, NOISE_CAUCHY)
                    MEASURE(8, 1000, *snr_db, *noise, .duty = *duty, .spell = *spell);
}

static void rounded(struct sweep *sweep)
{
    for (enum noise noise = 0; noise < NOISE_LAWS; noise++)
        EACH(double, snr_db, 0, 30) {
            MEASURE(2, 10000, *snr_db, noise, MTGQST_CI16, .counts = 3);
            MEASURE(8, 1000, *snr_db, noise, MTGQST_CI16, .counts = 3);
        }
    MEASURE(4, 100000, 10, NOISE_K, MTGQST_CI16, .counts = 3);
    MEASURE(4, 100000, 10, NOISE_GAUSSIAN, MTGQST_CI16, .counts = 3);
    MEASURE(8, 1000, 10, NOISE_K, MTGQST_CI16, .counts = 100);
}

static void bursts(struct sweep *sweep)
{
    EACH(size_t, burst, 10, 100, 500)
        EACH(size_t, oversampling, 0, 8)
            EACH(double, snr_db, 0, 20)
                MEASURE(8, 2000, *snr_db, NOISE_GAUSSIAN, .burst = *burst,
                        .oversampling = *oversampling);
}

static void correlated(struct sweep *sweep)
{
    EACH(size_t, count, 16, 32, 64, 256, 1000, 8000) {
        EACH(size_t, oversampling, 2, 4, 16, 64)
            MEASURE(4, *count, 0, NOISE_K, .oversampling = *oversampling);
        EACH(double, pole, 0.3, 0.5, 0.9, 0.99)
            MEASURE(4, *count, 10, NOISE_GAUSSIAN, .pole = *pole);
    }
    EACH(size_t, oversampling, 2, 16, 64)
        MEASURE(2, 1000, 0, NOISE_CAUCHY, .oversampling = *oversampling);
}

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*run)(struct sweep *);
        double allowed;
    } groups[] = {
        {"sizes", sizes, INDEPENDENT},
        {"levels", levels, INDEPENDENT},
        {"intermittent", intermittent, INDEPENDENT},
        {"rounded", rounded, OTHERWISE},
        {"bursts", bursts, OTHERWISE},
        {"correlated", correlated, OTHERWISE},
    };
    int failures = 0;
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        struct sweep sweep = {argc > 1 ? strtod(argv[1], NULL) : 1, groups[i].allowed,
                              .random = {i}};
        if (argc > 2 && strcmp(argv[2], groups[i].name) != 0)
            continue;
        printf("   p      N   dB noise  fmt  duty spell cnts brst over  pole  trials  alarms  "
               "inconc\n");
        groups[i].run(&sweep);
        printf("%s: %d conditions, %.0f trials, %.4f overall, %.4f at worst, %d too high\n\n",
               groups[i].name, sweep.conditions, sweep.trials, sweep.alarms / sweep.trials,
               sweep.worst, sweep.failures);
        failures += sweep.failures;
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
