/*
 * What the final visitor makes of the tree: one flat buffer of values, each defined once, in the
 * order in which they run. Control flow stays structured, as markers among the values. A backend
 * only has to encode each in turn.
 */
#pragma once

#include "ir/queries.h"
#include "util/diagnostics.h"

typedef uint32_t ssa_id; /* an index into the buffer; 0 is no value */

typedef enum ssa_kind {
    SSA_NONE, /* also what is left of a value that was dropped */
    /* These six hold everywhere, wherever they stand. */
    SSA_CONSTANT,
    SSA_UNDEFINED,
    SSA_ZEROES, /* of a type that may be too large for a constant */

    SSA_SPECIALIZATION, /* (value): names it, or makes it a default if there is a constant_id */
    SSA_VARIABLE,       /* ([initial value]): a pointer. `type` is what any pointer points to */
    SSA_PARAMETER,      /* a value, or a pointer if it is opaque or written back */

    /*
     * (value, edge, value, edge...), right after the marker at which the edges meet. An edge is the
     * marker that control comes from. Only the phi of a loop names what stands after it.
     */
    SSA_PHI,
    SSA_COPY, /* (value): a phi that proved needless. The sweep leaves none */

    SSA_ACCESS,        /* (pointer, index...): a pointer */
    SSA_TEXEL_POINTER, /* (pointer to an image, coordinate, sample or 0) */
    SSA_LOAD,          /* (pointer) */
    SSA_STORE,         /* (pointer, value) */
    SSA_EXTRACT,       /* (whole), and `index` */
    SSA_INSERT,        /* (scalar, vector), and `index` */
    SSA_COMPONENT,     /* (vector, index) */
    SSA_SHUFFLE,       /* (vector, vector), and `components`, which count through both */
    SSA_CONSTRUCT,     /* (part...) */
    /*
     * (operand...), and `op`. No operation works on aggregates, or component by component on
     * matrices, and only a real `mul` mixes a scalar with something wider, as its second operand.
     * One with IR_TRAIT_ON_SCALARS takes no vector. A `select` may have one condition for a vector.
     */
    SSA_OPERATION,
    SSA_TEXTURE,     /* (an operand or 0 for each ssa_texture_operand), and `op` */
    SSA_CALL,        /* (argument...), and `callee` */
    SSA_DEBUG_PRINT, /* (argument...), and `format_text` */
    SSA_DEMOTE,

    SSA_IF, /* (condition), and `is_negated` and `has_else` */
    SSA_ELSE,
    SSA_END_IF,
    SSA_LOOP,
    SSA_CONTINUING,
    SSA_END_LOOP, /* ([whether to repeat]) */
    SSA_SWITCH,   /* (selector), and `cases` */
    SSA_CASE,
    SSA_END_SWITCH,
    SSA_BREAK,
    SSA_BREAK_IF, /* (condition), and `is_negated`; only out of a loop */
    SSA_CONTINUE,
    SSA_RETURN, /* ([value]) */
    SSA_DISCARD,
    SSA_TERMINATE,
    SSA_UNREACHABLE, /* follows the end of a construct that control never leaves there */
} ssa_kind;

/* In the order of ir_texture's slots. */
typedef enum ssa_texture_operand {
    SSA_TEXTURE_SAMPLER,
    SSA_TEXTURE_COORDINATE,
    SSA_TEXTURE_COMPARATOR,
    SSA_TEXTURE_BIAS,
    SSA_TEXTURE_LOD,
    SSA_TEXTURE_DDX,
    SSA_TEXTURE_DDY,
    SSA_TEXTURE_OFFSET,
    SSA_TEXTURE_SAMPLE,
    SSA_TEXTURE_COMPONENT,
} ssa_texture_operand;

typedef struct ssa_value {
    uint8_t kind;   /* ssa_kind */
    uint8_t format; /* ir_image_format, of an image or a pointer to images */
    uint8_t hints;  /* ir_hint, of a construct. A loop has its dependency length in `index` */
    bool is_relaxed : 1, is_precise : 1, is_pointer : 1;
    bool is_volatile : 1; /* a pointer or an image through which each read counts */
    bool is_open : 1;     /* a marker whose region the walk has not left */
    bool is_root : 1;     /* it stays even if nothing uses it */
    bool is_live : 1;
    source_place place;
    uint32_t first_operand, operand_count;
    union {
        ssa_id region;       /* the marker that began the arm, body or case that it is in, or 0 */
        uint32_t first_slot; /* of a variable or a parameter; 0 if the walk does not follow it */
    };
    /*
     * Lives if this one does. A variable heads a chain of its stores, a construct of its markers.
     */
    ssa_id tied;
    const ir_type *type;
    union {
        uint64_t details; /* all of the others, to compare */
        const ir_scalar *constant;
        const ir_variable *variable;
        struct ssa_function *callee;
        const ir_list *cases; /* of ir_case, for their labels */
        const char *format_text;
        uint32_t index;
        uint8_t components[4];
        struct {
            unsigned op; /* ir_op or ir_texture_op */
            /* The last thing before it that may have changed what it gives for these operands. */
            ssa_id epoch;
        };
        struct {
            bool has_else, is_negated;
        };
    };
} ssa_value;

/* An image's format is a part of its type in SPIR-V, so there is one for each set of formats. */
typedef struct ssa_function {
    const ir_function *source;
    const uint8_t *formats; /* of the parameters */
    uint32_t number;        /* its place in the module */
    ssa_id first, end;      /* the parameters come first */
    bool is_dropped;        /* of its values, only those that hold everywhere are left */
    struct ssa_function *next_instance;
} ssa_function;

/* A local variable, and a value that it had. */
typedef struct ssa_name {
    const char *name;
    ssa_id value;
} ssa_name;

typedef struct ssa_module {
    const ir_shader *shader;
    VECTOR(ssa_value) values;
    VECTOR(ssa_id) operands;
    /* The values before this one belong to no function: the interface and the specialisations. */
    ssa_id prologue_end;
    VECTOR(ssa_function *) functions; /* main() first, and only those that it reaches */
    const bool *has_global;           /* by variable number, if it is optimised */
    VECTOR(ssa_name) names;
} ssa_module;

typedef struct ssa_options {
    bool optimizes;
    bool names_values;
    /* By variable number: what of the interface may go if no code reads it. NULL for nothing. */
    const bool *is_optional;
} ssa_options;

static inline const ssa_id *
ssa_operands(const ssa_module *module, const ssa_value *value)
{
    return module->operands.items + value->first_operand;
}

/* The shader must be valid and linked, and have a main(). */
ssa_module *ssa_build(ir_shader *shader, const ssa_options *options,
                      struct diagnostics *diagnostics);
