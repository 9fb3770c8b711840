/* Gives each struct with samplers in it a twin without them, and renumbers the fields in use. */
#include "ir/walker.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

struct stripper {
    struct map twins;
    bool leaves_blanks;
};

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
stripped(ir_shader *shader, struct stripper *stripper, const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    if (!is_mixed(type))
        return type;
    const ir_type *known = map_get(&stripper->twins, inner, 0).constant;
    if (!known) {
        ir_field *fields = ARENA_ARRAY(shader->arena, ir_field, inner->length);
        uint32_t count = 0;
        for (const ir_field *field = inner->fields; field < inner->fields + inner->length;
             field++) {
            if (stripper->leaves_blanks && ir_is_opaque(ir_without_arrays(field->type)))
                fields[count++] = (ir_field){
                    arena_format(shader->arena, "/*%s*/", field->name),
                    ir_with_element(&shader->types, field->type, ir_scalar_type(IR_BASE_INT)),
                    field->place,
                    {0}};
            else if (stripper->leaves_blanks || is_kept(field->type))
                fields[count++] = (ir_field){field->name, stripped(shader, stripper, field->type),
                                             field->place, field->qualifiers};
        }
        known = map_at(&stripper->twins, inner, 0)->constant =
            ir_struct_type(shader->arena, inner->name, fields, count);
    }
    return ir_with_element(&shader->types, type, known);
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (is_mixed(variable->type) && is_kept(variable->type))
        variable->type = stripped(walker->shader, walker->state, variable->type);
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
    struct stripper stripper = {.twins.arena = shader->arena};
    bool has_work = false;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        has_work |= is_mixed(variable->type);
    if (has_work) {
        ir_walk(shader, shader, &visitor, &stripper);
        ir_refresh_types(shader);
    }
}

void
ir_blank_opaque_members(ir_shader *shader)
{
    struct stripper stripper = {.twins.arena = shader->arena, .leaves_blanks = true};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        variable->type = stripped(shader, &stripper, variable->type);
    ir_refresh_types(shader);
}

const ir_type *
ir_blanked_type(ir_shader *shader, const ir_type *type)
{
    return stripped(shader, &(struct stripper){.twins.arena = shader->arena, .leaves_blanks = true},
                    type);
}
