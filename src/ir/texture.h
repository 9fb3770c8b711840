/* The types that a texture operation takes and gives. */
#pragma once

#include "ir/node.h"

/* Whether the operation applies to such a sampler, texture, image or attachment at all. */
bool ir_texture_applies(ir_texture_op op, const ir_type *sampler);
const ir_type *ir_texture_result_type(ir_texture_op op, const ir_type *sampler);
/* NULL if it takes no coordinate. */
const ir_type *ir_texture_coordinate_type(ir_texture_op op, const ir_type *sampler);
/* Whether it has levels of detail. */
bool ir_is_mipmapped(const ir_type *sampler);
/* Whether it is an image whose shape could have them, for GL_AMD_shader_image_load_store_lod. */
bool ir_is_image_with_levels(const ir_type *image);
/* Whether it works out a level of detail from the neighbouring invocations. */
bool ir_takes_derivatives(const ir_shader *shader, const ir_texture *texture);

static inline bool
ir_is_gather(ir_texture_op op)
{
    return op >= IR_TEXTURE_GATHER && op <= IR_TEXTURE_GATHER_TALL;
}

/* A footprint is a struct: whether only one level is read, and then these members. */
enum { IR_FOOTPRINT_MEMBERS = 5 };

ir_field ir_footprint_member(unsigned dimensions, unsigned index);

/* A sparse lookup gives a struct of these: an int that says what was resident, and the texel. */
enum { IR_SPARSE_CODE, IR_SPARSE_TEXEL };

static inline bool
ir_is_sparse(const ir_texture *texture)
{
    return ir_is_struct(texture->base.type) && texture->op != IR_TEXTURE_FOOTPRINT;
}

bool ir_can_be_sparse(ir_texture_op op, const ir_type *sampler);

/* Whether a uniform of this type can have IR_FLAG_TILE_ATTACHMENT. */
bool ir_can_be_tile_attachment(const ir_type *type);

/*
 * GL_AMD_gpu_shader_half_float_fetch: f16sampler2D and its kin. Vulkan has no such images, so each
 * is that of floats to all but the checker, which converts the texels.
 */
static inline bool
ir_has_half_texels(const ir_type *opaque)
{
    return opaque->keyword[0] == 'f';
}

/* 2D samplers of an image that is not GL's own. The second leaves its texels as Y, U and V. */
extern const ir_type ir_external_sampler, ir_external_yuv_sampler;

static inline bool
ir_is_external(const ir_type *type)
{
    return type == &ir_external_sampler || type == &ir_external_yuv_sampler;
}
