/* --reflect: a result's resources as JSON. docs/reflection.md describes the format. */
#include "reflection.h"

#include <inttypes.h>
#include <math.h>

enum { REFLECTION_VERSION = 1 };

/* By glir_interface and by glir_property. */
static const char *const interface_names[] = {
    "uniforms",
    "uniform_blocks",
    "atomic_counter_buffers",
    "inputs",
    "outputs",
    "buffer_variables",
    "storage_blocks",
    "feedback_varyings",
    "feedback_buffers",
    "subroutines",
    "subroutine_uniforms",
    "default_blocks",
    "specialization_constants",
    "unused_uniforms",
};
static const char *const property_names[] = {
    "gl_type",
    "array_size",
    "stages",
    "location",
    "location_component",
    "location_index",
    "is_per_patch",
    "binding",
    "data_size",
    "block_index",
    "buffer_index",
    "offset",
    "array_stride",
    "matrix_stride",
    "is_row_major",
    "top_level_array_size",
    "top_level_array_stride",
    "feedback_stride",
    "index",
    "is_built_in",
    "is_push_constant",
    "code_location",
    "code_set",
    "code_binding",
    "code_element",
    "code_offset",
    "code_array_stride",
    "code_matrix_stride",
    "code_vertex_local",
    "code_fragment_local",
    "is_per_primitive",
    "code_stream",
};

static void
format_stages(unsigned stages, struct buffer *out)
{
    const char *comma = "";
    buffer_add(out, "[");
    FOR_EACH_STAGE (stage) {
        if (stages >> stage & 1) {
            buffer_format(out, "%s\"%s\"", comma, glir_stage_ending(stage));
            comma = ", ";
        }
    }
    buffer_add(out, "]");
}

/* JSON has no number for an infinity or a NaN. */
static void
format_real(double value, int digits, struct buffer *out)
{
    if (isfinite(value))
        buffer_format(out, "%.*g", digits, value);
    else
        buffer_add(out, isnan(value) ? "\"nan\"" : value < 0 ? "\"-inf\"" : "\"inf\"");
}

/* Returns its size. */
static size_t
format_component(const char *type, const char *bytes, struct buffer *out)
{
    enum { FLOAT_DIGITS = 9, DOUBLE_DIGITS = 17 };
    union {
        float f;
        double d;
        int32_t i;
        uint32_t u;
        int64_t i64;
        uint64_t u64;
    } value = {0};
    bool is_wide = type[0] == 'd' || strstr(type, "64");
    size_t size = is_wide ? sizeof value.d : sizeof value.f;
    memcpy(&value, bytes, size);
    if (type[0] == 'b' && type[1] != 'f') /* but not a bfloat16_t */
        buffer_add(out, value.u ? "true" : "false");
    else if (type[0] == 'i' || type[0] == 's') /* an int, an image or a sampler */
        buffer_format(out, "%" PRId64, is_wide ? value.i64 : value.i);
    else if (type[0] == 'u')
        buffer_format(out, "%" PRIu64, is_wide ? value.u64 : value.u);
    else
        format_real(is_wide ? value.d : value.f, is_wide ? DOUBLE_DIGITS : FLOAT_DIGITS, out);
    return size;
}

static void
format_lists(const glir_resource *resource, struct buffer *out)
{
    size_t size, members = 0;
    const char *initial = glir_resource_initial_value(resource, &size);
    for (size_t at = 0; at < size;) {
        buffer_add(out, at ? ", " : ", \"initial_value\": [");
        at += format_component(glir_resource_type_name(resource), initial + at, out);
    }
    buffer_add(out, size ? "]" : "");
    for (; glir_resource_member(resource, members) >= 0; members++)
        buffer_format(out, "%s%d", members ? ", " : ", \"members\": [",
                      glir_resource_member(resource, members));
    buffer_add(out, members ? "]" : "");
}

static void
format_slots(const glir_resource *resource, struct buffer *out)
{
    bool has_any = false;
    FOR_EACH_STAGE (stage) {
        if (glir_resource_slot(resource, stage) < 0)
            continue;
        buffer_format(out, "%s\"%s\": %d", has_any ? ", " : ", \"code_slots\": {",
                      glir_stage_ending(stage), glir_resource_slot(resource, stage));
        has_any = true;
    }
    buffer_add(out, has_any ? "}" : "");
}

/* Every name is made of GLSL's identifiers, so none needs an escape. */
static void
format_resource(const glir_resource *resource, struct buffer *out)
{
    buffer_format(out, "{\"name\": \"%s\"", glir_resource_name(resource));
    if (*glir_resource_type_name(resource))
        buffer_format(out, ", \"type\": \"%s\"", glir_resource_type_name(resource));
    for (glir_property property = 0; property < COUNT_OF(property_names); property++) {
        int value = glir_resource_property(resource, property);
        bool is_truth = strncmp(property_names[property], "is_", strlen("is_")) == 0;
        if (value < 0 || (is_truth && !value))
            continue;
        buffer_format(out, ", \"%s\": ", property_names[property]);
        if (property == GLIR_PROPERTY_STAGES)
            format_stages((unsigned)value, out);
        else if (is_truth)
            buffer_add(out, "true");
        else
            buffer_format(out, "%d", value);
    }
    format_slots(resource, out);
    format_lists(resource, out);
    buffer_add(out, "}");
}

/* Only the legacy backends have them, and each its own. */
static void
format_counts(const glir_result *result, struct buffer *out)
{
    static const char *const names[] = {
        "instructions",         "temporaries", "parameters",   "locals",
        "texture_indirections", "constants",   "shared_bytes", "tokens"};
    bool has_any = false;
    FOR_EACH_STAGE (stage) {
        if (glir_result_stage_property(result, stage, names[0]) < 0)
            continue;
        buffer_format(out, "%s\n    {\"stage\": \"%s\"", has_any ? "," : ",\n  \"counts\": [",
                      glir_stage_ending(stage));
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            int count = glir_result_stage_property(result, stage, names[i]);
            if (count >= 0)
                buffer_format(out, ", \"%s\": %d", names[i], count);
        }
        buffer_add(out, "}");
        has_any = true;
    }
    buffer_add(out, has_any ? "\n  ]" : "");
}

void
format_reflection(const glir_result *result, glir_target target, struct buffer *out)
{
    unsigned stages = 0;
    FOR_EACH_STAGE (stage)
        stages |= (unsigned)(glir_result_stage_data(result, stage, NULL) != NULL) << stage;
    buffer_format(out, "{\n  \"glir_reflection\": %d,\n  \"target\": \"%s\",\n  \"stages\": ",
                  REFLECTION_VERSION,
                  target == GLIR_TARGET_TGSI     ? "tgsi"
                  : target == GLIR_TARGET_ARB    ? "arb"
                  : target == GLIR_TARGET_OPENGL ? "opengl"
                                                 : "vulkan");
    format_stages(stages, out);
    format_counts(result, out);

    for (glir_interface kind = 0; kind < COUNT_OF(interface_names); kind++) {
        size_t count = 0;
        buffer_format(out, ",\n  \"%s\": [", interface_names[kind]);
        for (; glir_result_resource(result, kind, count); count++) {
            buffer_add(out, count ? ",\n    " : "\n    ");
            format_resource(glir_result_resource(result, kind, count), out);
        }
        buffer_add(out, count ? "\n  ]" : "]");
    }
    buffer_add(out, "\n}\n");
}
