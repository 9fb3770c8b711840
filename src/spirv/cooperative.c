/* The rows of ir/cooperative.def that are more than their operands in order. */
#include "ir/cooperative.h"
#include "spirv/encoder.h"

RARE_FILE

spirv_id
spirv_matrix_length(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_id matrix = spirv_type(encoder, operand_value(encoder, value, 0)->type);
    return spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, value->type), &matrix, 1);
}

/* ---- Conversions */

/* A spirv_type is taken for a real, which is what new hardware keeps adding. */
static SpvOp
conversion_for(const ir_type *from, const ir_type *to)
{
    if (!(from->class_bits & IR_INTEGERS))
        return !(to->class_bits & IR_INTEGERS) ? SpvOpFConvert
               : ir_is_signed(to)              ? SpvOpConvertFToS
                                               : SpvOpConvertFToU;
    if (!(to->class_bits & IR_INTEGERS))
        return ir_is_signed(from) ? SpvOpConvertSToF : SpvOpConvertUToF;
    if (ir_bit_size(from->base) == ir_bit_size(to->base))
        return SpvOpBitcast;
    return ir_is_signed(from) || ir_bit_size(from->base) > ir_bit_size(to->base) ? SpvOpSConvert
                                                                                 : SpvOpUConvert;
}

static spirv_id
convert(struct encoder *encoder, SpvOp op, spirv_id matrix, const ir_type *to)
{
    const ir_type *component = ir_component_type(to);
    /* This one gives only unsigned numbers. */
    if (op == SpvOpUConvert && ir_is_signed(component)) {
        const ir_type *magnitude = ir_scalar_type(ir_unsigned_base(component->base));
        matrix = spirv_compute(encoder, op, spirv_matrix_type(encoder, to, magnitude), &matrix, 1);
        op = SpvOpBitcast;
    }
    return spirv_compute(encoder, op, spirv_type(encoder, to), &matrix, 1);
}

spirv_id
spirv_convert_matrix(struct encoder *encoder, const ssa_value *value, unsigned opcode UNUSED)
{
    const ir_type *from = operand_value(encoder, value, 0)->type, *to = value->type;
    bool is_same = ir_component_type(from) == ir_component_type(to);
    SpvOp op = conversion_for(ir_component_type(from), ir_component_type(to));
    if (ir_changes_use(from, to) || is_same) {
        spirv_satisfy(encoder, &ir_intrinsic_infos[INTRINSIC_COOPERATIVE_TRANSPOSE].needs,
                      "this conversion");
        op = is_same || op == SpvOpBitcast ? SpvOpCooperativeMatrixConvertNV : op;
    }
    spirv_id id = convert(encoder, op, operand_id(encoder, value, 0), to);
    if (value->op == IR_OP_COOPERATIVE_SATURATE)
        DECORATE(encoder, id, SpvDecorationSaturatedToLargestFloat8NormalConversionEXT);
    return id;
}

/* ---- Intrinsics. Each of these pushes the operands. */

static uint32_t
number_at(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return (uint32_t)operand_value(encoder, value, index)->constant->u;
}

static void
push_first(struct encoder *encoder, const ssa_value *value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        spirv_push(encoder, operand_id(encoder, value, i));
}

static void
push_memory_operands(struct encoder *encoder, const ssa_value *value)
{
    uint32_t words[3] = {SpvMemoryAccessMaskNone};
    size_t count = spirv_memory_operands(encoder, operand_of(encoder, value, 0),
                                         value->type == &ir_void_type, words);
    spirv_append(encoder, &encoder->scratch, words, MAX(count, 1));
}

static void
push_transfer(struct encoder *encoder, const ssa_value *value)
{
    const ssa_value *layout = operand_value(encoder, value, value->operand_count - 2);
    if (layout->kind == SSA_CONSTANT &&
        (layout->constant->u == SpvCooperativeMatrixLayoutRowBlockedInterleavedARM ||
         layout->constant->u == SpvCooperativeMatrixLayoutColumnBlockedInterleavedARM))
        spirv_require(encoder, SpvCapabilityCooperativeMatrixLayoutsARM);
    push_operands(encoder, value);
    push_memory_operands(encoder, value);
}

/* A bit says of each of A, B, C and the result that its integers are signed. */
static void
push_mul_add(struct encoder *encoder, const ssa_value *value)
{
    uint32_t mask = number_at(encoder, value, 3);
    for (uint32_t i = 0; i < 4; i++) {
        const ir_type *matrix = i < 3 ? operand_value(encoder, value, i)->type : value->type;
        mask |= ir_component_type(matrix)->class_bits & IR_SIGNED_INTEGERS ? BIT(i) : 0;
    }
    push_first(encoder, value, 3);
    if (mask)
        spirv_push(encoder, mask);
}

static void
push_reduce(struct encoder *encoder, const ssa_value *value)
{
    spirv_append(encoder, &encoder->scratch,
                 WORDS(operand_id(encoder, value, 0), number_at(encoder, value, 1),
                       operand_id(encoder, value, 2)));
}

/* The function stands second. */
static void
push_per_element(struct encoder *encoder, const ssa_value *value)
{
    uint32_t last = value->operand_count - 1;
    push_first(encoder, value, 1);
    spirv_push(encoder, operand_id(encoder, value, last));
    for (uint32_t i = 1; i < last; i++)
        spirv_push(encoder, operand_id(encoder, value, i));
}

/* A mask says which of a view and two functions follow. */
static void
push_tensor(struct encoder *encoder, const ssa_value *value)
{
    enum { FIXED = 3, VIEW = BIT(0), DECODE = BIT(1), DECODE_VECTOR = BIT(2) };
    uint32_t mask = 0;
    for (uint32_t i = FIXED; i < value->operand_count; i++)
        mask |= operand_value(encoder, value, i)->kind != SSA_FUNCTION ? VIEW
                : mask & DECODE                                        ? DECODE_VECTOR
                                                                       : DECODE;
    if (mask & DECODE)
        spirv_require(encoder, SpvCapabilityCooperativeMatrixBlockLoadsNV);
    if (mask & DECODE_VECTOR)
        spirv_require(encoder, SpvCapabilityCooperativeMatrixDecodeVectorNV);
    push_first(encoder, value, FIXED);
    push_memory_operands(encoder, value);
    spirv_push(encoder, mask);
    for (uint32_t i = FIXED; i < value->operand_count; i++)
        spirv_push(encoder, operand_id(encoder, value, i));
}

/* A bit says of the vector, which SPIR-V counts as B, and of the result that they are signed. */
static void
push_vector_product(struct encoder *encoder, const ssa_value *value)
{
    enum { B_IS_SIGNED = BIT(1), RESULT_IS_SIGNED = BIT(3) };
    uint32_t mask =
        (operand_value(encoder, value, 0)->type->class_bits & IR_SIGNED_INTEGERS ? B_IS_SIGNED
                                                                                 : 0) |
        (value->type->class_bits & IR_SIGNED_INTEGERS ? RESULT_IS_SIGNED : 0);
    push_operands(encoder, value);
    if (mask)
        spirv_push(encoder, mask);
}

/* An element is made available or visible as a texel is, by the same bits further down the mask. */
static void
push_tensor_access(struct encoder *encoder, const ssa_value *value)
{
    enum {
        SHIFT = 6,
        OF_COHERENCE = SpvTensorOperandsMakeElementAvailableARMMask |
                       SpvTensorOperandsMakeElementVisibleARMMask |
                       SpvTensorOperandsNonPrivateElementARMMask
    };
    uint32_t of_mask = value->intrinsic->signature.count - 1U;
    ir_flags flags = operand_flags(encoder, value, 0);
    struct coherence coherence =
        spirv_texel_coherence(encoder, flags, value->type == &ir_void_type);
    uint32_t mask = number_at(encoder, value, of_mask) | (coherence.mask >> SHIFT & OF_COHERENCE) |
                    (flags & IR_FLAG_NONTEMPORAL ? SpvTensorOperandsNontemporalARMMask : 0);
    push_first(encoder, value, of_mask);
    if (mask)
        spirv_push(encoder, mask);
    if (mask & IR_TENSOR_HAS_DEFAULT)
        spirv_push(encoder, operand_id(encoder, value, of_mask + 1));
    if (coherence.scope)
        spirv_push(encoder, coherence.scope);
}

void
spirv_push_cooperative_operands(struct encoder *encoder, const ssa_value *value)
{
    switch (value->intrinsic->id) {
    case INTRINSIC_COOPERATIVE_LOAD:
    case INTRINSIC_COOPERATIVE_STORE:
        push_transfer(encoder, value);
        break;
    case INTRINSIC_COOPERATIVE_MUL_ADD:
        push_mul_add(encoder, value);
        break;
    case INTRINSIC_COOPERATIVE_REDUCE:
        push_reduce(encoder, value);
        break;
    case INTRINSIC_COOPERATIVE_PER_ELEMENT:
        push_per_element(encoder, value);
        break;
    case INTRINSIC_TENSOR_LOAD:
    case INTRINSIC_TENSOR_STORE:
        push_tensor(encoder, value);
        break;
    case INTRINSIC_NV_MATRIX_LOAD:
    case INTRINSIC_NV_MATRIX_STORE:
    case INTRINSIC_VECTOR_LOAD:
    case INTRINSIC_VECTOR_STORE:
        push_operands(encoder, value);
        push_memory_operands(encoder, value);
        break;
    case INTRINSIC_VECTOR_MUL:
    case INTRINSIC_VECTOR_MUL_ADD:
        push_vector_product(encoder, value);
        break;
    case INTRINSIC_TENSOR_READ:
    case INTRINSIC_TENSOR_WRITE:
        push_tensor_access(encoder, value);
        break;
    default:
        push_operands(encoder, value);
    }
}
