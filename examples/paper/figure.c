#include "figure.h"

#include "fail.h"
#include "report.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char terminal[] =
    "set encoding utf8\nset terminal pngcairo size 1400,580 font 'sans,14'\n";

/* Okabe and Ito's colours, which colour-blind readers can tell apart. */
static const char panels[] =
    "set datafile separator ','; set datafile missing NaN\n"
    "set xrange [-15:15]; set yrange [0:1.02]; set xtics 5 nomirror; set ytics 0.2 nomirror\n"
    "set xlabel 'SNR (dB)'; set border 3; set grid lt 1 lc '#e8e8e8'\n"
    "set key top left Left reverse samplen 2.5 spacing 1.2 font ',13'\n"
    "set style data linespoints\n"
    "set multiplot layout 1,2 margins 0.075,0.985,0.14,0.91 spacing 0.055\n"
    "do for [noise in 'gaussian k'] {\n"
    "  set title noise eq 'k' ? 'K-distributed noise' : 'Gaussian noise'\n"
    "  set ylabel noise eq 'k' ? '' : 'Power at a false-alarm rate of 0.01'\n"
    "  of(name) = strcol(1) eq noise && strcol(3) eq name ? column(5) : NaN\n"
    "  plot $rates u 2:(of('gqst')) t 'GQST' lc '#999999' lw 2 pt 4, \\\n"
    "    '' u 2:(of('zmnl')) t 'ZMNL-GQST' lc '#cc79a7' lw 2 pt 2, \\\n"
    "    '' u 2:(of('cauchy')) t 'Cauchy M-test' lc '#009e73' lw 2 pt 8, \\\n"
    "    '' u 2:(of('score')) t 'Score test (oracle)' w l lc 'black' lw 2, \\\n"
    "    '' u 2:(of('mt-gqst')) t 'MT-GQST' lc '#0072b2' lw 2 pt 7, \\\n"
    "    '' u 2:(of('mt-gqst-asymptotic')) t 'MT-GQST, asymptotic' w l lc '#56b4e9' lw 2 dt 2, \\\n"
    "    '' u 2:(of('adaptive')) t 'Adaptive (default)' lc '#d55e00' lw 3 pt 13 ps 1.4\n"
    "  unset key\n"
    "}\n"
    "unset multiplot\n";

static FILE *opened(FILE *file, const char *name)
{
    if (!file)
        fail(name, strerror(errno));
    return file;
}

/* The picture comes on standard output, so gnuplot never sees the user's path. */
static void run_gnuplot(FILE *script, FILE *picture)
{
    if (fseek(script, 0, SEEK_SET) != 0 || ferror(script))
        fail("a temporary file", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(picture), STDOUT_FILENO);
    char *arguments[] = {(char[]){"gnuplot"}, (char[]){"--default-settings"}, NULL};
    pid_t child;
    const int error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        fail("cannot run gnuplot", strerror(error));
    int status;
    if (waitpid(child, &status, 0) < 0 || status != 0)
        fail("gnuplot", "it could not draw the figure");
}

/* With no rates, only sets up the terminal. */
static void plot(const struct rates *rates, const char *path)
{
    FILE *script = opened(tmpfile(), "a temporary file"),
         *picture = opened(fopen(path, "wb"), path);
    fputs(terminal, script);
    if (rates) {
        fputs("$rates << END\n", script);
        report_csv(rates, script);
        fprintf(script, "END\n%s", panels);
    }
    run_gnuplot(script, picture);
    fclose(script);
    fclose(picture);
}

void figure_check(const char *path)
{
    plot(NULL, "/dev/null");
    fclose(opened(fopen(path, "ab"), path));
}

void figure_draw(const struct rates *rates, const char *path)
{
    plot(rates, path);
}
