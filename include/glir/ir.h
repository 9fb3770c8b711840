/*
 * The IR of a compiled or linked program, for a backend of your own.
 *
 * A result of GLIR_OUTPUT_TREE keeps each stage as a tree, checked and lowered for the target. Its
 * nodes and types cannot be changed, and live as long as the result. Slots, operations, modes and
 * qualifiers go by the names that IR text gives them; docs/ir.md lists them.
 *
 * A function takes a node or type of any kind, and gives NULL, "" or -1 for what that does not
 * have.
 */
#ifndef GLIR_IR_H
#define GLIR_IR_H

#include "glir.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glir_node glir_node;
typedef struct glir_type glir_type;

/* A later release may add kinds and operations, so refuse those that you do not know. */
typedef enum glir_kind {
    /* Values. Working one out has no effect. */
    GLIR_KIND_CONSTANT,
    GLIR_KIND_DEREFERENCE_VARIABLE,
    GLIR_KIND_DEREFERENCE_ARRAY,
    GLIR_KIND_DEREFERENCE_RECORD,
    GLIR_KIND_SWIZZLE,
    GLIR_KIND_CONSTRUCT,
    GLIR_KIND_EXPRESSION,
    GLIR_KIND_TEXTURE,
    /* Statements, and their parts */
    GLIR_KIND_VARIABLE,
    GLIR_KIND_ASSIGNMENT,
    GLIR_KIND_CALL,
    GLIR_KIND_INTRINSIC,
    GLIR_KIND_DEMOTE,
    GLIR_KIND_IF,
    GLIR_KIND_ARM,
    GLIR_KIND_LOOP,
    GLIR_KIND_SWITCH,
    GLIR_KIND_CASE,
    GLIR_KIND_BREAK,
    GLIR_KIND_CONTINUE,
    GLIR_KIND_DISCARD,
    GLIR_KIND_TERMINATE,
    GLIR_KIND_RETURN,
    GLIR_KIND_FUNCTION,
    GLIR_KIND_SHADER,
    GLIR_KIND_DEBUG_PRINT, /* a statement; its name is its format */
} glir_kind;

typedef enum glir_base {
    GLIR_BASE_VOID,
    GLIR_BASE_BOOL,
    GLIR_BASE_INT,
    GLIR_BASE_UINT,
    GLIR_BASE_INT64,
    GLIR_BASE_UINT64,
    GLIR_BASE_FLOAT,
    GLIR_BASE_DOUBLE,
    GLIR_BASE_OPAQUE, /* a sampler, an image or a counter: its name says which */
    GLIR_BASE_STRUCT, /* or a block */
    GLIR_BASE_ARRAY,
    GLIR_BASE_INT8,
    GLIR_BASE_UINT8,
    GLIR_BASE_INT16,
    GLIR_BASE_UINT16,
    GLIR_BASE_FLOAT16,
    GLIR_BASE_REFERENCE, /* it has the name of the block that it refers to */
    GLIR_BASE_BFLOAT16,
    GLIR_BASE_E5M2,
    GLIR_BASE_E4M3,
    GLIR_BASE_E2M1,
    GLIR_BASE_E2M3,
    GLIR_BASE_E3M2,
    GLIR_BASE_UE8M0,
    GLIR_BASE_MXINT8,
} glir_base;

/* The stage's GLIR_KIND_SHADER. NULL if the result has no such stage, or kept no tree. */
GLIR_API const glir_node *glir_result_tree(const glir_result *result, glir_stage stage);

/* ---- The hierarchical visitor */

typedef enum glir_visit {
    GLIR_VISIT_CONTINUE,
    /* From enter: skip the node's children and its leave. From leave: skip its later siblings. */
    GLIR_VISIT_CONTINUE_WITH_PARENT,
    GLIR_VISIT_STOP,
} glir_visit;

typedef glir_visit glir_visit_callback(void *user, const glir_node *node);

/*
 * Calls `enter` before and `leave` after the children of `root` and of each node below it. Either
 * may be NULL, and may start a walk of its own. Returns false if one of them stopped the walk.
 */
GLIR_API bool glir_walk(const glir_node *root, glir_visit_callback *enter,
                        glir_visit_callback *leave, void *user);

/* ---- Nodes */

GLIR_API glir_kind glir_node_kind(const glir_node *node);
/* The child in a slot such as "condition", or the first of a list such as "body". */
GLIR_API const glir_node *glir_node_child(const glir_node *node, const char *slot);
/* The next in the same list. */
GLIR_API const glir_node *glir_node_next(const glir_node *node);
/* Of a value or a variable, or what a function returns. */
GLIR_API const glir_type *glir_node_type(const glir_node *node);
/* Of a variable or a function, which need not be unique; or of the operation of another node. */
GLIR_API const char *glir_node_name(const glir_node *node);
/* The variable that a dereference names, or the function that a call goes to. */
GLIR_API const glir_node *glir_node_declaration(const glir_node *node);
/* Of a variable or of a function: unique among those of its stage, and small enough for a table. */
GLIR_API int glir_node_number(const glir_node *node);
/* Of a variable: "local", "input", "uniform" and so on. */
GLIR_API const char *glir_node_mode(const glir_node *node);
/* Of a built-in variable: "position", "frag_coord" and so on. */
GLIR_API const char *glir_node_system_value(const glir_node *node);
/*
 * Of a variable, such as "location". One without a number, such as "flat", "mediump" or "rgba8",
 * is 1. So are "precise" of an expression and "default" of a case.
 */
GLIR_API int glir_node_qualifier(const glir_node *node, const char *name);
/* The components that a swizzle takes, or as index 0 the member that a dereference takes. */
GLIR_API int glir_node_selection(const glir_node *node, size_t index);
/* A scalar of a constant, counted through all its parts. Each gives 0 for one of the other sort. */
GLIR_API double glir_node_real(const glir_node *node, size_t index);
GLIR_API int64_t glir_node_integer(const glir_node *node, size_t index);
/* Returns the file that the node is from, for your own diagnostics. `result` has the tree. */
GLIR_API const char *glir_node_place(const glir_result *result, const glir_node *node,
                                     unsigned *line, unsigned *column);

/* ---- Types. Two of one stage are the same if their pointers are. */

/* That of its scalars, for a vector or a matrix. */
GLIR_API glir_base glir_type_base(const glir_type *type);
/* As GLSL spells it; empty for an array. */
GLIR_API const char *glir_type_name(const glir_type *type);
/* How many scalars a value has, in all its parts. */
GLIR_API size_t glir_type_scalars(const glir_type *type);
/* Its elements, members, columns or components. A scalar has none, nor an array with no size. */
GLIR_API size_t glir_type_part_count(const glir_type *type);
/* Any index will do for an array. */
GLIR_API const glir_type *glir_type_part(const glir_type *type, size_t index);
GLIR_API const char *glir_type_member_name(const glir_type *type, size_t index);
/* As glir_node_qualifier() and glir_node_system_value(). A block's members have an "offset". */
GLIR_API int glir_type_member_qualifier(const glir_type *type, size_t index, const char *name);
GLIR_API const char *glir_type_member_system_value(const glir_type *type, size_t index);

#ifdef __cplusplus
}
#endif

#endif
