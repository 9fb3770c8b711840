/*
 * The predefined macros. None is stored: each is worked out from the language when a shader names
 * it. Shared headers choose their code by them, so source that is written for glslc sees glslc's.
 */
#include "glsl/pp/preprocessor.h"

#define X(id, name, ending, description, macro, ...) [GLIR_STAGE_##id] = TERMINATED(macro),
static const char stage_macros[IR_STAGE_END][36] = {IR_STAGES(X)};
#undef X

/*
 * Where glslc's macros are not simply those of the extensions that a shader can have. A row stands
 * for all names that start so, and the first that fits holds.
 */
static const struct {
    char prefix[48];
    bool is_es, is_defined;
} glslc_macros[] = {
    {"GL_ARB_draw_instanced", false, true},
    {"GL_ARB_shader_atomic_counters", false, true},
    {"GL_ARB_shader_texture_lod", false, true},
    {"GL_ARB_texture_rectangle", false, true},
    {"GL_EXT_shader_non_constant_global_initializers", false, true},
    {"GL_EXT_texture_array", false, true},
    {"GL_KHR_blend_equation_advanced", false, true},
    {"GL_AMD_conservative_depth", false, false},
    {"GL_AMD_shader_early_and_late_fragment_tests", false, false},
    {"GL_ARB_ES2_compatibility", false, false},
    {"GL_ARB_ES3_1_compatibility", false, false},
    {"GL_ARB_arrays_of_arrays", false, false},
    {"GL_ARB_bindless_texture", false, false},
    {"GL_ARB_blend_func_extended", false, false},
    {"GL_ARB_compatibility", false, false},
    {"GL_ARB_cull_distance", false, false},
    {"GL_ARB_draw_buffers", false, false},
    {"GL_ARB_fragment_layer_viewport", false, false},
    {"GL_ARB_shader_atomic_counter_ops", false, false},
    {"GL_ARB_shader_clock", false, false},
    {"GL_ARB_shader_precision", false, false},
    {"GL_ARB_shader_subroutine", false, false},
    {"GL_ARB_shader_viewport_layer_array", false, false},
    {"GL_ARB_shading_language_include", false, false},
    {"GL_ARB_texture_query_levels", false, false},
    {"GL_ARM_shader_core_builtins", false, false},
    {"GL_EXT_draw_instanced", false, false},
    {"GL_EXT_expect_assume", false, false},
    {"GL_EXT_long_vector", false, false},
    {"GL_EXT_opacity_micromap", false, false},
    {"GL_EXT_shader_tile_image", false, false},
    {"GL_EXT_texture_shadow_lod", false, false},
    {"GL_KHR_memory_scope_semantics", false, false},
    {"GL_KHR_shader_subgroup_rotate", false, false},
    {"GL_MESA_", false, false},
    {"GL_NVX_", false, false},
    {"GL_NV_cluster_acceleration_structure", false, false},
    {"GL_NV_cooperative_vector", false, false},
    {"GL_NV_displacement_micromap", false, false},
    {"GL_NV_linear_swept_spheres", false, false},
    {"GL_NV_push_constant_bank", false, false},
    {"GL_NV_shader_atomic_fp16_vector", false, false},
    {"GL_NV_stereo_view_rendering", false, false},

    {"GL_EXT_frag_depth", true, true},
    {"GL_EXT_shader_texture_lod", true, true},
    {"GL_EXT_shadow_samplers", true, true},
    {"GL_NV_shader_noperspective_interpolation", true, true},
    {"GL_NV_shader_sm_builtins", true, true},
    {"GL_OES_texture_3D", true, true},
    {"GL_AMD_", true, false},
    {"GL_ARB_", true, false},
    {"GL_ARM_", true, false},
    {"GL_EXT_abort", true, false},
    {"GL_EXT_bfloat16", true, false},
    {"GL_EXT_buffer_reference", true, false},
    {"GL_EXT_clip_cull_distance", true, false},
    {"GL_EXT_control_flow_attributes", true, false},
    {"GL_EXT_debug_printf", true, false},
    {"GL_EXT_demote_to_helper_invocation", true, false},
    {"GL_EXT_draw_", true, false},
    {"GL_EXT_expect_assume", true, false},
    {"GL_EXT_float_", true, false},
    {"GL_EXT_fragment_invocation_density", true, false},
    {"GL_EXT_fragment_shader_barycentric", true, false},
    {"GL_EXT_function_control_attributes", true, false},
    {"GL_EXT_integer_dot_product", true, false},
    {"GL_EXT_long_vector", true, false},
    {"GL_EXT_mesh_shader", true, false},
    {"GL_EXT_nonuniform_qualifier", true, false},
    {"GL_EXT_opacity_micromap", true, false},
    {"GL_EXT_post_depth_coverage", true, false},
    {"GL_EXT_ray_", true, false},
    {"GL_EXT_samplerless_texture_functions", true, false},
    {"GL_EXT_scalar_block_layout", true, false},
    {"GL_EXT_separate_shader_objects", true, false},
    {"GL_EXT_shader_16bit_storage", true, false},
    {"GL_EXT_shader_64bit_indexing", true, false},
    {"GL_EXT_shader_8bit_storage", true, false},
    {"GL_EXT_shader_atomic_", true, false},
    {"GL_EXT_shader_explicit_arithmetic_types", true, false},
    {"GL_EXT_shader_image_int64", true, false},
    {"GL_EXT_shader_invocation_reorder", true, false},
    {"GL_EXT_shader_quad_control", true, false},
    {"GL_EXT_shader_realtime_clock", true, false},
    {"GL_EXT_shader_subgroup_extended_types_", true, false},
    {"GL_EXT_shader_tile_image", true, false},
    {"GL_EXT_shared_memory_block", true, false},
    {"GL_EXT_spec_constant_composites", true, false},
    {"GL_EXT_spirv_intrinsics", true, false},
    {"GL_EXT_texture_shadow_lod", true, false},
    {"GL_EXT_uniform_buffer_unsized_array", true, false},
    {"GL_INTEL_shader_integer_functions2", true, false},
    {"GL_KHR_compute_shader_derivatives", true, false},
    {"GL_KHR_cooperative_matrix", true, false},
    {"GL_KHR_memory_scope_semantics", true, false},
    {"GL_KHR_shader_subgroup_", true, false},
    {"GL_MESA_", true, false},
    {"GL_NV", true, false},
    {"GL_es_profile", true, false},
};

/* Those that glslc defines only from some version on. */
static const struct {
    char prefix[28];
    uint16_t desktop, es;
} late_macros[] = {
    {"GL_ARM_tensors", 460, 100},
    {"GL_EXT_nontemporal_keyword", 460, 320},
    {"GL_OVR_multiview", 330, 300},
};

/* A pragma may yet name another stage, and then the source has to be read again. */
static glir_stage
stage_so_far(struct preprocessor *pp)
{
    if (pp->language.stage != GLIR_STAGE_AUTO)
        return pp->language.stage;
    pp->has_guessed_stage = true;
    return pp->language.stage_by_default;
}

static bool
is_stage_macro(struct preprocessor *pp, const char *name)
{
    if (pp->language.is_es || !language_is_for_glslc(&pp->language))
        return false;
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage < (glir_stage)IR_STAGE_END; stage++) {
        if (string_equals(name, stage_macros[stage]))
            return stage == stage_so_far(pp);
    }
    return false;
}

static bool
is_profile_macro(const struct language *language, const char *name)
{
    if (string_equals(name, "GL_FRAGMENT_PRECISION_HIGH"))
        return language_since(language, 130, 100);
    if (language->is_es)
        return string_equals(name, "GL_ES") || string_equals(name, "GL_es_profile");
    if (string_equals(name, "GL_compatibility_profile"))
        return language->version >= 150 && language->is_compatibility;
    return string_equals(name, "GL_core_profile") && language->version >= 150;
}

static bool
is_language_macro(const struct language *language, const char *name)
{
    for (size_t i = 0; language_is_as_in_glslc(language) && i < COUNT_OF(late_macros); i++) {
        if (string_starts_with(name, late_macros[i].prefix) &&
            !language_since(language, late_macros[i].desktop, late_macros[i].es))
            return false;
    }
    for (size_t i = 0; language_is_as_in_glslc(language) && i < COUNT_OF(glslc_macros); i++) {
        if (glslc_macros[i].is_es == language->is_es &&
            string_starts_with(name, glslc_macros[i].prefix))
            return glslc_macros[i].is_defined && language_driver_offers(language, name);
    }
    return is_profile_macro(language, name) ||
           language_find_extension(language, name) != EXTENSION_UNKNOWN;
}

/* As in C compilers, a macro's body is on the line where its invocation ends. */
static source_place
place_of_line(const struct preprocessor *pp, const struct token *name)
{
    return name->flags & TOKEN_FROM_MACRO ? pp->invocation_end : name->place;
}

bool
pp_predefined_value(struct preprocessor *pp, const struct token *name, uint32_t *value)
{
    enum { SPIRV_FOR_GL_VERSION = 100 };
    const char *text = name->atom->text;
    *value = 1;
    if (string_equals(text, "GL_SPIRV") && pp->language.is_gl_spirv)
        *value = SPIRV_FOR_GL_VERSION;
    else if (string_starts_with(text, "GL_"))
        return is_stage_macro(pp, text) || is_language_macro(&pp->language, text);
    else if (string_equals(text, "__VERSION__"))
        *value = pp->language.version;
    else if (string_equals(text, "__LINE__"))
        *value = sources_locate(pp->diagnostics->sources, place_of_line(pp, name)).line;
    else if (string_equals(text, "__FILE__"))
        *value = sources_locate(pp->diagnostics->sources, name->place).number;
    else
        return false;
    return true;
}

bool
pp_is_defined(struct preprocessor *pp, const struct token *name)
{
    uint32_t value;
    OBSERVE(pp, name_macro, name, MACRO_TESTED);
    return name->atom->macro || pp_predefined_value(pp, name, &value);
}
