/* SPV_KHR_abort. The message is a struct of the format's bytes, and then the values. */
#include "spirv/encoder.h"

RARE_FILE

static spirv_id
declare_text(struct encoder *encoder, uint32_t size, bool is_laid_out)
{
    spirv_id byte = spirv_type(encoder, ir_scalar_type(IR_BASE_INT8)),
             length = spirv_word(encoder, size);
    spirv_id array = spirv_define(encoder, SECTION_GLOBALS, SpvOpTypeArray, 0, WORDS(byte, length));
    DECORATE(encoder, array, SpvDecorationUTFEncodedKHR);
    if (is_laid_out)
        DECORATE(encoder, array, SpvDecorationArrayStride, 1);
    return array;
}

/* A bool is sent as a uint. */
static const ir_type *
type_sent(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    const ir_type *type = operand_value(encoder, value, index)->type;
    return type->base == IR_BASE_BOOL ? ir_with_base(type, IR_BASE_UINT) : type;
}

static spirv_id
declare_message(struct encoder *encoder, const ssa_value *value, spirv_id text, ir_packing packing)
{
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, text);
    for (uint32_t i = 1; i < value->operand_count; i++)
        spirv_push(encoder, spirv_type_variant(encoder, type_sent(encoder, value, i),
                                               (struct type_variant){.packing = packing}));
    size_t count;
    const uint32_t *members = spirv_pop(encoder, base, &count);
    return spirv_define(encoder, SECTION_GLOBALS, SpvOpTypeStruct, 0, members, count);
}

/* As in glslc, the members have the scalar layout. */
static spirv_id
declare_layout(struct encoder *encoder, const ssa_value *value, uint32_t text_size)
{
    const struct type_variant variant = {.packing = IR_PACKING_SCALAR};
    spirv_id message =
        declare_message(encoder, value, declare_text(encoder, text_size, true), variant.packing);
    spirv_decorate(encoder, (struct decorated){message, true, 0}, WORDS(SpvDecorationOffset, 0));
    uint64_t end = text_size;
    for (uint32_t i = 1; i < value->operand_count; i++)
        end = spirv_lay_out_member(encoder, (struct decorated){message, true, i},
                                   &(ir_field){.type = type_sent(encoder, value, i)}, variant, end);
    return message;
}

static spirv_id
define_text(struct encoder *encoder, const ssa_value *format, spirv_id type)
{
    spirv_require(encoder, SpvCapabilityConstantDataKHR);
    spirv_require_base(encoder, IR_BASE_INT8);
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0; i < format->type->length; i++)
        spirv_push(encoder, (uint32_t)format->constant[i].u);
    size_t count;
    const uint32_t *words = spirv_pop(encoder, base, &count);
    return spirv_define(encoder, SECTION_GLOBALS, SpvOpConstantDataKHR, type, words, count);
}

void
spirv_abort(struct encoder *encoder, const ssa_value *value)
{
    const ssa_value *format = operand_value(encoder, value, 0);
    uint32_t size = format->type->length * (uint32_t)sizeof(uint32_t),
             base = encoder->scratch.count;
    spirv_id text = declare_text(encoder, size, false),
             type = declare_message(encoder, value, text, IR_PACKING_NONE);
    spirv_push(encoder, define_text(encoder, format, text));
    for (uint32_t i = 1; i < value->operand_count; i++) {
        const ir_type *own = operand_value(encoder, value, i)->type,
                      *sent = type_sent(encoder, value, i);
        spirv_id id = operand_id(encoder, value, i);
        spirv_push(encoder, own == sent ? id : spirv_convert(encoder, id, own, sent));
    }
    spirv_id message = spirv_compute_pushed(encoder, SpvOpCompositeConstruct, type, base);
    spirv_emit(encoder, SECTION_BODY, SpvOpAbortKHR,
               WORDS(declare_layout(encoder, value, size), message));
}
