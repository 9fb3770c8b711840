/*
 * The numbers that glslc gives a shader, on which applications rely.
 *
 * -fauto-map-locations counts up from 0 over all that is declared without a location, used or not,
 * and takes no notice of those that the source gives. Where that would make two overlap, the
 * variable is left to the later passes, which find it a free place; the others keep glslc's
 * numbers.
 */
#include "ir/layout.h"
#include "link/interface.h"
#include "link/link.h"
#include "link/numbering.h"

struct counter {
    struct numbering taken;
    uint64_t next, end;
};

static void
count_off(struct counter *counter, ir_variable *variable, uint32_t count)
{
    uint64_t location = counter->next;
    counter->next += count;
    if (counter->next <= counter->end &&
        !numbering_take(&counter->taken, (uint32_t)location, count, variable))
        ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, (uint32_t)location);
}

static bool
is_users(const ir_variable *variable, ir_mode mode)
{
    return variable->mode == mode && link_takes_location(variable) &&
           !ir_is_builtin_name(link_name_of(variable));
}

static void
reserve_given(struct numbering *taken, const struct interface *interface,
              const ir_variable *variable)
{
    const ir_type *block = ir_without_arrays(variable->type);
    if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_LOCATION)) {
        numbering_take(taken, variable->qualifiers.layout[IR_LAYOUT_LOCATION],
                       interface_location_count(interface, variable), variable);
        return;
    }
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++)
        numbering_take(taken, field->qualifiers.layout[IR_LAYOUT_LOCATION],
                       ir_location_count(ir_type_for_one_view(field->type, &field->qualifiers)),
                       variable);
}

static void
locate_interface(struct program *program, const ir_shader *shader, ir_mode mode)
{
    struct interface interface = interface_of(program, shader, mode);
    struct counter counter = {.taken.arena = program->arena, .end = LIMIT_LOCATIONS};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && link_has_location(variable))
            reserve_given(&counter.taken, &interface, variable);
    }
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (!is_users(variable, mode) || ir_has_layout(&variable->qualifiers, IR_LAYOUT_LOCATION))
            continue;
        if (link_has_location(variable)) /* by its members, and it is counted all the same */
            counter.next += interface_location_count(&interface, variable);
        else
            count_off(&counter, variable, interface_location_count(&interface, variable));
    }
}

static void
locate_uniforms(struct program *program)
{
    struct link_uniforms uniforms = program->glslc_order;
    struct counter counter = {.taken.arena = program->arena,
                              .next = program->uniform_base,
                              .end = LINK_LIMIT(program, MaxUniformLocations)};
    for (uint32_t i = 0; i < uniforms.count; i++) {
        ir_variable *uniform = uniforms.items[i].first;
        const struct override *given = override_find(
            program->overrides,
            (struct override_key){.kind = OVERRIDE_UNIFORM_LOCATION, .name = uniform->name});
        if (given && link_takes_uniform_location(uniform) && !link_has_location(uniform))
            ir_set_layout(&uniform->qualifiers, IR_LAYOUT_LOCATION, given->number);
        if (link_has_location(uniform))
            numbering_take(&counter.taken, uniform->qualifiers.layout[IR_LAYOUT_LOCATION],
                           ir_uniform_location_count(uniform->type), uniform);
    }
    for (uint32_t i = 0; i < uniforms.count; i++) {
        ir_variable *uniform = uniforms.items[i].first;
        if (link_takes_uniform_location(uniform) && !link_has_location(uniform))
            count_off(&counter, uniform, ir_uniform_location_count(uniform->type));
    }
}

/* Those that say more about their place go first. */
static unsigned
rank_of(const ir_variable *variable)
{
    return 2U * !ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING) +
           !ir_has_layout(&variable->qualifiers, IR_LAYOUT_SET);
}

static void
order_uniforms(struct program *program)
{
    enum { RANKS = 4 };
    struct link_uniforms declared = link_collect_uniforms(program);
    for (unsigned rank = 0; rank < RANKS; rank++) {
        for (uint32_t i = 0; i < declared.count; i++) {
            if (rank_of(declared.items[i].first) == rank)
                VECTOR_PUSH(program->arena, &program->glslc_order, declared.items[i]);
        }
    }
}

/* Whether glslc would refuse a shader for OpenGL, for want of a number that it is not to choose. */
static bool
lacks_number(const struct program *program, const ir_variable *variable)
{
    if (is_users(variable, IR_MODE_INPUT) || is_users(variable, IR_MODE_OUTPUT) ||
        (ir_is_loose_uniform(variable) && !ir_is_opaque(ir_without_arrays(variable->type))))
        return !program->maps_locations && !link_has_location(variable);
    return link_is_block(variable) && !ir_is_system_variable(variable) &&
           !ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING);
}

static bool
leaves_units_to_gl(const struct program *program, const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (lacks_number(program, variable))
            return false;
    }
    return link_since(program, 330, 310);
}

void
link_follow_glslc(struct program *program)
{
    const ir_shader *shader = link_stage_after(program, GLIR_STAGE_AUTO);
    program->leaves_units_to_gl =
        program->is_gl && !program->binds_uniforms && leaves_units_to_gl(program, shader);
    if (program->maps_locations || program->binds_uniforms)
        order_uniforms(program);
    if (!program->maps_locations)
        return;
    locate_interface(program, shader, IR_MODE_INPUT);
    locate_interface(program, shader, IR_MODE_OUTPUT);
    if (program->is_gl)
        locate_uniforms(program);
}
