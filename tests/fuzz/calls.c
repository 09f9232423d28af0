/* Any sequence of calls on two tests, with good and bad arguments. A failed call must leave the
 * stream's saved form as it was, every state must load again, and every result must make sense. */
#include "fuzz.h"
#include "support/setups.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { COUNT = 2200, MOST_CALLS = 16 };

static struct origin {
    mtgqst_test *test;
    struct record record;
} origins[SETUP_COUNT];

struct session {
    struct input input;
    const struct setup *setup;
    struct record record;
    mtgqst_test *tests[2];
};

static double take_number(struct input *input)
{
    static const double odd[] = {0,     1,     -1,      0.7,          0.2,       M_PI / 2, 1e-3,
                                 1e-20, 1e-42, 1e-160,  DBL_TRUE_MIN, 1e3,       1e20,     1e37,
                                 1e135, 1e160, DBL_MAX, INFINITY,     -INFINITY, NAN};
    const size_t choice = take_below(input, 256);
    return choice < sizeof odd / sizeof *odd ? odd[choice] : ((double)choice - 128) / 64;
}

/* A piece of the record with a stretch of it scaled, in any format and layout. */
static struct packed take_samples(struct session *session, size_t most)
{
    struct input *input = &session->input;
    const size_t count = take_below(input, take_below(input, 8) == 7 ? most : 100);
    const size_t first = take_below(input, 100);
    const struct record piece = record_copy(record_part(session->record, first, first + count));
    const size_t end = count - take_below(input, count + 1);
    record_scale(record_part(piece, take_below(input, end + 1), end), take_number(input));
    struct packing packing = {.format = (mtgqst_format)(1 + take_below(input, 6))};
    packing.layout = (mtgqst_layout)take_below(input, 3);
    packing.gap = packing.misalignment = take_below(input, 3);
    if (packing.format == MTGQST_CI16 || packing.format == MTGQST_I16)
        record_round(piece);
    const struct packed packed = record_pack(piece, packing);
    record_free(piece);
    return packed;
}

static mtgqst_status check_result(mtgqst_status status, const mtgqst_result *result)
{
    if (status != MTGQST_OK)
        return status;
    EXPECT(result->statistic >= 0 && isfinite(result->statistic));
    EXPECT(result->p_value >= 0 && result->p_value <= 1);
    EXPECT(result->share >= 0 && result->share <= 1 && !isnan(result->presence));
    EXPECT(result->effective_count >= 0 && isfinite(result->effective_count));
    EXPECT((result->verdict == MTGQST_REJECTED) == (result->statistic > result->threshold));
    EXPECT(isfinite(result->offset[0]) && result->offset_error[0] >= 0);
    return status;
}

static mtgqst_status call_with_samples(struct session *session, mtgqst_test *test, size_t call)
{
    const struct packed packed = take_samples(session, call < 3 ? COUNT - 100 : 200);
    const mtgqst_samples *samples = &packed.samples;
    static double out[4 * 200];
    mtgqst_result result;
    mtgqst_status status = MTGQST_OK;
    if (call < 2)
        status = mtgqst_test_push(test, samples);
    else if (call == 2)
        status = check_result(mtgqst_test_run(test, samples, &result), &result);
    else if (call == 3)
        status = mtgqst_test_tune(test, samples);
    else if (call == 4)
        status = mtgqst_test_score(test, samples, NULL, out);
    else if (call == 5)
        status = mtgqst_test_matrices(test, samples, NULL, NULL, NULL, out, NULL);
    else if (call == 6)
        status = mtgqst_test_influence(test, samples, samples, out);
    else if (call == 7)
        status = mtgqst_test_check(test, samples, &(mtgqst_check){0});
    else if (call == 8)
        status = mtgqst_test_estimate(test, samples, NULL, out, out + 2, NULL);
    else
        status = mtgqst_test_scan(test, samples, (const double[]){0.5, 0},
                                  (const double[]){1.1, 0.4}, out, out + 2, NULL);
    EXPECT(call < 8 || status != MTGQST_OK || (isfinite(out[0]) && isfinite(out[1])));
    packed_free(packed);
    return status;
}

static mtgqst_status call_setter(struct input *input, mtgqst_test *test, size_t call)
{
    const size_t size = take_below(input, 256);
    double numbers[2];
    numbers[0] = take_number(input);
    numbers[1] = take_number(input);
    switch (call) {
    case 0:
        return mtgqst_test_set_alpha(test, numbers[0]);
    case 1:
        return mtgqst_test_set_block_length(test, size);
    case 2:
        return mtgqst_test_set_tolerance(test, size ? numbers : NULL);
    case 3:
        return mtgqst_test_set_presence_floor(test, numbers[0]);
    case 4: /* a wider finite box is valid, but slow to scan */
        for (size_t i = 0; i < 2; i++)
            numbers[i] *= fabs(numbers[i]) > 2 ? INFINITY : 1;
        return mtgqst_test_set_nuisance(test, size % 3, numbers[0], numbers[1]);
    case 5:
        return mtgqst_test_set_theta0(test, numbers);
    case 6:
        return mtgqst_test_set_isa(test, (mtgqst_isa)(size % 5));
    case 7:
        return mtgqst_test_set_threads(test, size % 3, NULL, NULL);
    case 8:
        return mtgqst_test_set_window(test, size * take_below(input, 9), size);
    case 9:
        return mtgqst_test_set_start(test, size << take_below(input, 50));
    default:
        return mtgqst_test_tune(test, NULL);
    }
}

static unsigned char *save(mtgqst_test *test, size_t *size)
{
    EXPECT(!mtgqst_test_save(test, NULL, 0, size));
    unsigned char *bytes = malloc(*size);
    EXPECT(!mtgqst_test_save(test, bytes, *size, size));
    return bytes;
}

static void make_call(struct session *session)
{
    const size_t choice = take_below(&session->input, 56), call = choice / 2;
    mtgqst_test *test = session->tests[choice % 2], **other = &session->tests[1 - choice % 2];
    mtgqst_status status = MTGQST_OK;
    mtgqst_result result;
    size_t sizes[2];
    unsigned char *before = save(test, &sizes[0]);
    if (call < 10) {
        status = call_with_samples(session, test, call);
    } else if (call < 21) {
        status = call_setter(&session->input, test, call - 10);
    } else if (call < 23) {
        EXPECT(!check_result(mtgqst_test_result(test, &result), &result));
    } else if (call == 23) {
        EXPECT(!mtgqst_test_load(test, before, sizes[0]));
    } else if (call == 24) {
        EXPECT(mtgqst_test_load(*other, before, sizes[0]) != MTGQST_ERROR_ARGUMENT);
    } else if (call == 25) {
        mtgqst_test_destroy(*other);
        EXPECT(!mtgqst_test_clone(other, test));
    } else if (call == 26) {
        EXPECT(!mtgqst_test_result(*other, &result));
        status = mtgqst_test_set_start(test, result.start + result.count);
    } else {
        status = mtgqst_test_merge(test, *other);
    }
    if (status != MTGQST_OK) {
        unsigned char *after = save(test, &sizes[1]);
        EXPECT(*mtgqst_last_error() && sizes[0] == sizes[1] && !memcmp(before, after, sizes[0]));
        free(after);
    }
    free(before);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct session session = {.input = {bytes, size}};
    const size_t index = take_below(&session.input, SETUP_COUNT);
    struct origin *origin = &origins[index];
    session.setup = &SETUPS[index];
    if (!origin->test) {
        EXPECT(!setup_create(&origin->test, session.setup, NULL));
        origin->record = setup_record(session.setup, 1, COUNT);
    }
    session.record = origin->record;
    for (int i = 0; i < 2; i++)
        EXPECT(!mtgqst_test_clone(&session.tests[i], origin->test));
    for (int calls = 0; calls < MOST_CALLS && session.input.left > 0; calls++)
        make_call(&session);
    for (int i = 0; i < 2; i++)
        mtgqst_test_destroy(session.tests[i]);
    return 0;
}
