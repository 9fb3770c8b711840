/* Vulkan has no loose uniforms, so each use of one becomes that of a member of a new block. */
#include "ir/layout.h"
#include "ir/walker.h"
#include "util/atom.h"
#include "visitors/visitors.h"

const char ir_default_block_name[] = "gl_DefaultUniformBlock";

struct gatherer {
    ir_variable *block;
    uint32_t *members; /* by variable number: the member that it became, from 1 */
};

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    const struct gatherer *gatherer = walker->state;
    if (gatherer->members[variable->number])
        ir_remove(walker);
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

void
ir_gather_uniforms(ir_shader *shader, const ir_variable *const *members, uint32_t count)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_variable = enter_variable, .enter_dereference_variable = enter_dereference_variable};
    struct arena *arena = shader->arena;
    struct atom_table names = {.arena = arena};
    struct map own = loose_uniforms_by_name(shader, &names);
    if (own.count == 0)
        return;

    struct gatherer gatherer = {.members =
                                    ARENA_ARRAY(arena, uint32_t, shader->variable_count + 1)};
    ir_field *fields = ARENA_ARRAY(arena, ir_field, count);
    for (uint32_t i = 0; i < count; i++) {
        /* Structs are nominal, so the shader's own declaration has to give the type. */
        const ir_variable *mine = map_get(&own, atom_of(&names, members[i]->name), 0).constant,
                          *uniform = mine ? mine : members[i];
        if (mine)
            gatherer.members[mine->number] = i + 1;
        fields[i] = (ir_field){uniform->name,
                               uniform->type,
                               uniform->base.place,
                               {.precision = uniform->qualifiers.precision}};
    }
    const ir_type *block =
        ir_block_type(arena, ir_default_block_name, fields, count, IR_PACKING_STD140);
    ir_assign_offsets(block);
    gatherer.block = ir_prepend_global(shader, fields[0].place, "", block, IR_MODE_UNIFORM);
    ir_walk(shader, shader, &visitor, &gatherer);
}
