#include "engine/chunks.h"

#include "base/error.h"

#include <stdatomic.h>

/* Enough work for each thread to outweigh starting it. */
enum { SLOTS_PER_THREAD = 32, CHUNK_SAMPLES = 1 << 18 };

void mtg_worker_init(struct mtg_worker *worker, struct mtg_arena *arena,
                     const struct mtg_layout *layout, const struct mtg_planner *planner,
                     const struct mtgqst_mt *mt, const struct mtg_isa *isa)
{
    mtg_reader_init(&worker->reader, arena, planner, mt, isa);
    mtg_strip_init(&worker->strip, arena, layout);
    mtg_tally_init(&worker->piece, arena, layout);
    mtg_tally_init(&worker->chunk, arena, layout);
}

mtgqst_status mtg_team_form(struct mtg_team *team, const struct mtg_threading *threading,
                            const struct mtg_layout *layout, const struct mtg_worker *model)
{
    const struct mtg_reader *reader = &model->reader;
    struct mtg_team formed = {.threading = *threading};
    /* A custom function runs on the caller's thread alone. */
    if (threading->threads > 1 && !reader->mt->callback) {
        formed.slot_count = threading->threads * SLOTS_PER_THREAD;
        formed.workers = MTG_TAKE(&formed.arena, threading->threads, struct mtg_worker);
        formed.slots = MTG_TAKE(&formed.arena, formed.slot_count, struct mtg_tally);
    }
    for (size_t i = 0; formed.slots && i < threading->threads; i++)
        mtg_worker_init(&formed.workers[i], &formed.arena, layout, reader->planner, reader->mt,
                        reader->isa);
    for (size_t i = 0; formed.slots && i < formed.slot_count; i++)
        mtg_tally_init(&formed.slots[i], &formed.arena, layout);
    const mtgqst_status status = mtg_arena_status(&formed.arena);
    mtg_arena_free(status == MTGQST_OK ? &team->arena : &formed.arena);
    if (status == MTGQST_OK)
        *team = formed;
    return status;
}

struct job {
    const struct mtg_team *team;
    const struct mtg_bank *bank;
    const struct mtg_view *view;
    size_t first, end, chunk_size;
    uint64_t start;                /* the number of snapshot `first` */
    size_t wave_first, wave_count; /* the chunks of this parallel-for */
    atomic_size_t next;
    atomic_bool failed;
};

static mtgqst_status tally_chunk(struct mtg_tally *tally, struct mtg_worker *worker,
                                 const struct job *job, size_t index)
{
    const struct mtg_layout *layout = &job->bank->layout;
    const size_t first = job->first + index * job->chunk_size;
    const size_t end = mtg_min(first + job->chunk_size, job->end);
    mtg_reader_open(&worker->reader, job->view, job->bank->probes);
    for (size_t n = first; n < end; n += worker->strip.count) {
        MTG_TRY(mtg_strip_fill(&worker->strip, &worker->reader, job->bank, n,
                               mtg_min(worker->strip.capacity, end - n)));
        mtg_tally_take(n == first ? tally : &worker->piece, layout, worker->reader.isa->doubles,
                       &worker->strip, job->start + (n - job->first));
        if (n > first)
            mtg_tally_merge(tally, layout, &worker->piece);
    }
    return MTGQST_OK;
}

static void work(size_t index, void *context)
{
    struct job *job = context;
    for (size_t slot = job->next++; slot < job->wave_count && !job->failed; slot = job->next++)
        if (tally_chunk(&job->team->slots[slot], &job->team->workers[index], job,
                        job->wave_first + slot) != MTGQST_OK)
            job->failed = true;
}

/* Returns how many chunks it merged. It leaves a failure for the caller's thread to meet again,
 * since that is where the message belongs. */
static size_t share_out(struct mtg_tally *tally, struct job *job, size_t chunks)
{
    const struct mtg_threading *threading = &job->team->threading;
    for (; job->wave_first < chunks; job->wave_first += job->wave_count) {
        job->wave_count = mtg_min(job->team->slot_count, chunks - job->wave_first);
        job->next = 0;
        threading->parallel_for(mtg_min(threading->threads, job->wave_count), work, job,
                                threading->user);
        if (job->failed || job->next < job->wave_count)
            break;
        for (size_t slot = 0; slot < job->wave_count; slot++)
            mtg_tally_merge(tally, &job->bank->layout, &job->team->slots[slot]);
    }
    return job->wave_first;
}

mtgqst_status mtg_accumulate(struct mtg_tally *tally, struct mtg_worker *worker,
                             const struct mtg_team *team, const struct mtg_bank *bank,
                             const struct mtg_view *view, size_t first, size_t end, uint64_t start)
{
    struct job job = {
        .team = team,
        .bank = bank,
        .view = view,
        .first = first,
        .end = end,
        .chunk_size = mtg_round_up(mtg_divide_up(CHUNK_SAMPLES, mtg_max(view->channels, 8)),
                                   worker->strip.capacity),
        .start = start,
    };
    const size_t chunks = mtg_divide_up(end - first, job.chunk_size);
    mtg_tally_clear(tally, &bank->layout, start, 0);
    for (size_t i = team && team->slots && chunks > 1 ? share_out(tally, &job, chunks) : 0;
         i < chunks; i++) {
        MTG_TRY(tally_chunk(i == 0 ? tally : &worker->chunk, worker, &job, i));
        if (i > 0)
            mtg_tally_merge(tally, &bank->layout, &worker->chunk);
    }
    return MTGQST_OK;
}
