/* The instruction for each operation. */
#include "spirv/invocations.h"

#include <spirv/unified1/AMD_shader_ballot.h>
#include <spirv/unified1/GLSL.std.450.h>

/* An opcode is SPIR-V's own, or else one of an extended set. */
enum { IN_STANDARD_SET = 0x8000, IN_AMD_SET = 0x4000, IN_ANY_SET = IN_STANDARD_SET | IN_AMD_SET };

/* By the kind of the first operand. */
struct instruction {
    uint16_t real, signed_integer, unsigned_integer, boolean;
    ir_needs needs;
    spirv_special_encoder *special;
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
    if (opcode & IN_ANY_SET) {
        spirv_push(encoder, opcode & IN_AMD_SET ? spirv_amd_ballot_set(encoder)
                                                : encoder->standard_instructions);
        spirv_push(encoder, opcode & ~(unsigned)IN_ANY_SET);
    }
    push_operands(encoder, value);
    return spirv_compute_pushed(encoder, opcode & IN_ANY_SET ? SpvOpExtInst : (SpvOp)opcode, type,
                                base);
}

static spirv_id
plain(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    if (value->type != &ir_void_type)
        return apply(encoder, opcode, spirv_type(encoder, value->type), value);
    uint32_t base = encoder->scratch.count;
    push_operands(encoder, value);
    spirv_emit_pushed(encoder, SECTION_BODY, (SpvOp)opcode, base);
    return 0;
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
array_length(struct encoder *encoder, const ssa_value *value, unsigned opcode)
{
    uint32_t member = operand_type(encoder, value, 0)->length - 1;
    spirv_id length =
        spirv_compute(encoder, (SpvOp)opcode, spirv_type(encoder, ir_scalar_type(IR_BASE_UINT)),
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

static spirv_id
image_store(struct encoder *encoder, const ssa_value *value, unsigned opcode UNUSED)
{
    spirv_image_store(encoder, operand_value(encoder, value, 0), operand_id(encoder, value, 1));
    return 0;
}

/* ---- The last columns of ir/operations.def */

#define BY_SIGN(s, u) .signed_integer = (s), .unsigned_integer = (u)
#define FOR_ALL(opcode) .real = (opcode), BY_SIGN(opcode, opcode), .boolean = (opcode)
#define STANDARD(name) (IN_STANDARD_SET | GLSLstd450##name)

#define OP(name) FOR_ALL(SpvOp##name)
#define OP_BY_SIGN(s, u) BY_SIGN(SpvOp##s, SpvOp##u)
#define OP_BY_KIND(f, s, u) .real = SpvOp##f, OP_BY_SIGN(s, u)
#define STD(name) FOR_ALL(STANDARD(name))
#define STD_BY_SIGN(s, u) BY_SIGN(STANDARD(s), STANDARD(u))
#define STD_BY_KIND(f, s, u) .real = STANDARD(f), STD_BY_SIGN(s, u)
#define AMD(name) FOR_ALL(IN_AMD_SET | AMD_shader_ballot##name)
#define ON_BOOLS(name) .boolean = SpvOp##name
#define MEMORY(kinds) FOR_ALL(kinds)
#define TAKEN_APART OP(Nop)
#define VIA(function) .special = (function)

static const struct instruction instructions[IR_OP_COUNT] = {
#define X(id, name, pattern, class_bits, traits, folder, ...) {__VA_ARGS__},
    IR_OPERATIONS(X)
#undef X
};

static unsigned
opcode_for(const struct instruction *instruction, const ir_type *type)
{
    if (type->base == IR_BASE_BOOL)
        return instruction->boolean;
    if (type->class_bits & IR_INTEGERS)
        return ir_is_signed(type) ? instruction->signed_integer : instruction->unsigned_integer;
    return instruction->real;
}

spirv_id
spirv_operation(struct encoder *encoder, const ssa_value *value)
{
    const struct instruction *instruction = &instructions[value->op];
    unsigned opcode = opcode_for(instruction, value->operand_count ? operand_type(encoder, value, 0)
                                                                   : value->type);
    if (instruction->needs.capability)
        spirv_require(encoder, instruction->needs.capability);
    return (instruction->special ? instruction->special : plain)(encoder, value, opcode);
}
