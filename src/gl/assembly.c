/*
 * ARB programs in the driver. They are bound for the length of a draw only, since the application
 * may have some of its own.
 */
#include "executable.h"

#include <stdlib.h>

/* With the comma, which neither a comment nor `state.matrix.texture[` has. */
static const char unit_mark[] = ", texture[";

static GLenum
target_of(glir_stage stage)
{
    return stage == GLIR_STAGE_VERTEX ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB;
}

static GLuint
bound_program(glir_stage stage)
{
    GLint program = 0;
    driver.GetProgramivARB(target_of(stage), GL_PROGRAM_BINDING_ARB, &program);
    return (GLuint)program;
}

/* ---- Texture units. They are part of the text, so each choice of them is a program of its own. */

/* For each unit that the compiler chose, the one that the sampler names now; or else itself. */
static const GLint *
find_units(const struct executable *executable, const struct code *code, bool as_compiled)
{
    LIST(GLint) units = {0};
    APPEND(scratch(), &units, 0);
    for (size_t i = 0; code->stage == GLIR_STAGE_FRAGMENT && i < executable->uniforms.count; i++) {
        const struct uniform *uniform = &executable->uniforms.items[i];
        GLint first = uniform->resource ? PROPERTY(uniform->resource, CODE_BINDING) : -1;
        for (GLint element = 0; first >= 0 && element < (GLint)uniform->elements; element++) {
            while ((GLint)units.count <= first + element)
                APPEND(scratch(), &units, 0);
            units.items[first + element] =
                as_compiled ? first + element : ((const GLint *)uniform->values)[element];
        }
    }
    return checked(talloc_memdup(scratch(), units.items, units.count * sizeof *units.items));
}

static const char *
with_units(const struct code *code, const GLint *units)
{
    const char *rest = code->words;
    char *text = NULL;
    for (const char *mark; (mark = strstr(rest, unit_mark));) {
        const char *number = mark + strlen(unit_mark);
        char *end;
        unsigned long unit = strtoul(number, &end, 10);
        add_text(&text, "%.*s%d", (int)(number - rest), rest, units[unit]);
        rest = end;
    }
    add_text(&text, "%s", rest);
    return text;
}

/* ---- Loading */

/* 0 if the driver refuses. */
static GLuint
load_text(struct context *context, glir_stage stage, const char *text, char **log)
{
    GLuint program, own = bound_program(stage);
    keep_driver_error(context);
    driver.GenProgramsARB(1, &program);
    driver.BindProgramARB(target_of(stage), program);
    driver.ProgramStringARB(target_of(stage), GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text),
                            text);
    bool is_taken = driver.GetError() == GL_NO_ERROR;
    driver.BindProgramARB(target_of(stage), own);
    if (is_taken)
        return program;
    driver.DeleteProgramsARB(1, &program);
    add_text(log, "error: the driver refuses the ARB program of the %s shader\n%s\n",
             glir_stage_ending(stage), (const char *)driver.GetString(GL_PROGRAM_ERROR_STRING_ARB));
    return 0;
}

static GLint
first_local(const struct uniform *uniform, glir_stage stage)
{
    if (!uniform->resource)
        return -1;
    return stage == GLIR_STAGE_VERTEX ? PROPERTY(uniform->resource, CODE_VERTEX_LOCAL)
                                      : PROPERTY(uniform->resource, CODE_FRAGMENT_LOCAL);
}

static struct instance *
instance_with(struct context *context, struct executable *executable, struct code *code,
              const GLint *units, char **log)
{
    struct instance *instance = code->instances;
    while (instance && (instance->slot != context->slot ||
                        memcmp(instance->units, units, talloc_get_size(units)) != 0))
        instance = instance->next;
    if (instance)
        return instance;

    instance = create_instance(context);
    instance->units = adopt(instance, units);
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        if (first_local(&executable->uniforms.items[i], code->stage) >= 0)
            APPEND(instance, &instance->uploads,
                   (struct upload){.uniform = &executable->uniforms.items[i]});
    }
    instance->program = load_text(context, code->stage, with_units(code, units), log);
    return instance->program ? keep_instance(code, instance) : NULL;
}

/* A display list that is being recorded would take the loading in, so then that has to wait. */
bool
check_assembly(struct context *context, struct executable *executable, struct code *code,
               char **log)
{
    return context->recording ||
           instance_with(context, executable, code, find_units(executable, code, true), log);
}

/* ---- Drawing */

static void
send_uniform(const struct uniform *uniform, glir_stage stage)
{
    struct shape shape = uniform->shape;
    const union {
        GLfloat real;
        GLint integer;
        GLuint natural;
    } *value = (const void *)uniform->values;
    GLuint first = (GLuint)first_local(uniform, stage);
    for (GLuint local = first; local < first + uniform->elements * shape.columns; local++) {
        GLfloat vector[4] = {0};
        for (unsigned i = 0; i < shape.rows; i++, value++)
            vector[i] = shape.scalar == SCALAR_FLOAT  ? value->real
                        : shape.scalar == SCALAR_INT  ? (GLfloat)value->integer
                        : shape.scalar == SCALAR_BOOL ? (GLfloat)(value->natural != 0)
                                                      : (GLfloat)value->natural;
        driver.ProgramLocalParameter4fvARB(target_of(stage), local, vector);
    }
}

bool
use_assembly(struct context *context, struct executable *executable, glir_stage stage)
{
    struct code *code = executable->variants->stages[stage];
    char *log = NULL;
    struct instance *instance =
        instance_with(context, executable, code, find_units(executable, code, false), &log);
    if (!instance)
        return fail(context, GL_INVALID_OPERATION, log);
    if (executable->has_state)
        refresh_state_uniforms(context, executable);

    context->borrowed.assembly[stage].is_taken = true;
    context->borrowed.assembly[stage].was_enabled = driver.IsEnabled(target_of(stage));
    context->borrowed.assembly[stage].own = bound_program(stage);
    driver.BindProgramARB(target_of(stage), instance->program);
    driver.Enable(target_of(stage));
    for (size_t i = 0; i < instance->uploads.count; i++) {
        struct upload *upload = &instance->uploads.items[i];
        if (upload->changes != upload->uniform->changes)
            send_uniform(upload->uniform, stage);
        upload->changes = upload->uniform->changes;
    }
    return true;
}

void
restore_assembly(struct context *context)
{
    FOR_EACH_STAGE (stage) {
        if (!context->borrowed.assembly[stage].is_taken)
            continue;
        context->borrowed.assembly[stage].is_taken = false;
        driver.BindProgramARB(target_of(stage), context->borrowed.assembly[stage].own);
        if (!context->borrowed.assembly[stage].was_enabled)
            driver.Disable(target_of(stage));
    }
}
