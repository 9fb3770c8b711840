/* Products of vectors and matrices, in whichever form suits the registers that they come from. */
#include "arb/graph.h"

RARE_FILE

arb_vector
arb_minus(arb_vector vector)
{
    for (unsigned i = 0; i < vector.count; i++)
        vector.lanes[i] = arb_negate(vector.lanes[i]);
    return vector;
}

static arb_recipe
recipe_on_pair(arb_opcode opcode, arb_vector a, arb_vector b)
{
    arb_recipe recipe = {.opcode = (uint8_t)opcode};
    unsigned width = arb_opcode_infos[opcode].width;
    for (unsigned i = 0; i < a.count; i++)
        recipe.operands[i] = MAX(a.lanes[i], ARB_ZERO);
    for (unsigned i = 0; i < b.count; i++)
        recipe.operands[width + i] = MAX(b.lanes[i], ARB_ZERO);
    return recipe;
}

static unsigned
count_constants(const arb_graph *graph, arb_vector vector)
{
    unsigned count = 0;
    for (unsigned i = 0; i < vector.count; i++)
        count += arb_is_constant(graph, vector.lanes[i]);
    return count;
}

/* A term whose weight is a constant goes first, where a weight of 1 costs nothing. */
static arb_vector
sum_of_products(arb_graph *graph, const arb_vector vectors[], arb_vector weights)
{
    arb_vector sum = arb_scalar(ARB_ZERO);
    for (unsigned turn = 0; turn < 2; turn++) {
        for (unsigned i = 0; i < weights.count; i++) {
            if (arb_is_constant(graph, weights.lanes[i]) == (turn == 0))
                sum = ARB(ADD, sum, ARB(MUL, vectors[i], arb_scalar(weights.lanes[i])));
        }
    }
    return sum;
}

/* Whether DPH can stand in, which takes the last component of `vector` for 1. */
static bool
is_point(const arb_graph *graph, arb_vector vector)
{
    return vector.count == ARB_WIDTH && vector.lanes[ARB_WIDTH - 1] == ARB_ONE &&
           count_constants(graph, vector) < ARB_WIDTH;
}

arb_lane
arb_dot(arb_graph *graph, arb_vector a, arb_vector b)
{
    arb_vector left = {0}, right = {0}, terms[ARB_WIDTH];
    for (unsigned i = 0; i < a.count; i++) {
        if (a.lanes[i] > ARB_ZERO && b.lanes[i] > ARB_ZERO) {
            terms[left.count] = arb_scalar(a.lanes[i]);
            left.lanes[left.count++] = a.lanes[i];
            right.lanes[right.count++] = b.lanes[i];
        }
    }
    if (left.count < 3 || count_constants(graph, left) + count_constants(graph, right) > left.count)
        return sum_of_products(graph, terms, right).lanes[0];

    arb_opcode opcode = left.count == 3 ? ARB_DP3 : ARB_DP4;
    if (is_point(graph, right)) {
        arb_vector point = right;
        right = left;
        left = point;
    }
    if (is_point(graph, left)) {
        opcode = ARB_DPH;
        left.count--;
    }
    graph->bundle++;
    return arb_intern(graph, recipe_on_pair(opcode, left, right));
}

arb_vector
arb_cross(arb_graph *graph, arb_vector a, arb_vector b)
{
    arb_recipe recipe = recipe_on_pair(ARB_XPD, a, b);
    graph->bundle++;
    for (; recipe.component < a.count; recipe.component++)
        a.lanes[recipe.component] = arb_intern(graph, recipe);
    return a;
}

/* Whether an instruction can probably take it as one operand. */
static bool
is_in_one_register(const arb_graph *graph, arb_vector vector)
{
    const arb_value *first = arb_value_of(graph, vector.lanes[0]);
    for (unsigned i = 1; i < vector.count; i++) {
        const arb_value *value = arb_value_of(graph, vector.lanes[i]);
        if (value->recipe.opcode != first->recipe.opcode || value->bundle != first->bundle ||
            value->recipe.source != first->recipe.source)
            return false;
    }
    return true;
}

arb_vector
arb_combine(arb_graph *graph, const arb_vector vectors[], arb_vector weights)
{
    arb_vector across[ARB_WIDTH], result = vectors[0];
    unsigned whole = 0, whole_across = 0;
    for (unsigned i = 0; i < weights.count; i++)
        whole += is_in_one_register(graph, vectors[i]);
    for (unsigned lane = 0; lane < result.count; lane++) {
        across[lane] = weights;
        for (unsigned i = 0; i < weights.count; i++)
            across[lane].lanes[i] = vectors[i].lanes[lane];
        whole_across += is_in_one_register(graph, across[lane]);
    }
    if (whole == weights.count || whole_across < result.count)
        return sum_of_products(graph, vectors, weights);
    for (unsigned lane = 0; lane < result.count; lane++)
        result.lanes[lane] = arb_dot(graph, across[lane], weights);
    return result;
}
