/* Adding instructions, and bringing their operands into a form that the machine takes. */
#include "tgsi/code.h"
#include "util/limits.h"

RARE_FILE

enum {
    TAKES_REALS = TGSI_TAKES_REALS,
    GIVES_REALS = TGSI_GIVES_REALS,
    ON_REALS = TAKES_REALS | GIVES_REALS,
    GIVES_WIDE = TGSI_GIVES_WIDE,
    TO_TEMPORARY = TGSI_TO_TEMPORARY,
    HAS_EFFECT = TGSI_HAS_EFFECT,
    ATOMIC = HAS_EFFECT | TO_TEMPORARY,
    FLOW = HAS_EFFECT | TGSI_ENDS_BLOCK,
    OPENS = TGSI_OPENS,
    CLOSES = TGSI_CLOSES,
};

const tgsi_opcode_info tgsi_opcode_infos[TGSI_OPCODE_COUNT] = {
#define X(name, shape, traits) {#name, TGSI_SHAPE_##shape, traits},
    TGSI_OPCODES(X)
#undef X
};

/* ---- One instruction */

static bool
is_one_operand(tgsi_vector vector)
{
    for (uint32_t i = 1; i < vector.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (!tgsi_go_together(vector.lanes[i], vector.lanes[j]))
                return false;
        }
    }
    return true;
}

tgsi_vector
tgsi_copy(tgsi_code *code, tgsi_vector from)
{
    tgsi_vector copy = tgsi_new_like(code, TGSI_VALUE, from);
    tgsi_move(code, copy, from);
    return copy;
}

tgsi_vector
tgsi_gather(tgsi_code *code, tgsi_vector vector)
{
    return is_one_operand(vector) ? vector : tgsi_copy(code, vector);
}

static tgsi_lane
address_for(tgsi_lane lane)
{
    return tgsi_register_of(lane) ? lane.in->name.address : (tgsi_lane){0};
}

/* virglrenderer takes every index from ADDR[0].x, so an instruction can have only one address. */
static tgsi_vector
make_legal(tgsi_code *code, tgsi_opcode opcode, tgsi_vector operand, tgsi_lane *address)
{
    operand = tgsi_gather(code, operand);
    tgsi_lane lane = operand.lanes[0];
    for (uint32_t i = 1; !lane.kind && i < operand.count; i++)
        lane = operand.lanes[i];
    tgsi_lane own = address_for(lane);
    bool is_modified = lane.is_negated || lane.is_absolute;
    if ((is_modified && !(tgsi_opcode_infos[opcode].traits & TAKES_REALS)) ||
        (own.kind && address->kind && !tgsi_are_same(own, *address)))
        return tgsi_copy(code, operand);
    if (own.kind)
        *address = own;
    return operand;
}

static void
load_address(tgsi_code *code, tgsi_lane address)
{
    if (!address.kind || tgsi_are_same(address, code->address))
        return;
    tgsi_register *target = tgsi_named(code, &(tgsi_name){.file = TGSI_ADDR});
    tgsi_emit(code, TGSI_UARL, tgsi_channels(code, target, 1),
              TGSI_OPERANDS(tgsi_scalar(code, address)));
    code->address = address;
    code->address_depth = code->depth;
}

/* A scalar fills the operand, and a double does so twice. */
static tgsi_operand
arrange(tgsi_code *code, tgsi_opcode opcode, tgsi_vector target, tgsi_vector vector)
{
    tgsi_operand operand = {.is_double = vector.lanes[0].is_wide};
    tgsi_vector words = tgsi_words(code, vector);
    for (unsigned i = 0; i < TGSI_WIDTH; i++) {
        if (tgsi_shape_of(opcode) != TGSI_SHAPE_EACH && (vector.count == 1 || i < words.count))
            operand.lanes[i] = words.lanes[i % words.count];
        else if (tgsi_shape_of(opcode) == TGSI_SHAPE_EACH && i < target.count)
            operand.lanes[target.lanes[i].channel] = tgsi_lane_at(words, i);
    }
    return operand;
}

static void
note_target(tgsi_code *code, tgsi_instruction *instruction, tgsi_vector target)
{
    tgsi_register *in = instruction->target = target.lanes[0].in;
    for (uint32_t i = 0; i < target.count; i++)
        instruction->mask |= BIT(target.lanes[i].channel);
    tgsi_shape shape = tgsi_shape_of(instruction->opcode);
    in->is_pinned |= shape >= TGSI_SHAPE_FIXED;
    in->is_temporary |= tgsi_has(instruction, TGSI_TO_TEMPORARY) || shape == TGSI_SHAPE_DOUBLE;
    if (in->name.file == TGSI_VALUE && shape == TGSI_SHAPE_EACH && target.count == in->width)
        in->definition = code->instructions.count + 1;
    if (in == tgsi_register_of(code->address))
        code->address = (tgsi_lane){0};
}

/* The address stays known within an `if`, and after one that has left it alone. */
static void
end_block(tgsi_code *code, const tgsi_instruction *instruction)
{
    bool closes = tgsi_has(instruction, TGSI_CLOSES);
    if (instruction->opcode == TGSI_BGNLOOP || (closes && code->address_depth == code->depth))
        code->address = (tgsi_lane){0};
    code->depth += (uint32_t)tgsi_has(instruction, TGSI_OPENS) - closes;
    code->block++;
}

tgsi_instruction *
tgsi_emit(tgsi_code *code, tgsi_opcode opcode, tgsi_vector target, const tgsi_vector *operands,
          unsigned count)
{
    if (code->instructions.count >= LIMIT_TGSI_INSTRUCTIONS)
        report_fatal(code->diagnostics, CODE_LIMIT, code->place,
                     "for the target 'tgsi', a shader can have %d instructions at most",
                     LIMIT_TGSI_INSTRUCTIONS);
    tgsi_instruction instruction = {.opcode = opcode,
                                    .operand_count = (uint8_t)count,
                                    .operands = ARENA_ARRAY(code->arena, tgsi_operand, count)};
    target = tgsi_words(code, target);
    tgsi_lane address = target.count ? address_for(target.lanes[0]) : (tgsi_lane){0};
    for (unsigned i = 0; i < count; i++)
        instruction.operands[i] =
            arrange(code, opcode, target, make_legal(code, opcode, operands[i], &address));
    load_address(code, address);
    instruction.is_precise = code->is_precise && opcode != TGSI_MOV &&
                             tgsi_has(&instruction, TGSI_GIVES_REALS | TGSI_GIVES_WIDE);
    if (target.count)
        note_target(code, &instruction, target);
    if (tgsi_has(&instruction, TGSI_ENDS_BLOCK))
        end_block(code, &instruction);
    VECTOR_PUSH(code->arena, &code->instructions, instruction);
    return &VECTOR_LAST(&code->instructions);
}

void
tgsi_mark(tgsi_code *code, tgsi_opcode opcode)
{
    tgsi_emit(code, opcode, tgsi_nothing, NULL, 0);
}

void
tgsi_open_if(tgsi_code *code, tgsi_vector condition)
{
    tgsi_emit(code, TGSI_UIF, tgsi_nothing, &condition, 1);
}

/* ---- An instruction for each group of lanes that go together */

/* Of the lanes in `left`, as bits: the first, and those that go with it in all the vectors. */
static unsigned
first_group(const tgsi_vector *vectors, unsigned count, unsigned left)
{
    unsigned first = (unsigned)__builtin_ctz(left), group = left;
    for (unsigned lane = first + 1; lane < TGSI_WIDTH; lane++) {
        for (unsigned i = 0; group & BIT(lane) && i < count; i++) {
            if (!tgsi_go_together(tgsi_lane_at(vectors[i], first), tgsi_lane_at(vectors[i], lane)))
                group &= ~BIT(lane);
        }
    }
    return group;
}

static tgsi_vector
pick(tgsi_code *code, tgsi_vector vector, unsigned group)
{
    tgsi_lane *lanes = tgsi_new_lanes(code, TGSI_WIDTH);
    uint32_t count = 0;
    for (unsigned lane = 0; lane < TGSI_WIDTH; lane++) {
        if (group & BIT(lane))
            lanes[count++] = tgsi_lane_at(vector, lane);
    }
    return (tgsi_vector){lanes, count};
}

static tgsi_instruction *
emit_for(tgsi_code *code, tgsi_opcode opcode, unsigned group, tgsi_vector target,
         const tgsi_vector *operands, unsigned count)
{
    tgsi_vector picked[TGSI_MOST_OPERANDS];
    for (unsigned i = 0; i < count; i++)
        picked[i] = pick(code, operands[i], group);
    return tgsi_emit(code, opcode, pick(code, target, group), picked, count);
}

/* Takes four words at most. */
static void
move_words(tgsi_code *code, tgsi_vector to, tgsi_vector from, bool saturates)
{
    unsigned left = 0;
    for (unsigned i = 0; i < to.count; i++) {
        /* The passes rely on a virtual register being written. */
        bool is_needless =
            !from.lanes[i].kind || (from.lanes[i].is_undefined && !tgsi_is_virtual(to.lanes[i].in));
        if (!is_needless && !tgsi_are_same(to.lanes[i], from.lanes[i]))
            left |= BIT(i);
    }
    for (unsigned group; left; left &= ~group) {
        unsigned first = (unsigned)__builtin_ctz(left);
        const tgsi_register *source = tgsi_register_of(from.lanes[first]);
        bool is_alone = to.lanes[first].in->is_awkward || (source && source->is_awkward);
        group = is_alone ? BIT(first) : first_group(TGSI_OPERANDS(to, from), left);
        emit_for(code, is_alone ? TGSI_COPY : TGSI_MOV, group, to, &from, 1)->saturates = saturates;
    }
}

void
tgsi_move(tgsi_code *code, tgsi_vector to, tgsi_vector from)
{
    to = tgsi_words(code, to);
    from = tgsi_words(code, from);
    for (uint32_t at = 0; at < to.count; at += TGSI_WIDTH) {
        uint32_t count = MIN(to.count - at, TGSI_WIDTH);
        move_words(code, tgsi_slice(to, at, count), tgsi_slice(from, at, count), false);
    }
}

tgsi_vector
tgsi_saturate(tgsi_code *code, tgsi_vector vector)
{
    tgsi_vector result = tgsi_new_like(code, TGSI_VALUE, vector);
    move_words(code, result, vector, true);
    return result;
}

/* The moves that gather the operand, less those that coalescing is likely to take out again. */
static unsigned
cost_to_gather(tgsi_vector operand)
{
    unsigned cost = 0;
    for (unsigned left = is_one_operand(operand) ? 0 : BIT(operand.count) - 1, group; left;
         left &= ~group) {
        group = first_group(&operand, 1, left);
        tgsi_lane lane = operand.lanes[__builtin_ctz(left)];
        cost += !tgsi_register_of(lane) || lane.in->name.file != TGSI_VALUE || lane.in->is_pinned ||
                lane.is_negated || lane.is_absolute || lane.in->width != __builtin_popcount(group);
    }
    return cost;
}

static bool
is_better_split(const tgsi_vector *operands, unsigned count, unsigned lanes)
{
    unsigned split = 0, whole = 1;
    for (unsigned left = BIT(lanes) - 1; left; left &= ~first_group(operands, count, left))
        split++;
    for (unsigned i = 0; i < count; i++)
        whole += cost_to_gather(operands[i]);
    return split > 1 && split <= whole;
}

static tgsi_vector
apply_to_doubles(tgsi_code *code, tgsi_opcode opcode, const tgsi_vector *operands, unsigned count,
                 unsigned lanes)
{
    tgsi_lane *results = tgsi_new_lanes(code, lanes);
    for (unsigned i = 0; i < lanes; i++) {
        tgsi_vector result =
            tgsi_new(code, TGSI_VALUE, 1, tgsi_opcode_infos[opcode].traits & GIVES_WIDE);
        emit_for(code, opcode, BIT(i), result, operands, count);
        results[i] = result.lanes[0];
    }
    return (tgsi_vector){results, lanes};
}

tgsi_vector
tgsi_apply(tgsi_code *code, tgsi_opcode opcode, const tgsi_vector *operands, unsigned count)
{
    tgsi_shape shape = tgsi_shape_of(opcode);
    unsigned lanes = 1;
    for (unsigned i = 0; shape != TGSI_SHAPE_DOT && i < count; i++)
        lanes = MAX(lanes, operands[i].count);
    if (shape == TGSI_SHAPE_DOUBLE)
        return apply_to_doubles(code, opcode, operands, count, lanes);
    tgsi_vector result = tgsi_new(code, TGSI_VALUE, lanes, false);
    if (shape == TGSI_SHAPE_DOT ||
        (shape == TGSI_SHAPE_EACH && !is_better_split(operands, count, lanes))) {
        tgsi_emit(code, opcode, result, operands, count);
        return result;
    }
    for (unsigned left = BIT(lanes) - 1, group; left; left &= ~group) {
        group = shape == TGSI_SHAPE_SCALAR ? left & -left : first_group(operands, count, left);
        emit_for(code, opcode, group, result, operands, count);
    }
    return result;
}

tgsi_opcode
tgsi_definition(tgsi_code *code, tgsi_vector vector, tgsi_vector operands[TGSI_MOST_OPERANDS])
{
    tgsi_lane lane = vector.lanes[0];
    if (!tgsi_register_of(lane) || !lane.in->definition || !is_one_operand(vector) ||
        lane.is_wide || lane.is_negated || lane.is_absolute)
        return TGSI_NOP;
    const tgsi_instruction *instruction = &code->instructions.items[lane.in->definition - 1];
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        tgsi_lane *lanes = tgsi_new_lanes(code, vector.count);
        for (uint32_t j = 0; j < vector.count; j++)
            lanes[j] = instruction->operands[i].lanes[vector.lanes[j].channel];
        operands[i] = (tgsi_vector){lanes, vector.count};
    }
    return instruction->is_precise ? TGSI_NOP : instruction->opcode;
}
