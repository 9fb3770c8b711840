/*
 * Renaming. No rule here says which names clash. Each shader is compiled as it would be afterwards,
 * and must have no further errors, and each of its names must still mean the same.
 */
#include "cli/files.h"
#include "cursor.h"
#include "uses.h"

struct renaming {
    struct uses uses;
    const char *name;
};

static const glir_occurrence *
find_subject(struct request *request, size_t *index)
{
    const glir_occurrence *occurrence = occurrence_at(request->document, request->position, index);
    if (!occurrence || occurrence->symbol->kind == GLIR_SYMBOL_FILE)
        refuse(request, REQUEST_FAILED, "there is no name here that could be renamed");
    else if (!occurrence->symbol->range.file)
        refuse(request, REQUEST_FAILED, "'%s' is %s", occurrence->symbol->name,
               occurrence->symbol->kind == GLIR_SYMBOL_MACRO ? "not defined in this shader"
                                                             : "built into the language");
    return request->error ? NULL : occurrence;
}

json_t *
prepare_rename(struct request *request)
{
    size_t index;
    const glir_occurrence *occurrence = find_subject(request, &index);
    return occurrence ? json_range(&occurrence->range) : NULL;
}

/* ---- Trying it */

static void
edit_text(void *user, const char *identity, struct buffer *text)
{
    const struct renaming *renaming = user;
    const struct places *found = &renaming->uses.found;
    struct buffer edited = {0};
    size_t done = 0;
    glir_position at = {0};
    for (size_t i = 0; i < found->list.count; i++) {
        const glir_range *range = &found->list.items[i].range;
        if (strcmp(range->file, identity) != 0)
            continue;
        size_t start = offset_from(text, done, at, range->start);
        buffer_append(&edited, text->bytes + done, start - done);
        buffer_add(&edited, renaming->name);
        done = offset_from(text, start, range->start, at = range->end);
    }
    buffer_append(&edited, text->bytes + done, text->size - done);
    buffer_free(text);
    *text = edited;
}

/* NULL if there are not that many. */
static const glir_diagnostic *
error_number(const glir_result *result, size_t number)
{
    const glir_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(result, i)); i++) {
        if (glir_diagnostic_severity(diagnostic) == GLIR_SEVERITY_ERROR && number-- == 0)
            return diagnostic;
    }
    return NULL;
}

/* The first that the shader did not have, or NULL. */
static const glir_diagnostic *
new_error(const glir_result *before, const glir_result *after)
{
    const glir_diagnostic *error, *old;
    for (size_t i = 0; (error = error_number(after, i)); i++) {
        if (!(old = error_number(before, i)) ||
            glir_diagnostic_line(old) != glir_diagnostic_line(error) ||
            strcmp(glir_diagnostic_code(old), glir_diagnostic_code(error)) != 0)
            return error;
    }
    return NULL;
}

/* The first name that would mean something else, or NULL. Symbols are numbered as they are met. */
static const glir_occurrence *
changed_meaning(const glir_result *before, const glir_result *after)
{
    for (size_t i = 0;; i++) {
        const glir_occurrence *old = glir_result_occurrence(before, i);
        const glir_occurrence *new = glir_result_occurrence(after, i);
        if (!old || !new || old->symbol->index != new->symbol->index)
            return old ? old : new;
    }
}

static void
try_in_unit(struct request *request, struct renaming *renaming, const struct unit *unit)
{
    struct analysis *before = analyze(request->server, unit);
    struct analysis *after = analyze_edited(request->server, unit, edit_text, renaming);
    const glir_diagnostic *error = new_error(before->result, after->result);
    const glir_occurrence *changed = changed_meaning(before->result, after->result);
    const glir_range *place = error     ? glir_diagnostic_range(error)
                              : changed ? &changed->range
                                        : NULL;
    if (place)
        refuse(request, REQUEST_FAILED, "'%s' cannot be the name, because of %s:%u: %s",
               renaming->name, file_name_of(place->file), place->start.line + 1,
               error ? glir_diagnostic_text(error) : "a name there would mean something else");
    free_analysis(after);
    free_analysis(before);
}

/* ---- The edit */

static json_t *
json_edit(const struct renaming *renaming)
{
    const struct places *found = &renaming->uses.found;
    json_t *changes = json_object(), *edits = NULL;
    for (size_t i = 0; i < found->list.count; i++) {
        const glir_range *range = &found->list.items[i].range;
        if (i == 0 || range->file != found->list.items[i - 1].range.file) {
            json_t *uri = json_uri(renaming->uses.server, range->file);
            json_object_set_new(changes, json_string_value(uri), edits = json_array());
            json_decref(uri);
        }
        json_array_append_new(
            edits, json_pack("{soss}", "range", json_range(range), "newText", renaming->name));
    }
    return json_pack("{so}", "changes", changes);
}

/* What a name means is not known in code that no command compiles, or that a macro or an error has
 * dropped. */
static void
warn_of_unread(const struct uses *uses)
{
    enum { MOST_LISTED = 8 };
    struct buffer message = {0};
    size_t count = 0;
    buffer_format(&message,
                  "'%s' was not renamed where the compiler did not come to it, as in code that #if "
                  "or a macro leaves out",
                  uses->name);
    for (size_t i = 0; i < uses->spelt.list.count; i++) {
        const glir_range *range = &uses->spelt.list.items[i].range;
        if (!has_place(&uses->understood, range) && count++ < MOST_LISTED)
            buffer_format(&message, "%s%s:%u", count == 1 ? ": " : ", ", file_name_of(range->file),
                          range->start.line + 1);
    }
    if (count > MOST_LISTED)
        buffer_format(&message, " and %zu more", count - MOST_LISTED);
    if (count > 0)
        show_warning(message.bytes);
    buffer_free(&message);
}

static bool
is_in_interface(const glir_symbol *symbol)
{
    static const char *const storages[] = {"in", "out", "uniform"};
    if (symbol->kind == GLIR_SYMBOL_BLOCK || symbol->parent)
        return (symbol->parent ? symbol->parent : symbol)->kind == GLIR_SYMBOL_BLOCK;
    struct buffer text = {(char *)symbol->declaration, .size = strlen(symbol->declaration)};
    struct scan scan = start_scan(&text, symbol->kind == GLIR_SYMBOL_VARIABLE ? text.size : 0);
    bool is_in = false;
    for (struct word word; (word = next_word(&scan)).length;) {
        for (size_t i = 0; i < COUNT_OF(storages); i++)
            is_in |= word_is(word, storages[i]);
    }
    end_scan(&scan);
    return is_in;
}

/* Vulkan goes by locations and bindings, but GL by names. */
static void
warn_of_interface(const struct unit *unit, const glir_symbol *symbol)
{
    const int *options = unit->arguments.options;
    if (is_in_interface(symbol) && (options[GLIR_OPTION_SOURCE] == GLIR_SOURCE_GL ||
                                    options[GLIR_OPTION_TARGET] >= GLIR_TARGET_OPENGL))
        show_warning("In GL, the other stages and the application may know this by its name. It "
                     "was not renamed there.");
}

static bool
is_name(const char *text)
{
    size_t length = 0;
    while (is_name_byte(text[length]))
        length++;
    return length > 0 && !text[length] && !(*text >= '0' && *text <= '9');
}

json_t *
rename_symbol(struct request *request)
{
    struct renaming renaming = {{.server = request->server, .joins_meanings = true},
                                json_string_value(json_object_get(request->params, "newName"))};
    struct uses *uses = &renaming.uses;
    size_t index;
    if (!renaming.name || !is_name(renaming.name))
        return refuse(request, INVALID_PARAMS,
                      "a name has letters, digits and _, and does not start with a digit");
    const glir_occurrence *subject = find_subject(request, &index);
    if (!subject)
        return NULL;
    find_uses(uses, request->document, index);
    if (uses->obstacle)
        refuse(request, REQUEST_FAILED, "'%s' cannot be renamed: %s", uses->name, uses->obstacle);
    for (size_t i = 0; !request->error && i < uses->units.count; i++)
        try_in_unit(request, &renaming, uses->units.items[i]);
    json_t *edit = request->error ? NULL : json_edit(&renaming);
    if (edit) {
        warn_of_unread(uses);
        warn_of_interface(request->document->unit, subject->symbol);
    }
    free_uses(uses);
    return edit;
}
