/* A test, a record under H₀ to try it on, and the calls that are timed. */
#ifndef TESTS_BENCH_TRIAL_H
#define TESTS_BENCH_TRIAL_H

#include "bench/timing.h"
#include "support/plain.h"

enum weight { ADAPTIVE, FIXED, SEARCH, CUSTOM };

/* What is zero takes a usual value: 8 channels of cf64, 2 parameters, 4000 snapshots. */
struct setting {
    enum kind kind;
    size_t channels, parameters, bands, count;
    mtgqst_format format;
    mtgqst_layout layout;
    mtgqst_isa isa;
    enum weight weight;
    bool has_covariance, whitens, drops_a_channel, has_tolerance, has_nuisance, is_tuned;
    size_t block_length, push, window, hop, threads;
    double snr_db, scale;
};

struct trial {
    struct setting setting;
    struct design design;
    double theta[MTGQST_MAX_PARAMETERS];
    mtgqst_model *model;
    mtgqst_mt *mt;
    mtgqst_test *test;
    struct record sample; /* the start of the record, which then repeats */
    struct packed packed;
    struct plain plain;
    double *out;
};

void trial_start(struct trial *trial, struct setting setting);
void trial_end(struct trial *trial);

struct work plain_work(struct trial *trial);

/* Prints a row for one call, which takes a struct trial, and returns its ns a snapshot. */
double time_call(const char *name, struct setting setting, void (*call)(void *));

/* `count` snapshots from `first`, of an interleaved record. */
mtgqst_samples trial_part(const struct trial *trial, size_t first, size_t count);

#endif
