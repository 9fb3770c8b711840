/*
 * The calls of talloc that glir makes, for a build that is configured --without-talloc. Each piece
 * of memory has an owner, which is another piece or NULL, and is freed along with that.
 */
#pragma once

#include "util/common.h"

#include <stdarg.h>

/* These give NULL if memory runs out, or for 256 MiB or more, as talloc does. */
void *talloc_size(const void *owner, size_t size);
void *talloc_zero_size(const void *owner, size_t size);
/* `owner` only counts if `old` is NULL. After a failure, `old` is as it was. */
void *talloc_resize_array(const void *owner, void *old, size_t item_size, size_t count);
char *talloc_strndup(const void *owner, const char *text, size_t most);
char *talloc_asprintf(const void *owner, const char *format, ...) PRINTF_LIKE(2, 3);
char *talloc_asprintf_append_buffer(char *text, const char *format, ...) PRINTF_LIKE(2, 3);

void *talloc_reparent(const void *old_owner, const void *owner, const void *memory);
/* Returns 0, or -1 for NULL. */
int talloc_free(void *memory);

/* Of the piece and all that it owns. */
size_t talloc_total_size(const void *memory);
size_t talloc_total_blocks(const void *memory);

#define talloc(owner, type) ((type *)talloc_size(owner, sizeof(type)))
#define talloc_zero(owner, type) ((type *)talloc_zero_size(owner, sizeof(type)))
#define talloc_new(owner) talloc_size(owner, 0)
#define talloc_realloc(owner, old, type, count) \
    ((type *)talloc_resize_array(owner, old, sizeof(type), count))
#define talloc_array(owner, type, count) talloc_realloc(owner, NULL, type, count)
#define talloc_strdup(owner, text) talloc_strndup(owner, text, SIZE_MAX)
#define TALLOC_FREE(memory) (talloc_free(memory), (memory) = NULL)
