#include "failure.h"
#include "positions.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

static const double WANTED[3][2] = {{0.5, -0.25}, {-1.5, 2}, {0, 0.125}};

static const char *const SAME[] = {
    "x,y\n0.5,-0.25\n-1.5,2\n0,0.125\n",
    "0.5,-0.25\n-1.5,2\n0,0.125",
    "0.5,-0.25,1\r-1.5,2,1\r0,0.125,1\r",
    "\ufeffName;X;Y\r\nM1;0,5;-0,25\r\nM2;-1,5;2\r\nM3;0;0,125\r\n;;\r\n\r\n",
    "0,5;-0,25\n-1,5;2\n0;0,125\n",
    "0,5\t-0,25\n-1,5\t2\n0\t0,125\n",
    "0,5 -0,25\n-1,5 2\n0 0,125\n",
    "x;y\n0.5;-0.25\n-1.5;2\n0;0.125\n",
    "x,y\n\"0,5\",\"-0,25\"\n\"-1,5\",2\n0,\"0,125\"\n",
    "Roof array, 3, 2020\n\nz (m)\ty (m)\tx (m)\n0\t-2.5e-1\t+.5\n\t2\t-1.5\n0\t0.125\t0\n",
    "The roof array\nmic 1, 0.5, -0.25\nmic 2, -1.5, 2\nmic 3, 0, 0.125\nSurveyed in May\n",
    "0.5,-0.25,left\n-1.5,2,\"right, high\"\n0,0.125,\n",
    "sep=;\nid;north;east\n7;-0,25;0,5\n3;2;-1,5\n9;0,125;0\n",
    "1,0.5,-0.25,0\n2,-1.5,2,0\n3,0,0.125,0\n",
    ",x,y\n0,0.5,-0.25\n1,-1.5,2\n2,0,0.125\n",
    "# x y\n 5.0e-01  -2.5e-01\n-1.5e+00   2.0e+00\n# 9 9\n 0.0e+00   1.25e-01\n",
    "name,x,y\n#1,0.5,-0.25\n#2,-1.5,2\n# spare,9,9\n#3,0,0.125\n",
    "x_mm,Y position in cm,x error\n500,-25,1\n-1500,200,1\n0,12.5,1\n",
    "name;x (mm);y (mm)\na;500;-250\nb;-1.500,0;2 000,000\nc;0;125\nTotal;-1000;1875\n",
    "x,y\nmm,[mm]\n500,-250\n-1500,2000\n0,125\n",
    "x,y\n0.5\u00a0,\u22120.25\n\u22121.5,2\n0,0.125\n",
    "name,x,y\nS\xfc\x64,0.5,-0.25\n5\" horn,-1.5,2\n\"two\nlines\",0,0.125\n",
};

static void assert_wanted(const char *bytes, size_t size)
{
    struct positions positions;
    ck_assert_msg(positions_parse(&positions, bytes, size), "%s", failure());
    ck_assert_uint_eq(positions.count, 3);
    for (size_t k = 0; k < 3; k++)
        for (size_t axis = 0; axis < 2; axis++)
            ASSERT_CLOSE(positions.xyz[3 * k + axis], WANTED[k][axis], 1e-15);
    positions_free(&positions);
}

START_TEST(every_form_gives_the_same_sensors)
{
    assert_wanted(SAME[_i], strlen(SAME[_i]));
}
END_TEST

START_TEST(utf16_gives_the_same_sensors)
{
    static const uint_least16_t text[] = u"\ufeffx\ty\r\n0.5\t-0.25\r\n-1.5\t2\r\n0\t0.125\r\n";
    assert_wanted((const char *)text, sizeof text - sizeof *text);
}
END_TEST

static const struct {
    const char *text, *words;
} REFUSED[] = {
    {"", "no line holds"},
    {"x,y\n1,2\n", "lists 1"},
    {"x,y\n1,2\n1,2\n", "same x and y"},
    {"x,y\r\n\r\n1,2\r\n3,oops\r\n", "line 4: y is 'oops'"},
    {"name,x,y\na,1,2\nb,3,4\nc,,\n", "line 4: x is ''"},
    {"x,y\n1,2\n3,4\n5 6\n", "line 4"},
    {"x,y\n1,2\nnan,4\n", "'nan'"},
    {"x,y\n1,2\n1e300,4\n", "'1e300'"},
    {"x,y\n1,2\n#DIV/0!,4\n5,6\n", "line 3"},
    {"O.5,1\n2,3\n4,5\n", "line 1"},
    {"1,0.5,0.5\n2,0.5,1\n3,1,1\n", "sensor numbers or a coordinate"},
    {"0,5,0,5\n1,5,0,5\n7,5,2,5\n", "semicolons"},
    {"x,y\n0,5,0,5\n1,5,0,5\n", "line 2 has 4 cells"},
    {"lat,lon\n39.47,-110.74\n39.48,-110.75\n", "'lat'"},
    {"x (µm),y (µm)\n1,2\n3,4\n", "µm"},
    {"x,y,east\n1,2,3\n4,5,6\n", "'x' and 'east'"},
    {"channel,x,y\n2,0,0\n1,1,1\n", "order"},
    {"x,y\n\"1,250\",0\n0,\"2,500\"\n", "thousands"},
    {"x;y\n1.250;0,5\n0;2\n", "one decimal mark"},
    {"x,y,name\n1,2,a\n3,4,\"b\n5,6,c\n", "never closed"},
};

START_TEST(a_doubtful_file_names_the_cause)
{
    struct positions positions;
    ck_assert(!positions_parse(&positions, REFUSED[_i].text, strlen(REFUSED[_i].text)));
    ck_assert_msg(strstr(failure(), REFUSED[_i].words), "%s", failure());
    ck_assert_ptr_null(positions.xyz);
}
END_TEST

START_TEST(damaged_files_give_finite_sensors_or_a_message)
{
    unsigned short random[3] = {1, 2, 3};
    for (int trial = 0; trial < 3000; trial++) {
        char text[256];
        const size_t size = (size_t)snprintf(text, sizeof text, "%s", SAME[trial % COUNT_OF(SAME)]);
        static const char damage[] = "\"\n,;\t #.-e1\xff";
        for (int i = 0; i < 3; i++)
            text[(size_t)nrand48(random) % size] = damage[(size_t)nrand48(random) % sizeof damage];
        set_failure("%s", "");
        struct positions positions;
        ck_assert(positions_parse(&positions, text, size) ? positions.count >= 2 : *failure());
        for (size_t i = 0; i < 3 * positions.count; i++)
            ck_assert(isfinite(positions.xyz[i]));
        positions_free(&positions);
    }
}
END_TEST

START_TEST(an_endless_file_is_refused)
{
    struct positions positions;
    ck_assert(!positions_read(&positions, "/dev/zero"));
    ck_assert_ptr_nonnull(strstr(failure(), "limit"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("positions", &tests);
    tcase_add_loop_test(tests, every_form_gives_the_same_sensors, 0, COUNT_OF(SAME));
    tcase_add_test(tests, utf16_gives_the_same_sensors);
    tcase_add_loop_test(tests, a_doubtful_file_names_the_cause, 0, COUNT_OF(REFUSED));
    tcase_add_test(tests, damaged_files_give_finite_sensors_or_a_message);
    tcase_add_test(tests, an_endless_file_is_refused);
    return suite;
}
