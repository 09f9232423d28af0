/* The term that the gamma and Poisson laws share. */
#ifndef MTG_STATS_GAMMA_H
#define MTG_STATS_GAMMA_H

/* log(mean^count · exp(−mean) / Γ(count + 1)), without cancellation when both are large. */
double mtg_poisson_log_mass(double count, double mean);

#endif
