/* The commands that draw. Each first gives the driver the code that the current state calls for. */
#include "draw.h"

static bool
is_first_use(struct executable *const stages[STAGE_END], glir_stage stage)
{
    glir_stage earlier = GLIR_STAGE_VERTEX;
    while (stages[earlier] != stages[stage])
        earlier++;
    return earlier == stage;
}

static bool
find_programs(struct context *context, struct executable *const stages[STAGE_END],
              struct executable *executable, struct draw draw, GLuint programs[STAGE_END])
{
    if (executable->has_state)
        refresh_state_uniforms(context, executable);
    struct raster_state state = raster_state_for(context, executable, stages, draw);
    const struct variant *variant = variant_for(context, executable, state);
    if (variant->fault &&
        state.of[GLIR_STATE_KEPT_OUTPUTS]) { /* there may be no room for them all */
        state.of[GLIR_STATE_KEPT_OUTPUTS] = false;
        variant = variant_for(context, executable, state);
    }
    if (variant->fault)
        return fail(context, GL_INVALID_OPERATION, variant->fault);
    FOR_EACH_STAGE (stage) {
        if (stages[stage] != executable)
            continue;
        char *log = NULL;
        struct instance *instance = instance_for(context, executable, variant->stages[stage], &log);
        if (!instance)
            return fail(context, GL_INVALID_OPERATION, log);
        refresh_subroutines(context, executable, stage);
        update_instance(instance);
        programs[stage] = instance->program;
    }
    return true;
}

bool
use_stages(struct context *context, struct draw draw, struct executable *const stages[STAGE_END])
{
    GLuint programs[STAGE_END] = {0};
    FOR_EACH_STAGE (stage) {
        if (stages[stage] && is_first_use(stages, stage) &&
            !find_programs(context, stages, stages[stage], draw, programs))
            return false;
    }
    if (!bind_programs(context, programs))
        return false;
    /* Only now, since two programs may have read the state of one texture. */
    FOR_EACH_STAGE (stage) {
        if (stages[stage] && is_first_use(stages, stage))
            put_comparisons_in_red(context, stages[stage]);
    }
    const struct executable *vertex = stages[GLIR_STAGE_VERTEX];
    if (vertex && (draw.work == WORK_VERTICES || draw.work == WORK_POSITION))
        mirror_values(context, vertex->attributes);
    if (vertex && draw.work == WORK_POSITION)
        mirror_position(context, draw);
    if (draw.work == WORK_VERTICES)
        mirror_arrays(context);
    if (draw.is_immediate)
        read_maps(context);
    return true;
}

/* SPIR-V in a compatibility context, where it has to fit in with the fixed functions. */
static bool
prepare_compatible(struct context *context, struct draw draw, struct executable *stages[STAGE_END])
{
    struct executable *vertex = stages[GLIR_STAGE_VERTEX], *fragment = stages[GLIR_STAGE_FRAGMENT];
    bool has_vertices = draw.work == WORK_VERTICES || draw.work == WORK_POSITION;
    GLint mode = has_vertices && (vertex || fragment) ? get_integer(GL_RENDER_MODE) : GL_RENDER;
    /* No fragment is made then, and the driver's own vertex stage has the right answers. */
    if (mode != GL_RENDER)
        return (!vertex || mode != GL_FEEDBACK || check_feedback_mode(context, vertex)) &&
               use_stages(context, draw, stages);
    if (draw.work == WORK_POSITION && vertex)
        return prepare_position(context, draw, stages);
    if (is_rectangle(draw) && fragment) {
        stages[GLIR_STAGE_FRAGMENT] = shader_for_rectangle(context, fragment, draw);
        return stages[GLIR_STAGE_FRAGMENT] && use_stages(context, draw, stages);
    }
    bool needs_all = draw.work == WORK_VERTICES || draw.work == WORK_BINDING;
    return (!needs_all || add_fixed_stages(context, draw, stages)) &&
           use_stages(context, draw, stages);
}

/* The draw goes ahead all the same: where a primitive has one colour, it is right. */
static void
report_smooth_colors(struct context *context, struct draw draw, const struct executable *fragment)
{
    if (draw.work == WORK_VERTICES && draw.primitive != GL_POINTS &&
        get_integer(GL_SHADE_MODEL) == GL_FLAT && get_integer(GL_RENDER_MODE) == GL_RENDER &&
        strstr(fragment->variants->stages[GLIR_STAGE_FRAGMENT]->words, "fragment.color"))
        fail(context, GL_INVALID_OPERATION,
             "Mesa ignores glShadeModel(GL_FLAT) under an ARB fragment program, so gl_Color and "
             "gl_SecondaryColor are smooth");
}

/* The driver applies the fixed-function state to assembly itself, so there are no variants. */
static bool
prepare_assembly(struct context *context, struct draw draw,
                 struct executable *const stages[STAGE_END])
{
    enum { FIRST_WITH_SCALAR_SHADOWS = 130 };
    FOR_EACH_STAGE (stage) {
        if (stages[stage] && !use_assembly(context, stages[stage], stage))
            return false;
    }
    const struct executable *fragment = stages[GLIR_STAGE_FRAGMENT];
    if (!fragment)
        return true;
    if (fragment->shadows.count &&
        glir_result_stage_property(fragment->reflection, GLIR_STAGE_FRAGMENT, "glsl_version") >=
            FIRST_WITH_SCALAR_SHADOWS)
        put_comparisons_in_red(context, fragment);
    report_smooth_colors(context, draw, fragment);
    return true;
}

static bool
find_stages(struct context *context, struct draw draw, struct executable *stages[STAGE_END])
{
    FOR_EACH_STAGE (stage)
        stages[stage] = executable_in_use(context, stage);
    bool is_pipeline = context->pipeline && !context->program;
    const char *fault = is_pipeline ? fault_in_pipeline(context->pipeline) : NULL;
    if (!fault && draw.work != WORK_BINDING)
        fault = draw.work == WORK_COMPUTE
                    ? fault_in_samplers(&stages[GLIR_STAGE_COMPUTE], 1, is_pipeline)
                    : fault_in_samplers(stages, GLIR_STAGE_COMPUTE, is_pipeline);
    return check(context, !fault, GL_INVALID_OPERATION, fault);
}

struct preparation {
    struct draw draw;
    bool can_draw;
};

static void
prepare_stages(struct context *context, void *argument)
{
    struct preparation *preparation = argument;
    struct draw draw = preparation->draw;
    struct executable *stages[STAGE_END] = {0};
    preparation->can_draw = find_stages(context, draw, stages) &&
                            (context->uses_assembly      ? prepare_assembly(context, draw, stages)
                             : context->is_compatibility ? prepare_compatible(context, draw, stages)
                                                         : use_stages(context, draw, stages));
}

bool
prepare(struct context *context, struct draw draw)
{
    struct preparation preparation = {draw, false};
    guard(context, prepare_stages, &preparation);
    restore_unit(context);
    if (draw.is_immediate && context->is_compatibility)
        context->list_base = (GLuint)get_integer(GL_LIST_BASE);
    if (draw.work == WORK_BINDING && (draw.primitive == GL_POINTS || draw.primitive == GL_LINES ||
                                      draw.primitive == GL_TRIANGLES))
        context->captured_primitive = draw.primitive;
    return preparation.can_draw;
}

void
give_back(struct context *context)
{
    finish_rectangle(context);
    restore_after_position(context);
    restore_textures(context);
    restore_unit(context);
    restore_assembly(context);
    if (context->borrowed.has_point_size)
        driver.Disable(GL_PROGRAM_POINT_SIZE);
    context->borrowed.has_point_size = false;
    restore_attributes(context);
}

/* ---- The commands. The driver draws without the group's lock, so threads draw side by side. */

bool
begin_draw(struct draw draw)
{
    if (current_context() && is_recording_primitive(current_context()))
        return true; /* for the driver to refuse, now or when the list is called */
    ENTER(false);
    if (context->recording)
        return begin_recorded_draw(context, draw);
    bool can_draw = prepare(context, draw);
    if (!can_draw)
        give_back(context);
    return can_draw;
}

void
end_draw(void)
{
    ENTER();
    give_back(context);
    if (context->recording && !is_recording_primitive(context))
        end_recorded_draw(context);
}

/* clang-format off */
#define DEFINE_DRAW(name, kind, shape, parameters, arguments) \
    void gl##name parameters \
    { \
        if (begin_draw((struct draw){.work = WORK_##kind, .primitive = (shape)})) { \
            driver.name arguments; \
            end_draw(); \
        } \
    }

#define DEFINE_LISTABLE_DRAW(name, parameters, arguments, ...) \
    void gl##name parameters \
    { \
        if (begin_draw((struct draw){.work = WORK_VERTICES, .primitive = mode})) { \
            driver.name arguments; \
            record_batches(&(struct batches){.mode = mode, __VA_ARGS__}); \
            end_draw(); \
        } \
    }

DRAWS(DEFINE_DRAW)
LISTABLE_DRAWS(DEFINE_LISTABLE_DRAW)
/* clang-format on */

void
glBegin(GLenum mode)
{
    if (!begin_draw((struct draw){WORK_VERTICES, mode, .is_immediate = true}))
        return;
    struct context *context = current_context();
    driver.Begin(mode);
    if (!context->recording)
        context->is_in_primitive = true;
    else if (mode <= GL_PATCHES)
        record_primitive(context,
                         (struct vertex_command){.kind = VERTEX_BEGIN, .mode = (uint16_t)mode});
    else
        end_draw();
}

void
glEnd(void)
{
    struct context *context = current_context();
    driver.End();
    if (!context)
        return;
    context->is_in_primitive = false;
    if (context->recording)
        record_primitive(context, (struct vertex_command){.kind = VERTEX_END});
    end_draw();
}

static GLenum
mode_at(const GLenum *modes, GLsizei index, GLint stride)
{
    return *(const GLenum *)((const char *)modes + (ptrdiff_t)index * stride);
}

void
glMultiModeDrawArraysIBM(const GLenum *modes, const GLint *firsts, const GLsizei *counts,
                         GLsizei draws, GLint stride)
{
    for (GLsizei i = 0; i < draws; i++) {
        if (counts[i] > 0)
            glDrawArrays(mode_at(modes, i, stride), firsts[i], counts[i]);
    }
}

void
glMultiModeDrawElementsIBM(const GLenum *modes, const GLsizei *counts, GLenum type,
                           const void *const *at, GLsizei draws, GLint stride)
{
    for (GLsizei i = 0; i < draws; i++) {
        if (counts[i] > 0)
            glDrawElements(mode_at(modes, i, stride), counts[i], type, at[i]);
    }
}
