/*
 * In SPIR-V an array in a block has strides, and so is of another type than one outside. To take it
 * whole is to copy it element by element. The encoder does that where it knows how many there are;
 * where a specialization constant says so, this puts a loop in its place.
 */
#include "ir/search.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

static bool
has_specialized_layout(const ir_variable *variable)
{
    return variable && variable->type->contains & IR_SPECIALIZED_ARRAYS &&
           ir_mode_has(variable->mode, MODE_LAID_OUT);
}

static bool
needs_loop(const ir_rvalue *value)
{
    return value->type->contains & IR_SPECIALIZED_ARRAYS && ir_is_storable(value->type) &&
           has_specialized_layout(ir_variable_of(value));
}

static void emit_copy(ir_builder *builder, ir_rvalue *to, ir_rvalue *from);

static void
emit_loop(ir_builder *builder, ir_rvalue *to, ir_rvalue *from)
{
    const ir_type *type = to->type;
    ir_rvalue *length = type->length_variable ? ir_build_dereference(builder, type->length_variable)
                                              : ir_build_int(builder, (int32_t)type->length);
    ir_rvalue *index = ir_spill(builder, ir_build_number(builder, length->type, 0));
    ir_loop *loop = ir_loop_new(builder->arena, builder->place);
    ir_emit(builder, loop);

    /* An array has one element at least. */
    ir_builder within = ir_builder_for(builder->shader, &loop->body, builder->place);
    emit_copy(&within, ir_build_index(&within, to, ir_reuse(&within, index)),
              ir_build_index(&within, from, ir_reuse(&within, index)));
    within.list = &loop->continuing;
    ir_emit_assignment(
        &within, ir_reuse(&within, index),
        IR_BUILD(&within, ADD, ir_reuse(&within, index), ir_build_number(&within, index->type, 1)));
    loop->repeat = IR_BUILD(&within, LESS, index, length);
}

/* Takes both over. */
static void
emit_copy(ir_builder *builder, ir_rvalue *to, ir_rvalue *from)
{
    if (!(to->type->contains & IR_SPECIALIZED_ARRAYS)) {
        ir_emit_assignment(builder, to, from);
    } else if (ir_is_array(to->type)) {
        emit_loop(builder, to, from);
    } else {
        for (uint32_t i = 0; i < to->type->length; i++)
            emit_copy(builder, ir_build_part(builder, ir_clone(builder->shader, to), i),
                      ir_build_part(builder, ir_clone(builder->shader, from), i));
    }
}

/* So that the place stays the same, whatever is written meanwhile. */
static void
settle_indices(ir_builder *builder, ir_rvalue *place)
{
    if (!ir_selected_from(place))
        return;
    settle_indices(builder, ir_selected_from(place));
    ir_dereference_array *element = ir_as_dereference_array(place);
    if (!element || ir_as_constant(element->index))
        return;
    ir_rvalue **index = ir_unmarked_index(element);
    *index = ir_spill(builder, *index);
}

static ir_rvalue *
stand_in_for(ir_builder *builder, ir_rvalue *place, bool is_read)
{
    settle_indices(builder, place);
    ir_variable *copy = ir_emit_temporary(builder, place->type, place->precision);
    if (is_read)
        emit_copy(builder, ir_build_dereference(builder, copy), ir_clone(builder->shader, place));
    return ir_build_dereference(builder, copy);
}

static ir_visit_status
leave_node(ir_walker *walker, ir_instruction *node)
{
    ir_rvalue *value = ir_as_rvalue(node);
    const ir_rvalue *user = ir_as_rvalue(walker->parent);
    const ir_assignment *assignment = ir_as_assignment(walker->parent);
    bool is_only_a_place = (user && ir_selected_from(user) == value) ||
                           (assignment && assignment->target == value) ||
                           ir_as_call(walker->parent);
    if (value && !is_only_a_place && needs_loop(value)) {
        ir_builder builder = ir_builder_before(walker, node->place);
        ir_replace(walker, stand_in_for(&builder, value, true));
    }
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_call(ir_walker *walker, ir_call *call)
{
    if (!call->arguments.first)
        return IR_VISIT_CONTINUE;
    ir_list arguments = {0}, afterwards = {0};
    ir_builder before = ir_builder_before(walker, call->base.place);
    ir_builder after = ir_builder_for(walker->shader, &afterwards, call->base.place);
    ir_instruction *next = call->arguments.first;
    IR_FOR_EACH_AS (ir_variable, parameter, &call->callee->parameters) {
        ir_rvalue *given = ir_as_rvalue(next), *passed = given;
        next = next->next;
        if (needs_loop(given))
            passed = stand_in_for(&before, given, parameter->mode != IR_MODE_PARAMETER_OUT);
        if (passed != given && parameter->mode != IR_MODE_PARAMETER_IN)
            emit_copy(&after, ir_clone(walker->shader, given), ir_reuse(&after, passed));
        ir_append(&arguments, passed);
    }
    call->arguments = arguments;
    if (afterwards.first) {
        ir_emit(&before, ir_clone(walker->shader, call));
        ir_splice(before.list, before.list->last, afterwards);
        ir_remove(walker);
    }
    return IR_VISIT_CONTINUE;
}

/* What the head of a `for` declares, its last clause may name. */
static void
hoist_declarations(ir_builder *before, ir_list *body)
{
    ir_list rest = {0};
    for (ir_instruction *statement = body->first, *next; statement; statement = next) {
        const ir_variable *variable = ir_as_variable(statement);
        next = statement->next;
        ir_append(variable && !(variable->qualifiers.flags & IR_FLAG_ZEROED) ? before->list : &rest,
                  statement);
    }
    *body = rest;
}

/* No loop may stand in a continuing, so that then starts each round but the first. */
static ir_visit_status
leave_loop(ir_walker *walker, ir_loop *loop)
{
    if (!ir_list_holds(&loop->continuing, IR_LOOP))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, loop->base.place);
    ir_rvalue *has_begun = ir_spill(&builder, ir_build_bool(&builder, false));
    hoist_declarations(&builder, &loop->body);
    ir_list exit = {0}, start = {0};
    ir_append(&exit, ir_break_new(walker->arena, loop->base.place));
    builder.list = &loop->continuing;
    if (loop->repeat)
        ir_emit_if(&builder, IR_BUILD(&builder, NOT, loop->repeat), exit);
    builder.list = &start;
    ir_emit_if(&builder, ir_reuse(&builder, has_begun), loop->continuing);
    ir_emit_assignment(&builder, has_begun, ir_build_bool(&builder, true));
    ir_splice(&loop->body, NULL, start);
    loop->continuing = (ir_list){0};
    loop->repeat = NULL;
    return IR_VISIT_CONTINUE;
}

void
ir_copy_specialized_arrays(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .leave = leave_node, .leave_call = leave_call, .leave_loop = leave_loop};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (has_specialized_layout(variable)) {
            ir_walk(shader, shader, &visitor, NULL);
            return;
        }
    }
}
