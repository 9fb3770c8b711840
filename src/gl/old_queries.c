/* The queries from before glGetProgramResource*(), which GL defines in terms of those. */
#include "objects.h"

#include <limits.h>

static GLint
stage_location(GLuint program, glir_stage stage, GLenum interface, const GLchar *name,
               glir_property which)
{
    ENTER(-1);
    const struct executable *executable = linked(context, program);
    return executable && has_stage(executable, stage)
               ? resource_location(executable, interface, name, which)
               : -1;
}

GLint
glGetAttribLocation(GLuint program, const GLchar *name)
{
    return stage_location(program, GLIR_STAGE_VERTEX, GL_PROGRAM_INPUT, name,
                          GLIR_PROPERTY_LOCATION);
}

GLint
glGetFragDataLocation(GLuint program, const GLchar *name)
{
    return stage_location(program, GLIR_STAGE_FRAGMENT, GL_PROGRAM_OUTPUT, name,
                          GLIR_PROPERTY_LOCATION);
}

GLint
glGetFragDataIndex(GLuint program, const GLchar *name)
{
    return glGetProgramResourceLocationIndex(program, GL_PROGRAM_OUTPUT, name);
}

GLint
glGetUniformLocation(GLuint program, const GLchar *name)
{
    return glGetProgramResourceLocation(program, GL_UNIFORM, name);
}

GLuint
glGetUniformBlockIndex(GLuint program, const GLchar *name)
{
    return glGetProgramResourceIndex(program, GL_UNIFORM_BLOCK, name);
}

void
glGetUniformIndices(GLuint program, GLsizei count, const GLchar *const *names, GLuint *indices)
{
    ENTER();
    const struct executable *executable = inspected(context, program);
    for (GLsizei i = 0; executable && check_size(context, count) && i < count; i++)
        indices[i] = resource_index(executable, GL_UNIFORM, names[i]);
}

/* ---- Names, sizes and types */

void
glGetActiveUniformName(GLuint program, GLuint index, GLsizei room, GLsizei *length, GLchar *name)
{
    glGetProgramResourceName(program, GL_UNIFORM, index, room, length, name);
}

void
glGetActiveUniformBlockName(GLuint program, GLuint index, GLsizei room, GLsizei *length,
                            GLchar *name)
{
    glGetProgramResourceName(program, GL_UNIFORM_BLOCK, index, room, length, name);
}

static void
describe(GLuint program, GLenum interface, GLuint index, GLsizei room, GLsizei *length, GLint *size,
         GLenum *type, GLchar *name)
{
    ENTER();
    const struct executable *executable = inspected(context, program);
    if (!executable || !check_size(context, room) ||
        !check(context, interface != GL_PROGRAM_INPUT || has_stage(executable, GLIR_STAGE_VERTEX),
               GL_INVALID_VALUE, "the program has no attributes"))
        return;
    const glir_resource *resource = resource_at(context, executable, interface, index);
    if (resource)
        copy_string(glir_resource_name(resource), room, length, name);
    if (resource && size)
        *size = PROPERTY(resource, ARRAY_SIZE);
    if (resource && type)
        *type = (GLenum)PROPERTY(resource, TYPE);
}

void
glGetActiveAttrib(GLuint program, GLuint index, GLsizei room, GLsizei *length, GLint *size,
                  GLenum *type, GLchar *name)
{
    describe(program, GL_PROGRAM_INPUT, index, room, length, size, type, name);
}

void
glGetActiveUniform(GLuint program, GLuint index, GLsizei room, GLsizei *length, GLint *size,
                   GLenum *type, GLchar *name)
{
    describe(program, GL_UNIFORM, index, room, length, size, type, name);
}

void
glGetTransformFeedbackVarying(GLuint program, GLuint index, GLsizei room, GLsizei *length,
                              GLsizei *size, GLenum *type, GLchar *name)
{
    describe(program, GL_TRANSFORM_FEEDBACK_VARYING, index, room, length, size, type, name);
}

/* ---- Properties */

/* GL_NONE, which is no property, if the interface has no such parameter. */
static GLenum
property_for(GLenum interface, GLenum parameter)
{
    static const GLenum rows[][3] = {
        {GL_UNIFORM, GL_UNIFORM_TYPE, GL_TYPE},
        {GL_UNIFORM, GL_UNIFORM_SIZE, GL_ARRAY_SIZE},
        {GL_UNIFORM, GL_UNIFORM_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_UNIFORM, GL_UNIFORM_BLOCK_INDEX, GL_BLOCK_INDEX},
        {GL_UNIFORM, GL_UNIFORM_OFFSET, GL_OFFSET},
        {GL_UNIFORM, GL_UNIFORM_ARRAY_STRIDE, GL_ARRAY_STRIDE},
        {GL_UNIFORM, GL_UNIFORM_MATRIX_STRIDE, GL_MATRIX_STRIDE},
        {GL_UNIFORM, GL_UNIFORM_IS_ROW_MAJOR, GL_IS_ROW_MAJOR},
        {GL_UNIFORM, GL_UNIFORM_ATOMIC_COUNTER_BUFFER_INDEX, GL_ATOMIC_COUNTER_BUFFER_INDEX},
        {GL_UNIFORM_BLOCK, GL_UNIFORM_BLOCK_BINDING, GL_BUFFER_BINDING},
        {GL_UNIFORM_BLOCK, GL_UNIFORM_BLOCK_DATA_SIZE, GL_BUFFER_DATA_SIZE},
        {GL_UNIFORM_BLOCK, GL_UNIFORM_BLOCK_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_UNIFORM_BLOCK, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, GL_NUM_ACTIVE_VARIABLES},
        {GL_UNIFORM_BLOCK, GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, GL_ACTIVE_VARIABLES},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_BUFFER_BINDING},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_DATA_SIZE, GL_BUFFER_DATA_SIZE},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTERS,
         GL_NUM_ACTIVE_VARIABLES},
        {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTER_INDICES,
         GL_ACTIVE_VARIABLES},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i][0] == interface && rows[i][1] == parameter)
            return rows[i][2];
    }
    glir_stage stage = interface == GL_UNIFORM_BLOCK ? STAGE_WITH(block_referenced, parameter)
                       : interface == GL_UNIFORM     ? GLIR_STAGE_AUTO
                                                     : STAGE_WITH(counters_referenced, parameter);
    return stage_infos[stage].referenced;
}

void
glGetActiveUniformsiv(GLuint program, GLsizei count, const GLuint *indices, GLenum parameter,
                      GLint *values)
{
    ENTER();
    const struct executable *executable =
        check_size(context, count) ? inspected(context, program) : NULL;
    for (GLsizei i = 0; executable && i < count; i++) {
        if (!resource_at(context, executable, GL_UNIFORM, indices[i]))
            return;
    }
    for (GLsizei i = 0; executable && i < count; i++)
        resource_property(context, executable, GL_UNIFORM, indices[i],
                          property_for(GL_UNIFORM, parameter), 1, &values[i]);
}

static void
get_buffer_property(GLuint program, GLenum interface, GLuint index, GLenum parameter, GLint *values)
{
    ENTER();
    const struct executable *executable = inspected(context, program);
    if (executable)
        resource_property(context, executable, interface, index, property_for(interface, parameter),
                          INT_MAX, values);
}

void
glGetActiveUniformBlockiv(GLuint program, GLuint index, GLenum parameter, GLint *values)
{
    get_buffer_property(program, GL_UNIFORM_BLOCK, index, parameter, values);
}

void
glGetActiveAtomicCounterBufferiv(GLuint program, GLuint index, GLenum parameter, GLint *values)
{
    get_buffer_property(program, GL_ATOMIC_COUNTER_BUFFER, index, parameter, values);
}
