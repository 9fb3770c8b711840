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
find_instances(struct context *context, struct executable *const stages[STAGE_END],
               struct executable *executable, struct draw draw,
               struct instance *instances[STAGE_END])
{
    if (executable->has_state)
        refresh_state_uniforms(context, executable);
    const struct variant *variant =
        variant_for(context, executable, raster_state_for(context, executable, stages, draw));
    if (variant->fault)
        return fail(context, GL_INVALID_OPERATION, variant->fault);
    FOR_EACH_STAGE (stage) {
        if (stages[stage] != executable)
            continue;
        char *log = NULL;
        instances[stage] = instance_for(context, executable, variant->stages[stage], &log);
        check(context, instances[stage], GL_INVALID_OPERATION, log);
        talloc_free(log);
        if (!instances[stage])
            return false;
        refresh_subroutines(context, executable, stage);
        update_instance(instances[stage]);
    }
    return true;
}

static bool
find_stages(struct context *context, struct draw draw, struct executable *stages[STAGE_END])
{
    const char *fault =
        context->pipeline && !context->program ? fault_in_pipeline(context->pipeline) : NULL;
    FOR_EACH_STAGE (stage)
        stages[stage] = executable_in_use(context, stage);
    bool draws_primitives = draw.work == WORK_VERTICES || draw.work == WORK_BINDING;
    return check(context, !fault, GL_INVALID_OPERATION, fault) &&
           (!context->is_compatibility || context->uses_assembly || !draws_primitives ||
            add_fixed_stages(context, stages));
}

static bool
prepare_spirv(struct context *context, struct draw draw, struct executable *const stages[STAGE_END])
{
    struct instance *instances[STAGE_END] = {0};
    bool can_draw = true;
    FOR_EACH_STAGE (stage) {
        if (can_draw && stages[stage] && is_first_use(stages, stage))
            can_draw = find_instances(context, stages, stages[stage], draw, instances);
    }
    if (can_draw)
        bind_instances(context, instances);
    const struct executable *vertex = stages[GLIR_STAGE_VERTEX];
    if (can_draw && vertex && (draw.work == WORK_VERTICES || draw.work == WORK_POSITION)) {
        mirror_values(context, vertex->attributes);
        mirror_arrays(context, vertex->attributes);
    }
    return can_draw;
}

/* The driver applies the fixed-function state to assembly itself, so there are no variants. */
static bool
prepare_assembly(struct context *context, struct executable *const stages[STAGE_END])
{
    FOR_EACH_STAGE (stage) {
        if (stages[stage] && !use_assembly(context, stages[stage], stage))
            return false;
    }
    return true;
}

bool
prepare(struct context *context, struct draw draw)
{
    struct executable *stages[STAGE_END] = {0};
    bool can_draw = find_stages(context, draw, stages) &&
                    (context->uses_assembly ? prepare_assembly(context, stages)
                                            : prepare_spirv(context, draw, stages));
    restore_unit(context);
    return can_draw;
}

void
give_back(struct context *context)
{
    restore_attributes(context);
    restore_depth_modes(context);
    restore_assembly(context);
    if (context->borrowed.has_point_size)
        driver.Disable(GL_PROGRAM_POINT_SIZE);
    context->borrowed.has_point_size = false;
}

/* ---- The commands. The driver draws without the group's lock, so threads draw side by side. */

static bool
begin_draw(struct draw draw)
{
    if (current_context() && is_recording_primitive(current_context()))
        return true; /* for the driver to refuse, now or when the list is called */
    ENTER(false);
    close_segment(context);
    bool can_draw = !is_executing(context) || prepare(context, draw);
    if (!can_draw)
        give_back(context);
    if (context->recording && !context->uses_assembly && can_draw && draw.work == WORK_VERTICES)
        mirror_enabled_arrays(context);
    open_segment(context, can_draw ? draw : (struct draw){0});
    return can_draw;
}

static void
end_draw(void)
{
    ENTER();
    if (is_recording_primitive(context))
        return;
    close_segment(context);
    give_back(context);
    open_segment(context, (struct draw){0});
}

#define DEFINE_DRAW(name, work, primitive, parameters, arguments)  \
    void gl##name parameters                                       \
    {                                                              \
        if (begin_draw((struct draw){WORK_##work, (primitive)})) { \
            driver.name arguments;                                 \
            end_draw();                                            \
        }                                                          \
    }

DRAWS(DEFINE_DRAW)

static void
mark_primitive(bool is_open)
{
    struct context *context = current_context();
    if (context && is_executing(context))
        context->is_in_primitive = is_open;
    if (context && context->recording)
        record_primitive(context, is_open);
}

void
glBegin(GLenum mode)
{
    if (begin_draw((struct draw){WORK_VERTICES, mode})) {
        driver.Begin(mode);
        mark_primitive(true);
    }
}

void
glEnd(void)
{
    driver.End();
    mark_primitive(false);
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
