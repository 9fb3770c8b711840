/*
 * What the layer keeps for each context, and for each group of contexts that share objects.
 *
 * A context is only touched by the thread that it is current in. All that hangs from a group is
 * touched under the group's lock, which ENTER() takes for the length of a command.
 */
#pragma once

#include "driver.h"
#include "support.h"
#include "vertices.h"

#include <glir/glir.h>
#include <pthread.h>

enum { STAGE_END = GLIR_STAGE_COMPUTE + 1 };

#define FOR_EACH_STAGE(stage) \
    for (glir_stage stage = GLIR_STAGE_VERTEX; (int)(stage) < STAGE_END; (stage)++)

struct driver_object {
    enum { DRIVER_SHADER, DRIVER_PROGRAM, DRIVER_ASSEMBLY } kind;
    GLuint name;
};

struct group {
    pthread_mutex_t lock;
    glir_context *compiler;
    const struct context *configured_for;
    struct table objects; /* shaders and programs */
    struct table lists;
    LIST(GLuint) spare_segments;
    GLuint segments_made;
    LIST(struct fixed_stage) fixed_stages;
    /* The driver's objects that are to go, once a context is current to delete them in. */
    LIST(struct driver_object) dead;
    size_t driver_objects; /* dead or alive: that list has room for all */
    bool is_closing;       /* so the compiler and the driver have freed what is theirs */
};

struct texture_setting {
    GLuint unit;
    GLenum target, parameter;
    GLint value;
};

/* What the layer has changed of the application's state, for the length of one draw. */
struct borrowed {
    struct mirrors mirrors;
    bool has_point_size, has_bitmap;
    struct {
        bool is_taken, was_enabled;
        GLuint own; /* the program that was bound */
    } assembly[STAGE_END];
    LIST(struct texture_setting) settings; /* as they were */
    struct {
        GLuint texture; /* 0 unless the fragment shader reads the pixels of a rectangle */
        GLuint unit, own_texture, own_sampler;
    } image;
    struct {
        unsigned replaced;                  /* a bit for each attribute */
        GLfloat values[ATTRIBUTE_COUNT][4]; /* that they had */
        bool is_mirrored;
        bool has_paused;            /* the application's transform feedback */
        GLuint programs[STAGE_END]; /* that it goes on with */
    } position;
};

struct limit {
    const char *name;
    int value;
};

struct context {
    /* Under the lock of the list of contexts */
    struct context *next;
    void *display, *handle; /* NULL once it is destroyed */
    unsigned threads;       /* that it is current in */
    struct group *group;
    unsigned slot; /* the lowest number that no other context of the group had */

    /* What the driver said when it was first made current */
    bool is_surveyed, is_compatibility;
    bool uses_assembly, takes_code; /* which backend, and whether the driver can run its code */
    bool packs_blocks;              /* whether its own GLSL lays `shared` blocks out as std430 */
    char *extension_string;
    LIST(const char *) extensions;
    LIST(struct limit) limits;

    GLenum error;
    bool is_in_primitive;
    struct program *program;
    struct pipeline *pipeline;
    struct table pipelines;
    GLuint *subroutines[STAGE_END]; /* by location; NULL until the application selects some */

    GLuint driver_pipeline, driver_stages[STAGE_END];
    bool is_pipeline_bound;
    GLenum own_unit, active_unit; /* GL_TEXTUREn, or 0 while the layer has selected none */
    GLenum captured_primitive;    /* of the last glBeginTransformFeedback() */
    struct borrowed borrowed;
    struct recording *recording; /* of a display list */
    unsigned list_depth;
    GLuint list_base; /* as at glBegin(), after which the driver cannot be asked */
    struct evaluators *evaluators;
};

/* ---- context.c */

/* NULL if this thread has none. */
struct context *current_context(void);
/* Locks the current context's group. NULL if no command may run now. */
struct context *enter(void);
void leave(struct context **context);
struct context *lock_group(struct context *context);

/* Begins a command. Declares `context`, and returns the argument if there is nothing to do. */
#define ENTER(...)                                                     \
    struct context *context __attribute__((cleanup(leave))) = enter(); \
    if (!context)                                                      \
    return __VA_ARGS__

/* Raises a GL error. Returns false, as check() does if it raises one. */
bool fail(struct context *context, GLenum error, const char *reason);

static inline bool
check(struct context *context, bool is_right, GLenum error, const char *reason)
{
    if (!is_right)
        fail(context, error, reason);
    return is_right;
}

static inline bool
check_size(struct context *context, GLsizei size)
{
    return check(context, size >= 0, GL_INVALID_VALUE, "a size or count is negative");
}

/* Raises GL_OUT_OF_MEMORY if given NULL. */
bool check_memory(struct context *context, const void *allocated);
/* An attempt() that raises it. The group's lock is the caller's, and so is let go as ever. */
bool guard(struct context *context, void (*work)(struct context *context, void *argument),
           void *argument);

/* Before the driver makes an object, so that bury() will need no memory. */
void reserve_burial(struct group *group);
void bury(struct group *group, struct driver_object object);

/* Makes a texture unit the active one, until restore_unit(). */
void select_unit(struct context *context, GLuint unit);
void restore_unit(struct context *context);
bool is_capturing(void);
/* Puts aside an error that the driver has for the application, before a call that may add one. */
void keep_driver_error(struct context *context);

struct answer {
    GLenum parameter;
    GLint value;
};

/* False, and writes nothing, if there is none for the parameter. */
bool find_answer(const struct answer *answers, size_t count, GLenum parameter, GLint *value);
/* As GL returns strings: cut to `room`, terminated, and with the length if that is asked for. */
void copy_string(const char *text, GLsizei room, GLsizei *length, GLchar *out);
/* As GL counts one: with its terminator, but 0 if it is empty. */
GLint string_size(const char *text);

/* ---- capabilities.c */

/* Does nothing once it has succeeded. False if memory runs out. */
bool survey_driver(struct context *context);
/* The group's compiler, set up for this context and to give `output`. */
glir_context *compiler_for(struct context *context, glir_output output);
/* By its name in glir. */
GLuint limit_of(struct context *context, const char *name);

/* ---- dump.c */

bool is_dumping(void);
/* A new start for the names of files that belong together. */
char *dump_stem(const char *name);
void dump_file(const char *stem, const char *ending, const void *data, size_t size);
