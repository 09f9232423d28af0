/* The rows that time whole programs, which MTGQST_WATCH and MTGQST_PAPER name. */
#include "bench/trial.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void give_up(const char *what)
{
    fprintf(stderr, "bench: %s failed\n", what);
    exit(EXIT_FAILURE);
}

/* Takes the words of a command, and discards what it prints. */
static void spawn(void *words)
{
    char *const *arguments = words;
    char *const environment[] = {(char[]){"OPENBLAS_NUM_THREADS=1"}, NULL};
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int status = 0;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawn(&child, arguments[0], &actions, NULL, arguments, environment) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        give_up(arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
}

static void write_file(char *name, const void *bytes, size_t size)
{
    const int file = mkstemp(name);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size || close(file) != 0)
        give_up("writing a temporary file");
}

/* A source at broadside of a line along y. */
static void time_watch(const char *program)
{
    enum { COUNT = 2000000 };
    static const char line[] = "x,y\n0,0\n0,0.25\n0,0.5\n0,0.75\n0,1\n0,1.25\n0,1.5\n0,1.75\n";
    char recording[] = "bench-recording-XXXXXX";
    char positions[] = "bench-positions-XXXXXX";
    const char *words[] = {program,     recording, "--format",  "cf32", "--rate",      "10000",
                           "--carrier", "343",     "--speed",   "343",  "--positions", positions,
                           "--window",  "1",       "--bearing", "0",    "--csv",       NULL};
    struct trial trial;
    trial_start(&trial, (struct setting){.count = COUNT, .format = MTGQST_CF32});
    struct bytes bytes = {trial.packed.samples.data,
                          2 * sizeof(float) * trial.design.channels * COUNT};
    write_file(recording, bytes.start, bytes.count);
    write_file(positions, line, sizeof line - 1);
    compare("mtgqst-watch, a snapshot",
            (const struct work[RIVALS]){
                {spawn, words, COUNT}, {read_bytes, &bytes, COUNT}, plain_work(&trial)},
            "a scan and a test of each 10000");
    unlink(recording);
    unlink(positions);
    trial_end(&trial);
}

static void time_paper(const char *program)
{
    const char *words[] = {program, "--trials", "20", "--seed", "1", "--csv", NULL};
    compare("mtgqst-paper, a trial of the whole figure",
            (const struct work[RIVALS]){{spawn, words, 20}}, "");
}

void time_programs(void)
{
    const char *watch = getenv("MTGQST_WATCH");
    const char *paper = getenv("MTGQST_PAPER");
    print_heading("whole programs");
    if (watch)
        time_watch(watch);
    if (paper)
        time_paper(paper);
}
