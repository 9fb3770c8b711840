/*
 * SPIR-V in the driver. Each stage is a separable program of its own, all in one pipeline: Mesa
 * 22.3 misplaces structs and blocks that two SPIR-V stages of one program share.
 */
#include "executable.h"

#include <spirv/unified1/spirv.h>

/* A module starts with its capabilities, of two words each. */
static bool
has_capability(const struct code *code, SpvCapability capability)
{
    enum { HEADER_WORDS = 5 };
    const uint32_t *words = (const uint32_t *)code->words + HEADER_WORDS;
    while ((words[0] & SpvOpCodeMask) == SpvOpCapability && words[1] != capability)
        words += 2;
    return (words[0] & SpvOpCodeMask) == SpvOpCapability;
}

/* 0 if the driver refuses. */
static GLuint
load_code(const struct code *code, char **log)
{
    if (has_capability(code, SpvCapabilityAtomicStorageOps)) {
        add_text(log, "error: Mesa cannot run atomicCounterAdd() and its kin as SPIR-V\n");
        return 0;
    }
    char reason[1024] = "";
    GLint is_taken = GL_FALSE;
    GLuint shader = driver.CreateShader(stage_infos[code->stage].type);
    GLuint program = driver.CreateProgram();
    driver.ShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, code->words,
                        (GLsizei)code->size);
    driver.SpecializeShaderARB(shader, "main", 0, NULL, NULL);
    driver.GetShaderiv(shader, GL_COMPILE_STATUS, &is_taken);
    driver.GetShaderInfoLog(shader, sizeof reason, NULL, reason);
    if (is_taken) {
        driver.AttachShader(program, shader);
        driver.ProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
        driver.LinkProgram(program);
        driver.GetProgramiv(program, GL_LINK_STATUS, &is_taken);
        driver.GetProgramInfoLog(program, sizeof reason, NULL, reason);
    }
    driver.DeleteShader(shader);
    if (is_taken)
        return program;
    driver.DeleteProgram(program);
    add_text(log, "error: the driver refuses the SPIR-V of the %s shader\n%s",
             glir_stage_ending(code->stage), reason);
    return 0;
}

static GLuint
count_resources(GLuint program, GLenum interface)
{
    GLint count = 0;
    driver.GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static GLint
driver_property(GLuint program, GLenum interface, GLuint index, GLenum property)
{
    GLint value = -1;
    driver.GetProgramResourceiv(program, interface, index, 1, &property, 1, NULL, &value);
    return value;
}

/* The driver drops what the code does not need, and a location that it dropped is an error. */
static void
plan_uploads(struct instance *instance, const struct executable *executable)
{
    struct table by_location = {0};
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        struct uniform *uniform = &executable->uniforms.items[i];
        table_add(scratch(), &by_location, (unsigned)uniform->code_location, uniform);
    }
    for (GLuint i = count_resources(instance->program, GL_UNIFORM); i-- > 0;) {
        GLint location = driver_property(instance->program, GL_UNIFORM, i, GL_LOCATION);
        struct uniform *uniform = table_find(&by_location, (unsigned)location);
        if (!uniform)
            continue;
        APPEND(instance, &instance->uploads, (struct upload){.uniform = uniform});
        if (uniform->shape.scalar == SCALAR_SAMPLER && !uniform->sampled)
            uniform->sampled = uniform->elements;
    }
}

/* SPIR-V has no names, but each block has a binding of its own in the code. */
static void
plan_blocks(struct instance *instance, const struct executable *executable, size_t kind)
{
    GLenum interface = block_interfaces[kind];
    const struct resources *blocks = resources_of(executable, interface);
    for (GLuint i = 0, count = count_resources(instance->program, interface); i < count; i++) {
        GLint binding = driver_property(instance->program, interface, i, GL_BUFFER_BINDING);
        struct block_upload upload = {.sent = (GLuint)binding};
        for (size_t index = 0; index < blocks->count; index++) {
            if (PROPERTY(blocks->items[index], CODE_BINDING) == binding)
                upload.binding = &executable->bindings[kind][index];
        }
        APPEND(instance, &instance->blocks[kind], upload);
    }
}

static int
destroy_instance(struct instance *instance)
{
    if (instance->program)
        bury(instance->group,
             (struct driver_object){instance->units ? DRIVER_ASSEMBLY : DRIVER_PROGRAM,
                                    instance->program});
    return 0;
}

struct instance *
create_instance(struct context *context)
{
    struct instance *instance = NEW(scratch(), struct instance);
    *instance = (struct instance){.group = context->group, .slot = context->slot};
    talloc_set_destructor(instance, destroy_instance);
    reserve_burial(context->group);
    return instance;
}

struct instance *
keep_instance(struct code *code, struct instance *instance)
{
    instance->next = code->instances;
    return code->instances = adopt(code, instance);
}

struct instance *
instance_for(struct context *context, struct executable *executable, struct code *code, char **log)
{
    struct instance *instance = code->instances;
    while (instance && instance->slot != context->slot)
        instance = instance->next;
    if (instance)
        return instance;

    instance = create_instance(context);
    instance->program = load_code(code, log);
    if (!instance->program)
        return NULL;
    plan_uploads(instance, executable);
    for (size_t kind = 0; kind < BLOCK_KINDS; kind++)
        plan_blocks(instance, executable, kind);
    return keep_instance(code, instance);
}

#define SHAPE(scalar, columns, rows) ((scalar)*64 + (columns)*8 + (rows))

static void
send_uniform(GLuint program, const struct uniform *uniform)
{
    static const enum scalar in_code[] = {
        [SCALAR_BOOL] = SCALAR_UINT, [SCALAR_SAMPLER] = SCALAR_INT, [SCALAR_IMAGE] = SCALAR_INT};
    struct shape shape = uniform->shape;
    GLint location = uniform->code_location;
    GLsizei count = (GLsizei)uniform->elements;
    const void *values = uniform->values;
    switch (SHAPE(shape.scalar < SCALAR_BOOL ? shape.scalar : in_code[shape.scalar], shape.columns,
                  shape.rows)) {
#define VECTOR(name, vendor, rows, type, scalar)                                  \
    case SHAPE(SCALAR_##scalar, 1, rows):                                         \
        driver.ProgramUniform##name##v##vendor(program, location, count, values); \
        break;
#define MATRIX(name, columns, rows, type, scalar)                                      \
    case SHAPE(SCALAR_##scalar, columns, rows):                                        \
        driver.ProgramUniformMatrix##name(program, location, count, GL_FALSE, values); \
        break;
        UNIFORM_VECTORS(VECTOR)
        UNIFORM_MATRICES(MATRIX)
    }
    /* The driver binds textures for idle elements too, which must not displace another's. */
    for (unsigned i = uniform->sampled; uniform->sampled && i < uniform->elements; i++)
        driver.ProgramUniform1iv(program, location + (GLint)i, 1, values);
}

void
update_instance(struct instance *instance)
{
    for (size_t i = 0; i < instance->uploads.count; i++) {
        struct upload *upload = &instance->uploads.items[i];
        if (upload->changes != upload->uniform->changes)
            send_uniform(instance->program, upload->uniform);
        upload->changes = upload->uniform->changes;
    }
    for (size_t kind = 0; kind < BLOCK_KINDS; kind++) {
        for (GLuint i = 0; i < instance->blocks[kind].count; i++) {
            struct block_upload *block = &instance->blocks[kind].items[i];
            if (block->binding && *block->binding != block->sent)
                (kind ? driver.ShaderStorageBlockBinding : driver.UniformBlockBinding)(
                    instance->program, i, block->sent = *block->binding);
        }
    }
}

static void
use_programs(struct context *context, const GLuint programs[STAGE_END])
{
    if (!context->driver_pipeline)
        driver.GenProgramPipelines(1, &context->driver_pipeline);
    bool has_any = false;
    FOR_EACH_STAGE (stage) {
        has_any |= programs[stage] != 0;
        if (programs[stage] != context->driver_stages[stage])
            driver.UseProgramStages(context->driver_pipeline, stage_infos[stage].bit,
                                    context->driver_stages[stage] = programs[stage]);
    }
    if (has_any != context->is_pipeline_bound)
        driver.BindProgramPipeline(has_any ? context->driver_pipeline : 0);
    context->is_pipeline_bound = has_any;
}

static GLuint
captured_program(const GLuint programs[STAGE_END])
{
    glir_stage stage = GLIR_STAGE_GEOMETRY;
    while (stage > GLIR_STAGE_VERTEX && !programs[stage])
        stage--;
    return programs[stage];
}

/* Programs may change in a pause of transform feedback, but it resumes only with its own. */
bool
bind_programs(struct context *context, const GLuint programs[STAGE_END])
{
    if (memcmp(programs, context->driver_stages, sizeof context->driver_stages) == 0)
        return true;
    if (!is_capturing()) {
        use_programs(context, programs);
        return true;
    }
    if (captured_program(programs) != captured_program(context->driver_stages))
        return fail(context, GL_INVALID_OPERATION,
                    "glir-run needs other code for this state, such as the clamping of colours, "
                    "and the driver takes none for the stage that transform feedback captures");
    driver.PauseTransformFeedback();
    use_programs(context, programs);
    driver.ResumeTransformFeedback();
    return true;
}
