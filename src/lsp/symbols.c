/* The outline of a document, and the search for a symbol by its name. */
#include "analysis.h"

#include <ctype.h>

enum { FILE_KIND = 1, FIELD = 8, INTERFACE = 11, FUNCTION, VARIABLE, CONSTANT, STRUCT = 23 };

/* Those without a row are in no outline. */
static const int kinds[GLIR_SYMBOL_LAYOUT + 1] = {
    [GLIR_SYMBOL_VARIABLE] = VARIABLE, [GLIR_SYMBOL_CONSTANT] = CONSTANT,
    [GLIR_SYMBOL_MEMBER] = FIELD,      [GLIR_SYMBOL_FUNCTION] = FUNCTION,
    [GLIR_SYMBOL_TYPE] = STRUCT,       [GLIR_SYMBOL_BLOCK] = INTERFACE,
    [GLIR_SYMBOL_MACRO] = CONSTANT,
};

static bool
is_in_outline(const glir_symbol *symbol)
{
    for (const glir_symbol *outer = symbol->parent; outer; outer = outer->parent) {
        if (outer->kind == GLIR_SYMBOL_FUNCTION)
            return false;
    }
    return kinds[symbol->kind] && symbol->range.file && *symbol->name;
}

/* NULL for one from the command line. */
static json_t *
json_information(const struct analysis *analysis, const glir_symbol *symbol,
                 const glir_range *range)
{
    json_t *location = json_location(analysis, range);
    return location ? json_pack("{sssisoss*}", "name", symbol->name, "kind", kinds[symbol->kind],
                                "location", location, "containerName",
                                symbol->parent ? symbol->parent->name : NULL)
                    : NULL;
}

static json_t *
json_node(const glir_symbol *symbol)
{
    return json_pack("{sssosisosos[]}", "name", symbol->name, "detail",
                     json_text(symbol->declaration), "kind", kinds[symbol->kind], "range",
                     json_range(&symbol->extent), "selectionRange", json_range(&symbol->range),
                     "children");
}

/* A parent has a lower index than its members, so it has its node by then. */
json_t *
list_document_symbols(struct request *request)
{
    const struct document *document = request->document;
    bool nests = capability(request->server,
                            "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    json_t *top = json_array();
    VECTOR(json_t *) nodes = {0};
    const glir_symbol *symbol;
    for (size_t i = 0; (symbol = glir_result_symbol(document->analysis->result, i)); i++) {
        json_t *node = NULL;
        if (is_in_outline(symbol) && is_in_document(document, &symbol->range))
            node = nests ? json_node(symbol)
                         : json_information(document->analysis, symbol, &symbol->extent);
        PUSH(&nodes, node);
        json_t *siblings = symbol->parent && symbol->parent->index < i
                               ? json_object_get(nodes.items[symbol->parent->index], "children")
                               : NULL;
        json_array_append_new(siblings ? siblings : top, node);
    }
    free(nodes.items);
    return top;
}

/* Whether it has the query's letters in their order, in any case. */
static bool
matches(const char *name, const char *query)
{
    for (; *name && *query; name++)
        query += tolower((unsigned char)*name) == tolower((unsigned char)*query);
    return !*query;
}

static void
add_matches(const struct analysis *analysis, const char *query, json_t *found)
{
    const glir_symbol *symbol;
    for (size_t i = 0; (symbol = glir_result_symbol(analysis->result, i)); i++) {
        json_t *match = is_in_outline(symbol) && matches(symbol->name, query)
                            ? json_information(analysis, symbol, &symbol->range)
                            : NULL;
        char *key = match ? checked(json_dumps(match, JSON_COMPACT)) : NULL;
        if (match)
            json_object_set_new(found, key, match);
        free(key);
    }
}

/* In the open files and all that they include. A header that several include counts once. */
json_t *
list_workspace_symbols(struct request *request)
{
    const char *query = json_string_value(json_object_get(request->params, "query")), *key;
    if (!query)
        return refuse(request, INVALID_PARAMS, "workspace/symbol needs a query");
    json_t *found = json_object(), *list = json_array(), *match;
    for (size_t i = 0; i < request->server->documents.count; i++)
        add_matches(request->server->documents.items[i]->analysis, query, found);
    json_object_foreach(found, key, match) json_array_append(list, match);
    json_decref(found);
    return list;
}
