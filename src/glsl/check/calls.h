/* Functions, and whatever has arguments: calls and constructors. */
#pragma once

#include "glsl/builtins/functions.h"
#include "glsl/check/checker.h"

struct overload {
    struct overload *next;
    ir_function *function;
    const ir_intrinsic_info *instruction; /* that it stands for; the function is then in no list */
    struct parameter *parameters;
    bool *is_const;
    uint32_t count;
    bool is_nonuniform; /* its result */
    bool has_prototype; /* a declaration without a body */
};

struct argument {
    ir_rvalue *value;
    struct ast_expression *source;
    ir_instruction *mark; /* the last statement when the argument had been checked */
};

struct arguments {
    struct argument *items;
    uint32_t count;
    bool has_error;
};

/* ---- calls.c and constructors.c */

ir_rvalue *check_call(struct checker *checker, struct ast_expression *call);
struct arguments make_room_for_arguments(struct checker *checker,
                                         const struct ast_expression *first);
/* Checks the arguments from left to right. Their order is not secured yet. */
struct arguments check_arguments(struct checker *checker, struct ast_expression *first);
void read_argument(struct checker *checker, struct arguments *arguments, struct argument *argument);
/* Secures the order of arguments that are all read. */
void read_arguments(struct checker *checker, struct arguments *arguments);
ir_rvalue *check_constructor(struct checker *checker, struct ast_expression *call);
/* Whether { } can stand for this type. */
bool check_null_initializer(struct checker *checker, const ir_type *type, source_place place);
/* An expression or a list in braces. An array without a size in `type` takes any. */
ir_rvalue *check_initializer(struct checker *checker, struct ast_expression *initializer,
                             const ir_type *type, const char *name);
/* ---- overloads.c */

/* Returns false after reporting why no one function fits. */
bool resolve_call(struct checker *checker, struct atom *name, const struct overload *own,
                  const struct arguments *arguments, source_place place, struct candidate *chosen);
/* Whether a built-in function of this name has exactly these parameters. */
bool is_builtin_signature(struct checker *checker, struct atom *name,
                          const struct overload *signature);

/* ---- builtin_calls.c, builtin_textures.c and intrinsics.c */

/* The arguments are ready to be passed. Gives NULL if there is no result. */
typedef ir_rvalue *builtin_caller(struct checker *checker, const struct candidate *candidate,
                                  const struct arguments *arguments, source_place place);
builtin_caller call_builtin, call_texture_function, call_intrinsic;
/* `operands` are all but the ordering, which comes from the last arguments. */
ir_rvalue *emit_intrinsic(struct checker *checker, const struct candidate *candidate,
                          const struct arguments *arguments, ir_list operands);
/* At the end of the shader. */
void check_interlock_has_ended(struct checker *checker);

/* ---- builtin_sizes.c */

/* Whether the function takes the type, but its operation does not. */
bool needs_32_bits(ir_op op, const ir_type *type);
ir_rvalue *call_at_32_bits(ir_builder *builder, ir_op op, const ir_type *result,
                           ir_rvalue **operands);

/* ---- functions.c */

void check_function(struct checker *checker, struct ast_declaration *declaration);

/* Whether the two have parameters of the same types, and if so, passed in the same ways. */
bool have_same_types(const struct overload *a, const struct overload *b);
bool have_same_passing(const struct overload *a, const struct overload *b);

/* ---- subroutines.c */

/* `function` has the parameters of the signature, and gets the index ahead of them. */
void declare_subroutine_type(struct checker *checker, struct atom *name, ir_function *function,
                             const struct overload *signature);
/* For a function that is declared with subroutine(...). */
void check_subroutine(struct checker *checker, const struct qualifiers *qualifiers,
                      const struct symbol *symbol, const struct overload *overload);
void check_subroutine_uniforms(struct checker *checker, const struct qualifiers *qualifiers,
                               struct ast_declaration *declaration);
/* The type of the subroutine uniform that the expression is, or is an element of; or NULL. */
const struct overload *subroutine_type_of(struct checker *checker,
                                          const struct ast_expression *callee);
