/* Dropping the inputs and outputs that carry nothing. */
#include "ir/walker.h"
#include "link/link.h"

struct pruner {
    struct program *program;
    struct map is_fed_or_feeds;
    bool has_stale_types;
};

/* Another program may be on the other side, and expects all that is declared. */
static bool
faces_outside(const struct program *program, const ir_shader *shader, ir_mode mode)
{
    if (mode == IR_MODE_OUTPUT)
        return !link_stage_after(program, shader->stage);
    return shader->stage != GLIR_STAGE_VERTEX && !link_stage_before(program, shader->stage);
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    struct pruner *pruner = walker->state;
    ir_shader *shader = walker->shader;
    if (!ir_mode_has(variable->mode, MODE_VARYING) ||
        map_get(&pruner->is_fed_or_feeds, variable, 0).number ||
        ir_has_layout(&variable->qualifiers, IR_LAYOUT_XFB_BUFFER))
        return IR_VISIT_CONTINUE;

    bool is_builtin = ir_is_builtin_name(variable->name),
         is_outer = faces_outside(pruner->program, shader, variable->mode);
    if (!link_is_used(pruner->program, shader, variable, IR_USE_ACTIVE) &&
        (is_builtin || !is_outer)) {
        ir_remove(walker);
        return IR_VISIT_CONTINUE;
    }
    /* A legacy machine picks between the front and the back colour itself. */
    bool may_be_read = is_outer || pruner->program->request.is_separable ||
                       (is_builtin && link_is_for_legacy(pruner->program));
    /* The invocations of a tessellation control shader can read one another's outputs. */
    bool feeds_nothing = variable->mode == IR_MODE_OUTPUT && link_takes_location(variable) &&
                         (!may_be_read || (string_equals(variable->name, "gl_ClipVertex") &&
                                           !link_is_for_legacy(pruner->program)));
    if (feeds_nothing && shader->stage != GLIR_STAGE_TESS_CONTROL) {
        pruner->has_stale_types |= link_is_block(variable);
        ir_make_private(shader, variable);
    }
    return IR_VISIT_CONTINUE;
}

void
link_prune_varyings(struct program *program)
{
    static const ir_hierarchical_visitor visitor = {.enter_variable = enter_variable,
                                                    .skips_rvalues = true};
    struct pruner pruner = {program, {.arena = program->arena}, false};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < program->pairs.count; i++) {
        struct link_pair pair = program->pairs.items[i];
        if (!link_is_used(program, link_stage_after(program, pair.producer), pair.input,
                          IR_USE_ACTIVE))
            continue;
        program->pairs.items[kept++] = pair;
        map_at(&pruner.is_fed_or_feeds, pair.output, 0)->number = true;
        map_at(&pruner.is_fed_or_feeds, pair.input, 0)->number = true;
    }
    program->pairs.count = kept;
    FOR_EACH_STAGE (shader, program) {
        pruner.has_stale_types = false;
        ir_walk(shader, shader, &visitor, &pruner);
        if (pruner.has_stale_types)
            ir_refresh_types(shader);
    }
}
