/* Variables, and pointers into them. */
#include "ir/directive.h"
#include "ir/spirv_names.h"
#include "ssa/walk.h"

/* In GLSL's words, or in SPIR-V's. */
static bool
says_volatile(const ir_qualifiers *qualifiers)
{
    return qualifiers->flags & (IR_FLAG_VOLATILE | IR_FLAGS_COHERENT) ||
           ir_is_decorated(qualifiers, SpvDecorationVolatile) ||
           ir_is_decorated(qualifiers, SpvDecorationCoherent);
}

static bool
is_volatile_place(const ir_rvalue *value)
{
    for (; value; value = ir_selected_from(value)) {
        const ir_dereference_record *member = ir_as_dereference_record(value);
        const ir_dereference_variable *name = ir_as_dereference_variable(value);
        if ((member && says_volatile(&member->record->type->fields[member->field].qualifiers)) ||
            (name && says_volatile(&name->variable->qualifiers)))
            return true;
    }
    return false;
}

void
ssa_describe_variable(struct walk *walk, ssa_id id, const ir_variable *variable)
{
    ssa_value *value = ssa_at(walk, id);
    value->variable = variable;
    value->is_relaxed = ir_is_relaxed(variable->qualifiers.precision);
    /* A reference only passes these on to what it refers to. */
    value->is_volatile =
        says_volatile(&variable->qualifiers) &&
        !(variable->type->contains & IR_REFERENCES && ir_mode_has(variable->mode, MODE_OWN));
}

static ssa_id
make_variable(struct walk *walk, const ir_variable *variable, ssa_id initial)
{
    ssa_id id = ssa_make(walk, SSA_VARIABLE, variable->type, &initial, initial != 0);
    ssa_describe_variable(walk, id, variable);
    ssa_at(walk, id)->is_pointer = true;
    bool says_mode =
        variable->type->contains & IR_ANY(FOREIGN) && ir_mode_has(variable->mode, MODE_GLOBAL);
    ssa_at(walk, id)->format = says_mode ? variable->mode : variable->qualifiers.format;
    return id;
}

static ssa_id
make_local(struct walk *walk, const ir_variable *variable)
{
    ssa_id id = make_variable(walk, variable, 0);
    if (ssa_follow(walk, id))
        ssa_remember(walk, id, ssa_undefined(walk, variable->type));
    return id;
}

/* 0 unless it is IR_FLAG_ZEROED. */
static ssa_id
zeroes_for(struct walk *walk, const ir_variable *variable)
{
    return variable->qualifiers.flags & IR_FLAG_ZEROED
               ? ssa_make(walk, SSA_ZEROES, variable->type, NULL, 0)
               : 0;
}

/* The variables that its decorations name come before it, and stay. */
static void
keep_named_in(struct walk *walk, const ir_directive *directive)
{
    for (; directive; directive = directive->next) {
        for (const ir_argument *own = directive->arguments;
             own < directive->arguments + directive->count; own++) {
            ssa_id id = own->variable ? ssa_variable(walk, own->variable) : 0;
            if (id)
                ssa_at(walk, id)->is_root = true;
        }
    }
}

static ssa_id
first_use(struct walk *walk, const ir_variable *variable)
{
    if (!ir_mode_has(variable->mode, MODE_GLOBAL))
        return make_local(walk, variable);
    keep_named_in(walk, variable->qualifiers.directives);
    ssa_id initial = variable->initializer ? ssa_evaluate(walk, variable->initializer)
                                           : zeroes_for(walk, variable);
    if (variable->mode == IR_MODE_CONSTANT)
        return initial;
    ssa_id id = variable->mode == IR_MODE_SPECIALIZATION
                    ? SSA_MAKE(walk, SSA_SPECIALIZATION, variable->type, initial)
                    : make_variable(walk, variable, initial);
    const bool *is_optional = walk->options->is_optional;
    ssa_at(walk, id)->variable = variable;
    ssa_at(walk, id)->is_root =
        (ir_mode_has(variable->mode, MODE_INTERFACE) || variable->mode == IR_MODE_SPECIALIZATION) &&
        !(is_optional && is_optional[variable->number]);
    return id;
}

ssa_id
ssa_variable(struct walk *walk, const ir_variable *variable)
{
    ssa_id *id = &walk->variables[variable->number];
    if (!*id)
        *id = first_use(walk, variable);
    else if (variable->mode == IR_MODE_TEMPORARY && ssa_is(walk, *id, SSA_NONE))
        ssa_wake(walk, *id);
    return *id;
}

/*
 * Its cells have to be older than any branch that it is used in. Otherwise it can wait for a use.
 */
void
ssa_declare(struct walk *walk, const ir_variable *variable)
{
    bool is_noted = walk->notes && variable->mode == IR_MODE_LOCAL;
    walk->variables[variable->number] =
        walk->optimizes || is_noted ? make_local(walk, variable) : 0;
    if (is_noted)
        ssa_note_declaration(walk, variable, walk->variables[variable->number]);
    ssa_id zeroes = walk->is_reached ? zeroes_for(walk, variable) : 0;
    if (zeroes)
        ssa_store(walk, ssa_variable(walk, variable), zeroes);
}

/* A variable that the tree does not have, and so one without a number. */
static const ir_variable *
hidden_variable(struct walk *walk, const ir_type *type, ir_mode mode)
{
    ir_variable *variable = ir_variable_new(walk->arena, walk->place);
    variable->name = "";
    variable->type = type;
    variable->mode = mode;
    return variable;
}

ssa_id
ssa_temporary(struct walk *walk, const ir_type *type)
{
    return make_local(walk, hidden_variable(walk, type, IR_MODE_TEMPORARY));
}

static bool
is_stored_variable(const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    return name && name->variable->mode != IR_MODE_CONSTANT &&
           name->variable->mode != IR_MODE_SPECIALIZATION;
}

bool
ssa_is_in_memory(const ir_rvalue *value)
{
    for (;; value = ir_selected_from(value)) {
        const ir_dereference_array *element = ir_as_dereference_array(value);
        /* Only a vector can be indexed at run time without a pointer. */
        if (element && !ir_as_constant(element->index) && !ir_is_vector(element->array->type))
            return true;
        if (!element && !ir_as_dereference_record(value))
            return is_stored_variable(value);
    }
}

/* Puts a value where a pointer can reach it. All uses of a constant share one table. */
static ssa_id
put_into_memory(struct walk *walk, ir_rvalue *value)
{
    const ir_constant *constant = ir_constant_of(value);
    ssa_id id = ssa_evaluate(walk, value);
    if (!constant) {
        ssa_id temporary = ssa_temporary(walk, value->type);
        ssa_store(walk, temporary, id);
        return temporary;
    }
    union map_value *table = map_at(&walk->aggregates, value->type, (uintptr_t)constant->values);
    if (!table->number)
        table->number =
            make_variable(walk, hidden_variable(walk, value->type, IR_MODE_CONSTANT), id);
    return (ssa_id)table->number;
}

/* Pushes the pointer that the rvalue starts from, and then its indices. */
static void
push_path(struct walk *walk, ir_rvalue *value)
{
    ir_rvalue *whole = ir_selected_from(value);
    if (!whole) {
        ssa_push(walk, is_stored_variable(value) ? ssa_variable(walk, ir_variable_of(value))
                                                 : put_into_memory(walk, value));
        return;
    }
    push_path(walk, whole);
    if (ir_as_dereference_array(value))
        ssa_push(walk, ssa_evaluate(walk, ir_as_dereference_array(value)->index));
    else if (ir_as_dereference_record(value))
        ssa_push(walk, ssa_index(walk, ir_as_dereference_record(value)->field));
    else if (ir_is_vector(whole->type))
        ssa_push(walk, ssa_index(walk, ir_as_swizzle(value)->components[0]));
}

static ssa_id
finish_access(struct walk *walk, const ir_type *type, uint32_t base, bool is_volatile)
{
    ssa_id start = walk->pending.items[base];
    if (walk->pending.count == base + 1) {
        walk->pending.count = base;
        return start;
    }
    ssa_id id = ssa_make_pending(walk, SSA_ACCESS, type, base);
    ssa_at(walk, id)->is_pointer = true;
    ssa_at(walk, id)->is_volatile = is_volatile || ssa_at(walk, start)->is_volatile;
    ssa_at(walk, id)->format = ssa_at(walk, start)->format;
    return ssa_share(walk, id);
}

ssa_id
ssa_pointer_to(struct walk *walk, ir_rvalue *value)
{
    if (is_stored_variable(value))
        return ssa_variable(walk, ir_as_dereference_variable(value)->variable);
    uint32_t base = walk->pending.count;
    push_path(walk, value);
    return finish_access(walk, value->type, base, walk->optimizes && is_volatile_place(value));
}

ssa_id
ssa_pointer_to_part(struct walk *walk, ssa_id whole, uint32_t index)
{
    uint32_t base = walk->pending.count;
    /* One chain from the variable is what the cells go by. */
    bool continues = walk->optimizes && ssa_is(walk, whole, SSA_ACCESS);
    for (uint32_t i = 0; continues && i < ssa_at(walk, whole)->operand_count; i++)
        ssa_push(walk, ssa_operand(walk, whole, i));
    if (!continues)
        ssa_push(walk, whole);
    ssa_push(walk, ssa_index(walk, index));
    return finish_access(walk, ir_part_type(ssa_type(walk, whole), index), base,
                         ssa_at(walk, whole)->is_volatile);
}
