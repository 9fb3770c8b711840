/*
 * Takes out moves. Where all of a value is moved, the instructions that make it can write the other
 * register in the first place. That is most of the moves that gather an operand, stand for a phi or
 * write an output.
 */
#include "tgsi/code.h"

RARE_FILE

struct move {
    tgsi_instruction *instruction;
    tgsi_register *from, *to;
    uint32_t position, depth;
    uint32_t block;   /* where its block begins */
    uint32_t loop;    /* where the innermost loop around it begins, or 0 */
    uint32_t seen_at; /* the last instruction that shows the outputs to others */
};

#define FOR_EACH_CHANNEL(channel, mask)                         \
    for (unsigned channel = 0; channel < TGSI_WIDTH; channel++) \
        if ((mask)&BIT(channel))

static unsigned
source_of(const struct move *move, unsigned channel)
{
    return move->instruction->operands[0].lanes[channel].channel;
}

static void
saturate_earlier(tgsi_code *code, const struct move *move)
{
    bool can = move->from->reads == 1 && move->from->name.file == TGSI_VALUE;
    FOR_EACH_CHANNEL (channel, move->from->live)
        can &= tgsi_has(&code->instructions.items[move->from->written_at[channel] - 1],
                        TGSI_GIVES_REALS);
    FOR_EACH_CHANNEL (channel, can ? move->from->live : 0)
        code->instructions.items[move->from->written_at[channel] - 1].saturates = true;
    move->instruction->saturates = !can;
}

/* Whether each channel of the value goes to just one place, and could lie there. */
static bool
moves_all(const struct move *move)
{
    unsigned moved = 0;
    FOR_EACH_CHANNEL (channel, move->instruction->mask) {
        unsigned source = source_of(move, channel);
        if (moved & BIT(source) || (move->from->is_pinned && source != channel))
            return false;
        moved |= BIT(source);
    }
    return moved == move->from->live;
}

/* Whether the target can take what every way into a phi brings: all those ways end at the move, and
 * no later round of a loop makes the move again. */
static bool
can_take_phi(const struct move *move)
{
    tgsi_file file = move->to->name.file;
    if (file == TGSI_OUT)
        return move->depth == 0 && move->from->born > move->seen_at;
    return file == TGSI_JOINED && move->from->born > move->loop;
}

/* For a target that holds something else before the move, or after it. */
static bool
can_write_earlier(const struct move *move)
{
    const tgsi_register *from = move->from, *to = move->to;
    bool is_phi = from->name.file == TGSI_JOINED;
    bool is_plain_output = to->name.file == TGSI_OUT && !to->takes_moves && !to->name.has_outer;
    if (is_plain_output ? from->reads > 1 || from->is_temporary
                        : !tgsi_is_virtual(to) || from->last > move->position)
        return false;
    FOR_EACH_CHANNEL (channel, move->instruction->mask) {
        uint32_t made_at = is_phi ? from->born : from->written_at[source_of(move, channel)];
        if ((!is_phi && made_at < move->block) || to->read_at[channel] > made_at ||
            to->written_at[channel] > made_at)
            return false;
    }
    return !is_phi || can_take_phi(move);
}

static void
merge(const struct move *move)
{
    tgsi_register *from = move->from, *to = move->to;
    FOR_EACH_CHANNEL (channel, move->instruction->mask) {
        from->channels[source_of(move, channel)] = (uint8_t)channel;
        to->written_at[channel] = to->name.file == TGSI_VALUE
                                      ? from->written_at[source_of(move, channel)]
                                      : move->position;
    }
    from->home = to;
    to->born = to->born ? MIN(to->born, from->born) : from->born;
    to->reads += from->reads - 1;
    to->last = MAX(to->last, from->last);
    to->is_pinned |= from->is_pinned;
    to->is_temporary |= from->is_temporary;
    *move->instruction = (tgsi_instruction){.opcode = TGSI_NOP};
}

static void
try_to_drop(tgsi_code *code, struct move *move)
{
    tgsi_lane lane = tgsi_first_used(&move->instruction->operands[0]);
    move->from = tgsi_register_of(lane);
    if (!move->from || move->from->name.file > TGSI_JOINED || move->from->home || lane.is_negated ||
        lane.is_absolute)
        return;
    if (move->instruction->saturates)
        saturate_earlier(code, move);
    if (!move->instruction->saturates && moves_all(move) &&
        ((move->to->name.file == TGSI_VALUE && move->from->name.file == TGSI_VALUE) ||
         can_write_earlier(move)))
        merge(move);
}

static void
note_accesses(const tgsi_instruction *instruction, uint32_t position)
{
    for (unsigned i = 0; i < instruction->operand_count * (unsigned)TGSI_WIDTH; i++) {
        tgsi_lane lane = instruction->operands[i / TGSI_WIDTH].lanes[i % TGSI_WIDTH];
        if (tgsi_register_of(lane))
            lane.in->read_at[lane.channel] = position;
    }
    FOR_EACH_CHANNEL (channel, instruction->mask)
        instruction->target->written_at[channel] = position;
    if (instruction->target && !instruction->target->born)
        instruction->target->born = position;
}

void
tgsi_coalesce(tgsi_code *code)
{
    VECTOR(uint32_t) outer_loops = {0};
    VECTOR_RESERVE(code->arena, &outer_loops, 1);
    for (struct move move = {.position = 1}; move.position <= code->instructions.count;
         move.position++) {
        tgsi_instruction *instruction = move.instruction =
            &code->instructions.items[move.position - 1];
        move.to = instruction->target;
        if (instruction->opcode == TGSI_MOV)
            try_to_drop(code, &move);
        note_accesses(instruction, move.position);
        if (instruction->opcode == TGSI_BGNLOOP) {
            VECTOR_PUSH(code->arena, &outer_loops, move.loop);
            move.loop = move.position;
        } else if (instruction->opcode == TGSI_ENDLOOP) {
            move.loop = outer_loops.items[--outer_loops.count];
        }
        move.depth +=
            (uint32_t)tgsi_has(instruction, TGSI_OPENS) - tgsi_has(instruction, TGSI_CLOSES);
        move.block = tgsi_has(instruction, TGSI_ENDS_BLOCK) ? move.position : move.block;
        if (instruction->opcode == TGSI_EMIT || instruction->opcode == TGSI_BARRIER ||
            instruction->opcode == TGSI_MEMBAR)
            move.seen_at = move.position;
    }
    tgsi_rename(code);
}
