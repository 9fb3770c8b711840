/* The module as a whole: its header, its entry point and its execution modes. */
#include "spirv/encoder.h"

static const struct {
    SpvExecutionModel model;
    SpvCapability capability;
} stages[] = {
    [GLIR_STAGE_VERTEX] = {SpvExecutionModelVertex, SpvCapabilityShader},
    [GLIR_STAGE_TESS_CONTROL] = {SpvExecutionModelTessellationControl, SpvCapabilityTessellation},
    [GLIR_STAGE_TESS_EVALUATION] = {SpvExecutionModelTessellationEvaluation,
                                    SpvCapabilityTessellation},
    [GLIR_STAGE_GEOMETRY] = {SpvExecutionModelGeometry, SpvCapabilityGeometry},
    [GLIR_STAGE_FRAGMENT] = {SpvExecutionModelFragment, SpvCapabilityShader},
    [GLIR_STAGE_COMPUTE] = {SpvExecutionModelGLCompute, SpvCapabilityShader},
};

static const struct {
    ir_property property;
    SpvExecutionMode mode;
    bool has_value;
} modes[] = {
    {IR_PROPERTY_PATCH_VERTICES, SpvExecutionModeOutputVertices, true},
    {IR_PROPERTY_TESS_TRIANGLES, SpvExecutionModeTriangles, false},
    {IR_PROPERTY_TESS_QUADS, SpvExecutionModeQuads, false},
    {IR_PROPERTY_TESS_ISOLINES, SpvExecutionModeIsolines, false},
    {IR_PROPERTY_FRACTIONAL_EVEN_SPACING, SpvExecutionModeSpacingFractionalEven, false},
    {IR_PROPERTY_FRACTIONAL_ODD_SPACING, SpvExecutionModeSpacingFractionalOdd, false},
    {IR_PROPERTY_CW, SpvExecutionModeVertexOrderCw, false},
    {IR_PROPERTY_POINT_MODE, SpvExecutionModePointMode, false},
    {IR_PROPERTY_IN_POINTS, SpvExecutionModeInputPoints, false},
    {IR_PROPERTY_IN_LINES, SpvExecutionModeInputLines, false},
    {IR_PROPERTY_IN_LINES_ADJACENCY, SpvExecutionModeInputLinesAdjacency, false},
    {IR_PROPERTY_IN_TRIANGLES, SpvExecutionModeTriangles, false},
    {IR_PROPERTY_IN_TRIANGLES_ADJACENCY, SpvExecutionModeInputTrianglesAdjacency, false},
    {IR_PROPERTY_OUT_POINTS, SpvExecutionModeOutputPoints, false},
    {IR_PROPERTY_OUT_LINE_STRIP, SpvExecutionModeOutputLineStrip, false},
    {IR_PROPERTY_OUT_TRIANGLE_STRIP, SpvExecutionModeOutputTriangleStrip, false},
    {IR_PROPERTY_MAX_VERTICES, SpvExecutionModeOutputVertices, true},
    {IR_PROPERTY_TRANSFORM_FEEDBACK, SpvExecutionModeXfb, false},
    {IR_PROPERTY_EARLY_FRAGMENT_TESTS, SpvExecutionModeEarlyFragmentTests, false},
    {IR_PROPERTY_DEPTH_GREATER, SpvExecutionModeDepthGreater, false},
    {IR_PROPERTY_DEPTH_LESS, SpvExecutionModeDepthLess, false},
    {IR_PROPERTY_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged, false},
};

#define EMIT_MODE(encoder, ...)                            \
    spirv_emit(encoder, SECTION_ENTRY, SpvOpExecutionMode, \
               WORDS((encoder)->first_function, __VA_ARGS__))

static uint32_t
at_least_one(const ir_shader *shader, ir_property property)
{
    return MAX(shader->properties[property], 1);
}

static void
emit_interlock_mode(struct encoder *encoder)
{
    static const struct interlock {
        ir_property property;
        SpvExecutionMode mode;
        SpvCapability capability;
    } interlocks[] = {
        {IR_PROPERTY_SAMPLE_INTERLOCK_UNORDERED, SpvExecutionModeSampleInterlockUnorderedEXT,
         SpvCapabilityFragmentShaderSampleInterlockEXT},
        {IR_PROPERTY_SAMPLE_INTERLOCK_ORDERED, SpvExecutionModeSampleInterlockOrderedEXT,
         SpvCapabilityFragmentShaderSampleInterlockEXT},
        {IR_PROPERTY_PIXEL_INTERLOCK_UNORDERED, SpvExecutionModePixelInterlockUnorderedEXT,
         SpvCapabilityFragmentShaderPixelInterlockEXT},
        /* The last is the default. */
        {IR_PROPERTY_PIXEL_INTERLOCK_ORDERED, SpvExecutionModePixelInterlockOrderedEXT,
         SpvCapabilityFragmentShaderPixelInterlockEXT},
    };
    const struct interlock *row = interlocks;
    while (row + 1 < interlocks + COUNT_OF(interlocks) &&
           !encoder->shader->has_property[row->property])
        row++;
    spirv_require(encoder, row->capability);
    EMIT_MODE(encoder, row->mode);
}

/* SPIR-V wants these said even where GLSL has a default. */
static void
emit_modes_of_stage(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    const bool *has = shader->has_property;
    switch (shader->stage) {
    case GLIR_STAGE_TESS_EVALUATION:
        if (!has[IR_PROPERTY_FRACTIONAL_EVEN_SPACING] && !has[IR_PROPERTY_FRACTIONAL_ODD_SPACING])
            EMIT_MODE(encoder, SpvExecutionModeSpacingEqual);
        if (!has[IR_PROPERTY_CW])
            EMIT_MODE(encoder, SpvExecutionModeVertexOrderCcw);
        break;
    case GLIR_STAGE_GEOMETRY:
        EMIT_MODE(encoder, SpvExecutionModeInvocations,
                  at_least_one(shader, IR_PROPERTY_INVOCATIONS));
        break;
    case GLIR_STAGE_FRAGMENT:
        EMIT_MODE(encoder, encoder->options.is_for_gl && !has[IR_PROPERTY_ORIGIN_UPPER_LEFT]
                               ? SpvExecutionModeOriginLowerLeft
                               : SpvExecutionModeOriginUpperLeft);
        if (has[IR_PROPERTY_PIXEL_CENTER_INTEGER]) {
            spirv_require_target(encoder, true, "pixel_center_integer");
            EMIT_MODE(encoder, SpvExecutionModePixelCenterInteger);
        }
        if (encoder->replaces_depth)
            EMIT_MODE(encoder, SpvExecutionModeDepthReplacing);
        if (encoder->replaces_stencil)
            EMIT_MODE(encoder, SpvExecutionModeStencilRefReplacingEXT);
        /* Not for the layout alone: with such a mode, a shader must run the interlock. */
        if (encoder->has_interlock)
            emit_interlock_mode(encoder);
        break;
    case GLIR_STAGE_COMPUTE:
        EMIT_MODE(encoder, SpvExecutionModeLocalSize,
                  at_least_one(shader, IR_PROPERTY_LOCAL_SIZE_X),
                  at_least_one(shader, IR_PROPERTY_LOCAL_SIZE_Y),
                  at_least_one(shader, IR_PROPERTY_LOCAL_SIZE_Z));
        break;
    default:
        break;
    }
}

static void
emit_modes(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    emit_modes_of_stage(encoder);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const uint32_t operands[] = {encoder->first_function, modes[i].mode,
                                     shader->properties[modes[i].property]};
        if (shader->has_property[modes[i].property])
            spirv_emit(encoder, SECTION_ENTRY, SpvOpExecutionMode, operands,
                       2 + modes[i].has_value);
    }
    if (shader->has_property[IR_PROPERTY_TRANSFORM_FEEDBACK])
        spirv_require(encoder, SpvCapabilityTransformFeedback);
}

static void
emit_entry_point(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    spirv_emit(
        encoder, SECTION_ENTRY, SpvOpMemoryModel,
        WORDS(encoder->references.are_used ? SpvAddressingModelPhysicalStorageBuffer64
                                           : SpvAddressingModelLogical,
              spirv_has_vulkan_model(encoder) ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));

    spirv_push(encoder, stages[shader->stage].model);
    spirv_push(encoder, encoder->first_function);
    spirv_push_string(encoder, "main");
    spirv_append(encoder, &encoder->scratch, encoder->interface.items, encoder->interface.count);
    spirv_emit_pushed(encoder, SECTION_ENTRY, SpvOpEntryPoint, 0);
    emit_modes(encoder);
}

/* Of the variables that had a value, the first lends it its name. */
static void
name_values(struct encoder *encoder)
{
    for (uint32_t i = 0; i < encoder->module->names.count; i++) {
        const ssa_name *name = &encoder->module->names.items[i];
        spirv_id *id = &encoder->values[name->value].id;
        const ir_type *type = encoder->module->values.items[name->value].type;
        /* To spirv-val a name is a use, which a type that is only stored may not have. */
        if (*id && !(type && type->contains & IR_SMALL))
            spirv_name(encoder, *id, name->name);
        *id = 0;
    }
}

static struct spirv_words
assemble(struct encoder *encoder)
{
    enum { HEADER_WORDS = 5, GREATEST_BOUND = 4194303, UNREGISTERED_GENERATOR = 0 };
    if (encoder->id_bound > GREATEST_BOUND)
        report_fatal(encoder->diagnostics, encoder->shader->base.place,
                     "the shader needs more than the %d ids that SPIR-V has", GREATEST_BOUND);
    size_t size = HEADER_WORDS;
    for (enum section section = 0; section < SECTION_BODY; section++)
        size += encoder->sections[section].count;

    struct spirv_words words = {0};
    uint32_t version = encoder->options.version / 10 << 16 | encoder->options.version % 10 << 8;
    VECTOR_RESERVE(encoder->arena, &words, size);
    spirv_append(encoder, &words,
                 WORDS(SpvMagicNumber, version, UNREGISTERED_GENERATOR, encoder->id_bound, 0));
    for (enum section section = 0; section < SECTION_BODY; section++)
        spirv_append(encoder, &words, encoder->sections[section].items,
                     encoder->sections[section].count);
    return words;
}

struct spirv_words
spirv_encode(const ssa_module *module, const struct spirv_options *options,
             struct diagnostics *diagnostics)
{
    struct arena *arena = module->shader->arena;
    struct encoder *encoder = ARENA_NEW(arena, struct encoder);
    encoder->arena = encoder->ids.arena = encoder->instructions.arena = arena;
    encoder->diagnostics = diagnostics;
    encoder->module = module;
    encoder->shader = module->shader;
    encoder->options = *options;
    encoder->values = ARENA_ARRAY(arena, struct encoded, module->values.count);
    encoder->specializations = ARENA_ARRAY(arena, spirv_id, module->shader->variable_count);
    encoder->standard_instructions = 1;
    encoder->first_function = 2;
    encoder->id_bound = encoder->first_function + module->functions.count;
    VECTOR_RESERVE(arena, &encoder->scratch, 1);

    spirv_require(encoder, SpvCapabilityShader);
    spirv_require(encoder, stages[module->shader->stage].capability);
    spirv_import(encoder, encoder->standard_instructions, "GLSL.std.450");
    if (spirv_has_vulkan_model(encoder))
        spirv_require(encoder, SpvCapabilityVulkanMemoryModel);
    spirv_find_referents(encoder);
    encoder->is_specializing = true;
    spirv_encode_values(encoder, 0, module->prologue_end);
    encoder->is_specializing = false;
    spirv_define_references(encoder);
    for (uint32_t i = 0; i < module->functions.count; i++)
        spirv_function(encoder, module->functions.items[i]);
    spirv_require_unstored_small_types(encoder);
    name_values(encoder);
    emit_entry_point(encoder);
    spirv_describe_source(encoder);
    return assemble(encoder);
}
