/*
 * Notes for a debugger: where each local variable is declared, and which value it has from where
 * on. They lie beside the values, not among them, so they keep nothing alive and cost no fuel, and
 * the code is the same with them as without.
 *
 * Each change of a cell is noted, also when the walk goes back to take another way. So the last
 * note on a variable holds, whether a debugger goes by the order of the text or of the run. Once
 * the sweep has decided what stays, the notes are settled to fit.
 */
#include "ssa/walk.h"

RARE void
ssa_visit_at_own_place(struct walk *walk, ir_rvalue *value)
{
    source_place outer = walk->place;
    if (value->base.place && (ir_as_expression(value) || ir_as_texture(value)))
        walk->place = value->base.place;
    ir_accept(value, &walk->visitor);
    walk->place = outer;
}

static void
add_note(struct walk *walk, ssa_note note)
{
    note.position = ssa_next_id(walk);
    note.region = walk->region;
    VECTOR_PUSH(walk->arena, walk->notes, note);
}

/* With no `local`, if the cell is one of a temporary. */
static ssa_note
note_on_cell(const struct walk *walk, uint32_t cell, ssa_id value)
{
    ssa_id pointer = walk->cells.items[cell].variable;
    return (ssa_note){.local = map_get(&walk->locals, walk, pointer).constant,
                      .offset = cell - ssa_at(walk, pointer)->first_cell,
                      .value = value};
}

RARE void
ssa_note_assignment(struct walk *walk, uint32_t cell, const ir_type *type, ssa_id value)
{
    ssa_note note = note_on_cell(walk, cell, value);
    note.type = type;
    note.place = walk->place;
    if (note.local)
        add_note(walk, note);
}

RARE void
ssa_note_flow(struct walk *walk, uint32_t cell, ssa_id value)
{
    ssa_note note = note_on_cell(walk, cell, value);
    if (!note.local)
        return;
    note.type = note.local->variable->type;
    for (uint32_t within = note.offset; !ssa_fits_a_cell(note.type);)
        note.type = ir_part_type(note.type, ir_part_at(note.type, &within));
    add_note(walk, note);
}

/* 0 if it has none. An inlined function's sampler may be any pointer. */
static uint32_t
first_cell_of(const struct walk *walk, const ssa_local *local)
{
    const ssa_value *pointer = ssa_at(walk, local->pointer);
    return ssa_kind_has(pointer->kind, SSA_TRAIT_NAMED) ? pointer->first_cell : 0;
}

RARE void
ssa_note_declaration(struct walk *walk, const ir_variable *variable, ssa_id pointer)
{
    if (!variable->name[0])
        return;
    ssa_local *local = ARENA_NEW(walk->arena, ssa_local);
    *local = (ssa_local){.variable = variable, .inlining = walk->inlining, .pointer = pointer};
    add_note(walk, (ssa_note){.place = walk->is_reached ? walk->place : 0,
                              .value = pointer,
                              .local = local,
                              .type = variable->type,
                              .is_declaration = true});
    map_at(&walk->locals, walk, pointer)->pointer = local;
    uint32_t first = first_cell_of(walk, local);
    /* An `inout` parameter has its value already. */
    for (uint32_t cell = first; first && cell < first + ssa_cell_count(variable->type); cell++) {
        ssa_id value = walk->cells.items[cell].value;
        if (value && !ssa_is(walk, value, SSA_UNDEFINED))
            ssa_note_assignment(walk, cell, ssa_type(walk, value), value);
    }
}

RARE void
ssa_drop_notes(struct walk *walk, ssa_id after, uint32_t end)
{
    for (ssa_note *notes = walk->notes->items; end > 0 && notes[end - 1].position > after; end--)
        notes[end - 1].local = NULL;
}

RARE ssa_inlining *
ssa_note_inlining(struct walk *walk, const ir_function *callee)
{
    ssa_inlining *inlining = ARENA_NEW(walk->arena, ssa_inlining);
    *inlining = (ssa_inlining){
        .callee = callee, .call = walk->place, .outer = walk->inlining, .first = ssa_next_id(walk)};
    VECTOR_PUSH(walk->arena, &walk->function->inlinings, inlining);
    return inlining;
}

/* ---- Between marking and dropping, while what is dead can still be looked at */

/* Returns whether there is a live value or a constant for the note. */
static bool
find_value(const struct walk *walk, ssa_note *note, struct lane lane)
{
    ssa_id id = ssa_resolve(walk, lane.value);
    const ssa_value *value = ssa_at(walk, id);
    bool is_live = id && value->is_live && value->kind != SSA_UNDEFINED;
    note->value = is_live && value->type == note->type ? id : 0;
    if (!note->value && value->kind == SSA_CONSTANT && ir_is_basic(note->type))
        note->constant = value->constant + lane.index;
    return note->value || note->constant;
}

/* A vector that is never put together may have components that are still there. */
static void
keep_components(struct walk *walk, const ssa_note *whole)
{
    for (uint8_t i = 0; i < whole->type->rows; i++) {
        ssa_note note = *whole;
        note.type = ir_part_type(whole->type, i);
        note.offset += i;
        if (find_value(walk, &note,
                       ssa_trace(walk, (struct lane){ssa_resolve(walk, whole->value), i})))
            VECTOR_PUSH(walk->arena, walk->notes, note);
    }
}

static void
keep_what_is_known(struct walk *walk, const ssa_note *note)
{
    ssa_note settled = *note;
    bool is_known = find_value(walk, &settled, (struct lane){note->value, 0});
    /* An aggregate's cells have notes of their own. */
    if (is_known || ssa_fits_a_cell(note->type))
        VECTOR_PUSH(walk->arena, walk->notes, settled);
    if (!is_known && note->value && ir_is_vector(note->type))
        keep_components(walk, note);
}

/* A store that is overwritten goes, so until the next one the variable's memory is behind. */
static void
find_lost_stores(const struct walk *walk, const ssa_function *function)
{
    for (ssa_id id = function->first; id < function->end; id++) {
        if (!ssa_is(walk, id, SSA_STORE) || ssa_at(walk, id)->is_live)
            continue;
        ssa_local *local =
            map_get(&walk->locals, walk, ssa_root_of(walk, ssa_operand(walk, id, 0))).pointer;
        if (local)
            local->has_lost_stores = true;
    }
}

/* A variable is either in memory or in its cells, which know nothing once the fuel is spent. */
static void
resolve(struct walk *walk, ssa_note note)
{
    bool is_in_memory = ssa_at(walk, note.local->pointer)->is_live && !note.local->has_lost_stores;
    note.region = ssa_resolve_region(walk, note.region);
    if (note.is_declaration) {
        note.value = is_in_memory ? note.value : 0;
        VECTOR_PUSH(walk->arena, walk->notes, note);
    } else if (!is_in_memory && ssa_follows_variables(walk)) {
        keep_what_is_known(walk, &note);
    }
}

RARE void
ssa_resolve_notes(struct walk *walk, ssa_function *function)
{
    ssa_notes notes = function->notes;
    function->notes = (ssa_notes){0};
    walk->notes = &function->notes;
    find_lost_stores(walk, function);
    for (uint32_t i = 0; i < notes.count; i++) {
        if (notes.items[i].local)
            resolve(walk, notes.items[i]);
    }
}

/* ---- When the code is final */

/* Without notes, such a variable would not have been made. It might ask for a capability. */
static void
drop_unused_locals(struct walk *walk)
{
    const ssa_module *module = walk->module;
    for (uint32_t i = 0; i < module->operands.count; i++)
        ssa_at(walk, module->operands.items[i])->is_live = true;
    for (ssa_value *value = ssa_at(walk, 0); value < ssa_at(walk, ssa_next_id(walk)); value++) {
        if (value->kind == SSA_VARIABLE && value->variable->mode == IR_MODE_LOCAL &&
            !value->is_live)
            value->kind = SSA_NONE;
        value->is_live = true;
    }
}

/* Whether later notes of the same step cover all of it. If not, it covers the earlier ones. */
static bool
is_superseded(struct map *steps, const ssa_note *note, uint32_t step)
{
    if (note->is_declaration && (note->value || note->type->components > SSA_LARGEST_FOLLOWED))
        return false;
    bool is_covered = true;
    for (uint32_t i = 0; i < (ir_is_long(note->type) ? 1 : MAX(note->type->components, 1)); i++) {
        union map_value *last = map_at(steps, note->local->variable, note->offset + i);
        is_covered &= last->number == step;
        last->number = step;
    }
    return is_covered;
}

/*
 * Backwards, so that each can move on to the next instruction. A debugger stops at each instruction
 * and each new place, even that of a note. The notes from one stop to the next are a step.
 */
static void
settle(struct walk *walk, const ssa_function *function)
{
    struct map steps = {.arena = walk->arena}; /* of the last note on each scalar */
    uint32_t step = 0;
    ssa_id next = function->end, seen = function->end;
    const ssa_note *later = NULL;
    for (uint32_t i = function->notes.count; i-- > 0;) {
        ssa_note *note = &function->notes.items[i];
        for (; seen > note->position; seen--)
            next = ssa_at(walk, seen - 1)->kind >= SSA_ACCESS ? seen - 1 : next;
        note->position = next;
        if (note->region && !ssa_at(walk, note->region)->is_live) {
            note->local = NULL;
            continue;
        }
        step += !later || later->position != next || later->place != note->place;
        later = note;
        if (is_superseded(&steps, note, step))
            note->local = NULL;
    }
}

RARE void
ssa_settle_notes(struct walk *walk)
{
    if (!walk->optimizes)
        drop_unused_locals(walk);
    for (uint32_t i = 0; i < walk->module->functions.count; i++)
        settle(walk, walk->module->functions.items[i]);
}
