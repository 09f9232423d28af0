#include "bench.h"

#include <fcntl.h>
#include <ftw.h>
#include <sndfile.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;
struct take take;
struct outcome outcome;

struct scene sound_scene(void)
{
    static const double xy[] = {0.05, 0.04, -0.06, 0.05, -0.05, -0.07, 0.04, -0.05};
    return (struct scene){SENSORS,       xy,
                          RATE,          343,
                          .low = 300,    .high = 3400,
                          .bearing = 40, .level = 2,
                          .bursts = 0.1, .random = {4, 5, 6}};
}

struct scene iq_scene(void)
{
    struct scene scene = sound_scene();
    scene.carrier = 1000;
    scene.low = 990;
    scene.high = 1010;
    return scene;
}

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    return file;
}

void write_text(const char *path, const char *text)
{
    FILE *file = create(path);
    ck_assert(fputs(text, file) >= 0 && fclose(file) == 0);
}

double *sample_of(size_t snapshot, size_t channel)
{
    return take.samples + (snapshot * SENSORS + channel) * take.parts;
}

void simulate(struct scene *scene, size_t count)
{
    ck_assert_uint_le(take.count + count, (size_t)MOST_WINDOWS * WINDOW);
    take.parts = scene->carrier > 0 ? 2 : 1;
    scene_render(scene, sample_of(take.count, 0), count);
    take.count += count;
    FILE *file = create("p.csv");
    for (size_t k = 0; k < SENSORS; k++)
        (void)fprintf(file, "%.17g,%.17g\n", scene->xy[2 * k], scene->xy[2 * k + 1]);
    ck_assert_int_eq(fclose(file), 0);
}

/* Integers reach full scale at 48. */
static uint64_t encode(double value, char kind, int bits)
{
    const union {
        double value;
        uint64_t bits;
    } wide = {value};
    const union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    if (kind == 'f')
        return bits == 64 ? wide.bits : narrow.bits;
    const double half = ldexp(1, bits - 1), scaled = value / 48 * half;
    const double count = fmax(-half, fmin(kind == 'u' ? floor(scaled) : round(scaled), half - 1));
    return (uint64_t)(int64_t)(kind == 'u' ? count + half : count);
}

void write_raw(const char *path, const char *format)
{
    FILE *file = create(path);
    const int bits = (int)strtol(format + 2, NULL, 10);
    const bool big_endian = strstr(format, "_be");
    for (size_t i = 0; i < take.count * SENSORS * take.parts; i++) {
        const uint64_t code = encode(take.samples[i], format[1], bits);
        for (int shift = 0; shift < bits; shift += 8)
            (void)fputc((int)(code >> (big_endian ? bits - 8 - shift : shift) & 0xff), file);
    }
    ck_assert_int_eq(fclose(file), 0);
}

void write_sound(const char *path, int format)
{
    SF_INFO info = {.samplerate = RATE, .channels = SENSORS * (int)take.parts, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    ck_assert_msg(file, "%s", sf_strerror(NULL));
    static float scaled[sizeof take.samples / sizeof *take.samples];
    for (size_t i = 0; i < take.count * SENSORS * take.parts; i++)
        scaled[i] = (float)(take.samples[i] / 64);
    ck_assert_int_eq(sf_writef_float(file, scaled, (sf_count_t)take.count), (sf_count_t)take.count);
    ck_assert_int_eq(sf_close(file), 0);
}

static void read_text(const char *path, char *text, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    ck_assert_int_eq(fclose(file), 0);
}

/* Reads the field after the separator at `*text`. */
static double next_figure(char **text)
{
    char *field = *text + 1;
    *text = field + strcspn(field, ",\n");
    return *text == field ? NAN : strtod(field, NULL);
}

static void read_rows(void)
{
    static const char heading[] = "start,verdict,statistic,p_value,bearing,bearing_error\n";
    outcome.count = 0;
    if (strncmp(outcome.output, heading, strlen(heading)) != 0)
        return;
    for (char *text = strchr(outcome.output, '\n'); text[1];) {
        ck_assert_int_lt(outcome.count, MOST_ROWS);
        struct printed *row = &outcome.rows[outcome.count++];
        row->start = next_figure(&text);
        const int length = (int)strcspn(++text, ",");
        (void)snprintf(row->verdict, sizeof row->verdict, "%.*s", length, text);
        text += length;
        row->statistic = next_figure(&text);
        row->p_value = next_figure(&text);
        row->bearing = next_figure(&text);
        row->error = next_figure(&text);
        ck_assert_int_eq(*text, '\n');
    }
}

void run(const char *command)
{
    char script[1024];
    ck_assert_int_lt(
        snprintf(script, sizeof script, "exec >output 2>errors </dev/null; %s", command),
        (int)sizeof script);
    char *arguments[] = {"sh", "-c", script, NULL};
    pid_t shell = 0;
    int status = 0;
    ck_assert_int_eq(posix_spawnp(&shell, "sh", NULL, NULL, arguments, environ), 0);
    ck_assert(waitpid(shell, &status, 0) == shell && WIFEXITED(status));
    outcome.status = WEXITSTATUS(status);
    read_text("output", outcome.output, sizeof outcome.output);
    read_text("errors", outcome.errors, sizeof outcome.errors);
    ck_assert_msg(!times_said("Sanitizer") && !times_said("runtime error"), "%.2000s",
                  outcome.errors);
    read_rows();
}

void assert_runs(const char *command, int rows)
{
    run(command);
    ck_assert_msg(outcome.status == 0 && outcome.count == rows, "%s: status %d, %d rows: %.1000s",
                  command, outcome.status, outcome.count, outcome.errors);
}

void assert_fails(const char *command, const char *words)
{
    run(command);
    ck_assert_msg((outcome.status == 1 || outcome.status == 2) && times_said(words),
                  "%s: status %d: %.1000s", command, outcome.status, outcome.errors);
}

void assert_rows(int first, int end, const char *verdict, double bearing)
{
    ck_assert_int_le(end, outcome.count);
    for (const struct printed *row = outcome.rows + first; row < outcome.rows + end; row++) {
        const double miss = fabs(remainder(row->bearing - bearing, 360));
        ck_assert_msg(strcmp(row->verdict, verdict) == 0 &&
                          (isnan(bearing) || (miss < 5 * row->error && row->error < 3 &&
                                              row->bearing >= 0 && row->bearing < 360)),
                      "at %g s, not %s at %g:\n%.2000s", row->start, verdict, bearing,
                      outcome.output);
    }
}

int times_said(const char *words)
{
    int count = 0;
    for (const char *found = outcome.errors; (found = strstr(found, words)); found++)
        count++;
    return count;
}

int rows_with(const char *verdict)
{
    int count = 0;
    for (int i = 0; i < outcome.count; i++)
        count += strcmp(outcome.rows[i].verdict, verdict) == 0;
    return count;
}

static char folder[32];

static void enter_folder(void)
{
    (void)snprintf(folder, sizeof folder, "watch-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    take.count = 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void leave_folder(void)
{
    ck_assert(chdir("..") == 0 && nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

Suite *suite_on_bench(const char *name, TCase **tests)
{
    Suite *suite = suite_with_case(name, tests);
    tcase_add_checked_fixture(*tests, enter_folder, leave_folder);
    return suite;
}
