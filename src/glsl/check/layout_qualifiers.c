/*
 * The ids within layout(...) (GLSL 4.60, 4.4). A table says where each may stand, what it needs,
 * what values it takes and what it sets. Those that set a property of the shader come from
 * ir/properties.def.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/types.h"
#include "ir/directive.h"
#include "ir/spirv_names.h"

enum effect {
    SETS_NUMBER,   /* `target` is an ir_layout */
    SETS_FLAG,     /* `target` is its bit */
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
    SETS_BINDLESS, /* `target` is an ir_type_kind */
    SETS_BOUND,    /* likewise */
    SETS_YUV,
    SETS_SHADER_RECORD,
    SETS_HEAP,
    SETS_BUFFER_TYPE,
    SETS_HEAP_OFFSET,
};

enum {
    ON_NONE = BIT(STORAGE_NONE),
    ON_CONST = BIT(STORAGE_CONST),
    ON_IN = BIT(STORAGE_IN),
    ON_OUT = BIT(STORAGE_OUT),
    ON_UNIFORM = BIT(STORAGE_UNIFORM),
    ON_BUFFER = BIT(STORAGE_BUFFER),
    ON_VARYING = ON_IN | ON_OUT,
    ON_BUFFERS = ON_UNIFORM | ON_BUFFER,
    ON_LAID_OUT = ON_BUFFERS | BIT(STORAGE_SHARED),
    OBJECTS = FORM_GLOBAL | FORM_BLOCK,
    PARTS = OBJECTS | FORM_MEMBER,
    BLOCKS = FORM_DEFAULTS | FORM_BLOCK,
};

#define ON_MODE(mode) ((uint64_t)1 << (STORAGE_OF_MODE + IR_MODE_##mode))
#define ON_RAY_DATA                                                          \
    (ON_MODE(PAYLOAD) | ON_MODE(INCOMING_PAYLOAD) | ON_MODE(CALLABLE_DATA) | \
     ON_MODE(INCOMING_CALLABLE_DATA) | ON_MODE(HIT_OBJECT_ATTRIBUTE) |       \
     ON_MODE(NV_HIT_OBJECT_ATTRIBUTE))

#define ON_HEAPS (ON_MODE(RESOURCE_HEAP) | ON_MODE(SAMPLER_HEAP))

enum bound { NO_VALUE, NOT_CONSTANT, BY_NUMBER, BY_LIMIT, BELOW_LIMIT };

/* A name has a row for each of its meanings. */
struct layout_id {
    char name[40];
    uint64_t storages;
    ir_stages stages, but_not;
    uint16_t forms, feature;
    uint8_t effect, target, redeclares;
    uint8_t bound;           /* enum bound: what `greatest` is */
    int32_t least, greatest; /* a number, or an enum device_limit */
};

/* clang-format off */
#define ID(id, of_forms, of_storages, needed, does) \
    .name = TERMINATED(id), .forms = (of_forms), .storages = (of_storages), \
    .feature = FEATURE_##needed, .effect = (does)
#define AT_MOST(number) .bound = BY_NUMBER, .greatest = (number)
#define ANY_VALUE AT_MOST(INT32_MAX)
#define BELOW(limit) .bound = BELOW_LIMIT, .greatest = DEVICE_##limit

#define NUMBER(id, layout, forms, storages, in, feature, values) \
    {ID(id, forms, storages, feature, SETS_NUMBER), .target = IR_LAYOUT_##layout, .stages = (in), values}
#define ANYWHERE(id, forms, storages, feature, effect, ...) \
    {ID(id, forms, storages, feature, effect), .stages = IN_ALL, .target = __VA_ARGS__}
#define SIZE_ID(id, axis) \
    {ID(id, FORM_DEFAULTS, ON_IN, SPIRV, SETS_LOCAL_SIZE_ID), .target = (axis), .stages = WITH_WORKGROUPS, ANY_VALUE}
#define FLAG(id, flag, forms, storages, in, feature, value) \
    {ID(id, forms, storages, feature, SETS_FLAG), .target = IR_BIT_OF_##flag, .stages = (in), \
     .redeclares = SYSTEM_VALUE_##value}
#define FRAG_COORD(id, effect) \
    {ID(id, FORM_GLOBAL, ON_IN, FRAG_COORD_CONVENTIONS, effect), .stages = IN_FRAGMENT, \
     .redeclares = SYSTEM_VALUE_FRAG_COORD}
#define BLEND(equation) \
    {ID("blend_support_" equation, FORM_DEFAULTS, ON_OUT, ADVANCED_BLENDING, SETS_NOTHING), .stages = IN_FRAGMENT}
#define FORMAT(id, spelling, base, is_extended, spirv) \
    {.name = TERMINATED(spelling), .forms = FORM_GLOBAL, .storages = ON_UNIFORM, .stages = IN_ALL, \
     .feature = BIT(IR_BASE_##base) & IR_INTEGERS_64 ? FEATURE_INT64_IMAGES \
                : (is_extended) ? FEATURE_EXTENDED_FORMATS : FEATURE_ALWAYS, \
     .effect = SETS_FORMAT, .target = IR_FORMAT_##id},

/* The last column of ir/properties.def. */
#define AS_NO_LAYOUT .forms = 0
#define AS_WORD(id, way, feature, ...) ID(id, FORM_DEFAULTS, ON_##way, feature, SETS_PROPERTY), __VA_ARGS__
#define AS_NUMBER(id, way, feature, first, limit, ...) \
    AS_WORD(id, way, feature, .least = (first), .bound = BY_LIMIT, .greatest = DEVICE_##limit, __VA_ARGS__)
#define AS_OF_OUTPUT(id, feature, value) \
    ID(id, FORM_GLOBAL, ON_OUT, feature, SETS_PROPERTY), .redeclares = SYSTEM_VALUE_##value
#define PROPERTY(id, name, group, in, spirv, glsl) {.target = IR_PROPERTY_##id, .stages = (in), AS_##glsl},

/* The commonest come first. */
static const struct layout_id layout_ids[] = {
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_IN, IN_VERTEX, ATTRIBUTE_LOCATIONS, ANY_VALUE),
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, ATTRIBUTE_LOCATIONS, ANY_VALUE),
    NUMBER("location", LOCATION, OBJECTS, ON_VARYING, WITH_VARYINGS, VARYING_LOCATIONS, AT_MOST(LIMIT_LOCATIONS - 1)),
    NUMBER("binding", BINDING, OBJECTS, ON_BUFFERS | ON_MODE(FOREIGN), IN_ALL, BINDINGS, ANY_VALUE),
    NUMBER("set", SET, OBJECTS, ON_BUFFERS | ON_MODE(FOREIGN), IN_ALL, SPIRV, ANY_VALUE),
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_MODE(FOREIGN), IN_ALL, SPIRV_INTRINSICS, ANY_VALUE),
    ANYWHERE("std140", BLOCKS, ON_LAID_OUT, UNIFORM_BLOCKS, SETS_PACKING, IR_PACKING_STD140),
    ANYWHERE("std430", BLOCKS, ON_LAID_OUT, ALWAYS, SETS_PACKING, IR_PACKING_STD430),
    ANYWHERE("push_constant", FORM_BLOCK, ON_UNIFORM, VULKAN, SETS_PUSH_CONSTANT, 0),
    NUMBER("location", LOCATION, FORM_MEMBER, ON_VARYING, WITH_VARYINGS, MEMBER_LOCATIONS, AT_MOST(LIMIT_LOCATIONS - 1)),
    ANYWHERE("location", FORM_GLOBAL, ON_UNIFORM, UNIFORM_LOCATIONS, SETS_UNIFORM_LOCATION, 0, ANY_VALUE),
    NUMBER("location", LOCATION, FORM_GLOBAL, ON_MODE(TILE_IMAGE), IN_ALL, TILE_IMAGES, BELOW(MaxDrawBuffers)),
    NUMBER("component", COMPONENT, FORM_GLOBAL | FORM_MEMBER, ON_VARYING, WITH_VARYINGS, ENHANCED_LAYOUTS, AT_MOST(3)),
    NUMBER("index", INDEX, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, BLEND_INDEX, AT_MOST(1)),
    NUMBER("index", INDEX, FORM_RESULT, ON_NONE, IN_ALL, UNIFORM_LOCATIONS, BELOW(MaxSubroutines)),
    NUMBER("offset", OFFSET, FORM_MEMBER, ON_LAID_OUT, IN_ALL, MEMBER_OFFSETS, ANY_VALUE),
    NUMBER("offset", OFFSET, FORM_GLOBAL, ON_UNIFORM, IN_ALL, COUNTERS, ANY_VALUE),
    NUMBER("constant_id", CONSTANT_ID, FORM_GLOBAL, ON_CONST, IN_ALL, SPIRV, ANY_VALUE),
    NUMBER("constant_id", CONSTANT_ID, FORM_EXISTING, ON_NONE, IN_ALL, SPIRV, ANY_VALUE),
    NUMBER("input_attachment_index", INPUT_ATTACHMENT, FORM_GLOBAL, ON_UNIFORM, IN_FRAGMENT, VULKAN, ANY_VALUE),
    NUMBER("xfb_buffer", XFB_BUFFER, PARTS | FORM_DEFAULTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS,
           BELOW(MaxTransformFeedbackBuffers)),
    NUMBER("xfb_stride", XFB_STRIDE, PARTS | FORM_DEFAULTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS, ANY_VALUE),
    NUMBER("xfb_offset", XFB_OFFSET, PARTS, ON_OUT, BEFORE_RASTER, ENHANCED_LAYOUTS, ANY_VALUE),
    NUMBER("stream", STREAM, PARTS | FORM_DEFAULTS, ON_OUT, IN_GEOMETRY, DESKTOP, BELOW(MaxVertexStreams)),
    ANYWHERE("align", FORM_BLOCK | FORM_MEMBER, ON_LAID_OUT, MEMBER_OFFSETS, SETS_ALIGN, false, .least = 1, ANY_VALUE),
    ANYWHERE("scalar", BLOCKS, ON_LAID_OUT, SCALAR_LAYOUT, SETS_PACKING, IR_PACKING_SCALAR),
    ANYWHERE("buffer_reference", FORM_BLOCK, ON_BUFFER, REFERENCES, SETS_REFERENCE, 0),
    ANYWHERE("buffer_reference_align", FORM_BLOCK, ON_BUFFER, REFERENCES, SETS_ALIGN, true, .least = 1, ANY_VALUE),
    ANYWHERE("column_major", BLOCKS | FORM_MEMBER, ON_LAID_OUT, ALWAYS, SETS_ORDER, ORDER_COLUMNS),
    ANYWHERE("row_major", BLOCKS | FORM_MEMBER, ON_LAID_OUT, ALWAYS, SETS_ORDER, ORDER_ROWS),
    ANYWHERE("shared", BLOCKS, ON_BUFFERS, GL_RESOURCES, SETS_OLD_PACKING, false),
    ANYWHERE("packed", BLOCKS, ON_BUFFERS, GL_RESOURCES, SETS_OLD_PACKING, true),
    IR_PROPERTIES(PROPERTY)
    SIZE_ID("local_size_x_id", 0),
    SIZE_ID("local_size_y_id", 1),
    SIZE_ID("local_size_z_id", 2),
    FRAG_COORD("origin_upper_left", SETS_UPPER_LEFT),
    FRAG_COORD("pixel_center_integer", SETS_INTEGER_CENTER),
    IR_IMAGE_FORMATS(FORMAT)
    ANYWHERE("bindless_sampler", FORM_GLOBAL | FORM_DEFAULTS, ON_UNIFORM, BINDLESS, SETS_BINDLESS, IR_TYPE_SAMPLER),
    ANYWHERE("bindless_image", FORM_GLOBAL | FORM_DEFAULTS, ON_UNIFORM, BINDLESS, SETS_BINDLESS, IR_TYPE_IMAGE),
    ANYWHERE("bound_sampler", FORM_GLOBAL | FORM_DEFAULTS, ON_UNIFORM, BINDLESS, SETS_BOUND, IR_TYPE_SAMPLER),
    ANYWHERE("bound_image", FORM_GLOBAL | FORM_DEFAULTS, ON_UNIFORM, BINDLESS, SETS_BOUND, IR_TYPE_IMAGE),
    NUMBER("location", LOCATION, OBJECTS, ON_RAY_DATA, IN_RAYS, ALWAYS, ANY_VALUE),
    {ID("shaderrecordext", FORM_BLOCK, ON_BUFFER, RAY_TRACING, SETS_SHADER_RECORD), .stages = IN_RAYS},
    {ID("shaderrecordnv", FORM_BLOCK, ON_BUFFER, NV_RAY_TRACING, SETS_SHADER_RECORD), .stages = IN_RAYS},
    FLAG("hitobjectshaderrecordext", HIT_RECORD, FORM_BLOCK, ON_BUFFER, TRACES_RAYS, EXT_REORDER, NONE),
    FLAG("hitobjectshaderrecordnv", NV_HIT_RECORD, FORM_BLOCK, ON_BUFFER, TRACES_RAYS, NV_REORDER, NONE),
    ANYWHERE("descriptor_heap", OBJECTS | FORM_DEFAULTS, ON_BUFFERS, DESCRIPTOR_HEAP, SETS_HEAP, 0),
    NUMBER("descriptor_stride", STRIDE, OBJECTS, ON_BUFFERS, IN_ALL, DESCRIPTOR_HEAP, ANY_VALUE),
    ANYWHERE("descriptor_size", FORM_MEMBER, ON_HEAPS, ALWAYS, SETS_NUMBER, IR_LAYOUT_STRIDE, .least = 1, ANY_VALUE),
    NUMBER("offset", OFFSET, FORM_MEMBER, ON_HEAPS, IN_ALL, ALWAYS, ANY_VALUE),
    ANYWHERE("column_major", FORM_BLOCK | FORM_MEMBER, ON_HEAPS, ALWAYS, SETS_ORDER, ORDER_COLUMNS),
    ANYWHERE("row_major", FORM_BLOCK | FORM_MEMBER, ON_HEAPS, ALWAYS, SETS_ORDER, ORDER_ROWS),
    ANYWHERE("scalar", FORM_BLOCK, ON_HEAPS, SCALAR_LAYOUT, SETS_PACKING, IR_PACKING_SCALAR),
    ANYWHERE("std430", FORM_BLOCK, ON_HEAPS, ALWAYS, SETS_PACKING, IR_PACKING_STD430),
    ANYWHERE("heap_offset", FORM_BLOCK, ON_HEAPS, ALWAYS, SETS_HEAP_OFFSET, 0, .bound = NOT_CONSTANT),
    ANYWHERE("buffer_type", FORM_BLOCK, ON_BUFFERS, STRUCTURED_HEAP, SETS_BUFFER_TYPE, 0),
    {ID("yuv", FORM_GLOBAL, ON_OUT, YUV_TARGET, SETS_YUV), .stages = IN_FRAGMENT},
    FLAG("passthrough", PASSTHROUGH, PARTS, ON_IN, IN_GEOMETRY, PASSTHROUGH, NONE),
    FLAG("tile_attachmentqcom", TILE_ATTACHMENT, FORM_GLOBAL, ON_UNIFORM, IN_FRAGMENT | IN_COMPUTE, TILE_SHADING, NONE),
    FLAG("override_coverage", OVERRIDE_COVERAGE, FORM_GLOBAL, ON_OUT, IN_FRAGMENT, OVERRIDE_COVERAGE, SAMPLE_MASK),
    FLAG("viewport_relative", VIEWPORT_RELATIVE, FORM_GLOBAL, ON_OUT, BEFORE_RASTER, VIEWPORT_MASK, LAYER),
    {ID("secondary_view_offset", FORM_GLOBAL, ON_OUT, STEREO_VIEWS, SETS_NUMBER), .target = IR_LAYOUT_SECONDARY_VIEW_OFFSET,
     .stages = BEFORE_RASTER, .redeclares = SYSTEM_VALUE_LAYER, ANY_VALUE},
    NUMBER("bank", BANK, FORM_BLOCK, ON_UNIFORM, IN_ALL, PUSH_CONSTANT_BANKS, ANY_VALUE),
    NUMBER("member_offset", MEMBER_OFFSET, FORM_BLOCK, ON_UNIFORM, IN_ALL, PUSH_CONSTANT_BANKS, ANY_VALUE),
    /* GLSL ES 3.20, 4.4.2.3. In SPIR-V, the pipeline alone decides how to blend. */
    BLEND("multiply"), BLEND("screen"), BLEND("overlay"), BLEND("darken"), BLEND("lighten"),
    BLEND("colordodge"), BLEND("colorburn"), BLEND("hardlight"), BLEND("softlight"),
    BLEND("difference"), BLEND("exclusion"), BLEND("hsl_hue"), BLEND("hsl_saturation"),
    BLEND("hsl_color"), BLEND("hsl_luminosity"), BLEND("all_equations"),
};
/* clang-format on */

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

/* But for an extension's suffix. */
static bool
is_in_lower_case(const struct atom *name)
{
    const char *rest = name->text + strcspn(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return !*rest || string_equals(rest, "EXT") || string_equals(rest, "KHR") ||
           string_equals(rest, "NV") || string_equals(rest, "QCOM");
}

static void
report_unknown_id(struct checker *checker, const struct ast_qualifier *id)
{
    struct suggestion suggestion = {.misspelt = id->name->text};
    for (size_t i = 0; i < COUNT_OF(layout_ids); i++)
        suggestion_offer(&suggestion, layout_ids[i].name);
    ERROR(checker, UNKNOWN_LAYOUT, id->node.place,
          "'%s' is not a layout qualifier that glir knows%s", id->name->text,
          suggestion_text(&suggestion, checker->arena));
    diagnostics_respell(checker->diagnostics, suggestion.misspelt, suggestion.best);
}

RARE void
list_layout_ids(const struct checker *checker, struct name_sink *sink)
{
    for (const struct layout_id *row = layout_ids; row < layout_ids + COUNT_OF(layout_ids); row++) {
        if (row->forms && HAS(checker, row->feature) &&
            in_stages(checker, row->stages & ~row->but_not))
            sink->take(sink, row->name);
    }
}

static bool
applies_to(const struct checker *checker, const struct layout_id *row, enum form form,
           enum storage storage)
{
    /* GL_ARB_bindless_texture lets an image be any variable or member. */
    if (row->effect == SETS_FORMAT && HAS(checker, FEATURE_BINDLESS))
        return form & (FORM_GLOBAL | FORM_MEMBER | FORM_FIELD | FORM_LOCAL | FORM_PARAMETER);
    /* Task memory is laid out as a shared block is, and has no location. */
    if (form & (FORM_BLOCK | FORM_MEMBER) && is_task_memory(checker, storage))
        storage = STORAGE_SHARED;
    if (row->effect == SETS_FORMAT && form == FORM_MEMBER)
        return storage_has(storage, MODE_HEAP);
    return row->forms & form && row->storages >> storage & 1;
}

static const struct layout_id *
find_id(struct checker *checker, const struct ast_qualifier *id, enum form form,
        enum storage storage)
{
    char name[sizeof layout_ids[0].name];
    ir_stages stages = 0;
    normalize_name(id->name, name, sizeof name);
    if (checker->language->is_es && !is_in_lower_case(id->name))
        TOLERATE(checker, UNKNOWN_LAYOUT, id->node.place,
                 "GLSL ES spells layout qualifiers in lower case only");
    for (const struct layout_id *row = layout_ids; row < layout_ids + COUNT_OF(layout_ids); row++) {
        if (memcmp(row->name, name, sizeof name) != 0 || !row->forms)
            continue;
        if (applies_to(checker, row, form, storage) &&
            in_stages(checker, row->stages & ~row->but_not))
            return row;
        stages |= row->stages & ~row->but_not;
    }
    if (!stages)
        report_unknown_id(checker, id);
    else if (require_stages(checker, stages, id->node.place, id->name->text))
        ERROR(checker, INVALID_LAYOUT, id->node.place,
              "the layout qualifier '%s' does not apply to this kind of declaration",
              id->name->text);
    return NULL;
}

static int32_t
greatest_value(const struct checker *checker, const struct layout_id *row)
{
    return row->bound == BY_NUMBER
               ? row->greatest
               : checker->job->limits->of[limit_in_stage(checker, row->greatest)] -
                     (row->bound == BELOW_LIMIT);
}

/* Returns false after an error. An id that takes no value has the value 1. */
static bool
check_id_value(struct checker *checker, const struct ast_qualifier *id, const struct layout_id *row,
               uint32_t *value)
{
    const char *name = id->name->text;
    *value = 1;
    if ((id->value != NULL) != (row->bound != NO_VALUE)) {
        ERROR(checker, INVALID_LAYOUT, id->node.place,
              id->value ? "'%s' takes no value" : "'%s' needs a value", name);
        return false;
    }
    if (!id->value || row->bound == NOT_CONSTANT)
        return true;
    const ir_rvalue *constant =
        check_integer_constant(checker, id->value, false, "a layout qualifier's value");
    if (is_error(constant))
        return false;
    int64_t number = integer_value_of(checker, constant);
    *value = (uint32_t)number;
    if (number < row->least || number > greatest_value(checker, row)) {
        ERROR_IN(checker, OUT_OF_RANGE, id->value, "'%s' must be from %d to %d", name, row->least,
                 greatest_value(checker, row));
        return false;
    }
    if (id->value->kind != AST_NUMBER || (id->value->is_parenthesized && is_gl_es(checker)))
        (void)REQUIRE(checker, FEATURE_ENHANCED_LAYOUTS, ast_start(id->value),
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
        ERROR(checker, DUPLICATE_QUALIFIER, id->node.place,
              "in GLSL ES, an image can have only one format");
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_LOCATION &&
        qualifiers->storage == STORAGE_OUT && is_repeated_within_layout(id))
        ERROR(checker, DUPLICATE_QUALIFIER, id->node.place,
              "in GLSL ES, the layout of an output can have only one 'location'");
}

static void
set_packing(const struct layout_id *row, struct qualifiers *qualifiers)
{
    bool is_old = row->effect == SETS_OLD_PACKING;
    qualifiers->packing = is_old ? IR_PACKING_STD140 : row->target;
    qualifiers->ir.flags &= ~IR_FLAGS_OLD_PACKING;
    if (is_old)
        qualifiers->ir.flags |= row->target ? IR_FLAG_PACKED_LAYOUT : IR_FLAG_SHARED_LAYOUT;
}

static void
check_applied_id(struct checker *checker, const struct ast_qualifier *id,
                 const struct layout_id *row, uint32_t value, struct qualifiers *qualifiers)
{
    source_place place = id->node.place;
    if (row->redeclares && qualifiers->redeclares && qualifiers->redeclares != row->redeclares)
        ERROR(checker, CONFLICTING_LAYOUT, place,
              "'%s' is for another variable than the layout before it", id->name->text);
    else if (row->redeclares)
        qualifiers->redeclares = row->redeclares;
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_STREAM &&
        !HAS(checker, FEATURE_STREAMS)) {
        TOLERATE(checker, MISSING_EXTENSION, place,
                 "'stream' needs #version 400 or the extension GL_ARB_gpu_shader5");
        diagnostics_offer_extension(checker->diagnostics, checker->language->version_end,
                                    "GL_ARB_gpu_shader5");
    }
    if (row->effect == SETS_NUMBER && row->target == IR_LAYOUT_SET && value != 0 &&
        is_gl(checker) && HAS(checker, FEATURE_SPIRV))
        ERROR(checker, INVALID_LAYOUT, place, "OpenGL has only the set 0");
    if (row->feature == FEATURE_SPIRV && checker->language->is_linted &&
        !(row->effect == SETS_NUMBER && row->target == IR_LAYOUT_SET))
        ERROR(checker, WRONG_DIALECT, place, "'%s' is only for source that becomes SPIR-V",
              row->name);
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
    case SETS_FLAG:
        qualifiers->ir.flags |= IR_FLAG_AT(row->target);
        break;
    case SETS_PACKING:
    case SETS_OLD_PACKING: /* which the relaxed rules pass over */
        if (row->effect == SETS_PACKING || is_gl(checker))
            set_packing(row, qualifiers);
        break;
    case SETS_UNIFORM_LOCATION: /* only OpenGL has a use for it, and the relaxed rules warn of it */
        if (HAS(checker, FEATURE_GL_RESOURCES))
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
            declare_property(checker, row->target, value, place);
        qualifiers->sets_mode = true;
        break;
    case SETS_ALIGN:
        if (value & (value - 1))
            ERROR(checker, INVALID_LAYOUT, place, "'%s' must be a power of two", row->name);
        else
            *(row->target ? &qualifiers->reference_align : &qualifiers->align) = value;
        break;
    case SETS_REFERENCE:
        qualifiers->is_reference = true;
        break;
    case SETS_BINDLESS:
        qualifiers->bindless |= BIT(row->target);
        qualifiers->bound &= ~BIT(row->target);
        break;
    case SETS_BOUND:
        qualifiers->bound |= BIT(row->target);
        qualifiers->bindless &= ~BIT(row->target);
        break;
    case SETS_SHADER_RECORD:
        qualifiers->is_shader_record = true;
        break;
    case SETS_HEAP:
        qualifiers->is_in_heap = true;
        break;
    case SETS_BUFFER_TYPE:
        qualifiers->is_buffer_type = true;
        break;
    case SETS_HEAP_OFFSET:
        qualifiers->heap_offset = id->value;
        break;
    case SETS_YUV:
        qualifiers->is_yuv = true;
        break;
    case SETS_INTEGER_CENTER:
        qualifiers->is_pixel_center_integer =
            REQUIRE(checker, FEATURE_GL, place, "layout '%s'", row->name);
        break;
    default:
        break;
    }
    check_applied_id(checker, id, row, value, qualifiers);
}

/* Sets the layout that has this decoration, if the declaration could have had that. */
static bool
apply_decoration(struct checker *checker, uint32_t decoration, uint32_t value, enum form form,
                 struct qualifiers *qualifiers)
{
#define AS_DECORATION(name, capability) SpvDecoration##name
#define AS_NO_DECORATION UINT8_MAX
#define X(id, name, spirv) AS_##spirv,
    static const uint16_t decorations[IR_LAYOUT_COUNT] = {IR_LAYOUTS(X)};
#undef X
    for (const struct layout_id *row = layout_ids; row < layout_ids + COUNT_OF(layout_ids); row++) {
        if (row->effect == SETS_NUMBER && row->forms && !row->redeclares &&
            decorations[row->target] == decoration &&
            applies_to(checker, row, form, qualifiers->storage) &&
            in_stages(checker, row->stages) && HAS(checker, row->feature) &&
            value <= (int64_t)greatest_value(checker, row)) {
            ir_set_layout(&qualifiers->ir, row->target, value);
            return true;
        }
    }
    return false;
}

/* A spirv_decorate that says what a layout can becomes that, so that the linker goes by it. */
static void
adopt_decorations(struct checker *checker, enum form form, struct qualifiers *qualifiers)
{
    for (ir_directive **link = &qualifiers->ir.directives; *link;) {
        const ir_argument *words = (*link)->arguments;
        if ((*link)->kind == IR_DIRECTIVE_DECORATE && (*link)->count == 2 &&
            apply_decoration(checker, words[0].number, words[1].number, form, qualifiers))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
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
            (void)REQUIRE(checker, row->feature, id->node.place,
                          row->feature == FEATURE_GL_RESOURCES ? "layout '%s'"
                                                               : "the layout qualifier '%s' here",
                          id->name->text);
        if (row && is_gl(checker) && (id->value || row->effect == SETS_PROPERTY) &&
            is_repeated_within_layout(id) && !checker->language->is_es &&
            !HAS(checker, FEATURE_PACK_420))
            (void)REQUIRE(checker, FEATURE_ENHANCED_LAYOUTS, id->node.place,
                          "a second '%s' in one layout", id->name->text);
        if (row && is_gl_es(checker))
            check_said_once(checker, id, row, qualifiers);
        if (row && check_id_value(checker, id, row, &value))
            apply_id(checker, id, row, value, qualifiers);
        else
            qualifiers->has_bad_layout = true;
    }
    adopt_decorations(checker, form, qualifiers);
}
