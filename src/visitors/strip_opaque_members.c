/* Gives each struct with samplers in it a twin without them, and renumbers the fields in use. */
#include "ir/walker.h"
#include "visitors/visitors.h"

static bool
is_mixed(const ir_type *type)
{
    return type->contains & IR_OPAQUES && type->contains & IR_ANY(STRUCT);
}

static bool
is_kept(const ir_type *type)
{
    return type->contains & IR_NUMERICS;
}

static const ir_type *
stripped(ir_walker *walker, const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    if (!is_mixed(type))
        return type;
    const ir_type *known = map_get(walker->state, inner, 0).constant;
    if (!known) {
        ir_field *fields = ARENA_ARRAY(walker->arena, ir_field, inner->length);
        uint32_t count = 0;
        for (const ir_field *field = inner->fields; field < inner->fields + inner->length;
             field++) {
            if (is_kept(field->type))
                fields[count++] = (ir_field){field->name, stripped(walker, field->type),
                                             field->place, field->qualifiers};
        }
        known = map_at(walker->state, inner, 0)->constant =
            ir_struct_type(walker->arena, inner->name, fields, count);
    }
    return ir_with_element(&walker->shader->types, type, known);
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (is_mixed(variable->type) && is_kept(variable->type))
        variable->type = stripped(walker, variable->type);
    else if (is_mixed(variable->type))
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

/* The dereferences have their old types until the walk is over. */
static ir_visit_status
leave_dereference_record(ir_walker *walker UNUSED, ir_dereference_record *member)
{
    const ir_type *whole = member->record->type;
    for (uint32_t i = member->field; is_mixed(whole) && i-- > 0;)
        member->field -= !is_kept(whole->fields[i].type);
    return IR_VISIT_CONTINUE;
}

void
ir_strip_opaque_members(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_variable = enter_variable, .leave_dereference_record = leave_dereference_record};
    struct map stripped_structs = {.arena = shader->arena};
    bool has_work = false;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        has_work |= is_mixed(variable->type);
    if (has_work) {
        ir_walk(shader, shader, &visitor, &stripped_structs);
        ir_refresh_types(shader);
    }
}
