/*
 * Hearing the preprocessor. A token from a macro's body goes on with the place of the invocation,
 * so the checker cannot say where it was written. Each expansion therefore notes, under that place
 * and each name in the body, where the body has the name.
 */
#include "index/entries.h"

RARE_FILE

/* More than anybody would read. */
enum { LONGEST_TEXT = 2000 };

static void
add_token(struct text *out, const char *spelling, bool is_spaced)
{
    if (out->bytes.count > LONGEST_TEXT)
        return;
    text_repeat(out, ' ', is_spaced && out->bytes.count);
    text_add(out, spelling);
    if (out->bytes.count > LONGEST_TEXT)
        text_add(out, " ...");
}

void
describe_macro(struct text *out, const struct entry *entry)
{
    const struct macro *macro = entry->macro;
    text_format(out, "#define %s%s", entry->symbol.name, macro->is_function ? "(" : "");
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        text_format(out, "%s%s", i ? ", " : "", macro->parameters[i]->text);
    text_add(out, macro->is_function ? ")" : "");
    for (uint32_t i = 0; i < macro->body.count; i++) {
        const struct token *token = &macro->body.items[i];
        add_token(out,
                  token->kind == TOKEN_PARAMETER ? macro->parameters[token->place]->text
                                                 : token_spelling(token),
                  i == 0 || token->flags & TOKEN_AFTER_SPACE);
    }
}

/* ---- Names in bodies */

/* In `v.x + x` the two are not alike. */
static uint64_t
key_of(source_place invocation, bool is_selected)
{
    return (uint64_t)invocation << 1 | is_selected;
}

static bool
is_selected(const struct macro *macro, const struct token *token)
{
    return token > macro->body.items && token[-1].kind == TOKEN_DOT;
}

static void
note_body(struct index *index, const struct macro *macro, source_place invocation)
{
    if (map_at(&index->bodies, macro, invocation)->number++)
        return;
    for (uint32_t i = 0; i < macro->body.count; i++) {
        const struct token *token = &macro->body.items[i];
        if (token->kind != TOKEN_NAME)
            continue;
        union map_value *first = map_at(&index->bodies, token->atom->text,
                                        key_of(invocation, is_selected(macro, token)));
        struct spelling spelling = {first->constant, macro, token->place};
        first->constant = arena_copy(index->arena, &spelling, sizeof spelling);
    }
}

/* In `a.x + b.x` each has its own meaning. The checker meets them in order, and the list has the
 * last first. */
static const struct spelling *
narrowed(const struct index *index, const struct mention *mention, const struct spelling *all)
{
    uint64_t count =
        map_get(&index->selections, mention->entry->symbol.name, mention->place).number;
    const struct spelling *own = NULL;
    if (count >= MOST_TOLD_APART)
        return all;
    for (const struct spelling *each = all; each; each = each->next, count--) {
        if (each->macro != all->macro || count == 0)
            return all;
        own = count == mention->selection ? each : own;
    }
    return own && count == 0
               ? arena_copy(index->arena, &(struct spelling){NULL, own->macro, own->place},
                            sizeof *own)
               : all;
}

/* The dot of a member may be outside the macro. */
const struct spelling *
spellings_of(const struct index *index, const struct mention *mention)
{
    const char *name = mention->entry->symbol.name;
    bool has_dot = mention->selection > 0;
    const struct spelling *found =
        map_get(&index->bodies, name, key_of(mention->place, has_dot)).constant;
    return found ? narrowed(index, mention, found)
                 : map_get(&index->bodies, name, key_of(mention->place, !has_dot)).constant;
}

void
mention_unexpanded(struct index *index, const struct entry *entry)
{
    const struct macro *macro = entry->macro;
    for (uint32_t i = 0; !entry->is_expanded && i < macro->body.count; i++) {
        const struct token *token = &macro->body.items[i];
        if (token->kind != TOKEN_NAME || is_selected(macro, token))
            continue;
        const void *meaning = token->atom->macro ? (void *)token->atom->macro : token->atom->symbol;
        struct entry *named = meaning ? map_get(&index->known, meaning, 0).pointer : NULL;
        if (named)
            mention(index, named, token->place, false);
    }
}

/* ---- Events */

static void
name_macro(struct observer *observer, const struct token *name, enum macro_event event)
{
    struct index *index = index_of(observer);
    const struct macro *macro = name->atom->macro;
    struct entry *entry =
        macro ? entry_for(index, macro, 0, GLIR_SYMBOL_MACRO, name->atom->text, macro->place)
              : NULL;
    struct mention *own = mention(index, entry, name->place, event == MACRO_DEFINED);
    own->atom = name->atom;
    if (!entry)
        return;
    map_at(&index->macros, name->atom, 0)->pointer = entry;
    entry->macro = macro;
    entry->atom = name->atom;
    if (event < MACRO_EXPANDED)
        return;
    entry->is_expanded = true;
    note_body(index, macro, name->place);
    union map_value *outermost = map_at(&index->tables.macros, &index->tables, name->place);
    outermost->constant = outermost->constant ? outermost->constant : &entry->symbol;
    if (event == MACRO_EXPANDED) {
        index->expansion = own->expansion = ARENA_NEW(index->arena, struct text);
        index->expansion->arena = index->arena;
    }
}

static void
expand_to(struct observer *observer, const struct token *token)
{
    struct text *expansion = index_of(observer)->expansion;
    if (expansion)
        add_token(expansion, token_spelling(token), token->flags & TOKEN_AFTER_SPACE);
}

static void
include(struct observer *observer, source_place place, const struct atom *path)
{
    struct index *index = index_of(observer);
    struct entry *entry = entry_for(index, path, 0, GLIR_SYMBOL_FILE, path->text, 0);
    entry->symbol.range.file = entry->symbol.extent.file = path->text;
    mention(index, entry, place, false);
}

/* A guard leaves out all of a file that is included again, which says nothing about its code. */
static void
skip(struct observer *observer, source_place from, source_place to)
{
    struct index *index = index_of(observer);
    const struct source_file *file = sources_file_at(index->sources, from);
    if (map_get(&index->first_readings, file->name, 0).constant != file)
        return;
    glir_range lines = {file->name, sources_position(index->sources, from),
                        sources_position(index->sources, to)};
    lines.start.column = lines.end.column = 0;
    if (lines.end.line > lines.start.line)
        VECTOR_PUSH(index->arena, &index->tables.skipped, lines);
}

static bool
open_file(struct observer *observer, struct source_file *file)
{
    struct index *index = index_of(observer);
    union map_value *first = map_at(&index->first_readings, file->name, 0);
    first->constant = first->constant ? first->constant : file;
    return index->cursor && cut_at_cursor(index, file);
}

void
listen_to_preprocessor(struct observer *observer)
{
    observer->open_file = open_file;
    observer->name_macro = name_macro;
    observer->expand_to = expand_to;
    observer->include = include;
    observer->skip = skip;
}
