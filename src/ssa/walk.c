/* The final visitor: one walk over the tree, which turns it into values. */
#include "ssa/walk.h"

#include "ir/texture.h"

static struct walk *
walk_of(ir_visitor *visitor)
{
    return (struct walk *)visitor;
}

/* ---- Rvalues */

/* Once its operands are there: the rvalue's precision holds for the values that are made for it. */
static void
begin(struct walk *walk, const ir_rvalue *value)
{
    walk->is_relaxed = ir_is_relaxed(value->precision);
    walk->is_precise = ir_as_expression(value) && ir_as_expression(value)->is_precise;
}

static void
finish(struct walk *walk, ssa_id result)
{
    walk->is_relaxed = walk->is_precise = false;
    walk->result = result;
}

static void
load(struct walk *walk, ir_rvalue *value)
{
    ssa_id pointer = ssa_pointer_to(walk, value);
    begin(walk, value);
    finish(walk, ssa_load(walk, pointer));
}

static void
extract(struct walk *walk, const ir_rvalue *value, uint32_t index)
{
    ssa_id whole = ssa_evaluate(walk, ir_selected_from(value));
    begin(walk, value);
    finish(walk, ssa_extract(walk, whole, index));
}

/* A device that only stores a type has no constants of it, but can convert to it. */
static ssa_id
narrowed_constant(struct walk *walk, const ir_constant *constant)
{
    const ir_type *type = constant->base.type;
    ssa_id wide =
        ssa_constant(walk, ir_with_base(type, ir_base_of_32_bits(type->base)), constant->values);
    return ssa_operation(walk, IR_OP_CONVERT, type, &wide);
}

static void
visit_constant(ir_visitor *visitor, ir_constant *constant)
{
    struct walk *walk = walk_of(visitor);
    bool is_narrowed = walk->function && ir_is_only_stored(walk->shader, constant->base.type);
    walk->result = is_narrowed ? narrowed_constant(walk, constant)
                               : ssa_constant(walk, constant->base.type, constant->values);
}

static void
visit_dereference_variable(ir_visitor *visitor, ir_dereference_variable *name)
{
    struct walk *walk = walk_of(visitor);
    ssa_id held = ssa_held(walk, &name->base);
    if (held)
        walk->result = held;
    else if (ir_is_foreign(name->base.type) && map_get(&walk->results, name->variable, 0).number)
        walk->result = (ssa_id)map_get(&walk->results, name->variable, 0).number;
    else if (ssa_is_in_memory(&name->base))
        load(walk, &name->base);
    else
        walk->result = ssa_variable(walk, name->variable);
}

static void
visit_dereference_array(ir_visitor *visitor, ir_dereference_array *element)
{
    struct walk *walk = walk_of(visitor);
    if (ssa_is_in_memory(&element->base)) {
        load(walk, &element->base);
    } else if (ir_as_constant(element->index)) {
        extract(walk, &element->base, (uint32_t)ir_as_constant(element->index)->values[0].u);
    } else {
        ssa_id vector = ssa_evaluate(walk, element->array);
        ssa_id index = ssa_evaluate(walk, element->index);
        walk->result = ssa_component(walk, vector, index);
    }
}

static void
visit_dereference_record(ir_visitor *visitor, ir_dereference_record *member)
{
    struct walk *walk = walk_of(visitor);
    if (ssa_is_in_memory(&member->base) && !ssa_held(walk, member->record))
        load(walk, &member->base);
    else
        extract(walk, &member->base, member->field);
}

/* Then the other components cost one instruction each, not two. */
static bool
is_better_read_whole(const struct walk *walk, const ir_rvalue *vector)
{
    const ir_variable *variable = ir_variable_of(vector);
    return walk->optimizes && variable && variable->mode != IR_MODE_OUTPUT &&
           !ir_mode_has(variable->mode, MODE_LAID_OUT) && !ir_mode_is_exposed(variable->mode) &&
           !ir_is_only_stored(walk->shader, vector->type);
}

static void
visit_swizzle(ir_visitor *visitor, ir_swizzle *swizzle)
{
    struct walk *walk = walk_of(visitor);
    if (swizzle->count == 1 && ssa_is_in_memory(swizzle->value) &&
        !is_better_read_whole(walk, swizzle->value) && !ssa_held(walk, swizzle->value)) {
        load(walk, &swizzle->base);
        return;
    }
    ssa_id whole = ssa_evaluate(walk, swizzle->value);
    begin(walk, &swizzle->base);
    finish(walk, ssa_swizzle(walk, whole, swizzle->components, swizzle->count));
}

static void
visit_construct(ir_visitor *visitor, ir_construct *construct)
{
    struct walk *walk = walk_of(visitor);
    uint32_t base = walk->pending.count;
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts)
        ssa_push(walk, ssa_evaluate(walk, part));
    begin(walk, &construct->base);
    finish(walk, ssa_construct(walk, construct->base.type, base));
}

/* The length of an array is asked of its block, whose last member it is; a matrix's, of its type.
 */
static ssa_id
first_operand(struct walk *walk, ir_op op, ir_rvalue *operand)
{
    if (op == IR_OP_COOPERATIVE_LENGTH || op == IR_OP_NV_MATRIX_LENGTH)
        return ssa_undefined(walk, operand->type);
    if (!ir_op_takes_place(op))
        return ssa_evaluate(walk, operand);
    return ssa_pointer_to(walk, op == IR_OP_ARRAY_LENGTH ? ir_selected_from(operand) : operand);
}

static void
visit_expression(ir_visitor *visitor, ir_expression *expression)
{
    struct walk *walk = walk_of(visitor);
    if (ir_op_has(expression->op, IR_TRAIT_FRAGMENT) && !ir_has_derivatives(walk->shader)) {
        walk->result = ssa_number(walk, expression->base.type, (ir_scalar){0});
        return;
    }
    ssa_id operands[IR_MAX_OPERANDS] = {
        first_operand(walk, expression->op, expression->operands[0])};
    for (unsigned i = 1; i < ir_op_arity(expression->op); i++)
        operands[i] = ssa_evaluate(walk, expression->operands[i]);
    begin(walk, &expression->base);
    finish(walk, ssa_operation(walk, expression->op, expression->base.type, operands));
}

static ssa_id
epoch_of_texture(const struct walk *walk, const ir_texture *texture)
{
    if (ir_takes_derivatives(walk->shader, texture))
        return walk->flow_epoch;
    return texture->op == IR_TEXTURE_TEXEL ? walk->common_epoch : 0;
}

static void
visit_texture(ir_visitor *visitor, ir_texture *texture)
{
    struct walk *walk = walk_of(visitor);
    if (texture->op == IR_TEXTURE_QUERY_LOD && !ir_has_derivatives(walk->shader)) {
        walk->result = ssa_number(walk, texture->base.type, (ir_scalar){0});
        return;
    }
    uint32_t base = walk->pending.count;
    for (const ir_slot *slot = ir_kind_infos[IR_TEXTURE].slots; slot->shape; slot++) {
        ir_rvalue *operand = *ir_slot_rvalue(texture, slot);
        ssa_push(walk, operand ? ssa_evaluate(walk, operand) : 0);
    }
    begin(walk, &texture->base);
    ssa_id id = ssa_make_pending(walk, SSA_TEXTURE, texture->base.type, base);
    ssa_value *value = ssa_at(walk, id);
    value->op = texture->op;
    value->epoch = epoch_of_texture(walk, texture);
    value->is_root = texture->op == IR_TEXTURE_TEXEL &&
                     ssa_at(walk, ssa_operand(walk, id, SSA_TEXTURE_SAMPLER))->is_volatile;
    finish(walk, value->is_root ? id : ssa_share(walk, id));
}

/* ---- Statements */

/* A declaration counts even where it is not reached, since a later case may use it. */
void
ssa_walk_from(struct walk *walk, ir_instruction *statement)
{
    for (; statement && !walk->trial_has_failed; statement = statement->next) {
        fuel_spend(&walk->fuel, 1);
        if (!walk->is_reached && !ir_as_variable(statement))
            continue;
        walk->place = statement->place;
        ir_accept(statement, &walk->visitor);
        if (ssa_takes_the_rest(walk, statement))
            return;
    }
}

static void
visit_variable(ir_visitor *visitor, ir_variable *variable)
{
    ssa_declare(walk_of(visitor), variable);
}

static void
visit_assignment(ir_visitor *visitor, ir_assignment *assignment)
{
    struct walk *walk = walk_of(visitor);
    ssa_id pointer = ssa_locate_target(walk, assignment->target);
    ssa_id value = ssa_evaluate(walk, assignment->value);
    begin(walk, assignment->target);
    ssa_store_target(walk, assignment->target, pointer, value);
    finish(walk, 0);
}

static void
visit_call(ir_visitor *visitor, ir_call *call)
{
    ssa_call(walk_of(visitor), call);
}

static void
visit_intrinsic(ir_visitor *visitor, ir_intrinsic *intrinsic)
{
    ssa_intrinsic(walk_of(visitor), intrinsic);
}

static void
visit_debug_print(ir_visitor *visitor, ir_debug_print *print)
{
    struct walk *walk = walk_of(visitor);
    uint32_t base = walk->pending.count;
    IR_FOR_EACH_AS (ir_rvalue, argument, &print->arguments)
        ssa_push(walk, ssa_evaluate(walk, argument));
    ssa_value *value = ssa_at(walk, ssa_make_pending(walk, SSA_DEBUG_PRINT, NULL, base));
    value->format_text = print->format;
    value->is_root = true;
}

static void
visit_demote(ir_visitor *visitor, ir_demote *demote UNUSED)
{
    struct walk *walk = walk_of(visitor);
    ssa_id id = ssa_mark(walk, SSA_DEMOTE, 0);
    ssa_at(walk, id)->is_root = true;
    walk->common_epoch = id; /* a helper's stores do nothing */
}

static void
visit_if(ir_visitor *visitor, ir_if *branch)
{
    ssa_if(walk_of(visitor), branch);
}

static void
visit_loop(ir_visitor *visitor, ir_loop *loop)
{
    ssa_loop(walk_of(visitor), loop);
}

static void
visit_switch(ir_visitor *visitor, ir_switch *choice)
{
    ssa_switch(walk_of(visitor), choice);
}

/* What goes before and after these two is up to the construct that holds them. */
static void
visit_arm(ir_visitor *visitor, ir_arm *arm)
{
    ssa_walk_from(walk_of(visitor), arm->body.first);
}

static void
visit_case(ir_visitor *visitor, ir_case *branch)
{
    ssa_walk_from(walk_of(visitor), branch->body.first);
}

static void
visit_break(ir_visitor *visitor, ir_break *jump UNUSED)
{
    struct walk *walk = walk_of(visitor);
    ssa_jump(walk, SSA_BREAK, walk->breaks);
}

static void
visit_continue(ir_visitor *visitor, ir_continue *jump UNUSED)
{
    struct walk *walk = walk_of(visitor);
    ssa_jump(walk, SSA_CONTINUE, walk->continues);
}

static void
visit_discard(ir_visitor *visitor, ir_discard *jump UNUSED)
{
    ssa_exit(walk_of(visitor), SSA_DISCARD, 0);
}

static void
visit_terminate(ir_visitor *visitor, ir_terminate *jump UNUSED)
{
    ssa_exit(walk_of(visitor), SSA_TERMINATE, 0);
}

static void
visit_return(ir_visitor *visitor, ir_return *jump)
{
    struct walk *walk = walk_of(visitor);
    ssa_return(walk, jump->value ? ssa_evaluate(walk, jump->value) : 0);
}

/* ---- The whole */

static void
visit_function(ir_visitor *visitor, ir_function *function)
{
    ssa_walk_from(walk_of(visitor), function->body.first);
}

/* These matter even if no code uses them: to the next stage, or to whoever reads the module. */
static bool
is_interface(const ir_variable *variable)
{
    return variable->mode == IR_MODE_SPECIALIZATION ||
           (ir_mode_has(variable->mode, MODE_INTERFACE) && !variable->qualifiers.system_value);
}

/* The mere mention of some system values has an effect, even in code that is left out. */
static bool
is_required_input(const struct walk *walk, const ir_variable *variable)
{
    const bool *is_optional = walk->options->is_optional;
    return variable->mode == IR_MODE_INPUT && is_optional && !is_optional[variable->number];
}

static void
declare_globals(struct walk *walk)
{
    IR_FOR_EACH_AS (ir_variable, variable, &walk->shader->globals) {
        walk->place = variable->base.place;
        if (is_interface(variable) || is_required_input(walk, variable))
            ssa_variable(walk, variable);
        if (walk->options->optimizes && walk->survey.is_written[variable->number] &&
            ssa_is_own(walk, variable))
            ssa_follow(walk, ssa_variable(walk, variable));
    }
    walk->module->prologue_end = ssa_next_id(walk);
}

/* Only main() knows what the globals hold when it starts. */
static void
start_main(struct walk *walk)
{
    for (ssa_id id = 1; walk->optimizes && id < walk->module->prologue_end; id++) {
        const ssa_value *value = ssa_at(walk, id);
        if (value->kind == SSA_VARIABLE && value->first_cell &&
            (value->variable->mode == IR_MODE_PRIVATE ||
             (value->variable->mode == IR_MODE_OUTPUT && walk->options->writes_whole_outputs)))
            ssa_remember(walk, id,
                         value->operand_count ? ssa_operand(walk, id, 0)
                                              : ssa_undefined(walk, value->type));
    }
    ssa_walk_from(walk, walk->shader->initializers.first);
}

static void
walk_function(struct walk *walk, ssa_function *function)
{
    struct join whole;
    function->first = ssa_next_id(walk);
    walk->function = function;
    walk->notes = walk->options->takes_notes ? &function->notes : NULL;
    walk->place = function->source->base.place;
    walk->is_reached = true;
    ssa_open_join(walk, &whole, 0);
    ssa_bind_parameters(walk, function);
    if (function->number == 0)
        start_main(walk);
    if (walk->options->inlines_all && function->number == 0)
        ssa_inline(walk, function->source, NULL);
    else
        ir_accept((ir_function *)function->source, &walk->visitor);
    ssa_close_join(walk, &whole);
    function->end = ssa_next_id(walk);
}

/* One that takes an image is left to its calls, which alone know the format. */
RARE static void
keep_functions(struct walk *walk)
{
    IR_FOR_EACH_AS (ir_function, function, &walk->shader->functions) {
        ir_class taken = 0;
        IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters)
            taken |= parameter->type->contains;
        if (function->is_defined && !(taken & IR_ANY(IMAGE)))
            ssa_instance(walk, function, NULL);
    }
}

static void
visit_shader(ir_visitor *visitor, ir_shader *shader)
{
    struct walk *walk = walk_of(visitor);
    declare_globals(walk);
    walk->optimizes = walk->options->optimizes;
    /* A call adds its function to the list, so the call graph costs no stack. */
    ssa_instance(walk, ir_find_main(shader), NULL);
    if (walk->options->keeps_functions)
        keep_functions(walk);
    for (uint32_t i = 0; i < walk->module->functions.count; i++)
        walk_function(walk, walk->module->functions.items[i]);
}

/*
 * Some code needs work by the square of its size, such as a loop with a `break` after each of many
 * assignments. Past this much, what is left of the shader keeps its variables in memory.
 */
static void
prepare_to_optimize(struct walk *walk)
{
    enum { WORK_FOR_ANY_SHADER = 1 << 18, WORK_FOR_A_NODE = 16 };
    walk->survey = ssa_survey(walk->shader);
    walk->fuel.allowed =
        walk->survey.keeps_pointers ? 0 : WORK_FOR_ANY_SHADER + WORK_FOR_A_NODE * walk->survey.size;
    VECTOR_PUSH(walk->arena, &walk->cells, (struct cell){0});
}

ssa_module *
ssa_build(ir_shader *shader, const ssa_options *options, struct diagnostics *diagnostics)
{
    enum { ROOM_AT_FIRST = 64 };
    struct arena *arena = shader->arena;
    struct walk walk = {
        .visitor = IR_VISITOR,
        .shader = shader,
        .arena = arena,
        .diagnostics = diagnostics,
        .options = options,
        .module = ARENA_NEW(arena, ssa_module),
        .variables = ARENA_ARRAY(arena, ssa_id, shader->variable_count),
        .instances = ARENA_ARRAY(arena, ssa_function *, shader->function_count),
        .aggregates = {.arena = arena},
        .results = {.arena = arena},
        .locals = {.arena = arena},
    };
    if (options->optimizes)
        prepare_to_optimize(&walk);
    walk.module->shader = shader;

    VECTOR_RESERVE(arena, &walk.module->values, ROOM_AT_FIRST + walk.survey.size);
    VECTOR_RESERVE(arena, &walk.module->operands, ROOM_AT_FIRST + walk.survey.size);
    VECTOR_RESERVE(arena, &walk.pending, 1);
    ssa_mark(&walk, SSA_NONE, 0);
    ir_accept(shader, &walk.visitor);
    if (options->optimizes)
        ssa_sweep(&walk);
    if (options->takes_notes)
        ssa_settle_notes(&walk);
    for (uint32_t i = 0; i < walk.outgrown.count; i++)
        arena_release(arena, walk.outgrown.items[i]);
    return walk.module;
}
