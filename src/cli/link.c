/* --link: all inputs as one program. */
#include "cli.h"

#include <string.h>

const char *
stage_ending(glir_stage stage)
{
    static const char endings[][5] = {"", "vert", "tesc", "tese", "geom", "frag", "comp"};
    return endings[stage];
}

static const char *
output_ending(const struct arguments *arguments)
{
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    if (output != GLIR_OUTPUT_CODE)
        return output == GLIR_OUTPUT_IR ? ".ir" : ".dot";
    return code_ending(arguments);
}

static void
add_stage(struct job *job, struct outputs *outputs, const char *folder, const glir_result *result,
          glir_stage stage)
{
    size_t size;
    const void *bytes = glir_result_stage_data(result, stage, &size);
    if (!bytes)
        return;
    struct buffer path = {0};
    if (strcmp(folder, "-") == 0)
        buffer_add(&path, folder);
    else
        buffer_format(&path, "%s/%s%s", folder, stage_ending(stage), output_ending(job->arguments));
    add_code(job, outputs, path.bytes, bytes, size);
    buffer_free(&path);
}

static void
deliver(struct job *job, const glir_result *result)
{
    const struct arguments *arguments = job->arguments;
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    const char *folder = arguments->output            ? arguments->output
                         : output == GLIR_OUTPUT_CODE ? "."
                                                      : "-";
    struct outputs outputs = {0};
    if (output != GLIR_OUTPUT_NONE && strcmp(folder, "-") != 0)
        add_folder(&outputs, folder);
    for (glir_stage stage = GLIR_STAGE_VERTEX;
         output != GLIR_OUTPUT_NONE && stage <= GLIR_STAGE_COMPUTE; stage++)
        add_stage(job, &outputs, folder, result, stage);
    add_reflection(job, &outputs, result);
    finish_outputs(job, &outputs);
}

void
run_link(struct job *job, glir_context *context)
{
    const struct arguments *arguments = job->arguments;
    glir_program *program = create_program(arguments, context);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    /* The context owns the objects, and all of them are compiled, so that all errors show. */
    for (job->input = arguments->inputs; job->input < arguments->inputs + arguments->input_count;
         job->input++)
        checked(glir_program_attach(program, compile_input(job, context)) ? program : NULL);
    buffer_free(&job->dependencies);
    if (job->status != STATUS_SUCCESS)
        return;

    glir_set_option(context, GLIR_OPTION_OUTPUT, arguments->options[GLIR_OPTION_OUTPUT]);
    glir_result *result = glir_link(program);
    if (report_result(job, result, arguments->inputs[0].path))
        deliver(job, result);
}
