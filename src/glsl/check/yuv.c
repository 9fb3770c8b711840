/* Colour standards, the conversions between RGB and YUV, and layout(yuv): GL_EXT_YUV_target. */
#include "glsl/check/yuv.h"
#include "glsl/builtins/yuv.h"
#include "glsl/check/scope.h"

RARE_FILE

struct symbol *
declare_yuv_word(struct checker *checker, struct atom *name, source_place place)
{
    static const ir_scalar standards[] = {{YUV_601}, {YUV_601_FULL_RANGE}, {YUV_709}};
    enum yuv_standard standard = ((const struct keyword *)name->meaning)->value;
    struct symbol *symbol =
        bind_builtin(checker, name, standard == YUV_STANDARD_COUNT ? SYMBOL_TYPE : SYMBOL_CONSTANT);
    if (symbol->kind == SYMBOL_TYPE)
        symbol->type = &yuv_standard_type;
    else
        symbol->constant =
            ir_build_constant(builder_at(checker, place), &yuv_standard_type, &standards[standard]);
    return symbol;
}

static bool
holds_standard(const ir_type *type)
{
    type = ir_without_arrays(type);
    bool holds = type == &yuv_standard_type;
    for (uint32_t i = 0; !holds && ir_is_struct(type) && i < type->length; i++)
        holds = holds_standard(type->fields[i].type);
    return holds;
}

/* 4.1: it can only be assigned and passed. */
bool
refuses_yuv_standard(struct checker *checker, const ir_type *type, source_place place,
                     const char *what)
{
    if (!HAS(checker, FEATURE_YUV_TARGET) || !holds_standard(type))
        return false;
    ERROR(checker, INVALID_TYPE, place, "a 'yuvCscStandardEXT' cannot be %s", what);
    return true;
}

/* ---- The conversions of ITU-R BT.601 and BT.709, for samples of 8 bits */

enum coefficients { WEIGHTS, SCALES, OFFSETS };

/* (Y, U, V) is (luma, blue - luma, red - luma) * scales + offsets, where luma is RGB . weights. */
static ir_rvalue *
coefficients_of(ir_builder *builder, enum yuv_standard standard, enum coefficients which)
{
    double red = standard == YUV_709 ? 0.2126 : 0.299, blue = standard == YUV_709 ? 0.0722 : 0.114;
    bool is_full = standard == YUV_601_FULL_RANGE;
    double luma = is_full ? 1 : 219.0 / 255, chroma = is_full ? 1 : 224.0 / 255;
    const double rows[][3] = {[WEIGHTS] = {red, 1 - red - blue, blue},
                              [SCALES] = {luma, chroma / 2 / (1 - blue), chroma / 2 / (1 - red)},
                              [OFFSETS] = {is_full ? 0 : 16.0 / 255, 128.0 / 255, 128.0 / 255}};
    ir_list parts = {0};
    for (unsigned i = 0; i < 3; i++)
        ir_append(&parts, ir_build_number(builder, ir_scalar_type(IR_BASE_FLOAT), rows[which][i]));
    return ir_build_construct(builder, ir_vector_type(IR_BASE_FLOAT, 3), parts);
}

/* This folds, unless the standard is only known at run time. */
static ir_rvalue *
pick(ir_builder *builder, const ir_rvalue *standard, enum coefficients which)
{
    ir_rvalue *picked = coefficients_of(builder, YUV_601, which);
    for (enum yuv_standard other = YUV_601 + 1; other < YUV_STANDARD_COUNT; other++)
        picked = IR_BUILD(builder, SELECT,
                          IR_BUILD(builder, EQUAL, ir_reuse(builder, standard),
                                   ir_build_int(builder, (int32_t)other)),
                          coefficients_of(builder, other, which), picked);
    return picked;
}

static ir_rvalue *
component(ir_builder *builder, const ir_rvalue *vector, unsigned index)
{
    return ir_build_part(builder, ir_reuse(builder, vector), index);
}

static ir_rvalue *
vec3_of(ir_builder *builder, ir_rvalue *x, ir_rvalue *y, ir_rvalue *z)
{
    ir_list parts = {0};
    ir_append(&parts, x);
    ir_append(&parts, y);
    ir_append(&parts, z);
    return ir_build_construct(builder, ir_vector_type(IR_BASE_FLOAT, 3), parts);
}

static ir_rvalue *
to_differences(ir_builder *builder, ir_rvalue *rgb, ir_rvalue *weights)
{
    ir_rvalue *luma = ir_keep(builder, IR_BUILD(builder, DOT, ir_reuse(builder, rgb), weights));
    return vec3_of(builder, luma,
                   IR_BUILD(builder, SUB, component(builder, rgb, 2), ir_reuse(builder, luma)),
                   IR_BUILD(builder, SUB, component(builder, rgb, 0), ir_reuse(builder, luma)));
}

/* The weighted differences of the three colours from luma add up to 0, which gives green. */
static ir_rvalue *
from_differences(ir_builder *builder, ir_rvalue *differences, ir_rvalue *weights)
{
    ir_rvalue *others = IR_BUILD(
        builder, ADD,
        IR_BUILD(builder, MUL, component(builder, differences, 2), component(builder, weights, 0)),
        IR_BUILD(builder, MUL, component(builder, differences, 1), component(builder, weights, 2)));
    ir_rvalue *green =
        IR_BUILD(builder, DIV, IR_BUILD(builder, NEG, others), component(builder, weights, 1));
    return IR_BUILD(builder, ADD,
                    vec3_of(builder, component(builder, differences, 2), green,
                            component(builder, differences, 1)),
                    component(builder, differences, 0));
}

ir_rvalue *
call_yuv_conversion(ir_builder *builder, bool to_yuv, ir_rvalue *color, ir_rvalue *standard)
{
    standard = ir_keep(builder, ir_build_part(builder, standard, 0));
    ir_rvalue *weights = ir_keep(builder, pick(builder, standard, WEIGHTS));
    ir_rvalue *scales = pick(builder, standard, SCALES),
              *offsets = pick(builder, standard, OFFSETS);
    if (to_yuv)
        return IR_BUILD(builder, ADD,
                        IR_BUILD(builder, MUL,
                                 to_differences(builder, ir_keep(builder, color), weights), scales),
                        offsets);
    ir_rvalue *differences = IR_BUILD(builder, DIV, IR_BUILD(builder, SUB, color, offsets), scales);
    return from_differences(builder, ir_keep(builder, differences), weights);
}

/* ---- layout(yuv) */

void
declare_yuv_output(struct checker *checker, const struct qualifiers *qualifiers)
{
    if (qualifiers->ir.layouts_given)
        ERROR(checker, CONFLICTING_LAYOUT, qualifiers->place,
              "'yuv' does not go with another layout qualifier");
    set_property_at(checker, IR_PROPERTY_YUV_OUTPUT, qualifiers->place);
}

void
check_yuv_output_is_alone(struct checker *checker)
{
    if (!checker->shader->has_property[IR_PROPERTY_YUV_OUTPUT])
        return;
    const struct symbol *depth = atom_of(checker->atoms, "gl_FragDepth")->symbol;
    if (depth && depth->is_written)
        ERROR(checker, CONFLICTING_USE, depth->variable->base.place,
              "a shader with a 'yuv' output cannot write gl_FragDepth");
    uint32_t colors = 0;
    IR_FOR_EACH_AS (ir_variable, variable, &checker->shader->globals) {
        if (variable->mode != IR_MODE_OUTPUT || variable->qualifiers.system_value)
            continue;
        colors += ir_element_count(variable->type);
        if (colors > 1)
            ERROR(checker, CONFLICTING_USE, variable->base.place,
                  "a shader with a 'yuv' output has no other colour");
    }
}
