/*
 * Reading an input, and compiling it. The messages and the status
 * gather in the job, until its turn comes to print them.
 */
#include "job.h"

#include "files.h"
#include "includes.h"
#include "system/system.h"

#include <glir/tools.h>
#include <unistd.h>

PRINTF_LIKE(3, 0)
static void
complain(struct job *job, const char *word, const char *format, va_list values)
{
    struct buffer text = {0};
    buffer_vformat(&text, format, values);
    if (writes_sarif(job->arguments))
        sarif_add_notification(&job->sarif, word, text.bytes);
    else
        buffer_format(&job->standard_error, "%s: %s: %s\n", command->name, word, text.bytes);
    buffer_free(&text);
}

void
fail_job(struct job *job, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain(job, command->error_word, format, values);
    va_end(values);
    job->status = STATUS_BAD_CALL;
}

void
warn_in_job(struct job *job, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain(job, command->warning_word, format, values);
    va_end(values);
}

/* Clearing a huge page costs as much as a small shader's faults. A batch uses its pages again. */
static bool
read_source(const struct job *job, const char *path, struct buffer *contents)
{
    enum { WORTH_A_HUGE_PAGE = 16 << 10 };
    if (!read_file(path, contents))
        return false;
    if (contents->size >= WORTH_A_HUGE_PAGE &&
        (job->arguments->links || job->arguments->inputs.count == 1))
        system_take_huge_page();
    return true;
}

void
read_input(struct job *job)
{
    if (read_source(job, job->input->path, &job->source))
        return;
    fail_job(job, "cannot read '%s': %s", job->input->path, strerror(errno));
    buffer_free(&job->source);
}

bool
report_result(struct job *job, const glir_result *result, bool is_of_link)
{
    command->describe(job, result, is_of_link);
    if (*glir_result_trace(result))
        buffer_add(&job->standard_output, glir_result_trace(result));

    glir_status status = glir_result_status(result);
    enum status failure = status == GLIR_STATUS_BAD_CALL ? STATUS_BAD_CALL
                          : is_of_link                   ? STATUS_BAD_LINK
                                                         : STATUS_BAD_SOURCE;
    if (status != GLIR_STATUS_SUCCESS && failure > job->status)
        job->status = failure;
    return status == GLIR_STATUS_SUCCESS;
}

static bool
read_include(void *user, const char *path, struct buffer *contents)
{
    struct job *job = user;
    if (!read_source(job, path, contents))
        return false;
    buffer_append(&job->includes, path, strlen(path) + 1);
    return true;
}

glir_result *
try_source(struct job *job, glir_context *context)
{
    const struct input *input = job->input;
    struct include_search search = {job->arguments, read_include, .user = job};
    glir_set_option(context, GLIR_OPTION_INPUT, input->language);
    glir_set_include_callback(context, include_file, &search);
    /* Only an analysis knows which macro made the code of a diagnostic. */
    glir_result *result = (writes_sarif(job->arguments) ? glir_analyze : glir_compile)(
        context, input->stage, input->name, job->source.bytes, job->source.size);
    buffer_free(&search.includers);
    return result;
}

glir_result *
compile_source(struct job *job, glir_context *context)
{
    if (!job->source.bytes)
        return NULL;
    glir_result *result = try_source(job, context);
    buffer_free(&job->source);
    if (report_result(job, result, false))
        return result;
    glir_result_destroy(result);
    return NULL;
}

void
flush_job(struct job *job)
{
    if (!write_all(STDOUT_FILENO, job->standard_output.bytes, job->standard_output.size)) {
        /* Whoever closes a pipe has seen enough, and needs no message. */
        if (errno != EPIPE)
            fail_job(job, "cannot write to standard output: %s", strerror(errno));
        job->status = STATUS_BAD_CALL;
    }
    buffer_free(&job->standard_output);
}

enum status
finish_job(struct job *job, struct sarif *sarif)
{
    flush_job(job);
    if (writes_sarif(job->arguments))
        sarif_merge(sarif, &job->sarif);
    write_all(STDERR_FILENO, job->standard_error.bytes, job->standard_error.size);
    buffer_free(&job->standard_error);
    buffer_free(&job->includes);
    free(job->output);
    free(job->depfile);
    return job->status;
}
