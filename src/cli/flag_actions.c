/* What each flag does. One that is wrong ends the program. */
#include "flags.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 1024 };

/* The first `length` bytes of `word` must be one of the choices. */
static int
choose_word(const struct parser *parser, const char *word, size_t length,
            const struct choice *choices)
{
    for (const struct choice *choice = choices; choice->word; choice++) {
        if (strlen(choice->word) == length && strncmp(choice->word, word, length) == 0)
            return choice->value;
    }
    fprintf(stderr, "glirc: error: '%.*s' is not a value that %s supports; there are", (int)length,
            word, parser->flag->name);
    for (const struct choice *choice = choices; choice->word; choice++)
        fprintf(stderr, "%s %s", choice == choices ? "" : ",", choice->word);
    fputc('\n', stderr);
    exit(STATUS_BAD_CALL);
}

static int
choose(const struct parser *parser, const struct choice *choices)
{
    return choose_word(parser, parser->value, strlen(parser->value), choices);
}

static int
meaning_of_flag(const struct parser *parser)
{
    return parser->flag->choices ? choose(parser, parser->flag->choices) : parser->flag->value;
}

static void
add_string(struct strings *strings, const char *string)
{
    strings->items = checked(realloc(strings->items, (strings->count + 1) * sizeof string));
    strings->items[strings->count++] = string;
}

/* ---- Actions that serve several flags */

static void *
member_of(const struct parser *parser)
{
    return (char *)parser->arguments + parser->flag->member;
}

void
set_member_true(struct parser *parser)
{
    *(bool *)member_of(parser) = true;
}

void
set_member_to_value(struct parser *parser)
{
    *(const char **)member_of(parser) = parser->value;
}

void
add_value_to_member(struct parser *parser)
{
    add_string(member_of(parser), parser->value);
}

/* -w wins over -Werror, whatever their order. */
void
set_option(struct parser *parser)
{
    int *option = &parser->arguments->options[parser->flag->option];
    if (parser->flag->option != GLIR_OPTION_WARNINGS || *option != GLIR_WARNINGS_IGNORE)
        *option = meaning_of_flag(parser);
}

void
set_output_kind(struct parser *parser)
{
    int *current = &parser->arguments->options[GLIR_OPTION_OUTPUT];
    if (*current != GLIR_OUTPUT_CODE && *current != meaning_of_flag(parser))
        fail_call("only one of -E, -M, -fsyntax-only and --print-ir can be given");
    *current = meaning_of_flag(parser);
}

void
print_and_exit(struct parser *parser)
{
    parser->flag->print();
    exit(finish_printing());
}

/* ---- The source */

static const struct choice stages[] = {
    {"vert", GLIR_STAGE_VERTEX},
    {"vertex", GLIR_STAGE_VERTEX},
    {"tesc", GLIR_STAGE_TESS_CONTROL},
    {"tesscontrol", GLIR_STAGE_TESS_CONTROL},
    {"tese", GLIR_STAGE_TESS_EVALUATION},
    {"tesseval", GLIR_STAGE_TESS_EVALUATION},
    {"geom", GLIR_STAGE_GEOMETRY},
    {"geometry", GLIR_STAGE_GEOMETRY},
    {"frag", GLIR_STAGE_FRAGMENT},
    {"fragment", GLIR_STAGE_FRAGMENT},
    {"comp", GLIR_STAGE_COMPUTE},
    {"compute", GLIR_STAGE_COMPUTE},
    {0},
};

void
set_stage(struct parser *parser)
{
    parser->stage = choose(parser, stages);
}

void
set_language(struct parser *parser)
{
    static const struct choice languages[] = {
        {"glsl", GLIR_INPUT_GLSL}, {"ir", GLIR_INPUT_IR}, {0}};
    if (strcmp(parser->value, "hlsl") == 0)
        refuse_hlsl("-x hlsl");
    parser->language = choose(parser, languages);
}

void
set_standard(struct parser *parser)
{
    char *profile;
    long version = strtol(parser->value, &profile, 10);
    bool is_es = strcmp(profile, "es") == 0 || version == 100;
    bool is_compatibility = strcmp(profile, "compatibility") == 0;
    bool is_version_of_es = version == 100 || (version >= 300 && version <= 320);
    const char *expected = is_es ? "es" : is_compatibility ? "compatibility" : "core";
    if (version < 100 || version > 999 || is_es != is_version_of_es ||
        (*profile && strcmp(profile, expected) != 0))
        fail_call("-std=%s is not supported; give a version such as 450, 450core or 310es",
                  parser->value);
    parser->arguments->options[GLIR_OPTION_GLSL_VERSION] = (int)version;
    parser->arguments->options[GLIR_OPTION_GLSL_ES] = is_es;
    parser->arguments->options[GLIR_OPTION_GLSL_COMPATIBILITY] = is_compatibility;
}

/* NAME=NUMBER */
void
set_budget(struct parser *parser)
{
    size_t length = strcspn(parser->value, "=");
    glir_budget budget = choose_word(parser, parser->value, length, parser->flag->choices);
    const char *digits = parser->value + length + (parser->value[length] == '=');
    uintmax_t value = strtoumax(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")])
        fail_call("--budget= needs NAME=NUMBER, not '%s'", parser->value);
    parser->arguments->budgets[budget].word = parser->value;
    parser->arguments->budgets[budget].value = value < SIZE_MAX ? (size_t)value : SIZE_MAX;
}

void
read_limits(struct parser *parser)
{
    char *text = read_settings_file(&parser->arguments->words, parser->value, "the file of limits");
    add_string(&parser->arguments->limit_texts, text);
    add_string(&parser->arguments->limits, text);
}

/* ---- The output */

void
set_format(struct parser *parser)
{
    parser->arguments->format = meaning_of_flag(parser);
}

void
set_threads(struct parser *parser)
{
    char *end;
    long count = strtol(parser->value, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        fail_call("-j needs a number from 1 to %d, not '%s'", MOST_THREADS, parser->value);
    parser->arguments->threads = (unsigned)count;
}

bool
wants_colour(void)
{
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

void
set_colour(struct parser *parser)
{
    const struct choice times[] = {
        {"always", true}, {"never", false}, {"auto", wants_colour()}, {0}};
    parser->arguments->options[GLIR_OPTION_COLOR] = choose(parser, times);
}

void
ask_for_assembly(struct parser *parser)
{
    parser->arguments->names_outputs = parser->arguments->disassembles = true;
}

void
ask_for_dependencies(struct parser *parser)
{
    set_output_kind(parser);
    parser->arguments->only_lists_dependencies = true;
    parser->arguments->options[GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_IGNORE;
}

void
ask_for_reflection(struct parser *parser)
{
    parser->arguments->reflection = parser->value;
    parser->arguments->options[GLIR_OPTION_REFLECT] = true;
}

/* A,B */
void
add_lowerings(struct parser *parser)
{
    const char *name = parser->value;
    do {
        size_t length = strcspn(name, ",");
        parser->arguments->options[GLIR_OPTION_LOWER] |=
            choose_word(parser, name, length, parser->flag->choices);
        name += length;
    } while (*name++);
}

/* [STAGE] NUMBER */
void
set_binding_base(struct parser *parser)
{
    glir_stage stage = GLIR_STAGE_AUTO;
    if (parser->value[0] >= 'a' && *parser->next) {
        stage = choose(parser, stages);
        parser->value = *parser->next++;
    }
    char *end;
    bool is_hex = strncmp(parser->value, "0x", 2) == 0;
    long long base = strtoll(parser->value, &end, is_hex ? 16 : 10);
    if (*end || end == parser->value || base < 0 || base > INT_MAX)
        fail_call("%s needs a number, after a stage or alone, not '%s'", parser->flag->name,
                  parser->value);
    for (glir_stage each = GLIR_STAGE_VERTEX; each <= GLIR_STAGE_COMPUTE; each++) {
        if (stage == each || stage == GLIR_STAGE_AUTO)
            parser->arguments->binding_bases[each][parser->flag->value] = (unsigned)base;
    }
}

/* ---- Flags of glslc that have no use here */

void
ignore_flag(struct parser *parser)
{
    (void)parser;
}

void
refuse_flag(struct parser *parser)
{
    fail_call("'%s' is not supported", parser->flag->name);
}

_Noreturn void
refuse_hlsl(const char *what)
{
    fail_call("'%s' is for HLSL, which glirc does not support", what);
}

void
refuse_flag_of_hlsl(struct parser *parser)
{
    refuse_hlsl(parser->flag->name);
}
