/*
 * From values to instructions. The values of a bundle become one instruction if their operands lie
 * in the same registers. To bring that about, values that are read together join one group, which
 * will get one temporary; any component will do, since every operand can be swizzled.
 */
#include "arb/stage.h"

RARE_FILE

struct selector {
    struct arb_stage *stage;
    arb_graph *graph;
    uint32_t bundle;
    arb_vector scattered, gathered; /* the last that was copied together, and its copy */
};

/* A value to work out, and which component of the output it is for, if it is for one. */
struct job {
    arb_lane result;
    arb_recipe recipe;
    uint8_t component;
};

struct jobs {
    const struct arb_output *output;
    unsigned count;
    struct job items[ARB_WIDTH];
};

/* ---- Registers */

static bool
share_register(const struct selector *selector, arb_lane a, arb_lane b)
{
    const arb_recipe *first = &arb_value_of(selector->graph, a)->recipe,
                     *second = &arb_value_of(selector->graph, b)->recipe;
    if (arb_is_computed(selector->graph, a) && arb_is_computed(selector->graph, b))
        return arb_group_of(selector->stage, a) == arb_group_of(selector->stage, b);
    return first->opcode == second->opcode &&
           (first->opcode == ARB_CONSTANT ||
            (first->source == second->source && first->operands[0] == second->operands[0]));
}

static bool
share_operand(const struct selector *selector, arb_lane a, arb_lane b)
{
    return share_register(selector, a, b) &&
           (arb_is_constant(selector->graph, a) || arb_is_negated(a) == arb_is_negated(b));
}

static bool
is_one_operand(const struct selector *selector, arb_vector vector)
{
    for (unsigned i = 1; i < vector.count; i++) {
        if (vector.lanes[i] != ARB_UNDEFINED &&
            !share_operand(selector, vector.lanes[0], vector.lanes[i]))
            return false;
    }
    return true;
}

static uint32_t
new_group(struct arb_stage *stage, bool is_fixed)
{
    VECTOR_PUSH(stage->arena, &stage->groups, (struct arb_group){.is_fixed = is_fixed});
    return stage->groups.count - 1;
}

static void
enrol(struct arb_stage *stage, uint32_t group, arb_lane lane)
{
    while (stage->homes.count <= lane / 2)
        VECTOR_PUSH(stage->arena, &stage->homes, (struct arb_home){0});
    arb_vector *members = &stage->groups.items[group].members;
    members->lanes[members->count++] = lane;
    arb_home_of(stage, lane)->group = group;
}

static bool
can_grow(const struct selector *selector, arb_lane lane)
{
    return arb_is_computed(selector->graph, lane) && !arb_group_of(selector->stage, lane)->is_fixed;
}

/* Joins the groups of the lanes, as far as there is room. */
static void
unite(struct selector *selector, arb_vector vector)
{
    struct arb_stage *stage = selector->stage;
    for (unsigned i = 0; i < vector.count * vector.count; i++) {
        arb_lane a = vector.lanes[i / vector.count], b = vector.lanes[i % vector.count];
        if (!can_grow(selector, a) || !can_grow(selector, b) || share_register(selector, a, b))
            continue;
        arb_vector joining = arb_group_of(stage, b)->members;
        if (arb_group_of(stage, a)->members.count + joining.count > ARB_WIDTH)
            continue;
        for (unsigned member = 0; member < joining.count; member++)
            enrol(stage, arb_home_of(stage, a)->group, joining.lanes[member]);
    }
}

/* ---- Instructions */

static void do_jobs(struct selector *selector, const struct jobs *jobs);

static bool
is_kept_in(const struct selector *selector, arb_lane lane, uint32_t group)
{
    return lane == ARB_UNDEFINED ||
           (arb_is_computed(selector->graph, lane) && !arb_is_negated(lane) &&
            arb_home_of(selector->stage, lane)->group == group);
}

/* That of one of the lanes, if it has room for copies of the others. */
static uint32_t
group_to_gather_in(struct selector *selector, arb_vector vector)
{
    for (unsigned i = 0; i < vector.count; i++) {
        if (!can_grow(selector, vector.lanes[i]))
            continue;
        uint32_t group = arb_home_of(selector->stage, vector.lanes[i])->group;
        unsigned size = selector->stage->groups.items[group].members.count;
        for (unsigned other = 0; other < vector.count; other++)
            size += !is_kept_in(selector, vector.lanes[other], group);
        if (size <= ARB_WIDTH)
            return group;
    }
    return new_group(selector->stage, false);
}

static arb_vector
copy_together(struct selector *selector, arb_vector vector)
{
    uint32_t group = group_to_gather_in(selector, vector);
    struct jobs copies = {0};
    for (unsigned i = 0; i < vector.count; i++) {
        if (is_kept_in(selector, vector.lanes[i], group))
            continue;
        arb_recipe copy = {.opcode = ARB_MOV, .operands = {vector.lanes[i]}};
        vector.lanes[i] = arb_append(selector->graph, (arb_value){.recipe = copy});
        enrol(selector->stage, group, vector.lanes[i]);
        copies.items[copies.count++] = (struct job){vector.lanes[i], copy, 0};
    }
    do_jobs(selector, &copies);
    return vector;
}

/* The same vector, as one operand. The rows of a matrix ask for the same one in turn. */
static arb_vector
gather(struct selector *selector, arb_vector vector)
{
    unite(selector, vector);
    if (is_one_operand(selector, vector))
        return vector;
    if (memcmp(&vector, &selector->scattered, sizeof vector) != 0) {
        selector->gathered = copy_together(selector, vector);
        selector->scattered = vector;
    }
    return selector->gathered;
}

/* There is one address register. */
static void
keep_one_address(struct selector *selector, struct arb_instruction *instruction)
{
    arb_lane address = ARB_UNDEFINED;
    for (unsigned i = 0; i < arb_opcode_infos[instruction->opcode].operand_count; i++) {
        const arb_recipe *recipe =
            &arb_value_of(selector->graph, instruction->operands[i].lanes[0])->recipe;
        if (recipe->opcode != ARB_INDEXED)
            continue;
        if (address && address != recipe->operands[0])
            instruction->operands[i] = copy_together(selector, instruction->operands[i]);
        else
            address = recipe->operands[0];
    }
}

static void
emit(struct selector *selector, struct arb_instruction instruction)
{
    struct arb_stage *stage = selector->stage;
    const arb_opcode_info *info = &arb_opcode_infos[instruction.opcode];
    if (instruction.opcode == ARB_MOV && !is_one_operand(selector, instruction.operands[0]))
        instruction.opcode = ARB_SWZ;
    for (unsigned i = 0; info->shape != ARB_SHAPE_EACH && i < info->operand_count; i++)
        instruction.operands[i] = gather(selector, instruction.operands[i]);
    keep_one_address(selector, &instruction);
    instruction.bundle = selector->bundle;
    instruction.serial = stage->instructions.count;
    VECTOR_PUSH(stage->arena, &stage->instructions, instruction);
}

static bool
go_together(const struct selector *selector, const arb_recipe *a, const arb_recipe *b)
{
    if (a->opcode != b->opcode || a->saturates != b->saturates || a->source != b->source)
        return false;
    if (arb_opcode_infos[a->opcode].shape != ARB_SHAPE_EACH)
        return memcmp(a->operands, b->operands, sizeof a->operands) == 0;
    /* SWZ negates each component for itself, and has a 0 and a 1. */
    if (a->opcode == ARB_MOV)
        return share_register(selector, a->operands[0], b->operands[0]) ||
               b->operands[0] <= arb_negate(ARB_ONE);
    for (unsigned i = 0; i < arb_lane_count(a); i++) {
        if (!share_operand(selector, a->operands[i], b->operands[i]))
            return false;
    }
    return true;
}

static void
add_job(struct arb_instruction *instruction, const struct job *job)
{
    const arb_opcode_info *info = &arb_opcode_infos[job->recipe.opcode];
    unsigned index = instruction->results.count++;
    instruction->results.lanes[index] = job->result;
    instruction->components[index] = job->component;
    for (unsigned i = 0; i < arb_lane_count(&job->recipe); i++) {
        arb_vector *operand = &instruction->operands[i / info->width];
        if (info->shape == ARB_SHAPE_EACH || index == 0)
            operand->lanes[operand->count++] = job->recipe.operands[i];
    }
}

static void
unite_operands(struct selector *selector, const struct jobs *jobs)
{
    for (unsigned operand = 0; operand < ARB_MAX_OPERANDS; operand++) {
        arb_vector vector = {0};
        for (const struct job *job = jobs->items; job < jobs->items + jobs->count; job++) {
            if (arb_opcode_infos[job->recipe.opcode].shape == ARB_SHAPE_EACH)
                vector.lanes[vector.count++] = job->recipe.operands[operand];
        }
        unite(selector, vector);
    }
}

/* Copies of constants lead last, since some can go along with the others. */
static void
do_jobs(struct selector *selector, const struct jobs *jobs)
{
    unsigned done = 0;
    unite_operands(selector, jobs);
    for (unsigned turn = 0; turn < 2 * jobs->count; turn++) {
        unsigned leader = turn % jobs->count;
        const arb_recipe *recipe = &jobs->items[leader].recipe;
        if (done & BIT(leader) || (turn == leader && recipe->opcode == ARB_MOV &&
                                   arb_is_constant(selector->graph, recipe->operands[0])))
            continue;
        struct arb_instruction instruction = {.opcode = recipe->opcode,
                                              .saturates = recipe->saturates,
                                              .sampler = recipe->source,
                                              .output = jobs->output};
        for (unsigned step = 0; step < jobs->count; step++) {
            unsigned i = (leader + step) % jobs->count;
            if (!(done & BIT(i)) && go_together(selector, recipe, &jobs->items[i].recipe)) {
                add_job(&instruction, &jobs->items[i]);
                done |= BIT(i);
            }
        }
        emit(selector, instruction);
    }
}

/* ---- Bundles and outputs */

/* If nothing else needs the values, they go straight into the output, which then lacks them. */
static bool
write_directly(struct selector *selector, const struct jobs *values, struct arb_output *output)
{
    struct jobs jobs = {.output = output};
    for (const struct job *job = values->items; job < values->items + values->count; job++) {
        bool is_fixed = arb_opcode_infos[job->recipe.opcode].shape == ARB_SHAPE_FIXED;
        uint32_t uses = arb_value_of(selector->graph, job->result)->uses;
        for (unsigned i = 0; i < ARB_WIDTH; i++) {
            if (output->lanes[i] == job->result && (!is_fixed || i == job->recipe.component)) {
                jobs.items[jobs.count++] = (struct job){job->result, job->recipe, (uint8_t)i};
                uses--;
            }
        }
        if (uses)
            return false;
    }
    for (unsigned i = 0; i < jobs.count; i++)
        output->lanes[jobs.items[i].component] = ARB_UNDEFINED;
    do_jobs(selector, &jobs);
    return true;
}

static void
select_bundle(struct selector *selector, const struct jobs *jobs)
{
    struct arb_stage *stage = selector->stage;
    for (uint32_t i = 0; i < stage->outputs.count; i++) {
        if (write_directly(selector, jobs, &stage->outputs.items[i]))
            return;
    }
    uint32_t group =
        new_group(stage, arb_opcode_infos[jobs->items[0].recipe.opcode].shape == ARB_SHAPE_FIXED);
    for (unsigned i = 0; i < jobs->count; i++)
        enrol(stage, group, jobs->items[i].result);
    do_jobs(selector, jobs);
}

static void
copy_to_output(struct selector *selector, const struct arb_output *output)
{
    struct jobs jobs = {.output = output};
    selector->bundle = 0;
    for (unsigned i = 0; i < ARB_WIDTH; i++) {
        arb_lane lane = output->lanes[i];
        selector->bundle = MAX(selector->bundle, arb_value_of(selector->graph, lane)->bundle);
        if (lane != ARB_UNDEFINED)
            jobs.items[jobs.count++] =
                (struct job){lane, {.opcode = ARB_MOV, .operands = {lane}}, (uint8_t)i};
    }
    do_jobs(selector, &jobs);
}

/* A MOV_SAT takes the place of the instruction that it alone reads. */
static void
fold_saturation(arb_graph *graph, arb_value *value)
{
    arb_lane operand = value->recipe.operands[0];
    arb_value *inner = arb_value_of(graph, operand);
    if (!arb_is_computed(graph, operand) || arb_is_negated(operand) || inner->uses > 1 ||
        arb_opcode_infos[inner->recipe.opcode].shape == ARB_SHAPE_FIXED)
        return;
    value->recipe = inner->recipe;
    value->recipe.saturates = true;
    inner->uses = 0;
}

void
arb_select_instructions(struct arb_stage *stage)
{
    arb_graph *graph = &stage->graph;
    struct selector selector = {.stage = stage, .graph = graph};
    uint32_t count = graph->values.count;
    for (arb_value *value = graph->values.items; value < graph->values.items + count; value++) {
        if (value->uses && value->recipe.saturates)
            fold_saturation(graph, value);
    }
    struct jobs jobs = {0};
    for (arb_lane lane = 0; lane < 2 * count; lane += 2) {
        arb_value value = *arb_value_of(graph, lane);
        if (!value.uses || !arb_is_computed(graph, lane))
            continue;
        if (jobs.count && value.bundle != selector.bundle) {
            select_bundle(&selector, &jobs);
            jobs.count = 0;
        }
        selector.bundle = value.bundle;
        jobs.items[jobs.count++] = (struct job){lane, value.recipe, 0};
    }
    if (jobs.count)
        select_bundle(&selector, &jobs);
    for (uint32_t i = 0; i < stage->outputs.count; i++)
        copy_to_output(&selector, &stage->outputs.items[i]);
    for (uint32_t i = 0; i < stage->kills.count; i++) {
        selector.bundle = arb_value_of(graph, stage->kills.items[i])->bundle;
        emit(&selector, (struct arb_instruction){.opcode = ARB_KIL,
                                                 .operands = {arb_scalar(stage->kills.items[i])}});
    }
}
