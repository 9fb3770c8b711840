/*
 * Compiling each input on its own, on one thread or on several. A job writes its outputs as soon as
 * it can, so that a long batch takes little memory. But if any output exists already, a later job
 * may yet include that file. Then all are compiled before any is written.
 */
#include "batch.h"

#include "outputs.h"
#include "overwrites.h"
#include "settings.h"

#include <stdatomic.h>

enum { MOST_JOBS_AT_ONCE = 16 };
enum steps { COMPILE = 1, DELIVER = 2 };

struct worker {
    struct batch *batch;
    glir_context *context;
    struct system_thread thread;
    bool is_started;
};

struct batch {
    struct job *jobs;
    size_t count;
    size_t reported; /* the messages of this many jobs are out */
    enum status status;
    struct sarif *sarif;
    struct worker *workers;
    size_t worker_count;
    unsigned steps;
    atomic_size_t next;
};

/* The compiler and the kernel each run faster if they do not take turns for every file. */
static size_t
compile_some(struct job *jobs, size_t most, glir_context *context)
{
    enum { ENOUGH_BYTES = 16 << 10 };
    size_t count = 0;
    for (size_t bytes = 0; count < most && count < MOST_JOBS_AT_ONCE && bytes < ENOUGH_BYTES;
         count++) {
        read_input(&jobs[count]);
        bytes += jobs[count].source.size;
    }
    for (size_t i = 0; i < count; i++)
        jobs[i].result = compile_source(&jobs[i], context);
    return count;
}

static void
report_up_to(struct batch *batch, size_t end)
{
    for (; batch->reported < end; batch->reported++) {
        enum status own = finish_job(&batch->jobs[batch->reported], batch->sarif);
        batch->status = own > batch->status ? own : batch->status;
    }
}

/* Works on the first job, and maybe on more of the `most`. Returns on how many. */
static size_t
work_on_some(struct job *jobs, size_t most, unsigned steps, glir_context *context)
{
    size_t count = steps & COMPILE ? compile_some(jobs, most, context) : 1;
    for (size_t i = 0; steps & DELIVER && i < count; i++) {
        deliver_result(&jobs[i]);
        /* An earlier round's result may be another thread's, and goes with its context. */
        if (steps & COMPILE)
            glir_result_destroy(jobs[i].result);
    }
    return count;
}

/* With several threads the shares get smaller towards the end, so that none works alone for long.
 */
static size_t
next_share(const struct batch *batch)
{
    size_t next = atomic_load(&batch->next), left = next < batch->count ? batch->count - next : 0;
    size_t share = batch->worker_count > 1 ? left / (8 * batch->worker_count) + 1 : left;
    return share < MOST_JOBS_AT_ONCE ? share : MOST_JOBS_AT_ONCE;
}

/* On one thread, messages go out as the work goes on. */
static void *
work(void *user)
{
    struct worker *worker = user;
    struct batch *batch = worker->batch;
    for (;;) {
        size_t share = next_share(batch), at = atomic_fetch_add(&batch->next, share);
        if (at >= batch->count)
            return NULL;
        for (size_t end = at + share < batch->count ? at + share : batch->count; at < end;) {
            at += work_on_some(&batch->jobs[at], end - at, batch->steps, worker->context);
            if (batch->worker_count == 1 && batch->steps & DELIVER)
                report_up_to(batch, at);
        }
    }
}

/* This thread works too, so one that cannot be started only costs time. */
static void
run_on_threads(struct batch *batch, unsigned steps)
{
    struct worker *workers = batch->workers;
    batch->steps = steps;
    atomic_store(&batch->next, 0);
    for (size_t i = 1; i < batch->worker_count; i++) {
        workers[i].thread = (struct system_thread){work, .user = &workers[i]};
        workers[i].is_started = system_start_thread(&workers[i].thread);
    }
    work(&workers[0]);
    for (size_t i = 1; i < batch->worker_count; i++) {
        if (workers[i].is_started)
            system_join_thread(&workers[i].thread);
    }
}

static void
run_unless_files_would_be_lost(struct batch *batch, struct claims *claims)
{
    for (size_t i = 0; i < batch->count; i++) {
        claim_output(claims, batch->jobs[i].output);
        claim_output(claims, batch->jobs[i].depfile);
    }
    if (!check_claims(claims, batch->jobs))
        return;
    for (size_t i = 0; i < batch->count; i++)
        batch->jobs[i].has_new_outputs = !claims->has_taken_name;
    if (!claims->has_old_file) {
        run_on_threads(batch, COMPILE | DELIVER);
        return;
    }
    run_on_threads(batch, COMPILE);
    for (size_t i = 0; i < batch->count; i++) {
        if (!check_claims_on_includes(claims, &batch->jobs[i]))
            return;
    }
    run_on_threads(batch, DELIVER);
}

enum status
compile_each(const struct arguments *arguments, glir_context *context, struct sarif *sarif)
{
    size_t count = arguments->inputs.count;
    struct batch batch = {.jobs = checked(calloc(count, sizeof *batch.jobs)),
                          .count = count,
                          .sarif = sarif,
                          .worker_count = arguments->threads < count ? arguments->threads : count};
    batch.workers = checked(calloc(batch.worker_count, sizeof *batch.workers));
    for (size_t i = 0; i < count; i++)
        batch.jobs[i] = plan_job(arguments, &arguments->inputs.items[i]);
    for (size_t i = 0; i < batch.worker_count; i++)
        batch.workers[i] =
            (struct worker){.batch = &batch, .context = i ? create_context(arguments) : context};

    struct claims claims = {0};
    run_unless_files_would_be_lost(&batch, &claims);
    report_up_to(&batch, count);

    free_claims(&claims);
    for (size_t i = 1; i < batch.worker_count; i++)
        glir_context_destroy(batch.workers[i].context);
    free(batch.workers);
    free(batch.jobs);
    return batch.status;
}
