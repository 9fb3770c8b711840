/* From a name to its definition, and to its other uses. */
#include "uses.h"

static void
add_once(json_t *list, json_t *item)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_decref(item);
            return;
        }
    }
    json_array_append_new(list, item);
}

static const glir_range *
prototype_of(const glir_result *result, const glir_symbol *symbol)
{
    const glir_occurrence *occurrence;
    for (size_t i = 0; (occurrence = glir_result_occurrence(result, i)); i++) {
        if (occurrence->symbol == symbol && occurrence->role == GLIR_ROLE_PROTOTYPE)
            return &occurrence->range;
    }
    return &symbol->range;
}

/* A name in a macro's body may have meant several things. */
static json_t *
list_targets(const struct request *request, bool prefers_prototype)
{
    const struct analysis *analysis = request->document->analysis;
    size_t index;
    const glir_occurrence *first = occurrence_at(request->document, request->position, &index);
    json_t *locations = json_array();
    for (const glir_occurrence *each = first;
         each && compare_positions(each->range.start, first->range.start) == 0 &&
         strcmp(each->range.file, first->range.file) == 0;
         each = glir_result_occurrence(analysis->result, ++index)) {
        const glir_range *target =
            prefers_prototype ? prototype_of(analysis->result, each->symbol) : &each->symbol->range;
        if (!each->is_pasted)
            add_once(locations, json_location(analysis, target));
    }
    return locations;
}

json_t *
find_definition(struct request *request)
{
    return list_targets(request, false);
}

json_t *
find_declaration(struct request *request)
{
    return list_targets(request, true);
}

json_t *
find_references(struct request *request)
{
    json_t *locations = json_array();
    size_t index;
    if (!occurrence_at(request->document, request->position, &index))
        return locations;
    bool wants_all = json_is_true(
        json_object_get(json_object_get(request->params, "context"), "includeDeclaration"));
    struct uses uses = {.server = request->server};
    find_uses(&uses, request->document, index);
    for (size_t i = 0; i < uses.found.list.count; i++) {
        const struct place *place = &uses.found.list.items[i];
        if (wants_all || place->role == GLIR_ROLE_USE)
            json_array_append_new(locations, json_pack("{soso}", "uri",
                                                       json_uri(uses.server, place->range.file),
                                                       "range", json_range(&place->range)));
    }
    free_uses(&uses);
    return locations;
}

json_t *
highlight(struct request *request)
{
    const struct document *document = request->document;
    size_t index;
    const glir_occurrence *first = occurrence_at(document, request->position, &index), *each;
    json_t *ranges = json_array();
    for (size_t i = 0; first && (each = glir_result_occurrence(document->analysis->result, i));
         i++) {
        if (each->symbol == first->symbol && is_in_document(document, &each->range))
            json_array_append_new(ranges, json_pack("{so}", "range", json_range(&each->range)));
    }
    return ranges;
}
