/*
 * The Static Analysis Results Interchange Format, version 2.1.0, whose sections are cited here.
 * Each job writes its own results as JSON, so a compile's result need not wait for the end of the
 * run. The document around them is written last, when the rules are known.
 */
#include "sarif.h"

#include "files.h"

#include <glir/tools.h>

/* ---- Strings */

static void
add_string(struct buffer *out, const char *text)
{
    buffer_add(out, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = utf8_length(at);
        if (length == 0)
            buffer_add(out, "\\ufffd");
        else if (*at < ' ' || *at == 0x7f)
            buffer_format(out, "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            buffer_format(out, "\\%c", *at);
        else
            buffer_append(out, at, length);
        at += length ? length : 1;
    }
    buffer_add(out, "\"");
}

/*
 * 3.11.5: a brace is doubled, or it would start a placeholder. 3.11.6: [text](target) is a link,
 * in which a backslash escapes. Readers undo that nowhere else, so a type such as int[2] stays.
 */
static void
add_message(struct buffer *out, const char *key, const char *text)
{
    struct buffer escaped = {0};
    bool looks_like_link = strstr(text, "](");
    buffer_reserve(&escaped, strlen(text));
    for (const char *at = text; *at; at++) {
        if (strchr("{}", *at))
            buffer_append(&escaped, at, 1);
        else if (looks_like_link && strchr("[]\\", *at))
            buffer_add(&escaped, "\\");
        buffer_append(&escaped, at, 1);
    }
    buffer_format(out, "\"%s\": {\"text\": ", key);
    add_string(out, escaped.bytes);
    buffer_add(out, "}");
    buffer_free(&escaped);
}

/* 3.4. A colon is encoded, so that no name reads as a scheme, unless it is that of a drive. */
static void
add_artifact(struct buffer *out, const char *path)
{
    size_t root = system_root_length(path);
    buffer_add(out, "\"artifactLocation\": {\"uri\": \"");
    if (root)
        buffer_add(out, is_separator(*path) ? "file://" : "file:///");
    add_path_to_uri(out, path, root);
    buffer_add(out, "\"}");
}

/* ---- Results */

/* 3.30: lines and columns count from 1. */
static void
add_region(struct buffer *out, const char *key, const glir_range *range)
{
    buffer_format(out,
                  "\"%s\": {\"startLine\": %u, \"startColumn\": %u, \"endLine\": %u, "
                  "\"endColumn\": %u}",
                  key, range->start.line + 1, range->start.column + 1, range->end.line + 1,
                  range->end.column + 1);
}

static void
add_physical_location(struct buffer *out, const glir_range *range)
{
    buffer_add(out, "\"physicalLocation\": {");
    add_artifact(out, range->file);
    buffer_add(out, ", ");
    add_region(out, "region", range);
    buffer_add(out, "}");
}

/* 3.27.22: no two may be equal, which their ids see to. */
static void
add_related(struct buffer *out, unsigned *count, const glir_range *range, const char *text)
{
    buffer_format(out, "%s{\"id\": %u, ", *count ? ", " : ", \"relatedLocations\": [", *count);
    ++*count;
    add_physical_location(out, range);
    buffer_add(out, ", ");
    add_message(out, "message", text);
    buffer_add(out, "}");
}

static void
add_origins(struct buffer *out, unsigned *count, const glir_diagnostic *diagnostic)
{
    const glir_passage *origin;
    for (size_t i = 0; (origin = glir_diagnostic_origin(diagnostic, i)); i++)
        add_related(out, count, &origin->range, origin->text);
}

/* The origins of the diagnostic at `index`, and its notes with theirs. Returns the next index. */
static size_t
add_related_locations(struct buffer *out, const glir_result *result, size_t index)
{
    unsigned count = 0;
    add_origins(out, &count, glir_result_diagnostic(result, index));
    const glir_diagnostic *note;
    while ((note = glir_result_diagnostic(result, ++index)) &&
           glir_diagnostic_severity(note) == GLIR_SEVERITY_NOTE) {
        add_related(out, &count, glir_diagnostic_range(note), glir_diagnostic_text(note));
        add_origins(out, &count, note);
    }
    buffer_add(out, count ? "]" : "");
    return index;
}

/* 3.55 */
static void
add_fixes(struct buffer *out, const glir_diagnostic *diagnostic)
{
    const glir_passage *fix;
    size_t count = 0;
    for (; (fix = glir_diagnostic_fix(diagnostic, count)); count++) {
        buffer_format(out, "%s{\"artifactChanges\": [{", count ? ", " : ", \"fixes\": [");
        add_artifact(out, fix->range.file);
        buffer_add(out, ", \"replacements\": [{");
        add_region(out, "deletedRegion", &fix->range);
        buffer_add(out, ", \"insertedContent\": {\"text\": ");
        add_string(out, fix->text);
        buffer_add(out, "}}]}]}");
    }
    buffer_add(out, count ? "]" : "");
}

/* Each stands on a line of its own. */
static void
start_element(struct buffer *array)
{
    buffer_add(array, array->size ? ",\n    " : "\n    ");
}

static void
use_rule(struct sarif *sarif, const char *code)
{
    for (size_t i = 0; i < sarif->rules.count; i++) {
        if (strcmp(sarif->rules.items[i], code) == 0)
            return;
    }
    PUSH(&sarif->rules, copy_of(code, strlen(code)));
}

void
sarif_add_diagnostics(struct sarif *sarif, const glir_result *result)
{
    static const char *const levels[] = {[GLIR_SEVERITY_ERROR] = "error",
                                         [GLIR_SEVERITY_WARNING] = "warning",
                                         [GLIR_SEVERITY_NOTE] = "note"};
    struct buffer *out = &sarif->results;
    sarif->has_failed |= glir_result_status(result) == GLIR_STATUS_BAD_CALL;
    const glir_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(result, i));) {
        const char *code = glir_diagnostic_code(diagnostic);
        use_rule(sarif, code);
        start_element(out);
        buffer_format(out, "{\"ruleId\": \"%s\", \"level\": \"%s\", ", code,
                      levels[glir_diagnostic_severity(diagnostic)]);
        add_message(out, "message", glir_diagnostic_text(diagnostic));
        buffer_add(out, ", \"locations\": [{");
        add_physical_location(out, glir_diagnostic_range(diagnostic));
        buffer_add(out, "}]");
        i = add_related_locations(out, result, i);
        add_fixes(out, diagnostic);
        buffer_add(out, "}");
    }
}

/* 3.58 */
void
sarif_add_notification(struct sarif *sarif, const char *level, const char *text)
{
    sarif->has_failed |= strcmp(level, "error") == 0;
    start_element(&sarif->notifications);
    buffer_format(&sarif->notifications, "{\"level\": \"%s\", ", level);
    add_message(&sarif->notifications, "message", text);
    buffer_add(&sarif->notifications, "}");
}

/* ---- The document */

static void
free_sarif(struct sarif *sarif)
{
    for (size_t i = 0; i < sarif->rules.count; i++)
        free(sarif->rules.items[i]);
    free(sarif->rules.items);
    buffer_free(&sarif->results);
    buffer_free(&sarif->notifications);
    *sarif = (struct sarif){0};
}

static void
append_elements(struct buffer *array, const struct buffer *more)
{
    buffer_add(array, array->size && more->size ? "," : "");
    buffer_append(array, more->bytes, more->size);
}

void
sarif_merge(struct sarif *whole, struct sarif *part)
{
    append_elements(&whole->results, &part->results);
    append_elements(&whole->notifications, &part->notifications);
    for (size_t i = 0; i < part->rules.count; i++)
        use_rule(whole, part->rules.items[i]);
    whole->has_failed |= part->has_failed;
    free_sarif(part);
}

void
sarif_finish(struct sarif *sarif, struct buffer *out)
{
    buffer_format(out,
                  "{\"version\": \"2.1.0\", \"runs\": [{\n"
                  "  \"tool\": {\"driver\": {\"name\": \"%s\", \"version\": \"%s\", \"rules\": [",
                  command->name, glir_version());
    for (size_t i = 0; i < sarif->rules.count; i++)
        buffer_format(out, "%s{\"id\": \"%s\"}", i ? ", " : "", sarif->rules.items[i]);
    /* 3.14.20: without this, a CR alone would end no line. */
    buffer_format(out,
                  "]}},\n  \"columnKind\": \"utf16CodeUnits\", "
                  "\"newlineSequences\": [\"\\r\\n\", \"\\n\", \"\\r\"],\n"
                  "  \"invocations\": [{\"executionSuccessful\": %s, "
                  "\"toolExecutionNotifications\": [",
                  sarif->has_failed ? "false" : "true");
    buffer_append(out, sarif->notifications.bytes, sarif->notifications.size);
    buffer_add(out, "]}],\n  \"results\": [");
    buffer_append(out, sarif->results.bytes, sarif->results.size);
    buffer_add(out, "]\n}]}\n");
    free_sarif(sarif);
}
