/* What is behind the public handles. */
#pragma once

#include "api/passes.def"
#include "arb/arb.h"
#include "glsl/frontend.h"
#include "index/index.h"
#include "tgsi/tgsi.h"

enum { OPTION_COUNT = GLIR_OPTION_KEEP_FUNCTIONS + 1 };

enum pass {
#define X(id, ...) PASS_##id,
    PASSES(X)
#undef X
        PASS_COUNT,
};

struct glir_context {
    int options[OPTION_COUNT];
    struct budgets budgets;
    char *preamble; /* with the definitions; or NULL */
    glir_include_callback *include;
    void *include_user;
    bool traces_pass[PASS_COUNT];
    struct device_limits gl_limits, vulkan_limits; /* by the kind of source */
    bool has_limit[DEVICE_LIMIT_COUNT];
    struct extension_set extensions;
    bool has_extensions;
    struct binding_bases binding_bases;
    struct override *overrides;

    /* They keep a block from one compilation to the next. */
    struct arena arena, syntax_arena, macro_arena;
    struct arena reflection_arena; /* which a result takes over */
    struct arena_pool pool;
};

/* A checked shader, in memory that its result owns. */
struct object {
    const ir_shader *shader;
    struct sources sources;
    bool is_linted;
};

/* The lowered stages, likewise. */
struct trees {
    const ir_shader *stages[IR_STAGE_END];
    struct sources sources;
};

struct compilation;

/* What glir/tools.h adds to a compile. A program that calls none of that links none of it. */
struct tool {
    void (*start)(struct compilation *compilation, struct glsl_job *job);
    /* After the front end, even if that gives up. A second call does nothing. */
    void (*finish)(struct compilation *compilation);
    const glir_range *cursor;
};

/* One call of glir_compile() or glir_link(). All of it but the result is gone when that returns. */
struct compilation {
    glir_context *context;
    glir_stage stage;
    glir_stage late_stage; /* as in struct glsl_job */
    const char *name, *source;
    size_t size;
    const glir_program *linked; /* in place of those four */

    const struct tool *tool; /* NULL for a plain compile */
    struct glsl_job job;     /* not on the stack of the step, since a tool needs it after a jump */
    struct index *index;
    const struct index_tables *tables;

    struct sources sources;
    struct diagnostics diagnostics;
    void *included; /* the talloc parent of what the include callback gave last */
    struct program program;
    struct reflection *reflection;
    struct text outputs[IR_STAGE_END], trace; /* preprocessed text is of no stage */
    struct code_counts counts[IR_STAGE_END];
    glir_result *result;
};

static inline int
option_of(const struct compilation *compilation, glir_option option)
{
    return compilation->context->options[option];
}

/* Whether the run goes as far as a backend. */
static inline bool
runs_backend(const struct compilation *compilation)
{
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    return output == GLIR_OUTPUT_CODE || output == GLIR_OUTPUT_SSA;
}

static inline bool
keeps_functions(const struct compilation *compilation)
{
    return option_of(compilation, GLIR_OPTION_KEEP_FUNCTIONS) && runs_backend(compilation) &&
           !option_of(compilation, GLIR_OPTION_OPTIMIZE) &&
           !link_is_for_legacy(&compilation->program);
}

/* ---- context.c */

bool context_takes_gl_source(const glir_context *context);
/* Those that were set, and for the rest the defaults of that kind of source. */
const struct device_limits *context_limits(const glir_context *context, bool is_gl);

/* ---- compilation.c */

void compilation_init(struct compilation *compilation, glir_context *context, glir_stage stage,
                      const char *name, const char *source, size_t size);
void compilation_release(struct compilation *compilation);
unsigned compilation_spirv_version(const struct compilation *compilation);
/* Whether each stage is on its own, in a kind of GLSL that glslc takes, so is to come out the same.
 */
bool compilation_is_as_glslc(const struct compilation *compilation);
/* Whether it reads GL source in glslang's way, which takes extensions that GL's passes do not. */
bool compilation_lints(const struct compilation *compilation);
/* Why the options do not suit such source, or NULL. */
const char *compilation_fault_for_lint(const struct compilation *compilation);
_Noreturn void compilation_refuse(struct compilation *compilation, const char *fault);
/* Runs the first step, and makes a result of whatever comes of it. */
glir_result *compilation_run(struct compilation *compilation, void (*step)(struct compilation *));

/* ---- compile.c */

/* Adds the source, and says what the front end is to do with it. */
struct glsl_job compilation_job(struct compilation *compilation);
glir_result *compile_with(const struct tool *tool, glir_context *context, glir_stage stage,
                          const char *name, const char *source, size_t size);
/* Takes the program, once it has its stages, through the passes and on to what was asked for. */
void compilation_finish(struct compilation *compilation);

/* ---- passes.c */

/* Runs every pass that makes sense, given the errors so far. */
void run_passes(struct compilation *run);

/* ---- include.c */

struct glsl_included ask_for_include(void *user, const char *name, const char *includer,
                                     bool angled);

/* ---- diagnostics.c */

struct published_diagnostics {
    const glir_diagnostic *items;
    size_t count;
};

/* In the order of the source, and owned by `compilation->result`. */
RARE struct published_diagnostics publish_diagnostics(struct compilation *compilation);
/* NULL past the last one. */
const glir_diagnostic *published_diagnostic(const struct published_diagnostics *diagnostics,
                                            size_t index);

/* ---- log.c */

void format_log(const glir_result *result, bool has_colour, struct text *out);

/* ---- result.c */

/* Moves the outcome out of the arena, into `compilation->result`. */
void publish_result(struct compilation *compilation);
/* Returns what talloc gave, or jumps to the API entry if that is NULL. */
void *result_checked(struct compilation *compilation, void *memory);
/* A copy, with a NUL after it, that `compilation->result` owns. */
const char *result_keep(struct compilation *compilation, const char *bytes, size_t size);
/* NULL unless it is a successful result of GLIR_OUTPUT_OBJECT. */
const struct object *object_of(const glir_result *result);
/* The same for GLIR_OUTPUT_TREE. */
const struct trees *trees_of(const glir_result *result);
/* These two give NULL unless it has one. */
const struct index_tables *tables_of(const glir_result *result);
const struct reflection *reflection_of(const glir_result *result);
