/* The gradient of the scene's true log-likelihood at θ₀, for the score test. */
#ifndef PAPER_LIKELIHOOD_H
#define PAPER_LIKELIHOOD_H

#include "scene.h"

enum { LIKELIHOOD_POINTS = 4096 };

/* The density g of the noise depends only on its power r. */
struct radial {
    double log_density; /* log g(r), but for a constant */
    double decay;       /* −r·g′(r)/g(r) */
};

struct likelihood {
    struct steering steering;
    struct radial k_noise[LIKELIHOOD_POINTS]; /* evenly spaced in log r */
};

void likelihood_init(struct likelihood *likelihood);

/* Of one snapshot, given the amplitude of the source and the law of the noise. */
void likelihood_gradient(const struct likelihood *likelihood, enum noise noise, double amplitude,
                         const mtgqst_complex *x, double gradient[PARAMETERS]);

#endif
