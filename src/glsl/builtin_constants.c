/*
 * The gl_Max... constants. They have glslc's values, so that arrays sized by them keep their size.
 */
#include "glsl/checker.h"

static const struct builtin_constant {
    char name[47];
    uint8_t feature;
    int32_t values[3]; /* an ivec3 if there is more than one */
} constants[] = {
    {"gl_MaxVertexAttribs", FEATURE_ALWAYS, {16}},
    {"gl_MaxVertexUniformComponents", FEATURE_DESKTOP, {4096}},
    {"gl_MaxVertexUniformVectors", FEATURE_ALWAYS, {256}},
    {"gl_MaxVertexOutputComponents", FEATURE_DESKTOP, {64}},
    {"gl_MaxVertexOutputVectors", FEATURE_ES, {16}},
    {"gl_MaxVertexTextureImageUnits", FEATURE_ALWAYS, {16}},
    {"gl_MaxVaryingFloats", FEATURE_DESKTOP, {60}},
    {"gl_MaxVaryingComponents", FEATURE_DESKTOP, {60}},
    {"gl_MaxVaryingVectors", FEATURE_ALWAYS, {15}},
    {"gl_MaxFragmentUniformComponents", FEATURE_DESKTOP, {1024}},
    {"gl_MaxFragmentUniformVectors", FEATURE_ALWAYS, {256}},
    {"gl_MaxFragmentInputComponents", FEATURE_DESKTOP, {128}},
    {"gl_MaxFragmentInputVectors", FEATURE_ES, {15}},
    {"gl_MaxTextureImageUnits", FEATURE_ALWAYS, {16}},
    {"gl_MaxCombinedTextureImageUnits", FEATURE_ALWAYS, {80}},
    {"gl_MaxDrawBuffers", FEATURE_ALWAYS, {MOST_DRAW_BUFFERS}},
    {"gl_MaxDualSourceDrawBuffersEXT", FEATURE_BLEND_INDEX, {1}},
    {"gl_MaxInputAttachments", FEATURE_ALWAYS, {8}},
    {"gl_MaxProgramTexelOffset", FEATURE_ALWAYS, {MOST_TEXEL_OFFSET}},
    {"gl_MaxClipDistances", FEATURE_CLIP_DISTANCE, {MOST_CLIP_DISTANCES}},
    {"gl_MaxCullDistances", FEATURE_CULL_DISTANCE, {MOST_CLIP_DISTANCES}},
    {"gl_MaxCombinedClipAndCullDistances", FEATURE_CULL_DISTANCE, {MOST_CLIP_DISTANCES}},
    {"gl_MaxSamples", FEATURE_SAMPLE_VARIABLES, {4}},
    {"gl_MaxViewports", FEATURE_VIEWPORT_ARRAY, {16}},
    {"gl_MaxGeometryInputComponents", FEATURE_GEOMETRY, {64}},
    {"gl_MaxGeometryOutputComponents", FEATURE_GEOMETRY, {128}},
    {"gl_MaxGeometryTextureImageUnits", FEATURE_GEOMETRY, {16}},
    {"gl_MaxGeometryOutputVertices", FEATURE_GEOMETRY, {MOST_GEOMETRY_VERTICES}},
    {"gl_MaxGeometryTotalOutputComponents", FEATURE_GEOMETRY, {1024}},
    {"gl_MaxGeometryUniformComponents", FEATURE_GEOMETRY, {512}},
    {"gl_MaxGeometryVaryingComponents", FEATURE_GEOMETRY, {60}},
    {"gl_MaxTessControlInputComponents", FEATURE_TESSELLATION, {128}},
    {"gl_MaxTessControlOutputComponents", FEATURE_TESSELLATION, {128}},
    {"gl_MaxTessControlTextureImageUnits", FEATURE_TESSELLATION, {16}},
    {"gl_MaxTessControlUniformComponents", FEATURE_TESSELLATION, {1024}},
    {"gl_MaxTessControlTotalOutputComponents", FEATURE_TESSELLATION, {4096}},
    {"gl_MaxTessEvaluationInputComponents", FEATURE_TESSELLATION, {128}},
    {"gl_MaxTessEvaluationOutputComponents", FEATURE_TESSELLATION, {128}},
    {"gl_MaxTessEvaluationTextureImageUnits", FEATURE_TESSELLATION, {16}},
    {"gl_MaxTessEvaluationUniformComponents", FEATURE_TESSELLATION, {1024}},
    {"gl_MaxTessPatchComponents", FEATURE_TESSELLATION, {120}},
    {"gl_MaxPatchVertices", FEATURE_TESSELLATION, {MOST_PATCH_VERTICES}},
    {"gl_MaxTessGenLevel", FEATURE_TESSELLATION, {64}},
    {"gl_MaxComputeUniformComponents", FEATURE_COMPUTE, {512}},
    {"gl_MaxComputeTextureImageUnits", FEATURE_COMPUTE, {16}},
    {"gl_MaxComputeImageUniforms", FEATURE_COMPUTE, {8}},
    {"gl_MaxComputeAtomicCounters", FEATURE_COMPUTE, {8}},
    {"gl_MaxComputeAtomicCounterBuffers", FEATURE_COMPUTE, {1}},
    {"gl_MaxImageUnits", FEATURE_ALWAYS, {8}},
    {"gl_MaxImageSamples", FEATURE_IMAGES, {0}},
    {"gl_MaxCombinedImageUnitsAndFragmentOutputs", FEATURE_IMAGES, {8}},
    {"gl_MaxCombinedShaderOutputResources", FEATURE_IMAGES, {8}},
    {"gl_MaxCombinedImageUniforms", FEATURE_IMAGES, {8}},
    {"gl_MaxVertexImageUniforms", FEATURE_IMAGES, {0}},
    {"gl_MaxVertexAtomicCounters", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxVertexAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxTessControlImageUniforms", FEATURE_IMAGES, {0}},
    {"gl_MaxTessControlAtomicCounters", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxTessControlAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxTessEvaluationImageUniforms", FEATURE_IMAGES, {0}},
    {"gl_MaxTessEvaluationAtomicCounters", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxTessEvaluationAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxGeometryImageUniforms", FEATURE_IMAGES, {0}},
    {"gl_MaxGeometryAtomicCounters", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxGeometryAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxFragmentImageUniforms", FEATURE_IMAGES, {8}},
    {"gl_MaxFragmentAtomicCounters", FEATURE_ATOMIC_COUNTERS, {8}},
    {"gl_MaxFragmentAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {0}},
    {"gl_MaxCombinedAtomicCounters", FEATURE_ATOMIC_COUNTERS, {8}},
    {"gl_MaxCombinedAtomicCounterBuffers", FEATURE_ATOMIC_COUNTERS, {1}},
    {"gl_MaxAtomicCounterBindings", FEATURE_ATOMIC_COUNTERS, {1}},
    {"gl_MaxAtomicCounterBufferSize", FEATURE_ATOMIC_COUNTERS, {32}},
    {"gl_MaxTransformFeedbackBuffers", FEATURE_ENHANCED_LAYOUTS, {FEEDBACK_BUFFERS}},
    {"gl_MaxTransformFeedbackInterleavedComponents",
     FEATURE_ENHANCED_LAYOUTS,
     {MOST_FEEDBACK_COMPONENTS}},
    {"gl_MinProgramTexelOffset", FEATURE_ALWAYS, {LEAST_TEXEL_OFFSET}},
    {"gl_MaxComputeWorkGroupCount", FEATURE_COMPUTE, {65535, 65535, 65535}},
    {"gl_MaxComputeWorkGroupSize",
     FEATURE_COMPUTE,
     {MOST_LOCAL_SIZE_XY, MOST_LOCAL_SIZE_XY, MOST_LOCAL_SIZE_Z}},
};

static ir_rvalue *
value_of(struct checker *checker, const struct builtin_constant *row, source_place place)
{
    const ir_type *type = ir_vector_type(IR_TYPE_INT, row->values[1] ? 3 : 1);
    ir_scalar *values = ARENA_ARRAY(checker->arena, ir_scalar, type->rows);
    for (unsigned i = 0; i < type->rows; i++)
        values[i].i = row->values[i];
    return ir_build_constant(builder_at(checker, place), type, values);
}

struct symbol *
declare_builtin_constant(struct checker *checker, struct atom *name, source_place place)
{
    for (const struct builtin_constant *row = constants; row < constants + COUNT_OF(constants);
         row++) {
        if (!atom_is(name, row->name))
            continue;
        struct symbol *symbol = bind_builtin(
            checker, name,
            REQUIRE(row->feature, place, "'%s'", row->name) ? SYMBOL_CONSTANT : SYMBOL_ERROR);
        symbol->constant = value_of(checker, row, place);
        return symbol;
    }
    return NULL;
}

void
suggest_builtin_constants(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        suggestion_offer(suggestion, constants[i].name);
}
