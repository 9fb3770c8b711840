/*
 * The driver's fixed-function stages and SPIR-V have no varyings in common. So where one would feed
 * the other, the layer writes GLSL for the current state, and has glir compile that.
 */
#include "draw.h"

unsigned
varying_size(const struct executable *executable, GLenum interface, const char *name)
{
    GLuint index = resource_index(executable, interface, name);
    return index == GL_INVALID_INDEX
               ? 0
               : (unsigned)PROPERTY(resources_of(executable, interface)->items[index], ARRAY_SIZE);
}

static int
release_held_unit(struct unit **unit)
{
    release_unit(*unit);
    return 0;
}

static struct executable *
executable_from(struct context *context, glir_stage stage, const char *source)
{
    struct group *group = context->group;
    for (size_t i = 0; i < group->fixed_stages.count; i++) {
        if (equals(group->fixed_stages.items[i].source, source))
            return group->fixed_stages.items[i].executable;
    }
    struct unit **unit = NEW(scratch(), struct unit *);
    talloc_set_destructor(unit, release_held_unit);
    *unit = compile_unit(context, stage, "fixed", source, strlen(source));
    char *log = checked(talloc_strdup(scratch(), glir_result_log((*unit)->result)));
    struct executable *executable = link_executable(
        context, "fixed", unit, 1, &(struct request){.is_separable = true, .is_fixed = true}, &log);
    if (!check(context, executable, GL_INVALID_OPERATION, log))
        return NULL;
    APPEND(group, &group->fixed_stages,
           (struct fixed_stage){checked(talloc_strdup(executable, source)), executable});
    return adopt(group, executable);
}

/* They are the built-in ones that have a location. */
static bool
has_old_varyings(const struct executable *executable, GLenum interface)
{
    const struct resources *varyings = resources_of(executable, interface);
    bool has_any = false;
    for (size_t i = 0; i < varyings->count; i++)
        has_any |= PROPERTY(varyings->items[i], IS_BUILT_IN) > 0 &&
                   PROPERTY(varyings->items[i], CODE_LOCATION) >= 0;
    return has_any;
}

bool
add_fixed_stages(struct context *context, struct draw draw, struct executable *stages[STAGE_END])
{
    const struct executable *fragment = stages[GLIR_STAGE_FRAGMENT];
    bool lacks_vertex =
        fragment && !stages[GLIR_STAGE_VERTEX] && has_old_varyings(fragment, GL_PROGRAM_INPUT);
    bool lacks_fragment = !fragment && stages[GLIR_STAGE_VERTEX];
    if (!lacks_vertex && !lacks_fragment)
        return true;
    glir_stage stage;
    if (driver.IsEnabled(lacks_vertex ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB))
        return check(context,
                     lacks_fragment &&
                         !has_old_varyings(last_vertex_stage(stages, &stage), GL_PROGRAM_OUTPUT),
                     GL_INVALID_OPERATION,
                     "glir-run cannot pass varyings between GLSL and an assembly program");

    stage = lacks_vertex ? GLIR_STAGE_VERTEX : GLIR_STAGE_FRAGMENT;
    char *source = checked(talloc_strdup(scratch(), "#version 420 compatibility\n"));
    if (lacks_vertex)
        write_fixed_vertex(context, draw, fragment, &source);
    else
        write_fixed_fragment(context, &source);
    stages[stage] = executable_from(context, stage, source);
    return stages[stage];
}
