/* Small tools of the layer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <talloc.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNUSED __attribute__((unused))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/*
 * Runs `work`, and returns false if memory ran out in it. Then the work ends at the allocation, so
 * it must take no lock, and leave everything sound at each.
 */
bool attempt(void (*work)(void *argument), void *argument);
/* Ends the innermost attempt() if given NULL. All that allocates below goes through this. */
void *checked(const void *allocated);
/* An owner that is freed as the innermost attempt() ends, whichever way. */
void *scratch(void);

/* Gives it another owner, as when it is complete and is to outlive scratch(). Cannot fail. */
static inline void *
adopt(const void *owner, const void *child)
{
    return (void *)__extension__ talloc_steal(owner, child);
}

#define NEW(owner, type) ((type *)checked(talloc_zero(owner, type)))
#define NEW_ARRAY(owner, type, count) ((type *)checked(talloc_zero_array(owner, type, count)))

/* All zeroes is an empty one. */
#define LIST(type)    \
    struct {          \
        type *items;  \
        size_t count; \
    }

void *make_room(const void *owner, void *items, size_t size);
/* After this, APPEND() cannot fail until the list has that many. */
#define RESERVE(owner, list, total) \
    ((void)((list)->items = make_room(owner, (list)->items, (total) * sizeof(list)->items[0])))
#define APPEND(owner, list, ...)                                                            \
    (RESERVE(owner, list, (list)->count + 1), (list)->items[(list)->count] = (__VA_ARGS__), \
     (void)(list)->count++)

/* Adds to a string of talloc's. NULL becomes one that scratch() owns. */
void add_text(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool
equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool
starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Objects by their names in GL. All zeroes is an empty one. */
struct table {
    struct table_entry **buckets;
    size_t bucket_count, count;
};

void *table_find(const struct table *table, unsigned name);
/* The name must not be there yet. */
void table_add(const void *owner, struct table *table, unsigned name, void *object);
/* Returns the object, or NULL if there was none. */
void *table_remove(struct table *table, unsigned name);
/* Returns NULL if it is empty. */
void *table_remove_any(struct table *table);
