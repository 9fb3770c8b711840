/* What is behind the public handles. */
#pragma once

#include "glsl/frontend.h"

enum { OPTION_COUNT = GLIR_OPTION_LOWER + 1 };

struct glir_context {
    int options[OPTION_COUNT];
    char *definitions; /* as #define lines, or NULL */
    glir_include_callback *include;
    void *include_user;
    uint64_t traced_passes; /* a bit for each */

    /* They keep a block from one compilation to the next. */
    struct arena arena, syntax_arena, macro_arena;
    jmp_buf escape;
};

/* One call of glir_compile(). All of it but the result is gone when that returns. */
struct compilation {
    glir_context *context;
    glir_stage stage;
    const char *name, *source;
    size_t size;

    struct sources sources;
    struct diagnostics diagnostics;
    void *included; /* the talloc parent of what the include callback gave */
    struct text output, trace;
    glir_result *result;
};

static inline int
option_of(const struct compilation *compilation, glir_option option)
{
    return compilation->context->options[option];
}

/* ---- compile.c */

void compilation_init(struct compilation *compilation, glir_context *context, glir_stage stage,
                      const char *name, const char *source, size_t size);
void compilation_release(struct compilation *compilation);
/* Adds the source, and says what the front end is to do with it. */
struct glsl_job compilation_job(struct compilation *compilation);
unsigned compilation_spirv_version(const struct compilation *compilation);

/* ---- passes.c */

/* Runs every pass that makes sense, given the errors so far. */
void run_passes(struct compilation *compilation, ir_shader *shader);

/* ---- include.c */

struct glsl_included ask_for_include(void *user, const char *name, const char *includer,
                                     bool angled);

/* ---- result.c */

/* Copies the outcome out of the arena, into `compilation->result`. */
void publish_result(struct compilation *compilation);
