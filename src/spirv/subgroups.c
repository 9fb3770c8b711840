/* Ballots, reads, reductions and scans across a subgroup. */
#include "spirv/invocations.h"

/* These instructions have the scope first, and may have one word before or after the operands. */
static uint32_t
push_scope(struct encoder *encoder)
{
    spirv_id scope = spirv_word(encoder, SpvScopeSubgroup);
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, scope);
    return base;
}

static spirv_id
finish(struct encoder *encoder, const ssa_value *value, unsigned opcode, uint32_t base)
{
    return spirv_compute_pushed(encoder, (SpvOp)opcode, spirv_type(encoder, value->type), base);
}

spirv_id
spirv_in_subgroup(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t base = push_scope(encoder);
    push_operands(encoder, value);
    return finish(encoder, value, opcode, base);
}

spirv_id
spirv_broadcast(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    ssa_kind index = operand_value(encoder, value, 1)->kind;
    if (encoder->options.version < 15 && index != SSA_CONSTANT && index != SSA_SPECIALIZATION)
        report_error(encoder->diagnostics, encoder->place,
                     "the invocation to broadcast from must be a constant before SPIR-V 1.5, which "
                     "--target-env=vulkan1.2 gives");
    return spirv_in_subgroup(encoder, value, opcode);
}

spirv_id
spirv_quad_swap(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t base = push_scope(encoder);
    push_operands(encoder, value);
    spirv_push(encoder, spirv_word(encoder, value->op - IR_OP_SUBGROUP_SWAP_HORIZONTAL));
    return finish(encoder, value, opcode, base);
}

static spirv_id
combine(struct encoder *encoder, const ssa_value *value, unsigned opcode, SpvGroupOperation how)
{
    uint32_t base = push_scope(encoder);
    spirv_push(encoder, how);
    push_operands(encoder, value);
    return finish(encoder, value, opcode, base);
}

spirv_id
spirv_reduce(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return combine(encoder, value, opcode, SpvGroupOperationReduce);
}

spirv_id
spirv_inclusive_scan(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return combine(encoder, value, opcode, SpvGroupOperationInclusiveScan);
}

spirv_id
spirv_exclusive_scan(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return combine(encoder, value, opcode, SpvGroupOperationExclusiveScan);
}

spirv_id
spirv_clustered_reduce(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return combine(encoder, value, opcode, SpvGroupOperationClusteredReduce);
}

/* The instruction gives a uvec4, and the operation its first 64 bits. */
spirv_id
spirv_low_words(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_id four =
        spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, ir_vector_type(IR_BASE_UINT, 4)),
                      WORDS(operand_id(encoder, value, 0)));
    spirv_id two = spirv_compute(encoder, SpvOpVectorShuffle,
                                 spirv_type(encoder, ir_vector_type(IR_BASE_UINT, 2)),
                                 WORDS(four, four, 0, 1));
    return spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, value->type), &two, 1);
}
