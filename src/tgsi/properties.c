/* The first lines of the text: the stage, and what the shader says of itself. */
#include "tgsi/select.h"

RARE_FILE

/* Without a value, it has the number that the shader gives. */
#define ROW(property, stages, name, value)          \
    {                                               \
        IR_PROPERTY_##property, stages, name, value \
    }

static const struct row {
    uint8_t property;
    ir_stages stages;
    char name[24], value[20];
} rows[] = {
    ROW(PATCH_VERTICES, IN_TESS_CONTROL, "TCS_VERTICES_OUT", ""),
    ROW(TESS_ISOLINES, IN_TESS_EVALUATION, "TES_PRIM_MODE", "1"),
    ROW(TESS_TRIANGLES, IN_TESS_EVALUATION, "TES_PRIM_MODE", "4"),
    ROW(TESS_QUADS, IN_TESS_EVALUATION, "TES_PRIM_MODE", "7"),
    ROW(CW, IN_TESS_EVALUATION, "TES_VERTEX_ORDER_CW", "1"),
    ROW(POINT_MODE, IN_TESS_EVALUATION, "TES_POINT_MODE", "1"),
    ROW(IN_POINTS, IN_GEOMETRY, "GS_INPUT_PRIMITIVE", "POINTS"),
    ROW(IN_LINES, IN_GEOMETRY, "GS_INPUT_PRIMITIVE", "LINES"),
    ROW(IN_LINES_ADJACENCY, IN_GEOMETRY, "GS_INPUT_PRIMITIVE", "LINES_ADJACENCY"),
    ROW(IN_TRIANGLES, IN_GEOMETRY, "GS_INPUT_PRIMITIVE", "TRIANGLES"),
    ROW(IN_TRIANGLES_ADJACENCY, IN_GEOMETRY, "GS_INPUT_PRIMITIVE", "TRIANGLES_ADJACENCY"),
    ROW(OUT_POINTS, IN_GEOMETRY, "GS_OUTPUT_PRIMITIVE", "POINTS"),
    ROW(OUT_LINE_STRIP, IN_GEOMETRY, "GS_OUTPUT_PRIMITIVE", "LINE_STRIP"),
    ROW(OUT_TRIANGLE_STRIP, IN_GEOMETRY, "GS_OUTPUT_PRIMITIVE", "TRIANGLE_STRIP"),
    ROW(MAX_VERTICES, IN_GEOMETRY, "GS_MAX_OUTPUT_VERTICES", ""),
    ROW(INVOCATIONS, IN_GEOMETRY, "GS_INVOCATIONS", ""),
    /* Gallium calls row 0 the upper one, and GL the lower. */
    ROW(ORIGIN_UPPER_LEFT, IN_FRAGMENT, "FS_COORD_ORIGIN", "LOWER_LEFT"),
    ROW(PIXEL_CENTER_INTEGER, IN_FRAGMENT, "FS_COORD_PIXEL_CENTER", "INTEGER"),
    ROW(EARLY_FRAGMENT_TESTS, IN_FRAGMENT, "FS_EARLY_DEPTH_STENCIL", "1"),
};

static void
print_number(struct text *out, const char *name, uint32_t number)
{
    text_format(out, "PROPERTY %s %u\n", name, number);
}

static bool
writes_frag_color(const struct selector *selector)
{
    for (uint32_t i = 0; i < selector->storages.count; i++) {
        const tgsi_storage *storage = selector->storages.items[i];
        if (string_equals(storage->variable->name, "gl_FragColor") && storage->is_used)
            return true;
    }
    return false;
}

static void
print_implied(const struct selector *selector, struct text *out)
{
    static const char sizes[][22] = {"CS_FIXED_BLOCK_WIDTH", "CS_FIXED_BLOCK_HEIGHT",
                                     "CS_FIXED_BLOCK_DEPTH"};
    const ir_shader *shader = selector->shader;
    const bool *has = shader->has_property;
    uint32_t clipped = tgsi_distance_count(shader, IR_MODE_OUTPUT, SYSTEM_VALUE_CLIP_DISTANCE),
             culled = tgsi_distance_count(shader, IR_MODE_OUTPUT, SYSTEM_VALUE_CULL_DISTANCE);
    const ir_shader *next = link_stage_after(selector->program, shader->stage);
    bool has_distances = !next || next->stage == GLIR_STAGE_FRAGMENT;
    if (clipped && has_distances)
        print_number(out, "NUM_CLIPDIST_ENABLED", clipped);
    if (culled && has_distances)
        print_number(out, "NUM_CULLDIST_ENABLED", culled);
    if (shader->stage == GLIR_STAGE_TESS_EVALUATION)
        print_number(out, "TES_SPACING",
                     has[IR_PROPERTY_FRACTIONAL_ODD_SPACING]    ? 0
                     : has[IR_PROPERTY_FRACTIONAL_EVEN_SPACING] ? 1
                                                                : 2);
    if (writes_frag_color(selector))
        print_number(out, "FS_COLOR0_WRITES_ALL_CBUFS", 1);
    for (unsigned i = 0; shader->stage == GLIR_STAGE_COMPUTE && i < COUNT_OF(sizes); i++)
        print_number(out, sizes[i], MAX(shader->properties[IR_PROPERTY_LOCAL_SIZE_X + i], 1));
}

void
tgsi_print_header(const struct selector *selector, struct text *out)
{
    static const char stages[][10] = {[GLIR_STAGE_VERTEX] = "VERT",
                                      [GLIR_STAGE_TESS_CONTROL] = "TESS_CTRL",
                                      [GLIR_STAGE_TESS_EVALUATION] = "TESS_EVAL",
                                      [GLIR_STAGE_GEOMETRY] = "GEOM",
                                      [GLIR_STAGE_FRAGMENT] = "FRAG",
                                      [GLIR_STAGE_COMPUTE] = "COMP"};
    const ir_shader *shader = selector->shader;
    text_format(out, "%s\n", stages[shader->stage]);
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!shader->has_property[row->property] || !ir_stage_in(shader->stage, row->stages))
            continue;
        if (*row->value)
            text_format(out, "PROPERTY %s %s\n", row->name, row->value);
        else
            print_number(out, row->name, shader->properties[row->property]);
    }
    print_implied(selector, out);
}
