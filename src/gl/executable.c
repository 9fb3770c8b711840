/* Compiling and linking: all the calls of glir that make something. */
#include "executable.h"

static glir_result *
checked_result(glir_result *result)
{
    if (glir_result_status(result) != GLIR_STATUS_OUT_OF_MEMORY)
        return result;
    glir_result_destroy(result);
    return checked(NULL);
}

static bool
has_succeeded(const glir_result *result)
{
    return glir_result_status(result) == GLIR_STATUS_SUCCESS;
}

struct unit *
compile_unit(struct context *context, glir_stage stage, const char *name, const char *source,
             size_t size)
{
    struct unit *unit = NEW(scratch(), struct unit);
    const char *file = checked(talloc_asprintf(scratch(), "%s.%s", name, glir_stage_ending(stage)));
    if (is_dumping())
        dump_file(dump_stem(file), "", source, size);
    unit->references = 1;
    unit->stage = stage;
    unit->result = checked_result(
        glir_compile(compiler_for(context, GLIR_OUTPUT_OBJECT), stage, file, source, size));
    return adopt(context->group, unit);
}

void
release_unit(struct unit *unit)
{
    if (unit && --unit->references == 0) {
        glir_result_destroy(unit->result);
        talloc_free(unit);
    }
}

static void
set_swizzles(const struct executable *executable, const char *swizzles)
{
    for (size_t i = 0; i < executable->shadows.count; i++) {
        char own[SWIZZLE_SIZE + 1] = "";
        memcpy(own, swizzles + i * SWIZZLE_SIZE, SWIZZLE_SIZE);
        if (!glir_program_set_shadow_swizzle(executable->recipe,
                                             executable->shadows.items[i].location, own))
            checked(NULL);
    }
}

static glir_result *
run_linker(struct context *context, const struct executable *executable, struct raster_state state,
           glir_output output)
{
    /* To all that there can be, so that glDrawBuffers() calls for no other variant. */
    state.of[GLIR_STATE_DRAW_BUFFERS] = limit_of(context, "MaxDrawBuffers");
    for (size_t i = 0; i < COUNT_OF(state.of); i++)
        glir_program_set_state(executable->recipe, (glir_state)i, state.of[i]);
    if (state.swizzles)
        set_swizzles(executable, state.swizzles);
    compiler_for(context, output);
    return checked_result(glir_link(executable->recipe));
}

static int
destroy_result(glir_result **result)
{
    glir_result_destroy(*result);
    return 0;
}

/* The result goes with scratch(). */
static const glir_result *
link_again(struct context *context, const struct executable *executable, struct raster_state state,
           glir_output output)
{
    glir_result **result = NEW(scratch(), glir_result *);
    talloc_set_destructor(result, destroy_result);
    return *result = run_linker(context, executable, state, output);
}

static void
dump_code(struct context *context, const struct executable *executable, struct raster_state state,
          const struct code *code)
{
    const glir_result *ir = link_again(context, executable, state, GLIR_OUTPUT_IR);
    char *stem = dump_stem(executable->name);
    add_text(&stem, ".%s", glir_stage_ending(code->stage));
    size_t size;
    const void *text = glir_result_stage_data(ir, code->stage, &size);
    dump_file(stem, ".ir", text, size);
    dump_file(stem, context->uses_assembly ? ".arb" : ".spv", code->words, code->size);
}

/* NULL if the executable has none that is the same as that stage of the result. */
static struct code *
find_code(const struct executable *executable, const glir_result *result, glir_stage stage)
{
    size_t size;
    const void *words = glir_result_stage_data(result, stage, &size);
    struct code *code = words ? executable->codes : NULL;
    while (code && (code->size != size || memcmp(code->words, words, size) != 0))
        code = code->next;
    return code;
}

/* NULL if the result has no such stage. */
static struct code *
keep_code(struct context *context, struct executable *executable, struct raster_state state,
          const glir_result *result, glir_stage stage)
{
    size_t size;
    const void *words = glir_result_stage_data(result, stage, &size);
    struct code *code = find_code(executable, result, stage);
    if (!words || code)
        return code;

    code = NEW(scratch(), struct code);
    *code = (struct code){executable->codes, stage, checked(talloc_memdup(code, words, size + 1)),
                          size, NULL};
    if (is_dumping())
        dump_code(context, executable, state, code);
    return executable->codes = adopt(executable, code);
}

static struct variant *
add_variant(struct context *context, struct executable *executable, struct raster_state state,
            const glir_result *result)
{
    struct variant *variant = NEW(scratch(), struct variant);
    *variant = (struct variant){.next = executable->variants, .state = state};
    if (state.swizzles)
        variant->state.swizzles = checked(talloc_strdup(variant, state.swizzles));
    FOR_EACH_STAGE (stage)
        variant->stages[stage] = keep_code(context, executable, state, result, stage);
    if (!has_succeeded(result))
        variant->fault = checked(talloc_strdup(variant, glir_result_log(result)));
    return executable->variants = adopt(executable, variant);
}

static bool
are_same(const struct raster_state *a, const struct raster_state *b)
{
    return memcmp(a->of, b->of, sizeof a->of) == 0 &&
           equals(a->swizzles ? a->swizzles : "", b->swizzles ? b->swizzles : "");
}

const struct variant *
variant_for(struct context *context, struct executable *executable, struct raster_state state)
{
    const struct variant *variant = executable->variants;
    while (variant && !are_same(&variant->state, &state))
        variant = variant->next;
    return variant ? variant
                   : add_variant(context, executable, state,
                                 link_again(context, executable, state, GLIR_OUTPUT_CODE));
}

/* ---- The first link */

static void
make_recipe(struct context *context, struct executable *executable, const struct request *request)
{
    glir_program_destroy(executable->recipe);
    glir_program *recipe = executable->recipe = glir_program_create(context->group->compiler);
    checked(recipe);
    bool is_made = glir_program_capture(recipe, request->captured.items, request->captured.count,
                                        request->captures_separately);
    for (size_t i = 0; i < executable->units.count; i++)
        is_made &= glir_program_attach(recipe, executable->units.items[i]->result);
    for (size_t i = 0; i < request->bindings.count; i++) {
        const struct binding *bound = &request->bindings.items[i];
        is_made &=
            bound->is_output
                ? glir_program_bind_output(recipe, bound->name, bound->location, bound->index)
                : glir_program_bind_attribute(recipe, bound->name, bound->location);
    }
    glir_program_set_separable(recipe, request->is_separable);
    glir_program_set_option(recipe, GLIR_PROGRAM_FRAGMENT_SOURCE, request->fragment_source);
    glir_program_set_option(recipe, GLIR_PROGRAM_SHARED_AS_STD430, context->packs_blocks);
    checked(is_made ? recipe : NULL);
}

/* Asks for those places of the fixed-function attributes. False unless it links with good ones. */
static bool
try_link(struct context *context, struct executable *executable, const struct request *request,
         struct attribute_places places)
{
    glir_result_destroy(executable->reflection);
    executable->reflection = NULL;
    make_recipe(context, executable, request);
    bind_attributes(executable->recipe, &places);
    executable->reflection =
        run_linker(context, executable, (struct raster_state){0}, GLIR_OUTPUT_CODE);
    return has_succeeded(executable->reflection) &&
           (context->uses_assembly ||
            find_attributes(executable->reflection, request->is_fixed, &executable->attributes));
}

static bool
link_with_attributes(struct context *context, struct executable *executable,
                     const struct request *request, char **log)
{
    bool is_linked = (context->is_compatibility && !context->uses_assembly &&
                      try_link(context, executable, request, usual_places)) ||
                     try_link(context, executable, request, (struct attribute_places){0});
    if (!is_linked && has_succeeded(executable->reflection))
        is_linked = try_link(context, executable, request, free_places(executable->reflection));
    add_text(log, "%s", glir_result_log(executable->reflection));
    if (!is_linked && has_succeeded(executable->reflection))
        add_text(log, "error: no location but 0 is left for the fixed-function attributes\n");
    return is_linked;
}

/* Those are the only functions whose code a depth mode changes. */
static bool
has_shadow_colors(struct context *context, const struct executable *executable)
{
    struct raster_state state = {.of[GLIR_STATE_DEPTH_MODE] = GLIR_DEPTH_MODE_ALPHA};
    const glir_result *other = link_again(context, executable, state, GLIR_OUTPUT_CODE);
    bool differs = false;
    FOR_EACH_STAGE (stage)
        differs |= has_stage(executable, stage) && !find_code(executable, other, stage);
    return differs;
}

/* The driver gets the code now, so that a refusal is in the info log. */
static bool
link_shaders(struct context *context, struct executable *executable, const struct request *request,
             char **log)
{
    if (!link_with_attributes(context, executable, request, log))
        return false;
    list_resources(executable);
    if (!create_uniforms(context, executable, log))
        return false;
    const struct variant *variant =
        add_variant(context, executable, (struct raster_state){0}, executable->reflection);
    FOR_EACH_STAGE (stage) {
        struct code *code = variant->stages[stage];
        if (code &&
            !(context->uses_assembly ? check_assembly(context, executable, code, log)
                                     : instance_for(context, executable, code, log) != NULL))
            return false;
        executable->stages |= variant->stages[stage] ? 1u << stage : 0;
    }
    list_samplers(executable,
                  may_have_idle_elements(executable)
                      ? link_again(context, executable, (struct raster_state){0}, GLIR_OUTPUT_TREE)
                      : NULL);
    executable->has_shadow_colors = executable->shadows.count && !context->uses_assembly &&
                                    has_shadow_colors(context, executable);
    return true;
}

static const char *
fault_before_linking(const struct context *context, struct unit *const *units, size_t count)
{
    if (!context->takes_code)
        return context->uses_assembly
                   ? "glir-run --backend=arb needs a context that has GL_ARB_fragment_program, "
                     "which a core one does not"
                   : "glir-run needs a desktop GL context that has GL_ARB_gl_spirv";
    for (size_t i = 0; i < count; i++) {
        if (!units[i] || !has_succeeded(units[i]->result))
            return "a shader of the program has not been compiled successfully";
    }
    return count || context->is_compatibility ? NULL : "the program has no shaders";
}

static int
destroy_executable(struct executable *executable)
{
    if (executable->group->is_closing)
        return 0;
    glir_result_destroy(executable->reflection);
    glir_program_destroy(executable->recipe);
    for (size_t i = 0; i < executable->units.count; i++)
        release_unit(executable->units.items[i]);
    return 0;
}

struct executable *
link_executable(struct context *context, const char *name, struct unit *const *units, size_t count,
                const struct request *request, char **log)
{
    if (fault_before_linking(context, units, count)) {
        add_text(log, "error: %s\n", fault_before_linking(context, units, count));
        return NULL;
    }
    struct executable *executable = NEW(scratch(), struct executable);
    executable->group = context->group;
    talloc_set_destructor(executable, destroy_executable);
    executable->name = checked(talloc_strdup(executable, name));
    executable->is_separable = request->is_separable;
    for (size_t i = 0; i < count; i++) {
        APPEND(executable, &executable->units, units[i]);
        units[i]->references++;
    }
    return count == 0 || link_shaders(context, executable, request, log) ? executable : NULL;
}
