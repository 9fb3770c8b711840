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

/* No bytes if the program has no such stage, or if nothing is to be written. */
static struct buffer
path_of_stage(const struct arguments *arguments, const char *folder, const glir_result *result,
              glir_stage stage)
{
    size_t size;
    struct buffer path = {0};
    if (arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_NONE ||
        !glir_result_stage_data(result, stage, &size))
        return path;
    if (strcmp(folder, "-") == 0)
        buffer_add(&path, folder);
    else
        buffer_format(&path, "%s/%s%s", folder, stage_ending(stage), output_ending(arguments));
    return path;
}

static void
add_stages(struct job *job, struct outputs *outputs, const char *folder, const glir_result *result)
{
    struct buffer paths[GLIR_STAGE_COMPUTE + 1];
    struct claims claims = {0};
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage <= GLIR_STAGE_COMPUTE; stage++) {
        paths[stage] = path_of_stage(job->arguments, folder, result, stage);
        claim_output(&claims, paths[stage].bytes);
    }
    bool is_safe = check_claims(&claims, job) && check_claims_on_includes(&claims, job);
    free_claims(&claims);
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage <= GLIR_STAGE_COMPUTE; stage++) {
        size_t size;
        const void *bytes = glir_result_stage_data(result, stage, &size);
        if (is_safe && paths[stage].bytes)
            add_code(job, outputs, paths[stage].bytes, bytes, size);
        buffer_free(&paths[stage]);
    }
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
    add_stages(job, &outputs, folder, result);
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
         job->input++) {
        read_input(job);
        checked(glir_program_attach(program, compile_source(job, context)) ? program : NULL);
    }
    if (job->status != STATUS_SUCCESS)
        return;

    glir_set_option(context, GLIR_OPTION_OUTPUT, arguments->options[GLIR_OPTION_OUTPUT]);
    glir_result *result = glir_link(program);
    if (report_result(job, result, arguments->inputs[0].path))
        deliver(job, result);
}
