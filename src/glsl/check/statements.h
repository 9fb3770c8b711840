/* Statements and declarations, which hold one another. */
#pragma once

#include "glsl/check/checker.h"

/* ---- declarations.c */

void check_declaration(struct checker *checker, struct ast_declaration *declaration);

/* ---- variables.c */

void check_variables(struct checker *checker, struct ast_declaration *declaration);

/* ---- requalifications.c */

void check_requalification(struct checker *checker, const struct ast_declaration *declaration);

/* ---- statements.c */

void check_statements(struct checker *checker, struct ast_statement *first);

/* ---- broken.c */

RARE void check_broken(struct checker *checker, struct ast_statement *broken);

/* ---- attributes.c and debug_print.c */

ir_hints check_attributes(struct checker *checker, const struct ast_statement *statement);
void check_function_attributes(struct checker *checker, const struct ast_declaration *declaration,
                               ir_function *function);
ir_rvalue *check_abort(struct checker *checker, const struct ast_expression *call);
ir_rvalue *check_debug_print(struct checker *checker, const struct ast_expression *call);
