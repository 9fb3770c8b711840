/*
 * glirc: the compiler as a program, on the library's public header alone. The command line becomes
 * a struct arguments, and that a context; then each input is compiled on its own, or all are
 * linked.
 */
#include "batch.h"
#include "glslc_flags.h"
#include "outputs.h"
#include "settings.h"

#include <signal.h>

static enum status
link_all(const struct arguments *arguments, glir_context *context)
{
    struct job job = {.arguments = arguments};
    glir_program *program = create_program(arguments, context);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    /* The context owns the objects, and all of them are compiled, so that all errors show. */
    for (size_t i = 0; i < arguments->inputs.count; i++) {
        job.input = &arguments->inputs.items[i];
        read_input(&job);
        checked(glir_program_attach(program, compile_source(&job, context)) ? program : NULL);
    }
    if (job.status == STATUS_SUCCESS) {
        glir_set_option(context, GLIR_OPTION_OUTPUT, arguments->options[GLIR_OPTION_OUTPUT]);
        glir_result *result = glir_link(program);
        if (report_result(&job, result, arguments->inputs.items[0].path))
            deliver_program(&job, result);
    }
    return finish_job(&job);
}

static _Noreturn void
show_limits(glir_context *context)
{
    for (size_t i = 0; glir_limit_name(i); i++)
        printf("%s %d\n", glir_limit_name(i), glir_get_limit(context, glir_limit_name(i)));
    glir_context_destroy(context);
    exit_after_printing();
}

int
main(int count, char **words)
{
    static struct arguments arguments;
    parse_arguments(&arguments, glslc_flags, count, words);
    /* Both then make write() fail, so that a half-written file is cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);

    glir_context *context = create_context(&arguments);
    if (arguments.shows_limits)
        show_limits(context);
    enum status status =
        arguments.links ? link_all(&arguments, context) : compile_each(&arguments, context);
    glir_context_destroy(context);
    return (int)status;
}
