/*
 * TEX, TXP and TXB. Each takes one vector: the coordinate, what to compare in z, and the rest in w.
 */
#include "arb/walk.h"

RARE_FILE

enum { COMPARATOR = 2, EXTRA = 3 };

static arb_recipe
recipe_for(struct arb_walk *walk, const ir_texture *texture)
{
    arb_graph *graph = walk->graph;
    arb_vector coordinate = arb_evaluate_vector(walk, texture->coordinate);
    arb_lane extra = texture->bias ? *arb_evaluate(walk, texture->bias) : ARB_ZERO;
    arb_recipe recipe = {.opcode = extra > ARB_ZERO ? ARB_TXB : ARB_TEX};
    arb_lane divisor = ARB_ONE;
    if (texture->op == IR_TEXTURE_SAMPLE_PROJECTED)
        divisor = coordinate.lanes[--coordinate.count];
    unsigned size = coordinate.count;
    if (texture->comparator)
        coordinate.lanes[coordinate.count++] = *arb_evaluate(walk, texture->comparator);

    if (divisor != ARB_ONE && recipe.opcode == ARB_TEX) {
        recipe.opcode = ARB_TXP;
        extra = divisor;
    } else {
        coordinate = arb_function_div(graph, (const arb_vector[]){coordinate, arb_scalar(divisor)});
    }
    for (unsigned i = 0; i < coordinate.count; i++)
        recipe.operands[i < size ? i : COMPARATOR] = MAX(coordinate.lanes[i], ARB_ZERO);
    if (recipe.opcode != ARB_TEX)
        recipe.operands[EXTRA] = MAX(extra, ARB_ZERO);
    return recipe;
}

const arb_lane *
arb_sample(struct arb_walk *walk, const ir_texture *texture)
{
    if (!arb_check_texture(walk, texture)) {
        /* What else is wrong with it may be in the coordinate. */
        if (texture->coordinate)
            arb_evaluate(walk, texture->coordinate);
        return arb_unknown(walk, texture->base.type->components);
    }
    arb_lane sampler = *arb_evaluate(walk, texture->sampler);
    arb_recipe recipe = recipe_for(walk, texture);
    if (!arb_is_constant(walk->graph, sampler) || sampler == ARB_UNDEFINED) {
        ARB_REFUSE(walk, texture->sampler->base.place, "a sampler that is chosen at run time");
        return arb_unknown(walk, ARB_WIDTH);
    }
    recipe.source = (uint32_t)arb_number_of(walk->graph, sampler);
    arb_lane *lanes = arb_new_lanes(walk, ARB_WIDTH);
    walk->graph->bundle++;
    for (; recipe.component < ARB_WIDTH; recipe.component++)
        lanes[recipe.component] = arb_intern(walk->graph, recipe);
    return lanes;
}
