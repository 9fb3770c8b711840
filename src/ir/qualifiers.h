/* What a declaration says about a variable or a member, apart from its type. */
#pragma once

#include "ir/image_formats.def"
#include "ir/qualifiers.def"
#include "ir/stages.h"
#include "ir/system_values.def"
#include "util/common.h"

/* In ascending order, so that an operation's precision is the greatest of its operands'. */
typedef enum ir_precision {
    IR_PRECISION_NONE,
    IR_PRECISION_LOW,
    IR_PRECISION_MEDIUM,
    IR_PRECISION_HIGH,
} ir_precision;

/* clang-format off */
#define X(id, ...) IR_BIT_OF_##id,
enum { IR_FLAGS(X) IR_FLAG_COUNT };
#undef X
#define X(id, ...) IR_LAYOUT_##id,
typedef enum ir_layout { IR_LAYOUTS(X) IR_LAYOUT_COUNT } ir_layout;
#undef X
/* clang-format on */
_Static_assert(IR_FLAG_COUNT <= 64 && IR_LAYOUT_COUNT <= 16, "each needs a bit in ir_qualifiers");

/* A set of flags has too many bits for an enum. So a table names a flag by its IR_BIT_OF_... */
typedef uint64_t ir_flags;

#define IR_FLAG_AT(bit) ((ir_flags)1 << (bit))
#define X(id, ...) static const ir_flags IR_FLAG_##id = IR_FLAG_AT(IR_BIT_OF_##id);
IR_FLAGS(X)
#undef X

#define IR_FLAGS_COHERENT                                                      \
    (IR_FLAG_COHERENT | IR_FLAG_DEVICE_COHERENT | IR_FLAG_WORKGROUP_COHERENT | \
     IR_FLAG_SUBGROUP_COHERENT | IR_FLAG_SHADER_CALL_COHERENT)
#define IR_FLAGS_MEMORY                                                             \
    (IR_FLAGS_COHERENT | IR_FLAG_NONPRIVATE | IR_FLAG_VOLATILE | IR_FLAG_RESTRICT | \
     IR_FLAG_READONLY | IR_FLAG_WRITEONLY | IR_FLAG_NONTEMPORAL)
#define IR_FLAGS_HIT_RECORD (IR_FLAG_HIT_RECORD | IR_FLAG_NV_HIT_RECORD)
#define IR_FLAGS_UNINTERPOLATED (IR_FLAG_FLAT | IR_FLAG_PER_VERTEX)
#define IR_FLAGS_MESH (IR_FLAG_PER_PRIMITIVE | IR_FLAG_PER_VIEW | IR_FLAG_PER_TASK)
#define IR_FLAGS_FILTER (IR_FLAG_WEIGHTS | IR_FLAG_BLOCK_TEXTURE | IR_FLAG_BLOCK_SAMPLER)
#define IR_FLAGS_OLD_PACKING (IR_FLAG_SHARED_LAYOUT | IR_FLAG_PACKED_LAYOUT)
#define IR_FLAGS_INTERPOLATION                                                  \
    (IR_FLAG_FLAT | IR_FLAG_NOPERSPECTIVE | IR_FLAG_CENTROID | IR_FLAG_SAMPLE | \
     IR_FLAG_EXPLICIT_INTERPOLATION)

typedef enum ir_system_value {
    SYSTEM_VALUE_NONE,
#define X(id, ...) SYSTEM_VALUE_##id,
    IR_SYSTEM_VALUES(X)
#undef X
        SYSTEM_VALUE_COUNT,
} ir_system_value;

enum { IR_ANY_LENGTH = -1 };

typedef struct ir_system_value_info {
    char name[32], type[10];
    int8_t length; /* of an array of that type, or IR_ANY_LENGTH; 0 if it is no array */
    ir_stages input_stages, output_stages;
} ir_system_value_info;

extern const ir_system_value_info ir_system_value_infos[SYSTEM_VALUE_COUNT];

typedef enum ir_image_format {
    IR_FORMAT_NONE,
#define X(id, name, base, is_extended, spirv) IR_FORMAT_##id,
    IR_IMAGE_FORMATS(X)
#undef X
        IR_FORMAT_COUNT,
} ir_image_format;

typedef struct ir_directive ir_directive; /* see ir/directive.h */

typedef struct ir_qualifiers {
    ir_flags flags;
    uint16_t layouts_given; /* a bit for each ir_layout */
    uint8_t precision;      /* ir_precision */
    uint8_t format;         /* ir_image_format */
    uint8_t system_value;   /* ir_system_value */
    uint32_t layout[IR_LAYOUT_COUNT];
    ir_directive *directives;
} ir_qualifiers;

static inline bool
ir_has_layout(const ir_qualifiers *qualifiers, ir_layout layout)
{
    return qualifiers->layouts_given & BIT(layout);
}

static inline void
ir_set_layout(ir_qualifiers *qualifiers, ir_layout layout, uint32_t value)
{
    qualifiers->layouts_given |= BIT(layout);
    qualifiers->layout[layout] = value;
}

/* If `from` has it. */
static inline void
ir_copy_layout(ir_qualifiers *to, const ir_qualifiers *from, ir_layout layout)
{
    if (ir_has_layout(from, layout))
        ir_set_layout(to, layout, from->layout[layout]);
}

static inline void
ir_clear_layout(ir_qualifiers *qualifiers, ir_layout layout)
{
    qualifiers->layouts_given &= ~BIT(layout);
    qualifiers->layout[layout] = 0;
}

/* Whether it is a subgroup's size, an invocation's index in it, or a mask. */
static inline bool
ir_is_ballot_value(ir_system_value value)
{
    return value >= SYSTEM_VALUE_SUBGROUP_SIZE && value <= SYSTEM_VALUE_SUBGROUP_LT_MASK_32BIT;
}

/*
 * Whether an input can change while the shader runs. A demote makes a helper, a reported hit
 * shortens the ray, and a call of another shader may come back in another subgroup.
 */
static inline bool
ir_is_volatile_input(glir_stage stage, ir_system_value value)
{
    if (!ir_stage_in(stage, IN_RAYS & ~IN_ANY_HIT))
        return value == SYSTEM_VALUE_HELPER_INVOCATION;
    return ir_is_ballot_value(value) || value == SYSTEM_VALUE_SM_ID ||
           value == SYSTEM_VALUE_SM_WARP_ID ||
           (value == SYSTEM_VALUE_RAY_T_MAX && stage == GLIR_STAGE_INTERSECTION);
}

/* Whether it says which vertices make the primitives of a mesh. */
static inline bool
ir_is_mesh_index(ir_system_value value)
{
    return value >= SYSTEM_VALUE_POINT_INDICES && value <= SYSTEM_VALUE_CORNER_INDICES;
}

/* These need an extension of SPIR-V, but no capability. */
static inline bool
ir_is_amd_barycentric(ir_system_value value)
{
    return value >= SYSTEM_VALUE_LINEAR_IJ && value <= SYSTEM_VALUE_PULL_MODEL;
}

static inline bool
ir_is_view_value(ir_system_value value)
{
    return value >= SYSTEM_VALUE_VIEW_POSITION && value <= SYSTEM_VALUE_VIEW_VIEWPORT_MASK;
}

static inline bool
ir_is_relaxed(ir_precision precision)
{
    return precision == IR_PRECISION_LOW || precision == IR_PRECISION_MEDIUM;
}

/* Why an atomic on this many components cannot work on an image of this format, or NULL. */
const char *ir_atomic_format_fault(ir_image_format format, unsigned components);

/* The names that IR text uses. Those of the NONE values are empty. */
const char *ir_precision_name(ir_precision precision);
const char *ir_flag_name(unsigned bit);
const char *ir_layout_name(ir_layout layout);
const char *ir_system_value_name(ir_system_value value);
const char *ir_image_format_name(ir_image_format format);
bool ir_image_format_is_extended(ir_image_format format);
