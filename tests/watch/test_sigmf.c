#include "failure.h"
#include "sigmf.h"
#include "support/suite.h"

#define META(global, captures)                                                                     \
    "{\"global\": {\"core:datatype\": \"ci16_be\"" global "}, \"captures\": [" captures "]}"

START_TEST(fields_are_read)
{
    static const char text[] =
        "\ufeff" META(", \"core:num_channels\": 4, \"core:sample_rate\": 2.4e6, \"a\": \"\xe9\"",
                      "{\"core:frequency\": 433920000}, {\"core:frequency\": 4.3392e8}");
    struct sigmf sigmf;
    ck_assert_msg(sigmf_parse(&sigmf, text, strlen(text)), "%s", failure());
    ck_assert(sigmf.channels == 4 && sigmf.rate == 2400000 && sigmf.carrier == 433920000);
    ck_assert(sigmf.encoding.format == MTGQST_CI16 && sigmf.encoding.big_endian);
}
END_TEST

START_TEST(absent_fields_stay_unknown)
{
    struct sigmf sigmf;
    ck_assert(sigmf_parse(&sigmf, META("", ""), strlen(META("", ""))));
    ck_assert(sigmf.channels == 1 && isnan(sigmf.rate) && isnan(sigmf.carrier));
}
END_TEST

static const struct {
    const char *text, *words;
} REFUSED[] = {
    {"", "not valid JSON"},
    {"[]", "core:datatype"},
    {"{\"global\": {\"core:datatype\": \"cf16_le\"}}", "'cf16_le'"},
    {"{\"global\": {\"core:datatype\": \"\"}}", "''"},
    {META(", \"core:datatype\": \"cu8\"", ""), "duplicate"},
    {META(", \"core:num_channels\": 2.5", ""), "2.5"},
    {META(", \"core:num_channels\": 1e30", ""), "1e+30"},
    {META(", \"core:sample_rate\": \"fast\"", ""), "core:sample_rate"},
    {META(", \"core:sample_rate\": 0", ""), "core:sample_rate"},
    {META(", \"core:trailing_bytes\": 8", ""), "core:trailing_bytes"},
    {META(", \"core:dataset\": \"take.wav\"", ""), "take.wav"},
    {META(", \"core:extensions\": [{\"name\": \"zip\", \"optional\": false}]", ""), "'zip'"},
    {META("", "{\"core:header_bytes\": 44}"), "core:header_bytes"},
    {META("", "{\"core:frequency\": 100}, {\"core:frequency\": 200}"), "from 100 to 200"},
};

START_TEST(what_cannot_be_read_names_the_cause)
{
    struct sigmf sigmf;
    ck_assert(!sigmf_parse(&sigmf, REFUSED[_i].text, strlen(REFUSED[_i].text)));
    ck_assert_msg(strstr(failure(), REFUSED[_i].words), "%s", failure());
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("sigmf", &tests);
    tcase_add_test(tests, fields_are_read);
    tcase_add_test(tests, absent_fields_stay_unknown);
    tcase_add_loop_test(tests, what_cannot_be_read_names_the_cause, 0, COUNT_OF(REFUSED));
    return suite;
}
