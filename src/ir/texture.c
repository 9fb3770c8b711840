/* The size of a coordinate and the type of a result follow from the sampler (GLSL 4.60, 8.9). */
#include "ir/texture.h"

/* These are read where the fragment is. */
#define ATTACHMENTS (IR_ANY(SUBPASS) | IR_ANY(ATTACHMENT))

bool
ir_is_mipmapped(const ir_type *sampler)
{
    return (sampler->kind == IR_TYPE_SAMPLER || sampler->kind == IR_TYPE_TEXTURE) &&
           !sampler->is_multisampled && sampler->dimension != IR_DIM_RECT &&
           sampler->dimension != IR_DIM_BUFFER;
}

bool
ir_is_image_with_levels(const ir_type *image)
{
    return image->kind == IR_TYPE_IMAGE && !image->is_multisampled &&
           image->dimension <= IR_DIM_CUBE;
}

bool
ir_takes_derivatives(const ir_shader *shader, const ir_texture *texture)
{
    if (texture->lod || texture->ddx)
        return false;
    if (texture->op == IR_TEXTURE_GATHER)
        return texture->bias || shader->has_property[IR_PROPERTY_GATHER_LEVELS];
    return texture->op <= IR_TEXTURE_SAMPLE_PROJECTED || texture->op == IR_TEXTURE_QUERY_LOD ||
           texture->op == IR_TEXTURE_FOOTPRINT;
}

/* GL_NV_shader_texture_footprint, 8.9.X */
ir_field
ir_footprint_member(unsigned dimensions, unsigned index)
{
    static const struct {
        char name[12];
        uint8_t rows; /* 0 for as many as the texture has dimensions */
    } members[IR_FOOTPRINT_MEMBERS] = {
        {"anchor", 0}, {"offset", 0}, {"mask", 2}, {"lod", 1}, {"granularity", 1}};
    return (ir_field){.name = members[index].name,
                      .type = ir_vector_type(IR_BASE_UINT, members[index].rows ? members[index].rows
                                                                               : dimensions),
                      .qualifiers.precision = IR_PRECISION_HIGH};
}

bool
ir_texture_applies(ir_texture_op op, const ir_type *sampler)
{
    bool is_texture = sampler->kind == IR_TYPE_SAMPLER || sampler->kind == IR_TYPE_TEXTURE;
    bool is_image = sampler->kind == IR_TYPE_IMAGE;
    bool filters = sampler->kind == IR_TYPE_SAMPLER && !sampler->is_multisampled &&
                   sampler->dimension != IR_DIM_BUFFER;
    switch (op) {
    case IR_TEXTURE_SAMPLE:
        return filters;
    case IR_TEXTURE_SAMPLE_PROJECTED:
        return filters && !sampler->is_arrayed && sampler->dimension != IR_DIM_CUBE;
    case IR_TEXTURE_FETCH:
        return is_texture && !sampler->is_shadow && sampler->dimension != IR_DIM_CUBE;
    case IR_TEXTURE_GATHER:
        return filters && sampler->dimension != IR_DIM_1D && sampler->dimension != IR_DIM_3D;
    case IR_TEXTURE_GATHER_ROW:
    case IR_TEXTURE_GATHER_DIAMOND:
    case IR_TEXTURE_GATHER_WIDE:
    case IR_TEXTURE_GATHER_TALL:
        return filters && !sampler->is_shadow && sampler->dimension == IR_DIM_2D;
    case IR_TEXTURE_FRAGMENT:
    case IR_TEXTURE_FRAGMENT_MASK:
        return sampler->is_multisampled && (is_texture || sampler->kind == IR_TYPE_SUBPASS);
    case IR_TEXTURE_FOOTPRINT:
        return filters && !sampler->is_shadow && !sampler->is_arrayed &&
               (sampler->dimension == IR_DIM_2D || sampler->dimension == IR_DIM_3D);
    case IR_TEXTURE_TEXEL:
        return is_image || sampler->class_bits & ATTACHMENTS;
    case IR_TEXTURE_SIZE:
        return is_texture || is_image;
    case IR_TEXTURE_QUERY_LOD:
        return filters && ir_is_mipmapped(sampler);
    case IR_TEXTURE_QUERY_LEVELS:
        return ir_is_mipmapped(sampler);
    default:
        return (is_texture || is_image) && sampler->is_multisampled;
    }
}

/* GL_ARB_sparse_texture2, 8.9.2 */
bool
ir_can_be_sparse(ir_texture_op op, const ir_type *sampler)
{
    return (op <= IR_TEXTURE_GATHER || op == IR_TEXTURE_TEXEL) &&
           op != IR_TEXTURE_SAMPLE_PROJECTED && !(sampler->class_bits & ATTACHMENTS) &&
           sampler->dimension != IR_DIM_1D && sampler->dimension != IR_DIM_BUFFER;
}

bool
ir_can_be_tile_attachment(const ir_type *type)
{
    type = ir_without_arrays(type);
    return type->kind == IR_TYPE_SAMPLER_STATE ||
           (type->class_bits & (IR_ANY(SAMPLER) | IR_ANY(TEXTURE) | IR_ANY(IMAGE)) &&
            type->dimension == IR_DIM_2D);
}

const ir_type *
ir_texture_result_type(ir_texture_op op, const ir_type *sampler)
{
    switch (op) {
    case IR_TEXTURE_SIZE: {
        unsigned extents = sampler->dimension == IR_DIM_CUBE ? 2 : ir_dimension_size(sampler);
        return ir_vector_type(IR_BASE_INT, extents + sampler->is_arrayed);
    }
    case IR_TEXTURE_QUERY_LOD:
        return ir_vector_type(IR_BASE_FLOAT, 2);
    case IR_TEXTURE_QUERY_LEVELS:
    case IR_TEXTURE_QUERY_SAMPLES:
        return ir_scalar_type(IR_BASE_INT);
    case IR_TEXTURE_FRAGMENT_MASK:
        return ir_scalar_type(IR_BASE_UINT);
    case IR_TEXTURE_FOOTPRINT: /* the first member of its struct */
        return ir_scalar_type(IR_BASE_BOOL);
    default:
        return ir_vector_type(sampler->sampled,
                              sampler->is_shadow && op != IR_TEXTURE_GATHER ? 1 : 4);
    }
}

const ir_type *
ir_texture_coordinate_type(ir_texture_op op, const ir_type *sampler)
{
    unsigned size = ir_dimension_size(sampler);
    switch (ir_is_gather(op) ? IR_TEXTURE_GATHER : op) {
    case IR_TEXTURE_SAMPLE:
    case IR_TEXTURE_GATHER:
    case IR_TEXTURE_FOOTPRINT:
        return ir_vector_type(IR_BASE_FLOAT, size + sampler->is_arrayed);
    case IR_TEXTURE_SAMPLE_PROJECTED:
        return ir_vector_type(IR_BASE_FLOAT, size + 1);
    case IR_TEXTURE_QUERY_LOD:
        return ir_vector_type(IR_BASE_FLOAT, size);
    case IR_TEXTURE_FETCH:
    case IR_TEXTURE_TEXEL:
    case IR_TEXTURE_FRAGMENT:
    case IR_TEXTURE_FRAGMENT_MASK:
        if (sampler->class_bits & ATTACHMENTS)
            return NULL;
        /* An array of cubes counts its layers and faces in one number. */
        return ir_vector_type(IR_BASE_INT, MIN(size + sampler->is_arrayed, 3));
    default:
        return NULL;
    }
}
