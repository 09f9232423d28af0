/* Models and MT-functions as callers would write them. Each has both orders of derivatives. */
#ifndef TESTS_SUPPORT_MODELS_H
#define TESTS_SUPPORT_MODELS_H

#include "support/record.h"

#include <mtgqst/model.h>
#include <mtgqst/mt.h>

enum kind { STEERING, TRANSFORMED = MTGQST_TRANSFORMED, ELLIPTICAL = MTGQST_ELLIPTICAL };

/* What both the library and the plain C make a model from. */
struct design {
    enum kind kind;
    size_t channels, parameters, bands;
    mtgqst_model_fn vector, covariance; /* vector: the steering vector or the mean */
    void *user;
};

mtgqst_status design_model(mtgqst_model **model, const struct design *design, int derivatives);
/* One snapshot that holds the vector of every band. */
struct record design_vector(const struct design *design, const double *theta);

/* The paper's near-field line. Each band has a quarter more frequency than the first. */
int paper_line(const mtgqst_request *request, void *user);
/* Any number of parameters, up to one fewer than the channels, each of which bends the phases. */
int rippled_phases(const mtgqst_request *request, void *user);
/* The same with gains in place of phases, which makes it real. */
int rippled_gains(const mtgqst_request *request, void *user);

/* θ₀·exp(−θ₁·i/p), which is real. */
int decaying_mean(const mtgqst_request *request, void *user);
/* θ₀·exp(j·θ₁·i). */
int turning_mean(const mtgqst_request *request, void *user);
/* That mean under a Gaussian weight of width ω, in white Gaussian noise of unit power. */
int shrunken_mean(const mtgqst_request *request, void *user);
/* And the covariance that goes with it. */
int shrunken_covariance(const mtgqst_request *request, void *user);

/* pole^(i − j) for i ≥ j, as scene_colour gives it, with the pole at θ₀·exp(j·θ₁). */
int pole_covariance(const mtgqst_request *request, void *user);
/* The same with the pole at FIXED_POLE, whatever θ. */
#define FIXED_POLE 0.6
int fixed_covariance(const mtgqst_request *request, void *user);
/* Diagonal, with exp(θ₀·i/p + θ₁·(i/p)²). */
int sloping_variances(const mtgqst_request *request, void *user);

/* log u = −s/ω². */
int gaussian_log_weight(const mtgqst_weight_request *request, void *user);

#endif
