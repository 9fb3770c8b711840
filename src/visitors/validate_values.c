/* Whether each rvalue and intrinsic makes sense on its own. */
#include "ir/constant_operands.h"
#include "ir/cooperative.h"
#include "ir/ordering.h"
#include "ir/rays.h"
#include "ir/specialization.h"
#include "ir/texture.h"
#include "util/text.h"
#include "visitors/validate.h"

RARE_FILE

static bool
is_addressed(const ir_rvalue *array)
{
    return ir_as_dereference_variable(array) && ir_variable_of(array)->mode == IR_MODE_ADDRESSED;
}

static const char *
selection_fault(const ir_rvalue *value)
{
    const ir_dereference_array *element = ir_as_dereference_array(value);
    if (value->type != ir_selected_type(value))
        return "its type is not that of what it selects";
    if (!element)
        return ir_as_swizzle(ir_selected_from(value)) ? "it selects from a swizzle" : NULL;
    if (is_addressed(element->array))
        return ir_types_are_alike(element->index->type, value->type->reference)
                   ? NULL
                   : "the index is not a reference to this block";
    bool may_be_wide = !ir_is_resource_array(element->array);
    if (!ir_type_in(element->index->type,
                    IR_INTEGERS_32 | (may_be_wide ? IR_INTEGERS_64 : 0) | IR_SCALARS))
        return "the index is not an integer";
    if (ir_as_swizzle(element->array))
        return "it indexes a swizzle";
    const ir_constant *index = ir_as_constant(element->index);
    uint64_t count = ir_is_unsized(element->array->type) || ir_may_be_longer(element->array) ||
                             ir_is_uncounted(element->array->type)
                         ? INT32_MAX
                         : ir_part_count(element->array->type);
    return index && index->values[0].u >= count ? "the index is out of range" : NULL;
}

/* To or from a uvec2. */
static bool
converts_handle(const ir_construct *construct)
{
    const ir_rvalue *part = ir_as_rvalue(construct->parts.first);
    const ir_type *words = ir_vector_type(IR_BASE_UINT, 2), *type = construct->base.type;
    return part && !part->base.next &&
           ((type == words && part->type->class_bits & IR_HANDLES) ||
            (part->type == words && type->class_bits & IR_HANDLES));
}

/* A long vector may be filled with one component. Whoever specializes one answers for its count. */
static bool
needs_no_count(const ir_construct *construct)
{
    const ir_type *type = construct->base.type;
    bool holds = ir_is_long(type) && construct->parts.first &&
                 (ir_is_uncounted(type) || construct->parts.first == construct->parts.last);
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts)
        holds = holds && part->type == ir_scalar_type(type->base);
    return holds;
}

static const char *
construct_fault(const ir_shader *shader, const ir_construct *construct)
{
    const ir_type *type = construct->base.type;
    if (shader->has_property[IR_PROPERTY_HANDLES] && converts_handle(construct))
        return NULL;
    if (needs_no_count(construct))
        return NULL;
    uint32_t count = 0;
    IR_FOR_EACH_AS (ir_rvalue, part, &construct->parts) {
        bool is_run = type->class_bits & IR_VECTORS && ir_is_vector(part->type) &&
                      part->type != type && part->type->base == type->base;
        if (count >= ir_part_count(type) || (!is_run && part->type != ir_part_type(type, count)))
            return "a part does not fit";
        count += is_run ? part->type->rows : 1;
    }
    bool is_whole = count > 0 && count == ir_part_count(type);
    return is_whole && ir_can_store(shader, type) && !(ir_is_array(type) && type->length_variable)
               ? NULL
               : "the parts do not make the whole";
}

static bool
is_part_of(const ir_rvalue *value, ir_mode mode)
{
    return ir_variable_of(value) && ir_variable_of(value)->mode == mode;
}

static bool
awaits_size(const ir_rvalue *array)
{
    return ir_is_array(array->type) &&
           (ir_is_unsized(array->type) || ir_flags_of(array) & IR_FLAG_IMPLICIT_SIZE);
}

const char *
ir_stage_fault(const ir_shader *shader, ir_stages stages)
{
    return ir_stage_in(shader->stage, stages)
               ? NULL
               : arena_format(shader->arena, "it needs %s",
                              ir_describe_stages(shader->arena, stages));
}

static const char *
operation_place_fault(const ir_shader *shader, ir_op op, const ir_rvalue *place)
{
    if (op == IR_OP_DESCRIPTOR_SIZE)
        return ir_as_dereference_variable(place) && (is_part_of(place, IR_MODE_HEAP_DESCRIPTOR) ||
                                                     is_part_of(place, IR_MODE_HEAP_UNIFORM) ||
                                                     is_part_of(place, IR_MODE_HEAP_BUFFER))
                   ? NULL
                   : "it needs an array of descriptors in a heap";
    if (op != IR_OP_ARRAY_LENGTH)
        return is_part_of(place, IR_MODE_INPUT) && !ir_as_swizzle(place) ? NULL
                                                                         : "it needs an input";
    return (ir_is_runtime_array(place) &&
            (is_part_of(place, IR_MODE_BUFFER) || is_part_of(place, IR_MODE_HEAP_BUFFER))) ||
                   (shader->has_property[IR_PROPERTY_GL_SOURCE] && awaits_size(place))
               ? NULL
               : "it needs the last member of a buffer";
}

static const char *
expression_fault(const ir_shader *shader, const ir_expression *expression)
{
    ir_op op = expression->op;
    const ir_type *types[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < IR_MAX_OPERANDS; i++) {
        if ((expression->operands[i] != NULL) != (i < ir_op_arity(op)))
            return "it has the wrong number of operands";
        types[i] = expression->operands[i] ? expression->operands[i]->type : &ir_void_type;
    }
    if (ir_operation_type(op, types, expression->base.type) != expression->base.type)
        return "the operation does not have these types";
    ir_stages stages = ir_op_interpolates(op) ? IN_FRAGMENT : WITH_DERIVATIVES;
    if (ir_op_has(op, IR_TRAIT_FRAGMENT) && !ir_stage_in(shader->stage, stages))
        return ir_stage_fault(shader, stages);
    if (op == IR_OP_ALL_EQUAL &&
        (!ir_is_storable(types[0]) || types[0]->contains & IR_INCOMPARABLES))
        return "such values cannot be compared";
    return ir_op_takes_place(op) ? operation_place_fault(shader, op, expression->operands[0])
                                 : NULL;
}

static const char *
texel_fault(const ir_rvalue *place)
{
    const ir_texture *texture = ir_as_texture(place);
    return texture && texture->op == IR_TEXTURE_TEXEL && !ir_is_sparse(texture) &&
                   texture->sampler->type->kind == IR_TYPE_IMAGE
               ? NULL
               : "it needs a texel of an image";
}

static const char *
intrinsic_place_fault(const ir_intrinsic_info *info, const ir_rvalue *place)
{
    const ir_swizzle *swizzle = ir_as_swizzle(place);
    const ir_variable *variable = ir_variable_of(place);
    if (info->id == INTRINSIC_IMAGE_STORE)
        return texel_fault(place);
    /* An atomic on an image works on the first component of a texel. */
    if (info->traits & IS_ATOMIC && swizzle && swizzle->components[0] == 0 &&
        ir_as_texture(swizzle->value))
        return texel_fault(swizzle->value);
    if (swizzle && swizzle->count > 1)
        return "several components of a vector are no place";
    return variable && (ir_is_opaque(place->type) || ir_takes_place_in(info, variable->mode))
               ? NULL
               : "it needs a place in a buffer, an image or shared memory";
}

static const char *
constant_fault(const ir_shader *shader, const ir_intrinsic_info *info, const ir_rvalue *operand)
{
    if (ir_is_declared(info))
        return ir_as_constant(operand) && ir_type_in(operand->type, IR_WORDS)
                   ? NULL
                   : "a literal is a constant of 32 bits";
    const char *fault =
        info->traits & IS_COOPERATIVE ? NULL : ir_constant_operand_fault(info, operand);
    if (!fault && ir_takes_ray_data(info) &&
        !ir_ray_data_at(shader, info, ir_as_constant(operand)->values[0]))
        return "no variable of its kind has this location";
    if (fault || !ir_is_ordered(info) || shader->has_property[IR_PROPERTY_VULKAN_MEMORY_MODEL])
        return fault;
    return ir_ordering_needs_vulkan_model(info->id, ir_as_constant(operand)->values)
               ? "this ordering needs a shader with :vulkan_memory_model"
               : NULL;
}

static const char *
cooperative_fault(const ir_intrinsic *intrinsic)
{
    const char *fault = ir_cooperative_fault(intrinsic);
    unsigned index = 0;
    IR_FOR_EACH (callback, &intrinsic->callbacks) {
        if (!fault && (!ir_as_call(callback) ||
                       ir_callback_fault(intrinsic, index++, ir_as_call(callback)->callee)))
            fault = "a callback does not fit";
    }
    return fault;
}

static const char *
abort_fault(const ir_intrinsic *intrinsic)
{
    const ir_rvalue *format = ir_operand_at(intrinsic, 0);
    if (!ir_as_constant(format) || !ir_is_array(format->type) ||
        format->type->element != ir_scalar_type(IR_BASE_UINT))
        return "its format must be a constant array of uints";
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands) {
        if (!ir_can_be_sent(operand->type))
            return "such a value cannot be in a message";
    }
    return NULL;
}

static const char *
signature_fault(const ir_shader *shader, const ir_intrinsic *intrinsic)
{
    const ir_signature *signature = &intrinsic->info->signature;
    const ir_type **types = ARENA_ARRAY(shader->arena, const ir_type *, signature->count);
    for (unsigned i = 0; i < signature->count; i++)
        types[i] = ir_operand_at(intrinsic, i)->type;
    const ir_type *result = ir_signature_result(signature, types);
    bool fits = ir_form_of(signature->result) == IR_FORM_BY_RULE
                    ? result && intrinsic->result
                    : result == (intrinsic->result ? intrinsic->result->type : &ir_void_type);
    if (!fits)
        return "the operation does not have these types";
    if (intrinsic->info->traits & IS_COOPERATIVE)
        return cooperative_fault(intrinsic);
    if (intrinsic->callbacks.first)
        return "it has no callbacks";
    return intrinsic->info->id == INTRINSIC_ABORT ? abort_fault(intrinsic) : NULL;
}

const char *
ir_intrinsic_fault(const ir_shader *shader, const ir_intrinsic *intrinsic)
{
    const ir_intrinsic_info *info = intrinsic->info;
    uint32_t count = ir_list_length(&intrinsic->operands);
    if (count < info->signature.count ||
        count > (info->traits & TAKES_MORE ? IR_MOST_ARGUMENTS : info->signature.count))
        return "it has the wrong number of operands";
    const char *fault = signature_fault(shader, intrinsic);
    fault = fault ? fault : ir_stage_fault(shader, ir_intrinsic_stages(info));
    for (unsigned i = info->signature.count; !fault && i-- > 0;) {
        ir_passing passing = ir_passing_of(info->signature.operands[i]);
        if (passing == IR_PASS_CONSTANT)
            fault = constant_fault(shader, info, ir_operand_at(intrinsic, i));
        if (passing == IR_PASS_PLACE)
            fault = intrinsic_place_fault(info, ir_operand_at(intrinsic, i));
    }
    return fault;
}

const char *
ir_rvalue_fault(const ir_shader *shader, const ir_rvalue *value)
{
    const ir_expression *expression = ir_as_expression(value);
    if (ir_is_error(value->type) || value->type == &ir_void_type)
        return "it has no type";
    if (expression)
        return expression_fault(shader, expression);
    if (ir_as_constant(value))
        return ir_has_constants(value->type) && !(value->type->contains & IR_SPECIALIZED_ARRAYS)
                   ? NULL
                   : "there are no constants of this type";
    if (ir_as_construct(value))
        return construct_fault(shader, ir_as_construct(value));
    return ir_as_texture(value) ? ir_texture_fault(shader, ir_as_texture(value))
                                : selection_fault(value);
}
