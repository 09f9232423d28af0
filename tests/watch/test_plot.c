#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PLOT WATCH_IQ "r --format cf32 --plot "

static void record(void)
{
    struct scene scene = iq_scene();
    simulate(&scene, (size_t)2 * WINDOW);
    write_raw("r", "cf32");
}

static void assert_holds(const char *command)
{
    assert_runs(command, 0);
}

START_TEST(each_kind_of_picture_is_drawn)
{
    record();
    assert_runs(PLOT "a.PNG --bearing 40", 2);
    ck_assert_str_eq(outcome.errors, "");
    assert_holds("head -c 4 a.PNG | grep -q PNG");
    assert_runs(PLOT "a.pdf", 2);
    ck_assert_str_eq(outcome.errors, "");
    assert_holds("head -c 4 a.pdf | grep -q PDF");
    assert_runs(PLOT "a.svg --bearing 50 --compass --tolerance 2", 2);
    assert_holds("grep -q 'compass bearing' a.svg && grep -q 'offset from 50' a.svg");
}
END_TEST

START_TEST(rows_without_a_bearing_are_drawn)
{
    record();
    assert_runs("head -c 65536 /dev/zero >r; " PLOT "a.svg --bearing 40", 1);
    ck_assert_str_eq(outcome.errors, "");
    assert_holds("grep -q '</svg>' a.svg");
}
END_TEST

static const char *const NAMES[] = {"|touch ran #.svg",
                                    "a'; system 'touch ran'; '.svg",
                                    "`touch ran`$(touch ran).svg",
                                    "a\"\n!touch ran\n.svg",
                                    "-e.svg",
                                    "~ü @x%s\\.svg"};

START_TEST(a_name_is_only_a_name)
{
    record();
    ck_assert_int_eq(setenv("NAME", NAMES[_i], 1), 0);
    assert_runs("mv r \"./$NAME.iq\"; " WATCH_IQ "--format cf32 --plot \"$NAME\" -- \"$NAME.iq\"",
                2);
    ck_assert_int_ne(access("ran", F_OK), 0);
    assert_holds("grep -q '</svg>' \"./$NAME\"");
}
END_TEST

START_TEST(a_cut_file_is_drawn_as_far_as_it_goes)
{
    record();
    assert_fails("echo >>r; " PLOT "a.svg", "cut");
    assert_holds("grep -q '</svg>' a.svg");
}
END_TEST

START_TEST(a_failure_keeps_the_old_picture)
{
    record();
    write_text("a.svg", "old");
    assert_fails("PATH=/none " PLOT "a.svg", "needs gnuplot");
    assert_fails(PLOT "a.svg --bearing 40 --tolerance 170", "--tolerance");
    assert_holds("grep -qx old a.svg");
    assert_fails(PLOT "none/a.svg", "none/a.svg: No such file");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_on_bench("plot", &tests);
    tcase_add_test(tests, each_kind_of_picture_is_drawn);
    tcase_add_test(tests, rows_without_a_bearing_are_drawn);
    tcase_add_loop_test(tests, a_name_is_only_a_name, 0, COUNT_OF(NAMES));
    tcase_add_test(tests, a_cut_file_is_drawn_as_far_as_it_goes);
    tcase_add_test(tests, a_failure_keeps_the_old_picture);
    return suite;
}
