/* Arrays of resources whose index or size is only known at run time. */
#include "spirv/encoder.h"

void
spirv_mark_nonuniform(struct encoder *encoder, spirv_id id, ir_flags flags)
{
    if (!(flags & IR_FLAG_NONUNIFORM))
        return;
    spirv_require(encoder, SpvCapabilityShaderNonUniform);
    DECORATE(encoder, id, SpvDecorationNonUniform);
}

spirv_id
spirv_nonuniform_index(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_id id = spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, value->type),
                                WORDS(operand_id(encoder, value, 0)));
    spirv_mark_nonuniform(encoder, id, IR_FLAG_NONUNIFORM);
    return id;
}

struct indexing {
    SpvCapability nonuniform, dynamic;
};

/* Vulkan has always let the other kinds be indexed, and has no need of their capabilities. */
static struct indexing
indexing_of(const ir_type *resource, ir_mode mode)
{
    bool is_image = resource->kind == IR_TYPE_IMAGE;
    if (!ir_is_opaque(resource))
        return (struct indexing){ir_mode_is_buffer(mode)
                                     ? SpvCapabilityStorageBufferArrayNonUniformIndexing
                                     : SpvCapabilityUniformBufferArrayNonUniformIndexing,
                                 SpvCapabilityShader};
    if (resource->kind == IR_TYPE_ACCELERATION_STRUCTURE)
        return (struct indexing){SpvCapabilityShader, SpvCapabilityShader};
    if (resource->kind == IR_TYPE_TENSOR)
        return (struct indexing){SpvCapabilityStorageTensorArrayNonUniformIndexingARM,
                                 SpvCapabilityStorageTensorArrayDynamicIndexingARM};
    if (resource->kind == IR_TYPE_SUBPASS)
        return (struct indexing){SpvCapabilityInputAttachmentArrayNonUniformIndexing,
                                 SpvCapabilityInputAttachmentArrayDynamicIndexing};
    if (resource->dimension == IR_DIM_BUFFER && is_image)
        return (struct indexing){SpvCapabilityStorageTexelBufferArrayNonUniformIndexing,
                                 SpvCapabilityStorageTexelBufferArrayDynamicIndexing};
    if (resource->dimension == IR_DIM_BUFFER)
        return (struct indexing){SpvCapabilityUniformTexelBufferArrayNonUniformIndexing,
                                 SpvCapabilityUniformTexelBufferArrayDynamicIndexing};
    return (struct indexing){is_image ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                      : SpvCapabilitySampledImageArrayNonUniformIndexing,
                             SpvCapabilityShader};
}

void
spirv_require_indexing(struct encoder *encoder, const ir_variable *array, bool is_nonuniform)
{
    struct indexing indexing = indexing_of(ir_without_arrays(array->type), array->mode);
    spirv_require(encoder,
                  is_nonuniform ? indexing.nonuniform : SpvCapabilityRuntimeDescriptorArray);
    spirv_require(encoder, indexing.dynamic);
}

void
spirv_require_dynamic_indexing(struct encoder *encoder, const ir_type *opaque)
{
    spirv_require(encoder, indexing_of(opaque, IR_MODE_UNIFORM).dynamic);
}
