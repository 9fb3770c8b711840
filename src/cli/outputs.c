/*
 * Naming a job's outputs, giving each its form (code, numbers, assembly, a Make rule or JSON), and
 * staging them, so that none takes an old file's place until all are written.
 */
#include "outputs.h"

#include "files.h"
#include "overwrites.h"
#include "reflection.h"
#include "rules.h"
#include "staging.h"
#include "tools/tools.h"
#include "words.h"

struct outputs {
    struct job *job;
    struct staging staging;
    struct buffer standard_output;
};

/* ---- Names */

/* Such as ".spv". */
static const char *
ending_of(const struct arguments *arguments, glir_output output)
{
    static const char *const of_dumps[] = {
        [GLIR_OUTPUT_IR] = ".ir", [GLIR_OUTPUT_IR_DOT] = ".dot", [GLIR_OUTPUT_SSA] = ".ssa"};
    if (output != GLIR_OUTPUT_CODE)
        return of_dumps[output];
    if (arguments->options[GLIR_OPTION_TARGET] >= GLIR_TARGET_ARB)
        return arguments->options[GLIR_OPTION_TARGET] == GLIR_TARGET_ARB ? ".arb" : ".tgsi";
    return arguments->disassembles ? ".spvasm" : ".spv";
}

/* The ending of one of OpenGL's six stages stays. Any other gives way, even a later stage's. */
static size_t
length_of_stem(const char *name)
{
    const char *dot = strrchr(name, '.');
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage <= GLIR_STAGE_COMPUTE; stage++) {
        if (!dot || strcmp(dot + 1, glir_stage_ending(stage)) == 0)
            return strlen(name);
    }
    return (size_t)(dot - name);
}

/* What a build rule calls the code of this input, and then `suffix`. */
static char *
code_path(const struct arguments *arguments, const struct input *input, const char *suffix)
{
    struct buffer path = {0};
    bool is_named =
        arguments->names_outputs || arguments->options[GLIR_OPTION_OUTPUT] != GLIR_OUTPUT_CODE;
    const char *name = is_named ? file_name_of(input->path) : "a";
    if (arguments->output && !arguments->only_lists_dependencies) {
        buffer_add(&path, arguments->output);
    } else {
        buffer_append(&path, name, length_of_stem(name));
        buffer_add(&path, ending_of(arguments, GLIR_OUTPUT_CODE));
    }
    buffer_add(&path, suffix);
    return path.bytes;
}

static char *
output_path(const struct arguments *arguments, const struct input *input)
{
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    if (output == GLIR_OUTPUT_CODE || output == GLIR_OUTPUT_NONE)
        return output == GLIR_OUTPUT_CODE ? code_path(arguments, input, "") : NULL;
    const char *path = arguments->only_lists_dependencies && arguments->depfile ? arguments->depfile
                                                                                : arguments->output;
    return checked(strdup(path ? path : "-"));
}

struct job
plan_job(const struct arguments *arguments, const struct input *input)
{
    struct job job = {arguments, input, .output = output_path(arguments, input)};
    if (arguments->writes_depfile)
        job.depfile = arguments->depfile ? checked(strdup(arguments->depfile))
                                         : code_path(arguments, input, ".d");
    return job;
}

/* ---- Forms */

static void
add_output(struct outputs *outputs, const char *path, const void *bytes, size_t size)
{
    if (outputs->job->status != STATUS_SUCCESS)
        return;
    if (is_standard_stream(path))
        buffer_append(&outputs->standard_output, bytes, size);
    else if (!stage_file(&outputs->staging, path, bytes, size))
        fail_job(outputs->job, "cannot write '%s': %s", path, strerror(errno));
}

static void
add_numbers(struct outputs *outputs, const char *path, const uint32_t *words, size_t count)
{
    struct buffer text = {0};
    format_words(outputs->job->arguments, words, count, &text);
    add_output(outputs, path, text.bytes, text.size);
    buffer_free(&text);
}

static void
add_assembly(struct outputs *outputs, const char *path, const void *code, size_t size)
{
    struct tool_output text = tools_disassemble(code, size);
    checked(text.bytes);
    if (!text.has_succeeded)
        fail_job(outputs->job, "cannot disassemble: %s", text.bytes);
    add_output(outputs, path, text.bytes, text.size);
    free(text.bytes);
}

static void
add_code(struct outputs *outputs, const char *path, const void *bytes, size_t size)
{
    const struct arguments *arguments = outputs->job->arguments;
    bool is_spirv = arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE &&
                    arguments->options[GLIR_OPTION_TARGET] < GLIR_TARGET_ARB;
    if (arguments->format != FORMAT_BINARY)
        add_numbers(outputs, path, bytes, size / sizeof(uint32_t));
    else if (arguments->disassembles && is_spirv)
        add_assembly(outputs, path, bytes, size);
    else
        add_output(outputs, path, bytes, size);
}

static void
add_reflection(struct outputs *outputs, const glir_result *result)
{
    const struct arguments *arguments = outputs->job->arguments;
    struct buffer json = {0};
    if (!arguments->reflection)
        return;
    format_reflection(result, arguments->options[GLIR_OPTION_TARGET], &json);
    add_output(outputs, arguments->reflection, json.bytes, json.size);
    buffer_free(&json);
}

static void
add_rule(struct outputs *outputs, const char *path)
{
    struct job *job = outputs->job;
    struct buffer rule = {0};
    char *code = code_path(job->arguments, job->input, "");
    format_rule(job, code, &rule);
    add_output(outputs, path, rule.bytes, rule.size);
    buffer_free(&rule);
    free(code);
}

/* ---- Delivery */

static void
finish_outputs(struct outputs *outputs)
{
    struct job *job = outputs->job;
    if (job->status == STATUS_SUCCESS && outputs->standard_output.size)
        buffer_append(&job->standard_output, outputs->standard_output.bytes,
                      outputs->standard_output.size);
    buffer_free(&outputs->standard_output);
    /* If that fails, no file is to change. But one job of several has to wait for its turn. */
    if (job->arguments->inputs.count == 1 || job->arguments->links)
        flush_job(job);
    bool keeps = job->status == STATUS_SUCCESS;
    if (!finish_staging(&outputs->staging, keeps) && keeps)
        fail_job(job, "cannot put an output in its place: %s", strerror(errno));
}

void
deliver_result(struct job *job)
{
    const glir_result *result = job->result;
    struct outputs outputs = {.job = job, .staging.has_free_names = job->has_new_outputs};
    if (!result)
        return;
    if (job->depfile)
        add_rule(&outputs, job->depfile);
    add_reflection(&outputs, result);
    if (job->output && job->arguments->only_lists_dependencies)
        add_rule(&outputs, job->output);
    else if (job->output)
        add_code(&outputs, job->output, glir_result_data(result), glir_result_size(result));
    finish_outputs(&outputs);
}

/* ---- Programs */

/* Where glirc puts the stages, or "-" for standard output. glslang has no such folder. */
static const char *
folder_of_stages(const struct arguments *arguments)
{
    if (is_as_glslang(arguments))
        return NULL;
    if (arguments->output)
        return arguments->output;
    return arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE ? "." : "-";
}

static char *
stage_path(const struct arguments *arguments, glir_stage stage)
{
    const char *folder = folder_of_stages(arguments);
    if (is_standard_stream(folder))
        return checked(strdup(folder));
    if (!folder && arguments->output)
        return checked(strdup(arguments->output));
    struct buffer path = {0};
    if (folder)
        buffer_format(&path, "%s/", folder);
    buffer_add(&path, glir_stage_ending(stage));
    buffer_add(&path, ending_of(arguments, arguments->options[GLIR_OPTION_OUTPUT]));
    return path.bytes;
}

/* glslang writes each stage over the one before, if -o gives them all one name. */
static bool
is_written_over(const struct arguments *arguments, char *const *paths, glir_stage stage)
{
    for (glir_stage later = stage + 1; later <= GLIR_LAST_STAGE; later++) {
        if (paths[later])
            return is_as_glslang(arguments) && arguments->output;
    }
    return false;
}

/* As in glslang, the verdict is only shown: the spirv-val on PATH may be older than the module. */
static void
validate(struct job *job, const void *code, size_t size)
{
    const struct arguments *arguments = job->arguments;
    int version = arguments->options[GLIR_OPTION_SPIRV_VERSION];
    /* spirv-val would hold an API to its own version of SPIR-V. */
    char of_version[] = "spv1.0";
    of_version[strlen(of_version) - 1] = (char)('0' + version % 10);
    struct tool_output verdict =
        tools_validate(code, size, version ? of_version : arguments->environment);
    checked(verdict.bytes);
    if (!verdict.has_succeeded)
        warn_in_job(job, "--spirv-val: %s", verdict.bytes);
    free(verdict.bytes);
}

static void
add_stage(struct outputs *outputs, char *const *paths, const glir_result *result, glir_stage stage)
{
    const struct arguments *arguments = outputs->job->arguments;
    size_t size;
    const void *bytes = glir_result_stage_data(result, stage, &size);
    if (arguments->validates)
        validate(outputs->job, bytes, size);
    if (arguments->also_prints_assembly)
        add_assembly(outputs, "-", bytes, size);
    if (!is_written_over(arguments, paths, stage))
        add_code(outputs, paths[stage], bytes, size);
    else if (system_compare_names(paths[stage], system_null_device) != 0)
        warn_in_job(outputs->job, "-o names one file for all stages, so the %s shader is left out",
                    glir_stage_name(stage));
}

static void
add_rules_of_stages(struct outputs *outputs, char *const *paths)
{
    struct buffer rules = {0};
    FOR_EACH_STAGE (stage) {
        if (paths[stage])
            format_rule(outputs->job, paths[stage], &rules);
    }
    add_output(outputs, outputs->job->arguments->depfile, rules.bytes, rules.size);
    buffer_free(&rules);
}

static bool
lose_no_file(struct job *job, char *const *paths)
{
    struct claims claims = {0};
    FOR_EACH_STAGE (stage) {
        if (!is_written_over(job->arguments, paths, stage))
            claim_output(&claims, paths[stage]);
    }
    claim_output(&claims, job->arguments->depfile);
    claim_output(&claims, job->arguments->also_prints_assembly ? "-" : NULL);
    bool is_safe = check_claims(&claims, job) && check_claims_on_includes(&claims, job);
    free_claims(&claims);
    return is_safe;
}

void
deliver_program(struct job *job, const glir_result *result)
{
    const struct arguments *arguments = job->arguments;
    bool has_stages = arguments->options[GLIR_OPTION_OUTPUT] != GLIR_OUTPUT_NONE;
    const char *folder = folder_of_stages(arguments);
    char *paths[GLIR_LAST_STAGE + 1] = {0};
    struct outputs outputs = {.job = job};
    if (has_stages && folder && !is_standard_stream(folder))
        stage_folder(&outputs.staging, folder);
    FOR_EACH_STAGE (stage) {
        if (has_stages && glir_result_stage_data(result, stage, NULL))
            paths[stage] = stage_path(arguments, stage);
    }

    bool is_safe = lose_no_file(job, paths);
    FOR_EACH_STAGE (stage) {
        if (is_safe && paths[stage])
            add_stage(&outputs, paths, result, stage);
    }
    if (arguments->depfile)
        add_rules_of_stages(&outputs, paths);
    add_reflection(&outputs, result);
    finish_outputs(&outputs);
    FOR_EACH_STAGE (stage)
        free(paths[stage]);
}
