#include "bench/timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double nanoseconds_each(const struct work *work)
{
    const double start = seconds_now();
    double calls = 0;
    double elapsed = 0;
    for (size_t batch = 1; elapsed < 0.004; batch *= 2) {
        for (size_t i = 0; i < batch; i++)
            work->run(work->context);
        calls += (double)batch;
        elapsed = seconds_now() - start;
    }
    return 1e9 * elapsed / calls / work->items;
}

double compare(const char *name, const struct work works[RIVALS], const char *remark)
{
    enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 9 };
    const double start = seconds_now();
    double best[RIVALS] = {NAN, NAN, NAN};
    for (int round = 0; round < FEWEST_ROUNDS || (round < MOST_ROUNDS && seconds_now() < start + 1);
         round++)
        for (int i = 0; i < RIVALS; i++)
            if (works[i].run)
                best[i] = fmin(best[i], nanoseconds_each(&works[i]));
    printf("%-44s%12.2f", name, best[LIBRARY]);
    for (int i = READ; i < RIVALS; i++)
        if (works[i].run)
            printf("%10.3g", i == READ ? best[LIBRARY] / best[i] : best[i] / best[LIBRARY]);
        else
            printf("%10s", "-");
    printf("  %s\n", remark);
    fflush(stdout);
    return best[LIBRARY];
}

void print_heading(const char *title)
{
    printf("\n%-44s%12s%10s%10s\n", title, "ns each", "/ read", "plain C /");
}

#if defined(__x86_64__)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static uint64_t
mix(const char *bytes, size_t words)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t word = 0;
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        mixed ^= word;
    }
    return mixed;
}

void read_bytes(void *bytes)
{
    const struct bytes *range = bytes;
    const volatile uint64_t mixed = mix(range->start, range->count / sizeof mixed);
    (void)mixed;
}

void require(mtgqst_status status)
{
    if (status == MTGQST_OK)
        return;
    fprintf(stderr, "bench: %s\n", mtgqst_last_error());
    exit(EXIT_FAILURE);
}
