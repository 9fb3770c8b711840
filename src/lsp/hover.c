/* What a name means, as a few lines of GLSL and of words. */
#include "analysis.h"

struct card {
    struct buffer text;
    bool is_markdown;
};

static bool
takes_markdown(const struct server *server)
{
    json_t *formats = capability(server, "textDocument.hover.contentFormat");
    return !formats || lists(formats, "markdown");
}

/* `title` may be NULL. The fence is longer than any run of backticks that a macro may hold. */
static void
add_code(struct card *card, const char *title, const char *code)
{
    struct buffer fence = {0};
    buffer_add(&fence, "```");
    while (strstr(code, fence.bytes))
        buffer_add(&fence, "`");
    buffer_format(&card->text, "%s%s%s", card->text.size ? "\n\n" : "", title ? title : "",
                  title ? "\n" : "");
    if (card->is_markdown)
        buffer_format(&card->text, "%sglsl\n%s\n%s", fence.bytes, code, fence.bytes);
    else
        buffer_add(&card->text, code);
    buffer_free(&fence);
}

static void
add_declaration(struct card *card, const glir_symbol *symbol)
{
    struct buffer code = {0};
    buffer_add(&code, *symbol->declaration ? symbol->declaration : symbol->name);
    if (symbol->value)
        buffer_format(&code, " = %s", symbol->value);
    add_code(card, NULL, code.bytes);
    buffer_free(&code);
}

static void
add_overloads(struct card *card, const glir_symbol *first)
{
    struct buffer code = {0};
    for (; first; first = first->overload)
        buffer_format(&code, "%s%s", code.size ? "\n" : "", first->declaration);
    if (code.size)
        add_code(card, "Overloads:", code.bytes);
    buffer_free(&code);
}

static void
add_membership(struct card *card, const glir_symbol *member)
{
    const char *quote = card->is_markdown ? "`" : "";
    if (member->parent && *member->parent->name)
        buffer_format(&card->text, "\n\nA member of %s%s%s.", quote, member->parent->name, quote);
    if (member->offset >= 0)
        buffer_format(&card->text, "\n\nOffset: %lld bytes.", member->offset);
    if (member->offset >= 0 && member->size >= 0)
        buffer_format(&card->text, " Size: %lld bytes.", member->size);
}

json_t *
hover(struct request *request)
{
    size_t index;
    const glir_occurrence *occurrence = occurrence_at(request->document, request->position, &index);
    if (!occurrence)
        return NULL;
    const glir_symbol *symbol = occurrence->symbol;
    struct card card = {.is_markdown = takes_markdown(request->server)};
    add_declaration(&card, symbol);
    if (symbol->kind == GLIR_SYMBOL_MEMBER)
        add_membership(&card, symbol);
    if (occurrence->expansion)
        add_code(&card, "Expands to:", occurrence->expansion);
    if (!symbol->range.file)
        add_overloads(&card, symbol->overload);
    json_t *result =
        json_pack("{s{ssso}so}", "contents", "kind", card.is_markdown ? "markdown" : "plaintext",
                  "value", json_text(card.text.bytes), "range", json_range(&occurrence->range));
    buffer_free(&card.text);
    return result;
}
