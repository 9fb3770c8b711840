#include "util/arena.h"

#include <talloc.h>

struct arena_block {
    struct arena_block *older;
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
enum { FIRST_BLOCK_SIZE = 0, LARGEST_BLOCK_SIZE = 0 };
#else
enum { FIRST_BLOCK_SIZE = 16 << 10, LARGEST_BLOCK_SIZE = 1 << 20 };
#endif

void
arena_init(struct arena *arena, void *owner, jmp_buf *escape)
{
    *arena = (struct arena){.owner = owner, .escape = escape};
}

void
arena_reset(struct arena *arena)
{
    struct arena_block *kept = NULL;
    for (struct arena_block *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        if (!kept && block->size <= LARGEST_BLOCK_SIZE)
            kept = block;
        else
            talloc_free(block);
    }
    if (kept)
        kept->older = NULL;
    arena->blocks = kept;
    arena->next = kept ? kept->data : NULL;
    arena->left = kept ? kept->size : 0;
}

void
arena_give_away(struct arena *arena, void *owner)
{
    for (struct arena_block *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        if (owner)
            talloc_reparent(arena->owner, owner, block);
        else
            talloc_free(block);
    }
    arena_init(arena, arena->owner, arena->escape);
}

_Noreturn void
arena_out_of_memory(struct arena *arena)
{
    longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
}

void *
arena_alloc_in_new_block(struct arena *arena, size_t size)
{
    size_t block_size = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK_SIZE;
    block_size = MIN(block_size, (size_t)LARGEST_BLOCK_SIZE);
    block_size = MAX(block_size, size);

    struct arena_block *block = talloc_size(arena->owner, sizeof *block + block_size);
    if (!block)
        arena_out_of_memory(arena);
    block->older = arena->blocks;
    block->size = block_size;
    arena->blocks = block;
    /* A request that fills its block leaves the current one in use. */
    if (block_size - size > arena->left) {
        arena->next = block->data + size;
        arena->left = block_size - size;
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
