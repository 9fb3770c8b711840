/* #if and its kin (GLSL 4.60, 3.3). A stack has the open ones; a group that is off is skipped. */
#include "glsl/pp/preprocessor.h"

enum conditional_kind { NOT_CONDITIONAL, IF, IFDEF, IFNDEF, ELIF, ELSE, ENDIF };

static enum conditional_kind
kind_of(const struct token *directive)
{
    static const char names[][8] = {"", "if", "ifdef", "ifndef", "elif", "else", "endif"};
    enum conditional_kind kind = directive->kind == TOKEN_NAME ? ENDIF : NOT_CONDITIONAL;
    while (kind != NOT_CONDITIONAL && !atom_is(directive->atom, names[kind]))
        kind--;
    return kind;
}

static bool
test_expression(struct preprocessor *pp)
{
    struct token token;
    int64_t value = 0;
    pp_next_expanded(pp, &token);
    bool is_sound = pp_evaluate(pp, &token, &value);
    if (is_sound && token.kind != TOKEN_NEWLINE)
        report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, token.place,
                     "expected an operator, not %s", pp_describe(pp, &token));
    return is_sound && value != 0;
}

static bool
test_name(struct preprocessor *pp, const struct token *directive)
{
    struct token name;
    pp_scan(pp, &name);
    if (name.kind != TOKEN_NAME) {
        report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, name.place,
                     "#%s needs a name, not %s", directive->atom->text, pp_describe(pp, &name));
        return false;
    }
    pp_end_line(pp, directive);
    return pp_is_defined(pp, &name);
}

/* Carries out one directive, and returns whether the group after it is to be read. */
static bool
step(struct preprocessor *pp, const struct token *directive, enum conditional_kind kind)
{
    if (kind < ELIF) {
        VECTOR_PUSH(pp->arena, &pp->conditionals, (struct conditional){.place = directive->place});
    } else if (pp->conditionals.count == pp->file->outer_conditionals) {
        report_error(pp->diagnostics, CODE_UNBALANCED_CONDITIONAL, directive->place,
                     "#%s without #if", directive->atom->text);
        return true;
    }
    if (kind >= ELSE)
        pp_end_line(pp, directive);
    if (kind == ENDIF) {
        pp->conditionals.count--;
        return true;
    }
    struct conditional *conditional = &VECTOR_LAST(&pp->conditionals);
    if (conditional->is_in_else)
        report_error(pp->diagnostics, CODE_UNBALANCED_CONDITIONAL, directive->place,
                     "#%s after #else", directive->atom->text);
    conditional->is_in_else |= kind == ELSE;
    if (conditional->was_taken)
        return false;
    if (kind == IFDEF || kind == IFNDEF)
        return conditional->was_taken = test_name(pp, directive) == (kind == IFDEF);
    return conditional->was_taken = kind == ELSE || test_expression(pp);
}

/*
 * Finds the name of the next directive, or returns false at the end of the file. A line that has to
 * be scanned is read as a directive would be, so that nothing beyond it is.
 */
static bool
skip_to_directive(struct preprocessor *pp, struct token *directive)
{
    struct scanner *scanner = &pp->file->scanner;
    do {
        pp_skip_line(pp);
        scanner_pass_plain_lines(scanner);
        scanner->is_in_directive = scanner->at < scanner->text + scanner->size;
        pp_scan(pp, directive);
        if (directive->kind == TOKEN_END)
            return false;
    } while (directive->kind != TOKEN_HASH);
    pp_scan(pp, directive);
    return true;
}

/* Ends the directive, and gives a place on the next line. */
static source_place
next_line(struct preprocessor *pp)
{
    pp_skip_line(pp);
    const struct scanner *scanner = &pp->file->scanner;
    return scanner->start + (source_place)(scanner->at - scanner->text);
}

/* A skipped group is searched for conditional directives, and nothing else. */
static void
skip_groups(struct preprocessor *pp)
{
    struct token directive;
    source_place start = next_line(pp);
    for (uint32_t depth = 0; skip_to_directive(pp, &directive);) {
        enum conditional_kind kind = kind_of(&directive);
        if (kind == NOT_CONDITIONAL)
            continue;
        if (kind < ELIF || depth > 0) {
            depth += (uint32_t)(kind < ELIF) - (kind == ENDIF);
            continue;
        }
        OBSERVE(pp, skip, start, directive.place);
        if (step(pp, &directive, kind))
            return;
        start = next_line(pp);
    }
    OBSERVE(pp, skip, start, directive.place);
}

bool
pp_conditional(struct preprocessor *pp, const struct token *directive)
{
    enum conditional_kind kind = kind_of(directive);
    if (kind != NOT_CONDITIONAL && !step(pp, directive, kind))
        skip_groups(pp);
    return kind != NOT_CONDITIONAL;
}
