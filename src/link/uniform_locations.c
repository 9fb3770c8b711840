/* The locations of loose uniforms, and the numbers of subroutines. */
#include "ir/layout.h"
#include "link/link.h"
#include "link/numbering.h"

RARE_FILE

static void
reserve_location(struct program *program, struct numbering *numbering, const ir_variable *variable)
{
    const ir_variable *clash =
        numbering_take(numbering, variable->qualifiers.layout[IR_LAYOUT_LOCATION],
                       ir_uniform_location_count(variable->type), variable);
    if (clash)
        link_conflict(program, CODE_OVERLAP, variable->base.place, clash->base.place,
                      "the locations of the uniforms '%s' and '%s' overlap", clash->name,
                      variable->name);
}

static void
choose_location(struct program *program, struct numbering *numbering, ir_variable *variable,
                enum device_limit limit)
{
    uint32_t count = ir_uniform_location_count(variable->type);
    uint64_t location = numbering_choose(numbering, 0, count, variable);
    if (location + count > (uint64_t)program->limits->of[limit])
        report_fatal(program->diagnostics, CODE_LIMIT, variable->base.place,
                     "there are no locations left for '%s': the driver's %s is %d", variable->name,
                     device_limit_name(limit), program->limits->of[limit]);
    ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, (uint32_t)location);
}

void
link_check_uniform_locations(struct program *program, const struct link_uniforms *uniforms)
{
    struct numbering numbering = {.arena = program->arena};
    for (uint32_t i = 0; i < uniforms->count; i++) {
        if (link_has_location(uniforms->items[i].first))
            reserve_location(program, &numbering, uniforms->items[i].first);
    }
}

/* A location that the source gives is taken, even if the uniform is not used. */
void
link_assign_uniform_locations(struct program *program)
{
    struct link_uniforms uniforms = link_collect_uniforms(program);
    struct numbering numbering = {.arena = program->arena};
    for (uint32_t i = 0; i < uniforms.count; i++) {
        if (!link_has_location(uniforms.items[i].first))
            continue;
        reserve_location(program, &numbering, uniforms.items[i].first);
        if (!link_active_stages(program, &uniforms.items[i]))
            VECTOR_PUSH(program->arena, &program->unused_uniforms, uniforms.items[i].first);
    }
    for (const struct link_uniform *uniform = uniforms.items;
         uniform && uniform < uniforms.items + uniforms.count; uniform++) {
        if (!link_takes_uniform_location(uniform->first) || link_has_location(uniform->first) ||
            !link_active_stages(program, uniform))
            continue;
        choose_location(program, &numbering, uniform->first, DEVICE_MaxUniformLocations);
        link_set_layout(uniform, IR_LAYOUT_LOCATION,
                        uniform->first->qualifiers.layout[IR_LAYOUT_LOCATION]);
    }
}

/* ---- Subroutines */

static bool
is_subroutine(const ir_function *function)
{
    return function->subroutine && !function->subroutine->is_type;
}

static void
number_functions(struct program *program, ir_shader *shader)
{
    struct numbering numbering = {.arena = program->arena};
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        const ir_function *clash =
            is_subroutine(function) && function->subroutine->has_index
                ? numbering_take(&numbering, function->subroutine->index, 1, function)
                : NULL;
        if (clash)
            link_conflict(program, CODE_OVERLAP, function->base.place, clash->base.place,
                          "the subroutines '%s' and '%s' have the same index", clash->name,
                          function->name);
    }
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (!is_subroutine(function))
            continue;
        if (!function->subroutine->has_index)
            function->subroutine->index = (uint32_t)numbering_choose(&numbering, 0, 1, function);
        function->subroutine->has_index = true;
        if (function->subroutine->index >= LINK_LIMIT(program, MaxSubroutines))
            report_fatal(program->diagnostics, CODE_LIMIT, function->base.place,
                         "a stage can have %u subroutines at most",
                         LINK_LIMIT(program, MaxSubroutines));
        VECTOR_PUSH(program->arena, &program->subroutines[shader->stage].functions, *function);
    }
}

static void
check_has_subroutine(struct program *program, const struct link_subroutines *subroutines,
                     const ir_variable *uniform)
{
    for (uint32_t i = 0; i < subroutines->functions.count; i++) {
        if (ir_implements(&subroutines->functions.items[i], uniform->subroutine_type))
            return;
    }
    report_error(program->diagnostics, CODE_INVALID_SUBROUTINE, uniform->base.place,
                 "there is no subroutine of the type '%s' for '%s' to pick",
                 uniform->subroutine_type, uniform->name);
}

static void
locate_subroutine_uniforms(struct program *program, ir_shader *shader)
{
    struct link_subroutines *subroutines = &program->subroutines[shader->stage];
    struct numbering numbering = {.arena = program->arena};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->subroutine_type && link_has_location(variable))
            reserve_location(program, &numbering, variable);
    }
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (!variable->subroutine_type)
            continue;
        if (!link_has_location(variable))
            choose_location(program, &numbering, variable, DEVICE_MaxSubroutineUniformLocations);
        if (link_is_used(program, shader, variable, IR_USE_ACTIVE))
            check_has_subroutine(program, subroutines, variable);
        VECTOR_PUSH(program->arena, &subroutines->uniforms, variable);
    }
}

void
link_number_subroutines(struct program *program)
{
    FOR_EACH_STAGE (shader, program) {
        number_functions(program, shader);
        locate_subroutine_uniforms(program, shader);
    }
}
