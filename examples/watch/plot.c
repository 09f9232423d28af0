/* gnuplot gets a fixed script, numbers on its input, and the open picture as its output. No text
 * of the user's reaches it, since its strings and file names can run commands. */
#include "plot.h"

#include "angle.h"
#include "failure.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Rows are start, end, verdict, bearing and error. */
static char SCRIPT[] =
    "set table $rows;"
    "plot '/dev/stdin' using (strcol(1)):(strcol(2)):3:(strcol(4)):(strcol(5)) with table;"
    "unset table;"
    "stats $rows using 2 nooutput; set xrange [0:STATS_max];"
    "off(b) = b - wanted - 360*floor((b - wanted)/360 + 0.5);"
    "set linetype 1 lc '#e69f00' pt 2; set linetype 2 lc '#0072b2' pt 7;"
    "set linetype 3 lc '#d55e00' pt 9; set linetype 4 lc '#999999' pt 6;"
    "set linetype 5 lc '#0072b2' pt 7; set pointsize dot; set errorbars small;"
    "unset key; set grid lc '#dddddd' lt 1; set border 3; set tics nomirror out;"
    "set multiplot; set lmargin at screen 0.13; set rmargin at screen 0.97; set format x '';"
    "set tmargin at screen 0.96; set bmargin at screen (testing ? 0.68 : 0.3);"
    "set ylabel (compass ? 'compass bearing (°)' : 'bearing (°)');"
    "set yrange [0:360]; set ytics 90;"
    "plot (testing ? wanted : NaN) lc 'black' dt 2,"
    "  for [v=0:4] $rows using (($1+$2)/2):($3 == v ? $4 : NaN):5 with yerrorbars lt v+1;"
    "if (testing) {"
    "  stats [*:*] [*:*] $rows using (($3 == 1 || $3 == 2) && abs(off($4)) + $5 < 30"
    "    ? abs(off($4)) + $5 : 0) nooutput;"
    "  reach = 1.25*(STATS_max > tolerance ? STATS_max : tolerance > 0 ? tolerance : 4);"
    "  set tmargin at screen 0.64; set bmargin at screen 0.3;"
    "  set ylabel sprintf('offset from %g° (°)', wanted);"
    "  set yrange [-reach:reach]; set ytics autofreq;"
    "  set object 1 rectangle from graph 0, first -tolerance to graph 1, first tolerance"
    "    behind fc '#e3f0f8' fs solid noborder;"
    "  plot 0 lc 'black' dt 2,"
    "    for [v=0:4] $rows using (($1+$2)/2):($3 == v ? off($4) : NaN):5 with yerrorbars lt v+1;"
    "  unset object 1;"
    "  set ytics ('inconclusive' 0, 'no source' 1, 'rejected' 2, 'consistent' 3);"
    "} else { set ytics ('inconclusive' 0, 'no source' 1, 'tracked' 2) };"
    "level(v) = v == 1 ? 3 : v == 3 ? 1 : v == 4 ? 2 : v;"
    "set tmargin at screen 0.26; set bmargin at screen 0.11; unset ylabel;"
    "set yrange [-0.6:(testing ? 3.6 : 2.6)]; set format x '%g'; set xlabel 'time (s)';"
    "plot for [v=0:4] $rows using (($1+$2)/2):($3 == v ? level(v) : NaN) with points lt v+1;"
    "unset multiplot";

static const char *terminal_for(const char *path)
{
    if (ends_with(path, ".png"))
        return "pngcairo size 960,640 font ',11'; dot = 0.9";
    if (ends_with(path, ".svg"))
        return "svg size 960,640 font ',14' background 'white'; dot = 0.6";
    return ends_with(path, ".pdf") ? "pdfcairo size 9,6 font ',14'; dot = 0.5" : NULL;
}

bool plot_check_name(const char *path)
{
    return terminal_for(path) || FAIL("--plot is '%s'; it must end in .png, .svg or .pdf", path);
}

/* In a process group of its own, gnuplot outlives a Ctrl-C and draws the rows so far. */
static bool spawn(struct plot *plot, const struct options *options, int input, int output)
{
    char settings[256];
    const bool testing = !isnan(options->bearing);
    (void)snprintf(settings, sizeof settings,
                   "set encoding utf8; set terminal %s; testing = %d; compass = %d; wanted = %.9e; "
                   "tolerance = %.9e",
                   terminal_for(options->plot), testing, options->compass,
                   testing ? user_bearing(options->bearing * DEGREE, false) : 0,
                   fmax(options->tolerance, 0));
    char *arguments[] = {"gnuplot", "--default-settings", "-e", settings, "-e", SCRIPT, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    (void)posix_spawn_file_actions_init(&files);
    (void)posix_spawnattr_init(&attributes);
    int error = posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    error = error ? error : posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    error = error
                ? error
                : posix_spawnp(&plot->gnuplot, "gnuplot", &files, &attributes, arguments, environ);
    (void)posix_spawn_file_actions_destroy(&files);
    (void)posix_spawnattr_destroy(&attributes);
    return !error || FAIL("--plot needs gnuplot, which cannot be started: %s", strerror(error));
}

static bool connect_gnuplot(struct plot *plot, const struct options *options, int picture)
{
    int ends[2];
    if (pipe(ends) != 0)
        return FAIL("%s", strerror(errno));
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    if (spawn(plot, options, ends[0], picture))
        plot->rows = fdopen(ends[1], "w");
    (void)close(ends[0]);
    if (!plot->rows)
        (void)close(ends[1]);
    return plot->rows != NULL;
}

/* An old picture is emptied only once gnuplot has started; it draws nothing before its input ends.
 */
static bool start(struct plot *plot, const struct options *options)
{
    const int picture = open(options->plot, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (picture < 0)
        return FAIL("%s: %s", options->plot, strerror(errno));
    (void)signal(SIGPIPE, SIG_IGN); /* if gnuplot dies, say so */
    const bool ok = connect_gnuplot(plot, options, picture) &&
                    (ftruncate(picture, 0) == 0 || FAIL("%s: %s", options->plot, strerror(errno)));
    (void)close(picture);
    return ok;
}

bool plot_add(struct plot *plot, const struct options *options, const struct row *row)
{
    if (!plot->rows && !start(plot, options))
        return false;
    (void)fprintf(plot->rows, "%.12g %.12g %d %.9g %.9g\n", row->start, row->end, row->verdict,
                  row->bearing, row->bearing_error);
    return fflush(plot->rows) == 0 || FAIL("gnuplot has stopped");
}

bool plot_finish(struct plot *plot)
{
    if (!plot->rows)
        return true;
    (void)fclose(plot->rows);
    plot->rows = NULL;
    int status = 0;
    return (waitpid(plot->gnuplot, &status, 0) > 0 && status == 0) ||
           FAIL("gnuplot could not draw the plot");
}
