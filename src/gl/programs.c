/* Program objects: what goes into a link, and the link. */
#include "objects.h"

#include <stdio.h>

static void
detach(struct group *group, struct program *program, size_t index)
{
    struct shader **shaders = program->shaders.items, *shader = shaders[index];
    for (program->shaders.count--; index < program->shaders.count; index++)
        shaders[index] = shaders[index + 1];
    shader->object.users--;
    collect(group, &shader->object);
}

void
free_program(struct group *group, struct program *program)
{
    while (program->shaders.count)
        detach(group, program, 0);
    bury(group, (struct driver_object){DRIVER_PROGRAM, program->object.name});
    talloc_free(program);
}

void
hold_program(struct group *group, struct program **place, struct program *program)
{
    struct program *previous = *place;
    *place = program;
    if (program)
        program->object.users++;
    if (previous) {
        previous->object.users--;
        collect(group, &previous->object);
    }
}

const struct executable *
inspected(struct context *context, GLuint name)
{
    static const struct executable empty;
    const struct program *program = find_program(context, name);
    return !program ? NULL : program->is_linked ? program->executable : &empty;
}

struct executable *
linked(struct context *context, GLuint name)
{
    const struct program *program = find_program(context, name);
    bool is_linked = program && check(context, program->is_linked, GL_INVALID_OPERATION,
                                      "the program is not linked");
    return is_linked ? program->executable : NULL;
}

GLuint
glCreateProgram(void)
{
    ENTER(0);
    struct program model = {.object = {.name = driver.CreateProgram(), .is_program = true}};
    return add_object(context, &model.object);
}

void
glDeleteProgram(GLuint name)
{
    ENTER();
    struct program *program = name ? find_program(context, name) : NULL;
    if (program) {
        program->object.is_deleted = true;
        collect(context->group, &program->object);
    }
}

GLboolean
glIsProgram(GLuint name)
{
    ENTER(GL_FALSE);
    const struct object *object = table_find(&context->group->objects, name);
    return object && object->is_program;
}

/* ---- Shaders */

static size_t
index_of(const struct program *program, const struct shader *shader)
{
    size_t index = 0;
    while (index < program->shaders.count && program->shaders.items[index] != shader)
        index++;
    return index;
}

static void
reserve_shader(UNUSED struct context *context, void *argument)
{
    struct program *program = argument;
    RESERVE(program, &program->shaders, program->shaders.count + 1);
}

void
glAttachShader(GLuint program_name, GLuint shader_name)
{
    ENTER();
    struct program *program = find_program(context, program_name);
    struct shader *shader = program ? find_shader(context, shader_name) : NULL;
    if (shader &&
        check(context, index_of(program, shader) == program->shaders.count, GL_INVALID_OPERATION,
              "the shader is attached already") &&
        guard(context, reserve_shader, program)) {
        program->shaders.items[program->shaders.count++] = shader;
        shader->object.users++;
    }
}

void
glDetachShader(GLuint program_name, GLuint shader_name)
{
    ENTER();
    struct program *program = find_program(context, program_name);
    const struct shader *shader = program ? find_shader(context, shader_name) : NULL;
    if (shader && check(context, index_of(program, shader) < program->shaders.count,
                        GL_INVALID_OPERATION, "the shader is not attached"))
        detach(context->group, program, index_of(program, shader));
}

void
glGetAttachedShaders(GLuint name, GLsizei room, GLsizei *count, GLuint *names)
{
    ENTER();
    const struct program *program = check_size(context, room) ? find_program(context, name) : NULL;
    if (!program)
        return;
    size_t written = 0;
    for (; written < MIN((size_t)room, program->shaders.count); written++)
        names[written] = program->shaders.items[written]->object.name;
    if (count)
        *count = (GLsizei)written;
}

/* ---- What the next link is to do */

static void
reserve_binding(UNUSED struct context *context, void *argument)
{
    struct program *program = argument;
    RESERVE(program, &program->request.bindings, program->request.bindings.count + 1);
}

static void
bind_name(struct context *context, GLuint name, struct binding binding, const char *limit)
{
    struct program *program = find_program(context, name);
    if (!program || !binding.name ||
        !check(context, !starts_with(binding.name, "gl_"), GL_INVALID_OPERATION,
               "a name that starts with gl_ cannot be bound") ||
        !check(context, binding.index <= 1 && binding.location < limit_of(context, limit),
               GL_INVALID_VALUE, "the location or index is out of range"))
        return;
    for (size_t i = 0; i < program->request.bindings.count; i++) {
        struct binding *earlier = &program->request.bindings.items[i];
        if (earlier->is_output == binding.is_output && equals(earlier->name, binding.name)) {
            binding.name = earlier->name;
            *earlier = binding;
            return;
        }
    }
    if (!guard(context, reserve_binding, program))
        return;
    binding.name = talloc_strdup(program, binding.name);
    if (check_memory(context, binding.name))
        program->request.bindings.items[program->request.bindings.count++] = binding;
}

void
glBindAttribLocation(GLuint program, GLuint location, const GLchar *name)
{
    ENTER();
    bind_name(context, program, (struct binding){name, location, 0, false}, "MaxVertexAttribs");
}

void
glBindFragDataLocationIndexed(GLuint program, GLuint location, GLuint index, const GLchar *name)
{
    ENTER();
    bind_name(context, program, (struct binding){name, location, index, true},
              index ? "MaxDualSourceDrawBuffersEXT" : "MaxDrawBuffers");
}

void
glBindFragDataLocation(GLuint program, GLuint location, const GLchar *name)
{
    glBindFragDataLocationIndexed(program, location, 0, name);
}

static bool
check_markers(struct context *context, GLsizei count, const GLchar *const *names, bool separately)
{
    GLuint buffers = 1;
    bool has_markers = false;
    for (GLsizei i = 0; i < count; i++) {
        buffers += equals(names[i], "gl_NextBuffer");
        has_markers |= buffers > 1 || starts_with(names[i], "gl_SkipComponents");
    }
    return check(context, !(separately && has_markers), GL_INVALID_OPERATION,
                 "gl_NextBuffer and gl_SkipComponents need GL_INTERLEAVED_ATTRIBS") &&
           check(context, buffers <= limit_of(context, "MaxTransformFeedbackBuffers"),
                 GL_INVALID_OPERATION, "there are more buffers than the driver has");
}

/* NULL if memory runs out. */
static const char **
copy_names(const void *owner, const GLchar *const *names, GLsizei count)
{
    const char **copies = talloc_array(owner, const char *, (unsigned)count);
    for (GLsizei i = 0; copies && i < count; i++) {
        copies[i] = talloc_strdup(copies, names[i]);
        if (!copies[i])
            TALLOC_FREE(copies);
    }
    return copies;
}

void
glTransformFeedbackVaryings(GLuint name, GLsizei count, const GLchar *const *names, GLenum mode)
{
    ENTER();
    bool separately = mode == GL_SEPARATE_ATTRIBS;
    if (!check(context, separately || mode == GL_INTERLEAVED_ATTRIBS, GL_INVALID_ENUM,
               "there is no such buffer mode") ||
        !check_size(context, count) ||
        !check(context,
               !separately || count <= get_integer(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS),
               GL_INVALID_VALUE, "there are more varyings than the driver has buffers"))
        return;
    struct program *program = find_program(context, name);
    if (!program || !check_markers(context, count, names, separately))
        return;
    const char **copies = copy_names(program, names, count);
    if (!check_memory(context, copies))
        return;
    struct request *request = &program->request;
    talloc_free(request->captured.items);
    request->captured.items = copies;
    request->captured.count = (size_t)count;
    request->captures_separately = separately;
}

void
glProgramParameteri(GLuint name, GLenum parameter, GLint value)
{
    ENTER();
    struct program *program = find_program(context, name);
    bool is_separable = parameter == GL_PROGRAM_SEPARABLE;
    if (program &&
        check(context, is_separable || parameter == GL_PROGRAM_BINARY_RETRIEVABLE_HINT,
              GL_INVALID_ENUM, "a program has no such parameter") &&
        check(context, value == GL_TRUE || value == GL_FALSE, GL_INVALID_VALUE,
              "the value must be GL_TRUE or GL_FALSE"))
        *(is_separable ? &program->request.is_separable : &program->request.is_retrievable) = value;
}

/* ---- Linking */

static void
set_log(struct context *context, struct program *program, const char *text)
{
    talloc_free(program->log);
    program->log = talloc_strdup(program, text);
    check_memory(context, program->log);
}

static bool
is_in_use(const struct context *context, const struct program *program)
{
    FOR_EACH_STAGE (stage) {
        if (program->executable && executable_in_use(context, stage) == program->executable)
            return true;
    }
    return false;
}

static void
link_program(struct context *context, void *argument)
{
    struct program *program = argument;
    program->is_linked = program->is_valid = false;
    program->is_retrievable = program->request.is_retrievable;
    TALLOC_FREE(program->log);
    program->log = checked(talloc_strdup(program, ""));
    struct unit **units = NEW_ARRAY(scratch(), struct unit *, program->shaders.count);
    for (size_t i = 0; i < program->shaders.count; i++)
        units[i] = program->shaders.items[i]->unit;
    char title[32];
    snprintf(title, sizeof title, "program%u", program->object.name);
    struct executable *executable = link_executable(context, title, units, program->shaders.count,
                                                    &program->request, &program->log);
    if (!executable)
        return;
    if (is_in_use(context, program))
        forget_subroutines(context);
    talloc_free(program->executable);
    program->executable = adopt(program, executable);
    program->is_linked = true;
}

void
glLinkProgram(GLuint name)
{
    ENTER();
    struct program *program = find_program(context, name);
    if (program &&
        check(context, !is_in_use(context, program) || !get_integer(GL_TRANSFORM_FEEDBACK_ACTIVE),
              GL_INVALID_OPERATION, "transform feedback is using the program"))
        guard(context, link_program, program);
}

/* The program is left with the logs of both. */
static void
link_alone(struct context *context, struct program *program, const struct shader *shader)
{
    GLuint name = program->object.name;
    program->request.is_separable = true;
    if (!shader->unit)
        return;
    if (glir_result_status(shader->unit->result) == GLIR_STATUS_SUCCESS)
        glAttachShader(name, shader->object.name);
    if (program->shaders.count) {
        glLinkProgram(name);
        glDetachShader(name, shader->object.name);
    }
    char *logs = talloc_asprintf(program, "%s%s", program->log ? program->log : "",
                                 glir_result_log(shader->unit->result));
    talloc_free(program->log);
    program->log = logs;
    check_memory(context, logs);
}

GLuint
glCreateShaderProgramv(GLenum type, GLsizei count, const GLchar *const *strings)
{
    ENTER(0);
    GLuint shader = check_size(context, count) ? glCreateShader(type) : 0;
    if (!shader)
        return 0;
    glShaderSource(shader, count, strings, NULL);
    glCompileShader(shader);
    GLuint name = glCreateProgram();
    if (name)
        link_alone(context, find_program(context, name), find_shader(context, shader));
    glDeleteShader(shader);
    return name;
}

void
glValidateProgram(GLuint name)
{
    ENTER();
    struct program *program = find_program(context, name);
    if (!program)
        return;
    const char *fault =
        program->is_linked ? fault_in_samplers(&program->executable, 1, false) : NULL;
    program->is_valid = program->is_linked && !fault;
    if (fault)
        set_log(context, program, fault);
}

void
glGetProgramInfoLog(GLuint name, GLsizei room, GLsizei *length, GLchar *out)
{
    ENTER();
    const struct program *program = check_size(context, room) ? find_program(context, name) : NULL;
    if (program)
        copy_string(program->log, room, length, out);
}

#define NO_BINARIES "glir-run offers no program binary format"

void
glProgramBinary(GLuint name, UNUSED GLenum format, UNUSED const void *binary, UNUSED GLsizei size)
{
    ENTER();
    struct program *program = find_program(context, name);
    if (!program)
        return;
    program->is_linked = false;
    set_log(context, program, "error: " NO_BINARIES "\n");
    fail(context, GL_INVALID_ENUM, NO_BINARIES);
}

void
glGetProgramBinary(GLuint name, GLsizei room, GLsizei *length, UNUSED GLenum *format,
                   UNUSED void *binary)
{
    ENTER();
    if (length)
        *length = 0;
    if (check_size(context, room) && find_program(context, name))
        fail(context, GL_INVALID_OPERATION, NO_BINARIES);
}
