/* Preprocessed text. Each token stays on its line, so that errors point to the same places. */
#include "glsl/pp/preprocessor.h"

struct token_printer {
    struct text *out;
    const char *name; /* where the output's last line is said to be */
    uint32_t line;
    const struct source_file *file;
    uint32_t line_directives;
    bool is_line_empty;
    bool has_named_file;
    struct token previous;
};

static void
end_line(struct token_printer *printer)
{
    text_add(printer->out, "\n");
    printer->line++;
    printer->is_line_empty = true;
}

static void
print_line_directive(struct preprocessor *pp, const struct source_location *location)
{
    struct token_printer *printer = pp->printer;
    bool renames = !string_equals(location->name, printer->name);
    if (!printer->is_line_empty)
        end_line(printer);
    if (renames && !printer->has_named_file)
        text_add(printer->out, "#extension GL_GOOGLE_cpp_style_line_directive : enable\n");
    text_format(printer->out, "#line %u",
                location->line - !language_since(&pp->language, 330, 100));
    if (renames && !strpbrk(location->name, "\"\r\n"))
        text_format(printer->out, " \"%s\"", location->name);
    text_add(printer->out, "\n");
    printer->has_named_file |= renames;
    printer->name = location->name;
    printer->line = location->line;
}

/* The arguments of a macro may come out of order, and then just stay on the later line. */
static void
move_to(struct preprocessor *pp, source_place place)
{
    struct token_printer *printer = pp->printer;
    struct source_location location = sources_locate(pp->diagnostics->sources, place);
    const struct source_file *file = sources_file_at(pp->diagnostics->sources, place);
    if (file != printer->file || printer->line_directives != pp->line_directives ||
        location.line > printer->line + file->size)
        print_line_directive(pp, &location);
    printer->file = file;
    printer->line_directives = pp->line_directives;
    while (printer->line < location.line)
        end_line(printer);
}

/* Whether two tokens that a macro has brought together could be read back as one. */
static bool
could_merge(const struct token *first, const struct token *second)
{
    static const char separators[] = "()[]{},;";
    if (!((first->flags | second->flags) & TOKEN_FROM_MACRO) ||
        strchr(separators, token_spelling(first)[0]) ||
        strchr(separators, token_spelling(second)[0]))
        return false;
    return !first->atom == !second->atom || first->kind == TOKEN_NUMBER ||
           second->kind == TOKEN_NUMBER;
}

static void
print_token(struct token_printer *printer, const struct token *token)
{
    if (!printer->is_line_empty &&
        (token->flags & TOKEN_AFTER_SPACE || could_merge(&printer->previous, token)))
        text_add(printer->out, " ");
    text_add(printer->out, token_spelling(token));
    printer->previous = *token;
    printer->is_line_empty = false;
}

void
pp_print_directive(struct preprocessor *pp, const struct token *directive,
                   const struct tokens *line)
{
    struct token_printer *printer = pp->printer;
    move_to(pp, directive->place);
    if (!printer->is_line_empty)
        end_line(printer);
    text_add(printer->out, "#");
    print_token(printer, directive);
    for (uint32_t i = 0; i + 1 < line->count; i++)
        print_token(printer, &line->items[i]);
    end_line(printer);
}

void
pp_print(const struct glsl_job *job, struct text *out)
{
    struct token_printer printer = {
        .out = out, .name = job->file->name, .line = 1, .file = job->file, .is_line_empty = true};
    struct preprocessor *pp = ARENA_NEW(job->arena, struct preprocessor);
    preprocessor_init(pp, job, &printer);
    struct token token;
    for (preprocessor_next(pp, &token); token.kind != TOKEN_END; preprocessor_next(pp, &token)) {
        move_to(pp, token.place);
        print_token(&printer, &token);
    }
    if (!printer.is_line_empty)
        end_line(&printer);
    pp->printer = NULL;
}
