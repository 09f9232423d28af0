/* Runs mtgqst-watch on simulated recordings, in a scratch folder. */
#ifndef TESTS_WATCH_BENCH_H
#define TESTS_WATCH_BENCH_H

#include "demo/scene.h"
#include "support/suite.h"

enum { SENSORS = 4, RATE = 8000, WINDOW = 2048, MOST_WINDOWS = 40, MOST_ROWS = 128 };

/* Both with windows of WINDOW samples; the positions are those of the latest simulate(). */
#define WATCH "\"$WATCH\" --positions p.csv --speed 343 --csv --window 0.256 "
#define WATCH_IQ WATCH "--rate 8000 --carrier 1000 "

/* Sensors at most half a wavelength apart, and a source at 40 degrees. */
struct scene sound_scene(void);
struct scene iq_scene(void);

/* The recording that simulate() extends and the writers write. */
extern struct take {
    double samples[MOST_WINDOWS * WINDOW * SENSORS * 2];
    size_t count, parts;
} take;

void simulate(struct scene *scene, size_t count);
double *sample_of(size_t snapshot, size_t channel);

/* `format` is a name such as "ci16_be". */
void write_raw(const char *path, const char *format);
void write_sound(const char *path, int format);
void write_text(const char *path, const char *text);

extern struct outcome {
    int status, count;
    char output[16384], errors[16384];
    struct printed {
        double start, statistic, p_value, bearing, error;
        char verdict[16];
    } rows[MOST_ROWS];
} outcome;

/* Runs a shell command, and fills in `outcome`. */
void run(const char *command);

/* It exits with 0 and prints this many rows. */
void assert_runs(const char *command, int rows);

/* It fails with these words. */
void assert_fails(const char *command, const char *words);

/* The rows from `first` to before `end` have this verdict and, unless it is NaN, this bearing. */
void assert_rows(int first, int end, const char *verdict, double bearing);

int times_said(const char *words);
int rows_with(const char *verdict);

Suite *suite_on_bench(const char *name, TCase **tests);

#endif
