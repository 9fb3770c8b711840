/*
 * What Vulkan and OpenGL ask of a module's interface. The checker and the linker see to all of it
 * for GLSL, but IR text may have been written by hand.
 */
#include "ir/rays.h"
#include "ir/texture.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

/* A global, or a member of its block. */
struct declaration {
    const ir_shader *shader;
    const ir_variable *variable;
    const ir_qualifiers *qualifiers;
    const ir_type *type; /* for one vertex */
    bool is_member;
};

static bool
is_in(const struct declaration *declaration, ir_mode mode, ir_stages stages)
{
    return declaration->variable->mode == mode && stages & BIT(declaration->shader->stage);
}

static bool
is_varying(const struct declaration *declaration)
{
    return ir_mode_has(declaration->variable->mode, MODE_VARYING);
}

static ir_flags
allowed_mesh_flags(const struct declaration *declaration)
{
    if (is_in(declaration, IR_MODE_OUTPUT, IN_TASK) || is_in(declaration, IR_MODE_INPUT, IN_MESH))
        return declaration->variable->type->contains & IR_BLOCKS &&
                       !declaration->qualifiers->system_value
                   ? declaration->variable->qualifiers.flags & IR_FLAG_PER_TASK
                   : 0;
    if (is_in(declaration, IR_MODE_OUTPUT, IN_MESH))
        return IR_FLAG_PER_PRIMITIVE | IR_FLAG_PER_VIEW;
    return is_in(declaration, IR_MODE_INPUT, IN_FRAGMENT) && !declaration->qualifiers->system_value
               ? IR_FLAG_PER_PRIMITIVE
               : 0;
}

#define VENDORS_FLAGS                                                              \
    (IR_FLAG_PASSTHROUGH | IR_FLAG_VIEWPORT_RELATIVE | IR_FLAG_OVERRIDE_COVERAGE | \
     IR_FLAG_TILE_ATTACHMENT | IR_FLAGS_FILTER)

static bool
is_output(const struct declaration *declaration, ir_system_value value)
{
    return declaration->qualifiers->system_value == value &&
           is_in(declaration, IR_MODE_OUTPUT, IN_GL);
}

static ir_flags
allowed_vendors_flags(const struct declaration *declaration)
{
    const bool *has = declaration->shader->has_property;
    bool is_bound = ir_is_loose_uniform(declaration->variable),
         is_descriptor = is_bound || declaration->variable->mode == IR_MODE_HEAP_DESCRIPTOR;
    return (is_in(declaration, IR_MODE_INPUT, IN_GEOMETRY) ? IR_FLAG_PASSTHROUGH : 0) |
           (is_output(declaration, SYSTEM_VALUE_LAYER) ? IR_FLAG_VIEWPORT_RELATIVE : 0) |
           (is_output(declaration, SYSTEM_VALUE_SAMPLE_MASK) ? IR_FLAG_OVERRIDE_COVERAGE : 0) |
           (is_bound && has[IR_PROPERTY_TILE_ATTACHMENTS] &&
                    ir_can_be_tile_attachment(declaration->type)
                ? IR_FLAG_TILE_ATTACHMENT
                : 0) |
           (is_descriptor && has[IR_PROPERTY_IMAGE_PROCESSING] ? IR_FLAGS_FILTER : 0);
}

static ir_flags
allowed_flags(const struct declaration *declaration)
{
    const ir_flags decorations = IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH | IR_FLAG_INVARIANT |
                                 IR_FLAGS_MEMORY | IR_FLAG_PER_VERTEX | IR_FLAGS_MESH |
                                 VENDORS_FLAGS;
    bool is_interpolated = is_in(declaration, IR_MODE_INPUT, READS_VERTICES | IN_FRAGMENT) ||
                           is_in(declaration, IR_MODE_OUTPUT, BEFORE_RASTER | IN_MESH);
    bool has_patches = is_in(declaration, IR_MODE_INPUT, IN_TESS_EVALUATION) ||
                       is_in(declaration, IR_MODE_OUTPUT, IN_TESS_CONTROL);
    const ir_type *inner = ir_without_arrays(declaration->type);
    bool is_memory = ir_mode_is_buffer(declaration->variable->mode) ||
                     declaration->variable->mode == IR_MODE_SHADER_RECORD ||
                     ir_is_opaque_memory(inner) || ir_is_reference(inner);
    bool has_corners = is_in(declaration, IR_MODE_INPUT, IN_FRAGMENT) && !declaration->is_member &&
                       !declaration->qualifiers->system_value;
    return ~decorations | allowed_mesh_flags(declaration) | allowed_vendors_flags(declaration) |
           (has_corners ? IR_FLAG_PER_VERTEX : 0U) |
           (is_interpolated ? IR_FLAGS_INTERPOLATION : 0U) | (has_patches ? IR_FLAG_PATCH : 0U) |
           (is_varying(declaration) ? IR_FLAG_INVARIANT : 0U) | (is_memory ? IR_FLAGS_MEMORY : 0U) |
           IR_FLAG_NONPRIVATE | IR_FLAG_NONTEMPORAL |
           (declaration->variable->mode == IR_MODE_SHARED_BLOCK
                ? IR_FLAGS_COHERENT | IR_FLAG_VOLATILE
                : 0U);
}

static bool
allows_layout(const struct declaration *declaration, ir_layout layout)
{
    const ir_variable *variable = declaration->variable;
    const ir_type *inner = ir_without_arrays(declaration->type);
    bool is_task_memory = variable->qualifiers.flags & IR_FLAG_PER_TASK;
    switch (layout) {
    case IR_LAYOUT_LOCATION:
        return !declaration->qualifiers->system_value && !is_task_memory;
    case IR_LAYOUT_COMPONENT:
    case IR_LAYOUT_INDEX:
        return !declaration->qualifiers->system_value && inner->class_bits & IR_GENTYPES;
    case IR_LAYOUT_SET:
    case IR_LAYOUT_BINDING:
        return !declaration->is_member && ir_mode_has(variable->mode, MODE_BOUND);
    case IR_LAYOUT_OFFSET:
        return declaration->is_member ? !is_varying(declaration) || is_task_memory
                                      : ir_is_counter(inner);
    case IR_LAYOUT_INPUT_ATTACHMENT:
        return inner->kind == IR_TYPE_SUBPASS;
    case IR_LAYOUT_STRIDE:
        return !declaration->is_member && ir_mode_has(variable->mode, MODE_HEAP);
    case IR_LAYOUT_CONSTANT_ID:
        return true;
    case IR_LAYOUT_BANK:
    case IR_LAYOUT_MEMBER_OFFSET:
        return !declaration->is_member && variable->mode == IR_MODE_PUSH_CONSTANT;
    case IR_LAYOUT_SECONDARY_VIEW_OFFSET:
        return is_output(declaration, SYSTEM_VALUE_LAYER);
    case IR_LAYOUT_STREAM:
        return is_in(declaration, IR_MODE_OUTPUT, IN_GEOMETRY);
    case IR_LAYOUT_XFB_BUFFER:
    case IR_LAYOUT_XFB_OFFSET:
    case IR_LAYOUT_XFB_STRIDE:
        return is_in(declaration, IR_MODE_OUTPUT, BEFORE_RASTER);
    case IR_LAYOUT_COUNT:
        break;
    }
    return false;
}

/* Its name in IR text, or NULL. */
static const char *
stray_qualifier(const struct declaration *declaration)
{
    ir_flags stray = declaration->qualifiers->flags & ~allowed_flags(declaration);
    for (unsigned bit = 0; stray; bit++) {
        if (stray & IR_FLAG_AT(bit))
            return ir_flag_name(bit);
    }
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++) {
        if (ir_has_layout(declaration->qualifiers, layout) && !allows_layout(declaration, layout))
            return ir_layout_name(layout);
    }
    return NULL;
}

static const char *
format_fault(const struct declaration *declaration)
{
    const ir_type *inner = ir_without_arrays(declaration->type);
    ir_image_format format = declaration->qualifiers->format;
    return !format ||
                   (inner->kind == IR_TYPE_IMAGE && inner->sampled == ir_image_format_base(format))
               ? NULL
               : "the format does not suit the type";
}

static const char *
component_fault(const struct declaration *declaration)
{
    const ir_type *inner = ir_without_arrays(declaration->type);
    uint64_t first = declaration->qualifiers->layout[IR_LAYOUT_COMPONENT],
             width = ir_is_wide(inner) ? 2 : 1;
    return ir_has_layout(declaration->qualifiers, IR_LAYOUT_COMPONENT) &&
                   (first % width || first + inner->components * width > 4)
               ? "it does not fit into its location from that component on"
               : NULL;
}

/* Of the system values that a mesh shader writes. */
static bool
belongs_to_primitive(ir_system_value value)
{
    return value > SYSTEM_VALUE_CULL_DISTANCE && !ir_is_mesh_index(value) &&
           value != SYSTEM_VALUE_PRIMITIVE_COUNT &&
           (value < SYSTEM_VALUE_VIEW_POSITION || value > SYSTEM_VALUE_VIEW_CULL_DISTANCE);
}

static const char *
varying_fault(const struct declaration *declaration)
{
    ir_system_value value = declaration->qualifiers->system_value;
    const ir_system_value_info *info = &ir_system_value_infos[value];
    ir_flags flags = declaration->qualifiers->flags | declaration->variable->qualifiers.flags;
    if (value && !is_in(declaration, IR_MODE_INPUT, info->input_stages) &&
        !is_in(declaration, IR_MODE_OUTPUT, info->output_stages))
        return "this stage has no such system value";
    if (value && is_in(declaration, IR_MODE_OUTPUT, IN_MESH) &&
        (belongs_to_primitive(value)
             ? !(declaration->variable->qualifiers.flags & IR_FLAG_PER_PRIMITIVE)
             : flags & IR_FLAG_PER_PRIMITIVE))
        return "a system value of a mesh is :per_primitive if it belongs to a primitive, and only "
               "then";
    if (flags & IR_FLAG_PER_VERTEX && declaration->variable->type->length > 3)
        return "a primitive has three vertices at most";
    if (ir_is_block(ir_without_arrays(declaration->type)))
        return NULL;
    if (!value && !(flags & IR_FLAG_PER_TASK) &&
        (!ir_stage_in(declaration->shader->stage, WITH_VARYINGS) ||
         is_in(declaration, IR_MODE_INPUT, IN_MESH)))
        return arena_format(
            declaration->shader->arena, "%s has no %ss but system values",
            ir_describe_stages(declaration->shader->arena, BIT(declaration->shader->stage)),
            ir_mode_name(declaration->variable->mode));
    if (!value && declaration->type->contains & (IR_BOOLS | IR_REFERENCES))
        return "an input or an output cannot have this type";
    if (is_in(declaration, IR_MODE_INPUT, IN_FRAGMENT) && !(flags & IR_FLAGS_UNINTERPOLATED) &&
        declaration->type->contains & (IR_INTEGERS | IR_DOUBLES))
        return "an input of this type must be :flat";
    if (declaration->qualifiers->layout[IR_LAYOUT_INDEX] > 1)
        return "an index is 0 or 1";
    return component_fault(declaration);
}

static const char *
declaration_fault(const struct declaration *declaration)
{
    const char *stray = stray_qualifier(declaration);
    if (stray)
        return arena_format(declaration->shader->arena, "it cannot have :%s", stray);
    const char *fault = format_fault(declaration);
    return !fault && is_varying(declaration) ? varying_fault(declaration) : fault;
}

static const char *
members_fault(struct declaration whole, const ir_type *block)
{
    const ir_qualifiers *first = &block->fields[0].qualifiers;
    bool has_location = ir_has_layout(whole.qualifiers, IR_LAYOUT_LOCATION);
    if (whole.qualifiers->system_value || (first->system_value && has_location))
        return "a block is no system value, and one of system values has no location";
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++) {
        bool is_located = ir_has_layout(&field->qualifiers, IR_LAYOUT_LOCATION);
        if (!field->qualifiers.system_value != !first->system_value)
            return "either all members are system values, or none";
        if (whole.qualifiers->flags & ~field->qualifiers.flags & IR_FLAGS_MESH)
            return "each member of a :per_primitive or :per_task block must say so too";
        if (is_located != ir_has_layout(first, IR_LAYOUT_LOCATION) || (is_located && has_location))
            return "either the block has a location, or each member";
        const char *fault = declaration_fault(&(struct declaration){
            whole.shader, whole.variable, &field->qualifiers, field->type, true});
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *
resource_fault(const struct declaration *declaration, bool is_for_vulkan)
{
    const ir_type *type = declaration->type;
    ir_mode mode = declaration->variable->mode;
    if (!is_in(declaration, mode, ir_mode_infos[mode].stages))
        return "this stage has no variables of this mode";
    if (mode == IR_MODE_PUSH_CONSTANT && ir_is_array(type))
        return "push constants cannot be an array";
    if ((mode == IR_MODE_SHARED_BLOCK || mode == IR_MODE_SHADER_RECORD) && ir_is_array(type))
        return "a shared block or a shader record cannot be an array";
    if (ir_mode_has(mode, MODE_RAY_DATA) &&
        ir_rival_ray_data(declaration->shader, mode, declaration->qualifiers))
        return "its location is taken";
    if (is_for_vulkan && type->contains & (IR_OPAQUES | IR_BLOCKS) & ~IR_RAY_OBJECTS &&
        !is_varying(declaration) && ir_is_array(type) && ir_is_array(type->element))
        return "Vulkan has no arrays of arrays of resources";
    if (ir_without_arrays(type)->kind == IR_TYPE_SUBPASS &&
        !((is_in(declaration, IR_MODE_UNIFORM, IN_FRAGMENT) ||
           is_in(declaration, IR_MODE_HEAP_DESCRIPTOR, IN_FRAGMENT)) &&
          (!ir_is_array(type) ||
           ir_has_layout(declaration->qualifiers, IR_LAYOUT_INPUT_ATTACHMENT))))
        return "a subpass input needs a fragment shader, and an array of them an "
               ":input_attachment_index";
    if (mode == IR_MODE_TILE_IMAGE && !ir_has_layout(declaration->qualifiers, IR_LAYOUT_LOCATION))
        return "a tile image needs a :location";
    return NULL;
}

static const char *
mesh_size_fault(const struct declaration *declaration)
{
    const ir_variable *variable = declaration->variable;
    if (!is_in(declaration, IR_MODE_OUTPUT, IN_MESH) || declaration->type == variable->type)
        return NULL;
    uint32_t count = ir_arrayed_by(declaration->shader, variable).count;
    return count && variable->type->length && variable->type->length != count
               ? "its size is not what :max_vertices or :max_primitives asks for"
               : NULL;
}

static const char *
global_fault(const ir_shader *shader, const ir_variable *variable, bool is_for_vulkan)
{
    struct declaration whole = {shader, variable, &variable->qualifiers,
                                ir_type_for_one_vertex(shader->stage, variable), false};
    const ir_type *inner = ir_without_arrays(variable->type);
    const char *fault = declaration_fault(&whole);
    fault = fault ? fault : resource_fault(&whole, is_for_vulkan);
    fault = fault ? fault : mesh_size_fault(&whole);
    return !fault && ir_is_block(inner) ? members_fault(whole, inner) : fault;
}

/* VUID-StandaloneSpirv-OpEntryPoint-09658 and 09659. `is_declared` is for the variable's mode. */
static const char *
repetition_fault(const ir_variable *variable, bool is_declared[SYSTEM_VALUE_COUNT])
{
    const ir_type *inner = ir_without_arrays(variable->type);
    for (uint32_t i = 0; i < (ir_is_block(inner) ? inner->length : 1); i++) {
        ir_system_value value =
            (ir_is_block(inner) ? inner->fields[i].qualifiers : variable->qualifiers).system_value;
        if (value && is_declared[value])
            return "its system value is declared twice";
        is_declared[value] = true;
    }
    return NULL;
}

static const char *
property_fault(const ir_shader *shader)
{
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (shader->has_property[property] &&
            ir_rival_of(shader, property, shader->properties[property]) != IR_PROPERTY_COUNT)
            return "two of its properties exclude each other";
    }
    return NULL;
}

bool
ir_validate_interface(const ir_shader *shader, bool is_for_vulkan, struct diagnostics *diagnostics)
{
    const char *fault = property_fault(shader);
    const ir_instruction *culprit = &shader->base;
    bool is_taken[IR_MODE_COUNT] = {0}, is_declared[2][SYSTEM_VALUE_COUNT] = {0};
    for (const ir_instruction *node = shader->globals.first; node && !fault; node = node->next) {
        ir_mode mode = ir_as_variable(node)->mode;
        fault = is_taken[mode] && !ir_has_layout(&ir_as_variable(node)->qualifiers, IR_LAYOUT_BANK)
                    ? "a shader has one variable of this mode at most"
                    : global_fault(shader, ir_as_variable(node), is_for_vulkan);
        if (!fault)
            fault = repetition_fault(ir_as_variable(node), is_declared[mode == IR_MODE_OUTPUT]);
        is_taken[mode] = ir_mode_has(mode, MODE_SINGLE);
        culprit = node;
    }
    if (fault)
        report_error(diagnostics, CODE_INVALID_IR, culprit->place, "invalid IR: %s: %s",
                     ir_kind_infos[culprit->kind].name, fault);
    return !fault;
}
