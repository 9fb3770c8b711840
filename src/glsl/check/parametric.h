/* Types with arguments, and the extensions that bring them. */
#pragma once

#include "glsl/check/calls.h"
#include "glsl/check/types.h"
#include "ir/parametric.h"

struct argument_list {
    ir_argument *items;
    uint32_t count, capacity;
};

/* ---- parametric_types.c */

/* A constant or a specialization constant among IR_WORDS, or else the error. */
ir_rvalue *check_constant_word(struct checker *checker, struct ast_expression *expression);
const ir_type *make_parametric_type(struct checker *checker, ir_constructor_id id,
                                    const struct argument_list *list, source_place place);
const ir_type *check_type_arguments(struct checker *checker, ir_constructor_id id,
                                    struct ast_expression *first, source_place place);
const ir_type *check_parametric_type(struct checker *checker,
                                     const struct ast_expression *specifier);

/* ---- cooperative.c */

ir_rvalue *construct_cooperative(struct checker *checker, const ir_type *type,
                                 const struct arguments *arguments, source_place place);
/* `op` is `cooperative_convert` or `cooperative_saturate`. */
ir_rvalue *convert_cooperative(struct checker *checker, ir_op op, ir_rvalue *matrix,
                               const ir_type *type, source_place place);
/* For a binary operator, of which an operand is such a matrix. NULL if it does not take these. */
ir_rvalue *apply_cooperative_operator(struct checker *checker,
                                      const struct ast_expression *expression, unsigned sign,
                                      ir_rvalue *left, ir_rvalue *right);
/* For two operands of different types, of which one is such a vector. NULL if they do not fit. */
ir_rvalue *scale_cooperative_vector(struct checker *checker, ir_rvalue *left, ir_rvalue *right,
                                    source_place place);

/* ---- cooperative_calls.c */

/* NULL if the call is of no function for cooperative types or tensors. */
ir_rvalue *check_cooperative_call(struct checker *checker, const struct ast_expression *source);
/* Those that the language has. */
void list_cooperative_functions(const struct checker *checker, struct name_sink *sink);

/* ---- spirv_intrinsics.c */

const ir_type *check_spirv_type(struct checker *checker, const struct ast_expression *specifier);
/* For one that the form can have. All but spirv_instruction become directives. */
void apply_spirv_qualifier(struct checker *checker, const struct ast_qualifier *qualifier,
                           enum form form, struct qualifiers *out);
/* The row for a prototype with spirv_instruction, or NULL after an error. */
const ir_intrinsic_info *declare_instruction(struct checker *checker,
                                             const struct ast_qualifier *qualifier,
                                             const struct overload *signature, bool has_result);
/* The arguments are ready to be passed. Gives NULL if there is no result. */
ir_rvalue *call_instruction(struct checker *checker, const struct overload *overload,
                            const struct arguments *arguments, source_place place);
