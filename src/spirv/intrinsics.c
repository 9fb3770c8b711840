/*
 * Intrinsics. Most are their row's instruction, with the operands that it implies around their own.
 * The few whose operands SPIR-V arranges otherwise go to atomics.c, barriers.c and textures.c.
 */
#include "ir/rays.h"
#include "spirv/encoder.h"

static void
push_implicit(struct encoder *encoder, ir_implicit_operand operand)
{
    switch ((ir_implicit_kind)operand.kind) {
    case IMPLICIT_NONE:
        break;
    case IMPLICIT_LITERAL:
        spirv_push(encoder, operand.value);
        break;
    case IMPLICIT_CONSTANT:
        spirv_push(encoder, spirv_word(encoder, operand.value));
        break;
    case IMPLICIT_MEMORY_SCOPE:
        spirv_push(encoder, spirv_memory_scope(encoder, operand.value, true));
        break;
    case IMPLICIT_WIDEST_SCOPE:
        spirv_push(encoder, spirv_memory_scope(encoder, spirv_widest_scope(encoder), true));
        break;
    case IMPLICIT_SEMANTICS:
        spirv_push(encoder, spirv_semantics(encoder, operand.value));
        break;
    case IMPLICIT_VARIABLE:
        if (encoder->variable_of_mode[operand.value])
            spirv_push(encoder, encoder->variable_of_mode[operand.value]);
        break;
    }
}

static void
push_own_operands(struct encoder *encoder, const ssa_value *value)
{
    const ir_intrinsic_info *info = value->intrinsic;
    if (info->traits & IS_COOPERATIVE) {
        spirv_push_cooperative_operands(encoder, value);
        return;
    }
    if (ir_takes_ray_data(info) || info->traits & (CHANGES_OBJECT | READS_OBJECT)) {
        spirv_push_ray_operands(encoder, value);
        return;
    }
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ssa_value *operand = operand_value(encoder, value, i);
        bool is_literal = ir_is_declared(info) && ir_passing_at(info, i) == IR_PASS_CONSTANT;
        spirv_push(encoder, is_literal
                                ? (uint32_t)ir_scalar_bits(*operand->constant, operand->type->base)
                                : operand_id(encoder, value, i));
    }
}

static spirv_id
encode_by_row(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ir_intrinsic_info *info = value->intrinsic;
    uint32_t base = encoder->scratch.count;
    if (info->set)
        spirv_append(encoder, &encoder->scratch, WORDS(0, opcode));
    for (size_t i = 0; i < COUNT_OF(info->before); i++)
        push_implicit(encoder, info->before[i]);
    push_own_operands(encoder, value);
    push_implicit(encoder, info->after);
    if (info->traits & RETURNS_LAST) {
        uint32_t last = value->operand_count - 1;
        spirv_id result = spirv_compute_pushed(
            encoder, (SpvOp)opcode, spirv_type(encoder, operand_value(encoder, value, last)->type),
            base);
        spirv_emit(encoder, SECTION_BODY, SpvOpStore,
                   WORDS(operand_id(encoder, value, last), result));
        return 0;
    }
    if (!info->set && ir_form_of(info->signature.result) == IR_FORM_VOID) {
        spirv_emit_pushed(encoder, SECTION_BODY, (SpvOp)opcode, base);
        return 0;
    }
    spirv_id type = spirv_type(encoder, value->type);
    spirv_id set = info->set ? spirv_instruction_set(encoder, info->set) : 0;
    if (set)
        encoder->scratch.items[base] = set;
    return spirv_compute_pushed(encoder, set ? SpvOpExtInst : (SpvOp)opcode, type, base);
}

/* The instruction gives a uvec4, and ballotARB() its first 64 bits. */
static spirv_id
encode_ballot(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_id four =
        spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, ir_vector_type(IR_BASE_UINT, 4)),
                      WORDS(operand_id(encoder, value, 0)));
    spirv_id two = spirv_compute(encoder, SpvOpVectorShuffle,
                                 spirv_type(encoder, ir_vector_type(IR_BASE_UINT, 2)),
                                 WORDS(four, four, 0, 1));
    return spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, value->type), &two, 1);
}

/* A module is invalid if a constant count is too great, even where that never runs. */
static spirv_id
mesh_count(struct encoder *encoder, const ssa_value *call, uint32_t position, ir_property limit)
{
    const ssa_value *count = operand_value(encoder, call, position);
    spirv_id id = operand_id(encoder, call, position);
    return count->kind == SSA_CONSTANT && count->constant->u > encoder->shader->properties[limit]
               ? spirv_compute(encoder, SpvOpCopyObject, spirv_type(encoder, count->type), &id, 1)
               : id;
}

static void
set_mesh_outputs(struct encoder *encoder, const ssa_value *call)
{
    spirv_id vertices = mesh_count(encoder, call, 0, IR_PROPERTY_MAX_VERTICES);
    spirv_id primitives = mesh_count(encoder, call, 1, IR_PROPERTY_MAX_PRIMITIVES);
    spirv_emit(encoder, SECTION_BODY, SpvOpSetMeshOutputsEXT, WORDS(vertices, primitives));
}

static void
check_invocation(struct encoder *encoder, const ssa_value *invocation)
{
    if (encoder->options.version < 15 && invocation->kind != SSA_CONSTANT &&
        invocation->kind != SSA_SPECIALIZATION)
        report_error(encoder->diagnostics, CODE_NOT_CONSTANT, encoder->place,
                     "the invocation to broadcast from must be a constant before SPIR-V 1.5, which "
                     "--target-env=vulkan1.2 gives");
}

spirv_id
spirv_intrinsic(struct encoder *encoder, const ssa_value *value)
{
    const ir_intrinsic_info *info = value->intrinsic;
    unsigned opcode = spirv_opcode_for(encoder, &info->opcodes, value);
    spirv_satisfy(encoder, &info->needs, "this function");
    encoder->has_interlock |= (info->traits & IS_INTERLOCK) != 0;
    if (info->traits & (TAKES_WEIGHTS | MATCHES_BLOCKS) &&
        !encoder->shader->has_property[IR_PROPERTY_IMAGE_PROCESSING])
        report_fatal(encoder->diagnostics, CODE_INVALID_IR, encoder->place,
                     "'%s' needs a shader with :image_processing", info->name);
    if (info->constraint == AN_INVOCATION)
        check_invocation(encoder, operand_value(encoder, value, value->operand_count - 1));
    if (info->traits & IS_ATOMIC)
        return spirv_atomic(encoder, value, opcode);
    if (ir_is_ordered(info))
        spirv_ordered_barrier(encoder, value, opcode);
    else if (info->id == INTRINSIC_BARRIER)
        spirv_control_barrier(encoder);
    else if (info->id == INTRINSIC_SET_MESH_OUTPUTS)
        set_mesh_outputs(encoder, value);
    else if (info->id == INTRINSIC_ABORT)
        spirv_abort(encoder, value);
    else if (info->id == INTRINSIC_IMAGE_STORE)
        spirv_image_store(encoder, operand_value(encoder, value, 0), operand_id(encoder, value, 1));
    else
        return (info->id == INTRINSIC_BALLOT ? encode_ballot : encode_by_row)(encoder, value,
                                                                              opcode);
    return 0;
}
