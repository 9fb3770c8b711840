/* Vulkan has no loose uniforms, so each use of one becomes that of a member of a new block. */
#include "ir/layout.h"
#include "ir/walker.h"
#include "util/atom.h"
#include "visitors/visitors.h"

const char ir_default_block_name[] = "gl_DefaultUniformBlock";

struct gatherer {
    ir_variable *block;
    uint32_t *members; /* by variable number: the member that it became, from 1 */
    bool is_declared;
};

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    struct gatherer *gatherer = walker->state;
    if (!gatherer->members[variable->number])
        return IR_VISIT_CONTINUE;
    if (gatherer->is_declared)
        ir_remove(walker);
    else
        ir_replace(walker, gatherer->block);
    gatherer->is_declared = true;
    gatherer->block->is_mentioned |= variable->is_mentioned;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    const struct gatherer *gatherer = walker->state;
    uint32_t member = gatherer->members[name->variable->number];
    if (member) {
        ir_builder builder = ir_builder_before(walker, name->base.base.place);
        ir_replace(walker, ir_build_part(&builder, ir_build_dereference(&builder, gatherer->block),
                                         member - 1));
    }
    return IR_VISIT_CONTINUE;
}

static struct map
loose_uniforms_by_name(const ir_shader *shader, struct atom_table *names)
{
    struct map uniforms = {.arena = shader->arena};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (ir_is_loose_uniform(variable) && !(variable->type->contains & IR_OPAQUES))
            map_at(&uniforms, atom_of(names, variable->name), 0)->constant = variable;
    }
    return uniforms;
}

static ir_field
field_for(const ir_variable *uniform)
{
    ir_field field = {uniform->name,
                      uniform->type,
                      uniform->base.place,
                      {.precision = uniform->qualifiers.precision}};
    ir_copy_layout(&field.qualifiers, &uniform->qualifiers, IR_LAYOUT_OFFSET);
    return field;
}

ir_variable *
ir_gather_uniforms(ir_shader *shader, const ir_gathering *plan)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_variable = enter_variable, .enter_dereference_variable = enter_dereference_variable};
    struct arena *arena = shader->arena;
    struct atom_table names = {.arena = arena};
    struct map own = loose_uniforms_by_name(shader, &names);
    if (own.count == 0)
        return NULL;

    struct gatherer gatherer = {.members = ARENA_ARRAY(arena, uint32_t, shader->variable_count + 1),
                                .is_declared = plan->goes_first};
    ir_field *fields = ARENA_ARRAY(arena, ir_field, plan->count);
    bool has_any = false;
    for (uint32_t i = 0; i < plan->count; i++) {
        /* Structs are nominal, so the shader's own declaration has to give the type. */
        const ir_variable *mine =
            map_get(&own, atom_of(&names, plan->members[i]->name), 0).constant;
        if (mine)
            gatherer.members[mine->number] = i + 1;
        has_any |= mine != NULL;
        fields[i] = field_for(mine ? mine : plan->members[i]);
    }
    if (!has_any)
        return NULL;
    bool are_counters = ir_has_layout(&fields->qualifiers, IR_LAYOUT_OFFSET);
    const ir_type *block = ir_block_type(arena, plan->name, fields, plan->count,
                                         are_counters ? IR_PACKING_STD430 : IR_PACKING_STD140);
    if (!are_counters)
        ir_assign_offsets(block);
    gatherer.block = (plan->goes_first ? ir_prepend_global : ir_variable_create)(
        shader, fields->place, "", block, plan->mode);
    ir_walk(shader, shader, &visitor, &gatherer);
    return gatherer.block;
}
