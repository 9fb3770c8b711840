/*
 * What the package's JavaScript needs beside the public API, which it calls directly: a callback
 * that leads out of the module, and reflection as the JSON that glirc writes.
 */
#include "glue.h"

#include "cli/reflection.h"

void
glue_use_includes(glir_context *context)
{
    glir_set_include_callback(context, host_include, NULL);
}

char *
glue_reflection(const glir_result *result, glir_target target)
{
    /* A buffer that cannot grow ends the command that runs, so there has to be one. */
    static const struct command package = {.name = "glir", .error_word = "error"};
    command = &package;

    struct buffer json = {0};
    format_reflection(result, target, &json);
    return json.bytes;
}
