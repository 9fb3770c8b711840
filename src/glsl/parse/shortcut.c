/*
 * The way round Bison for a plain expression, by precedence climbing. Most tokens stand in one, and
 * the automaton takes two or three steps for each. parser.y still defines the language: at anything
 * else, or wrong, this gives up, and Bison gets the tokens that were read. So there are no errors
 * here, and nothing to recover from.
 */
#include "glsl/parse/lexer.h"

enum { DEEPEST = 24 };

/* How tightly each binary operator binds (GLSL 4.60, 5.1). Any other token has 0. */
/* clang-format off */
static const uint8_t strengths[TOKEN_PARAMETER + 1] = {
    [TOKEN_OR] = 1, [TOKEN_XOR] = 2, [TOKEN_AND] = 3,
    [TOKEN_BAR] = 4, [TOKEN_CARET] = 5, [TOKEN_AMPERSAND] = 6,
    [TOKEN_EQUAL] = 7, [TOKEN_NOT_EQUAL] = 7,
    [TOKEN_LESS] = 8, [TOKEN_GREATER] = 8, [TOKEN_LESS_EQUAL] = 8, [TOKEN_GREATER_EQUAL] = 8,
    [TOKEN_SHIFT_LEFT] = 9, [TOKEN_SHIFT_RIGHT] = 9,
    [TOKEN_PLUS] = 10, [TOKEN_MINUS] = 10,
    [TOKEN_STAR] = 11, [TOKEN_SLASH] = 11, [TOKEN_PERCENT] = 11,
};
/* clang-format on */

/* To give up is to pretend that the input has ended: each loop then stops, and nothing is read. */
struct climb {
    struct parser *parser;
    struct lexeme *last;
    int kind; /* of `last`, or TOKEN_END after giving up */
    unsigned depth;
};

static struct ast_expression *parse_conditional(struct climb *climb);

static void
give_up(struct climb *climb)
{
    climb->kind = TOKEN_END;
}

/* Reads on, and returns the token that it has passed. */
static const struct token *
advance(struct climb *climb)
{
    struct lexeme *passed = climb->last;
    if (passed == climb->parser->held + LEXER_MOST_HELD - 1) {
        give_up(climb);
    } else {
        struct lexeme *next = ++climb->last;
        climb->kind = next->kind = lexer_read(climb->parser, &next->token);
    }
    return &passed->token;
}

static const struct token *
expect(struct climb *climb, int kind)
{
    if (climb->kind == kind)
        return advance(climb);
    give_up(climb);
    return &climb->last->token;
}

static struct ast_expression *
node(const struct climb *climb, enum ast_expression_kind kind, const struct token *token,
     struct ast_expression *left, struct ast_expression *right)
{
    return ast_branch(climb->parser->syntax, kind, *token, left, right);
}

static struct ast_expression *
parse_primary(struct climb *climb)
{
    switch (climb->kind) {
    case TOKEN_NAME:
        return node(climb, AST_NAME, advance(climb), NULL, NULL);
    case TOKEN_NUMBER:
        return node(climb, AST_NUMBER, advance(climb), NULL, NULL);
    case TOKEN_TYPE:
        return node(climb, AST_TYPE, advance(climb), NULL, NULL);
    case TOKEN_LEFT_PAREN: {
        advance(climb);
        struct ast_expression *inner = parse_conditional(climb);
        expect(climb, TOKEN_RIGHT_PAREN);
        return ast_parenthesized(inner);
    }
    default:
        return node(climb, AST_BOOLEAN, expect(climb, TOKEN_BOOLEAN), NULL, NULL);
    }
}

static struct ast_expression *
parse_arguments(struct climb *climb)
{
    struct ast_list arguments = {0};
    for (bool has_more = climb->kind != TOKEN_RIGHT_PAREN; has_more;) {
        arguments = ast_append(arguments, parse_conditional(climb));
        if ((has_more = climb->kind == TOKEN_COMMA))
            advance(climb);
    }
    expect(climb, TOKEN_RIGHT_PAREN);
    return arguments.first;
}

static struct ast_expression *
parse_postfix(struct climb *climb)
{
    struct ast_expression *left = parse_primary(climb);
    for (;;) {
        if (climb->kind == TOKEN_DOT) {
            advance(climb);
            left = node(climb, AST_FIELD, expect(climb, TOKEN_NAME), left, NULL);
        } else if (climb->kind == TOKEN_LEFT_PAREN) {
            const struct token *parenthesis = advance(climb);
            left = node(climb, AST_CALL, parenthesis, left, parse_arguments(climb));
        } else if (climb->kind == TOKEN_LEFT_BRACKET) {
            const struct token *bracket = advance(climb);
            left = node(climb, AST_INDEX, bracket, left, parse_conditional(climb));
            expect(climb, TOKEN_RIGHT_BRACKET);
        } else {
            return left;
        }
    }
}

static struct ast_expression *
parse_operand(struct climb *climb)
{
    if (climb->kind != TOKEN_MINUS && climb->kind != TOKEN_BANG && climb->kind != TOKEN_TILDE)
        return parse_postfix(climb);
    const struct token *sign = advance(climb);
    return node(climb, AST_PREFIX, sign, NULL, parse_postfix(climb));
}

/* Takes the operators after `left` that bind more tightly than `weaker`. */
static struct ast_expression *
parse_binary(struct climb *climb, struct ast_expression *left, unsigned weaker)
{
    for (unsigned strength; (strength = strengths[climb->kind]) > weaker;) {
        const struct token *sign = advance(climb);
        struct ast_expression *right = parse_operand(climb);
        if (strengths[climb->kind] > strength)
            right = parse_binary(climb, right, strength);
        left = node(climb, AST_BINARY, sign, left, right);
    }
    return left;
}

static struct ast_expression *
parse_conditional(struct climb *climb)
{
    if (++climb->depth > DEEPEST)
        give_up(climb);
    struct ast_expression *value = parse_operand(climb);
    if (strengths[climb->kind])
        value = parse_binary(climb, value, 0);
    if (climb->kind == TOKEN_QUESTION) {
        const struct token *question = advance(climb);
        struct ast_expression *then = parse_conditional(climb);
        expect(climb, TOKEN_COLON);
        value = ast_conditional(climb->parser->syntax, *question, value, then,
                                parse_conditional(climb));
    }
    climb->depth--;
    return value;
}

struct ast_expression *
parse_plain_expression(struct parser *parser)
{
    struct climb climb = {parser, parser->held, .depth = 0};
    climb.kind = climb.last->kind = lexer_read(parser, &climb.last->token);
    struct ast_expression *value = parse_conditional(&climb);
    bool is_whole = (climb.kind == TOKEN_SEMICOLON || climb.kind == TOKEN_COMMA ||
                     climb.kind == TOKEN_RIGHT_PAREN) &&
                    !language_has(&parser->pp.language, FEATURE_TYPECASTS);
    parser->next_held = is_whole ? climb.last : parser->held;
    parser->held_end = climb.last + 1;
    return is_whole ? value : NULL;
}
