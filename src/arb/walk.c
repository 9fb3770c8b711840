/* A function for each kind of node: an rvalue gives lanes, and a statement changes the path. */
#include "arb/walk.h"

RARE_FILE

enum { NODE_WORK = 8 };

static struct arb_walk *
walk_of(ir_visitor *visitor)
{
    return (struct arb_walk *)visitor;
}

arb_lane *
arb_new_lanes(struct arb_walk *walk, uint32_t count)
{
    arb_spend(walk, count);
    return ARENA_ARRAY(walk->stage->arena, arb_lane, count);
}

const arb_lane *
arb_evaluate(struct arb_walk *walk, const ir_rvalue *value)
{
    arb_spend(walk, NODE_WORK);
    ir_accept((ir_rvalue *)value, &walk->visitor);
    return walk->value;
}

arb_vector
arb_evaluate_vector(struct arb_walk *walk, const ir_rvalue *value)
{
    return arb_vector_at(arb_evaluate(walk, value), value->type->components);
}

static void
run(struct arb_walk *walk, const ir_list *statements)
{
    struct diagnostics *diagnostics = walk->stage->program->diagnostics;
    if (++walk->depth > budget_for_ir_depth(diagnostics->budgets))
        report_fatal(diagnostics, CODE_LIMIT, walk->place,
                     "for the target 'arb', statements and calls can nest %zu deep at most",
                     budget_for_ir_depth(diagnostics->budgets));
    for (ir_instruction *node = statements->first; node && walk->path; node = node->next) {
        walk->place = node->place;
        arb_spend(walk, NODE_WORK);
        ir_accept(node, &walk->visitor);
    }
    walk->depth--;
}

/* ---- Rvalues */

static void
visit_constant(ir_visitor *visitor, ir_constant *constant)
{
    struct arb_walk *walk = walk_of(visitor);
    walk->value = map_get(&walk->constants, constant, 0).constant;
    if (walk->value)
        return;
    arb_lane *lanes = arb_new_lanes(walk, constant->base.type->components);
    arb_put_constants(walk->graph, lanes, constant->base.type, constant->values);
    walk->value = map_at(&walk->constants, constant, 0)->constant = lanes;
}

static void
visit_dereference_variable(ir_visitor *visitor, ir_dereference_variable *use)
{
    walk_of(visitor)->value = arb_load_variable(walk_of(visitor), use);
}

static void
visit_dereference_array(ir_visitor *visitor, ir_dereference_array *element)
{
    walk_of(visitor)->value = arb_load_element(walk_of(visitor), element);
}

static void
visit_dereference_record(ir_visitor *visitor, ir_dereference_record *member)
{
    struct arb_walk *walk = walk_of(visitor);
    walk->value =
        arb_evaluate(walk, member->record) + ir_part_offset(member->record->type, member->field);
}

static void
visit_swizzle(ir_visitor *visitor, ir_swizzle *swizzle)
{
    struct arb_walk *walk = walk_of(visitor);
    const arb_lane *whole = arb_evaluate(walk, swizzle->value);
    arb_lane *lanes = arb_new_lanes(walk, swizzle->count);
    for (unsigned i = 0; i < swizzle->count; i++)
        lanes[i] = whole[swizzle->components[i]];
    walk->value = lanes;
}

static void
visit_construct(ir_visitor *visitor, ir_construct *construct)
{
    struct arb_walk *walk = walk_of(visitor);
    /* The machine applies the texture's depth mode itself. */
    const ir_swizzle *spread =
        construct->is_depth_color ? ir_as_swizzle(construct->parts.first) : NULL;
    if (spread && ir_as_texture(spread->value)) {
        walk->value = arb_sample(walk, ir_as_texture(spread->value));
        return;
    }
    arb_lane *lanes = arb_new_lanes(walk, construct->base.type->components), *next = lanes;
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts) {
        memcpy(next, arb_evaluate(walk, part), part->type->components * sizeof *next);
        next += part->type->components;
    }
    walk->value = lanes;
}

static void
visit_expression(ir_visitor *visitor, ir_expression *expression)
{
    walk_of(visitor)->value = arb_operate(walk_of(visitor), expression);
}

static void
visit_texture(ir_visitor *visitor, ir_texture *texture)
{
    walk_of(visitor)->value = arb_sample(walk_of(visitor), texture);
}

/* ---- Statements that go on to the next */

static void
visit_variable(ir_visitor *visitor, ir_variable *variable)
{
    struct arb_walk *walk = walk_of(visitor);
    walk->path->cells[variable->number] = NULL;
    VECTOR_PUSH(walk->stage->arena, &walk->declared, variable->number);
}

/* A copy, which outlasts writes. */
static const arb_lane *
snapshot(struct arb_walk *walk, const ir_rvalue *value)
{
    arb_lane *lanes = arb_new_lanes(walk, value->type->components);
    return memcpy(lanes, arb_evaluate(walk, value), value->type->components * sizeof *lanes);
}

static void
set_cell(struct arb_walk *walk, uint32_t cell, const ir_type *type, const arb_lane *lanes)
{
    memmove(arb_writable(walk, cell, type), lanes, type->components * sizeof *lanes);
}

static void
visit_assignment(ir_visitor *visitor, ir_assignment *assignment)
{
    struct arb_walk *walk = walk_of(visitor);
    arb_store(walk, assignment->target, snapshot(walk, assignment->value));
}

static uint32_t
result_cell(const struct arb_walk *walk, const ir_function *function)
{
    return walk->stage->shader->variable_count + function->number;
}

/* Leaves the variables as they are, since the caller has yet to read its parameters. */
static void
visit_function(ir_visitor *visitor, ir_function *function)
{
    struct arb_walk *walk = walk_of(visitor);
    const ir_function *caller = walk->function;
    struct arb_junction end, *callers_end = walk->on_return;
    arb_open(walk, &end);
    walk->function = function;
    walk->on_return = &end;
    run(walk, &function->body);
    walk->function = caller;
    walk->on_return = callers_end;
    arb_close(walk);
}

static void
copy_out(struct arb_walk *walk, const ir_rvalue *target, uint32_t cell)
{
    const struct arb_storage *storage = walk->path->cells[cell];
    arb_store(walk, target,
              storage ? storage->lanes : arb_new_lanes(walk, target->type->components));
}

static void
visit_call(ir_visitor *visitor, ir_call *call)
{
    struct arb_walk *walk = walk_of(visitor);
    struct arb_junction scope;
    arb_open(walk, &scope);
    VECTOR_PUSH(walk->stage->arena, &walk->declared, result_cell(walk, call->callee));
    const ir_instruction *argument = call->arguments.first;
    IR_FOR_EACH_AS (ir_variable, parameter, &call->callee->parameters) {
        visit_variable(visitor, parameter);
        if (parameter->mode != IR_MODE_PARAMETER_IN)
            arb_pin_indices(walk, ir_as_rvalue(argument));
        if (parameter->mode != IR_MODE_PARAMETER_OUT)
            set_cell(walk, parameter->number, parameter->type,
                     arb_evaluate(walk, ir_as_rvalue(argument)));
        argument = argument->next;
    }
    visit_function(visitor, call->callee);
    argument = call->arguments.first;
    IR_FOR_EACH_AS (ir_variable, parameter, &call->callee->parameters) {
        if (walk->path && parameter->mode != IR_MODE_PARAMETER_IN)
            copy_out(walk, ir_as_rvalue(argument), parameter->number);
        argument = argument->next;
    }
    if (walk->path && call->result)
        copy_out(walk, call->result, result_cell(walk, call->callee));
    arb_close_scope(walk);
}

static void
visit_intrinsic(ir_visitor *visitor, ir_intrinsic *intrinsic)
{
    struct arb_walk *walk = walk_of(visitor);
    const ir_signature *signature = &intrinsic->info->signature;
    arb_refuse_intrinsic(walk, intrinsic->base.place, intrinsic->info);
    for (unsigned i = 0; i < signature->count; i++) {
        if (ir_passing_of(signature->operands[i]) == IR_PASS_VALUE)
            arb_evaluate(walk, ir_operand_at(intrinsic, i));
    }
    if (intrinsic->result)
        arb_store(walk, intrinsic->result, arb_unknown(walk, intrinsic->result->type->components));
}

static void
visit_debug_print(ir_visitor *visitor, ir_debug_print *print)
{
    ARB_REFUSE(walk_of(visitor), print->base.place, "debugPrintfEXT()");
}

/* KIL would end the fragment, where `demote` lets it run on for the sake of its neighbours. */
static void
visit_demote(ir_visitor *visitor, ir_demote *demote)
{
    ARB_REFUSE(walk_of(visitor), demote->base.place,
               "'demote': it has no helper invocations, so use 'discard'");
}

/* ---- Branches */

/* Where the condition holds, runs the statements and then leaves for the innermost junction. */
static void
branch(struct arb_walk *walk, arb_lane condition, const ir_list *statements)
{
    struct arb_junction *junction = walk->innermost;
    if (condition <= ARB_ZERO)
        return;
    struct arb_path *other = condition == ARB_ONE ? NULL : arb_fork(walk);
    junction->guard = condition;
    run(walk, statements);
    arb_jump(walk, junction);
    junction->guard = ARB_ONE;
    walk->path = other;
    walk->epoch++;
}

static void
visit_arm(ir_visitor *visitor, ir_arm *arm)
{
    struct arb_walk *walk = walk_of(visitor);
    run(walk, &arm->setup);
    if (walk->path)
        branch(walk, *arb_evaluate(walk, arm->condition), &arm->body);
}

static void
visit_if(ir_visitor *visitor, ir_if *ladder)
{
    struct arb_walk *walk = walk_of(visitor);
    struct arb_junction end;
    arb_open(walk, &end);
    run(walk, &ladder->arms);
    run(walk, &ladder->otherwise);
    arb_close_scope(walk);
}

static arb_vector
has_label(struct arb_walk *walk, const ir_case *choice, arb_vector selector)
{
    arb_vector matches = arb_scalar(ARB_ZERO);
    IR_FOR_EACH_AS (ir_rvalue, label, &choice->labels)
        matches = arb_or(walk->graph, matches,
                         arb_equal(walk->graph, selector, arb_evaluate_vector(walk, label)));
    return matches;
}

/* Takes `walk->value` for whether control gets here, and leaves there whether it falls through. */
static void
visit_case(ir_visitor *visitor, ir_case *choice)
{
    static const arb_lane never = ARB_ZERO;
    struct arb_walk *walk = walk_of(visitor);
    const arb_lane *is_reached = walk->value;
    struct arb_junction end;
    arb_open(walk, &end);
    branch(walk, *is_reached, &choice->body);
    walk->value = end.path ? is_reached : &never;
    arb_close(walk);
}

static void
visit_switch(ir_visitor *visitor, ir_switch *choices)
{
    struct arb_walk *walk = walk_of(visitor);
    arb_graph *graph = walk->graph;
    arb_vector selector = arb_evaluate_vector(walk, choices->selector);
    arb_vector has_any = arb_scalar(ARB_ZERO), is_reached = has_any;
    IR_FOR_EACH_AS (ir_case, choice, &choices->cases)
        has_any = arb_or(graph, has_any, has_label(walk, choice, selector));

    struct arb_junction end, *outer_end = walk->on_break;
    arb_open(walk, &end);
    walk->on_break = &end;
    IR_FOR_EACH_AS (ir_case, choice, &choices->cases) {
        if (!walk->path)
            break;
        is_reached = arb_or(graph, is_reached, has_label(walk, choice, selector));
        if (choice->is_default)
            is_reached = arb_or(graph, is_reached, arb_not(graph, has_any));
        walk->value = is_reached.lanes;
        visit_case(visitor, choice);
        is_reached.lanes[0] = *walk->value;
    }
    walk->on_break = outer_end;
    walk->value = NULL;
    arb_close_scope(walk);
}

/* ---- Loops and jumps */

static void
go_round(struct arb_walk *walk, const ir_loop *loop)
{
    struct arb_junction next, *outer_next = walk->on_continue;
    arb_open(walk, &next);
    walk->on_continue = &next;
    run(walk, &loop->body);
    walk->on_continue = outer_next;
    arb_close(walk);
    run(walk, &loop->continuing);
    if (walk->path && loop->repeat)
        branch(walk, arb_not(walk->graph, arb_evaluate_vector(walk, loop->repeat)).lanes[0],
               &(ir_list){0});
}

struct progress {
    uint32_t values, kills;
    arb_lane has_returned;
};

static struct progress
progress_of(const struct arb_walk *walk)
{
    return (struct progress){walk->graph->values.count, walk->stage->kills.count,
                             walk->on_return ? walk->on_return->arrived : ARB_ZERO};
}

/* One whose end depends on the inputs is most likely endless, so it gets less patience. */
static bool
has_run_too_long(const struct arb_walk *walk, uint32_t rounds, struct progress before)
{
    struct progress now = progress_of(walk);
    if (!walk->innermost->path && now.kills == before.kills &&
        now.has_returned == before.has_returned)
        return rounds > LIMIT_ARB_ROUNDS;
    return rounds > LIMIT_ARB_OPEN_ROUNDS || now.values - before.values > LIMIT_ARB_VALUES / 4;
}

static void
visit_loop(ir_visitor *visitor, ir_loop *loop)
{
    struct arb_walk *walk = walk_of(visitor);
    struct progress before = progress_of(walk);
    struct arb_junction end, *outer_end = walk->on_break;
    arb_open(walk, &end);
    walk->on_break = &end;
    for (uint32_t rounds = 0; walk->path; rounds++) {
        bool was_refused = rounds > 0 && map_get(&walk->refused, loop, 0).number;
        if (was_refused || (rounds > 0 && has_run_too_long(walk, rounds, before))) {
            if (!was_refused)
                ARB_REFUSE(
                    walk, loop->base.place,
                    "a loop with no bound: it unrolls every loop, and this one need not have "
                    "ended after %u rounds",
                    rounds - 1);
            map_at(&walk->refused, loop, 0)->number = walk->stage->is_incomplete = true;
            break;
        }
        go_round(walk, loop);
    }
    walk->on_break = outer_end;
    arb_close_scope(walk);
}

static void
visit_break(ir_visitor *visitor, ir_break *jump UNUSED)
{
    arb_jump(walk_of(visitor), walk_of(visitor)->on_break);
}

static void
visit_continue(ir_visitor *visitor, ir_continue *jump UNUSED)
{
    arb_jump(walk_of(visitor), walk_of(visitor)->on_continue);
}

static void
visit_return(ir_visitor *visitor, ir_return *jump)
{
    struct arb_walk *walk = walk_of(visitor);
    if (jump->value)
        set_cell(walk, result_cell(walk, walk->function), jump->value->type,
                 arb_evaluate(walk, jump->value));
    arb_jump(walk, walk->on_return);
}

static void
visit_discard(ir_visitor *visitor, ir_discard *discard UNUSED)
{
    arb_kill(walk_of(visitor));
}

static void
visit_terminate(ir_visitor *visitor, ir_terminate *terminate UNUSED)
{
    arb_kill(walk_of(visitor));
}

static void
visit_shader(ir_visitor *visitor, ir_shader *shader)
{
    struct arb_walk *walk = walk_of(visitor);
    arb_check_properties(walk);
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->initializer && ir_mode_has(variable->mode, MODE_WRITABLE))
            set_cell(walk, variable->number, variable->type,
                     arb_evaluate(walk, variable->initializer));
    }
    run(walk, &shader->initializers);
    visit_function(visitor, ir_find_main(shader));
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_OUTPUT && walk->path && walk->path->cells[variable->number])
            walk->stage->lanes_of[variable->number] = walk->path->cells[variable->number]->lanes;
    }
}

void
arb_walk(struct arb_stage *stage)
{
    ir_shader *shader = stage->shader;
    struct arb_walk walk = {
        .fuel.allowed = LIMIT_ARB_WORK,
        .visitor = IR_VISITOR,
        .stage = stage,
        .graph = &stage->graph,
        .cell_count = shader->variable_count + shader->function_count,
        .constants = {.arena = stage->arena},
        .literal_tables = {.arena = stage->arena},
        .pinned_indices = {.arena = stage->arena},
        .refused = {.arena = stage->arena},
    };
    stage->lanes_of = ARENA_ARRAY(stage->arena, const arb_lane *, shader->variable_count);
    walk.path = arb_new_path(&walk);
    ir_accept(shader, &walk.visitor);
}
