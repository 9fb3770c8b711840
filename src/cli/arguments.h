/* What a command line asks for, however it is spelt. It lasts as long as the program. */
#pragma once

#include "common.h"

enum { FORMAT_BINARY, FORMAT_NUMBERS, FORMAT_C };
enum { AUTOMATIC = -1 }; /* for a language, by the file's ending; for colour, on a terminal */

struct input {
    const char *path;
    int stage, language; /* a glir_stage and a glir_input */
};

struct binding_base {
    glir_stage stage;
    glir_binding_kind kind;
    unsigned base;
};

/* A response file, or one of limits. */
struct settings_file {
    const char *path;
    char *text;
};

struct arguments {
    strings words;
    VECTOR(struct input) inputs;
    struct input next; /* the stage and the language of the files that follow */
    VECTOR(struct settings_file) settings_files;
    int options[GLIR_OPTION_REMAP_DEPTH + 1];
    VECTOR(struct binding_base) binding_bases;
    struct {
        const char *word; /* NULL unless it is given */
        size_t value;
    } budgets[GLIR_BUDGET_STEPS + 1];
    strings definitions, include_folders, traced_passes, limits;
    strings attributes, outputs, captured; /* for the linker */
    const char *extensions, *reflection;
    bool links, is_separable, captures_separately, shows_limits, ignores_warnings;
    const char *output, *depfile, *dependency_target;
    bool names_outputs; /* after the inputs */
    bool disassembles, only_lists_dependencies, writes_depfile;
    int format;
    unsigned threads;
};

/* These end the program if the call is wrong. */
void add_input(struct arguments *arguments, const char *path);
char *read_settings_file(struct arguments *arguments, const char *path, const char *what);
/* Adds it to the words, or for @FILE those in that file. */
void expand_word(struct arguments *arguments, const char *word);
/* After the last flag: works out what follows from them all, and sees that they go together. */
void settle_arguments(struct arguments *arguments);
_Noreturn void refuse_hlsl(const char *what);
