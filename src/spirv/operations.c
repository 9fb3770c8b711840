/* The instruction for each operation. */
#include "spirv/encoder.h"

#include <spirv/unified1/GLSL.std.450.h>

/* An opcode is SPIR-V's own, or else one of the extended set GLSL.std.450. */
enum { EXTENDED = 0x8000 };
#define OP(name) SpvOp##name
#define STD(name) (EXTENDED | GLSLstd450##name)

typedef spirv_id special_encoder(struct encoder *encoder, const ssa_value *value, unsigned opcode);

/* By the kind of the first operand. */
struct instruction {
    uint16_t real, signed_integer, unsigned_integer, boolean;
    SpvCapability capability;
    special_encoder *special;
};

#define ANY(opcode) \
    .real = (opcode), .signed_integer = (opcode), .unsigned_integer = (opcode), .boolean = (opcode)
#define BY_KIND(f, s, u) .real = (f), .signed_integer = (s), .unsigned_integer = (u)

static spirv_id
apply(struct encoder *encoder, unsigned opcode, spirv_id type, const ssa_value *value)
{
    uint32_t base = encoder->scratch.count;
    if (opcode & EXTENDED) {
        spirv_push(encoder, encoder->standard_instructions);
        spirv_push(encoder, opcode & ~(unsigned)EXTENDED);
    }
    push_operands(encoder, value);
    return spirv_compute_pushed(encoder, opcode & EXTENDED ? SpvOpExtInst : (SpvOp)opcode, type,
                                base);
}

static spirv_id
plain(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return apply(encoder, opcode, spirv_type(encoder, value->type), value);
}

static const ir_type *
operand_type(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return operand_value(encoder, value, index)->type;
}

static spirv_id
multiply(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (operand_type(encoder, value, 1) != value->type)
        opcode = ir_is_matrix(value->type) ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar;
    return plain(encoder, value, opcode);
}

static spirv_id
multiply_matrix(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (ir_is_vector(value->type))
        opcode = ir_is_vector(operand_type(encoder, value, 0)) ? SpvOpVectorTimesMatrix
                                                               : SpvOpMatrixTimesVector;
    return plain(encoder, value, opcode);
}

/* One member of an instruction's two results. The first has the type of the operands. */
static spirv_id
of_pair(struct encoder *encoder, const ssa_value *value, unsigned opcode, uint32_t member)
{
    const ir_type *first = operand_type(encoder, value, 0);
    spirv_id members[2] = {spirv_type(encoder, first)};
    members[1] = opcode == STD(FrexpStruct) ? spirv_type(encoder, ir_with_base(first, IR_TYPE_INT))
                                            : members[0];
    spirv_id pair =
        apply(encoder, opcode, spirv_define_once(encoder, SpvOpTypeStruct, 0, members, 2), value);
    return spirv_compute(encoder, SpvOpCompositeExtract, members[member], WORDS(pair, member));
}

static spirv_id
first_of_pair(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return of_pair(encoder, value, opcode, 0);
}

static spirv_id
second_of_pair(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return of_pair(encoder, value, opcode, 1);
}

/* `opcode` is the one that makes a real number of the operand. */
static spirv_id
convert(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ir_type *from = operand_type(encoder, value, 0), *to = value->type;
    spirv_id type = spirv_type(encoder, to), operand = operand_id(encoder, value, 0);
    if (from->base == IR_TYPE_BOOL) {
        spirv_id one = spirv_number(encoder, to, 1), zero = spirv_number(encoder, to, 0);
        return spirv_compute(encoder, SpvOpSelect, type, WORDS(operand, one, zero));
    }
    /* A specialisation constant cannot be bitcast, but adding zero may change its sign too. */
    if (to->base == IR_TYPE_BOOL || (encoder->is_specializing && !ir_is_real(to))) {
        spirv_id zero = spirv_number(encoder, from, 0);
        SpvOp op = to->base != IR_TYPE_BOOL ? SpvOpIAdd
                   : ir_is_real(from)       ? SpvOpFUnordNotEqual
                                            : SpvOpINotEqual;
        return spirv_compute(encoder, op, type, WORDS(operand, zero));
    }
    if (!ir_is_real(to))
        opcode = !ir_is_real(from)         ? SpvOpBitcast
                 : to->base == IR_TYPE_INT ? SpvOpConvertFToS
                                           : SpvOpConvertFToU;
    return plain(encoder, value, opcode);
}

static spirv_id
array_length(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t member = operand_type(encoder, value, 0)->length - 1;
    spirv_id length =
        spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, ir_scalar_type(IR_TYPE_UINT)),
                      WORDS(operand_id(encoder, value, 0), member));
    return spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, value->type), &length, 1);
}

static spirv_id
combine(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return spirv_is_combined(encoder, value->type) ? plain(encoder, value, opcode)
                                                   : operand_id(encoder, value, 0);
}

static spirv_id
word(struct encoder *encoder, uint32_t value)
{
    return spirv_number(encoder, ir_scalar_type(IR_TYPE_UINT), value);
}

/* GLSL's atomics order nothing but themselves. */
static spirv_id
atomic(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ssa_value *place = operand_value(encoder, value, 0);
    spirv_id pointer = place->kind == SSA_TEXEL_POINTER ? spirv_texel_pointer(encoder, place)
                                                        : operand_id(encoder, value, 0);
    spirv_id type = spirv_type(encoder, value->type), first = operand_id(encoder, value, 1);
    spirv_id scope = word(encoder, SpvScopeDevice),
             order = word(encoder, SpvMemorySemanticsMaskNone);
    if (opcode == SpvOpAtomicCompareExchange)
        return spirv_compute(
            encoder, (SpvOp)opcode, type,
            WORDS(pointer, scope, order, order, operand_id(encoder, value, 2), first));
    return spirv_compute(encoder, (SpvOp)opcode, type, WORDS(pointer, scope, order, first));
}

static spirv_id
image_store(struct encoder *encoder, const ssa_value *value, unsigned opcode UNUSED)
{
    spirv_image_store(encoder, operand_value(encoder, value, 0), operand_id(encoder, value, 1));
    return 0;
}

enum {
    BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    IMAGES = SpvMemorySemanticsImageMemoryMask,
};

/* In a tessellation shader it covers the outputs, which needs no semantics. */
static spirv_id
control_barrier(struct encoder *encoder, const ssa_value *value UNUSED, unsigned opcode)
{
    bool is_compute = encoder->shader->stage == GLIR_STAGE_COMPUTE;
    spirv_id execution = word(encoder, SpvScopeWorkgroup);
    spirv_id scope = word(encoder, is_compute ? SpvScopeWorkgroup : SpvScopeInvocation);
    spirv_id order = word(encoder, is_compute ? SpvMemorySemanticsAcquireReleaseMask | SHARED : 0);
    spirv_emit(encoder, SECTION_BODY, (SpvOp)opcode, WORDS(execution, scope, order));
    return 0;
}

/* Its row has the kinds of memory in place of an opcode. */
static spirv_id
memory_barrier(struct encoder *encoder, const ssa_value *value, unsigned memory)
{
    spirv_id scope =
        word(encoder, value->op == IR_OP_GROUP_BARRIER ? SpvScopeWorkgroup : SpvScopeDevice);
    spirv_id order = word(encoder, SpvMemorySemanticsAcquireReleaseMask | memory);
    spirv_emit(encoder, SECTION_BODY, SpvOpMemoryBarrier, WORDS(scope, order));
    return 0;
}

static spirv_id
without_result(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t base = encoder->scratch.count;
    push_operands(encoder, value);
    spirv_emit_pushed(encoder, SECTION_BODY, (SpvOp)opcode, base);
    return 0;
}

static spirv_id
vote(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_require_extension(encoder, "SPV_KHR_subgroup_vote");
    return plain(encoder, value, opcode);
}

static const struct instruction instructions[IR_OP_COUNT] = {
    [IR_OP_NEG] = {BY_KIND(OP(FNegate), OP(SNegate), OP(SNegate))},
    [IR_OP_ADD] = {BY_KIND(OP(FAdd), OP(IAdd), OP(IAdd))},
    [IR_OP_SUB] = {BY_KIND(OP(FSub), OP(ISub), OP(ISub))},
    [IR_OP_MUL] = {BY_KIND(OP(FMul), OP(IMul), OP(IMul)), .special = multiply},
    [IR_OP_DIV] = {BY_KIND(OP(FDiv), OP(SDiv), OP(UDiv))},
    [IR_OP_MOD] = {BY_KIND(OP(FMod), OP(SMod), OP(UMod))},
    [IR_OP_ABS] = {BY_KIND(STD(FAbs), STD(SAbs), 0)},
    [IR_OP_SIGN] = {BY_KIND(STD(FSign), STD(SSign), 0)},
    [IR_OP_MIN] = {BY_KIND(STD(FMin), STD(SMin), STD(UMin))},
    [IR_OP_MAX] = {BY_KIND(STD(FMax), STD(SMax), STD(UMax))},
    [IR_OP_CLAMP] = {BY_KIND(STD(FClamp), STD(SClamp), STD(UClamp))},
    [IR_OP_FMA] = {ANY(STD(Fma))},
    [IR_OP_MIX] = {ANY(STD(FMix))},
    [IR_OP_STEP] = {ANY(STD(Step))},
    [IR_OP_SMOOTHSTEP] = {ANY(STD(SmoothStep))},
    [IR_OP_FLOOR] = {ANY(STD(Floor))},
    [IR_OP_CEIL] = {ANY(STD(Ceil))},
    [IR_OP_TRUNC] = {ANY(STD(Trunc))},
    [IR_OP_ROUND] = {ANY(STD(Round))},
    [IR_OP_ROUND_EVEN] = {ANY(STD(RoundEven))},
    [IR_OP_FRACT] = {ANY(STD(Fract))},
    [IR_OP_SIGNED_FRACT] = {ANY(STD(ModfStruct)), .special = first_of_pair},
    [IR_OP_SIGNIFICAND] = {ANY(STD(FrexpStruct)), .special = first_of_pair},
    [IR_OP_EXPONENT] = {ANY(STD(FrexpStruct)), .special = second_of_pair},
    [IR_OP_LDEXP] = {ANY(STD(Ldexp))},
    [IR_OP_IS_NAN] = {ANY(OP(IsNan))},
    [IR_OP_IS_INF] = {ANY(OP(IsInf))},
    [IR_OP_RSQ] = {ANY(STD(InverseSqrt))},
    [IR_OP_SQRT] = {ANY(STD(Sqrt))},
    [IR_OP_POW] = {ANY(STD(Pow))},
    [IR_OP_EXP] = {ANY(STD(Exp))},
    [IR_OP_LOG] = {ANY(STD(Log))},
    [IR_OP_EXP2] = {ANY(STD(Exp2))},
    [IR_OP_LOG2] = {ANY(STD(Log2))},
    [IR_OP_RADIANS] = {ANY(STD(Radians))},
    [IR_OP_DEGREES] = {ANY(STD(Degrees))},
    [IR_OP_SIN] = {ANY(STD(Sin))},
    [IR_OP_COS] = {ANY(STD(Cos))},
    [IR_OP_TAN] = {ANY(STD(Tan))},
    [IR_OP_ASIN] = {ANY(STD(Asin))},
    [IR_OP_ACOS] = {ANY(STD(Acos))},
    [IR_OP_ATAN] = {ANY(STD(Atan))},
    [IR_OP_ATAN2] = {ANY(STD(Atan2))},
    [IR_OP_SINH] = {ANY(STD(Sinh))},
    [IR_OP_COSH] = {ANY(STD(Cosh))},
    [IR_OP_TANH] = {ANY(STD(Tanh))},
    [IR_OP_ASINH] = {ANY(STD(Asinh))},
    [IR_OP_ACOSH] = {ANY(STD(Acosh))},
    [IR_OP_ATANH] = {ANY(STD(Atanh))},
    [IR_OP_BIT_NOT] = {ANY(OP(Not))},
    [IR_OP_BIT_AND] = {ANY(OP(BitwiseAnd))},
    [IR_OP_BIT_OR] = {ANY(OP(BitwiseOr))},
    [IR_OP_BIT_XOR] = {ANY(OP(BitwiseXor))},
    [IR_OP_SHL] = {ANY(OP(ShiftLeftLogical))},
    [IR_OP_SHR] = {BY_KIND(0, OP(ShiftRightArithmetic), OP(ShiftRightLogical))},
    [IR_OP_BIT_REVERSE] = {ANY(OP(BitReverse))},
    [IR_OP_BIT_COUNT] = {ANY(OP(BitCount))},
    [IR_OP_FIND_LSB] = {ANY(STD(FindILsb))},
    [IR_OP_FIND_MSB] = {BY_KIND(0, STD(FindSMsb), STD(FindUMsb))},
    [IR_OP_BIT_EXTRACT] = {BY_KIND(0, OP(BitFieldSExtract), OP(BitFieldUExtract))},
    [IR_OP_BIT_INSERT] = {ANY(OP(BitFieldInsert))},
    [IR_OP_CARRY] = {ANY(OP(IAddCarry)), .special = second_of_pair},
    [IR_OP_BORROW] = {ANY(OP(ISubBorrow)), .special = second_of_pair},
    [IR_OP_MUL_HIGH] = {BY_KIND(0, OP(SMulExtended), OP(UMulExtended)), .special = second_of_pair},
    [IR_OP_NOT] = {ANY(OP(LogicalNot))},
    [IR_OP_AND] = {ANY(OP(LogicalAnd))},
    [IR_OP_OR] = {ANY(OP(LogicalOr))},
    [IR_OP_ANY] = {ANY(OP(Any))},
    [IR_OP_ALL] = {ANY(OP(All))},
    [IR_OP_SELECT] = {ANY(OP(Select))},
    [IR_OP_LESS] = {BY_KIND(OP(FOrdLessThan), OP(SLessThan), OP(ULessThan))},
    [IR_OP_LESS_EQUAL] = {BY_KIND(OP(FOrdLessThanEqual), OP(SLessThanEqual), OP(ULessThanEqual))},
    [IR_OP_GREATER] = {BY_KIND(OP(FOrdGreaterThan), OP(SGreaterThan), OP(UGreaterThan))},
    [IR_OP_GREATER_EQUAL] = {BY_KIND(OP(FOrdGreaterThanEqual), OP(SGreaterThanEqual),
                                     OP(UGreaterThanEqual))},
    [IR_OP_EQUAL] = {BY_KIND(OP(FOrdEqual), OP(IEqual), OP(IEqual)), .boolean = OP(LogicalEqual)},
    [IR_OP_NOT_EQUAL] = {BY_KIND(OP(FUnordNotEqual), OP(INotEqual), OP(INotEqual)),
                         .boolean = OP(LogicalNotEqual)},
    [IR_OP_CONVERT] = {BY_KIND(OP(FConvert), OP(ConvertSToF), OP(ConvertUToF)), .special = convert},
    [IR_OP_BITCAST] = {ANY(OP(Bitcast))},
    [IR_OP_PACK_UNORM_2X16] = {ANY(STD(PackUnorm2x16))},
    [IR_OP_PACK_SNORM_2X16] = {ANY(STD(PackSnorm2x16))},
    [IR_OP_PACK_UNORM_4X8] = {ANY(STD(PackUnorm4x8))},
    [IR_OP_PACK_SNORM_4X8] = {ANY(STD(PackSnorm4x8))},
    [IR_OP_PACK_HALF_2X16] = {ANY(STD(PackHalf2x16))},
    [IR_OP_PACK_DOUBLE_2X32] = {ANY(STD(PackDouble2x32))},
    [IR_OP_UNPACK_UNORM_2X16] = {ANY(STD(UnpackUnorm2x16))},
    [IR_OP_UNPACK_SNORM_2X16] = {ANY(STD(UnpackSnorm2x16))},
    [IR_OP_UNPACK_UNORM_4X8] = {ANY(STD(UnpackUnorm4x8))},
    [IR_OP_UNPACK_SNORM_4X8] = {ANY(STD(UnpackSnorm4x8))},
    [IR_OP_UNPACK_HALF_2X16] = {ANY(STD(UnpackHalf2x16))},
    [IR_OP_UNPACK_DOUBLE_2X32] = {ANY(STD(UnpackDouble2x32))},
    [IR_OP_DOT] = {ANY(OP(Dot))},
    [IR_OP_LENGTH] = {ANY(STD(Length))},
    [IR_OP_DISTANCE] = {ANY(STD(Distance))},
    [IR_OP_NORMALIZE] = {ANY(STD(Normalize))},
    [IR_OP_CROSS] = {ANY(STD(Cross))},
    [IR_OP_FACE_FORWARD] = {ANY(STD(FaceForward))},
    [IR_OP_REFLECT] = {ANY(STD(Reflect))},
    [IR_OP_REFRACT] = {ANY(STD(Refract))},
    [IR_OP_MATRIX_MUL] = {ANY(OP(MatrixTimesMatrix)), .special = multiply_matrix},
    [IR_OP_OUTER_PRODUCT] = {ANY(OP(OuterProduct))},
    [IR_OP_TRANSPOSE] = {ANY(OP(Transpose))},
    [IR_OP_DETERMINANT] = {ANY(STD(Determinant))},
    [IR_OP_INVERSE] = {ANY(STD(MatrixInverse))},
    [IR_OP_DDX] = {ANY(OP(DPdx))},
    [IR_OP_DDY] = {ANY(OP(DPdy))},
    [IR_OP_FWIDTH] = {ANY(OP(Fwidth))},
    [IR_OP_DDX_FINE] = {ANY(OP(DPdxFine)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_DDY_FINE] = {ANY(OP(DPdyFine)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_FWIDTH_FINE] = {ANY(OP(FwidthFine)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_DDX_COARSE] = {ANY(OP(DPdxCoarse)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_DDY_COARSE] = {ANY(OP(DPdyCoarse)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_FWIDTH_COARSE] = {ANY(OP(FwidthCoarse)), .capability = SpvCapabilityDerivativeControl},
    [IR_OP_AT_CENTROID] = {ANY(STD(InterpolateAtCentroid)),
                           .capability = SpvCapabilityInterpolationFunction},
    [IR_OP_AT_SAMPLE] = {ANY(STD(InterpolateAtSample)),
                         .capability = SpvCapabilityInterpolationFunction},
    [IR_OP_AT_OFFSET] = {ANY(STD(InterpolateAtOffset)),
                         .capability = SpvCapabilityInterpolationFunction},
    [IR_OP_ARRAY_LENGTH] = {ANY(OP(ArrayLength)), .special = array_length},
    [IR_OP_COMBINE] = {ANY(OP(SampledImage)), .special = combine},
    [IR_OP_ATOMIC_ADD] = {ANY(OP(AtomicIAdd)), .special = atomic},
    [IR_OP_ATOMIC_MIN] = {BY_KIND(0, OP(AtomicSMin), OP(AtomicUMin)), .special = atomic},
    [IR_OP_ATOMIC_MAX] = {BY_KIND(0, OP(AtomicSMax), OP(AtomicUMax)), .special = atomic},
    [IR_OP_ATOMIC_AND] = {ANY(OP(AtomicAnd)), .special = atomic},
    [IR_OP_ATOMIC_OR] = {ANY(OP(AtomicOr)), .special = atomic},
    [IR_OP_ATOMIC_XOR] = {ANY(OP(AtomicXor)), .special = atomic},
    [IR_OP_ATOMIC_EXCHANGE] = {ANY(OP(AtomicExchange)), .special = atomic},
    [IR_OP_ATOMIC_COMPARE_SWAP] = {ANY(OP(AtomicCompareExchange)), .special = atomic},
    [IR_OP_IMAGE_STORE] = {ANY(OP(ImageWrite)), .special = image_store},
    [IR_OP_BARRIER] = {ANY(OP(ControlBarrier)), .special = control_barrier},
    [IR_OP_MEMORY_BARRIER] = {ANY(BUFFERS | SHARED | IMAGES), .special = memory_barrier},
    [IR_OP_BUFFER_BARRIER] = {ANY(BUFFERS), .special = memory_barrier},
    [IR_OP_SHARED_BARRIER] = {ANY(SHARED), .special = memory_barrier},
    [IR_OP_IMAGE_BARRIER] = {ANY(IMAGES), .special = memory_barrier},
    [IR_OP_GROUP_BARRIER] = {ANY(BUFFERS | SHARED | IMAGES), .special = memory_barrier},
    [IR_OP_EMIT_VERTEX] = {ANY(OP(EmitVertex)), .special = without_result},
    [IR_OP_END_PRIMITIVE] = {ANY(OP(EndPrimitive)), .special = without_result},
    [IR_OP_EMIT_STREAM_VERTEX] = {ANY(OP(EmitStreamVertex)),
                                  .capability = SpvCapabilityGeometryStreams,
                                  .special = without_result},
    [IR_OP_END_STREAM_PRIMITIVE] = {ANY(OP(EndStreamPrimitive)),
                                    .capability = SpvCapabilityGeometryStreams,
                                    .special = without_result},
    [IR_OP_VOTE_ANY] = {ANY(OP(SubgroupAnyKHR)), .capability = SpvCapabilitySubgroupVoteKHR,
                        .special = vote},
    [IR_OP_VOTE_ALL] = {ANY(OP(SubgroupAllKHR)), .capability = SpvCapabilitySubgroupVoteKHR,
                        .special = vote},
    [IR_OP_VOTE_EQUAL] = {ANY(OP(SubgroupAllEqualKHR)), .capability = SpvCapabilitySubgroupVoteKHR,
                          .special = vote},
};

static unsigned
opcode_for(const struct instruction *instruction, const ir_type *type)
{
    switch (type->base) {
    case IR_TYPE_BOOL:
        return instruction->boolean;
    case IR_TYPE_INT:
        return instruction->signed_integer;
    case IR_TYPE_UINT:
        return instruction->unsigned_integer;
    default:
        return instruction->real;
    }
}

spirv_id
spirv_operation(struct encoder *encoder, const ssa_value *value)
{
    const struct instruction *instruction = &instructions[value->op];
    unsigned opcode = opcode_for(instruction, value->operand_count ? operand_type(encoder, value, 0)
                                                                   : value->type);
    if (instruction->capability)
        spirv_require(encoder, instruction->capability);
    return (instruction->special ? instruction->special : plain)(encoder, value, opcode);
}
