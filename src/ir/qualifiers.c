/* The names of qualifiers, built-in variables and image formats. */
#include "ir/qualifiers.h"

const char *
ir_precision_name(ir_precision precision)
{
    static const char names[][8] = {"", "lowp", "mediump", "highp"};
    return names[precision];
}

#define NAME(id, name, spirv) TERMINATED(name),

const char *
ir_flag_name(unsigned bit)
{
    static const char names[IR_FLAG_COUNT][24] = {IR_FLAGS(NAME)};
    return names[bit];
}

const char *
ir_layout_name(ir_layout layout)
{
    static const char names[IR_LAYOUT_COUNT][24] = {IR_LAYOUTS(NAME)};
    return names[layout];
}

#define X(id, name, type, length, built_in, capability, inputs, outputs) \
    [SYSTEM_VALUE_##id] = {TERMINATED(name), TERMINATED(type), length, inputs, outputs},
const ir_system_value_info ir_system_value_infos[SYSTEM_VALUE_COUNT] = {IR_SYSTEM_VALUES(X)};
#undef X

const char *
ir_system_value_name(ir_system_value value)
{
    return ir_system_value_infos[value].name;
}

static const struct {
    char name[16];
    bool is_extended;
} formats[IR_FORMAT_COUNT] = {
#define X(id, name, base, is_extended, spirv) [IR_FORMAT_##id] = {name, is_extended},
    IR_IMAGE_FORMATS(X)
#undef X
};

const char *
ir_image_format_name(ir_image_format format)
{
    return formats[format].name;
}

bool
ir_image_format_is_extended(ir_image_format format)
{
    return formats[format].is_extended;
}

const char *
ir_atomic_format_fault(ir_image_format format, unsigned components)
{
    if (components > 1)
        return format == (components == 2 ? IR_FORMAT_RG16F : IR_FORMAT_RGBA16F)
                   ? NULL
                   : "an atomic needs an image of format rg16f for an 'f16vec2', and rgba16f for "
                     "an 'f16vec4'";
    bool is_atomic = format == IR_FORMAT_R32I || format == IR_FORMAT_R32UI ||
                     format == IR_FORMAT_R32F || format == IR_FORMAT_R64I ||
                     format == IR_FORMAT_R64UI;
    return is_atomic ? NULL : "an atomic needs an image of format r32i, r32ui, r32f, r64i or r64ui";
}
