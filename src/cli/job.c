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

char *
code_path(const struct arguments *arguments, const struct input *input)
{
    if (arguments->output && !arguments->only_lists_dependencies)
        return checked(strdup(arguments->output));
    if (arguments->names_outputs || arguments->options[GLIR_OPTION_OUTPUT] != GLIR_OUTPUT_CODE)
        return name_after_input(input->path, arguments->disassembles ? ".spvasm" : ".spv");
    return checked(strdup("a.spv"));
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
define(glir_context *context, const char *definition)
{
    size_t length = strcspn(definition, "=");
    char *name = checked(strndup(definition, length));
    bool is_defined =
        length > 0 && glir_define(context, name, definition + length + (definition[length] == '='));
    free(name);
    if (!is_defined)
        fail_call("-D needs NAME or NAME=VALUE on one line, not '%s'", definition);
}

glir_context *
create_context(const struct arguments *arguments)
{
    glir_context *context = checked(glir_context_create());
    for (glir_option option = 0; option < COUNT_OF(arguments->options); option++) {
        if (!glir_set_option(context, option, arguments->options[option]))
            fail_call("there is no GLSL version %d", arguments->options[option]);
    }
    for (size_t i = 0; i < arguments->definitions.count; i++)
        define(context, arguments->definitions.items[i]);
    for (size_t i = 0; i < arguments->traced_passes.count; i++) {
        if (!glir_trace_pass(context, arguments->traced_passes.items[i]))
            fail_call("there is no pass '%s'; see glirc --list-passes",
                      arguments->traced_passes.items[i]);
    }
    return context;
}

static void
write_to(struct job *job, const char *path, const void *bytes, size_t size)
{
    if (strcmp(path, "-") == 0)
        buffer_append(&job->standard_output, bytes, size);
    else if (!replace_file(path, bytes, size))
        fail_job(job, "cannot write '%s': %s", path, strerror(errno));
}

static void
write_depfile(struct job *job)
{
    struct buffer path = {0}, rule = {0};
    char *code = code_path(job->arguments, job->input);
    buffer_format(&path, "%s.d", code);
    format_dependencies(job, &rule);
    write_to(job, job->arguments->depfile ? job->arguments->depfile : path.bytes, rule.bytes,
             rule.size);
    free(code);
    buffer_free(&path);
    buffer_free(&rule);
}

/* The output comes last, so that it stays as it was if anything else fails. */
static void
deliver(struct job *job, const void *bytes, size_t size)
{
    const struct arguments *arguments = job->arguments;
    struct buffer text = {0};
    if (arguments->only_lists_dependencies)
        format_dependencies(job, &text);
    else if (arguments->format != FORMAT_BINARY)
        format_words(bytes, size, arguments->format, &text);
    else if (arguments->disassembles && arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE)
        disassemble(job, bytes, size, &text);
    if (arguments->writes_depfile && job->status == STATUS_SUCCESS)
        write_depfile(job);
    if (job->output && job->status == STATUS_SUCCESS)
        write_to(job, job->output, text.bytes ? text.bytes : bytes, text.bytes ? text.size : size);
    buffer_free(&text);
}

static void
compile(struct job *job, glir_context *context, const struct buffer *source)
{
    const struct input *input = job->input;
    const char *name = strcmp(input->path, "-") == 0 ? "<stdin>" : input->path;
    glir_set_option(context, GLIR_OPTION_INPUT, (int)input->language);
    glir_set_include_callback(context, include_file, job);
    glir_result *result = glir_compile(context, input->stage, name, source->bytes, source->size);

    format_diagnostics(result, job->arguments->has_colour, &job->standard_error);
    if (*glir_result_trace(result))
        buffer_add(&job->standard_output, glir_result_trace(result));
    glir_status status = glir_result_status(result);
    if (status == GLIR_STATUS_SUCCESS)
        deliver(job, glir_result_data(result), glir_result_size(result));
    else
        job->status = status == GLIR_STATUS_BAD_CALL ? STATUS_BAD_CALL : STATUS_BAD_SOURCE;
    if (status == GLIR_STATUS_OUT_OF_MEMORY)
        buffer_format(&job->standard_error, "%s:1:1: error: out of memory\n", name);
    glir_result_destroy(result);
}

void
run_job(struct job *job, glir_context *context)
{
    struct buffer source = {0};
    if (read_file(job->input->path, &source))
        compile(job, context, &source);
    else
        fail_job(job, "cannot read '%s': %s", job->input->path, strerror(errno));
    buffer_free(&source);
    buffer_free(&job->dependencies);
}
