/*
 * The binary interface of libshaderc.so.1. Programs are built against shaderc's own header, and so
 * is the test, which holds these numbers and signatures to it.
 */
#pragma once

#include <glir/glir.h>

#include <stdint.h>

enum status {
    STATUS_SUCCESS,
    STATUS_INVALID_STAGE,
    STATUS_COMPILATION_ERROR,
    STATUS_INTERNAL_ERROR,
    STATUS_NO_RESULT,
    STATUS_INVALID_ASSEMBLY,
    STATUS_CONFIGURATION_ERROR = 8,
};

/* The others name stages: see meaning_of(). */
enum shader_kind { KIND_FROM_PRAGMA = 6 };

enum source_language { LANGUAGE_GLSL, LANGUAGE_HLSL };
enum profile { PROFILE_NONE, PROFILE_CORE, PROFILE_COMPATIBILITY, PROFILE_ES };
enum optimization { OPTIMIZATION_NONE, OPTIMIZATION_SIZE, OPTIMIZATION_SPEED };
enum environment {
    ENVIRONMENT_VULKAN,
    ENVIRONMENT_OPENGL,
    ENVIRONMENT_OPENGL_COMPATIBILITY,
    ENVIRONMENT_WEBGPU
};
enum include_style { INCLUDE_QUOTED, INCLUDE_ANGLED };

/* If the name is empty, there is no such file, and the text says why. */
struct included_file {
    const char *name;
    size_t name_size;
    const char *text;
    size_t text_size;
    void *user;
};

typedef struct included_file *include_resolver(void *user, const char *name, int style,
                                               const char *includer, size_t depth);
typedef void include_releaser(void *user, struct included_file *file);

struct compiler;
struct options;
struct result;

GLIR_API struct compiler *shaderc_compiler_initialize(void);
GLIR_API void shaderc_compiler_release(struct compiler *compiler);

typedef struct result *compile_function(const struct compiler *compiler, const char *source,
                                        size_t size, enum shader_kind kind, const char *name,
                                        const char *entry_point, const struct options *options);
GLIR_API compile_function shaderc_compile_into_spv, shaderc_compile_into_spv_assembly,
    shaderc_compile_into_preprocessed_text;
GLIR_API struct result *shaderc_assemble_into_spv(const struct compiler *compiler, const char *text,
                                                  size_t size, const struct options *options);

GLIR_API void shaderc_result_release(struct result *result);
GLIR_API enum status shaderc_result_get_compilation_status(const struct result *result);
GLIR_API const char *shaderc_result_get_bytes(const struct result *result);
GLIR_API size_t shaderc_result_get_length(const struct result *result);
GLIR_API const char *shaderc_result_get_error_message(const struct result *result);
GLIR_API size_t shaderc_result_get_num_errors(const struct result *result);
GLIR_API size_t shaderc_result_get_num_warnings(const struct result *result);

GLIR_API void shaderc_get_spv_version(unsigned *version, unsigned *revision);
GLIR_API bool shaderc_parse_version_profile(const char *text, int *version, enum profile *profile);

GLIR_API struct options *shaderc_compile_options_initialize(void);
GLIR_API struct options *shaderc_compile_options_clone(const struct options *options);
GLIR_API void shaderc_compile_options_release(struct options *options);
GLIR_API void shaderc_compile_options_add_macro_definition(struct options *options,
                                                           const char *name, size_t name_size,
                                                           const char *value, size_t value_size);

#define SETTER(name) shaderc_compile_options_set_##name

typedef void switch_on(struct options *options);
GLIR_API switch_on SETTER(generate_debug_info), SETTER(suppress_warnings),
    SETTER(warnings_as_errors);

typedef void switch_to(struct options *options, bool is_on);
GLIR_API switch_to SETTER(auto_bind_uniforms), SETTER(auto_map_locations),
    SETTER(preserve_bindings), SETTER(invert_y), SETTER(nan_clamp),
    SETTER(auto_combined_image_sampler), SETTER(vulkan_rules_relaxed), SETTER(hlsl_io_mapping),
    SETTER(hlsl_offsets), SETTER(hlsl_functionality1), SETTER(hlsl_16bit_types);

GLIR_API void SETTER(source_language)(struct options *options, enum source_language language);
GLIR_API void SETTER(optimization_level)(struct options *options, enum optimization level);
GLIR_API void SETTER(forced_version_profile)(struct options *options, int version,
                                             enum profile profile);
GLIR_API void SETTER(include_callbacks)(struct options *options, include_resolver *resolve,
                                        include_releaser *release, void *user);
GLIR_API void SETTER(target_env)(struct options *options, enum environment environment,
                                 uint32_t version);
GLIR_API void SETTER(target_spirv)(struct options *options, uint32_t version);
GLIR_API void SETTER(limit)(struct options *options, unsigned limit, int value);
GLIR_API void SETTER(max_id_bound)(struct options *options, uint32_t bound);
/* The kinds of resource have the numbers of glir_binding_kind, and then one that is for HLSL. */
GLIR_API void SETTER(binding_base)(struct options *options, unsigned resource, uint32_t base);
GLIR_API void SETTER(binding_base_for_stage)(struct options *options, enum shader_kind kind,
                                             unsigned resource, uint32_t base);
GLIR_API void SETTER(hlsl_register_set_and_binding)(struct options *options, const char *name,
                                                    const char *set, const char *binding);
GLIR_API void SETTER(hlsl_register_set_and_binding_for_stage)(struct options *options,
                                                              enum shader_kind kind,
                                                              const char *name, const char *set,
                                                              const char *binding);
