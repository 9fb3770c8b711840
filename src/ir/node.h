/*
 * The tree IR. Each node embeds its base as its first member. No node has two parents, and an
 * rvalue never writes: whatever has an effect is a statement. docs/ir.md has the whole picture.
 */
#pragma once

#include "glir/glir.h"
#include "ir/intrinsic.h"
#include "ir/modes.h"
#include "ir/nodes.def"
#include "ir/operation.h"
#include "ir/properties.h"
#include "ir/scalar.h"

typedef enum ir_kind {
#define X(name, id, ...) IR_##id,
    IR_NODES(X)
#undef X
        IR_KIND_COUNT,
} ir_kind;

#define X(name, id, ...) typedef struct ir_##name ir_##name;
IR_NODES(X)
#undef X

typedef struct ir_instruction {
    ir_kind kind;
    source_place place;
    struct ir_instruction *next; /* in the list that holds it */
} ir_instruction;

typedef struct ir_list {
    ir_instruction *first, *last;
} ir_list;

/* ---- Rvalues */

typedef struct ir_rvalue {
    ir_instruction base;
    const ir_type *type;
    uint8_t precision; /* ir_precision */
    uint16_t height;   /* of the tree below, when the builder made it */
} ir_rvalue;

struct ir_constant {
    ir_rvalue base;
    /* The type's components in order, column by column. Never changed, so constants share them. */
    const ir_scalar *values;
};

struct ir_dereference_variable {
    ir_rvalue base;
    ir_variable *variable;
};

/* An array's element, a matrix's column or a vector's component. */
struct ir_dereference_array {
    ir_rvalue base;
    ir_rvalue *array, *index;
};

struct ir_dereference_record {
    ir_rvalue base;
    ir_rvalue *record;
    uint32_t field;
};

/* Of a vector or a scalar. */
struct ir_swizzle {
    ir_rvalue base;
    ir_rvalue *value;
    uint8_t count, components[4];
};

/* A value from exactly its parts. Those of a vector may be short vectors; one fills a long one. */
struct ir_construct {
    ir_rvalue base;
    ir_list parts;
    bool is_depth_color; /* the (r, r, r, 1) of an old shadow function, for ir_lower_depth_mode() */
};

struct ir_expression {
    ir_rvalue base;
    ir_op op;
    bool is_precise;
    ir_rvalue *operands[IR_MAX_OPERANDS];
};

typedef enum ir_texture_op {
    IR_TEXTURE_SAMPLE,
    IR_TEXTURE_SAMPLE_PROJECTED, /* divides by a last, extra component of the coordinate */
    IR_TEXTURE_FETCH,
    IR_TEXTURE_GATHER,
    /* GL_QCOM_image_processing3's other patterns, in the order of SPIR-V's modes. */
    IR_TEXTURE_GATHER_ROW,
    IR_TEXTURE_GATHER_DIAMOND,
    IR_TEXTURE_GATHER_WIDE,
    IR_TEXTURE_GATHER_TALL,
    /* Of an image, a subpass input or an attachment. Also the place that a store or an atomic works
       on. */
    IR_TEXTURE_TEXEL,
    IR_TEXTURE_FRAGMENT, /* `sample` is one of the indices that the fragment mask has */
    IR_TEXTURE_SIZE,
    IR_TEXTURE_QUERY_LOD,
    IR_TEXTURE_QUERY_LEVELS,
    IR_TEXTURE_QUERY_SAMPLES,
    IR_TEXTURE_FRAGMENT_MASK,
    /* Which texels sampling would read. `component` is the granularity, and `sample` a constant:
       whether of the coarser level. */
    IR_TEXTURE_FOOTPRINT,
    IR_TEXTURE_OP_COUNT,
} ir_texture_op;

/* A sparse one or a footprint gives a struct: see ir/texture.h. */
struct ir_texture {
    ir_rvalue base;
    ir_texture_op op;
    ir_rvalue *sampler, *coordinate, *comparator, *bias, *lod, *ddx, *ddy, *offset, *sample,
        *component, *min_lod;
};

/* ---- Statements */

struct ir_variable {
    ir_instruction base;
    const char *name; /* may be empty, and need not be unique */
    const ir_type *type;
    ir_mode mode;
    uint32_t number; /* from 0 within the shader, for tables on the side */
    /* Only of a global: a constant, or a specialisation constant's expression. */
    ir_rvalue *initializer;
    /* A subroutine uniform is a uint, which picks among the functions of the type of this name. */
    const char *subroutine_type;
    ir_qualifiers qualifiers;
    bool is_mentioned; /* by a statement that has no effect, and so is not in the tree */
};

/* The target is a variable or a part of one, and may end in a swizzle. */
struct ir_assignment {
    ir_instruction base;
    ir_rvalue *target, *value;
};

struct ir_call {
    ir_instruction base;
    ir_function *callee;
    ir_list arguments;
    ir_rvalue *result;
};

/* An operation that only SPIR-V knows: see ir/intrinsic.h. */
struct ir_intrinsic {
    ir_instruction base;
    const ir_intrinsic_info *info;
    ir_list operands;
    /* The functions that it runs, each as an ir_call without arguments or a result. */
    ir_list callbacks;
    ir_rvalue *result;
};

/* For the Vulkan validation layers, which do the printing. */
struct ir_debug_print {
    ir_instruction base;
    const char *format;
    ir_list arguments;
};

/* What the source asks of whoever compiles a branch, a loop or a function further. */
typedef enum ir_hint {
    IR_HINT_FLATTEN = BIT(0),
    IR_HINT_DONT_FLATTEN = BIT(1),
    IR_HINT_UNROLL = BIT(2),
    IR_HINT_DONT_UNROLL = BIT(3),
    IR_HINT_DEPENDENCY_INFINITE = BIT(4),
    IR_HINT_INLINE = BIT(5),
    IR_HINT_DONT_INLINE = BIT(6),
    IR_HINT_WAIT_QUEUES = BIT(7), /* as many as there are, unless IR_MAX_WAIT_QUEUES says */
} ir_hint;

enum { IR_HINT_COUNT = 8 };

/* The hints of a loop that have a number, in the order of SPIR-V's operands. */
typedef enum ir_loop_count {
    IR_DEPENDENCY_LENGTH,
    IR_MIN_ITERATIONS,
    IR_MAX_ITERATIONS,
    IR_ITERATION_MULTIPLE,
    IR_PEEL_COUNT,
    IR_PARTIAL_COUNT,
    IR_MAX_WAIT_QUEUES,
    IR_LOOP_COUNTS,
} ir_loop_count;

typedef struct ir_hints {
    uint8_t flags;                   /* ir_hint */
    uint32_t counts[IR_LOOP_COUNTS]; /* 0 for each that is not given */
} ir_hints;

/* A whole ladder of `else if`, so that its length adds no depth. */
struct ir_if {
    ir_instruction base;
    ir_list arms, otherwise;
};

struct ir_arm {
    ir_instruction base;
    ir_list setup; /* runs when the arms before were not taken, ahead of the condition */
    ir_rvalue *condition;
    ir_list body;
    ir_hints hints;
};

struct ir_loop {
    ir_instruction base;
    ir_list body;
    ir_list continuing; /* runs after the body or a `continue`; it has no loop and no jump out */
    ir_rvalue *repeat;  /* then this says whether to go round again; NULL always does */
    ir_hints hints;
};

struct ir_switch {
    ir_instruction base;
    ir_rvalue *selector;
    ir_list cases;
    ir_hints hints;
};

/* Falls through to the next case. */
struct ir_case {
    ir_instruction base;
    bool is_default;
    ir_list labels, body;
};

struct ir_break {
    ir_instruction base;
};

struct ir_continue {
    ir_instruction base;
};

struct ir_return {
    ir_instruction base;
    ir_rvalue *value;
};

/* The three ways to drop a fragment. docs/language.md sets them side by side. */
struct ir_discard {
    ir_instruction base;
};

struct ir_terminate {
    ir_instruction base;
};

/* The invocation runs on as a helper, so this is no jump. */
struct ir_demote {
    ir_instruction base;
};

/* ---- Functions and shaders */

/* What a function has to do with subroutines. Types go by name, since shaders share them so. */
typedef struct ir_subroutine {
    /* A type is a prototype whose first parameter is the index of the function to call. */
    bool is_type;
    bool has_index;
    uint32_t index;
    VECTOR(const char *) types; /* that the function can stand for */
} ir_subroutine;

struct ir_function {
    ir_instruction base;
    const char *name;
    const ir_type *return_type;
    ir_precision return_precision;
    bool is_defined;
    uint8_t hints;             /* ir_hint */
    uint32_t number;           /* from 0 within the shader */
    ir_subroutine *subroutine; /* NULL for most */
    ir_directive *directives;
    ir_list parameters, body;
};

struct ir_shader {
    ir_instruction base;
    glir_stage stage;
    ir_list globals;
    ir_list initializers; /* statements that run before main() */
    ir_list functions;
    bool has_property[IR_PROPERTY_COUNT];
    uint32_t properties[IR_PROPERTY_COUNT];
    source_place property_places[IR_PROPERTY_COUNT]; /* 0 where none is known */
    ir_directive *directives;
    struct ir_outline *outline; /* NULL unless it is for a debugger */

    struct arena *arena;
    ir_types types;
    uint32_t variable_count, function_count;
};

/* ---- Casts */

/* Up: any node is an ir_instruction. */
#define IR_NODE(node) ((ir_instruction *)(node))

/* Down: ir_as_loop(node) is NULL unless the node is a loop. They take any node, or NULL. */
#define X(name, id, ...)                                                                           \
    static inline ir_##name *ir_as_##name(const void *node)                                        \
    {                                                                                              \
        return node && ((const ir_instruction *)node)->kind == IR_##id ? (ir_##name *)node : NULL; \
    }
IR_NODES(X)
#undef X

/* ---- What is known about each kind */

typedef enum ir_family {
    IR_FAMILY_RVALUE,
    IR_FAMILY_STATEMENT,
    IR_FAMILY_ARM,
    IR_FAMILY_CASE,
    IR_FAMILY_FUNCTION,
    IR_FAMILY_SHADER,
} ir_family;

typedef enum ir_slot_shape { IR_SLOT_END, IR_SLOT_ONE, IR_SLOT_MAYBE, IR_SLOT_LIST } ir_slot_shape;

typedef struct ir_slot {
    uint8_t shape;  /* ir_slot_shape */
    uint8_t family; /* ir_family, of the children */
    uint8_t offset;
    char name[13];
} ir_slot;

typedef struct ir_kind_info {
    const char *name;
    const ir_slot *slots; /* up to an IR_SLOT_END */
    uint16_t size;
    bool is_fragment_only;
    ir_family family;
} ir_kind_info;

extern const ir_kind_info ir_kind_infos[IR_KIND_COUNT];

static inline ir_rvalue **
ir_slot_rvalue(const void *node, const ir_slot *slot)
{
    return (ir_rvalue **)((char *)node + slot->offset);
}

static inline ir_list *
ir_slot_list(const void *node, const ir_slot *slot)
{
    return (ir_list *)((char *)node + slot->offset);
}

static inline ir_rvalue *
ir_as_rvalue(const ir_instruction *node)
{
    return node && ir_kind_infos[node->kind].family == IR_FAMILY_RVALUE ? (ir_rvalue *)node : NULL;
}

/* ---- Making nodes. ir/builder.h is the easier way. */

/* ir_loop_new(arena, place) and so on give a node that is otherwise all zeroes. */
#define X(name, id, ...)                                                              \
    static inline ir_##name *ir_##name##_new(struct arena *arena, source_place place) \
    {                                                                                 \
        ir_instruction *node = arena_zalloc(arena, sizeof(ir_##name));                \
        node->kind = IR_##id;                                                         \
        node->place = place;                                                          \
        return (ir_##name *)node;                                                     \
    }
IR_NODES(X)
#undef X

/* For a kind among IR_BARE_NODES that is only known at run time. */
static inline ir_instruction *
ir_bare_statement_new(struct arena *arena, ir_kind kind, source_place place)
{
    return arena_copy(arena, &(ir_instruction){.kind = kind, .place = place},
                      sizeof(ir_instruction));
}

ir_shader *ir_shader_create(struct arena *arena, glir_stage stage);
/* These two are numbered, but in no list yet. */
ir_variable *ir_variable_create(ir_shader *shader, source_place place, const char *name,
                                const ir_type *type, ir_mode mode);
ir_function *ir_function_create(ir_shader *shader, source_place place, const char *name,
                                const ir_type *return_type);

/* Makes a variable, as the first of the globals. */
ir_variable *ir_prepend_global(ir_shader *shader, source_place place, const char *name,
                               const ir_type *type, ir_mode mode);

/* Makes an input or an output a plain global. A block becomes a struct, so types go stale. */
void ir_make_private(ir_shader *shader, ir_variable *variable);

static inline void
ir_set_property(ir_shader *shader, ir_property property, uint32_t value)
{
    shader->has_property[property] = true;
    shader->properties[property] = value;
}

/* ---- Lists */

#define IR_FOR_EACH(node, list) for (ir_instruction *node = (list)->first; node; node = node->next)
#define IR_FOR_EACH_AS(type, node, list) \
    for (type *node = (type *)(list)->first; node; node = (type *)IR_NODE(node)->next)

static inline void
ir_append(ir_list *list, void *node)
{
    ir_instruction *added = node;
    added->next = NULL;
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
}

/* Moves the nodes of `added` to after `position`, or to the front if that is NULL. */
void ir_splice(ir_list *list, ir_instruction *position, ir_list added);
uint32_t ir_list_length(const ir_list *list);

/* ---- The names that IR text uses */

const char *ir_hint_name(unsigned bit);
const char *ir_loop_count_name(ir_loop_count count);
const char *ir_texture_op_name(ir_texture_op op);
