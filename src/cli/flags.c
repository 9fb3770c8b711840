/*
 * Reading a command line by a table of flags, the actions that the rows of a table can name, and
 * the usage that it stands for. An action notes its flag in struct arguments, or ends the program.
 */
#include "flags.h"

#include <inttypes.h>
#include <limits.h>

struct parser {
    struct arguments *arguments;
    const struct flag *flags, *flag;
    const char *value;
    const char **next; /* the word after the flag and its value */
};

static void
parse_flag(struct parser *parser, const char *word)
{
    for (const struct flag *flag = parser->flags; flag->name || flag->help; flag++) {
        size_t length = flag->name ? strlen(flag->name) : 0;
        bool may_be_joined = flag->style == JOINED_VALUE || flag->style == EITHER_VALUE;
        bool may_follow = flag->style == NEXT_VALUE || flag->style == EITHER_VALUE;
        if (!length || strncmp(word, flag->name, length) != 0 || (word[length] && !may_be_joined))
            continue;
        parser->flag = flag;
        parser->value = may_follow && !word[length] ? *parser->next++ : word + length;
        if (flag->style != NO_VALUE && (!parser->value || !*parser->value))
            fail_call("%s needs a value", flag->name);
        flag->action(parser);
        return;
    }
    fail_call("there is no option '%s'; see glirc --help", word);
}

void
parse_arguments(struct arguments *arguments, const struct flag *flags, int count, char **given)
{
    *arguments = (struct arguments){
        .next.language = AUTOMATIC, .options[GLIR_OPTION_COLOR] = AUTOMATIC, .threads = 1};
    for (int i = 1; i < count; i++)
        expand_word(arguments, given[i]);
    PUSH(&arguments->words, NULL);
    for (struct parser parser = {arguments, flags, .next = arguments->words.items}; *parser.next;) {
        const char *word = *parser.next++;
        if (word[0] == '-' && word[1])
            parse_flag(&parser, word);
        else
            add_input(arguments, word);
    }
    settle_arguments(arguments);
}

/* ---- Values */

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
meaning_of_flag(const struct parser *parser)
{
    const struct flag *flag = parser->flag;
    return flag->choices ? choose_word(parser, parser->value, strlen(parser->value), flag->choices)
                         : flag->value;
}

static glir_stage
choose_stage(const struct parser *parser)
{
    struct choice choices[2 * GLIR_LAST_STAGE + 1] = {0}, *next = choices;
    FOR_EACH_STAGE (stage) {
        *next++ = (struct choice){glir_stage_ending(stage), (int)stage};
        if (strcmp(glir_stage_name(stage), glir_stage_ending(stage)) != 0)
            *next++ = (struct choice){glir_stage_name(stage), (int)stage};
    }
    return choose_word(parser, parser->value, strlen(parser->value), choices);
}

static void *
member_of(const struct parser *parser)
{
    return (char *)parser->arguments + parser->flag->member;
}

/* ---- Actions */

/* clang-format off */
void set_true(struct parser *parser) { *(bool *)member_of(parser) = true; }
void set_number(struct parser *parser) { *(int *)member_of(parser) = meaning_of_flag(parser); }
void set_string(struct parser *parser) { *(const char **)member_of(parser) = parser->value; }
void add_string(struct parser *parser) { PUSH((strings *)member_of(parser), parser->value); }
void set_stage(struct parser *parser) { parser->arguments->next.stage = choose_stage(parser); }
void ignore_flag(struct parser *parser) { (void)parser; }
void refuse_flag(struct parser *parser) { fail_call("'%s' is not supported", parser->flag->name); }
void refuse_flag_of_hlsl(struct parser *parser) { refuse_hlsl(parser->flag->name); }
/* clang-format on */

void
set_output_kind(struct parser *parser)
{
    int *current = &parser->arguments->options[GLIR_OPTION_OUTPUT];
    if (*current != GLIR_OUTPUT_CODE && *current != meaning_of_flag(parser))
        fail_call("only one of -E, -M, -fsyntax-only, --print-ir and --print-ssa can be given");
    *current = meaning_of_flag(parser);
}

void
ask_for_dependencies(struct parser *parser)
{
    set_output_kind(parser);
    parser->arguments->only_lists_dependencies = true;
}

void
set_language(struct parser *parser)
{
    if (strcmp(parser->value, "hlsl") == 0)
        refuse_hlsl("-x hlsl");
    parser->arguments->next.language = meaning_of_flag(parser);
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
    const char *text = read_settings_file(parser->arguments, parser->value, "the file of limits");
    PUSH(&parser->arguments->limits, text);
}

void
set_threads(struct parser *parser)
{
    enum { MOST_THREADS = 1024 };
    char *end;
    long count = strtol(parser->value, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        fail_call("-j needs a number from 1 to %d, not '%s'", MOST_THREADS, parser->value);
    parser->arguments->threads = (unsigned)count;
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
        stage = choose_stage(parser);
        parser->value = *parser->next++;
    }
    char *end;
    bool is_hex = strncmp(parser->value, "0x", 2) == 0;
    long long base = strtoll(parser->value, &end, is_hex ? 16 : 10);
    if (*end || end == parser->value || base < 0 || base > INT_MAX)
        fail_call("%s needs a number, after a stage or alone, not '%s'", parser->flag->name,
                  parser->value);
    PUSH(&parser->arguments->binding_bases,
         ((struct binding_base){stage, parser->flag->value, (unsigned)base}));
}

/* ---- What glirc says of itself */

_Noreturn void
exit_after_printing(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_call("cannot write to standard output: %s", strerror(errno));
    exit(STATUS_SUCCESS);
}

static void
print_flag(const struct flag *flag)
{
    enum { HELP_COLUMN = 27, LAST_COLUMN = 96 };
    int column =
        printf("  %s%s%s", flag->name, flag->style >= NEXT_VALUE ? " " : "", flag->value_name);
    if (column >= HELP_COLUMN)
        column = printf("\n") - 1;
    column += printf("%*s%s", HELP_COLUMN - column, "", flag->help);
    for (const struct choice *choice = flag->choices; choice && choice->word; choice++) {
        column += printf(choice == flag->choices ? ":" : ",");
        if (column + (int)strlen(choice->word) >= LAST_COLUMN)
            column = printf("\n%*s", HELP_COLUMN - 1, "") - 1;
        column += printf(" %s", choice->word);
    }
    putchar('\n');
}

void
print_usage(struct parser *parser)
{
    for (const struct flag *flag = parser->flags; flag->name || flag->help; flag++) {
        if (!flag->name)
            puts(flag->help);
        else if (flag->help)
            print_flag(flag);
    }
    exit_after_printing();
}

void
print_version(struct parser *parser)
{
    (void)parser;
    printf("glirc %s\n", glir_version());
    exit_after_printing();
}

void
print_passes(struct parser *parser)
{
    (void)parser;
    for (size_t i = 0; glir_pass_name(i); i++)
        printf("%-24s %s\n", glir_pass_name(i), glir_pass_summary(i));
    exit_after_printing();
}

void
print_extensions(struct parser *parser)
{
    (void)parser;
    for (size_t i = 0; glir_extension_name(i); i++)
        puts(glir_extension_name(i));
    exit_after_printing();
}
