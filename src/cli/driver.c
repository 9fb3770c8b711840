/*
 * What both commands do, on the library's public header alone. Their arguments become a context;
 * then each input is compiled on its own, or all are linked.
 */
#include "driver.h"

#include "batch.h"
#include "files.h"
#include "flags.h"
#include "outputs.h"
#include "settings.h"
#include "system/system.h"

#include <unistd.h>

/* NULL after a failure. Here and below, the context owns the results. */
static glir_result *
link_inputs(struct job *job, glir_context *context)
{
    const struct arguments *arguments = job->arguments;
    glir_program *program = create_program(arguments, context);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    /* All of them are compiled, so that all errors show. */
    for (size_t i = 0; i < arguments->inputs.count; i++) {
        job->input = &arguments->inputs.items[i];
        read_input(job);
        checked(glir_program_attach(program, compile_source(job, context)) ? program : NULL);
    }
    if (job->status != STATUS_SUCCESS)
        return NULL;
    job->input = arguments->inputs.items;
    glir_set_option(context, GLIR_OPTION_OUTPUT, arguments->options[GLIR_OPTION_OUTPUT]);
    glir_result *result = glir_link(program);
    return report_result(job, result, true) ? result : NULL;
}

/*
 * glslang tells a fault of the whole shader, such as a missing main(), from one in its text. It is
 * the first kind if a mere check passes, and the tree, for which no target matters, cannot be made.
 */
static bool
report_if_only_link_fails(struct job *job, glir_context *context)
{
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    const glir_result *check = try_source(job, context);
    if (glir_result_status(check) != GLIR_STATUS_SUCCESS)
        return false;
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    glir_set_option(context, GLIR_OPTION_WARNINGS, GLIR_WARNINGS_IGNORE);
    const glir_result *tree = try_source(job, context);
    if (glir_result_status(tree) == GLIR_STATUS_SUCCESS)
        return false;
    report_result(job, check, false);
    report_result(job, tree, true);
    return true;
}

/* For glslang every shader is a program, but to link one to nothing would only cost time. */
static glir_result *
compile_as_program(struct job *job, glir_context *context)
{
    read_input(job);
    if (!job->source.bytes)
        return NULL;
    glir_result *result = try_source(job, context);
    bool has_failed = glir_result_status(result) != GLIR_STATUS_SUCCESS;
    if (!has_failed || !report_if_only_link_fails(job, context))
        report_result(job, result, false);
    buffer_free(&job->source);
    return has_failed ? NULL : result;
}

static enum status
make_program(const struct arguments *arguments, glir_context *context, struct sarif *sarif)
{
    struct job job = {.arguments = arguments, .input = arguments->inputs.items};
    bool is_alone = is_as_glslang(arguments) && arguments->inputs.count == 1 &&
                    arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE;
    const glir_result *result = (is_alone ? compile_as_program : link_inputs)(&job, context);
    if (result)
        deliver_program(&job, result);
    return finish_job(&job, sarif);
}

static _Noreturn void
show_limits(glir_context *context)
{
    for (size_t i = 0; glir_limit_name(i); i++)
        printf("%s %d\n", glir_limit_name(i), glir_get_limit(context, glir_limit_name(i)));
    glir_context_destroy(context);
    exit_after_printing();
}

static void
print_sarif(struct sarif *sarif)
{
    struct buffer document = {0};
    sarif_finish(sarif, &document);
    write_all(STDERR_FILENO, document.bytes, document.size);
    buffer_free(&document);
}

enum status
run_command(const struct arguments *arguments)
{
    system_survive_failed_writes(); /* so that a half-written file is cleaned up */

    glir_context *context = create_context(arguments);
    if (arguments->shows_limits)
        show_limits(context);
    system_keep_freed_memory();
    struct sarif sarif = {0};
    enum status status =
        (arguments->links ? make_program : compile_each)(arguments, context, &sarif);
    if (writes_sarif(arguments))
        print_sarif(&sarif);
    glir_context_destroy(context);
    return status;
}
