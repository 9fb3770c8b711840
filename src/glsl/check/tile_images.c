/* Variables that read the framebuffer: GL_EXT_shader_tile_image and GL_QCOM_tile_shading. */
#include "glsl/check/interface.h"
#include "ir/texture.h"

RARE_FILE

/* GL_EXT_shader_tile_image, 4.3.x and 4.4.x */
static const char *
tile_image_fault(const struct checker *checker, const struct qualifiers *qualifiers,
                 const ir_type *type)
{
    if (ir_without_arrays(type)->kind != IR_TYPE_ATTACHMENT)
        return "only an attachment can be 'tileImageEXT'";
    if (type->depth > 1)
        return "Vulkan has no arrays of arrays of resources";
    if (ir_is_unsized(type))
        return "an array of tile images needs a size";
    if (!ir_has_layout(&qualifiers->ir, IR_LAYOUT_LOCATION))
        return qualifiers->has_bad_layout ? NULL : "a tile image needs a 'location'";
    return qualifiers->ir.layout[IR_LAYOUT_LOCATION] + ir_element_count(type) >
                   LIMIT_OF(checker, MaxDrawBuffers)
               ? "it runs past the last colour attachment"
               : NULL;
}

void
check_tile_image(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
                 source_place place, const char *name)
{
    const char *fault = tile_image_fault(checker, qualifiers, type);
    if (fault)
        ERROR(checker, INVALID_INTERFACE, place, "'%s': %s", name, fault);
}

static bool
share_a_location(const ir_variable *a, const ir_variable *b)
{
    uint64_t first = a->qualifiers.layout[IR_LAYOUT_LOCATION],
             second = b->qualifiers.layout[IR_LAYOUT_LOCATION];
    return ir_has_layout(&a->qualifiers, IR_LAYOUT_LOCATION) &&
           ir_has_layout(&b->qualifiers, IR_LAYOUT_LOCATION) &&
           first < second + ir_element_count(b->type) && second < first + ir_element_count(a->type);
}

/* 4.1.7.x and 4.4.x */
static const char *
conflict_of(const ir_variable *image, const ir_variable *other)
{
    const ir_type *texel = ir_without_arrays(image->type), *type = ir_without_arrays(other->type);
    if (type->kind == IR_TYPE_SUBPASS)
        return "a shader cannot have both tile images and subpass inputs";
    if (!share_a_location(image, other))
        return NULL;
    if (other->mode == IR_MODE_TILE_IMAGE)
        return "they have the same location";
    return other->mode == IR_MODE_OUTPUT && ir_base_of_32_bits(type->base) != texel->sampled
               ? "they have the same location, but other kinds of number"
               : NULL;
}

void
match_tile_images(struct checker *checker, const ir_variable *variable)
{
    IR_FOR_EACH_AS (ir_variable, other, &checker->shader->globals) {
        const char *conflict = other == variable                      ? NULL
                               : other->mode == IR_MODE_TILE_IMAGE    ? conflict_of(other, variable)
                               : variable->mode == IR_MODE_TILE_IMAGE ? conflict_of(variable, other)
                                                                      : NULL;
        spend_steps(checker->diagnostics, variable->base.place, 1);
        if (conflict) {
            ERROR(checker, CONFLICTING_LAYOUT, variable->base.place, "'%s' and '%s': %s",
                  variable->name, other->name, conflict);
            return;
        }
    }
}

/* GL_QCOM_tile_shading, 4.4.X */
void
check_tile_attachment(struct checker *checker, const struct qualifiers *qualifiers,
                      const ir_type *type, source_place place, const char *name)
{
    if (!ir_can_be_tile_attachment(type))
        ERROR(checker, INVALID_TYPE, place,
              "'%s': only an image, a texture or a sampler in 2D can be a tile attachment", name);
    if (qualifiers->is_in_heap)
        ERROR(checker, INVALID_INTERFACE, place,
              "'%s': a tile attachment cannot be in a descriptor heap", name);
    set_property_at(checker, IR_PROPERTY_TILE_ATTACHMENTS, place);
}
