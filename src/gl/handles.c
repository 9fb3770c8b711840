/* GL_ARB_shader_objects, in which one command takes both shaders and programs. */
#include "objects.h"

void
glDeleteObjectARB(GLhandleARB object)
{
    (glIsProgram(object) ? glDeleteProgram : glDeleteShader)(object);
}

GLhandleARB
glGetHandleARB(GLenum name)
{
    ENTER(0);
    bool is_known = check(context, name == GL_PROGRAM_OBJECT_ARB, GL_INVALID_ENUM,
                          "only a program has a current handle");
    return is_known && context->program ? context->program->object.name : 0;
}

void
glGetObjectParameterivARB(GLhandleARB object, GLenum parameter, GLint *values)
{
    bool is_program = glIsProgram(object);
    if (parameter == GL_OBJECT_TYPE_ARB && (is_program || glIsShader(object)))
        *values = is_program ? GL_PROGRAM_OBJECT_ARB : GL_SHADER_OBJECT_ARB;
    else
        (is_program ? glGetProgramiv : glGetShaderiv)(object, parameter, values);
}

void
glGetObjectParameterfvARB(GLhandleARB object, GLenum parameter, GLfloat *value)
{
    GLint values[3] = {0};
    glGetObjectParameterivARB(object, parameter, values);
    *value = (GLfloat)values[0];
}

void
glGetInfoLogARB(GLhandleARB object, GLsizei room, GLsizei *length, GLcharARB *out)
{
    (glIsProgram(object) ? glGetProgramInfoLog : glGetShaderInfoLog)(object, room, length, out);
}
