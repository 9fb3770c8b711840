/*
 * A parameter that holds samplers comes to stand for the uniform that was passed. If the function
 * writes its other members, those have to be a copy, as all of any other `in` parameter is.
 */
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

struct written_struct {
    struct diagnostics *diagnostics;
    const ir_variable *parameter;
    bool is_written;
    ir_variable *copy;
};

static void
note_target(void *state, const ir_rvalue *target)
{
    struct written_struct *own = state;
    own->is_written |= ir_variable_of(target) == own->parameter;
}

static ir_visit_status
look_for_writes(ir_walker *walker, ir_instruction *statement)
{
    ir_each_target(statement, note_target, walker->state);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
name_the_copy(ir_walker *walker, ir_instruction *node)
{
    const struct written_struct *own = walker->state;
    ir_rvalue *path = ir_as_rvalue(node);
    if (!path || path->type->contains & IR_OPAQUES || ir_variable_of(path) != own->parameter)
        return IR_VISIT_CONTINUE;
    while (ir_selected_from(path))
        path = ir_selected_from(path);
    ir_as_dereference_variable(path)->variable = own->copy;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
refuse_to_pass_it_on(ir_walker *walker, ir_call *call)
{
    const struct written_struct *own = walker->state;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        const ir_type *type = ir_without_arrays(argument->type);
        if (ir_variable_of(argument) == own->parameter && ir_is_struct(type) &&
            type->contains & IR_OPAQUES)
            report_fatal(own->diagnostics, CODE_UNSUPPORTED_BY_TARGET, argument->base.place,
                         "'%s' holds an opaque type and is written, so glir cannot pass it on; "
                         "pass its members",
                         own->parameter->name);
    }
    return IR_VISIT_CONTINUE;
}

static void
copy_plain_members(ir_builder *builder, ir_rvalue *to, ir_rvalue *from)
{
    if (!(from->type->contains & IR_OPAQUES)) {
        ir_emit_assignment(builder, to, from);
        return;
    }
    for (uint32_t i = 0; from->type->contains & IR_ANY(STRUCT) && i < from->type->length; i++) {
        ir_rvalue *target = ir_build_part(builder, ir_clone(builder->shader, to), i);
        copy_plain_members(builder, target,
                           ir_build_part(builder, ir_clone(builder->shader, from), i));
    }
}

bool
ir_copy_if_written(ir_shader *shader, ir_function *function, ir_variable *parameter,
                   struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor finder = {.enter = look_for_writes, .skips_rvalues = true},
                                         renamer = {.enter = name_the_copy,
                                                    .enter_call = refuse_to_pass_it_on};
    struct written_struct own = {.diagnostics = diagnostics, .parameter = parameter};
    if (parameter->type->contains & IR_ANY(STRUCT))
        ir_walk(shader, function, &finder, &own);
    if (!own.is_written)
        return false;
    own.copy = ir_variable_create(shader, parameter->base.place, parameter->name,
                                  ir_blanked_type(shader, parameter->type), IR_MODE_LOCAL);
    ir_walk(shader, function, &renamer, &own);
    ir_list start = {0};
    ir_builder builder = ir_builder_for(shader, &start, parameter->base.place);
    ir_append(&start, own.copy);
    ir_rvalue *copy = ir_build_dereference(&builder, own.copy);
    copy_plain_members(&builder, copy, ir_build_dereference(&builder, parameter));
    ir_splice(&function->body, NULL, start);
    return true;
}
