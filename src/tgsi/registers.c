/*
 * Gives out the channels of the temporaries, by a linear scan. A virtual register lives from the
 * first instruction that names it to the last, and to the end of any loop that it was made before.
 */
#include "tgsi/code.h"

RARE_FILE

/* ---- Renaming */

static tgsi_lane
at_home(tgsi_lane lane)
{
    for (; tgsi_register_of(lane) && lane.in->home; lane.in = lane.in->home)
        lane.channel = lane.in->channels[lane.channel];
    return lane;
}

/* Where a result goes to another channel, so must the lanes that it is made from. */
static void
rename_target(tgsi_instruction *instruction)
{
    tgsi_operand moved[TGSI_MOST_OPERANDS] = {0};
    tgsi_register *target = instruction->target;
    unsigned mask = instruction->mask;
    instruction->mask = 0;
    for (unsigned channel = 0; channel < TGSI_WIDTH; channel++) {
        if (!(mask & BIT(channel)))
            continue;
        tgsi_lane lane = at_home(tgsi_channel(target, channel));
        instruction->target = lane.in;
        instruction->mask |= BIT(lane.channel);
        for (unsigned i = 0; i < instruction->operand_count; i++)
            moved[i].lanes[lane.channel] = instruction->operands[i].lanes[channel];
    }
    if (tgsi_shape_of(instruction->opcode) == TGSI_SHAPE_EACH)
        memcpy(instruction->operands, moved, instruction->operand_count * sizeof *moved);
}

static bool
moves_to_itself(const tgsi_instruction *instruction)
{
    bool is_idle = instruction->opcode == TGSI_MOV && !instruction->saturates;
    for (unsigned i = 0; is_idle && i < TGSI_WIDTH; i++)
        is_idle =
            !(instruction->mask & BIT(i)) ||
            tgsi_are_same(instruction->operands[0].lanes[i], tgsi_channel(instruction->target, i));
    return is_idle;
}

void
tgsi_rename(tgsi_code *code)
{
    uint32_t kept = 0;
    for (uint32_t at = 0; at < code->instructions.count; at++) {
        tgsi_instruction *instruction = &code->instructions.items[at];
        for (unsigned i = 0; i < instruction->operand_count; i++) {
            for (unsigned j = 0; j < TGSI_WIDTH; j++)
                instruction->operands[i].lanes[j] = at_home(instruction->operands[i].lanes[j]);
        }
        if (instruction->target && instruction->target->home)
            rename_target(instruction);
        if (instruction->opcode != TGSI_NOP && !moves_to_itself(instruction))
            code->instructions.items[kept++] = *instruction;
    }
    code->instructions.count = kept;
}

/* ---- Lives */

struct loop {
    uint32_t first, last;
};

struct temporary {
    uint32_t busy_until[TGSI_WIDTH];
};

struct allocator {
    tgsi_code *code;
    VECTOR(tgsi_register *) virtuals; /* in the order in which they are first named */
    VECTOR(struct loop) loops;        /* that are open, the outermost first */
    VECTOR(struct temporary) temporaries;
};

/* By the position of each BGNLOOP, that of its ENDLOOP. */
static const uint32_t *
find_loop_ends(const tgsi_code *code)
{
    uint32_t *ends = ARENA_ARRAY(code->arena, uint32_t, code->instructions.count + 1), open = 0;
    for (uint32_t position = 1; position <= code->instructions.count; position++) {
        tgsi_opcode opcode = code->instructions.items[position - 1].opcode;
        /* Until it ends, a loop's entry leads to the loop around it. */
        if (opcode == TGSI_BGNLOOP) {
            ends[position] = open;
            open = position;
        } else if (opcode == TGSI_ENDLOOP) {
            uint32_t outer = ends[open];
            ends[open] = position;
            open = outer;
        }
    }
    return ends;
}

static void
note_use(struct allocator *allocator, tgsi_register *in, uint32_t position)
{
    if (!tgsi_is_virtual(in))
        return;
    if (!in->first) {
        in->first = in->last = position;
        VECTOR_PUSH(allocator->code->arena, &allocator->virtuals, in);
    }
    for (uint32_t i = allocator->loops.count;
         i-- > 0 && allocator->loops.items[i].first > in->first;)
        position = allocator->loops.items[i].last;
    in->last = MAX(in->last, position);
}

static void
find_lives(struct allocator *allocator)
{
    const tgsi_code *code = allocator->code;
    const uint32_t *ends = find_loop_ends(code);
    for (uint32_t position = 1; position <= code->instructions.count; position++) {
        const tgsi_instruction *instruction = &code->instructions.items[position - 1];
        if (instruction->opcode == TGSI_BGNLOOP)
            VECTOR_PUSH(code->arena, &allocator->loops, (struct loop){position, ends[position]});
        allocator->loops.count -= instruction->opcode == TGSI_ENDLOOP;
        for (unsigned i = 0; i < instruction->operand_count; i++)
            note_use(allocator, tgsi_register_of(tgsi_first_used(&instruction->operands[i])),
                     position);
        note_use(allocator, instruction->target, position);
    }
}

/* ---- The scan */

/* A channel is free for the result of the last instruction that reads it. */
static bool
try_to_place(tgsi_register *in, struct temporary *temporary)
{
    unsigned free = 0;
    for (unsigned channel = 0; channel < TGSI_WIDTH; channel++)
        free |= temporary->busy_until[channel] <= in->first ? BIT(channel) : 0;
    bool stays = (in->live & free) == in->live;
    if (!stays && (in->is_pinned || __builtin_popcount(free) < __builtin_popcount(in->live)))
        return false;
    for (unsigned channel = 0; channel < TGSI_WIDTH; channel++) {
        if (!(in->live & BIT(channel)))
            continue;
        in->channels[channel] = (uint8_t)(stays ? channel : (unsigned)__builtin_ctz(free));
        free &= ~BIT(in->channels[channel]);
        temporary->busy_until[in->channels[channel]] = in->last;
    }
    return true;
}

static void
place(struct allocator *allocator, tgsi_register *in)
{
    /* Looking no further back keeps the time linear where a great many values live at once. */
    enum { MOST_TRIED = 256 };
    tgsi_code *code = allocator->code;
    uint32_t index = allocator->temporaries.count - MIN(allocator->temporaries.count, MOST_TRIED);
    for (;; index++) {
        if (index == allocator->temporaries.count)
            VECTOR_PUSH(code->arena, &allocator->temporaries, (struct temporary){{0}});
        if (try_to_place(in, &allocator->temporaries.items[index]))
            break;
    }
    in->home =
        tgsi_named(code, &(tgsi_name){.file = TGSI_TEMP, .index = code->temporaries + index});
}

void
tgsi_allocate(tgsi_code *code)
{
    struct allocator allocator = {.code = code};
    find_lives(&allocator);
    for (uint32_t i = 0; i < allocator.virtuals.count; i++)
        place(&allocator, allocator.virtuals.items[i]);
    code->temporaries += allocator.temporaries.count;
    tgsi_rename(code);
}
