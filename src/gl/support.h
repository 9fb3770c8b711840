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

/* GL's state is undefined once memory has run out, so that ends the program, with a message. */
void *checked(const void *allocated);

#define NEW(owner, type) ((type *)checked(talloc_zero(owner, type)))
#define NEW_ARRAY(owner, type, count) ((type *)checked(talloc_zero_array(owner, type, count)))

/* All zeroes is an empty one. */
#define LIST(type)    \
    struct {          \
        type *items;  \
        size_t count; \
    }

void *make_room(const void *owner, void *items, size_t size);
#define APPEND(owner, list, ...)                                                        \
    ((list)->items =                                                                    \
         make_room(owner, (list)->items, ((list)->count + 1) * sizeof(list)->items[0]), \
     (void)((list)->items[(list)->count++] = (__VA_ARGS__)))

/* Adds to a string of talloc's. */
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
