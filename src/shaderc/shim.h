/* What the parts of libshaderc share. They see nothing of the library but its public header. */
#pragma once

#include "shaderc/abi.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNUSED __attribute__((unused))

/* ---- limits.c */

enum { LIMIT_COUNT = 102 };

extern const char limit_names[LIMIT_COUNT][44];

/* ---- options.c */

/* What can be asked for and is not there. A setter cannot fail, so the compilation does. */
enum refusal {
    REFUSED_HLSL,
    REFUSED_HLSL_BINDINGS,
    REFUSED_COMBINING,
    REFUSED_ENVIRONMENT,
    REFUSED_SPIRV,
    REFUSED_MEMORY,
    REFUSAL_COUNT,
};

struct macro {
    char *name, *value;
};

/* A talloc context, which owns the macros. All zeroes are the defaults. */
struct options {
    int of_glir[GLIR_OPTION_HLSL_OFFSETS + 1];
    bool is_refused[REFUSAL_COUNT];
    struct {
        bool is_set;
        int value;
    } limits[LIMIT_COUNT];
    uint32_t binding_bases[GLIR_LAST_STAGE + 1][GLIR_BINDING_STORAGE_BLOCK + 1];
    struct macro *macros;
    size_t macro_count;
    include_resolver *resolve;
    include_releaser *release;
    void *user;
};

struct kind_meaning {
    glir_stage stage; /* GLIR_STAGE_AUTO unless the kind names one that glir has */
    bool is_forced;
};

struct kind_meaning meaning_of(enum shader_kind kind);
/* Returns what is wrong with them, or NULL. */
const char *apply_options(const struct options *options, glir_context *context);

/* ---- includes.c */

/* For one compilation. */
struct includer {
    const struct options *options;
    struct open_file *innermost;
};

glir_include_callback include_through_callbacks;
/* Those that the file of this name has included, or for NULL all. */
void release_includes_within(struct includer *includer, const char *name);

/* ---- results.c. All return NULL if memory runs out. */

struct result *result_of_success(void);
struct result *result_of_failure(enum status status, const char *name, const char *message);
/* It has the diagnostics and the status, and no bytes yet. */
struct result *result_of(const glir_result *compiled);
/* Returns the result, or frees it. */
struct result *result_with_bytes(struct result *result, const void *bytes, size_t size);
