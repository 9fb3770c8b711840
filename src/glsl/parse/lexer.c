/*
 * Between the preprocessor and Bison. Which names are keywords depends on the version and on the
 * extensions so far, so that is decided here, as each name is passed on.
 */
#include "glsl/parse/lexer.h"

#include "glsl/parse/keywords.h"
#include "util/limits.h"

NOINLINE static void
meet_name(struct parser *parser, const struct token *token)
{
    const struct language *language = &parser->pp.language;
    unsigned longest =
        language->is_gl && !language->is_es ? LIMIT_GL_NAME_LENGTH : LIMIT_NAME_LENGTH;
    if (token->atom->length > longest)
        report_fatal(parser->pp.diagnostics, CODE_LIMIT, token->place,
                     "this name is longer than %u characters", longest);
    keyword_classify(token->atom, language);
}

/* Returns the kind of token that it is to the grammar. */
static ALWAYS_INLINE int
classify_name(struct parser *parser, const struct token *token)
{
    const struct atom *atom = token->atom;
    const struct language *language = &parser->pp.language;
    if (!atom->token)
        meet_name(parser, token);
    if (language_has(language, atom->feature)) {
        (void)LANGUAGE_REQUIRE(language, atom->feature, token->place, "'%s'", atom->text);
        return atom->token;
    }
    VECTOR_PUSH(parser->arena, &parser->names, *token);
    return TOKEN_NAME;
}

static bool
ends_statement(unsigned kind)
{
    return kind == TOKEN_SEMICOLON || kind == TOKEN_LEFT_BRACE || kind == TOKEN_RIGHT_BRACE;
}

/*
 * GL_NV_explicit_typecast, 5.11. A ')' ends a cast if a type stands alone in the parentheses, and
 * those are not a function's. A grammar could not tell `(T) -x` from `(a) - x`.
 */
RARE static int
mark_end_of_cast(struct parser *parser, int kind)
{
    const uint8_t *before = parser->kinds_before;
    if (kind == TOKEN_RIGHT_PAREN && before[1] == TOKEN_LEFT_PAREN && before[2] != TOKEN_NAME &&
        (before[0] == TOKEN_TYPE ||
         (before[0] == TOKEN_NAME && parser->listener.names_type(parser->previous.atom))))
        kind = TOKEN_END_OF_CAST;
    memmove(parser->kinds_before + 1, before, sizeof parser->kinds_before - 1);
    return parser->kinds_before[0] = (uint8_t)kind;
}

/* Braces after an `=` hold a list of values, and no statements. */
static void
pass_end(struct parser *parser)
{
    unsigned kind = parser->token.kind;
    int opens = (kind == TOKEN_LEFT_BRACE) - (kind == TOKEN_RIGHT_BRACE);
    bool is_of_list =
        parser->open_lists > 0 || (opens > 0 && parser->previous.kind == TOKEN_ASSIGN);
    parser->pp.open_braces += opens;
    parser->open_lists = opens && is_of_list ? parser->open_lists + opens : 0;
    parser->names.count = 0;
}

static ALWAYS_INLINE void
pass_token(struct parser *parser)
{
    if (ends_statement(parser->token.kind))
        pass_end(parser);
    parser->previous = parser->token;
}

WORTH_INLINING int
lexer_read(struct parser *parser, struct token *token)
{
    preprocessor_next(&parser->pp, token);
    return token->kind == TOKEN_NAME ? classify_name(parser, token) : token->kind;
}

/* Whatever rule has one of these takes an `assignment` after it. */
static bool
may_take_shortcut(const struct parser *parser)
{
    return ((parser->kind >= TOKEN_ASSIGN && parser->kind <= TOKEN_CARET_ASSIGN) ||
            parser->kind == TOKEN_RETURN ||
            (parser->kind == TOKEN_LEFT_PAREN && parser->previous_kind == TOKEN_IF)) &&
           parser->next_held == parser->held_end && !parser->takes_no_shortcut;
}

int
lexer_next(struct parser *parser, struct token *token, struct ast_expression **expression)
{
    pass_token(parser);
    if (may_take_shortcut(parser) && (*expression = parse_plain_expression(parser))) {
        parser->token = parser->next_held[-1].token;
        return parser->kind = TOKEN_EXPRESSION;
    }
    parser->previous_kind = parser->kind;
    if (parser->next_held == parser->held_end) {
        parser->kind = lexer_read(parser, token);
    } else {
        *token = parser->next_held->token;
        parser->kind = parser->next_held++->kind;
    }
    parser->token = *token;
    if (language_has(&parser->pp.language, FEATURE_TYPECASTS))
        parser->kind = mark_end_of_cast(parser, parser->kind);
    return parser->kind;
}

/* It does not call lexer_next(), which is only inlined while the grammar is its one caller. */
void
lexer_skip(struct parser *parser)
{
    struct token *token = &parser->token;
    pass_token(parser);
    pp_next_expanded(&parser->pp, token);
    if (token->kind == TOKEN_NAME && !token->atom->token &&
        token->atom->length <= LIMIT_NAME_LENGTH)
        keyword_classify(token->atom, &parser->pp.language);
    bool is_keyword =
        token->kind == TOKEN_NAME && language_has(&parser->pp.language, token->atom->feature);
    parser->kind = is_keyword ? token->atom->token : token->kind;
}

void
lexer_hand_over(struct parser *parser, struct ast_declaration *declaration)
{
    parser->listener.hear(parser->listener.user, declaration, parser->last_syntax_error);
    OBSERVE(&parser->pp, end_external, ast_declaration_start(declaration), parser->token.place);
    parser->lacks_brace = false;
    arena_reset(parser->syntax);
}
