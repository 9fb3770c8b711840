/* The barriers whose scopes and semantics depend on the stage, or are operands. */
#include "ir/ordering.h"
#include "spirv/encoder.h"

spirv_id
spirv_semantics(struct encoder *encoder, unsigned memory)
{
    /* Counters lie in buffers too, but SPIR-V names them apart. */
    if (memory & IR_OF_BUFFERS && encoder->has_counters)
        memory |= SpvMemorySemanticsAtomicCounterMemoryMask;
    return spirv_word(encoder, memory ? SpvMemorySemanticsAcquireReleaseMask | memory : 0);
}

/* In a tessellation shader it covers the outputs, which only Vulkan's memory model has to say. */
void
spirv_control_barrier(struct encoder *encoder)
{
    bool has_workgroups = ir_stage_in(encoder->shader->stage, WITH_WORKGROUPS);
    spirv_id execution = spirv_word(encoder, SpvScopeWorkgroup);
    unsigned memory = has_workgroups                    ? IR_OF_SHARED
                      : spirv_has_vulkan_model(encoder) ? IR_OF_OUTPUTS
                                                        : 0;
    spirv_id scope = spirv_word(encoder, memory ? SpvScopeWorkgroup : SpvScopeInvocation);
    spirv_emit(encoder, SECTION_BODY, SpvOpControlBarrier,
               WORDS(execution, scope, spirv_semantics(encoder, memory)));
}

static spirv_id
execution_scope(struct encoder *encoder, SpvScope scope)
{
    if (!ir_stage_in(encoder->shader->stage, WITH_BARRIERS) &&
        (scope != SpvScopeSubgroup || encoder->options.version < 13))
        report_fatal(
            encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
            "in this stage, a barrier can only wait for gl_ScopeSubgroup, which needs SPIR-V 1.3");
    return spirv_word(encoder, scope);
}

void
spirv_ordered_barrier(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ir_scalar *given = operand_value(encoder, value, 0)->constant;
    uint32_t base = encoder->scratch.count,
             semantics = ir_paired_semantics(given[IR_ORDERING_SEMANTICS]);
    if (ir_has_execution_scope(value->intrinsic->id))
        spirv_push(encoder, execution_scope(encoder, (SpvScope)given[IR_ORDERING_OTHER].u));
    spirv_push(encoder,
               spirv_memory_scope(encoder, (SpvScope)given[IR_ORDERING_SCOPE].u, semantics));
    spirv_push(encoder, spirv_word(encoder, semantics));
    spirv_emit_pushed(encoder, SECTION_BODY, (SpvOp)opcode, base);
}
