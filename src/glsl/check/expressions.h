/* Expressions. Each gives an rvalue, and may add statements that must run before it. */
#pragma once

#include "glsl/check/checker.h"

/* ---- expressions.c */

/* The result may be void, an lvalue, or something that cannot be read. */
ir_rvalue *check_expression(struct checker *checker, struct ast_expression *expression);
/* An expression whose value is read. */
ir_rvalue *check_value(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_readable(struct checker *checker, ir_rvalue *value,
                          const struct ast_expression *source);
/* The same for an argument, or for a place that is read and then written. */
ir_rvalue *check_readable_in_place(struct checker *checker, ir_rvalue *value,
                                   const struct ast_expression *source);
/* An expression that is only there for its effects. */
void check_effects(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_bool(struct checker *checker, struct ast_expression *expression);
/* The same, but gives a bool even after an error. */
ir_rvalue *check_condition(struct checker *checker, struct ast_expression *expression);

/* ---- constants.c */

/* An integer constant, or if allowed the name of a specialisation constant; or else the error. */
ir_rvalue *check_integer_constant(struct checker *checker, struct ast_expression *expression,
                                  bool may_specialize, const char *what);
/* Makes a specialisation constant of an expression of them. */
ir_variable *add_specialization(struct checker *checker, source_place place, const char *name,
                                ir_rvalue *value);
/* The same with qualifiers, among which a constant_id must be free. */
ir_variable *add_numbered_specialization(struct checker *checker, source_place place,
                                         const char *name, ir_rvalue *value,
                                         const ir_qualifiers *qualifiers);
/* A constant as it is, an expression of specialisation constants by a name, and else NULL. */
ir_rvalue *as_constant_leaf(struct checker *checker, ir_rvalue *value);
/* The first component of a constant leaf, or of its default. */
int64_t integer_value_of(struct checker *checker, const ir_rvalue *leaf);

/* ---- ordering.c */

static inline ir_instruction *
current_mark(const struct checker *checker)
{
    return checker->builder.list->last;
}

/* Keeps the value as it was at the mark, if statements have followed that. */
ir_rvalue *value_as_of(struct checker *checker, ir_rvalue *value, ir_instruction *mark);
/* The same for which place an lvalue means. */
void place_as_of(struct checker *checker, ir_rvalue *place, ir_instruction *mark);
/* The same for the builder's own point. */
void settle_all_indices(ir_builder *builder, ir_rvalue *place);
/* Makes an lvalue cheap and safe to name twice. */
void settle_indices(struct checker *checker, ir_rvalue *place);
/* Whether it does no harm, and costs little, to work the value out when it is not needed. */
bool is_harmless(const ir_rvalue *value);

/* ---- conversions.c */

bool converts_implicitly(const struct checker *checker, const ir_type *from, const ir_type *to);
/* NULL if it does not convert. */
ir_rvalue *try_to_convert(struct checker *checker, ir_rvalue *value, const ir_type *type);
/* `what` is what should have had the type, such as "the result of 'f'". */
RARE ir_rvalue *report_mismatch(struct checker *checker, const ir_rvalue *value,
                                const ir_type *type, const struct ast_expression *source,
                                const char *what);
/* Only the text of that error. */
RARE const char *describe_mismatch(struct checker *checker, const ir_rvalue *value,
                                   const ir_type *type, const char *what);
/* An integer of 8 or 16 bits as an int, and any other value as it is. */
ir_rvalue *promote(struct checker *checker, ir_rvalue *value);
/* Converts one of two numeric values to the base of the other, if that is possible. */
void balance(struct checker *checker, ir_rvalue **left, ir_rvalue **right);
/* Reports, for an operator that takes whole values, one that cannot be taken whole. */
bool check_whole(struct checker *checker, const ir_type *type, source_place place,
                 const char *action);
/* The same where it is only passed on, which glslc allows for a size that is specialized. */
bool check_copied_whole(struct checker *checker, const ir_type *type, source_place place,
                        const char *action);

/* ---- operators.c, logic.c and assignments.c */

ir_rvalue *check_prefix(struct checker *checker, struct ast_expression *expression);
/* `sign` is that of a binary operator, and `expression` gives the place and spelling. */
ir_rvalue *apply_operator(struct checker *checker, const struct ast_expression *expression,
                          unsigned sign, ir_rvalue *left, ir_rvalue *right);
ir_rvalue *check_binary(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_logic(struct checker *checker, struct ast_expression *expression, ir_rvalue *left);
ir_rvalue *check_conditional(struct checker *checker, struct ast_expression *expression);
/* These two give NULL if the value is not wanted. */
ir_rvalue *check_assignment(struct checker *checker, struct ast_expression *expression,
                            bool wants_value);
ir_rvalue *check_increment(struct checker *checker, struct ast_expression *expression,
                           bool wants_value);
bool check_writable(struct checker *checker, const ir_rvalue *target,
                    const struct ast_expression *source);

/* ---- invert_y.c */

ir_rvalue *invert_if_position(struct checker *checker, const struct ast_expression *assignment,
                              const ir_rvalue *target, ir_rvalue *value);
void check_y_was_inverted(struct checker *checker);

/* ---- selections.c */

/* Gives the index as the IR has it for this array, vector or matrix; or else the error. */
ir_rvalue *check_index_type(struct checker *checker, const ir_rvalue *whole, ir_rvalue *index,
                            source_place place);
ir_rvalue *check_index(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_field(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_method(struct checker *checker, struct ast_expression *call);

/* ---- nonuniform.c */

ir_rvalue *check_nonuniform(struct checker *checker, struct ast_expression *expression);
/* If it is an element of an array of resources. */
void mark_nonuniform_index(struct checker *checker, ir_rvalue *value);
/* Marks the index of each array of resources that the value is selected from. */
void mark_nonuniform(struct checker *checker, ir_rvalue *value);
