#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
leave_construct(ir_walker *walker, ir_construct *color)
{
    /* How many zeroes and copies of the comparison there are, then zeroes again, and then ones. */
    static const uint8_t runs[][4] = {
        [GLIR_DEPTH_MODE_LUMINANCE] = {0, 3, 0, 1},
        [GLIR_DEPTH_MODE_INTENSITY] = {0, 4, 0, 0},
        [GLIR_DEPTH_MODE_ALPHA] = {3, 1, 0, 0},
        [GLIR_DEPTH_MODE_RED] = {0, 1, 2, 1},
    };
    static const uint8_t xxxx[4] = {0};
    if (!color->is_depth_color)
        return IR_VISIT_CONTINUE;
    const uint8_t *lengths = runs[*(const glir_depth_mode *)walker->state];
    ir_builder builder = ir_builder_before(walker, color->base.base.place);
    ir_list parts = {0};
    for (unsigned run = 0; run < COUNT_OF(runs[0]); run++) {
        if (lengths[run] && run == 1)
            ir_append(&parts, ir_build_swizzle(&builder, ir_as_rvalue(color->parts.first), xxxx,
                                               lengths[run]));
        else if (lengths[run])
            ir_append(&parts, ir_build_number(&builder, ir_vector_type(IR_TYPE_FLOAT, lengths[run]),
                                              run == 3));
    }
    ir_replace(walker, ir_build_construct(&builder, color->base.type, parts));
    return IR_VISIT_CONTINUE;
}

void
ir_lower_depth_mode(ir_shader *shader, glir_depth_mode mode)
{
    static const ir_hierarchical_visitor visitor = {.leave_construct = leave_construct};
    ir_walk(shader, shader, &visitor, &mode);
}
