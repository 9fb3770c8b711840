/* All that the front end is told about one shader. Each of its phases reads a part. */
#pragma once

#include "glsl/language/device_limits.h"
#include "glsl/language/language.h"
#include "glsl/language/observer.h"
#include "glsl/language/overrides.h"

/* What came of an #include, until the next. With neither text nor reason, there is no such file. */
struct glsl_included {
    const char *path, *text, *reason;
    size_t size;
};

struct glsl_job {
    struct arena *arena;
    struct arena *syntax_arena, *macro_arena; /* are reset as the work goes on */
    struct diagnostics *diagnostics;
    struct source_file *file;
    glir_stage stage;
    glir_stage default_stage; /* for when neither that nor a pragma gives one */
    /* Gets the pragma's stage if that comes too late for the macros. The work then just ends. */
    glir_stage *late_stage;
    unsigned forced_version;  /* 0 for none */
    unsigned default_version; /* for a source that names none; 0 for 110 */
    bool is_forced_es, is_forced_compatibility;
    bool is_gl;          /* written for glShaderSource(), not for Vulkan */
    bool is_gl_spirv;    /* and knows that it becomes SPIR-V */
    bool will_be_linked; /* with other shaders */
    bool wants_outline;  /* see ir/outline.h */
    bool inverts_y;      /* as glslc does */
    bool is_as_glslang;  /* where that differs from glslc */
    bool is_relaxed, relaxes_errors, has_hlsl_offsets;
    const struct override *overrides;
    const char *main_function; /* NULL for "main" */
    const struct device_limits *limits, *limits_of_glslc;
    const struct extension_set *extensions; /* NULL for all */
    const char *preamble;                   /* is read right after the #version; may be NULL */
    /* What it returns must live as long as the arena. */
    struct glsl_included (*include)(void *user, const char *name, const char *includer,
                                    bool angled);
    void *user;
    struct observer *observer; /* NULL for a plain compile */
};
