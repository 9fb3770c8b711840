/* How much of each kind of resource a program uses, against what the driver has. */
#include "ir/layout.h"
#include "link/link.h"

enum kind {
    COMPONENTS,
    TEXTURES,
    IMAGES,
    COUNTERS,
    COUNTER_BUFFERS,
    UNIFORM_BLOCKS,
    BUFFERS,
    KIND_COUNT
};

static const struct {
    const char *noun;
    enum device_limit first_stage, combined;
} kinds[KIND_COUNT] = {
    {"components of uniforms", DEVICE_MaxVertexUniformComponents, DEVICE_LIMIT_COUNT},
    {"samplers", DEVICE_MaxVertexTextureImageUnits, DEVICE_MaxCombinedTextureImageUnits},
    {"images", DEVICE_MaxVertexImageUniforms, DEVICE_MaxCombinedImageUniforms},
    {"atomic counters", DEVICE_MaxVertexAtomicCounters, DEVICE_MaxCombinedAtomicCounters},
    {"buffers of atomic counters", DEVICE_MaxVertexAtomicCounterBuffers,
     DEVICE_MaxCombinedAtomicCounterBuffers},
    {"uniform blocks", DEVICE_MaxVertexUniformBlocks, DEVICE_MaxCombinedUniformBlocks},
    {"storage blocks", DEVICE_MaxVertexShaderStorageBlocks, DEVICE_MaxCombinedShaderStorageBlocks},
};

struct tally {
    struct program *program;
    uint64_t in_stage[KIND_COUNT], in_program[KIND_COUNT], shared_bytes, outputs;
    struct map counter_buffers; /* by stage and binding */
};

/* Reports the variable with which a count passes its limit. */
static void
add(struct tally *tally, uint64_t *count, uint64_t more, enum device_limit limit, const char *noun,
    const ir_variable *variable)
{
    const struct program *program = tally->program;
    uint64_t most = limit < DEVICE_LIMIT_COUNT ? (uint64_t)program->limits->of[limit] : UINT64_MAX;
    if (*count <= most && *count + more > most)
        report_error(program->diagnostics, CODE_LIMIT, variable->base.place,
                     "with '%s' there are too many %s: the driver's %s is %d",
                     link_name_of(variable), noun, device_limit_name(limit),
                     program->limits->of[limit]);
    *count += more;
}

static void
count_outputs(struct tally *tally, uint64_t more, const ir_variable *variable)
{
    add(tally, &tally->outputs, more, DEVICE_MaxCombinedShaderOutputResources,
        "images, storage blocks and fragment outputs", variable);
}

static void
count_parts(const ir_type *type, uint64_t times, uint64_t *counts)
{
    const ir_type *inner = ir_without_arrays(type);
    times *= ir_element_count(type);
    if (ir_is_opaque(inner))
        counts[inner->kind == IR_TYPE_IMAGE ? IMAGES
               : ir_is_counter(inner)       ? COUNTERS
                                            : TEXTURES] += times;
    else if (ir_is_numeric(inner))
        counts[COMPONENTS] += times * inner->components * (ir_is_wide(inner) ? 2 : 1);
    for (uint32_t i = 0; ir_is_struct(inner) && i < inner->length; i++)
        count_parts(inner->fields[i].type, times, counts);
}

static void
count_variable(struct tally *tally, const ir_shader *shader, const ir_variable *variable)
{
    uint64_t counts[KIND_COUNT] = {0}, bytes = 0;
    bool is_buffer = variable->mode == IR_MODE_BUFFER;
    if (ir_is_loose_uniform(variable)) {
        count_parts(variable->type, 1, counts);
    } else {
        counts[is_buffer ? BUFFERS : UNIFORM_BLOCKS] = ir_element_count(variable->type);
        add(tally, &bytes, ir_block_size(ir_without_arrays(variable->type)),
            is_buffer ? DEVICE_MaxShaderStorageBlockSize : DEVICE_MaxUniformBlockSize,
            "bytes in a block", variable);
    }
    if (counts[COUNTERS])
        counts[COUNTER_BUFFERS] =
            map_at(&tally->counter_buffers, shader, variable->qualifiers.layout[IR_LAYOUT_BINDING])
                ->number++ == 0;

    /* Task and mesh shaders have no such limits of their own here. */
    glir_stage stage = ir_stage_in(shader->stage, IN_GL) ? shader->stage : GLIR_STAGE_COMPUTE;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        add(tally, &tally->in_stage[kind], counts[kind],
            kinds[kind].first_stage + stage - GLIR_STAGE_VERTEX, kinds[kind].noun, variable);
        add(tally, &tally->in_program[kind], counts[kind], kinds[kind].combined, kinds[kind].noun,
            variable);
    }
    count_outputs(tally, counts[IMAGES] + counts[BUFFERS], variable);
}

void
link_check_limits(struct program *program)
{
    struct tally tally = {.program = program, .counter_buffers = {.arena = program->arena}};
    FOR_EACH_STAGE (shader, program) {
        memset(tally.in_stage, 0, sizeof tally.in_stage);
        IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
            if (ir_mode_has(variable->mode, MODE_BOUND))
                count_variable(&tally, shader, variable);
            else if (variable->mode == IR_MODE_OUTPUT && shader->stage == GLIR_STAGE_FRAGMENT &&
                     !variable->qualifiers.system_value)
                count_outputs(&tally, ir_element_count(variable->type), variable);
            else if (variable->mode == IR_MODE_SHARED &&
                     link_is_used(program, shader, variable, IR_USE_ACTIVE))
                add(&tally, &tally.shared_bytes,
                    ir_buffer_extent(variable->type, IR_PACKING_STD430, false).size,
                    DEVICE_MaxComputeSharedMemorySize, "bytes of shared memory", variable);
        }
    }
}
