/* The work on one input, or on all as a program. */
#pragma once

#include "arguments.h"
#include "sarif.h"

/* What it has to say waits, so that threads do not change the order. */
struct job {
    const struct arguments *arguments;
    const struct input *input;
    char *output, *depfile; /* NULL for none, and "-" for standard output */
    struct buffer source; /* from when it is read until it is compiled; no bytes if it cannot be */
    glir_result *result;  /* from then until it is delivered; NULL after a failure */
    struct buffer standard_output, standard_error;
    struct sarif sarif;     /* in place of standard_error, if that format is asked for */
    struct buffer includes; /* the path of each, with its NUL */
    enum status status;
    bool has_new_outputs; /* nothing had their names when the run began */
};

#define FOR_EACH_PATH(path, list)                                                       \
    for (const char *path = (list)->bytes; path && path < (list)->bytes + (list)->size; \
         path += strlen(path) + 1)

void fail_job(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
void warn_in_job(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
void read_input(struct job *job);
/* Compiles what was read, and keeps that. It takes note of nothing but the includes. */
glir_result *try_source(struct job *job, glir_context *context);
/* Compiles what was read, and takes note of what comes of it. NULL after a failure. */
glir_result *compile_source(struct job *job, glir_context *context);
/* Takes note of its diagnostics and its status. Returns whether it succeeded. */
bool report_result(struct job *job, const glir_result *result, bool is_of_link);
/* Writes what the job has for standard output so far. */
void flush_job(struct job *job);
/* Prints what the job has to say, or adds it to the run's `sarif`, and frees the job. */
enum status finish_job(struct job *job, struct sarif *sarif);
