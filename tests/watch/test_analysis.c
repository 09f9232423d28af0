/* Verdicts and bearings on scenes whose truth is known. */
#include "bench.h"

#include <stdio.h>

#define SOUND WATCH "r --format rf32 --rate 8000 "
#define IQ WATCH_IQ "r --format cf32 "
#define AT_40 "--bearing 40 --tolerance 2 "

/* Saves the take as the recording that SOUND and IQ read. */
static void save(void)
{
    write_raw("r", take.parts == 2 ? "cf32" : "rf32");
}

static void add_windows(struct scene *scene, size_t windows, double bearing, double level)
{
    scene->bearing = bearing;
    scene->level = level;
    simulate(scene, windows * WINDOW);
}

static void fill_channel(size_t channel, size_t first_window, size_t end_window, double gain,
                         double offset)
{
    for (size_t n = first_window * WINDOW; n < end_window * WINDOW; n++)
        for (size_t part = 0; part < take.parts; part++)
            sample_of(n, channel)[part] = gain * sample_of(n, channel)[part] + offset;
}

START_TEST(verdicts_follow_the_source)
{
    struct scene scene = _i ? iq_scene() : sound_scene();
    add_windows(&scene, 3, 40, 2);
    add_windows(&scene, 3, 50, 2);
    add_windows(&scene, 3, 50, 0);
    save();
    assert_runs(_i ? IQ AT_40 : SOUND AT_40, 9);
    assert_rows(0, 3, "consistent", 40);
    assert_rows(3, 6, "rejected", 50);
    assert_rows(6, 9, "no_source", NAN);
    ck_assert(outcome.rows[3].p_value < 0.01 && outcome.rows[3].statistic > 6.63);
    assert_runs(_i ? IQ "--compass --bearing -310 --tolerance 2"
                   : SOUND "--compass --bearing 50 --tolerance 2",
                9);
    assert_rows(0, 3, "consistent", 50);
    assert_rows(3, 6, "rejected", 40);
    assert_runs(_i ? IQ AT_40 "--presence 0.95" : SOUND AT_40 "--presence 0.95", 9);
    assert_rows(0, 3, "no_source", 40);
    assert_runs(_i ? IQ AT_40 "--alpha 1e-300" : SOUND AT_40 "--alpha 1e-300", 9);
    ck_assert_int_eq(rows_with("rejected"), 0);
}
END_TEST

START_TEST(the_whole_circle_is_tracked)
{
    struct scene scene = _i ? iq_scene() : sound_scene();
    for (int i = 0; i < 24; i++)
        add_windows(&scene, 1, 15 * i, 2);
    add_windows(&scene, 16, 0, 0);
    save();
    assert_runs(_i ? IQ : SOUND, 40);
    for (int i = 0; i < 24; i++)
        assert_rows(i, i + 1, "tracked", 15 * i);
    ck_assert_int_ge(rows_with("no_source"), 15);
    ck_assert(isnan(outcome.rows[0].statistic) && isnan(outcome.rows[0].p_value));
    assert_runs(_i ? IQ "--bearing 0" : SOUND "--bearing 0", 40);
    ck_assert_double_eq_tol(outcome.rows[12].bearing, 180, 3); /* where the scan's ends meet */
    ck_assert_int_eq(times_said("cannot tell"), 0);
}
END_TEST

START_TEST(a_short_window_cannot_rule_a_source_out)
{
    struct scene scene = sound_scene();
    add_windows(&scene, 2, 40, 0);
    save();
    assert_runs(SOUND "--frame 100", 2);
    assert_rows(0, 2, "inconclusive", NAN);
}
END_TEST

START_TEST(windows_overlap_skip_and_end_short)
{
    struct scene scene = iq_scene();
    simulate(&scene, 4 * WINDOW + WINDOW / 4);
    save();
    assert_runs(IQ, 5);
    ck_assert_int_eq(times_said("at 1.024 s: the last window holds only 0.064 s"), 1);
    const struct outcome plain = outcome;
    assert_runs(IQ "--hop 0.128", 8);
    ck_assert(outcome.rows[3].start == 0.384 && outcome.rows[6].bearing == plain.rows[3].bearing);
    assert_runs(IQ "--hop 0.768", 2);
    ck_assert(outcome.rows[1].start == 0.768 && outcome.rows[1].bearing == plain.rows[3].bearing);
}
END_TEST

START_TEST(a_band_picks_one_of_two_sources)
{
    struct scene low = _i ? iq_scene() : sound_scene(), high = low;
    low.low = 500, low.high = 900;
    high.low = 2000, high.high = 2600, high.bearing = 200, high.random[0]++;
    simulate(&low, (size_t)2 * WINDOW);
    static double first[2 * WINDOW * SENSORS * 2];
    memcpy(first, take.samples, sizeof first);
    take.count = 0;
    simulate(&high, (size_t)2 * WINDOW);
    for (int i = 0; i < COUNT_OF(first); i++)
        take.samples[i] += first[i];
    save();
    assert_runs(_i ? IQ "--band 500:900" : SOUND "--band 500:900", 2);
    assert_rows(0, 2, "tracked", 40);
    assert_runs(_i ? IQ "--band 2000:2600 --frame 45" : SOUND "--band 2000:2600 --frame 45", 2);
    assert_rows(0, 2, "tracked", 200);
}
END_TEST

static const struct {
    double gain, offset;
    const char *words;
} FAULTS[] = {{0, 0, "is dead"}, {0, 40, "is dead"}, {0.003, 0, "is dead"}, {0, NAN, "holds NaN"}};

START_TEST(a_dead_channel_is_left_out_while_it_is_dead)
{
    struct scene scene = _i % 2 ? iq_scene() : sound_scene();
    add_windows(&scene, 6, 40, 2);
    fill_channel(2, 2, 4, FAULTS[_i / 2].gain, FAULTS[_i / 2].offset);
    save();
    assert_runs(_i % 2 ? IQ AT_40 : SOUND AT_40, 6);
    assert_rows(0, 6, "consistent", 40);
    char words[64];
    (void)snprintf(words, sizeof words, "at 0.512 s: channel 3 of 4 %s", FAULTS[_i / 2].words);
    ck_assert_int_eq(times_said(words), 1);
    ck_assert_int_eq(times_said("at 1.024 s: channel 3 of 4 is back"), 1);
    ck_assert_int_eq(times_said("channel"), 2);
}
END_TEST

START_TEST(silence_and_a_lone_channel_give_no_bearing)
{
    struct scene scene = _i ? iq_scene() : sound_scene();
    add_windows(&scene, 3, 40, 2);
    for (size_t channel = 0; channel < SENSORS; channel++)
        fill_channel(channel, 0, channel ? 2 : 1, 0, 0);
    save();
    assert_runs(_i ? IQ AT_40 : SOUND AT_40, 3);
    ck_assert(isnan(outcome.rows[0].bearing) && isnan(outcome.rows[1].bearing));
    assert_rows(1, 2, "inconclusive", NAN);
    assert_rows(2, 3, "consistent", 40);
    ck_assert_int_eq(rows_with("consistent") + rows_with("rejected"), 1);
    ck_assert_int_eq(times_said("fewer than two"), 1);
}
END_TEST

START_TEST(a_line_reports_the_side_nearer_the_bearing)
{
    static const double xy[] = {0, 0, 0.04, 0, 0.08, 0, 0.12, 0};
    struct scene scene = _i ? iq_scene() : sound_scene();
    scene.xy = xy;
    add_windows(&scene, 4, 300, 3);
    save();
    assert_runs(_i ? IQ "--bearing 300 --tolerance 2" : SOUND "--bearing 300 --tolerance 2", 4);
    assert_rows(0, 4, "consistent", 300);
    ck_assert_int_eq(times_said("lie on a line"), 1);
    assert_runs(_i ? IQ : SOUND, 4);
    assert_rows(0, 4, "tracked", 60);
    assert_fails(_i ? IQ "--bearing 180" : SOUND "--bearing 180", "along the line");
}
END_TEST

/* On a line, a wrong wavelength moves the bearing. The bins are 125 Hz apart. */
START_TEST(a_loud_tone_between_bins_keeps_its_bearing)
{
    static const double xy[] = {0, 0, 0.04, 0, 0.08, 0, 0.12, 0};
    struct scene scene = _i % 2 ? iq_scene() : sound_scene();
    scene.xy = xy;
    add_windows(&scene, 2, 40, 0);
    const double frequency = 770 + 23 * _i, amplitude = _i < 4 ? 300 : 1e5;
    for (size_t n = 0; n < take.count; n++)
        for (size_t k = 0; k < SENSORS; k++) {
            const double cycles = (frequency - scene.carrier) * (double)n / RATE +
                                  frequency * xy[2 * k] * cos(40 * M_PI / 180) / scene.speed;
            for (size_t part = 0; part < take.parts; part++)
                sample_of(n, k)[part] += amplitude * (part ? sin : cos)(2 * M_PI * cycles);
        }
    save();
    assert_runs(_i % 2 ? IQ "--band 500:3000 --frame 64 --bearing 40 --tolerance 0.5"
                       : SOUND "--band 500:3000 --frame 64 --bearing 40 --tolerance 0.5",
                2);
    assert_rows(0, 2, "consistent", NAN);
    for (int i = 0; i < 2; i++)
        ck_assert_double_eq_tol(outcome.rows[i].bearing, 40, 0.1);
}
END_TEST

START_TEST(a_grating_lobe_reports_the_one_nearer_the_bearing)
{
    static const double xy[] = {0, 0, 0.343, 0, 0.343, 0.343, 0, 0.343};
    struct scene scene = iq_scene();
    scene.xy = xy;
    add_windows(&scene, 4, 60, 2);
    save();
    assert_runs(IQ "--bearing 120 --tolerance 2", 4);
    assert_rows(0, 4, "consistent", 120);
    ck_assert_int_eq(times_said("too far apart"), 1);
}
END_TEST

START_TEST(map_coordinates_change_nothing)
{
    struct scene scene = sound_scene();
    add_windows(&scene, 1, 40, 2);
    save();
    assert_runs(SOUND, 1);
    const double bearing = outcome.rows[0].bearing;
    write_text("p.csv", "easting,northing\n522000.05,4369000.04\n521999.94,4369000.05\n"
                        "521999.95,4368999.93\n522000.04,4368999.95\n");
    assert_runs(SOUND, 1);
    ck_assert_double_eq_tol(outcome.rows[0].bearing, bearing, 1e-3);
}
END_TEST

START_TEST(an_offset_is_removed_only_on_request)
{
    struct scene scene = iq_scene();
    scene.low = 1100, scene.high = 1200;
    add_windows(&scene, 2, 40, 2);
    add_windows(&scene, 2, 40, 0);
    for (size_t channel = 0; channel < SENSORS; channel++)
        fill_channel(channel, 0, 4, 1, 30 - 17 * (double)channel);
    for (size_t n = 0; n < take.count; n += 1000)
        sample_of(n, 1)[0] = 1e9;
    save();
    assert_runs(IQ AT_40 "--remove-dc", 4);
    assert_rows(0, 2, "consistent", 40);
    assert_rows(2, 4, "no_source", NAN);
    assert_runs(IQ AT_40, 4);
    ck_assert_int_eq(rows_with("consistent"), 0);
}
END_TEST

/* Adds a hum from 85 degrees that is louder than the source. */
static void add_hum(struct scene hum)
{
    static double wave[WINDOW * SENSORS * 2];
    hum.bearing = 85, hum.level = 4, hum.bursts = 0, hum.random[0] = (unsigned short)take.count;
    for (size_t start = 0; start < take.count; start += WINDOW) {
        scene_render(&hum, wave, WINDOW);
        for (size_t i = 0; i < take.parts * WINDOW * SENSORS; i++)
            sample_of(start, 0)[i] += wave[i];
    }
}

START_TEST(a_noise_recording_takes_out_coloured_noise)
{
    struct scene scene = _i ? iq_scene() : sound_scene();
    add_windows(&scene, 40, 40, 0);
    add_hum(scene);
    write_raw("noise", _i ? "cf32" : "rf32");
    take.count = 0;
    add_windows(&scene, 4, 40, 3);
    add_hum(scene);
    save();
    assert_runs(_i ? IQ AT_40 : SOUND AT_40, 4);
    for (int i = 0; i < 4; i++)
        ck_assert_double_gt(outcome.rows[i].bearing, 55);
    assert_runs(_i ? IQ AT_40 "--noise noise" : SOUND AT_40 "--noise noise", 4);
    assert_rows(0, 4, "consistent", 40);
    assert_fails(_i ? IQ "--noise /dev/null" : SOUND "--noise /dev/null", "/dev/null: it holds 0");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_on_bench("analysis", &tests);
    tcase_add_loop_test(tests, verdicts_follow_the_source, 0, 2);
    tcase_add_loop_test(tests, the_whole_circle_is_tracked, 0, 2);
    tcase_add_test(tests, a_short_window_cannot_rule_a_source_out);
    tcase_add_test(tests, windows_overlap_skip_and_end_short);
    tcase_add_loop_test(tests, a_band_picks_one_of_two_sources, 0, 2);
    tcase_add_loop_test(tests, a_dead_channel_is_left_out_while_it_is_dead, 0,
                        2 * COUNT_OF(FAULTS));
    tcase_add_loop_test(tests, silence_and_a_lone_channel_give_no_bearing, 0, 2);
    tcase_add_loop_test(tests, a_line_reports_the_side_nearer_the_bearing, 0, 2);
    tcase_add_loop_test(tests, a_loud_tone_between_bins_keeps_its_bearing, 0, 8);
    tcase_add_test(tests, a_grating_lobe_reports_the_one_nearer_the_bearing);
    tcase_add_test(tests, map_coordinates_change_nothing);
    tcase_add_test(tests, an_offset_is_removed_only_on_request);
    tcase_add_loop_test(tests, a_noise_recording_takes_out_coloured_noise, 0, 2);
    return suite;
}
