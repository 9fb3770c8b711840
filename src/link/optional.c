/* What the optimiser may drop from a stage's interface, if no code that is left reads it. */
#include "link/link.h"

bool
link_asks_for_samples(const ir_variable *input)
{
    return link_flags_within(input) & IR_FLAG_SAMPLE ||
           input->qualifiers.system_value == SYSTEM_VALUE_SAMPLE_ID ||
           input->qualifiers.system_value == SYSTEM_VALUE_SAMPLE_POSITION;
}

/* No stage reads these, but a rasteriser that has GL's state may. */
static bool
is_for_rasterizer(const struct program *program, const ir_shader *shader, const ir_variable *output)
{
    return link_is_for_legacy(program) && link_feeds_rasterizer(program, shader) &&
           (string_starts_with(output->name, "gl_Back") ||
            string_equals(output->name, "gl_ClipVertex"));
}

/* With GL, the application addresses whatever reflection calls active, so that has to be there. */
static bool
is_optional(const struct program *program, const ir_shader *shader, const ir_variable *variable)
{
    bool is_closed = !program->request.is_separable;
    switch (variable->mode) {
    case IR_MODE_INPUT:
        return !link_asks_for_samples(variable) &&
               !(link_flags_within(variable) & IR_FLAG_PASSTHROUGH) &&
               (!program->is_gl || variable->qualifiers.system_value ||
                (is_closed && link_stage_before(program, shader->stage)));
    case IR_MODE_OUTPUT:
        return is_closed && link_stage_after(program, shader->stage) &&
               link_takes_location(variable) && !is_for_rasterizer(program, shader, variable) &&
               !ir_has_layout(&variable->qualifiers, IR_LAYOUT_XFB_BUFFER);
    default:
        return ir_mode_has(variable->mode, MODE_RESOURCE) && !program->is_gl &&
               !(ir_mode_has(variable->mode, MODE_BOUND) && program->keeps_bindings);
    }
}

const bool *
link_find_optional(const struct program *program, const ir_shader *shader, const bool *next_has)
{
    bool *optional = ARENA_ARRAY(program->arena, bool, shader->variable_count);
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        optional[variable->number] = is_optional(program, shader, variable);
    for (uint32_t i = 0; i < program->pairs.count; i++) {
        const struct link_pair *pair = &program->pairs.items[i];
        if (pair->producer == shader->stage && next_has[pair->input->number])
            optional[pair->output->number] = false;
    }
    return optional;
}
