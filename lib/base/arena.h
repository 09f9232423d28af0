/* Allocations that are checked together and freed together. */
#ifndef MTG_BASE_ARENA_H
#define MTG_BASE_ARENA_H

#include <mtgqst/base.h>
#include <stdbool.h>

/* Starts as all zeros. */
struct mtg_arena {
    struct mtg_slab *slabs;
    char *next;
    size_t room, bytes;
    bool failed;
};

/* Returns uninitialised memory aligned for any vector. After one failure every call returns NULL,
 * so a caller can take all it needs and then ask mtg_arena_status once. */
void *mtg_arena_take(struct mtg_arena *arena, size_t count, size_t size);
void *mtg_arena_take_zeroed(struct mtg_arena *arena, size_t count, size_t size);
/* NULL is copied as NULL. */
void *mtg_arena_copy(struct mtg_arena *arena, const void *source, size_t count, size_t size);
/* Reports a failure once; the arena can then be used again. */
mtgqst_status mtg_arena_status(struct mtg_arena *arena);
/* The arena may itself lie in memory that it gave out. */
void mtg_arena_free(struct mtg_arena *arena);

#define MTG_TAKE(arena, count, type) ((type *)mtg_arena_take(arena, count, sizeof(type)))
#define MTG_TAKE_ZEROED(arena, count, type)                                                        \
    ((type *)mtg_arena_take_zeroed(arena, count, sizeof(type)))

#endif
