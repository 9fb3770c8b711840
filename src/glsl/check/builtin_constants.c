/* The gl_Max... constants, and those of scopes, semantics, shading rates, matrices and rays. */
#include "glsl/check/scope.h"
#include "ir/cooperative.h"
#include "ir/ordering.h"
#include "ir/spirv_names.h"

#define X(name, feature, ...) FEATURE_##feature,
static const uint16_t features[DEVICE_LIMIT_COUNT] = {DEVICE_LIMITS(X)};
#undef X

/* These have three limits each. */
static const struct {
    char name[28];
    enum device_limit first;
    enum feature feature;
} vectors[] = {
    {"gl_MaxComputeWorkGroupCount", DEVICE_MaxComputeWorkGroupCountX, FEATURE_COMPUTE},
    {"gl_MaxComputeWorkGroupSize", DEVICE_MaxComputeWorkGroupSizeX, FEATURE_COMPUTE},
    {"gl_MaxMeshWorkGroupSizeNV", DEVICE_MaxMeshWorkGroupSizeX_NV, FEATURE_NV_MESH_SHADING},
    {"gl_MaxTaskWorkGroupSizeNV", DEVICE_MaxTaskWorkGroupSizeX_NV, FEATURE_NV_MESH_SHADING},
};

/* clang-format off */
#define OF_BASE(base, name, value, feature) {TERMINATED("gl_" name), IR_BASE_##base, FEATURE_##feature, {value}}
#define NAMED(name, value, feature) OF_BASE(INT, name, value, feature)
#define UNSIGNED(name, value, feature) OF_BASE(UINT, name, value, feature)
#define COMPONENT(name, value) NAMED("ComponentType" name "NV", value, COMPONENT_TYPES)
#define RAY_FLAG(name, value) UNSIGNED("RayFlags" name "EXT", value, VULKAN_EXTENSIONS), UNSIGNED("RayFlags" name "NV", value, VULKAN_EXTENSIONS)
#define QUERY(name, value) UNSIGNED("RayQuery" name "EXT", value, VULKAN_EXTENSIONS)
#define ORDERING(name, value) NAMED(name, value, MEMORY_SCOPES)
#define KHR(name, value) NAMED(name, value, COOPERATIVE_MATRIX)
#define NV(name, value) NAMED("CooperativeMatrix" name "NV", value, COOPERATIVE_MATRIX_2)

static const struct named_number {
    char name[61];
    uint8_t base;
    uint16_t feature;
    ir_scalar value;
} numbers[] = {
    ORDERING("ScopeDevice", IR_SCOPE_DEVICE),
    ORDERING("ScopeWorkgroup", IR_SCOPE_WORKGROUP),
    ORDERING("ScopeSubgroup", IR_SCOPE_SUBGROUP),
    ORDERING("ScopeInvocation", IR_SCOPE_INVOCATION),
    ORDERING("ScopeQueueFamily", IR_SCOPE_QUEUE_FAMILY),
    ORDERING("SemanticsRelaxed", 0),
    ORDERING("SemanticsAcquire", IR_ACQUIRE),
    ORDERING("SemanticsRelease", IR_RELEASE),
    ORDERING("SemanticsAcquireRelease", IR_ACQUIRE_RELEASE),
    ORDERING("SemanticsMakeAvailable", IR_MAKE_AVAILABLE),
    ORDERING("SemanticsMakeVisible", IR_MAKE_VISIBLE),
    ORDERING("SemanticsVolatile", IR_VOLATILE),
    ORDERING("StorageSemanticsNone", 0),
    ORDERING("StorageSemanticsBuffer", IR_OF_BUFFERS),
    ORDERING("StorageSemanticsShared", IR_OF_SHARED),
    ORDERING("StorageSemanticsImage", IR_OF_IMAGES),
    ORDERING("StorageSemanticsOutput", IR_OF_OUTPUTS),
    NAMED("ShadingRateFlag2VerticalPixelsEXT", SpvFragmentShadingRateVertical2PixelsMask, SHADING_RATE),
    NAMED("ShadingRateFlag4VerticalPixelsEXT", SpvFragmentShadingRateVertical4PixelsMask, SHADING_RATE),
    NAMED("ShadingRateFlag2HorizontalPixelsEXT", SpvFragmentShadingRateHorizontal2PixelsMask, SHADING_RATE),
    NAMED("ShadingRateFlag4HorizontalPixelsEXT", SpvFragmentShadingRateHorizontal4PixelsMask, SHADING_RATE),
    KHR("MatrixUseA", IR_USE_A),
    KHR("MatrixUseB", IR_USE_B),
    KHR("MatrixUseAccumulator", IR_USE_ACCUMULATOR),
    KHR("MatrixOperandsSaturatingAccumulation", IR_SATURATING_ACCUMULATION),
    KHR("CooperativeMatrixLayoutRowMajor", 0),
    KHR("CooperativeMatrixLayoutColumnMajor", 1),
    /* GL_ARM_cooperative_matrix_layouts has no #extension line. */
    KHR("CooperativeMatrixLayoutRowBlockedInterleavedARM", SpvCooperativeMatrixLayoutRowBlockedInterleavedARM),
    KHR("CooperativeMatrixLayoutColumnBlockedInterleavedARM", SpvCooperativeMatrixLayoutColumnBlockedInterleavedARM),
    NV("ReduceRow", IR_REDUCE_ROWS),
    NV("ReduceColumn", IR_REDUCE_COLUMNS),
    NV("ReduceRowAndColumn", IR_REDUCE_ROWS | IR_REDUCE_COLUMNS),
    NV("Reduce2x2", IR_REDUCE_2X2),
    NV("ClampModeUndefined", 0),
    NV("ClampModeConstant", 1),
    NV("ClampModeClampToEdge", 2),
    NV("ClampModeRepeat", 3),
    NV("ClampModeMirrorRepeat", 4),
    COMPONENT("Float16", 0),
    COMPONENT("Float32", 1),
    COMPONENT("Float64", 2),
    COMPONENT("SignedInt8", 3),
    COMPONENT("SignedInt16", 4),
    COMPONENT("SignedInt32", 5),
    COMPONENT("SignedInt64", 6),
    COMPONENT("UnsignedInt8", 7),
    COMPONENT("UnsignedInt16", 8),
    COMPONENT("UnsignedInt32", 9),
    COMPONENT("UnsignedInt64", 10),
    COMPONENT("SignedInt8Packed", 1000491000),
    COMPONENT("UnsignedInt8Packed", 1000491001),
    COMPONENT("FloatE4M3", 1000491002),
    COMPONENT("FloatE5M2", 1000491003),
    NAMED("CooperativeVectorMatrixLayoutRowMajorNV", 0, COMPONENT_TYPES),
    NAMED("CooperativeVectorMatrixLayoutColumnMajorNV", 1, COMPONENT_TYPES),
    NAMED("CooperativeVectorMatrixLayoutInferencingOptimalNV", 2, COMPONENT_TYPES),
    NAMED("CooperativeVectorMatrixLayoutTrainingOptimalNV", 3, COMPONENT_TYPES),
    UNSIGNED("TensorOperandsNonTemporalARM", SpvTensorOperandsNontemporalARMMask, TENSORS),
    UNSIGNED("TensorOperandsOutOfBoundsValueARM", SpvTensorOperandsOutOfBoundsValueARMMask, TENSORS),
    /* As in glslc, most of those for rays need no extension. */
    NAMED("ScopeShaderCallEXT", IR_SCOPE_SHADER_CALL, VULKAN_EXTENSIONS),
    RAY_FLAG("None", 0),
    RAY_FLAG("Opaque", SpvRayFlagsOpaqueKHRMask),
    RAY_FLAG("NoOpaque", SpvRayFlagsNoOpaqueKHRMask),
    RAY_FLAG("TerminateOnFirstHit", SpvRayFlagsTerminateOnFirstHitKHRMask),
    RAY_FLAG("SkipClosestHitShader", SpvRayFlagsSkipClosestHitShaderKHRMask),
    RAY_FLAG("CullBackFacingTriangles", SpvRayFlagsCullBackFacingTrianglesKHRMask),
    RAY_FLAG("CullFrontFacingTriangles", SpvRayFlagsCullFrontFacingTrianglesKHRMask),
    RAY_FLAG("CullOpaque", SpvRayFlagsCullOpaqueKHRMask),
    RAY_FLAG("CullNoOpaque", SpvRayFlagsCullNoOpaqueKHRMask),
    UNSIGNED("RayFlagsSkipTrianglesEXT", SpvRayFlagsSkipTrianglesKHRMask, PRIMITIVE_CULLING),
    UNSIGNED("RayFlagsSkipAABBEXT", SpvRayFlagsSkipAABBsKHRMask, PRIMITIVE_CULLING),
    UNSIGNED("RayFlagsSkipBuiltinPrimitivesNV", SpvRayFlagsSkipTrianglesKHRMask, SWEPT_SPHERES),
    UNSIGNED("RayFlagsForceOpacityMicromap2StateEXT", SpvRayFlagsForceOpacityMicromap2StateEXTMask, OPACITY_MICROMAP),
    OF_BASE(BOOL, "EnableOpacityMicromapEXT", false, MICROMAP_QUERY_MODE),
    UNSIGNED("HitKindFrontFacingTriangleEXT", 0xFE, VULKAN_EXTENSIONS),
    UNSIGNED("HitKindBackFacingTriangleEXT", 0xFF, VULKAN_EXTENSIONS),
    NAMED("ClusterIDNoneNV", -1, CLUSTERS),
    QUERY("CandidateIntersection", 0),
    QUERY("CommittedIntersection", 1),
    QUERY("CandidateIntersectionTriangle", 0),
    QUERY("CandidateIntersectionAABB", 1),
    QUERY("CommittedIntersectionNone", 0),
    QUERY("CommittedIntersectionTriangle", 1),
    QUERY("CommittedIntersectionGenerated", 2),
};
/* clang-format on */

uint32_t
draw_buffer_count(const struct checker *checker)
{
    bool has_several =
        language_since(checker->language, 110, 300) || HAS(checker, FEATURE_EXT_DRAW_BUFFERS);
    return has_several ? LIMIT_OF(checker, MaxDrawBuffers) : 1;
}

static struct symbol *
declare_numbers(struct checker *checker, struct atom *name, const ir_scalar *values,
                const ir_type *type, enum feature feature, source_place place)
{
    struct symbol *symbol = bind_builtin(
        checker, name,
        REQUIRE(checker, feature, place, "'%s'", name->text) ? SYMBOL_CONSTANT : SYMBOL_ERROR);
    symbol->constant = ir_build_constant(builder_at(checker, place), type, values);
    return symbol;
}

static struct symbol *
declare_limits(struct checker *checker, struct atom *name, enum device_limit first, unsigned count,
               enum feature feature, source_place place)
{
    ir_scalar *values = ARENA_ARRAY(checker->arena, ir_scalar, count);
    const struct device_limits *limits =
        is_as_in_glslc(checker) ? checker->job->limits_of_glslc : checker->job->limits;
    for (unsigned i = 0; i < count; i++)
        values[i].i = limits->of[first + i];
    if (first == DEVICE_MaxDrawBuffers)
        values[0].i = draw_buffer_count(checker);
    return declare_numbers(checker, name, values, ir_vector_type(IR_BASE_INT, count), feature,
                           place);
}

/* GLSL ES 3.20, 7.2 lacks some, and 3.10 has those of a stage only along with the stage. */
static enum feature
feature_in_es(const struct checker *checker, const struct atom *name, enum feature feature)
{
    static const struct {
        char prefix[32];
        enum feature feature;
    } needs[] = {
        {"gl_MaxCombinedImageUnits", FEATURE_DESKTOP}, {"gl_MaxImageSamples", FEATURE_DESKTOP},
        {"gl_MaxGeometryVarying", FEATURE_DESKTOP},    {"gl_MaxGeometry", FEATURE_GEOMETRY},
        {"gl_MaxTess", FEATURE_TESSELLATION},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (string_starts_with(name->text, needs[i].prefix) && !HAS(checker, needs[i].feature))
            return needs[i].feature;
    }
    return feature;
}

struct symbol *
declare_builtin_constant(struct checker *checker, struct atom *name, source_place place)
{
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        if (atom_is(name, vectors[i].name))
            return declare_limits(checker, name, vectors[i].first, 3, vectors[i].feature, place);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (atom_is(name, numbers[i].name))
            return declare_numbers(checker, name, &numbers[i].value,
                                   ir_scalar_type(numbers[i].base), numbers[i].feature, place);
    }
    enum device_limit limit = device_limit_named(name->text + strlen("gl_"));
    if (limit == DEVICE_LIMIT_COUNT || !features[limit])
        return NULL;
    enum feature feature =
        is_gl_es(checker) ? feature_in_es(checker, name, features[limit]) : features[limit];
    return declare_limits(checker, name, limit, 1, feature, place);
}

void
list_builtin_constants(struct name_sink *sink)
{
#define X(name, ...) "gl_" #name,
    static const char names[][47] = {DEVICE_LIMITS(X)};
#undef X
    for (enum device_limit limit = 0; limit < DEVICE_LIMIT_COUNT; limit++) {
        if (features[limit])
            sink->take(sink, names[limit]);
    }
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        sink->take(sink, vectors[i].name);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sink->take(sink, numbers[i].name);
}
