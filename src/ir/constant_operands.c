/* What the constant operands of each kind of intrinsic must be. The checker and the validator ask.
 */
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
ir_constant_operand_fault(const ir_intrinsic_info *info, const ir_rvalue *operand)
{
    switch ((ir_constraint)info->constraint) {
    case ANY_CONSTANT:
        return ir_is_constant_leaf(operand) ? NULL : "this must be a constant expression";
    case AN_ORDERING:
        return ir_as_constant(operand)
                   ? ir_ordering_fault(info->id, ir_as_constant(operand)->values)
                   : "scopes and semantics must be constants";
    case A_STREAM: /* how many there are is for the driver to say */
        return ir_as_constant(operand) ? NULL : "the stream must be a constant";
    case A_CLUSTER_SIZE:
        return is_cluster_size(operand) ? NULL
                                        : "the cluster's size must be a constant power of two";
    case A_CORNER:
        return is_constant_up_to(operand, 2) ? NULL : "the vertex must be a constant from 0 to 2";
    case QUAD_OFFSETS:
        return is_constant_up_to(operand, 3) ? NULL : "the offsets must be constants from 0 to 3";
    case LANE_MASKS:
        return is_constant_up_to(operand, 31) ? NULL : "the masks must be constants from 0 to 31";
    case AN_INTERSECTION:
    case A_PAYLOAD:
    case CALLABLE_DATA:
    case ATTRIBUTES:
        return ir_as_constant(operand)
                   ? NULL
                   : "this must be a constant expression, and no specialization constant";
    case AN_INVOCATION: /* only the encoder knows the version of SPIR-V */
        break;
    }
    return NULL;
}
