/* A tree of pieces of malloc()'s memory. It was written from talloc's manual, not from its code. */
#include "talloc/talloc.h"

#include <stdio.h>
#include <stdlib.h>

enum { TOO_LARGE = 256 << 20 };

struct piece {
    struct piece **link; /* what points here: the owner's `first`, or a sibling's `next` */
    struct piece *next, *first;
    size_t size;
    max_align_t memory[];
};

static struct piece *
piece_of(const void *memory)
{
    return (struct piece *)((char *)memory - offsetof(struct piece, memory));
}

/* Has its neighbours point at it. */
static void
relink(struct piece *piece)
{
    if (piece->link)
        *piece->link = piece;
    if (piece->next)
        piece->next->link = &piece->next;
    if (piece->first)
        piece->first->link = &piece->first;
}

static void
attach(struct piece *piece, const void *owner)
{
    piece->link = owner ? &piece_of(owner)->first : NULL;
    piece->next = owner ? *piece->link : NULL;
    relink(piece);
}

static void
detach(struct piece *piece)
{
    if (piece->link)
        *piece->link = piece->next;
    if (piece->next)
        piece->next->link = piece->link;
}

void *
talloc_size(const void *owner, size_t size)
{
    struct piece *piece = size < TOO_LARGE ? malloc(sizeof *piece + size) : NULL;
    if (!piece)
        return NULL;
    *piece = (struct piece){.size = size};
    attach(piece, owner);
    return piece->memory;
}

void *
talloc_zero_size(const void *owner, size_t size)
{
    void *memory = talloc_size(owner, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *
talloc_resize_array(const void *owner, void *old, size_t item_size, size_t count)
{
    if (count >= TOO_LARGE / item_size)
        return NULL;
    if (!old)
        return talloc_size(owner, item_size * count);
    struct piece *piece = realloc(piece_of(old), sizeof *piece + item_size * count);
    if (!piece)
        return NULL;
    piece->size = item_size * count;
    relink(piece);
    return piece->memory;
}

void *
talloc_reparent(const void *old_owner UNUSED, const void *owner, const void *memory)
{
    detach(piece_of(memory));
    attach(piece_of(memory), owner);
    return piece_of(memory)->memory;
}

static void
free_tree(struct piece *piece)
{
    for (struct piece *owned = piece->first, *next; owned; owned = next) {
        next = owned->next;
        free_tree(owned);
    }
    free(piece);
}

int
talloc_free(void *memory)
{
    if (!memory)
        return -1;
    detach(piece_of(memory));
    free_tree(piece_of(memory));
    return 0;
}

static size_t
total_of(const struct piece *piece, bool counts_bytes)
{
    size_t total = counts_bytes ? piece->size : 1;
    for (const struct piece *owned = piece->first; owned; owned = owned->next)
        total += total_of(owned, counts_bytes);
    return total;
}

size_t
talloc_total_size(const void *memory)
{
    return total_of(piece_of(memory), true);
}

size_t
talloc_total_blocks(const void *memory)
{
    return total_of(piece_of(memory), false);
}

/* ---- Strings */

char *
talloc_strndup(const void *owner, const char *text, size_t most)
{
    if (!text)
        return NULL;
    size_t length = strnlen(text, MIN(most, (size_t)TOO_LARGE));
    char *copy = talloc_zero_size(owner, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

PRINTF_LIKE(3, 0)
static char *
append(const void *owner, char *text, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t start = text ? piece_of(text)->size - 1 : 0, room = (size_t)length + 1;
    char *longer = length < 0 ? NULL : talloc_resize_array(owner, text, 1, start + room);
    if (longer)
        vsnprintf(longer + start, room, format, values);
    return longer;
}

char *
talloc_asprintf(const void *owner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = append(owner, NULL, format, values);
    va_end(values);
    return text;
}

char *
talloc_asprintf_append_buffer(char *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *longer = append(NULL, text, format, values);
    va_end(values);
    return longer;
}
