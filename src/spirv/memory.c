/* Pointers, loads and stores. A value that comes from or goes to a buffer changes its flavour. */
#include "spirv/encoder.h"
#include "util/limits.h"

struct encoded
spirv_access(struct encoder *encoder, const ssa_value *value)
{
    struct encoded pointer = encoder->values[operand_of(encoder, value, 0)];
    const ir_type *type = operand_value(encoder, value, 0)->type;
    for (uint32_t i = 1; i < value->operand_count; i++) {
        uint32_t field =
            ir_is_struct(type) ? (uint32_t)operand_value(encoder, value, i)->constant->u : 0;
        if (ir_is_struct(type) && type->fields[field].qualifiers.system_value)
            spirv_use_system_value(encoder, &type->fields[field].qualifiers);
        pointer.flavour = spirv_part_flavour(type, field, pointer.flavour);
        type = ir_part_type(type, field);
    }
    spirv_id pointer_type = spirv_pointer_type(
        encoder, pointer.storage, spirv_flavoured_type(encoder, type, pointer.flavour));
    uint32_t base = encoder->scratch.count;
    push_operands(encoder, value);
    pointer.id = spirv_compute_pushed(encoder, SpvOpAccessChain, pointer_type, base);
    return pointer;
}

static spirv_id
convert_booleans(struct encoder *encoder, spirv_id id, const ir_type *type, bool into_buffer)
{
    const ir_type *stored = ir_with_base(type, IR_TYPE_UINT);
    return into_buffer ? spirv_convert(encoder, id, type, stored)
                       : spirv_convert(encoder, id, stored, type);
}

/* One of the two flavours is the plain one. */
static spirv_id
convert(struct encoder *encoder, spirv_id id, const ir_type *type, struct flavour from,
        struct flavour to)
{
    if (!ir_is_aggregate(type))
        return type->base == IR_TYPE_BOOL
                   ? convert_booleans(encoder, id, type, holds_bools_as_words(to))
                   : id;
    if (!from.packing && !to.packing && !(type->contains & IR_BOOLS))
        return id;
    if (type->components > LIMIT_VALUE_COMPONENTS || type->contains & IR_SPECIALIZED_ARRAYS)
        report_fatal(encoder->diagnostics, encoder->place,
                     "%s cannot be copied whole into or out of a buffer; use a loop",
                     ir_type_with_article(encoder->arena, type));

    spirv_id result_type = spirv_flavoured_type(encoder, type, to);
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0; i < type->length; i++) {
        const ir_type *part_type = ir_part_type(type, i);
        spirv_id part = spirv_compute(encoder, SpvOpCompositeExtract,
                                      spirv_flavoured_type(encoder, part_type, from), WORDS(id, i));
        spirv_push(encoder, convert(encoder, part, part_type, from, to));
    }
    return spirv_compute_pushed(encoder, SpvOpCompositeConstruct, result_type, base);
}

spirv_id
spirv_load(struct encoder *encoder, ssa_id pointer)
{
    const struct encoded *from = &encoder->values[pointer];
    const ir_type *type = encoder->module->values.items[pointer].type;
    spirv_id id = spirv_compute(encoder, SpvOpLoad,
                                spirv_flavoured_type(encoder, type, from->flavour), &from->id, 1);
    bool differs =
        from->flavour.packing || (from->flavour.is_loose_uniform && type->contains & IR_BOOLS);
    return differs ? convert(encoder, id, type, from->flavour, (struct flavour){0}) : id;
}

void
spirv_store(struct encoder *encoder, ssa_id pointer, ssa_id value)
{
    const struct encoded *to = &encoder->values[pointer];
    spirv_id id = encoder->values[value].id;
    if (to->flavour.packing)
        id = convert(encoder, id, encoder->module->values.items[value].type, (struct flavour){0},
                     to->flavour);
    spirv_emit(encoder, SECTION_BODY, SpvOpStore, WORDS(to->id, id));
}
