/* GLSL to IR. */
#pragma once

#include "glsl/device_limits.h"
#include "glsl/language.h"
#include "ir/node.h"
#include "util/diagnostics.h"
#include "util/text.h"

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
    unsigned forced_version; /* 0 for none */
    bool is_forced_es, is_forced_compatibility;
    bool is_gl;          /* written for glShaderSource(), not for Vulkan */
    bool is_gl_spirv;    /* and knows that it becomes SPIR-V */
    bool will_be_linked; /* with other shaders */
    bool inverts_y;      /* as glslc does */
    const struct device_limits *limits, *limits_of_glslc;
    const struct extension_set *extensions; /* NULL for all */
    const char *preamble;                   /* is read right after the #version; may be NULL */
    /* What it returns must live as long as the arena. */
    struct glsl_included (*include)(void *user, const char *name, const char *includer,
                                    bool angled);
    void *user;
};

/* GLIR_STAGE_AUTO if the job has no default, and the file's name says nothing. */
glir_stage glsl_stage_without_pragma(const struct glsl_job *job);
/* After errors the shader is well formed but incomplete, or NULL if its syntax was at fault. */
ir_shader *glsl_compile(const struct glsl_job *job);
void glsl_preprocess(const struct glsl_job *job, struct text *out);
/* For benchmarks: these run no further than they say, and return the number of tokens. */
size_t glsl_count_scanned(const struct glsl_job *job);
size_t glsl_count_preprocessed(const struct glsl_job *job);
