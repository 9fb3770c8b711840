/*
 * GL_ARB_bindless_texture. A handle keeps its opaque type, and the shader gets a property that lets
 * such types be stored. It can then be checked, linked and reflected; link/check_target.c refuses
 * it before a backend would see it.
 */
#include "glsl/check/handles.h"
#include "glsl/check/calls.h"

RARE_FILE

/* 4.1.7 */
bool
use_as_handles(struct checker *checker, const ir_type *type, source_place place)
{
    if (!HAS(checker, FEATURE_BINDLESS) || type->contains & IR_OPAQUES & ~IR_HANDLES)
        return false;
    set_property_at(checker, IR_PROPERTY_HANDLES, place);
    return true;
}

/* 5.4.1 */
ir_rvalue *
convert_handle(struct checker *checker, const ir_type *type, const struct arguments *arguments,
               source_place place)
{
    if (arguments->count != 1)
        return NULL;
    ir_rvalue *value = arguments->items[0].value;
    const ir_type *handle = ir_is_opaque(type) ? type : value->type,
                  *other = ir_is_opaque(type) ? value->type : type;
    if ((other != handle && other != ir_vector_type(IR_BASE_UINT, 2)) || !ir_is_opaque(handle) ||
        !use_as_handles(checker, handle, place))
        return NULL;
    checker->run_time_uses++;
    if (other == handle)
        return value;
    /* Not by the builder, which would fold it. */
    ir_construct *construct = ir_construct_new(checker->arena, place);
    construct->base.type = type;
    construct->base.precision = IR_PRECISION_HIGH;
    ir_append(&construct->parts, value);
    ir_stand_on(&construct->base, value);
    return &construct->base;
}

static const struct {
    ir_type_kind kind;
    ir_property bindless, bound;
    char noun[8];
} styles[] = {{IR_TYPE_SAMPLER, IR_PROPERTY_BINDLESS_SAMPLER, IR_PROPERTY_BOUND_SAMPLER, "sampler"},
              {IR_TYPE_IMAGE, IR_PROPERTY_BINDLESS_IMAGE, IR_PROPERTY_BOUND_IMAGE, "image"}};

void
set_binding_defaults(struct checker *checker, const struct qualifiers *given)
{
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if ((given->bindless | given->bound) & BIT(styles[i].kind))
            set_property_at(checker,
                            given->bindless & BIT(styles[i].kind) ? styles[i].bindless
                                                                  : styles[i].bound,
                            given->place);
    }
    checker->bindless_kinds = (checker->bindless_kinds | given->bindless) & ~given->bound;
}

/* 4.4.6 */
void
check_binding_style(struct checker *checker, const struct qualifiers *given, const ir_type *type,
                    source_place place)
{
    ir_class kinds = type->contains >> IR_FIRST_KIND_BIT;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if ((given->bindless | given->bound) & BIT(styles[i].kind) & ~kinds)
            ERROR(checker, INVALID_LAYOUT, given->place,
                  "only a uniform that holds %ss takes this layout", styles[i].noun);
    }
    if (kinds & (checker->bindless_kinds | given->bindless) & ~given->bound)
        set_property_at(checker, IR_PROPERTY_BINDLESS_UNIFORMS, place);
}
