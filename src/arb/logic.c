/* Booleans as floats, and choosing by them. */
#include "arb/graph.h"

#include <float.h>

RARE_FILE

static arb_lane
invert(arb_graph *graph, arb_lane condition)
{
    const arb_value *value = arb_value_of(graph, condition);
    arb_recipe recipe = value->recipe;
    if (value->opposite)
        return value->opposite;
    if (recipe.opcode == ARB_SLT || recipe.opcode == ARB_SGE)
        recipe.opcode = recipe.opcode == ARB_SLT ? ARB_SGE : ARB_SLT;
    else
        recipe = (arb_recipe){.opcode = ARB_ADD, .operands = {ARB_ONE, arb_negate(condition)}};
    arb_lane opposite = arb_simplify(graph, recipe);
    if (!arb_is_constant(graph, opposite) && !arb_is_negated(opposite | condition)) {
        arb_value_of(graph, condition)->opposite = opposite;
        arb_value_of(graph, opposite)->opposite = condition;
    }
    return opposite;
}

arb_vector
arb_not(arb_graph *graph, arb_vector condition)
{
    graph->bundle++;
    for (unsigned i = 0; i < condition.count; i++)
        condition.lanes[i] = invert(graph, condition.lanes[i]);
    return condition;
}

/* A Boolean that an input holds has no known range, so the algebra would not see these. */
static arb_vector
join(arb_graph *graph, arb_opcode opcode, arb_vector a, arb_vector b)
{
    arb_lane decisive = opcode == ARB_MUL ? ARB_ZERO : ARB_ONE;
    arb_vector result = {MAX(a.count, b.count), {0}};
    graph->bundle++;
    for (unsigned i = 0; i < result.count; i++) {
        arb_lane x = MAX(arb_lane_at(a, i), ARB_ZERO), y = MAX(arb_lane_at(b, i), ARB_ZERO);
        if (x == decisive || y == decisive || arb_value_of(graph, x)->opposite == y)
            result.lanes[i] = decisive;
        else if (x == y || arb_is_constant(graph, x) || arb_is_constant(graph, y))
            result.lanes[i] = arb_is_constant(graph, x) ? y : x;
        else
            result.lanes[i] =
                arb_simplify(graph, (arb_recipe){.opcode = (uint8_t)opcode, .operands = {x, y}});
    }
    return result;
}

arb_vector
arb_and(arb_graph *graph, arb_vector a, arb_vector b)
{
    return join(graph, ARB_MUL, a, b);
}

arb_vector
arb_or(arb_graph *graph, arb_vector a, arb_vector b)
{
    return join(graph, ARB_MAX, a, b);
}

static bool
is_zero(arb_vector vector)
{
    while (vector.count && vector.lanes[vector.count - 1] == ARB_ZERO)
        vector.count--;
    return vector.count == 0;
}

arb_vector
arb_equal(arb_graph *graph, arb_vector a, arb_vector b)
{
    if (is_zero(b))
        return ARB(SGE, arb_minus(ARB(ABS, a)), b);
    arb_vector at_least = ARB(SGE, a, b);
    return arb_and(graph, at_least, ARB(SGE, b, a));
}

/* What is below 0 just where the comparison holds, if that is there already. */
static arb_lane
sign_in(const arb_graph *graph, arb_lane condition, arb_opcode comparison)
{
    const arb_recipe *recipe = &arb_value_of(graph, condition)->recipe;
    if (recipe->opcode != comparison)
        return ARB_UNDEFINED;
    return recipe->operands[1] == ARB_ZERO   ? recipe->operands[0]
           : recipe->operands[0] == ARB_ZERO ? arb_negate(recipe->operands[1])
                                             : ARB_UNDEFINED;
}

arb_vector
arb_as_sign(arb_graph *graph, arb_vector condition)
{
    for (unsigned i = 0; i < condition.count; i++) {
        arb_lane sign = sign_in(graph, condition.lanes[i], ARB_SLT);
        condition.lanes[i] = sign ? sign : arb_negate(condition.lanes[i]);
    }
    return condition;
}

/* ---- Choosing */

struct choice {
    arb_vector condition, chosen, other;
};

static arb_vector
select_by_cmp(arb_graph *graph, struct choice choice)
{
    arb_vector sign = arb_as_sign(graph, choice.condition);
    for (unsigned i = 0; i < sign.count; i++) {
        arb_lane reverse = sign_in(graph, choice.condition.lanes[i], ARB_SGE);
        arb_lane chosen = choice.chosen.lanes[i];
        if (!reverse)
            continue;
        sign.lanes[i] = reverse;
        choice.chosen.lanes[i] = choice.other.lanes[i];
        choice.other.lanes[i] = chosen;
    }
    return ARB(CMP, sign, choice.chosen, choice.other);
}

/* So that 0 times it is 0. MIN and MAX give their other operand for a NaN. */
static arb_vector
made_finite(arb_graph *graph, arb_vector vector)
{
    arb_vector risky = vector;
    for (unsigned i = 0; i < vector.count; i++)
        risky.lanes[i] = arb_may_overflow(graph, vector.lanes[i]) ? vector.lanes[i] : ARB_ZERO;
    arb_lane greatest = arb_constant(graph, FLT_MAX);
    arb_opcode opcodes[] = {ARB_MIN, ARB_MAX};
    for (unsigned step = 0; step < COUNT_OF(opcodes); step++, greatest = arb_negate(greatest)) {
        graph->bundle++;
        /* Not simplified, since a range does not rule a NaN out. */
        for (unsigned i = 0; i < vector.count; i++) {
            if (risky.lanes[i] != ARB_ZERO)
                vector.lanes[i] =
                    arb_intern(graph, (arb_recipe){.opcode = (uint8_t)opcodes[step],
                                                   .operands = {vector.lanes[i], greatest}});
        }
    }
    return vector;
}

/* A vertex program has no CMP. One of the two products is 0, so the sum is exact. */
static arb_vector
select_by_products(arb_graph *graph, struct choice choice)
{
    arb_vector chosen = made_finite(graph, choice.chosen), other = made_finite(graph, choice.other);
    arb_vector rest = ARB(MUL, other, arb_not(graph, choice.condition));
    uint32_t known = graph->values.count;
    arb_vector result = ARB(MAD, chosen, choice.condition, rest);
    for (unsigned i = 0; i < result.count; i++) {
        if (result.lanes[i] / 2 < known || !arb_is_computed(graph, result.lanes[i]) ||
            arb_is_negated(result.lanes[i]))
            continue;
        arb_value *value = arb_value_of(graph, result.lanes[i]);
        arb_range a = arb_range_of(graph, choice.chosen.lanes[i]),
                  b = arb_range_of(graph, choice.other.lanes[i]);
        value->range = (arb_range){MIN(a.low, b.low), MAX(a.high, b.high)};
        value->is_finite = true;
        value->degree = MAX(arb_value_of(graph, choice.chosen.lanes[i])->degree,
                            arb_value_of(graph, choice.other.lanes[i])->degree);
    }
    return result;
}

/* False if it takes an instruction. */
static bool
is_plain_choice(arb_lane condition, arb_lane chosen, arb_lane other, arb_lane *result)
{
    if (condition == ARB_ONE || chosen == other || (other == ARB_UNDEFINED && condition > ARB_ONE))
        *result = chosen;
    else if (condition <= ARB_ZERO || chosen == ARB_UNDEFINED)
        *result = other;
    else if (chosen == ARB_ONE && other == ARB_ZERO)
        *result = condition;
    else
        return false;
    return true;
}

arb_vector
arb_select(arb_graph *graph, arb_vector condition, arb_vector chosen, arb_vector other)
{
    arb_vector result = {MAX(condition.count, MAX(chosen.count, other.count)), {0}};
    struct choice open = {0};
    unsigned places[ARB_WIDTH], count = 0;
    for (unsigned i = 0; i < result.count; i++) {
        open.condition.lanes[count] = arb_lane_at(condition, i);
        open.chosen.lanes[count] = arb_lane_at(chosen, i);
        open.other.lanes[count] = arb_lane_at(other, i);
        if (!is_plain_choice(open.condition.lanes[count], open.chosen.lanes[count],
                             open.other.lanes[count], &result.lanes[i]))
            places[count++] = i;
    }
    if (count == 0)
        return result;
    open.condition.count = open.chosen.count = open.other.count = count;
    arb_vector made = (graph->is_fragment ? select_by_cmp : select_by_products)(graph, open);
    for (unsigned i = 0; i < count; i++)
        result.lanes[places[i]] = made.lanes[i];
    return result;
}
