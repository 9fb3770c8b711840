/* What the parts of glirc share. glirc sees nothing of the library but its public header. */
#pragma once

#include <glir/glir.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The exit status is the greatest of all the files'. */
enum status { STATUS_SUCCESS, STATUS_BAD_SOURCE, STATUS_BAD_CALL };

/* ---- buffer.c. Running out of memory ends the program. */

/* Bytes with a NUL after them. All zeroes is an empty one. */
struct buffer {
    char *bytes;
    size_t size, capacity;
};

void *checked(void *memory);
void buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add(struct buffer *buffer, const char *string);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(struct buffer *buffer, const char *format, va_list values) PRINTF_LIKE(2, 0);
/* With its last slash, or nothing if it has none. */
void buffer_add_folder_of(struct buffer *out, const char *path);
void buffer_free(struct buffer *buffer);

/* A buffer can also be a list of paths, each with its NUL. */
void buffer_list_path(struct buffer *list, const char *path);
#define FOR_EACH_PATH(path, list)                                                       \
    for (const char *path = (list)->bytes; path && path < (list)->bytes + (list)->size; \
         path += strlen(path) + 1)

struct arguments;

/* ---- response_files.c */

/* The command line, with each @FILE replaced by the words in it. */
struct words {
    char **items; /* and then NULL */
    size_t count, capacity;
    struct buffer files; /* the paths of the response files, and of other files of settings */
};

void expand_words(struct words *words, int count, char **given);
void free_words(struct words *words);

/* ---- flags.c */

/* Adds the flags and the files, in order. */
void parse_words(struct arguments *arguments);

/* ---- flag_actions.c */

bool wants_colour(void);

/* ---- arguments.c */

enum word_format { FORMAT_BINARY, FORMAT_NUMBERS, FORMAT_C };

struct input {
    const char *path;
    glir_stage stage;
    glir_input language;
};

struct strings {
    const char **items;
    size_t count;
};

struct arguments {
    struct input *inputs;
    size_t input_count;
    int options[GLIR_OPTION_REMAP_DEPTH + 1];
    unsigned binding_bases[GLIR_STAGE_COMPUTE + 1][GLIR_BINDING_STORAGE_BLOCK + 1];
    struct {
        const char *word; /* NULL unless it is given */
        size_t value;
    } budgets[GLIR_BUDGET_STEPS + 1];
    struct words words;
    struct strings definitions, include_folders, traced_passes, limits;
    struct strings limit_texts;                   /* to be freed */
    struct strings attributes, outputs, captured; /* for the linker */
    const char *extensions, *reflection;
    bool links, is_separable, captures_separately, shows_limits;
    const char *output, *depfile, *dependency_target;
    bool names_outputs; /* after the inputs */
    bool disassembles;
    bool only_lists_dependencies, writes_depfile;
    enum word_format format;
    unsigned threads;
};

/* Ends the program if the call is wrong, or if it only asks for information. */
void parse_arguments(struct arguments *arguments, int count, char **words);
void free_arguments(struct arguments *arguments);
_Noreturn void fail_call(const char *format, ...) PRINTF_LIKE(1, 2);

/* ---- usage.c */

void print_usage(void);
void print_version(void);
void print_passes(void);
void print_extensions(void);
void print_limits(const glir_context *context);
/* Says whether all that was printed arrived. */
enum status finish_printing(void);

/* ---- settings.c. These end the program if the library refuses a value. */

glir_context *create_context(const struct arguments *arguments);
glir_program *create_program(const struct arguments *arguments, glir_context *context);

/* ---- job.c */

/* The work on one input. What it has to say waits, so that threads do not change the order. */
struct job {
    const struct arguments *arguments;
    const struct input *input;
    char *output;         /* NULL for none, and "-" for standard output */
    char *depfile;        /* likewise */
    struct buffer source; /* from when it is read until it is compiled; no bytes if it cannot be */
    glir_result *result;  /* from then until it is delivered; NULL after a failure */
    struct buffer standard_output, standard_error;
    struct buffer dependencies; /* the path of each #include */
    enum status status;
};

struct job plan_job(const struct arguments *arguments, const struct input *input);
/* Such as ".spv". */
const char *code_ending(const struct arguments *arguments);
/* What a build rule calls the code of this input. */
char *code_path(const struct arguments *arguments, const struct input *input);
void read_input(struct job *job);
/* Compiles what was read, and takes note of what comes of it. NULL after a failure. */
glir_result *compile_source(struct job *job, glir_context *context);
/* Writes the outputs, if the job has a result. */
void deliver_result(struct job *job);
/* Prints what the job has to say, and frees it. */
enum status finish_job(struct job *job);
/* Takes note of its diagnostics and its status. Returns whether it succeeded. */
bool report_result(struct job *job, const glir_result *result, const char *name);
void fail_job(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);

/* ---- batch.c */

enum status compile_each(const struct arguments *arguments, glir_context *context);

/* ---- overwrites.c */

/* The files that a run means to write. All zeroes is none. */
struct claims {
    struct claim *items;
    size_t count, capacity;
    bool has_old_file, has_standard_output, knows_here;
    struct stat here; /* the current folder */
};

/* "-" is standard output. Takes NULL. */
void claim_output(struct claims *claims, const char *path);
/*
 * Adds the outputs that are of no one job. Then fails this job, and returns false, if two are the
 * same file, or if one is a file that the command line names to be read.
 */
bool check_claims(struct claims *claims, struct job *job);
/* After that, the same for the files that the job has included. */
bool check_claims_on_includes(const struct claims *claims, struct job *job);
void free_claims(struct claims *claims);

/* ---- link.c */

/* Such as "vert". */
const char *stage_ending(glir_stage stage);
/* The job has no input of its own. */
void run_link(struct job *job, glir_context *context);

/* ---- reflection.c */

void format_reflection(const struct arguments *arguments, const glir_result *result,
                       struct buffer *out);

/* ---- files.c. "-" is standard input. These return false with errno set. */

bool read_file(const char *path, struct buffer *contents);
bool read_all(int descriptor, struct buffer *contents);
bool write_all(int descriptor, const void *bytes, size_t size);
/* Returns whether both it and what came before succeeded, and keeps the first errno. */
bool close_after(int descriptor, bool succeeded);
/* The text of a small file, which the caller frees. Ends the program if there is none. */
char *read_settings_file(struct words *words, const char *path, const char *what);

/* ---- paths.c */

enum path_kind {
    PATH_TO_FILE,           /* which need not exist */
    PATH_TO_OWN_DESCRIPTOR, /* as /dev/stdout is */
    PATH_TO_OTHER_DESCRIPTOR,
};

struct path_end {
    char *path; /* for the caller to free */
    enum path_kind kind;
    int descriptor; /* if it is one of this process */
};

struct path_end follow_links(const char *path);
/* Without its folder. */
const char *file_name_of(const char *path);
bool stat_folder_of(const char *path, struct stat *status);

/* ---- signals.c */

/*
 * Between these two, a signal that asks the program to end waits. They nest, also across threads.
 */
void hold_signals(void);
void release_signals(void);

/* ---- staging.c. These return false with errno set. */

/* A file that is written beside the old one, which stays whole until this takes its place. */
struct staged_file {
    char *target;    /* NULL for a device, a pipe or a descriptor, which is written at once */
    char *temporary; /* NULL if it has no name yet */
    int descriptor;
    bool replaces; /* a file that is there */
    unsigned mode; /* of that file */
};

bool stage_file(const char *path, const void *bytes, size_t size, struct staged_file *staged);
/* Puts it in the old one's place, or else drops it. */
bool finish_file(struct staged_file *staged, bool keeps);

/* ---- nameless.c */

/* In the folder of `path`. Returns -1 where the system has no such thing. */
int create_nameless(const char *path);
/* Fails with EEXIST if there is a file of that name. */
bool give_name(int descriptor, const char *path);

/* ---- outputs.c */

/* What a job writes: all of it if the job succeeds, and otherwise none. */
struct outputs {
    struct staged_file files[8]; /* for each stage, and the reflection and a depfile */
    size_t count;
    struct buffer standard_output;
    const char *new_folder; /* that was made for them, or NULL */
};

/* Makes the folder if it is not there. */
void add_folder(struct outputs *outputs, const char *path);
/* "-" is standard output. */
void add_output(struct job *job, struct outputs *outputs, const char *path, const void *bytes,
                size_t size);
/* The same, after -S or -mfmt= has been applied. */
void add_code(struct job *job, struct outputs *outputs, const char *path, const void *bytes,
              size_t size);
/* If --reflect= asks for it. */
void add_reflection(struct job *job, struct outputs *outputs, const glir_result *result);
void finish_outputs(struct job *job, struct outputs *outputs);
/* Writes what the job has for standard output so far. */
void flush_job(struct job *job);

/* ---- includes.c */

glir_include_callback include_file;
/* Fails the job if Make has no way to spell a path. */
void format_dependencies(struct job *job, struct buffer *out);

/* ---- formats.c */

void format_words(const void *code, size_t size, enum word_format format, struct buffer *out);
void disassemble(struct job *job, const void *code, size_t size, struct buffer *out);
