/* The detectors that the experiment compares. */
#ifndef PAPER_DETECTORS_H
#define PAPER_DETECTORS_H

#include "likelihood.h"

#include <stdbool.h>

#define ALPHA 0.01

/* ASYMPTOTIC is the theory of the MT-GQST, and judges no record. */
enum detector { GQST, ZMNL, CAUCHY, MT_GQST, ASYMPTOTIC, ADAPTIVE, SCORE, DETECTORS };

extern const char *const detector_names[DETECTORS];

/* One thread's handles and working memory. */
struct detectors {
    mtgqst_model *array;
    mtgqst_test *plain, *searching, *adaptive, *zero_mean;
    struct likelihood likelihood;
    mtgqst_complex limited[SNAPSHOTS * CHANNELS];
    double gradients[SNAPSHOTS][PARAMETERS];
};

void detectors_init(struct detectors *detectors);
void detectors_free(struct detectors *detectors);

/* Judges SNAPSHOTS snapshots from scene_mix(). Only the score test is told the noise and the
 * amplitude. */
void detectors_judge(struct detectors *detectors, const mtgqst_samples *record, enum noise noise,
                     double amplitude, bool rejected[DETECTORS]);

/* The asymptotic power of the MT-GQST, from a long record of the unmoved source. */
double detectors_predict(struct detectors *detectors, const mtgqst_samples *pilot);

#endif
