/* The words for a syntax error, from the tokens that the grammar could have taken. */
#include "glsl/parse/keywords.h"
#include "glsl/parse/lexer.h"

RARE_FILE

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

/* Only a prototype can go on with a ';' or a '[', and with no operator. */
static bool
starts_nested_function(const struct parser *parser, const bool *is_expected)
{
    return parser->kind == TOKEN_LEFT_BRACE && parser->previous.kind == TOKEN_RIGHT_PAREN &&
           is_expected[TOKEN_SEMICOLON] && is_expected[TOKEN_LEFT_BRACKET] &&
           !is_expected[TOKEN_PLUS];
}

/* What is left of a broken statement is apt to look like more errors. */
static bool
is_echo(struct parser *parser, const bool *is_expected)
{
    if (parser->has_ended || parser->token.flags & TOKEN_IS_RETRIED ||
        (parser->lacks_brace &&
         (parser->kind == TOKEN_END || starts_nested_function(parser, is_expected))))
        return true;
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
    } else if (starts_nested_function(parser, is_expected)) {
        report_error(diagnostics, CODE_SYNTAX, token->place,
                     "a function cannot be defined within another; is a '}' missing before it?");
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
lexer_report_syntax_error(struct parser *parser, bool *is_expected)
{
    /* By now the grammar has taken a struct for the start of a longer declaration. */
    is_expected[TOKEN_SEMICOLON] |=
        parser->previous.kind == TOKEN_RIGHT_BRACE && is_expected[TOKEN_NAME];
    if (!is_echo(parser, is_expected) && !blame_missing_keyword(parser))
        report_unexpected(parser, is_expected);
    /* The statement may have been meant to declare any of its names. */
    for (uint32_t i = 0; i < parser->names.count; i++)
        parser->names.items[i].atom->is_in_doubt = true;
    parser->lacks_brace |= starts_nested_function(parser, is_expected);
    bool starts_line = parser->token.flags & TOKEN_STARTS_LINE;
    parser->wreck.lacks_semicolon = starts_line && is_expected[TOKEN_SEMICOLON];
    parser->wreck.lacks_parenthesis = starts_line && is_expected[TOKEN_RIGHT_PAREN];
}

_Noreturn void
lexer_report_depth(struct parser *parser)
{
    report_fatal(parser->pp.diagnostics, CODE_LIMIT, parser->token.place,
                 "this is nested too deeply to parse");
}
