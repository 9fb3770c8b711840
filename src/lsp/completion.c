/*
 * Completion and signature help. The compiler reads up to the cursor, and lists all that it would
 * take there. The text just before the cursor then says which kinds of those are meant.
 */
#include "analysis.h"
#include "cursor.h"

#include <stdint.h>

enum item_kind {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_MODULE = 9,
    ITEM_PROPERTY = 10,
    ITEM_KEYWORD = 14,
    ITEM_FILE = 17,
    ITEM_CONSTANT = 21,
    ITEM_STRUCT = 22,
};

static const enum item_kind item_kinds[] = {
    [GLIR_SYMBOL_VARIABLE] = ITEM_VARIABLE, [GLIR_SYMBOL_PARAMETER] = ITEM_VARIABLE,
    [GLIR_SYMBOL_CONSTANT] = ITEM_CONSTANT, [GLIR_SYMBOL_MEMBER] = ITEM_FIELD,
    [GLIR_SYMBOL_SWIZZLE] = ITEM_FIELD,     [GLIR_SYMBOL_FUNCTION] = ITEM_FUNCTION,
    [GLIR_SYMBOL_TYPE] = ITEM_STRUCT,       [GLIR_SYMBOL_BLOCK] = ITEM_STRUCT,
    [GLIR_SYMBOL_MACRO] = ITEM_CONSTANT,    [GLIR_SYMBOL_FILE] = ITEM_FILE,
    [GLIR_SYMBOL_KEYWORD] = ITEM_KEYWORD,   [GLIR_SYMBOL_LAYOUT] = ITEM_PROPERTY,
};

/* An editor is to keep the order, which has the innermost names first. */
static void
add_item(json_t *items, const char *label, enum item_kind kind, const char *detail)
{
    char order[sizeof "18446744073709551615"];
    snprintf(order, sizeof order, "%06zu", json_array_size(items));
    json_array_append_new(items, json_pack("{sssissso*}", "label", label, "kind", kind, "sortText",
                                           order, "detail", *detail ? json_text(detail) : NULL));
}

static void
add_keywords(json_t *items, const char *const *words)
{
    for (; *words; words++)
        add_item(items, *words, ITEM_KEYWORD, "");
}

/* Returns false if it takes the compiler to say what can stand there. */
static bool
complete_directive(const struct cursor *cursor, json_t *items)
{
    static const char *const directives[] = {"define",    "elif",   "else",  "endif",   "error",
                                             "extension", "if",     "ifdef", "ifndef",  "include",
                                             "line",      "pragma", "undef", "version", NULL};
    static const char *const behaviours[] = {"require", "enable", "warn", "disable", NULL};
    bool is_extension = word_is(cursor->directive, "extension");
    if (!cursor->directive.length)
        add_keywords(items, directives);
    else if (is_extension && cursor->sign == ':')
        add_keywords(items, behaviours);
    for (size_t i = 0; is_extension && cursor->sign != ':' && glir_extension_name(i); i++)
        add_item(items, glir_extension_name(i), ITEM_MODULE, "");
    return is_extension || !cursor->directive.length || word_is(cursor->directive, "version") ||
           word_is(cursor->directive, "include") || word_is(cursor->directive, "pragma");
}

static bool
suits(const struct cursor *cursor, const glir_symbol *symbol)
{
    bool is_layout = word_is(cursor->callee, "layout") && cursor->is_directly_in_call &&
                     (cursor->sign == '(' || cursor->sign == ',');
    if (cursor->is_in_directive && !word_is(cursor->directive, "define"))
        return symbol->kind == GLIR_SYMBOL_MACRO;
    /* What a macro's body selects from is not known until it is used. */
    if (cursor->is_in_directive && cursor->sign == '.')
        return false;
    return is_layout == (symbol->kind == GLIR_SYMBOL_LAYOUT);
}

static void
add_symbol(json_t *items, const glir_symbol *symbol)
{
    struct buffer detail = {0};
    size_t others = 0;
    for (const glir_symbol *other = symbol->overload; other; other = other->overload)
        others++;
    buffer_add(&detail, symbol->declaration);
    if (others)
        buffer_format(&detail, ", and %zu more", others);
    add_item(items, symbol->name, item_kinds[symbol->kind], detail.bytes);
    buffer_free(&detail);
}

json_t *
complete(struct request *request)
{
    struct cursor cursor = read_cursor(&request->document->text, request->position);
    json_t *items = json_array();
    if (!cursor.is_in_prose && !(cursor.is_in_directive && complete_directive(&cursor, items))) {
        struct analysis *analysis =
            analyze_up_to(request->server, request->document, request->position);
        const glir_symbol *symbol;
        for (size_t i = 0; (symbol = glir_result_symbol(analysis->result, i)); i++) {
            if (suits(&cursor, symbol))
                add_symbol(items, symbol);
        }
        free_analysis(analysis);
    }
    return json_pack("{sbso}", "isIncomplete", false, "items", items);
}

/* ---- Signatures */

/* A struct's is "struct S { float a; int b; }", and a macro's "#define F(a, b) body". */
static json_t *
json_signature(const glir_symbol *symbol, bool has_offsets)
{
    bool is_struct = symbol->kind == GLIR_SYMBOL_TYPE;
    const char *text = symbol->declaration, *open = strchr(text, is_struct ? '{' : '(');
    if (!open || (symbol->kind == GLIR_SYMBOL_MACRO &&
                  open != text + strlen("#define ") + strlen(symbol->name)))
        return NULL;
    json_t *parameters = json_array();
    const char *at = open + 1, *ends = is_struct ? ";}" : ",)";
    for (size_t length; (length = strcspn(at += strspn(at, " "), ends)) > 0;) {
        /* A type such as coopmat<float, ...> has commas of its own. */
        if (memchr(at, '<', length) && strchr(at, '>'))
            length = (size_t)(strchr(at, '>') - at) + strcspn(strchr(at, '>'), ends);
        json_int_t start = at - text;
        json_array_append_new(parameters, has_offsets ? json_pack("{s[II]}", "label", start,
                                                                  start + (json_int_t)length)
                                                      : json_pack("{ss%}", "label", at, length));
        at += length + (at[length] == ends[0]);
    }
    return json_pack("{ss%so}", "label", text, (size_t)(at - text) + (*at != '\0'), "parameters",
                     parameters);
}

static const glir_symbol *
find_callee(const glir_result *result, struct word name)
{
    const glir_symbol *symbol;
    for (size_t i = 0; (symbol = glir_result_symbol(result, i)); i++) {
        if (word_is(name, symbol->name) &&
            (symbol->kind == GLIR_SYMBOL_FUNCTION || symbol->kind == GLIR_SYMBOL_MACRO ||
             symbol->kind == GLIR_SYMBOL_TYPE))
            return symbol;
    }
    return NULL;
}

static size_t
parameter_count(json_t *signature)
{
    return json_array_size(json_object_get(signature, "parameters"));
}

/* The one that the call resolves to as it stands, or else the first with enough parameters. */
static json_t *
list_signatures(const struct request *request, const glir_symbol *callee, glir_position name,
                unsigned argument)
{
    bool has_offsets =
        capability(request->server, "textDocument.signatureHelp.signatureInformation."
                                    "parameterInformation.labelOffsetSupport");
    size_t index, active = SIZE_MAX;
    const glir_occurrence *call = occurrence_at(request->document, name, &index);
    /* That of a built-in function has definite types, and the generic ones follow it. */
    if (call && callee && !callee->range.file && call->symbol->kind == GLIR_SYMBOL_FUNCTION)
        callee = call->symbol;
    json_t *signatures = json_array();
    for (; callee; callee = callee->overload) {
        json_t *signature = json_signature(callee, has_offsets);
        bool is_chosen = call && strcmp(call->symbol->declaration, callee->declaration) == 0;
        if (parameter_count(signature) > argument && (is_chosen || active == SIZE_MAX))
            active = json_array_size(signatures);
        json_array_append_new(signatures, signature);
    }
    if (json_array_size(signatures) > 0)
        return json_pack("{sosIsI}", "signatures", signatures, "activeSignature",
                         (json_int_t)(active == SIZE_MAX ? 0 : active), "activeParameter",
                         (json_int_t)argument);
    json_decref(signatures);
    return NULL;
}

json_t *
help_with_signature(struct request *request)
{
    const struct buffer *text = &request->document->text;
    struct cursor cursor = read_cursor(text, request->position);
    if (!cursor.callee.length)
        return NULL;
    glir_position name = {0};
    advance_position(text, 0, (size_t)(cursor.callee.start - text->bytes), &name);
    struct analysis *analysis = analyze_up_to(request->server, request->document, name);
    json_t *help =
        list_signatures(request, find_callee(analysis->result, cursor.callee), name, cursor.commas);
    free_analysis(analysis);
    return help;
}
