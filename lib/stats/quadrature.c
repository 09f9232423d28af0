#include "stats/quadrature.h"

/* One half of the rule on [0, 1]. */
static const struct {
    double node, weight;
} rule[MTG_NODES / 2] = {
    {0.0, 0.0041666666666666667},
    {0.015215976864891034, 0.025425180502959953},
    {0.050399733453263954, 0.0446968486629654},
    {0.10399585406909247, 0.062127691066257049},
    {0.17380564855875346, 0.07701349040358214},
    {0.25697028905643119, 0.088745956695852063},
    {0.3500847655496184, 0.096845011912601792},
    {0.44933686323902528, 0.10097915408911494},
};

void mtg_quadrature(double low, double high, double nodes[MTG_NODES], double weights[MTG_NODES])
{
    const double width = high - low;
    for (int i = 0; i < MTG_NODES / 2; i++) {
        nodes[i] = low + width * rule[i].node;
        nodes[MTG_NODES - 1 - i] = high - width * rule[i].node;
        weights[i] = weights[MTG_NODES - 1 - i] = width * rule[i].weight;
    }
}
