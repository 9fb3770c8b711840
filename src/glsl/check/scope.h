/* Names: what each stands for in the current scope, the gl_ ones included. */
#pragma once

#include "glsl/builtins/variables.h"
#include "glsl/check/checker.h"

enum symbol_kind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block without an instance name */
    SYMBOL_CONSTANT,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_SUBROUTINE_TYPE,
    SYMBOL_BLOCK,     /* a block's name, which is only set aside */
    SYMBOL_PRECISION, /* bound to a type's keyword, so that it is scoped as a declaration is */
    SYMBOL_LEFT_OUT,  /* a member that a redeclared gl_PerVertex lacks */
    SYMBOL_ERROR,
};

struct symbol {
    struct atom *name;
    struct symbol *hidden; /* the declaration that this one shadows */
    enum symbol_kind kind;
    uint32_t depth;
    source_place place; /* 0 for what is built in */
    bool is_used, is_written;
    bool is_read_only, is_transposed;
    bool is_constant_expression; /* a variable that is one, but is only worked out at run time */
    uint32_t field;
    union {
        ir_variable *variable;
        const ir_rvalue *constant;
        const ir_type *type;
        struct overload *overloads;
        uint64_t interfaces; /* a bit for each enum storage that has a block of this name */
        ir_precision precision;
    };
};

/* ---- scope.c */

void enter_scope(struct checker *checker, source_place start);
void leave_scope(struct checker *checker);

/* For the outline: what stands from here on is in the current scope. */
static inline void
add_landmark(struct checker *checker, source_place place)
{
    if (checker->outline)
        ir_outline_mark(checker->arena, checker->outline, (ir_landmark){place, checker->scope});
}

/* Binds the name in the current scope, with no questions asked. */
struct symbol *bind_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind,
                           source_place place);
/* The same for good, beneath every scope. */
struct symbol *bind_builtin(struct checker *checker, struct atom *name, enum symbol_kind kind);
/* Binds a name that the shader declares, and reports it if it is reserved or taken. */
struct symbol *declare_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind,
                              source_place place);
void check_name_is_free_to_use(struct checker *checker, const struct atom *name,
                               source_place place);
/* The declaration in scope, or the built-in variable, which is made when it is first asked for. */
struct symbol *find_symbol(struct checker *checker, struct atom *name, source_place place);
/* What a call of this name means. In GLSL 1.10, a variable hides no function. */
struct symbol *find_callee(const struct checker *checker, const struct atom *name);
/* Variables, functions and keywords. The language need not have them all. */
void list_builtin_names(const struct checker *checker, struct name_sink *sink);
/* Reports a name that stands for nothing. `noun` is what it should have been. */
RARE void report_unknown(struct checker *checker, struct atom *name, source_place place,
                         const char *noun);

/* ---- builtin_variables.c, builtin_state.c, builtin_constants.c and builtin_textures.c */

/* NULL if there is none of this name. One that this shader cannot use is reported. */
struct symbol *declare_builtin_variable(struct checker *checker, struct atom *name,
                                        source_place place);
struct symbol *declare_builtin_state(struct checker *checker, struct atom *name,
                                     source_place place);
struct symbol *declare_builtin_constant(struct checker *checker, struct atom *name,
                                        source_place place);
struct symbol *declare_footprint(struct checker *checker, struct atom *name, source_place place);
const ir_type *builtin_variable_type(struct checker *checker, const struct builtin_variable *row);
void list_builtin_constants(struct name_sink *sink);
ir_qualifiers builtin_qualifiers(const struct checker *checker, const struct builtin_variable *row,
                                 const ir_type *type);
uint32_t draw_buffer_count(const struct checker *checker);
/* The most elements that a built-in array without a size can have, or 0 for any other array. */
uint32_t builtin_length_limit(const struct checker *checker, const char *name);

/* ---- redeclarations.c */

void redeclare_builtin(struct checker *checker, const struct qualifiers *qualifiers,
                       const ir_type *type, const struct ast_declarator *declarator);
/* A redeclaration may give an array its size, and change nothing else about the type. */
bool check_redeclared_type(struct checker *checker, const struct builtin_variable *row,
                           const ir_type *type, source_place place);

/* ---- builtin_blocks.c */

/* With no instance, it is gl_PerVertex as most stages write it. */
void declare_builtin_block(struct checker *checker, struct atom *instance, source_place place);
void bind_builtin_block(struct checker *checker, ir_variable *block, struct atom *instance);
/* Completes the qualifiers and the members of a redeclared block. Returns false after an error. */
bool redeclare_block(struct checker *checker, const struct ast_declaration *declaration,
                     struct qualifiers *qualifiers, ir_field *fields, uint32_t *count);
/* Reports a member of gl_PerVertex that this version or stage lacks. */
void check_system_field(struct checker *checker, const ir_field *field, source_place place);
