/* Each compilation has a context of its own, so threads can share a compiler and its options. */
#include "shaderc/shim.h"
#include "tools/tools.h"

#include <stdlib.h>

/* It has nothing to hold, but callers expect a pointer. */
struct compiler {
    char nothing;
};

static const struct options defaults;

struct compiler *
shaderc_compiler_initialize(void)
{
    return calloc(1, sizeof(struct compiler));
}

void
shaderc_compiler_release(struct compiler *compiler)
{
    free(compiler);
}

void
shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    *version = 0x10600;
    *revision = 1;
}

struct request {
    const char *source, *name;
    size_t size;
    enum shader_kind kind;
    glir_output output;
};

static struct result *
compile_in(glir_context *context, const struct request *request, const struct options *options)
{
    const char *fault = apply_options(options, context);
    if (fault)
        return result_of_failure(STATUS_CONFIGURATION_ERROR, request->name, fault);
    struct includer includer = {.options = options};
    if (options->resolve)
        glir_set_include_callback(context, include_through_callbacks, &includer);
    glir_set_option(context, GLIR_OPTION_OUTPUT, (int)request->output);
    struct kind_meaning kind = meaning_of(request->kind);
    glir_set_option(context, GLIR_OPTION_DEFAULT_STAGE, (int)kind.stage);
    glir_stage forced = kind.is_forced ? kind.stage : GLIR_STAGE_AUTO;
    const glir_result *compiled =
        glir_compile(context, forced, request->name, request->source, request->size);
    release_includes_within(&includer, NULL);

    struct result *result = result_of(compiled);
    return glir_result_data(compiled)
               ? result_with_bytes(result, glir_result_data(compiled), glir_result_size(compiled))
               : result;
}

static struct result *
compile(struct request request, const struct options *options)
{
    if (!request.name)
        return result_of_failure(STATUS_COMPILATION_ERROR, "<source>", "the source needs a name");
    if (request.kind != KIND_FROM_PRAGMA && !meaning_of(request.kind).stage &&
        request.output == GLIR_OUTPUT_CODE)
        return result_of_failure(STATUS_INVALID_STAGE, request.name,
                                 "glir does not support this kind of shader");
    glir_context *context = glir_context_create();
    struct result *result =
        context ? compile_in(context, &request, options ? options : &defaults) : NULL;
    glir_context_destroy(context);
    return result;
}

/* As in shaderc, the entry point is only for HLSL: GLSL starts in main(), under that name. */
struct result *
shaderc_compile_into_spv(const struct compiler *compiler UNUSED, const char *source, size_t size,
                         enum shader_kind kind, const char *name, const char *entry_point UNUSED,
                         const struct options *options)
{
    return compile((struct request){source, name, size, kind, GLIR_OUTPUT_CODE}, options);
}

struct result *
shaderc_compile_into_preprocessed_text(const struct compiler *compiler UNUSED, const char *source,
                                       size_t size, enum shader_kind kind, const char *name,
                                       const char *entry_point UNUSED,
                                       const struct options *options)
{
    return compile((struct request){source, name, size, kind, GLIR_OUTPUT_PREPROCESSED}, options);
}

/* Gives the result what the tool made, or else gives a failure in its place. */
static struct result *
finish_with(struct result *result, struct tool_output output, enum status failure, const char *name)
{
    if (output.has_succeeded) {
        result = result_with_bytes(result, output.bytes, output.size);
    } else {
        shaderc_result_release(result);
        result = output.bytes ? result_of_failure(failure, name, output.bytes) : NULL;
    }
    free(output.bytes);
    return result;
}

struct result *
shaderc_compile_into_spv_assembly(const struct compiler *compiler, const char *source, size_t size,
                                  enum shader_kind kind, const char *name, const char *entry_point,
                                  const struct options *options)
{
    struct result *result =
        shaderc_compile_into_spv(compiler, source, size, kind, name, entry_point, options);
    if (shaderc_result_get_compilation_status(result) != STATUS_SUCCESS)
        return result;
    return finish_with(
        result,
        tools_disassemble(shaderc_result_get_bytes(result), shaderc_result_get_length(result)),
        STATUS_INTERNAL_ERROR, name);
}

struct result *
shaderc_assemble_into_spv(const struct compiler *compiler UNUSED, const char *text, size_t size,
                          const struct options *options)
{
    static const unsigned char versions[] = {[GLIR_TARGET_VULKAN_1_0] = 10,
                                             [GLIR_TARGET_VULKAN_1_1] = 13,
                                             [GLIR_TARGET_VULKAN_1_2] = 15,
                                             [GLIR_TARGET_VULKAN_1_3] = 16,
                                             [GLIR_TARGET_OPENGL] = 10};
    unsigned version = versions[(options ? options : &defaults)->of_glir[GLIR_OPTION_TARGET]];
    return finish_with(result_of_success(), tools_assemble(text, text ? size : 0, version),
                       STATUS_INVALID_ASSEMBLY, "<assembly>");
}
