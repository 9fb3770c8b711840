/*
 * Types. Two are the same if their pointers are: arrays and parametric types are interned, the
 * other numeric and opaque types are static constants, and each declaration of a struct or a
 * reference makes a type of its own.
 */
#pragma once

#include "ir/encoding.h"
#include "ir/qualifiers.h"
#include "ir/type_class.h"
#include "util/map.h"
#include "util/source.h"

typedef enum ir_dimension {
    IR_DIM_1D,
    IR_DIM_2D,
    IR_DIM_3D,
    IR_DIM_CUBE,
    IR_DIM_RECT,
    IR_DIM_BUFFER
} ir_dimension;

typedef enum ir_packing {
    IR_PACKING_NONE,
    IR_PACKING_STD140,
    IR_PACKING_STD430,
    IR_PACKING_SCALAR
} ir_packing;

typedef struct ir_type ir_type;
typedef struct ir_variable ir_variable;

typedef struct ir_field {
    const char *name;
    const ir_type *type;
    source_place place;
    ir_qualifiers qualifiers;
} ir_field;

typedef struct ir_type_constructor ir_type_constructor; /* see ir/parametric.h */

/* What a parametric type or a directive hands to SPIR-V: one of the first three, or else a number.
 */
typedef struct ir_argument {
    const ir_type *type;
    ir_variable *variable; /* a global; most often a specialization constant */
    const char *string;
    uint32_t number; /* its bits */
    /* The ir_base of a constant, of which SPIR-V gets the id. With none, it gets the number itself.
     */
    uint8_t base;
} ir_argument;

static inline bool
ir_is_literal(const ir_argument *argument)
{
    return !argument->type && !argument->variable && !argument->string && !argument->base;
}

struct ir_type {
    ir_class class_bits;   /* its kind, or its base and shape */
    ir_class contains;     /* the class bits of the type and of all its parts */
    uint8_t kind;          /* ir_type_kind */
    uint8_t base;          /* ir_base */
    uint8_t rows, columns; /* of a numeric type, but a long vector has 0 rows; 1 for a reference */
    uint8_t depth;         /* of arrays and structs within one another */
    uint32_t components;   /* scalars; stops counting above LIMIT_TYPE_COMPONENTS */
    uint32_t members;      /* of all the structs within, each array's counted once */
    uint32_t length;       /* elements, fields or arguments; 0 for an array without a size */
    union {
        struct {               /* what is built into the language */
            uint8_t dimension; /* ir_dimension */
            uint8_t sampled;   /* the ir_base of a texel */
            bool is_arrayed, is_multisampled, is_shadow;
            char keyword[27];
        };
        struct { /* an array */
            const ir_type *element;
            /* The specialisation constant that sizes it. `length` is then its default. */
            ir_variable *length_variable;
        };
        struct { /* a struct or an interface block. A reference has only the name */
            const char *name;
            ir_field *fields;
            bool is_block;
            uint8_t packing; /* ir_packing, of a block in a buffer */
            /* Of a block that has a reference: what all its addresses are multiples of, and their
             * type. */
            uint32_t alignment;
            const ir_type *reference;
        };
        struct { /* a parametric type */
            /* One that is numeric or opaque also has the first struct, with a short keyword. */
            char room_for_keyword[16];
            const ir_type_constructor *constructor;
            const ir_argument *arguments;
        };
    };
};

/* Where the arrays and structs of one shader live. */
typedef struct ir_types {
    struct map arrays, specialized_arrays, parametric;
} ir_types;

extern const ir_type ir_numeric_types[IR_BASE_COUNT][4][4];
extern const ir_type ir_void_type, ir_error_type;

/* A shape that the language lacks, such as a matrix of integers, is in no class. */
static inline const ir_type *
ir_matrix_type(ir_base base, unsigned columns, unsigned rows)
{
    return &ir_numeric_types[base][columns - 1][rows - 1];
}

static inline const ir_type *
ir_vector_type(ir_base base, unsigned rows)
{
    return ir_matrix_type(base, 1, rows);
}
static inline const ir_type *
ir_scalar_type(ir_base base)
{
    return ir_vector_type(base, 1);
}

/* The numeric type with this one's shape and another base. Long vectors lie in a row by base. */
static inline const ir_type *
ir_with_base(const ir_type *type, ir_base base)
{
    return type->rows ? ir_matrix_type(base, type->columns, type->rows) : type - type->base + base;
}

static inline bool
ir_type_in(const ir_type *type, ir_class class_bits)
{
    return (type->class_bits & class_bits) == type->class_bits;
}

/* Defines a function that tells whether a type has any bit of the class. */
/* clang-format off */
#define IR_TYPE_TEST(name, bits) static inline bool name(const ir_type *type) { return type->class_bits & (bits); }
IR_TYPE_TEST(ir_is_small, IR_SMALL)
IR_TYPE_TEST(ir_is_counter, IR_ANY(ATOMIC_COUNTER))
IR_TYPE_TEST(ir_is_reference, IR_ANY(REFERENCE))
IR_TYPE_TEST(ir_is_numeric, IR_NUMERICS)
IR_TYPE_TEST(ir_is_scalar, IR_SCALARS)
IR_TYPE_TEST(ir_is_vector, IR_SHORT_VECTORS) /* one that has rows, and swizzles */
IR_TYPE_TEST(ir_is_long, IR_ANY_LONG)
IR_TYPE_TEST(ir_is_matrix, IR_MATRICES)
IR_TYPE_TEST(ir_is_real, IR_FLOATING)
IR_TYPE_TEST(ir_is_minifloat, IR_MINIFLOATS)
IR_TYPE_TEST(ir_is_signed, IR_SIGNED | IR_MINIFLOATS)
IR_TYPE_TEST(ir_is_wide, IR_WIDE)
IR_TYPE_TEST(ir_is_opaque, IR_OPAQUES)
IR_TYPE_TEST(ir_is_parametric, IR_PARAMETRICS)
IR_TYPE_TEST(ir_is_cooperative, IR_ANY(COOPERATIVE))
IR_TYPE_TEST(ir_is_foreign, IR_ANY(FOREIGN))
IR_TYPE_TEST(ir_is_opaque_memory, IR_ANY(IMAGE) | IR_ANY(TENSOR)) /* it takes memory qualifiers */
IR_TYPE_TEST(ir_is_bound_alone, IR_OPAQUES | IR_ANY(FOREIGN)) /* as a uniform: it is in no block */
IR_TYPE_TEST(ir_is_aggregate, IR_AGGREGATES)
IR_TYPE_TEST(ir_is_array, IR_ANY(ARRAY))
IR_TYPE_TEST(ir_is_struct, IR_ANY(STRUCT))
IR_TYPE_TEST(ir_is_error, IR_ANY(ERROR))
/* clang-format on */

/*
 * Whether the number of its components is not known, as of a cooperative matrix, or of a vector
 * that a specialization constant sizes. It counts as having one, which fills a constant of it.
 */
static inline bool
ir_is_uncounted(const ir_type *type)
{
    return ir_is_cooperative(type) || (ir_is_long(type) && type->contains & IR_SPECIALIZED_VECTORS);
}

/* The bytes that one of its scalars takes in a buffer. */
static inline unsigned
ir_scalar_size(const ir_type *type)
{
    return type->class_bits & IR_WIDE ? sizeof(uint64_t) : (ir_bit_size(type->base) + 7) / 8;
}

static inline bool
ir_is_block(const ir_type *type)
{
    return ir_is_struct(type) && type->is_block;
}
static inline bool
ir_is_unsized(const ir_type *type)
{
    return ir_is_array(type) && type->length == 0;
}
static inline bool
ir_is_int_or_uint(const ir_type *type)
{
    return ir_type_in(type, IR_INTEGERS_32 | IR_SCALARS);
}

/* Whether a value of the type can be loaded, stored and passed around whole. */
static inline bool
ir_is_storable(const ir_type *type)
{
    return !(type->contains & (IR_OPAQUES | IR_UNSIZED_ARRAYS | IR_BLOCKS | IR_ANY(VOID)));
}

/* Whether it is a scalar, a vector or a matrix that every device has. */
static inline bool
ir_is_basic(const ir_type *type)
{
    return ir_type_in(type, IR_WORDS | IR_SHORT_VECTORS | IR_MATRICES);
}

static inline bool
ir_has_constants(const ir_type *type)
{
    const ir_class without =
        IR_REFERENCES | IR_ANY(ADDRESSING) | IR_ANY(FOREIGN) | IR_FOREIGN_COMPONENTS;
    return ir_is_storable(type) && !(type->contains & without);
}

/* Whether a value of it can be in the message of an abort, which is laid out as a buffer is. */
static inline bool
ir_can_be_sent(const ir_type *type)
{
    const ir_class without = (IR_PARAMETRICS & ~(ir_class)IR_LONG_VECTORS) | IR_SUB_BYTE |
                             IR_SPECIALIZED_ARRAYS | IR_SPECIALIZED_VECTORS;
    return ir_is_storable(type) &&
           !(type->contains & (without | (ir_is_aggregate(type) ? IR_BOOLS : 0)));
}

/* The type that GLSL calls so, or NULL. */
const ir_type *ir_type_named(const char *name);
/* Each numeric and opaque type, and then NULL. One that does not exist has an empty keyword. */
const ir_type *ir_builtin_type(size_t index);
/* The first of that opaque kind, for one that has no other. */
const ir_type *ir_opaque_type(ir_type_kind kind);
/* The texture type that a sampler type is made from. */
const ir_type *ir_texture_of_sampler(const ir_type *sampler);
ir_base ir_image_format_base(ir_image_format format);
/* How many numbers address a texel within one layer. */
unsigned ir_dimension_size(const ir_type *opaque);

const ir_type *ir_array_type(ir_types *types, const ir_type *element, uint32_t length,
                             ir_variable *length_variable);
/* Keeps `fields`. */
ir_type *ir_struct_type(struct arena *arena, const char *name, ir_field *fields, uint32_t count);
ir_type *ir_block_type(struct arena *arena, const char *name, ir_field *fields, uint32_t count,
                       ir_packing packing);
ir_type *ir_reference_type(struct arena *arena, const char *name);
/* Gives a block's member another array size. The block stays the same type. */
void ir_resize_field(const ir_type *block, uint32_t index, const ir_type *type);
/* Why the type is too large or too deep to work with, or NULL. */
const char *ir_type_excess(const ir_type *type);
/* For spend_steps(). A value that is too large to compare is refused by the backend. */
uint32_t ir_steps_to_compare(const ir_type *type);

/* Of all the numbers in it, in bytes; at least 1. */
unsigned ir_largest_scalar_size(const ir_type *type);
const ir_type *ir_without_arrays(const ir_type *type);
/* How many of those there are in it. An array without a size counts as one element. */
uint32_t ir_element_count(const ir_type *type);
/* The type with the same dimensions around another element. */
const ir_type *ir_with_element(ir_types *types, const ir_type *type, const ir_type *element);
/* For types of two shaders: whether they have the same names, sizes and members throughout. */
bool ir_types_are_alike(const ir_type *a, const ir_type *b);
/* The parts of an array, struct, matrix or vector: its elements, fields, columns or components. */
uint32_t ir_part_count(const ir_type *type);
const ir_type *ir_part_type(const ir_type *type, uint32_t index);
/* How many of its scalars come before that part. */
uint32_t ir_part_offset(const ir_type *type, uint32_t index);
/* The part that holds this scalar. The offset is then that within the part. */
uint32_t ir_part_at(const ir_type *type, uint32_t *offset);
/* As GLSL spells it. */
const char *ir_type_name(struct arena *arena, const ir_type *type);
/* For a message: "a 'vec3'", "an 'int'". */
const char *ir_type_with_article(struct arena *arena, const ir_type *type);
