/* glirc: the compiler as a program, with glslc's command line. */
#include "commands.h"
#include "driver.h"
#include "flags.h"

int
main(int count, char **words)
{
    static struct arguments arguments;
    command = &glirc_command;
    parse_arguments(&arguments, count, words);
    return command->exit_statuses[run_command(&arguments)];
}
