/* glirc: the compiler as a program. */
#include "cli.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

struct queue {
    struct job *jobs;
    size_t count;
    atomic_size_t next;
};

struct worker {
    struct queue *queue;
    glir_context *context;
    pthread_t thread;
    bool is_started;
};

/* The shares get smaller towards the end, so that no thread is left to work alone for long. */
static size_t
next_share(const struct queue *queue, size_t threads)
{
    size_t next = atomic_load(&queue->next), left = next < queue->count ? queue->count - next : 0;
    size_t share = left / (8 * threads) + 1;
    return share < MOST_JOBS_AT_ONCE ? share : MOST_JOBS_AT_ONCE;
}

static void *
work(void *user)
{
    struct worker *worker = user;
    struct queue *queue = worker->queue;
    for (;;) {
        size_t share = next_share(queue, queue->jobs->arguments->threads),
               at = atomic_fetch_add(&queue->next, share);
        if (at >= queue->count)
            return NULL;
        for (size_t end = at + share < queue->count ? at + share : queue->count; at < end;)
            at += run_some_jobs(&queue->jobs[at], end - at, worker->context);
    }
}

/* This thread works too, so one that cannot be started only costs time. */
static void
run_on_threads(struct queue *queue, const struct arguments *arguments, glir_context *context)
{
    size_t count = arguments->threads < queue->count ? arguments->threads : queue->count;
    struct worker *workers = checked(calloc(count, sizeof *workers));
    for (size_t i = 0; i < count; i++) {
        workers[i] =
            (struct worker){.queue = queue, .context = i ? create_context(arguments) : context};
        workers[i].is_started =
            i && pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
    }
    work(&workers[0]);
    for (size_t i = 1; i < count; i++) {
        if (workers[i].is_started)
            pthread_join(workers[i].thread, NULL);
        glir_context_destroy(workers[i].context);
    }
    free(workers);
}

static enum status
finish_job(struct job *job)
{
    flush_job(job);
    write_all(STDERR_FILENO, job->standard_error.bytes, job->standard_error.size);
    buffer_free(&job->standard_error);
    free(job->output);
    return job->status;
}

static int
compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void
refuse_shared_outputs(const struct queue *queue)
{
    char **paths = checked(calloc(queue->count, sizeof *paths));
    for (size_t i = 0; i < queue->count; i++)
        paths[i] = queue->jobs[i].output;
    qsort(paths, queue->count, sizeof *paths, compare_paths);
    for (size_t i = 1; i < queue->count; i++) {
        if (strcmp(paths[i - 1], paths[i]) == 0)
            fail_call("two of the inputs would both be written to '%s'", paths[i]);
    }
    free(paths);
}

/* Takes NULL. */
static void
refuse_to_overwrite_inputs(const struct arguments *arguments, const char *output)
{
    struct stat written, read;
    if (!output || stat(output, &written) != 0 || !S_ISREG(written.st_mode))
        return;
    for (size_t i = 0; i < arguments->input_count; i++) {
        if (stat(arguments->inputs[i].path, &read) == 0 && written.st_dev == read.st_dev &&
            written.st_ino == read.st_ino)
            fail_call("the output '%s' is the input", output);
    }
}

static struct job *
plan_jobs(const struct arguments *arguments)
{
    struct queue queue = {checked(calloc(arguments->input_count, sizeof *queue.jobs)),
                          arguments->input_count, 0};
    for (size_t i = 0; i < queue.count; i++)
        queue.jobs[i] = (struct job){.arguments = arguments,
                                     .input = &arguments->inputs[i],
                                     .output = output_path(arguments, &arguments->inputs[i])};
    if (queue.count > 1 && arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE)
        refuse_shared_outputs(&queue);
    refuse_to_overwrite_inputs(arguments, arguments->output);
    refuse_to_overwrite_inputs(arguments, arguments->reflection);
    return queue.jobs;
}

/* Or else the heap would go back to the system between files, and be faulted in again. */
static void
keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

static enum status
compile_each(const struct arguments *arguments, glir_context *context)
{
    struct queue queue = {plan_jobs(arguments), arguments->input_count, 0};
    size_t done = 0;
    if (queue.count > 1)
        keep_freed_memory();
    if (arguments->threads > 1) {
        run_on_threads(&queue, arguments, context);
        done = queue.count;
    }

    enum status status = STATUS_SUCCESS;
    for (size_t i = 0; i < queue.count; i++) {
        if (i == done)
            done += run_some_jobs(&queue.jobs[i], queue.count - i, context);
        enum status own = finish_job(&queue.jobs[i]);
        status = own > status ? own : status;
    }
    free(queue.jobs);
    return status;
}

static enum status
link_all(const struct arguments *arguments, glir_context *context)
{
    struct job job = {.arguments = arguments};
    refuse_to_overwrite_inputs(arguments, arguments->reflection);
    run_link(&job, context);
    return finish_job(&job);
}

static enum status
show_limits(const glir_context *context)
{
    print_limits(context);
    return finish_printing();
}

int
main(int count, char **words)
{
    struct arguments arguments;
    parse_arguments(&arguments, count, words);
    /* Both then make write() fail, so that a half-written file is cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);

    glir_context *context = create_context(&arguments);
    enum status status = arguments.shows_limits ? show_limits(context)
                         : arguments.links      ? link_all(&arguments, context)
                                                : compile_each(&arguments, context);
    glir_context_destroy(context);
    free_arguments(&arguments);
    return (int)status;
}
