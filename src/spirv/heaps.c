/*
 * SPV_EXT_descriptor_heap. The arrays of a heap are no variables in SPIR-V. The heap is one without
 * a type, and each access says what it takes that for.
 */
#include "spirv/encoder.h"

RARE_FILE

spirv_id
spirv_untyped_pointer_type(struct encoder *encoder, SpvStorageClass storage)
{
    return spirv_define_once(encoder, SpvOpTypeUntypedPointerKHR, 0, WORDS(storage));
}

static spirv_id
heap_of(struct encoder *encoder, const ir_variable *array)
{
    bool has_samplers =
        array->mode == IR_MODE_SAMPLER_HEAP || array->type->element->kind == IR_TYPE_SAMPLER_STATE;
    spirv_id *heap =
        &encoder->variable_of_mode[has_samplers ? IR_MODE_SAMPLER_HEAP : IR_MODE_RESOURCE_HEAP];
    if (*heap)
        return *heap;
    *heap = spirv_define(encoder, SECTION_GLOBALS, SpvOpUntypedVariableKHR,
                         spirv_untyped_pointer_type(encoder, SpvStorageClassUniformConstant),
                         WORDS(SpvStorageClassUniformConstant));
    spirv_name(encoder, *heap, has_samplers ? "sampler_heap" : "resource_heap");
    DECORATE(encoder, *heap, SpvDecorationBuiltIn,
             has_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT);
    if (encoder->options.version >= 14)
        spirv_append(encoder, &encoder->interface, heap, 1);
    return *heap;
}

static void
require_heaps(struct encoder *encoder)
{
    static const ir_needs needs = {SpvCapabilityDescriptorHeapEXT, 13, NULL};
    spirv_require_target(encoder, false, "descriptor heap");
    spirv_require(encoder, SpvCapabilityUntypedPointersKHR);
    spirv_satisfy(encoder, &needs, "a descriptor heap");
}

static spirv_id
descriptor_type(struct encoder *encoder, const ssa_value *array, const struct encoded *pointer)
{
    const ir_type *element = array->type->element;
    return ir_is_block(element)
               ? spirv_define_once(encoder, SpvOpTypeBufferEXT, 0, WORDS(pointer->storage))
               : spirv_type_variant(encoder, element, pointer->variant);
}

static spirv_id
size_of(struct encoder *encoder, spirv_id descriptor)
{
    return spirv_define_once(encoder, SpvOpConstantSizeOfEXT,
                             spirv_type(encoder, ir_scalar_type(IR_BASE_UINT)), &descriptor, 1);
}

spirv_id
spirv_descriptor_size(struct encoder *encoder, const ssa_value *value, unsigned opcode UNUSED)
{
    require_heaps(encoder);
    return size_of(encoder, descriptor_type(encoder, operand_value(encoder, value, 0),
                                            &encoder->values[operand_of(encoder, value, 0)]));
}

/* The type of the array as the heap has it. With a stride of one, that is just bytes. */
static spirv_id
array_type(struct encoder *encoder, const ssa_value *array, const struct encoded *pointer)
{
    uint32_t stride = array->variable->qualifiers.layout[IR_LAYOUT_STRIDE];
    if (stride == 1)
        spirv_require_base(encoder, IR_BASE_UINT8);
    spirv_id element = stride == 1 ? spirv_type(encoder, ir_scalar_type(IR_BASE_UINT8))
                                   : descriptor_type(encoder, array, pointer);
    union map_value *known =
        spirv_look_up(encoder, SpvOpTypeRuntimeArray, 0, WORDS(element, stride));
    if (known->number)
        return (spirv_id)known->number;
    spirv_id step = stride == 1 ? 0
                    : stride    ? spirv_word(encoder, stride)
                                : size_of(encoder, element);
    spirv_id id = spirv_define(encoder, SECTION_GLOBALS, SpvOpTypeRuntimeArray, 0, &element, 1);
    if (step)
        spirv_emit(encoder, SECTION_DECORATIONS, SpvOpDecorateId,
                   WORDS(id, SpvDecorationArrayStrideIdEXT, step));
    else
        DECORATE(encoder, id, SpvDecorationArrayStride, 1);
    spirv_look_up(encoder, SpvOpTypeRuntimeArray, 0, WORDS(element, stride))->number = id;
    return id;
}

void
spirv_enter_heap(struct encoder *encoder, const ssa_value *array, spirv_id index,
                 struct encoded *pointer)
{
    require_heaps(encoder);
    const ir_type *element = array->type->element;
    spirv_id type = array_type(encoder, array, pointer);
    spirv_id heap = heap_of(encoder, array->variable);
    pointer->id = spirv_compute(encoder, SpvOpUntypedAccessChainKHR,
                                spirv_untyped_pointer_type(encoder, SpvStorageClassUniformConstant),
                                WORDS(type, heap, index));
    spirv_mark_nonuniform(encoder, pointer->id, pointer->flags);
    spirv_require_small_storage(encoder, element, pointer->storage, false);
    pointer->is_untyped = pointer->storage == SpvStorageClassUniformConstant;
    if (pointer->is_untyped)
        return;
    spirv_id to_block = spirv_pointer_type(encoder, pointer->storage, spirv_type(encoder, element));
    pointer->id = spirv_compute(encoder, SpvOpBufferPointerEXT, to_block, &pointer->id, 1);
    spirv_mark_nonuniform(encoder, pointer->id, pointer->flags);
}
