/* From a whole view to a tally. The view is cut into chunks of a fixed size, which are merged in
 * order, so the number of threads never changes a bit of the result. */
#ifndef MTG_ENGINE_CHUNKS_H
#define MTG_ENGINE_CHUNKS_H

#include "engine/tally.h"

#include <mtgqst/test.h>

/* What one thread needs to tally a chunk. */
struct mtg_worker {
    struct mtg_reader reader;
    struct mtg_strip strip;
    struct mtg_tally piece, chunk;
};

void mtg_worker_init(struct mtg_worker *worker, struct mtg_arena *arena,
                     const struct mtg_layout *layout, const struct mtg_planner *planner,
                     const struct mtgqst_mt *mt, const struct mtg_isa *isa);

struct mtg_threading {
    size_t threads;
    mtgqst_parallel_fn parallel_for;
    void *user;
};

/* Starts as all zeros, which is no team. */
struct mtg_team {
    struct mtg_arena arena;
    struct mtg_threading threading;
    struct mtg_worker *workers;
    struct mtg_tally *slots; /* for the chunks of one parallel-for */
    size_t slot_count;
};

/* Replaces the team by one with workers like `model`, or fails and leaves it. */
mtgqst_status mtg_team_form(struct mtg_team *team, const struct mtg_threading *threading,
                            const struct mtg_layout *layout, const struct mtg_worker *model);

/* Makes `tally` the snapshots from `first` to `end`, numbered from `start`. `team` may be NULL. */
mtgqst_status mtg_accumulate(struct mtg_tally *tally, struct mtg_worker *worker,
                             const struct mtg_team *team, const struct mtg_bank *bank,
                             const struct mtg_view *view, size_t first, size_t end, uint64_t start);

/* The parallel-for that the library supplies. Tasks that get no thread run on the caller's. */
void mtg_pthreads_for(size_t count, mtgqst_task_fn task, void *job, void *user);

#endif
