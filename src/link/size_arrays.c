/* Sizes for the arrays that were declared without one. */
#include "ir/search.h"
#include "ir/walker.h"
#include "link/link.h"

struct sizing {
    const ir_shader *shader;
    struct diagnostics *diagnostics;
    enum link_sizing kind;
    VECTOR(ir_variable *) variables; /* that are, or that hold, an array to be sized */
    struct map lengths; /* from such a variable or member to the length that it needs */
    bool some_type_is_stale;
};

static bool
awaits_size(const ir_variable *variable, const ir_type *block, uint32_t field)
{
    const ir_field *own = &block->fields[field];
    return ir_is_unsized(ir_type_for_one_view(own->type, &own->qualifiers)) &&
           !ir_has_runtime_size(variable, block, field);
}

static bool
lacks_size(const ir_variable *variable)
{
    return ir_is_unsized(variable->type) && variable->mode != IR_MODE_ADDRESSED &&
           !(variable->qualifiers.flags & IR_FLAG_RUNTIME_SIZE);
}

/* Whether its size depends on a layout declaration, which may be in another shader. */
static bool
counts_vertices(const ir_shader *shader, const ir_variable *variable)
{
    return ir_is_per_vertex(shader->stage, variable->mode, &variable->qualifiers) &&
           ir_is_array(variable->type) &&
           (variable->mode == IR_MODE_OUTPUT || shader->stage == GLIR_STAGE_GEOMETRY);
}

static bool
note_variable(const ir_instruction *statement, void *state)
{
    struct sizing *sizing = state;
    ir_variable *variable = ir_as_variable(statement);
    const ir_type *inner = ir_without_arrays(variable->type);
    bool awaits = lacks_size(variable) || (sizing->kind == LINK_SIZES_OF_STAGE &&
                                           counts_vertices(sizing->shader, variable));
    for (uint32_t i = 0; !awaits && ir_is_block(inner) && i < inner->length; i++)
        awaits = awaits_size(variable, inner, i);
    if (awaits)
        VECTOR_PUSH(sizing->shader->arena, &sizing->variables, variable);
    return false;
}

static ir_visit_status
note_index(ir_walker *walker, ir_dereference_array *element)
{
    struct sizing *sizing = walker->state;
    const ir_constant *index = ir_as_constant(element->index);
    /* The shader that has the index may not be the one that gave the size. */
    const ir_dereference_variable *name = ir_as_dereference_variable(element->array);
    if (!index || !(ir_is_unsized(element->array->type) ||
                    (name && counts_vertices(walker->shader, name->variable))))
        return IR_VISIT_CONTINUE;
    union map_value *length = map_at(&sizing->lengths, ir_declaration_of(element->array), 0);
    length->number = MAX(length->number, index->values[0].u + 1);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
note_member(ir_walker *walker, ir_dereference_record *member)
{
    struct sizing *sizing = walker->state;
    sizing->some_type_is_stale |= (member->base.type->contains & IR_UNSIZED_ARRAYS) != 0;
    return IR_VISIT_CONTINUE;
}

static uint32_t
needed_length(const struct sizing *sizing, const void *owner)
{
    return (uint32_t)MAX(map_get(&sizing->lengths, owner, 0).number, 1);
}

static const ir_type *
sized(ir_shader *shader, struct sizing *sizing, const void *owner, const ir_type *array,
      ir_qualifiers *qualifiers)
{
    if (sizing->kind != LINK_SIZES_ALONE)
        qualifiers->flags |= IR_FLAG_IMPLICIT_SIZE;
    return ir_array_type(&shader->types, array->element, needed_length(sizing, owner), NULL);
}

static void
fit_to_vertices(ir_shader *shader, struct sizing *sizing, ir_variable *variable)
{
    ir_arrayed arrayed = ir_arrayed_by(shader, variable);
    uint32_t count = arrayed.count, own = variable->type->length,
             needed = needed_length(sizing, variable);
    if (count && own && own != count)
        needed = own;
    if (count && (needed > count || (own && own != count))) {
        report_error(sizing->diagnostics, CODE_ARRAY_SIZE, variable->base.place,
                     "'%s' needs %u elements, but there are %u %s", link_name_of(variable), needed,
                     count, arrayed.noun);
        report_note(sizing->diagnostics, shader->property_places[arrayed.said_by],
                    "this says how many there are");
    }
    if (!own || (!count && needed > own))
        variable->type =
            ir_array_type(&shader->types, variable->type->element, MAX(count, needed), NULL);
}

static const ir_type *
sized_member(ir_shader *shader, struct sizing *sizing, ir_field *field)
{
    const ir_type *one = ir_type_for_one_view(field->type, &field->qualifiers);
    const ir_type *type = sized(shader, sizing, field, one, &field->qualifiers);
    return one == field->type ? type
                              : ir_array_type(&shader->types, type, field->type->length, NULL);
}

static void
size_variable(ir_shader *shader, struct sizing *sizing, ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++) {
        if (awaits_size(variable, inner, i))
            ir_resize_field(inner, i, sized_member(shader, sizing, &inner->fields[i]));
    }
    if (counts_vertices(shader, variable) && sizing->kind != LINK_SIZES_SO_FAR)
        fit_to_vertices(shader, sizing, variable);
    else if (!counts_vertices(shader, variable) && lacks_size(variable))
        variable->type = sized(shader, sizing, variable, variable->type, &variable->qualifiers);
    if (!ir_mode_has(variable->mode, MODE_GLOBAL))
        variable->qualifiers.flags &= ~IR_FLAG_IMPLICIT_SIZE;
    if (ir_type_excess(variable->type) || ir_type_excess(inner))
        report_fatal(sizing->diagnostics, CODE_LIMIT, variable->base.place, "'%s' is too large",
                     link_name_of(variable));
}

void
link_size_arrays(ir_shader *shader, enum link_sizing kind, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor uses = {.enter_dereference_array = note_index,
                                                 .enter_dereference_record = note_member};
    struct sizing sizing = {.shader = shader,
                            .diagnostics = diagnostics,
                            .kind = kind,
                            .lengths = {.arena = shader->arena}};
    ir_search(shader, IR_VARIABLE, note_variable, &sizing);
    if (sizing.variables.count == 0)
        return;
    ir_walk(shader, shader, &uses, &sizing);
    for (uint32_t i = 0; i < sizing.variables.count; i++) {
        const ir_type *before = sizing.variables.items[i]->type;
        size_variable(shader, &sizing, sizing.variables.items[i]);
        sizing.some_type_is_stale |= sizing.variables.items[i]->type != before;
    }
    if (sizing.some_type_is_stale)
        ir_refresh_types(shader);
}
