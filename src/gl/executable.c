/* Compiling and linking: all the calls of glir that make something. */
#include "executable.h"

static glir_result *
checked_result(glir_result *result)
{
    return checked(glir_result_status(result) == GLIR_STATUS_OUT_OF_MEMORY ? NULL : result);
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
    struct unit *unit = NEW(context->group, struct unit);
    char *file = checked(talloc_asprintf(unit, "%s.%s", name, stage_infos[stage].ending));
    if (is_dumping())
        dump_file(dump_stem(file, file), "", source, size);
    unit->references = 1;
    unit->result = checked_result(
        glir_compile(compiler_for(context, GLIR_OUTPUT_OBJECT), stage, file, source, size));
    talloc_free(file);
    return unit;
}

void
release_unit(struct unit *unit)
{
    if (unit && --unit->references == 0) {
        glir_result_destroy(unit->result);
        talloc_free(unit);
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
    compiler_for(context, output);
    return checked_result(glir_link(executable->recipe));
}

static void
dump_code(struct context *context, const struct executable *executable, struct raster_state state,
          const struct code *code)
{
    glir_result *ir = run_linker(context, executable, state, GLIR_OUTPUT_IR);
    char *stem = dump_stem(NULL, executable->name);
    add_text(&stem, ".%s", stage_infos[code->stage].ending);
    size_t size;
    const void *text = glir_result_stage_data(ir, code->stage, &size);
    dump_file(stem, ".ir", text, size);
    dump_file(stem, context->uses_assembly ? ".arb" : ".spv", code->words, code->size);
    talloc_free(stem);
    glir_result_destroy(ir);
}

/* NULL if the result has no such stage. */
static struct code *
keep_code(struct context *context, struct executable *executable, struct raster_state state,
          const glir_result *result, glir_stage stage)
{
    size_t size;
    const void *words = glir_result_stage_data(result, stage, &size);
    struct code *code = executable->codes;
    while (words && code && (code->size != size || memcmp(code->words, words, size) != 0))
        code = code->next;
    if (!words || code)
        return words ? code : NULL;

    code = NEW(executable, struct code);
    *code = (struct code){executable->codes, stage, checked(talloc_memdup(code, words, size)), size,
                          NULL};
    if (is_dumping())
        dump_code(context, executable, state, code);
    return executable->codes = code;
}

static struct variant *
add_variant(struct context *context, struct executable *executable, struct raster_state state,
            const glir_result *result)
{
    struct variant *variant = NEW(executable, struct variant);
    *variant = (struct variant){.next = executable->variants, .state = state};
    FOR_EACH_STAGE (stage)
        variant->stages[stage] = keep_code(context, executable, state, result, stage);
    if (!has_succeeded(result))
        variant->fault = checked(talloc_strdup(variant, glir_result_log(result)));
    return executable->variants = variant;
}

const struct variant *
variant_for(struct context *context, struct executable *executable, struct raster_state state)
{
    const struct variant *variant = executable->variants;
    while (variant && memcmp(&variant->state, &state, sizeof state) != 0)
        variant = variant->next;
    if (!variant) {
        glir_result *result = run_linker(context, executable, state, GLIR_OUTPUT_CODE);
        variant = add_variant(context, executable, state, result);
        glir_result_destroy(result);
    }
    return variant;
}

static glir_program *
make_recipe(struct context *context, const struct executable *executable,
            const struct request *request)
{
    glir_program *recipe = checked(glir_program_create(context->group->compiler));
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
    return checked(is_made ? recipe : NULL);
}

/* False if the fixed-function attributes could not have the locations that were asked for. */
static bool
try_link(struct context *context, struct executable *executable, const struct request *request,
         bool has_usual_attributes)
{
    glir_result_destroy(executable->reflection);
    glir_program_destroy(executable->recipe);
    executable->recipe = make_recipe(context, executable, request);
    if (has_usual_attributes)
        bind_usual_attributes(executable->recipe);
    executable->reflection =
        run_linker(context, executable, (struct raster_state){0}, GLIR_OUTPUT_CODE);
    return has_succeeded(executable->reflection) &&
           (context->uses_assembly ||
            find_attributes(executable->reflection, &executable->attributes));
}

/* The driver gets the code now, so that a refusal is in the info log. */
static bool
link_shaders(struct context *context, struct executable *executable, const struct request *request,
             char **log)
{
    if (!context->is_compatibility || context->uses_assembly ||
        !try_link(context, executable, request, true))
        try_link(context, executable, request, false);
    add_text(log, "%s", glir_result_log(executable->reflection));
    if (!has_succeeded(executable->reflection) || !create_uniforms(context, executable, log))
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

struct executable *
link_executable(struct context *context, const char *name, struct unit *const *units, size_t count,
                const struct request *request, char **log)
{
    if (fault_before_linking(context, units, count)) {
        add_text(log, "error: %s\n", fault_before_linking(context, units, count));
        return NULL;
    }
    struct executable *executable = NEW(context->group, struct executable);
    executable->references = 1;
    executable->name = checked(talloc_strdup(executable, name));
    executable->is_separable = request->is_separable;
    for (size_t i = 0; i < count; i++) {
        APPEND(executable, &executable->units, units[i]);
        units[i]->references++;
    }
    if (count && !link_shaders(context, executable, request, log)) {
        release_executable(context->group, executable);
        return NULL;
    }
    list_resources(executable);
    return executable;
}

void
release_executable(struct group *group, struct executable *executable)
{
    if (!executable || --executable->references)
        return;
    for (const struct code *code = executable->codes; code; code = code->next) {
        for (const struct instance *instance = code->instances; instance;
             instance = instance->next) {
            if (instance->units)
                APPEND(group, &group->dead_assembly, instance->program);
            else
                APPEND(group, &group->dead_programs, instance->program);
        }
    }
    glir_result_destroy(executable->reflection);
    glir_program_destroy(executable->recipe);
    for (size_t i = 0; i < executable->units.count; i++)
        release_unit(executable->units.items[i]);
    talloc_free(executable);
}
