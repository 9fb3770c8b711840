/* Compiling one input, and delivering what comes of it. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void
fail_job(struct job *job, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_add(&job->standard_error, "glirc: error: ");
    buffer_vformat(&job->standard_error, format, values);
    buffer_add(&job->standard_error, "\n");
    va_end(values);
    job->status = STATUS_BAD_CALL;
}

/* As glslc names them: a stage's ending stays, and any other gives way. */
static char *
name_after_input(const char *path, const char *ending)
{
    const char *name = file_name_of(path), *dot = strrchr(name, '.');
    bool stays =
        !dot || (strlen(dot) == strlen(".vert") && strstr(".vert.tesc.tese.geom.frag.comp", dot));
    struct buffer result = {0};
    buffer_append(&result, name, stays ? strlen(name) : (size_t)(dot - name));
    buffer_add(&result, ending);
    return result.bytes;
}

const char *
code_ending(const struct arguments *arguments)
{
    if (arguments->options[GLIR_OPTION_TARGET] == GLIR_TARGET_ARB)
        return ".arb";
    return arguments->disassembles ? ".spvasm" : ".spv";
}

char *
code_path(const struct arguments *arguments, const struct input *input)
{
    if (arguments->output && !arguments->only_lists_dependencies)
        return checked(strdup(arguments->output));
    bool is_named =
        arguments->names_outputs || arguments->options[GLIR_OPTION_OUTPUT] != GLIR_OUTPUT_CODE;
    return name_after_input(is_named ? input->path : "a", code_ending(arguments));
}

static char *
output_path(const struct arguments *arguments, const struct input *input)
{
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    if (output == GLIR_OUTPUT_CODE || output == GLIR_OUTPUT_NONE)
        return output == GLIR_OUTPUT_CODE ? code_path(arguments, input) : NULL;
    const char *path = arguments->only_lists_dependencies && arguments->depfile ? arguments->depfile
                                                                                : arguments->output;
    return checked(strdup(path ? path : "-"));
}

static char *
depfile_path(const struct arguments *arguments, const struct input *input)
{
    if (arguments->depfile)
        return checked(strdup(arguments->depfile));
    struct buffer path = {0};
    char *code = code_path(arguments, input);
    buffer_add(&path, code);
    buffer_add(&path, ".d");
    free(code);
    return path.bytes;
}

struct job
plan_job(const struct arguments *arguments, const struct input *input)
{
    return (struct job){.arguments = arguments,
                        .input = input,
                        .output = output_path(arguments, input),
                        .depfile =
                            arguments->writes_depfile ? depfile_path(arguments, input) : NULL};
}

static void
add_rule(struct job *job, struct outputs *outputs, const char *path)
{
    struct buffer rule = {0};
    format_dependencies(job, &rule);
    add_output(job, outputs, path, rule.bytes, rule.size);
    buffer_free(&rule);
}

/* Nothing takes the place of an old file until the output has been written too. */
void
deliver_result(struct job *job)
{
    const glir_result *result = job->result;
    struct outputs outputs = {0};
    if (!result)
        return;
    if (job->depfile)
        add_rule(job, &outputs, job->depfile);
    add_reflection(job, &outputs, result);
    if (job->output && job->arguments->only_lists_dependencies)
        add_rule(job, &outputs, job->output);
    else if (job->output)
        add_code(job, &outputs, job->output, glir_result_data(result), glir_result_size(result));
    finish_outputs(job, &outputs);
}

enum status
finish_job(struct job *job)
{
    flush_job(job);
    write_all(STDERR_FILENO, job->standard_error.bytes, job->standard_error.size);
    buffer_free(&job->standard_error);
    buffer_free(&job->dependencies);
    free(job->output);
    free(job->depfile);
    return job->status;
}

bool
report_result(struct job *job, const glir_result *result, const char *name)
{
    if (*glir_result_log(result))
        buffer_add(&job->standard_error, glir_result_log(result));
    if (*glir_result_trace(result))
        buffer_add(&job->standard_output, glir_result_trace(result));

    glir_status status = glir_result_status(result);
    if (status != GLIR_STATUS_SUCCESS && job->status != STATUS_BAD_CALL)
        job->status = status == GLIR_STATUS_BAD_CALL ? STATUS_BAD_CALL : STATUS_BAD_SOURCE;
    if (status == GLIR_STATUS_OUT_OF_MEMORY)
        buffer_format(&job->standard_error, "%s:1:1: error: out of memory\n", name);
    return status == GLIR_STATUS_SUCCESS;
}

void
read_input(struct job *job)
{
    if (read_file(job->input->path, &job->source))
        return;
    fail_job(job, "cannot read '%s': %s", job->input->path, strerror(errno));
    buffer_free(&job->source);
}

glir_result *
compile_source(struct job *job, glir_context *context)
{
    const struct input *input = job->input;
    const char *name = strcmp(input->path, "-") == 0 ? "<stdin>" : input->path;
    if (!job->source.bytes)
        return NULL;
    glir_set_option(context, GLIR_OPTION_INPUT, (int)input->language);
    glir_set_include_callback(context, include_file, job);
    glir_result *result =
        glir_compile(context, input->stage, name, job->source.bytes, job->source.size);
    buffer_free(&job->source);
    if (report_result(job, result, name))
        return result;
    glir_result_destroy(result);
    return NULL;
}
