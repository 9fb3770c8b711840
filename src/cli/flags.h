/* Between the table of flags, in flags.c, and what each one does, in flag_actions.c. */
#pragma once

#include "cli.h"

enum { BY_ENDING = -1 };

struct parser {
    struct arguments *arguments;
    const struct flag *flag;
    const char *value;
    char **next;      /* the word after the flag and its value */
    glir_stage stage; /* these two hold for the files that follow */
    int language;     /* a glir_input, or BY_ENDING */
};

/* A list of them ends in one with no word. */
struct choice {
    const char *word;
    int value;
};

enum value_style {
    ALONE,
    JOINED, /* -std=450 */
    EITHER, /* -Idir or -I dir */
    NEXT,   /* -flimit-file FILE */
};

typedef void flag_action(struct parser *parser);

struct flag {
    const char *name;
    enum value_style style;
    flag_action *action;
    /* For the actions that serve several flags: */
    size_t member; /* an offset in struct arguments */
    glir_option option;
    int value;                    /* what the flag stands for, ... */
    const struct choice *choices; /* ... or what its value may */
    void (*print)(void);          /* all that the flag asks for */
};

flag_action set_member_true, set_member_to_value, add_value_to_member;
flag_action set_option, set_output_kind, set_binding_base, set_budget;
flag_action set_stage, set_language, set_standard, set_format, set_threads, set_colour;
flag_action ask_for_assembly, ask_for_dependencies, ask_for_reflection, add_lowerings, read_limits;
flag_action print_and_exit, ignore_flag, refuse_flag, refuse_flag_of_hlsl;

_Noreturn void refuse_hlsl(const char *what);
