/*
 * In GLSL's memory model, `coherent` and `volatile` are decorations. In Vulkan's they are operands
 * of each load and store.
 */
#include "spirv/encoder.h"

/* Where the target lacks a scope, a wider one gives all that was asked for. */
spirv_id
spirv_memory_scope(struct encoder *encoder, SpvScope scope, bool has_semantics)
{
    bool has_workgroups = ir_stage_in(
        encoder->shader->stage, spirv_has_vulkan_model(encoder) ? WITH_BARRIERS : WITH_WORKGROUPS);
    bool has_shader_calls = ir_stage_in(encoder->shader->stage, IN_RAYS) &&
                            !encoder->shader->has_property[IR_PROPERTY_NV_RAY_TRACING];
    if (scope == SpvScopeInvocation && has_semantics)
        scope = SpvScopeSubgroup;
    if (scope == SpvScopeSubgroup && encoder->options.version < 13)
        scope = SpvScopeWorkgroup;
    if ((scope == SpvScopeWorkgroup && !has_workgroups) ||
        (scope == SpvScopeShaderCallKHR && !has_shader_calls))
        scope = spirv_widest_scope(encoder);
    if (scope == SpvScopeDevice && spirv_has_vulkan_model(encoder))
        spirv_require(encoder, SpvCapabilityVulkanMemoryModelDeviceScope);
    return spirv_word(encoder, scope);
}

SpvScope
spirv_widest_scope(const struct encoder *encoder)
{
    return spirv_has_vulkan_model(encoder) ? SpvScopeQueueFamily : SpvScopeDevice;
}

/* 0 if it is not coherent. */
static spirv_id
scope_of(struct encoder *encoder, ir_flags flags)
{
    if (!(flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE)))
        return 0;
    SpvScope scope = flags & IR_FLAG_DEVICE_COHERENT                 ? SpvScopeDevice
                     : flags & (IR_FLAG_COHERENT | IR_FLAG_VOLATILE) ? SpvScopeQueueFamily
                     : flags & IR_FLAG_WORKGROUP_COHERENT            ? SpvScopeWorkgroup
                     : flags & IR_FLAG_SHADER_CALL_COHERENT          ? SpvScopeShaderCallKHR
                                                                     : SpvScopeSubgroup;
    return spirv_memory_scope(encoder, scope, true);
}

struct masks {
    uint32_t publishes, nonprivate, is_volatile;
};

static struct coherence
coherence_of(struct encoder *encoder, ir_flags flags, struct masks masks)
{
    spirv_id scope = scope_of(encoder, flags);
    return (struct coherence){(scope ? masks.publishes : 0) |
                                  (scope || flags & IR_FLAG_NONPRIVATE ? masks.nonprivate : 0) |
                                  (flags & IR_FLAG_VOLATILE ? masks.is_volatile : 0),
                              scope};
}

struct coherence
spirv_pointer_coherence(struct encoder *encoder, const struct encoded *pointer, bool writes)
{
    const struct coherence plain = {0}, only_volatile = {SpvMemoryAccessVolatileMask, 0};
    bool is_addressed = pointer->storage == SpvStorageClassPhysicalStorageBuffer;
    /* The qualifier may be that of the reference, which has no decoration to say it. */
    if (!spirv_has_vulkan_model(encoder))
        return is_addressed && pointer->flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE)
                   ? only_volatile
                   : plain;
    if (pointer->storage == SpvStorageClassInput)
        return pointer->flags & IR_FLAG_VOLATILE ? only_volatile : plain;
    bool is_shared = pointer->storage == SpvStorageClassWorkgroup;
    if (!is_shared &&
        (!pointer->variant.packing || pointer->storage == SpvStorageClassPushConstant ||
         pointer->storage == SpvStorageClassShaderRecordBufferKHR || pointer->is_untyped))
        return plain;
    return coherence_of(encoder, is_shared ? IR_FLAG_WORKGROUP_COHERENT : pointer->flags,
                        (struct masks){writes ? SpvMemoryAccessMakePointerAvailableMask
                                              : SpvMemoryAccessMakePointerVisibleMask,
                                       SpvMemoryAccessNonPrivatePointerMask,
                                       SpvMemoryAccessVolatileMask});
}

struct coherence
spirv_texel_coherence(struct encoder *encoder, ir_flags flags, bool writes)
{
    struct coherence coherence = coherence_of(
        encoder, spirv_has_vulkan_model(encoder) ? flags : 0,
        (struct masks){writes ? SpvImageOperandsMakeTexelAvailableMask
                              : SpvImageOperandsMakeTexelVisibleMask,
                       SpvImageOperandsNonPrivateTexelMask, SpvImageOperandsVolatileTexelMask});
    /* It is only a hint, which earlier versions do without. */
    if (flags & IR_FLAG_NONTEMPORAL && encoder->options.version >= 16)
        coherence.mask |= SpvImageOperandsNontemporalMask;
    return coherence;
}
