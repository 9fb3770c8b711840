/* Turns gl_in[i].gl_Position into gl_Position[i], so that the linker can match each member. */
#include "ir/walker.h"
#include "visitors/visitors.h"

struct splitter {
    struct map members; /* from a field to the variable that it became */
    ir_list made;
};

static bool
is_per_vertex_block(const ir_variable *variable)
{
    if (!variable)
        return false;
    const ir_type *inner = ir_without_arrays(variable->type);
    if (!ir_is_block(inner) || !string_equals(inner->name, "gl_PerVertex"))
        return false;
    /* What is passed through counts although nothing names it, so its block stays whole. */
    ir_flags flags = variable->qualifiers.flags;
    for (uint32_t i = 0; i < inner->length; i++)
        flags |= inner->fields[i].qualifiers.flags;
    return !(flags & IR_FLAG_PASSTHROUGH);
}

/* The block says where each member that is captured goes, and which stream all are in. */
static void
inherit_layouts(ir_qualifiers *member, const ir_qualifiers *block)
{
    for (ir_layout layout = IR_LAYOUT_XFB_BUFFER; layout <= IR_LAYOUT_STREAM; layout++) {
        if (layout == IR_LAYOUT_STREAM || ir_has_layout(member, IR_LAYOUT_XFB_OFFSET))
            ir_copy_layout(member, block, layout);
    }
}

static ir_variable *
variable_for(ir_walker *walker, const ir_variable *block, uint32_t index, source_place place)
{
    struct splitter *splitter = walker->state;
    const ir_field *field = &ir_without_arrays(block->type)->fields[index];
    union map_value *known = map_at(&splitter->members, field, 0);
    if (!known->pointer) {
        ir_variable *variable = ir_variable_create(
            walker->shader, place, field->name,
            ir_with_element(&walker->shader->types, block->type, field->type), block->mode);
        variable->qualifiers = field->qualifiers;
        variable->qualifiers.flags |=
            block->qualifiers.flags & IR_FLAG_REDECLARED ? IR_FLAG_LISTED : 0;
        inherit_layouts(&variable->qualifiers, &block->qualifiers);
        ir_append(&splitter->made, variable);
        known->pointer = variable;
    }
    return known->pointer;
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (!is_per_vertex_block(variable))
        return IR_VISIT_CONTINUE;
    const ir_type *block = ir_without_arrays(variable->type);
    for (uint32_t i = 0; i < block->length; i++) {
        const ir_qualifiers *own = &block->fields[i].qualifiers;
        bool is_marked = own->flags & IR_FLAG_INVARIANT &&
                         !walker->shader->has_property[IR_PROPERTY_ALL_INVARIANT];
        if ((variable->qualifiers.flags | own->flags) & IR_FLAG_REDECLARED || is_marked)
            variable_for(walker, variable, i, block->fields[i].place);
    }
    ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_dereference_record(ir_walker *walker, ir_dereference_record *member)
{
    if (!ir_is_block(member->record->type) || !is_per_vertex_block(ir_variable_of(member->record)))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, member->base.base.place);
    ir_rvalue *value =
        ir_build_dereference(&builder, variable_for(walker, ir_variable_of(member->record),
                                                    member->field, builder.place));
    const ir_dereference_array *vertex = ir_as_dereference_array(member->record);
    ir_replace(walker, vertex ? ir_build_index(&builder, value, vertex->index) : value);
    return IR_VISIT_CONTINUE;
}

void
ir_split_per_vertex(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_variable = enter_variable, .leave_dereference_record = leave_dereference_record};
    struct splitter splitter = {.members = {.arena = shader->arena}};
    if (!ir_stage_in(shader->stage, BEFORE_RASTER))
        return;
    ir_walk(shader, shader, &visitor, &splitter);
    ir_splice(&shader->globals, NULL, splitter.made);
}
