/*
 * The three things that describe a type, and sets of types.
 *
 * Every type has a kind. A numeric one also has a base, which is the type of its scalars, and a
 * shape. A class is a set of types, as one bit for each kind, base and shape: a type is in a class
 * if all of its own bits are. So IR_REALS | IR_SHORT_VECTORS is vec2 to dvec4.
 */
#pragma once

#include "ir/opaques.def"
#include "ir/scalars.def"
#include "util/common.h"

/* clang-format off */
typedef enum ir_type_kind {
#define X(kind, ...) IR_TYPE_##kind,
    IR_OPAQUE_TYPES(X)
#undef X
    IR_TYPE_NUMERIC,    /* a scalar, a vector or a matrix */
    IR_TYPE_REFERENCE,  /* the address of a block: see IR_MODE_ADDRESSED */
    /* These three are always parametric: see ir/parametric.h. */
    IR_TYPE_COOPERATIVE, /* a matrix whose components are spread over several invocations */
    IR_TYPE_ADDRESSING, /* a tensor's layout or view, by which such a matrix is loaded */
    IR_TYPE_FOREIGN,    /* a spirv_type, of which glir knows nothing */
    IR_TYPE_STRUCT,
    IR_TYPE_ARRAY,
    IR_TYPE_VOID,
    IR_TYPE_ERROR, /* of whatever had an error, which then causes no others */
    IR_TYPE_KIND_COUNT,
} ir_type_kind;

typedef enum ir_base {
    IR_BASE_NONE, /* of what is not numeric */
#define X(id, ...) IR_BASE_##id,
    IR_SCALAR_TYPES(X)
#undef X
    IR_BASE_COUNT,
} ir_base;

typedef enum ir_sort {
    IR_SORT_BOOLEAN, IR_SORT_SIGNED, IR_SORT_UNSIGNED, IR_SORT_REAL, IR_SORT_MINIFLOAT,
} ir_sort;

/* The bit patterns of a real that are no numbers. The last two are formats of their own. */
typedef enum ir_specials {
    IR_SPECIALS_NONE,
    IR_SPECIALS_ONE_NAN, /* all ones, of either sign */
    IR_SPECIALS_IEEE,    /* the greatest exponent makes infinities and NaNs */
    IR_SPECIALS_ONLY_EXPONENT, /* it has no sign and no zero, and all ones are a NaN */
    IR_SPECIALS_FIXED_POINT,   /* it is in two's complement */
} ir_specials;

typedef uint64_t ir_class;

enum { IR_FIRST_SHAPE_BIT = 22, IR_FIRST_KIND_BIT = 35 };
_Static_assert((int)IR_BASE_COUNT <= IR_FIRST_SHAPE_BIT, "each base needs a bit of a class");
_Static_assert(IR_FIRST_KIND_BIT + IR_TYPE_KIND_COUNT <= 64, "each kind needs a bit of a class");

#define IR_IF_SORT(wanted, id, sort) | (IR_SORT_##sort == (wanted) ? BIT(IR_BASE_##id) : 0)
#define IR_IF_SIGNED(id, a, b, c, sort, ...) IR_IF_SORT(IR_SORT_SIGNED, id, sort)
#define IR_IF_UNSIGNED(id, a, b, c, sort, ...) IR_IF_SORT(IR_SORT_UNSIGNED, id, sort)
#define IR_IF_REAL(id, a, b, c, sort, ...) IR_IF_SORT(IR_SORT_REAL, id, sort)
#define IR_IF_MINIFLOAT(id, a, b, c, sort, ...) IR_IF_SORT(IR_SORT_MINIFLOAT, id, sort)
#define IR_IF_SUB_BYTE(id, a, b, c, sort, bits, ...) | ((bits) < 8 ? BIT(IR_BASE_##id) : 0)
#define IR_IF_8(id, a, b, c, sort, bits, ...) | ((bits) == 8 ? BIT(IR_BASE_##id) : 0)
#define IR_IF_16(id, a, b, c, sort, bits, ...) | ((bits) == 16 ? BIT(IR_BASE_##id) : 0)
#define IR_IF_64(id, a, b, c, sort, bits, ...) | ((bits) == 64 ? BIT(IR_BASE_##id) : 0)

enum {
    /* IR_BOOLS, IR_INTS, IR_FLOAT16S and so on */
#define X(id, ...) IR_##id##S = BIT(IR_BASE_##id),
    IR_SCALAR_TYPES(X)
#undef X
    IR_SIGNED_INTEGERS = 0 IR_SCALAR_TYPES(IR_IF_SIGNED),
    IR_INTEGERS = IR_SIGNED_INTEGERS IR_SCALAR_TYPES(IR_IF_UNSIGNED),
    IR_REALS = 0 IR_SCALAR_TYPES(IR_IF_REAL),
    IR_SIGNED = IR_SIGNED_INTEGERS | IR_REALS,
    IR_NUMBERS = IR_INTEGERS | IR_REALS,
    IR_MINIFLOATS = 0 IR_SCALAR_TYPES(IR_IF_MINIFLOAT),
    IR_FLOAT8S = IR_E4M3S | IR_E5M2S,
    IR_SUB_BYTE = 0 IR_SCALAR_TYPES(IR_IF_SUB_BYTE),
    IR_MICROSCALING = IR_SUB_BYTE | IR_UE8M0S | IR_MXINT8S, /* nothing converts to these */
    IR_FLOATING = IR_REALS | IR_MINIFLOATS,
    IR_COMPARABLES = IR_NUMBERS | IR_BOOLS,
    IR_NUMERICS = IR_COMPARABLES | IR_MINIFLOATS,
    IR_NUMBERS_8 = IR_NUMBERS & (0 IR_SCALAR_TYPES(IR_IF_8)),
    IR_NUMBERS_16 = IR_NUMBERS & (0 IR_SCALAR_TYPES(IR_IF_16)),
    IR_NUMBERS_64 = 0 IR_SCALAR_TYPES(IR_IF_64),
    IR_NUMBERS_32 = IR_INTS | IR_UINTS | IR_FLOATS,
    IR_SMALL = IR_NUMBERS & ~IR_NUMBERS_32 & ~IR_NUMBERS_64,
    IR_INTEGERS_8 = IR_INTEGERS & IR_NUMBERS_8,
    IR_INTEGERS_16 = IR_INTEGERS & IR_NUMBERS_16,
    IR_INTEGERS_32 = IR_INTEGERS & IR_NUMBERS_32,
    IR_INTEGERS_64 = IR_INTEGERS & IR_NUMBERS_64,
    IR_SHORT_REALS = IR_REALS & ~IR_NUMBERS_64,

    IR_SCALARS = BIT(IR_FIRST_SHAPE_BIT),
    IR_VEC2S = IR_SCALARS << 1,
    IR_VEC3S = IR_SCALARS << 2,
    IR_VEC4S = IR_SCALARS << 3,
    IR_SQUARE_MATRICES = IR_SCALARS << 4,
    IR_NONSQUARE_MATRICES = IR_SCALARS << 5,
    IR_LONG_VECTORS = IR_SCALARS << 6,        /* vector<T, N>, unless that is a vec2, vec3 or vec4 */
    IR_COOPERATIVE_VECTORS = IR_SCALARS << 7, /* coopvecNV<T, N>, which fewer operations take */
    IR_ANY_LONG = IR_LONG_VECTORS | IR_COOPERATIVE_VECTORS,
    IR_SHORT_VECTORS = IR_VEC2S | IR_VEC3S | IR_VEC4S,
    IR_VECTORS = IR_SHORT_VECTORS | IR_LONG_VECTORS,
    IR_MATRICES = IR_SQUARE_MATRICES | IR_NONSQUARE_MATRICES,
    IR_GENTYPES = IR_SCALARS | IR_VECTORS, /* the specification's word for these */
    IR_ALL_BUT_MATRICES = IR_GENTYPES | IR_COOPERATIVE_VECTORS,
    IR_ANY_SHAPE = IR_ALL_BUT_MATRICES | IR_MATRICES,
    IR_WORDS = IR_NUMBERS_32 | IR_BOOLS | IR_SCALARS,
    IR_ANY_GENTYPE = IR_COMPARABLES | IR_GENTYPES,
};
/* clang-format on */

/* The rest are too large for an enum. A numeric type has no bit for its kind. */
#define IR_KIND_CLASS(kind) ((ir_class)1 << (IR_FIRST_KIND_BIT + (kind)))
#define IR_ANY(kind) IR_KIND_CLASS(IR_TYPE_##kind)
#define IR_OPAQUES (IR_ANY(NUMERIC) - IR_KIND_CLASS(0))
/* The opaque types that lie in an invocation's own memory, where intrinsics change them. */
#define IR_RAY_OBJECTS (IR_ANY(RAY_QUERY) | IR_ANY(HIT_OBJECT) | IR_ANY(NV_HIT_OBJECT))
/* Those that a descriptor heap can hold. */
#define IR_DESCRIPTORS                                                           \
    (IR_ANY(TEXTURE) | IR_ANY(IMAGE) | IR_ANY(SUBPASS) | IR_ANY(SAMPLER_STATE) | \
     IR_ANY(ACCELERATION_STRUCTURE))
#define IR_REFERENCES IR_ANY(REFERENCE)
#define IR_PARAMETRICS \
    (IR_ANY(COOPERATIVE) | IR_ANY(ADDRESSING) | IR_ANY(FOREIGN) | IR_ANY(TENSOR) | IR_ANY_LONG)
#define IR_INCOMPARABLES \
    ((IR_PARAMETRICS & ~(ir_class)IR_LONG_VECTORS) | IR_REFERENCES | IR_MINIFLOATS)
#define IR_AGGREGATES (IR_ANY(STRUCT) | IR_ANY(ARRAY))
#define IR_WIDE (IR_NUMBERS_64 | IR_REFERENCES)

/* These only occur in ir_type.contains. */
#define IR_UNSIZED_ARRAYS ((ir_class)1 << (IR_FIRST_KIND_BIT - 1))
#define IR_SPECIALIZED_ARRAYS ((ir_class)1 << (IR_FIRST_KIND_BIT - 2))
#define IR_BLOCKS ((ir_class)1 << (IR_FIRST_KIND_BIT - 3))
/* Of a cooperative matrix. */
#define IR_FOREIGN_COMPONENTS ((ir_class)1 << (IR_FIRST_KIND_BIT - 4))
#define IR_SPECIALIZED_VECTORS ((ir_class)1 << (IR_FIRST_KIND_BIT - 5))

/* ---- The columns of scalars.def and opaques.def that more than one layer reads */

typedef struct ir_base_info {
    char prefix[8], suffix[8];
    uint8_t sort;     /* ir_sort */
    uint8_t specials; /* ir_specials */
    uint8_t bits, fraction_bits, rank;
    uint32_t converts_to; /* a class */
} ir_base_info;

typedef enum ir_api { IR_ANY_API, IR_GL_API, IR_VULKAN_API } ir_api;

typedef struct ir_opaque_info {
    uint8_t api;     /* ir_api */
    uint8_t binding; /* glir_binding_kind */
    bool has_dimension, needs_precision;
    uint32_t stages;
} ir_opaque_info;

extern const ir_base_info ir_base_infos[IR_BASE_COUNT];
extern const ir_opaque_info ir_opaque_infos[IR_TYPE_NUMERIC];

/* A bool takes as many in a buffer as an int. */
static inline unsigned
ir_bit_size(ir_base base)
{
    return ir_base_infos[base].bits;
}

/* The base of that sort and size, or IR_BASE_NONE. */
ir_base ir_base_with(ir_sort sort, unsigned bits);

static inline ir_base
ir_unsigned_base(ir_base base)
{
    return ir_base_with(IR_SORT_UNSIGNED, ir_bit_size(base));
}

/* The number of the same sort that has 32 bits. */
static inline ir_base
ir_base_of_32_bits(ir_base base)
{
    return BIT(base) & IR_FLOATING ? IR_BASE_FLOAT
           : BIT(base) & IR_SIGNED ? IR_BASE_INT
                                   : IR_BASE_UINT;
}
