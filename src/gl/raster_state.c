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

struct raster_state
raster_state_for(struct context *context, const struct executable *executable,
                 struct executable *const stages[STAGE_END], struct draw draw)
{
    struct raster_state state = {0};
    if (executable->has_shadow_colors)
        state.swizzles = shadow_swizzles(context, executable);
    if (!context->is_compatibility)
        return state;
    glir_stage stage;
    const struct executable *last = last_vertex_stage(stages, &stage);
    state.of[GLIR_STATE_UNCLAMPED_COLORS] = last == executable && !clamps_colors();
    /* The code that is captured cannot change, so it must serve each variant of the fragments'. */
    state.of[GLIR_STATE_KEPT_OUTPUTS] =
        last == executable && has_stage(executable, GLIR_STAGE_FRAGMENT) &&
        resources_of(executable, GL_TRANSFORM_FEEDBACK_VARYING)->count;
    if (stages[GLIR_STAGE_FRAGMENT] != executable || is_rectangle(draw))
        return state;
    state.of[GLIR_STATE_FLAT_COLORS] = get_integer(GL_SHADE_MODEL) == GL_FLAT;
    state.of[GLIR_STATE_TWO_SIDED_COLORS] = is_two_sided(context, executable, last);
    if (driver.IsEnabled(GL_POINT_SPRITE) && draws_points(stages, draw))
        state.of[GLIR_STATE_SPRITE_COORDINATES] = replaced_coordinates(context);
    return state;
}
