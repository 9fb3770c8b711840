/* The syntax tree of one top-level declaration, and the constructors that the grammar calls. */
#pragma once

#include "glsl/pp/token.h"

/* Each kind of node starts with this. */
struct ast_node {
    void *next; /* in its list */
    source_place place;
};

struct ast_list {
    void *first;
    struct ast_node *last;
};

enum ast_expression_kind {
    AST_NAME,
    AST_TYPE,
    AST_NUMBER,
    AST_BOOLEAN,
    AST_STRING,
    AST_NONUNIFORM, /* nonuniformEXT ( right ) */
    AST_SPIRV_ID,   /* spirv_id right */

    AST_STRUCT,      /* struct `atom` { `members` } */
    AST_PARAMETRIC,  /* the type `atom` sign the list at right, where the sign is < or ( */
    AST_INDEX,       /* left [ right ], where the right may be missing; also an array type */
    AST_FIELD,       /* left . atom */
    AST_CALL,        /* left ( the list at right ) */
    AST_CAST,        /* ( left ) right */
    AST_PREFIX,      /* sign right */
    AST_POSTFIX,     /* left sign */
    AST_BINARY,      /* left sign right, also with a comma */
    AST_ASSIGNMENT,  /* left sign right */
    AST_CONDITIONAL, /* left ? right : `otherwise` */
    AST_LIST,        /* { the list at right }, which may be empty */
    AST_LOST,        /* to a syntax error */
};

struct ast_expression {
    struct ast_node node;
    uint8_t kind; /* enum ast_expression_kind */
    uint8_t sign; /* the operator's token */
    bool is_parenthesized : 1;
    bool is_lvalue : 1, is_swizzle : 1, follows_reference : 1; /* the checker finds these out */
    bool has_variable_index : 1; /* and this, of a chain of indices and fields */
    struct ast_expression *left;
    union {
        struct ast_expression *right;
        struct ast_declaration *members;
    };
    union {
        struct atom *atom;
        struct ast_expression *otherwise;
    };
};

/* A keyword, an item from the parentheses of the `layout` or `subroutine` before it, or an
 * attribute. */
struct ast_qualifier {
    struct ast_node node;
    bool is_layout_id, is_subroutine_type;
    struct atom *name;
    struct ast_expression *value;
};

struct ast_declarator {
    struct ast_node node;
    struct atom *name;
    struct ast_expression *dimensions; /* a chain of AST_INDEX, or NULL */
    struct ast_expression *initializer;
};

enum ast_declaration_kind {
    AST_VARIABLES,
    AST_FUNCTION,
    AST_BLOCK,
    AST_PRECISION,
    AST_BROKEN_EXTERNAL, /* its body is an AST_BROKEN */
};

struct ast_declaration {
    struct ast_node node; /* at the name, if it has one */
    enum ast_declaration_kind kind;
    bool has_comma_after_type; /* as in `float, x;`, and so in `invariant a, b;` too */
    bool lacks_parameters;     /* a syntax error came before the last */
    struct ast_qualifier *qualifiers;
    struct ast_expression *type; /* NULL in `layout(...) in;` */
    struct ast_declarator *declarators;
    struct atom *name;               /* of a function or a block */
    struct ast_declaration *members; /* or parameters */
    struct ast_statement *body;
    struct ast_qualifier *attributes; /* of a function */
};

enum ast_statement_kind {
    AST_EXPRESSION, /* which may be missing */
    AST_DECLARATION,
    AST_COMPOUND, /* the list at `body` */
    AST_IF,
    AST_FOR, /* also a `while`; the expression is the step */
    AST_DO,
    AST_SWITCH,
    AST_CASE, /* without an expression, `default` */
    AST_RETURN,
    AST_BARE, /* a keyword alone, such as `break` */
    /* What is left of one with a syntax error: any function at `declaration`, and the list at
       `body`. */
    AST_BROKEN,
};

struct ast_statement {
    struct ast_node node;
    enum ast_statement_kind kind;
    source_place end;  /* of a compound one: its closing brace; of a broken one: that of the input,
                          if it got there */
    bool is_scope;     /* of a broken one: it was the head of a loop or of a branch */
    bool lacks_braces; /* as the body of another; the checker finds this out */
    struct atom *keyword;
    struct ast_expression *expression;
    struct ast_declaration *declaration;
    struct ast_statement *body;
    struct ast_statement *otherwise, *start, *condition;
    struct ast_qualifier *attributes;
};

#define AST_FOR_EACH(type, item, first) \
    for (struct type *item = (first); item; item = item->node.next)

/* Where the text of an expression starts. Its own place is that of its operator. */
source_place ast_start(const struct ast_expression *expression);
/* Its last token, but for closing brackets, which the tree does not keep. */
RARE source_place ast_end(const struct ast_expression *expression);
RARE source_place ast_declaration_start(const struct ast_declaration *declaration);

/* What a chain of indices starts from. */
const struct ast_expression *ast_root(const struct ast_expression *expression);
/* Whether any link of such a chain is in parentheses. */
bool ast_has_parentheses(const struct ast_expression *expression);
/* Whether it is `a, b`, with no parentheses around. */
bool ast_is_sequence(const struct ast_expression *expression);

/* A NULL node, which stands for one with a syntax error, is left out. */
struct ast_list ast_append(struct ast_list list, void *node);
struct ast_list ast_concatenate(struct ast_list first, struct ast_list second);

struct ast_expression *ast_leaf(struct arena *arena, enum ast_expression_kind kind,
                                struct token token);
struct ast_expression *ast_branch(struct arena *arena, enum ast_expression_kind kind,
                                  struct token token, struct ast_expression *left,
                                  struct ast_expression *right);
struct ast_expression *ast_parenthesized(struct ast_expression *expression);
struct ast_expression *ast_conditional(struct arena *arena, struct token token,
                                       struct ast_expression *condition,
                                       struct ast_expression *then,
                                       struct ast_expression *otherwise);
struct ast_expression *ast_parametric(struct arena *arena, struct token keyword,
                                      struct token bracket, struct ast_list arguments);
struct ast_expression *ast_struct(struct arena *arena, struct token token, struct atom *name,
                                  struct ast_list members);

struct ast_qualifier *ast_keyword(struct arena *arena, struct token token);
/* Its value is the first of the arguments. */
struct ast_qualifier *ast_keyword_with(struct arena *arena, struct token token,
                                       struct ast_list arguments);
struct ast_qualifier *ast_subroutine_type(struct arena *arena, struct token name);
struct ast_qualifier *ast_layout_id(struct arena *arena, struct token name,
                                    struct ast_expression *value);

struct ast_declarator *ast_declarator(struct arena *arena, struct token name,
                                      struct ast_expression *dimensions);
struct ast_declarator *ast_initialized(struct ast_declarator *declarator,
                                       struct ast_expression *initializer);

struct ast_declaration *ast_head(struct arena *arena, struct ast_list qualifiers,
                                 struct ast_expression *type);
struct ast_declaration *ast_declaring(struct ast_declaration *head, struct ast_list declarators);
struct ast_declaration *ast_after_comma(struct ast_declaration *head, struct ast_list declarators);
/* In a function, `float, x = 1.0;` parses as a sequence. NULL if the rest are no declarators. */
struct ast_declaration *ast_sequence_as_declaration(struct arena *arena,
                                                    struct ast_expression *sequence);
struct ast_declaration *ast_parameter(struct arena *arena, struct ast_list qualifiers,
                                      struct ast_expression *type,
                                      struct ast_declarator *declarator);
struct ast_declaration *ast_function(struct ast_declaration *head, struct token name);
struct ast_declaration *ast_with_parameters(struct ast_declaration *function,
                                            struct ast_list parameters);
struct ast_declaration *ast_with_attributes(struct ast_declaration *function,
                                            struct ast_list attributes);
struct ast_declaration *ast_with_body(struct ast_declaration *function, struct ast_statement *body);
struct ast_declaration *ast_block(struct arena *arena, struct ast_list qualifiers,
                                  struct token name, struct ast_list members);
struct ast_declaration *ast_precision(struct arena *arena, struct token qualifier,
                                      struct ast_expression *type);

struct ast_statement *ast_statement(struct arena *arena, enum ast_statement_kind kind,
                                    struct token token, struct ast_expression *expression,
                                    struct ast_statement *body);
struct ast_statement *ast_compound(struct arena *arena, struct token brace,
                                   struct ast_list statements, struct token end);
struct ast_statement *ast_declaration_statement(struct arena *arena,
                                                struct ast_declaration *declaration);
struct ast_statement *ast_expression_statement(struct arena *arena,
                                               struct ast_expression *expression);
struct ast_statement *ast_declaring_condition(struct arena *arena, struct ast_declaration *head,
                                              struct ast_declarator *declarator,
                                              struct ast_expression *initializer);
struct ast_statement *ast_attributed(struct ast_statement *statement, struct ast_list attributes);
struct ast_statement *ast_with_else(struct ast_statement *branch, struct ast_statement *otherwise);
struct ast_statement *ast_loop(struct ast_statement *loop, struct ast_statement *start,
                               struct ast_statement *condition);
