/* Every kind of recording, whole and damaged, and the command line. */
#include "bench.h"

#include <fcntl.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define AT_40 " --bearing 40 --tolerance 2"

static void simulate_windows(struct scene scene, size_t windows)
{
    simulate(&scene, windows * WINDOW);
}

static void assert_same_output(const char *command)
{
    const struct outcome before = outcome;
    assert_runs(command, before.count);
    ck_assert_str_eq(outcome.output, before.output);
}

/* The formats differ only in rounding, which is far below the noise. */
static void assert_near_bearings(const char *command)
{
    const struct outcome exact = outcome;
    assert_runs(command, exact.count);
    assert_rows(0, exact.count, "consistent", 40);
    for (int i = 0; i < exact.count; i++)
        ck_assert_double_eq_tol(outcome.rows[i].bearing, exact.rows[i].bearing,
                                exact.rows[i].error);
}

static const char *const RAW[] = {"cf32",    "cf64_be", "cf32_be", "ci16", "ci16_be", "cu8", "ci8",
                                  "cu16_le", "ci32_le", "cu32_be", "rf32", "ri16_be", "ru8"};

START_TEST(raw_formats_agree_from_a_file_a_pipe_and_sigmf)
{
    const bool iq = RAW[_i][0] == 'c';
    simulate_windows(iq ? iq_scene() : sound_scene(), 3);
    write_raw("exact", iq ? "cf64" : "rf64");
    write_raw("a.sigmf-data", RAW[_i]);
    char text[512];
    const char *watch = iq ? WATCH_IQ : WATCH "--rate 8000";
    (void)snprintf(text, sizeof text, "%s exact --format %cf64" AT_40, watch, RAW[_i][0]);
    assert_runs(text, 3);
    (void)snprintf(text, sizeof text, "cat a.sigmf-data | %s - --format %s" AT_40, watch, RAW[_i]);
    assert_near_bearings(text);
    (void)snprintf(text, sizeof text,
                   "{\"global\": {\"core:datatype\": \"%s\", \"core:sample_rate\": 8000, "
                   "\"core:num_channels\": 4}, \"captures\": [{\"core:frequency\": %d}]}",
                   RAW[_i], iq ? 1000 : 0);
    write_text("a.sigmf-meta", text);
    assert_same_output(_i % 2 ? WATCH "a.sigmf-meta" AT_40 : WATCH "a.sigmf-data" AT_40);
}
END_TEST

static const struct {
    int format;
    bool streams;
} SOUND[] = {
    {SF_FORMAT_WAV | SF_FORMAT_PCM_16, true},   {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, true},
    {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, true},  {SF_FORMAT_AU | SF_FORMAT_FLOAT, true},
    {SF_FORMAT_W64 | SF_FORMAT_PCM_32, true},   {SF_FORMAT_RF64 | SF_FORMAT_PCM_16, false},
    {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, false},
};

START_TEST(sound_formats_agree_and_a_cut_is_noticed)
{
    simulate_windows(sound_scene(), 6);
    write_raw("exact", "rf64");
    write_sound("sound", SOUND[_i].format);
    assert_runs(WATCH "exact --format rf64 --rate 8000" AT_40, 6);
    assert_near_bearings(WATCH "sound" AT_40);
    const struct outcome whole = outcome;
    if (SOUND[_i].streams)
        assert_same_output("cat sound | " WATCH "-" AT_40);
    else
        assert_fails("cat sound | " WATCH "-" AT_40, "a pipe must carry");
    assert_fails("head -c $(($(wc -c <sound) * 3 / 4)) sound >cut; " WATCH "cut" AT_40,
                 "header promises");
    ck_assert_int_ge(outcome.count, 4);
    for (int i = 0; i < 4; i++)
        ck_assert(outcome.rows[i].bearing == whole.rows[i].bearing);
}
END_TEST

START_TEST(a_wav_stream_is_cut_only_if_it_stated_its_length)
{
    simulate_windows(sound_scene(), 3);
    write_sound("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    assert_fails("head -c 32812 a.wav | " WATCH "-", "promises 6144 samples a channel, and 4096");
    ck_assert_int_eq(outcome.count, 2);
    assert_runs(WATCH "a.wav", 3);
    assert_same_output("{ head -c 40 a.wav; printf '\\377\\377\\377\\377'; tail -c +45 a.wav; } | "
                       "tee b.wav | " WATCH "-");
    assert_same_output(WATCH "b.wav");
}
END_TEST

START_TEST(a_sound_file_can_hold_iq_pairs)
{
    simulate_windows(iq_scene(), 2);
    write_sound("iq.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    assert_runs(WATCH "iq.wav --carrier 1000" AT_40, 2);
    assert_rows(0, 2, "consistent", 40);
}
END_TEST

START_TEST(a_cut_raw_file_keeps_its_rows)
{
    simulate_windows(iq_scene(), 3);
    write_raw("iq", "cf32");
    assert_fails("head -c 131077 iq | " WATCH_IQ "- --format cf32" AT_40, "5 of its 32 bytes");
    ck_assert_int_eq(outcome.count, 2);
    assert_rows(0, 2, "consistent", 40);
}
END_TEST

static const struct {
    const char *command, *words;
} REFUSED[] = {
    {"\"$WATCH\"", "one recording"},
    {"\"$WATCH\" a.wav", "--positions"},
    {"\"$WATCH\" a.wav --positions p.csv", "--speed"},
    {WATCH "a.wav --loud", "--loud"},
    {WATCH "none.wav", "none.wav: No such file"},
    {WATCH "iq", "--format"},
    {WATCH "iq --format cf32", "--rate"},
    {WATCH "iq --format cf32 --rate 8000", "--carrier"},
    {WATCH_IQ "iq --format float", "'float'"},
    {WATCH_IQ "a.wav --format ci16", "states its own"},
    {WATCH_IQ "- --format cf32", "holds 0 samples"},
    {WATCH_IQ "iq --format cf32 --band 0:6000", "Nyquist range"},
    {WATCH "a.wav --carrier 1000", "use --band"},
    {WATCH "b.sigmf-data", "b.sigmf-meta: No such file"},
    {"head -n 3 p.csv >q.csv; " WATCH "a.wav --positions q.csv", "4 channels, but q.csv lists 3"},
    {WATCH "a.wav --band 300:5000", "5000 Hz, above the Nyquist frequency of 4000"},
    {WATCH "a.wav --band 300-3400", "LOW:HIGH"},
    {WATCH "a.wav --band 310:320 --frame 32", "250 Hz apart"},
    {WATCH "a.wav --frame 100.5", "whole number"},
    {WATCH "a.wav --frame 1e6", "the limit is 8192"},
    {WATCH "a.wav --window 1e30", "must hold"},
    {WATCH "a.wav --window 0,5", "'0,5'"},
    {WATCH "a.wav --hop 1e-9", "--hop"},
    {WATCH "a.wav --alpha 5", "below 1"},
    {WATCH "a.wav --presence 0.1", "1/4"},
    {WATCH "a.wav --tolerance 1", "needs a --bearing"},
    {WATCH "a.wav --bearing 40 --tolerance 60", "degrees would fit"},
    {WATCH "a.wav --speed 3e8", "check --speed"},
    {WATCH "a.wav --plot a.wav", ".png"},
    {WATCH "a.wav >/dev/full", "cannot write"},
};

START_TEST(a_mistake_is_named)
{
    simulate_windows(sound_scene(), 1);
    write_sound("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    write_raw("iq", "cf32");
    assert_fails(REFUSED[_i].command, REFUSED[_i].words);
    ck_assert_str_eq(outcome.output, "");
}
END_TEST

START_TEST(the_example_in_the_help_runs)
{
    run("\"$SIMULATE_FAN\" long.wav && head -c 64044 long.wav >fan.wav; \"$WATCH\" --help >help &&"
        " grep -E '^    (x,y|-?0.05)' help >mics.csv &&"
        " \"$WATCH\" $(sed -n 's/^    mtgqst-watch \\(.*343\\)$/\\1/p' help)");
    ck_assert_ptr_nonnull(strstr(outcome.output, " bearing_error\n"));
    ck_assert_ptr_nonnull(strstr(outcome.output, " tracked "));
    ck_assert_int_eq(times_said("using --band"), 1);
    ck_assert_int_eq(times_said("\r"), 0); /* no progress off a terminal */
}
END_TEST

START_TEST(a_terminal_shows_progress)
{
    simulate_windows(sound_scene(), 2);
    write_sound("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    char text[1024];
    (void)snprintf(text, sizeof text, WATCH "a.wav 2>%s", ptsname(terminal));
    assert_runs(text, 2);
    size_t size = 0;
    for (ssize_t got; (got = read(terminal, text + size, sizeof text - 1 - size)) > 0;)
        size += (size_t)got;
    text[size] = '\0';
    ck_assert_ptr_nonnull(strstr(text, " 50% of 0.512 s"));
    ck_assert_int_eq(close(terminal), 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_on_bench("inputs", &tests);
    tcase_add_loop_test(tests, raw_formats_agree_from_a_file_a_pipe_and_sigmf, 0, COUNT_OF(RAW));
    tcase_add_loop_test(tests, sound_formats_agree_and_a_cut_is_noticed, 0, COUNT_OF(SOUND));
    tcase_add_test(tests, a_wav_stream_is_cut_only_if_it_stated_its_length);
    tcase_add_test(tests, a_sound_file_can_hold_iq_pairs);
    tcase_add_test(tests, a_cut_raw_file_keeps_its_rows);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(REFUSED));
    tcase_add_test(tests, the_example_in_the_help_runs);
    tcase_add_test(tests, a_terminal_shows_progress);
    return suite;
}
