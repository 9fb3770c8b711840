/*
 * GL_QCOM_image_processing and its successor. The application makes a texture of weights, or of
 * blocks to be matched, in a way of its own. So the module has to say which those are.
 */
#include "ir/walker.h"
#include "link/link.h"

RARE_FILE

/* A sampler may be made where it is used, of a texture and a sampler state. */
static ir_variable *
part_of(const ir_rvalue *sampler, bool is_state)
{
    const ir_expression *made = ir_as_expression(sampler);
    if (!made)
        return ir_variable_of(sampler);
    return made->op == IR_OP_COMBINE ? part_of(made->operands[is_state], false)
                                     : part_of(made->operands[0], is_state);
}

static void
mark(const ir_rvalue *sampler, bool is_state, ir_flags flag)
{
    part_of(sampler, is_state)->qualifiers.flags |= flag;
}

static ir_visit_status
mark_operands(ir_walker *walker UNUSED, ir_intrinsic *intrinsic)
{
    enum { TARGET = 0, REFERENCE = 2, WEIGHTS = 2 };
    uint32_t traits = intrinsic->info->traits;
    if (traits & TAKES_WEIGHTS)
        mark(ir_operand_at(intrinsic, WEIGHTS), false, IR_FLAG_WEIGHTS);
    for (unsigned i = TARGET; traits & MATCHES_BLOCKS && i <= REFERENCE; i += REFERENCE) {
        mark(ir_operand_at(intrinsic, i), false, IR_FLAG_BLOCK_TEXTURE);
        if (traits & SEARCHES_WINDOW)
            mark(ir_operand_at(intrinsic, i), true, IR_FLAG_BLOCK_SAMPLER);
    }
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
check_lookup(ir_walker *walker, ir_texture *texture)
{
    for (int is_state = 0; is_state <= 1; is_state++) {
        const ir_variable *variable = part_of(texture->sampler, is_state);
        if (variable->qualifiers.flags & IR_FLAGS_FILTER) {
            report_error(walker->state, CODE_CONFLICTING_USE, texture->base.base.place,
                         "'%s' is for weights or for matching blocks, so it can have no other use",
                         variable->name);
            break;
        }
    }
    return IR_VISIT_CONTINUE;
}

void
link_mark_filters(const ir_shader *shader, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor marking = {.enter_intrinsic = mark_operands,
                                                    .skips_rvalues = true},
                                         checking = {.enter_texture = check_lookup};
    ir_walk(NULL, (void *)shader, &marking, NULL);
    ir_walk(NULL, (void *)shader, &checking, diagnostics);
}
