/*
 * Temporaries, by liveness. The code is one straight line, so a value lives from its instruction to
 * its last use. Each component is free again on its own, so narrow values share a temporary.
 */
#include "arb/stage.h"

RARE_FILE

enum { NO_TEMPORARY = UINT32_MAX >> 1 };

struct allocator {
    struct arb_stage *stage;
    VECTOR(uint8_t) taken; /* a mask of components for each temporary */
    /* For each number of components: no temporary before this one has that many free. */
    uint32_t first_with[ARB_WIDTH + 1];
};

static unsigned
free_components(unsigned taken)
{
    unsigned count = 0;
    for (unsigned i = 0; i < ARB_WIDTH; i++)
        count += !(taken & BIT(i));
    return count;
}

/* A texture instruction gets a temporary to itself: sharing one would count as an indirection. */
static void
place_group(struct allocator *allocator, struct arb_group *group)
{
    struct arb_stage *stage = allocator->stage;
    unsigned needed = group->is_fixed ? ARB_WIDTH : group->members.count;
    uint32_t *first = &allocator->first_with[needed];
    while (*first < allocator->taken.count &&
           free_components(allocator->taken.items[*first]) < needed)
        ++*first;
    if (*first == allocator->taken.count)
        VECTOR_PUSH(stage->arena, &allocator->taken, 0);
    group->temporary = *first;
    uint8_t *taken = &allocator->taken.items[*first];
    for (unsigned i = 0; i < group->members.count; i++) {
        arb_lane lane = group->members.lanes[i];
        uint8_t component =
            group->is_fixed ? arb_value_of(&stage->graph, lane)->recipe.component : 0;
        while (*taken & BIT(component))
            component++;
        *taken |= BIT(component);
        arb_home_of(stage, lane)->component = component;
    }
}

static void
release(struct allocator *allocator, arb_lane lane)
{
    uint32_t temporary = arb_group_of(allocator->stage, lane)->temporary;
    allocator->taken.items[temporary] &= ~BIT(arb_home_of(allocator->stage, lane)->component);
    for (unsigned count = 1; count <= free_components(allocator->taken.items[temporary]); count++)
        allocator->first_with[count] = MIN(allocator->first_with[count], temporary);
}

/* As ARB_fragment_program has it, in its issue 24. */
static uint32_t
count_indirections(const struct arb_stage *stage, uint32_t temporaries)
{
    /* By temporary: the last node that wrote it, and the last whose arithmetic touched it. */
    uint32_t *written = ARENA_ARRAY(stage->arena, uint32_t, temporaries + 1);
    uint32_t *touched = ARENA_ARRAY(stage->arena, uint32_t, temporaries + 1);
    uint32_t node = 1;
    for (uint32_t index = 0; index < stage->instructions.count; index++) {
        const struct arb_instruction *instruction = &stage->instructions.items[index];
        bool samples = arb_is_texture_instruction(instruction->opcode);
        bool has_result = instruction->results.count && !instruction->output;
        uint32_t result = has_result ? arb_group_of(stage, instruction->results.lanes[0])->temporary
                                     : temporaries;
        bool depends = has_result && touched[result] == node;
        FOR_EACH_TEMPORARY_READ (lane, stage, instruction) {
            uint32_t read = arb_group_of(stage, lane)->temporary;
            depends |= written[read] == node;
            touched[read] = samples ? touched[read] : node;
        }
        node += samples && depends;
        written[result] = node;
        touched[result] = samples ? touched[result] : node;
    }
    return node;
}

void
arb_allocate_registers(struct arb_stage *stage)
{
    struct allocator allocator = {.stage = stage};
    uint32_t *last_use = ARENA_ARRAY(stage->arena, uint32_t, stage->graph.values.count);
    for (uint32_t index = 0; index < stage->instructions.count; index++) {
        FOR_EACH_TEMPORARY_READ (lane, stage, &stage->instructions.items[index])
            last_use[lane / 2] = index;
    }
    for (uint32_t i = 0; i < stage->groups.count; i++)
        stage->groups.items[i].temporary = NO_TEMPORARY;
    /* An instruction reads before it writes, so its result can take the place of an operand. */
    for (uint32_t index = 0; index < stage->instructions.count; index++) {
        const struct arb_instruction *instruction = &stage->instructions.items[index];
        FOR_EACH_TEMPORARY_READ (lane, stage, instruction) {
            if (last_use[lane / 2] == index)
                release(&allocator, lane);
        }
        if (instruction->output || instruction->results.count == 0)
            continue;
        struct arb_group *group = arb_group_of(stage, instruction->results.lanes[0]);
        if (group->temporary == NO_TEMPORARY)
            place_group(&allocator, group);
    }
    stage->counts.of[ARB_COUNT_TEMPORARIES] = allocator.taken.count;
    if (stage->graph.is_fragment)
        stage->counts.of[ARB_COUNT_INDIRECTIONS] = count_indirections(stage, allocator.taken.count);
}
