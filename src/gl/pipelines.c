/* Which programs are in use: by glUseProgram(), or else through a pipeline object. */
#include "objects.h"

static struct executable *
executable_of(const struct program *program, glir_stage stage)
{
    return program && has_stage(program->executable, stage) ? program->executable : NULL;
}

struct executable *
executable_in_use(const struct context *context, glir_stage stage)
{
    return executable_of(context->program || !context->pipeline ? context->program
                                                                : context->pipeline->stages[stage],
                         stage);
}

struct program *
active_program(const struct context *context)
{
    return context->program || !context->pipeline ? context->program : context->pipeline->active;
}

static void
free_pipeline(struct context *context, struct pipeline *pipeline)
{
    FOR_EACH_STAGE (stage)
        hold_program(context->group, &pipeline->stages[stage], NULL);
    hold_program(context->group, &pipeline->active, NULL);
    talloc_free(pipeline);
}

void
release_programs_in_use(struct context *context)
{
    hold_program(context->group, &context->program, NULL);
    for (struct pipeline *pipeline; (pipeline = table_remove_any(&context->pipelines));)
        free_pipeline(context, pipeline);
}

static bool
check_not_capturing(struct context *context)
{
    return check(context, !is_capturing(), GL_INVALID_OPERATION, "transform feedback is active");
}

/* False after an error. The name 0 gives NULL. */
static bool
find_usable(struct context *context, GLuint name, struct program **program)
{
    *program = name && linked(context, name) ? find_program(context, name) : NULL;
    return *program || !name;
}

static void
use_program(struct context *context, const struct command *command)
{
    struct program *program;
    if (check_not_capturing(context) && find_usable(context, command->names[0], &program)) {
        hold_program(context->group, &context->program, program);
        forget_subroutines(context);
    }
}

void
glUseProgram(GLuint name)
{
    submit(&(struct command){use_program, .names = {name}});
}

/* ---- Pipeline objects. Their names, too, are those of empty objects of the driver's. */

static void
copy_pipeline(struct context *context, void *model)
{
    struct pipeline *pipeline = checked(talloc_memdup(scratch(), model, sizeof *pipeline));
    table_add(context, &context->pipelines, pipeline->name, pipeline);
    adopt(context, pipeline);
}

static void
add_pipelines(GLsizei count, GLuint *names, bool count_as_used)
{
    ENTER();
    driver.GenProgramPipelines(count, names);
    for (GLsizei i = 0; names && i < count; i++) {
        struct pipeline model = {.name = names[i], .has_been_used = count_as_used};
        if (!guard(context, copy_pipeline, &model)) {
            driver.DeleteProgramPipelines(1, &names[i]);
            names[i] = 0;
        }
    }
}

void
glGenProgramPipelines(GLsizei count, GLuint *names)
{
    add_pipelines(count, names, false);
}

void
glCreateProgramPipelines(GLsizei count, GLuint *names)
{
    add_pipelines(count, names, true);
}

void
glDeleteProgramPipelines(GLsizei count, const GLuint *names)
{
    ENTER();
    for (GLsizei i = 0; check_size(context, count) && i < count; i++) {
        struct pipeline *pipeline = table_remove(&context->pipelines, names[i]);
        if (!pipeline)
            continue;
        if (context->pipeline == pipeline)
            context->pipeline = NULL;
        driver.DeleteProgramPipelines(1, &names[i]);
        free_pipeline(context, pipeline);
    }
}

GLboolean
glIsProgramPipeline(GLuint name)
{
    ENTER(GL_FALSE);
    const struct pipeline *pipeline = table_find(&context->pipelines, name);
    return pipeline && pipeline->has_been_used;
}

static struct pipeline *
find_pipeline(struct context *context, GLuint name)
{
    struct pipeline *pipeline = table_find(&context->pipelines, name);
    if (check(context, pipeline, GL_INVALID_OPERATION, "there is no pipeline of that name"))
        pipeline->has_been_used = true;
    return pipeline;
}

void
glBindProgramPipeline(GLuint name)
{
    ENTER();
    if (!check_not_capturing(context) || (name && !find_pipeline(context, name)))
        return;
    context->pipeline = table_find(&context->pipelines, name);
    if (!context->program)
        forget_subroutines(context);
}

static void
set_stages(struct context *context, const struct command *command)
{
    GLbitfield bits = command->choice, known = 0;
    FOR_EACH_STAGE (stage)
        known |= stage_infos[stage].bit;
    struct pipeline *pipeline = find_pipeline(context, command->names[0]);
    bool is_in_use = pipeline == context->pipeline && !context->program;
    struct program *program;
    if (!pipeline ||
        !check(context, bits == GL_ALL_SHADER_BITS || !(bits & ~known), GL_INVALID_VALUE,
               "there is no such stage") ||
        (is_in_use && !check_not_capturing(context)) ||
        !find_usable(context, command->names[1], &program) ||
        !check(context, !program || program->executable->is_separable, GL_INVALID_OPERATION,
               "the program is not separable"))
        return;
    FOR_EACH_STAGE (stage) {
        if (bits & stage_infos[stage].bit)
            hold_program(context->group, &pipeline->stages[stage],
                         executable_of(program, stage) ? program : NULL);
    }
    pipeline->is_valid = false;
    if (is_in_use)
        forget_subroutines(context);
}

void
glUseProgramStages(GLuint pipeline, GLbitfield stages, GLuint program)
{
    submit(&(struct command){set_stages, .names = {pipeline, program}, .choice = stages});
}

void
glActiveShaderProgram(GLuint pipeline_name, GLuint program_name)
{
    ENTER();
    struct program *program;
    struct pipeline *pipeline = find_pipeline(context, pipeline_name);
    if (pipeline && find_usable(context, program_name, &program))
        hold_program(context->group, &pipeline->active, program);
}

/* ---- Validation */

static const char *
fault_in_stage(const struct pipeline *pipeline, glir_stage stage)
{
    const struct program *program = pipeline->stages[stage];
    if (!program->executable->is_separable)
        return "error: a program of the pipeline has been linked again, and is not separable\n";
    bool has_passed_other = false;
    FOR_EACH_STAGE (other) {
        const struct program *there = pipeline->stages[other];
        if (has_stage(program->executable, other) && there != program)
            return "error: a program is in the pipeline for some of its stages, but not all\n";
        if (has_passed_other && there == program)
            return "error: a program lies between two stages of another\n";
        has_passed_other |= other > stage && there && there != program;
    }
    bool needs_vertices = stage > GLIR_STAGE_VERTEX && stage < GLIR_STAGE_FRAGMENT;
    return needs_vertices && !pipeline->stages[GLIR_STAGE_VERTEX]
               ? "error: the pipeline has no vertex shader\n"
               : NULL;
}

const char *
fault_in_pipeline(const struct pipeline *pipeline)
{
    const char *fault = NULL;
    FOR_EACH_STAGE (stage) {
        if (pipeline->stages[stage] && !fault)
            fault = fault_in_stage(pipeline, stage);
    }
    return fault;
}

void
glValidateProgramPipeline(GLuint name)
{
    ENTER();
    struct pipeline *pipeline = find_pipeline(context, name);
    if (!pipeline)
        return;
    struct executable *executables[STAGE_END] = {0};
    bool is_empty = true;
    FOR_EACH_STAGE (stage) {
        executables[stage] = executable_of(pipeline->stages[stage], stage);
        is_empty &= !executables[stage];
    }
    const char *fault = is_empty ? "error: the pipeline is empty\n" : fault_in_pipeline(pipeline);
    pipeline->log = fault ? fault : fault_in_samplers(executables, STAGE_END, true);
    pipeline->is_valid = !pipeline->log;
}

void
glGetProgramPipelineiv(GLuint name, GLenum parameter, GLint *value)
{
    ENTER();
    const struct pipeline *pipeline = find_pipeline(context, name);
    if (!pipeline)
        return;
    glir_stage stage = STAGE_WITH(type, parameter);
    const struct program *program = stage ? pipeline->stages[stage] : pipeline->active;
    if (stage || parameter == GL_ACTIVE_PROGRAM)
        *value = program ? (GLint)program->object.name : 0;
    else if (parameter == GL_VALIDATE_STATUS)
        *value = pipeline->is_valid;
    else if (parameter == GL_INFO_LOG_LENGTH)
        *value = string_size(pipeline->log);
    else
        fail(context, GL_INVALID_ENUM, "a pipeline has no such parameter");
}

void
glGetProgramPipelineInfoLog(GLuint name, GLsizei room, GLsizei *length, GLchar *out)
{
    ENTER();
    const struct pipeline *pipeline = table_find(&context->pipelines, name);
    if (check(context, pipeline, GL_INVALID_VALUE, "there is no pipeline of that name") &&
        check_size(context, room))
        copy_string(pipeline->log, room, length, out);
}
