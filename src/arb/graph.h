/*
 * What the walk makes of a shader: a graph of floats, with no control flow. Each value is one
 * component of what an instruction gives, so folding, sharing and dropping go component by
 * component. The values that one operation on vectors made form a bundle, and bundles become
 * instructions again.
 */
#pragma once

#include "arb/opcodes.def"
#include "util/map.h"
#include "util/vector.h"

typedef enum arb_opcode {
    ARB_CONSTANT,
    ARB_READ,    /* a component of `source` */
    ARB_INDEXED, /* (address): likewise, but that many registers further on */
#define X(name, ...) ARB_##name,
    ARB_OPCODES(X)
#undef X
        ARB_OPCODE_COUNT,
} arb_opcode;

typedef enum arb_shape { ARB_SHAPE_EACH, ARB_SHAPE_ONE, ARB_SHAPE_FIXED } arb_shape;

typedef struct arb_opcode_info {
    char name[4];
    uint8_t operand_count, width;
    arb_shape shape;
} arb_opcode_info;

extern const arb_opcode_info arb_opcode_infos[ARB_OPCODE_COUNT];

/* Twice the index of a value, plus 1 for its negation, which any operand gets for free. */
typedef uint32_t arb_lane;

/* What nothing was assigned to. Arithmetic takes it for 0. */
enum { ARB_UNDEFINED = 0, ARB_ZERO = 2, ARB_ONE = 4 };
enum { ARB_WIDTH = 4, ARB_MAX_OPERANDS = 3 };

typedef struct arb_vector {
    unsigned count;
    arb_lane lanes[ARB_WIDTH];
} arb_vector;

typedef struct arb_range {
    double low, high;
} arb_range;

/* Two values with the same recipe are one. */
typedef struct arb_recipe {
    uint8_t opcode; /* arb_opcode */
    uint8_t component;
    bool saturates;
    bool is_precise;                  /* a product that must not become part of a MAD */
    uint32_t source;                  /* or the sampler of a texture instruction */
    arb_lane operands[2 * ARB_WIDTH]; /* one after the other; a constant has its bits here */
} arb_recipe;

typedef struct arb_value {
    arb_recipe recipe;
    arb_range range;
    uint32_t bundle;   /* ascends, and is greater than that of any operand */
    arb_lane opposite; /* of a Boolean, if that has been needed */
    uint32_t uses;     /* once arb_count_uses() has run */
    uint8_t degree;    /* as a polynomial of the inputs: see arb_may_overflow() */
    bool is_finite;    /* whatever its degree */
} arb_value;

typedef struct arb_graph {
    struct arena *arena;
    VECTOR(arb_value) values;
    struct map by_recipe;
    uint32_t bundle;
    bool is_fragment;
    bool is_precise; /* for the values to come */
} arb_graph;

/* Valid until the graph grows. */
static inline arb_value *
arb_value_of(const arb_graph *graph, arb_lane lane)
{
    return &graph->values.items[lane / 2];
}

static inline arb_opcode
arb_opcode_of(const arb_graph *graph, arb_lane lane)
{
    return arb_value_of(graph, lane)->recipe.opcode;
}

static inline bool
arb_is_negated(arb_lane lane)
{
    return lane & 1;
}

static inline arb_lane
arb_negate(arb_lane lane)
{
    return lane < ARB_ONE ? ARB_ZERO : lane ^ 1;
}

static inline bool
arb_is_constant(const arb_graph *graph, arb_lane lane)
{
    return arb_opcode_of(graph, lane) == ARB_CONSTANT;
}

/* Whether an instruction has to work it out. */
static inline bool
arb_is_computed(const arb_graph *graph, arb_lane lane)
{
    return arb_opcode_of(graph, lane) > ARB_INDEXED;
}

static inline arb_vector
arb_scalar(arb_lane lane)
{
    return (arb_vector){1, {lane}};
}

/* A scalar stands for as many components as are asked of it. */
static inline arb_lane
arb_lane_at(arb_vector vector, unsigned index)
{
    return vector.lanes[vector.count == 1 ? 0 : index];
}

/* ---- graph.c */

void arb_graph_init(arb_graph *graph, struct arena *arena, bool is_fragment);
/* Keeps any 32-bit integer exact. */
arb_lane arb_constant(arb_graph *graph, double number);
/* Of a constant. */
double arb_number_of(const arb_graph *graph, arb_lane lane);
arb_range arb_range_of(const arb_graph *graph, arb_lane lane);
/* Whether it could be infinite or no number, even though the inputs are of a sensible size. */
bool arb_may_overflow(const arb_graph *graph, arb_lane lane);
/* A new value, even if there is one with this recipe. */
arb_lane arb_append(arb_graph *graph, arb_value value);
/* The value with this recipe. If it is new, it joins the current bundle. */
arb_lane arb_intern(arb_graph *graph, arb_recipe recipe);
arb_lane arb_read(arb_graph *graph, uint32_t source, unsigned component);
/* How many of a recipe's operands are lanes. */
unsigned arb_lane_count(const arb_recipe *recipe);
/* Given the uses of the roots, counts those of all values. One that is not needed has none. */
void arb_count_uses(arb_graph *graph);

/* ---- simplify.c */

/* The cheapest lane that gives what the recipe does. Makes one instruction's value at most. */
arb_lane arb_simplify(arb_graph *graph, arb_recipe recipe);
/* One instruction on each component, as one bundle. */
arb_vector arb_apply(arb_graph *graph, arb_opcode opcode, const arb_vector operands[]);

#define ARB(opcode, ...) \
    arb_apply(graph, ARB_##opcode, (const arb_vector[ARB_MAX_OPERANDS]){__VA_ARGS__})
#define ARB_NUMBER(number) arb_scalar(arb_constant(graph, number))

/* ---- logic.c. A Boolean is 0 or 1. */

arb_vector arb_not(arb_graph *graph, arb_vector condition);
arb_vector arb_and(arb_graph *graph, arb_vector a, arb_vector b);
arb_vector arb_or(arb_graph *graph, arb_vector a, arb_vector b);
arb_vector arb_equal(arb_graph *graph, arb_vector a, arb_vector b);
/* Below 0 just where the condition holds, as CMP and KIL want it. */
arb_vector arb_as_sign(arb_graph *graph, arb_vector condition);
/* Whatever is not chosen has no effect, even if it is infinite or no number. */
arb_vector arb_select(arb_graph *graph, arb_vector condition, arb_vector chosen, arb_vector other);

/* ---- products.c */

arb_vector arb_minus(arb_vector vector);
arb_lane arb_dot(arb_graph *graph, arb_vector a, arb_vector b);
arb_vector arb_cross(arb_graph *graph, arb_vector a, arb_vector b);
/* The sum of the vectors, each times its component of `weights`. */
arb_vector arb_combine(arb_graph *graph, const arb_vector vectors[], arb_vector weights);

/* ---- functions.c: those that the machine lacks */

/* X(operation, name of its function) */
/* clang-format off */
#define ARB_FUNCTIONS(X) \
    X(NEG, neg) X(SUB, sub) X(DIV, div) X(MOD, mod) X(SIGN, sign) X(MIX, mix) X(CEIL, ceil) \
    X(TRUNC, trunc) X(ROUND, round) X(ROUND_EVEN, round_even) X(SIGNED_FRACT, signed_fract) \
    X(SQRT, sqrt) X(EXP, exp) X(LOG, log) X(RADIANS, radians) X(DEGREES, degrees) X(SIN, sin) \
    X(COS, cos) X(TAN, tan) X(ASIN, asin) X(ACOS, acos) X(ATAN, atan) X(ATAN2, atan2) \
    X(SINH, sinh) X(COSH, cosh) X(TANH, tanh) X(ASINH, asinh) X(ACOSH, acosh) X(ATANH, atanh) \
    X(NOT, not) X(AND, and) X(OR, or) X(SELECT, select) X(GREATER, greater) \
    X(LESS_EQUAL, less_equal) X(EQUAL, equal) X(NOT_EQUAL, not_equal)
/* clang-format on */

/* `x` holds the operands. */
typedef arb_vector arb_function(arb_graph *graph, const arb_vector *x);

#define X(op, name) arb_function arb_function_##name;
ARB_FUNCTIONS(X)
#undef X
arb_function arb_function_quotient, arb_function_remainder;
