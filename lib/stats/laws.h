/* Upper tails and their inverses. Tails are computed directly, never as 1 − cdf. Nothing here
 * allocates, locks or touches global state, so a real-time thread may call it. */
#ifndef MTG_STATS_LAWS_H
#define MTG_STATS_LAWS_H

double mtg_normal_tail(double z);
/* The z whose tail is `tail`. */
double mtg_normal_upper_point(double tail);

/* The logarithm of the tail of the gamma law with unit scale. */
double mtg_gamma_log_tail(double x, double shape);

/* NaN for bad arguments. */
double mtg_chi2_tail(double x, double degrees, double noncentrality);
/* The x whose central tail is `tail`. */
double mtg_chi2_upper_point(double tail, double degrees);
/* The noncentrality that gives x the tail `tail`; 0 if the central tail is as large. */
double mtg_chi2_noncentrality(double x, double degrees, double tail);

#endif
