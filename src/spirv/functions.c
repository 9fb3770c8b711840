/* Functions, value by value. */
#include "spirv/encoder.h"

#include <spirv/unified1/NonSemanticDebugPrintf.h>

static spirv_id
extract(struct encoder *encoder, spirv_id whole, const ir_type *type, uint32_t index)
{
    return spirv_compute(encoder, SpvOpCompositeExtract, spirv_type(encoder, type),
                         WORDS(whole, index));
}

static spirv_id
construct(struct encoder *encoder, const ssa_value *value)
{
    spirv_id type = spirv_type(encoder, value->type);
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ir_type *part = operand_value(encoder, value, i)->type;
        /* A constant vector can only be made of scalars. */
        bool splits =
            encoder->is_specializing && value->type->class_bits & IR_VECTORS && ir_is_vector(part);
        for (uint32_t row = 0; splits && row < part->rows; row++)
            spirv_push(encoder,
                       extract(encoder, operand_id(encoder, value, i), ir_part_type(part, 0), row));
        if (!splits)
            spirv_push(encoder, operand_id(encoder, value, i));
    }
    bool is_filled = ir_is_long(value->type) && value->operand_count == 1;
    for (uint32_t i = 1; is_filled && i < value->type->components; i++)
        spirv_push(encoder, operand_id(encoder, value, 0));
    size_t count;
    const uint32_t *parts = spirv_pop(encoder, base, &count);
    if (count == ir_part_count(value->type) && spirv_replicates(encoder, value->type, parts, count))
        return encoder->is_specializing
                   ? spirv_define(encoder, SECTION_GLOBALS, SpvOpSpecConstantCompositeReplicateEXT,
                                  type, parts, 1)
                   : spirv_compute(encoder, SpvOpCompositeConstructReplicateEXT, type, parts, 1);
    return spirv_compute(encoder, SpvOpCompositeConstruct, type, parts, count);
}

static spirv_id
with_operands(struct encoder *encoder, SpvOp op, const ssa_value *value)
{
    spirv_id type = spirv_type(encoder, value->type);
    uint32_t base = encoder->scratch.count;
    if (value->kind == SSA_CALL)
        spirv_push(encoder, encoder->first_function + value->callee->number);
    push_operands(encoder, value);
    if (value->kind == SSA_INSERT)
        spirv_push(encoder, value->index);
    for (unsigned i = 0; value->kind == SSA_SHUFFLE && i < value->type->rows; i++)
        spirv_push(encoder, value->components[i]);
    return spirv_compute_pushed(encoder, op, type, base);
}

static spirv_id
compute(struct encoder *encoder, const ssa_value *value)
{
    switch (value->kind) {
    case SSA_LOAD:
        return spirv_load(encoder, operand_of(encoder, value, 0));
    case SSA_EXTRACT:
        return extract(encoder, operand_id(encoder, value, 0), value->type, value->index);
    case SSA_PHI:
        return spirv_phi(encoder, value);
    case SSA_INSERT:
        return with_operands(encoder, SpvOpCompositeInsert, value);
    case SSA_COMPONENT:
        return with_operands(encoder, SpvOpVectorExtractDynamic, value);
    case SSA_SHUFFLE:
        return with_operands(encoder, SpvOpVectorShuffle, value);
    case SSA_CONSTRUCT:
        return construct(encoder, value);
    case SSA_OPERATION:
        return spirv_operation(encoder, value);
    case SSA_INTRINSIC:
        return spirv_intrinsic(encoder, value);
    case SSA_TEXTURE:
        return spirv_texture(encoder, value);
    default:
        return with_operands(encoder, SpvOpFunctionCall, value);
    }
}

static spirv_id
compute_and_decorate(struct encoder *encoder, const ssa_value *value)
{
    spirv_id first_new = encoder->id_bound, id = compute(encoder, value);
    if (value->is_relaxed && id >= first_new && !encoder->is_specializing)
        DECORATE(encoder, id, SpvDecorationRelaxedPrecision);
    if (value->is_precise)
        DECORATE(encoder, id, SpvDecorationNoContraction);
    return id;
}

static void
debug_print(struct encoder *encoder, const ssa_value *value)
{
    spirv_id set = spirv_non_semantic_set(encoder, "NonSemantic.DebugPrintf"),
             format = spirv_string(encoder, value->format_text);
    uint32_t base = encoder->scratch.count;
    spirv_append(encoder, &encoder->scratch, WORDS(set, NonSemanticDebugPrintfDebugPrintf, format));
    push_operands(encoder, value);
    spirv_compute_pushed(encoder, SpvOpExtInst, spirv_type(encoder, &ir_void_type), base);
}

/* An image or a sampler has the qualifiers of what it was loaded or combined from. */
static void
inherit_flags(struct encoder *encoder, const ssa_value *value, struct encoded *result)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        result->flags |= operand_flags(encoder, value, i);
    if (value->kind == SSA_OPERATION && result->id != operand_id(encoder, value, 0))
        spirv_mark_nonuniform(encoder, result->id, result->flags);
}

static bool
needs_block(ssa_kind kind)
{
    return kind >= SSA_ACCESS && kind != SSA_ELSE && kind != SSA_END_IF && kind != SSA_CONTINUING &&
           kind != SSA_CASE && kind != SSA_END_SWITCH;
}

static void
encode_value(struct encoder *encoder, const ssa_value *value, struct encoded *result)
{
    switch (value->kind) {
    case SSA_PARAMETER:
    case SSA_TEXEL_POINTER: /* whatever uses it looks at its operands */
        break;
    case SSA_CONSTANT:
        result->id = spirv_constant(encoder, value->type, value->constant);
        break;
    case SSA_UNDEFINED:
        result->id = spirv_define(encoder, SECTION_GLOBALS, SpvOpUndef,
                                  spirv_type(encoder, value->type), NULL, 0);
        break;
    case SSA_ZEROES:
        result->id = spirv_define_once(encoder, SpvOpConstantNull, spirv_type(encoder, value->type),
                                       NULL, 0);
        break;
    case SSA_FUNCTION:
        result->id = encoder->first_function + value->callee->number;
        break;
    case SSA_SPECIALIZATION:
        result->id = spirv_specialization(encoder, value);
        break;
    case SSA_VARIABLE:
        *result = spirv_variable(encoder, value);
        break;
    case SSA_ACCESS:
        *result = spirv_access(encoder, value);
        break;
    case SSA_STORE:
        spirv_store(encoder, operand_of(encoder, value, 0), operand_of(encoder, value, 1));
        break;
    case SSA_DEBUG_PRINT:
        debug_print(encoder, value);
        break;
    case SSA_DEMOTE:
        spirv_require(encoder, SpvCapabilityDemoteToHelperInvocation);
        spirv_emit(encoder, SECTION_BODY, SpvOpDemoteToHelperInvocation, NULL, 0);
        break;
    default:
        if (value->kind >= SSA_IF)
            result->id = spirv_control_flow(encoder, value);
        else
            result->id = compute_and_decorate(encoder, value);
        if (value->type && ir_is_opaque(value->type))
            inherit_flags(encoder, value, result);
    }
}

RARE static void
tell_debugger(struct encoder *encoder, ssa_id id, ssa_kind kind)
{
    if (encoder->is_specializing || kind < SSA_ACCESS)
        return;
    if (encoder->debug)
        spirv_describe_value(encoder, id, needs_block(kind));
    else if (needs_block(kind))
        spirv_mark_line(encoder);
}

void
spirv_encode_values(struct encoder *encoder, ssa_id first, ssa_id end)
{
    for (ssa_id id = first; id < end; id++) {
        const ssa_value *value = &encoder->module->values.items[id];
        if (value->kind == SSA_NONE)
            continue;
        encoder->place = value->place;
        if (!encoder->is_in_block && !encoder->is_specializing && needs_block(value->kind))
            spirv_label(encoder, spirv_new_id(encoder));
        if (encoder->options.has_lines)
            tell_debugger(encoder, id, value->kind);
        encode_value(encoder, value, &encoder->values[id]);
        if (encoder->small_types)
            spirv_require_arithmetic_for(encoder, value);
    }
}

static spirv_id
parameter_type(struct encoder *encoder, ssa_id parameter)
{
    const ssa_value *value = &encoder->module->values.items[parameter];
    struct encoded *encoded = &encoder->values[parameter];
    ir_mode mode = ir_is_foreign(value->type) ? value->format : IR_MODE_LOCAL;
    encoded->storage = value->type->contains & IR_OPAQUES || mode == IR_MODE_UNIFORM
                           ? SpvStorageClassUniformConstant
                       : mode == IR_MODE_PRIVATE ? SpvStorageClassPrivate
                                                 : SpvStorageClassFunction;
    encoded->variant.format = value->format;
    encoded->flags = spirv_flags_of(value->variable);
    spirv_id type = spirv_type_variant(encoder, value->type, encoded->variant);
    return value->is_pointer ? spirv_pointer_type(encoder, encoded->storage, type) : type;
}

static uint32_t
function_control(const ir_function *function)
{
    return function->hints & IR_HINT_DONT_INLINE ? SpvFunctionControlDontInlineMask
           : function->hints & IR_HINT_INLINE    ? SpvFunctionControlInlineMask
                                                 : SpvFunctionControlMaskNone;
}

static void
open_function(struct encoder *encoder, const ssa_function *function)
{
    ssa_id parameters_end = function->first + ir_list_length(&function->source->parameters);
    spirv_id id = encoder->first_function + function->number,
             result = spirv_type(encoder, function->source->return_type);
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, result);
    for (ssa_id parameter = function->first; parameter < parameters_end; parameter++)
        spirv_push(encoder, parameter_type(encoder, parameter));
    size_t count;
    const uint32_t *types = spirv_pop(encoder, base, &count);
    spirv_id type = spirv_define_once(encoder, SpvOpTypeFunction, 0, types, count);

    spirv_emit(encoder, SECTION_FUNCTIONS, SpvOpFunction,
               WORDS(result, id, function_control(function->source), type));
    for (ssa_id parameter = function->first; parameter < parameters_end; parameter++) {
        const ssa_value *value = &encoder->module->values.items[parameter];
        spirv_id own = spirv_define(encoder, SECTION_FUNCTIONS, SpvOpFunctionParameter,
                                    parameter_type(encoder, parameter), NULL, 0);
        encoder->values[parameter].id = own;
        spirv_describe_aliasing(encoder, own, value);
        spirv_decorate_by_directives(encoder, (struct decorated){.id = own},
                                     value->variable->qualifiers.directives);
        if (value->is_pointer)
            spirv_name(encoder, own, value->variable->name);
        if (value->is_relaxed)
            spirv_decorate_by_default(encoder, (struct decorated){.id = own},
                                      &value->variable->qualifiers,
                                      WORDS(SpvDecorationRelaxedPrecision));
    }
    spirv_name(encoder, id, function->source->name);
    spirv_decorate_by_directives(encoder, (struct decorated){.id = id},
                                 function->source->directives);
    encoder->block = spirv_define(encoder, SECTION_FUNCTIONS, SpvOpLabel, 0, NULL, 0);
}

/* To run off the end of a function that has a result is no error, but gives an undefined one. */
static void
close_last_block(struct encoder *encoder, const ir_type *result)
{
    if (result == &ir_void_type) {
        spirv_emit(encoder, SECTION_BODY, SpvOpReturn, NULL, 0);
        return;
    }
    spirv_id undefined = spirv_compute(encoder, SpvOpUndef, spirv_type(encoder, result), NULL, 0);
    spirv_emit(encoder, SECTION_BODY, SpvOpReturnValue, &undefined, 1);
}

void
spirv_function(struct encoder *encoder, const ssa_function *function)
{
    enum { USUAL_WORDS = 4 }; /* of a value */
    struct spirv_words *body = &encoder->sections[SECTION_BODY];
    if (function->is_dropped) {
        spirv_encode_values(encoder, function->first, function->end);
        return;
    }
    encoder->place = function->source->base.place;
    encoder->last_select.condition = 0;
    encoder->local_count = 0;
    spirv_reserve(encoder, SECTION_BODY, (size_t)USUAL_WORDS * (function->end - function->first));
    open_function(encoder, function);
    encoder->is_in_block = true;
    encoder->line_file = 0;
    if (encoder->debug)
        spirv_describe_function(encoder, function);
    spirv_encode_values(encoder, function->first, function->end);
    if (encoder->debug)
        spirv_describe_function_end(encoder);
    if (encoder->is_in_block)
        close_last_block(encoder, function->source->return_type);
    spirv_emit(encoder, SECTION_BODY, SpvOpFunctionEnd, NULL, 0);
    spirv_reserve(encoder, SECTION_FUNCTIONS, body->count);
    spirv_append(encoder, &encoder->sections[SECTION_FUNCTIONS], body->items, body->count);
    body->count = 0;
}
