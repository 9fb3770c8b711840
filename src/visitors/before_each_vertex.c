#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_call *
call_of(struct arena *arena, ir_function *function, source_place place)
{
    ir_call *call = ir_call_new(arena, place);
    call->callee = function;
    return call;
}

static ir_visit_status
call_first(ir_walker *walker, source_place place)
{
    ir_builder builder = ir_builder_before(walker, place);
    ir_emit(&builder, call_of(walker->arena, walker->state, place));
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    return intrinsic->info->traits & EMITS_VERTEX ? call_first(walker, intrinsic->base.place)
                                                  : IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_return(ir_walker *walker, ir_return *jump)
{
    return call_first(walker, jump->base.place);
}

void
ir_run_before_each_vertex(ir_shader *shader, const char *name, ir_list statements)
{
    static const ir_hierarchical_visitor at_emits = {.enter_intrinsic = enter_intrinsic,
                                                     .skips_rvalues = true};
    static const ir_hierarchical_visitor at_returns = {.enter_return = enter_return,
                                                       .skips_rvalues = true};
    if (!statements.first)
        return;
    ir_function *main_function = ir_find_main(shader);
    ir_function *function =
        ir_function_create(shader, main_function->base.place, name, &ir_void_type);
    function->is_defined = true;
    function->body = statements;

    if (shader->stage == GLIR_STAGE_GEOMETRY) {
        ir_walk(shader, shader, &at_emits, function);
    } else {
        ir_walk(shader, main_function, &at_returns, function);
        ir_append(&main_function->body, call_of(shader->arena, function, function->base.place));
    }
    ir_append(&shader->functions, function);
}
