/* The few of glGet*()'s answers that are the layer's. The driver checks each question first. */
#include "draw.h"

static bool
own_answer(GLenum name, GLuint *answer)
{
    struct context *context = current_context();
    if (!context || context->is_in_primitive || !survey_driver(context))
        return false;
    switch (name) {
    case GL_CURRENT_PROGRAM:
        *answer = context->program ? context->program->object.name : 0;
        return true;
    case GL_PROGRAM_PIPELINE_BINDING:
        *answer = context->pipeline ? context->pipeline->name : 0;
        return true;
    case GL_NUM_EXTENSIONS:
        *answer = (GLuint)context->extensions.count;
        return context->takes_code;
    case GL_LIST_INDEX:
        *answer = recorded_list(context);
        return context->recording;
    case GL_NUM_PROGRAM_BINARY_FORMATS:
    case GL_NUM_SHADER_BINARY_FORMATS:
    case GL_NUM_SPIR_V_EXTENSIONS:
        *answer = 0;
        return true;
    default:
        return false;
    }
}

static bool
is_empty_list(GLenum name)
{
    return name == GL_PROGRAM_BINARY_FORMATS || name == GL_SHADER_BINARY_FORMATS;
}

#define DEFINE_QUERY(command, type, conversion)  \
    void gl##command(GLenum name, type values[]) \
    {                                            \
        GLuint answer;                           \
        if (!is_empty_list(name))                \
            driver.command(name, values);        \
        if (own_answer(name, &answer))           \
            *values = (conversion)answer;        \
    }

DEFINE_QUERY(GetBooleanv, GLboolean, bool)
DEFINE_QUERY(GetIntegerv, GLint, GLint)
DEFINE_QUERY(GetInteger64v, GLint64, GLint64)
DEFINE_QUERY(GetFloatv, GLfloat, GLfloat)
DEFINE_QUERY(GetDoublev, GLdouble, GLdouble)

const GLubyte *
glGetString(GLenum name)
{
    struct context *context = current_context();
    const GLubyte *real = driver.GetString(name);
    if (!real || name != GL_EXTENSIONS || !context)
        return real;
    if (!survey_driver(context))
        return NULL;
    return context->takes_code ? (const GLubyte *)context->extension_string : real;
}

const GLubyte *
glGetStringi(GLenum name, GLuint index)
{
    ENTER(NULL);
    if (name != GL_EXTENSIONS || !context->takes_code)
        return driver.GetStringi(name, index);
    if (!check(context, index < context->extensions.count, GL_INVALID_VALUE,
               "there is no extension of that index"))
        return NULL;
    return (const GLubyte *)context->extensions.items[index];
}
