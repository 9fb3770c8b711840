/* Whether a texture operation has the operands and the type that its sampler asks for. */
#include "ir/texture.h"
#include "visitors/validate.h"

RARE_FILE

/* `type` is NULL where the slot must be empty. */
static bool
slot_fits(const ir_rvalue *slot, const ir_type *type, bool is_optional)
{
    return slot ? slot->type == type : !type || is_optional;
}

static bool
offset_fits(const ir_texture *texture)
{
    const ir_type *sampler = texture->sampler->type, *type = texture->offset->type;
    if (texture->op == IR_TEXTURE_GATHER && ir_is_array(type) && type->length == 4)
        type = type->element;
    return texture->op <= IR_TEXTURE_GATHER_TALL && sampler->dimension != IR_DIM_CUBE &&
           type == ir_vector_type(IR_BASE_INT, ir_dimension_size(sampler));
}

static bool
level_fits(const ir_texture *texture)
{
    const ir_type *sampler = texture->sampler->type;
    const ir_type *level = ir_is_mipmapped(sampler) ? ir_scalar_type(IR_BASE_FLOAT) : NULL;
    if (texture->op == IR_TEXTURE_GATHER) {
        if (texture->ddx || texture->min_lod ||
            (sampler->is_shadow && (texture->bias || texture->lod)))
            return false;
    } else if (texture->op > IR_TEXTURE_SAMPLE_PROJECTED && texture->op != IR_TEXTURE_FOOTPRINT) {
        bool takes_level = (texture->op == IR_TEXTURE_FETCH || texture->op == IR_TEXTURE_SIZE) &&
                           ir_is_mipmapped(sampler);
        bool may_have_level = texture->op == IR_TEXTURE_TEXEL && ir_is_image_with_levels(sampler);
        return !texture->bias && !texture->ddx && !texture->ddy && !texture->min_lod &&
               slot_fits(texture->lod,
                         takes_level || may_have_level ? ir_scalar_type(IR_BASE_INT) : NULL,
                         may_have_level);
    }
    const ir_type *gradient =
        texture->ddx ? ir_vector_type(IR_BASE_FLOAT, ir_dimension_size(sampler)) : NULL;
    return (texture->bias != NULL) + (texture->lod != NULL) + (texture->ddx != NULL) <= 1 &&
           slot_fits(texture->bias, level, true) && slot_fits(texture->lod, level, true) &&
           slot_fits(texture->min_lod, texture->lod ? NULL : level, true) &&
           slot_fits(texture->ddx, gradient, false) && slot_fits(texture->ddy, gradient, false);
}

static bool
sparse_result_fits(const ir_texture *texture)
{
    const ir_type *type = texture->base.type, *sampler = texture->sampler->type;
    return ir_can_be_sparse(texture->op, sampler) && !type->is_block && type->length == 2 &&
           type->fields[IR_SPARSE_CODE].type == ir_scalar_type(IR_BASE_INT) &&
           type->fields[IR_SPARSE_TEXEL].type == ir_texture_result_type(texture->op, sampler);
}

static bool
footprint_fits(const ir_texture *texture)
{
    const ir_type *type = texture->base.type;
    bool fits = ir_is_struct(type) && !type->is_block && type->length == 1 + IR_FOOTPRINT_MEMBERS &&
                type->fields->type == ir_scalar_type(IR_BASE_BOOL);
    for (unsigned i = 0; fits && i < IR_FOOTPRINT_MEMBERS; i++)
        fits = type->fields[1 + i].type ==
               ir_footprint_member(ir_dimension_size(texture->sampler->type), i).type;
    return fits;
}

/* What `sample` and `component` are depends on the operation. */
static bool
selectors_fit(const ir_texture *texture)
{
    const ir_type *sampler = texture->sampler->type, *integer = ir_scalar_type(IR_BASE_INT);
    bool is_attachment = sampler->kind == IR_TYPE_ATTACHMENT;
    if (texture->op == IR_TEXTURE_FOOTPRINT)
        return slot_fits(texture->component, integer, false) &&
               slot_fits(texture->sample, ir_scalar_type(IR_BASE_BOOL), false) &&
               ir_is_constant_leaf(texture->sample) &&
               !(texture->ddx && sampler->dimension == IR_DIM_3D);
    const ir_type *sample =
        texture->op == IR_TEXTURE_FRAGMENT ? ir_scalar_type(IR_BASE_UINT)
        : (texture->op <= IR_TEXTURE_TEXEL && sampler->is_multisampled) || is_attachment ? integer
                                                                                         : NULL;
    return slot_fits(texture->sample, sample, is_attachment) &&
           slot_fits(texture->component,
                     ir_is_gather(texture->op) && !sampler->is_shadow ? integer : NULL, false) &&
           (!texture->component || ir_is_constant_leaf(texture->component));
}

const char *
ir_texture_fault(const ir_shader *shader, const ir_texture *texture)
{
    const ir_type *sampler = texture->sampler->type;
    ir_texture_op op = texture->op;
    if (!ir_is_opaque(sampler) || !ir_texture_applies(op, sampler))
        return "the operation does not apply to this sampler";
    if (op == IR_TEXTURE_FOOTPRINT ? !footprint_fits(texture)
        : ir_is_sparse(texture)    ? !sparse_result_fits(texture)
                                   : texture->base.type != ir_texture_result_type(op, sampler))
        return "the operation does not give this type";
    ir_stages with_levels = op == IR_TEXTURE_GATHER ? IN_FRAGMENT : WITH_DERIVATIVES;
    if (!ir_stage_in(shader->stage, with_levels) && (texture->bias || op == IR_TEXTURE_QUERY_LOD))
        return ir_stage_fault(shader, with_levels);
    bool fits =
        slot_fits(texture->coordinate, ir_texture_coordinate_type(op, sampler), false) &&
        slot_fits(texture->comparator,
                  op <= IR_TEXTURE_TEXEL && sampler->is_shadow ? ir_scalar_type(IR_BASE_FLOAT)
                                                               : NULL,
                  false) &&
        selectors_fit(texture) && level_fits(texture) && (!texture->offset || offset_fits(texture));
    return fits ? NULL : "its operands do not fit the sampler";
}
