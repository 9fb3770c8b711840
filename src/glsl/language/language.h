/* The language that a shader is written in: its version, its extensions and its stage. */
#pragma once

#include "glsl/language/features.def"
#include "ir/stages.h"
#include "ir/type.h"
#include "util/diagnostics.h"

enum feature {
    FEATURE_NONE,
#define X(id, ...) FEATURE_##id,
    GLSL_FEATURES(X) GLSL_EXTENSION_FEATURES(X)
#undef X
        FEATURE_COUNT,
};

enum extension {
#define X(name, ...) EXTENSION_##name,
    GLSL_EXTENSIONS(X)
#undef X
        EXTENSION_COUNT,
    EXTENSION_UNKNOWN = EXTENSION_COUNT,
};

enum availability { UNAVAILABLE, AVAILABLE_WITH_WARNING, AVAILABLE };

/* The extensions that a driver has. */
struct extension_set {
    bool has[EXTENSION_COUNT];
};

struct language {
    struct diagnostics *diagnostics;
    const struct extension_set *driver; /* NULL if it has them all */
    bool is_gl;                         /* written for glShaderSource(), not for Vulkan */
    bool is_gl_spirv;                   /* and for GL_ARB_gl_spirv, which adds to that */
    bool is_as_glslang;
    bool is_linted;  /* GL source that is only checked, in glslang's way: with all extensions */
    bool is_relaxed; /* Vulkan source, with GL_EXT_vulkan_glsl_relaxed */
    bool is_compatibility;
    unsigned version; /* 0 until it is known */
    bool is_es;
    glir_stage stage, stage_by_default; /* the second counts if no pragma gives the first */
    source_place version_end;           /* of the #version line, or 0 */
    source_place all_invariant;         /* of the pragma that makes every output so, or 0 */
    bool uses_vulkan_memory_model, uses_storage_buffers, replicates; /* by glslang's pragmas */
    bool indexes_widely, promotes_indices; /* by those of GL_EXT_shader_64bit_indexing */
    uint8_t extensions[EXTENSION_COUNT];   /* enum availability */
    uint8_t features[FEATURE_COUNT];       /* enum availability */
};

bool language_version_exists(unsigned version, bool is_es);
/* Before any #extension line. */
void language_set_version(struct language *language, unsigned version, bool is_es);
/* With its GL_. NULL past the last one. */
const char *language_extension_name(size_t index);
/* EXTENSION_UNKNOWN unless this kind of GLSL has it. */
enum extension language_find_extension(const struct language *language, const char *name);
/* For one that was not found: such as " in GLSL ES", or "" if glir has none of this name. */
const char *language_obstacle_to(const struct language *language, const char *name);
/* Whether it is one of another kind of GLSL, which glslc lets a shader name to no effect. */
bool language_passes_over(const struct language *language, const char *name);
/* Whether glir knows it, and the driver does not withhold it. */
bool language_driver_offers(const struct language *language, const char *name);
void language_set_extension(struct language *language, enum extension extension,
                            enum availability availability);

/* If the feature is missing and an extension has it, turns that on as `: warn` would. */
RARE void language_lend(struct language *language, enum feature feature);

/* What it takes to compute with numbers of this base. */
static inline enum feature
language_feature_of(ir_base base)
{
#define X(id, keyword, prefix, suffix, sort, bits, fraction, rank, converts, named, computed, ...) \
    FEATURE_##computed,
    static const uint16_t features[IR_BASE_COUNT] = {FEATURE_ALWAYS, IR_SCALAR_TYPES(X)};
#undef X
    return features[base];
}

/* Whether it is only for source that is written for the other API. */
bool language_is_foreign(const struct language *language, enum feature feature);
/* Whether it is in no version of the language, but only in extensions. */
bool language_needs_extension(enum feature feature);

static inline bool
language_has(const struct language *language, enum feature feature)
{
    return language->features[feature] != UNAVAILABLE;
}

/* Whether the version is at least the one of the two that applies. */
static inline bool
language_since(const struct language *language, unsigned desktop, unsigned es)
{
    return language->version >= (language->is_es ? es : desktop);
}

/* Whether the source is written for glslc or glslang, so that their additions are expected. */
static inline bool
language_is_for_glslc(const struct language *language)
{
    return !language->is_gl || language->is_gl_spirv || language->is_linted;
}

/* Whether glslc also takes its version, and so settles what drivers are free to choose. */
static inline bool
language_is_as_in_glslc(const struct language *language)
{
    return !language->is_gl || language->is_linted ||
           (language->is_gl_spirv && language_since(language, 330, 310) &&
            !language->is_compatibility);
}

/* Whether it is held to all of its specification, as a driver holds it. */
static inline bool
language_is_strict_es(const struct language *language)
{
    return language->is_es && !language_is_as_in_glslc(language);
}

/* For a message: the flag with which the command takes something that GLSL for Vulkan lacks. */
static inline const char *
language_flag_for_gl(const struct language *language, bool is_in_relaxed_rules)
{
    return !language->is_as_glslang ? "--source=gl" : is_in_relaxed_rules ? "-R" : "-G";
}

static inline bool
language_stage_in(const struct language *language, ir_stages stages)
{
    return ir_stage_in(language->stage, stages);
}

RARE void language_explain_need(const struct language *language, enum feature feature,
                                source_place place, const char *format, ...) PRINTF_LIKE(4, 5);

/*
 * Whether the feature is there. If not, an error says what the thing that the format names needs.
 */
#define LANGUAGE_REQUIRE(language, feature, place, ...)             \
    ((language)->features[feature] == AVAILABLE ||                  \
     (language_explain_need(language, feature, place, __VA_ARGS__), \
      language_has(language, feature)))

/* By an ending such as .frag or .frag.glsl; GLIR_STAGE_AUTO for any other. */
glir_stage language_stage_of_file(const char *name);
