/*
 * What the final visitor makes of the tree: one flat buffer of values, each defined once, in the
 * order in which they run. Control flow stays structured, as markers among the values. A backend
 * only has to encode each in turn.
 */
#pragma once

#include "ir/queries.h"
#include "ssa/kinds.def"
#include "util/diagnostics.h"
#include "util/text.h"

typedef uint32_t ssa_id; /* an index into the buffer; 0 is no value */

typedef enum ssa_kind {
#define X(id, ...) SSA_##id,
    SSA_KINDS(X)
#undef X
        SSA_KIND_COUNT,
} ssa_kind;

typedef enum ssa_trait {
    SSA_TRAIT_TYPED = BIT(0),      /* it has a `type`, which may be void */
    SSA_TRAIT_NAMED = BIT(1),      /* it has a `variable` */
    SSA_TRAIT_OPENS = BIT(2),      /* it begins a region: an arm, a body or a case */
    SSA_TRAIT_CLOSES = BIT(3),     /* it ends one */
    SSA_TRAIT_TERMINATES = BIT(4), /* control does not go on to the next value */
} ssa_trait;

/* What an operand can be. */
typedef enum ssa_role {
    SSA_ROLE_VALUE,
    SSA_ROLE_OPTIONAL,  /* a value, or 0 */
    SSA_ROLE_CONDITION, /* a bool */
    SSA_ROLE_INTEGER,   /* a scalar one */
    SSA_ROLE_POINTER,
    SSA_ROLE_ANY, /* a value or a pointer */
} ssa_role;

typedef struct ssa_kind_info {
    char name[16];
    uint8_t traits;                /* ssa_trait */
    uint8_t first_role, rest_role; /* ssa_role */
    uint32_t fewest_operands, most_operands;
} ssa_kind_info;

extern const ssa_kind_info ssa_kind_infos[SSA_KIND_COUNT];

static inline bool
ssa_kind_has(ssa_kind kind, ssa_trait trait)
{
    return ssa_kind_infos[kind].traits & trait;
}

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
    SSA_TEXTURE_MIN_LOD,
    SSA_TEXTURE_OPERANDS,
} ssa_texture_operand;

typedef struct ssa_value {
    uint8_t kind; /* ssa_kind */
    /* The ir_image_format of an image or a pointer to images. Of a pointer to a spirv_type, the
     * ir_mode that it points into. */
    uint8_t format;
    uint8_t hints; /* ir_hint, of an `if` or a switch */
    bool is_relaxed : 1, is_precise : 1, is_pointer : 1;
    bool is_volatile : 1; /* a pointer or an image through which each read counts */
    bool is_open : 1;     /* a marker whose region the walk has not left */
    bool is_root : 1;     /* it stays even if nothing uses it */
    bool is_live : 1;
    source_place place;
    uint32_t first_operand, operand_count;
    union {
        ssa_id region;       /* the marker that began the arm, body or case that it is in, or 0 */
        uint32_t first_cell; /* of a variable or a parameter; 0 if the walk does not follow it */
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
        const ir_intrinsic_info *intrinsic;
        const ir_hints *loop_hints;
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

/* ---- For a debugger: see notes.c */

/* The values from `first` to before `end` are a copy of the callee. */
typedef struct ssa_inlining {
    const ir_function *callee;
    const struct ssa_inlining *outer; /* that holds the call, or NULL */
    source_place call;
    ssa_id first, end;
} ssa_inlining;

/* One life of a local variable or a parameter of the source. */
typedef struct ssa_local {
    const ir_variable *variable;
    const ssa_inlining *inlining;
    ssa_id pointer;
    bool has_lost_stores;
} ssa_local;

/* A part of a variable has this value or constant from here on. With neither, it is not known. */
typedef struct ssa_note {
    ssa_id position; /* of the value that it stands before */
    ssa_id region;
    source_place place; /* 0 where ways part or meet */
    ssa_id value;
    const ssa_local *local; /* NULL if the note was dropped */
    const ir_type *type;    /* of the part */
    uint32_t offset;        /* of the part, in scalars */
    bool is_declaration;    /* then the value is a pointer to the whole */
    const ir_scalar *constant;
} ssa_note;

typedef VECTOR(ssa_note) ssa_notes;

/* ---- Functions and modules */

/* An image's format is a part of its type in SPIR-V, so there is one for each set of formats. */
typedef struct ssa_function {
    const ir_function *source;
    const uint8_t *formats; /* of the parameters */
    uint32_t number;        /* its place in the module */
    ssa_id first, end;      /* the parameters come first */
    bool is_dropped;        /* of its values, only those that hold everywhere are left */
    struct ssa_function *next_instance;
    ssa_notes notes;
    VECTOR(const ssa_inlining *) inlinings; /* in the order in which they begin */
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
    bool inlines_all; /* so that it leaves no call and no return; only if it optimises */
    /* A part of a vector that is not yet written is stored as undefined. Then none is read back. */
    bool writes_whole_outputs;
    bool names_values, takes_notes;
    bool keeps_functions; /* that nothing calls; only if it does not optimise */
    /* By variable number: what of the interface may go if no code reads it. NULL for nothing. */
    const bool *is_optional;
} ssa_options;

static inline const ssa_id *
ssa_operands(const ssa_module *module, const ssa_value *value)
{
    return module->operands.items + value->first_operand;
}

/* Whether any function may use the value, wherever it stands. */
static inline bool
ssa_is_global(const ssa_module *module, ssa_id id)
{
    const ssa_value *value = &module->values.items[id];
    return id < module->prologue_end || value->kind < SSA_VARIABLE ||
           (value->kind == SSA_VARIABLE && ir_mode_has(value->variable->mode, MODE_GLOBAL));
}

/* The shader must be valid and linked, and have a main(). */
ssa_module *ssa_build(ir_shader *shader, const ssa_options *options,
                      struct diagnostics *diagnostics);
void ssa_print(const ssa_module *module, struct text *out);
/* Reports the first fault, which is one of glir's own, and then returns false. */
bool ssa_validate(const ssa_module *module, struct diagnostics *diagnostics);
