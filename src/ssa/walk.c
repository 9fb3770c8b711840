/* The final visitor: one walk over the tree, which turns it into values. */
#include "ssa/walk.h"

#define WALK ((struct walk *)visitor)

/* ---- Rvalues */

/* Gives the result of an rvalue, whose precision holds for the values made since `first`. */
static void
finish(struct walk *walk, const ir_rvalue *value, ssa_id first, ssa_id result)
{
    const ir_expression *expression = ir_as_expression(value);
    bool is_precise = expression && expression->is_precise;
    walk->result = result;
    if (!is_precise && !ir_is_relaxed(value->precision))
        return;
    for (ssa_id id = first; id < walk->module->values.count; id++) {
        ssa_value *made = ssa_at(walk, id);
        made->is_precise = is_precise && made->kind == SSA_OPERATION;
        made->is_relaxed = ir_is_relaxed(value->precision) && made->kind != SSA_CONSTANT;
    }
}

static ssa_id
next_id(const struct walk *walk)
{
    return walk->module->values.count;
}

static void
load(struct walk *walk, ir_rvalue *value)
{
    ssa_id pointer = ssa_pointer_to(walk, value), first = next_id(walk);
    finish(walk, value, first, ssa_load(walk, pointer));
}

static void
extract(struct walk *walk, const ir_rvalue *value, uint32_t index)
{
    ssa_id whole = ssa_evaluate(walk, ir_selected_from(value)), first = next_id(walk);
    finish(walk, value, first, ssa_extract(walk, whole, index));
}

static void
visit_constant(ir_visitor *visitor, ir_constant *constant)
{
    WALK->result = ssa_constant(WALK, constant->base.type, constant->values);
}

static void
visit_dereference_variable(ir_visitor *visitor, ir_dereference_variable *name)
{
    if (ssa_is_in_memory(&name->base))
        load(WALK, &name->base);
    else
        WALK->result = ssa_variable(WALK, name->variable);
}

static void
visit_dereference_array(ir_visitor *visitor, ir_dereference_array *element)
{
    if (ssa_is_in_memory(&element->base)) {
        load(WALK, &element->base);
    } else if (ir_as_constant(element->index)) {
        extract(WALK, &element->base, (uint32_t)ir_as_constant(element->index)->values[0].u);
    } else {
        ssa_id vector = ssa_evaluate(WALK, element->array);
        ssa_id index = ssa_evaluate(WALK, element->index);
        WALK->result = SSA_MAKE(WALK, SSA_COMPONENT, element->base.type, vector, index);
    }
}

static void
visit_dereference_record(ir_visitor *visitor, ir_dereference_record *member)
{
    if (ssa_is_in_memory(&member->base))
        load(WALK, &member->base);
    else
        extract(WALK, &member->base, member->field);
}

static void
visit_swizzle(ir_visitor *visitor, ir_swizzle *swizzle)
{
    if (swizzle->count == 1 && ssa_is_in_memory(swizzle->value)) {
        load(WALK, &swizzle->base);
        return;
    }
    ssa_id whole = ssa_evaluate(WALK, swizzle->value), first = next_id(WALK);
    finish(WALK, &swizzle->base, first,
           ssa_swizzle(WALK, whole, swizzle->components, swizzle->count));
}

static void
visit_construct(ir_visitor *visitor, ir_construct *construct)
{
    uint32_t base = WALK->pending.count;
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts)
        ssa_push(WALK, ssa_evaluate(WALK, part));
    ssa_id whole = ssa_make_pending(WALK, SSA_CONSTRUCT, construct->base.type, base);
    finish(WALK, &construct->base, whole, whole);
}

static ssa_id
texel_pointer(struct walk *walk, const ir_texture *texel)
{
    ssa_id image = ssa_pointer_to(walk, texel->sampler);
    ssa_id coordinate = ssa_evaluate(walk, texel->coordinate);
    ssa_id sample = texel->sample ? ssa_evaluate(walk, texel->sample) : 0;
    return SSA_MAKE(walk, SSA_TEXEL_POINTER, ir_part_type(texel->base.type, 0), image, coordinate,
                    sample);
}

static ssa_id
address_of(struct walk *walk, ir_op op, ir_rvalue *place)
{
    if (op == IR_OP_ARRAY_LENGTH) /* of the block, whose last member it is */
        return ssa_pointer_to(walk, ir_selected_from(place));
    if (ir_variable_of(place))
        return ssa_pointer_to(walk, place);
    return texel_pointer(walk,
                         ir_as_texture(op == IR_OP_IMAGE_STORE ? place : ir_selected_from(place)));
}

static void
evaluate_operands(struct walk *walk, ir_op op, ir_rvalue *const *operands, ssa_id *ids)
{
    for (unsigned i = 0; i < ir_op_infos[op].operand_count; i++)
        ids[i] = i == 0 && ir_op_has(op, IR_TRAIT_ADDRESSES) ? address_of(walk, op, operands[i])
                                                             : ssa_evaluate(walk, operands[i]);
}

static void
visit_expression(ir_visitor *visitor, ir_expression *expression)
{
    ssa_id operands[IR_MAX_OPERANDS];
    evaluate_operands(WALK, expression->op, expression->operands, operands);
    ssa_id first = next_id(WALK);
    finish(WALK, &expression->base, first,
           ssa_operation(WALK, expression->op, expression->base.type, operands));
}

static void
visit_texture(ir_visitor *visitor, ir_texture *texture)
{
    uint32_t base = WALK->pending.count;
    for (const ir_slot *slot = ir_kind_infos[IR_TEXTURE].slots; slot->shape; slot++) {
        ir_rvalue *operand = *ir_slot_rvalue(texture, slot);
        ssa_push(WALK, operand ? ssa_evaluate(WALK, operand) : 0);
    }
    ssa_id id = ssa_make_pending(WALK, SSA_TEXTURE, texture->base.type, base);
    ssa_at(WALK, id)->op = texture->op;
    finish(WALK, &texture->base, id, id);
}

/* ---- Statements */

static void
walk_statements(struct walk *walk, const ir_list *statements)
{
    IR_FOR_EACH (statement, statements) {
        walk->place = statement->place;
        ir_accept(statement, &walk->visitor);
    }
}

/* A variable comes into being when it is first used. Each instance of a function has its own. */
static void
visit_variable(ir_visitor *visitor, ir_variable *variable)
{
    WALK->variables[variable->number] = 0;
}

static void
visit_assignment(ir_visitor *visitor, ir_assignment *assignment)
{
    ssa_id pointer = ssa_locate_target(WALK, assignment->target);
    ssa_store_target(WALK, assignment->target, pointer, ssa_evaluate(WALK, assignment->value));
}

static void
visit_call(ir_visitor *visitor, ir_call *call)
{
    ssa_call(WALK, call);
}

static void
visit_intrinsic(ir_visitor *visitor, ir_intrinsic *intrinsic)
{
    ssa_id operands[IR_MAX_OPERANDS];
    evaluate_operands(WALK, intrinsic->op, intrinsic->operands, operands);
    ir_rvalue *target = intrinsic->result;
    ssa_id result =
        ssa_operation(WALK, intrinsic->op, target ? target->type : &ir_void_type, operands);
    if (target)
        ssa_store_target(WALK, target, ssa_locate_target(WALK, target), result);
}

static void
visit_demote(ir_visitor *visitor, ir_demote *demote UNUSED)
{
    ssa_mark(WALK, SSA_DEMOTE);
}

/* `if (condition) break;`, which is how every loop tests, needs no construct of its own. */
static bool
break_if(struct walk *walk, const ir_if *branch)
{
    const ir_arm *arm = (const ir_arm *)branch->arms.first;
    if (!walk->breaks_from_loop || arm->base.next || branch->otherwise.first ||
        !ir_as_break(arm->body.first))
        return false;
    walk_statements(walk, &arm->setup);
    const ir_expression *test = ir_as_expression(arm->condition);
    bool is_negated = test && test->op == IR_OP_NOT;
    ssa_id condition = ssa_evaluate(walk, is_negated ? test->operands[0] : arm->condition);
    ssa_id jump = SSA_MAKE(walk, SSA_BREAK_IF, NULL, condition);
    ssa_at(walk, jump)->is_negated = is_negated;
    return true;
}

static void
visit_arm(ir_visitor *visitor, ir_arm *arm)
{
    walk_statements(WALK, &arm->setup);
    WALK->place = arm->base.place;
    ssa_id condition = ssa_evaluate(WALK, arm->condition);
    ssa_id start = SSA_MAKE(WALK, SSA_IF, NULL, condition);
    walk_statements(WALK, &arm->body);
    WALK->result = start;
}

static void
visit_if(ir_visitor *visitor, ir_if *branch)
{
    if (break_if(WALK, branch))
        return;
    IR_FOR_EACH (arm, &branch->arms) {
        ir_accept(arm, visitor);
        if (arm->next || branch->otherwise.first) {
            ssa_at(WALK, WALK->result)->has_else = true;
            ssa_mark(WALK, SSA_ELSE);
        }
    }
    walk_statements(WALK, &branch->otherwise);
    IR_FOR_EACH (arm, &branch->arms)
        ssa_mark(WALK, SSA_END_IF);
}

static void
visit_loop(ir_visitor *visitor, ir_loop *loop)
{
    bool outer = WALK->breaks_from_loop;
    WALK->breaks_from_loop = true;
    ssa_mark(WALK, SSA_LOOP);
    walk_statements(WALK, &loop->body);
    ssa_mark(WALK, SSA_CONTINUING);
    walk_statements(WALK, &loop->continuing);
    WALK->place = loop->repeat ? loop->repeat->base.place : WALK->place;
    ssa_id repeat = loop->repeat ? ssa_evaluate(WALK, loop->repeat) : 0;
    ssa_make(WALK, SSA_END_LOOP, NULL, &repeat, repeat != 0);
    WALK->breaks_from_loop = outer;
}

static void
visit_case(ir_visitor *visitor, ir_case *branch)
{
    ssa_mark(WALK, SSA_CASE);
    walk_statements(WALK, &branch->body);
}

static void
visit_switch(ir_visitor *visitor, ir_switch *choice)
{
    bool outer = WALK->breaks_from_loop;
    WALK->breaks_from_loop = false;
    ssa_id selector = ssa_evaluate(WALK, choice->selector);
    ssa_id start = SSA_MAKE(WALK, SSA_SWITCH, NULL, selector);
    ssa_at(WALK, start)->cases = &choice->cases;
    ir_accept_list(&choice->cases, visitor);
    ssa_mark(WALK, SSA_END_SWITCH);
    WALK->breaks_from_loop = outer;
}

static void
visit_break(ir_visitor *visitor, ir_break *jump UNUSED)
{
    ssa_mark(WALK, SSA_BREAK);
}

static void
visit_continue(ir_visitor *visitor, ir_continue *jump UNUSED)
{
    ssa_mark(WALK, SSA_CONTINUE);
}

static void
visit_discard(ir_visitor *visitor, ir_discard *jump UNUSED)
{
    ssa_mark(WALK, SSA_DISCARD);
}

static void
visit_terminate(ir_visitor *visitor, ir_terminate *jump UNUSED)
{
    ssa_mark(WALK, SSA_TERMINATE);
}

static void
visit_return(ir_visitor *visitor, ir_return *jump)
{
    ssa_id value = jump->value ? ssa_evaluate(WALK, jump->value) : 0;
    ssa_make(WALK, SSA_RETURN, NULL, &value, value != 0);
}

/* ---- The whole */

static void
visit_function(ir_visitor *visitor, ir_function *function)
{
    walk_statements(WALK, &function->body);
}

/* These matter even if no code uses them: to the next stage, or to whoever reads the module. */
static bool
is_interface(const ir_variable *variable)
{
    return variable->mode == IR_MODE_SPECIALIZATION ||
           (variable->mode >= IR_MODE_INPUT && variable->mode != IR_MODE_SHARED &&
            !variable->qualifiers.system_value);
}

static void
visit_shader(ir_visitor *visitor, ir_shader *shader)
{
    ssa_module *module = WALK->module;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        WALK->place = variable->base.place;
        if (is_interface(variable))
            ssa_variable(WALK, variable);
    }
    module->prologue_end = next_id(WALK);

    /* A call adds its function to the list, so the call graph costs no stack. */
    ssa_instance(WALK, ir_find_main(shader), NULL);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ssa_function *function = module->functions.items[i];
        function->first = next_id(WALK);
        WALK->place = function->source->base.place;
        ssa_bind_parameters(WALK, function);
        if (i == 0)
            walk_statements(WALK, &shader->initializers);
        ir_accept((ir_function *)function->source, visitor);
        function->end = next_id(WALK);
    }
}

ssa_module *
ssa_build(ir_shader *shader, struct diagnostics *diagnostics)
{
    enum { ROOM_AT_FIRST = 256 };
    struct arena *arena = shader->arena;
    struct walk walk = {
        .visitor = IR_VISITOR,
        .shader = shader,
        .arena = arena,
        .diagnostics = diagnostics,
        .module = ARENA_NEW(arena, ssa_module),
        .variables = ARENA_ARRAY(arena, ssa_id, shader->variable_count),
        .instances = ARENA_ARRAY(arena, ssa_function *, shader->function_count),
        .aggregates = {.arena = arena},
    };
    walk.module->shader = shader;
    VECTOR_RESERVE(arena, &walk.module->values, ROOM_AT_FIRST);
    VECTOR_RESERVE(arena, &walk.module->operands, ROOM_AT_FIRST);
    VECTOR_RESERVE(arena, &walk.pending, 1);
    ssa_mark(&walk, SSA_NONE);
    ir_accept(shader, &walk.visitor);
    return walk.module;
}
