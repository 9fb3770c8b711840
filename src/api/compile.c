/* The way of a shader, from text to what was asked for. */
#include "api/context.h"
#include "link/link.h"
#include "printers/printers.h"
#include "spirv/spirv.h"
#include "util/limits.h"
#include "visitors/visitors.h"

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
        .sources = {.arena = arena},
        .output = {.arena = arena},
        .trace = {.arena = arena},
        .diagnostics = {.arena = arena,
                        .sources = &compilation->sources,
                        .warning_mode = context->options[GLIR_OPTION_WARNINGS]},
    };
}

void
compilation_release(struct compilation *compilation)
{
    talloc_free(compilation->included);
    arena_reset(&compilation->context->arena);
    arena_reset(&compilation->context->syntax_arena);
    arena_reset(&compilation->context->macro_arena);
}

struct glsl_job
compilation_job(struct compilation *compilation)
{
    glir_context *context = compilation->context;
    struct source_file *file = sources_add(&compilation->sources, compilation->name,
                                           compilation->source, compilation->size);
    if (!file) {
        sources_add(&compilation->sources, compilation->name, "", 0);
        report_fatal(&compilation->diagnostics, 0, "the source is larger than %d MiB",
                     LIMIT_SOURCE_BYTES >> 20);
    }
    return (struct glsl_job){
        .arena = &context->arena,
        .syntax_arena = &context->syntax_arena,
        .macro_arena = &context->macro_arena,
        .diagnostics = &compilation->diagnostics,
        .file = file,
        .stage = compilation->stage,
        .forced_version = (unsigned)option_of(compilation, GLIR_OPTION_GLSL_VERSION),
        .is_forced_es = option_of(compilation, GLIR_OPTION_GLSL_VERSION) &&
                        option_of(compilation, GLIR_OPTION_GLSL_ES),
        .preamble = context->definitions,
        .include = ask_for_include,
        .user = compilation,
    };
}

static const char *
fault_in_call(const struct compilation *compilation, const struct glsl_job *job)
{
    if ((unsigned)job->stage > GLIR_STAGE_COMPUTE)
        return "there is no such stage";
    if (job->forced_version && !glsl_version_exists(job->forced_version, job->is_forced_es))
        return "there is no such version of GLSL as was asked for";
    bool is_ir = option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_IR;
    return is_ir && option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_PREPROCESSED
               ? "IR text has no preprocessor"
               : NULL;
}

/* NULL if there is nothing to go on with. */
static ir_shader *
read_shader(const struct compilation *compilation, const struct glsl_job *job)
{
    if (option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL)
        return glsl_compile(job);
    ir_shader *shader = ir_read(job->arena, job->diagnostics, job->file);
    return ir_validate(shader, job->diagnostics) ? shader : NULL;
}

unsigned
compilation_spirv_version(const struct compilation *compilation)
{
    static const uint8_t newest[] = {[GLIR_TARGET_VULKAN_1_0] = 10,
                                     [GLIR_TARGET_VULKAN_1_1] = 13,
                                     [GLIR_TARGET_VULKAN_1_2] = 15,
                                     [GLIR_TARGET_VULKAN_1_3] = 16};
    int asked = option_of(compilation, GLIR_OPTION_SPIRV_VERSION);
    return asked ? (unsigned)asked : newest[option_of(compilation, GLIR_OPTION_TARGET)];
}

static void
generate_code(struct compilation *compilation, ir_shader *shader)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    link_check_stage(shader, diagnostics);
    if (diagnostics->errors)
        return;
    struct spirv_options options = {
        .version = compilation_spirv_version(compilation),
        .has_lines = option_of(compilation, GLIR_OPTION_DEBUG_INFO),
    };
    struct spirv_words words = spirv_encode(ssa_build(shader, diagnostics), &options, diagnostics);
    compilation->output.bytes.items = (char *)words.items;
    compilation->output.bytes.count = words.count * (uint32_t)sizeof *words.items;
}

static void
compile(struct compilation *compilation)
{
    struct glsl_job job = compilation_job(compilation);
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    const char *fault = fault_in_call(compilation, &job);
    if (fault) {
        compilation->diagnostics.is_bad_call = true;
        report_fatal(&compilation->diagnostics, 0, "%s", fault);
    }
    if (output == GLIR_OUTPUT_PREPROCESSED) {
        glsl_preprocess(&job, &compilation->output);
        return;
    }
    ir_shader *shader = read_shader(compilation, &job);
    if (shader)
        run_passes(compilation, shader);
    if (!shader || compilation->diagnostics.errors)
        return;
    if (output == GLIR_OUTPUT_CODE)
        generate_code(compilation, shader);
    else if (output != GLIR_OUTPUT_NONE)
        (output == GLIR_OUTPUT_IR ? ir_print : ir_print_dot)(shader, &compilation->output);
}

/* The one place that is jumped back to. Returns false if memory ran out. */
static bool
guard(void (*step)(struct compilation *), struct compilation *compilation)
{
    switch (setjmp(compilation->context->escape)) {
    case ESCAPE_NONE:
        step(compilation);
        return true;
    case ESCAPE_FATAL_ERROR:
        return true;
    default:
        return false;
    }
}

glir_result *
glir_compile(glir_context *context, glir_stage stage, const char *name, const char *source,
             size_t size)
{
    struct compilation compilation;
    compilation_init(&compilation, context, stage, name, source, size);
    if (!guard(compile, &compilation) || !guard(publish_result, &compilation)) {
        glir_result_destroy(compilation.result);
        compilation.result = NULL;
    }
    compilation_release(&compilation);
    return compilation.result;
}
