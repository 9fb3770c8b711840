/*
 * The built-in functions. None is ever declared: for a call, the rows of its name offer the
 * overloads that its arguments could mean, and whoever asked chooses among those.
 */
#pragma once

#include "glsl/language/language.h"
#include "ir/node.h"
#include "util/atom.h"
#include "util/suggest.h"

enum builtin_form {
    /* The operation takes the arguments as they are. */
    BUILTIN_OPERATION,
    /* It takes them from the last to the first. */
    BUILTIN_REVERSED,
    /* Two operations take the same first arguments, and give the result and the `out` ones. */
    BUILTIN_PAIR,
    /* `second_op` is the base of a result that has the bits of the argument. */
    BUILTIN_REPACK,
    /* `op` takes the second argument, and gives the first, of whatever types those are. */
    BUILTIN_CONVERSION,
    /* `op` is an ir_intrinsic_id, whose row has the signature. */
    BUILTIN_INTRINSIC,
    /* These two are no operations. */
    BUILTIN_FTRANSFORM,
    BUILTIN_NOISE,
    /* Nor are these, which take a colour standard. */
    BUILTIN_TO_YUV,
    BUILTIN_TO_RGB,
    /* The signature depends on the sampler or image. `op` is an ir_texture_op. */
    BUILTIN_TEXTURE,
    /* The same, and then the intrinsic `second_op` works on that texel. */
    BUILTIN_TEXEL,
};

/* What a texture function has beyond its operation. */
enum texture_trait {
    TEXTURE_PLAIN = 0,
    TEXTURE_LOD = BIT(0),
    TEXTURE_GRAD = BIT(1),
    TEXTURE_OFFSET = BIT(2),
    TEXTURE_OFFSETS = BIT(3),
    TEXTURE_OF_IMAGE = BIT(4),
    TEXTURE_OF_SUBPASS = BIT(5),
    /* Its name says the sampler: `second_op` is the dimension, and the next two say the rest. */
    TEXTURE_OLD = BIT(6),
    TEXTURE_SHADOW = BIT(7),
    TEXTURE_ARRAYED = BIT(8),
    TEXTURE_CLAMP = BIT(9),   /* it has a least level of detail */
    TEXTURE_SPARSE = BIT(10), /* the texel is an `out` parameter, and the result a residency code */
    TEXTURE_OF_ATTACHMENT = BIT(11),
};

struct builtin {
    uint16_t name; /* see builtin_name() */
    uint16_t stages;
    uint16_t op, second_op, feature, texture_traits;
    uint8_t form;     /* enum builtin_form */
    uint8_t repacked; /* how many components the argument has */
    uint32_t but_not; /* a class that T leaves out */
    ir_signature signature;
};

_Static_assert(IN_ALL <= UINT16_MAX, "a row can hold its stages");

/* What a texture function's parameter is for. In the order of ir_texture's slots. */
enum role {
    ROLE_SAMPLER,
    ROLE_COORDINATE, /* with the comparator and the divisor, where those are packed into it */
    ROLE_COMPARATOR,
    ROLE_BIAS,
    ROLE_LOD,
    ROLE_DDX,
    ROLE_DDY,
    ROLE_OFFSET,
    ROLE_SAMPLE,
    ROLE_COMPONENT,
    ROLE_MIN_LOD,
    ROLE_DATA,
    ROLE_TEXEL,
    ROLE_LITERAL, /* of a spirv_instruction */
};

enum passing {
    PASS_IN,
    PASS_OUT,
    PASS_INOUT,
    PASS_PLACE, /* a built-in function works on the argument where it lies */
};

struct parameter {
    const ir_type *type;
    uint8_t passing; /* enum passing */
    uint8_t role;    /* enum role */
};

/* One overload, with definite types. */
struct candidate {
    const ir_type *result;
    struct parameter *parameters;
    uint32_t count;
    ir_stages stages;
    const struct builtin *builtin;   /* NULL for a function of the shader's own */
    const struct overload *overload; /* and then this is the checker's record of it */
    uint16_t feature;                /* that it needs */
    uint8_t ordering_count;          /* of the last parameters, which are scopes and semantics */
};

/* A call whose function is to be found. */
struct overload_query {
    const struct language *language;
    ir_types *types;
    struct arena *arena;
    const ir_type **arguments;
    uint32_t count;
    bool is_listing; /* the arguments fit nothing, and candidates are wanted to be shown */
    /* Returns true once no other needs to be looked at. The parameters last until the next. */
    bool (*offer)(struct overload_query *query, const struct candidate *candidate);
    VECTOR(struct parameter) room;
};

const char *builtin_name(const struct builtin *row);
/* Whether this version has a built-in function of this name, and whether any has. */
bool is_builtin_function(const struct language *language, struct atom *name);
bool is_builtin_function_anywhere(struct atom *name);
/* For such a name: a feature that it takes, if the language has no row of it; else FEATURE_ALWAYS.
 */
enum feature builtin_function_feature(const struct language *language, struct atom *name);
void list_builtin_functions(const struct language *language, struct name_sink *sink);
void offer_builtin_functions(struct overload_query *query, struct atom *name);

static inline bool
is_texture_function(const struct builtin *row)
{
    return row->form == BUILTIN_TEXTURE || row->form == BUILTIN_TEXEL;
}

/* That the call becomes, or NULL. */
static inline const ir_intrinsic_info *
intrinsic_of(const struct builtin *row)
{
    return row->form == BUILTIN_INTRINSIC ? &ir_intrinsic_infos[row->op]
           : row->form == BUILTIN_TEXEL   ? &ir_intrinsic_infos[row->second_op]
                                          : NULL;
}

static inline const ir_signature *
signature_of(const struct builtin *row)
{
    return row->form == BUILTIN_INTRINSIC ? &intrinsic_of(row)->signature : &row->signature;
}

static inline void
add_parameter(struct overload_query *query, struct candidate *candidate, struct parameter parameter)
{
    query->room.count = candidate->count++;
    VECTOR_PUSH(query->arena, &query->room, parameter);
    candidate->parameters = query->room.items;
}

/* ---- atomics.c */

/* What an atomic needs for this kind of number, given what its row needs. */
enum feature atomic_feature(const struct language *language, ir_base base, enum feature of_row);
/* Offers an atomic or a barrier with and without scope and semantics, as far as it has each. */
bool offer_ordered(struct overload_query *query, struct candidate *candidate);

/* ---- textures.c */

bool offer_texture_function(struct overload_query *query, const struct builtin *row);

static inline bool
is_sampling(ir_texture_op op)
{
    return op == IR_TEXTURE_SAMPLE || op == IR_TEXTURE_SAMPLE_PROJECTED;
}

/* The stages in which a shader can ask for derivatives, or for a level that follows from them. */
static inline ir_stages
derivative_stages(const struct language *language)
{
    return language_has(language, FEATURE_KHR_COMPUTE_DERIVATIVES) ||
                   language_has(language, FEATURE_NV_COMPUTE_DERIVATIVES)
               ? WITH_WORKGROUPS | IN_FRAGMENT
               : IN_FRAGMENT;
}

/* Only the old functions of desktop GLSL give a vec4 for a comparison. */
static inline bool
widens_comparison(const struct builtin *row)
{
    return row->texture_traits & TEXTURE_SHADOW && row->feature != FEATURE_EXT_SHADOW;
}
