/* Takes gl_Position to another clip space, whenever the outputs of a vertex are complete. */
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

enum { Y = 1, Z, W };

/* NULL if the shader has none. */
static ir_rvalue *
position(ir_builder *builder)
{
    IR_FOR_EACH_AS (ir_variable, output, &builder->shader->globals) {
        if (output->mode != IR_MODE_OUTPUT)
            continue;
        if (output->qualifiers.system_value == SYSTEM_VALUE_POSITION)
            return ir_build_dereference(builder, output);
        for (uint32_t i = 0; ir_is_block(output->type) && i < output->type->length; i++) {
            if (output->type->fields[i].qualifiers.system_value == SYSTEM_VALUE_POSITION)
                return ir_build_part(builder, ir_build_dereference(builder, output), i);
        }
    }
    return NULL;
}

static ir_rvalue *
component(ir_builder *builder, const ir_rvalue *vector, uint32_t index)
{
    return ir_build_part(builder, ir_clone(builder->shader, vector), index);
}

static void
adjust(ir_builder *builder, const ir_rvalue *place, unsigned adjustments)
{
    if (adjustments & IR_INVERT_Y)
        ir_emit_assignment(builder, component(builder, place, Y),
                           IR_BUILD(builder, NEG, component(builder, place, Y)));
    if (adjustments & IR_REMAP_DEPTH) {
        ir_rvalue *sum =
            IR_BUILD(builder, ADD, component(builder, place, Z), component(builder, place, W));
        ir_emit_assignment(builder, component(builder, place, Z),
                           IR_BUILD(builder, MUL, sum, ir_build_number(builder, sum->type, 0.5)));
    }
}

/* Shaders emit one position twice, though the language says that it is undefined by then. */
static ir_visit_status
restore_after_emit(ir_walker *walker, ir_intrinsic *intrinsic)
{
    if (!(intrinsic->info->traits & EMITS_VERTEX))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, intrinsic->base.place);
    ir_emit(&builder, ir_clone(walker->shader, intrinsic));
    ir_emit(&builder, ir_clone(walker->shader, walker->state));
    ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

/* Returns the statement that puts it back, which is in no list. */
static ir_instruction *
save(ir_builder *builder, const ir_rvalue *place)
{
    ir_shader *shader = builder->shader;
    ir_variable *saved =
        ir_prepend_global(shader, builder->place, "unadjusted", place->type, IR_MODE_PRIVATE);
    ir_emit_assignment(builder, ir_build_dereference(builder, saved), ir_clone(shader, place));
    ir_list restoring = {0};
    ir_builder later = ir_builder_for(shader, &restoring, builder->place);
    ir_emit_assignment(&later, ir_clone(shader, place), ir_build_dereference(&later, saved));
    return restoring.first;
}

void
ir_adjust_position(ir_shader *shader, unsigned adjustments)
{
    static const ir_hierarchical_visitor restorer = {.leave_intrinsic = restore_after_emit,
                                                     .skips_rvalues = true};
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(shader, &statements, shader->base.place);
    const ir_rvalue *place = position(&builder);
    if (!place)
        return;
    ir_instruction *restore = shader->stage == GLIR_STAGE_GEOMETRY ? save(&builder, place) : NULL;
    adjust(&builder, place, adjustments);
    ir_run_before_each_vertex(shader, "adjust_position", statements);
    if (restore)
        ir_walk(shader, shader, &restorer, restore);
}
