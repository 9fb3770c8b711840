/*
 * The types that the language names by keywords. They are constants that the C preprocessor spells
 * out from scalars.def and opaques.def, so nothing is made at start-up.
 */
#include "ir/texture.h"

/* clang-format off */
#define X(id, keyword, prefix, suffix, sort, bits, fraction_bits, rank, converts_to, named, computed, \
          specials, ...) \
    [IR_BASE_##id] = {TERMINATED(prefix), TERMINATED(suffix), IR_SORT_##sort, IR_SPECIALS_##specials, \
                      bits, fraction_bits, rank, converts_to},
const ir_base_info ir_base_infos[IR_BASE_COUNT] = {{.bits = 32}, IR_SCALAR_TYPES(X)};
#undef X

#define SHAPE(columns, rows) \
    ((columns) == 1 ? IR_SCALARS << ((rows) - 1) \
                    : (columns) == (rows) ? IR_SQUARE_MATRICES : IR_NONSQUARE_MATRICES)
#define NUMERIC(id, column_count, row_count, spelling) \
    {.kind = IR_TYPE_NUMERIC, .base = IR_BASE_##id, .rows = (row_count), .columns = (column_count), \
     .class_bits = IR_##id##S | SHAPE(column_count, row_count), \
     .contains = IR_##id##S | SHAPE(column_count, row_count), \
     .components = (column_count) * (row_count), .keyword = {TERMINATED(spelling)}}
#define NO_TYPE {.kind = IR_TYPE_ERROR, .class_bits = IR_ANY(ERROR)}
#define MATRICES(id, columns, two, three, four) \
    {NO_TYPE, NUMERIC(id, columns, 2, two), NUMERIC(id, columns, 3, three), NUMERIC(id, columns, 4, four)}
#define MATRICES_IF_REAL(id, prefix) \
    MATRICES(id, 2, prefix "mat2", prefix "mat2x3", prefix "mat2x4"), \
    MATRICES(id, 3, prefix "mat3x2", prefix "mat3", prefix "mat3x4"), \
    MATRICES(id, 4, prefix "mat4x2", prefix "mat4x3", prefix "mat4")
#define NO_MATRICES {NO_TYPE, NO_TYPE, NO_TYPE, NO_TYPE}
#define MATRICES_IF_BOOLEAN(id, prefix) NO_MATRICES, NO_MATRICES, NO_MATRICES
#define MATRICES_IF_SIGNED MATRICES_IF_BOOLEAN
#define MATRICES_IF_UNSIGNED MATRICES_IF_BOOLEAN
#define MATRICES_IF_MINIFLOAT MATRICES_IF_BOOLEAN

#define X(id, keyword, prefix, suffix, sort, ...) \
    [IR_BASE_##id] = {{NUMERIC(id, 1, 1, keyword), NUMERIC(id, 1, 2, prefix "vec2"), \
                       NUMERIC(id, 1, 3, prefix "vec3"), NUMERIC(id, 1, 4, prefix "vec4")}, \
                      MATRICES_IF_##sort(id, prefix)},
const ir_type ir_numeric_types[IR_BASE_COUNT][4][4] = {IR_SCALAR_TYPES(X)};
#undef X

#define NAMED(id, spelling) \
    .kind = IR_TYPE_##id, .class_bits = IR_ANY(id), .contains = IR_ANY(id), .components = 1, \
    .keyword = {TERMINATED(spelling)}

const ir_type ir_void_type = {NAMED(VOID, "void")};
const ir_type ir_error_type = {NAMED(ERROR, "<error>")};

#define IMAGE(id, texel, spelling, shape, ...) \
    {NAMED(id, spelling), .sampled = IR_BASE_##texel, .dimension = IR_DIM_##shape, __VA_ARGS__}
#define EVERY_TEXEL(id, spelling, ...) \
    IMAGE(id, FLOAT, spelling, __VA_ARGS__), IMAGE(id, INT, "i" spelling, __VA_ARGS__), \
    IMAGE(id, UINT, "u" spelling, __VA_ARGS__)
#define WIDE_TEXELS(id, spelling, ...) \
    IMAGE(id, INT64, "i64" spelling, __VA_ARGS__), IMAGE(id, UINT64, "u64" spelling, __VA_ARGS__)
/* See ir_has_half_texels(). */
#define HALF_TEXELS(id, spelling, ...) IMAGE(id, FLOAT, "f16" spelling, __VA_ARGS__)
#define SHADOW(id, spelling, shape, arrayed) \
    IMAGE(id, FLOAT, spelling "Shadow", shape, .is_shadow = true, .is_arrayed = (arrayed))

#define FORMS_ALONE(id, stem) {NAMED(id, stem)}
#define FORMS_PARAMETRIC FORMS_ALONE
#define FORMS_WITH_SHADOW(id, stem) {NAMED(id, stem)}, {NAMED(id, stem "Shadow"), .is_shadow = true}
#define FORMS_TEXELS(id, stem) EVERY_TEXEL(id, stem, 2D, )
#define FORMS_ATTACHMENTS(id, stem) \
    EVERY_TEXEL(id, stem, 2D, ), EVERY_TEXEL(id, stem "MS", 2D, .is_multisampled = true), \
    HALF_TEXELS(id, stem, 2D, ), HALF_TEXELS(id, stem "MS", 2D, .is_multisampled = true)
#define EVERY_SHAPE(TEXELS, id, stem) \
    TEXELS(id, stem "2D", 2D, ), TEXELS(id, stem "3D", 3D, ), \
    TEXELS(id, stem "Cube", CUBE, ), TEXELS(id, stem "1D", 1D, ), \
    TEXELS(id, stem "2DRect", RECT, ), TEXELS(id, stem "Buffer", BUFFER, ), \
    TEXELS(id, stem "1DArray", 1D, .is_arrayed = true), \
    TEXELS(id, stem "2DArray", 2D, .is_arrayed = true), \
    TEXELS(id, stem "CubeArray", CUBE, .is_arrayed = true), \
    TEXELS(id, stem "2DMS", 2D, .is_multisampled = true), \
    TEXELS(id, stem "2DMSArray", 2D, .is_multisampled = true, .is_arrayed = true)
#define FORMS_IMAGES(id, stem) EVERY_SHAPE(EVERY_TEXEL, id, stem), EVERY_SHAPE(HALF_TEXELS, id, stem)
#define FORMS_WIDE_IMAGES(id, stem) FORMS_IMAGES(id, stem), EVERY_SHAPE(WIDE_TEXELS, id, stem)
#define FORMS_SHADOW_IMAGES(id, stem) FORMS_IMAGES(id, stem), EVERY_SHADOW(id, stem), EVERY_SHADOW(id, "f16" stem)
#define EVERY_SHADOW(id, stem) \
    SHADOW(id, stem "1D", 1D, false), SHADOW(id, stem "2D", 2D, false), \
    SHADOW(id, stem "Cube", CUBE, false), SHADOW(id, stem "2DRect", RECT, false), \
    SHADOW(id, stem "1DArray", 1D, true), SHADOW(id, stem "2DArray", 2D, true), \
    SHADOW(id, stem "CubeArray", CUBE, true)

#define X(id, stem, forms, ...) static const ir_type types_of_##id[] = {FORMS_##forms(id, stem)};
IR_OPAQUE_TYPES(X)
#undef X

const ir_type ir_external_sampler = IMAGE(SAMPLER, FLOAT, "samplerExternalOES", 2D, );
const ir_type ir_external_yuv_sampler = IMAGE(SAMPLER, FLOAT, "__samplerExternal2DY2YEXT", 2D, );

enum forms { PARAMETRIC, ALONE, WITH_SHADOW, TEXELS, ATTACHMENTS, IMAGES, WIDE_IMAGES, SHADOW_IMAGES };
#define X(id, stem, forms, api, feature, stages, binding, needs_precision, ...) \
    {IR_##api, GLIR_BINDING_##binding, (forms) >= IMAGES, \
     needs_precision, stages},
const ir_opaque_info ir_opaque_infos[IR_TYPE_NUMERIC] = {IR_OPAQUE_TYPES(X)};
#undef X

#define X(id, ...) {types_of_##id, COUNT_OF(types_of_##id)},
static const struct {
    const ir_type *types;
    size_t count;
} opaque_kinds[] = {IR_OPAQUE_TYPES(X)};
#undef X
/* clang-format on */

ir_base
ir_base_with(ir_sort sort, unsigned bits)
{
    ir_base base = IR_BASE_COUNT - 1;
    while (base && (ir_base_infos[base].sort != sort || ir_base_infos[base].bits != bits))
        base--;
    return base;
}

const ir_type *
ir_opaque_type(ir_type_kind kind)
{
    return opaque_kinds[kind].types;
}

RARE const ir_type *
ir_builtin_type(size_t index)
{
    const size_t shapes = COUNT_OF(ir_numeric_types[0]) * COUNT_OF(ir_numeric_types[0][0]);
    if (index < IR_BASE_COUNT * shapes)
        return &ir_numeric_types[index / shapes][index % shapes / 4][index % 4];
    index -= IR_BASE_COUNT * shapes;
    for (size_t kind = 0; kind < COUNT_OF(opaque_kinds); index -= opaque_kinds[kind++].count) {
        if (index < opaque_kinds[kind].count)
            return &opaque_kinds[kind].types[index];
    }
    return index == 0 ? &ir_external_sampler : index == 1 ? &ir_external_yuv_sampler : NULL;
}

/* ---- By name */

static bool
is_size(char digit)
{
    return digit >= '2' && digit <= '4';
}

static ALWAYS_INLINE bool
starts_alike(const char *a, const char *b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* For a name that ends as vec3, mat3 or mat3x4 does. */
static const ir_type *
find_shaped(const char *name, size_t length)
{
    bool has_two_sizes = length >= strlen("mat2x2") && name[length - 2] == 'x';
    size_t prefix_length = length - (has_two_sizes ? strlen("mat2x2") : strlen("vec2"));
    const char *shape = name + prefix_length;
    bool is_vector = !has_two_sizes && starts_alike(shape, "vec");
    if (!is_size(shape[3]) || (!is_vector && !starts_alike(shape, "mat")))
        return NULL;
    for (ir_base base = IR_BASE_COUNT - 1; base && prefix_length < sizeof ir_base_infos->prefix;
         base--) {
        const char *prefix = ir_base_infos[base].prefix;
        if (prefix[prefix_length] || strncmp(prefix, name, prefix_length) != 0)
            continue;
        const ir_type *type = ir_matrix_type(base, is_vector ? 1 : (unsigned)(shape[3] - '0'),
                                             (unsigned)(name[length - 1] - '0'));
        return ir_is_error(type) ? NULL : type;
    }
    return NULL;
}

static const ir_type *
find_opaque(ir_type_kind kind, const char *name, size_t length)
{
    const ir_type *type = opaque_kinds[kind].types, *end = type + opaque_kinds[kind].count;
    for (; type < end; type++) {
        if (type->keyword[length - 1] == name[length - 1] &&
            memcmp(type->keyword, name, length + 1) == 0)
            return type;
    }
    return NULL;
}

/* The keywords that do not start as those of their kind do. */
static const ir_type *
find_rare(const char *name, size_t length)
{
    if (name[1] == '6')
        return find_opaque(IR_TYPE_IMAGE, name, length);
    for (ir_type_kind kind = IR_TYPE_SAMPLER; name[1] == '1' && kind <= IR_TYPE_SUBPASS; kind++) {
        const ir_type *type = find_opaque(kind, name, length);
        if (type)
            return type;
    }
    if (string_equals(name, "accelerationStructureNV"))
        return types_of_ACCELERATION_STRUCTURE;
    return string_equals(name, ir_external_sampler.keyword)       ? &ir_external_sampler
           : string_equals(name, ir_external_yuv_sampler.keyword) ? &ir_external_yuv_sampler
                                                                  : NULL;
}

/* Every name in a shader comes past here once, so each test is of a few constant bytes. */
const ir_type *
ir_type_named(const char *name)
{
    size_t length = strlen(name);
    if (length < strlen("int") || length >= sizeof ir_void_type.keyword)
        return NULL;
    const ir_type *type =
        length >= strlen("vec2") && is_size(name[length - 1]) ? find_shaped(name, length) : NULL;
#define X(id, keyword, ...)                                                                       \
    if (length == strlen(keyword) && starts_alike(name, keyword) && string_equals(name, keyword)) \
        type = ir_scalar_type(IR_BASE_##id);
    IR_SCALAR_TYPES(X)
#undef X
#define X(id, stem, forms, ...)                                                           \
    if ((forms) != PARAMETRIC && ((forms) != ALONE || length == strlen(stem)) && !type && \
        (starts_alike(name, stem) || starts_alike(name + 1, stem)))                       \
        type = find_opaque(IR_TYPE_##id, name, length);
    IR_OPAQUE_TYPES(X)
#undef X
    if (!type &&
        (name[1] == '6' || starts_alike(name, "f16") || length >= strlen("samplerExternalOES")))
        type = find_rare(name, length);
    return starts_alike(name, "void") && string_equals(name, "void") ? &ir_void_type : type;
}

const ir_type *
ir_texture_of_sampler(const ir_type *sampler)
{
    const ir_type *texture = types_of_TEXTURE;
    while (texture->sampled != sampler->sampled || texture->dimension != sampler->dimension ||
           texture->is_arrayed != sampler->is_arrayed ||
           texture->is_multisampled != sampler->is_multisampled ||
           ir_has_half_texels(texture) != ir_has_half_texels(sampler))
        texture++;
    return texture;
}

ir_base
ir_image_format_base(ir_image_format format)
{
#define X(id, name, base, is_extended, spirv) [IR_FORMAT_##id] = IR_BASE_##base,
    static const uint8_t bases[IR_FORMAT_COUNT] = {IR_IMAGE_FORMATS(X)};
#undef X
    return bases[format];
}

unsigned
ir_dimension_size(const ir_type *opaque)
{
    static const uint8_t sizes[] = {
        [IR_DIM_1D] = 1,   [IR_DIM_2D] = 2,   [IR_DIM_3D] = 3,
        [IR_DIM_CUBE] = 3, [IR_DIM_RECT] = 2, [IR_DIM_BUFFER] = 1,
    };
    return sizes[opaque->dimension];
}
