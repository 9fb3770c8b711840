/* The way of a shader, from text to what was asked for. */
#include "api/context.h"

#include "link/link.h"
#include "printers/printers.h"
#include "spirv/spirv.h"

static bool
describes_variables(const struct compilation *compilation)
{
    glir_debug_info level = option_of(compilation, GLIR_OPTION_DEBUG_INFO);
    return level == GLIR_DEBUG_INFO_VARIABLES || level == GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE;
}

/* An object may still need the text after the context has changed it. */
static const char *
own_copy(glir_context *context, const char *text)
{
    return text ? arena_string(&context->arena, text, strlen(text)) : NULL;
}

struct glsl_job
compilation_job(struct compilation *compilation)
{
    glir_context *context = compilation->context;
    struct source_file *file = sources_add(&compilation->sources, compilation->name,
                                           compilation->source, compilation->size);
    if (!file)
        report_over_budget(&compilation->diagnostics, 0, GLIR_BUDGET_SOURCE_BYTES);
    return (struct glsl_job){
        .arena = &context->arena,
        .syntax_arena = &context->syntax_arena,
        .macro_arena = &context->macro_arena,
        .diagnostics = &compilation->diagnostics,
        .file = file,
        .stage = compilation->stage,
        .default_stage = option_of(compilation, GLIR_OPTION_DEFAULT_STAGE),
        .late_stage = &compilation->late_stage,
        .forced_version = (unsigned)option_of(compilation, GLIR_OPTION_GLSL_VERSION),
        .default_version = (unsigned)option_of(compilation, GLIR_OPTION_DEFAULT_VERSION),
        .is_forced_es = option_of(compilation, GLIR_OPTION_GLSL_VERSION) &&
                        option_of(compilation, GLIR_OPTION_GLSL_ES),
        .is_forced_compatibility = option_of(compilation, GLIR_OPTION_GLSL_VERSION) &&
                                   option_of(compilation, GLIR_OPTION_GLSL_COMPATIBILITY),
        .is_gl = context_takes_gl_source(context),
        .is_gl_spirv = option_of(compilation, GLIR_OPTION_SOURCE) == GLIR_SOURCE_GL_SPIRV,
        .will_be_linked = option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_OBJECT,
        .wants_outline = describes_variables(compilation),
        .inverts_y =
            option_of(compilation, GLIR_OPTION_INVERT_Y) && compilation_is_as_glslc(compilation),
        .is_as_glslang = option_of(compilation, GLIR_OPTION_AS_GLSLANG),
        .is_relaxed =
            option_of(compilation, GLIR_OPTION_RELAXED_RULES) && !context_takes_gl_source(context),
        .relaxes_errors = option_of(compilation, GLIR_OPTION_RELAXED_ERRORS),
        .has_hlsl_offsets = option_of(compilation, GLIR_OPTION_HLSL_OFFSETS),
        .overrides = context->overrides,
        .main_function =
            own_copy(context, override_name(context->overrides, OVERRIDE_MAIN_FUNCTION)),
        .limits = context_limits(context, context_takes_gl_source(context)),
        .limits_of_glslc = context_limits(context, false),
        .extensions = context->has_extensions ? &context->extensions : NULL,
        .preamble = own_copy(context, context->preamble),
        .include = ask_for_include,
        .user = compilation,
    };
}

static const char *
fault_in_call(const struct compilation *compilation, const struct glsl_job *job)
{
    if ((unsigned)job->stage > GLIR_LAST_STAGE)
        return "there is no such stage";
    if (job->forced_version && !language_version_exists(job->forced_version, job->is_forced_es))
        return "there is no such version of GLSL as was asked for";
    bool is_ir = option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_IR;
    if (!job->is_gl && (!compilation->program.is_for_vulkan || job->is_forced_compatibility))
        return "GLSL for Vulkan can only be compiled for Vulkan, and has no compatibility profile";
    if (job->is_gl_spirv && option_of(compilation, GLIR_OPTION_TARGET) != GLIR_TARGET_OPENGL)
        return "GLSL for GL_ARB_gl_spirv can only be compiled for OpenGL";
    if (compilation_lints(compilation) && compilation_fault_for_lint(compilation))
        return compilation_fault_for_lint(compilation);
    if (is_ir && job->will_be_linked)
        return "IR text cannot be linked";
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

static void
encode(struct compilation *compilation, const ssa_module *module, struct text *out)
{
    glir_debug_info level = option_of(compilation, GLIR_OPTION_DEBUG_INFO);
    struct spirv_options options = {
        .version = compilation_spirv_version(compilation),
        .has_lines = level != GLIR_DEBUG_INFO_NONE,
        .has_text = level != GLIR_DEBUG_INFO_NONE && level != GLIR_DEBUG_INFO_VARIABLES &&
                    option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL,
        .has_variables = describes_variables(compilation),
        .lacks_names =
            level == GLIR_DEBUG_INFO_NONE && option_of(compilation, GLIR_OPTION_STRIP_NAMES),
        .entry_name = override_name(compilation->context->overrides, OVERRIDE_ENTRY_POINT),
        .passes_over_nan = option_of(compilation, GLIR_OPTION_NAN_CLAMP),
        .is_for_gl = !compilation->program.is_for_vulkan,
    };
    struct spirv_words words = spirv_encode(module, &options, &compilation->diagnostics);
    out->bytes.items = (char *)words.items;
    out->bytes.count = words.count * (uint32_t)sizeof *words.items;
}

static ssa_options
ssa_options_for(const struct compilation *compilation)
{
    if (compilation->program.is_for_tgsi)
        return (ssa_options){.optimizes = true, .inlines_all = true, .writes_whole_outputs = true};
    return (ssa_options){.optimizes = option_of(compilation, GLIR_OPTION_OPTIMIZE),
                         .names_values = option_of(compilation, GLIR_OPTION_DEBUG_INFO),
                         .takes_notes = describes_variables(compilation),
                         .keeps_functions = keeps_functions(compilation)};
}

/* SPIR-V, unless `tgsi` is given. Returns which globals the module has, for the stage before. */
static const bool *
generate_code(struct compilation *compilation, ir_shader *shader, const bool *next_has,
              struct tgsi_program *tgsi)
{
    ssa_options options = ssa_options_for(compilation);
    if (options.optimizes)
        options.is_optional = link_find_optional(&compilation->program, shader, next_has);
    const ssa_module *module = ssa_build(shader, &options, &compilation->diagnostics);
    struct text *out = &compilation->outputs[shader->stage];
    if (option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_SSA) {
        ssa_print(module, out);
    } else if (!GLIR_VALIDATES_IR || ssa_validate(module, &compilation->diagnostics)) {
        if (tgsi)
            compilation->counts[shader->stage] = tgsi_generate(tgsi, module, out);
        else
            encode(compilation, module, out);
    }
    arena_release(shader->arena, module->values.items);
    return module->has_global;
}

/* It goes on after errors, so that one run reports all. */
RARE static void
generate_tgsi(struct compilation *compilation)
{
    struct program *program = &compilation->program;
    struct tgsi_program shared = {program, compilation->reflection,
                                  .slots = {.arena = program->arena}};
    const bool *next_has = NULL;
    for (ir_shader *shader = link_stage_before(program, GLIR_STAGE_AUTO); shader;
         shader = link_stage_before(program, shader->stage))
        next_has = generate_code(compilation, shader, next_has, &shared);
}

/* The last stage goes first, since what it no longer reads need not be written. */
void
compilation_finish(struct compilation *compilation)
{
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    const bool *next_has = NULL;
    if (output == GLIR_OUTPUT_SSA && compilation->program.is_for_arb)
        compilation_refuse(compilation, "an ARB program is not made from SSA");
    if (compilation->program.is_for_tgsi && option_of(compilation, GLIR_OPTION_NAN_CLAMP))
        compilation_refuse(compilation, "TGSI has no min() and max() that pass over a NaN");
    run_passes(compilation);
    if (compilation->diagnostics.errors)
        return;
    if (runs_backend(compilation) && link_is_for_legacy(&compilation->program)) {
        if (compilation->program.is_for_tgsi)
            generate_tgsi(compilation);
        else
            arb_generate(&compilation->program, compilation->reflection, compilation->outputs,
                         compilation->counts);
        return;
    }
    for (ir_shader *shader = link_stage_before(&compilation->program, GLIR_STAGE_AUTO);
         shader && !compilation->diagnostics.errors;
         shader = link_stage_before(&compilation->program, shader->stage)) {
        if (runs_backend(compilation))
            next_has = generate_code(compilation, shader, next_has, NULL);
        else if (output == GLIR_OUTPUT_IR || output == GLIR_OUTPUT_IR_DOT)
            (output == GLIR_OUTPUT_IR ? ir_print
                                      : ir_print_dot)(shader, &compilation->outputs[shader->stage]);
    }
}

/* The result takes over the arena, so that should hold the text, and no spare room from before. */
static void
prepare_to_keep(struct compilation *compilation)
{
    struct arena *arena = &compilation->context->arena;
    arena_give_away(arena, NULL);
    compilation->name = arena_string(arena, compilation->name, strlen(compilation->name));
    if (compilation->size <= compilation->sources.room)
        compilation->source = arena_string(arena, compilation->source, compilation->size);
}

static void
compile(struct compilation *compilation)
{
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    if (output == GLIR_OUTPUT_OBJECT || output == GLIR_OUTPUT_TREE || compilation->tool)
        prepare_to_keep(compilation);
    struct glsl_job *job = &compilation->job;
    *job = compilation_job(compilation);
    if (fault_in_call(compilation, job))
        compilation_refuse(compilation, fault_in_call(compilation, job));
    if (output == GLIR_OUTPUT_PREPROCESSED) {
        glsl_preprocess(job, &compilation->outputs[GLIR_STAGE_AUTO]);
        return;
    }

    if (compilation->tool)
        compilation->tool->start(compilation, job);
    ir_shader *shader = read_shader(compilation, job);
    if (compilation->tool)
        compilation->tool->finish(compilation);
    if (shader && !compilation->diagnostics.muted) {
        link_note_language(&compilation->program, shader);
        link_add_stage(&compilation->program, shader);
        compilation_finish(compilation);
    }
}

glir_result *
compile_with(const struct tool *tool, glir_context *context, glir_stage stage, const char *name,
             const char *source, size_t size)
{
    struct compilation compilation;
    compilation_init(&compilation, context, stage, name, source, size);
    compilation.tool = tool;
    glir_result *result = compilation_run(&compilation, compile);
    if (compilation.late_stage == GLIR_STAGE_AUTO)
        return result;
    glir_result_destroy(result);
    return compile_with(tool, context, compilation.late_stage, name, source, size);
}

glir_result *
glir_compile(glir_context *context, glir_stage stage, const char *name, const char *source,
             size_t size)
{
    return compile_with(NULL, context, stage, name, source, size);
}
