/* A detector is a test without its stream: the options, the probes that follow from them, and the
 * memory of a batch run. An option that changes its shape makes a new detector. */
#ifndef MTG_INFER_DETECTOR_H
#define MTG_INFER_DETECTOR_H

#include "engine/chunks.h"
#include "weight/adaptive.h"

enum { MTG_SAMPLE_CAPACITY = 4096 }; /* snapshots that the adaptive weight is chosen on */

struct mtg_options {
    double theta0[MTGQST_MAX_PARAMETERS];
    bool has_tolerance;
    double tolerance[MTGQST_MAX_PARAMETERS];
    double low[MTGQST_MAX_PARAMETERS], high[MTGQST_MAX_PARAMETERS]; /* differ for a nuisance */
    uint64_t block_length;
    uint64_t window, hop;
    double floor, alpha;
    struct mtg_isa isa;
    struct mtg_threading threading;
};

/* What the latest verdict or estimate leaves for the queries that follow it. */
struct mtg_latest {
    double offset[MTGQST_MAX_PARAMETERS], error[MTGQST_MAX_PARAMETERS];
    struct mtg_weight weight;
};

struct mtg_detector {
    struct mtg_arena arena; /* holds the detector itself */
    struct mtg_options options;
    struct mtg_planner planner;
    struct mtgqst_mt mt;
    size_t tested[MTGQST_MAX_PARAMETERS], degrees; /* the parameters that are no nuisance */
    double threshold, presence_threshold;

    struct mtg_bank bank;
    struct mtg_bank lone; /* one probe that can give curvatures; made when first needed */
    struct mtg_worker worker;
    struct mtg_team team;
    struct mtg_tally tally;
    struct mtg_sample sample;
    double *surveys; /* for a search */
    struct mtg_latest latest;
};

/* Leaves `detector` alone on failure. */
mtgqst_status mtg_detector_create(struct mtg_detector **detector, const struct mtgqst_model *model,
                                  const struct mtgqst_mt *mt, const struct mtg_options *options);
void mtg_detector_destroy(struct mtg_detector *detector);

void mtg_detector_set_alpha(struct mtg_detector *detector, double alpha);

/* Plans the bank afresh around θ, and checks that a test can be made there. */
mtgqst_status mtg_detector_aim(struct mtg_detector *detector, const double *theta);

mtgqst_status mtg_detector_need_lone(struct mtg_detector *detector);

/* Where probe `index` stands when the first stands at `centre`. */
void mtg_probe_theta(const struct mtg_detector *detector, size_t index, const double *centre,
                     double *theta);

/* What the bank's plans must be able to compute. */
enum mtg_order mtg_bank_order(const struct mtg_detector *detector);

static inline bool mtg_has_nuisance(const struct mtg_detector *detector)
{
    return detector->degrees < detector->planner.model.parameters;
}

#endif
