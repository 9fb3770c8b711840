/*
 * Dead code, channel by channel. Only what a loop carries is read before it is written, and that is
 * kept whole. So one walk from the end finds all the rest.
 */
#include "tgsi/code.h"

RARE_FILE

static unsigned
needed_channels(const tgsi_instruction *instruction, bool needs_address, uint32_t block)
{
    const tgsi_register *target = instruction->target;
    switch (target->name.file) {
    case TGSI_VALUE:
    case TGSI_JOINED: {
        bool is_whole = tgsi_shape_of(instruction->opcode) >= TGSI_SHAPE_WHOLE;
        unsigned needed = instruction->mask & target->live;
        return is_whole && (needed || tgsi_has(instruction, TGSI_HAS_EFFECT)) ? instruction->mask
                                                                              : needed;
    }
    case TGSI_OUT:
        return instruction->mask & ~(target->block == block ? target->overwritten : 0U);
    case TGSI_ADDR:
        return needs_address ? instruction->mask : 0;
    default:
        return instruction->mask;
    }
}

/* Returns its register, or NULL. */
static const tgsi_register *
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
    return in;
}

typedef VECTOR(tgsi_instruction *) instruction_stack;

/* Drops the end of an `if` that has become empty, too. `kept` has what follows, the nearest last.
 */
static bool
opens_nothing(const tgsi_instruction *instruction, instruction_stack *kept)
{
    bool is_if = instruction->opcode == TGSI_UIF;
    if ((!is_if && instruction->opcode != TGSI_ELSE) || !kept->count ||
        VECTOR_LAST(kept)->opcode != TGSI_ENDIF)
        return false;
    if (is_if)
        *kept->items[--kept->count] = (tgsi_instruction){.opcode = TGSI_NOP};
    return true;
}

void
tgsi_sweep(tgsi_code *code)
{
    instruction_stack kept = {0};
    bool needs_address = false;
    uint32_t block = 1; /* a new one begins wherever an output may be seen */
    for (uint32_t position = code->instructions.count; position > 0; position--) {
        tgsi_instruction *instruction = &code->instructions.items[position - 1];
        tgsi_register *target = instruction->target;
        instruction->mask =
            target ? (uint8_t)needed_channels(instruction, needs_address, block) : 0;
        if (target ? !instruction->mask : opens_nothing(instruction, &kept)) {
            *instruction = (tgsi_instruction){.opcode = TGSI_NOP};
            continue;
        }
        VECTOR_PUSH(code->arena, &kept, instruction);
        if (target) {
            target->live |= instruction->mask;
            target->overwritten =
                (target->block == block ? target->overwritten : 0) | instruction->mask;
            target->block = block;
            needs_address =
                (needs_address && instruction->opcode != TGSI_UARL) || target->name.address.kind;
        }
        block += tgsi_has(instruction, TGSI_ENDS_BLOCK);
        for (unsigned i = 0; i < instruction->operand_count; i++) {
            const tgsi_register *in =
                note_operand(instruction, &instruction->operands[i], position);
            needs_address |= in && in->name.address.kind;
            block += in && in->name.file == TGSI_OUT;
        }
    }
}
