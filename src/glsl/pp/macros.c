/* Expanding macros, as C++ does. A macro is switched off while its own tokens are being read. */
#include "glsl/pp/preprocessor.h"

#include "util/limits.h"

struct argument {
    struct tokens written, expanded;
    bool is_expanded;
};

static void
count_tokens(struct preprocessor *pp, uint32_t count, source_place place)
{
    pp->expanded_tokens += count;
    if (pp->expanded_tokens > BUDGET(pp->diagnostics, MACRO_TOKENS))
        report_over_budget(pp->diagnostics, place, GLIR_BUDGET_MACRO_TOKENS);
}

static void
add_token(struct preprocessor *pp, struct tokens *tokens, const struct token *token)
{
    count_tokens(pp, 1, token->place);
    VECTOR_PUSH(pp->job->macro_arena, tokens, *token);
}

static void
replace_if_predefined(struct preprocessor *pp, struct token *name)
{
    uint32_t value;
    if (pp_may_be_predefined(name->atom) && pp_predefined_value(pp, name, &value)) {
        name->kind = TOKEN_NUMBER;
        name->flags |= TOKEN_FROM_MACRO;
        name->atom = atom_of(&pp->atoms, arena_format(pp->arena, "%u", value));
    }
}

/* ---- Arguments */

/* A token that a macro has made stands wherever the invocation of that macro ends. */
static void
note_invocation_end(struct preprocessor *pp, const struct token *last)
{
    if (!(last->flags & TOKEN_FROM_MACRO))
        pp->invocation_end = last->place;
}

static bool
has_right_count(struct preprocessor *pp, const struct token *name, const struct macro *macro,
                uint32_t count)
{
    if (count != macro->parameter_count)
        report_error(pp->diagnostics, CODE_MACRO_ARGUMENTS, name->place,
                     "the macro '%s' takes %u argument%s, not %u", name->atom->text,
                     macro->parameter_count, macro->parameter_count == 1 ? "" : "s", count);
    return count == macro->parameter_count;
}

/* They may be all the rest of the file, which a tool wants to be read. So they pass as those of a
 * call. */
RARE static void
give_back_arguments(struct preprocessor *pp, const struct token *name,
                    const struct argument *arguments, uint32_t last, const struct token *end)
{
    report_last(pp->diagnostics, CODE_MACRO_ARGUMENTS, name->place,
                "the arguments of the macro '%s' have no closing ')'", name->atom->text);
    pp_put_back(pp, end);
    for (uint32_t i = last + 1; i-- > 0;) {
        const struct tokens *written = &arguments[i].written;
        if (written->count > 0)
            VECTOR_PUSH(
                pp->arena, &pp->expansions,
                (struct expansion){.next = written->items, .end = written->items + written->count});
        pp_put_back(pp, &(struct token){i ? TOKEN_COMMA : TOKEN_LEFT_PAREN, .place = name->place});
    }
}

/* Reads up to the closing parenthesis, with one more argument for any surplus. False after an
 * error. */
static bool
take_arguments(struct preprocessor *pp, const struct token *name, const struct macro *macro,
               struct argument *arguments)
{
    uint32_t depth = 0, commas = 0;
    for (bool is_empty = true;; is_empty = false) {
        struct token token;
        pp_next_unexpanded(pp, &token);
        if (token.kind == TOKEN_END || token.kind == TOKEN_NEWLINE) {
            give_back_arguments(pp, name, arguments, MIN(commas, macro->parameter_count), &token);
            return false;
        }
        if (token.kind == TOKEN_RIGHT_PAREN && depth == 0) {
            note_invocation_end(pp, &token);
            return has_right_count(pp, name, macro,
                                   is_empty && macro->parameter_count == 0 ? 0 : commas + 1);
        }
        depth += (uint32_t)(token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        bool is_comma = token.kind == TOKEN_COMMA && depth == 0;
        if (!is_comma || commas >= macro->parameter_count)
            add_token(pp, &arguments[MIN(commas, macro->parameter_count)].written, &token);
        commas += is_comma;
    }
}

static const struct tokens *
expanded(struct preprocessor *pp, struct argument *argument)
{
    const struct tokens *written = &argument->written;
    if (argument->is_expanded || written->count == 0)
        return &argument->expanded;
    pp_enter_nesting(pp, written->items[0].place);
    VECTOR_PUSH(pp->arena, &pp->expansions,
                (struct expansion){.next = written->items,
                                   .end = written->items + written->count,
                                   .is_argument = true});
    struct token token;
    source_place invocation_end = pp->invocation_end;
    for (pp_next_expanded(pp, &token); token.kind != TOKEN_END; pp_next_expanded(pp, &token))
        add_token(pp, &argument->expanded, &token);
    pp->invocation_end = invocation_end;
    pp->expansions.count--;
    pp->nesting--;
    argument->is_expanded = true;
    return &argument->expanded;
}

/* ---- Substitution */

/* Makes one token of two, in `left`, or returns false. */
static bool
paste(struct preprocessor *pp, struct token *left, const struct token *right)
{
    struct text text = {.arena = pp->job->macro_arena};
    text_add(&text, token_spelling(left));
    text_add(&text, token_spelling(right));
    uint32_t size = text.bytes.count;
    if (size > LIMIT_NAME_LENGTH) {
        report_error(pp->diagnostics, CODE_LIMIT, left->place,
                     "'##' makes a token longer than %d characters", LIMIT_NAME_LENGTH);
        count_tokens(pp, size, left->place);
        return true; /* the left one stands for it, so that the code around still parses */
    }
    text_repeat(&text, '\0', SOURCE_PADDING);

    struct token pasted, after;
    scanner_open(&pp->paster, &pp->atoms, text.bytes.items, size, left->place);
    scanner_next(&pp->paster, &pasted);
    scanner_next(&pp->paster, &after);
    if (pasted.kind == TOKEN_END || pasted.kind == TOKEN_OPEN_COMMENT || after.kind != TOKEN_END) {
        report_error(pp->diagnostics, CODE_INVALID_MACRO, left->place,
                     "'##' makes no single token of %s and %s", pp_describe(pp, left),
                     pp_describe(pp, right));
        return false;
    }
    *left = (struct token){pasted.kind, (left->flags & TOKEN_AFTER_SPACE) | TOKEN_FROM_MACRO,
                           left->place, pasted.atom};
    return true;
}

/* Unlike C, glslc expands the argument first. */
static struct token
stringify(struct preprocessor *pp, const struct tokens *argument, source_place place)
{
    struct text text = {.arena = pp->job->macro_arena};
    text_add(&text, "\"");
    for (uint32_t i = 0; i < argument->count; i++) {
        const struct token *token = &argument->items[i];
        if (i > 0 && token->flags & TOKEN_AFTER_SPACE)
            text_add(&text, " ");
        for (const char *at = token_spelling(token); *at; at++) {
            text_repeat(&text, '\\', *at == '"' || *at == '\\');
            text_repeat(&text, *at, 1);
        }
    }
    text_add(&text, "\"");
    count_tokens(pp, text.bytes.count, place);
    return (struct token){TOKEN_STRING, 0, place, atom_of(&pp->atoms, text_string(&text))};
}

/* Adds what stands for one token of the body. Returns whether that was anything. */
static bool
add_piece(struct preprocessor *pp, struct tokens *result, const struct tokens *piece, uint8_t space,
          bool joins)
{
    for (uint32_t i = 0; i < piece->count; i++) {
        struct token token = piece->items[i];
        if (i == 0 && joins && paste(pp, &VECTOR_LAST(result), &token))
            continue;
        if (i == 0)
            token.flags = (token.flags & TOKEN_NEVER_EXPANDS) | space;
        token.flags |= TOKEN_FROM_MACRO;
        add_token(pp, result, &token);
    }
    return piece->count > 0;
}

static struct tokens
substitute(struct preprocessor *pp, const struct macro *macro, struct argument *arguments,
           source_place place)
{
    struct tokens result = {0};
    const struct token *body = macro->body.items;
    bool has_left = false; /* an empty argument leaves nothing to paste to */
    for (uint32_t i = 0; i < macro->body.count; i++) {
        if (body[i].kind == TOKEN_PASTE)
            continue;
        bool follows_paste = i > 0 && body[i - 1].kind == TOKEN_PASTE;
        bool is_pasted =
            follows_paste || (i + 1 < macro->body.count && body[i + 1].kind == TOKEN_PASTE);
        struct token own = {body[i].kind, 0, place, body[i].atom};
        const struct tokens *piece = &(struct tokens){&own, 1, 1};
        uint8_t space = body[i].flags;
        if (body[i].kind == TOKEN_HASH && i + 1 < macro->body.count &&
            body[i + 1].kind == TOKEN_PARAMETER)
            own = stringify(pp, expanded(pp, &arguments[body[++i].place]), place);
        else if (body[i].kind == TOKEN_PARAMETER)
            piece = is_pasted ? &arguments[body[i].place].written
                              : expanded(pp, &arguments[body[i].place]);
        has_left &= follows_paste;
        has_left |= add_piece(pp, &result, piece, space, has_left);
    }
    return result;
}

static void
begin_expansion(struct preprocessor *pp, struct macro *macro, struct tokens tokens,
                source_place place)
{
    if (tokens.count == 0)
        return;
    macro->is_expanding = true;
    VECTOR_PUSH(pp->arena, &pp->expansions,
                (struct expansion){tokens.items, tokens.items + tokens.count, macro, place, false});
}

static bool
is_invoked(struct preprocessor *pp)
{
    struct token next;
    pp_next_unexpanded(pp, &next);
    if (next.kind != TOKEN_LEFT_PAREN)
        pp_put_back(pp, &next);
    return next.kind == TOKEN_LEFT_PAREN;
}

bool
pp_expand(struct preprocessor *pp, struct token *name)
{
    struct macro *macro = name->atom->macro;
    if (!macro)
        replace_if_predefined(pp, name);
    if (!macro || name->flags & TOKEN_NEVER_EXPANDS || (macro->is_function && !is_invoked(pp)))
        return false;
    OBSERVE(pp, name_macro, name,
            name->flags & TOKEN_FROM_MACRO || pp->nesting ? MACRO_EXPANDED_WITHIN : MACRO_EXPANDED);
    count_tokens(pp, macro->body.count, name->place);
    note_invocation_end(pp, name);
    if (!macro->is_function && !macro->pastes) {
        begin_expansion(pp, macro, macro->body, name->place);
        return true;
    }
    pp->has_used_macro_arena = true;
    count_tokens(pp, macro->parameter_count, name->place);
    struct argument *arguments =
        ARENA_ARRAY(pp->job->macro_arena, struct argument, macro->parameter_count + 1);
    if (macro->is_function && !take_arguments(pp, name, macro, arguments)) {
        /* The name stays, so that the code around it still parses. */
        name->atom->is_in_doubt = true;
        return false;
    }
    begin_expansion(pp, macro, substitute(pp, macro, arguments, name->place), 0);
    return true;
}
