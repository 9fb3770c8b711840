/* Tables of flags. A row has all there is to a flag: its spelling, its help and what it does. */
#pragma once

#include "arguments.h"

/* A list of them ends in one with no word. */
struct choice {
    const char *word;
    int value;
};

struct parser;
typedef void flag_action(struct parser *parser);

/* The first row that fits a word takes it. A table ends in a row of zeroes. */
struct flag {
    const char *name; /* NULL in a row that is only a text of the usage */
    enum { NO_VALUE, JOINED_VALUE, NEXT_VALUE, EITHER_VALUE } style;
    const char *value_name;
    const char *help; /* NULL keeps it out of the usage */
    flag_action *action;
    size_t member;                /* the offset in struct arguments of what it sets */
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
#define OUTPUT(kind) set_output_kind, .value = GLIR_OUTPUT_##kind
#define BASE_OF(kind) set_binding_base, .value = GLIR_BINDING_##kind
#define CHOICES(...) .choices = (const struct choice[]){__VA_ARGS__, {0}}
/* clang-format on */

flag_action set_true, set_number, set_string, add_string, set_output_kind, set_binding_base;
flag_action set_stage, set_language, set_standard, set_budget, set_threads, add_lowerings;
flag_action ask_for_dependencies, read_limits, ignore_flag, refuse_flag, refuse_flag_of_hlsl;
flag_action print_usage, print_version, print_passes, print_extensions;

/* Ends the program if the call is wrong, or if it only asks for information. */
void parse_arguments(struct arguments *arguments, const struct flag *flags, int count,
                     char **given);
/* With a status that says whether all that was printed arrived. */
_Noreturn void exit_after_printing(void);
