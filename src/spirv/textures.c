/* Sampling, and reading, writing and querying images. */
#include "ir/texture.h"
#include "spirv/encoder.h"

static spirv_id
texture_operand(const struct encoder *encoder, const ssa_value *texture, ssa_texture_operand which)
{
    return operand_id(encoder, texture, which);
}

/* The image within a sampler. */
static spirv_id
image_of(struct encoder *encoder, const ssa_value *texture)
{
    const ir_type *type = operand_value(encoder, texture, SSA_TEXTURE_SAMPLER)->type;
    spirv_id sampler = texture_operand(encoder, texture, SSA_TEXTURE_SAMPLER);
    if (!spirv_is_combined(encoder, type))
        return sampler;
    spirv_id image = spirv_compute(encoder, SpvOpImage,
                                   spirv_image_type(encoder, type, IR_FORMAT_NONE), &sampler, 1);
    spirv_mark_nonuniform(encoder, image, operand_flags(encoder, texture, SSA_TEXTURE_SAMPLER));
    return image;
}

static void
push_if_any(struct encoder *encoder, spirv_id id)
{
    if (id)
        spirv_push(encoder, id);
}

static uint32_t
offset_mask(struct encoder *encoder, const ssa_value *texture)
{
    const ssa_value *offset = operand_value(encoder, texture, SSA_TEXTURE_OFFSET);
    if (offset->kind == SSA_NONE)
        return 0;
    bool is_constant = offset->kind == SSA_CONSTANT || offset->kind == SSA_SPECIALIZATION;
    if (!ir_is_array(offset->type) && is_constant)
        return SpvImageOperandsConstOffsetMask;
    spirv_require(encoder, SpvCapabilityImageGatherExtended);
    return !ir_is_array(offset->type) ? SpvImageOperandsOffsetMask
           : is_constant              ? SpvImageOperandsConstOffsetsMask
                                      : SpvImageOperandsOffsetsMask;
}

/* Which level is read, if the operation says. */
struct level {
    spirv_id lod, ddx, ddy, bias, min_lod;
};

static struct level
level_of(const struct encoder *encoder, const ssa_value *texture)
{
    return (struct level){texture_operand(encoder, texture, SSA_TEXTURE_LOD),
                          texture_operand(encoder, texture, SSA_TEXTURE_DDX),
                          texture_operand(encoder, texture, SSA_TEXTURE_DDY),
                          texture_operand(encoder, texture, SSA_TEXTURE_BIAS),
                          texture_operand(encoder, texture, SSA_TEXTURE_MIN_LOD)};
}

/* The finest that is allowed. A rectangle takes no level, so it gets gradients that pick the same.
 */
static struct level
base_level(struct encoder *encoder, const ssa_value *texture)
{
    if (texture_operand(encoder, texture, SSA_TEXTURE_MIN_LOD))
        return (struct level){.lod = texture_operand(encoder, texture, SSA_TEXTURE_MIN_LOD)};
    if (operand_value(encoder, texture, SSA_TEXTURE_SAMPLER)->type->dimension != IR_DIM_RECT)
        return (struct level){.lod = spirv_number(encoder, ir_scalar_type(IR_BASE_FLOAT), 0)};
    spirv_id zero = spirv_number(encoder, ir_vector_type(IR_BASE_FLOAT, 2), 0);
    return (struct level){.ddx = zero, .ddy = zero};
}

/* The optional operands follow a mask, in the order of its bits. */
static void
push_image_operands(struct encoder *encoder, const ssa_value *texture, struct level level)
{
    spirv_id sample = texture->op == IR_TEXTURE_FOOTPRINT
                          ? 0
                          : texture_operand(encoder, texture, SSA_TEXTURE_SAMPLE);
    struct coherence coherence =
        spirv_texel_coherence(encoder, operand_flags(encoder, texture, SSA_TEXTURE_SAMPLER), false);
    uint32_t of_offset = offset_mask(encoder, texture);
    spirv_id offset = texture_operand(encoder, texture, SSA_TEXTURE_OFFSET);
    bool has_offset_last = of_offset == SpvImageOperandsOffsetsMask;
    push_if_any(encoder, coherence.mask | (level.bias ? SpvImageOperandsBiasMask : 0U) |
                             (level.lod ? SpvImageOperandsLodMask : 0U) |
                             (level.ddx ? SpvImageOperandsGradMask : 0U) | of_offset |
                             (sample ? SpvImageOperandsSampleMask : 0U) |
                             (level.min_lod ? SpvImageOperandsMinLodMask : 0U));
    if (level.min_lod)
        spirv_require(encoder, SpvCapabilityMinLod);
    push_if_any(encoder, level.bias);
    push_if_any(encoder, level.lod);
    push_if_any(encoder, level.ddx);
    push_if_any(encoder, level.ddy);
    push_if_any(encoder, has_offset_last ? 0 : offset);
    push_if_any(encoder, sample);
    push_if_any(encoder, level.min_lod);
    push_if_any(encoder, coherence.scope);
    push_if_any(encoder, has_offset_last ? offset : 0);
}

static SpvOp
sparse_form(struct encoder *encoder, SpvOp op)
{
    spirv_require(encoder, SpvCapabilitySparseResidency);
    /* The others come in the same order as their sparse forms. */
    return op == SpvOpImageRead
               ? SpvOpImageSparseRead
               : op - SpvOpImageSampleImplicitLod + SpvOpImageSparseSampleImplicitLod;
}

static spirv_id
read_texels(struct encoder *encoder, const ssa_value *texture, SpvOp op, spirv_id source,
            struct level level)
{
    spirv_id coordinate = texture_operand(encoder, texture, SSA_TEXTURE_COORDINATE);
    /* A subpass input is read at no distance from the fragment. */
    if (!coordinate)
        coordinate = spirv_number(encoder, ir_vector_type(IR_BASE_INT, 2), 0);
    spirv_id type = spirv_type(encoder, texture->type);
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, source);
    spirv_push(encoder, coordinate);
    push_if_any(encoder, texture_operand(encoder, texture, SSA_TEXTURE_COMPARATOR));
    push_if_any(encoder, texture_operand(encoder, texture, SSA_TEXTURE_COMPONENT));
    if (op == SpvOpImageGatherQCOM)
        spirv_push(encoder, spirv_word(encoder, texture->op - IR_TEXTURE_GATHER_ROW));
    if (op == SpvOpImageSampleFootprintNV || op == SpvOpFragmentFetchAMD)
        spirv_push(encoder, texture_operand(encoder, texture, SSA_TEXTURE_SAMPLE));
    if (op != SpvOpFragmentFetchAMD && op != SpvOpFragmentMaskFetchAMD)
        push_image_operands(encoder, texture, level);
    bool is_sparse = ir_is_struct(texture->type) && op != SpvOpImageSampleFootprintNV;
    return spirv_compute_pushed(encoder, is_sparse ? sparse_form(encoder, op) : op, type, base);
}

/* Where there are no neighbours to work it out from, a level has to be given. */
static struct level
sampled_level(struct encoder *encoder, const ssa_value *texture)
{
    struct level level = level_of(encoder, texture);
    return level.lod || level.ddx || ir_has_derivatives(encoder->shader)
               ? level
               : base_level(encoder, texture);
}

static spirv_id
gather(struct encoder *encoder, const ssa_value *texture)
{
    struct level level = level_of(encoder, texture);
    SpvOp op = operand_value(encoder, texture, SSA_TEXTURE_SAMPLER)->type->is_shadow
                   ? SpvOpImageDrefGather
                   : SpvOpImageGather;
    if (level.lod || level.bias)
        spirv_require(encoder, SpvCapabilityImageGatherBiasLodAMD);
    if (texture->op != IR_TEXTURE_GATHER) {
        op = SpvOpImageGatherQCOM;
        spirv_require(encoder, texture->op == IR_TEXTURE_GATHER_ROW
                                   ? SpvCapabilityImageGatherLinearQCOM
                                   : SpvCapabilityImageGatherExtendedModesQCOM);
    }
    return read_texels(encoder, texture, op, texture_operand(encoder, texture, SSA_TEXTURE_SAMPLER),
                       level);
}

static spirv_id
sample(struct encoder *encoder, const ssa_value *texture)
{
    /* By whether it is projected, compares, and says which level. */
    static const SpvOp ops[2][2][2] = {
        {{SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod},
         {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod}},
        {{SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjExplicitLod},
         {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefExplicitLod}},
    };
    struct level level = sampled_level(encoder, texture);
    bool compares = texture_operand(encoder, texture, SSA_TEXTURE_COMPARATOR);
    SpvOp op = ops[texture->op == IR_TEXTURE_SAMPLE_PROJECTED][compares][level.lod || level.ddx];
    return read_texels(encoder, texture, op, texture_operand(encoder, texture, SSA_TEXTURE_SAMPLER),
                       level);
}

static spirv_id
read_attachment(struct encoder *encoder, const ssa_value *texture)
{
    const spirv_id operands[] = {texture_operand(encoder, texture, SSA_TEXTURE_SAMPLER),
                                 texture_operand(encoder, texture, SSA_TEXTURE_SAMPLE)};
    return spirv_compute(encoder, SpvOpColorAttachmentReadEXT, spirv_type(encoder, texture->type),
                         operands, operands[1] ? 2 : 1);
}

static spirv_id
query(struct encoder *encoder, const ssa_value *texture, SpvOp op, spirv_id source,
      spirv_id argument)
{
    spirv_require(encoder, SpvCapabilityImageQuery);
    return spirv_compute(encoder, op, spirv_type(encoder, texture->type),
                         (const uint32_t[]){source, argument}, argument ? 2 : 1);
}

spirv_id
spirv_texture(struct encoder *encoder, const ssa_value *texture)
{
    const ssa_value *source = operand_value(encoder, texture, SSA_TEXTURE_SAMPLER);
    spirv_id sampler = texture_operand(encoder, texture, SSA_TEXTURE_SAMPLER);
    struct level level = level_of(encoder, texture);
    switch (texture->op) {
    case IR_TEXTURE_FETCH:
        return read_texels(encoder, texture, SpvOpImageFetch, image_of(encoder, texture), level);
    case IR_TEXTURE_FRAGMENT:
    case IR_TEXTURE_FRAGMENT_MASK:
        spirv_require(encoder, SpvCapabilityFragmentMaskAMD);
        return read_texels(encoder, texture,
                           texture->op == IR_TEXTURE_FRAGMENT ? SpvOpFragmentFetchAMD
                                                              : SpvOpFragmentMaskFetchAMD,
                           image_of(encoder, texture), level);
    case IR_TEXTURE_FOOTPRINT:
        spirv_require(encoder, SpvCapabilityImageFootprintNV);
        return read_texels(encoder, texture, SpvOpImageSampleFootprintNV, sampler,
                           sampled_level(encoder, texture));
    case IR_TEXTURE_TEXEL:
        if (source->type->kind == IR_TYPE_ATTACHMENT)
            return read_attachment(encoder, texture);
        if (source->type->kind == IR_TYPE_IMAGE && !source->format)
            spirv_require(encoder, SpvCapabilityStorageImageReadWithoutFormat);
        if (level.lod)
            spirv_require(encoder, SpvCapabilityImageReadWriteLodAMD);
        return read_texels(encoder, texture, SpvOpImageRead, sampler, level);
    case IR_TEXTURE_SIZE:
        return query(encoder, texture, level.lod ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                     image_of(encoder, texture), level.lod);
    case IR_TEXTURE_QUERY_LOD:
        return query(encoder, texture, SpvOpImageQueryLod, sampler,
                     texture_operand(encoder, texture, SSA_TEXTURE_COORDINATE));
    case IR_TEXTURE_QUERY_LEVELS:
        return query(encoder, texture, SpvOpImageQueryLevels, image_of(encoder, texture), 0);
    case IR_TEXTURE_QUERY_SAMPLES:
        return query(encoder, texture, SpvOpImageQuerySamples, image_of(encoder, texture), 0);
    default:
        return (ir_is_gather(texture->op) ? gather : sample)(encoder, texture);
    }
}

enum {
    TEXEL_IMAGE,
    TEXEL_COORDINATE,
    TEXEL_SAMPLE /* or the level, if the image has one sample */
};

spirv_id
spirv_texel_pointer(struct encoder *encoder, const ssa_value *texel)
{
    /* Only now is the format known of an image that came as an argument. */
    const ssa_value *place = operand_value(encoder, texel, TEXEL_IMAGE);
    const char *fault = ir_atomic_format_fault(place->format, texel->type->rows);
    if (!place->type->is_multisampled && operand_id(encoder, texel, TEXEL_SAMPLE))
        fault = "an atomic takes no level of detail";
    if (fault)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place, "%s", fault);
    const struct encoded *image = &encoder->values[operand_of(encoder, texel, TEXEL_IMAGE)];
    spirv_id type = image->is_untyped ? spirv_untyped_pointer_type(encoder, SpvStorageClassImage)
                                      : spirv_pointer_type(encoder, SpvStorageClassImage,
                                                           spirv_type(encoder, texel->type));
    spirv_id sample = operand_id(encoder, texel, TEXEL_SAMPLE);
    const uint32_t operands[] = {spirv_type_variant(encoder, place->type, image->variant),
                                 image->id, operand_id(encoder, texel, TEXEL_COORDINATE),
                                 sample ? sample : spirv_word(encoder, 0)};
    /* Only a pointer that has no type needs the first. */
    spirv_id pointer = image->is_untyped ? spirv_compute(encoder, SpvOpUntypedImageTexelPointerEXT,
                                                         type, operands, COUNT_OF(operands))
                                         : spirv_compute(encoder, SpvOpImageTexelPointer, type,
                                                         operands + 1, COUNT_OF(operands) - 1);
    spirv_mark_nonuniform(encoder, pointer, operand_flags(encoder, texel, TEXEL_IMAGE));
    return pointer;
}

void
spirv_image_store(struct encoder *encoder, const ssa_value *texel, spirv_id value)
{
    if (!operand_value(encoder, texel, TEXEL_IMAGE)->format)
        spirv_require(encoder, SpvCapabilityStorageImageWriteWithoutFormat);
    spirv_id image = spirv_load(encoder, operand_of(encoder, texel, TEXEL_IMAGE)),
             sample = operand_id(encoder, texel, TEXEL_SAMPLE);
    struct coherence coherence =
        spirv_texel_coherence(encoder, operand_flags(encoder, texel, TEXEL_IMAGE), true);
    uint32_t base = encoder->scratch.count;
    spirv_append(encoder, &encoder->scratch,
                 WORDS(image, operand_id(encoder, texel, TEXEL_COORDINATE), value));
    bool is_level = sample && !operand_value(encoder, texel, TEXEL_IMAGE)->type->is_multisampled;
    if (is_level)
        spirv_require(encoder, SpvCapabilityImageReadWriteLodAMD);
    push_if_any(encoder, coherence.mask | (is_level ? SpvImageOperandsLodMask
                                           : sample ? SpvImageOperandsSampleMask
                                                    : 0U));
    push_if_any(encoder, sample);
    push_if_any(encoder, coherence.scope);
    spirv_emit_pushed(encoder, SECTION_BODY, SpvOpImageWrite, base);
}
