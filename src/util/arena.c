#include "util/arena.h"

#include <talloc.h>

struct arena_block {
    struct arena_block *next;
    size_t size;
    char data[];
};

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif

#if defined(IS_SANITIZED) || defined(__SANITIZE_ADDRESS__)
/* With a block for each allocation, AddressSanitizer can see where one ends and when. */
enum { FIRST_BLOCK_SIZE = 0, LARGEST_BLOCK_SIZE = 0, MOST_KEPT = 0 };
#else
/* Four blocks hold a small shader, and stay below the 128 KiB that free() hands to the system. */
enum { FIRST_BLOCK_SIZE = 1 << 10, LARGEST_BLOCK_SIZE = 1 << 20, MOST_KEPT = 8 << 20 };
#endif

void
arena_init(struct arena *arena, void *owner, struct arena_pool *pool)
{
    *arena = (struct arena){.owner = owner, .pool = pool};
}

static struct arena_block *
pop(struct arena_block **list)
{
    struct arena_block *block = *list;
    *list = block->next;
    return block;
}

static void
push(struct arena_block **list, struct arena_block *block)
{
    block->next = *list;
    *list = block;
}

static void
free_spare_beyond(struct arena *arena, size_t room)
{
    for (struct arena_block **list = &arena->spare; *list;) {
        if ((*list)->size >= room) {
            arena->pool->taken -= MIN(arena->pool->taken, (*list)->size);
            talloc_free(pop(list));
        } else {
            room -= (*list)->size;
            list = &(*list)->next;
        }
    }
}

void
arena_reset(struct arena *arena)
{
    bool has_grown = arena->blocks && (arena->blocks->next || arena->blocks->size >= MOST_KEPT);
    if (has_grown) {
        while (arena->blocks)
            push(&arena->spare, pop(&arena->blocks));
        free_spare_beyond(arena, MOST_KEPT);
    }
    arena->next = arena->blocks ? arena->blocks->data : NULL;
    arena->left = arena->blocks ? arena->blocks->size : 0;
}

void
arena_give_away(struct arena *arena, void *owner)
{
    while (arena->blocks) {
        if (owner)
            talloc_reparent(arena->owner, owner, pop(&arena->blocks));
        else
            talloc_free(pop(&arena->blocks));
    }
    free_spare_beyond(arena, 0);
    arena_init(arena, arena->owner, arena->pool);
}

_Noreturn void
arena_out_of_memory(struct arena *arena)
{
    longjmp(arena->pool->escape, ESCAPE_OUT_OF_MEMORY);
}

/* A spare one if that will do. */
static struct arena_block *
block_for(struct arena *arena, uint64_t size)
{
    for (struct arena_block **list = &arena->spare; *list; list = &(*list)->next) {
        if ((*list)->size >= size)
            return pop(list);
    }
    uint64_t block_size = arena->blocks ? (uint64_t)arena->blocks->size * 4 : FIRST_BLOCK_SIZE;
    block_size = MIN(block_size, (uint64_t)LARGEST_BLOCK_SIZE);
    block_size = MAX(block_size, size);
    if (block_size > arena->pool->budget - arena->pool->taken)
        longjmp(arena->pool->escape, ESCAPE_OVER_BUDGET);
    arena->pool->taken += block_size;
    struct arena_block *block = talloc_size(arena->owner, sizeof *block + block_size);
    if (!block)
        arena_out_of_memory(arena);
    block->size = block_size;
    return block;
}

void *
arena_alloc_in_new_block(struct arena *arena, uint64_t size)
{
    struct arena_block *block = block_for(arena, size);
    push(&arena->blocks, block);
    /* A request that fills its block leaves the current one in use. */
    if (block->size - size > arena->left) {
        arena->next = block->data + size;
        arena->left = block->size - size;
    }
    return block->data;
}

void *
arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *
arena_string(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}
