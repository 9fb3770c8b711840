/* Values that take several operations to build, and that several lowerings want. */
#include "ir/builder.h"

ir_rvalue *
ir_build_flat_index(ir_builder *builder, const ir_rvalue *part)
{
    if (!ir_selected_from(part))
        return ir_build_int(builder, 0);
    ir_rvalue *outer = ir_build_flat_index(builder, ir_selected_from(part));
    const ir_dereference_array *element = ir_as_dereference_array(part);
    if (!element)
        return outer;

    ir_rvalue *index = ir_build_convert(builder, element->index, IR_BASE_INT);
    if (ir_as_constant(outer) && ir_as_constant(outer)->values[0].i == 0)
        return index;
    ir_rvalue *length = ir_build_int(builder, (int32_t)element->array->type->length);
    ir_rvalue *start = ir_build_typed(builder, IR_OP_MUL, index->type,
                                      (ir_rvalue *[IR_MAX_OPERANDS]){outer, length});
    return ir_build_typed(builder, IR_OP_ADD, index->type,
                          (ir_rvalue *[IR_MAX_OPERANDS]){start, index});
}

ir_rvalue *
ir_build_mirrored(ir_builder *builder, ir_rvalue *vector, ir_rvalue *extent)
{
    ir_list parts = {0};
    vector = ir_keep(builder, vector);
    for (uint32_t i = 0; i < vector->type->rows; i++) {
        ir_rvalue *part = ir_build_part(builder, ir_reuse(builder, vector), i);
        if (i == 1)
            part = ir_build_typed(
                builder, extent ? IR_OP_SUB : IR_OP_NEG, part->type,
                (ir_rvalue *const[IR_MAX_OPERANDS]){extent ? extent : part, extent ? part : NULL});
        ir_append(&parts, part);
    }
    return ir_build_construct(builder, vector->type, parts);
}
