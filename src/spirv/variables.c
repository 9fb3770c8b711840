/* Variables, and the decorations that their qualifiers become. */
#include "ir/notation.h"
#include "spirv/encoder.h"

static const struct {
    SpvBuiltIn built_in;
    SpvCapability capability;
} system_values[SYSTEM_VALUE_COUNT] = {
#define X(id, name, type, length, built_in, capability, ...) \
    [SYSTEM_VALUE_##id] = {SpvBuiltIn##built_in, SpvCapability##capability},
    IR_SYSTEM_VALUES(X)
#undef X
};

void
spirv_use_system_value(struct encoder *encoder, const ir_qualifiers *qualifiers)
{
    ir_system_value value = qualifiers->system_value;
    glir_stage stage = encoder->shader->stage;
    SpvCapability capability = system_values[value].capability;
    if (value == SYSTEM_VALUE_POINT_SIZE && ir_stage_in(stage, READS_VERTICES))
        capability = stage == GLIR_STAGE_GEOMETRY ? SpvCapabilityGeometryPointSize
                                                  : SpvCapabilityTessellationPointSize;
    if (value == SYSTEM_VALUE_PRIMITIVE_ID && stage == GLIR_STAGE_FRAGMENT)
        capability = SpvCapabilityGeometry;
    if (value >= SYSTEM_VALUE_VERTEX_INDEX && value <= SYSTEM_VALUE_INSTANCE_ID)
        spirv_require_target(encoder, value >= SYSTEM_VALUE_VERTEX_ID, ir_system_value_name(value));
    if (value == SYSTEM_VALUE_VIEW_ID)
        spirv_require_target(encoder, false, "gl_ViewID_OVR");
    if ((value == SYSTEM_VALUE_LAYER || value == SYSTEM_VALUE_VIEWPORT_INDEX) &&
        ir_stage_in(stage, IN_VERTEX | IN_TESSELLATION))
        capability = encoder->options.version < 15 ? SpvCapabilityShaderViewportIndexLayerEXT
                     : value == SYSTEM_VALUE_LAYER ? SpvCapabilityShaderLayer
                                                   : SpvCapabilityShaderViewportIndex;
    if ((value == SYSTEM_VALUE_LAYER || value == SYSTEM_VALUE_VIEWPORT_INDEX) &&
        stage == GLIR_STAGE_MESH)
        capability = SpvCapabilityShader;
    if (qualifiers->flags & IR_FLAG_ARB_BALLOT)
        capability = SpvCapabilitySubgroupBallotKHR;
    spirv_require(encoder, capability);
    if (ir_is_amd_barycentric(value))
        spirv_require_extension(encoder, "SPV_AMD_shader_explicit_vertex_parameter");
    encoder->replaces_depth |= value == SYSTEM_VALUE_FRAG_DEPTH;
    encoder->replaces_stencil |= value == SYSTEM_VALUE_STENCIL_REFERENCE;
}

/* Members after the first four need their capabilities even if nothing uses them. */
static void
declare_system_members(struct encoder *encoder, const ir_type *block)
{
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++) {
        ir_system_value value = field->qualifiers.system_value;
        bool comes_with_stage = value == SYSTEM_VALUE_VIEWPORT_MASK &&
                                encoder->shader->has_property[IR_PROPERTY_NV_MESHES];
        if (value > SYSTEM_VALUE_CULL_DISTANCE && !comes_with_stage)
            spirv_use_system_value(encoder, &field->qualifiers);
    }
}

struct decoration {
    SpvDecoration number;
    SpvCapability capability; /* 0 if the qualifier has no decoration */
};

/* clang-format off */
#define AS_NO_DECORATION {0, 0}
#define AS_DECORATION(name, capability) {SpvDecoration##name, SpvCapability##capability}
#define X(id, name, spirv) AS_##spirv,
static const struct decoration of_flags[IR_FLAG_COUNT] = {IR_FLAGS(X)}, of_layouts[IR_LAYOUT_COUNT] = {IR_LAYOUTS(X)};
#undef X
/* clang-format on */

void
spirv_decorate_by_default(struct encoder *encoder, struct decorated target,
                          const ir_qualifiers *qualifiers, const uint32_t *decoration, size_t count)
{
    if (!ir_is_decorated(qualifiers, decoration[0]))
        spirv_decorate(encoder, target, decoration, count);
}

/* Both mesh pipelines have the decoration for a primitive's own value, each by its capability. */
static void
require_for_flag(struct encoder *encoder, SpvCapability capability)
{
    if (capability != SpvCapabilityMeshShadingEXT)
        spirv_require(encoder, capability);
    else if (encoder->shader->has_property[IR_PROPERTY_NV_MESHES])
        spirv_require(encoder, SpvCapabilityMeshShadingNV);
    else
        spirv_satisfy(encoder, &(ir_needs){.capability = capability, .version = 14},
                      "'perprimitiveEXT'");
}

static void
decorate_flags(struct encoder *encoder, struct decorated target, const ir_qualifiers *qualifiers)
{
    ir_flags flags = qualifiers->flags;
    /* GLSL's memory model has one scope. Vulkan's says all of this at each access. */
    if (spirv_has_vulkan_model(encoder))
        flags &= ~(IR_FLAGS_COHERENT | IR_FLAG_VOLATILE);
    else if (flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE))
        flags |= IR_FLAG_COHERENT;
    if (flags & IR_FLAG_EXPLICIT_INTERPOLATION)
        spirv_require_extension(encoder, "SPV_AMD_shader_explicit_vertex_parameter");
    for (const struct decoration *row = of_flags; flags; flags >>= 1, row++) {
        if (!(flags & 1) || !row->capability)
            continue;
        spirv_decorate_by_default(encoder, target, qualifiers, WORDS(row->number));
        require_for_flag(encoder, row->capability);
    }
}

static void
decorate_layouts(struct encoder *encoder, struct decorated target, const ir_qualifiers *qualifiers)
{
    for (ir_layout layout = 0; qualifiers->layouts_given >> layout; layout++) {
        if (!ir_has_layout(qualifiers, layout) || !of_layouts[layout].capability)
            continue;
        spirv_decorate_by_default(encoder, target, qualifiers,
                                  WORDS(of_layouts[layout].number, qualifiers->layout[layout]));
        if (of_layouts[layout].capability != SpvCapabilityShader)
            spirv_require(encoder, of_layouts[layout].capability);
    }
}

void
spirv_decorate_qualifiers(struct encoder *encoder, struct decorated target,
                          const ir_qualifiers *qualifiers)
{
    if (qualifiers->system_value)
        spirv_decorate_by_default(
            encoder, target, qualifiers,
            WORDS(SpvDecorationBuiltIn, system_values[qualifiers->system_value].built_in));
    if (ir_is_relaxed(qualifiers->precision))
        spirv_decorate_by_default(encoder, target, qualifiers,
                                  WORDS(SpvDecorationRelaxedPrecision));
    decorate_layouts(encoder, target, qualifiers);
    spirv_decorate_by_directives(encoder, target, qualifiers->directives);
    decorate_flags(encoder, target, qualifiers);
}

#define X(id, name, traits, stages, class, ...) {.storage = SpvStorageClass##class, __VA_ARGS__},
static const struct {
    SpvStorageClass storage;
    ir_needs needs;
} modes[IR_MODE_COUNT] = {IR_MODES(X)};
#undef X

static SpvStorageClass
storage_class_of(const struct encoder *encoder, const ir_variable *variable)
{
    if (variable->mode == IR_MODE_FOREIGN)
        return ir_find_directive(variable->qualifiers.directives, IR_DIRECTIVE_STORAGE_CLASS)
            ->arguments->number;
    if (variable->qualifiers.flags & IR_FLAG_TILE_ATTACHMENT && variable->mode == IR_MODE_UNIFORM)
        return SpvStorageClassTileAttachmentQCOM;
    if (ir_is_loose_uniform(variable))
        return variable->type->contains & IR_ANY(ATOMIC_COUNTER) ? SpvStorageClassAtomicCounter
                                                                 : SpvStorageClassUniformConstant;
    bool is_old_buffer = variable->mode == IR_MODE_BUFFER && encoder->options.version < 13 &&
                         !encoder->shader->has_property[IR_PROPERTY_STORAGE_BUFFER_CLASS];
    return is_old_buffer ? SpvStorageClassUniform : modes[variable->mode].storage;
}

/* SPIR-V says so of a helper only from 1.6 on. */
static bool
changes_by_itself(const struct encoder *encoder, const ir_variable *variable)
{
    ir_system_value value = variable->qualifiers.system_value;
    return ir_is_volatile_input(encoder->shader->stage, value) &&
           (value != SYSTEM_VALUE_HELPER_INVOCATION || encoder->options.version >= 16);
}

static bool
has_alias(const ir_shader *shader, const ir_variable *variable)
{
    if (variable->mode != IR_MODE_SHARED_BLOCK)
        return false;
    IR_FOR_EACH_AS (ir_variable, other, &shader->globals) {
        if (other->mode == variable->mode && other != variable)
            return true;
    }
    return false;
}

static void
describe_local(struct encoder *encoder, const ssa_value *value, spirv_id id)
{
    if (value->is_relaxed)
        spirv_decorate_by_default(encoder, (struct decorated){.id = id},
                                  &value->variable->qualifiers,
                                  WORDS(SpvDecorationRelaxedPrecision));
    /* Those of a parameter are on the parameter itself. */
    if (value->variable->qualifiers.directives && value->variable->mode == IR_MODE_LOCAL)
        spirv_decorate_by_directives(encoder, (struct decorated){.id = id},
                                     value->variable->qualifiers.directives);
}

static void
describe_global(struct encoder *encoder, const ssa_value *value, spirv_id id)
{
    const ir_variable *variable = value->variable;
    if (variable->name[0] || ir_mode_has(variable->mode, MODE_RAY_DATA))
        encoder->globals[variable->number] = id;
    ir_qualifiers qualifiers = variable->qualifiers;
    if (!encoder->options.is_for_gl && ir_mode_has(variable->mode, MODE_BOUND)) {
        ir_set_layout(&qualifiers, IR_LAYOUT_SET, qualifiers.layout[IR_LAYOUT_SET]);
        ir_clear_layout(&qualifiers, IR_LAYOUT_LOCATION);
    }
    if (ir_is_reference(ir_without_arrays(variable->type)))
        qualifiers.flags &= ~IR_FLAGS_MEMORY; /* they are about its block */
    if (ir_is_array(variable->type) && ir_is_array(variable->type->element))
        qualifiers.flags &=
            ~IR_FLAG_READONLY; /* it is only a hint, and spirv-val refuses it there */
    if (ir_mode_has(variable->mode, MODE_VARYING) && variable->type->contains & IR_BLOCKS) {
        qualifiers.flags &= ~IR_FLAGS_MESH; /* its members have them */
        declare_system_members(encoder, ir_without_arrays(variable->type));
    }
    spirv_decorate_qualifiers(encoder, (struct decorated){.id = id}, &qualifiers);
    if (qualifiers.system_value)
        spirv_use_system_value(encoder, &qualifiers);
    if (changes_by_itself(encoder, variable) && !spirv_has_vulkan_model(encoder))
        DECORATE(encoder, id, SpvDecorationVolatile);
    if (has_alias(encoder->shader, variable))
        DECORATE(encoder, id, SpvDecorationAliased);
    SpvStorageClass storage = storage_class_of(encoder, variable);
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
        encoder->options.version >= 14)
        spirv_append(encoder, &encoder->interface, &id, 1);
}

static void
count_variable(struct encoder *encoder, bool is_global)
{
    enum { MOST_GLOBALS = 65535, MOST_LOCALS = 524287 };
    if (is_global ? ++encoder->global_count > MOST_GLOBALS : ++encoder->local_count > MOST_LOCALS)
        report_fatal(encoder->diagnostics, CODE_LIMIT, encoder->place,
                     "there are more variables than SPIR-V allows");
}

static void
require_storage(struct encoder *encoder, const ir_variable *variable, SpvStorageClass storage)
{
    if (modes[variable->mode].needs.capability)
        spirv_satisfy(encoder, &modes[variable->mode].needs, "this block");
    if (storage == SpvStorageClassPushConstant)
        spirv_require_target(encoder, false, "push_constant");
    if (variable->qualifiers.flags & IR_FLAG_TILE_ATTACHMENT)
        spirv_require_target(encoder, false, "tile_attachmentQCOM");
    if (storage == SpvStorageClassUniformConstant &&
        !ir_is_bound_alone(ir_without_arrays(variable->type)))
        spirv_require_target(encoder, true, "uniform outside a block");
    if (storage == SpvStorageClassStorageBuffer && encoder->options.version < 13)
        spirv_require_extension(encoder, "SPV_KHR_storage_buffer_storage_class");
    if (variable->qualifiers.flags & IR_FLAG_RUNTIME_SIZE)
        spirv_require_indexing(encoder, variable, false);
    spirv_require_small_storage(encoder, variable->type, storage, variable->mode == IR_MODE_BUFFER);
    if (storage == SpvStorageClassAtomicCounter) {
        spirv_require(encoder, SpvCapabilityAtomicStorage);
        encoder->has_counters = true;
    }
}

static spirv_id
initial_value(struct encoder *encoder, const ssa_value *variable, struct type_variant variant)
{
    const ssa_value *initial = variable->operand_count ? operand_value(encoder, variable, 0) : NULL;
    if (initial && variant.is_loose_uniform)
        return spirv_constant_variant(encoder, initial->type, initial->constant, variant);
    return initial ? operand_id(encoder, variable, 0) : 0;
}

ir_flags
spirv_flags_of(const ir_variable *variable)
{
    bool is_resource = variable->type->contains & (IR_OPAQUES | IR_BLOCKS);
    return is_resource ? variable->qualifiers.flags : 0;
}

struct encoded
spirv_variable(struct encoder *encoder, const ssa_value *value)
{
    const ir_variable *variable = value->variable;
    struct encoded pointer = {.storage = storage_class_of(encoder, variable),
                              .variant.format = value->format,
                              .flags =
                                  spirv_flags_of(variable) |
                                  (changes_by_itself(encoder, variable) ? IR_FLAG_VOLATILE : 0)};
    if (variable->mode == IR_MODE_ADDRESSED || ir_mode_has(variable->mode, MODE_HEAP))
        return pointer;
    bool is_global = pointer.storage != SpvStorageClassFunction;
    count_variable(encoder, is_global);
    require_storage(encoder, variable, pointer.storage);
    pointer.variant.is_loose_uniform = pointer.storage == SpvStorageClassUniformConstant;
    pointer.variant.is_buffer_block =
        variable->mode == IR_MODE_BUFFER && pointer.storage == SpvStorageClassUniform;

    spirv_id type = spirv_pointer_type(encoder, pointer.storage,
                                       spirv_type_variant(encoder, value->type, pointer.variant));
    const uint32_t operands[] = {pointer.storage, initial_value(encoder, value, pointer.variant)};
    pointer.id = spirv_define(encoder, is_global ? SECTION_GLOBALS : SECTION_FUNCTIONS,
                              SpvOpVariable, type, operands, 1 + value->operand_count);
    encoder->variable_of_mode[variable->mode] = pointer.id;
    spirv_describe_aliasing(encoder, pointer.id, value);
    if (variable->name[0] || ir_mode_has(variable->mode, MODE_INTERFACE | MODE_COMMON))
        spirv_name(encoder, pointer.id, variable->name);
    (is_global ? describe_global : describe_local)(encoder, value, pointer.id);
    return pointer;
}
