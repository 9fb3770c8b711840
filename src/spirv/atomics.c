/* Atomics, on buffers, shared memory, texels and counters. */
#include "ir/notation.h"
#include "ir/ordering.h"
#include "spirv/encoder.h"

static void
require_arithmetic_on_reals(struct encoder *encoder, const ir_type *type, bool adds)
{
    /* clang-format off */
    static const struct {
        ir_needs needs;
    } rows[][2] = { /* for 16, 32 and 64 bits */
        {{NEEDS(AtomicFloat16MinMaxEXT)}, {NEEDS(AtomicFloat16AddEXT), FROM("SPV_EXT_shader_atomic_float16_add")}},
        {{NEEDS(AtomicFloat32MinMaxEXT)}, {NEEDS(AtomicFloat32AddEXT)}},
        {{NEEDS(AtomicFloat64MinMaxEXT)}, {NEEDS(AtomicFloat64AddEXT)}},
    };
    /* clang-format on */
    spirv_require_extension(encoder, adds ? "SPV_EXT_shader_atomic_float_add"
                                          : "SPV_EXT_shader_atomic_float_min_max");
    spirv_satisfy(encoder, &rows[ir_bit_size(type->base) / 32][adds].needs, "this atomic");
}

static void
require_kind_of_number(struct encoder *encoder, const ir_type *type, unsigned opcode)
{
    static const struct {
        ir_needs needs;
    } of_vectors = {NEEDS(AtomicFloat16VectorNV), FROM("SPV_NV_shader_atomic_fp16_vector")};
    if (ir_is_vector(type) && type->base != IR_BASE_FLOAT16)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
                     "an atomic works on no vectors but those of float16_t");
    if (ir_is_vector(type))
        spirv_satisfy(encoder, &of_vectors.needs, "this atomic");
    else if (opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
             opcode == SpvOpAtomicFMaxEXT)
        require_arithmetic_on_reals(encoder, type, opcode == SpvOpAtomicFAddEXT);
    if (type->class_bits & IR_INTEGERS_64)
        spirv_require(encoder, SpvCapabilityInt64Atomics);
}

spirv_id
spirv_atomic(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ssa_value *place = operand_value(encoder, value, 0);
    bool is_texel = place->kind == SSA_TEXEL_POINTER, is_ordered = ir_is_ordered(value->intrinsic);
    uint32_t count = value->operand_count - is_ordered;
    /* Otherwise it orders nothing but itself. */
    const ir_scalar relaxed[3] = {{.u = spirv_widest_scope(encoder)}};
    const ir_scalar *ordering =
        is_ordered ? operand_value(encoder, value, count)->constant : relaxed;
    bool is_volatile = operand_flags(encoder, is_texel ? place : value, 0) & IR_FLAG_VOLATILE;
    uint32_t extra = is_volatile && spirv_has_vulkan_model(encoder) ? IR_VOLATILE : 0;
    ssa_value whole = *place;
    if (opcode != SpvOpAtomicStore && ir_is_vector(value->type))
        whole.type = value->type; /* of a texel too, whose place is its first component */
    if (!is_texel && whole.type != place->type)
        report_fatal(encoder->diagnostics, CODE_INVALID_IR, encoder->place, "'%s' needs a texel",
                     value->intrinsic->name);
    require_kind_of_number(encoder, whole.type, opcode);

    spirv_id pointer =
        is_texel ? spirv_texel_pointer(encoder, &whole) : operand_id(encoder, value, 0);
    uint32_t base = encoder->scratch.count;
    uint32_t semantics = ir_paired_semantics(ordering[IR_ORDERING_SEMANTICS]) | extra,
             if_unequal = ir_paired_semantics(ordering[IR_ORDERING_OTHER]) | extra;
    spirv_push(encoder, pointer);
    spirv_push(encoder, spirv_memory_scope(encoder, (SpvScope)ordering[IR_ORDERING_SCOPE].u,
                                           semantics || if_unequal));
    spirv_push(encoder, spirv_word(encoder, semantics));
    if (opcode == SpvOpAtomicCompareExchange)
        spirv_push(encoder, spirv_word(encoder, if_unequal));
    /* SPIR-V has the new value before the one to compare with. */
    while (--count > 0)
        spirv_push(encoder, operand_id(encoder, value, count));
    if (opcode != SpvOpAtomicStore)
        return spirv_compute_pushed(encoder, (SpvOp)opcode, spirv_type(encoder, value->type), base);
    spirv_emit_pushed(encoder, SECTION_BODY, SpvOpAtomicStore, base);
    return 0;
}
