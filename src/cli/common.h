/* What all parts need: the command that runs, ending it, and memory, whose lack also ends it. */
#pragma once

#include <glir/glir.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else /* to gcc, plain "printf" is the system's, which on Windows is not C's */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* That of a run is the greatest of all the files'. */
enum status { STATUS_SUCCESS, STATUS_BAD_LINK, STATUS_BAD_SOURCE, STATUS_BAD_CALL };

struct arguments;
struct job;

/* All that sets glirc and glslang apart. The rest is one driver. */
struct command {
    const char *name;
    const char *error_word, *warning_word;
    int exit_statuses[STATUS_BAD_CALL + 1];
    const struct flag *flags;
    bool has_response_files;
    bool ignores_case; /* of the flags that start with -- */
    void (*set_defaults)(struct arguments *arguments);
    /* Takes a word that is no flag. */
    void (*add_file)(struct arguments *arguments, const char *path);
    /* After the last flag: works out what follows from them all, and sees that they go together. */
    void (*settle)(struct arguments *arguments);
    /* Adds the messages of a compile, or of a link, to what the job has to say. */
    void (*describe)(struct job *job, const glir_result *result, bool is_of_link);
};

/* The one that runs. main() sets it before all else. */
extern const struct command *command;

/* If set, it is called in place of exit(), and must not return. `fault` may be NULL. */
extern void (*escape_from_command)(const char *fault);

_Noreturn void end_command(int status);
_Noreturn void fail_call(const char *format, ...) PRINTF_LIKE(1, 2);
void warn_of_call(const char *format, ...) PRINTF_LIKE(1, 2);
void *checked(void *memory);
/* As a string, to be freed. */
char *copy_of(const char *bytes, size_t length);
/* The bytes of the character that starts a string, or 0 if that is not UTF-8. */
size_t utf8_length(const unsigned char *at);

#define FOR_EACH_STAGE(stage) \
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage <= GLIR_LAST_STAGE; stage++)

/* All zeroes is an empty vector, or an empty buffer. */
/* clang-format off */
#define VECTOR(type) struct { type *items; size_t count; }
/* clang-format on */
#define PUSH(vector, item)                                                                   \
    ((vector)->items = with_room((vector)->items, (vector)->count, sizeof *(vector)->items), \
     (vector)->items[(vector)->count++] = (item))
void *with_room(void *items, size_t count, size_t item_size);
typedef VECTOR(const char *) strings;

/* Bytes with a NUL after them. */
struct buffer {
    char *bytes;
    size_t size, capacity;
};

void buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add(struct buffer *buffer, const char *string);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(struct buffer *buffer, const char *format, va_list values) PRINTF_LIKE(2, 0);
void buffer_free(struct buffer *buffer);
