/*
 * For a large table whose rows have names of very different lengths. An array in each row would be
 * mostly padding, and a pointer needs a relocation. So the table is expanded twice more: into a
 * struct with a member for each name, and into its initializer. A row then holds only an offset.
 */
#pragma once

#include "util/sorted.h"

/* It can be read as a sort_key(). The id may be __LINE__. */
#define PACKED_NAME(id, text) char PACKED_MEMBER(id)[MAX(sizeof(text), (size_t)SORT_KEY_SIZE)];
#define PACKED_MEMBER(id) PACKED_PASTE(of_, id)
#define PACKED_PASTE(a, b) a##b

#define PACKED_OFFSET(type, id) ((uint16_t)offsetof(type, PACKED_MEMBER(id)))

static inline const void *
packed_at(const void *all, uint16_t offset)
{
    return (const char *)all + offset;
}
