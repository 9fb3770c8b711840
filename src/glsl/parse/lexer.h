/* What stands between the preprocessor, the grammar and whoever wants the syntax tree. */
#pragma once

#include "glsl/parse/ast.h"
#include "glsl/pp/preprocessor.h"

/* Hears of each top-level declaration, and whether a syntax error has lost any code so far. */
struct parse_listener {
    void (*hear)(void *user, struct ast_declaration *declaration, bool has_lost_code);
    /* Whether the declarations so far make it the name of a type. Only asked for a cast. */
    bool (*names_type)(const struct atom *name);
    void *user;
};

/* What Bison has taken off its stack since the last syntax error. It takes the last piece first. */
struct wreck {
    struct ast_list statements, declarators, parameters;
    struct ast_declaration *function;
    bool is_in_for; /* in its parentheses, where a semicolon ends nothing */
    /* It would have done, and the token that came instead starts a line. */
    bool lacks_semicolon, lacks_parenthesis;
};

/* A token, and what kind it is to the grammar: a keyword is a name to the preprocessor. */
struct lexeme {
    struct token token;
    int kind;
};

enum { LEXER_MOST_HELD = 256 };

struct parser {
    struct arena *arena, *syntax;
    struct preprocessor pp;
    struct parse_listener listener;

    struct token token, previous; /* the parser's look-ahead, and the one before it */
    int kind, previous_kind;      /* to the grammar */
    uint8_t
        kinds_before[3]; /* of the last tokens, from the latest; only kept where there are casts */
    VECTOR(struct token) names; /* since the statement began */
    int open_lists;             /* of values in braces */

    source_place last_syntax_error;
    struct wreck wreck;
    bool lacks_brace; /* a function has begun within another */
    bool has_ended;   /* the input has, within a broken statement */

    bool takes_no_shortcut;                    /* for the test that it changes nothing */
    struct lexeme *held;                       /* what shortcut.c has read */
    const struct lexeme *next_held, *held_end; /* the part that the grammar is yet to get */
};

/* Returns whether the syntax was right. */
bool parse_shader(struct parser *parser);

/* ---- lexer.c */

/* Takes the preprocessor's next token, and returns what kind it is to the grammar. */
int lexer_read(struct parser *parser, struct token *token);
/* Returns the kind of the grammar's next token, and gives one of the two values. */
int lexer_next(struct parser *parser, struct token *token, struct ast_expression **expression);
/* Goes on to a token that the grammar is not to see. */
RARE void lexer_skip(struct parser *parser);
/* Tells the listener of the declaration, and forgets its syntax tree. */
void lexer_hand_over(struct parser *parser, struct ast_declaration *declaration);

/* ---- shortcut.c */

/* Holds the token after it for the grammar. If there is none such, holds all that it has read. */
struct ast_expression *parse_plain_expression(struct parser *parser);

/* ---- syntax_errors.c */

/* `is_expected` says for each kind of token whether it could have come. */
void lexer_report_syntax_error(struct parser *parser, bool *is_expected);
/* For what the grammar takes only to say that GLSL lacks it. */
void lexer_refuse(struct parser *parser, struct token token, const char *what);
_Noreturn void lexer_report_depth(struct parser *parser);

/* ---- recovery.c */

/* These add to the wreck. Each takes NULL, and the first also takes those that follow in a list. */
RARE void salvage_expressions(struct parser *parser, struct ast_expression *first);
RARE void salvage_statement(struct parser *parser, struct ast_statement *statement);
/* One whose initializer was still to come. */
RARE void salvage_declarator(struct parser *parser, struct ast_declarator *declarator);
RARE void salvage_declarators(struct parser *parser, struct ast_list declarators);
RARE void salvage_head(struct parser *parser, struct ast_declaration *head);
RARE void salvage_function(struct parser *parser, struct ast_declaration *function, bool is_whole);

/* Makes a statement of the wreck, and sees that the next token is a ';' or a '{'. */
RARE struct ast_statement *recover(struct parser *parser, bool is_external);
/* For such a statement, once that '{' has been closed. */
RARE struct ast_statement *recover_body(struct ast_statement *broken, struct ast_statement *body);
/* The same outside functions, where `body` may be NULL. */
RARE struct ast_declaration *recover_external(struct parser *parser, struct ast_statement *broken,
                                              struct ast_statement *body);
/* A loop whose `while` is broken. */
RARE struct ast_statement *recover_do(struct parser *parser, struct token keyword,
                                      struct ast_statement *body, struct ast_statement *broken);
/* A member that had a body. */
RARE void recover_member(struct parser *parser, const struct ast_statement *broken);
