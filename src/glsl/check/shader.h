/* The checker, from outside: it takes the top-level declarations one by one, and gives a shader. */
#pragma once

#include "glsl/language/job.h"
#include "glsl/parse/ast.h"

struct checker *checker_create(const struct glsl_job *job, struct atom_table *atoms,
                               struct language *language);
/* `has_lost_code` is whether a syntax error came before its end. */
void check_external(struct checker *checker, struct ast_declaration *declaration,
                    bool has_lost_code);
bool is_declared_as_type(const struct atom *name);
ir_shader *checker_finish(struct checker *checker);
