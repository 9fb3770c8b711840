/*
 * Folding and algebra on one component. A rule gives a lane, or rewrites the recipe and gives none.
 */
#include "arb/graph.h"
#include "util/real.h"

#include <math.h>

RARE_FILE

enum { NO_LANE = ARB_UNDEFINED, MINUS_ONE = ARB_ONE + 1 };

static float
work_out(arb_opcode opcode, float a, float b, float c)
{
    float product = a * b;
    switch (opcode) {
    case ARB_ABS:
        return fabsf(a);
    case ARB_FLR:
        return (float)real_floor(a);
    case ARB_FRC:
        return a - (float)real_floor(a);
    case ARB_ADD:
        return a + b;
    case ARB_MUL:
        return product;
    case ARB_MAD:
        return product + c;
    case ARB_RCP:
        return 1 / a;
    case ARB_RSQ:
        return 1 / sqrtf(fabsf(a));
    case ARB_EX2:
        return (float)real_exp2(a);
    case ARB_LG2:
        return (float)real_log2(a);
    case ARB_POW:
        return (float)real_pow(a, b);
    case ARB_SIN:
        return (float)real_sin(a);
    case ARB_COS:
        return (float)real_cos(a);
    default:
        return NAN; /* the rules below decide the others */
    }
}

static arb_lane
fold(arb_graph *graph, const arb_recipe *recipe)
{
    float numbers[ARB_MAX_OPERANDS];
    for (unsigned i = 0; i < ARB_MAX_OPERANDS; i++) {
        if (!arb_is_constant(graph, recipe->operands[i]))
            return NO_LANE;
        numbers[i] = (float)arb_number_of(graph, recipe->operands[i]);
    }
    float result = work_out(recipe->opcode, numbers[0], numbers[1], numbers[2]);
    return isfinite(result) ? arb_constant(graph, result) : NO_LANE;
}

static arb_lane
rewrite(arb_recipe *recipe, arb_opcode opcode, arb_lane a, arb_lane b, arb_lane c)
{
    *recipe = (arb_recipe){.opcode = (uint8_t)opcode, .operands = {a, b, c}};
    return NO_LANE;
}

static arb_lane
with_sign_of(arb_lane lane, arb_lane sign)
{
    return arb_is_negated(sign) ? arb_negate(lane) : lane;
}

/* The operand of an instruction that is read with no negation and does not saturate. */
static arb_lane
operand_if(const arb_graph *graph, arb_lane lane, arb_opcode opcode, unsigned index)
{
    const arb_recipe *recipe = &arb_value_of(graph, lane)->recipe;
    return recipe->opcode == opcode && !arb_is_negated(lane) ? recipe->operands[index] : NO_LANE;
}

static arb_lane
simplify_product(arb_lane a, arb_lane b)
{
    if (a == ARB_ZERO || b == ARB_ZERO)
        return ARB_ZERO;
    if (b == ARB_ONE || b == MINUS_ONE)
        return with_sign_of(a, b);
    return a == ARB_ONE || a == MINUS_ONE ? with_sign_of(b, a) : NO_LANE;
}

/* A MAD costs what an ADD does, so it pays even if the product is needed elsewhere too. */
static arb_lane
fuse_sum(const arb_graph *graph, arb_recipe *recipe)
{
    for (unsigned i = 2; i-- > 0 && !graph->is_precise;) {
        arb_lane term = recipe->operands[i];
        const arb_recipe *product = &arb_value_of(graph, term)->recipe;
        if (product->opcode == ARB_MUL && !product->is_precise)
            return rewrite(recipe, ARB_MAD, with_sign_of(product->operands[0], term),
                           product->operands[1], recipe->operands[!i]);
    }
    return NO_LANE;
}

static arb_lane
simplify_mad(arb_graph *graph, arb_recipe *recipe)
{
    const arb_lane *x = recipe->operands;
    arb_lane product = simplify_product(x[0], x[1]);
    if (!product)
        product = fold(graph, &(arb_recipe){.opcode = ARB_MUL, .operands = {x[0], x[1]}});
    if (product)
        return rewrite(recipe, ARB_ADD, product, x[2], NO_LANE);
    return x[2] == ARB_ZERO ? rewrite(recipe, ARB_MUL, x[0], x[1], NO_LANE) : NO_LANE;
}

static arb_lane
simplify_extreme(const arb_graph *graph, arb_recipe *recipe)
{
    bool is_min = recipe->opcode == ARB_MIN;
    for (unsigned i = 0; i < 2; i++) {
        arb_lane one = recipe->operands[i], other = recipe->operands[!i];
        arb_lane kept = is_min ? one : other;
        /* Shaders use these two to be rid of a NaN, which no range tells of. */
        if (one == other || (arb_range_of(graph, one).high <= arb_range_of(graph, other).low &&
                             !arb_may_overflow(graph, kept)))
            return kept;
    }
    for (unsigned i = 0; graph->is_fragment && i < 4; i++) {
        arb_lane inner = recipe->operands[i / 2], bound = recipe->operands[!(i / 2)];
        arb_opcode reverse = is_min ? ARB_MAX : ARB_MIN;
        if (bound == (is_min ? ARB_ONE : ARB_ZERO) &&
            operand_if(graph, inner, reverse, i % 2) == (is_min ? ARB_ZERO : ARB_ONE)) {
            rewrite(recipe, ARB_MOV, operand_if(graph, inner, reverse, !(i % 2)), NO_LANE, NO_LANE);
            recipe->saturates = true;
            break;
        }
    }
    return NO_LANE;
}

/* ARB_ONE if a < b is certain, and ARB_ZERO if it cannot be. */
static arb_lane
decide_less(const arb_graph *graph, arb_lane a, arb_lane b)
{
    arb_range left = arb_range_of(graph, a), right = arb_range_of(graph, b);
    return left.high < right.low ? ARB_ONE : left.low >= right.high ? ARB_ZERO : NO_LANE;
}

static arb_lane
simplify_power(arb_graph *graph, arb_recipe *recipe)
{
    arb_lane base = recipe->operands[0], exponent = recipe->operands[1];
    if (exponent == ARB_ONE)
        return base;
    if (exponent == arb_constant(graph, 2))
        return rewrite(recipe, ARB_MUL, base, base, NO_LANE);
    return base == arb_constant(graph, 2) ? rewrite(recipe, ARB_EX2, exponent, NO_LANE, NO_LANE)
                                          : NO_LANE;
}

static arb_lane
simplify_blend(arb_recipe *recipe)
{
    arb_lane weight = recipe->operands[0], at_one = recipe->operands[1],
             at_zero = recipe->operands[2];
    if (weight == ARB_ONE || at_one == at_zero)
        return at_one;
    return weight == ARB_ZERO ? at_zero : NO_LANE;
}

static arb_lane
apply_rule(arb_graph *graph, arb_recipe *recipe)
{
    const arb_lane *x = recipe->operands;
    arb_lane verdict;
    switch (recipe->opcode) {
    case ARB_ABS:
        return arb_range_of(graph, x[0]).low >= 0 ? x[0] : NO_LANE;
    case ARB_FLR:
        return operand_if(graph, x[0], ARB_FLR, 0) ? x[0] : NO_LANE;
    case ARB_RCP:
        return operand_if(graph, x[0], ARB_RCP, 0);
    case ARB_ADD:
        return x[0] == ARB_ZERO ? x[1] : x[1] == ARB_ZERO ? x[0] : fuse_sum(graph, recipe);
    case ARB_MUL:
        return simplify_product(x[0], x[1]);
    case ARB_MAD:
        return simplify_mad(graph, recipe);
    case ARB_MIN:
    case ARB_MAX:
        return simplify_extreme(graph, recipe);
    case ARB_SLT:
        return decide_less(graph, x[0], x[1]);
    case ARB_SGE:
        verdict = decide_less(graph, x[0], x[1]);
        return !verdict ? NO_LANE : verdict == ARB_ONE ? ARB_ZERO : ARB_ONE;
    case ARB_CMP:
        verdict = x[1] == x[2] ? ARB_ONE : decide_less(graph, x[0], ARB_ZERO);
        return !verdict ? NO_LANE : verdict == ARB_ONE ? x[1] : x[2];
    case ARB_LRP:
        return simplify_blend(recipe);
    case ARB_POW:
        return simplify_power(graph, recipe);
    default:
        return NO_LANE;
    }
}

static arb_lane
finish(arb_graph *graph, arb_recipe recipe)
{
    recipe.is_precise = graph->is_precise && recipe.opcode == ARB_MUL;
    return arb_intern(graph, recipe);
}

arb_lane
arb_simplify(arb_graph *graph, arb_recipe recipe)
{
    for (unsigned i = 0; i < arb_lane_count(&recipe); i++)
        recipe.operands[i] = MAX(recipe.operands[i], ARB_ZERO);
    for (arb_opcode tried = ARB_CONSTANT; tried != recipe.opcode;) {
        tried = recipe.opcode;
        arb_lane lane = fold(graph, &recipe);
        if (!lane)
            lane = apply_rule(graph, &recipe);
        if (lane)
            return lane;
    }
    return finish(graph, recipe);
}

/* As v * vec3(2, 2, 1) does. It would take a second instruction to treat the 1 apart. */
static bool
needs_instruction_anyway(const arb_graph *graph, arb_opcode opcode, const arb_vector operands[])
{
    for (unsigned side = 0; (opcode == ARB_ADD || opcode == ARB_MUL) && side < 2; side++) {
        bool is_constant = true, has_effect = false;
        for (unsigned i = 0; i < operands[side].count; i++) {
            arb_lane lane = operands[side].lanes[i];
            is_constant &= arb_is_constant(graph, lane);
            has_effect |= lane > (opcode == ARB_MUL ? MINUS_ONE : ARB_ZERO) &&
                          !arb_is_constant(graph, arb_lane_at(operands[!side], i));
        }
        if (is_constant && has_effect && operands[side].count > 1)
            return true;
    }
    return false;
}

static arb_lane
keep_in_step(arb_graph *graph, arb_recipe recipe)
{
    arb_lane folded = fold(graph, &recipe);
    if (folded)
        return folded;
    if (recipe.opcode == ARB_ADD)
        fuse_sum(graph, &recipe);
    return finish(graph, recipe);
}

arb_vector
arb_apply(arb_graph *graph, arb_opcode opcode, const arb_vector operands[])
{
    unsigned operand_count = arb_opcode_infos[opcode].operand_count;
    arb_vector result = {0};
    for (unsigned i = 0; i < operand_count; i++)
        result.count = MAX(result.count, operands[i].count);
    bool stays_whole = needs_instruction_anyway(graph, opcode, operands);
    graph->bundle++;
    for (unsigned lane = 0; lane < result.count; lane++) {
        arb_recipe recipe = {.opcode = (uint8_t)opcode};
        for (unsigned i = 0; i < operand_count; i++)
            recipe.operands[i] = MAX(arb_lane_at(operands[i], lane), ARB_ZERO);
        result.lanes[lane] = (stays_whole ? keep_in_step : arb_simplify)(graph, recipe);
    }
    return result;
}
