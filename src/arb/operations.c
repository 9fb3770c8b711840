/* The IR's operations on lanes. Integers and Booleans are floats like any other. */
#include "arb/walk.h"
#include "ir/builder.h"

#include <math.h>

RARE_FILE

/* A float holds every whole number up to this. */
#define GREATEST_INTEGER 16777216.0

/* Of an operation that works on each component alone: its instruction, or else its function. */
static const struct way {
    arb_opcode opcode;
    arb_function *function;
} ways[IR_OP_COUNT] = {[IR_OP_ADD] = {ARB_ADD, NULL},
                       [IR_OP_MUL] = {ARB_MUL, NULL},
                       [IR_OP_ABS] = {ARB_ABS, NULL},
                       [IR_OP_MIN] = {ARB_MIN, NULL},
                       [IR_OP_MAX] = {ARB_MAX, NULL},
                       [IR_OP_FLOOR] = {ARB_FLR, NULL},
                       [IR_OP_FRACT] = {ARB_FRC, NULL},
                       [IR_OP_RSQ] = {ARB_RSQ, NULL},
                       [IR_OP_POW] = {ARB_POW, NULL},
                       [IR_OP_EXP2] = {ARB_EX2, NULL},
                       [IR_OP_LOG2] = {ARB_LG2, NULL},
                       [IR_OP_LESS] = {ARB_SLT, NULL},
                       [IR_OP_GREATER_EQUAL] = {ARB_SGE, NULL},
#define X(op, name) [IR_OP_##op] = {.function = arb_function_##name},
                       ARB_FUNCTIONS(X)
#undef X
};

/* Those that work on bits are refused by their own names, which their expansions would hide. */
bool
arb_does_itself(ir_op op)
{
    return ways[op].opcode || ways[op].function || op == IR_OP_DOT || op == IR_OP_CROSS ||
           op == IR_OP_MATRIX_MUL || !(ir_op_infos[op].signature.class_bits & IR_REALS);
}

struct operands {
    unsigned count;
    const ir_type *types[IR_MAX_OPERANDS];
    const arb_lane *lanes[IR_MAX_OPERANDS];
};

/* A scalar serves for every column. */
static arb_vector
column_of(const struct operands *operands, unsigned operand, unsigned column)
{
    const ir_type *type = operands->types[operand];
    return arb_vector_at(operands->lanes[operand] + (type->columns > 1 ? column * type->rows : 0),
                         type->rows);
}

/* ---- Constants, which keep the exact meaning that they have for any other target */

void
arb_put_constants(arb_graph *graph, arb_lane *lanes, const ir_type *type, const ir_scalar *values)
{
    for (uint32_t i = 0, offset = 0; ir_is_aggregate(type) && i < type->length; i++) {
        arb_put_constants(graph, lanes + offset, ir_part_type(type, i), values + offset);
        offset += ir_part_type(type, i)->components;
    }
    for (uint32_t i = 0; ir_is_numeric(type) && i < type->components; i++)
        lanes[i] = arb_constant(graph, ir_scalar_convert(values[i], type->base, IR_BASE_DOUBLE).f);
}

static bool
fold(struct arb_walk *walk, const ir_expression *expression, const struct operands *operands,
     arb_lane *lanes)
{
    ir_scalar values[IR_MAX_OPERANDS][ARB_WIDTH * ARB_WIDTH];
    ir_constant constants[IR_MAX_OPERANDS];
    ir_rvalue *leaves[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < operands->count; i++) {
        const ir_type *type = operands->types[i];
        for (uint32_t c = 0; c < type->components; c++) {
            if (!ir_is_numeric(type) || !arb_is_constant(walk->graph, operands->lanes[i][c]))
                return false;
            values[i][c] = ir_scalar_convert(
                (ir_scalar){.f = arb_number_of(walk->graph, operands->lanes[i][c])}, IR_BASE_DOUBLE,
                type->base);
        }
        constants[i] = (ir_constant){{.base.kind = IR_CONSTANT, .type = type}, values[i]};
        leaves[i] = &constants[i].base;
    }
    ir_builder builder = ir_builder_for(walk->stage->shader, NULL, expression->base.base.place);
    const ir_constant *result =
        ir_as_constant(ir_fold(&builder, expression->op, expression->base.type, leaves));
    if (result)
        arb_put_constants(walk->graph, lanes, result->base.type, result->values);
    return result;
}

/* ---- Operations on whole values */

static arb_lane
reduce(arb_graph *graph, arb_vector (*join)(arb_graph *, arb_vector, arb_vector), arb_vector truths)
{
    if (truths.count == ARB_WIDTH)
        truths = join(graph, arb_vector_at(truths.lanes, 2), arb_vector_at(truths.lanes + 2, 2));
    arb_vector result = arb_scalar(truths.lanes[0]);
    for (unsigned i = 1; i < truths.count; i++)
        result = join(graph, result, arb_scalar(truths.lanes[i]));
    return result.lanes[0];
}

static arb_lane
compare_wholes(struct arb_walk *walk, const struct operands *operands)
{
    arb_graph *graph = walk->graph;
    const ir_type *type = operands->types[0];
    arb_vector result = arb_scalar(ARB_ONE);
    for (uint32_t offset = 0, width; offset < type->components; offset += width) {
        width = arb_row_width(type, offset);
        arb_spend(walk, width);
        arb_vector truths = arb_equal(graph, arb_vector_at(operands->lanes[0] + offset, width),
                                      arb_vector_at(operands->lanes[1] + offset, width));
        result = arb_and(graph, result, arb_scalar(reduce(graph, arb_and, truths)));
    }
    return result.lanes[0];
}

static void
multiply_matrix(arb_graph *graph, const struct operands *operands, arb_lane *lanes)
{
    const ir_type *left = operands->types[0], *right = operands->types[1];
    arb_vector vectors[ARB_WIDTH] = {{0}};
    if (ir_is_vector(left)) {
        for (unsigned row = 0; row < right->rows; row++) {
            vectors[row].count = right->columns;
            for (unsigned column = 0; column < right->columns; column++)
                vectors[row].lanes[column] = column_of(operands, 1, column).lanes[row];
        }
        arb_put_vector(lanes, arb_combine(graph, vectors, column_of(operands, 0, 0)));
        return;
    }
    for (unsigned column = 0; column < left->columns; column++)
        vectors[column] = column_of(operands, 0, column);
    for (unsigned column = 0; column < right->columns; column++, lanes += left->rows)
        arb_put_vector(lanes, arb_combine(graph, vectors, column_of(operands, 1, column)));
}

/* False if it is none of these. */
static bool
operate_on_whole(struct arb_walk *walk, ir_op op, const struct operands *operands, arb_lane *lanes)
{
    arb_graph *graph = walk->graph;
    if (op == IR_OP_ALL_EQUAL)
        *lanes = compare_wholes(walk, operands);
    else if (op == IR_OP_ANY || op == IR_OP_ALL)
        *lanes = reduce(graph, op == IR_OP_ANY ? arb_or : arb_and, column_of(operands, 0, 0));
    else if (op == IR_OP_DOT)
        *lanes = arb_dot(graph, column_of(operands, 0, 0), column_of(operands, 1, 0));
    else if (op == IR_OP_CROSS)
        arb_put_vector(lanes,
                       arb_cross(graph, column_of(operands, 0, 0), column_of(operands, 1, 0)));
    else if (op == IR_OP_MATRIX_MUL)
        multiply_matrix(graph, operands, lanes);
    else
        return false;
    return true;
}

/* ---- Operations on each component */

static arb_vector
keep(arb_graph *graph UNUSED, const arb_vector *x)
{
    return x[0];
}

static arb_vector
is_not_zero(arb_graph *graph, const arb_vector *x)
{
    return arb_not(graph, arb_equal(graph, x[0], arb_scalar(ARB_ZERO)));
}

static struct way
way_for(const ir_expression *expression)
{
    const ir_type *from = expression->operands[0]->type, *to = expression->base.type;
    if (expression->op == IR_OP_CONVERT)
        return (struct way){.function = to->base == IR_BASE_BOOL              ? is_not_zero
                                        : ir_is_real(from) && !ir_is_real(to) ? arb_function_trunc
                                                                              : keep};
    if (ir_op_has(expression->op, IR_TRAIT_DIVIDES) && !ir_is_real(to))
        return (struct way){.function = expression->op == IR_OP_DIV ? arb_function_quotient
                                                                    : arb_function_remainder};
    return ways[expression->op];
}

static bool
operate_on_each(arb_graph *graph, const ir_expression *expression, const struct operands *operands,
                arb_lane *lanes)
{
    const ir_type *type = expression->base.type;
    struct way way = way_for(expression);
    for (unsigned column = 0; (way.opcode || way.function) && column < type->columns; column++) {
        arb_vector x[IR_MAX_OPERANDS] = {{0}};
        for (unsigned i = 0; i < operands->count; i++)
            x[i] = column_of(operands, i, column);
        arb_vector result = way.function ? way.function(graph, x) : arb_apply(graph, way.opcode, x);
        for (unsigned row = 0; row < type->rows; row++)
            *lanes++ = arb_lane_at(result, row);
    }
    return way.opcode || way.function;
}

/* As the factor of a hash would be, which relies on all 32 bits. */
static bool
has_huge_integer(const arb_graph *graph, const ir_expression *expression,
                 const struct operands *operands)
{
    bool is_arithmetic = expression->op >= IR_OP_ADD && expression->op <= IR_OP_MOD;
    for (unsigned i = 0; is_arithmetic && !ir_is_real(expression->base.type) && i < 2; i++) {
        for (uint32_t c = 0; c < operands->types[i]->components; c++) {
            if (arb_is_constant(graph, operands->lanes[i][c]) &&
                fabs(arb_number_of(graph, operands->lanes[i][c])) > GREATEST_INTEGER)
                return true;
        }
    }
    return false;
}

static bool
may_wrap_around(const arb_graph *graph, const ir_expression *expression, const arb_lane *lanes)
{
    const ir_type *type = expression->base.type;
    bool can_be_negative =
        expression->op == IR_OP_NEG || expression->op == IR_OP_SUB ||
        (expression->op == IR_OP_CONVERT && expression->operands[0]->type->base == IR_BASE_INT);
    for (uint32_t i = 0; can_be_negative && type->base == IR_BASE_UINT && i < type->components;
         i++) {
        if (arb_range_of(graph, lanes[i]).low < 0)
            return true;
    }
    return false;
}

/* Apart from arb_operate(), whose frames nest. */
static NOINLINE const arb_lane *
apply(struct arb_walk *walk, const ir_expression *expression, const struct operands *operands)
{
    const ir_type *type = expression->base.type;
    source_place place = expression->base.base.place;
    arb_lane *lanes = arb_new_lanes(walk, type->components);
    ir_class contains = type->contains | operands->types[0]->contains;
    if (contains & (IR_WIDE | IR_SMALL | IR_MINIFLOATS)) {
        ARB_REFUSE(walk, place,
                   contains & IR_WIDE ? "numbers of 64 bits" : "numbers of less than 32 bits");
        return arb_unknown(walk, type->components);
    }
    if (fold(walk, expression, operands, lanes))
        return lanes;
    if (has_huge_integer(walk->graph, expression, operands))
        ARB_REFUSE(walk, place,
                   "arithmetic on integers of more than 24 bits: it keeps them in floats");
    walk->graph->is_precise = expression->is_precise;
    bool is_done = operate_on_whole(walk, expression->op, operands, lanes) ||
                   operate_on_each(walk->graph, expression, operands, lanes);
    walk->graph->is_precise = false;
    if (may_wrap_around(walk->graph, expression, lanes))
        ARB_REFUSE(walk, place,
                   "a 'uint' that may wrap around below 0: it keeps integers in floats");
    if (is_done)
        return lanes;
    arb_refuse_operation(walk, place, expression->op);
    return arb_unknown(walk, type->components);
}

const arb_lane *
arb_operate(struct arb_walk *walk, const ir_expression *expression)
{
    struct operands operands = {.count = ir_op_arity(expression->op)};
    /* Those that it does not have are like the first, so that none is NULL. */
    for (unsigned i = 0; i < IR_MAX_OPERANDS; i++) {
        operands.types[i] = expression->operands[i < operands.count ? i : 0]->type;
        operands.lanes[i] = i == 0 || i < operands.count
                                ? arb_evaluate(walk, expression->operands[i])
                                : operands.lanes[0];
        /* As with a branch, what cannot be chosen may be something that the machine lacks. */
        if (expression->op == IR_OP_SELECT && i == 0 && ir_is_scalar(operands.types[0]) &&
            arb_is_constant(walk->graph, *operands.lanes[0]))
            return arb_evaluate(walk, expression->operands[*operands.lanes[0] == ARB_ONE ? 1 : 2]);
    }
    return apply(walk, expression, &operands);
}
