/*
 * The instruction for each operation, from the last columns of ir/operations.def. Most are one
 * opcode with the operands in order; a row names a function here if it is more than that.
 */
#include "ir/notation.h"
#include "spirv/encoder.h"

#include <spirv/unified1/AMD_shader_trinary_minmax.h>
#include <spirv/unified1/GLSL.std.450.h>

enum { IN_STANDARD_SET = 0x8000 }; /* marks an opcode of GLSL.std.450 */

struct instruction {
    ir_opcodes opcodes;
    ir_needs needs;
    spirv_id (*special)(struct encoder *encoder, const ssa_value *value, unsigned opcode);
};

static const ir_type *
operand_type(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return operand_value(encoder, value, index)->type;
}

static spirv_id
apply(struct encoder *encoder, unsigned opcode, spirv_id type, const ssa_value *value)
{
    uint32_t base = encoder->scratch.count;
    if (opcode & IN_STANDARD_SET)
        spirv_append(encoder, &encoder->scratch,
                     WORDS(encoder->standard_instructions, opcode - IN_STANDARD_SET));
    push_operands(encoder, value);
    return spirv_compute_pushed(encoder, opcode & IN_STANDARD_SET ? SpvOpExtInst : (SpvOp)opcode,
                                type, base);
}

static spirv_id
plain(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return apply(encoder, opcode, spirv_type(encoder, value->type), value);
}

static spirv_id
bound(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (encoder->options.passes_over_nan && ir_is_real(value->type))
        opcode = IN_STANDARD_SET | (value->op == IR_OP_MIN   ? GLSLstd450NMin
                                    : value->op == IR_OP_MAX ? GLSLstd450NMax
                                                             : GLSLstd450NClamp);
    return plain(encoder, value, opcode);
}

static spirv_id
trinary(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    static const char name[] = "SPV_AMD_shader_trinary_minmax";
    spirv_require_extension(encoder, name);
    spirv_id set = spirv_instruction_set(encoder, name);
    return spirv_compute(encoder, SpvOpExtInst, spirv_type(encoder, value->type),
                         WORDS(set, opcode, operand_id(encoder, value, 0),
                               operand_id(encoder, value, 1), operand_id(encoder, value, 2)));
}

/* GLSL.std.450 itself interpolates only at 32 bits. */
static spirv_id
interpolate(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (ir_is_small(value->type))
        spirv_require_extension(encoder, "SPV_AMD_gpu_shader_half_float");
    return plain(encoder, value, opcode);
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

/* Before SPIR-V 1.4, each component needs a condition. The selects of one branch share them. */
static spirv_id
choose(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint8_t rows = value->type->rows;
    if (operand_type(encoder, value, 0)->rows == rows || encoder->options.version >= 14)
        return plain(encoder, value, opcode);
    spirv_id one = operand_id(encoder, value, 0), *wide = &encoder->last_select.wide[rows];
    if (encoder->last_select.condition != one)
        memset(&encoder->last_select, 0, sizeof encoder->last_select);
    encoder->last_select.condition = one;
    if (!*wide)
        *wide = spirv_compute(encoder, SpvOpCompositeConstruct,
                              spirv_type(encoder, ir_vector_type(IR_BASE_BOOL, rows)),
                              (const uint32_t[]){one, one, one, one}, rows);
    return spirv_compute(
        encoder, (SpvOp)opcode, spirv_type(encoder, value->type),
        WORDS(*wide, operand_id(encoder, value, 1), operand_id(encoder, value, 2)));
}

/* One member of an instruction's two results. The first has the type of the operands. */
static spirv_id
of_pair(struct encoder *encoder, const ssa_value *value, unsigned opcode, uint32_t member)
{
    const ir_type *first = operand_type(encoder, value, 0);
    spirv_id members[2] = {spirv_type(encoder, first)};
    bool is_frexp = opcode == (IN_STANDARD_SET | GLSLstd450FrexpStruct);
    members[1] = is_frexp ? spirv_type(encoder, ir_with_base(first, IR_BASE_INT)) : members[0];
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

static spirv_id
convert(struct encoder *encoder, const ssa_value *value, unsigned opcode UNUSED)
{
    return spirv_convert(encoder, operand_id(encoder, value, 0), operand_type(encoder, value, 0),
                         value->type);
}

static spirv_id
saturate(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    spirv_id id = plain(encoder, value, opcode);
    DECORATE(encoder, id, SpvDecorationSaturatedToLargestFloat8NormalConversionEXT);
    return id;
}

/* Of two factors that differ in sign, SPIR-V has the signed one first. */
static spirv_id
integer_dot(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    const ir_type *first = operand_type(encoder, value, 0);
    bool accumulates = value->op == IR_OP_INTEGER_DOT_SATURATE, is_swapped = false;
    if (first != operand_type(encoder, value, 1)) {
        opcode = accumulates ? SpvOpSUDotAccSat : SpvOpSUDot;
        is_swapped = !ir_is_signed(first);
    }
    spirv_require(encoder, ir_is_scalar(first) ? SpvCapabilityDotProductInput4x8BitPacked
                           : ir_type_in(first, IR_INTEGERS_8 | IR_VEC4S)
                               ? SpvCapabilityDotProductInput4x8Bit
                               : SpvCapabilityDotProductInputAll);
    uint32_t words[4] = {operand_id(encoder, value, is_swapped),
                         operand_id(encoder, value, !is_swapped)};
    size_t count = 2;
    if (accumulates)
        words[count++] = operand_id(encoder, value, 2);
    if (ir_is_scalar(first))
        words[count++] = SpvPackedVectorFormatPackedVectorFormat4x8Bit;
    return spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, value->type), words, count);
}

static spirv_id
array_length(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t member = operand_type(encoder, value, 0)->length - 1;
    spirv_id length =
        spirv_compute(encoder, (SpvOp)opcode,
                      spirv_type(encoder, ir_scalar_type(ir_unsigned_base(value->type->base))),
                      WORDS(operand_id(encoder, value, 0), member));
    return spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, value->type), &length, 1);
}

static spirv_id
combine(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    return spirv_is_combined(encoder, value->type) ? plain(encoder, value, opcode)
                                                   : operand_id(encoder, value, 0);
}

/* Only a 64-bit integer has a conversion of its own. */
static spirv_id
cast_address(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    ir_class classes = value->type->class_bits | operand_type(encoder, value, 0)->class_bits;
    return plain(encoder, value, classes & IR_UINT64S ? opcode : SpvOpBitcast);
}

/* ---- The last columns of ir/operations.def */

#define STANDARD(name) (IN_STANDARD_SET | GLSLstd450##name)

#define STD(name) OPCODE(STANDARD(name))
#define STD_BY_SIGN(s, u) BY_SIGN(STANDARD(s), STANDARD(u))
#define STD_BY_KIND(f, s, u) .opcodes.real = STANDARD(f), STD_BY_SIGN(s, u)
#define OF_AMD(kind, name) AMD_shader_trinary_minmax##kind##name##AMD
#define TRINARY(name) \
    .opcodes.real = OF_AMD(F, name), BY_SIGN(OF_AMD(S, name), OF_AMD(U, name)), VIA(trinary)
#define TAKEN_APART OP(Nop)
#define VIA(function) .special = (function)

static const struct instruction instructions[IR_OP_COUNT] = {
#define X(id, name, result, operands, class_bits, traits, folder, ...) {__VA_ARGS__},
    IR_OPERATIONS(X)
#undef X
};

WORTH_INLINING unsigned
spirv_opcode_for(const struct encoder *encoder, const ir_opcodes *opcodes, const ssa_value *value)
{
    const ir_type *type = value->operand_count ? operand_type(encoder, value, 0) : &ir_void_type;
    if (ir_is_cooperative(type))
        type = ir_part_type(type, 0);
    if (type->base == IR_BASE_BOOL)
        return opcodes->boolean;
    if (type->class_bits & IR_INTEGERS)
        return ir_is_signed(type) ? opcodes->signed_integer : opcodes->unsigned_integer;
    return opcodes->real;
}

spirv_id
spirv_operation(struct encoder *encoder, const ssa_value *value)
{
    const struct instruction *instruction = &instructions[value->op];
    unsigned opcode = spirv_opcode_for(encoder, &instruction->opcodes, value);
    if (instruction->needs.capability)
        spirv_satisfy(encoder, &instruction->needs, "this function");
    return (instruction->special ? instruction->special : plain)(encoder, value, opcode);
}
