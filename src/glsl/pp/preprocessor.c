/* Where the next token comes from: an expansion, or the innermost open file. */
#include "glsl/pp/preprocessor.h"

void
pp_open_file(struct preprocessor *pp, struct source_file *source)
{
    refuse_wide_encodings(pp->diagnostics, source);
    bool is_last = !pp->file;
    if (pp->observer)
        is_last |= pp->observer->open_file(pp->observer, source);
    size_t size;
    char *text = source_join_lines(pp->diagnostics->sources, source, &size);
    const char *nul = memchr(text, '\0', size);
    if (nul)
        report_fatal(pp->diagnostics, CODE_ENCODING, source->start + (source_place)(nul - text),
                     "the source has a NUL byte here");

    struct open_file *file = ARENA_NEW(pp->arena, struct open_file);
    file->source = source;
    file->includer = pp->file;
    file->is_last = is_last;
    file->depth = pp->file ? pp->file->depth + 1 : 0;
    file->outer_conditionals = pp->conditionals.count;
    scanner_open(&file->scanner, &pp->atoms, text, size, source->start);
    pp->file = file;
}

/* Carries out the #version that the file starts with, or else does without, and takes nothing. */
static void
read_version(struct preprocessor *pp)
{
    struct scanner *scanner = &pp->file->scanner;
    struct token first, second = {0};
    pp_scan(pp, &first);
    if (first.kind == TOKEN_HASH) {
        scanner->is_in_directive = true;
        pp_scan(pp, &second);
    }
    scanner_open(scanner, &pp->atoms, scanner->text, scanner->size, scanner->start);
    if (second.kind == TOKEN_NAME && atom_is(second.atom, "version")) {
        pp_scan(pp, &first);
        pp_directive(pp);
    }
    pp_settle_version(pp, first.place);
}

/* It may hold code, which cannot be read without knowing the version. */
static void
open_preamble(struct preprocessor *pp, const char *text)
{
    struct source_file *preamble =
        sources_add(pp->diagnostics->sources, "<command line>", text, strlen(text));
    if (!preamble)
        report_over_budget(pp->diagnostics, 0, GLIR_BUDGET_SOURCE_BYTES);
    read_version(pp);
    pp->preamble = preamble;
    pp_open_file(pp, preamble);
}

void
preprocessor_init(struct preprocessor *pp, const struct glsl_job *job,
                  struct token_printer *printer)
{
    *pp = (struct preprocessor){
        .job = job,
        .arena = job->arena,
        .diagnostics = job->diagnostics,
        .observer = job->observer,
        .atoms = atoms_for(job),
        .language = {.diagnostics = job->diagnostics,
                     .stage_by_default = job->default_stage
                                             ? job->default_stage
                                             : language_stage_of_file(job->file->name),
                     .driver = job->extensions,
                     .is_gl = job->is_gl,
                     .is_gl_spirv = job->is_gl_spirv,
                     .is_as_glslang = job->is_as_glslang,
                     .is_linted = job->is_as_glslang && job->is_gl && !job->is_gl_spirv,
                     .is_relaxed = job->is_relaxed,
                     .stage = job->stage},
        .printer = printer,
        .included_once = {.arena = job->arena},
    };
    if (!job->is_gl)
        pp_define_number(pp, "VULKAN", "100");
    pp_open_file(pp, job->file);
    if (job->preamble)
        open_preamble(pp, job->preamble);
}

/* The comment has taken the rest of the file. */
RARE NOINLINE static void
end_in_comment(struct preprocessor *pp, struct token *token)
{
    report_last(pp->diagnostics, CODE_SYNTAX, token->place, "this comment is never closed");
    pp_scan(pp, token);
}

void
pp_scan(struct preprocessor *pp, struct token *token)
{
    struct scanner *scanner = &pp->file->scanner;
    scanner_next(scanner, token);
    if (token->kind == TOKEN_OPEN_COMMENT) {
        end_in_comment(pp, token);
    } else if (scanner->is_in_directive &&
               (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END)) {
        token->kind = TOKEN_NEWLINE;
        scanner->is_in_directive = false;
        scanner->flags = TOKEN_STARTS_LINE | TOKEN_AFTER_SPACE;
    }
}

/* Returns false if it was the last one. */
static bool
close_file(struct preprocessor *pp)
{
    if (pp->conditionals.count > pp->file->outer_conditionals) {
        report_last(pp->diagnostics, CODE_UNBALANCED_CONDITIONAL,
                    VECTOR_LAST(&pp->conditionals).place, "this conditional has no #endif");
        pp->conditionals.count = pp->file->outer_conditionals;
    }
    if (pp->file->is_last)
        return false;
    pp->file = pp->file->includer;
    return true;
}

static void
next_from_file(struct preprocessor *pp, struct token *token)
{
    for (;;) {
        pp_scan(pp, token);
        if (token->kind == TOKEN_HASH && token->flags & TOKEN_STARTS_LINE)
            pp_directive(pp);
        else if (token->kind != TOKEN_END || !close_file(pp))
            break;
    }
    if (!pp->language.version)
        pp_settle_version(pp, token->place);
}

static void
take_from_expansion(struct expansion *expansion, struct token *token)
{
    *token = *expansion->next++;
    if (expansion->place) {
        token->place = expansion->place;
        token->flags |= TOKEN_FROM_MACRO;
    }
    if (token->kind == TOKEN_NAME && token->atom->macro && token->atom->macro->is_expanding)
        token->flags |= TOKEN_NEVER_EXPANDS;
}

void
pp_next_unexpanded(struct preprocessor *pp, struct token *token)
{
    for (; pp->expansions.count > 0; pp->expansions.count--) {
        struct expansion *expansion = &VECTOR_LAST(&pp->expansions);
        if (expansion->next < expansion->end) {
            take_from_expansion(expansion, token);
            return;
        }
        if (expansion->is_argument) {
            *token = (struct token){.kind = TOKEN_END, .place = expansion->end[-1].place};
            return;
        }
        if (expansion->macro)
            expansion->macro->is_expanding = false;
    }
    next_from_file(pp, token);
}

void
pp_put_back(struct preprocessor *pp, const struct token *token)
{
    if (token->kind == TOKEN_END)
        return;
    const struct token *copy = arena_copy(pp->job->macro_arena, token, sizeof *token);
    pp->has_used_macro_arena = true;
    VECTOR_PUSH(pp->arena, &pp->expansions, (struct expansion){.next = copy, .end = copy + 1});
}

void
pp_next_expanded(struct preprocessor *pp, struct token *token)
{
    uint8_t inherited = 0;
    for (;;) {
        pp_next_unexpanded(pp, token);
        if (token->kind != TOKEN_NAME || !pp_expand(pp, token))
            break;
        inherited |= (token->flags & TOKEN_AFTER_SPACE) | TOKEN_FROM_MACRO;
    }
    token->flags |= inherited;
}

/* Most tokens of a macro are signs and numbers, which cannot expand further. */
static bool
has_plain_token(const struct expansion *expansion)
{
    return expansion->next < expansion->end && expansion->next->kind != TOKEN_NAME;
}

WORTH_INLINING void
pp_give_token(struct preprocessor *pp, struct token *token)
{
    if (pp->has_used_macro_arena && pp->expansions.count == 0) {
        arena_reset(pp->job->macro_arena);
        pp->has_used_macro_arena = false;
    }
    if (pp->expansions.count > 0 && has_plain_token(&VECTOR_LAST(&pp->expansions)))
        take_from_expansion(&VECTOR_LAST(&pp->expansions), token);
    else
        pp_next_expanded(pp, token);
    pp->has_given_token = true;
    if (pp->observer && pp->expansions.count > 0 && token->flags & TOKEN_FROM_MACRO)
        pp->observer->expand_to(pp->observer, token);
}

void
pp_enter_nesting(struct preprocessor *pp, source_place place)
{
    if (++pp->nesting > BUDGET(pp->diagnostics, NESTING))
        report_over_budget(pp->diagnostics, place, GLIR_BUDGET_NESTING);
}

const char *
pp_describe(const struct preprocessor *pp, const struct token *token)
{
    enum { LONGEST_QUOTE = 60 };
    if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END)
        return token->kind == TOKEN_END ? "the end of the file" : "the end of the line";
    const char *spelling = token_spelling(token);
    if (token->kind == TOKEN_STRAY && !spelling[1] && (spelling[0] < ' ' || spelling[0] > '~'))
        return arena_format(pp->arena, "the byte 0x%02x", (uint8_t)spelling[0]);
    return arena_format(pp->arena, "'%.*s'", LONGEST_QUOTE, spelling);
}
