/* What surrounds each compile and each link: its memory, and the way out if it cannot go on. */
#include "api/context.h"

#include <talloc.h>

void
compilation_init(struct compilation *compilation, glir_context *context, glir_stage stage,
                 const char *name, const char *source, size_t size)
{
    struct arena *arena = &context->arena;
    *compilation = (struct compilation){
        .context = context,
        .stage = stage,
        .name = name ? name : "<source>",
        .source = source ? source : "",
        .size = source ? size : 0,
        .sources = {.arena = arena, .room = context->budgets.of[GLIR_BUDGET_SOURCE_BYTES]},
        .program = {.arena = arena,
                    .diagnostics = &compilation->diagnostics,
                    .names = {.arena = arena},
                    .is_for_vulkan = context->options[GLIR_OPTION_TARGET] < GLIR_TARGET_OPENGL,
                    .is_for_arb = context->options[GLIR_OPTION_TARGET] == GLIR_TARGET_ARB,
                    .is_for_tgsi = context->options[GLIR_OPTION_TARGET] == GLIR_TARGET_TGSI,
                    .is_reflected = context->options[GLIR_OPTION_REFLECT],
                    .maps_locations = context->options[GLIR_OPTION_AUTO_LOCATIONS],
                    .binds_uniforms = context->options[GLIR_OPTION_AUTO_BINDINGS],
                    .keeps_bindings = context->options[GLIR_OPTION_KEEP_BINDINGS],
                    .separates_blocks = context->options[GLIR_OPTION_DISTINCT_BINDINGS],
                    .follows_glslang = context->options[GLIR_OPTION_AS_GLSLANG],
                    .matches_inputs = context->options[GLIR_OPTION_MATCH_INPUTS],
                    .binds_by_kind = context->options[GLIR_OPTION_BINDINGS_BY_KIND],
                    .has_hlsl_offsets = context->options[GLIR_OPTION_HLSL_OFFSETS],
                    .uniform_base = (uint32_t)context->options[GLIR_OPTION_UNIFORM_BASE],
                    .overrides = context->overrides,
                    .binding_bases = &context->binding_bases},
        .trace = {.arena = arena},
        .diagnostics = {.arena = arena,
                        .sources = &compilation->sources,
                        .budgets = &context->budgets,
                        .steps.allowed = context->budgets.of[GLIR_BUDGET_STEPS],
                        .warning_mode = context->options[GLIR_OPTION_WARNINGS],
                        .is_pedantic = context->options[GLIR_OPTION_PEDANTIC]},
    };
    for (unsigned i = 0; i < IR_STAGE_END; i++)
        compilation->outputs[i].arena = arena;
}

void
compilation_release(struct compilation *compilation)
{
    talloc_free(compilation->included);
    arena_reset(&compilation->context->arena);
    arena_reset(&compilation->context->syntax_arena);
    arena_reset(&compilation->context->macro_arena);
    arena_give_away(&compilation->context->reflection_arena, NULL);
}

unsigned
compilation_spirv_version(const struct compilation *compilation)
{
    static const uint8_t newest[] = {
        [GLIR_TARGET_VULKAN_1_0] = 10, [GLIR_TARGET_VULKAN_1_1] = 13, [GLIR_TARGET_VULKAN_1_2] = 15,
        [GLIR_TARGET_VULKAN_1_3] = 16, [GLIR_TARGET_OPENGL] = 10,     [GLIR_TARGET_TGSI] = 0};
    int asked = option_of(compilation, GLIR_OPTION_SPIRV_VERSION);
    return asked ? (unsigned)asked : newest[option_of(compilation, GLIR_OPTION_TARGET)];
}

bool
compilation_is_as_glslc(const struct compilation *compilation)
{
    bool is_alone =
        !compilation->linked && option_of(compilation, GLIR_OPTION_OUTPUT) != GLIR_OUTPUT_OBJECT;
    return (is_alone || option_of(compilation, GLIR_OPTION_AS_GLSLANG)) &&
           option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL &&
           (!context_takes_gl_source(compilation->context) ||
            option_of(compilation, GLIR_OPTION_SOURCE) == GLIR_SOURCE_GL_SPIRV);
}

bool
compilation_lints(const struct compilation *compilation)
{
    return option_of(compilation, GLIR_OPTION_AS_GLSLANG) &&
           context_takes_gl_source(compilation->context) &&
           option_of(compilation, GLIR_OPTION_SOURCE) != GLIR_SOURCE_GL_SPIRV;
}

const char *
compilation_fault_for_lint(const struct compilation *compilation)
{
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    bool only_checks = output == GLIR_OUTPUT_NONE || output == GLIR_OUTPUT_PREPROCESSED ||
                       output == GLIR_OUTPUT_OBJECT;
    return only_checks && compilation->program.follows_glslang && !compilation->program.is_reflected
               ? NULL
               : "GL source that is read as glslang reads it can only be checked, as glslang does";
}

void
compilation_refuse(struct compilation *compilation, const char *fault)
{
    compilation->diagnostics.is_bad_call = true;
    report_fatal(&compilation->diagnostics, CODE_BAD_CALL, 0, "%s", fault);
}

/* The one place that is jumped back to. */
static enum escape_reason
guard(void (*step)(struct compilation *), struct compilation *compilation, size_t memory)
{
    struct arena_pool *pool = &compilation->context->pool;
    pool->budget = memory;
    pool->taken = 0;
    switch (setjmp(pool->escape)) {
    case ESCAPE_NONE:
        step(compilation);
        return ESCAPE_NONE;
    case ESCAPE_OVER_BUDGET:
        return ESCAPE_OVER_BUDGET;
    case ESCAPE_FATAL_ERROR:
        return ESCAPE_FATAL_ERROR;
    default:
        return ESCAPE_OUT_OF_MEMORY;
    }
}

static void
refuse_for_memory(struct compilation *compilation)
{
    report_over_budget(&compilation->diagnostics, 0, GLIR_BUDGET_MEMORY_BYTES);
}

/* Only the work itself is held to the budget, so that there is room to say what came of it. */
glir_result *
compilation_run(struct compilation *compilation, void (*step)(struct compilation *))
{
    enum escape_reason end =
        guard(step, compilation, BUDGET(&compilation->diagnostics, MEMORY_BYTES));
    if (end == ESCAPE_FATAL_ERROR && compilation->tool)
        end = guard(compilation->tool->finish, compilation,
                    BUDGET(&compilation->diagnostics, MEMORY_BYTES));
    if (end == ESCAPE_OVER_BUDGET)
        end = guard(refuse_for_memory, compilation, SIZE_MAX);
    if (end == ESCAPE_OUT_OF_MEMORY || guard(publish_result, compilation, SIZE_MAX)) {
        glir_result_destroy(compilation->result);
        compilation->result = NULL;
    }
    compilation_release(compilation);
    return compilation->result;
}
