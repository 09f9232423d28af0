/* The two rules for a clipping level, whatever the densities. */
#ifndef MTG_HUBER_LEVELS_H
#define MTG_HUBER_LEVELS_H

#include <mtgqst/huber.h>

struct mtg_contamination {
    double epsilon;
    mtgqst_huber_rule rule;
};

/* The probability under each hypothesis that the log ratio is above a level. */
struct mtg_tails {
    double null, alternative;
};
typedef struct mtg_tails (*mtg_tails_fn)(double level, const void *context);

/* The upper level: 0 if the hypotheses overlap, and infinite if no level is needed or none is
 * enough. `scale` is its likely size. */
double mtg_upper_level(struct mtg_contamination contamination, mtg_tails_fn tails,
                       const void *context, double scale);

/* Fails, and names the largest ε that works at this total variation distance. */
mtgqst_status mtg_refuse_overlap(double epsilon, double distance);

#endif
