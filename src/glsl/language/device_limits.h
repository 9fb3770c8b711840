/* The limits of the driver that a shader is compiled for. */
#pragma once

#include "glsl/language/device_limits.def"
#include "ir/node.h"

enum device_limit {
#define X(name, ...) DEVICE_##name,
    DEVICE_LIMITS(X)
#undef X
        DEVICE_LIMIT_COUNT,
};

_Static_assert(IN_GL == BIT(GLIR_STAGE_COMPUTE + 1) - BIT(GLIR_STAGE_VERTEX),
               "the linker finds a stage's limit by its number, in the runs of device_limits.def");

struct device_limits {
    int32_t of[DEVICE_LIMIT_COUNT];
};

extern const struct device_limits device_limits_for_vulkan, device_limits_for_gl;

/* Without its gl_. */
const char *device_limit_name(enum device_limit limit);
/* DEVICE_LIMIT_COUNT if there is none of this name. */
enum device_limit device_limit_named(const char *name);
/* GL counts the bindings of each kind of resource apart. This is the limit for one of this type. */
enum device_limit device_binding_limit(ir_mode mode, const ir_type *type);
/* Whether the compiler can work with such a value. */
bool device_limit_takes(enum device_limit limit, int32_t value);
