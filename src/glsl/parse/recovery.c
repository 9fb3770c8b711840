/*
 * Going on after a syntax error. An editor's text is broken most of the time, and just where the
 * user is looking. So the statement's pieces that did parse are kept for the checker, and parsing
 * resumes as soon as is safe: at the statement's end, at its body, or at a line that starts
 * another.
 */
#include "glsl/parse/lexer.h"

RARE_FILE

/* ---- The pieces */

static void
prepend(struct ast_list *list, void *node)
{
    *list = ast_concatenate(ast_append((struct ast_list){0}, node), *list);
}

void
salvage_statement(struct parser *parser, struct ast_statement *statement)
{
    prepend(&parser->wreck.statements, statement);
}

void
salvage_expressions(struct parser *parser, struct ast_expression *first)
{
    struct ast_list list = {0};
    AST_FOR_EACH (ast_expression, expression, first)
        list = ast_append(list, ast_expression_statement(parser->syntax, expression));
    parser->wreck.statements = ast_concatenate(list, parser->wreck.statements);
}

static struct ast_expression *
lost_at(struct parser *parser, source_place place)
{
    return ast_leaf(parser->syntax, AST_LOST, (struct token){.place = place});
}

void
salvage_declarator(struct parser *parser, struct ast_declarator *declarator)
{
    prepend(&parser->wreck.declarators,
            ast_initialized(declarator, lost_at(parser, declarator->node.place)));
}

void
salvage_declarators(struct parser *parser, struct ast_list declarators)
{
    parser->wreck.declarators = ast_concatenate(declarators, parser->wreck.declarators);
}

/* Until a name follows, the grammar cannot tell a type from an operand. */
void
salvage_head(struct parser *parser, struct ast_declaration *head)
{
    struct ast_list declarators = parser->wreck.declarators;
    parser->wreck.declarators = (struct ast_list){0};
    if (declarators.first || head->qualifiers || ast_root(head->type)->kind == AST_STRUCT)
        salvage_statement(
            parser, ast_declaration_statement(parser->syntax, ast_declaring(head, declarators)));
    else
        salvage_expressions(parser, head->type);
}

void
salvage_function(struct parser *parser, struct ast_declaration *function, bool is_whole)
{
    parser->wreck.function =
        is_whole ? function : ast_with_parameters(function, parser->wreck.parameters);
    function->lacks_parameters = !is_whole;
}

/* ---- The tokens */

static bool
only_starts_statements(int kind)
{
    return kind == TOKEN_PRECISION || (kind >= TOKEN_IF && kind <= TOKEN_BARE);
}

/* Whether the look-ahead lies beyond the broken statement. A token gets one second chance. */
static bool
is_beyond(const struct parser *parser, bool is_first, bool is_external)
{
    const struct token *token = &parser->token;
    if (parser->kind == TOKEN_END)
        return true;
    if (parser->kind == TOKEN_RIGHT_BRACE)
        return parser->open_lists == 0 && !is_external;
    if (!(token->flags & TOKEN_STARTS_LINE) || token->flags & TOKEN_IS_RETRIED)
        return false;
    if (is_first && parser->wreck.lacks_semicolon && !parser->wreck.is_in_for)
        return true;
    /* After a parenthesis, it may be the body of a broken loop. */
    return parser->previous.kind != TOKEN_RIGHT_PAREN &&
           (is_external ? parser->kind == TOKEN_LAYOUT || parser->kind == TOKEN_STRUCT
                        : only_starts_statements(parser->kind));
}

/* Outside functions, braces that are no function's were meant for members. */
static bool
opens_body(const struct parser *parser, bool is_external)
{
    return parser->kind == TOKEN_LEFT_BRACE && parser->open_lists == 0 &&
           parser->previous.kind != TOKEN_ASSIGN && (!is_external || parser->wreck.function);
}

/* After a sign it is an operand, unless that is a dot. After a word it may have been declared. */
static void
pass_name(struct parser *parser)
{
    struct ast_list *pieces = &parser->wreck.statements;
    parser->token.atom->is_in_doubt = true;
    if (parser->previous.kind < TOKEN_NAME && parser->previous.kind != TOKEN_DOT)
        *pieces = ast_append(
            *pieces, ast_expression_statement(parser->syntax,
                                              ast_leaf(parser->syntax, AST_NAME, parser->token)));
}

/* From a '{' to the token after its '}'. Any name in between may have been declared. */
static void
skip_braces(struct parser *parser)
{
    int depth = 0;
    do {
        depth += (parser->kind == TOKEN_LEFT_BRACE) - (parser->kind == TOKEN_RIGHT_BRACE);
        if (parser->kind == TOKEN_NAME)
            parser->token.atom->is_in_doubt = true;
        lexer_skip(parser);
    } while (depth > 0 && parser->kind != TOKEN_END);
}

/* Stops at the last token of the statement, and returns true; or else at the one after that. */
static bool
skip_statement(struct parser *parser, bool is_external)
{
    /* In the head of a `for`, two semicolons end nothing while its parenthesis is open. */
    int open = parser->wreck.is_in_for && !parser->wreck.lacks_parenthesis, semicolons = 2 * open;
    for (bool is_first = true;
         !opens_body(parser, is_external) && !is_beyond(parser, is_first, is_external);
         is_first = false) {
        if ((parser->kind == TOKEN_SEMICOLON && (open <= 0 || semicolons-- <= 0)) ||
            (parser->kind == TOKEN_RIGHT_BRACE && parser->open_lists == 0))
            return true;
        open += (parser->kind == TOKEN_LEFT_PAREN) - (parser->kind == TOKEN_RIGHT_PAREN);
        if (parser->kind == TOKEN_NAME)
            pass_name(parser);
        if (parser->kind != TOKEN_LEFT_BRACE || !is_external || parser->open_lists > 0) {
            lexer_skip(parser);
            continue;
        }
        skip_braces(parser);
        if (parser->token.flags & TOKEN_STARTS_LINE)
            break;
    }
    return false;
}

static void
insert(struct parser *parser, uint8_t kind)
{
    pp_put_back(&parser->pp, &(struct token){kind, .place = parser->last_syntax_error});
}

/* The lexer is then as if it had not yet seen the look-ahead. */
static void
retry(struct parser *parser)
{
    parser->token.flags |= TOKEN_IS_RETRIED | TOKEN_NEVER_EXPANDS;
    pp_put_back(&parser->pp, &parser->token);
    parser->token = (struct token){TOKEN_COMMA, .place = parser->previous.place};
}

/* At the end of the input it closes one brace. If more are open, another error brings it back. */
struct ast_statement *
recover(struct parser *parser, bool is_external)
{
    struct ast_statement *broken =
        ast_statement(parser->syntax, AST_BROKEN, parser->token, NULL, NULL);
    bool has_last_token = skip_statement(parser, is_external);
    bool has_body = opens_body(parser, is_external);
    broken->body = parser->wreck.statements.first;
    broken->declaration = parser->wreck.function;
    broken->is_scope = parser->wreck.is_in_for;
    parser->wreck = (struct wreck){0};
    parser->last_syntax_error =
        has_last_token || !parser->previous.place ? parser->token.place : parser->previous.place;
    parser->has_ended = parser->kind == TOKEN_END;
    if (parser->has_ended)
        broken->end = parser->token.place;
    if (parser->has_ended && !is_external)
        insert(parser, TOKEN_RIGHT_BRACE);
    if (!has_last_token)
        retry(parser);
    if (!has_body)
        insert(parser, TOKEN_SEMICOLON);
    return broken;
}

/* ---- Bodies */

struct ast_statement *
recover_body(struct ast_statement *broken, struct ast_statement *body)
{
    if (broken->declaration) {
        broken->declaration->body = body;
        return broken;
    }
    struct ast_list list = {broken->body, (struct ast_node *)broken->body};
    while (list.last && list.last->next)
        list.last = list.last->next;
    broken->body = ast_append(list, body).first;
    return broken;
}

struct ast_statement *
recover_do(struct parser *parser, struct token keyword, struct ast_statement *body,
           struct ast_statement *broken)
{
    struct ast_statement *loop =
        ast_statement(parser->syntax, AST_DO, keyword, lost_at(parser, keyword.place), body);
    struct ast_list both = ast_append(ast_append((struct ast_list){0}, loop), broken);
    return ast_compound(parser->syntax, keyword, both, keyword);
}

/* A function at the margin is no member that was meant as a method: the struct was never closed. */
void
recover_member(struct parser *parser, const struct ast_statement *broken)
{
    struct source_location at = sources_locate(parser->pp.diagnostics->sources, broken->node.place);
    if (at.column > at.line_length || at.line_text[at.column - 1] != '(' ||
        strchr(" \t", *at.line_text))
        return;
    insert(parser, TOKEN_SEMICOLON);
    insert(parser, TOKEN_RIGHT_BRACE);
}

struct ast_declaration *
recover_external(struct parser *parser, struct ast_statement *broken, struct ast_statement *body)
{
    struct ast_declaration *external = ARENA_NEW(parser->syntax, struct ast_declaration);
    external->kind = AST_BROKEN_EXTERNAL;
    external->node.place =
        broken->declaration ? ast_declaration_start(broken->declaration) : broken->node.place;
    external->body = body ? recover_body(broken, body) : broken;
    return external;
}
