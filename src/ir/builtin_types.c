/* The types that the language names by keywords. */
#include "ir/type.h"
#include "util/sorted.h"

#define SHAPE(columns, rows) \
    ((columns) == 1 ? IR_SCALARS << ((rows)-1) : (columns) == (rows) ? IR_SQUARES : IR_OBLONGS)
#define NUMERIC(kind, column_count, row_count, spelling)                        \
    {                                                                           \
        .base = IR_TYPE_##kind, .rows = (row_count), .columns = (column_count), \
        .class_bits = BIT(IR_TYPE_##kind) | SHAPE(column_count, row_count),     \
        .contains = BIT(IR_TYPE_##kind) | SHAPE(column_count, row_count),       \
        .components = (column_count) * (row_count), .keyword = {                \
            spelling                                                            \
        }                                                                       \
    }
#define NO_TYPE                                                 \
    {                                                           \
        .base = IR_TYPE_ERROR, .class_bits = BIT(IR_TYPE_ERROR) \
    }
#define VECTORS(kind, scalar, prefix)                                              \
    {                                                                              \
        NUMERIC(kind, 1, 1, scalar), NUMERIC(kind, 1, 2, prefix "vec2"),           \
            NUMERIC(kind, 1, 3, prefix "vec3"), NUMERIC(kind, 1, 4, prefix "vec4") \
    }
#define MATRICES(kind, columns, two, three, four)                                  \
    {                                                                              \
        NO_TYPE, NUMERIC(kind, columns, 2, two), NUMERIC(kind, columns, 3, three), \
            NUMERIC(kind, columns, 4, four)                                        \
    }
#define NO_MATRICES                        \
    {                                      \
        NO_TYPE, NO_TYPE, NO_TYPE, NO_TYPE \
    }
#define WHOLE(kind, scalar, prefix)                                          \
    {                                                                        \
        VECTORS(kind, scalar, prefix), NO_MATRICES, NO_MATRICES, NO_MATRICES \
    }
#define REAL(kind, scalar, prefix)                                              \
    {                                                                           \
        VECTORS(kind, scalar, prefix),                                          \
            MATRICES(kind, 2, prefix "mat2", prefix "mat2x3", prefix "mat2x4"), \
            MATRICES(kind, 3, prefix "mat3x2", prefix "mat3", prefix "mat3x4"), \
            MATRICES(kind, 4, prefix "mat4x2", prefix "mat4x3", prefix "mat4")  \
    }

const ir_type ir_numeric_types[IR_NUMERIC_BASE_COUNT][4][4] = {
    [IR_TYPE_BOOL] = WHOLE(BOOL, "bool", "b"),
    [IR_TYPE_INT8] = WHOLE(INT8, "int8_t", "i8"),
    [IR_TYPE_UINT8] = WHOLE(UINT8, "uint8_t", "u8"),
    [IR_TYPE_INT16] = WHOLE(INT16, "int16_t", "i16"),
    [IR_TYPE_UINT16] = WHOLE(UINT16, "uint16_t", "u16"),
    [IR_TYPE_INT] = WHOLE(INT, "int", "i"),
    [IR_TYPE_UINT] = WHOLE(UINT, "uint", "u"),
    [IR_TYPE_INT64] = WHOLE(INT64, "int64_t", "i64"),
    [IR_TYPE_UINT64] = WHOLE(UINT64, "uint64_t", "u64"),
    [IR_TYPE_FLOAT16] = REAL(FLOAT16, "float16_t", "f16"),
    [IR_TYPE_FLOAT] = REAL(FLOAT, "float", ""),
    [IR_TYPE_DOUBLE] = REAL(DOUBLE, "double", "d"),
};

#define PLAIN(kind, spelling)                                                                   \
    .base = IR_TYPE_##kind, .class_bits = BIT(IR_TYPE_##kind), .contains = BIT(IR_TYPE_##kind), \
    .components = 1, .keyword = {spelling}

const ir_type ir_void_type = {PLAIN(VOID, "void")};
const ir_type ir_error_type = {PLAIN(ERROR, "<error>")};

#define OPAQUE(kind, texel, spelling, shape, ...)                                       \
    {                                                                                   \
        PLAIN(kind, spelling), .sampled = IR_TYPE_##texel, .dimension = IR_DIM_##shape, \
                               __VA_ARGS__                                              \
    }
#define EVERY_TEXEL(kind, spelling, ...)                                                      \
    OPAQUE(kind, FLOAT, spelling, __VA_ARGS__), OPAQUE(kind, INT, "i" spelling, __VA_ARGS__), \
        OPAQUE(kind, UINT, "u" spelling, __VA_ARGS__)
#define EVERY_SHAPE(kind, stem)                                                               \
    EVERY_TEXEL(kind, stem "2D", 2D, ), EVERY_TEXEL(kind, stem "3D", 3D, ),                   \
        EVERY_TEXEL(kind, stem "Cube", CUBE, ), EVERY_TEXEL(kind, stem "1D", 1D, ),           \
        EVERY_TEXEL(kind, stem "2DRect", RECT, ), EVERY_TEXEL(kind, stem "Buffer", BUFFER, ), \
        EVERY_TEXEL(kind, stem "1DArray", 1D, .is_arrayed = true),                            \
        EVERY_TEXEL(kind, stem "2DArray", 2D, .is_arrayed = true),                            \
        EVERY_TEXEL(kind, stem "CubeArray", CUBE, .is_arrayed = true),                        \
        EVERY_TEXEL(kind, stem "2DMS", 2D, .is_multisampled = true),                          \
        EVERY_TEXEL(kind, stem "2DMSArray", 2D, .is_multisampled = true, .is_arrayed = true)
#define SHADOW(spelling, shape, arrayed)                                          \
    OPAQUE(SAMPLER, FLOAT, "sampler" spelling "Shadow", shape, .is_shadow = true, \
           .is_arrayed = (arrayed))

static const ir_type samplers[] = {
    EVERY_SHAPE(SAMPLER, "sampler"),   SHADOW("1D", 1D, false),
    SHADOW("2D", 2D, false),           SHADOW("Cube", CUBE, false),
    SHADOW("2DRect", RECT, false),     SHADOW("1DArray", 1D, true),
    SHADOW("2DArray", 2D, true),       SHADOW("CubeArray", CUBE, true),
    {PLAIN(SAMPLER_STATE, "sampler")}, {PLAIN(SAMPLER_STATE, "samplerShadow"), .is_shadow = true},
};
static const ir_type textures[] = {EVERY_SHAPE(TEXTURE, "texture")};
static const ir_type images[] = {EVERY_SHAPE(IMAGE, "image")};
static const ir_type subpasses[] = {
    EVERY_TEXEL(SUBPASS, "subpassInput", 2D, ),
    EVERY_TEXEL(SUBPASS, "subpassInputMS", 2D, .is_multisampled = true),
};
const ir_type ir_atomic_counter_type = {PLAIN(ATOMIC_COUNTER, "atomic_uint")};

enum { STEM_LENGTH = 3 };

#define VECTORS_OF(kind) 4, ir_numeric_types[IR_TYPE_##kind][0]
#define MATRICES_OF(kind, columns) 4, ir_numeric_types[IR_TYPE_##kind][(columns)-1]
#define ALL_OF(types) COUNT_OF(types), types

/* Sorted. Every name in a shader comes past here once, so a stem turns most away at a glance. */
static const struct family {
    char stem[SORT_KEY_SIZE];
    unsigned count;
    const ir_type *types;
} families[] = {
    {"ato", 1, &ir_atomic_counter_type},
    {"boo", VECTORS_OF(BOOL)},
    {"bve", VECTORS_OF(BOOL)},
    {"dma", MATRICES_OF(DOUBLE, 4)},
    {"dma", MATRICES_OF(DOUBLE, 3)},
    {"dma", MATRICES_OF(DOUBLE, 2)},
    {"dou", VECTORS_OF(DOUBLE)},
    {"dve", VECTORS_OF(DOUBLE)},
    {"flo", VECTORS_OF(FLOAT)},
    {"iim", ALL_OF(images)},
    {"ima", ALL_OF(images)},
    {"int", VECTORS_OF(INT)},
    {"isa", ALL_OF(samplers)},
    {"isu", ALL_OF(subpasses)},
    {"ite", ALL_OF(textures)},
    {"ive", VECTORS_OF(INT)},
    {"mat", MATRICES_OF(FLOAT, 4)},
    {"mat", MATRICES_OF(FLOAT, 3)},
    {"mat", MATRICES_OF(FLOAT, 2)},
    {"sam", ALL_OF(samplers)},
    {"sub", ALL_OF(subpasses)},
    {"tex", ALL_OF(textures)},
    {"uim", ALL_OF(images)},
    {"uin", VECTORS_OF(UINT)},
    {"usa", ALL_OF(samplers)},
    {"usu", ALL_OF(subpasses)},
    {"ute", ALL_OF(textures)},
    {"uve", VECTORS_OF(UINT)},
    {"vec", VECTORS_OF(FLOAT)},
    {"voi", 1, &ir_void_type},
};

/* Such as int8_t, u16vec2 and f16mat3. */
static bool
says_its_size(const char *name, size_t length)
{
    return (name[1] >= '1' && name[1] <= '8' && strchr("iuf", name[0])) ||
           (name[length - 2] == '_' && name[length - 1] == 't');
}

static const ir_type *
find_sized(const char *name)
{
    for (ir_base base = 0; base < (ir_base)IR_NUMERIC_BASE_COUNT; base++) {
        for (unsigned shape = 0; BIT(base) & (IR_SMALL | IR_INTEGERS_64) && shape < 4 * 4;
             shape++) {
            const ir_type *type = &ir_numeric_types[base][shape / 4][shape % 4];
            if (type->keyword[0] == name[0] && string_equals(type->keyword, name))
                return type;
        }
    }
    return NULL;
}

static const ir_type *
find_in_families(const char *name, size_t length)
{
    if (says_its_size(name, length))
        return find_sized(name);
    uint64_t stem = sort_key((const char[SORT_KEY_SIZE]){name[0], name[1], name[2]});
    for (const struct family *family = SORTED_SEARCH(families, stem);
         family < families + COUNT_OF(families) && sort_key(family->stem) == stem; family++) {
        for (const ir_type *type = family->types; type < family->types + family->count; type++) {
            if (type->keyword[length - 1] == name[length - 1] &&
                memcmp(type->keyword, name, length + 1) == 0)
                return type;
        }
    }
    return NULL;
}

const ir_type *
ir_type_named(const char *name)
{
    size_t length = strlen(name);
    if (length < STEM_LENGTH || length >= sizeof ir_void_type.keyword)
        return NULL;
    if (name[length - 2] != 'x' || name[length - 1] != name[length - 3] ||
        length < strlen("mat2x2"))
        return find_in_families(name, length);

    /* mat2x2 is another name for mat2. */
    char shortened[sizeof ir_void_type.keyword] = {0};
    memcpy(shortened, name, length - 2);
    const ir_type *type = find_in_families(shortened, length - 2);
    return type && type->class_bits & IR_SQUARES ? type : NULL;
}

const ir_type *
ir_texture_of_sampler(const ir_type *sampler)
{
    const ir_type *texture = textures;
    while (texture->sampled != sampler->sampled || texture->dimension != sampler->dimension ||
           texture->is_arrayed != sampler->is_arrayed ||
           texture->is_multisampled != sampler->is_multisampled)
        texture++;
    return texture;
}

ir_base
ir_image_format_base(ir_image_format format)
{
#define X(id, name, base, is_extended, spirv) [IR_FORMAT_##id] = IR_TYPE_##base,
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
