/*
 * GL counts varyings in components, and SPIR-V in locations, of which even a float in an array
 * takes a whole one. So those that would not fit are copied through arrays that have no gaps.
 */
#include "ir/layout.h"
#include "link/link.h"

RARE_FILE

enum { CANNOT_BE_PACKED = -1 };

/* How the pair is interpolated, as its flags have it. */
static int
group_of(const struct program *program, const ir_shader *consumer, const struct link_pair *pair)
{
    const ir_type *inner = ir_without_arrays(pair->input->type);
    if (link_has_location(pair->output) || link_has_location(pair->input) ||
        ir_has_layout(&pair->output->qualifiers, IR_LAYOUT_XFB_BUFFER) ||
        inner->contains & (IR_WIDE | IR_SMALL | IR_HANDLES) ||
        pair->input->qualifiers.flags & IR_FLAG_PER_VERTEX ||
        link_is_used(program, consumer, pair->input, IR_USE_INTERPOLATED))
        return CANNOT_BE_PACKED;
    if (consumer->stage != GLIR_STAGE_FRAGMENT)
        return (int)IR_FLAG_FLAT;

    ir_flags flags =
        (ir_is_block(inner) ? &inner->fields[0].qualifiers : &pair->input->qualifiers)->flags &
        IR_FLAGS_INTERPOLATION;
    for (uint32_t i = 1; ir_is_block(inner) && i < inner->length; i++) {
        if ((inner->fields[i].qualifiers.flags & IR_FLAGS_INTERPOLATION) != flags)
            return CANNOT_BE_PACKED;
    }
    return (int)(flags & IR_FLAG_FLAT ? IR_FLAG_FLAT : flags);
}

static void
pack_group(struct program *program, ir_shader *producer, ir_shader *consumer, int group)
{
    VECTOR(ir_variable *) outputs = {0}, inputs = {0};
    ir_flags invariance = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < program->pairs.count; i++) {
        struct link_pair pair = program->pairs.items[i];
        if (pair.producer != producer->stage || group_of(program, consumer, &pair) != group) {
            program->pairs.items[kept++] = pair;
            continue;
        }
        invariance |= pair.output->qualifiers.flags & IR_FLAG_INVARIANT;
        VECTOR_PUSH(program->arena, &outputs, pair.output);
        VECTOR_PUSH(program->arena, &inputs, pair.input);
    }
    program->pairs.count = kept;
    if (outputs.count == 0)
        return;

    const char *name = arena_format(program->arena, "gl_Packed%d", group);
    ir_base base = group == (int)IR_FLAG_FLAT ? IR_BASE_UINT : IR_BASE_FLOAT;
    struct link_pair packed = {producer->stage,
                               ir_pack_varyings(producer, outputs.items, outputs.count, name, base),
                               ir_pack_varyings(consumer, inputs.items, inputs.count, name, base)};
    packed.output->qualifiers.flags = (ir_flags)group | invariance;
    packed.input->qualifiers.flags = (ir_flags)group;
    VECTOR_PUSH(program->arena, &program->pairs, packed);
}

/* If even their components are too many, link_assign_locations() has the better error. */
static bool
is_crowded(const struct program *program, const ir_shader *producer, const ir_shader *consumer)
{
    uint64_t locations = 0, components = 0;
    if (!ir_stage_in(producer->stage, IN_GL)) /* then no limit is known */
        return false;
    for (uint32_t i = 0; i < program->pairs.count; i++) {
        if (program->pairs.items[i].producer == producer->stage) {
            locations += ir_location_count(program->pairs.items[i].output->type);
            components += program->pairs.items[i].output->type->components;
        }
    }
    const int32_t *limits = program->limits->of;
    uint64_t room = (uint64_t)MIN(
        limits[DEVICE_MaxVertexOutputComponents + producer->stage - GLIR_STAGE_VERTEX],
        limits[DEVICE_MaxTessControlInputComponents + consumer->stage - GLIR_STAGE_TESS_CONTROL]);
    return locations * 4 > room && components <= MIN(room, (uint64_t)LIMIT_LOCATIONS * 4);
}

void
link_pack_crowded_varyings(struct program *program)
{
    FOR_EACH_STAGE (producer, program) {
        ir_shader *consumer = link_stage_after(program, producer->stage);
        if (!consumer || !ir_stage_in(consumer->stage, IN_GEOMETRY | IN_FRAGMENT) ||
            producer->stage == GLIR_STAGE_TESS_CONTROL || !is_crowded(program, producer, consumer))
            continue;
        for (int group = 0; group <= (int)IR_FLAGS_INTERPOLATION; group++)
            pack_group(program, producer, consumer, group);
    }
}
