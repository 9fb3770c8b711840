/*
 * Dead code, channel by channel. A value is read only after it is written, so one walk from the end
 * finds it all. What can be written again may be read the next time round, and is kept whole.
 */
#include "tgsi/code.h"

RARE_FILE

static unsigned
needed_channels(const tgsi_instruction *instruction, bool needs_address)
{
    const tgsi_register *target = instruction->target;
    switch (target->name.file) {
    case TGSI_VALUE: {
        bool is_whole = tgsi_shape_of(instruction->opcode) >= TGSI_SHAPE_WHOLE;
        unsigned needed = instruction->mask & target->live;
        return is_whole && (needed || tgsi_has(instruction, TGSI_HAS_EFFECT)) ? instruction->mask
                                                                              : needed;
    }
    case TGSI_MUTABLE:
        return target->is_read ? instruction->mask : 0;
    case TGSI_ADDR:
        return needs_address ? instruction->mask : 0;
    default:
        return instruction->mask;
    }
}

/* Returns whether it has an address. */
static bool
note_operand(const tgsi_instruction *instruction, tgsi_operand *operand, uint32_t position)
{
    tgsi_register *in = tgsi_register_of(tgsi_first_used(operand));
    for (unsigned i = 0; i < TGSI_WIDTH; i++) {
        if (tgsi_shape_of(instruction->opcode) == TGSI_SHAPE_EACH && !(instruction->mask & BIT(i)))
            operand->lanes[i] = (tgsi_lane){0};
        if (in && operand->lanes[i].kind)
            in->live |= BIT(operand->lanes[i].channel);
    }
    if (in && in->reads++ == 0)
        in->last = position;
    return in && in->name.address.kind;
}

void
tgsi_sweep(tgsi_code *code)
{
    bool needs_address = false;
    for (uint32_t position = code->instructions.count; position > 0; position--) {
        tgsi_instruction *instruction = &code->instructions.items[position - 1];
        if (instruction->target) {
            instruction->mask = (uint8_t)needed_channels(instruction, needs_address);
            if (!instruction->mask) {
                *instruction = (tgsi_instruction){TGSI_NOP};
                continue;
            }
            instruction->target->live |= instruction->mask;
            needs_address &= instruction->opcode != TGSI_UARL;
            needs_address |= instruction->target->name.address.kind != TGSI_UNUSED;
        }
        for (unsigned i = 0; i < instruction->operand_count; i++)
            needs_address |= note_operand(instruction, &instruction->operands[i], position);
    }
}
