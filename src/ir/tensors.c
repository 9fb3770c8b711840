/* The rules of GL_ARM_tensors, 8.X. */
#include "ir/cooperative.h"

RARE_FILE

static const char *
size_fault(const ir_type *tensor, const ir_rvalue *dimension)
{
    const ir_argument *rank = &tensor->arguments[IR_TENSOR_RANK];
    const ir_constant *known = ir_constant_of(dimension);
    return !known || rank->variable || known->values->u < rank->number
               ? NULL
               : "the dimension must be less than the tensor's rank";
}

static bool
are_coordinates(const ir_type *type, const ir_type *tensor)
{
    return ir_is_array(type) && !ir_is_unsized(type) &&
           type->element == ir_scalar_type(IR_BASE_UINT) &&
           (type->length_variable || ir_argument_may_be(tensor, IR_TENSOR_RANK, type->length));
}

static const char *
mask_fault(const ir_intrinsic *intrinsic, const ir_type *element)
{
    unsigned count = intrinsic->info->signature.count;
    const ir_constant *mask = ir_as_constant(ir_operand_at(intrinsic, count - 1));
    const ir_rvalue *fallback = ir_operand_at(intrinsic, count);
    if (!mask || mask->values->u & ~(uint64_t)(IR_TENSOR_NONTEMPORAL | IR_TENSOR_HAS_DEFAULT))
        return "the operands must be a constant that is made of gl_TensorOperands... values";
    if (!(mask->values->u & IR_TENSOR_HAS_DEFAULT))
        return fallback ? "only gl_TensorOperandsOutOfBoundsValueARM takes a further argument"
                        : NULL;
    if (!intrinsic->result)
        return "only a read takes gl_TensorOperandsOutOfBoundsValueARM";
    return fallback && fallback->type == element && ir_is_constant_leaf(fallback) &&
                   !fallback->base.next
               ? NULL
               : "gl_TensorOperandsOutOfBoundsValueARM needs a constant of an element's type after "
                 "it";
}

const char *
ir_tensor_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *tensor = ir_type_at(intrinsic, 0);
    if (tensor->kind != IR_TYPE_TENSOR)
        return "it needs a tensor";
    if (intrinsic->info->id == INTRINSIC_TENSOR_SIZE)
        return size_fault(tensor, ir_operand_at(intrinsic, 1));
    bool reads = intrinsic->info->id == INTRINSIC_TENSOR_READ;
    const ir_type *element = tensor->arguments[IR_TENSOR_ELEMENT].type,
                  *data = reads ? ir_result_type(intrinsic) : ir_type_at(intrinsic, 2);
    if (ir_flags_of(ir_operand_at(intrinsic, 0)) & (reads ? IR_FLAG_WRITEONLY : IR_FLAG_READONLY))
        return reads ? "the tensor is writeonly" : "the tensor is readonly";
    if (!are_coordinates(ir_type_at(intrinsic, 1), tensor))
        return "the coordinates must be an array with a 'uint' for each dimension";
    if ((ir_is_array(data) && !ir_is_unsized(data) ? data->element : data) != element)
        return "the data must be an element of the tensor, or an array of those";
    return mask_fault(intrinsic, element);
}
