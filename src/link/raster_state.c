/* What GL's rasteriser does to the old varyings, and a SPIR-V driver cannot know to do. */
#include "link/link.h"

static const struct {
    char input[18], back[22];
} colors[] = {{"gl_Color", "gl_BackColor"}, {"gl_SecondaryColor", "gl_BackSecondaryColor"}};

/* NULL unless the fragment shader reads it. */
static ir_variable *
input_to_select(struct program *program, const char *name)
{
    const ir_shader *shader = program->stages[GLIR_STAGE_FRAGMENT];
    ir_variable *input = shader ? ir_find_global(shader, IR_MODE_INPUT, name) : NULL;
    if (link_is_used(program, shader, input, IR_USE_INTERPOLATED))
        report_fatal(program->diagnostics, input->base.place,
                     "interpolating '%s' is not supported with two-sided colours or point sprites",
                     name);
    return link_is_used(program, shader, input, IR_USE_ACTIVE) ? input : NULL;
}

static bool
may_be_written(const struct program *program, const char *name)
{
    const ir_shader *producer = link_last_vertex_stage(program);
    return !producer ||
           link_is_used(program, producer, ir_find_global(producer, IR_MODE_OUTPUT, name),
                        IR_USE_WRITTEN);
}

void
link_select_inputs(struct program *program)
{
    ir_shader *shader = program->stages[GLIR_STAGE_FRAGMENT];
    const uint32_t *states = program->request.states;
    for (size_t i = 0; states[GLIR_STATE_TWO_SIDED_COLORS] && i < COUNT_OF(colors); i++) {
        ir_variable *color = input_to_select(program, colors[i].input);
        if (color && may_be_written(program, colors[i].back))
            ir_select_by_side(shader, color, colors[i].back);
    }
    uint32_t replaced = states[GLIR_STATE_SPRITE_COORDINATES];
    ir_variable *coordinates = replaced ? input_to_select(program, "gl_TexCoord") : NULL;
    if (coordinates)
        ir_select_point_coordinates(shader, coordinates, replaced);
}

void
link_shade_flat(struct program *program)
{
    const ir_shader *shader = program->stages[GLIR_STAGE_FRAGMENT];
    if (!shader || !program->request.states[GLIR_STATE_FLAT_COLORS])
        return;
    for (size_t i = 0; i < 2 * COUNT_OF(colors); i++) {
        ir_variable *color =
            ir_find_global(shader, IR_MODE_INPUT, i % 2 ? colors[i / 2].back : colors[i / 2].input);
        if (color && !(color->qualifiers.flags & (IR_FLAG_SMOOTH | IR_FLAG_NOPERSPECTIVE)))
            color->qualifiers.flags |= IR_FLAG_FLAT;
    }
}
