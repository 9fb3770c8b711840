/*
 * Checks a module before it is encoded, in builds with --enable-validation. One pass over each
 * function rebuilds the blocks and edges that the encoder will make of the markers, and with them
 * the dominator tree. It trusts nothing that the optimiser keeps for itself, such as `region`.
 * Operands are held to their row in kinds.def, and to the type rule of their kind if it has one.
 *
 * Each check returns what is wrong, or NULL.
 */
#include "ssa/ssa.h"

/* A block comes after its dominator. `skip` is a further one, so that a climb takes log n steps. */
struct block {
    uint32_t dominator, skip, depth;
};

enum { NO_BLOCK, GLOBAL_BLOCK };

/* Control goes from the block that ends at this marker to a join. */
struct edge {
    ssa_id marker;
    const struct edge *next;
};

struct construct {
    ssa_id opener;
    ssa_kind region; /* the last of its markers so far */
    uint32_t cases_left;
    const struct edge *exits, *continues;
    struct construct *outer, *loop, *breakable; /* the last two may be itself */
};

struct facts {
    uint32_t block;
    ssa_id awaited_by; /* of a marker: the phi that has yet to name it */
};

struct validator {
    const ssa_module *module;
    struct arena *arena;
    struct facts *facts; /* by id */
    VECTOR(struct block) blocks;
    const ssa_function *function;
    struct construct *construct; /* the innermost, or NULL */
    uint32_t entry, block;       /* the function's first, and NO_BLOCK after a terminator */
    ssa_id dead_end; /* the end of a construct that has no way out, if that was the last value */
    bool takes_phis;
};

static const ssa_value *
at(const struct validator *validator, ssa_id id)
{
    return &validator->module->values.items[id];
}

static const ssa_value *
operand(const struct validator *validator, const ssa_value *value, uint32_t index)
{
    return at(validator, ssa_operands(validator->module, value)[index]);
}

static bool
is_pointer(const ssa_value *value)
{
    return value->is_pointer || value->kind == SSA_TEXEL_POINTER;
}

/* ---- Dominance */

/* The skips are those of a skew-binary list (Myers, 1983). */
static void
begin_block(struct validator *validator, uint32_t dominator)
{
    const struct block *blocks = validator->blocks.items, *parent = &blocks[dominator];
    const struct block *far = &blocks[parent->skip];
    bool are_even = parent->depth - far->depth == far->depth - blocks[far->skip].depth;
    struct block block = {dominator, are_even ? far->skip : dominator, parent->depth + 1};
    validator->block = validator->blocks.count;
    VECTOR_PUSH(validator->arena, &validator->blocks, block);
}

/* The nearest dominator of the block, itself included, that does not come after `limit`. */
static uint32_t
climb(const struct validator *validator, uint32_t block, uint32_t limit)
{
    const struct block *blocks = validator->blocks.items;
    while (block > limit)
        block = blocks[block].skip >= limit ? blocks[block].skip : blocks[block].dominator;
    return block;
}

static uint32_t
common_dominator(const struct validator *validator, uint32_t a, uint32_t b)
{
    while (a != b) {
        a = climb(validator, a, b);
        b = climb(validator, b, a);
    }
    return a;
}

/* ---- Types */

static bool
is_part(const ir_type *whole, uint32_t index, const ir_type *part)
{
    return (index < ir_part_count(whole) || ir_is_uncounted(whole)) &&
           ir_part_type(whole, index) == part;
}

static bool
has_type_of_operand(const struct validator *validator, const ssa_value *value)
{
    return !value->operand_count || operand(validator, value, 0)->type == value->type;
}

static bool
store_fits(const struct validator *validator, const ssa_value *value)
{
    return operand(validator, value, 0)->type == operand(validator, value, 1)->type;
}

static bool
access_fits(const struct validator *validator, const ssa_value *value)
{
    const ir_type *type = operand(validator, value, 0)->type;
    for (uint32_t i = 1; i < value->operand_count; i++) {
        const ssa_value *index = operand(validator, value, i);
        if (!ir_is_reference(index->type) && !ir_type_in(index->type, IR_INTEGERS | IR_SCALARS))
            return false;
        if (ir_is_struct(type) &&
            (index->kind != SSA_CONSTANT || index->constant[0].u >= type->length))
            return false;
        if (!ir_is_array(type) && ir_part_count(type) == 0)
            return false;
        type = ir_part_type(type, ir_is_struct(type) ? (uint32_t)index->constant[0].u : 0);
    }
    return type == value->type && value->is_pointer;
}

static bool
extract_fits(const struct validator *validator, const ssa_value *value)
{
    return is_part(operand(validator, value, 0)->type, value->index, value->type);
}

static bool
insert_fits(const struct validator *validator, const ssa_value *value)
{
    return operand(validator, value, 1)->type == value->type &&
           is_part(value->type, value->index, operand(validator, value, 0)->type);
}

static bool
component_fits(const struct validator *validator, const ssa_value *value)
{
    const ir_type *vector = operand(validator, value, 0)->type;
    return (ir_is_vector(vector) || ir_is_long(vector)) && is_part(vector, 0, value->type);
}

static bool
shuffle_fits(const struct validator *validator, const ssa_value *value)
{
    const ir_type *a = operand(validator, value, 0)->type, *b = operand(validator, value, 1)->type;
    bool fits = ir_is_vector(a) && ir_is_vector(b) && ir_is_vector(value->type) &&
                a->base == b->base && a->base == value->type->base;
    for (unsigned i = 0; fits && i < value->type->rows; i++)
        fits = value->components[i] < a->rows + b->rows;
    return fits;
}

/* A vector may also be made of shorter ones, and a long one be filled with one component. */
static bool
construct_fits(const struct validator *validator, const ssa_value *value)
{
    uint32_t parts = 0;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ir_type *part = operand(validator, value, i)->type;
        bool spreads = value->type->class_bits & IR_VECTORS && ir_is_vector(part);
        if (!is_part(value->type, parts, spreads ? ir_part_type(part, 0) : part))
            return false;
        parts += spreads ? part->rows : 1;
    }
    return parts == ir_part_count(value->type) ||
           (ir_is_long(value->type) && (parts == 1 || ir_is_uncounted(value->type)));
}

static bool
operation_fits(const struct validator *validator, const ssa_value *value)
{
    const ir_type *types[IR_MAX_OPERANDS] = {0};
    if (value->op >= IR_OP_COUNT || value->operand_count != ir_op_arity(value->op))
        return false;
    bool takes_pointer = is_pointer(operand(validator, value, 0));
    if (takes_pointer || ir_op_takes_place(value->op))
        return takes_pointer && ir_op_takes_place(value->op);
    for (uint32_t i = 0; i < value->operand_count; i++)
        types[i] = operand(validator, value, i)->type;
    if (value->op == IR_OP_SELECT && ir_is_reference(value->type))
        return types[0] == ir_scalar_type(IR_BASE_BOOL) && types[1] == value->type &&
               types[2] == value->type;
    return ir_operation_type(value->op, types, value->type) == value->type;
}

/* The tree's validator has seen to the types. */
static bool
intrinsic_fits(const struct validator *validator, const ssa_value *value)
{
    bool fits = value->operand_count >= value->intrinsic->signature.count;
    for (uint32_t i = 0; fits && i < value->operand_count; i++) {
        ir_passing passing = ir_passing_at(value->intrinsic, i);
        fits = is_pointer(operand(validator, value, i)) ==
               (passing == IR_PASS_PLACE || passing == IR_PASS_OUT);
    }
    return fits;
}

static bool
texture_fits(const struct validator *validator, const ssa_value *value)
{
    return ir_is_opaque(operand(validator, value, SSA_TEXTURE_SAMPLER)->type);
}

static bool
call_fits(const struct validator *validator, const ssa_value *value)
{
    const ssa_function *callee = value->callee;
    bool fits = !callee->is_dropped && value->type == callee->source->return_type &&
                value->operand_count == ir_list_length(&callee->source->parameters);
    for (uint32_t i = 0; fits && i < value->operand_count; i++) {
        const ssa_value *argument = operand(validator, value, i);
        const ssa_value *parameter = at(validator, callee->first + i);
        fits = parameter->kind == SSA_PARAMETER && argument->type == parameter->type &&
               argument->is_pointer == parameter->is_pointer;
    }
    return fits;
}

static bool
return_fits(const struct validator *validator, const ssa_value *value)
{
    return validator->function->source->return_type ==
           (value->operand_count ? operand(validator, value, 0)->type : &ir_void_type);
}

static bool (*const type_rules[SSA_KIND_COUNT])(const struct validator *, const ssa_value *) = {
    [SSA_SPECIALIZATION] = has_type_of_operand,
    [SSA_VARIABLE] = has_type_of_operand,
    [SSA_ACCESS] = access_fits,
    [SSA_LOAD] = has_type_of_operand,
    [SSA_STORE] = store_fits,
    [SSA_EXTRACT] = extract_fits,
    [SSA_INSERT] = insert_fits,
    [SSA_COMPONENT] = component_fits,
    [SSA_SHUFFLE] = shuffle_fits,
    [SSA_CONSTRUCT] = construct_fits,
    [SSA_OPERATION] = operation_fits,
    [SSA_INTRINSIC] = intrinsic_fits,
    [SSA_EXIT] = intrinsic_fits,
    [SSA_TEXTURE] = texture_fits,
    [SSA_CALL] = call_fits,
    [SSA_RETURN] = return_fits,
};

/* ---- Operands */

static bool
plays_role(const ssa_value *value, ssa_role role)
{
    if (!value->type || value->type == &ir_void_type)
        return false;
    if (is_pointer(value) || role == SSA_ROLE_POINTER)
        return is_pointer(value) && (role == SSA_ROLE_POINTER || role == SSA_ROLE_ANY);
    if (role == SSA_ROLE_CONDITION)
        return value->type == ir_scalar_type(IR_BASE_BOOL);
    return role != SSA_ROLE_INTEGER || ir_type_in(value->type, IR_INTEGERS | IR_SCALARS);
}

/* Of a use at the end of `block`, by what stands at `user`. */
static const char *
check_use(const struct validator *validator, ssa_id id, ssa_role role, ssa_id user, uint32_t block)
{
    if (!id)
        return role == SSA_ROLE_OPTIONAL ? NULL : "lacks an operand";
    if (id >= user)
        return "uses a value before its definition";
    if (at(validator, id)->kind == SSA_NONE)
        return "uses a value that was dropped";
    uint32_t home = validator->facts[id].block;
    if (block != NO_BLOCK && climb(validator, block, home) != home)
        return "uses a value whose definition does not dominate it";
    return plays_role(at(validator, id), role) ? NULL : "has an operand of the wrong kind";
}

static const char *
check_operands(const struct validator *validator, ssa_id id)
{
    const ssa_value *value = at(validator, id);
    const ssa_kind_info *info = &ssa_kind_infos[value->kind];
    if (value->operand_count < info->fewest_operands || value->operand_count > info->most_operands)
        return "has the wrong number of operands";
    if (ssa_kind_has(value->kind, SSA_TRAIT_TYPED) != (value->type != NULL))
        return value->type ? "should have no type" : "has no type";
    for (uint32_t i = 0; value->kind != SSA_PHI && i < value->operand_count; i++) {
        const char *fault =
            check_use(validator, ssa_operands(validator->module, value)[i],
                      i ? info->rest_role : info->first_role, id, validator->facts[id].block);
        if (fault)
            return fault;
    }
    bool fits = !type_rules[value->kind] || type_rules[value->kind](validator, value);
    return fits ? NULL : "does not fit the types of its operands";
}

/* ---- Joins */

static const struct edge *
add_edge(struct validator *validator, const struct edge *edges, ssa_id marker)
{
    return arena_copy(validator->arena, &(struct edge){marker, edges}, sizeof *edges);
}

/* The edge from the current block, unless a terminator has ended that. */
static const struct edge *
fall_through(struct validator *validator, const struct edge *edges, ssa_id marker)
{
    return validator->block == NO_BLOCK ? edges : add_edge(validator, edges, marker);
}

static const char *
check_phi(struct validator *validator, ssa_id id, const struct edge *edges)
{
    const ssa_value *phi = at(validator, id);
    const ssa_id *operands = ssa_operands(validator->module, phi);
    uint32_t count = 0;
    for (; edges; edges = edges->next, count += 2)
        validator->facts[edges->marker].awaited_by = id;
    if (phi->operand_count != count)
        return "has a phi without one value for each predecessor";
    for (uint32_t i = 0; i < count; i += 2) {
        ssa_id edge = operands[i + 1];
        if (edge >= validator->module->values.count || validator->facts[edge].awaited_by != id)
            return "has a phi that names the wrong predecessor";
        validator->facts[edge].awaited_by = 0;
        const char *fault = check_use(validator, operands[i], SSA_ROLE_VALUE, MAX(id, edge),
                                      validator->facts[edge].block);
        if (fault)
            return arena_format(validator->arena, "has a phi that %s", fault);
        if (at(validator, operands[i])->type != phi->type)
            return "has a phi of values of another type";
    }
    return NULL;
}

/* Those that follow the marker, at which these edges meet. */
static const char *
check_phis(struct validator *validator, ssa_id marker, const struct edge *edges)
{
    const char *fault = NULL;
    for (ssa_id id = marker + 1;
         !fault && id < validator->function->end && at(validator, id)->kind <= SSA_PHI; id++) {
        if (at(validator, id)->kind == SSA_PHI)
            fault = check_phi(validator, id, edges);
    }
    return fault;
}

static const char *
join(struct validator *validator, ssa_id marker, const struct edge *edges)
{
    validator->block = NO_BLOCK;
    if (!edges)
        return NULL;
    uint32_t dominator = validator->facts[edges->marker].block;
    for (const struct edge *edge = edges->next; edge; edge = edge->next)
        dominator = common_dominator(validator, dominator, validator->facts[edge->marker].block);
    begin_block(validator, dominator);
    validator->takes_phis = true;
    return check_phis(validator, marker, edges);
}

/* ---- Constructs */

static bool
has_default(const ssa_value *choice)
{
    IR_FOR_EACH_AS (ir_case, branch, choice->cases) {
        if (branch->is_default)
            return true;
    }
    return false;
}

static void
open_construct(struct validator *validator, ssa_id id)
{
    const ssa_value *opener = at(validator, id);
    struct construct *outer = validator->construct;
    struct construct *construct = ARENA_NEW(validator->arena, struct construct);
    *construct = (struct construct){.opener = id, .region = opener->kind, .outer = outer};
    construct->loop = opener->kind == SSA_LOOP ? construct : outer ? outer->loop : NULL;
    construct->breakable = opener->kind != SSA_IF ? construct : outer ? outer->breakable : NULL;
    validator->construct = construct;
    validator->takes_phis = opener->kind == SSA_LOOP;
    if (opener->kind == SSA_IF ? !opener->has_else
                               : opener->kind == SSA_SWITCH && !has_default(opener))
        construct->exits = add_edge(validator, NULL, id);
    if (opener->kind == SSA_SWITCH) {
        construct->cases_left = ir_list_length(opener->cases);
        validator->block = NO_BLOCK;
    } else {
        begin_block(validator, validator->block);
    }
}

static ssa_kind
next_marker(const struct validator *validator, const struct construct *construct)
{
    switch (construct->region) {
    case SSA_IF:
        return at(validator, construct->opener)->has_else ? SSA_ELSE : SSA_END_IF;
    case SSA_ELSE:
        return SSA_END_IF;
    case SSA_LOOP:
        return SSA_CONTINUING;
    case SSA_CONTINUING:
        return SSA_END_LOOP;
    default:
        return construct->cases_left ? SSA_CASE : SSA_END_SWITCH;
    }
}

/* The phis at the head of a loop are checked at its end, when the back edge is known. */
static const char *
close_construct(struct validator *validator, ssa_id id)
{
    struct construct *construct = validator->construct;
    const ssa_value *closer = at(validator, id);
    const char *fault = NULL;
    if (closer->kind == SSA_END_LOOP)
        fault = check_phis(validator, construct->opener,
                           add_edge(validator, add_edge(validator, NULL, construct->opener), id));
    if (closer->kind != SSA_END_LOOP || closer->operand_count)
        construct->exits = fall_through(validator, construct->exits, id);
    validator->construct = construct->outer;
    validator->dead_end = construct->exits ? 0 : id;
    return fault ? fault : join(validator, id, construct->exits);
}

static const char *
close_region(struct validator *validator, ssa_id id)
{
    struct construct *construct = validator->construct;
    ssa_kind kind = at(validator, id)->kind;
    if (!construct || kind != next_marker(validator, construct))
        return "is not the next marker of the construct that it is in";
    construct->region = kind;
    switch (kind) {
    case SSA_ELSE:
        construct->exits = fall_through(validator, construct->exits, id);
        begin_block(validator, validator->facts[construct->opener].block);
        return NULL;
    case SSA_CONTINUING:
        return join(validator, id, fall_through(validator, construct->continues, id));
    case SSA_CASE:
        construct->cases_left--;
        return join(validator, id,
                    fall_through(validator, add_edge(validator, NULL, construct->opener), id));
    default:
        return close_construct(validator, id);
    }
}

static const char *
check_jump(struct validator *validator, ssa_id id)
{
    ssa_kind kind = at(validator, id)->kind;
    struct construct *inner = validator->construct;
    struct construct *target = !inner                 ? NULL
                               : kind == SSA_CONTINUE ? inner->loop
                                                      : inner->breakable;
    if (!target || (kind == SSA_BREAK_IF && target != inner->loop))
        return "has no construct to leave";
    if (target->region == SSA_CONTINUING)
        return "leaves the continuing of a loop";
    const struct edge **edges = kind == SSA_CONTINUE ? &target->continues : &target->exits;
    *edges = add_edge(validator, *edges, id);
    if (kind == SSA_BREAK_IF)
        begin_block(validator, validator->block);
    return NULL;
}

static const char *
follow_control(struct validator *validator, ssa_id id)
{
    ssa_kind kind = at(validator, id)->kind;
    validator->takes_phis &= kind == SSA_PHI;
    validator->dead_end = 0;
    if (ssa_kind_has(kind, SSA_TRAIT_CLOSES))
        return close_region(validator, id);
    if (ssa_kind_has(kind, SSA_TRAIT_OPENS))
        open_construct(validator, id);
    if (ssa_kind_has(kind, SSA_TRAIT_TERMINATES))
        validator->block = NO_BLOCK;
    bool jumps = kind == SSA_BREAK || kind == SSA_BREAK_IF || kind == SSA_CONTINUE;
    return jumps ? check_jump(validator, id) : NULL;
}

/* ---- Values */

/* Of one that belongs to a function. */
static const char *
check_position(const struct validator *validator, ssa_id id)
{
    const ssa_function *function = validator->function;
    ssa_kind kind = at(validator, id)->kind;
    if (function->is_dropped)
        return "is left in a function that was dropped";
    if (kind == SSA_PARAMETER &&
        id - function->first >= ir_list_length(&function->source->parameters))
        return "is not among the first values of its function";
    if (kind < SSA_PHI)
        return NULL;
    if (kind == SSA_COPY)
        return "is left after the sweep";
    if ((validator->dead_end != 0) != (kind == SSA_UNREACHABLE))
        return kind == SSA_UNREACHABLE ? "does not follow a construct that has no way out"
                                       : "follows a construct that has no way out";
    if (validator->block == NO_BLOCK && kind != SSA_UNREACHABLE &&
        !ssa_kind_has(kind, SSA_TRAIT_CLOSES))
        return "follows a terminator";
    return kind == SSA_PHI && !validator->takes_phis ? "does not stand at a join" : NULL;
}

static const char *
check_value(struct validator *validator, ssa_id id)
{
    ssa_kind kind = at(validator, id)->kind;
    if (ssa_is_global(validator->module, id)) {
        validator->facts[id].block = GLOBAL_BLOCK;
        return kind == SSA_PHI || kind >= SSA_IF || kind == SSA_LOAD || kind == SSA_STORE
                   ? "stands outside a function"
                   : check_operands(validator, id);
    }
    /* The encoder declares a local variable in the first block, wherever it stands. */
    validator->facts[id].block = kind < SSA_PHI ? validator->entry : validator->block;
    const char *fault = check_position(validator, id);
    fault = fault ? fault : check_operands(validator, id);
    return fault || kind < SSA_PHI ? fault : follow_control(validator, id);
}

static bool
complain(struct diagnostics *diagnostics, const ssa_value *value, const char *fault)
{
    report_error(diagnostics, CODE_INTERNAL, value->place, "in the SSA, '%s' %s",
                 ssa_kind_infos[value->kind].name, fault);
    report_note(diagnostics, value->place, "this is a fault in glir; --print-ssa shows the SSA");
    return false;
}

static bool
check_values(struct validator *validator, ssa_id first, ssa_id end, struct diagnostics *diagnostics)
{
    begin_block(validator, GLOBAL_BLOCK);
    validator->entry = validator->block;
    validator->takes_phis = false;
    for (ssa_id id = first; id < end; id++) {
        const char *fault = at(validator, id)->kind == SSA_NONE ? NULL : check_value(validator, id);
        if (fault)
            return complain(diagnostics, at(validator, id), fault);
    }
    if (validator->dead_end)
        return complain(diagnostics, at(validator, validator->dead_end),
                        "is not followed by 'unreachable'");
    return !validator->construct ||
           complain(diagnostics, at(validator, validator->construct->opener), "is never closed");
}

bool
ssa_validate(const ssa_module *module, struct diagnostics *diagnostics)
{
    struct arena *arena = module->shader->arena;
    struct validator validator = {.module = module,
                                  .arena = arena,
                                  .facts = ARENA_ARRAY(arena, struct facts, module->values.count)};
    VECTOR_PUSH(arena, &validator.blocks, (struct block){0});
    begin_block(&validator, NO_BLOCK);
    bool is_valid = check_values(&validator, 0, module->prologue_end, diagnostics);
    for (uint32_t i = 0; is_valid && i < module->functions.count; i++) {
        const ssa_function *function = validator.function = module->functions.items[i];
        is_valid = check_values(&validator, function->first, function->end, diagnostics);
    }
    return is_valid;
}
