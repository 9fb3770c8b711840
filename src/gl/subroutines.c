/* Subroutine uniforms, whose values belong to the context and not to the program. */
#include "objects.h"

#include <limits.h>

void
forget_subroutines(struct context *context)
{
    FOR_EACH_STAGE (stage)
        TALLOC_FREE(context->subroutines[stage]);
}

static GLuint
count_locations(const struct executable *executable, glir_stage stage)
{
    return executable->subroutines[stage] ? executable->subroutines[stage]->elements : 0;
}

/* NULL if none has the location. */
static const glir_resource *
uniform_at(const struct executable *executable, glir_stage stage, GLuint location)
{
    const struct resources *all = resources_of(executable, stage_infos[stage].subroutine_uniforms);
    for (size_t i = 0; i < all->count; i++) {
        if (location - (GLuint)PROPERTY(all->items[i], LOCATION) <
            (GLuint)PROPERTY(all->items[i], ARRAY_SIZE))
            return all->items[i];
    }
    return NULL;
}

/* Until the application selects, any that fits will do. Another context may have linked anew. */
static GLuint
selected(const struct context *context, const struct executable *executable, glir_stage stage,
         GLuint location)
{
    if (context->subroutines[stage] && location < talloc_array_length(context->subroutines[stage]))
        return context->subroutines[stage][location];
    const glir_resource *uniform = uniform_at(executable, stage, location);
    return uniform ? (GLuint)MAX(0, glir_resource_member(uniform, 0)) : 0;
}

void
refresh_subroutines(const struct context *context, struct executable *executable, glir_stage stage)
{
    for (GLuint location = 0; location < count_locations(executable, stage); location++)
        store_elements(executable->subroutines[stage], location, 1,
                       &(GLuint){selected(context, executable, stage, location)});
}

/* GLIR_STAGE_AUTO after an error. */
static glir_stage
find_stage(struct context *context, GLenum type)
{
    check(context, STAGE_WITH(type, type), GL_INVALID_ENUM, "there is no such type of shader");
    return STAGE_WITH(type, type);
}

static const struct executable *
find_in_use(struct context *context, glir_stage stage)
{
    const struct executable *executable = stage ? executable_in_use(context, stage) : NULL;
    check(context, executable || !stage, GL_INVALID_OPERATION,
          "no program is in use for the stage");
    return executable;
}

static bool
fits(const glir_resource *uniform, GLuint subroutine)
{
    size_t i = 0;
    while (glir_resource_member(uniform, i) >= 0 &&
           (GLuint)glir_resource_member(uniform, i) != subroutine)
        i++;
    return glir_resource_member(uniform, i) >= 0;
}

static void
select_subroutines(struct context *context, const struct command *command)
{
    glir_stage stage = find_stage(context, command->choice);
    const struct executable *executable = find_in_use(context, stage);
    const GLuint *indices = command->data;
    if (!executable || !check(context, (GLuint)command->count == count_locations(executable, stage),
                              GL_INVALID_VALUE, "there must be an index for each location"))
        return;
    for (GLuint location = 0; location < (GLuint)command->count; location++) {
        const glir_resource *uniform = uniform_at(executable, stage, location);
        if (uniform &&
            (!resource_at(context, executable, stage_infos[stage].subroutines, indices[location]) ||
             !check(context, fits(uniform, indices[location]), GL_INVALID_OPERATION,
                    "a subroutine is not of its uniform's type")))
            return;
    }
    GLuint *copy = command->size ? checked(talloc_memdup(context, indices, command->size)) : NULL;
    talloc_free(context->subroutines[stage]);
    context->subroutines[stage] = copy;
}

void
glUniformSubroutinesuiv(GLenum type, GLsizei count, const GLuint *indices)
{
    submit(&(struct command){select_subroutines, .choice = type, .count = count, .data = indices,
                             .size = (size_t)MAX(count, 0) * sizeof *indices});
}

void
glGetUniformSubroutineuiv(GLenum type, GLint location, GLuint *index)
{
    ENTER();
    glir_stage stage = find_stage(context, type);
    const struct executable *executable = find_in_use(context, stage);
    if (executable && check(context, (GLuint)location < count_locations(executable, stage),
                            GL_INVALID_VALUE, "there is no such location"))
        *index = selected(context, executable, stage, (GLuint)location);
}

/* ---- Introspection. A type that is no stage's gives GL_NONE, which is no interface. */

GLuint
glGetSubroutineIndex(GLuint program, GLenum type, const GLchar *name)
{
    return glGetProgramResourceIndex(program, stage_infos[STAGE_WITH(type, type)].subroutines,
                                     name);
}

GLint
glGetSubroutineUniformLocation(GLuint program, GLenum type, const GLchar *name)
{
    return glGetProgramResourceLocation(
        program, stage_infos[STAGE_WITH(type, type)].subroutine_uniforms, name);
}

void
glGetActiveSubroutineName(GLuint program, GLenum type, GLuint index, GLsizei room, GLsizei *length,
                          GLchar *name)
{
    glGetProgramResourceName(program, stage_infos[STAGE_WITH(type, type)].subroutines, index, room,
                             length, name);
}

void
glGetActiveSubroutineUniformName(GLuint program, GLenum type, GLuint index, GLsizei room,
                                 GLsizei *length, GLchar *name)
{
    glGetProgramResourceName(program, stage_infos[STAGE_WITH(type, type)].subroutine_uniforms,
                             index, room, length, name);
}

void
glGetActiveSubroutineUniformiv(GLuint program, GLenum type, GLuint index, GLenum parameter,
                               GLint *values)
{
    bool is_same =
        parameter == GL_NUM_COMPATIBLE_SUBROUTINES || parameter == GL_COMPATIBLE_SUBROUTINES;
    GLenum property = parameter == GL_UNIFORM_SIZE          ? GL_ARRAY_SIZE
                      : parameter == GL_UNIFORM_NAME_LENGTH ? GL_NAME_LENGTH
                      : is_same                             ? parameter
                                                            : GL_NONE;
    glGetProgramResourceiv(program, stage_infos[STAGE_WITH(type, type)].subroutine_uniforms, index,
                           1, &property, INT_MAX, NULL, values);
}

void
glGetProgramStageiv(GLuint program, GLenum type, GLenum parameter, GLint *value)
{
    ENTER();
    glir_stage stage = find_stage(context, type);
    const struct executable *executable = stage ? inspected(context, program) : NULL;
    if (!executable)
        return;
    const struct resources *subroutines = resources_of(executable, stage_infos[stage].subroutines);
    const struct resources *uniforms =
        resources_of(executable, stage_infos[stage].subroutine_uniforms);
    if (parameter == GL_ACTIVE_SUBROUTINES)
        *value = (GLint)subroutines->count;
    else if (parameter == GL_ACTIVE_SUBROUTINE_MAX_LENGTH)
        *value = longest_name(subroutines);
    else if (parameter == GL_ACTIVE_SUBROUTINE_UNIFORMS)
        *value = (GLint)uniforms->count;
    else if (parameter == GL_ACTIVE_SUBROUTINE_UNIFORM_MAX_LENGTH)
        *value = longest_name(uniforms);
    else if (parameter == GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS)
        *value = (GLint)count_locations(executable, stage);
    else
        fail(context, GL_INVALID_ENUM, "a stage has no such parameter");
}
