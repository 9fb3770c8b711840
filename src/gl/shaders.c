/* Shader objects, and the names that they share with programs. */
#include "objects.h"

#include <stdio.h>

static void *
find_object(struct context *context, GLuint name, bool is_program)
{
    struct object *object = table_find(&context->group->objects, name);
    bool is_found =
        check(context, object, GL_INVALID_VALUE, "there is no shader or program of that name") &&
        check(context, object->is_program == is_program, GL_INVALID_OPERATION,
              is_program ? "that is a shader, not a program" : "that is a program, not a shader");
    return is_found ? object : NULL;
}

struct shader *
find_shader(struct context *context, GLuint name)
{
    return find_object(context, name, false);
}

struct program *
find_program(struct context *context, GLuint name)
{
    return find_object(context, name, true);
}

void
collect(struct group *group, struct object *object)
{
    if (!object->is_deleted || object->users)
        return;
    table_remove(&group->objects, object->name);
    if (object->is_program) {
        free_program(group, (struct program *)object);
        return;
    }
    bury(group, (struct driver_object){DRIVER_SHADER, object->name});
    release_unit(((struct shader *)object)->unit);
    talloc_free(object);
}

static void
copy_object(struct context *context, void *argument)
{
    const struct object *model = argument;
    size_t size = model->is_program ? sizeof(struct program) : sizeof(struct shader);
    void *copy = checked(talloc_memdup(scratch(), model, size));
    reserve_burial(context->group);
    table_add(context->group, &context->group->objects, model->name, copy);
    adopt(context->group, copy);
}

GLuint
add_object(struct context *context, struct object *model)
{
    if (!model->name || guard(context, copy_object, model))
        return model->name;
    (model->is_program ? driver.DeleteProgram : driver.DeleteShader)(model->name);
    return 0;
}

GLuint
glCreateShader(GLenum type)
{
    ENTER(0);
    if (!check(context, type != GL_TASK_SHADER_NV, GL_INVALID_ENUM,
               "glir-run has no task shaders") ||
        !check(context, type != GL_MESH_SHADER_NV, GL_INVALID_ENUM, "glir-run has no mesh shaders"))
        return 0;
    struct shader model = {.object.name = driver.CreateShader(type),
                           .stage = STAGE_WITH(type, type)};
    return add_object(context, &model.object);
}

void
glDeleteShader(GLuint name)
{
    ENTER();
    struct shader *shader = name ? find_shader(context, name) : NULL;
    if (shader) {
        shader->object.is_deleted = true;
        collect(context->group, &shader->object);
    }
}

GLboolean
glIsShader(GLuint name)
{
    ENTER(GL_FALSE);
    const struct object *object = table_find(&context->group->objects, name);
    return object && !object->is_program;
}

/* A length that counts the terminator in is common, and must not hide the next string. */
static size_t
length_of(const GLchar *const *strings, const GLint *lengths, GLsizei index)
{
    return lengths && lengths[index] >= 0 ? strnlen(strings[index], (size_t)lengths[index])
                                          : strlen(strings[index]);
}

void
glShaderSource(GLuint name, GLsizei count, const GLchar *const *strings, const GLint *lengths)
{
    ENTER();
    struct shader *shader = find_shader(context, name);
    if (!shader || !check(context, strings && count >= 0, GL_INVALID_VALUE, "there are no strings"))
        return;
    size_t size = 0;
    for (GLsizei i = 0; i < count; i++) {
        if (!check(context, strings[i], GL_INVALID_OPERATION, "a string is NULL"))
            return;
        size += length_of(strings, lengths, i);
    }
    talloc_free(shader->source);
    shader->source = talloc_zero_size(shader, size + 1);
    shader->source_size = 0;
    if (!check_memory(context, shader->source))
        return;
    for (GLsizei i = 0; i < count; i++) {
        size_t length = length_of(strings, lengths, i);
        memcpy(shader->source + shader->source_size, strings[i], length);
        shader->source_size += length;
    }
}

static void
compile_shader(struct context *context, void *argument)
{
    struct shader *shader = argument;
    char title[32];
    snprintf(title, sizeof title, "shader%u", shader->object.name);
    release_unit(shader->unit);
    shader->unit = NULL;
    shader->unit = compile_unit(context, shader->stage, title, shader->source, shader->source_size);
}

void
glCompileShader(GLuint name)
{
    ENTER();
    struct shader *shader = find_shader(context, name);
    if (shader && shader->source)
        guard(context, compile_shader, shader);
}

static const char *
log_of(const struct shader *shader)
{
    return shader->unit ? glir_result_log(shader->unit->result) : "";
}

void
glGetShaderiv(GLuint name, GLenum parameter, GLint *value)
{
    ENTER();
    const struct shader *shader = find_shader(context, name);
    if (!shader)
        return;
    const struct answer answers[] = {
        {GL_SHADER_TYPE, (GLint)stage_infos[shader->stage].type},
        {GL_DELETE_STATUS, shader->object.is_deleted},
        {GL_COMPILE_STATUS,
         shader->unit && glir_result_status(shader->unit->result) == GLIR_STATUS_SUCCESS},
        {GL_COMPLETION_STATUS_ARB, GL_TRUE},
        {GL_INFO_LOG_LENGTH, string_size(log_of(shader))},
        {GL_SHADER_SOURCE_LENGTH, shader->source ? (GLint)shader->source_size + 1 : 0},
    };
    check(context, find_answer(answers, COUNT_OF(answers), parameter, value), GL_INVALID_ENUM,
          "a shader has no such parameter");
}

void
glGetShaderInfoLog(GLuint name, GLsizei room, GLsizei *length, GLchar *out)
{
    ENTER();
    const struct shader *shader = check_size(context, room) ? find_shader(context, name) : NULL;
    if (shader)
        copy_string(log_of(shader), room, length, out);
}

void
glGetShaderSource(GLuint name, GLsizei room, GLsizei *length, GLchar *out)
{
    ENTER();
    const struct shader *shader = check_size(context, room) ? find_shader(context, name) : NULL;
    if (shader)
        copy_string(shader->source, room, length, out);
}

void
glShaderBinary(GLsizei count, UNUSED const GLuint *names, UNUSED GLenum format,
               UNUSED const void *binary, GLsizei size)
{
    ENTER();
    if (check_size(context, count) && check_size(context, size))
        fail(context, GL_INVALID_ENUM, "glir-run offers no shader binary format");
}

void
glSpecializeShader(GLuint name, UNUSED const GLchar *entry, UNUSED GLuint count,
                   UNUSED const GLuint *indices, UNUSED const GLuint *values)
{
    ENTER();
    if (find_shader(context, name))
        fail(context, GL_INVALID_OPERATION, "glir-run takes no SPIR-V from the application");
}
