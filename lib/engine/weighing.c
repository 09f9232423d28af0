/* From a weight to what the kernels need to weigh the loaded tile. */
#include "engine/reader.h"

#include "base/binary.h"
#include "base/error.h"
#include "base/sizes.h"

#include <math.h>

mtgqst_status mtg_reader_call_weight(struct mtg_reader *reader, const struct mtg_weight *weight)
{
    return mtg_call_costs(reader->mt, weight->omega, &reader->tile, reader->planner->model.channels,
                          reader->block, reader->costs);
}

mtgqst_status mtg_reader_weighing(struct mtg_reader *reader, const struct mtg_weight *weight,
                                  struct mtg_weighing *weighing, double *log_scale)
{
    const double unit = mtg_two_to(reader->unit);
    const double most = reader->kernels == reader->isa->floats ? 1e30 : 1e300;
    const double least_radius = reader->live.count ? reader->live.least : 1;
    *weighing = (struct mtg_weighing){
        .cost = reader->tile.radius,
        .least = least_radius,
        .rate = mtg_lesser(weight->rate * unit * M_LOG2E, most),
        .parameters = reader->order == MTG_FIT_ONLY ? 0 : reader->planner->model.parameters,
        .shapes = reader->shapes,
        .laws = reader->laws,
    };
    if (reader->mt->callback) {
        MTG_TRY(mtg_reader_call_weight(reader, weight));
        const double least =
            reader->kernels->extent(reader->costs, reader->tile.count, -INFINITY).least;
        weighing->cost = reader->costs;
        weighing->least = isfinite(least) ? least : 0;
        weighing->rate = M_LOG2E;
    } else if (reader->planner->model.kind == MTG_ELLIPTICAL) {
        weighing->moving_rate = weight->rate;
    }
    /* Past this, adding an exponent to the logarithm would be lost in rounding. */
    const double farthest = 0x1p50;
    *log_scale = weight->log_gain -
                 mtg_greater(mtg_lesser(weighing->rate * weighing->least, farthest), -farthest);
    if (isfinite(weight->offset)) {
        const double offset = mtg_lesser(weight->offset / unit, 1e300);
        const int exponent = mtg_exponent_of(mtg_greater(offset, least_radius));
        weighing->slope = mtg_two_to(-exponent);
        weighing->offset = mtg_greater(offset * weighing->slope, 0x1p-60);
        *log_scale -= exponent;
    } else {
        *log_scale += reader->unit;
    }
    return MTGQST_OK;
}

mtgqst_status mtg_reader_weigh(struct mtg_reader *reader, const struct mtg_weight *weight,
                               struct mtg_weighed *weighed, double *log_scale)
{
    struct mtg_weighing weighing;
    MTG_TRY(mtg_reader_weighing(reader, weight, &weighing, log_scale));
    reader->kernels->weigh(&weighing, &reader->tile, weighed);
    return MTGQST_OK;
}
