/* Types. One GLSL type is several in SPIR-V: one for each variant that it is used in. */
#include "ir/layout.h"
#include "ir/notation.h"
#include "spirv/encoder.h"

static spirv_id
declare(struct encoder *encoder, SpvOp op, const uint32_t *operands, size_t count)
{
    return spirv_define(encoder, SECTION_GLOBALS, op, 0, operands, count);
}

static spirv_id
declare_numeric(struct encoder *encoder, const ir_type *type)
{
    if (!ir_is_scalar(type)) {
        spirv_id part = spirv_type(encoder, ir_part_type(type, 0));
        return declare(encoder, ir_is_matrix(type) ? SpvOpTypeMatrix : SpvOpTypeVector,
                       WORDS(part, ir_part_count(type)));
    }
    if (type->base == IR_BASE_BOOL)
        return declare(encoder, SpvOpTypeBool, NULL, 0);
    if (ir_is_minifloat(type))
        return spirv_declare_minifloat(encoder, type);
    encoder->small_types |= type->class_bits & IR_SMALL;
    if (ir_is_wide(type))
        spirv_require_base(encoder, type->base);
    if (ir_is_real(type))
        return declare(encoder, SpvOpTypeFloat, WORDS(ir_bit_size(type->base)));
    return declare(encoder, SpvOpTypeInt, WORDS(ir_bit_size(type->base), ir_is_signed(type)));
}

/* ---- Opaque types */

#define X(kind, stem, forms, api, feature, stages, binding, precision, opcode, ...) \
    {SpvOp##opcode, __VA_ARGS__},
static const struct {
    SpvOp opcode;
    ir_needs needs;
} opaque_kinds[] = {IR_OPAQUE_TYPES(X)};
#undef X

static const struct {
    SpvDim dim;
    SpvCapability sampled, storage; /* what it needs; for a cube, only in an array */
} dimensions[] = {
    [IR_DIM_1D] = {SpvDim1D, SpvCapabilitySampled1D, SpvCapabilityImage1D},
    [IR_DIM_2D] = {SpvDim2D, SpvCapabilityShader, SpvCapabilityShader},
    [IR_DIM_3D] = {SpvDim3D, SpvCapabilityShader, SpvCapabilityShader},
    [IR_DIM_CUBE] = {SpvDimCube, SpvCapabilitySampledCubeArray, SpvCapabilityImageCubeArray},
    [IR_DIM_RECT] = {SpvDimRect, SpvCapabilitySampledRect, SpvCapabilityImageRect},
    [IR_DIM_BUFFER] = {SpvDimBuffer, SpvCapabilitySampledBuffer, SpvCapabilityImageBuffer},
};

static void
require_image_capabilities(struct encoder *encoder, const ir_type *opaque, ir_image_format format)
{
    bool is_storage = opaque->kind == IR_TYPE_IMAGE;
    if (opaque->dimension != IR_DIM_CUBE || opaque->is_arrayed)
        spirv_require(encoder, is_storage ? dimensions[opaque->dimension].storage
                                          : dimensions[opaque->dimension].sampled);
    if (is_storage && opaque->is_multisampled)
        spirv_require(encoder, SpvCapabilityStorageImageMultisample);
    if (is_storage && opaque->is_multisampled && opaque->is_arrayed)
        spirv_require(encoder, SpvCapabilityImageMSArray);
    spirv_satisfy(encoder, &opaque_kinds[opaque->kind].needs, opaque->keyword);
    if (BIT(opaque->sampled) & IR_INTEGERS_64)
        spirv_require(encoder, SpvCapabilityInt64ImageEXT);
    if (ir_image_format_is_extended(format))
        spirv_require(encoder, SpvCapabilityStorageImageExtendedFormats);
}

spirv_id
spirv_image_type(struct encoder *encoder, const ir_type *opaque, ir_image_format format)
{
    enum { WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };
#define X(id, name, base, is_extended, spirv) [IR_FORMAT_##id] = SpvImageFormat##spirv,
    static const uint8_t formats[IR_FORMAT_COUNT] = {IR_IMAGE_FORMATS(X)};
#undef X
    require_image_capabilities(encoder, opaque, format);
    spirv_id texel = spirv_type(encoder, ir_scalar_type(opaque->sampled));
    SpvDim dim = opaque->kind == IR_TYPE_SUBPASS      ? SpvDimSubpassData
                 : opaque->kind == IR_TYPE_ATTACHMENT ? SpvDimTileImageDataEXT
                                                      : dimensions[opaque->dimension].dim;
    bool is_sampled = opaque->kind == IR_TYPE_SAMPLER || opaque->kind == IR_TYPE_TEXTURE;
    return spirv_define_once(encoder, SpvOpTypeImage, 0,
                             WORDS(texel, dim, opaque->is_shadow, opaque->is_arrayed,
                                   opaque->is_multisampled,
                                   is_sampled ? WITH_SAMPLER : WITHOUT_SAMPLER, formats[format]));
}

bool
spirv_is_combined(const struct encoder *encoder, const ir_type *opaque)
{
    return opaque->kind == IR_TYPE_SAMPLER &&
           (opaque->dimension != IR_DIM_BUFFER || encoder->options.version < 16);
}

static spirv_id
declare_opaque(struct encoder *encoder, const ir_type *type, ir_image_format format)
{
    ir_api api = type->dimension == IR_DIM_RECT ? IR_GL_API : ir_opaque_infos[type->kind].api;
    SpvOp opcode = opaque_kinds[type->kind].opcode;
    if (api != IR_ANY_API)
        spirv_require_target(encoder, api == IR_GL_API, type->keyword);
    if (opcode == SpvOpTypeInt)
        return spirv_type(encoder, ir_scalar_type(IR_BASE_UINT));
    if (type->kind == IR_TYPE_ACCELERATION_STRUCTURE)
        spirv_require_acceleration_structures(encoder);
    if (opcode != SpvOpTypeImage && opcode != SpvOpTypeSampledImage) {
        spirv_satisfy(encoder, &opaque_kinds[type->kind].needs, type->keyword);
        return spirv_define_once(encoder, opcode, 0, NULL, 0);
    }
    spirv_id image = spirv_image_type(encoder, type, format);
    return spirv_is_combined(encoder, type)
               ? spirv_define_once(encoder, SpvOpTypeSampledImage, 0, &image, 1)
               : image;
}

/* ---- Aggregates */

struct type_variant
spirv_part_variant(const ir_type *whole, uint32_t index, struct type_variant variant)
{
    if (!ir_is_block(whole))
        return variant;
    return (struct type_variant){.packing = whole->packing,
                                 .is_row_major =
                                     whole->fields[index].qualifiers.flags & IR_FLAG_ROW_MAJOR};
}

static spirv_id
declare_array(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    spirv_id element = spirv_type_variant(encoder, type->element, variant), array;
    if (ir_is_unsized(type)) {
        array = declare(encoder, SpvOpTypeRuntimeArray, &element, 1);
    } else {
        spirv_id length = type->length_variable ? encoder->globals[type->length_variable->number]
                                                : spirv_word(encoder, type->length);
        array = declare(encoder, SpvOpTypeArray, WORDS(element, length));
    }
    if (variant.packing)
        DECORATE(encoder, array, SpvDecorationArrayStride,
                 ir_array_stride(type, variant.packing, variant.is_row_major));
    return array;
}

uint64_t
spirv_lay_out_member(struct encoder *encoder, struct decorated member, const ir_field *field,
                     struct type_variant variant, uint64_t end)
{
    ir_extent extent = ir_buffer_extent(field->type, variant.packing, variant.is_row_major);
    uint64_t offset = round_up(end, extent.alignment);
    if (!ir_has_layout(&field->qualifiers, IR_LAYOUT_OFFSET))
        spirv_decorate(encoder, member, WORDS(SpvDecorationOffset, (uint32_t)offset));
    const ir_type *inner = ir_without_arrays(field->type);
    if (ir_is_matrix(inner)) {
        uint32_t stride = ir_matrix_stride(inner, variant.packing, variant.is_row_major);
        spirv_decorate(encoder, member,
                       WORDS(variant.is_row_major ? SpvDecorationRowMajor : SpvDecorationColMajor));
        spirv_decorate(encoder, member, WORDS(SpvDecorationMatrixStride, stride));
    }
    return offset + extent.size;
}

static void
describe_members(struct encoder *encoder, spirv_id id, const ir_type *type,
                 struct type_variant variant)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        spirv_emit_with_string(encoder, SECTION_NAMES, SpvOpMemberName, WORDS(id, i),
                               type->fields[i].name);

        struct decorated member = {id, true, i};
        struct type_variant part = spirv_part_variant(type, i, variant);
        spirv_decorate_qualifiers(encoder, member, &type->fields[i].qualifiers);
        if (part.packing)
            end = spirv_lay_out_member(encoder, member, &type->fields[i], part, end);
    }
}

static spirv_id
declare_struct(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0; i < type->length; i++)
        spirv_push(encoder, spirv_type_variant(encoder, type->fields[i].type,
                                               spirv_part_variant(type, i, variant)));
    size_t count;
    const uint32_t *members = spirv_pop(encoder, base, &count);
    spirv_id id = declare(encoder, SpvOpTypeStruct, members, count);

    spirv_name(encoder, id, type->name);
    if (type->is_block)
        DECORATE(encoder, id,
                 variant.is_buffer_block ? SpvDecorationBufferBlock : SpvDecorationBlock);
    if (type->is_block && type->fields->qualifiers.flags & IR_FLAGS_HIT_RECORD)
        spirv_decorate_hit_record(encoder, id, type->fields->qualifiers.flags);
    describe_members(encoder, id, type, variant);
    return id;
}

static spirv_id
declare_other(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    if (ir_is_reference(type))
        return spirv_declare_reference(encoder, type);
    if (ir_is_parametric(type))
        return spirv_parametric_type(encoder, type);
    if (ir_is_aggregate(type))
        return ir_is_array(type) ? declare_array(encoder, type, variant)
                                 : declare_struct(encoder, type, variant);
    return ir_is_opaque(type) ? declare_opaque(encoder, type, variant.format)
                              : declare(encoder, SpvOpTypeVoid, NULL, 0);
}

spirv_id
spirv_find_type(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    if (type->base == IR_BASE_BOOL && holds_bools_as_words(variant))
        type = ir_with_base(type, IR_BASE_UINT);
    if (ir_is_numeric(type) && !ir_is_long(type)) {
        spirv_id *known = &encoder->numeric_types[type->base][type->columns - 1][type->rows - 1];
        if (!*known)
            *known = declare_numeric(encoder, type);
        return *known;
    }
    if (ir_is_reference(type) || ir_is_long(type))
        variant = (struct type_variant){0};
    if (type->contains & IR_ANY(FOREIGN))
        variant.format = IR_FORMAT_NONE;
    variant.is_row_major &= (type->contains & IR_MATRICES) != 0;
    variant.is_loose_uniform &= (type->contains & IR_BOOLS) != 0;
    uint32_t key = (uint32_t)variant.packing << 16 | (uint32_t)variant.format << 8 |
                   (uint32_t)variant.is_row_major << 2 | (uint32_t)variant.is_buffer_block << 1 |
                   variant.is_loose_uniform;
    spirv_id id = (spirv_id)map_get(&encoder->ids, type, key).number;
    if (!id) {
        encoder->references.type_depth++;
        id = declare_other(encoder, type, variant);
        map_at(&encoder->ids, type, key)->number = id;
        if (--encoder->references.type_depth == 0)
            spirv_define_references(encoder);
    }
    return id;
}

spirv_id
spirv_pointer_type(struct encoder *encoder, SpvStorageClass storage, spirv_id pointee)
{
    union map_value *known = map_at(&encoder->ids, encoder, (uint64_t)storage << 32 | pointee);
    if (!known->number)
        known->number = declare(encoder, SpvOpTypePointer, WORDS(storage, pointee));
    return (spirv_id)known->number;
}
