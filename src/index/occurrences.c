/* From what was heard to the tables that a result has. */
#include "index/entries.h"

#include <stdlib.h>

RARE_FILE

typedef VECTOR(struct mention) mentions;

/* Moves the mention to where its name is written, which in macros may be several places. */
static void
add_spellings(struct index *index, struct mention mention, mentions *out)
{
    struct entry *entry = mention.entry;
    bool is_written = entry->symbol.kind == GLIR_SYMBOL_FILE ||
                      sources_spell(index->sources, mention.place, entry->symbol.name);
    const struct spelling *spelling =
        is_written && entry->macro ? NULL : spellings_of(index, &mention);
    bool defines = mention.declares && mention.place == entry->place;
    mention.is_pasted = !spelling && !is_written;
    /* The checker looks some built-in names up of its own accord. */
    if (mention.is_pasted && !entry->place)
        return;
    do {
        mention.place = spelling ? spelling->place : mention.place;
        /* Of several in one body, a declaration can only be the first, which comes last here. */
        mention.role = !mention.declares || (spelling && spelling->next) ? GLIR_ROLE_USE
                       : defines                                         ? GLIR_ROLE_DEFINITION
                                                                         : GLIR_ROLE_PROTOTYPE;
        VECTOR_PUSH(index->arena, out, mention);
    } while (spelling && (spelling = spelling->next));
}

static int
compare_mentions(const void *first, const void *second)
{
    const struct mention *a = first, *b = second;
    if (a->place != b->place)
        return COMPARE(a->place, b->place);
    return a->entry != b->entry ? COMPARE(a->entry->symbol.index, b->entry->symbol.index)
                                : COMPARE(b->role, a->role);
}

/*
 * In `#ifndef GUARD`, the name means the next macro that has it, or else the last. If there is none
 * it still has a symbol, since another shader may define it.
 */
static void
link_undefined_macros(struct index *index)
{
    for (uint32_t i = index->mentions.count; i-- > 0;) {
        struct mention *own = &index->mentions.items[i];
        if (!own->atom)
            continue;
        if (!own->entry)
            own->entry = map_get(&index->macros, own->atom, 0).pointer;
        if (!own->entry)
            own->entry = entry_of_word(index, GLIR_SYMBOL_MACRO, own->atom);
        map_at(&index->macros, own->atom, 0)->pointer = own->entry;
    }
}

/* A macro names the same thing at one place again and again, and once is enough. */
static mentions
spelt_mentions(struct index *index)
{
    mentions spelt = {0};
    struct map seen = {.arena = index->arena};
    for (uint32_t i = 0; i < index->mentions.count; i++) {
        struct mention mention = index->mentions.items[i];
        if (mention.is_tentative &&
            map_get(&index->calls, mention.entry->symbol.name, mention.place).number)
            continue;
        uint64_t key = (uint64_t)MIN(mention.selection, MOST_TOLD_APART) << 32 | mention.place;
        if (mention.declares || !map_at(&seen, mention.entry, key)->number++)
            add_spellings(index, mention, &spelt);
    }
    if (spelt.count > 0)
        qsort(spelt.items, spelt.count, sizeof *spelt.items, compare_mentions);
    return spelt;
}

static bool
is_before(glir_position a, glir_position b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* A declaration that a macro has made may lie elsewhere than its name. */
static void
place_symbol(struct index *index, struct entry *entry, const glir_range *name)
{
    glir_range extent =
        entry->first ? sources_range(index->sources, entry->first, entry->last) : *name;
    bool holds_name = extent.file == name->file && !is_before(name->start, extent.start) &&
                      !is_before(extent.end, name->end);
    entry->symbol.range = *name;
    entry->symbol.extent = holds_name ? extent : *name;
}

static void
list_occurrences(struct index *index)
{
    for (uint32_t i = 0; i < index->entries.count; i++) {
        if (index->entries.items[i]->macro)
            mention_unexpanded(index, index->entries.items[i]);
    }
    mentions spelt = spelt_mentions(index);
    VECTOR_RESERVE(index->arena, &index->tables.occurrences, spelt.count);
    for (uint32_t i = 0; i < spelt.count; i++) {
        const struct mention *own = &spelt.items[i];
        if (i > 0 && own->place == own[-1].place && own->entry == own[-1].entry)
            continue;
        glir_occurrence occurrence = {
            sources_range(index->sources, own->place, own->place), &own->entry->symbol, own->role,
            own->is_pasted,
            own->expansion && own->expansion->bytes.count ? text_string(own->expansion) : NULL};
        if (own->role == GLIR_ROLE_DEFINITION)
            place_symbol(index, own->entry, &occurrence.range);
        VECTOR_PUSH(index->arena, &index->tables.occurrences, occurrence);
    }
}

void
list_entry(struct index *index, struct entry *entry)
{
    if (entry->symbol.index != SIZE_MAX)
        return;
    entry->symbol.index = index->tables.symbols.count;
    VECTOR_PUSH(index->arena, &index->tables.symbols, &entry->symbol);
}

const struct index_tables *
index_finish(struct index *index)
{
    if (index->cursor && !index->has_completed)
        list_scope(index);
    link_undefined_macros(index);
    for (uint32_t i = 0; i < index->entries.count; i++) {
        struct entry *entry = index->entries.items[i];
        describe(index, entry);
        if (!index->cursor)
            list_entry(index, entry);
        else if (entry->place)
            entry->symbol.range = entry->symbol.extent =
                sources_range(index->sources, entry->place, entry->place);
    }
    if (!index->cursor)
        list_occurrences(index);
    return &index->tables;
}
