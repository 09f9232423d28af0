/* A complex covariance model. Each snapshot is a burst of radar clutter, of any power, whose pulses
 * have the correlation ρ and the Doppler phase φ from one to the next. Has φ changed? */
#include "example.h"

enum { PULSES = 6, SNAPSHOTS = 1000 };

/* Entry (i, j) is E[xᵢ·conj(xⱼ)] = ρ^|i − j|·exp(jφ(i − j)), up to scale. */
static int scatter(const mtgqst_request *request, void *user)
{
    (void)user;
    const double rho = request->theta[0], phi = request->theta[1];
    for (int i = 0; i < PULSES; i++)
        for (int j = 0; j < PULSES; j++) {
            const int lag = i - j, at = i * PULSES + j;
            request->value[at] = pow(rho, abs(lag)) * cexp(phi * lag * I);
            if (request->first) {
                request->first[at] = abs(lag) / rho * request->value[at];
                request->first[PULSES * PULSES + at] = I * request->value[at] * lag;
            }
        }
    return 0;
}

static mtgqst_samples clutter(double rho, double phi)
{
    static mtgqst_complex x[SNAPSHOTS][PULSES];
    for (int n = 0; n < SNAPSHOTS; n++) {
        const double level = impulsive_level();
        x[n][0] = level * complex_normal();
        for (int i = 1; i < PULSES; i++)
            x[n][i] =
                rho * cexp(phi * I) * x[n][i - 1] + level * sqrt(1 - rho * rho) * complex_normal();
    }
    return (mtgqst_samples){
        .data = x, .count = SNAPSHOTS, .channels = PULSES, .format = MTGQST_CF64};
}

static void judge(mtgqst_test *test, double rho, double phi)
{
    const mtgqst_samples record = clutter(rho, phi);
    mtgqst_result result;
    check(mtgqst_test_run(test, &record, &result));
    printf("rho %.1f, phi %.2f: %s\n", rho, phi, mtgqst_verdict_string(result.verdict));
}

int main(void)
{
    const double theta0[] = {0.8, 0.5};
    mtgqst_model *model;
    mtgqst_test *test;
    check(
        mtgqst_model_create_moments(&model, PULSES, 2, MTGQST_ELLIPTICAL, NULL, scatter, 1, NULL));
    check(mtgqst_test_create(&test, model, NULL, theta0));

    /* A record taken at θ₀ shows up a wrong derivative, or a conjugated matrix. */
    const mtgqst_samples known = clutter(theta0[0], theta0[1]);
    mtgqst_check found;
    check(mtgqst_test_check(test, &known, &found));
    printf("%s\n", found.derivatives_agree && found.moments_fit ? "the model fits" : found.message);

    /* Only φ matters, so leave ρ free. */
    check(mtgqst_test_set_nuisance(test, 0, 0.1, 0.95));
    judge(test, 0.8, 0.5);
    judge(test, 0.6, 0.5);
    judge(test, 0.8, 0.55);
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
    return 0;
}
