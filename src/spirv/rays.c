/* Where the instructions of ray tracing differ from the intrinsics that they stand for. */
#include "ir/rays.h"
#include "spirv/encoder.h"

/* A ray tracing stage has brought a capability that includes the type. */
void
spirv_require_acceleration_structures(struct encoder *encoder)
{
    if (!ir_stage_in(encoder->shader->stage, IN_RAYS))
        spirv_require(encoder, SpvCapabilityRayQueryKHR);
}

/* On the block, where glslc puts it, though SPV_EXT_shader_invocation_reorder speaks of variables.
 */
void
spirv_decorate_hit_record(struct encoder *encoder, spirv_id block, ir_flags flags)
{
    bool is_nv = flags & IR_FLAG_NV_HIT_RECORD;
    spirv_require(encoder, is_nv ? SpvCapabilityShaderInvocationReorderNV
                                 : SpvCapabilityShaderInvocationReorderEXT);
    DECORATE(encoder, block,
             is_nv ? SpvDecorationHitObjectShaderRecordBufferNV
                   : SpvDecorationHitObjectShaderRecordBufferEXT);
}

spirv_id
spirv_scene_at(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (encoder->shader->has_property[IR_PROPERTY_NV_RAY_TRACING])
        spirv_require(encoder, SpvCapabilityRayTracingKHR);
    return spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, value->type),
                         WORDS(operand_id(encoder, value, 0)));
}

static spirv_id
operand_for(struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    const ir_intrinsic_info *info = value->intrinsic;
    if (ir_passing_at(info, index) != IR_PASS_CONSTANT)
        return operand_id(encoder, value, index);
    ir_scalar constant = *operand_value(encoder, value, index)->constant;
    if (info->constraint == AN_INTERSECTION)
        return spirv_word(encoder, constant.u
                                       ? SpvRayQueryIntersectionRayQueryCommittedIntersectionKHR
                                       : SpvRayQueryIntersectionRayQueryCandidateIntersectionKHR);
    return encoder->globals[ir_ray_data_at(encoder->shader, info, constant)->number];
}

void
spirv_push_ray_operands(struct encoder *encoder, const ssa_value *value)
{
    enum { HINT_OPERANDS = 2 };
    uint32_t count = value->operand_count - (value->intrinsic->traits & RETURNS_LAST ? 1 : 0);
    uint32_t hint = value->intrinsic->traits & HINT_GOES_LAST ? count - 1 - HINT_OPERANDS : count;
    for (uint32_t i = 0; i < count; i++)
        spirv_push(encoder, operand_for(encoder, value,
                                        i < hint    ? i
                                        : i == hint ? count - 1
                                                    : i - 1));
}
