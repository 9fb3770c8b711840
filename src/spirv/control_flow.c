/* From the markers of structured control flow to blocks and branches. */
#include "spirv/encoder.h"

enum { DEEPEST_NESTING = 1023, MOST_CASES = 16383 }; /* SPIR-V's limits */

void
spirv_label(struct encoder *encoder, spirv_id label)
{
    spirv_emit(encoder, SECTION_BODY, SpvOpLabel, &label, 1);
    encoder->is_in_block = true;
    encoder->block = label;
    encoder->line_file = 0;
    encoder->last_select.condition = 0;
}

static void
end_block(struct encoder *encoder, SpvOp op, const uint32_t *operands, size_t count)
{
    spirv_emit(encoder, SECTION_BODY, op, operands, count);
    encoder->is_in_block = false;
}

/* Starts a block. The current one, unless it has ended in a jump, goes on to `target`. */
static void
branch_and_label(struct encoder *encoder, spirv_id target, spirv_id label)
{
    if (encoder->is_in_block)
        end_block(encoder, SpvOpBranch, &target, 1);
    spirv_label(encoder, label);
}

static struct construct *
innermost(const struct encoder *encoder)
{
    return &VECTOR_LAST(&encoder->constructs);
}

static struct construct *
open_construct(struct encoder *encoder)
{
    struct construct construct =
        encoder->constructs.count ? *innermost(encoder) : (struct construct){0};
    if (encoder->constructs.count == DEEPEST_NESTING)
        report_fatal(encoder->diagnostics, CODE_LIMIT, encoder->place,
                     "control flow is nested deeper than SPIR-V allows");
    construct.merge = spirv_new_id(encoder);
    VECTOR_PUSH(encoder->arena, &encoder->constructs, construct);
    return innermost(encoder);
}

static void
close_construct(struct encoder *encoder)
{
    spirv_id merge = innermost(encoder)->merge;
    encoder->constructs.count--;
    branch_and_label(encoder, merge, merge);
}

static void
branch_on(struct encoder *encoder, const ssa_value *marker, spirv_id taken, spirv_id other)
{
    end_block(encoder, SpvOpBranchConditional,
              WORDS(operand_id(encoder, marker, 0), marker->is_negated ? other : taken,
                    marker->is_negated ? taken : other));
}

/* Of two that contradict each other, SPIR-V takes only one. */
static uint32_t
selection_control(const ssa_value *opener)
{
    return opener->hints & IR_HINT_DONT_FLATTEN ? SpvSelectionControlDontFlattenMask
           : opener->hints & IR_HINT_FLATTEN    ? SpvSelectionControlFlattenMask
                                                : SpvSelectionControlMaskNone;
}

/* The counts that the target has, and that no other hint contradicts, as a set of ir_loop_count. */
static unsigned
usable_counts(const struct encoder *encoder, unsigned hints)
{
    unsigned counts = encoder->options.version >= 14   ? BIT(IR_PARTIAL_COUNT + 1) - 1
                      : encoder->options.version >= 11 ? BIT(IR_DEPENDENCY_LENGTH)
                                                       : 0;
    if (hints & IR_HINT_DEPENDENCY_INFINITE)
        counts &= ~BIT(IR_DEPENDENCY_LENGTH);
    return hints & IR_HINT_DONT_UNROLL ? counts & ~(BIT(IR_PEEL_COUNT) | BIT(IR_PARTIAL_COUNT))
                                       : counts;
}

static void
emit_loop_merge(struct encoder *encoder, const struct construct *loop)
{
    const ir_hints *hints = loop->opener->loop_hints;
    uint32_t words[3 + IR_LOOP_COUNTS] = {loop->merge, loop->continue_target}, *control = &words[2];
    *control = hints->flags & IR_HINT_DONT_UNROLL ? SpvLoopControlDontUnrollMask
               : hints->flags & IR_HINT_UNROLL    ? SpvLoopControlUnrollMask
                                                  : 0;
    if (hints->flags & IR_HINT_DEPENDENCY_INFINITE && encoder->options.version >= 11)
        *control |= SpvLoopControlDependencyInfiniteMask;
    size_t size = 3;
    for (ir_loop_count count = 0; count < IR_LOOP_COUNTS; count++) {
        if (hints->counts[count] && usable_counts(encoder, hints->flags) & BIT(count)) {
            *control |= SpvLoopControlDependencyLengthMask << count;
            words[size++] = hints->counts[count];
        }
    }
    if (hints->flags & IR_HINT_WAIT_QUEUES) {
        spirv_require(encoder, SpvCapabilityMultipleWaitQueuesQCOM);
        *control |= SpvLoopControlMultipleWaitQueuesQCOMMask;
        words[size++] = hints->counts[IR_MAX_WAIT_QUEUES];
    }
    spirv_emit(encoder, SECTION_BODY, SpvOpLoopMerge, words, size);
}

static void
open_if(struct encoder *encoder, const ssa_value *value)
{
    struct construct *construct = open_construct(encoder);
    spirv_id then = spirv_new_id(encoder);
    construct->next = value->has_else ? spirv_new_id(encoder) : construct->merge;
    spirv_emit(encoder, SECTION_BODY, SpvOpSelectionMerge,
               WORDS(construct->merge, selection_control(value)));
    branch_on(encoder, value, then, construct->next);
    spirv_label(encoder, then);
}

static void
open_loop(struct encoder *encoder, const ssa_value *value)
{
    struct construct *loop = open_construct(encoder);
    loop->header = spirv_new_id(encoder);
    loop->continue_target = spirv_new_id(encoder);
    loop->break_target = loop->merge;
    branch_and_label(encoder, loop->header, loop->header);
    loop->first_phi = encoder->sections[SECTION_BODY].count;
    loop->phi_count = 0;
    loop->opener = value;
    encoder->is_in_header = true;
}

/* The header's own branch can be the loop's test, or the one to the continue target. */
static void
close_header(struct encoder *encoder, ssa_kind next)
{
    const struct construct *loop = innermost(encoder);
    encoder->is_in_header = false;
    emit_loop_merge(encoder, loop);
    if (next != SSA_BREAK_IF && next != SSA_CONTINUING) {
        spirv_id body = spirv_new_id(encoder);
        branch_and_label(encoder, body, body);
        if (encoder->debug)
            spirv_describe_place(encoder);
    }
}

/* What comes round to a loop's phi has no id yet, so the ssa_id holds its place. */
spirv_id
spirv_phi(struct encoder *encoder, const ssa_value *phi)
{
    spirv_id type = spirv_type(encoder, phi->type);
    if (encoder->is_in_header) {
        innermost(encoder)->phi_count++;
        return spirv_compute(encoder, SpvOpPhi, type,
                             WORDS(operand_id(encoder, phi, 0), operand_id(encoder, phi, 1),
                                   operand_of(encoder, phi, 2), 0));
    }
    uint32_t base = encoder->scratch.count;
    push_operands(encoder, phi);
    return spirv_compute_pushed(encoder, SpvOpPhi, type, base);
}

static void
complete_phis(struct encoder *encoder, const struct construct *loop)
{
    enum { ROUND_VALUE = 5, ROUND_EDGE, PHI_WORDS };
    uint32_t *words = encoder->sections[SECTION_BODY].items + loop->first_phi;
    for (uint32_t i = 0; i < loop->phi_count; i++, words += PHI_WORDS) {
        words[ROUND_VALUE] = encoder->values[words[ROUND_VALUE]].id;
        words[ROUND_EDGE] = encoder->block;
    }
}

static void
close_loop(struct encoder *encoder, const ssa_value *value)
{
    const struct construct *loop = innermost(encoder);
    complete_phis(encoder, loop);
    if (value->operand_count)
        branch_on(encoder, value, loop->header, loop->merge);
    else
        end_block(encoder, SpvOpBranch, &loop->header, 1);
    close_construct(encoder);
}

static void
break_if(struct encoder *encoder, const ssa_value *value)
{
    spirv_id next = spirv_new_id(encoder);
    branch_on(encoder, value, innermost(encoder)->break_target, next);
    spirv_label(encoder, next);
}

/* The cases get neighbouring labels, so that each SSA_CASE only has to count on. */
static void
open_switch(struct encoder *encoder, const ssa_value *value)
{
    struct construct *choice = open_construct(encoder);
    uint32_t base = encoder->scratch.count;
    choice->break_target = choice->merge;
    choice->next = encoder->id_bound;
    spirv_push(encoder, operand_id(encoder, value, 0));
    spirv_push(encoder, choice->merge);
    IR_FOR_EACH_AS (ir_case, branch, value->cases) {
        spirv_id label = spirv_new_id(encoder);
        if (branch->is_default)
            encoder->scratch.items[base + 1] = label;
        /* A label beside `default` says nothing more. */
        for (const ir_instruction *literal = branch->labels.first; literal && !branch->is_default;
             literal = literal->next) {
            spirv_push(encoder, (uint32_t)((const ir_constant *)literal)->values[0].u);
            spirv_push(encoder, label);
        }
    }
    if (encoder->scratch.count - base > 2 + 2 * MOST_CASES)
        report_fatal(encoder->diagnostics, CODE_LIMIT, encoder->place,
                     "SPIR-V allows a switch %d cases at most", MOST_CASES);
    spirv_emit(encoder, SECTION_BODY, SpvOpSelectionMerge,
               WORDS(choice->merge, selection_control(value)));
    spirv_emit_pushed(encoder, SECTION_BODY, SpvOpSwitch, base);
    encoder->is_in_block = false;
}

static void
open_case(struct encoder *encoder)
{
    spirv_id label = innermost(encoder)->next++;
    branch_and_label(encoder, label, label);
}

static void
encode_return(struct encoder *encoder, const ssa_value *value)
{
    if (value->operand_count)
        end_block(encoder, SpvOpReturnValue, WORDS(operand_id(encoder, value, 0)));
    else
        end_block(encoder, SpvOpReturn, NULL, 0);
}

static void
encode_marker(struct encoder *encoder, const ssa_value *value)
{
    switch (value->kind) {
    case SSA_IF:
        open_if(encoder, value);
        break;
    case SSA_ELSE:
        branch_and_label(encoder, innermost(encoder)->merge, innermost(encoder)->next);
        break;
    case SSA_LOOP:
        open_loop(encoder, value);
        break;
    case SSA_CONTINUING:
        branch_and_label(encoder, innermost(encoder)->continue_target,
                         innermost(encoder)->continue_target);
        break;
    case SSA_END_LOOP:
        close_loop(encoder, value);
        break;
    case SSA_SWITCH:
        open_switch(encoder, value);
        break;
    case SSA_CASE:
        open_case(encoder);
        break;
    case SSA_BREAK:
        end_block(encoder, SpvOpBranch, &innermost(encoder)->break_target, 1);
        break;
    case SSA_BREAK_IF:
        break_if(encoder, value);
        break;
    case SSA_CONTINUE:
        end_block(encoder, SpvOpBranch, &innermost(encoder)->continue_target, 1);
        break;
    case SSA_RETURN:
        encode_return(encoder, value);
        break;
    case SSA_DISCARD:
        end_block(encoder, SpvOpKill, NULL, 0);
        break;
    case SSA_TERMINATE:
        if (encoder->options.version < 16)
            spirv_require_extension(encoder, "SPV_KHR_terminate_invocation");
        end_block(encoder, SpvOpTerminateInvocation, NULL, 0);
        break;
    case SSA_EXIT:
        spirv_intrinsic(encoder, value);
        encoder->is_in_block = false;
        break;
    case SSA_UNREACHABLE:
        end_block(encoder, SpvOpUnreachable, NULL, 0);
        break;
    default:
        close_construct(encoder);
        break;
    }
}

spirv_id
spirv_control_flow(struct encoder *encoder, const ssa_value *value)
{
    if (encoder->is_in_header)
        close_header(encoder, value->kind);
    spirv_id from = encoder->block;
    encode_marker(encoder, value);
    return from;
}
