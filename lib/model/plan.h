/* A plan is plain data: what a model's callbacks gave at one θ and band, factored and projected
 * once, so that no callback runs per snapshot. */
#ifndef MTG_MODEL_PLAN_H
#define MTG_MODEL_PLAN_H

#include "kernel/tile.h"
#include "model/calibration.h"
#include "model/jet.h"

/* What a plan can compute. */
enum mtg_order { MTG_FIT_ONLY, MTG_SCORES, MTG_CURVATURE };

struct mtg_plan_facts {
    enum mtg_order order;
    bool suits_floats; /* steering: the derivatives are of a size that floats can multiply */
    bool is_real; /* the mean; or, but for one phase, the steering vector and its derivatives */
    bool has_zero_mean, covariance_moves;
    double log_determinant;
};

struct mtg_plan {
    struct mtg_plan_facts facts;
    /* At the truth F is a weighted sum of these m×m matrices. Steering has one, twice the metric
     * of the beam; moments have one from the mean and one from the covariance. A row that is only
     * rounding is zero. */
    double *shapes[MTG_SHAPES];
    double *bends[MTG_SHAPES]; /* the size of each second derivative, on the shapes' scale */
    /* For the value and each first derivative, a fixed scramble of its entries and its size. */
    double *signature;
    double *basis; /* steering: see struct mtg_steering_terms */
    float *float_basis;
    struct mtg_forms forms;
    void *memory; /* all of the arrays */
    size_t bytes;
};

/* A test's own copy of its model, and the room to turn it into plans without allocating. */
struct mtg_planner {
    struct mtgqst_model model;
    size_t channels; /* in use */
    struct mtg_whiteners whiteners;
    struct mtg_jet vector, covariance;
    mtgqst_complex *scratch;
};

mtgqst_status mtg_planner_init(struct mtg_planner *planner, struct mtg_arena *arena,
                               const struct mtgqst_model *model);

/* Takes room for plans up to `order`. */
void mtg_plan_init(struct mtg_plan *plan, struct mtg_arena *arena,
                   const struct mtg_planner *planner, enum mtg_order order);
/* Fails as mtg_jet_evaluate does. */
mtgqst_status mtg_plan_build(struct mtg_plan *plan, struct mtg_planner *planner,
                             const struct mtg_site *site, enum mtg_order order);
/* Between plans with the same room. */
void mtg_plan_copy(struct mtg_plan *plan, const struct mtg_plan *source);

/* Whether an all-zero snapshot is a dropout, with no say, rather than a sample like any other. */
bool mtg_zero_is_silent(const struct mtg_planner *planner, const struct mtg_plan *plan,
                        const struct mtg_view *view);

/* Rows of ψ and Γ. */
size_t mtg_term_count(size_t parameters, enum mtg_order order);

/* Fills the law that goes with each shape, and returns how many shapes there are. */
size_t mtg_curvature_laws(const struct mtg_planner *planner, bool real_samples,
                          struct mtg_curvature_law laws[MTG_SHAPES]);

/* The two kinds of plan, from the planner's evaluated jets. */
mtgqst_status mtg_plan_steering(struct mtg_plan *plan, struct mtg_planner *planner,
                                const struct mtg_site *site);
mtgqst_status mtg_plan_moments(struct mtg_plan *plan, struct mtg_planner *planner,
                               const struct mtg_site *site);
size_t mtg_moment_scratch_size(const struct mtgqst_model *model);

/* Zeroes row and column k of a shape whose diagonal is rounding beside `size`. */
void mtg_drop_rounding(size_t order, double *shape, size_t k, double size);

#endif
