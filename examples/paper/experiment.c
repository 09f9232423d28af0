#include "experiment.h"

#include "fail.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PILOT_SNAPSHOTS = 1 << 18 };
/* No trial has this number. */
#define PILOT_RECORD UINT64_MAX

struct progress {
    const struct experiment *experiment;
    _Atomic uint64_t started, finished;
    _Atomic uint64_t rejections[NOISES][SNRS][HYPOTHESES][DETECTORS];
};

/* What it takes to make and judge records of one length. */
struct bench {
    struct detectors detectors;
    struct draw *draws;
    mtgqst_complex *x;
};

static struct bench *bench_create(size_t snapshots)
{
    struct bench *bench = allocate(1, sizeof *bench);
    detectors_init(&bench->detectors);
    bench->draws = allocate(snapshots, sizeof *bench->draws);
    bench->x = allocate(snapshots * CHANNELS, sizeof *bench->x);
    return bench;
}

static void bench_destroy(struct bench *bench)
{
    detectors_free(&bench->detectors);
    free(bench->draws);
    free(bench->x);
    free(bench);
}

static double amplitude_at(int snr)
{
    return pow(10, snr_db(snr) / 20);
}

/* One draw serves every SNR and both hypotheses, which saves time and keeps the curves smooth. */
static void run_trial(struct bench *bench, struct progress *progress, uint64_t trial,
                      enum noise noise)
{
    scene_draw(progress->experiment->seed, noise, trial, SNAPSHOTS, bench->draws);
    for (int snr = 0; snr < SNRS; snr++)
        for (enum hypothesis truth = 0; truth < HYPOTHESES; truth++) {
            const mtgqst_samples record =
                scene_mix(bench->draws, SNAPSHOTS, truth, amplitude_at(snr), bench->x);
            bool rejected[DETECTORS];
            detectors_judge(&bench->detectors, &record, noise, amplitude_at(snr), rejected);
            for (int detector = 0; detector < DETECTORS; detector++)
                progress->rejections[noise][snr][truth][detector] += rejected[detector];
        }
}

/* A terminal gets one line that changes, and a log gets ten. */
static void show_progress(uint64_t finished, uint64_t trials)
{
    const bool terminal = isatty(STDERR_FILENO);
    const uint64_t steps = terminal ? 100 : 10;
    if (steps * finished / trials > steps * (finished - 1) / trials)
        fprintf(stderr, "%3d%% of the trials done%c", (int)(100 * finished / trials),
                terminal && finished < trials ? '\r' : '\n');
}

static void *work(void *shared)
{
    struct progress *progress = shared;
    const uint64_t trials = progress->experiment->trials;
    struct bench *bench = bench_create(SNAPSHOTS);
    for (uint64_t trial = progress->started++; trial < trials; trial = progress->started++) {
        for (enum noise noise = 0; noise < NOISES; noise++)
            run_trial(bench, progress, trial, noise);
        show_progress(++progress->finished, trials);
    }
    bench_destroy(bench);
    return NULL;
}

static void run_trials(struct progress *progress)
{
    /* If a thread cannot be started, the others do its share. */
    pthread_t helpers[MTGQST_MAX_THREADS];
    size_t count = 0;
    while (count + 1 < progress->experiment->threads &&
           pthread_create(&helpers[count], NULL, work, progress) == 0)
        count++;
    work(progress);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
}

static void predict(uint64_t seed, enum noise noise, struct rates *rates)
{
    struct bench *bench = bench_create(PILOT_SNAPSHOTS);
    scene_draw(seed, noise, PILOT_RECORD, PILOT_SNAPSHOTS, bench->draws);
    for (int snr = 0; snr < SNRS; snr++) {
        const mtgqst_samples pilot =
            scene_mix(bench->draws, PILOT_SNAPSHOTS, UNMOVED, amplitude_at(snr), bench->x);
        rates->at[noise][snr][UNMOVED][ASYMPTOTIC] = ALPHA;
        rates->at[noise][snr][MOVED][ASYMPTOTIC] = detectors_predict(&bench->detectors, &pilot);
    }
    bench_destroy(bench);
}

void experiment_run(const struct experiment *experiment, struct rates *rates)
{
    struct progress progress = {.experiment = experiment};
    run_trials(&progress);
    for (enum noise noise = 0; noise < NOISES; noise++) {
        for (int snr = 0; snr < SNRS; snr++)
            for (int truth = 0; truth < HYPOTHESES; truth++)
                for (int detector = 0; detector < DETECTORS; detector++)
                    rates->at[noise][snr][truth][detector] =
                        (double)progress.rejections[noise][snr][truth][detector] /
                        (double)experiment->trials;
        predict(experiment->seed, noise, rates);
    }
}
