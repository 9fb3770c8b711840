/* Storage modes. Code asks for a trait, so that a new mode is only a row of modes.def. */
#pragma once

#include "ir/modes.def"
#include "ir/stages.h"

typedef enum ir_mode {
#define X(id, ...) IR_MODE_##id,
    IR_MODES(X)
#undef X
        IR_MODE_COUNT,
} ir_mode;

typedef enum ir_mode_trait {
    MODE_GLOBAL = BIT(0),
    MODE_PARAMETER = BIT(1),
    MODE_WRITABLE = BIT(2),
    MODE_OWN = BIT(3),       /* nothing but the invocation itself ever sees it */
    MODE_COMMON = BIT(4),    /* other invocations may write it at any time; atomics work on it */
    MODE_INTERFACE = BIT(5), /* another stage or the application sees it, so it stays if unused */
    MODE_VARYING = BIT(6),   /* it has a location, or is a system value */
    MODE_LAID_OUT = BIT(7),  /* its blocks have offsets */
    MODE_RESOURCE = BIT(8),  /* all the stages of a program share it */
    MODE_BOUND = BIT(9),     /* it has a set and a binding */
    MODE_SINGLE = BIT(10),   /* a shader has one at most */
    MODE_INITIALIZED = BIT(11), /* it can have an initializer */
    MODE_ZEROABLE = BIT(12),    /* it can have IR_FLAG_ZEROED */
    MODE_RAY_DATA = BIT(15),    /* the shaders of a ray hand it on, and a call names its location */
    MODE_HEAP = BIT(16),        /* it is an array over a descriptor heap, and has no binding */
} ir_mode_trait;

typedef struct ir_mode_info {
    char name[24];
    uint32_t traits; /* ir_mode_trait */
    ir_stages stages;
} ir_mode_info;

extern const ir_mode_info ir_mode_infos[IR_MODE_COUNT];

/* Whether it has any of the traits. */
static inline bool
ir_mode_has(ir_mode mode, unsigned traits)
{
    return ir_mode_infos[mode].traits & traits;
}

/* Whether more than the invocation's own stores can change it: others can, or an intrinsic. */
static inline bool
ir_mode_is_exposed(ir_mode mode)
{
    return ir_mode_has(mode, MODE_WRITABLE) && !ir_mode_has(mode, MODE_OWN | MODE_VARYING);
}

/* A storage buffer, whether bound or reached by its address. */
static inline bool
ir_mode_is_buffer(ir_mode mode)
{
    const unsigned traits = MODE_INTERFACE | MODE_LAID_OUT | MODE_WRITABLE;
    return (ir_mode_infos[mode].traits & traits) == traits;
}

static inline const char *
ir_mode_name(ir_mode mode)
{
    return ir_mode_infos[mode].name;
}
