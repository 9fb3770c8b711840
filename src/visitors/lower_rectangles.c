/* Vulkan has no rectangle textures. A 2D one stands in, with coordinates divided by its size. */
#include "ir/walker.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

static bool
is_rectangle(const ir_type *type)
{
    return ir_is_opaque(type) && type->dimension == IR_DIM_RECT;
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    if (is_rectangle(inner)) {
        const char *word = strstr(inner->keyword, "Rect");
        const char *name = arena_format(walker->arena, "%.*s%s", (int)(word - inner->keyword),
                                        inner->keyword, word + strlen("Rect"));
        variable->type =
            ir_with_element(&walker->shader->types, variable->type, ir_type_named(name));
        *(bool *)walker->state = true;
    }
    return IR_VISIT_CONTINUE;
}

/* A projected coordinate keeps its divisor. */
static ir_rvalue *
normalized(ir_builder *builder, const ir_texture *texture, ir_rvalue *texels)
{
    ir_texture *query = ir_texture_new(builder->arena, builder->place);
    query->op = IR_TEXTURE_SIZE;
    query->sampler = ir_clone(builder->shader, texture->sampler);
    query->lod = ir_build_int(builder, 0);
    ir_rvalue *size = ir_build_convert(builder, ir_finish_texture(query), IR_BASE_FLOAT);
    if (texels->type != size->type) {
        ir_list parts = {0};
        ir_append(&parts, size);
        ir_append(&parts, ir_build_number(builder, ir_scalar_type(IR_BASE_FLOAT), 1));
        size = ir_build_construct(builder, texels->type, parts);
    }
    return IR_BUILD(builder, DIV, texels, size);
}

/* The dereferences have their old types until the walk is over. */
static ir_visit_status
leave_texture(ir_walker *walker, ir_texture *texture)
{
    if (!is_rectangle(texture->sampler->type) || texture->sampler->type->kind == IR_TYPE_IMAGE)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, texture->base.base.place);
    if (texture->op == IR_TEXTURE_FETCH || texture->op == IR_TEXTURE_SIZE) {
        texture->lod = ir_build_int(&builder, 0);
        return IR_VISIT_CONTINUE;
    }
    texture->coordinate = normalized(&builder, texture, texture->coordinate);
    if (texture->ddx) {
        texture->ddx = normalized(&builder, texture, texture->ddx);
        texture->ddy = normalized(&builder, texture, texture->ddy);
    }
    return IR_VISIT_CONTINUE;
}

void
ir_lower_rectangles(ir_shader *shader)
{
    static const ir_hierarchical_visitor declarations = {.enter_variable = enter_variable,
                                                         .skips_rvalues = true};
    static const ir_hierarchical_visitor uses = {.leave_texture = leave_texture};
    bool has_rectangles = false;
    ir_walk(shader, shader, &declarations, &has_rectangles);
    if (has_rectangles) {
        ir_walk(shader, shader, &uses, NULL);
        ir_refresh_types(shader);
    }
}
