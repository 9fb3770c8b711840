/*
 * Bump allocation. An arena's blocks are talloc children of its owner, so nothing is freed on its
 * own. Allocation never returns NULL: running out of memory jumps to the API entry.
 */
#pragma once

#include "util/common.h"

#include <setjmp.h>

/* What setjmp() returns at the API entry. */
enum escape_reason {
    ESCAPE_NONE,
    ESCAPE_OUT_OF_MEMORY,
    ESCAPE_OVER_BUDGET,
    ESCAPE_FATAL_ERROR, /* a diagnostic says why the work cannot go on */
};

/* What the arenas of one owner share. */
struct arena_pool {
    jmp_buf escape;
    size_t budget; /* for the blocks that the arenas take */
    size_t taken;  /* of that */
    /* Blocks are costly to come by anew, so some wait here for whichever arena grows next. */
    struct arena_block *spare;
    size_t spare_size;
};

struct arena {
    char *next;
    size_t left;
    void *owner;
    struct arena_block *blocks, *current; /* all, and the one that `next` is in */
    struct arena_pool *pool;
};

enum { ARENA_ALIGNMENT = 8 };

void arena_init(struct arena *arena, void *owner, struct arena_pool *pool);
/* Forgets all that was allocated. It keeps one block, and the pool some of the others. */
void arena_reset(struct arena *arena);
/* Leaves it empty. What was allocated lives on as long as `owner`, or if that is NULL is freed. */
void arena_give_away(struct arena *arena, void *owner);
/* Gives back one allocation early, if it is large enough to have a block to itself. */
void arena_release(struct arena *arena, const void *memory);
/* At least so many bytes of the spare blocks, or all. */
void arena_free_spare(struct arena_pool *pool, size_t size);

_Noreturn void arena_out_of_memory(struct arena *arena);
RARE void *arena_alloc_in_new_block(struct arena *arena, uint64_t size);

/* Sizes have 64 bits on every machine, so that a large array's is over the budget, and not small.
 */
static inline void *
arena_alloc(struct arena *arena, uint64_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(uint64_t)(ARENA_ALIGNMENT - 1);
    if (size >= arena->left)
        return arena_alloc_in_new_block(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

static inline void *
arena_zalloc(struct arena *arena, uint64_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, type) ((type *)arena_zalloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) \
    ((type *)arena_zalloc(arena, (uint64_t)sizeof(type) * (count)))

void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_string(struct arena *arena, const char *text, size_t length);
