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
    return op <= IR_TEXTURE_TEXEL && op != IR_TEXTURE_SAMPLE_PROJECTED &&
           !(sampler->class_bits & ATTACHMENTS) && sampler->dimension != IR_DIM_1D &&
           sampler->dimension != IR_DIM_BUFFER;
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
    default:
        return ir_vector_type(sampler->sampled,
                              sampler->is_shadow && op != IR_TEXTURE_GATHER ? 1 : 4);
    }
}

const ir_type *
ir_texture_coordinate_type(ir_texture_op op, const ir_type *sampler)
{
    unsigned size = ir_dimension_size(sampler);
    switch (op) {
    case IR_TEXTURE_SAMPLE:
    case IR_TEXTURE_GATHER:
        return ir_vector_type(IR_BASE_FLOAT, size + sampler->is_arrayed);
    case IR_TEXTURE_SAMPLE_PROJECTED:
        return ir_vector_type(IR_BASE_FLOAT, size + 1);
    case IR_TEXTURE_QUERY_LOD:
        return ir_vector_type(IR_BASE_FLOAT, size);
    case IR_TEXTURE_FETCH:
    case IR_TEXTURE_TEXEL:
        if (sampler->class_bits & ATTACHMENTS)
            return NULL;
        /* An array of cubes counts its layers and faces in one number. */
        return ir_vector_type(IR_BASE_INT, MIN(size + sampler->is_arrayed, 3));
    default:
        return NULL;
    }
}
