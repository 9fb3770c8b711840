/* GL_EXT_descriptor_heap: arrays of resources that have no binding, and all lie over one heap. */
#include "glsl/check/heaps.h"

RARE_FILE

/* 4.4.5 and 4.4.6 */
static const char *
heap_fault(const struct qualifiers *qualifiers, const ir_type *type)
{
    const ir_qualifiers *given = &qualifiers->ir;
    uint32_t stride = given->layout[IR_LAYOUT_STRIDE];
    if (!qualifiers->is_in_heap)
        return "'descriptor_stride' needs 'descriptor_heap'";
    if (ir_has_layout(given, IR_LAYOUT_STRIDE) && (stride == 0 || stride & (stride - 1)))
        return "'descriptor_stride' must be a power of two";
    if (ir_has_layout(given, IR_LAYOUT_SET) || ir_has_layout(given, IR_LAYOUT_BINDING))
        return "what is in a heap has no 'set' or 'binding'";
    if (qualifiers->is_push_constant || qualifiers->is_shader_record || qualifiers->is_reference ||
        qualifiers->is_buffer_type)
        return "this kind of block has no descriptor, so it cannot be in a heap";
    if (!ir_is_array(type))
        return "what is in a heap must be an array";
    if (type->element->kind == IR_TYPE_SAMPLER)
        return "a heap has no combined samplers; make one of a texture and a 'sampler'";
    return ir_is_block(type->element) || type->element->class_bits & IR_DESCRIPTORS
               ? NULL
               : "a heap has no descriptors of this type";
}

bool
check_heap_array(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
                 source_place place)
{
    const char *fault = ir_is_error(type) ? NULL : heap_fault(qualifiers, type);
    if (fault)
        ERROR(checker, INVALID_LAYOUT, place, "%s", fault);
    return !fault;
}

void
finish_heap_array(struct checker *checker, ir_variable *array)
{
    if (ir_is_unsized(array->type))
        array->qualifiers.flags |= IR_FLAG_RUNTIME_SIZE;
    /* In GLSL's memory model these would be decorations of a variable, and SPIR-V gets none. */
    if (array->qualifiers.flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE))
        ir_set_property(checker->shader, IR_PROPERTY_VULKAN_MEMORY_MODEL, 1);
}
