/* Compiling one input, and delivering what comes of it. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
               *dot = strrchr(name, '.');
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

char *
output_path(const struct arguments *arguments, const struct input *input)
{
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    if (output == GLIR_OUTPUT_CODE || output == GLIR_OUTPUT_NONE)
        return output == GLIR_OUTPUT_CODE ? code_path(arguments, input) : NULL;
    const char *path = arguments->only_lists_dependencies && arguments->depfile ? arguments->depfile
                                                                                : arguments->output;
    return checked(strdup(path ? path : "-"));
}

static void
add_depfile(struct job *job, struct outputs *outputs)
{
    struct buffer path = {0}, rule = {0};
    char *code = code_path(job->arguments, job->input);
    buffer_format(&path, "%s.d", code);
    format_dependencies(job, &rule);
    add_output(job, outputs, job->arguments->depfile ? job->arguments->depfile : path.bytes,
               rule.bytes, rule.size);
    free(code);
    buffer_free(&path);
    buffer_free(&rule);
}

/* Nothing takes the place of an old file until the output has been written too. */
static void
deliver(struct job *job, const glir_result *result)
{
    const struct arguments *arguments = job->arguments;
    struct buffer rule = {0};
    struct outputs outputs = {0};
    if (arguments->writes_depfile)
        add_depfile(job, &outputs);
    add_reflection(job, &outputs, result);
    if (job->output && arguments->only_lists_dependencies) {
        format_dependencies(job, &rule);
        add_output(job, &outputs, job->output, rule.bytes, rule.size);
    } else if (job->output) {
        add_code(job, &outputs, job->output, glir_result_data(result), glir_result_size(result));
    }
    finish_outputs(job, &outputs);
    buffer_free(&rule);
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

static void
read_input(struct job *job)
{
    if (read_file(job->input->path, &job->source))
        return;
    fail_job(job, "cannot read '%s': %s", job->input->path, strerror(errno));
    buffer_free(&job->source);
}

static glir_result *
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

glir_result *
compile_input(struct job *job, glir_context *context)
{
    read_input(job);
    return compile_source(job, context);
}

/* The compiler and the kernel each run faster if they do not take turns for every file. */
size_t
run_some_jobs(struct job *jobs, size_t most, glir_context *context)
{
    enum { ENOUGH_BYTES = 128 << 10 };
    glir_result *results[MOST_JOBS_AT_ONCE];
    size_t count = 0;
    for (size_t bytes = 0; count < most && count < MOST_JOBS_AT_ONCE && bytes < ENOUGH_BYTES;
         count++) {
        read_input(&jobs[count]);
        bytes += jobs[count].source.size;
    }
    for (size_t i = 0; i < count; i++)
        results[i] = compile_source(&jobs[i], context);
    for (size_t i = 0; i < count; i++) {
        if (results[i])
            deliver(&jobs[i], results[i]);
        glir_result_destroy(results[i]);
        buffer_free(&jobs[i].dependencies);
    }
    return count;
}
