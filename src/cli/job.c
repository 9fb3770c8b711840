/*
 * Reading an input and the files that it includes, and compiling it. The messages and the status
 * gather in the job, until its turn comes to print them.
 */
#include "job.h"

#include "files.h"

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

void
read_input(struct job *job)
{
    if (read_file(job->input->path, &job->source))
        return;
    fail_job(job, "cannot read '%s': %s", job->input->path, strerror(errno));
    buffer_free(&job->source);
}

/* Returns whether the search is over: the file is there, readable or not. */
static bool
try_folder(struct job *job, glir_include *include, const char *folder, size_t length,
           const char *name)
{
    struct buffer path = {0}, contents = {0};
    bool needs_slash = length > 0 && folder[length - 1] != '/';
    /* "./" keeps a file called "-" from meaning standard input. */
    const char *between = needs_slash ? "/" : !length && is_standard_stream(name) ? "./" : "";
    buffer_format(&path, "%.*s%s%s", (int)length, folder, between, name);
    bool is_read = read_file(path.bytes, &contents);
    bool is_there = is_read || (errno != ENOENT && errno != ENOTDIR && errno != EISDIR);
    if (is_read) {
        glir_include_provide(include, path.bytes, contents.bytes, contents.size);
        buffer_append(&job->includes, path.bytes, path.size + 1);
    } else if (is_there) {
        glir_include_refuse(include, strerror(errno));
    }
    buffer_free(&path);
    buffer_free(&contents);
    return is_there;
}

/* "file" is looked for beside the file that asks, and then like <file> in the -I folders. */
static void
include_file(void *user, glir_include *include, const char *name, const char *includer, bool angled)
{
    struct job *job = user;
    const strings *folders = &job->arguments->include_folders;
    size_t length = name[0] == '/' ? 0 : (size_t)(file_name_of(includer) - includer);
    bool is_over = (!angled || name[0] == '/') && try_folder(job, include, includer, length, name);
    for (size_t i = 0; !is_over && name[0] != '/' && i < folders->count; i++)
        is_over = try_folder(job, include, folders->items[i], strlen(folders->items[i]), name);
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

glir_result *
compile_source(struct job *job, glir_context *context)
{
    const struct input *input = job->input;
    const char *name = is_standard_stream(input->path) ? "<stdin>" : input->path;
    if (!job->source.bytes)
        return NULL;
    glir_set_option(context, GLIR_OPTION_INPUT, input->language);
    glir_set_include_callback(context, include_file, job);
    glir_result *result =
        glir_compile(context, input->stage, name, job->source.bytes, job->source.size);
    buffer_free(&job->source);
    if (report_result(job, result, name))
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
finish_job(struct job *job)
{
    flush_job(job);
    write_all(STDERR_FILENO, job->standard_error.bytes, job->standard_error.size);
    buffer_free(&job->standard_error);
    buffer_free(&job->includes);
    free(job->output);
    free(job->depfile);
    return job->status;
}
