/*
 * The module as a whole. The code comes first, since it decides which capabilities, interface
 * variables and execution modes there are. Then the entry point is described, and the sections are
 * joined in the order that SPIR-V 1.6, 2.4 lays down.
 */
#include "ir/notation.h"
#include "spirv/encoder.h"

/* clang-format off */
#define X(id, name, ending, description, macro, traits, feature, model, ...) \
    [GLIR_STAGE_##id] = {SpvExecutionModel##model, __VA_ARGS__},
static const struct {
    SpvExecutionModel model;
    ir_needs needs;
} stages[IR_STAGE_END] = {IR_STAGES(X)};
#undef X

#define AS_NO_MODE .operand_count = 0
#define AS_ONLY_NEEDING(...) .operand_count = 0, __VA_ARGS__
#define AS_MODE(name) .mode = SpvExecutionMode##name, .operand_count = 2
#define AS_MODE_WITH_VALUE(name) .mode = SpvExecutionMode##name, .operand_count = 3
#define AS_MODE_NEEDING(name, ...) AS_MODE(name), __VA_ARGS__
#define AS_MODE_IF_USED(name, ...) AS_MODE_NEEDING(name, __VA_ARGS__), .waits = true
#define X(id, name, group, stages, spirv, glsl) {AS_##spirv},
static const struct {
    SpvExecutionMode mode;
    uint8_t operand_count;
    bool waits;
    ir_needs needs;
} modes[IR_PROPERTY_COUNT] = {IR_PROPERTIES(X)};
#undef X
/* clang-format on */

/* What the shader says in SPIR-V's own terms takes the place of what glir would. */
static void
emit_mode(struct encoder *encoder, const uint32_t *operands, size_t count)
{
    const ir_directive *own = encoder->shader->directives;
    if (own &&
        (ir_has_directive(own, IR_DIRECTIVE_EXECUTION_MODE, operands[1]) ||
         (operands[1] == SpvExecutionModeLocalSize &&
          ir_has_directive(own, IR_DIRECTIVE_EXECUTION_MODE_ID, SpvExecutionModeLocalSizeId))))
        return;
    spirv_emit(encoder, SECTION_ENTRY, SpvOpExecutionMode, operands, count);
}

#define EMIT_MODE(encoder, ...) emit_mode(encoder, WORDS((encoder)->first_function, __VA_ARGS__))

static uint32_t
at_least_one(const ir_shader *shader, ir_property property)
{
    return MAX(shader->properties[property], 1);
}

static void
emit_mode_of(struct encoder *encoder, ir_property property)
{
    const uint32_t operands[] = {encoder->first_function, modes[property].mode,
                                 encoder->shader->properties[property]};
    if (modes[property].operand_count)
        emit_mode(encoder, operands, modes[property].operand_count);
    if (encoder->shader->property_places[property])
        encoder->place = encoder->shader->property_places[property];
    spirv_satisfy(encoder, &modes[property].needs, ir_property_infos[property].name);
}

/* The member of the default's group that the shader has, or else the default. */
static ir_property
given_or(const struct encoder *encoder, ir_property by_default)
{
    ir_property given = ir_given_in_group(encoder->shader, ir_property_infos[by_default].group);
    return given == IR_PROPERTY_COUNT ? by_default : given;
}

static void
emit_fragment_modes(struct encoder *encoder)
{
    const bool *has = encoder->shader->has_property;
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
        emit_mode_of(encoder, given_or(encoder, IR_PROPERTY_PIXEL_INTERLOCK_ORDERED));
}

/* GL_QCOM_tile_shading, 4.4.1: a shading rate takes the place of the size. */
static void
emit_workgroup_size(struct encoder *encoder)
{
    const ir_shader *shader = encoder->shader;
    bool has_rate = ir_given_in_group(shader, IR_GROUP_TILE_RATE) != IR_PROPERTY_COUNT;
    ir_property x = has_rate ? IR_PROPERTY_TILE_RATE_X : IR_PROPERTY_LOCAL_SIZE_X;
    if (has_rate)
        spirv_require(encoder, SpvCapabilityTileShadingQCOM);
    EMIT_MODE(encoder, has_rate ? SpvExecutionModeTileShadingRateQCOM : SpvExecutionModeLocalSize,
              at_least_one(shader, x), at_least_one(shader, x + 1), at_least_one(shader, x + 2));
}

/* SPIR-V wants these said even where GLSL has a default. */
static void
emit_default_modes(struct encoder *encoder)
{
    static const ir_property of_tessellator[] = {IR_PROPERTY_EQUAL_SPACING, IR_PROPERTY_CCW};
    const ir_shader *shader = encoder->shader;
    for (size_t i = 0; shader->stage == GLIR_STAGE_TESS_EVALUATION && i < COUNT_OF(of_tessellator);
         i++) {
        if (given_or(encoder, of_tessellator[i]) == of_tessellator[i])
            emit_mode_of(encoder, of_tessellator[i]);
    }
    if (shader->stage == GLIR_STAGE_GEOMETRY)
        EMIT_MODE(encoder, SpvExecutionModeInvocations,
                  at_least_one(shader, IR_PROPERTY_INVOCATIONS));
    if (ir_stage_in(shader->stage, WITH_WORKGROUPS))
        emit_workgroup_size(encoder);
}

static void
emit_modes(struct encoder *encoder)
{
    emit_default_modes(encoder);
    if (encoder->shader->stage == GLIR_STAGE_FRAGMENT)
        emit_fragment_modes(encoder);
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (encoder->shader->has_property[property] &&
            (modes[property].operand_count || modes[property].needs.capability) &&
            !modes[property].waits)
            emit_mode_of(encoder, property);
    }
}

static SpvExecutionModel
execution_model(const ir_shader *shader)
{
    if (!shader->has_property[IR_PROPERTY_NV_MESHES] || shader->stage == GLIR_STAGE_FRAGMENT)
        return stages[shader->stage].model;
    return shader->stage == GLIR_STAGE_TASK ? SpvExecutionModelTaskNV : SpvExecutionModelMeshNV;
}

static void
require_stage(struct encoder *encoder, glir_stage stage)
{
    encoder->place = encoder->shader->base.place;
    if (!ir_stage_in(stage, IN_GL) && !encoder->shader->has_property[IR_PROPERTY_NV_MESHES])
        spirv_require_target(encoder, false, ir_stage_name(stage));
    spirv_require(encoder, SpvCapabilityShader);
    if (encoder->shader->has_property[IR_PROPERTY_NV_RAY_TRACING])
        spirv_require(encoder, SpvCapabilityRayTracingNV);
    else if (execution_model(encoder->shader) != stages[stage].model)
        spirv_require(encoder, SpvCapabilityMeshShadingNV);
    else
        spirv_satisfy(encoder, &stages[stage].needs, "this stage");
}

/* Declared first, a capability does not bring the name of the extension that others share. */
static void
require_by_nvidias_name(struct encoder *encoder, ir_property property, SpvCapability capability,
                        const char *extension)
{
    if (!encoder->shader->has_property[property])
        return;
    spirv_emit(encoder, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
    spirv_require_extension(encoder, extension);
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

    spirv_push(encoder, execution_model(shader));
    spirv_push(encoder, encoder->first_function);
    spirv_push_string(encoder, encoder->options.entry_name ? encoder->options.entry_name : "main");
    spirv_append(encoder, &encoder->scratch, encoder->interface.items, encoder->interface.count);
    spirv_emit_pushed(encoder, SECTION_ENTRY, SpvOpEntryPoint, 0);
    emit_modes(encoder);
    spirv_emit_shader_directives(encoder);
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
        report_fatal(encoder->diagnostics, CODE_LIMIT, encoder->shader->base.place,
                     "the shader needs more than the %d ids that SPIR-V has", GREATEST_BOUND);
    size_t size = HEADER_WORDS;
    for (enum section section = 0; section < SECTION_BODY; section++)
        size += encoder->sections[section].count;

    arena_release(encoder->arena, encoder->values);
    arena_release(encoder->arena, encoder->sections[SECTION_BODY].items);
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
    encoder->globals = ARENA_ARRAY(arena, spirv_id, module->shader->variable_count);
    encoder->standard_instructions = 1;
    encoder->first_function = 2;
    encoder->id_bound = encoder->first_function + module->functions.count;
    VECTOR_RESERVE(arena, &encoder->scratch, 1);

    require_stage(encoder, module->shader->stage);
    spirv_import(encoder, encoder->standard_instructions, "GLSL.std.450");
    if (spirv_has_vulkan_model(encoder))
        spirv_require(encoder, SpvCapabilityVulkanMemoryModel);
    require_by_nvidias_name(encoder, IR_PROPERTY_NV_BARYCENTRICS,
                            SpvCapabilityFragmentBarycentricKHR,
                            "SPV_NV_fragment_shader_barycentric");
    require_by_nvidias_name(encoder, IR_PROPERTY_NV_SHADING_RATE, SpvCapabilityFragmentDensityEXT,
                            "SPV_NV_shading_rate");
    spirv_find_referents(encoder);
    encoder->is_specializing = true;
    spirv_encode_values(encoder, 0, module->prologue_end);
    encoder->is_specializing = false;
    spirv_define_references(encoder);
    if (options->has_variables)
        spirv_begin_debug_info(encoder);
    for (uint32_t i = 0; i < module->functions.count; i++)
        spirv_function(encoder, module->functions.items[i]);
    if (options->has_variables)
        spirv_describe_globals(encoder);
    spirv_require_unstored_small_types(encoder);
    name_values(encoder);
    emit_entry_point(encoder);
    if (options->lacks_names)
        encoder->sections[SECTION_NAMES].count = 0;
    else
        spirv_describe_source(encoder);
    return assemble(encoder);
}
