/* The 16-point Gauss–Lobatto rule, exact to degree 29. Its nodes include both ends, so a jump
 * anywhere in an interval shows. */
#ifndef MTG_STATS_QUADRATURE_H
#define MTG_STATS_QUADRATURE_H

enum { MTG_NODES = 16 };

void mtg_quadrature(double low, double high, double nodes[MTG_NODES], double weights[MTG_NODES]);

#endif
