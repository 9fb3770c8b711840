/*
 * Keywords (GLSL 4.60, 3.6). A name is classified the first time that it is seen, by a table or as
 * the spelling of a type. Whether this language has that keyword is asked at each use, since
 * #extension can change it.
 */
#include "glsl/parse/keywords.h"

#include "ir/directive.h"
#include "ir/node.h"
#include "ir/parametric.h"
#include "ir/texture.h"

#include <stdio.h>

enum { NEVER = 999 };

/* The two versions, of desktop GLSL and of ES, are those from which the word is reserved. */
/* clang-format off */
#define KEYWORD(name, feature, desktop, es, token, value) \
    {TERMINATED(name), TOKEN_##token, FEATURE_##feature, 0, {desktop, es}, {NEVER, NEVER}, value}
#define GROUPED(name, feature, desktop, es, token, group, value) \
    {TERMINATED(name), TOKEN_##token, FEATURE_##feature, QUALIFIER_##group, {desktop, es}, {NEVER, NEVER}, value}
#define QUALIFIER(name, feature, desktop, es, group, value) GROUPED(name, feature, desktop, es, QUALIFIER, group, value)
#define SPIRV(name, token, group, value) GROUPED("spirv_" name, SPIRV_INTRINSICS, NEVER, NEVER, token, group, value)
#define MODE(name, feature, mode) QUALIFIER(name, feature, NEVER, NEVER, STORAGE, STORAGE_OF_MODE + IR_MODE_##mode)
#define EXIT(name, feature, id) KEYWORD(name, feature, NEVER, NEVER, BARE, IR_KIND_COUNT + INTRINSIC_##id)
#define RESERVED_FOR_A_TIME(name, desktop, es, desktop_end, es_end) \
    {TERMINATED(name), TOKEN_NAME, FEATURE_NONE, 0, {desktop, es}, {desktop_end, es_end}, 0}
#define RESERVED(name, desktop, es) RESERVED_FOR_A_TIME(name, desktop, es, NEVER, NEVER)
/* clang-format on */

/* Sorted. The names of types are in ir/builtin_types.c. */
static const struct keyword keywords[] = {
    QUALIFIER("__explicitInterpAMD", AMD_BARYCENTRICS, NEVER, NEVER, INTERPOLATION,
              IR_BIT_OF_EXPLICIT_INTERPOLATION),
    RESERVED("active", 130, 300),
    RESERVED("asm", 110, 100),
    QUALIFIER("attribute", OLD_STORAGE, 110, 100, STORAGE, STORAGE_ATTRIBUTE),
    KEYWORD("break", ALWAYS, NEVER, NEVER, BARE, IR_BREAK),
    QUALIFIER("buffer", BUFFERS, NEVER, NEVER, STORAGE, STORAGE_BUFFER),
    MODE("callableDataEXT", RAY_TRACING, CALLABLE_DATA),
    MODE("callableDataInEXT", RAY_TRACING, INCOMING_CALLABLE_DATA),
    MODE("callableDataInNV", NV_RAY_TRACING, INCOMING_CALLABLE_DATA),
    MODE("callableDataNV", NV_RAY_TRACING, CALLABLE_DATA),
    KEYWORD("case", GLSL_130, 130, 300, CASE, 0),
    RESERVED("cast", 110, 100),
    QUALIFIER("centroid", GLSL_120, NEVER, NEVER, AUXILIARY, IR_BIT_OF_CENTROID),
    RESERVED("class", 110, 100),
    QUALIFIER("coherent", MEMORY_QUALIFIERS, 420, 300, MEMORY, IR_BIT_OF_COHERENT),
    RESERVED("common", 130, 300),
    QUALIFIER("const", ALWAYS, NEVER, NEVER, CONST, STORAGE_CONST),
    KEYWORD("continue", ALWAYS, NEVER, NEVER, BARE, IR_CONTINUE),
    KEYWORD("coopmat", COOPERATIVE_MATRIX, NEVER, NEVER, PARAMETRIC, IR_COOPERATIVE_MATRIX),
    KEYWORD("coopvecNV", COOPERATIVE_VECTOR, NEVER, NEVER, PARAMETRIC, IR_COOPERATIVE_VECTOR),
    KEYWORD("default", GLSL_130, 110, 100, DEFAULT, 0),
    KEYWORD("demote", DEMOTE, NEVER, NEVER, BARE, IR_DEMOTE),
    QUALIFIER("devicecoherent", MEMORY_SCOPES, NEVER, NEVER, MEMORY, IR_BIT_OF_DEVICE_COHERENT),
    KEYWORD("discard", ALWAYS, NEVER, NEVER, BARE, IR_DISCARD),
    KEYWORD("do", ALWAYS, NEVER, NEVER, DO, 0),
    KEYWORD("else", ALWAYS, NEVER, NEVER, ELSE, 0),
    RESERVED("enum", 110, 100),
    RESERVED("extern", 110, 100),
    RESERVED("external", 110, 100),
    KEYWORD("false", ALWAYS, NEVER, NEVER, BOOLEAN, false),
    KEYWORD("fcoopmatNV", NV_COOPERATIVE_MATRIX, NEVER, NEVER, PARAMETRIC, IR_NV_MATRIX),
    RESERVED("filter", 130, 300),
    RESERVED("fixed", 110, 100),
    QUALIFIER("flat", GLSL_130, 130, 100, INTERPOLATION, IR_BIT_OF_FLAT),
    KEYWORD("for", ALWAYS, NEVER, NEVER, FOR, 0),
    RESERVED("fvec2", 110, 100),
    RESERVED("fvec3", 110, 100),
    RESERVED("fvec4", 110, 100),
    RESERVED("goto", 110, 100),
    RESERVED("half", 110, 100),
    QUALIFIER("highp", PRECISION, 120, 100, PRECISION, IR_PRECISION_HIGH),
    MODE("hitAttributeEXT", RAY_TRACING, HIT_ATTRIBUTE),
    MODE("hitAttributeNV", NV_RAY_TRACING, HIT_ATTRIBUTE),
    MODE("hitObjectAttributeEXT", EXT_REORDER, HIT_OBJECT_ATTRIBUTE),
    MODE("hitObjectAttributeNV", NV_REORDER, NV_HIT_OBJECT_ATTRIBUTE),
    RESERVED("hvec2", 110, 100),
    RESERVED("hvec3", 110, 100),
    RESERVED("hvec4", 110, 100),
    KEYWORD("icoopmatNV", NV_INTEGER_MATRIX, NEVER, NEVER, PARAMETRIC, IR_NV_MATRIX),
    KEYWORD("if", ALWAYS, NEVER, NEVER, IF, 0),
    EXIT("ignoreIntersectionEXT", RAY_TRACING, IGNORE_INTERSECTION),
    RESERVED_FOR_A_TIME("image1DArrayShadow", 130, NEVER, 420, NEVER),
    RESERVED_FOR_A_TIME("image1DShadow", 130, NEVER, 420, NEVER),
    RESERVED_FOR_A_TIME("image2DArrayShadow", 130, NEVER, 420, NEVER),
    RESERVED_FOR_A_TIME("image2DShadow", 130, NEVER, 420, NEVER),
    QUALIFIER("in", ALWAYS, NEVER, NEVER, STORAGE, STORAGE_IN),
    RESERVED("inline", 110, 100),
    QUALIFIER("inout", ALWAYS, NEVER, NEVER, STORAGE, STORAGE_INOUT),
    RESERVED("input", 110, 100),
    RESERVED("interface", 110, 100),
    QUALIFIER("invariant", INVARIANT, NEVER, NEVER, INVARIANT, IR_BIT_OF_INVARIANT),
    KEYWORD("itu_601", YUV_TARGET, NEVER, NEVER, NAME, YUV_601),
    KEYWORD("itu_601_full_range", YUV_TARGET, NEVER, NEVER, NAME, YUV_601_FULL_RANGE),
    KEYWORD("itu_709", YUV_TARGET, NEVER, NEVER, NAME, YUV_709),
    KEYWORD("layout", LAYOUT, NEVER, NEVER, LAYOUT, 0),
    RESERVED("long", 110, 100),
    QUALIFIER("lowp", PRECISION, 120, 100, PRECISION, IR_PRECISION_LOW),
    QUALIFIER("mediump", PRECISION, 120, 100, PRECISION, IR_PRECISION_MEDIUM),
    RESERVED("namespace", 110, 100),
    RESERVED("noinline", 110, 100),
    QUALIFIER("nonprivate", MEMORY_SCOPES, NEVER, NEVER, MEMORY, IR_BIT_OF_NONPRIVATE),
    QUALIFIER("nontemporal", NONTEMPORAL, NEVER, NEVER, MEMORY, IR_BIT_OF_NONTEMPORAL),
    GROUPED("nonuniformEXT", NONUNIFORM, NEVER, NEVER, NONUNIFORM, NONUNIFORM,
            IR_BIT_OF_NONUNIFORM),
    QUALIFIER("noperspective", NOPERSPECTIVE, 130, 300, INTERPOLATION, IR_BIT_OF_NOPERSPECTIVE),
    QUALIFIER("out", ALWAYS, NEVER, NEVER, STORAGE, STORAGE_OUT),
    RESERVED("output", 110, 100),
    RESERVED_FOR_A_TIME("packed", 110, 100, 420, 300),
    RESERVED("partition", 130, 300),
    QUALIFIER("patch", TESSELLATION, NEVER, 300, AUXILIARY, IR_BIT_OF_PATCH),
    QUALIFIER("perprimitiveEXT", MESH_SHADING, NEVER, NEVER, MESH, IR_BIT_OF_PER_PRIMITIVE),
    QUALIFIER("perprimitiveNV", NV_MESH_SHADING, NEVER, NEVER, MESH, IR_BIT_OF_PER_PRIMITIVE),
    QUALIFIER("pervertexEXT", EXT_BARYCENTRICS, NEVER, NEVER, AUXILIARY, IR_BIT_OF_PER_VERTEX),
    QUALIFIER("pervertexNV", NV_BARYCENTRICS, NEVER, NEVER, AUXILIARY, IR_BIT_OF_PER_VERTEX),
    QUALIFIER("perviewNV", NV_MESH_SHADING, NEVER, NEVER, MESH, IR_BIT_OF_PER_VIEW),
    QUALIFIER("precise", PRECISE, NEVER, NEVER, PRECISE, IR_BIT_OF_PRECISE),
    KEYWORD("precision", PRECISION, 120, 100, PRECISION, 0),
    RESERVED("public", 110, 100),
    QUALIFIER("queuefamilycoherent", MEMORY_SCOPES, NEVER, NEVER, MEMORY, IR_BIT_OF_COHERENT),
    MODE("rayPayloadEXT", RAY_TRACING, PAYLOAD),
    MODE("rayPayloadInEXT", RAY_TRACING, INCOMING_PAYLOAD),
    MODE("rayPayloadInNV", NV_RAY_TRACING, INCOMING_PAYLOAD),
    MODE("rayPayloadNV", NV_RAY_TRACING, PAYLOAD),
    QUALIFIER("readonly", MEMORY_QUALIFIERS, 420, 300, MEMORY, IR_BIT_OF_READONLY),
    RESERVED("resource", 420, 300),
    MODE("resourceheap", STRUCTURED_HEAP, RESOURCE_HEAP),
    QUALIFIER("restrict", MEMORY_QUALIFIERS, 420, 300, MEMORY, IR_BIT_OF_RESTRICT),
    KEYWORD("return", ALWAYS, NEVER, NEVER, RETURN, 0),
    RESERVED_FOR_A_TIME("row_major", 130, NEVER, 140, NEVER),
    QUALIFIER("sample", SAMPLE_INTERPOLATION, 400, 300, AUXILIARY, IR_BIT_OF_SAMPLE),
    RESERVED("sampler3DRect", 110, 100),
    MODE("samplerheap", STRUCTURED_HEAP, SAMPLER_HEAP),
    QUALIFIER("shadercallcoherent", RAY_TRACING, NEVER, NEVER, MEMORY,
              IR_BIT_OF_SHADER_CALL_COHERENT),
    QUALIFIER("shared", COMPUTE, NEVER, NEVER, STORAGE, STORAGE_SHARED),
    RESERVED("short", 110, 100),
    RESERVED("sizeof", 110, 100),
    QUALIFIER("smooth", GLSL_130, NEVER, NEVER, INTERPOLATION, IR_BIT_OF_SMOOTH),
    SPIRV("by_reference", QUALIFIER, PASSING, IR_PASS_PLACE),
    SPIRV("decorate", SPIRV, DECORATION, IR_DIRECTIVE_DECORATE),
    SPIRV("decorate_id", SPIRV, DECORATION, IR_DIRECTIVE_DECORATE_ID),
    SPIRV("decorate_string", SPIRV, DECORATION, IR_DIRECTIVE_DECORATE_STRING),
    SPIRV("execution_mode", SPIRV, EXECUTION_MODE, IR_DIRECTIVE_EXECUTION_MODE),
    SPIRV("execution_mode_id", SPIRV, EXECUTION_MODE, IR_DIRECTIVE_EXECUTION_MODE_ID),
    KEYWORD("spirv_id", SPIRV_INTRINSICS, NEVER, NEVER, SPIRV_ID, 0),
    SPIRV("instruction", SPIRV, INSTRUCTION, 0),
    SPIRV("literal", QUALIFIER, PASSING, IR_PASS_CONSTANT),
    SPIRV("storage_class", SPIRV, STORAGE, STORAGE_OF_MODE + IR_MODE_FOREIGN),
    KEYWORD("spirv_type", SPIRV_INTRINSICS, NEVER, NEVER, PARAMETRIC, IR_SPIRV_TYPE),
    RESERVED("static", 110, 100),
    KEYWORD("struct", ALWAYS, NEVER, NEVER, STRUCT, 0),
    QUALIFIER("subgroupcoherent", MEMORY_SCOPES, NEVER, NEVER, MEMORY, IR_BIT_OF_SUBGROUP_COHERENT),
    KEYWORD("subroutine", SUBROUTINES, 400, 300, SUBROUTINE, 0),
    RESERVED("superp", 130, 100),
    KEYWORD("switch", GLSL_130, 110, 100, SWITCH, 0),
    QUALIFIER("taskNV", NV_MESH_SHADING, NEVER, NEVER, MESH, IR_BIT_OF_PER_TASK),
    MODE("taskPayloadSharedEXT", MESH_SHADING, TASK_PAYLOAD),
    RESERVED("template", 110, 100),
    KEYWORD("tensorARM", TENSORS, NEVER, NEVER, PARAMETRIC, IR_TENSOR),
    KEYWORD("tensorLayoutNV", COOPERATIVE_MATRIX_2, NEVER, NEVER, PARAMETRIC, IR_TENSOR_LAYOUT),
    KEYWORD("tensorViewNV", COOPERATIVE_MATRIX_2, NEVER, NEVER, PARAMETRIC, IR_TENSOR_VIEW),
    KEYWORD("terminateInvocation", TERMINATE, NEVER, NEVER, BARE, IR_TERMINATE),
    EXIT("terminateRayEXT", RAY_TRACING, TERMINATE_RAY),
    RESERVED("this", 110, 100),
    QUALIFIER("tileImageEXT", TILE_IMAGES, NEVER, NEVER, STORAGE, STORAGE_TILE_IMAGE),
    KEYWORD("true", ALWAYS, NEVER, NEVER, BOOLEAN, true),
    RESERVED("typedef", 110, 100),
    KEYWORD("ucoopmatNV", NV_INTEGER_MATRIX, NEVER, NEVER, PARAMETRIC, IR_NV_MATRIX),
    QUALIFIER("uniform", ALWAYS, NEVER, NEVER, STORAGE, STORAGE_UNIFORM),
    RESERVED("union", 110, 100),
    RESERVED("unsigned", 110, 100),
    RESERVED("using", 110, 100),
    QUALIFIER("varying", OLD_STORAGE, 110, 100, STORAGE, STORAGE_VARYING),
    KEYWORD("vector", LONG_VECTORS, NEVER, NEVER, PARAMETRIC, IR_LONG_VECTOR),
    QUALIFIER("volatile", MEMORY_QUALIFIERS, 110, 100, MEMORY, IR_BIT_OF_VOLATILE),
    KEYWORD("while", ALWAYS, NEVER, NEVER, WHILE, 0),
    QUALIFIER("workgroupcoherent", MEMORY_SCOPES, NEVER, NEVER, MEMORY,
              IR_BIT_OF_WORKGROUP_COHERENT),
    QUALIFIER("writeonly", MEMORY_QUALIFIERS, 420, 300, MEMORY, IR_BIT_OF_WRITEONLY),
    KEYWORD("yuvCscStandardEXT", YUV_TARGET, NEVER, NEVER, NAME, YUV_STANDARD_COUNT),
};

static enum feature
feature_of_numeric(const ir_type *type, const struct atom *name)
{
#define X(id, keyword, prefix, suffix, sort, bits, fraction, rank, converts, named, ...) \
    FEATURE_##named,
    static const uint16_t features[IR_BASE_COUNT] = {FEATURE_ALWAYS, IR_SCALAR_TYPES(X)};
#undef X
    if (!ir_is_matrix(type))
        return features[type->base];
    bool says_both_sizes = type->base == IR_BASE_FLOAT && strchr(name->text, 'x');
    return says_both_sizes ? FEATURE_GLSL_120 : language_feature_of(type->base);
}

/* Of one that is 1D, 2D, 3D or a cube, and is neither multisampled nor an array of cubes. */
static enum feature
feature_of_plain_sampler(const ir_type *type)
{
    bool is_1d = type->dimension == IR_DIM_1D;
    if (type->sampled != IR_BASE_FLOAT || (type->is_shadow && type->dimension == IR_DIM_CUBE))
        return is_1d ? FEATURE_DESKTOP_130 : FEATURE_GLSL_130;
    if (type->is_arrayed)
        return is_1d ? FEATURE_TEXTURE_1D_ARRAYS : FEATURE_TEXTURE_ARRAYS;
    if (is_1d)
        return FEATURE_DESKTOP;
    return type->is_shadow                ? FEATURE_SHADOW_SAMPLERS
           : type->dimension == IR_DIM_3D ? FEATURE_TEXTURE_3D
                                          : FEATURE_ALWAYS;
}

static enum feature
feature_of_opaque(const ir_type *type, const struct language *language)
{
#define X(kind, stem, forms, api, feature, ...) FEATURE_##feature,
    static const uint16_t features[] = {IR_OPAQUE_TYPES(X)};
#undef X
    if (ir_is_external(type))
        return type == &ir_external_sampler ? FEATURE_EXTERNAL_IMAGES : FEATURE_YUV_TARGET;
    if (BIT(type->sampled) & IR_INTEGERS_64)
        return FEATURE_INT64_IMAGES;
    if (ir_has_half_texels(type))
        return FEATURE_HALF_FETCH;
    /* On the desktop, images came after all their dimensions. */
    if (!ir_opaque_infos[type->kind].has_dimension ||
        (type->kind == IR_TYPE_IMAGE &&
         (!language->is_es || !language_has(language, FEATURE_IMAGES))))
        return features[type->kind];
    if (type->kind == IR_TYPE_IMAGE && (type->is_multisampled || type->dimension == IR_DIM_1D))
        return FEATURE_DESKTOP;
    if (type->dimension == IR_DIM_RECT)
        return type->sampled == IR_BASE_FLOAT ? FEATURE_RECTANGLES : FEATURE_INTEGER_RECTANGLES;
    if (type->dimension == IR_DIM_BUFFER)
        return FEATURE_TEXTURE_BUFFERS;
    if (type->dimension == IR_DIM_CUBE && type->is_arrayed)
        return FEATURE_CUBE_ARRAYS;
    if (type->is_multisampled)
        return type->is_arrayed ? FEATURE_MULTISAMPLE_ARRAYS : FEATURE_MULTISAMPLE;
    return feature_of_plain_sampler(type);
}

static const ir_type *
type_with_prefix(const char *prefix, const char *shape)
{
    char name[sizeof "f32mat2x2"];
    snprintf(name, sizeof name, "%s%s", prefix, shape);
    return ir_type_named(name);
}

/* float32_t, i32vec2 and their like are other names for the types of the core language. */
static const struct alias {
    char scalar[10], prefix[4], own_prefix[2];
    uint16_t base, feature;
} aliases[] = {
    {"float32_t", "f32", "", IR_BASE_FLOAT, FEATURE_FLOAT32_NAMES},
    {"float64_t", "f64", "d", IR_BASE_DOUBLE, FEATURE_FLOAT64_NAMES},
    {"int32_t", "i32", "i", IR_BASE_INT, FEATURE_INT32_NAMES},
    {"uint32_t", "u32", "u", IR_BASE_UINT, FEATURE_INT32_NAMES},
};

RARE void
keyword_list_aliases(struct name_sink *sink)
{
    for (const struct alias *alias = aliases; alias < aliases + COUNT_OF(aliases); alias++) {
        sink->take(sink, alias->scalar);
        for (unsigned shape = 1; shape < 4 * 4; shape++) {
            const char *own = ir_matrix_type(alias->base, shape / 4 + 1, shape % 4 + 1)->keyword;
            char name[sizeof "f32mat2x2"];
            if (*own && snprintf(name, sizeof name, "%s%s", alias->prefix,
                                 own + strlen(alias->own_prefix)) > 0)
                sink->take(sink, name);
        }
    }
}

static bool
classify_alias(struct atom *atom)
{
    if (atom->length < strlen("int32_t") || atom->length > strlen("f32mat2x2") ||
        (atom->text[1] > '9' && atom->text[atom->length - 2] != '_'))
        return false;
    for (const struct alias *alias = aliases; alias < aliases + COUNT_OF(aliases); alias++) {
        const ir_type *shaped =
            string_starts_with(atom->text, alias->prefix)
                ? type_with_prefix(alias->own_prefix, atom->text + strlen(alias->prefix))
                : NULL;
        if (!atom_is(atom, alias->scalar) &&
            !(shaped && shaped->base == alias->base && !ir_is_scalar(shaped)))
            continue;
        atom->token = TOKEN_TYPE;
        atom->feature = alias->feature;
        atom->meaning = shaped ? shaped : ir_scalar_type(alias->base);
        return true;
    }
    return false;
}

static bool
is_only_for_vulkan(const ir_type *opaque, const struct language *language)
{
    return ir_opaque_infos[opaque->kind].api == IR_VULKAN_API &&
           !(language->is_linted && language_needs_extension(feature_of_opaque(opaque, language)));
}

void
keyword_classify(struct atom *atom, const struct language *language)
{
    atom->token = TOKEN_NAME;
    if (atom->length < 2 || atom->text[0] < '_' || classify_alias(atom))
        return;

    const ir_type *type = ir_type_named(atom->text);
    const struct keyword *keyword = type ? NULL : SORTED_FIND(keywords, atom->text);
    if (type && !(language->is_gl && ir_is_opaque(type) && is_only_for_vulkan(type, language))) {
        atom->token = TOKEN_TYPE;
        atom->feature =
            ir_is_opaque(type) ? feature_of_opaque(type, language) : feature_of_numeric(type, atom);
        atom->meaning = type;
    } else if (keyword) {
        atom->token = keyword->token;
        atom->feature = keyword->feature;
        atom->meaning = keyword;
    }
}

static bool
is_reserved_type(const ir_type *type, const struct language *language)
{
    if (ir_is_numeric(type))
        return type->base == IR_BASE_DOUBLE &&
               (!ir_is_matrix(type) || language_since(language, NEVER, 310));
    if (ir_has_half_texels(type))
        return false;
    /* The first versions had these, or set them aside. */
    if (type->kind == IR_TYPE_SAMPLER && type->sampled == IR_BASE_FLOAT && !type->is_arrayed &&
        !type->is_multisampled && type->dimension != IR_DIM_BUFFER &&
        type->dimension != IR_DIM_CUBE)
        return true;
    if (type->dimension == IR_DIM_CUBE && type->is_arrayed && type->kind == IR_TYPE_SAMPLER)
        return language_since(language, NEVER, 310);
    /* GLSL ES 3.00, 3.8 lacks these images. */
    if (language->is_es && type->kind == IR_TYPE_IMAGE &&
        (type->is_multisampled || type->dimension == IR_DIM_RECT ||
         (type->dimension == IR_DIM_CUBE && type->is_arrayed)))
        return language->version >= 310;
    bool is_early = (type->kind == IR_TYPE_IMAGE && !type->is_multisampled) ||
                    (type->dimension == IR_DIM_BUFFER && type->sampled == IR_BASE_FLOAT);
    return language_since(language,
                          is_early                      ? 130
                          : type->kind == IR_TYPE_IMAGE ? 150
                                                        : NEVER,
                          300);
}

bool
keyword_is_reserved(const struct atom *atom, const struct language *language)
{
    if (!atom->meaning || language_needs_extension(atom->feature))
        return false;
    if (atom->token == TOKEN_TYPE)
        return is_reserved_type(atom->meaning, language);
    const struct keyword *keyword = atom->meaning;
    bool is_for_a_time = keyword->free_again[language->is_es] != NEVER;
    return language->version >= keyword->reserved[language->is_es] &&
           !(is_for_a_time &&
             (!language->is_gl || language->version >= keyword->free_again[language->is_es]));
}

bool
keyword_explain_missing(const struct atom *name, const struct language *language,
                        source_place place)
{
    if (!name->meaning || language_has(language, name->feature))
        return false;
    if (name->feature == FEATURE_NONE && !keyword_is_reserved(name, language))
        return false;
    if (name->feature == FEATURE_NONE)
        report_error(language->diagnostics, CODE_RESERVED_NAME, place,
                     "'%s' is a reserved word, and means nothing in GLSL", name->text);
    else
        language_explain_need(language, name->feature, place, "'%s'", name->text);
    return true;
}

const char *
storage_name(enum storage storage)
{
    for (const struct keyword *row = keywords; row < keywords + COUNT_OF(keywords); row++) {
        if ((row->group == QUALIFIER_STORAGE || row->group == QUALIFIER_CONST) &&
            row->value == storage)
            return row->name;
    }
    return "";
}

const char *
keyword_name(size_t index)
{
    /* clang-format off */
    static const char types[][16] = {
        "void", "bool", "int", "uint", "float", "double", "vec2", "vec3", "vec4", "ivec2", "ivec3",
        "ivec4", "uvec2", "uvec3", "uvec4", "mat2", "mat3", "mat4", "sampler2D", "sampler3D",
        "samplerCube", "sampler2DArray", "sampler2DShadow", "image2D"};
    /* clang-format on */
    if (index < COUNT_OF(types))
        return types[index];
    index -= COUNT_OF(types);
    return index >= COUNT_OF(keywords)           ? NULL
           : keywords[index].token == TOKEN_NAME ? ""
                                                 : keywords[index].name;
}
