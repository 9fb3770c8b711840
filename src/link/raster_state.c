/* What GL's rasteriser does to the old varyings, and a SPIR-V driver cannot know to do. */
#include "ir/builder.h"
#include "link/link.h"

RARE_FILE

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
        report_fatal(program->diagnostics, CODE_UNSUPPORTED_BY_TARGET, input->base.place,
                     "interpolating '%s' is not supported with two-sided colours, point sprites "
                     "or pixel rectangles",
                     name);
    return link_is_used(program, shader, input, IR_USE_ACTIVE) ? input : NULL;
}

/* ---- glBitmap() and glDrawPixels(), whose fragments come from no vertex */

static ir_rvalue *
new_uniform(ir_builder *builder, const char *name, const ir_type *type)
{
    return ir_build_dereference(
        builder, ir_prepend_global(builder->shader, builder->place, name, type, IR_MODE_UNIFORM));
}

/* From the lower left, with centres at halves. Only the driver knows the height to turn it by. */
static ir_rvalue *
window_position(struct program *program, ir_builder *builder)
{
    const ir_shader *shader = builder->shader;
    if (shader->has_property[IR_PROPERTY_ORIGIN_UPPER_LEFT])
        report_fatal(program->diagnostics, CODE_UNSUPPORTED_BY_TARGET, builder->place,
                     "with origin_upper_left, 'gl_Color' cannot come from an image");
    ir_variable *input = ir_find_system_input(shader, SYSTEM_VALUE_FRAG_COORD);
    if (!input) {
        input = ir_prepend_global(builder->shader, builder->place, "gl_FragCoord",
                                  ir_vector_type(IR_BASE_FLOAT, 4), IR_MODE_INPUT);
        input->qualifiers.system_value = SYSTEM_VALUE_FRAG_COORD;
    }
    ir_rvalue *position = ir_build_slice(builder, ir_build_dereference(builder, input), 0, 2);
    return shader->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER]
               ? IR_BUILD(builder, ADD, position, ir_build_number(builder, position->type, 0.5))
               : position;
}

static ir_rvalue *
color_of_image(struct program *program, ir_builder *builder)
{
    const ir_type *vec2 = ir_vector_type(IR_BASE_FLOAT, 2);
    ir_rvalue *position = window_position(program, builder);
    ir_rvalue *scale = new_uniform(builder, "gl_PixelScale", vec2);
    ir_rvalue *bias = new_uniform(builder, "gl_PixelBias", vec2);
    ir_texture *lookup = ir_texture_new(builder->arena, builder->place);
    lookup->op = IR_TEXTURE_SAMPLE;
    lookup->sampler = new_uniform(builder, "gl_PixelImage", ir_type_named("sampler2DRect"));
    lookup->coordinate = IR_BUILD(builder, ADD, IR_BUILD(builder, MUL, position, scale), bias);
    return ir_finish_texture(lookup);
}

static void
take_inputs_from_raster(struct program *program, bool has_image)
{
    static const struct {
        char input[18], uniform[24];
    } sources[] = {{"gl_Color", "gl_RasterColor"},
                   {"gl_SecondaryColor", "gl_RasterSecondaryColor"},
                   {"gl_TexCoord", "gl_RasterTexCoord"},
                   {"gl_FogFragCoord", "gl_RasterDistance"}};
    ir_shader *shader = program->stages[GLIR_STAGE_FRAGMENT];
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        ir_variable *input = input_to_select(program, sources[i].input);
        if (!input)
            continue;
        ir_list statements = {0};
        ir_builder builder = ir_builder_for(shader, &statements, input->base.place);
        ir_rvalue *value = has_image && string_equals(input->name, "gl_Color")
                               ? color_of_image(program, &builder)
                               : new_uniform(&builder, sources[i].uniform, input->type);
        ir_make_private(shader, input);
        ir_emit_assignment(&builder, ir_build_dereference(&builder, input), value);
        ir_splice(&shader->initializers, NULL, statements);
    }
}

/* ---- The passes */

void
link_select_inputs(struct program *program)
{
    glir_fragment_source source = program->request.options[GLIR_PROGRAM_FRAGMENT_SOURCE];
    if (source != GLIR_FRAGMENTS_OF_PRIMITIVES)
        take_inputs_from_raster(program, source == GLIR_FRAGMENTS_OF_IMAGE);
    ir_shader *shader = program->stages[GLIR_STAGE_FRAGMENT];
    const ir_shader *producer = link_last_vertex_stage(program);
    const uint32_t *states = program->request.states;
    for (size_t i = 0; states[GLIR_STATE_TWO_SIDED_COLORS] && i < COUNT_OF(colors); i++) {
        ir_variable *color = input_to_select(program, colors[i].input);
        if (color && (!producer || link_written_output(program, producer, colors[i].back)))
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
