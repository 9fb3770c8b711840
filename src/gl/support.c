#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *
checked(const void *allocated)
{
    if (!allocated) {
        fputs("glir-run: error: out of memory\n", stderr);
        abort();
    }
    return (void *)allocated;
}

void *
make_room(const void *owner, void *items, size_t size)
{
    bool fits = items && talloc_get_size(items) >= size;
    return fits ? items : checked(talloc_realloc_size(owner, items, 2 * size));
}

void
add_text(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *text = checked(talloc_vasprintf_append_buffer(*text, format, arguments));
    va_end(arguments);
}

struct table_entry {
    struct table_entry *next;
    unsigned name;
    void *object;
};

static struct table_entry **
link_to(const struct table *table, unsigned name)
{
    struct table_entry **link = &table->buckets[name % table->bucket_count];
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    return link;
}

void *
table_find(const struct table *table, unsigned name)
{
    const struct table_entry *entry = table->count ? *link_to(table, name) : NULL;
    return entry ? entry->object : NULL;
}

static void
grow(const void *owner, struct table *table)
{
    struct table old = *table;
    table->bucket_count = 2 * old.bucket_count + 15;
    table->buckets = NEW_ARRAY(owner, struct table_entry *, table->bucket_count);
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (struct table_entry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            entry->next = NULL;
            *link_to(table, entry->name) = entry;
        }
    }
    talloc_free(old.buckets);
}

void
table_add(const void *owner, struct table *table, unsigned name, void *object)
{
    if (table->count == table->bucket_count)
        grow(owner, table);
    struct table_entry *entry = NEW(owner, struct table_entry);
    *entry = (struct table_entry){.name = name, .object = object};
    *link_to(table, name) = entry;
    table->count++;
}

void *
table_remove(struct table *table, unsigned name)
{
    struct table_entry **link = table->count ? link_to(table, name) : NULL;
    struct table_entry *entry = link ? *link : NULL;
    if (!entry)
        return NULL;
    void *object = entry->object;
    *link = entry->next;
    talloc_free(entry);
    table->count--;
    return object;
}

void *
table_remove_any(struct table *table)
{
    for (size_t i = 0; i < table->bucket_count; i++) {
        if (table->buckets[i])
            return table_remove(table, table->buckets[i]->name);
    }
    return NULL;
}
