/* Tests that between them have every kind of model, MT-function and option, each with records
 * under its H₀. What must hold for all tests is tried on these. */
#ifndef TESTS_SUPPORT_SETUPS_H
#define TESTS_SUPPORT_SETUPS_H

#include "support/models.h"

#include <mtgqst/mtgqst.h>

enum weighting { ADAPTIVE, CONSTANT, GAUSSIAN, CAUCHY, SEARCH, CUSTOM, CUSTOM_SEARCH };

struct setup {
    const char *name;
    struct design design;
    int derivatives;
    enum weighting weighting;
    size_t block_length, oversampling;
    bool has_tolerance, has_nuisance;
    bool is_calibrated; /* gains, a learnt scatter and a channel left out */
    bool is_real;
};

enum { SETUP_COUNT = 18 };
extern const struct setup SETUPS[SETUP_COUNT];
extern const double SETUP_THETA0[2];

/* Counts the callbacks of a test, and makes one of them fail. */
struct spy {
    const struct setup *setup;
    size_t model_calls, weight_calls;
    size_t failing_call; /* counting both kinds from 1; 0 for none */
};

/* gaussian_log_weight, whose `user` is a spy or NULL. */
int spy_on_weight(const mtgqst_weight_request *request, void *user);

/* The spy may be NULL. On failure, nothing is left to destroy. */
mtgqst_status setup_create(mtgqst_test **test, const struct setup *setup, struct spy *spy);

struct record setup_record(const struct setup *setup, uint64_t seed, size_t count);

/* A view of a record, or of its real parts for a real setup. */
struct setup_view {
    mtgqst_samples samples;
    const void *pointers[8];
};
const mtgqst_samples *setup_view(struct setup_view *view, const struct setup *setup,
                                 struct record record);
#define VIEW(setup, record) setup_view(&(struct setup_view){0}, setup, record)

bool setup_has_custom_weight(const struct setup *setup);
/* Whether its stream cannot tune itself. */
bool setup_needs_tuning(const struct setup *setup);

#endif
