/* What a declaration says about a variable or a member, apart from its type. */
#pragma once

#include "ir/image_formats.def"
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

typedef enum ir_flag {
    IR_FLAG_FLAT = BIT(0),
    IR_FLAG_NOPERSPECTIVE = BIT(1),
    IR_FLAG_CENTROID = BIT(2),
    IR_FLAG_SAMPLE = BIT(3),
    IR_FLAG_PATCH = BIT(4),
    IR_FLAG_INVARIANT = BIT(5),
    IR_FLAG_PRECISE = BIT(6),
    IR_FLAG_COHERENT = BIT(7),
    IR_FLAG_VOLATILE = BIT(8),
    IR_FLAG_RESTRICT = BIT(9),
    IR_FLAG_READONLY = BIT(10),
    IR_FLAG_WRITEONLY = BIT(11),
    IR_FLAG_ROW_MAJOR = BIT(12),
    /* A system value is GL_ARB_shader_ballot's, where it could be GL_KHR_shader_subgroup's. */
    IR_FLAG_ARB_BALLOT = BIT(13),
    /* The next seven only say how a declaration was written, which matters to GL's linker. */
    IR_FLAG_SMOOTH = BIT(14), /* said so; the old colours are otherwise left to the shade model */
    IR_FLAG_REDECLARED = BIT(15),
    IR_FLAG_SHARED_LAYOUT = BIT(16), /* these two blocks are laid out as std140 ones are */
    IR_FLAG_PACKED_LAYOUT = BIT(17),
    IR_FLAG_IMPLICIT_SIZE = BIT(18),   /* its indices sized it, and other shaders may need more */
    IR_FLAG_SHARED_CONSTANT = BIT(19), /* was declared outside functions */
    IR_FLAG_LISTED = BIT(20),          /* was a member of a redeclared gl_PerVertex */
    /* IR_FLAG_COHERENT is for a queue family. These are for other scopes, and for none. */
    IR_FLAG_DEVICE_COHERENT = BIT(21),
    IR_FLAG_WORKGROUP_COHERENT = BIT(22),
    IR_FLAG_SUBGROUP_COHERENT = BIT(23),
    IR_FLAG_NONPRIVATE = BIT(24),
    IR_FLAG_NONUNIFORM = BIT(25),
    IR_FLAG_RUNTIME_SIZE = BIT(26), /* an array of resources, as long as its binding is */
    IR_FLAG_ZEROED = BIT(27),       /* starts as all zeroes, where no constant could say so */
} ir_flag;

enum {
    IR_FLAG_COUNT = 28,
    IR_FLAGS_COHERENT = IR_FLAG_COHERENT | IR_FLAG_DEVICE_COHERENT | IR_FLAG_WORKGROUP_COHERENT |
                        IR_FLAG_SUBGROUP_COHERENT,
    IR_FLAGS_MEMORY = IR_FLAGS_COHERENT | IR_FLAG_NONPRIVATE | IR_FLAG_VOLATILE | IR_FLAG_RESTRICT |
                      IR_FLAG_READONLY | IR_FLAG_WRITEONLY,
    IR_FLAGS_OLD_PACKING = IR_FLAG_SHARED_LAYOUT | IR_FLAG_PACKED_LAYOUT,
    IR_FLAGS_INTERPOLATION =
        IR_FLAG_FLAT | IR_FLAG_NOPERSPECTIVE | IR_FLAG_CENTROID | IR_FLAG_SAMPLE,
};

/* The qualifiers that have a number. */
typedef enum ir_layout {
    IR_LAYOUT_LOCATION,
    IR_LAYOUT_COMPONENT,
    IR_LAYOUT_INDEX,
    IR_LAYOUT_SET,
    IR_LAYOUT_BINDING,
    IR_LAYOUT_OFFSET,
    IR_LAYOUT_INPUT_ATTACHMENT,
    IR_LAYOUT_CONSTANT_ID,
    IR_LAYOUT_XFB_BUFFER,
    IR_LAYOUT_XFB_OFFSET,
    IR_LAYOUT_XFB_STRIDE,
    IR_LAYOUT_STREAM,
    IR_LAYOUT_COUNT,
} ir_layout;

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

typedef struct ir_qualifiers {
    uint32_t flags;         /* ir_flag */
    uint16_t layouts_given; /* a bit for each ir_layout */
    uint8_t precision;      /* ir_precision */
    uint8_t format;         /* ir_image_format */
    uint8_t system_value;   /* ir_system_value */
    uint32_t layout[IR_LAYOUT_COUNT];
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

static inline bool
ir_is_relaxed(ir_precision precision)
{
    return precision == IR_PRECISION_LOW || precision == IR_PRECISION_MEDIUM;
}

static inline bool
ir_image_format_is_atomic(ir_image_format format)
{
    return format == IR_FORMAT_R32I || format == IR_FORMAT_R32UI || format == IR_FORMAT_R32F;
}

/* The names that IR text uses. Those of the NONE values are empty. */
const char *ir_precision_name(ir_precision precision);
const char *ir_flag_name(unsigned bit);
const char *ir_layout_name(ir_layout layout);
const char *ir_system_value_name(ir_system_value value);
const char *ir_image_format_name(ir_image_format format);
bool ir_image_format_is_extended(ir_image_format format);
