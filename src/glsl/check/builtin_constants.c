/* The gl_Max... constants, and those of scopes and semantics. */
#include "glsl/check/scope.h"
#include "ir/ordering.h"

#define X(name, feature, ...) FEATURE_##feature,
static const uint16_t features[DEVICE_LIMIT_COUNT] = {DEVICE_LIMITS(X)};
#undef X

/* These have three limits each. */
static const struct {
    char name[28];
    enum device_limit first;
} vectors[] = {
    {"gl_MaxComputeWorkGroupCount", DEVICE_MaxComputeWorkGroupCountX},
    {"gl_MaxComputeWorkGroupSize", DEVICE_MaxComputeWorkGroupSizeX},
};

static const struct {
    char name[28];
    ir_scalar value;
} orderings[] = {
    {"gl_ScopeDevice", {IR_SCOPE_DEVICE}},
    {"gl_ScopeWorkgroup", {IR_SCOPE_WORKGROUP}},
    {"gl_ScopeSubgroup", {IR_SCOPE_SUBGROUP}},
    {"gl_ScopeInvocation", {IR_SCOPE_INVOCATION}},
    {"gl_ScopeQueueFamily", {IR_SCOPE_QUEUE_FAMILY}},
    {"gl_SemanticsRelaxed", {0}},
    {"gl_SemanticsAcquire", {IR_ACQUIRE}},
    {"gl_SemanticsRelease", {IR_RELEASE}},
    {"gl_SemanticsAcquireRelease", {IR_ACQUIRE_RELEASE}},
    {"gl_SemanticsMakeAvailable", {IR_MAKE_AVAILABLE}},
    {"gl_SemanticsMakeVisible", {IR_MAKE_VISIBLE}},
    {"gl_SemanticsVolatile", {IR_VOLATILE}},
    {"gl_StorageSemanticsNone", {0}},
    {"gl_StorageSemanticsBuffer", {IR_OF_BUFFERS}},
    {"gl_StorageSemanticsShared", {IR_OF_SHARED}},
    {"gl_StorageSemanticsImage", {IR_OF_IMAGES}},
    {"gl_StorageSemanticsOutput", {IR_OF_OUTPUTS}},
};

uint32_t
draw_buffer_count(const struct checker *checker)
{
    bool has_several =
        language_since(checker->language, 110, 300) || HAS(checker, FEATURE_EXT_DRAW_BUFFERS);
    return has_several ? LIMIT_OF(checker, MaxDrawBuffers) : 1;
}

static struct symbol *
declare_ints(struct checker *checker, struct atom *name, const ir_scalar *values, unsigned count,
             enum feature feature, source_place place)
{
    struct symbol *symbol = bind_builtin(
        checker, name,
        REQUIRE(checker, feature, place, "'%s'", name->text) ? SYMBOL_CONSTANT : SYMBOL_ERROR);
    symbol->constant =
        ir_build_constant(builder_at(checker, place), ir_vector_type(IR_BASE_INT, count), values);
    return symbol;
}

static struct symbol *
declare_limits(struct checker *checker, struct atom *name, enum device_limit first, unsigned count,
               enum feature feature, source_place place)
{
    ir_scalar *values = ARENA_ARRAY(checker->arena, ir_scalar, count);
    const struct device_limits *limits = language_is_as_in_glslc(checker->language)
                                             ? checker->job->limits_of_glslc
                                             : checker->job->limits;
    for (unsigned i = 0; i < count; i++)
        values[i].i = limits->of[first + i];
    if (first == DEVICE_MaxDrawBuffers)
        values[0].i = draw_buffer_count(checker);
    return declare_ints(checker, name, values, count, feature, place);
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
            return declare_limits(checker, name, vectors[i].first, 3, FEATURE_COMPUTE, place);
    }
    for (size_t i = 0; i < COUNT_OF(orderings); i++) {
        if (atom_is(name, orderings[i].name))
            return declare_ints(checker, name, &orderings[i].value, 1, FEATURE_MEMORY_SCOPES,
                                place);
    }
    enum device_limit limit = device_limit_named(name->text + strlen("gl_"));
    if (limit == DEVICE_LIMIT_COUNT || !features[limit])
        return NULL;
    enum feature feature =
        is_gl_es(checker) ? feature_in_es(checker, name, features[limit]) : features[limit];
    return declare_limits(checker, name, limit, 1, feature, place);
}

void
suggest_builtin_constants(struct suggestion *suggestion)
{
#define X(name, ...) "gl_" #name,
    static const char names[][47] = {DEVICE_LIMITS(X)};
#undef X
    for (enum device_limit limit = 0; limit < DEVICE_LIMIT_COUNT; limit++) {
        if (features[limit])
            suggestion_offer(suggestion, names[limit]);
    }
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        suggestion_offer(suggestion, vectors[i].name);
    for (size_t i = 0; i < COUNT_OF(orderings); i++)
        suggestion_offer(suggestion, orderings[i].name);
}
