/*
 * Naming a job's outputs as glslc does, giving each its form (code, numbers, assembly, a Make rule
 * or JSON), and staging them, so that none takes an old file's place until all are written.
 */
#include "outputs.h"

#include "files.h"
#include "overwrites.h"
#include "reflection.h"
#include "staging.h"
#include "tools/tools.h"

#include <inttypes.h>
#include <search.h>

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
    if (arguments->options[GLIR_OPTION_TARGET] == GLIR_TARGET_ARB)
        return ".arb";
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
    enum { WORDS_IN_A_LINE = 4 };
    bool is_c = outputs->job->arguments->format == FORMAT_C;
    struct buffer text = {0};
    buffer_add(&text, is_c ? "{" : "");
    for (size_t i = 0; i < count; i++) {
        const char *comma = i % WORDS_IN_A_LINE ? "," : ",\n";
        buffer_format(&text, "%s0x%08" PRIx32, i ? comma : "", words[i]);
    }
    buffer_add(&text, is_c ? "}\n" : "\n");
    add_output(outputs, path, text.bytes, text.size);
    buffer_free(&text);
}

static void
add_assembly(struct outputs *outputs, const char *path, const void *code, size_t size)
{
    struct tool_output text = tools_disassemble(code, size);
    checked(text.bytes);
    if (!text.has_succeeded)
        fail_job(outputs->job, "-S failed: %s", text.bytes);
    add_output(outputs, path, text.bytes, text.size);
    free(text.bytes);
}

static void
add_code(struct outputs *outputs, const char *path, const void *bytes, size_t size)
{
    const struct arguments *arguments = outputs->job->arguments;
    bool is_spirv = arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE &&
                    arguments->options[GLIR_OPTION_TARGET] != GLIR_TARGET_ARB;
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

/* As gcc does it, which Make and Ninja both read. Backslashes only count before a blank. */
static void
add_escaped(struct job *job, struct buffer *out, const char *path)
{
    if (strpbrk(path, "\r\n"))
        fail_job(job, "a Make rule cannot name a file with a line end in its name");
    for (const char *at = path; *at; at++) {
        char next = at[strspn(at, "\\")];
        bool needs_backslash =
            *at == '\\' ? next == ' ' || next == '\t' : strchr(" \t#:", *at) != NULL;
        buffer_add(out, *at == '$' ? "$" : needs_backslash ? "\\" : "");
        buffer_append(out, at, 1);
    }
}

static int
compare_paths(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Each once, in the order in which they were first read. */
static void
add_includes(struct job *job, struct buffer *out)
{
    void *seen = NULL;
    FOR_EACH_PATH (path, &job->includes) {
        const char **first = checked(tsearch(path, &seen, compare_paths));
        if (*first == path) {
            buffer_add(out, " ");
            add_escaped(job, out, path);
        }
    }
    FOR_EACH_PATH (path, &job->includes)
        tdelete(path, &seen, compare_paths);
}

static void
add_rule(struct outputs *outputs, const char *path)
{
    struct job *job = outputs->job;
    struct buffer rule = {0};
    char *code = code_path(job->arguments, job->input, "");
    if (job->arguments->dependency_target)
        buffer_add(&rule, job->arguments->dependency_target);
    else
        add_escaped(job, &rule, code);
    buffer_add(&rule, ": ");
    add_escaped(job, &rule, job->input->path);
    add_includes(job, &rule);
    buffer_add(&rule, "\n");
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
    struct outputs outputs = {.job = job};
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

/* `folder` is "-" for standard output, and NULL for nowhere. */
static void
add_stages(struct outputs *outputs, const char *folder, const glir_result *result)
{
    struct job *job = outputs->job;
    struct buffer paths[GLIR_LAST_STAGE + 1] = {0};
    struct claims claims = {0};
    FOR_EACH_STAGE (stage) {
        if (!folder || !glir_result_stage_data(result, stage, NULL))
            continue;
        buffer_add(&paths[stage], folder);
        if (!is_standard_stream(folder))
            buffer_format(&paths[stage], "/%s%s", glir_stage_ending(stage),
                          ending_of(job->arguments, job->arguments->options[GLIR_OPTION_OUTPUT]));
        claim_output(&claims, paths[stage].bytes);
    }
    bool is_safe = check_claims(&claims, job) && check_claims_on_includes(&claims, job);
    free_claims(&claims);
    FOR_EACH_STAGE (stage) {
        size_t size;
        const void *bytes = glir_result_stage_data(result, stage, &size);
        if (is_safe && paths[stage].bytes)
            add_code(outputs, paths[stage].bytes, bytes, size);
        buffer_free(&paths[stage]);
    }
}

void
deliver_program(struct job *job, const glir_result *result)
{
    glir_output output = job->arguments->options[GLIR_OPTION_OUTPUT];
    const char *usual = output == GLIR_OUTPUT_CODE ? "." : "-";
    const char *folder = job->arguments->output ? job->arguments->output : usual;
    struct outputs outputs = {.job = job};
    if (output != GLIR_OUTPUT_NONE && !is_standard_stream(folder))
        stage_folder(&outputs.staging, folder);
    add_stages(&outputs, output == GLIR_OUTPUT_NONE ? NULL : folder, result);
    add_reflection(&outputs, result);
    finish_outputs(&outputs);
}
