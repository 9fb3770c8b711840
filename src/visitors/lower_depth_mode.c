/*
 * The old shadow functions give a colour, which state of the texture makes from the comparison.
 * SPIR-V's give the comparison alone, so the colour is built in the code.
 */
#include "ir/layout.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

/* Takes the comparison over, if it is among the components. Each run of them is one part. */
static ir_rvalue *
spread(ir_builder *builder, ir_rvalue *comparison, const char components[4])
{
    static const uint8_t xxxx[4] = {0};
    ir_list parts = {0};
    bool is_taken = false;
    for (unsigned first = 0, end; first < 4; first = end) {
        for (end = first; end < 4 && components[end] == components[first];)
            end++;
        if (components[first] != 'r') {
            ir_append(&parts, ir_build_number(builder, ir_vector_type(IR_BASE_FLOAT, end - first),
                                              components[first] == '1'));
            continue;
        }
        ir_rvalue *own = is_taken ? ir_clone(builder->shader, comparison) : comparison;
        ir_append(&parts, ir_build_swizzle(builder, own, xxxx, end - first));
        is_taken = true;
    }
    return ir_build_construct(builder, ir_vector_type(IR_BASE_FLOAT, 4), parts);
}

/* Where the colour has the comparison, as in (construct vec4 (swizzle r xxx) 1.0). */
static ir_rvalue **
comparison_in(const ir_construct *color)
{
    return &ir_as_swizzle(color->parts.first)->value;
}

/* ---- One mode for all samplers */

static ir_visit_status
apply_mode(ir_walker *walker, ir_construct *color)
{
    static const char swizzles[][5] = {
        [GLIR_DEPTH_MODE_LUMINANCE] = "rrr1",
        [GLIR_DEPTH_MODE_INTENSITY] = "rrrr",
        [GLIR_DEPTH_MODE_ALPHA] = "000r",
        [GLIR_DEPTH_MODE_RED] = "r001",
    };
    if (color->is_depth_color) {
        ir_builder builder = ir_builder_before(walker, color->base.base.place);
        ir_replace(walker, spread(&builder, *comparison_in(color),
                                  swizzles[*(const glir_depth_mode *)walker->state]));
    }
    return IR_VISIT_CONTINUE;
}

void
ir_lower_depth_mode(ir_shader *shader, glir_depth_mode mode)
{
    static const ir_hierarchical_visitor visitor = {.leave_construct = apply_mode};
    ir_walk(shader, shader, &visitor, &mode);
}

/*
 * ---- A swizzle for each sampler. Which one a lookup uses may only be known at run time, so the
 * code works out its location, and a function that takes a shadow sampler takes that as well.
 */

struct swizzler {
    const ir_shadow_swizzle *swizzles;
    size_t count;
    struct map locations; /* for a sampler parameter, the parameter that has its location */
};

static bool
is_shadow_sampler(const ir_type *type)
{
    return type->kind == IR_TYPE_SAMPLER && type->is_shadow;
}

static ir_rvalue *
location_of(ir_builder *builder, const struct swizzler *swizzler, const ir_rvalue *part)
{
    const ir_rvalue *whole = ir_selected_from(part);
    if (!whole) {
        const ir_variable *variable = ir_variable_of(part);
        ir_variable *passed = map_get(&swizzler->locations, variable, 0).pointer;
        return passed ? ir_build_dereference(builder, passed)
                      : ir_build_int(builder,
                                     (int32_t)variable->qualifiers.layout[IR_LAYOUT_LOCATION]);
    }
    ir_rvalue *first = location_of(builder, swizzler, whole);
    const ir_dereference_array *element = ir_as_dereference_array(part);
    if (element) {
        ir_rvalue *index =
            ir_build_convert(builder, ir_clone(builder->shader, element->index), IR_BASE_INT);
        ir_rvalue *stride = ir_build_int(builder, (int32_t)ir_uniform_location_count(part->type));
        return IR_BUILD(builder, ADD, first, IR_BUILD(builder, MUL, index, stride));
    }
    uint32_t offset = 0;
    for (uint32_t i = 0; i < ir_as_dereference_record(part)->field; i++)
        offset += ir_uniform_location_count(whole->type->fields[i].type);
    return IR_BUILD(builder, ADD, first, ir_build_int(builder, (int32_t)offset));
}

static void
add_location_parameters(ir_shader *shader, struct swizzler *swizzler, ir_function *function)
{
    IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters) {
        if (!is_shadow_sampler(parameter->type))
            continue;
        ir_variable *location = ir_variable_create(
            shader, parameter->base.place, "", ir_scalar_type(IR_BASE_INT), IR_MODE_PARAMETER_IN);
        map_at(&swizzler->locations, parameter, 0)->pointer = location;
        ir_append(&function->parameters, location);
    }
}

static ir_visit_status
pass_locations(ir_walker *walker, ir_call *call)
{
    ir_builder builder = ir_builder_before(walker, call->base.place);
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (is_shadow_sampler(argument->type))
            ir_append(&call->arguments, location_of(&builder, walker->state, argument));
    }
    return IR_VISIT_CONTINUE;
}

/* The colour as it was stays as the last resort, for ir_lower_depth_mode() to find. */
static ir_visit_status
apply_swizzles(ir_walker *walker, ir_construct *color)
{
    const struct swizzler *swizzler = walker->state;
    if (!color->is_depth_color)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, color->base.base.place);
    ir_rvalue **comparison = comparison_in(color);
    ir_rvalue *location =
        ir_keep(&builder, location_of(&builder, swizzler, ir_as_texture(*comparison)->sampler));
    *comparison = ir_spill(&builder, *comparison);
    ir_rvalue *result = ir_spill(&builder, ir_clone(walker->shader, color));
    for (size_t i = 0; i < swizzler->count; i++) {
        const ir_shadow_swizzle *swizzle = &swizzler->swizzles[i];
        ir_rvalue *is_meant = IR_BUILD(&builder, EQUAL, ir_reuse(&builder, location),
                                       ir_build_int(&builder, (int32_t)swizzle->location));
        const ir_constant *known = ir_as_constant(is_meant);
        if (known && !known->values[0].u)
            continue;
        ir_rvalue *own = spread(&builder, ir_reuse(&builder, *comparison), swizzle->components);
        ir_emit_assignment(
            &builder, ir_reuse(&builder, result),
            known ? own : IR_BUILD(&builder, SELECT, is_meant, own, ir_reuse(&builder, result)));
    }
    ir_replace(walker, result);
    return IR_VISIT_CONTINUE;
}

void
ir_swizzle_shadows(ir_shader *shader, const ir_shadow_swizzle *swizzles, size_t count)
{
    static const ir_hierarchical_visitor visitor = {.leave_call = pass_locations,
                                                    .leave_construct = apply_swizzles};
    struct swizzler swizzler = {swizzles, count, {.arena = shader->arena}};
    IR_FOR_EACH_AS (ir_function, function, &shader->functions)
        add_location_parameters(shader, &swizzler, function);
    ir_walk(shader, shader, &visitor, &swizzler);
}
