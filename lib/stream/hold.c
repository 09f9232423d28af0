#include "stream/hold.h"

#include "base/error.h"

void mtg_hold_init(struct mtg_hold *hold, struct mtg_arena *arena,
                   const struct mtg_detector *detector, bool needed)
{
    /* The capacity is part of the saved form. */
    enum { MOST = 2048, FEWEST = 64, SAMPLES = 1 << 18 };
    const struct mtgqst_model *model = &detector->planner.model;
    const uint64_t window = detector->options.window;
    *hold = (struct mtg_hold){.channels = model->bands * model->channels};
    if (!needed)
        return;
    hold->capacity = mtg_min(SAMPLES / hold->channels, window && window < MOST ? window : MOST);
    hold->capacity = mtg_max(hold->capacity, FEWEST);
    hold->snapshots = MTG_TAKE(arena, hold->capacity * hold->channels, mtgqst_complex);
    hold->numbers = MTG_TAKE(arena, hold->capacity, uint64_t);
}

void mtg_hold_copy(struct mtg_hold *hold, const struct mtg_hold *source)
{
    hold->count = source->count;
    hold->released = source->released;
    hold->is_integer = source->is_integer;
    if (hold->count == 0)
        return;
    memcpy(hold->snapshots, source->snapshots,
           hold->count * hold->channels * sizeof *hold->snapshots);
    memcpy(hold->numbers, source->numbers, hold->count * sizeof *hold->numbers);
}

static bool is_zero(const struct mtgqst_model *model, const mtgqst_complex *frame)
{
    for (size_t band = 0; band < model->bands; band++)
        for (size_t i = 0; i < model->channels; i++, frame++)
            if (*frame != 0 && model->used[i])
                return false;
    return true;
}

size_t mtg_hold_take(struct mtg_hold *hold, const struct mtg_ledger *ledger,
                     const struct mtg_view *view, size_t first, size_t end, uint64_t number)
{
    const struct mtg_planner *planner = &ledger->detector->planner;
    const bool drops_zeros = mtg_zero_is_silent(planner, ledger->bank->probes->plans, view);
    if (hold->count == 0)
        hold->is_integer = view->is_integer;
    while (first < end && !mtg_hold_is_full(hold)) {
        const size_t count = mtg_min(end - first, hold->capacity - hold->count);
        mtgqst_complex *next = hold->snapshots + hold->count * hold->channels;
        mtg_view_copy(view, first, count, 0, hold->channels, next);
        for (size_t n = 0; n < count; n++, number++, next += hold->channels) {
            mtgqst_complex *place = hold->snapshots + hold->count * hold->channels;
            if (drops_zeros && is_zero(&planner->model, next))
                continue;
            if (place != next)
                memcpy(place, next, hold->channels * sizeof *place);
            hold->numbers[hold->count++] = number;
        }
        first += count;
    }
    return first;
}

struct mtg_view mtg_hold_view(const struct mtg_hold *hold, bool is_real)
{
    struct mtg_view view = mtg_view_packed(hold->snapshots, hold->count, hold->channels);
    view.is_real = is_real;
    view.is_integer = hold->is_integer;
    return view;
}

mtgqst_status mtg_hold_replay(const struct mtg_hold *hold, struct mtg_ledger *ledger, bool is_real,
                              uint64_t end)
{
    const struct mtg_view view = mtg_hold_view(hold, is_real);
    for (size_t first = hold->released, stop = first; first < hold->count; first = stop) {
        while (stop < hold->count && hold->numbers[stop] - hold->numbers[first] == stop - first)
            stop++;
        mtg_ledger_skip_to(ledger, hold->numbers[first]);
        MTG_TRY(mtg_ledger_add(ledger, &view, first, stop));
    }
    mtg_ledger_skip_to(ledger, end);
    return MTGQST_OK;
}
