/* Makes a function of the statements, and calls it at each EmitVertex() or each end of main(). */
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

static ir_call *
call_of(struct arena *arena, ir_function *function, source_place place)
{
    ir_call *call = ir_call_new(arena, place);
    call->callee = function;
    return call;
}

static ir_visit_status
call_before_vertex(ir_walker *walker, ir_instruction *statement)
{
    const ir_intrinsic *intrinsic = ir_as_intrinsic(statement);
    bool completes_vertex = walker->shader->stage == GLIR_STAGE_GEOMETRY
                                ? intrinsic && intrinsic->info->traits & EMITS_VERTEX
                                : statement->kind == IR_RETURN;
    if (completes_vertex) {
        ir_builder builder = ir_builder_before(walker, statement->place);
        ir_emit(&builder, call_of(walker->arena, walker->state, statement->place));
    }
    return IR_VISIT_CONTINUE;
}

void
ir_run_before_each_vertex(ir_shader *shader, const char *name, ir_list statements)
{
    static const ir_hierarchical_visitor visitor = {.enter = call_before_vertex,
                                                    .skips_rvalues = true};
    if (!statements.first)
        return;
    ir_function *main_function = ir_find_main(shader);
    ir_function *function =
        ir_function_create(shader, main_function->base.place, name, &ir_void_type);
    function->is_defined = true;
    function->body = statements;

    if (shader->stage == GLIR_STAGE_GEOMETRY) {
        ir_walk(shader, shader, &visitor, function);
    } else {
        ir_walk(shader, main_function, &visitor, function);
        ir_append(&main_function->body, call_of(shader->arena, function, function->base.place));
    }
    ir_append(&shader->functions, function);
}
