/*
 * Diagnostics and their fixes. A document gets those that lie in it. One in a file that it includes
 * shows at the #include, since that file may not be open.
 */
#include "analysis.h"
#include "cli/files.h"

enum severity { ERROR = 1, WARNING, INFORMATION };

static json_t *
json_diagnostic(const glir_range *range, enum severity severity, const char *code,
                const char *message)
{
    return json_pack("{sosissssso}", "range", json_range(range), "severity", severity, "code", code,
                     "source", "glir", "message", json_text(message));
}

static void
relate(const struct document *document, json_t *diagnostic, const glir_range *range,
       const char *text)
{
    json_t *location = json_location(document->analysis, range);
    if (!location)
        return;
    if (!json_object_get(diagnostic, "relatedInformation"))
        json_object_set_new(diagnostic, "relatedInformation", json_array());
    json_array_append_new(json_object_get(diagnostic, "relatedInformation"),
                          json_pack("{soso}", "location", location, "message", json_text(text)));
}

/* The outermost origins are the #include directives. NULL if none of those is in the document. */
static const glir_range *
include_that_leads_to(const struct document *document, const glir_diagnostic *diagnostic)
{
    const glir_range *found = NULL;
    const glir_passage *origin;
    for (size_t i = 0; (origin = glir_diagnostic_origin(diagnostic, i)); i++) {
        size_t index;
        const glir_occurrence *name = is_in_document(document, &origin->range)
                                          ? occurrence_at(document, origin->range.start, &index)
                                          : NULL;
        if (name && name->symbol->kind == GLIR_SYMBOL_FILE)
            found = &origin->range;
    }
    return found;
}

/* NULL if it does not concern the document. One in the flags stands at its start. */
static const glir_range *
shown_range(const struct document *document, const glir_diagnostic *diagnostic)
{
    static const glir_range start;
    const glir_range *range = glir_diagnostic_range(diagnostic);
    if (is_in_document(document, range))
        return range;
    return source_of(document->analysis, range) ? include_that_leads_to(document, diagnostic)
                                                : &start;
}

/* NULL if it has no such range. */
static json_t *
convert(const struct document *document, const glir_diagnostic *diagnostic)
{
    const glir_range *range = glir_diagnostic_range(diagnostic);
    const glir_range *shown = shown_range(document, diagnostic);
    if (!shown)
        return NULL;
    struct buffer message = {0};
    if (shown != range)
        buffer_format(&message, "in %s:%u: ", file_name_of(range->file), range->start.line + 1);
    buffer_add(&message, glir_diagnostic_text(diagnostic));
    bool is_error = glir_diagnostic_severity(diagnostic) == GLIR_SEVERITY_ERROR;
    json_t *json = json_diagnostic(shown, is_error ? ERROR : WARNING,
                                   glir_diagnostic_code(diagnostic), message.bytes);
    buffer_free(&message);
    if (shown != range)
        relate(document, json, range, glir_diagnostic_text(diagnostic));
    return json;
}

static bool
is_note(const glir_diagnostic *diagnostic)
{
    return diagnostic && glir_diagnostic_severity(diagnostic) == GLIR_SEVERITY_NOTE;
}

/* With the notes that follow it, and its origins. NULL for a note. */
static json_t *
convert_at(const struct document *document, size_t index)
{
    const glir_result *result = document->analysis->result;
    const glir_diagnostic *diagnostic = glir_result_diagnostic(result, index), *note;
    json_t *json = is_note(diagnostic) ? NULL : convert(document, diagnostic);
    while (json && is_note(note = glir_result_diagnostic(result, ++index)))
        relate(document, json, glir_diagnostic_range(note), glir_diagnostic_text(note));
    const glir_passage *origin;
    for (size_t i = 0; json && (origin = glir_diagnostic_origin(diagnostic, i)); i++)
        relate(document, json, &origin->range, origin->text);
    return json;
}

PRINTF_LIKE(4, 5)
static void
add_remark(json_t *list, enum severity severity, const char *code, const char *format, ...)
{
    struct buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vformat(&message, format, values);
    va_end(values);
    json_array_append_new(list, json_diagnostic(&(glir_range){0}, severity, code, message.bytes));
    buffer_free(&message);
}

/* What the reader has to know in order to trust the rest. */
static void
add_remarks(const struct document *document, json_t *list)
{
    const struct unit *unit = document->unit;
    const struct analysis *analysis = document->analysis;
    const char *origin = json_string_value(json_object_get(unit->build, "origin"));
    bool has_failed = glir_result_status(analysis->result) != GLIR_STATUS_SUCCESS;
    if (!analysis->result)
        add_remark(list, ERROR, "limit", "out of memory");
    else if (has_failed && json_array_size(list) == 0 && analysis->sources.count > 0 &&
             strcmp(unit->identity, document->identity) != 0)
        add_remark(list, INFORMATION, "includer", "this is checked in %s, which has errors",
                   file_name_of(unit->path));
    else if (has_failed && analysis->guessed_stage)
        add_remark(
            list, INFORMATION, "guessed-stage",
            "%s is checked as a %s shader, since no ending, flag, pragma or includer gives its "
            "stage",
            file_name_of(unit->path), glir_stage_name(analysis->guessed_stage));
    if (unit->fault.size)
        add_remark(list, WARNING, "flags", "this is checked without %s flags from %s%s%s: %s",
                   unit->lacks_flags ? "the" : "some", origin ? origin : "",
                   origin && json_array_size(unit->flags) ? " and " : "",
                   json_array_size(unit->flags) ? "the editor's settings" : "", unit->fault.bytes);
}

void
send_diagnostics(const struct server *server, const struct document *document)
{
    json_t *list = json_array();
    for (size_t i = 0; glir_result_diagnostic(document->analysis->result, i); i++)
        json_array_append_new(list, convert_at(document, i));
    add_remarks(document, list);
    add_skipped_hints(server, document, list);
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{sssIso}", "uri", document->uri, "version", document->version,
                                "diagnostics", list));
}

/* ---- Fixes */

static void
add_fix(const struct document *document, json_t *diagnostic, const glir_passage *fix,
        bool is_preferred, json_t *actions)
{
    const struct source *source = source_of(document->analysis, &fix->range);
    if (!source)
        return;
    struct buffer title = {0};
    const char *text = fix->text + strspn(fix->text, "\r\n");
    buffer_format(&title, "%s '%.*s'",
                  compare_positions(fix->range.start, fix->range.end) ? "Change to" : "Insert",
                  (int)strcspn(text, "\r\n"), text);
    if (!is_in_document(document, &fix->range))
        buffer_format(&title, " in %s", file_name_of(source->name));
    json_t *uri = json_uri(document->analysis->server, source->identity);
    json_array_append_new(actions,
                          json_pack("{sosssbs[O]s{s{s[{soso}]}}}", "title", json_text(title.bytes),
                                    "kind", "quickfix", "isPreferred", is_preferred, "diagnostics",
                                    diagnostic, "edit", "changes", json_string_value(uri), "range",
                                    json_range(&fix->range), "newText", json_text(fix->text)));
    json_decref(uri);
    buffer_free(&title);
}

static bool
wants_fixes(json_t *kinds)
{
    return json_array_size(kinds) == 0 || lists(kinds, "quickfix") || lists(kinds, "");
}

/* Those of the diagnostics on these lines, since few people first move onto the very token. */
json_t *
list_fixes(struct request *request)
{
    const struct document *document = request->document;
    glir_range wanted;
    if (!read_range(json_object_get(request->params, "range"), &wanted))
        return refuse(request, INVALID_PARAMS, "codeAction needs a range");
    json_t *actions = json_array();
    if (!wants_fixes(json_object_get(json_object_get(request->params, "context"), "only")))
        return actions;
    const glir_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(document->analysis->result, i)); i++) {
        const glir_range *shown = is_note(diagnostic) ? NULL : shown_range(document, diagnostic);
        if (!shown || shown->start.line > wanted.end.line || wanted.start.line > shown->end.line)
            continue;
        json_t *json = convert_at(document, i);
        for (size_t fix = 0; glir_diagnostic_fix(diagnostic, fix); fix++)
            add_fix(document, json, glir_diagnostic_fix(diagnostic, fix), fix == 0, actions);
        json_decref(json);
    }
    return actions;
}
