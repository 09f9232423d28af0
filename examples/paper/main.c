/* mtgqst-paper repeats the experiment of Todros's paper. docs/paper.md has the results. */
#include "fail.h"
#include "figure.h"
#include "report.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_TRIALS 1000000000

static const char usage[] =
    "usage: mtgqst-paper [--trials N] [--seed S] [--threads T] [--csv] [--figure FILE.png]\n"
    "Measures how often each detector notices that a near-field source has moved.\n\n"
    "  --trials N     records for each noise, SNR and hypothesis (default 10000)\n"
    "  --seed S       picks the random numbers (default 1)\n"
    "  --threads T    changes only the speed (default: one for each processor)\n"
    "  --csv          prints noise,snr_db,detector,size,power in place of the tables\n"
    "  --figure FILE  also draws power against SNR as a PNG file, with gnuplot\n";

struct options {
    struct experiment experiment;
    bool csv;
    const char *figure;
};

static _Noreturn void refuse(void)
{
    fputs("Try 'mtgqst-paper --help'.\n", stderr);
    exit(2);
}

static uint64_t whole_number(const char *option, const char *text, uint64_t least, uint64_t most)
{
    char *end;
    errno = 0;
    const uintmax_t value = strtoumax(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && value >= least && value <= most)
        return value;
    fprintf(stderr,
            "mtgqst-paper: %s is '%s'; it must be a whole number from %" PRIu64 " to %" PRIu64
            ", in digits alone\n",
            option, text, least, most);
    refuse();
}

static void set_option(struct options *options, int option)
{
    switch (option) {
    case 'n':
        options->experiment.trials = whole_number("--trials", optarg, 1, MOST_TRIALS);
        break;
    case 's':
        options->experiment.seed = whole_number("--seed", optarg, 0, UINT64_MAX);
        break;
    case 't':
        options->experiment.threads = whole_number("--threads", optarg, 1, MTGQST_MAX_THREADS);
        break;
    case 'c':
        options->csv = true;
        break;
    case 'f':
        options->figure = optarg;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    default:
        refuse();
    }
}

static struct options read_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"trials", required_argument, NULL, 'n'},
        {"seed", required_argument, NULL, 's'},
        {"threads", required_argument, NULL, 't'},
        {"csv", no_argument, NULL, 'c'},
        {"figure", required_argument, NULL, 'f'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    const double processors = fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 1);
    struct options options = {
        .experiment = {
            .trials = 10000, .seed = 1, .threads = (uint64_t)fmin(processors, MTGQST_MAX_THREADS)}};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;)
        set_option(&options, option);
    if (optind < argc) {
        fprintf(stderr, "mtgqst-paper: '%s' is not an option\n", argv[optind]);
        refuse();
    }
    return options;
}

int main(int argc, char **argv)
{
    const struct options options = read_options(argc, argv);
    if (options.figure)
        figure_check(options.figure);

    struct rates rates;
    experiment_run(&options.experiment, &rates);
    (options.csv ? report_csv : report_tables)(&rates, stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("standard output", strerror(errno));
    if (options.figure)
        figure_draw(&rates, options.figure);
    return EXIT_SUCCESS;
}
