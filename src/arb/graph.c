/* Keeping the values, and what is known of each: its range, and how fast it can grow. */
#include "arb/graph.h"

#include "util/real.h"

#include <float.h>
#include <math.h>

RARE_FILE

#define X(name, operands, width, shape) [ARB_##name] = {#name, operands, width, ARB_SHAPE_##shape},
const arb_opcode_info arb_opcode_infos[ARB_OPCODE_COUNT] = {
    [ARB_INDEXED] = {"", 1, 1, ARB_SHAPE_ONE}, ARB_OPCODES(X)};
#undef X

/* Inputs of up to a million stay within a float in a polynomial of this degree. */
enum { SAFE_DEGREE = 6, ANY_DEGREE = UINT8_MAX, SENSIBLE_SIZE = 1000000 };

static const arb_range anything = {-INFINITY, INFINITY};

unsigned
arb_lane_count(const arb_recipe *recipe)
{
    const arb_opcode_info *info = &arb_opcode_infos[recipe->opcode];
    return (unsigned)info->operand_count * info->width;
}

arb_range
arb_range_of(const arb_graph *graph, arb_lane lane)
{
    arb_range range = arb_value_of(graph, lane)->range;
    return arb_is_negated(lane) ? (arb_range){-range.high, -range.low} : range;
}

double
arb_number_of(const arb_graph *graph, arb_lane lane)
{
    return arb_range_of(graph, lane).low;
}

bool
arb_may_overflow(const arb_graph *graph, arb_lane lane)
{
    const arb_value *value = arb_value_of(graph, lane);
    return value->degree > SAFE_DEGREE && !value->is_finite;
}

/* ---- Ranges. Rounding never changes an order, so bounds are rounded as the values are. */

/* GCC 12 drops the conversions if it can do two side by side, so this stays a call. */
static NOINLINE float
as_float(double number)
{
    return (float)number;
}

/* The machine may take a denormal for 0. */
static arb_range
rounded(double low, double high)
{
    if (isnan(low) || isnan(high))
        return anything;
    return (arb_range){low < FLT_MIN ? MIN(as_float(low), 0) : as_float(low),
                       high > -FLT_MIN ? MAX(as_float(high), 0) : as_float(high)};
}

static arb_range
range_of_sum(arb_range a, arb_range b)
{
    return rounded(a.low + b.low, a.high + b.high);
}

static double
bound_of_product(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

static arb_range
range_of_product(const arb_graph *graph, const arb_lane *factors)
{
    arb_range a = arb_range_of(graph, factors[0]), b = arb_range_of(graph, factors[1]);
    double p = bound_of_product(a.low, b.low), q = bound_of_product(a.low, b.high),
           r = bound_of_product(a.high, b.low), s = bound_of_product(a.high, b.high);
    double low = MIN(MIN(p, q), MIN(r, s)), high = MAX(MAX(p, q), MAX(r, s));
    return rounded(factors[0] == factors[1] ? MAX(low, 0) : low, high);
}

static arb_range
find_range(const arb_graph *graph, const arb_recipe *recipe)
{
    const arb_lane *x = recipe->operands;
    arb_range a = arb_range_of(graph, x[0]), b = arb_range_of(graph, x[1]),
              c = arb_range_of(graph, x[2]);
    switch (recipe->saturates ? ARB_FRC : recipe->opcode) {
    case ARB_FRC:
    case ARB_SLT:
    case ARB_SGE:
        return (arb_range){0, 1};
    case ARB_ABS:
        return (arb_range){0, MAX(-a.low, a.high)};
    case ARB_FLR:
        return (arb_range){real_floor(a.low), real_floor(a.high)};
    case ARB_ADD:
        return range_of_sum(a, b);
    case ARB_MUL:
        return range_of_product(graph, x);
    case ARB_MAD:
        return range_of_sum(range_of_product(graph, x), c);
    case ARB_MIN:
        return (arb_range){MIN(a.low, b.low), MIN(a.high, b.high)};
    case ARB_MAX:
        return (arb_range){MAX(a.low, b.low), MAX(a.high, b.high)};
    case ARB_CMP:
        return (arb_range){MIN(b.low, c.low), MAX(b.high, c.high)};
    case ARB_RCP:
        return a.low >= 0 && arb_opcode_of(graph, x[0]) == ARB_RSQ ? (arb_range){0, INFINITY}
                                                                   : anything;
    case ARB_RSQ:
    case ARB_EX2:
        return (arb_range){0, INFINITY};
    default:
        return anything;
    }
}

static unsigned
find_degree(const arb_graph *graph, const arb_recipe *recipe, arb_range range)
{
    unsigned of[ARB_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < arb_lane_count(recipe); i++) {
        unsigned *degree = &of[i / arb_opcode_infos[recipe->opcode].width];
        *degree = MAX(*degree, arb_value_of(graph, recipe->operands[i])->degree);
    }
    switch (recipe->opcode) {
    case ARB_READ:
    case ARB_INDEXED:
        return 1;
    case ARB_SLT:
    case ARB_SGE:
        return 0;
    case ARB_MIN:
    case ARB_MAX:
        return range.low >= -SENSIBLE_SIZE && range.high <= SENSIBLE_SIZE ? 1 : MAX(of[0], of[1]);
    case ARB_MOV:
    case ARB_ABS:
    case ARB_FLR:
    case ARB_FRC:
    case ARB_ADD:
        return MAX(of[0], of[1]);
    case ARB_MUL:
    case ARB_MAD:
    case ARB_DP3:
    case ARB_DP4:
    case ARB_DPH:
    case ARB_XPD:
        return MIN(MAX(of[0] + of[1], of[2]), ANY_DEGREE);
    default:
        return ANY_DEGREE;
    }
}

/* ---- Making values */

static uint64_t
hash_of(const arb_recipe *recipe)
{
    const uint64_t prime = 0x100000001b3;
    uint64_t hash = ((uint64_t)recipe->source << 16) + recipe->opcode * 256U + recipe->component;
    for (size_t i = 0; i < COUNT_OF(recipe->operands); i++)
        hash = (hash ^ hash >> 32) * prime + recipe->operands[i];
    return hash * prime;
}

/* Holds the lane with this recipe, or else 0. */
static union map_value *
entry_for(arb_graph *graph, const arb_recipe *recipe)
{
    for (uint64_t hash = hash_of(recipe);; hash++) {
        union map_value *entry = map_at(&graph->by_recipe, graph, hash);
        if (!entry->number || memcmp(&arb_value_of(graph, (arb_lane)entry->number)->recipe, recipe,
                                     sizeof *recipe) == 0)
            return entry;
    }
}

arb_lane
arb_append(arb_graph *graph, arb_value value)
{
    VECTOR_PUSH(graph->arena, &graph->values, value);
    return (graph->values.count - 1) * 2;
}

arb_lane
arb_intern(arb_graph *graph, arb_recipe recipe)
{
    union map_value *entry = entry_for(graph, &recipe);
    if (!entry->number) {
        arb_range range = find_range(graph, &recipe);
        entry->number =
            arb_append(graph, (arb_value){.recipe = recipe,
                                          .range = range,
                                          .bundle = recipe.opcode == ARB_READ ? 0 : graph->bundle,
                                          .degree = (uint8_t)find_degree(graph, &recipe, range)});
    }
    return (arb_lane)entry->number;
}

arb_lane
arb_read(arb_graph *graph, uint32_t source, unsigned component)
{
    return arb_intern(
        graph, (arb_recipe){.opcode = ARB_READ, .component = (uint8_t)component, .source = source});
}

/* The greatest power of a sensible input that a constant of this size amounts to. */
static uint8_t
degree_of(double size)
{
    uint8_t degree = 0;
    for (; size >= SENSIBLE_SIZE; degree++)
        size /= SENSIBLE_SIZE;
    return degree;
}

/* The machine need not have infinities, and its text has no word for them or for NaN. */
arb_lane
arb_constant(arb_graph *graph, double number)
{
    double size = isnan(number) ? 0 : MIN(fabs(number), FLT_MAX);
    arb_recipe recipe = {.opcode = ARB_CONSTANT};
    memcpy(recipe.operands, &size, sizeof size);
    union map_value *entry = entry_for(graph, &recipe);
    if (!entry->number) {
        entry->number = arb_append(
            graph, (arb_value){.recipe = recipe, .range = {size, size}, .degree = degree_of(size)});
    }
    return number < 0 ? arb_negate((arb_lane)entry->number) : (arb_lane)entry->number;
}

void
arb_graph_init(arb_graph *graph, struct arena *arena, bool is_fragment)
{
    *graph = (arb_graph){.arena = arena, .by_recipe = {.arena = arena}, .is_fragment = is_fragment};
    arb_append(graph, (arb_value){.recipe.opcode = ARB_CONSTANT});
    arb_constant(graph, 0);
    arb_constant(graph, 1);
}

void
arb_count_uses(arb_graph *graph)
{
    for (uint32_t index = graph->values.count; index-- > 0;) {
        const arb_value *value = &graph->values.items[index];
        for (unsigned i = 0; value->uses && i < arb_lane_count(&value->recipe); i++)
            arb_value_of(graph, value->recipe.operands[i])->uses++;
    }
}
