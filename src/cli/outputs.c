/* Writing several files together, or none of them. */
#include "cli.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void
add_folder(struct outputs *outputs, const char *path)
{
    hold_signals();
    if (mkdir(path, 0777) == 0)
        outputs->new_folder = path;
    else
        release_signals();
}

void
add_output(struct job *job, struct outputs *outputs, const char *path, const void *bytes,
           size_t size)
{
    if (job->status != STATUS_SUCCESS)
        return;
    if (strcmp(path, "-") == 0)
        buffer_append(&outputs->standard_output, bytes, size);
    else if (stage_file(path, bytes, size, &outputs->files[outputs->count]))
        outputs->count++;
    else
        fail_job(job, "cannot write '%s': %s", path, strerror(errno));
}

void
add_code(struct job *job, struct outputs *outputs, const char *path, const void *bytes, size_t size)
{
    const struct arguments *arguments = job->arguments;
    struct buffer text = {0};
    if (arguments->format != FORMAT_BINARY)
        format_words(bytes, size, arguments->format, &text);
    else if (arguments->disassembles &&
             arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE &&
             arguments->options[GLIR_OPTION_TARGET] != GLIR_TARGET_ARB)
        disassemble(job, bytes, size, &text);
    add_output(job, outputs, path, text.bytes ? text.bytes : bytes, text.bytes ? text.size : size);
    buffer_free(&text);
}

void
add_reflection(struct job *job, struct outputs *outputs, const glir_result *result)
{
    struct buffer json = {0};
    if (!job->arguments->reflection)
        return;
    format_reflection(job->arguments, result, &json);
    add_output(job, outputs, job->arguments->reflection, json.bytes, json.size);
    buffer_free(&json);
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

static void
finish_files(struct job *job, struct outputs *outputs)
{
    if (outputs->count > 1)
        hold_signals();
    for (size_t i = 0; i < outputs->count; i++) {
        bool keeps = job->status == STATUS_SUCCESS;
        if (!finish_file(&outputs->files[i], keeps) && keeps)
            fail_job(job, "cannot put an output in its place: %s", strerror(errno));
    }
    if (outputs->count > 1)
        release_signals();
}

void
finish_outputs(struct job *job, struct outputs *outputs)
{
    if (job->status == STATUS_SUCCESS && outputs->standard_output.size)
        buffer_append(&job->standard_output, outputs->standard_output.bytes,
                      outputs->standard_output.size);
    buffer_free(&outputs->standard_output);
    /* If that fails, no file is to change. But one job of several has to wait for its turn. */
    if (job->arguments->input_count == 1 || job->arguments->links)
        flush_job(job);
    finish_files(job, outputs);
    if (outputs->new_folder) {
        if (job->status != STATUS_SUCCESS)
            rmdir(outputs->new_folder);
        release_signals();
    }
}
