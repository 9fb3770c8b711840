/* #define and #undef (GLSL 4.60, 3.3). A macro hangs on the atom of its name. */
#include "glsl/pp/preprocessor.h"
#include "util/limits.h"

/* So that a header can stand for an extension. glslang also takes them from its command line. */
static bool
takes_reserved_names(const struct preprocessor *pp)
{
    return language_has(&pp->language, FEATURE_SPIRV_INTRINSICS) ||
           (pp->language.is_as_glslang && pp->file->source == pp->preamble);
}

/* Reads the name of a macro that may be defined or undefined. */
static bool
take_name(struct preprocessor *pp, const struct token *directive, struct token *name)
{
    uint32_t value;
    pp_scan(pp, name);
    if (name->kind != TOKEN_NAME)
        report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, name->place,
                     "#%s needs a name, not %s", directive->atom->text, pp_describe(pp, name));
    else if (string_starts_with(name->atom->text, "GL_") && takes_reserved_names(pp))
        return true;
    else if (string_starts_with(name->atom->text, "GL_"))
        report_error(pp->diagnostics, CODE_RESERVED_NAME, name->place,
                     "macro names that start with GL_ are reserved");
    else if (atom_is(name->atom, "defined") || pp_predefined_value(pp, name, &value))
        report_error(pp->diagnostics, CODE_RESERVED_NAME, name->place,
                     "'%s' is built into the preprocessor", name->atom->text);
    else
        return true;
    return false;
}

/* Each parameter's atom holds its position until the definition has been read. */
static bool
take_parameters(struct preprocessor *pp, struct macro *macro)
{
    VECTOR(struct atom *) names = {0};
    struct token token;
    pp_scan(pp, &token);
    for (bool wants_name = token.kind != TOKEN_RIGHT_PAREN; wants_name;) {
        if (token.kind != TOKEN_NAME || token.atom->parameter) {
            report_error(pp->diagnostics, CODE_INVALID_MACRO, token.place,
                         "expected the name of a new parameter, not %s", pp_describe(pp, &token));
            return false;
        }
        VECTOR_PUSH(pp->arena, &names, token.atom);
        macro->parameters = names.items;
        token.atom->parameter = macro->parameter_count = names.count;
        pp_scan(pp, &token);
        wants_name = token.kind == TOKEN_COMMA;
        if (wants_name)
            pp_scan(pp, &token);
    }
    if (token.kind != TOKEN_RIGHT_PAREN)
        report_error(pp->diagnostics, CODE_INVALID_MACRO, token.place,
                     "expected ',' or ')', not %s", pp_describe(pp, &token));
    return token.kind == TOKEN_RIGHT_PAREN;
}

static bool
take_body(struct preprocessor *pp, struct macro *macro, struct token token)
{
    for (; token.kind != TOKEN_NEWLINE; pp_scan(pp, &token)) {
        if (token.kind == TOKEN_NAME && token.atom->parameter) {
            token.kind = TOKEN_PARAMETER;
            token.place = token.atom->parameter - 1;
        }
        if (macro->body.count == 0)
            token.flags = 0;
        if (token.kind == TOKEN_HASH && macro->is_function && !language_is_for_glslc(&pp->language))
            report_error(pp->diagnostics, CODE_INVALID_MACRO, token.place,
                         "GLSL has no strings, so a macro cannot have '#'");
        macro->pastes |= token.kind == TOKEN_PASTE;
        VECTOR_PUSH(pp->arena, &macro->body, token);
    }
    if (macro->pastes && (macro->body.items[0].kind == TOKEN_PASTE ||
                          VECTOR_LAST(&macro->body).kind == TOKEN_PASTE)) {
        report_error(pp->diagnostics, CODE_INVALID_MACRO, macro->place,
                     "'##' needs a token on each side");
        return false;
    }
    return true;
}

static bool
take_definition(struct preprocessor *pp, struct macro *macro)
{
    struct token token;
    pp_scan(pp, &token);
    macro->is_function = token.kind == TOKEN_LEFT_PAREN && !(token.flags & TOKEN_AFTER_SPACE);
    if (macro->is_function) {
        if (!take_parameters(pp, macro))
            return false;
        pp_scan(pp, &token);
    }
    return take_body(pp, macro, token);
}

/* GLSL ES 3.00, 3.5: there is no ## operator, and a name has 1024 characters at most. */
static void
check_for_es(struct preprocessor *pp, const struct token *name, const struct macro *macro)
{
    if (name->atom->length > LIMIT_NAME_LENGTH)
        report_error(pp->diagnostics, CODE_LIMIT, name->place,
                     "this name is longer than %d characters", LIMIT_NAME_LENGTH);
    for (uint32_t i = 0; macro->pastes && i < macro->body.count; i++) {
        if (macro->body.items[i].kind == TOKEN_PASTE)
            report_error(pp->diagnostics, CODE_INVALID_MACRO, macro->body.items[i].place,
                         "GLSL ES has no '##'");
    }
}

static bool
are_alike(const struct macro *a, const struct macro *b)
{
    bool alike = a->is_function == b->is_function && a->parameter_count == b->parameter_count &&
                 a->body.count == b->body.count;
    for (uint32_t i = 0; alike && i < a->parameter_count; i++)
        alike = a->parameters[i] == b->parameters[i];
    for (uint32_t i = 0; alike && i < a->body.count; i++) {
        const struct token *x = &a->body.items[i], *y = &b->body.items[i];
        alike = x->kind == y->kind && x->atom == y->atom && x->flags == y->flags;
    }
    return alike;
}

void
pp_define(struct preprocessor *pp, const struct token *directive)
{
    struct token name;
    scanner_scan_line(&pp->file->scanner);
    if (!take_name(pp, directive, &name))
        return;
    struct macro *macro = ARENA_NEW(pp->arena, struct macro), *old = name.atom->macro;
    macro->place = name.place;
    bool is_whole = take_definition(pp, macro);
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        macro->parameters[i]->parameter = 0;
    if (!is_whole) {
        name.atom->is_in_doubt = true;
        return;
    }
    if (language_is_strict_es(&pp->language))
        check_for_es(pp, &name, macro);
    /* Builds add flags in layers, so there the last definition holds. */
    if (old && pp->file->source != pp->preamble && !are_alike(old, macro)) {
        report_error(pp->diagnostics, CODE_MACRO_REDEFINITION, name.place,
                     "the macro '%s' is already defined differently", name.atom->text);
        if (old->place)
            report_note(pp->diagnostics, old->place, "it was defined here");
    }
    name.atom->macro = macro;
    OBSERVE(pp, name_macro, &name, MACRO_DEFINED);
}

void
pp_undefine(struct preprocessor *pp, const struct token *directive)
{
    struct token name;
    if (take_name(pp, directive, &name)) {
        OBSERVE(pp, name_macro, &name, MACRO_TESTED);
        name.atom->macro = NULL;
        pp_end_line(pp, directive);
    }
}

void
pp_define_number(struct preprocessor *pp, const char *name, const char *digits)
{
    struct macro *macro = ARENA_NEW(pp->arena, struct macro);
    struct token number = {.kind = TOKEN_NUMBER, .atom = atom_of(&pp->atoms, digits)};
    VECTOR_PUSH(pp->arena, &macro->body, number);
    atom_of(&pp->atoms, name)->macro = macro;
}
