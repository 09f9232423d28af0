#include "bench/trial.h"

#include "support/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t sample_bytes(mtgqst_format format)
{
    static const size_t bytes[] = {0, 16, 8, 4, 8, 4, 2};
    return bytes[format];
}

static size_t or_else(size_t value, size_t usual)
{
    return value ? value : usual;
}

static void choose_design(struct trial *trial)
{
    const struct setting *setting = &trial->setting;
    const bool is_real = setting->format >= MTGQST_F64;
    const bool is_line = setting->kind == STEERING && setting->parameters == 2 && !is_real;
    trial->design = (struct design){
        setting->kind,
        setting->channels,
        setting->parameters,
        setting->bands,
        .vector = is_line                     ? paper_line
                  : setting->kind == STEERING ? (is_real ? rippled_gains : rippled_phases)
                                              : decaying_mean,
        .covariance = setting->has_covariance ? pole_covariance : NULL,
    };
    trial->theta[0] = is_line ? 0.2 * (double)setting->channels : 0.5;
    trial->theta[1] = 0.1;
}

static void simulate(struct trial *trial)
{
    enum { DISTINCT_SAMPLES = 1 << 21 };
    const struct setting *setting = &trial->setting;
    const size_t width = setting->channels * setting->bands;
    const size_t distinct =
        setting->count * width < DISTINCT_SAMPLES ? setting->count : DISTINCT_SAMPLES / width;
    struct random random = {setting->count + width};
    const struct record vector = design_vector(&trial->design, trial->theta);
    trial->sample = scene_noise(&random, NOISE_K, distinct, width);
    if (setting->has_covariance)
        scene_colour(trial->sample, setting->channels, trial->theta[0] * cexp(I * trial->theta[1]));
    if (setting->kind == STEERING)
        scene_add_source(trial->sample, &random, vector.x, setting->bands, setting->snr_db);
    else
        scene_add_mean(trial->sample, vector.x);
    record_scale(trial->sample, setting->scale);
    if (setting->format == MTGQST_CI16 || setting->format == MTGQST_I16)
        record_round(trial->sample);

    /* Repeats are mirrored in the beam at random, so that their scores stay independent. */
    const struct record record = record_new(setting->count, width);
    for (size_t n = 0; n < record.count; n++) {
        mtgqst_complex *x = record.x + n * width;
        mtgqst_complex along = 0;
        double power = 0;
        memcpy(x, trial->sample.x + n % distinct * width, width * sizeof *x);
        const bool mirrors = n >= distinct && random_below(&random, 2);
        for (size_t i = 0; mirrors && i < width; i++) {
            along += conj(vector.x[i]) * x[i];
            power += creal(conj(vector.x[i]) * vector.x[i]);
        }
        for (size_t i = 0; power > 0 && i < width; i++)
            x[i] -= 2 * along / power * vector.x[i];
    }
    trial->packed =
        record_pack(record, (struct packing){setting->format, setting->layout, .misalignment = 16});
    record_free(record);
    record_free(vector);
}

static void create_mt(struct trial *trial)
{
    const double width = trial->setting.scale * sqrt((double)trial->setting.channels);
    if (trial->setting.weight == FIXED)
        require(mtgqst_mt_create_gaussian(&trial->mt, width));
    if (trial->setting.weight == SEARCH)
        require(mtgqst_mt_create_gaussian_search(&trial->mt, 1, 30));
    if (trial->setting.weight == CUSTOM)
        require(mtgqst_mt_create_custom(&trial->mt, 1, &width, NULL, gaussian_log_weight, NULL));
}

static void create_test(struct trial *trial)
{
    const struct setting *setting = &trial->setting;
    struct random random = {1};
    require(design_model(&trial->model, &trial->design, 2));
    if (setting->drops_a_channel)
        require(mtgqst_model_set_channel_used(trial->model, 1, 0));
    if (setting->whitens) {
        const struct record noise = scene_noise(&random, NOISE_K, 20000, trial->sample.channels);
        require(mtgqst_model_learn_noise(trial->model, SAMPLES(noise)));
        record_free(noise);
    }
    create_mt(trial);
    require(mtgqst_test_create(&trial->test, trial->model, trial->mt, trial->theta));
    require(mtgqst_test_set_isa(trial->test, setting->isa));
    require(mtgqst_test_set_threads(trial->test, or_else(setting->threads, 1), NULL, NULL));
    require(mtgqst_test_set_block_length(
        trial->test, or_else(setting->block_length, setting->weight != ADAPTIVE)));
    require(mtgqst_test_set_window(trial->test, setting->window, setting->hop));
    if (setting->has_tolerance)
        require(mtgqst_test_set_tolerance(trial->test, (const double[]){0.01, 0.01}));
    if (setting->has_nuisance)
        require(mtgqst_test_set_nuisance(trial->test, 0, 0.5, 10));
    if (setting->is_tuned)
        require(mtgqst_test_tune(trial->test, &trial->packed.samples));
}

void trial_start(struct trial *trial, struct setting setting)
{
    setting.channels = or_else(setting.channels, 8);
    setting.parameters = or_else(setting.parameters, 2);
    setting.bands = or_else(setting.bands, 1);
    setting.count = or_else(setting.count, 4000);
    setting.format = setting.format ? setting.format : MTGQST_CF64;
    if (setting.scale == 0)
        setting.scale = setting.format == MTGQST_CI16 || setting.format == MTGQST_I16 ? 100 : 1;
    *trial = (struct trial){.setting = setting};
    choose_design(trial);
    simulate(trial);
    create_test(trial);
    trial->plain = plain_new(&trial->design, trial->theta, INFINITY, 0);
    /* Pages that no call writes cost nothing. */
    trial->out = calloc((setting.count + 4) * setting.parameters * (1 + setting.parameters),
                        sizeof *trial->out);
    require(trial->out ? MTGQST_OK : MTGQST_ERROR_MEMORY);
}

void trial_end(struct trial *trial)
{
    free(trial->out);
    plain_free(trial->plain);
    mtgqst_test_destroy(trial->test);
    mtgqst_mt_destroy(trial->mt);
    mtgqst_model_destroy(trial->model);
    packed_free(trial->packed);
    record_free(trial->sample);
}

mtgqst_samples trial_part(const struct trial *trial, size_t first, size_t count)
{
    mtgqst_samples part = trial->packed.samples;
    part.data = (const char *)part.data + first * part.channels * sample_bytes(part.format);
    part.count = count;
    return part;
}

static size_t plain_count(const struct trial *trial)
{
    enum { ENOUGH = 1000 };
    return trial->sample.count < ENOUGH ? trial->sample.count : ENOUGH;
}

static void run_plain(void *context)
{
    const struct trial *trial = context;
    const size_t p = trial->design.channels;
    struct plain_sums sums;
    plain_run(&trial->plain, (struct record){trial->sample.x, plain_count(trial), p},
              (struct plain_weight){trial->setting.scale * sqrt((double)p), INFINITY}, 1, &sums);
}

struct work plain_work(struct trial *trial)
{
    return (struct work){run_plain, trial,
                         (double)plain_count(trial) / (double)trial->design.bands};
}

double time_call(const char *name, struct setting setting, void (*call)(void *))
{
    struct trial trial;
    char remark[32];
    trial_start(&trial, setting);
    const mtgqst_samples *samples = &trial.packed.samples;
    struct bytes bytes = {samples->layout == MTGQST_POINTERS
                              ? trial.packed.pointers[samples->channels - 1]
                              : samples->data,
                          samples->count * samples->channels * sample_bytes(samples->format)};
    const struct work works[] = {
        {call, &trial, (double)samples->count},
        {read_bytes, &bytes, (double)samples->count},
        plain_work(&trial),
    };
    call(&trial);
    snprintf(remark, sizeof remark, "%6zu KiB", mtgqst_test_memory(trial.test) / 1024);
    const double nanoseconds = compare(name, works, remark);
    trial_end(&trial);
    return nanoseconds;
}
