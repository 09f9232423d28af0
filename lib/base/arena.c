#include "base/arena.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

/* Small pieces share a slab, except where a sanitizer should see the end of each. */
#ifdef MTG_SANITIZED
enum { SHARED_SLAB = 0 };
#else
enum { SHARED_SLAB = 16384 };
#endif

struct mtg_slab {
    struct mtg_slab *older;
};

static char *add_slab(struct mtg_arena *arena, size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, ALIGNMENT, ALIGNMENT + bytes) != 0) {
        arena->failed = true;
        return NULL;
    }
    struct mtg_slab *slab = memory;
    slab->older = arena->slabs;
    arena->slabs = slab;
    arena->bytes += ALIGNMENT + bytes;
    return (char *)memory + ALIGNMENT;
}

void *mtg_arena_take(struct mtg_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        arena->failed = true;
    if (arena->failed)
        return NULL;
    if (bytes >= SHARED_SLAB / 4)
        return add_slab(arena, bytes);
    bytes = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    if (bytes > arena->room) {
        char *slab = add_slab(arena, SHARED_SLAB);
        if (!slab)
            return NULL;
        arena->next = slab;
        arena->room = SHARED_SLAB;
    }
    arena->next += bytes;
    arena->room -= bytes;
    return arena->next - bytes;
}

void *mtg_arena_take_zeroed(struct mtg_arena *arena, size_t count, size_t size)
{
    void *memory = mtg_arena_take(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *mtg_arena_copy(struct mtg_arena *arena, const void *source, size_t count, size_t size)
{
    void *memory = source ? mtg_arena_take(arena, count, size) : NULL;
    return memory ? memcpy(memory, source, count * size) : NULL;
}

mtgqst_status mtg_arena_status(struct mtg_arena *arena)
{
    if (!arena->failed)
        return MTGQST_OK;
    arena->failed = false;
    return MTG_FAIL(MTGQST_ERROR_MEMORY, "out of memory after taking %zu bytes", arena->bytes);
}

void mtg_arena_free(struct mtg_arena *arena)
{
    struct mtg_slab *slab = arena->slabs;
    *arena = (struct mtg_arena){0};
    while (slab) {
        struct mtg_slab *older = slab->older;
        free(slab);
        slab = older;
    }
}
