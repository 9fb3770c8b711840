/* The order of the instructions. */
#include "arb/stage.h"

#include <stdlib.h>

RARE_FILE

static int
compare_instructions(const void *first, const void *second)
{
    const struct arb_instruction *a = first, *b = second;
    if (a->phase != b->phase)
        return COMPARE(a->phase, b->phase);
    return a->bundle != b->bundle ? COMPARE(a->bundle, b->bundle) : COMPARE(a->serial, b->serial);
}

static void
sort(struct arb_stage *stage)
{
    if (stage->instructions.count > 1)
        qsort(stage->instructions.items, stage->instructions.count, sizeof(struct arb_instruction),
              compare_instructions);
}

/*
 * The hardware of the time ran all the texture instructions that it could, then arithmetic, and
 * only a few such rounds. So even phases sample, and odd ones compute.
 */
static void
find_phases(struct arb_stage *stage)
{
    uint32_t *phase_of = ARENA_ARRAY(stage->arena, uint32_t, stage->graph.values.count);
    for (uint32_t index = 0; index < stage->instructions.count; index++) {
        struct arb_instruction *instruction = &stage->instructions.items[index];
        bool samples = arb_is_texture_instruction(instruction->opcode);
        uint32_t phase = !samples;
        FOR_EACH_TEMPORARY_READ (lane, stage, instruction)
            phase = MAX(phase, (phase_of[lane / 2] | 1) + samples);
        instruction->phase = phase;
        for (unsigned i = 0; !instruction->output && i < instruction->results.count; i++)
            phase_of[instruction->results.lanes[i] / 2] = phase;
    }
}

void
arb_schedule(struct arb_stage *stage, enum arb_order order)
{
    for (uint32_t i = 0; i < stage->instructions.count; i++)
        stage->instructions.items[i].phase = 0;
    sort(stage);
    if (order == ARB_FEWEST_INDIRECTIONS) {
        find_phases(stage);
        sort(stage);
    }
}

void
arb_load_addresses(struct arb_stage *stage)
{
    const struct arb_instruction *old = stage->instructions.items;
    uint32_t count = stage->instructions.count;
    arb_lane loaded = ARB_UNDEFINED;
    memset(&stage->instructions, 0, sizeof stage->instructions);
    for (uint32_t index = 0; index < count; index++) {
        for (unsigned i = 0; i < ARB_MAX_OPERANDS; i++) {
            const arb_recipe *recipe =
                &arb_value_of(&stage->graph, old[index].operands[i].lanes[0])->recipe;
            if (recipe->opcode != ARB_INDEXED || recipe->operands[0] == loaded)
                continue;
            loaded = recipe->operands[0];
            VECTOR_PUSH(
                stage->arena, &stage->instructions,
                (struct arb_instruction){.opcode = ARB_ARL, .operands = {arb_scalar(loaded)}});
        }
        VECTOR_PUSH(stage->arena, &stage->instructions, old[index]);
    }
}
