/* Programs: what is to be linked, and how. */
#include "api/context.h"
#include "link/link.h"

#include <talloc.h>

struct glir_program {
    glir_context *context;
    const glir_result **objects;
    size_t object_count;
    struct link_binding *bindings;
    struct link_request request;
};

glir_program *
glir_program_create(glir_context *context)
{
    glir_program *program = talloc_zero(context, glir_program);
    if (program)
        program->context = context;
    return program;
}

void
glir_program_destroy(glir_program *program)
{
    talloc_free(program);
}

bool
glir_program_attach(glir_program *program, const glir_result *object)
{
    const glir_result **longer = talloc_realloc(program, program->objects, const glir_result *,
                                                (unsigned)program->object_count + 1);
    if (!longer)
        return false;
    program->objects = longer;
    program->objects[program->object_count++] = object;
    return true;
}

static bool
add_binding(glir_program *program, const char *name, ir_mode mode, unsigned location,
            unsigned index)
{
    size_t count = program->request.binding_count;
    const char *copy = talloc_strdup(program, name);
    struct link_binding *longer =
        copy ? talloc_realloc(program, program->bindings, struct link_binding, (unsigned)count + 1)
             : NULL;
    if (!longer)
        return false;
    longer[count] = (struct link_binding){copy, mode, location, index};
    program->request.bindings = program->bindings = longer;
    program->request.binding_count++;
    return true;
}

bool
glir_program_bind_attribute(glir_program *program, const char *name, unsigned location)
{
    return add_binding(program, name, IR_MODE_INPUT, location, 0);
}

bool
glir_program_bind_output(glir_program *program, const char *name, unsigned location, unsigned index)
{
    return add_binding(program, name, IR_MODE_OUTPUT, location, index);
}

bool
glir_program_capture(glir_program *program, const char *const *names, size_t count, bool separately)
{
    const char **copies = talloc_array(program, const char *, (unsigned)count + 1);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = talloc_strdup(copies, names[i]);
        if (!copies[i])
            TALLOC_FREE(copies);
    }
    if (!copies)
        return false;
    talloc_free((void *)program->request.captured);
    program->request.captured = copies;
    program->request.captured_count = count;
    program->request.captures_separately = separately;
    return true;
}

void
glir_program_set_separable(glir_program *program, bool is_separable)
{
    program->request.is_separable = is_separable;
}

bool
glir_program_set_state(glir_program *program, glir_state state, unsigned value)
{
    static const unsigned most[LINK_STATE_COUNT] = {
        [GLIR_STATE_FLAT_COLORS] = 1,
        [GLIR_STATE_TWO_SIDED_COLORS] = 1,
        [GLIR_STATE_UNCLAMPED_COLORS] = 1,
        [GLIR_STATE_SPRITE_COORDINATES] = UINT32_MAX,
        [GLIR_STATE_DRAW_BUFFERS] = LIMIT_LOCATIONS,
        [GLIR_STATE_DEPTH_MODE] = GLIR_DEPTH_MODE_RED,
        [GLIR_STATE_KEPT_OUTPUTS] = 1,
    };
    if ((unsigned)state >= LINK_STATE_COUNT || value > most[state])
        return false;
    program->request.states[state] = value;
    return true;
}

bool
glir_program_set_option(glir_program *program, glir_program_option option, unsigned value)
{
    static const unsigned most[LINK_OPTION_COUNT] = {
        [GLIR_PROGRAM_FRAGMENT_SOURCE] = GLIR_FRAGMENTS_OF_IMAGE,
        [GLIR_PROGRAM_SHARED_AS_STD430] = 1,
    };
    if ((unsigned)option >= LINK_OPTION_COUNT || value > most[option])
        return false;
    program->request.options[option] = value;
    return true;
}

bool
glir_program_set_shadow_swizzle(glir_program *program, unsigned location, const char *swizzle)
{
    struct link_request *request = &program->request;
    ir_shadow_swizzle given = {.location = location};
    if (strspn(swizzle, "r01") != sizeof given.components || swizzle[sizeof given.components])
        return false;
    memcpy(given.components, swizzle, sizeof given.components);
    size_t index = 0;
    while (index < request->swizzle_count && request->swizzles[index].location != location)
        index++;
    if (index == request->swizzle_count) {
        ir_shadow_swizzle *longer =
            talloc_realloc(program, request->swizzles, ir_shadow_swizzle, (unsigned)index + 1);
        if (!longer)
            return false;
        request->swizzles = longer;
        request->swizzle_count++;
    }
    request->swizzles[index] = given;
    return true;
}

/* ---- Linking */

static const char *
fault_in_call(const struct compilation *compilation)
{
    const glir_program *linked = compilation->linked;
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    if (output == GLIR_OUTPUT_PREPROCESSED || output == GLIR_OUTPUT_OBJECT)
        return "a program cannot be preprocessed, or made an object";
    if (compilation->program.follows_glslang && compilation->program.is_reflected)
        return "glslang numbers each stage on its own, so such a program has no reflection";
    for (size_t i = 0; i < linked->request.binding_count; i++) {
        if (linked->request.bindings[i].index > 1)
            return "the index of an output must be 0 or 1";
    }
    for (size_t i = 0; i < linked->object_count; i++) {
        const struct object *object = object_of(linked->objects[i]);
        if (!object)
            return "only a shader that compiled with GLIR_OUTPUT_OBJECT can be linked";
        if (object->is_linted && compilation_fault_for_lint(compilation))
            return compilation_fault_for_lint(compilation);
        if (!compilation->program.is_for_vulkan &&
            !object->shader->has_property[IR_PROPERTY_GL_SOURCE])
            return "GLSL for Vulkan can only be compiled for Vulkan";
    }
    return linked->object_count ? NULL : "the program has no shaders";
}

static void
link_objects(struct compilation *compilation)
{
    const glir_program *linked = compilation->linked;
    struct program *program = &compilation->program;
    if (fault_in_call(compilation))
        compilation_refuse(compilation, fault_in_call(compilation));

    struct link_unit *units = ARENA_ARRAY(program->arena, struct link_unit, linked->object_count);
    for (size_t i = 0; i < linked->object_count; i++) {
        const struct object *object = object_of(linked->objects[i]);
        units[i].shader = object->shader;
        if (!sources_append(&compilation->sources, &object->sources, &units[i].shift))
            report_over_budget(&compilation->diagnostics, 0, GLIR_BUDGET_SOURCE_BYTES);
    }
    program->is_linked = true;
    program->request = linked->request;
    link_merge(program, units, linked->object_count);
    if (!compilation->diagnostics.errors)
        compilation_finish(compilation);
}

glir_result *
glir_link(glir_program *program)
{
    struct compilation compilation;
    compilation_init(&compilation, program->context, GLIR_STAGE_AUTO, "<program>", NULL, 0);
    compilation.linked = program;
    return compilation_run(&compilation, link_objects);
}
