/* The ids within layout(...). */
#include "glsl/checker.h"

enum effect {
    SETS_NUMBER,   /* `target` is an ir_layout */
    SETS_PROPERTY, /* `target` is an ir_property */
    SETS_PACKING,
    SETS_ORDER,
    SETS_ALIGN, /* `target` is whether it is that of a reference */
    SETS_REFERENCE,
    SETS_PUSH_CONSTANT,
    SETS_LOCAL_SIZE_ID, /* `target` is the axis */
    SETS_FORMAT,
    SETS_NOTHING,
    SETS_OLD_PACKING, /* `target` is whether it is `packed` */
    SETS_UPPER_LEFT,
    SETS_INTEGER_CENTER,
    SETS_UNIFORM_LOCATION,
};

enum {
    ON_IN = BIT(STORAGE_IN),
    ON_OUT = BIT(STORAGE_OUT),
    ON_UNIFORM = BIT(STORAGE_UNIFORM),
    ON_VARYING = ON_IN | ON_OUT,
    ON_BUFFERS = ON_UNIFORM | BIT(STORAGE_BUFFER),
    OBJECTS = FORM_GLOBAL | FORM_BLOCK,
    PARTS = OBJECTS | FORM_MEMBER,
    NO_VALUE = -1,
    ANY_VALUE = INT32_MAX,
};

/* In place of a greatest value: a limit of the driver, or one less. */
#define UP_TO(limit) (NO_VALUE - 1 - 2 * DEVICE_##limit)
#define BELOW(limit) (UP_TO(limit) - 1)

/* A name has a row for each of its meanings. The commonest come first. */
struct layout_id {
    char name[30];
    uint16_t forms;
    uint8_t storages, stages, feature, effect, target;
    uint8_t first_rival, last_rival; /* the properties that exclude it */
    uint8_t redeclares;
    int32_t least, greatest;
};

/* clang-format off */
#define NUMBER(name, layout, forms, storages, stages, feature, greatest) \
    {name, forms, storages, stages, FEATURE_##feature, SETS_NUMBER, IR_LAYOUT_##layout, 0, 0, 0, \
     0, greatest}
#define WORD(name, forms, storages, feature, effect, target) \
    {name, forms, storages, IN_ALL, FEATURE_##feature, effect, target, 0, 0, 0, 0, NO_VALUE}
#define COUNT(name, property, storages, stages, feature, least, greatest) \
    {name, FORM_DEFAULTS, storages, stages, FEATURE_##feature, SETS_PROPERTY, \
     IR_PROPERTY_##property, IR_PROPERTY_##property, IR_PROPERTY_##property, 0, least, greatest}
#define CHOICE(name, property, storages, stages, first, last) \
    {name, FORM_DEFAULTS, storages, stages, FEATURE_ALWAYS, SETS_PROPERTY, IR_PROPERTY_##property, \
     IR_PROPERTY_##first, IR_PROPERTY_##last, 0, 0, NO_VALUE}
#define SIZE_ID(name, axis) \
    {name, FORM_DEFAULTS, ON_IN, IN_COMPUTE, FEATURE_SPIRV, SETS_LOCAL_SIZE_ID, axis, 0, 0, 0, 0, \
     ANY_VALUE}
#define FRAG_COORD(name, effect) \
    {name, FORM_GLOBAL, ON_IN, IN_FRAGMENT, FEATURE_FRAG_COORD_CONVENTIONS, effect, 0, 0, 0, \
     REDECLARES_FRAG_COORD, 0, NO_VALUE}
#define DEPTH(name, effect, property) \
    {name, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, FEATURE_CONSERVATIVE_DEPTH, effect, \
     IR_PROPERTY_##property, IR_PROPERTY_DEPTH_ANY, IR_PROPERTY_DEPTH_UNCHANGED, \
     REDECLARES_FRAG_DEPTH, 0, NO_VALUE}
#define INTERLOCK(name, property) \
    {name, FORM_DEFAULTS, ON_IN, IN_FRAGMENT, FEATURE_INTERLOCK, SETS_PROPERTY, \
     IR_PROPERTY_##property, IR_PROPERTY_PIXEL_INTERLOCK_ORDERED, \
     IR_PROPERTY_SAMPLE_INTERLOCK_UNORDERED, 0, 0, NO_VALUE}
#define BLEND(equation) \
    {"blend_support_" equation, FORM_DEFAULTS, ON_OUT, IN_FRAGMENT, FEATURE_ADVANCED_BLENDING, \
     SETS_NOTHING, 0, 0, 0, 0, 0, NO_VALUE}
#define FORMAT(id, name, base, is_extended, spirv) \
    {name, FORM_GLOBAL, ON_UNIFORM, IN_ALL, (is_extended) ? FEATURE_EXTENDED_FORMATS : FEATURE_ALWAYS, \
     SETS_FORMAT, IR_FORMAT_##id, 0, 0, 0, 0, NO_VALUE},
/* clang-format on */

static const struct layout_id layout_ids[] = {
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_IN, IN_VERTEX, ATTRIBUTE_LOCATIONS, ANY_VALUE),
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, ATTRIBUTE_LOCATIONS, ANY_VALUE),
    NUMBER("location", LOCATION, OBJECTS, ON_VARYING, IN_GRAPHICS, VARYING_LOCATIONS,
           LIMIT_LOCATIONS - 1),
    NUMBER("binding", BINDING, OBJECTS, ON_BUFFERS, IN_ALL, BINDINGS, ANY_VALUE),
    NUMBER("set", SET, OBJECTS, ON_BUFFERS, IN_ALL, SPIRV, ANY_VALUE),
    WORD("std140", FORM_DEFAULTS | FORM_BLOCK, ON_BUFFERS, UNIFORM_BLOCKS, SETS_PACKING,
         IR_PACKING_STD140),
    WORD("std430", FORM_DEFAULTS | FORM_BLOCK, ON_BUFFERS, ALWAYS, SETS_PACKING, IR_PACKING_STD430),
    WORD("push_constant", FORM_BLOCK, ON_UNIFORM, VULKAN, SETS_PUSH_CONSTANT, 0),
    NUMBER("location", LOCATION, FORM_MEMBER, ON_VARYING, IN_GRAPHICS, MEMBER_LOCATIONS,
           LIMIT_LOCATIONS - 1),
    {"location", FORM_GLOBAL, ON_UNIFORM, IN_ALL, FEATURE_UNIFORM_LOCATIONS, SETS_UNIFORM_LOCATION,
     0, 0, 0, 0, 0, ANY_VALUE},
    NUMBER("component", COMPONENT, FORM_GLOBAL | FORM_MEMBER, ON_VARYING, IN_GRAPHICS,
           ENHANCED_LAYOUTS, 3),
    NUMBER("index", INDEX, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, BLEND_INDEX, 1),
    NUMBER("index", INDEX, FORM_RESULT, BIT(STORAGE_NONE), IN_ALL, UNIFORM_LOCATIONS,
           BELOW(MaxSubroutines)),
    NUMBER("offset", OFFSET, FORM_MEMBER, ON_BUFFERS, IN_ALL, MEMBER_OFFSETS, ANY_VALUE),
    NUMBER("offset", OFFSET, FORM_GLOBAL, ON_UNIFORM, IN_ALL, COUNTERS, ANY_VALUE),
    NUMBER("constant_id", CONSTANT_ID, FORM_GLOBAL, BIT(STORAGE_CONST), IN_ALL, SPIRV, ANY_VALUE),
    NUMBER("constant_id", CONSTANT_ID, FORM_EXISTING, BIT(STORAGE_NONE), IN_ALL, SPIRV, ANY_VALUE),
    NUMBER("input_attachment_index", INPUT_ATTACHMENT, FORM_GLOBAL, ON_UNIFORM, IN_FRAGMENT, VULKAN,
           ANY_VALUE),
    NUMBER("xfb_buffer", XFB_BUFFER, PARTS | FORM_DEFAULTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS,
           BELOW(MaxTransformFeedbackBuffers)),
    NUMBER("xfb_stride", XFB_STRIDE, PARTS | FORM_DEFAULTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS,
           ANY_VALUE),
    NUMBER("xfb_offset", XFB_OFFSET, PARTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS, ANY_VALUE),
    NUMBER("stream", STREAM, PARTS | FORM_DEFAULTS, ON_OUT, IN_GEOMETRY, DESKTOP,
           BELOW(MaxVertexStreams)),
    {"align", FORM_BLOCK | FORM_MEMBER, ON_BUFFERS, IN_ALL, FEATURE_MEMBER_OFFSETS, SETS_ALIGN, 0,
     0, 0, 0, 1, ANY_VALUE},
    WORD("scalar", FORM_DEFAULTS | FORM_BLOCK, ON_BUFFERS, SCALAR_LAYOUT, SETS_PACKING,
         IR_PACKING_SCALAR),
    WORD("buffer_reference", FORM_BLOCK, BIT(STORAGE_BUFFER), REFERENCES, SETS_REFERENCE, 0),
    {"buffer_reference_align", FORM_BLOCK, BIT(STORAGE_BUFFER), IN_ALL, FEATURE_REFERENCES,
     SETS_ALIGN, true, 0, 0, 0, 1, ANY_VALUE},
    WORD("column_major", FORM_DEFAULTS | FORM_BLOCK | FORM_MEMBER, ON_BUFFERS, ALWAYS, SETS_ORDER,
         ORDER_COLUMNS),
    WORD("row_major", FORM_DEFAULTS | FORM_BLOCK | FORM_MEMBER, ON_BUFFERS, ALWAYS, SETS_ORDER,
         ORDER_ROWS),
    WORD("shared", FORM_DEFAULTS | FORM_BLOCK, ON_BUFFERS, GL, SETS_OLD_PACKING, false),
    WORD("packed", FORM_DEFAULTS | FORM_BLOCK, ON_BUFFERS, GL, SETS_OLD_PACKING, true),
    COUNT("local_size_x", LOCAL_SIZE_X, ON_IN, IN_COMPUTE, ALWAYS, 1,
          UP_TO(MaxComputeWorkGroupSizeX)),
    COUNT("local_size_y", LOCAL_SIZE_Y, ON_IN, IN_COMPUTE, ALWAYS, 1,
          UP_TO(MaxComputeWorkGroupSizeY)),
    COUNT("local_size_z", LOCAL_SIZE_Z, ON_IN, IN_COMPUTE, ALWAYS, 1,
          UP_TO(MaxComputeWorkGroupSizeZ)),
    SIZE_ID("local_size_x_id", 0),
    SIZE_ID("local_size_y_id", 1),
    SIZE_ID("local_size_z_id", 2),
    COUNT("vertices", PATCH_VERTICES, ON_OUT, IN_CONTROL, ALWAYS, 1, UP_TO(MaxPatchVertices)),
    CHOICE("triangles", TESS_TRIANGLES, ON_IN, IN_EVALUATION, TESS_TRIANGLES, TESS_ISOLINES),
    CHOICE("quads", TESS_QUADS, ON_IN, IN_EVALUATION, TESS_TRIANGLES, TESS_ISOLINES),
    CHOICE("isolines", TESS_ISOLINES, ON_IN, IN_EVALUATION, TESS_TRIANGLES, TESS_ISOLINES),
    CHOICE("equal_spacing", EQUAL_SPACING, ON_IN, IN_EVALUATION, EQUAL_SPACING,
           FRACTIONAL_ODD_SPACING),
    CHOICE("fractional_even_spacing", FRACTIONAL_EVEN_SPACING, ON_IN, IN_EVALUATION, EQUAL_SPACING,
           FRACTIONAL_ODD_SPACING),
    CHOICE("fractional_odd_spacing", FRACTIONAL_ODD_SPACING, ON_IN, IN_EVALUATION, EQUAL_SPACING,
           FRACTIONAL_ODD_SPACING),
    CHOICE("cw", CW, ON_IN, IN_EVALUATION, CW, CCW),
    CHOICE("ccw", CCW, ON_IN, IN_EVALUATION, CW, CCW),
    CHOICE("point_mode", POINT_MODE, ON_IN, IN_EVALUATION, POINT_MODE, POINT_MODE),
    CHOICE("points", IN_POINTS, ON_IN, IN_GEOMETRY, IN_POINTS, IN_TRIANGLES_ADJACENCY),
    CHOICE("lines", IN_LINES, ON_IN, IN_GEOMETRY, IN_POINTS, IN_TRIANGLES_ADJACENCY),
    CHOICE("lines_adjacency", IN_LINES_ADJACENCY, ON_IN, IN_GEOMETRY, IN_POINTS,
           IN_TRIANGLES_ADJACENCY),
    CHOICE("triangles", IN_TRIANGLES, ON_IN, IN_GEOMETRY, IN_POINTS, IN_TRIANGLES_ADJACENCY),
    CHOICE("triangles_adjacency", IN_TRIANGLES_ADJACENCY, ON_IN, IN_GEOMETRY, IN_POINTS,
           IN_TRIANGLES_ADJACENCY),
    COUNT("invocations", INVOCATIONS, ON_IN, IN_GEOMETRY, INVOCATIONS, 1,
          UP_TO(MaxGeometryShaderInvocations)),
    CHOICE("points", OUT_POINTS, ON_OUT, IN_GEOMETRY, OUT_POINTS, OUT_TRIANGLE_STRIP),
    CHOICE("line_strip", OUT_LINE_STRIP, ON_OUT, IN_GEOMETRY, OUT_POINTS, OUT_TRIANGLE_STRIP),
    CHOICE("triangle_strip", OUT_TRIANGLE_STRIP, ON_OUT, IN_GEOMETRY, OUT_POINTS,
           OUT_TRIANGLE_STRIP),
    COUNT("max_vertices", MAX_VERTICES, ON_OUT, IN_GEOMETRY, ALWAYS, 0,
          UP_TO(MaxGeometryOutputVertices)),
    COUNT("early_fragment_tests", EARLY_FRAGMENT_TESTS, ON_IN, IN_FRAGMENT, IMAGES, 0, NO_VALUE),
    FRAG_COORD("origin_upper_left", SETS_UPPER_LEFT),
    FRAG_COORD("pixel_center_integer", SETS_INTEGER_CENTER),
    DEPTH("depth_any", SETS_PROPERTY, DEPTH_ANY),
    DEPTH("depth_greater", SETS_PROPERTY, DEPTH_GREATER),
    DEPTH("depth_less", SETS_PROPERTY, DEPTH_LESS),
    DEPTH("depth_unchanged", SETS_PROPERTY, DEPTH_UNCHANGED),
    INTERLOCK("pixel_interlock_ordered", PIXEL_INTERLOCK_ORDERED),
    INTERLOCK("pixel_interlock_unordered", PIXEL_INTERLOCK_UNORDERED),
    INTERLOCK("sample_interlock_ordered", SAMPLE_INTERLOCK_ORDERED),
    INTERLOCK("sample_interlock_unordered", SAMPLE_INTERLOCK_UNORDERED),
    IR_IMAGE_FORMATS(FORMAT)
    /* GLSL ES 3.20, 4.4.2.3. In SPIR-V, the pipeline alone decides how to blend. */
    BLEND("multiply"),
    BLEND("screen"),
    BLEND("overlay"),
    BLEND("darken"),
    BLEND("lighten"),
    BLEND("colordodge"),
    BLEND("colorburn"),
    BLEND("hardlight"),
    BLEND("softlight"),
    BLEND("difference"),
    BLEND("exclusion"),
    BLEND("hsl_hue"),
    BLEND("hsl_saturation"),
    BLEND("hsl_color"),
    BLEND("hsl_luminosity"),
    BLEND("all_equations"),
};

static void
normalize_name(const struct atom *written, char *name, size_t size)
{
    size_t length = written->length < size ? written->length : 0;
    memset(name, 0, size);
    for (size_t i = 0; i < length; i++) {
        char letter = written->text[i];
        name[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
}

static void
report_unknown_id(struct checker *checker, const struct ast_qualifier *id)
{
    struct suggestion suggestion = {.misspelt = id->name->text};
    for (size_t i = 0; i < COUNT_OF(layout_ids); i++)
        suggestion_offer(&suggestion, layout_ids[i].name);
    ERROR(id->node.place, "'%s' is not a layout qualifier that glir knows%s", id->name->text,
          suggestion_text(&suggestion, checker->arena));
}

static const struct layout_id *
find_id(struct checker *checker, const struct ast_qualifier *id, enum form form,
        enum storage storage)
{
    char name[sizeof layout_ids[0].name];
    unsigned stages = 0;
    normalize_name(id->name, name, sizeof name);
    if (checker->language->is_es && !string_starts_with(id->name->text, name))
        TOLERATE(id->node.place, "GLSL ES spells layout qualifiers in lower case only");
    for (const struct layout_id *row = layout_ids; row < layout_ids + COUNT_OF(layout_ids); row++) {
        if (memcmp(row->name, name, sizeof name) != 0)
            continue;
        if (row->forms & form && row->storages & BIT(storage) && in_stages(checker, row->stages))
            return row;
        stages |= row->stages;
    }
    if (!stages)
        report_unknown_id(checker, id);
    else if (require_stages(checker, stages, id->node.place, id->name->text))
        ERROR(id->node.place,
              "the layout qualifier '%s' does not apply to this kind of declaration",
              id->name->text);
    return NULL;
}

static int32_t
greatest_value(const struct checker *checker, const struct layout_id *row)
{
    if (row->greatest >= NO_VALUE)
        return row->greatest;
    int32_t code = NO_VALUE - 1 - row->greatest;
    return checker->job->limits->of[code / 2] - code % 2;
}

/* Returns false after an error. An id that takes no value has the value 1. */
static bool
check_id_value(struct checker *checker, const struct ast_qualifier *id, const struct layout_id *row,
               uint32_t *value)
{
    const char *name = id->name->text;
    *value = 1;
    if ((id->value != NULL) != (row->greatest != NO_VALUE)) {
        ERROR(id->node.place, id->value ? "'%s' takes no value" : "'%s' needs a value", name);
        return false;
    }
    if (!id->value)
        return true;
    const ir_rvalue *constant =
        check_integer_constant(checker, id->value, false, "a layout qualifier's value");
    if (is_error(constant))
        return false;
    int64_t number = integer_value_of(checker, constant);
    *value = (uint32_t)number;
    if (number < row->least || number > greatest_value(checker, row)) {
        ERROR(ast_start(id->value), "'%s' must be from %d to %d", name, row->least,
              greatest_value(checker, row));
        return false;
    }
    if (id->value->kind != AST_NUMBER || (id->value->is_parenthesized && is_gl_es(checker)))
        (void)REQUIRE(FEATURE_ENHANCED_LAYOUTS, ast_start(id->value),
                      "a value for '%s' that is not a literal", name);
    return true;
}

/* Where one declaration gives an id twice, the first counts for nothing. */
static bool
is_overridden(const struct ast_qualifier *id)
{
    for (const struct ast_qualifier *later = id->node.next; later; later = later->node.next) {
        if (later->name == id->name)
            return true;
    }
    return false;
}

static bool
is_repeated_within_layout(const struct ast_qualifier *id)
{
    for (const struct ast_qualifier *later = id->node.next; later && later->is_layout_id;
         later = later->node.next) {
        if (later->name == id->name)
            return true;
    }
    return false;
}

/* GLSL ES 3.20, 4.4.2 and 4.4.7. Of any other ids that conflict, the last one counts. */
static void
check_said_once(struct checker *checker, const struct ast_qualifier *id,
                const struct layout_id *row, const struct qualifiers *qualifiers)
{
    if (row->effect == SETS_FORMAT && qualifiers->ir.format)
        ERROR(id->node.place, "in GLSL ES, an image can have only one format");
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_LOCATION &&
        qualifiers->storage == STORAGE_OUT && is_repeated_within_layout(id))
        ERROR(id->node.place, "in GLSL ES, the layout of an output can have only one 'location'");
}

static void
apply_id(struct checker *checker, const struct ast_qualifier *id, const struct layout_id *row,
         uint32_t value, struct qualifiers *qualifiers)
{
    source_place place = id->node.place;
    switch (row->effect) {
    case SETS_NUMBER:
        ir_set_layout(&qualifiers->ir, row->target, value);
        break;
    case SETS_PACKING:
        qualifiers->packing = row->target;
        qualifiers->ir.flags &= ~IR_FLAGS_OLD_PACKING;
        break;
    case SETS_OLD_PACKING:
        qualifiers->packing = IR_PACKING_STD140;
        qualifiers->ir.flags &= ~IR_FLAGS_OLD_PACKING;
        qualifiers->ir.flags |= row->target ? IR_FLAG_PACKED_LAYOUT : IR_FLAG_SHARED_LAYOUT;
        break;
    case SETS_UNIFORM_LOCATION: /* only OpenGL has a use for it */
        if (is_gl(checker))
            ir_set_layout(&qualifiers->ir, IR_LAYOUT_LOCATION, value);
        break;
    case SETS_UPPER_LEFT:
        qualifiers->is_origin_upper_left = true;
        break;
    case SETS_ORDER:
        qualifiers->order = row->target;
        break;
    case SETS_FORMAT:
        qualifiers->ir.format = row->target;
        break;
    case SETS_PUSH_CONSTANT:
        qualifiers->is_push_constant = true;
        break;
    case SETS_LOCAL_SIZE_ID:
        declare_local_size_id(checker, row->target, value, place);
        break;
    case SETS_PROPERTY:
        if (!is_overridden(id))
            declare_property(checker, row->target, value, row->first_rival, row->last_rival, place);
        break;
    case SETS_ALIGN:
        if (value & (value - 1))
            ERROR(place, "'%s' must be a power of two", row->name);
        else
            *(row->target ? &qualifiers->reference_align : &qualifiers->align) = value;
        break;
    case SETS_REFERENCE:
        qualifiers->is_reference = true;
        break;
    case SETS_INTEGER_CENTER:
        qualifiers->is_pixel_center_integer = REQUIRE(FEATURE_GL, place, "layout '%s'", row->name);
        break;
    default:
        break;
    }
    qualifiers->redeclares |= row->redeclares;
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_STREAM && !HAS(FEATURE_STREAMS))
        TOLERATE(place, "'stream' needs #version 400 or the extension GL_ARB_gpu_shader5");
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_SET && value != 0 &&
        checker->language->is_gl_spirv)
        ERROR(place, "OpenGL has only the set 0");
}

void
check_layout_ids(struct checker *checker, const struct ast_qualifier *first, enum form form,
                 struct qualifiers *qualifiers)
{
    for (const struct ast_qualifier *id = first; id; id = id->node.next) {
        if (!id->is_layout_id)
            continue;
        const struct layout_id *row = find_id(checker, id, form, qualifiers->storage);
        uint32_t value;
        if (row)
            (void)REQUIRE(row->feature, id->node.place,
                          row->feature == FEATURE_GL ? "layout '%s'"
                                                     : "the layout qualifier '%s' here",
                          id->name->text);
        if (row && is_gl(checker) && (id->value || row->effect == SETS_PROPERTY) &&
            is_repeated_within_layout(id) && !checker->language->is_es && !HAS(FEATURE_PACK_420))
            (void)REQUIRE(FEATURE_ENHANCED_LAYOUTS, id->node.place, "a second '%s' in one layout",
                          id->name->text);
        if (row && is_gl_es(checker))
            check_said_once(checker, id, row, qualifiers);
        if (row && check_id_value(checker, id, row, &value))
            apply_id(checker, id, row, value, qualifiers);
        else
            qualifiers->has_bad_layout = true;
    }
}
