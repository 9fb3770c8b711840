/* The table of limits, with their names and defaults. */
#include "glsl/language/device_limits.h"

#include "util/limits.h"

#define X(name, feature, vulkan, gl) vulkan,
const struct device_limits device_limits_for_vulkan = {{DEVICE_LIMITS(X)}};
#undef X

#define X(name, feature, vulkan, gl) gl,
const struct device_limits device_limits_for_gl = {{DEVICE_LIMITS(X)}};
#undef X

const char *
device_limit_name(enum device_limit limit)
{
#define X(name, ...) #name,
    static const char names[][44] = {DEVICE_LIMITS(X)};
#undef X
    return names[limit];
}

enum device_limit
device_limit_named(const char *name)
{
    enum device_limit limit = 0;
    while (limit < DEVICE_LIMIT_COUNT && !string_equals(device_limit_name(limit), name))
        limit++;
    return limit;
}

bool
device_limit_takes(enum device_limit limit, int32_t value)
{
    switch (limit) {
    case DEVICE_MinProgramTexelOffset:
        return value <= 0;
    case DEVICE_MaxTransformFeedbackBuffers:
        return value >= 0 && value <= LIMIT_FEEDBACK_BUFFERS;
    /* These size arrays of the language's own, or tables that have a row for each. */
    case DEVICE_MaxDrawBuffers:
    case DEVICE_MaxPatchVertices:
    case DEVICE_MaxLights:
    case DEVICE_MaxClipPlanes:
    case DEVICE_MaxTextureUnits:
    case DEVICE_MaxTextureCoords:
    case DEVICE_MaxTransformFeedbackInterleavedComponents:
    case DEVICE_MaxSubroutines:
    case DEVICE_MaxMeshViewCountNV:
        return value >= 1 && value <= LIMIT_LOCATIONS;
    case DEVICE_MaxMeshOutputVerticesNV:
    case DEVICE_MaxMeshOutputPrimitivesNV:
    case DEVICE_MaxMeshOutputVerticesEXT:
    case DEVICE_MaxMeshOutputPrimitivesEXT:
        return value >= 0 && value <= UINT16_MAX;
    default:
        return value >= 0;
    }
}

enum device_limit
device_binding_limit(ir_mode mode, const ir_type *type)
{
    if (type->contains & IR_BLOCKS)
        return mode == IR_MODE_BUFFER ? DEVICE_MaxShaderStorageBufferBindings
                                      : DEVICE_MaxUniformBufferBindings;
    if (type->contains & IR_ANY(ATOMIC_COUNTER))
        return DEVICE_MaxAtomicCounterBindings;
    return type->contains & IR_ANY(IMAGE) ? DEVICE_MaxImageUnits
                                          : DEVICE_MaxCombinedTextureImageUnits;
}
