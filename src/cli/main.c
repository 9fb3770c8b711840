/* glirc: the compiler as a program. */
#include "cli.h"

#include <signal.h>

static enum status
link_all(const struct arguments *arguments, glir_context *context)
{
    struct job job = {.arguments = arguments};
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
