/* What stands between the preprocessor, the grammar and whoever wants the syntax tree. */
#pragma once

#include "glsl/pp/preprocessor.h"

struct ast_declaration;

/* Hears of each top-level declaration, and whether a syntax error has lost any code so far. */
struct parse_listener {
    void (*hear)(void *user, struct ast_declaration *declaration, bool has_lost_code);
    /* Whether the declarations so far make it the name of a type. Only asked for a cast. */
    bool (*names_type)(const struct atom *name);
    void *user;
};

struct parser {
    struct arena *arena, *syntax;
    struct preprocessor pp;
    struct parse_listener listener;

    struct token token, previous; /* the parser's look-ahead, and the one before it */
    int kind; /* of the look-ahead, to the grammar: a keyword is a name to the preprocessor */
    uint8_t
        kinds_before[3]; /* of the last tokens, from the latest; only kept where there are casts */
    VECTOR(struct token) names; /* since the statement began */
    bool is_recovering;         /* from a syntax error, until the statement ends */
    source_place last_syntax_error;
};

/* Returns whether the syntax was right. */
bool parse_shader(struct parser *parser);

/* Turns the next preprocessing token into one of the grammar's, and returns its kind. */
int lexer_next(struct parser *parser, struct token *token);
/* Tells the listener of the declaration, and forgets its syntax tree. */
void lexer_hand_over(struct parser *parser, struct ast_declaration *declaration);
/* `is_expected` says for each kind of token whether it could have come. */
void lexer_report_syntax_error(struct parser *parser, const bool *is_expected);
/* For what the grammar takes only to say that GLSL lacks it. */
void lexer_refuse(struct parser *parser, struct token token, const char *what);
_Noreturn void lexer_report_depth(struct parser *parser);
