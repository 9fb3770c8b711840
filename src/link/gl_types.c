/* The numbers by which GL names types: tables by scalar type, and by the parts of a keyword. */
#include "ir/texture.h"
#include "link/reflection.h"

/* Each but the scalar starts a run: vec2 to vec4; mat2 to mat4; mat2x3, mat2x4, mat3x2 to mat4x3.
 */
static const struct numeric_row {
    uint16_t scalar, vec2, mat2, mat2x3;
} numeric_rows[IR_BASE_COUNT] = {
    [IR_BASE_BOOL] = {0x8B56, 0x8B57, 0, 0},
    [IR_BASE_INT8] = {0x8FE0, 0x8FE1, 0, 0},
    [IR_BASE_UINT8] = {0x8FEC, 0x8FED, 0, 0},
    [IR_BASE_INT16] = {0x8FE4, 0x8FE5, 0, 0},
    [IR_BASE_UINT16] = {0x8FF0, 0x8FF1, 0, 0},
    [IR_BASE_INT] = {0x1404, 0x8B53, 0, 0},
    [IR_BASE_UINT] = {0x1405, 0x8DC6, 0, 0},
    [IR_BASE_INT64] = {0x140E, 0x8FE9, 0, 0},
    [IR_BASE_UINT64] = {0x140F, 0x8FF5, 0, 0},
    [IR_BASE_FLOAT16] = {0x8FF8, 0x8FF9, 0x91C5, 0x91C8},
    [IR_BASE_FLOAT] = {0x1406, 0x8B50, 0x8B5A, 0x8B65},
    [IR_BASE_DOUBLE] = {0x140A, 0x8FFC, 0x8F46, 0x8F49},
};

static const char opaque_stems[][9] = {"sampler", "isampler", "usampler",
                                       "image",   "iimage",   "uimage"};

/* A keyword is a stem and then an ending. */
static const struct {
    char ending[16];
    uint16_t by_stem[COUNT_OF(opaque_stems)];
} opaque_rows[] = {
    {"1D", {0x8B5D, 0x8DC9, 0x8DD1, 0x904C, 0x9057, 0x9062}},
    {"2D", {0x8B5E, 0x8DCA, 0x8DD2, 0x904D, 0x9058, 0x9063}},
    {"3D", {0x8B5F, 0x8DCB, 0x8DD3, 0x904E, 0x9059, 0x9064}},
    {"Cube", {0x8B60, 0x8DCC, 0x8DD4, 0x9050, 0x905B, 0x9066}},
    {"2DRect", {0x8B63, 0x8DCD, 0x8DD5, 0x904F, 0x905A, 0x9065}},
    {"Buffer", {0x8DC2, 0x8DD0, 0x8DD8, 0x9051, 0x905C, 0x9067}},
    {"1DArray", {0x8DC0, 0x8DCE, 0x8DD6, 0x9052, 0x905D, 0x9068}},
    {"2DArray", {0x8DC1, 0x8DCF, 0x8DD7, 0x9053, 0x905E, 0x9069}},
    {"CubeArray", {0x900C, 0x900E, 0x900F, 0x9054, 0x905F, 0x906A}},
    {"2DMS", {0x9108, 0x9109, 0x910A, 0x9055, 0x9060, 0x906B}},
    {"2DMSArray", {0x910B, 0x910C, 0x910D, 0x9056, 0x9061, 0x906C}},
    {"1DShadow", {0x8B61}},
    {"2DShadow", {0x8B62}},
    {"CubeShadow", {0x8DC5}},
    {"2DRectShadow", {0x8B64}},
    {"1DArrayShadow", {0x8DC3}},
    {"2DArrayShadow", {0x8DC4}},
    {"CubeArrayShadow", {0x900D}},
};

enum { ATOMIC_COUNTER_TYPE = 0x92DB, EXTERNAL_TYPE = 0x8D66, EXTERNAL_YUV_TYPE = 0x8BE7 };

static int32_t
numeric_type_of(const ir_type *type)
{
    const struct numeric_row *row = &numeric_rows[type->base];
    int rows = type->rows, columns = type->columns;
    if (!row->scalar || !rows)
        return NO_VALUE;
    if (columns == 1)
        return rows == 1 ? row->scalar : row->vec2 + rows - 2;
    if (columns == rows)
        return row->mat2 + rows - 2;
    return row->mat2x3 + 2 * (columns - 2) + (rows - 2) - (rows > columns);
}

int32_t
gl_type_of(const ir_type *type)
{
    if (ir_is_numeric(type))
        return numeric_type_of(type);
    if (ir_is_external(type))
        return type == &ir_external_sampler ? EXTERNAL_TYPE : EXTERNAL_YUV_TYPE;
    for (size_t stem = 0; ir_is_opaque(type) && stem < COUNT_OF(opaque_stems); stem++) {
        if (!string_starts_with(type->keyword, opaque_stems[stem]))
            continue;
        for (size_t i = 0; i < COUNT_OF(opaque_rows); i++) {
            if (string_equals(type->keyword + strlen(opaque_stems[stem]), opaque_rows[i].ending))
                return opaque_rows[i].by_stem[stem];
        }
    }
    return ir_is_counter(type) ? ATOMIC_COUNTER_TYPE : NO_VALUE;
}
