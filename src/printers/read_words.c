/* Stepping through the lists of IR text, and its names. */
#include "printers/reader.h"
#include "util/text.h"

#include <stdlib.h>

RARE_FILE

struct items
reader_open(struct reader *reader, const struct sexpr *form)
{
    if (!form->first || !form->first->word)
        READER_FAIL(reader, form, "expected a list that starts with a word");
    return (struct items){form, form->first->next};
}

void
reader_close(struct reader *reader, const struct items *items)
{
    if (items->next)
        READER_FAIL(reader, items->next, "unexpected item in '%s'", items->list->first->word->text);
}

static const struct sexpr *
take_if(struct items *items, bool condition)
{
    const struct sexpr *item = items->next;
    if (!item || !condition)
        return NULL;
    items->next = item->next;
    return item;
}

const struct sexpr *
reader_take(struct reader *reader, struct items *items, const char *what)
{
    if (!items->next)
        READER_FAIL(reader, items->list, "this list lacks %s", what);
    return take_if(items, true);
}

const struct sexpr *
reader_take_word(struct reader *reader, struct items *items, const char *what)
{
    const struct sexpr *item = reader_take(reader, items, what);
    if (!item->word)
        READER_FAIL(reader, item, "expected %s", what);
    return item;
}

const struct sexpr *
reader_take_form(struct items *items, const char *head)
{
    return take_if(items, sexpr_is_form(items->next, head));
}

const struct sexpr *
reader_take_attribute(struct items *items)
{
    return take_if(items, items->next && items->next->word && items->next->word->text[0] == ':');
}

const char *
reader_attribute_value(const struct sexpr *attribute, const char *name)
{
    const char *text = attribute->word->text + 1;
    if (!string_starts_with(text, name))
        return NULL;
    text += strlen(name);
    return *text == '=' ? text + 1 : *text ? NULL : text;
}

uint32_t
reader_count(struct reader *reader, const struct sexpr *item, const char *digits)
{
    uint64_t count = 0;
    const char *at = digits;
    for (; *at >= '0' && *at <= '9' && count <= UINT32_MAX; at++)
        count = count * 10 + (uint64_t)(*at - '0');
    if (*at || at == digits || count > UINT32_MAX)
        READER_FAIL(reader, item, "expected a number that fits 32 bits");
    return (uint32_t)count;
}

static void
unquote(struct reader *reader, const struct sexpr *item, struct text *out)
{
    const char *at = item->word->text + 1;
    for (; *at && *at != '"'; at++) {
        char byte = *at;
        if (byte == '\\' && strspn(at + 1, "0123456789abcdef") >= 2) {
            byte = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_append(out, &byte, 1);
    }
    if (!string_equals(at, "\""))
        READER_FAIL(reader, item, "a string must end in its second quote; a space in it is \\20");
}

static bool
is_quoted(const struct sexpr *item)
{
    return item && item->word && item->word->text[0] == '"';
}

const char *
reader_take_string(struct reader *reader, struct items *items)
{
    struct text string = {.arena = reader->arena};
    if (!is_quoted(items->next))
        READER_FAIL(reader, items->list, "this list lacks a string");
    while (is_quoted(items->next))
        unquote(reader, take_if(items, true), &string);
    return text_string(&string);
}

static bool
is_name(const char *text, size_t length)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.[]0123456789";
    bool is_literal = (text[0] >= '0' && text[0] <= '9') || strspn(text, ".[]") ||
                      string_equals(text, "true") || string_equals(text, "false");
    return !is_literal && strspn(text, letters) == length;
}

const char *
reader_bind(struct reader *reader, const struct sexpr *word, enum reader_space space, void *thing)
{
    const char *text = word->word->text;
    const char *name = arena_string(reader->arena, text, strcspn(text, "@"));
    if (!is_name(name, strlen(name)))
        READER_FAIL(reader, word, "'%s' is not a name", text);
    union map_value *bound = map_at(&reader->names, word->word, space);
    if (bound->pointer)
        READER_FAIL(reader, word, "'%s' is declared twice; tell the two apart as %s@2", text, name);
    bound->pointer = thing;
    return name;
}

void *
reader_look_up(struct reader *reader, const struct sexpr *word, enum reader_space space)
{
    static const char *const nouns[] = {"variable", "function", "type"};
    void *thing = map_get(&reader->names, word->word, space).pointer;
    if (!thing)
        READER_FAIL(reader, word, "there is no %s '%s'", nouns[space], word->word->text);
    return thing;
}
