/* Shader, program and pipeline objects, as the application sees them. */
#pragma once

#include "executable.h"

/* It has the name of an empty object of the driver's, which keeps its label. */
struct object {
    GLuint name;
    bool is_program, is_deleted;
    unsigned users; /* that keep it after it is deleted */
};

struct shader {
    struct object object;
    glir_stage stage;
    char *source;
    size_t source_size;
    struct unit *unit; /* of the last compile */
};

struct program {
    struct object object;
    LIST(struct shader *) shaders;
    struct request request;
    bool is_linked, is_valid, is_retrievable;
    struct executable *executable; /* of the last link that succeeded: it stays in use */
    char *log;
};

struct pipeline {
    GLuint name;
    bool has_been_used, is_valid;
    struct program *stages[STAGE_END], *active;
    const char *log;
};

/* ---- shaders.c. The two that find an object raise the error if there is none. */

struct shader *find_shader(struct context *context, GLuint name);
struct program *find_program(struct context *context, GLuint name);
/* Keeps a copy of the shader or program. Returns its name, or 0 after an error. */
GLuint add_object(struct context *context, struct object *model);
/* Frees an object that is deleted and has no users. */
void collect(struct group *group, struct object *object);

/* ---- programs.c */

void free_program(struct group *group, struct program *program);
/* Points `*place` at the program, or at NULL, and counts the users. */
void hold_program(struct group *group, struct program **place, struct program *program);
/* What introspection sees: an empty one unless the program is linked. NULL after an error. */
const struct executable *inspected(struct context *context, GLuint name);
/* As that, but it is an error if the program is not linked. */
struct executable *linked(struct context *context, GLuint name);

/* ---- pipelines.c */

/* NULL if the application has none in use for the stage. */
struct executable *executable_in_use(const struct context *context, glir_stage stage);
/* The one that glUniform*() sets. */
struct program *active_program(const struct context *context);
/* NULL if all is well. */
const char *fault_in_pipeline(const struct pipeline *pipeline);
void release_programs_in_use(struct context *context);

/* ---- subroutines.c */

void forget_subroutines(struct context *context);
void refresh_subroutines(const struct context *context, struct executable *executable,
                         glir_stage stage);

/* ---- resources.c. These raise an error if there is no such thing. */

const glir_resource *resource_at(struct context *context, const struct executable *executable,
                                 GLenum interface, GLuint index);
/* Writes at most `room` values, and returns how many; or -1. */
GLint resource_property(struct context *context, const struct executable *executable,
                        GLenum interface, GLuint index, GLenum name, GLsizei room, GLint *values);

/* ---- lists.c */

/* A command that a display list must keep for the layer. */
struct command {
    void (*run)(struct context *context, const struct command *command);
    GLuint names[2];
    GLint location;
    GLsizei count;
    GLenum choice;
    struct shape shape;
    bool names_program, is_transposed;
    const void *data;
    size_t size;
};

/* Runs it, or records it, or both, under guard(). */
void submit(const struct command *command);
