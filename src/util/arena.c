#include "util/arena.h"

#include <stdalign.h>
#include <talloc.h>

struct arena_block {
    struct arena_block *next;
    size_t size;
    bool is_shared; /* by many requests */
    alignas(ARENA_ALIGNMENT) char data[];
};

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif

#if defined(IS_SANITIZED) || defined(__SANITIZE_ADDRESS__)
/* With a block for each allocation, AddressSanitizer can see where one ends and when. */
static const bool shares_blocks = false;
#else
static const bool shares_blocks = true;
#endif

/* Blocks grow to one size, so that any can do for another. A large request gets one of its own. */
enum {
    FIRST_BLOCK_SIZE = 2 << 10,
    FULL_BLOCK_SIZE = 32 << 10,
    LEAST_SPARE = FULL_BLOCK_SIZE / 2,
    MOST_SPARE = 8 << 20, /* in all */
};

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
retire(struct arena_pool *pool, struct arena_block *block)
{
    pool->taken -= MIN(pool->taken, block->size);
    if (!shares_blocks || block->size < LEAST_SPARE ||
        pool->spare_size + block->size >= MOST_SPARE) {
        talloc_free(block);
        return;
    }
    push(&pool->spare, block);
    pool->spare_size += block->size;
}

static struct arena_block *
take_spare(struct arena_pool *pool, struct arena_block **list)
{
    pool->spare_size -= (*list)->size;
    return pop(list);
}

void
arena_free_spare(struct arena_pool *pool, size_t size)
{
    for (size_t freed = 0; pool->spare && freed < size;) {
        freed += pool->spare->size;
        talloc_free(take_spare(pool, &pool->spare));
    }
}

void
arena_release(struct arena *arena, const void *memory)
{
    struct arena_block **list = &arena->blocks;
    while (*list && (*list)->data != memory)
        list = &(*list)->next;
    if (*list && !(*list)->is_shared)
        retire(arena->pool, pop(list));
}

void
arena_reset(struct arena *arena)
{
    struct arena_block *kept = arena->current;
    while (arena->blocks) {
        struct arena_block *block = pop(&arena->blocks);
        if (block != kept)
            retire(arena->pool, block);
    }
    if (!kept)
        return;
    push(&arena->blocks, kept);
    arena->next = kept->data;
    arena->left = kept->size;
}

void
arena_give_away(struct arena *arena, void *owner)
{
    while (arena->blocks) {
        if (owner)
            talloc_reparent(arena->owner, owner, pop(&arena->blocks));
        else
            retire(arena->pool, pop(&arena->blocks));
    }
    arena_init(arena, arena->owner, arena->pool);
}

_Noreturn void
arena_out_of_memory(struct arena *arena)
{
    longjmp(arena->pool->escape, ESCAPE_OUT_OF_MEMORY);
}

/* If none fits, some make way. So the pool holds little more than was ever in use at once. */
static struct arena_block *
spare_block_for(struct arena_pool *pool, size_t size)
{
    for (struct arena_block **list = &pool->spare; *list; list = &(*list)->next) {
        if ((*list)->size >= size && (*list)->size - size <= size / 4)
            return take_spare(pool, list);
    }
    arena_free_spare(pool, size);
    return NULL;
}

static struct arena_block *
new_block(struct arena *arena, uint64_t size)
{
    struct arena_pool *pool = arena->pool;
    if (size > pool->budget - pool->taken)
        longjmp(pool->escape, ESCAPE_OVER_BUDGET);
    pool->taken += size;
    struct arena_block *block = size >= LEAST_SPARE ? spare_block_for(pool, size) : NULL;
    if (block)
        return block;
    if (!(block = talloc_size(arena->owner, sizeof *block + size)))
        arena_out_of_memory(arena);
    block->size = size;
    return block;
}

void *
arena_alloc_in_new_block(struct arena *arena, uint64_t size)
{
    size_t usual =
        arena->current ? MIN(arena->current->size * 4, (size_t)FULL_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
    bool is_shared = shares_blocks && size < usual / 2;
    push(&arena->blocks, new_block(arena, is_shared ? usual : size));
    arena->blocks->is_shared = is_shared;
    if (is_shared) {
        arena->current = arena->blocks;
        arena->next = arena->current->data + size;
        arena->left = arena->current->size - size;
    }
    return arena->blocks->data;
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
