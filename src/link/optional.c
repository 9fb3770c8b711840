/* What the optimiser may drop from a stage's interface, if no code that is left reads it. */
#include "link/link.h"

/* The mere presence of one makes the shader run for each sample. */
static bool
asks_for_samples(const ir_variable *input)
{
    return link_flags_within(input) & IR_FLAG_SAMPLE ||
           input->qualifiers.system_value == SYSTEM_VALUE_SAMPLE_ID ||
           input->qualifiers.system_value == SYSTEM_VALUE_SAMPLE_POSITION;
}

/* With GL, the application addresses whatever reflection calls active, so that has to be there. */
static bool
is_optional(const struct program *program, const ir_shader *shader, const ir_variable *variable)
{
    bool is_closed = !program->request.is_separable;
    switch (variable->mode) {
    case IR_MODE_INPUT:
        return !asks_for_samples(variable) &&
               !(link_flags_within(variable) & IR_FLAG_PASSTHROUGH) &&
               (!program->is_gl || variable->qualifiers.system_value ||
                (is_closed && link_stage_before(program, shader->stage)));
    case IR_MODE_OUTPUT:
        return is_closed && link_stage_after(program, shader->stage) &&
               link_takes_location(variable) &&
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
