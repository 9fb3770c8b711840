/*
 * glRasterPos*(). Mesa finds no colour or coordinates among the outputs of SPIR-V, and takes the
 * current ones. So the layer first runs the shader into a buffer, and makes its results current.
 */
#include "draw.h"

const struct raster_output raster_outputs[RASTER_OUTPUT_COUNT] = {
    {"gl_FrontColor", ATTRIBUTE_COLOR},
    {"gl_FrontSecondaryColor", ATTRIBUTE_SECONDARY_COLOR},
    {"gl_TexCoord", ATTRIBUTE_TEXTURE},
};

static bool
has_raster_outputs(const struct executable *part)
{
    bool has_any = false;
    for (size_t i = 0; i < RASTER_OUTPUT_COUNT; i++)
        has_any |= varying_size(part, GL_PROGRAM_OUTPUT, raster_outputs[i].name) > 0;
    return has_any;
}

bool
check_feedback_mode(struct context *context, struct executable *vertex)
{
    GLint type = get_integer(GL_FEEDBACK_BUFFER_TYPE);
    if (type == GL_2D || type == GL_3D)
        return true;
    const struct executable *part = part_of(context, vertex, PART_FOR_POSITION);
    return part && check(context, !has_raster_outputs(part), GL_INVALID_OPERATION,
                         "in GL_FEEDBACK mode, the driver cannot return the colours or texture "
                         "coordinates of a vertex shader that is SPIR-V");
}

static bool
is_counting(GLenum target)
{
    GLint query = 0;
    driver.GetQueryiv(target, GL_CURRENT_QUERY, &query);
    return query;
}

static void
pause_capture(struct context *context)
{
    if (!is_capturing())
        return;
    context->borrowed.position.has_paused = true;
    memcpy(context->borrowed.position.programs, context->driver_stages,
           sizeof context->driver_stages);
    driver.PauseTransformFeedback();
}

/* Leaves `values` as they are if the driver drops the point, as conditional rendering may. */
static void
capture_point(const struct context *context, const GLfloat position[4], void *values,
              GLsizeiptr size)
{
    GLuint buffer, feedback, own = (GLuint)get_integer(GL_TRANSFORM_FEEDBACK_BINDING);
    bool was_discarding = driver.IsEnabled(GL_RASTERIZER_DISCARD);
    driver.CreateBuffers(1, &buffer);
    driver.NamedBufferData(buffer, size, values, GL_STREAM_READ);
    driver.CreateTransformFeedbacks(1, &feedback);
    driver.TransformFeedbackBufferBase(feedback, 0, buffer);
    driver.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    driver.Enable(GL_RASTERIZER_DISCARD);

    driver.BeginTransformFeedback(GL_POINTS);
    driver.Begin(GL_POINTS);
    driver.Vertex4fv(position);
    driver.End();
    driver.EndTransformFeedback();
    driver.GetNamedBufferSubData(buffer, 0, size, values);
    /* Mesa has one primitive for all objects, and does not set it as a capture resumes. */
    driver.BeginTransformFeedback(context->captured_primitive);
    driver.EndTransformFeedback();

    if (!was_discarding)
        driver.Disable(GL_RASTERIZER_DISCARD);
    driver.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, own);
    driver.DeleteTransformFeedbacks(1, &feedback);
    driver.DeleteBuffers(1, &buffer);
}

static bool
run_part(struct context *context, struct executable *part, struct draw draw,
         GLfloat values[ATTRIBUTE_COUNT][4])
{
    enum { UNWRITTEN = 0xfe };
    if (!check(context,
               !is_counting(GL_PRIMITIVES_GENERATED) &&
                   !is_counting(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN),
               GL_INVALID_OPERATION,
               "glir-run draws a point for glRasterPos(), which the active query would count"))
        return false;
    pause_capture(context);
    if (!use_stages(context, draw, (struct executable *[STAGE_END]){[GLIR_STAGE_VERTEX] = part}))
        return false;
    memset(values, UNWRITTEN, ATTRIBUTE_COUNT * sizeof *values);
    capture_point(context, draw.position, values, ATTRIBUTE_COUNT * sizeof *values);
    restore_attributes(context);
    restore_textures(context);
    const unsigned char *bytes = (const unsigned char *)values;
    return check(context,
                 bytes[0] != UNWRITTEN || memcmp(bytes, bytes + 1, sizeof *values - 1) != 0,
                 GL_INVALID_OPERATION,
                 "glir-run draws a point for glRasterPos(), which the driver has dropped");
}

static void
replace_current(struct context *context, enum attribute attribute, const GLfloat value[4])
{
    context->borrowed.position.replaced |= 1u << attribute;
    get_current(context, attribute, context->borrowed.position.values[attribute]);
    set_current(attribute, value);
}

bool
prepare_position(struct context *context, struct draw draw,
                 struct executable *const stages[STAGE_END])
{
    struct executable *part = part_of(context, stages[GLIR_STAGE_VERTEX], PART_FOR_POSITION);
    GLfloat values[ATTRIBUTE_COUNT][4], (*next)[4] = values;
    if (!part || (has_raster_outputs(part) && !run_part(context, part, draw, values)) ||
        !use_stages(context, draw, stages))
        return false;
    for (size_t i = 0; i < RASTER_OUTPUT_COUNT; i++) {
        unsigned count = varying_size(part, GL_PROGRAM_OUTPUT, raster_outputs[i].name);
        for (unsigned element = 0; element < count; element++)
            replace_current(context, raster_outputs[i].attribute + element, *next++);
    }
    return true;
}

/* Mesa has a current value for it, though GL does not, and takes that for glRasterPos(). */
void
mirror_position(struct context *context, struct draw draw)
{
    context->borrowed.position.is_mirrored = true;
    driver.VertexAttrib4fv(0, draw.position);
}

void
restore_after_position(struct context *context)
{
    if (context->borrowed.position.is_mirrored)
        driver.VertexAttrib4fv(0, (const GLfloat[]){0, 0, 0, 1});
    FOR_EACH_ATTRIBUTE (attribute) {
        if (context->borrowed.position.replaced >> attribute & 1)
            set_current(attribute, context->borrowed.position.values[attribute]);
    }
    if (context->borrowed.position.has_paused) {
        bind_programs(context, context->borrowed.position.programs);
        driver.ResumeTransformFeedback();
    }
    context->borrowed.position.replaced = 0;
    context->borrowed.position.is_mirrored = context->borrowed.position.has_paused = false;
}

static void
set_position(struct format format, const void *coordinates)
{
    struct draw draw = {.work = WORK_POSITION, .primitive = GL_LINES};
    memcpy(draw.position, decode(VERTEX_POSITION, 0, format, coordinates).floats,
           sizeof draw.position);
    if (begin_draw(draw)) {
        driver.RasterPos4fv(draw.position);
        end_draw();
    }
}

/* clang-format off */
#define DEFINE_POSITION(name, count, type, unused) \
    void gl##name##v(const type *values) { set_position(FORMAT(values, count, false), values); } \
    WITHOUT_V(name, count, type)

RASTER_POSITION_COMMANDS(DEFINE_POSITION)
