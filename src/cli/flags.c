/*
 * Reading a command line by a table of flags, the actions that both tables name, and the usage that
 * a table stands for. An action notes its flag in struct arguments, or ends the program.
 */
#include "flags.h"

#include "system/system.h"

#include <limits.h>
#include <strings.h>

/*
 * The length of the flag's spelling that the word has, or starts with if a value may be joined.
 * Every run comes here, and strcspn() would cost it two page faults.
 */
static size_t
length_of_match(const struct flag *flag, const char *word)
{
    bool may_be_joined = flag->style == JOINED_VALUE || flag->style == EITHER_VALUE;
    bool ignores_case = command->ignores_case && word[1] == '-';
    for (const char *name = flag->name; name;) {
        const char *comma = strchr(name, ',');
        size_t length = comma ? (size_t)(comma - name) : strlen(name);
        if ((ignores_case ? strncasecmp : strncmp)(word, name, length) == 0 &&
            (may_be_joined || !word[length]))
            return length;
        name = comma ? comma + strlen(", ") : NULL;
    }
    return 0;
}

static void
parse_flag(struct parser *parser, const char *word)
{
    for (const struct flag *flag = command->flags; flag->name || flag->help; flag++) {
        enum { LONGEST_NAME = 63 };
        char name[LONGEST_NAME + 1] = "";
        size_t length = length_of_match(flag, word);
        bool may_follow = flag->style == NEXT_VALUE || flag->style == EITHER_VALUE;
        if (!length)
            continue;
        parser->flag = flag;
        parser->name = strncat(name, word, length < LONGEST_NAME ? length : LONGEST_NAME);
        parser->value =
            may_follow && !word[length] && *parser->next ? *parser->next++ : word + length;
        if (flag->style != NO_VALUE && !*parser->value)
            fail_call("%s needs a value%s", name, may_follow ? "" : ", with no space before it");
        flag->action(parser);
        return;
    }
    fail_call("there is no option '%s'; see %s --help", word, command->name);
}

void
parse_next_word(struct parser *parser)
{
    const char *word = *parser->next++;
    if (word[0] == '-' && word[1])
        parse_flag(parser, word);
    else
        command->add_file(parser->arguments, word);
}

void
parse_arguments(struct arguments *arguments, int count, char **given)
{
    if (!system_start(&count, &given))
        fail_call("out of memory");
    command->set_defaults(arguments);
    for (int i = 1; i < count; i++)
        expand_word(arguments, given[i]);
    PUSH(&arguments->words, NULL);
    for (struct parser parser = {arguments, .next = arguments->words.items}; *parser.next;)
        parse_next_word(&parser);
    command->settle(arguments);
}

/* ---- Values */

const char *
take_word(struct parser *parser)
{
    if (!*parser->next)
        fail_call("%s needs %s", parser->name, parser->flag->value_name);
    return *parser->next++;
}

unsigned
read_number(const struct parser *parser, const char *word)
{
    char *end;
    long long number = strtoll(word, &end, strncmp(word, "0x", 2) == 0 ? 16 : 10);
    if (*end || end == word || number < 0 || number > INT_MAX)
        fail_call("%s needs %s, and '%s' is no number that it takes", parser->name,
                  parser->flag->value_name, word);
    return (unsigned)number;
}

static int
choose_among(const struct parser *parser, const char *word, size_t length,
             const struct choice *choices)
{
    static struct buffer all;
    all.size = 0;
    for (const struct choice *choice = choices; choice->word; choice++) {
        if (strlen(choice->word) == length && strncmp(choice->word, word, length) == 0)
            return choice->value;
    }
    for (const struct choice *choice = choices; choice->word; choice++)
        buffer_format(&all, "%s%s", all.size ? ", " : "", choice->word);
    fail_call("'%.*s' is not a value that %s supports; there are %s", (int)length, word,
              parser->name, all.bytes);
}

int
choose_word(const struct parser *parser, const char *word, size_t length)
{
    return choose_among(parser, word, length, parser->flag->choices);
}

int
meaning_of_flag(const struct parser *parser)
{
    const struct flag *flag = parser->flag;
    return flag->choices ? choose_word(parser, parser->value, strlen(parser->value)) : flag->value;
}

glir_stage
choose_stage(const struct parser *parser, const char *word)
{
    struct choice choices[2 * GLIR_LAST_STAGE + 1] = {0}, *next = choices;
    FOR_EACH_STAGE (stage) {
        *next++ = (struct choice){glir_stage_ending(stage), (int)stage};
        if (strcmp(glir_stage_name(stage), glir_stage_ending(stage)) != 0)
            *next++ = (struct choice){glir_stage_name(stage), (int)stage};
    }
    return choose_among(parser, word, strlen(word), choices);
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
void ignore_flag(struct parser *parser) { (void)parser; }
void refuse_flag(struct parser *parser) { fail_call("'%s' is not supported", parser->name); }
void refuse_flag_of_hlsl(struct parser *parser) { refuse_hlsl(parser->name); }
/* clang-format on */

void
set_stage(struct parser *parser)
{
    parser->arguments->next.stage = choose_stage(parser, parser->value);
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
        fail_call("%s needs a version such as 450, 450core or 310es, not '%s'", parser->name,
                  parser->value);
    parser->arguments->options[GLIR_OPTION_GLSL_VERSION] = (int)version;
    parser->arguments->options[GLIR_OPTION_GLSL_ES] = is_es;
    parser->arguments->options[GLIR_OPTION_GLSL_COMPATIBILITY] = is_compatibility;
}

void
add_preamble_line(struct parser *parser)
{
    if (parser->flag->value == PREAMBLE_UNDEFINE && strpbrk(parser->value, "\r\n"))
        fail_call("%s needs a name, not several lines", parser->name);
    PUSH(&parser->arguments->preamble,
         ((struct preamble_line){parser->flag->value, parser->value}));
}

/* NAME SET BINDING */
void
set_default_block(struct parser *parser)
{
    struct implicit_block *block = &parser->arguments->default_block;
    block->name = parser->value;
    block->set = read_number(parser, take_word(parser));
    block->binding = read_number(parser, take_word(parser));
}

/* NAME SET */
void
set_counter_blocks(struct parser *parser)
{
    parser->arguments->counter_blocks.name = parser->value;
    parser->arguments->counter_blocks.set = read_number(parser, take_word(parser));
}

/* NAME STORAGE */
void
add_backing(struct parser *parser)
{
    const char *word = take_word(parser);
    glir_backing backing = choose_word(parser, word, strlen(word));
    PUSH(&parser->arguments->backings, ((struct block_backing){parser->value, backing}));
}

/* ---- The usage */

_Noreturn void
exit_after_printing(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_call("cannot write to standard output: %s", strerror(errno));
    end_command(EXIT_SUCCESS);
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
print_usage(void)
{
    for (const struct flag *flag = command->flags; flag->name || flag->help; flag++) {
        if (!flag->name)
            puts(flag->help);
        else if (flag->help)
            print_flag(flag);
    }
}

void
show_help(struct parser *parser)
{
    (void)parser;
    print_usage();
    exit_after_printing();
}

void
show_version(struct parser *parser)
{
    (void)parser;
    printf("%s %s\n", command->name, glir_version());
    exit_after_printing();
}
