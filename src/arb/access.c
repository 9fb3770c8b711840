/*
 * Reading and writing variables and their parts, also by an index that only the machine will know.
 */
#include "arb/walk.h"

RARE_FILE

/* The greatest constant that may be added to the address register. */
enum { LONGEST_OFFSET = 63 };

static const arb_lane *
read_global(struct arb_walk *walk, const ir_dereference_variable *use)
{
    struct arb_stage *stage = walk->stage;
    const ir_variable *variable = use->variable;
    if (variable->mode == IR_MODE_CONSTANT || variable->mode == IR_MODE_SPECIALIZATION)
        return arb_evaluate(walk, variable->initializer);
    arb_lane *lanes = arb_new_lanes(walk, variable->type->components);
    arb_spend(walk, (uint64_t)variable->type->components * 64);
    if (variable->mode == IR_MODE_UNIFORM)
        arb_read_uniform(stage, variable, lanes);
    else
        (walk->graph->is_fragment ? arb_read_varying : arb_read_attribute)(stage, variable, lanes);
    return lanes;
}

const arb_lane *
arb_load_variable(struct arb_walk *walk, const ir_dereference_variable *use)
{
    const ir_variable *variable = use->variable;
    if (!arb_check_variable(walk, use->base.base.place, variable))
        return arb_unknown(walk, variable->type->components);
    if (ir_mode_has(variable->mode, MODE_WRITABLE) || ir_mode_has(variable->mode, MODE_PARAMETER)) {
        const struct arb_storage *storage = walk->path->cells[variable->number];
        return storage ? storage->lanes : arb_writable(walk, variable->number, variable->type);
    }
    const arb_lane **lanes = &walk->stage->lanes_of[variable->number];
    return *lanes ? *lanes : (*lanes = read_global(walk, use));
}

void
arb_pin_indices(struct arb_walk *walk, const ir_rvalue *target)
{
    for (; target; target = ir_selected_from(target)) {
        const ir_dereference_array *element = ir_as_dereference_array(target);
        arb_lane index = element ? *arb_evaluate(walk, element->index) : ARB_UNDEFINED;
        if (element)
            map_at(&walk->pinned_indices, element, 0)->number = MAX(index, ARB_ZERO);
    }
}

static arb_vector
index_of(struct arb_walk *walk, const ir_dereference_array *element)
{
    arb_lane pinned = (arb_lane)map_get(&walk->pinned_indices, element, 0).number;
    return arb_scalar(pinned ? pinned : *arb_evaluate(walk, element->index));
}

/* ---- Relative addressing, which only a vertex program has, and only for parameters */

struct elements {
    const arb_lane *lanes;
    const ir_type *type; /* of each */
    uint32_t count;
};

/* Constants become a table, unless selects would be as short. */
static const arb_lane *
as_parameters(struct arb_walk *walk, struct elements elements)
{
    uint32_t size = elements.count * elements.type->components;
    uint64_t hash = size;
    for (uint32_t i = 0; i < size; i++) {
        if (!arb_is_constant(walk->graph, elements.lanes[i]))
            return elements.lanes;
        hash = hash * 0x100000001b3 + elements.lanes[i];
    }
    if (elements.count <= 2 || elements.type->contains & IR_OPAQUES)
        return elements.lanes;
    /* The constants, and after them the lanes that read them. */
    arb_lane *known = map_get(&walk->literal_tables, elements.type, hash).pointer;
    if (known && known[0] == size && memcmp(known + 1, elements.lanes, size * sizeof *known) == 0)
        return known + 1 + size;
    known = arb_new_lanes(walk, 1 + 2 * size);
    known[0] = size;
    memcpy(known + 1, elements.lanes, size * sizeof *known);
    map_at(&walk->literal_tables, elements.type, hash)->pointer = known;

    struct arb_table *table =
        arb_add_table(walk->stage, elements.count * arb_row_count(elements.type));
    arb_vector *rows = ARENA_ARRAY(walk->stage->arena, arb_vector, table->count);
    table->literals = rows;
    for (uint32_t row = 0, offset = 0; row < table->count; row++) {
        rows[row] = arb_vector_at(elements.lanes + offset,
                                  arb_row_width(elements.type, offset % elements.type->components));
        for (unsigned i = 0; i < rows[row].count; i++)
            known[1 + size + offset++] = arb_read(walk->graph, table->first + row, i);
    }
    return known + 1 + size;
}

/* How many registers lie from one element to the next; or 0 if they are not evenly in one table. */
static uint32_t
stride_of(const struct arb_walk *walk, struct elements elements)
{
    const arb_graph *graph = walk->graph;
    uint32_t size = elements.type->components;
    const arb_recipe *first = &arb_value_of(graph, elements.lanes[0])->recipe;
    if (first->opcode != ARB_READ && first->opcode != ARB_INDEXED)
        return 0;
    const struct arb_table *table = walk->stage->sources.items[first->source].table;
    uint32_t stride = arb_value_of(graph, elements.lanes[size])->recipe.source - first->source;
    for (uint32_t i = 0; table && i < elements.count * size; i++) {
        const arb_recipe *recipe = &arb_value_of(graph, elements.lanes[i])->recipe,
                         *model = &arb_value_of(graph, elements.lanes[i % size])->recipe;
        if (arb_is_negated(elements.lanes[i]) || recipe->opcode != first->opcode ||
            recipe->operands[0] != first->operands[0] || recipe->component != model->component ||
            recipe->source != model->source + i / size * stride ||
            walk->stage->sources.items[recipe->source].table != table)
            return 0;
    }
    return table && stride < table->count ? stride : 0;
}

static const arb_lane *
read_relative(struct arb_walk *walk, struct elements elements, arb_vector index, uint32_t stride)
{
    arb_graph *graph = walk->graph;
    arb_recipe first = arb_value_of(graph, elements.lanes[0])->recipe;
    uint32_t start = walk->stage->sources.items[first.source].table->first;
    arb_vector address = ARB(MAD, index, ARB_NUMBER(stride), arb_scalar(first.operands[0]));
    if (arb_opcode_of(graph, address.lanes[0]) == ARB_INDEXED)
        address = ARB(MOV, address);

    arb_lane *lanes = arb_new_lanes(walk, elements.type->components);
    for (uint32_t i = 0; i < elements.type->components; i++) {
        arb_recipe recipe = arb_value_of(graph, elements.lanes[i])->recipe;
        uint32_t excess = (recipe.source - start) / (LONGEST_OFFSET + 1) * (LONGEST_OFFSET + 1);
        recipe.opcode = ARB_INDEXED;
        recipe.source -= excess;
        recipe.operands[0] =
            excess ? ARB(ADD, address, ARB_NUMBER(excess)).lanes[0] : address.lanes[0];
        lanes[i] = arb_intern(graph, recipe);
    }
    return lanes;
}

/* ---- Selects */

/* The numbers from `first` on, so that one instruction compares the index with four of them. */
static arb_vector
numbers_from(arb_graph *graph, uint32_t first, uint32_t end)
{
    arb_vector numbers = {MIN(end - first, ARB_WIDTH), {0}};
    for (unsigned i = 0; i < numbers.count; i++)
        numbers.lanes[i] = arb_constant(graph, first + i);
    return numbers;
}

/*
 * A tree in which each level picks one of four, by one digit of the index. `span` is how many
 * elements lie under each of the four. An index that is out of range gives some element.
 */
static arb_lane *
pick(struct arb_walk *walk, struct elements elements, uint32_t span, const arb_vector *digits)
{
    uint32_t size = elements.type->components;
    if (span == 0)
        return memcpy(arb_new_lanes(walk, size), elements.lanes, size * sizeof *elements.lanes);
    arb_lane *lanes = NULL;
    for (uint32_t first = 0; first < elements.count; first += span) {
        struct elements part = {elements.lanes + (size_t)first * size, elements.type,
                                MIN(span, elements.count - first)};
        arb_lane *picked = pick(walk, part, span / ARB_WIDTH, digits - (span > 1));
        if (lanes)
            arb_overwrite(walk, elements.type, lanes, digits->lanes[first / span - 1], picked);
        else
            lanes = picked;
    }
    return lanes;
}

static const arb_lane *
read_by_selects(struct arb_walk *walk, struct elements elements, arb_vector index)
{
    enum { MOST_DIGITS = 16 };
    arb_graph *graph = walk->graph;
    arb_vector digits[MOST_DIGITS], *digit = digits; /* whether each is at least 1, 2 and 3 */
    uint32_t span = 1;
    for (; span * ARB_WIDTH < elements.count; span *= ARB_WIDTH) {
        arb_vector rest = ARB(FLR, ARB(MUL, index, ARB_NUMBER(1.0 / ARB_WIDTH)));
        *digit++ = ARB(SGE, ARB(MAD, rest, ARB_NUMBER(-ARB_WIDTH), index),
                       numbers_from(graph, 1, ARB_WIDTH));
        index = rest;
    }
    *digit = ARB(SGE, index, numbers_from(graph, 1, ARB_WIDTH));
    return pick(walk, elements, span, digit);
}

/* An index that is out of range writes nothing. */
static void
write_by_selects(struct arb_walk *walk, arb_lane *whole, const ir_dereference_array *element,
                 const arb_lane *lanes)
{
    arb_graph *graph = walk->graph;
    const ir_type *type = element->base.type;
    uint32_t count = ir_part_count(element->array->type);
    arb_vector index = index_of(walk, element);
    for (uint32_t first = 0; first < count; first += ARB_WIDTH) {
        arb_vector is_hit = arb_equal(graph, index, numbers_from(graph, first, count));
        arb_spend(walk, ARB_WIDTH);
        if (type->components == 1)
            arb_put_vector(whole + first, arb_select(graph, is_hit, arb_scalar(*lanes),
                                                     arb_vector_at(whole + first, is_hit.count)));
        for (unsigned i = 0; type->components > 1 && i < is_hit.count; i++)
            arb_overwrite(walk, type, whole + (size_t)(first + i) * type->components,
                          is_hit.lanes[i], lanes);
    }
}

/* ---- Parts */

/* False if the index is not a constant, or is out of range. */
static bool
find_offset(struct arb_walk *walk, const ir_dereference_array *element, arb_lane index,
            uint32_t *offset)
{
    double number = arb_number_of(walk->graph, index);
    if (!arb_is_constant(walk->graph, index) || number < 0 ||
        number >= ir_part_count(element->array->type))
        return false;
    *offset = (uint32_t)number * element->base.type->components;
    return true;
}

/* Apart from arb_load_element(), so that indices within indices do not each pay for its frame. */
NOINLINE static const arb_lane *
read_by_unknown_index(struct arb_walk *walk, struct elements elements, arb_vector index)
{
    if (!walk->graph->is_fragment && !arb_is_constant(walk->graph, index.lanes[0])) {
        arb_spend(walk, (uint64_t)elements.count * elements.type->components);
        struct elements parameters = elements;
        parameters.lanes = as_parameters(walk, elements);
        uint32_t stride = stride_of(walk, parameters);
        if (stride)
            return read_relative(walk, parameters, index, stride);
    }
    return read_by_selects(walk, elements, index);
}

const arb_lane *
arb_load_element(struct arb_walk *walk, const ir_dereference_array *element)
{
    struct elements elements = {arb_evaluate(walk, element->array), element->base.type,
                                ir_part_count(element->array->type)};
    arb_vector index = index_of(walk, element);
    uint32_t offset = 0;
    if (find_offset(walk, element, index.lanes[0], &offset) || elements.count <= 1)
        return elements.lanes + offset;
    return read_by_unknown_index(walk, elements, index);
}

/* Where the lanes of a variable, or of a part of one, can be written. NULL if that depends. */
static arb_lane *
locate(struct arb_walk *walk, const ir_rvalue *target)
{
    const ir_dereference_variable *use = ir_as_dereference_variable(target);
    const ir_dereference_record *member = ir_as_dereference_record(target);
    const ir_dereference_array *element = ir_as_dereference_array(target);
    if (use)
        return arb_check_variable(walk, target->base.place, use->variable)
                   ? arb_writable(walk, use->variable->number, target->type)
                   : arb_new_lanes(walk, target->type->components);
    uint32_t offset = member ? ir_part_offset(member->record->type, member->field) : 0;
    if (!member &&
        !(element && find_offset(walk, element, index_of(walk, element).lanes[0], &offset)))
        return NULL;
    arb_lane *whole = locate(walk, ir_selected_from(target));
    return whole ? whole + offset : NULL;
}

void
arb_store(struct arb_walk *walk, const ir_rvalue *target, const arb_lane *lanes)
{
    size_t size = target->type->components * sizeof *lanes;
    arb_lane *place = locate(walk, target);
    if (place) {
        memmove(place, lanes, size);
        return;
    }
    const ir_rvalue *around = ir_selected_from(target);
    const ir_swizzle *swizzle = ir_as_swizzle(target);
    const ir_dereference_record *member = ir_as_dereference_record(target);
    arb_lane *whole = arb_new_lanes(walk, around->type->components);
    memcpy(whole, arb_evaluate(walk, around), around->type->components * sizeof *whole);
    for (unsigned i = 0; swizzle && i < swizzle->count; i++)
        whole[swizzle->components[i]] = lanes[i];
    if (member)
        memcpy(whole + ir_part_offset(around->type, member->field), lanes, size);
    else if (!swizzle)
        write_by_selects(walk, whole, ir_as_dereference_array(target), lanes);
    arb_store(walk, around, whole);
}
