/* A stream with a sliding window. The source moves at snapshot 3000, and stops at 6000. */
#include "example.h"

enum { WINDOW = 1000, HOP = 500, BUFFER = 300, BUFFERS = 30 };

/* Buffers need not line up with hops, so cut each where a hop ends. No call to the library here
 * allocates or locks. */
static void on_buffer(mtgqst_test *test, const mtgqst_complex *x, size_t count)
{
    while (count > 0) {
        const size_t wanted = mtgqst_test_until_hop(test), taken = count < wanted ? count : wanted;
        const mtgqst_samples piece = {
            .data = x, .count = taken, .channels = SENSORS, .format = MTGQST_CF64};
        check(mtgqst_test_push(test, &piece));
        if (taken == wanted) {
            mtgqst_result result;
            check(mtgqst_test_result(test, &result));
            printf("%4d to %4d: %s\n", (int)result.start, (int)(result.start + result.count),
                   mtgqst_verdict_string(result.verdict));
        }
        x += taken * SENSORS;
        count -= taken;
    }
}

int main(void)
{
    const double theta0 = 20 * DEGREE;
    mtgqst_model *array = line_array();
    mtgqst_test *test;
    check(mtgqst_test_create(&test, array, NULL, &theta0));
    check(mtgqst_test_set_window(test, WINDOW, HOP));

    for (int start = 0; start < BUFFERS * BUFFER; start += BUFFER) {
        mtgqst_complex x[BUFFER * SENSORS];
        line_array_record(start < 3000 ? theta0 : theta0 + DEGREE, start < 6000 ? 1 : 0, BUFFER, x);
        on_buffer(test, x, BUFFER);
    }
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(array);
    return 0;
}
