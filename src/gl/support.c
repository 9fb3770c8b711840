/* Running out of memory as a longjmp, growing lists and text, and a hash table with chains. */
#include "support.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>

static _Thread_local jmp_buf *escape;
static _Thread_local void *scratch_owner;

static bool
run_with(jmp_buf *own, void (*work)(void *argument), void *argument)
{
    escape = own;
    if (setjmp(*own))
        return false;
    work(argument);
    return true;
}

bool
attempt(void (*work)(void *argument), void *argument)
{
    jmp_buf own, *outer = escape;
    void *outer_owner = scratch_owner;
    scratch_owner = NULL;
    bool is_done = run_with(&own, work, argument);
    talloc_free(scratch_owner);
    scratch_owner = outer_owner;
    escape = outer;
    return is_done;
}

void *
checked(const void *allocated)
{
    assert(escape);
    if (!allocated)
        longjmp(*escape, 1);
    return (void *)allocated;
}

void *
scratch(void)
{
    if (!scratch_owner)
        scratch_owner = checked(talloc_new(NULL));
    return scratch_owner;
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
    if (!*text)
        *text = checked(talloc_strdup(scratch(), ""));
    va_list arguments;
    va_start(arguments, format);
    char *longer = talloc_vasprintf_append_buffer(*text, format, arguments);
    va_end(arguments);
    *text = checked(longer);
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
    size_t count = 2 * old.bucket_count + 15;
    table->buckets = NEW_ARRAY(owner, struct table_entry *, count);
    table->bucket_count = count;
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
