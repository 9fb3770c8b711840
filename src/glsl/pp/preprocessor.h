/*
 * The preprocessor. It hands out one token at a time and never makes text to be scanned again, so
 * places survive macros, and a directive takes effect exactly where it stands.
 */
#pragma once

#include "glsl/language/job.h"
#include "glsl/pp/scanner.h"
#include "util/text.h"

struct tokens {
    struct token *items;
    uint32_t count, capacity;
};

struct macro {
    struct tokens body; /* a TOKEN_PARAMETER has its position in place of a place */
    struct atom **parameters;
    uint32_t parameter_count;
    source_place place;
    bool is_function, pastes;
    bool is_expanding;
};

/* Tokens that come before the rest of the file. */
struct expansion {
    const struct token *next, *end;
    struct macro *macro;
    source_place place; /* if not 0, every token is said to stand here */
    bool is_argument;   /* its end is the end of all input */
};

struct open_file {
    struct scanner scanner;
    struct source_file *source;
    struct open_file *includer;
    uint32_t depth;
    uint32_t outer_conditionals;
    bool is_last; /* nothing is read after it */
};

struct conditional {
    source_place place;
    bool was_taken, is_in_else;
};

struct preprocessor {
    const struct glsl_job *job;
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct observer *observer; /* the job's */
    struct atom_table atoms;
    struct language language;

    struct open_file *file;
    VECTOR(struct conditional) conditionals;
    uint32_t include_count;
    struct map included_once;
    const struct source_file *preamble;
    bool has_guessed_stage; /* for a macro, before a pragma could name it */
    bool has_given_token;
    int open_braces; /* among the tokens given, which the lexer counts */
    uint32_t line_directives;

    VECTOR(struct expansion) expansions;
    bool has_used_macro_arena;
    uint32_t expanded_tokens;
    source_place invocation_end; /* of the outermost macro that is being expanded */
    unsigned nesting;
    struct scanner paster;

    struct token_printer *printer; /* if the tokens are only to be printed */
};

static inline struct atom_table
atoms_for(const struct glsl_job *job)
{
    enum { ATOMS_OF_ANY_SHADER = 32, BYTES_FOR_AN_ATOM = 32 };
    return (struct atom_table){
        .arena = job->arena, .expected = ATOMS_OF_ANY_SHADER + job->file->size / BYTES_FOR_AN_ATOM};
}

/* ---- preprocessor.c */

/* `printer` is NULL unless the tokens are only to be printed. */
void preprocessor_init(struct preprocessor *pp, const struct glsl_job *job,
                       struct token_printer *printer);
void pp_give_token(struct preprocessor *pp, struct token *token);

/* All the predefined macros start in one of two ways. */
static inline bool
pp_may_be_predefined(const struct atom *name)
{
    return name->text[0] == 'G' || name->text[0] == '_';
}

/* The next token, with macros expanded. Most come from the scanner as they are. */
static inline void
preprocessor_next(struct preprocessor *pp, struct token *token)
{
    struct scanner *scanner = &pp->file->scanner;
    const struct token *next = scanner->next;
    if (pp->expansions.count > 0 || scanner->end - next <= 1 ||
        (next->kind == TOKEN_NAME && (next->atom->macro || pp_may_be_predefined(next->atom))))
        pp_give_token(pp, token);
    else
        *token = *scanner->next++;
}

/* The rest is for the preprocessor's own parts. */
void pp_next_expanded(struct preprocessor *pp, struct token *token);
void pp_next_unexpanded(struct preprocessor *pp, struct token *token);
/* From the scanner itself. In a directive, the end of the file is a TOKEN_NEWLINE too. */
void pp_scan(struct preprocessor *pp, struct token *token);
void pp_put_back(struct preprocessor *pp, const struct token *token);
void pp_open_file(struct preprocessor *pp, struct source_file *source);
void pp_enter_nesting(struct preprocessor *pp, source_place place);
/* Such as "'+'" or "the end of the line". */
const char *pp_describe(const struct preprocessor *pp, const struct token *token);

/* ---- macros.c */

/* Starts on the expansion of the name, or returns false. A predefined macro changes the token. */
bool pp_expand(struct preprocessor *pp, struct token *name);

/* ---- predefined.c */

bool pp_is_defined(struct preprocessor *pp, const struct token *name);
bool pp_predefined_value(struct preprocessor *pp, const struct token *name, uint32_t *value);

/* ---- define.c */

void pp_define(struct preprocessor *pp, const struct token *directive);
void pp_undefine(struct preprocessor *pp, const struct token *directive);
void pp_define_number(struct preprocessor *pp, const char *name, const char *digits);

/* ---- conditionals.c */

/* If the name is that of a conditional directive, carries it out and returns true. */
bool pp_conditional(struct preprocessor *pp, const struct token *directive);

/* ---- evaluate.c */

/* Evaluates from `token` on, and leaves the token after it there. False after an error. */
bool pp_evaluate(struct preprocessor *pp, struct token *token, int64_t *value);

/* ---- directives.c */

/* Carries out the directive whose # was just scanned, and reads on to the end of its line. */
void pp_directive(struct preprocessor *pp);
void pp_skip_line(struct preprocessor *pp);
/* Like pp_skip_line, with a warning if anything is left. */
void pp_end_line(struct preprocessor *pp, const struct token *directive);
/* Call it when a #version can no longer come. */
void pp_settle_version(struct preprocessor *pp, source_place place);

/* ---- print_tokens.c */

void pp_print(const struct glsl_job *job, struct text *out);
void pp_print_directive(struct preprocessor *pp, const struct token *directive,
                        const struct tokens *line);
