/* One sample of N(0, 1) against N(shift, 1), whose log ratio is shift·(x − shift/2). */
#ifndef MTG_HUBER_GAUSSIAN_H
#define MTG_HUBER_GAUSSIAN_H

#include "huber/law.h"
#include "huber/levels.h"
#include "stats/quadrature.h"

/* By symmetry the levels are ±level, and the term under H₁ mirrors that under H₀. */
struct mtg_gaussian {
    double shift, level;
};

enum { MTG_GAUSSIAN_PANELS = 512, MTG_GAUSSIAN_ATOMS = 2 + MTG_GAUSSIAN_PANELS * MTG_NODES };

/* The total variation distance. */
double mtg_gaussian_distance(double shift);

struct mtg_gaussian mtg_gaussian_clip(double shift, struct mtg_contamination contamination);

/* The law under H₀, fine enough for rates up to this size. `room` holds MTG_GAUSSIAN_ATOMS. */
struct mtg_law mtg_gaussian_law(struct mtg_gaussian term, double epsilon, double rate,
                                struct mtg_atom *room);

#endif
