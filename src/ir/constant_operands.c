#include "ir/constant_operands.h"

#include "ir/ordering.h"
#include "ir/specialization.h"

static bool
is_constant_up_to(const ir_rvalue *operand, uint64_t greatest)
{
    const ir_constant *constant = ir_as_constant(operand);
    bool fits = constant;
    for (unsigned i = 0; fits && i < operand->type->rows; i++)
        fits = constant->values[i].u <= greatest;
    return fits;
}

/* Whoever sets a specialisation constant answers for its value. */
static bool
is_cluster_size(const ir_rvalue *operand)
{
    if (!ir_as_constant(operand))
        return ir_is_constant_leaf(operand);
    uint64_t size = ir_as_constant(operand)->values[0].u;
    return size > 0 && (size & (size - 1)) == 0;
}

const char *
ir_constant_operand_fault(ir_op op, const ir_rvalue *operand)
{
    if (ir_op_has(op, IR_TRAIT_ORDERED))
        return ir_as_constant(operand) ? ir_ordering_fault(op, ir_as_constant(operand)->values)
                                       : "scopes and semantics must be constants";
    switch (op) {
    case IR_OP_EMIT_STREAM_VERTEX:
    case IR_OP_END_STREAM_PRIMITIVE:
        /* How many there are is for the driver to say. */
        return ir_as_constant(operand) ? NULL : "the stream must be a constant";
    case IR_OP_SWIZZLE_INVOCATIONS:
        return is_constant_up_to(operand, 3) ? NULL : "the offsets must be constants from 0 to 3";
    case IR_OP_SWIZZLE_MASKED:
        return is_constant_up_to(operand, 31) ? NULL : "the masks must be constants from 0 to 31";
    case IR_OP_SUBGROUP_BROADCAST:
    case IR_OP_SUBGROUP_QUAD_BROADCAST:
        return NULL; /* it depends on the version of SPIR-V */
    default:
        return is_cluster_size(operand) ? NULL
                                        : "the cluster's size must be a constant power of two";
    }
}
