/*
 * Each compile has symbols of its own, so what ties two compiles together is a place that both have
 * read. The search starts with one place, and compiles each shader that may see it, which adds the
 * places of whatever that one names there.
 */
#include "uses.h"

#include "cli/files.h"
#include "cursor.h"
#include "workspace.h"

/* ---- Sets of places */

static int
compare_places(const void *first, const void *second)
{
    const glir_range *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    return order ? order : compare_positions(a->start, b->start);
}

bool
has_place(const struct places *places, const glir_range *range)
{
    return places->sorted > 0 && bsearch(range, places->list.items, places->sorted,
                                         sizeof *places->list.items, compare_places);
}

static void
add_place(struct places *places, glir_range range, glir_role role)
{
    size_t file = 0;
    while (file < places->files.count && strcmp(places->files.items[file], range.file) != 0)
        file++;
    if (file == places->files.count)
        PUSH(&places->files, copy_of(range.file, strlen(range.file)));
    range.file = places->files.items[file];
    if (!has_place(places, &range))
        PUSH(&places->list, ((struct place){range, role}));
}

/* Takes in those that were added. Returns whether there were any. */
static bool
settle_places(struct places *places)
{
    struct place *items = places->list.items;
    if (places->sorted == places->list.count)
        return false;
    qsort(items, places->list.count, sizeof *items, compare_places);
    places->sorted = 1;
    for (size_t i = 1; i < places->list.count; i++) {
        if (compare_places(&items[i], &items[places->sorted - 1]) != 0)
            items[places->sorted++] = items[i];
    }
    places->list.count = places->sorted;
    return true;
}

static void
free_places(struct places *places)
{
    for (size_t i = 0; i < places->files.count; i++)
        free(places->files.items[i]);
    free(places->files.items);
    free(places->list.items);
}

/* ---- One compile */

/* The range with an identity for its file, or with NULL if it is on the command line. */
static glir_range
identified(const struct analysis *analysis, glir_range range)
{
    const struct source *source = source_of(analysis, &range);
    range.file = source ? source->identity : NULL;
    return range;
}

/* The overloads of a built-in function count as one thing. */
static bool
is_same_symbol(const glir_symbol *a, const glir_symbol *b)
{
    return a == b || (!a->range.file && !b->range.file && a->kind == b->kind &&
                      strcmp(a->name, b->name) == 0);
}

static void
add_symbol(struct uses *uses, const struct analysis *analysis, const glir_symbol *symbol)
{
    const glir_occurrence *occurrence;
    if (!symbol->range.file && symbol->kind != GLIR_SYMBOL_MACRO)
        uses->obstacle = "it is built into the language";
    for (size_t i = 0; (occurrence = glir_result_occurrence(analysis->result, i)); i++) {
        if (!is_same_symbol(occurrence->symbol, symbol))
            continue;
        glir_range range = identified(analysis, occurrence->range);
        if (range.file)
            add_place(&uses->found, range, occurrence->role);
        if (!range.file || occurrence->is_pasted)
            uses->obstacle =
                range.file ? "a macro makes that name with ##" : "the flags have that name";
    }
}

/* Where the parameters end, if the word is the name in a #define that has any; or else NULL. */
static const char *
end_of_parameters(const struct scan *scan, struct word word, struct word before)
{
    bool is_defined = scan->cursor.directive.start == before.start && word_is(before, "define");
    return is_defined && word.start[word.length] == '(' ? strchr(word.start, ')') : NULL;
}

/* Notes where the name stands, but for a macro's parameter, and where the compiler has met it. */
static void
add_spellings(struct uses *uses, const struct analysis *analysis, const struct source *source)
{
    const struct buffer *text = &source->text;
    struct scan scan = start_scan(text, strstr(text->bytes, uses->name) ? text->size : 0);
    glir_range range = {.file = source->identity};
    const char *at = text->bytes, *parameters = NULL, *shadowing = NULL;
    for (struct word word, before = {0}; (word = next_word(&scan)).length; before = word) {
        if (end_of_parameters(&scan, word, before))
            parameters = end_of_parameters(&scan, word, before);
        else if (parameters && word.start < parameters && word_is(word, uses->name))
            shadowing = scan.cursor.directive.start;
        if (!word_is(word, uses->name) || (shadowing && shadowing == scan.cursor.directive.start))
            continue;
        advance_position(text, (size_t)(at - text->bytes), (size_t)(word.start - text->bytes),
                         &range.start);
        at = word.start;
        add_place(&uses->spelt, range, GLIR_ROLE_USE);
    }
    end_scan(&scan);
    const glir_occurrence *each;
    for (size_t i = 0; (each = glir_result_occurrence(analysis->result, i)); i++) {
        if (strcmp(each->symbol->name, uses->name) == 0 &&
            source_of(analysis, &each->range) == source)
            add_place(&uses->understood, identified(analysis, each->range), each->role);
    }
}

static bool
links_up(const struct uses *uses, const struct analysis *analysis,
         const glir_occurrence *occurrence)
{
    if ((!uses->joins_meanings && occurrence->role == GLIR_ROLE_USE) ||
        strcmp(occurrence->symbol->name, uses->name) != 0)
        return false;
    glir_range range = identified(analysis, occurrence->range);
    return range.file && has_place(&uses->found, &range);
}

/* Returns whether the compile has any of the places. */
static bool
add_linked_symbols(struct uses *uses, const struct analysis *analysis)
{
    size_t count = 0;
    while (glir_result_symbol(analysis->result, count))
        count++;
    bool *is_added = checked(calloc(count + 1, sizeof *is_added)), has_any = false;
    const glir_occurrence *occurrence;
    for (bool has_grown = true; has_grown; uses->has_grown |= has_grown) {
        for (size_t i = 0; (occurrence = glir_result_occurrence(analysis->result, i)); i++) {
            if (is_added[occurrence->symbol->index] || !links_up(uses, analysis, occurrence))
                continue;
            has_any = is_added[occurrence->symbol->index] = true;
            add_symbol(uses, analysis, occurrence->symbol);
        }
        has_grown = settle_places(&uses->found);
    }
    free(is_added);
    return has_any;
}

/* ---- All of them */

/* As in an #include that an #if leaves out. */
static bool
names_a_file(const struct analysis *analysis, const struct places *places)
{
    for (size_t i = 0; i < analysis->sources.count; i++) {
        const char *text = analysis->sources.items[i].text.bytes;
        for (size_t file = 0; file < places->files.count; file++) {
            if (strstr(text, file_name_of(places->files.items[file])))
                return true;
        }
    }
    return false;
}

static bool
take_unit(void *user, struct unit **unit)
{
    struct uses *uses = user;
    struct analysis *analysis = analyze(uses->server, *unit);
    bool has_any = add_linked_symbols(uses, analysis);
    bool needs_spellings =
        uses->joins_meanings && (has_any || names_a_file(analysis, &uses->found));
    for (size_t i = 0; needs_spellings && i < analysis->sources.count; i++)
        add_spellings(uses, analysis, &analysis->sources.items[i]);
    settle_places(&uses->spelt);
    settle_places(&uses->understood);
    free_analysis(analysis);
    if (has_any && uses->joins_meanings) {
        PUSH(&uses->units, *unit);
        *unit = NULL;
    }
    return true;
}

static void
free_units(struct uses *uses)
{
    while (uses->units.count > 0)
        free_unit(uses->units.items[--uses->units.count]);
}

/* No other shader sees what lies only in this one's own file, unless that may be a header. */
static bool
is_shared(const struct uses *uses, const struct document *document)
{
    const struct places *found = &uses->found;
    return document->lacks_includer || found->files.count > 1 ||
           strcmp(found->files.items[0], document->unit->identity) != 0;
}

void
find_uses(struct uses *uses, const struct document *document, size_t index)
{
    const glir_symbol *symbol = glir_result_occurrence(document->analysis->result, index)->symbol;
    uses->name = symbol->name;
    add_symbol(uses, document->analysis, symbol);
    settle_places(&uses->found);
    if (!symbol->range.file)
        return;
    do {
        free_units(uses);
        visit_units(uses->server, document->unit->path, take_unit, uses);
        uses->has_grown = false;
        if (is_shared(uses, document))
            visit_includers(uses->server, document->unit->identity, take_unit, uses);
    } while (uses->has_grown && uses->joins_meanings);
}

void
free_uses(struct uses *uses)
{
    free_units(uses);
    free(uses->units.items);
    free_places(&uses->found);
    free_places(&uses->spelt);
    free_places(&uses->understood);
}
