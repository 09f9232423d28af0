/* The rows that time Huber's test. */
#include "bench/timing.h"
#include "support/scene.h"

#include <math.h>
#include <stdio.h>

struct job {
    mtgqst_huber *huber;
    struct record record;
    mtgqst_samples samples;
    double level, answer;
};

static void statistic(void *context)
{
    struct job *job = context;
    require(mtgqst_huber_statistic(job->huber, &job->samples, &job->answer));
}

static void plain_statistic(void *context)
{
    struct job *job = context;
    double sum = 0;
    for (size_t n = 0; n < job->record.count; n++) {
        const double ratio = (creal(job->record.x[n]) - 50) / 400;
        sum += ratio > job->level ? job->level : ratio < -job->level ? -job->level : ratio;
    }
    job->answer = sum;
}

static void threshold(void *context)
{
    struct job *job = context;
    require(mtgqst_huber_threshold(job->huber, job->samples.count, 0.01, &job->answer));
}

void time_huber(void)
{
    enum { COUNT = 100000 };
    struct random random = {1};
    struct job job = {.record = scene_noise(&random, NOISE_K, COUNT, 1)};
    char name[64];
    record_scale(job.record, 200);
    record_round(job.record);
    require(mtgqst_huber_create_gaussian(&job.huber, 0, 100, 200, 0.05, MTGQST_HUBER_MINIMAX));
    require(mtgqst_huber_levels(job.huber, &job.answer, &job.level));
    print_heading("Huber's test");
    for (int i = 0; i < 3; i++) {
        const struct packed packed =
            record_pack(job.record, (struct packing){.format = MTGQST_F64 + i});
        struct bytes bytes = {packed.samples.data, COUNT * (sizeof(double) >> i)};
        job.samples = packed.samples;
        snprintf(name, sizeof name, "statistic, %s", (const char *[]){"f64", "f32", "i16"}[i]);
        compare(name,
                (const struct work[]){{statistic, &job, COUNT},
                                      {read_bytes, &bytes, COUNT},
                                      {plain_statistic, &job, COUNT}},
                "");
        packed_free(packed);
    }
    for (job.samples.count = 10; job.samples.count <= 1000000000; job.samples.count *= 100) {
        snprintf(name, sizeof name, "threshold for %zu samples, a call", job.samples.count);
        compare(name, (const struct work[RIVALS]){{threshold, &job, 1}}, "");
    }
    mtgqst_huber_destroy(job.huber);
    record_free(job.record);
}
