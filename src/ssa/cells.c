/*
 * What the walk knows of the invocation's own variables: the value of each scalar, vector and
 * column. It is always right to know less, since memory holds the same.
 */
#include "ssa/walk.h"

bool
ssa_follow(struct walk *walk, ssa_id variable)
{
    const ir_type *type = ssa_type(walk, variable);
    if (!ssa_follows_variables(walk) || ssa_cell_count(type) > SSA_LARGEST_FOLLOWED ||
        type->contains & (IR_OPAQUES | IR_ANY(FOREIGN) | IR_UNSIZED_ARRAYS | IR_SPECIALIZED_ARRAYS))
        return false;
    ssa_at(walk, variable)->first_cell = walk->cells.count;
    for (uint32_t i = 0; i < ssa_cell_count(type); i++)
        VECTOR_PUSH(walk->arena, &walk->cells, (struct cell){.variable = variable});
    return true;
}

/* The trail gets a cell's old value once in each scope, unless it will end with the scope. */
static void
change_cell(struct walk *walk, uint32_t number, ssa_id value)
{
    struct cell *cell = &walk->cells.items[number];
    if (number < walk->scope.first_cell && cell->scope != walk->scope.serial) {
        VECTOR_PUSH(walk->arena, &walk->trail, (struct change){number, cell->value, cell->scope});
        cell->scope = walk->scope.serial;
    }
    cell->value = value;
}

void
ssa_set_cell(struct walk *walk, uint32_t number, ssa_id value)
{
    if (walk->cells.items[number].value == value)
        return;
    change_cell(walk, number, value);
    if (walk->notes)
        ssa_note_flow(walk, number, value);
}

ssa_id
ssa_read_cell(struct walk *walk, uint32_t cell)
{
    ssa_id pointer = walk->cells.items[cell].variable;
    uint32_t offset = cell - ssa_at(walk, pointer)->first_cell;
    if (walk->cells.items[cell].value && ssa_follows_variables(walk))
        return walk->cells.items[cell].value;
    while (!ssa_fits_a_cell(ssa_type(walk, pointer)))
        pointer = ssa_pointer_to_part(walk, pointer, ir_part_at(ssa_type(walk, pointer), &offset));
    return ssa_load(walk, pointer);
}

/* The cells that a pointer leads to. */
struct spot {
    uint32_t cell; /* 0 if there are none */
    const ir_type *type;
    bool is_exact;    /* or else it leads somewhere within them */
    ssa_id component; /* an index into the vector or the cooperative matrix there, or 0 */
};

static struct spot
spot_of(const struct walk *walk, ssa_id pointer)
{
    ssa_id root = ssa_root_of(walk, pointer);
    struct spot spot = {ssa_follows_variables(walk) ? ssa_at(walk, root)->first_cell : 0,
                        ssa_type(walk, root), true, 0};
    if (!spot.cell || pointer == root)
        return spot;
    for (uint32_t i = 1; i < ssa_at(walk, pointer)->operand_count && spot.is_exact; i++) {
        ssa_id index = ssa_operand(walk, pointer, i);
        const ir_scalar *known = ssa_known(walk, index);
        if (ssa_fits_a_cell(spot.type)) {
            spot.component = index;
        } else if (known && known->u < ir_part_count(spot.type)) {
            spot.cell += ir_part_offset(spot.type, (uint32_t)known->u);
            spot.type = ir_part_type(spot.type, (uint32_t)known->u);
        } else {
            spot.is_exact = false;
        }
    }
    return spot;
}

static ssa_id
collect(struct walk *walk, uint32_t cell, const ir_type *type)
{
    if (ssa_fits_a_cell(type))
        return walk->cells.items[cell].value;
    uint32_t base = walk->pending.count;
    fuel_spend(&walk->fuel, ir_part_count(type));
    for (uint32_t i = 0; i < ir_part_count(type); cell += ir_part_type(type, i++)->components) {
        ssa_id part = collect(walk, cell, ir_part_type(type, i));
        if (!part) {
            walk->pending.count = base;
            return 0;
        }
        ssa_push(walk, part);
    }
    return ssa_construct(walk, type, base);
}

ssa_id
ssa_recall(struct walk *walk, ssa_id pointer)
{
    struct spot spot = spot_of(walk, pointer);
    ssa_id value = spot.cell && spot.is_exact ? collect(walk, spot.cell, spot.type) : 0;
    return value && spot.component ? ssa_component(walk, value, spot.component) : value;
}

static void
spread(struct walk *walk, uint32_t cell, const ir_type *type, ssa_id value)
{
    if (ssa_fits_a_cell(type)) {
        if (walk->cells.items[cell].value == value)
            return;
        change_cell(walk, cell, value);
    } else {
        fuel_spend(&walk->fuel, ir_part_count(type));
        for (uint32_t i = 0, at = cell; i < ir_part_count(type);
             at += ir_part_type(type, i++)->components)
            spread(walk, at, ir_part_type(type, i), value ? ssa_extract(walk, value, i) : 0);
    }
    if (walk->notes) /* also of an aggregate, which may be live when its parts are not */
        ssa_note_assignment(walk, cell, type, value);
}

static ssa_id
with_component(struct walk *walk, const struct spot *spot, ssa_id scalar)
{
    ssa_id vector = walk->cells.items[spot->cell].value;
    const ir_scalar *index = ssa_known(walk, spot->component);
    if (!vector || !index || !ssa_has_component(spot->type, index->u))
        return 0;
    if (ir_is_parametric(spot->type))
        return ssa_insert(walk, vector, (uint32_t)index->u, scalar);
    return ssa_overwrite(walk, vector, &(uint8_t){(uint8_t)index->u}, scalar);
}

void
ssa_remember(struct walk *walk, ssa_id pointer, ssa_id value)
{
    struct spot spot = spot_of(walk, pointer);
    if (!spot.cell)
        return;
    if (value && spot.component)
        value = with_component(walk, &spot, value);
    spread(walk, spot.cell, spot.type, spot.is_exact ? value : 0);
}

void
ssa_name_after(struct walk *walk, ssa_id variable, ssa_id value)
{
    const ir_variable *source = ssa_at(walk, variable)->variable;
    if (walk->options->names_values && source->name[0] && ir_mode_has(source->mode, MODE_OWN) &&
        ssa_at(walk, value)->kind >= SSA_PARAMETER)
        VECTOR_PUSH(walk->arena, &walk->module->names, (ssa_name){source->name, value});
}
