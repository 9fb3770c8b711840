/* What a command line asks for, however it is spelt. It points into the words of that. */
#pragma once

#include "common.h"

enum { FORMAT_BINARY, FORMAT_NUMBERS, FORMAT_C, FORMAT_GLSLANG_TEXT };
enum { DIAGNOSTICS_TEXT, DIAGNOSTICS_SARIF };
enum { AUTOMATIC = -1 }; /* for a language, by the file's ending; for colour, on a terminal */
enum { ALL_SETS = -1 };
enum { OPTION_COUNT = GLIR_OPTION_KEEP_FUNCTIONS + 1 };

struct input {
    const char *path, *name; /* the two differ for standard input */
    int stage, language;     /* a glir_stage and a glir_input */
};

/* What is read before each source. */
struct preamble_line {
    enum { PREAMBLE_DEFINE, PREAMBLE_UNDEFINE, PREAMBLE_TEXT } kind;
    const char *text;
};

struct binding_base {
    glir_stage stage;
    glir_binding_kind kind;
    int set; /* or ALL_SETS */
    unsigned base;
};

struct default_set {
    glir_stage stage;
    unsigned set;
};

/* A block that the relaxed rules make. It has no name unless a flag gives one. */
struct implicit_block {
    const char *name;
    unsigned set, binding;
};

struct block_backing {
    const char *name;
    glir_backing backing;
};

struct uniform_location {
    const char *name;
    unsigned location;
};

struct limit {
    const char *name;
    int value;
};

struct arguments {
    const char *folder; /* that the files of settings are found from; NULL for the current one */
    strings words;
    VECTOR(char *) copies; /* that the rest point to */
    VECTOR(struct input) inputs;
    struct input next; /* the stage and the language of the files that follow */
    bool reads_standard_input;
    strings settings_files; /* response files, and those of limits */

    /* For the context. */
    int options[OPTION_COUNT];
    VECTOR(struct preamble_line) preamble;
    VECTOR(struct limit) limits;
    VECTOR(struct binding_base) binding_bases;
    VECTOR(struct default_set) default_sets;
    VECTOR(struct uniform_location) uniform_locations;
    VECTOR(struct block_backing) backings;
    struct implicit_block default_block, counter_blocks;
    struct {
        const char *word; /* NULL unless it is given */
        size_t value;
    } budgets[GLIR_BUDGET_STEPS + 1];
    strings include_folders, traced_passes;
    const char *extensions, *entry_point, *entry_function;
    bool ignores_warnings, never_optimizes;

    /* For the linker. */
    strings attributes, outputs, captured;
    bool links, is_separable, captures_separately;

    /* What is written. */
    const char *output, *depfile, *dependency_target, *reflection, *array_name;
    const char *environment; /* as spirv-val names the target */
    bool names_outputs;      /* after the inputs */
    bool disassembles, only_lists_dependencies, writes_depfile, shows_limits;
    bool also_prints_assembly, validates;
    int format;
    int diagnostics_format;

    /* What glslang's messages have. */
    bool is_quiet, is_silent, shows_columns, shows_absolute_paths;

    unsigned threads;
};

/* So includes are found, and stages and Make rules written, in glslang's way too. */
static inline bool
is_as_glslang(const struct arguments *arguments)
{
    return arguments->options[GLIR_OPTION_AS_GLSLANG];
}

static inline bool
writes_sarif(const struct arguments *arguments)
{
    return arguments->diagnostics_format == DIAGNOSTICS_SARIF;
}

/* A string that lasts as long as the arguments. */
const char *keep_copy(struct arguments *arguments, const char *bytes, size_t length);
/* The same for a path, as it is from the arguments' folder. */
const char *keep_path(struct arguments *arguments, const char *path);
void free_arguments(struct arguments *arguments);

/* These end the program if the call is wrong. */
char *read_settings_file(struct arguments *arguments, const char *path, const char *what);
/* NAME VALUE or NAME=VALUE, with white space between, as often as need be. */
void add_limits(struct arguments *arguments, const char *text);
/* Adds it to the words, or for @FILE those in that file. */
void expand_word(struct arguments *arguments, const char *word);
_Noreturn void refuse_hlsl(const char *what);
