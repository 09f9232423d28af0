/* A source moves slightly, in impulsive noise. The default test sees it; the plain GQST does not.
 */
#include "example.h"

enum { SNAPSHOTS = 1000, RECORDS = 10 };

static mtgqst_result judge(mtgqst_test *test, const mtgqst_samples *record)
{
    mtgqst_result result;
    check(mtgqst_test_run(test, record, &result));
    printf("   %-12s %7.1g", mtgqst_verdict_string(result.verdict), result.p_value);
    return result;
}

int main(void)
{
    const double expected = 20 * DEGREE;
    mtgqst_model *array = line_array();
    mtgqst_mt *constant;
    mtgqst_test *plain, *robust;
    check(mtgqst_mt_create_constant(&constant));
    check(mtgqst_test_create(&plain, array, constant, &expected));
    check(mtgqst_test_create(&robust, array, NULL, &expected));

    printf("Is the source still at 20 degrees? %d sensors take %d snapshots a record, and one\n"
           "snapshot in ten is an impulse 30 dB above the noise.\n\n",
           SENSORS, SNAPSHOTS);
    printf("true bearing   plain GQST   p-value   default      p-value   its estimate\n");
    for (int i = 0; i < RECORDS; i++) {
        static mtgqst_complex x[SNAPSHOTS * SENSORS];
        const double bearing = expected + (i < RECORDS / 2 ? 0 : 0.5 * DEGREE);
        const mtgqst_samples record = line_array_record(bearing, 1, SNAPSHOTS, x);
        if (i == RECORDS / 2)
            puts("   (it moves)");
        printf("%12.1f", bearing / DEGREE);
        judge(plain, &record);
        const mtgqst_result result = judge(robust, &record);
        printf("   %.2f ± %.2f\n", (expected + result.offset[0]) / DEGREE,
               result.offset_error[0] / DEGREE);
    }

    mtgqst_test_destroy(robust);
    mtgqst_test_destroy(plain);
    mtgqst_mt_destroy(constant);
    mtgqst_model_destroy(array);
    return 0;
}
