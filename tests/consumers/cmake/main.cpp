/* Prints the verdict on a source that is not where θ₀ says. std::complex needs no cast. */
#include <mtgqst/mtgqst.h>

#include <cstdio>
#include <random>
#include <vector>

int main()
{
    const size_t channels = 3, count = 500;
    std::mt19937 random;
    std::normal_distribution<double> noise(0, 0.3);
    std::vector<std::complex<double>> data(count * channels), gains(channels, {0, 1});
    for (auto &sample : data)
        sample = {1 + noise(random), noise(random)};
    const mtgqst_samples samples{data.data(), count, channels, MTGQST_CF64, MTGQST_INTERLEAVED, 0};
    const double positions[] = {0, 0, 0, 0, 0.5, 0, 0, 1, 0}, bearing = 0.1;

    mtgqst_model *model = nullptr;
    mtgqst_test *test = nullptr;
    mtgqst_result result{};
    const bool failed = mtgqst_model_create_far_field(&model, channels, 1, positions, 1) ||
                        mtgqst_model_set_gains(model, gains.data()) ||
                        mtgqst_test_create(&test, model, nullptr, &bearing) ||
                        mtgqst_test_run(test, &samples, &result);
    std::puts(failed ? mtgqst_last_error() : mtgqst_verdict_string(result.verdict));
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
    return failed;
}
