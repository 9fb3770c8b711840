/* The expressions of #if and #line, by precedence climbing. They are worked out in 64 bits. */
#include "glsl/pp/literal.h"
#include "glsl/pp/preprocessor.h"

struct evaluation {
    struct preprocessor *pp;
    struct token *token;
    bool has_failed;
    unsigned unevaluated; /* within the side of && or || that does not count */
};

static void
advance(struct evaluation *evaluation)
{
    pp_next_expanded(evaluation->pp, evaluation->token);
}

static int64_t
fail(struct evaluation *evaluation, source_place place, const char *message)
{
    if (!evaluation->has_failed)
        report_error(evaluation->pp->diagnostics, CODE_INVALID_DIRECTIVE, place, "%s", message);
    evaluation->has_failed = true;
    return 0;
}

static int64_t
fail_expecting(struct evaluation *evaluation, const char *what)
{
    const char *found = pp_describe(evaluation->pp, evaluation->token);
    return fail(evaluation, evaluation->token->place,
                arena_format(evaluation->pp->arena, "expected %s, not %s", what, found));
}

/* Steps past the last token of an operand, which has this value. */
static int64_t
end_operand(struct evaluation *evaluation, unsigned kind, const char *what, int64_t value)
{
    if (evaluation->token->kind != kind)
        return fail_expecting(evaluation, what);
    advance(evaluation);
    return value;
}

/* defined NAME | defined ( NAME ) */
static int64_t
evaluate_defined(struct evaluation *evaluation)
{
    struct token *token = evaluation->token;
    pp_next_unexpanded(evaluation->pp, token);
    bool has_parentheses = token->kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        pp_next_unexpanded(evaluation->pp, token);
    if (token->kind != TOKEN_NAME)
        return fail_expecting(evaluation, "the name of a macro");
    bool is_defined = pp_is_defined(evaluation->pp, token);
    advance(evaluation);
    return has_parentheses ? end_operand(evaluation, TOKEN_RIGHT_PAREN, "')'", is_defined)
                           : is_defined;
}

static int64_t
evaluate_leaf(struct evaluation *evaluation)
{
    const struct token *token = evaluation->token;
    if (token->kind == TOKEN_NUMBER) {
        struct literal literal = literal_read(token->atom->text);
        if (literal.fault || BIT(literal.base) & IR_FLOATING)
            return fail(evaluation, token->place,
                        literal.fault ? literal.fault : "the preprocessor has only integers");
        /* GLSL ES 3.00, 4.1.3 */
        const struct language *language = &evaluation->pp->language;
        if (language_is_strict_es(language) && language->version >= 300 &&
            (literal.value.u > UINT32_MAX || !(BIT(literal.base) & IR_INTEGERS_32)))
            return fail(evaluation, token->place, "GLSL ES has only integers of 32 bits");
        return end_operand(evaluation, TOKEN_NUMBER, "", literal.value.i);
    }
    if (token->kind == TOKEN_NAME && atom_is(token->atom, "defined"))
        return evaluate_defined(evaluation);
    if (token->kind == TOKEN_NAME)
        OBSERVE(evaluation->pp, name_macro, token, MACRO_TESTED);
    if (token->kind == TOKEN_NAME && evaluation->pp->language.is_es && !evaluation->unevaluated)
        return fail(evaluation, token->place,
                    arena_format(evaluation->pp->arena,
                                 "'%s' is not a macro, and GLSL ES does not take it for 0",
                                 token->atom->text));
    return end_operand(evaluation, TOKEN_NAME, "a value", 0);
}

static int64_t evaluate_binary(struct evaluation *evaluation, unsigned least_precedence);

static int64_t
evaluate_unary(struct evaluation *evaluation)
{
    unsigned kind = evaluation->token->kind;
    if (kind != TOKEN_LEFT_PAREN && kind != TOKEN_PLUS && kind != TOKEN_MINUS &&
        kind != TOKEN_TILDE && kind != TOKEN_BANG)
        return evaluate_leaf(evaluation);
    pp_enter_nesting(evaluation->pp, evaluation->token->place);
    advance(evaluation);
    int64_t value =
        kind == TOKEN_LEFT_PAREN ? evaluate_binary(evaluation, 1) : evaluate_unary(evaluation);
    evaluation->pp->nesting--;
    switch (kind) {
    case TOKEN_LEFT_PAREN:
        return end_operand(evaluation, TOKEN_RIGHT_PAREN, "')'", value);
    case TOKEN_MINUS:
        return (int64_t)(0 - (uint64_t)value);
    case TOKEN_TILDE:
        return ~value;
    case TOKEN_BANG:
        return !value;
    default:
        return value;
    }
}

/* 0 for what is no binary sign. */
static unsigned
precedence_of(unsigned kind)
{
    static const uint8_t precedences[UINT8_MAX] = {
        [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,
        [TOKEN_CARET] = 4,       [TOKEN_AMPERSAND] = 5,     [TOKEN_EQUAL] = 6,
        [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_GREATER] = 7,
        [TOKEN_LESS_EQUAL] = 7,  [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
        [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
        [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
    };
    return precedences[kind];
}

static int64_t
divide(struct evaluation *evaluation, const struct token *sign, int64_t a, int64_t b)
{
    bool is_quotient = sign->kind == TOKEN_SLASH;
    if (b == 0)
        return evaluation->unevaluated ? 0 : fail(evaluation, sign->place, "division by zero");
    if (b == -1) /* the one case that can overflow */
        return is_quotient ? (int64_t)(0 - (uint64_t)a) : 0;
    return is_quotient ? a / b : a % b;
}

static int64_t
apply(struct evaluation *evaluation, const struct token *sign, int64_t a, int64_t b)
{
    unsigned shift = (uint64_t)b % 64;
    switch (sign->kind) {
    case TOKEN_OR:
        return a || b;
    case TOKEN_AND:
        return a && b;
    case TOKEN_BAR:
        return a | b;
    case TOKEN_CARET:
        return a ^ b;
    case TOKEN_AMPERSAND:
        return a & b;
    case TOKEN_EQUAL:
        return a == b;
    case TOKEN_NOT_EQUAL:
        return a != b;
    case TOKEN_LESS:
        return a < b;
    case TOKEN_GREATER:
        return a > b;
    case TOKEN_LESS_EQUAL:
        return a <= b;
    case TOKEN_GREATER_EQUAL:
        return a >= b;
    case TOKEN_SHIFT_LEFT:
        return (int64_t)((uint64_t)a << shift);
    case TOKEN_SHIFT_RIGHT:
        return a >> shift;
    case TOKEN_PLUS:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case TOKEN_MINUS:
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case TOKEN_STAR:
        return (int64_t)((uint64_t)a * (uint64_t)b);
    default:
        return divide(evaluation, sign, a, b);
    }
}

static int64_t
evaluate_binary(struct evaluation *evaluation, unsigned least_precedence)
{
    int64_t left = evaluate_unary(evaluation);
    while (!evaluation->has_failed && precedence_of(evaluation->token->kind) >= least_precedence) {
        struct token sign = *evaluation->token;
        bool is_decided = sign.kind == (left ? TOKEN_OR : TOKEN_AND);
        advance(evaluation);
        evaluation->unevaluated += is_decided;
        int64_t right = evaluate_binary(evaluation, precedence_of(sign.kind) + 1);
        evaluation->unevaluated -= is_decided;
        left = apply(evaluation, &sign, left, right);
    }
    return left;
}

bool
pp_evaluate(struct preprocessor *pp, struct token *token, int64_t *value)
{
    struct evaluation evaluation = {.pp = pp, .token = token};
    *value = evaluate_binary(&evaluation, 1);
    return !evaluation.has_failed;
}
