/* From the markers of structured control flow to blocks and branches. */
#include "spirv/encoder.h"

enum { DEEPEST_NESTING = 1023, MOST_CASES = 16383 }; /* SPIR-V's limits */

void
spirv_label(struct encoder *encoder, spirv_id label)
{
    spirv_emit(encoder, SECTION_BODY, SpvOpLabel, &label, 1);
    encoder->is_in_block = true;
    encoder->line_file = 0;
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
        report_fatal(encoder->diagnostics, encoder->place,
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
open_if(struct encoder *encoder, const ssa_value *value)
{
    struct construct *construct = open_construct(encoder);
    spirv_id then = spirv_new_id(encoder);
    construct->next = value->has_else ? spirv_new_id(encoder) : construct->merge;
    spirv_emit(encoder, SECTION_BODY, SpvOpSelectionMerge,
               WORDS(construct->merge, SpvSelectionControlMaskNone));
    end_block(encoder, SpvOpBranchConditional,
              WORDS(operand_id(encoder, value, 0), then, construct->next));
    spirv_label(encoder, then);
}

static void
open_loop(struct encoder *encoder)
{
    struct construct *loop = open_construct(encoder);
    loop->header = spirv_new_id(encoder);
    loop->continue_target = spirv_new_id(encoder);
    loop->break_target = loop->merge;
    branch_and_label(encoder, loop->header, loop->header);
    spirv_emit(encoder, SECTION_BODY, SpvOpLoopMerge,
               WORDS(loop->merge, loop->continue_target, SpvLoopControlMaskNone));
    spirv_id body = spirv_new_id(encoder);
    branch_and_label(encoder, body, body);
}

static void
close_loop(struct encoder *encoder, const ssa_value *value)
{
    const struct construct *loop = innermost(encoder);
    if (value->operand_count)
        end_block(encoder, SpvOpBranchConditional,
                  WORDS(operand_id(encoder, value, 0), loop->header, loop->merge));
    else
        end_block(encoder, SpvOpBranch, &loop->header, 1);
    close_construct(encoder);
}

static void
break_if(struct encoder *encoder, const ssa_value *value)
{
    const spirv_id targets[] = {innermost(encoder)->break_target, spirv_new_id(encoder)};
    end_block(encoder, SpvOpBranchConditional,
              WORDS(operand_id(encoder, value, 0), targets[value->is_negated],
                    targets[!value->is_negated]));
    spirv_label(encoder, targets[1]);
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
        report_fatal(encoder->diagnostics, encoder->place,
                     "SPIR-V allows a switch %d cases at most", MOST_CASES);
    spirv_emit(encoder, SECTION_BODY, SpvOpSelectionMerge,
               WORDS(choice->merge, SpvSelectionControlMaskNone));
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

void
spirv_control_flow(struct encoder *encoder, const ssa_value *value)
{
    switch (value->kind) {
    case SSA_IF:
        open_if(encoder, value);
        break;
    case SSA_ELSE:
        branch_and_label(encoder, innermost(encoder)->merge, innermost(encoder)->next);
        break;
    case SSA_LOOP:
        open_loop(encoder);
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
    default:
        close_construct(encoder);
        break;
    }
}
