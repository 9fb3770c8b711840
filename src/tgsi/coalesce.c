/*
 * Takes out moves. Where all of a value is moved, the instructions that make it can write the other
 * register in the first place. That is most of the moves that gather an operand, stand for a phi or
 * write an output.
 */
#include "tgsi/code.h"

RARE_FILE

struct move {
    tgsi_instruction *instruction;
    uint32_t position, block; /* where its block begins */
    tgsi_register *from, *to;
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
    bool can = move->from->reads == 1;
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

/* For a target that holds something else before the move, or after it. */
static bool
can_write_earlier(const struct move *move)
{
    const tgsi_register *from = move->from, *to = move->to;
    bool is_plain_output = to->name.file == TGSI_OUT && !to->takes_moves && !to->name.has_outer;
    if (is_plain_output ? from->reads > 1 || from->is_temporary
                        : to->name.file != TGSI_MUTABLE || from->last > move->position)
        return false;
    FOR_EACH_CHANNEL (channel, move->instruction->mask) {
        uint32_t made_at = from->written_at[source_of(move, channel)];
        if (made_at < move->block || to->read_at[channel] > made_at ||
            to->written_at[channel] > made_at)
            return false;
    }
    return true;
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
    to->reads += from->reads - 1;
    to->last = MAX(to->last, from->last);
    to->is_pinned |= from->is_pinned;
    to->is_temporary |= from->is_temporary;
    *move->instruction = (tgsi_instruction){TGSI_NOP};
}

static void
try_to_drop(tgsi_code *code, struct move *move)
{
    tgsi_lane lane = tgsi_first_used(&move->instruction->operands[0]);
    move->from = tgsi_register_of(lane);
    if (!move->from || move->from->name.file != TGSI_VALUE || move->from->home || lane.is_negated ||
        lane.is_absolute)
        return;
    if (move->instruction->saturates)
        saturate_earlier(code, move);
    if (!move->instruction->saturates && moves_all(move) &&
        (move->to->name.file == TGSI_VALUE || can_write_earlier(move)))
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
}

void
tgsi_coalesce(tgsi_code *code)
{
    for (uint32_t position = 1, block = 0; position <= code->instructions.count; position++) {
        tgsi_instruction *instruction = &code->instructions.items[position - 1];
        if (instruction->opcode == TGSI_MOV)
            try_to_drop(code,
                        &(struct move){instruction, position, block, NULL, instruction->target});
        note_accesses(instruction, position);
        if (tgsi_has(instruction, TGSI_ENDS_BLOCK))
            block = position;
    }
    tgsi_rename(code);
}
