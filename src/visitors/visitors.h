/* The visitors that copy, check and rewrite the tree. Each has a file of its own. */
#pragma once

#include "ir/node.h"
#include "util/diagnostics.h"

/*
 * A deep copy, for the same shader. The variables and functions that the node declares are copied
 * too, and the copy refers to those; any others are shared.
 */
void *ir_clone(ir_shader *shader, const void *node);
/* A copy that shares nothing with the original, not even its types or names. */
ir_shader *ir_clone_shader(struct arena *arena, const ir_shader *shader);

/* Checks all that the later phases rely on. Reports the first fault, and then returns false. */
bool ir_validate(ir_shader *shader, struct diagnostics *diagnostics);

/* Brings the type of every dereference up to date, after arrays were given a size. */
void ir_refresh_types(ir_shader *shader);

/* Makes every `discard` an IR_TERMINATE, or an IR_DEMOTE, after which the code runs on. */
void ir_lower_discard(ir_shader *shader, ir_kind replacement);

/* Puts simpler operations in the place of each with this trait. They must all have an expansion. */
void ir_expand_operations(ir_shader *shader, ir_op_trait trait);

typedef enum ir_mask_form {
    IR_MASKS_64BIT,    /* one word, which does for a subgroup of up to 64 invocations */
    IR_MASKS_32BIT,    /* four words */
    IR_MASKS_COMPUTED, /* no mask is an input: they come from the invocation's index */
} ir_mask_form;

/* Leaves the shader with subgroup masks of one form only. */
void ir_lower_subgroup_masks(ir_shader *shader, ir_mask_form wanted);

/* Drops the statements that control never reaches. */
void ir_remove_unreachable(ir_shader *shader);

/* Cuts each long ladder of `else if` into short ones, since SPIR-V nests its arms. */
void ir_split_ladders(ir_shader *shader);
enum { IR_LONGEST_LADDER = 32 };

/* Marks the operations whose results reach a `precise` variable in the same function. */
void ir_propagate_precise(ir_shader *shader);
