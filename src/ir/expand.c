/*
 * Building operations, and the composite ones in terms of simpler ones. The two call each other: an
 * operation on constants is folded as it is built, and a composite is folded by building its
 * expansion. So the same expansion is the operation's value for constants, and code for variables.
 */
#include "ir/builder.h"
#include "ir/fold.h"

RARE_FILE

/* In each expansion, `x` holds the operands and `type` is that of the result. */
#define EXPANDER(name)                                                               \
    static ir_rvalue *expand_##name(ir_builder *builder, const ir_type *type UNUSED, \
                                    ir_rvalue *const *x)
#define OP(...) IR_BUILD(builder, __VA_ARGS__)
#define USE(leaf) ir_reuse(builder, leaf)
#define KEEP(value) ir_keep(builder, value)
#define PART(leaf, index) ir_build_part(builder, USE(leaf), index)
#define ENTRY(matrix, column, row) ir_build_part(builder, PART(matrix, column), row)
#define NUMBER(value) ir_build_number(builder, ir_scalar_type(x[0]->type->base), value)

EXPANDER(clamp)
{
    return OP(MIN, OP(MAX, USE(x[0]), USE(x[1])), USE(x[2]));
}

EXPANDER(min3)
{
    return OP(MIN, OP(MIN, USE(x[0]), USE(x[1])), USE(x[2]));
}

EXPANDER(max3)
{
    return OP(MAX, OP(MAX, USE(x[0]), USE(x[1])), USE(x[2]));
}

EXPANDER(mid3)
{
    return OP(CLAMP, USE(x[2]), OP(MIN, USE(x[0]), USE(x[1])), OP(MAX, USE(x[0]), USE(x[1])));
}

EXPANDER(fma)
{
    return OP(ADD, OP(MUL, USE(x[0]), USE(x[1])), USE(x[2]));
}

EXPANDER(mix)
{
    return OP(ADD, OP(MUL, USE(x[0]), OP(SUB, NUMBER(1), USE(x[2]))),
              OP(MUL, USE(x[1]), USE(x[2])));
}

EXPANDER(step)
{
    return ir_build_convert(builder, OP(NOT, OP(LESS, USE(x[1]), USE(x[0]))), type->base);
}

EXPANDER(smoothstep)
{
    ir_rvalue *position = OP(DIV, OP(SUB, USE(x[2]), USE(x[0])), OP(SUB, USE(x[1]), USE(x[0])));
    ir_rvalue *t = KEEP(OP(CLAMP, position, NUMBER(0), NUMBER(1)));
    return OP(MUL, OP(MUL, USE(t), USE(t)), OP(SUB, NUMBER(3), OP(MUL, NUMBER(2), USE(t))));
}

EXPANDER(fract)
{
    return OP(SUB, USE(x[0]), OP(FLOOR, USE(x[0])));
}

/* ---- Packing */

enum { WORD_BITS = 32 };

static double
greatest_field(unsigned bits, bool is_signed)
{
    return (double)BIT(bits - is_signed) - 1;
}

static ir_rvalue *
pack_normalized(ir_builder *builder, ir_rvalue *const *x, bool is_signed)
{
    unsigned count = x[0]->type->rows, bits = WORD_BITS / count;
    ir_rvalue *clamped = OP(CLAMP, USE(x[0]), NUMBER(is_signed ? -1 : 0), NUMBER(1));
    ir_rvalue *scaled = OP(ROUND, OP(MUL, clamped, NUMBER(greatest_field(bits, is_signed))));
    ir_rvalue *fields = KEEP(ir_build_convert(builder, scaled, IR_BASE_INT));
    ir_rvalue *word = PART(fields, 0);
    for (unsigned i = 1; i < count; i++)
        word = OP(BIT_INSERT, word, PART(fields, i), ir_build_int(builder, (int32_t)(i * bits)),
                  ir_build_int(builder, (int32_t)bits));
    return ir_build_convert(builder, word, IR_BASE_UINT);
}

static ir_rvalue *
unpack_normalized(ir_builder *builder, const ir_type *type, const ir_rvalue *word, bool is_signed)
{
    unsigned bits = WORD_BITS / type->rows;
    ir_base base = is_signed ? IR_BASE_INT : IR_BASE_UINT;
    ir_list fields = {0};
    for (unsigned i = 0; i < type->rows; i++)
        ir_append(&fields, OP(BIT_EXTRACT, ir_build_convert(builder, USE(word), base),
                              ir_build_int(builder, (int32_t)(i * bits)),
                              ir_build_int(builder, (int32_t)bits)));
    ir_rvalue *whole = ir_build_construct(builder, ir_with_base(type, base), fields);
    ir_rvalue *scaled = OP(DIV, ir_build_convert(builder, whole, IR_BASE_FLOAT),
                           ir_build_number(builder, type, greatest_field(bits, is_signed)));
    return OP(MAX, scaled, ir_build_number(builder, type, -1));
}

EXPANDER(pack_unorm)
{
    return pack_normalized(builder, x, false);
}

EXPANDER(pack_snorm)
{
    return pack_normalized(builder, x, true);
}

EXPANDER(unpack_unorm)
{
    return unpack_normalized(builder, type, x[0], false);
}

EXPANDER(unpack_snorm)
{
    return unpack_normalized(builder, type, x[0], true);
}

/* ---- Integers. None of these needs a wider type. */

static ir_rvalue *
as_unsigned(ir_builder *builder, ir_rvalue *value)
{
    return ir_build_convert(builder, value, ir_unsigned_base(value->type->base));
}

static ir_rvalue *
greatest_signed(ir_builder *builder, const ir_type *type)
{
    return ir_build_splat(builder, type,
                          (ir_scalar){.u = UINT64_MAX >> (65 - ir_bit_size(type->base))});
}

#define GREATEST greatest_signed(builder, type)
#define LEAST OP(BIT_NOT, GREATEST)

EXPANDER(leading_zeros)
{
    return OP(SUB, NUMBER(WORD_BITS - 1), as_unsigned(builder, OP(FIND_MSB, USE(x[0]))));
}

EXPANDER(trailing_zeros)
{
    return OP(MIN, as_unsigned(builder, OP(FIND_LSB, USE(x[0]))), NUMBER(WORD_BITS));
}

EXPANDER(abs_difference)
{
    return OP(SUB, as_unsigned(builder, OP(MAX, USE(x[0]), USE(x[1]))),
              as_unsigned(builder, OP(MIN, USE(x[0]), USE(x[1]))));
}

/* Adds no more than there is room for. */
EXPANDER(add_saturate)
{
    if (!ir_is_signed(type))
        return OP(ADD, USE(x[0]), OP(MIN, USE(x[1]), OP(BIT_NOT, USE(x[0]))));
    ir_rvalue *room_below = OP(SUB, LEAST, OP(MIN, USE(x[0]), NUMBER(0)));
    ir_rvalue *room_above = OP(SUB, GREATEST, OP(MAX, USE(x[0]), NUMBER(0)));
    return OP(ADD, USE(x[0]), OP(CLAMP, USE(x[1]), room_below, room_above));
}

EXPANDER(sub_saturate)
{
    if (!ir_is_signed(type))
        return OP(SUB, USE(x[0]), OP(MIN, USE(x[0]), USE(x[1])));
    ir_rvalue *least_taken = OP(SUB, OP(MAX, USE(x[0]), NUMBER(-1)), GREATEST);
    ir_rvalue *most_taken = OP(SUB, OP(MIN, USE(x[0]), NUMBER(-1)), LEAST);
    return OP(SUB, USE(x[0]), OP(CLAMP, USE(x[1]), least_taken, most_taken));
}

/* A sum is twice the bits that both have, and once those that only one has. */
EXPANDER(average)
{
    return OP(ADD, OP(BIT_AND, USE(x[0]), USE(x[1])),
              OP(SHR, OP(BIT_XOR, USE(x[0]), USE(x[1])), NUMBER(1)));
}

EXPANDER(average_rounded)
{
    return OP(SUB, OP(BIT_OR, USE(x[0]), USE(x[1])),
              OP(SHR, OP(BIT_XOR, USE(x[0]), USE(x[1])), NUMBER(1)));
}

EXPANDER(mul_32x16)
{
    ir_rvalue *low_half =
        OP(BIT_EXTRACT, USE(x[1]), ir_build_int(builder, 0), ir_build_int(builder, WORD_BITS / 2));
    return OP(MUL, USE(x[0]), low_half);
}

static ir_rvalue *
factor_of(ir_builder *builder, const ir_rvalue *factors, unsigned index, ir_base base)
{
    ir_rvalue *factor = !ir_is_scalar(factors->type) ? PART(factors, index)
                                                     : OP(BIT_EXTRACT, USE(factors),
                                                          ir_build_int(builder, (int32_t)index * 8),
                                                          ir_build_int(builder, 8));
    return ir_build_convert(builder, factor, base);
}

EXPANDER(integer_dot)
{
    ir_rvalue *sum = NULL;
    for (unsigned i = 0; i < (ir_is_scalar(x[0]->type) ? 4U : x[0]->type->components); i++) {
        ir_rvalue *product = OP(MUL, factor_of(builder, x[0], i, type->base),
                                factor_of(builder, x[1], i, type->base));
        sum = sum ? OP(ADD, sum, product) : product;
    }
    return sum;
}

EXPANDER(integer_dot_saturate)
{
    return OP(ADD_SATURATE, OP(INTEGER_DOT, USE(x[0]), USE(x[1])), USE(x[2]));
}

/* ---- Geometry */

EXPANDER(dot)
{
    ir_rvalue *products = KEEP(OP(MUL, USE(x[0]), USE(x[1])));
    ir_rvalue *sum = PART(products, 0);
    for (unsigned i = 1; i < x[0]->type->components; i++)
        sum = OP(ADD, sum, PART(products, i));
    return sum;
}

EXPANDER(bfloat16_dot)
{
    ir_rvalue *wide = OP(DOT, ir_build_convert(builder, USE(x[0]), IR_BASE_FLOAT),
                         ir_build_convert(builder, USE(x[1]), IR_BASE_FLOAT));
    return ir_build_convert(builder, wide, type->base);
}

EXPANDER(length)
{
    return ir_is_scalar(x[0]->type) ? OP(ABS, USE(x[0])) : OP(SQRT, OP(DOT, USE(x[0]), USE(x[0])));
}

EXPANDER(distance)
{
    return OP(LENGTH, OP(SUB, USE(x[0]), USE(x[1])));
}

EXPANDER(normalize)
{
    return OP(DIV, USE(x[0]), OP(LENGTH, USE(x[0])));
}

EXPANDER(cross)
{
    static const uint8_t yzx[] = {1, 2, 0}, zxy[] = {2, 0, 1};
    return OP(SUB,
              OP(MUL, ir_build_swizzle(builder, USE(x[0]), yzx, 3),
                 ir_build_swizzle(builder, USE(x[1]), zxy, 3)),
              OP(MUL, ir_build_swizzle(builder, USE(x[0]), zxy, 3),
                 ir_build_swizzle(builder, USE(x[1]), yzx, 3)));
}

EXPANDER(face_forward)
{
    return OP(SELECT, OP(LESS, OP(DOT, USE(x[2]), USE(x[1])), NUMBER(0)), USE(x[0]),
              OP(NEG, USE(x[0])));
}

EXPANDER(reflect)
{
    return OP(SUB, USE(x[0]),
              OP(MUL, OP(MUL, NUMBER(2), OP(DOT, USE(x[1]), USE(x[0]))), USE(x[1])));
}

EXPANDER(refract)
{
    const ir_rvalue *incident = x[0], *normal = x[1], *eta = x[2];
    ir_rvalue *cosine = KEEP(OP(DOT, USE(normal), USE(incident)));
    ir_rvalue *sine_squared = OP(SUB, NUMBER(1), OP(MUL, USE(cosine), USE(cosine)));
    ir_rvalue *k = KEEP(OP(SUB, NUMBER(1), OP(MUL, OP(MUL, USE(eta), USE(eta)), sine_squared)));
    ir_rvalue *along_normal = OP(ADD, OP(MUL, USE(eta), USE(cosine)), OP(SQRT, USE(k)));
    ir_rvalue *refracted =
        OP(SUB, OP(MUL, USE(eta), USE(incident)), OP(MUL, along_normal, USE(normal)));
    return OP(SELECT, OP(LESS, USE(k), NUMBER(0)), ir_build_number(builder, type, 0), refracted);
}

/* ---- Matrices */

EXPANDER(matrix_mul)
{
    if (ir_is_vector(x[1]->type)) {
        ir_rvalue *sum = OP(MUL, PART(x[0], 0), PART(x[1], 0));
        for (unsigned i = 1; i < x[1]->type->rows; i++)
            sum = OP(ADD, sum, OP(MUL, PART(x[0], i), PART(x[1], i)));
        return sum;
    }
    ir_list parts = {0};
    for (unsigned i = 0; i < x[1]->type->columns; i++)
        ir_append(&parts, ir_is_vector(x[0]->type) ? OP(DOT, USE(x[0]), PART(x[1], i))
                                                   : OP(MATRIX_MUL, USE(x[0]), PART(x[1], i)));
    return ir_build_construct(builder, type, parts);
}

EXPANDER(outer_product)
{
    ir_list columns = {0};
    for (unsigned i = 0; i < type->columns; i++)
        ir_append(&columns, OP(MUL, USE(x[0]), PART(x[1], i)));
    return ir_build_construct(builder, type, columns);
}

typedef ir_rvalue *entry_maker(ir_builder *builder, const ir_rvalue *matrix, unsigned column,
                               unsigned row);

static ir_rvalue *
build_matrix(ir_builder *builder, const ir_type *type, entry_maker *make, const ir_rvalue *matrix)
{
    ir_list columns = {0};
    for (unsigned column = 0; column < type->columns; column++) {
        ir_list entries = {0};
        for (unsigned row = 0; row < type->rows; row++)
            ir_append(&entries, make(builder, matrix, column, row));
        ir_append(&columns, ir_build_construct(builder, ir_part_type(type, 0), entries));
    }
    return ir_build_construct(builder, type, columns);
}

static ir_rvalue *
mirrored_entry(ir_builder *builder, const ir_rvalue *matrix, unsigned column, unsigned row)
{
    return ENTRY(matrix, row, column);
}

EXPANDER(transpose)
{
    return build_matrix(builder, type, mirrored_entry, x[0]);
}

/* The determinant of what is left without some columns and rows, which are given as bit masks. */
static ir_rvalue *
minor_of(ir_builder *builder, const ir_rvalue *matrix, unsigned columns_gone, unsigned rows_gone)
{
    unsigned size = matrix->type->rows, column = 0, terms = 0;
    while (columns_gone & BIT(column))
        column++;
    ir_rvalue *sum = NULL;
    for (unsigned row = 0; row < size; row++) {
        if (rows_gone & BIT(row))
            continue;
        ir_rvalue *term = ENTRY(matrix, column, row);
        if ((rows_gone | BIT(row)) != BIT(size) - 1)
            term = OP(MUL, term,
                      minor_of(builder, matrix, columns_gone | BIT(column), rows_gone | BIT(row)));
        sum = !sum ? term : terms % 2 ? OP(SUB, sum, term) : OP(ADD, sum, term);
        terms++;
    }
    return sum;
}

EXPANDER(determinant)
{
    return minor_of(builder, x[0], 0, 0);
}

static ir_rvalue *
adjugate_entry(ir_builder *builder, const ir_rvalue *matrix, unsigned column, unsigned row)
{
    ir_rvalue *minor = minor_of(builder, matrix, BIT(row), BIT(column));
    return (column + row) % 2 ? OP(NEG, minor) : minor;
}

EXPANDER(inverse)
{
    return OP(DIV, build_matrix(builder, type, adjugate_entry, x[0]), OP(DETERMINANT, USE(x[0])));
}

ir_rvalue *
ir_expand(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *const *operands)
{
    typedef ir_rvalue *expander(ir_builder *, const ir_type *, ir_rvalue *const *);
    static expander *const expanders[IR_OP_COUNT] = {
#define EXPANSION(name) expand_##name
#define EACH(name) NULL
#define WHOLE(name) NULL
#define NO_FOLDER NULL
#define X(id, name, result, operands, class_bits, traits, folder, ...) folder,
        IR_OPERATIONS(X)
#undef X
    };
    return expanders[op] ? expanders[op](builder, type, operands) : NULL;
}

/* IR_BUILD() fills up with NULL, and an analyser cannot see that the arity stops short of that. */
static ir_rvalue *
operand_at(ir_rvalue *const *operands, unsigned index)
{
    if (!operands[index])
        __builtin_unreachable();
    return operands[index];
}

/* An expansion may count the components, or need operations that such a vector lacks. */
bool
ir_can_expand(ir_op op, ir_rvalue *const *operands)
{
    ir_class classes = 0;
    for (unsigned i = 0; i < ir_op_arity(op); i++)
        classes |= operand_at(operands, i)->type->contains;
    return !(classes & (IR_SPECIALIZED_VECTORS | IR_COOPERATIVE_VECTORS));
}

/* ---- Building */

ir_rvalue *
ir_fold(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *const *operands)
{
    const ir_constant *constants[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(op); i++) {
        constants[i] = ir_constant_of(operands[i]);
        if (!constants[i])
            return NULL;
    }
    const ir_scalar *values = ir_evaluate(builder->arena, op, type, constants);
    if (values)
        return ir_build_constant(builder, type, values);
    return ir_can_expand(op, operands) ? ir_expand(builder, op, type, operands) : NULL;
}

static void
take_operands_precision(ir_rvalue *result, ir_op op, ir_rvalue *const *operands)
{
    unsigned count = ir_op_has(op, IR_TRAIT_FIRST_PRECISION) ? 1 : ir_op_arity(op);
    for (unsigned i = 0; i < count; i++)
        ir_take_precision(result, operand_at(operands, i));
    if (ir_op_has(op, IR_TRAIT_HIGHP))
        result->precision = IR_PRECISION_HIGH;
}

ir_rvalue *
ir_build_typed(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *const *operands)
{
    unsigned count = ir_op_arity(op);
    ir_rvalue *result = ir_fold(builder, op, type, operands);
    if (!result) {
        ir_expression *expression = ir_expression_new(builder->arena, builder->place);
        result = &expression->base;
        result->type = type;
        expression->op = op;
        for (unsigned i = 0; i < count; i++)
            ir_stand_on(result, expression->operands[i] = operand_at(operands, i));
    }
    take_operands_precision(result, op, operands);
    return result;
}

ir_rvalue *
ir_build_operation(ir_builder *builder, ir_op op, ir_rvalue *const *operands)
{
    const ir_type *types[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(op); i++)
        types[i] = operand_at(operands, i)->type;
    const ir_type *type = ir_operation_type(op, types, NULL);
    return type ? ir_build_typed(builder, op, type, operands) : NULL;
}

ir_rvalue *
ir_build_convert(ir_builder *builder, ir_rvalue *value, ir_base base)
{
    if (value->type->base == base)
        return value;
    return ir_build_typed(builder, IR_OP_CONVERT, ir_with_base(value->type, base),
                          (ir_rvalue *const[IR_MAX_OPERANDS]){value});
}
