/* Barriers, fences and the interlock. */
#include "spirv/invocations.h"

static spirv_id
ordering(struct encoder *encoder, unsigned memory)
{
    /* Counters lie in buffers too, but SPIR-V names them apart. */
    if (memory & BUFFERS && encoder->has_counters)
        memory |= SpvMemorySemanticsAtomicCounterMemoryMask;
    return spirv_word(encoder, memory ? SpvMemorySemanticsAcquireReleaseMask | memory : 0);
}

/* In a tessellation shader it covers the outputs, which needs no semantics. */
spirv_id
spirv_control_barrier(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    bool is_compute = encoder->shader->stage == GLIR_STAGE_COMPUTE;
    spirv_id execution = spirv_word(encoder, SpvScopeWorkgroup);
    spirv_id scope = spirv_word(encoder, is_compute ? SpvScopeWorkgroup : SpvScopeInvocation);
    spirv_emit(encoder, SECTION_BODY, (SpvOp)opcode,
               WORDS(execution, scope, ordering(encoder, is_compute ? SHARED : 0)));
    return 0;
}

spirv_id
spirv_subgroup_barrier(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    spirv_id scope = spirv_word(encoder, SpvScopeSubgroup);
    spirv_emit(encoder, SECTION_BODY, SpvOpControlBarrier,
               WORDS(scope, scope, ordering(encoder, opcode)));
    return 0;
}

static spirv_id
fence(struct encoder *encoder, SpvScope within, unsigned memory)
{
    spirv_id scope = spirv_word(encoder, within);
    spirv_emit(encoder, SECTION_BODY, SpvOpMemoryBarrier, WORDS(scope, ordering(encoder, memory)));
    return 0;
}

spirv_id
spirv_device_fence(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    return fence(encoder, SpvScopeDevice, opcode);
}

spirv_id
spirv_workgroup_fence(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    return fence(encoder, SpvScopeWorkgroup, opcode);
}

spirv_id
spirv_subgroup_fence(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    return fence(encoder, SpvScopeSubgroup, opcode);
}

/* The capability goes with the execution mode. */
spirv_id
spirv_interlock(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    encoder->has_interlock = true;
    spirv_emit(encoder, SECTION_BODY, (SpvOp)opcode, NULL, 0);
    return 0;
}
