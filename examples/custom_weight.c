/* An MT-function of your own: u = 1/(1 + (‖x‖/ω)⁸), a soft gate on loud snapshots. The library
 * chooses ω. A function of ‖x‖ alone keeps the false-alarm rate of a steering model. */
#include "example.h"

enum { SNAPSHOTS = 1000 };

static int gate(const mtgqst_weight_request *request, void *user)
{
    (void)user;
    const double knee = request->omega[0];
    for (size_t n = 0; n < request->count; n++) {
        const mtgqst_complex *x = request->snapshots + n * request->channels;
        double power = 0;
        for (size_t k = 0; k < request->channels; k++)
            power += creal(x[k] * conj(x[k]));
        request->log_weights[n] = -log1p(pow(power / (knee * knee), 4));
    }
    return 0;
}

static void judge(mtgqst_test *test, double degrees)
{
    static mtgqst_complex x[SNAPSHOTS * SENSORS];
    const mtgqst_samples record = line_array_record(degrees * DEGREE, 1, SNAPSHOTS, x);
    mtgqst_result result;
    double knee;
    check(mtgqst_test_run(test, &record, &result));
    check(mtgqst_test_omega(test, &knee));
    printf("source at %.1f degrees: %s, with the knee at %.0f\n", degrees,
           mtgqst_verdict_string(result.verdict), knee);
}

int main(void)
{
    const double theta0 = 20 * DEGREE, least_knee = 1, greatest_knee = 200;
    mtgqst_model *array = line_array();
    mtgqst_mt *mt;
    mtgqst_test *test;
    check(mtgqst_mt_create_custom(&mt, 1, &least_knee, &greatest_knee, gate, NULL));
    check(mtgqst_test_create(&test, array, mt, &theta0));
    judge(test, 20);
    judge(test, 20.5);
    mtgqst_test_destroy(test);
    mtgqst_mt_destroy(mt);
    mtgqst_model_destroy(array);
    return 0;
}
