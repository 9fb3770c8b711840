/*
 * Phis, straight from the structure of the code (Brandis and Mössenböck, 1994). Each way to a join
 * brings along what it has changed in the cells, and the trail undoes that for the next way. So a
 * branch costs what it writes, however many variables there are.
 */
#include "ssa/walk.h"

enum { MOST_EDGES = 32000 }; /* of a phi, which has to fit one instruction of SPIR-V */

struct edge {
    struct edge *next;
    ssa_id marker;
    uint32_t count;
    struct {
        uint32_t cell;
        ssa_id value;
    } changes[];
};

void
ssa_open_join(struct walk *walk, struct join *join, ssa_id opener)
{
    *join = (struct join){.opener = opener,
                          .scope = {++walk->scope_count, walk->cells.count, walk->trail.count},
                          .outer = walk->scope};
    walk->scope = join->scope;
}

void
ssa_arrive(struct walk *walk, struct join *join, ssa_id marker)
{
    join->edge_count += walk->is_reached;
    if (!walk->is_reached || !ssa_follows_variables(walk))
        return;
    uint32_t count = walk->trail.count - join->scope.first_change;
    struct edge *edge = arena_alloc(walk->arena, sizeof *edge + count * sizeof edge->changes[0]);
    *edge = (struct edge){.next = join->edges, .marker = marker};
    join->edges = edge;
    for (uint32_t i = join->scope.first_change; i < walk->trail.count; i++) {
        uint32_t cell = walk->trail.items[i].cell;
        if (cell < join->scope.first_cell) {
            edge->changes[edge->count].cell = cell;
            edge->changes[edge->count++].value = walk->cells.items[cell].value;
        }
    }
    fuel_spend(&walk->fuel, count);
}

/* A variable of one case may be named in the next, so those within are forgotten too. */
void
ssa_rewind(struct walk *walk, struct join *join)
{
    if (!ssa_follows_variables(walk))
        return;
    while (walk->trail.count > join->scope.first_change) {
        struct change change = walk->trail.items[--walk->trail.count];
        walk->cells.items[change.cell].value = change.old_value;
        walk->cells.items[change.cell].scope = change.old_scope;
        if (walk->notes)
            ssa_note_flow(walk, change.cell, change.old_value);
    }
    for (; join->scope.first_cell < walk->cells.count; join->scope.first_cell++)
        walk->cells.items[join->scope.first_cell].value = 0;
    walk->scope = join->scope;
}

void
ssa_close_join(struct walk *walk, struct join *join)
{
    ssa_rewind(walk, join);
    walk->scope = join->outer;
}

/*
 * Some code needs phis by the square of its size, such as a switch that writes another variable in
 * each case. Its stores are fewer.
 */
bool
ssa_can_afford_phis(const struct walk *walk, uint32_t edges)
{
    enum { EDGES_FOR_ANY_SHADER = 4096, VALUES_FOR_AN_EDGE = 2 };
    return walk->phi_edges + edges <= EDGES_FOR_ANY_SHADER + ssa_next_id(walk) / VALUES_FOR_AN_EDGE;
}

ssa_id
ssa_phi(struct walk *walk, uint32_t cell, uint32_t base)
{
    ssa_id variable = walk->cells.items[cell].variable;
    const ir_type *type = ssa_type(walk, walk->pending.items[base]);
    ssa_id phi = ssa_make_pending(walk, SSA_PHI, type, base);
    walk->phi_edges += ssa_at(walk, phi)->operand_count / 2;
    ssa_at(walk, phi)->index = cell;
    ssa_at(walk, phi)->is_relaxed = ssa_at(walk, variable)->is_relaxed;
    if (ssa_type(walk, variable) == type)
        ssa_name_after(walk, variable, phi);
    return phi;
}

/* `row` is where the pending stack has the cell's value on each edge. */
static ssa_id
merge_cell(struct walk *walk, const struct join *join, uint32_t cell, uint32_t row)
{
    ssa_id defined = 0, undefined = 0;
    bool differs = false;
    for (uint32_t i = 0; i < join->edge_count; i++) {
        ssa_id value = ssa_resolve(walk, walk->pending.items[row + i]);
        if (!value)
            return 0;
        differs |= !ssa_is(walk, value, SSA_UNDEFINED) && defined && value != defined;
        *(ssa_is(walk, value, SSA_UNDEFINED) ? &undefined : &defined) = value;
    }
    /* What is undefined may as well be the other value, if that is to be had here. */
    if (!defined || (!differs && (!undefined || ssa_is_available(walk, defined))))
        return defined ? defined : undefined;

    if (join->edge_count > MOST_EDGES)
        return 0;
    uint32_t base = walk->pending.count;
    for (const struct edge *edge = join->edges; edge; edge = edge->next) {
        ssa_push(walk, walk->pending.items[row++]);
        ssa_push(walk, edge->marker);
    }
    return ssa_phi(walk, cell, base);
}

/*
 * Pushes, for each cell that some edge has changed, its number and then its value on each edge.
 * Gives up, and returns false, if there is no room for a phi for each.
 */
static bool
tabulate(struct walk *walk, const struct join *join)
{
    uint32_t column = 0, size = 0;
    for (const struct edge *edge = join->edges; edge; edge = edge->next, column++) {
        for (uint32_t i = 0; i < edge->count && ssa_follows_variables(walk); i++) {
            struct cell *cell = &walk->cells.items[edge->changes[i].cell];
            if (!cell->row) {
                size += join->edge_count;
                if (join->edge_count > 1 && !ssa_can_afford_phis(walk, size))
                    return false;
                ssa_push(walk, edge->changes[i].cell);
                cell->row = walk->pending.count;
                for (uint32_t j = 0; j < join->edge_count; j++)
                    ssa_push(walk, cell->value);
                fuel_spend(&walk->fuel, join->edge_count);
            }
            walk->pending.items[cell->row + column] = edge->changes[i].value;
        }
    }
    return true;
}

RARE static void
leave_to_memory(struct walk *walk, const struct join *join)
{
    for (const struct edge *edge = join->edges; edge; edge = edge->next) {
        for (uint32_t i = 0; i < edge->count; i++) {
            walk->cells.items[edge->changes[i].cell].row = 0;
            ssa_set_cell(walk, edge->changes[i].cell, 0);
        }
    }
}

void
ssa_merge(struct walk *walk, struct join *join)
{
    uint32_t base = walk->pending.count;
    if (!tabulate(walk, join)) {
        walk->pending.count = base;
        leave_to_memory(walk, join);
    }
    for (uint32_t at = base; at < walk->pending.count && ssa_follows_variables(walk);
         at += 1 + join->edge_count) {
        uint32_t cell = walk->pending.items[at];
        walk->cells.items[cell].row = 0;
        ssa_set_cell(walk, cell, merge_cell(walk, join, cell, at + 1));
    }
    walk->pending.count = base;
    walk->is_reached = join->edge_count > 0;
    join->edges = NULL;
    join->edge_count = 0;
}
