/* Reads the state that a GLSL program obeys, and that the driver cannot apply to SPIR-V. */
#include "draw.h"

const struct executable *
last_vertex_stage(struct executable *const stages[STAGE_END], glir_stage *stage)
{
    for (*stage = GLIR_STAGE_GEOMETRY; *stage > GLIR_STAGE_VERTEX && !stages[*stage];)
        --*stage;
    return stages[*stage];
}

static bool
draws_points(struct executable *const stages[STAGE_END], struct draw draw)
{
    glir_stage stage;
    const struct executable *last = last_vertex_stage(stages, &stage);
    if (stage == GLIR_STAGE_VERTEX)
        return draw.primitive == GL_POINTS ||
               (draw.primitive >= GL_TRIANGLES && get_integer(GL_POLYGON_MODE) == GL_POINT);
    return glir_result_stage_property(last->reflection, stage, "out_points") > 0 ||
           glir_result_stage_property(last->reflection, stage, "point_mode") > 0;
}

static unsigned
replaced_coordinates(struct context *context)
{
    unsigned replaced = 0;
    for (GLuint unit = 0; unit < TEXTURE_COORDINATES; unit++) {
        select_unit(context, unit);
        replaced |= get_environment_integer(GL_POINT_SPRITE, GL_COORD_REPLACE) ? 1u << unit : 0;
    }
    return replaced;
}

/* The fixed-function stage writes back colours only if its lighting is two-sided. */
static bool
is_two_sided(const struct context *context, const struct executable *executable,
             const struct executable *last)
{
    bool is_asked_for = !executable_in_use(context, GLIR_STAGE_VERTEX) ||
                        driver.IsEnabled(GL_VERTEX_PROGRAM_TWO_SIDE);
    return last && is_asked_for &&
           (last == executable || varying_size(last, GL_PROGRAM_OUTPUT, "gl_BackColor") ||
            varying_size(last, GL_PROGRAM_OUTPUT, "gl_BackSecondaryColor"));
}

static bool
clamps_colors(void)
{
    GLint clamping = get_integer(GL_CLAMP_VERTEX_COLOR);
    return clamping == GL_FIXED_ONLY ? !get_integer(GL_RGBA_FLOAT_MODE_ARB) : clamping;
}

/* ---- Depth modes */

static GLenum
shadow_target(const struct uniform *uniform)
{
    static const GLenum targets[][2] = {
        {GL_SAMPLER_1D_SHADOW, GL_TEXTURE_1D},
        {GL_SAMPLER_2D_SHADOW, GL_TEXTURE_2D},
        {GL_SAMPLER_2D_RECT_SHADOW, GL_TEXTURE_RECTANGLE},
        {GL_SAMPLER_1D_ARRAY_SHADOW, GL_TEXTURE_1D_ARRAY},
        {GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_2D_ARRAY},
        {GL_SAMPLER_CUBE_SHADOW, GL_TEXTURE_CUBE_MAP},
        {GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW, GL_TEXTURE_CUBE_MAP_ARRAY},
    };
    for (size_t i = 0; uniform->resource && i < COUNT_OF(targets); i++) {
        if (targets[i][0] == (GLenum)PROPERTY(uniform->resource, TYPE))
            return targets[i][1];
    }
    return GL_NONE;
}

/* SPIR-V gets the red of a comparison, which GL_ALPHA would leave 0: so that is put off. */
static glir_depth_mode
take_depth_mode(struct context *context, struct texture_binding texture)
{
    select_unit(context, texture.unit);
    GLint mode = get_texture_integer(texture.target, GL_DEPTH_TEXTURE_MODE);
    if (mode == GL_ALPHA) {
        driver.TexParameteri(texture.target, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
        APPEND(context, &context->borrowed.alpha_textures, texture);
    }
    return mode == GL_ALPHA       ? GLIR_DEPTH_MODE_ALPHA
           : mode == GL_INTENSITY ? GLIR_DEPTH_MODE_INTENSITY
           : mode == GL_RED       ? GLIR_DEPTH_MODE_RED
                                  : GLIR_DEPTH_MODE_LUMINANCE;
}

/* That of its first shadow sampler. */
static glir_depth_mode
depth_mode_for(struct context *context, const struct executable *executable)
{
    glir_depth_mode mode = GLIR_DEPTH_MODE_RED;
    bool is_first = true;
    for (size_t i = 0; context->is_compatibility && i < executable->uniforms.count; i++) {
        const struct uniform *uniform = &executable->uniforms.items[i];
        for (size_t e = 0; shadow_target(uniform) && e < uniform->elements; e++, is_first = false) {
            GLuint unit = ((const GLuint *)uniform->values)[e];
            glir_depth_mode own =
                take_depth_mode(context, (struct texture_binding){unit, shadow_target(uniform)});
            mode = is_first ? own : mode;
        }
    }
    return mode;
}

void
restore_depth_modes(struct context *context)
{
    while (context->borrowed.alpha_textures.count) {
        struct texture_binding texture =
            context->borrowed.alpha_textures.items[--context->borrowed.alpha_textures.count];
        select_unit(context, texture.unit);
        driver.TexParameteri(texture.target, GL_DEPTH_TEXTURE_MODE, GL_ALPHA);
    }
    restore_unit(context);
}

struct raster_state
raster_state_for(struct context *context, const struct executable *executable,
                 struct executable *const stages[STAGE_END], struct draw draw)
{
    struct raster_state state = {0};
    if (executable->has_shadow_samplers)
        state.of[GLIR_STATE_DEPTH_MODE] = depth_mode_for(context, executable);
    if (!context->is_compatibility)
        return state;
    glir_stage stage;
    const struct executable *last = last_vertex_stage(stages, &stage);
    state.of[GLIR_STATE_UNCLAMPED_COLORS] = last == executable && !clamps_colors();
    if (stages[GLIR_STAGE_FRAGMENT] != executable)
        return state;
    state.of[GLIR_STATE_FLAT_COLORS] = get_integer(GL_SHADE_MODEL) == GL_FLAT;
    state.of[GLIR_STATE_TWO_SIDED_COLORS] = is_two_sided(context, executable, last);
    if (driver.IsEnabled(GL_POINT_SPRITE) && draws_points(stages, draw))
        state.of[GLIR_STATE_SPRITE_COORDINATES] = replaced_coordinates(context);
    return state;
}
