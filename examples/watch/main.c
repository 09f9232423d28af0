/* mtgqst-watch: a verdict and a bearing for each window of an array recording. */
#include "console.h"
#include "failure.h"
#include "feed.h"
#include "judge.h"
#include "noise.h"
#include "plot.h"

struct watch {
    struct options options;
    struct positions positions;
    struct recording recording;
    struct plan plan;
    struct array array;
    struct judge judge;
    struct feed feed;
    struct plot plot;
};

static bool set_up(struct watch *w)
{
    const struct options *options = &w->options;
    return (!options->plot || plot_check_name(options->plot)) &&
           positions_read(&w->positions, options->positions) &&
           recording_open(&w->recording, options->recording, options, w->positions.count) &&
           plan_make(&w->plan, options, &w->recording, &w->positions) &&
           array_make(&w->array, &w->positions, &w->plan) &&
           (!options->noise || learn_noise(&w->array, options, &w->recording, &w->plan)) &&
           judge_make(&w->judge, options, &w->plan, &w->array) &&
           feed_make(&w->feed, &w->recording, &w->plan, options->remove_dc);
}

static void tear_down(struct watch *w)
{
    feed_free(&w->feed);
    judge_free(&w->judge);
    array_free(&w->array);
    plan_free(&w->plan);
    recording_close(&w->recording);
    positions_free(&w->positions);
}

static bool report_window(struct watch *w)
{
    const struct window *window = &w->feed.window;
    const double rate = w->recording.rate;
    struct row row = {.start = (double)window->start / rate,
                      .end = (double)(window->start + window->block.count) / rate};
    char when[64];
    (void)snprintf(when, sizeof when, "at %.10g s", row.start);
    if (window->block.count < window->length)
        note("%s: the last window holds only %g s", when, (double)window->block.count / rate);
    if (w->feed.stft.shifts)
        array_tune(&w->array, &w->plan, w->feed.stft.shifts);
    if (!array_use_healthy(&w->array, w->feed.health, when) ||
        !judge_window(&w->judge, &w->feed.snapshots, &row))
        return FAIL_IN(when);
    if (w->options.plot && !plot_add(&w->plot, &w->options, &row))
        return false;
    hide_progress();
    if (window->start == 0)
        print_heading(w->options.csv);
    if (!print_row(&row, w->options.csv))
        return false;
    show_progress(row.end, (double)w->recording.length / rate);
    return true;
}

static bool report_all(struct watch *w)
{
    while (feed_advance(&w->feed))
        if (!report_window(w))
            return false;
    return feed_check_end(&w->feed);
}

static bool explained(bool ok)
{
    hide_progress();
    if (!ok)
        note("%s", failure());
    return ok;
}

int main(int argc, char **argv)
{
    struct watch w = {0};
    if (!explained(options_parse(&w.options, argc, argv)))
        return 2;
    if (w.options.help)
        return fputs(HELP, stdout) < 0;
    if (w.options.version)
        return printf("mtgqst-watch %s\n", mtgqst_version_string()) < 0;
    const bool ran = explained(set_up(&w) && report_all(&w));
    const bool drawn = explained(plot_finish(&w.plot)); /* of a cut file too */
    tear_down(&w);
    return ran && drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
