/* glslang, or glslangValidator: the compiler as a program, with that command's line. */
#include "commands.h"
#include "driver.h"
#include "flags.h"

int
main(int count, char **words)
{
    static struct arguments arguments;
    command = &glslang_command;
    parse_arguments(&arguments, count, words);
    enum status status = run_command(&arguments);
    if ((status == STATUS_BAD_SOURCE || status == STATUS_BAD_LINK) &&
        arguments.options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE)
        puts("SPIR-V is not generated for failed compile or link");
    return command->exit_statuses[status];
}
