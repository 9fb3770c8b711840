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

/* What the arenas of one context share. */
struct arena_pool {
    jmp_buf escape;
    size_t budget; /* for new blocks */
    size_t taken;  /* of that */
};

struct arena {
    char *next;
    size_t left;
    void *owner;
    struct arena_block *blocks; /* the newest first */
    struct arena_block *spare;  /* from before a reset, in the order in which they were used */
    struct arena_pool *pool;
};

enum { ARENA_ALIGNMENT = 8 };

void arena_init(struct arena *arena, void *owner, struct arena_pool *pool);
/* Forgets all that was allocated, but keeps some of its memory, which is costly to come by anew. */
void arena_reset(struct arena *arena);
/* Leaves it empty. What was allocated lives on as long as `owner`, or if that is NULL is freed. */
void arena_give_away(struct arena *arena, void *owner);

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
