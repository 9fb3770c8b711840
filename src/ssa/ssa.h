/*
 * What the final visitor makes of the tree: one flat buffer of values, each defined once, in the
 * order in which they run. Control flow stays structured, as markers among the values. A backend
 * only has to encode each in turn.
 */
#pragma once

#include "ir/node.h"
#include "util/diagnostics.h"

typedef uint32_t ssa_id; /* an index into the buffer; 0 is no value */

typedef enum ssa_kind {
    SSA_NONE,
    /* These four hold everywhere, wherever they stand. */
    SSA_CONSTANT,
    SSA_SPECIALIZATION, /* (value): names it, or makes it a default if there is a constant_id */
    SSA_VARIABLE,       /* ([initial value]): a pointer. `type` is what any pointer points to */
    SSA_PARAMETER,      /* a value, or a pointer if it is opaque or written back */

    SSA_ACCESS,        /* (pointer, index...): a pointer */
    SSA_TEXEL_POINTER, /* (pointer to an image, coordinate, sample or 0) */
    SSA_LOAD,          /* (pointer) */
    SSA_STORE,         /* (pointer, value) */
    SSA_EXTRACT,       /* (whole), and `index` */
    SSA_COMPONENT,     /* (vector, index) */
    SSA_SHUFFLE,       /* (vector, vector), and `components`, which count through both */
    SSA_CONSTRUCT,     /* (part...) */
    /*
     * (operand...), and `op`. No operation works on aggregates, or component by component on
     * matrices, and only a real `mul` mixes a scalar with something wider, as its second operand.
     * One with IR_TRAIT_ON_SCALARS takes no vector.
     */
    SSA_OPERATION,
    SSA_TEXTURE, /* (an operand or 0 for each ssa_texture_operand), and `op` */
    SSA_CALL,    /* (argument...), and `callee` */
    SSA_DEMOTE,

    SSA_IF, /* (condition), and `has_else` */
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
    bool is_relaxed : 1, is_precise : 1, is_pointer : 1;
    source_place place;
    uint32_t first_operand, operand_count;
    const ir_type *type;
    union {
        const ir_scalar *constant;
        const ir_variable *variable;
        struct ssa_function *callee;
        const ir_list *cases; /* of ir_case, for their labels */
        uint32_t index;
        unsigned op; /* ir_op or ir_texture_op */
        uint8_t components[4];
        bool has_else, is_negated;
    };
} ssa_value;

/* An image's format is a part of its type in SPIR-V, so there is one for each set of formats. */
typedef struct ssa_function {
    const ir_function *source;
    const uint8_t *formats; /* of the parameters */
    uint32_t number;        /* its place in the module */
    ssa_id first, end;      /* the parameters come first */
    struct ssa_function *next_instance;
} ssa_function;

typedef struct ssa_module {
    const ir_shader *shader;
    VECTOR(ssa_value) values;
    VECTOR(ssa_id) operands;
    /* The values before this one belong to no function: the interface and the specialisations. */
    ssa_id prologue_end;
    VECTOR(ssa_function *) functions; /* main() first, and only those that it reaches */
} ssa_module;

static inline const ssa_id *
ssa_operands(const ssa_module *module, const ssa_value *value)
{
    return module->operands.items + value->first_operand;
}

/* The shader must be valid and linked, and have a main(). */
ssa_module *ssa_build(ir_shader *shader, struct diagnostics *diagnostics);
