#include "sweep/conditions.h"

#include <math.h>

struct design design_for(const struct condition *condition, double *theta0)
{
    const size_t p = condition->channels;
    theta0[0] = 0.2 * (double)p;
    theta0[1] = 0.1;
    return p > 2 ? (struct design){STEERING, p, 2, 1, .vector = paper_line}
                 : (struct design){STEERING, p, 1, 1, .vector = rippled_phases};
}

/* Multiplies a share of the stretches of `length` by `chosen`, and the rest by `others`. They start
 * anywhere, so that they do not line up with blocks. */
static void scale_stretches(struct record record, struct random *random, size_t length,
                            double share, double chosen, double others)
{
    for (size_t first = 0, end = 1 + random_below(random, length); first < record.count;
         first = end, end += length)
        record_scale(record_part(record, first, end < record.count ? end : record.count),
                     random_uniform(random) < share ? chosen : others);
}

struct record simulate(const struct condition *condition, struct random *random)
{
    double theta0[2];
    const struct design design = design_for(condition, theta0);
    const size_t p = condition->channels;
    const size_t count =
        condition->count + (condition->oversampling ? condition->oversampling - 1 : 0);
    const struct record steering = design_vector(&design, theta0);
    const struct record source = record_new(count, p);
    struct record record = scene_noise(random, condition->noise, count, p);
    scene_add_source(source, random, steering.x, 1, condition->snr_db);
    if (condition->duty > 0)
        scale_stretches(source, random, condition->spell, condition->duty, 1, 0);
    if (condition->burst)
        scale_stretches(record, random, condition->burst, 0.1, 10, 1);
    for (size_t i = 0; i < count * p; i++)
        record.x[i] += source.x[i];
    if (condition->oversampling)
        record = scene_oversample(record, condition->oversampling);
    if (condition->pole > 0)
        scene_remember(record, condition->pole);
    if (condition->counts > 0) {
        record_scale(record, condition->counts * sqrt(2));
        record_round(record);
    }
    record_free(source);
    record_free(steering);
    return record;
}
