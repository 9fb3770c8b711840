#include "ir/walker.h"
#include "link/link.h"
#include "visitors/visitors.h"

struct sizing {
    struct diagnostics *diagnostics;
    VECTOR(ir_variable *) variables; /* that are, or that hold, an array to be sized */
    struct map lengths; /* from such a variable or member to the length that it needs */
    bool some_type_is_stale;
};

/* The last member of a buffer is as long as the buffer lets it be. */
static bool
awaits_size(const ir_variable *variable, const ir_type *block, uint32_t field)
{
    return ir_is_unsized(block->fields[field].type) &&
           !(variable->mode == IR_MODE_BUFFER && field + 1 == block->length);
}

static ir_visit_status
note_variable(ir_walker *walker, ir_variable *variable)
{
    struct sizing *sizing = walker->state;
    const ir_type *inner = ir_without_arrays(variable->type);
    bool awaits = ir_is_unsized(variable->type);
    for (uint32_t i = 0; !awaits && ir_is_block(inner) && i < inner->length; i++)
        awaits = awaits_size(variable, inner, i);
    if (awaits)
        VECTOR_PUSH(walker->arena, &sizing->variables, variable);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
note_index(ir_walker *walker, ir_dereference_array *element)
{
    struct sizing *sizing = walker->state;
    const ir_constant *index = ir_as_constant(element->index);
    if (!index || !ir_is_unsized(element->array->type))
        return IR_VISIT_CONTINUE;
    union map_value *length = map_at(&sizing->lengths, ir_declaration_of(element->array), 0);
    length->number = MAX(length->number, index->values[0].u + 1);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
note_member(ir_walker *walker, ir_dereference_record *member)
{
    struct sizing *sizing = walker->state;
    sizing->some_type_is_stale |= ir_is_unsized(member->base.type);
    return IR_VISIT_CONTINUE;
}

static const ir_type *
sized(ir_shader *shader, struct sizing *sizing, const void *owner, const ir_type *array)
{
    uint64_t length = map_get(&sizing->lengths, owner, 0).number;
    return ir_array_type(&shader->types, array->element, (uint32_t)MAX(length, 1), NULL);
}

static void
size_variable(ir_shader *shader, struct sizing *sizing, ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++) {
        if (awaits_size(variable, inner, i))
            ir_resize_field(inner, i,
                            sized(shader, sizing, &inner->fields[i], inner->fields[i].type));
    }
    if (ir_is_unsized(variable->type))
        variable->type = sized(shader, sizing, variable, variable->type);
    if (ir_type_excess(variable->type) || ir_type_excess(inner))
        report_fatal(sizing->diagnostics, variable->base.place, "'%s' is too large",
                     link_name_of(variable));
}

void
link_size_arrays(ir_shader *shader, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor declarations = {.enter_variable = note_variable,
                                                         .skips_rvalues = true};
    static const ir_hierarchical_visitor uses = {.enter_dereference_array = note_index,
                                                 .enter_dereference_record = note_member};
    struct sizing sizing = {.diagnostics = diagnostics, .lengths = {.arena = shader->arena}};
    ir_walk(shader, shader, &declarations, &sizing);
    if (sizing.variables.count == 0)
        return;
    ir_walk(shader, shader, &uses, &sizing);
    for (uint32_t i = 0; i < sizing.variables.count; i++) {
        sizing.some_type_is_stale |= ir_is_unsized(sizing.variables.items[i]->type);
        size_variable(shader, &sizing, sizing.variables.items[i]);
    }
    if (sizing.some_type_is_stale)
        ir_refresh_types(shader);
}
