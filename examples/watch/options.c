#include "options.h"

#include "failure.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One of the three pointers says where the option goes. */
struct rule {
    const char *name;
    bool *flag;
    const char **text;
    double *number;
    enum range { ANY, NOT_NEGATIVE, POSITIVE, FRACTION } range;
};

/* Returns what follows the number, or NULL if there is none. */
static const char *take_number(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && isfinite(*value) ? end : NULL;
}

static bool set_number(const struct rule *rule, const char *text)
{
    const char *rest = take_number(text, rule->number);
    if (!rest || *rest)
        return FAIL("--%s is '%s'; it must be a plain number, such as 2.5 or 1e6", rule->name,
                    text);
    const double value = *rule->number;
    const bool within[] = {true, value >= 0, value > 0, value > 0 && value < 1};
    const char *wanted[] = {"", "0 or more", "above 0", "above 0 and below 1"};
    return within[rule->range] ||
           FAIL("--%s is %s; it must be %s", rule->name, text, wanted[rule->range]);
}

static bool set_band(struct options *options, const char *text)
{
    const char *rest = take_number(text, &options->low);
    rest = rest && *rest == ':' ? take_number(rest + 1, &options->high) : NULL;
    if (!rest || *rest || options->low < 0 || options->high <= options->low)
        return FAIL("--band is '%s'; it must be LOW:HIGH in Hz, such as 300:3400", text);
    return true;
}

static bool apply(const struct rule *rule, const char *text)
{
    if (rule->flag)
        *rule->flag = true;
    if (rule->text)
        *rule->text = text;
    return !rule->number || set_number(rule, text);
}

static bool read_arguments(struct options *o, int argc, char **argv)
{
    const char *band = NULL;
    const struct rule rules[] = {
        {"positions", .text = &o->positions},
        {"format", .text = &o->format},
        {"noise", .text = &o->noise},
        {"plot", .text = &o->plot},
        {"band", .text = &band},
        {"rate", .number = &o->rate, POSITIVE},
        {"carrier", .number = &o->carrier, NOT_NEGATIVE},
        {"speed", .number = &o->speed, POSITIVE},
        {"frame", .number = &o->frame, POSITIVE},
        {"window", .number = &o->window, POSITIVE},
        {"hop", .number = &o->hop, POSITIVE},
        {"bearing", .number = &o->bearing, ANY},
        {"tolerance", .number = &o->tolerance, NOT_NEGATIVE},
        {"presence", .number = &o->presence, FRACTION},
        {"alpha", .number = &o->alpha, FRACTION},
        {"compass", .flag = &o->compass},
        {"remove-dc", .flag = &o->remove_dc},
        {"csv", .flag = &o->csv},
        {"help", .flag = &o->help},
        {"version", .flag = &o->version},
    };
    enum { RULES = sizeof rules / sizeof *rules, FIRST_CODE = 256 };
    struct option known[RULES + 1] = {{0}};
    for (int i = 0; i < RULES; i++) {
        known[i] = (struct option){rules[i].name, rules[i].flag ? no_argument : required_argument,
                                   NULL, FIRST_CODE + i};
        if (rules[i].number)
            *rules[i].number = NAN;
    }
    for (int code; (code = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (code == 'h')
            o->help = true;
        else if (code < FIRST_CODE) /* getopt has said why */
            return FAIL("see --help for the options");
        else if (!apply(&rules[code - FIRST_CODE], optarg))
            return false;
    }
    return !band || set_band(o, band);
}

static bool check_complete(const struct options *options)
{
    if (!options->positions)
        return FAIL("give --positions, a table of each sensor's x and y; see --help");
    if (isnan(options->speed))
        return FAIL("give --speed in metres a second: 343 for sound in air, 299792458 for radio");
    if (!isnan(options->tolerance) && isnan(options->bearing))
        return FAIL("--tolerance needs a --bearing to lie around");
    if (options->noise && strcmp(options->noise, "-") == 0 && strcmp(options->recording, "-") == 0)
        return FAIL("the recording and --noise cannot both come from standard input");
    return true;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.low = NAN, .high = NAN};
    if (!read_arguments(options, argc, argv))
        return false;
    if (options->help || options->version)
        return true;
    if (argc - optind != 1)
        return FAIL("give one recording, not %d; see --help", argc - optind);
    options->recording = argv[optind];
    if (isnan(options->alpha))
        options->alpha = 0.01;
    return check_complete(options);
}
