/*
 * Code that #if leaves out. The protocol has no word for it, so it is a comment to an editor that
 * takes semantic tokens, and a hint that the code is unnecessary to any other. Both are shown
 * faded.
 */
#include "analysis.h"

/* The next one in the document, from `*index` on. */
static const glir_range *
next_skipped(const struct document *document, size_t *index)
{
    const glir_range *range;
    if (document->analysis->server->hides_skipped)
        return NULL;
    while ((range = glir_result_skipped(document->analysis->result, (*index)++)) &&
           !is_in_document(document, range))
        continue;
    return range;
}

void
add_skipped_hints(const struct server *server, const struct document *document, json_t *diagnostics)
{
    enum { HINT = 4, UNNECESSARY = 1 };
    if (capability(server, "textDocument.semanticTokens"))
        return;
    const glir_range *range;
    for (size_t index = 0; (range = next_skipped(document, &index));)
        json_array_append_new(diagnostics,
                              json_pack("{sosis[i]ssssss}", "range", json_range(range), "severity",
                                        HINT, "tags", UNNECESSARY, "code", "inactive", "source",
                                        "glir", "message", "#if leaves this code out"));
}

/* A token for each line, as five numbers, with its line counted from that of the one before. */
json_t *
list_skipped_lines(struct request *request)
{
    const struct buffer *text = &request->document->text;
    json_t *data = json_array();
    size_t index = 0, offset = 0;
    const glir_range *range = next_skipped(request->document, &index);
    for (unsigned line = 0, last = 0; range && offset < text->size; line++) {
        size_t end = offset + strcspn(text->bytes + offset, "\r\n");
        glir_position length = {0};
        if (line >= range->start.line)
            advance_position(text, offset, end, &length);
        const unsigned token[] = {line - last, 0, length.column, 0, 0};
        for (size_t i = 0; length.column && i < COUNT_OF(token); i++)
            json_array_append_new(data, json_integer(token[i]));
        last = length.column ? line : last;
        offset = next_line(text, end);
        if (compare_positions((glir_position){line + 1, 0}, range->end) >= 0)
            range = next_skipped(request->document, &index);
    }
    return json_pack("{so}", "data", data);
}
