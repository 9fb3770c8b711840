/* Tables of flags. A row has all there is to a flag: its spelling, its help and what it does. */
#pragma once

#include "arguments.h"

/* A list of them ends in one with no word. */
struct choice {
    const char *word;
    int value;
};

/* What an action is given. */
struct parser {
    struct arguments *arguments;
    const struct flag *flag;
    const char *name; /* the flag as it was spelt */
    const char *value;
    const char **next; /* the word after the flag and its value; NULL after the last */
};

typedef void flag_action(struct parser *parser);

/* The first row that fits a word takes it. A table ends in a row of zeroes. */
struct flag {
    const char *name; /* with any synonyms, as in "-h, --help"; NULL if the row is only help */
    enum { NO_VALUE, JOINED_VALUE, NEXT_VALUE, EITHER_VALUE } style;
    const char *value_name;
    const char *help; /* NULL keeps it out of the usage */
    flag_action *action;
    unsigned member;              /* the offset in struct arguments of what it sets */
    int value;                    /* what the flag stands for, ... */
    const struct choice *choices; /* ... or what its value may; the usage lists them */
};

/* clang-format off */
#define ALONE NO_VALUE, ""
#define JOINED(value_name) JOINED_VALUE, value_name /* -std=450 */
#define NEXT(value_name) NEXT_VALUE, value_name     /* -flimit-file FILE */
#define EITHER(value_name) EITHER_VALUE, value_name /* -Idir or -I dir */

#define SWITCH(name) set_true, .member = offsetof(struct arguments, name)
#define NUMBER(name) set_number, .member = offsetof(struct arguments, name)
#define STRING(name) set_string, .member = offsetof(struct arguments, name)
#define STRINGS(name) add_string, .member = offsetof(struct arguments, name)
#define OPTION(name) NUMBER(options[GLIR_OPTION_##name])
#define PREAMBLE(kind) add_preamble_line, .value = PREAMBLE_##kind
#define CHOICES(...) .choices = (const struct choice[]){__VA_ARGS__, {0}}
#define BACKINGS CHOICES({"uniform", GLIR_BACKING_UNIFORM}, {"buffer", GLIR_BACKING_BUFFER}, \
                         {"push_constant", GLIR_BACKING_PUSH_CONSTANT})
/* clang-format on */

/* The actions that several commands have. */
flag_action set_true, set_number, set_string, add_string, set_stage, set_standard;
flag_action add_preamble_line, set_default_block, set_counter_blocks, add_backing;
flag_action ignore_flag, refuse_flag, refuse_flag_of_hlsl, show_help, show_version;

/* For other actions. Each ends the program if the word is not what it is to be. */
const char *take_word(struct parser *parser);
unsigned read_number(const struct parser *parser, const char *word);
glir_stage choose_stage(const struct parser *parser, const char *word);
/* By the flag's choices, for the first `length` bytes of the word. */
int choose_word(const struct parser *parser, const char *word, size_t length);
/* The choice that the value names, or else the row's own `value`. */
int meaning_of_flag(const struct parser *parser);

/* These end the program if the call is wrong, or only asks for information. */
void parse_next_word(struct parser *parser);
/* For main(): the defaults, then the words, then what follows from them. */
void parse_arguments(struct arguments *arguments, int count, char **given);
void print_usage(void);
/* With a status that says whether all that was printed arrived. */
_Noreturn void exit_after_printing(void);
