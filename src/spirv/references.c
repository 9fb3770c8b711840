/* References, which are pointers to the PhysicalStorageBuffer class. */
#include "ir/layout.h"
#include "spirv/encoder.h"

void
spirv_find_referents(struct encoder *encoder)
{
    encoder->references.blocks.arena = encoder->arena;
    IR_FOR_EACH_AS (ir_variable, variable, &encoder->shader->globals) {
        if (variable->mode != IR_MODE_ADDRESSED)
            continue;
        const ir_type *block = variable->type->element;
        map_at(&encoder->references.blocks, block->reference, 0)->constant = block;
        encoder->references.wait_for_specializations |=
            (block->contains & IR_SPECIALIZED_ARRAYS) != 0;
    }
}

spirv_id
spirv_declare_reference(struct encoder *encoder, const ir_type *reference)
{
    spirv_id id = spirv_new_id(encoder);
    spirv_require_target(encoder, false, "buffer_reference");
    spirv_require(encoder, SpvCapabilityPhysicalStorageBufferAddresses);
    spirv_emit(encoder, SECTION_GLOBALS, SpvOpTypeForwardPointer,
               WORDS(id, SpvStorageClassPhysicalStorageBuffer));
    encoder->references.are_used = true;
    VECTOR_PUSH(encoder->arena, &encoder->references.undefined, reference);
    return id;
}

/* One that was only declared ahead can be passed around, and refers to nothing. */
static spirv_id
referent_type(struct encoder *encoder, const ir_type *reference)
{
    const ir_type *block = map_get(&encoder->references.blocks, reference, 0).constant;
    if (!block)
        return spirv_define(encoder, SECTION_GLOBALS, SpvOpTypeStruct, 0, NULL, 0);
    spirv_require_small_storage(encoder, block, SpvStorageClassPhysicalStorageBuffer, false);
    return spirv_type(encoder, block);
}

/* By a list, since blocks may refer to one another in a circle or in a long chain. */
void
spirv_define_references(struct encoder *encoder)
{
    if (encoder->is_specializing && encoder->references.wait_for_specializations)
        return;
    encoder->references.type_depth++;
    while (encoder->references.undefined.count > 0) {
        const ir_type *reference =
            encoder->references.undefined.items[--encoder->references.undefined.count];
        spirv_id block = referent_type(encoder, reference);
        spirv_emit(
            encoder, SECTION_GLOBALS, SpvOpTypePointer,
            WORDS(spirv_type(encoder, reference), SpvStorageClassPhysicalStorageBuffer, block));
    }
    encoder->references.type_depth--;
}

void
spirv_describe_aliasing(struct encoder *encoder, spirv_id id, const ssa_value *value)
{
    static const SpvDecoration decorations[2][2] = {
        {SpvDecorationAliased, SpvDecorationRestrict},
        {SpvDecorationAliasedPointer, SpvDecorationRestrictPointer}};
    bool is_restrict = value->variable->qualifiers.flags & IR_FLAG_RESTRICT;
    if (ir_is_reference(ir_without_arrays(value->type)))
        DECORATE(encoder, id, decorations[value->is_pointer][is_restrict]);
}

static uint64_t
stride_in(const ir_type *whole, struct type_variant variant)
{
    if (ir_is_array(whole))
        return ir_array_stride(whole, variant.packing, variant.is_row_major);
    return ir_is_matrix(whole) ? ir_matrix_stride(whole, variant.packing, false)
                               : ir_scalar_size(whole);
}

uint32_t
spirv_part_alignment(const ir_type *whole, const ssa_value *index, const struct encoded *pointer)
{
    struct type_variant variant = pointer->variant;
    /* The components of a column are not neighbours then, so only their own size is sure. */
    if (variant.is_row_major && !ir_is_aggregate(whole))
        return 1;
    uint64_t count = index->kind == SSA_CONSTANT ? index->constant->u : 1;
    uint64_t offset = ir_is_struct(whole) ? ir_field_offset(whole, (uint32_t)count, variant.packing,
                                                            variant.is_row_major)
                                          : count * stride_in(whole, variant);
    uint64_t bits = offset | pointer->alignment;
    return (uint32_t)(bits & (0 - bits));
}
