/*
 * Between the preprocessor and Bison. Which names are keywords depends on the version and on the
 * extensions so far, so that is decided here, as each name is passed on. Syntax errors get their
 * words here too.
 */
#include "glsl/parse/lexer.h"

#include "glsl/parse/keywords.h"
#include "util/limits.h"

/* Returns the kind of token that it is to the grammar. */
static int
classify_name(struct parser *parser, const struct token *token)
{
    struct atom *atom = token->atom;
    const struct language *language = &parser->pp.language;
    if (!atom->token) {
        unsigned longest =
            language->is_gl && !language->is_es ? LIMIT_GL_NAME_LENGTH : LIMIT_NAME_LENGTH;
        if (atom->length > longest)
            report_fatal(parser->pp.diagnostics, CODE_LIMIT, token->place,
                         "this name is longer than %u characters", longest);
        keyword_classify(atom, language);
    }
    if (language_has(language, atom->feature)) {
        (void)LANGUAGE_REQUIRE(language, atom->feature, token->place, "'%s'", atom->text);
        return atom->token;
    }
    atom->is_in_doubt |= parser->is_recovering;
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

int
lexer_next(struct parser *parser, struct token *token)
{
    parser->previous = parser->token;
    if (ends_statement(parser->previous.kind)) {
        parser->pp.open_braces += (parser->previous.kind == TOKEN_LEFT_BRACE) -
                                  (parser->previous.kind == TOKEN_RIGHT_BRACE);
        parser->names.count = 0;
        parser->is_recovering = false;
    }
    preprocessor_next(&parser->pp, token);
    parser->token = *token;
    parser->kind = token->kind == TOKEN_NAME ? classify_name(parser, token) : token->kind;
    if (language_has(&parser->pp.language, FEATURE_TYPECASTS))
        parser->kind = mark_end_of_cast(parser, parser->kind);
    return parser->kind;
}

void
lexer_hand_over(struct parser *parser, struct ast_declaration *declaration)
{
    parser->listener.hear(parser->listener.user, declaration, parser->last_syntax_error);
    arena_reset(parser->syntax);
}

/* ---- Syntax errors */

void
lexer_refuse(struct parser *parser, struct token token, const char *what)
{
    report_error(parser->pp.diagnostics, CODE_SYNTAX, token.place,
                 "GLSL has no %s; write an overload", what);
}

/* A word that a later version has as a keyword explains the error better than the grammar can. */
static bool
blame_missing_keyword(struct parser *parser)
{
    for (uint32_t i = 0; i < parser->names.count; i++) {
        const struct token *name = &parser->names.items[i];
        if (!name->atom->symbol &&
            keyword_explain_missing(name->atom, &parser->pp.language, name->place))
            return true;
    }
    return false;
}

static const char *
expectation(const bool *is_expected)
{
    static const struct {
        uint8_t token;
        char text[15];
    } hints[] = {
        {TOKEN_NUMBER, "an expression"}, {TOKEN_RIGHT_PAREN, "')'"}, {TOKEN_RIGHT_BRACKET, "']'"},
        {TOKEN_SEMICOLON, "';'"},        {TOKEN_COLON, "':'"},       {TOKEN_TYPE, "a type"},
        {TOKEN_NAME, "a name"},          {TOKEN_RIGHT_BRACE, "'}'"}, {TOKEN_LEFT_PAREN, "'('"},
        {TOKEN_LEFT_BRACE, "'{'"},       {TOKEN_WHILE, "'while'"},   {TOKEN_ASSIGN, "'='"},
        {TOKEN_GREATER, "'>'"},
    };
    if (is_expected[TOKEN_PRECISION] && !is_expected[TOKEN_RIGHT_PAREN])
        return is_expected[TOKEN_IF] ? "a statement" : "a declaration";
    /* It follows what could be an operand, but stands where only a type can. */
    if (is_expected[TOKEN_INCREMENT] && !is_expected[TOKEN_PLUS])
        return "a name";
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (is_expected[hints[i].token])
            return hints[i].text;
    }
    return "something else";
}

static unsigned
line_of(struct parser *parser, source_place place)
{
    return sources_locate(parser->pp.diagnostics->sources, place).physical_line;
}

/* What is left of a broken statement is apt to look like more errors. */
static bool
is_echo(struct parser *parser)
{
    return parser->last_syntax_error &&
           (parser->kind == TOKEN_ELSE ||
            line_of(parser, parser->token.place) == line_of(parser, parser->last_syntax_error));
}

static void
report_unexpected(struct parser *parser, const bool *is_expected)
{
    struct diagnostics *diagnostics = parser->pp.diagnostics;
    const struct token *token = &parser->token, *previous = &parser->previous;
    const char *found = pp_describe(&parser->pp, token), *wanted = expectation(is_expected);
    if (token->kind >= TOKEN_HASH) {
        report_error(diagnostics, CODE_SYNTAX, token->place, "%s has no meaning in GLSL", found);
    } else if (token->kind == TOKEN_END && string_equals(wanted, "a statement")) {
        report_error(diagnostics, CODE_SYNTAX, token->place,
                     "the file ends where a '}' is missing");
    } else if (wanted[1] == ';' && token->flags & TOKEN_STARTS_LINE &&
               !(previous->flags & TOKEN_FROM_MACRO)) {
        /* The semicolon belongs on the line before. */
        source_place end = previous->place + (source_place)strlen(token_spelling(previous));
        report_error(diagnostics, CODE_SYNTAX, end, "expected ';' before %s", found);
        diagnostics_add_fix(diagnostics, FIX_INSERT, end, ";");
    } else {
        report_error(diagnostics, CODE_SYNTAX, token->place, "expected %s, not %s", wanted, found);
    }
}

void
lexer_report_syntax_error(struct parser *parser, const bool *is_expected)
{
    if (!is_echo(parser) && !blame_missing_keyword(parser))
        report_unexpected(parser, is_expected);
    /* The statement may have been meant to declare any of its names. */
    for (uint32_t i = 0; i < parser->names.count; i++)
        parser->names.items[i].atom->is_in_doubt = true;
    parser->is_recovering = true;
    parser->last_syntax_error = parser->token.place;
}

_Noreturn void
lexer_report_depth(struct parser *parser)
{
    report_fatal(parser->pp.diagnostics, CODE_LIMIT, parser->token.place,
                 "this is nested too deeply to parse");
}
