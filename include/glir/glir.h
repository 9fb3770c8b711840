/*
 * glir: a GLSL compiler.
 *
 * Make a context, set its options, and compile as many shaders with it as you like. One thread at
 * a time may use a context and its results; separate contexts share nothing. The library never
 * prints, exits or opens a file.
 */
#ifndef GLIR_GLIR_H
#define GLIR_GLIR_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__)
#define GLIR_API __attribute__((visibility("default")))
#else
#define GLIR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glir_context glir_context;
typedef struct glir_result glir_result;
typedef struct glir_diagnostic glir_diagnostic;
typedef struct glir_include glir_include;

/* The enumerations only grow: a value keeps its number in every later release. */

typedef enum glir_stage {
    /* From `#pragma shader_stage(...)`, or else from the ending of the source's name. */
    GLIR_STAGE_AUTO,
    GLIR_STAGE_VERTEX,
    GLIR_STAGE_TESS_CONTROL,
    GLIR_STAGE_TESS_EVALUATION,
    GLIR_STAGE_GEOMETRY,
    GLIR_STAGE_FRAGMENT,
    GLIR_STAGE_COMPUTE,
} glir_stage;

typedef enum glir_input {
    GLIR_INPUT_GLSL,
    GLIR_INPUT_IR, /* what GLIR_OUTPUT_IR printed */
} glir_input;

typedef enum glir_output {
    GLIR_OUTPUT_CODE,         /* for the target: SPIR-V words in the host's byte order */
    GLIR_OUTPUT_NONE,         /* only check the source, which then needs no main() */
    GLIR_OUTPUT_PREPROCESSED, /* GLSL text */
    GLIR_OUTPUT_IR,           /* the IR that the backend would get, as text */
    GLIR_OUTPUT_IR_DOT,       /* the same as a Graphviz graph */
} glir_output;

typedef enum glir_target {
    GLIR_TARGET_VULKAN_1_0,
    GLIR_TARGET_VULKAN_1_1,
    GLIR_TARGET_VULKAN_1_2,
    GLIR_TARGET_VULKAN_1_3,
} glir_target;

typedef enum glir_warnings {
    GLIR_WARNINGS_REPORT,
    GLIR_WARNINGS_IGNORE,
    GLIR_WARNINGS_AS_ERRORS,
} glir_warnings;

/* What `discard` becomes in SPIR-V. */
typedef enum glir_discard {
    GLIR_DISCARD_DEFAULT, /* kill, and from SPIR-V 1.6 on terminate */
    GLIR_DISCARD_KILL,
    GLIR_DISCARD_TERMINATE,
    GLIR_DISCARD_DEMOTE,
} glir_discard;

/* Features to replace by plain code, for a consumer that lacks them. They combine with |. */
typedef enum glir_lowering {
    GLIR_LOWER_INTEL_INTEGER = 1,  /* the functions of GL_INTEL_shader_integer_functions2 */
    GLIR_LOWER_SUBGROUP_MASKS = 2, /* gl_SubgroupEqMask, gl_SubGroupEqMaskARB and their kin */
} glir_lowering;

/* Every option starts as 0. */
typedef enum glir_option {
    GLIR_OPTION_INPUT,         /* a glir_input */
    GLIR_OPTION_OUTPUT,        /* a glir_output */
    GLIR_OPTION_TARGET,        /* a glir_target */
    GLIR_OPTION_SPIRV_VERSION, /* 10 to 16 for 1.0 to 1.6; 0 for the newest that the target takes */
    GLIR_OPTION_GLSL_VERSION,  /* such as 450, in place of the source's #version; 0 for none */
    GLIR_OPTION_GLSL_ES,       /* 1: that version is one of GLSL ES */
    GLIR_OPTION_WARNINGS,      /* a glir_warnings */
    GLIR_OPTION_OPTIMIZE,      /* 1: allow optimisation */
    GLIR_OPTION_DEBUG_INFO,    /* 1: put file names and line numbers into the code */
    GLIR_OPTION_AUTO_LOCATIONS, /* 1: number the inputs and outputs that have no location */
    GLIR_OPTION_AUTO_BINDINGS,  /* 1: number the resources that have no binding */
    GLIR_OPTION_DISCARD,        /* a glir_discard */
    GLIR_OPTION_LOWER,          /* a set of glir_lowering */
} glir_option;

typedef enum glir_status {
    GLIR_STATUS_SUCCESS,
    GLIR_STATUS_BAD_SOURCE, /* the diagnostics say what is wrong */
    GLIR_STATUS_BAD_CALL,   /* such as a shader of no known stage; the diagnostics say which */
    GLIR_STATUS_OUT_OF_MEMORY,
} glir_status;

typedef enum glir_severity {
    GLIR_SEVERITY_ERROR,
    GLIR_SEVERITY_WARNING,
    GLIR_SEVERITY_NOTE, /* says more about the error or warning before it */
} glir_severity;

/* The library's version, such as "0.1.0". */
GLIR_API const char *glir_version(void);

/* ---- Contexts */

/* Returns NULL if memory runs out. */
GLIR_API glir_context *glir_context_create(void);
/* Also destroys the context's results. Takes NULL. */
GLIR_API void glir_context_destroy(glir_context *context);

/* Returns false, and changes nothing, if this release has no such option or value. */
GLIR_API bool glir_set_option(glir_context *context, glir_option option, int value);

/* As if `#define name value` began each source. Returns false if either is more than one line. */
GLIR_API bool glir_define(glir_context *context, const char *name, const char *value);

/*
 * Is asked for the file of each #include: `name` stood in angle brackets or in quotes, in the
 * source called `includer`. It answers with glir_include_provide() or glir_include_refuse(), which
 * copy what they are given. No answer means that there is no such file.
 */
typedef void glir_include_callback(void *user, glir_include *include, const char *name,
                                   const char *includer, bool angled);
GLIR_API void glir_set_include_callback(glir_context *context, glir_include_callback *callback,
                                        void *user);
GLIR_API void glir_include_provide(glir_include *include, const char *path, const char *text,
                                   size_t size);
GLIR_API void glir_include_refuse(glir_include *include, const char *reason);

/* The passes that the IR goes through, in order. Both return NULL past the last one. */
GLIR_API const char *glir_pass_name(size_t index);
GLIR_API const char *glir_pass_summary(size_t index);
/* Adds the IR after this pass, or after "all", to glir_result_trace(). False: no such pass. */
GLIR_API bool glir_trace_pass(glir_context *context, const char *name);

/* ---- Compiling */

/*
 * Compiles `size` bytes, which need no terminator. `name` is for diagnostics and #include.
 * Returns NULL if memory runs out, and the functions below take that as a result that says so.
 */
GLIR_API glir_result *glir_compile(glir_context *context, glir_stage stage, const char *name,
                                   const char *source, size_t size);
GLIR_API void glir_result_destroy(glir_result *result);

/* All that these return lives as long as the result. */
GLIR_API glir_status glir_result_status(const glir_result *result);
/* Aligned for 32-bit words, and followed by a NUL that is not counted. NULL after a failure. */
GLIR_API const void *glir_result_data(const glir_result *result);
GLIR_API size_t glir_result_size(const glir_result *result);
/* The text that glir_trace_pass() asked for; may be empty. */
GLIR_API const char *glir_result_trace(const glir_result *result);
/* Returns NULL past the last one. */
GLIR_API const glir_diagnostic *glir_result_diagnostic(const glir_result *result, size_t index);

GLIR_API glir_severity glir_diagnostic_severity(const glir_diagnostic *diagnostic);
GLIR_API const char *glir_diagnostic_text(const glir_diagnostic *diagnostic);
/* The place, as #line directives have it. Lines and columns count from 1, columns in bytes. */
GLIR_API const char *glir_diagnostic_file(const glir_diagnostic *diagnostic);
GLIR_API unsigned glir_diagnostic_line(const glir_diagnostic *diagnostic);
GLIR_API unsigned glir_diagnostic_column(const glir_diagnostic *diagnostic);
/* The source line, or a part of a long one; `*caret` gets the offset of the place within it. */
GLIR_API const char *glir_diagnostic_excerpt(const glir_diagnostic *diagnostic, size_t *caret);

#ifdef __cplusplus
}
#endif

#endif
