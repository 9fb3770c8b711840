/* SPIR-V has no subroutines. A call of one becomes a switch on an index from a uniform array. */
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

const char *
ir_subroutine_table_name(glir_stage stage)
{
    static const char names[IR_STAGE_END][30] = {"",
                                                 "gl_VertexSubroutines",
                                                 "gl_TessControlSubroutines",
                                                 "gl_TessEvaluationSubroutines",
                                                 "gl_GeometrySubroutines",
                                                 "gl_FragmentSubroutines",
                                                 "gl_ComputeSubroutines"};
    return names[stage];
}

/* case INDEX: result = function(the parameters after the index); break; */
static ir_case *
case_for(ir_builder builder, const ir_function *type, ir_function *function, ir_variable *result)
{
    ir_case *branch = ir_case_new(builder.arena, builder.place);
    ir_call *call = ir_call_new(builder.arena, builder.place);
    call->callee = function;
    call->result = result ? ir_build_dereference(&builder, result) : NULL;
    for (ir_instruction *parameter = type->parameters.first->next; parameter;
         parameter = parameter->next)
        ir_append(&call->arguments, ir_build_dereference(&builder, (ir_variable *)parameter));

    ir_append(&branch->labels,
              ir_build_number(&builder, ir_scalar_type(IR_BASE_UINT), function->subroutine->index));
    ir_append(&branch->body, call);
    ir_append(&branch->body, ir_break_new(builder.arena, builder.place));
    return branch;
}

static void
define_type(ir_shader *shader, ir_function *type)
{
    ir_builder builder = ir_builder_for(shader, &type->body, type->base.place);
    ir_variable *result =
        type->return_type == &ir_void_type
            ? NULL
            : ir_emit_temporary(&builder, type->return_type, type->return_precision);
    ir_switch *choice = ir_switch_new(builder.arena, builder.place);
    choice->selector = ir_build_dereference(&builder, (ir_variable *)type->parameters.first);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (ir_implements(function, type->name))
            ir_append(&choice->cases, case_for(builder, type, function, result));
    }
    /* Until the program picks one, GL promises some function of the right type. */
    if (choice->cases.first) {
        ir_as_case(choice->cases.first)->is_default = true;
        ir_emit(&builder, choice);
    }

    ir_return *jump = ir_return_new(builder.arena, builder.place);
    jump->value = result ? ir_build_dereference(&builder, result) : NULL;
    ir_emit(&builder, jump);
    type->is_defined = true;
    type->subroutine = NULL;
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (variable->subroutine_type)
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_any(ir_walker *walker, ir_instruction *node)
{
    const ir_rvalue *value = ir_as_rvalue(node);
    const ir_variable *variable = value && ir_is_scalar(value->type) ? ir_variable_of(value) : NULL;
    if (!variable || !variable->subroutine_type)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, node->place);
    ir_rvalue *first =
        ir_build_int(&builder, (int32_t)variable->qualifiers.layout[IR_LAYOUT_LOCATION]);
    ir_replace(walker, ir_build_index(
                           &builder, ir_build_dereference(&builder, walker->state),
                           IR_BUILD(&builder, ADD, first, ir_build_flat_index(&builder, value))));
    return IR_VISIT_CONTINUE;
}

static void
gather_into_table(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_variable = enter_variable,
                                                    .leave = leave_any};
    uint32_t length = 0;
    source_place place = 0;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->subroutine_type) {
            length = MAX(length, variable->qualifiers.layout[IR_LAYOUT_LOCATION] +
                                     ir_element_count(variable->type));
            place = variable->base.place;
        }
    }
    if (length > 0)
        ir_walk(shader, shader, &visitor,
                ir_prepend_global(
                    shader, place, ir_subroutine_table_name(shader->stage),
                    ir_array_type(&shader->types, ir_scalar_type(IR_BASE_UINT), length, NULL),
                    IR_MODE_UNIFORM));
}

void
ir_lower_subroutines(ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (ir_is_subroutine_type(function))
            define_type(shader, function);
    }
    IR_FOR_EACH_AS (ir_function, function, &shader->functions)
        function->subroutine = NULL;
    gather_into_table(shader);
}
