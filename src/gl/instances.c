/*
 * SPIR-V in the driver. Each stage is a separable program of its own, all in one pipeline: Mesa
 * 22.3 misplaces structs and blocks that two SPIR-V stages of one program share.
 */
#include "executable.h"

#include <spirv/unified1/spirv.h>

static const struct {
    GLenum interface;
    glir_interface listed_in;
} block_kinds[BLOCK_KINDS] = {{GL_UNIFORM_BLOCK, GLIR_INTERFACE_UNIFORM_BLOCK},
                              {GL_SHADER_STORAGE_BLOCK, GLIR_INTERFACE_STORAGE_BLOCK}};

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
    add_text(log, "error: the driver refuses the SPIR-V of the %s shader\n%s",
             stage_infos[code->stage].ending, reason);
    driver.DeleteProgram(program);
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
    void *scratch = checked(talloc_new(NULL));
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        struct uniform *uniform = &executable->uniforms.items[i];
        table_add(scratch, &by_location, (unsigned)uniform->code_location, uniform);
    }
    for (GLuint i = count_resources(instance->program, GL_UNIFORM); i-- > 0;) {
        GLint location = driver_property(instance->program, GL_UNIFORM, i, GL_LOCATION);
        const struct uniform *uniform = table_find(&by_location, (unsigned)location);
        if (uniform)
            APPEND(instance, &instance->uploads, (struct upload){.uniform = uniform});
    }
    talloc_free(scratch);
}

/* SPIR-V has no names, but each block has a binding of its own in the code. */
static void
plan_blocks(struct instance *instance, const struct executable *executable, size_t kind)
{
    GLenum interface = block_kinds[kind].interface;
    for (GLuint i = 0, count = count_resources(instance->program, interface); i < count; i++) {
        GLint binding = driver_property(instance->program, interface, i, GL_BUFFER_BINDING);
        struct block_upload upload = {.sent = (GLuint)binding};
        const glir_resource *block;
        for (size_t index = 0; (block = glir_result_resource(executable->reflection,
                                                             block_kinds[kind].listed_in, index));
             index++) {
            if (PROPERTY(block, CODE_BINDING) == binding)
                upload.binding = &executable->bindings[kind][index];
        }
        APPEND(instance, &instance->blocks[kind], upload);
    }
}

struct instance *
instance_for(struct context *context, struct executable *executable, struct code *code, char **log)
{
    struct instance *instance = code->instances;
    while (instance && instance->slot != context->slot)
        instance = instance->next;
    GLuint program = instance ? 0 : load_code(code, log);
    if (!program)
        return instance;

    instance = NEW(code, struct instance);
    *instance =
        (struct instance){.next = code->instances, .slot = context->slot, .program = program};
    plan_uploads(instance, executable);
    for (size_t kind = 0; kind < BLOCK_KINDS; kind++)
        plan_blocks(instance, executable, kind);
    return code->instances = instance;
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

/* While vertices are captured, GL lets no program change. */
void
bind_instances(struct context *context, struct instance *const instances[STAGE_END])
{
    bool has_any = false;
    FOR_EACH_STAGE (stage) {
        GLuint program = instances[stage] ? instances[stage]->program : 0;
        has_any |= program != 0;
        if (program == context->driver_stages[stage] || is_capturing())
            continue;
        if (!context->driver_pipeline)
            driver.GenProgramPipelines(1, &context->driver_pipeline);
        driver.UseProgramStages(context->driver_pipeline, stage_infos[stage].bit, program);
        context->driver_stages[stage] = program;
    }
    if (has_any != context->is_pipeline_bound && !is_capturing()) {
        driver.BindProgramPipeline(has_any ? context->driver_pipeline : 0);
        context->is_pipeline_bound = has_any;
    }
}
