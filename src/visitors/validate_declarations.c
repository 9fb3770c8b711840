/* Whether each variable, and what the shader says of itself, makes sense on its own. */
#include "ir/directive.h"
#include "ir/layout.h"
#include "ir/minifloats.h"
#include "ir/parametric.h"
#include "ir/specialization.h"
#include "visitors/validate.h"

RARE_FILE

static const char *
offsets_fault(const ir_shader *shader, const ir_type *block)
{
    const ir_field **sorted = ir_fields_by_offset(shader->arena, block);
    for (uint32_t i = 0; i < block->length; i++) {
        const ir_qualifiers *qualifiers = &sorted[i]->qualifiers;
        uint32_t offset = qualifiers->layout[IR_LAYOUT_OFFSET];
        if (!ir_has_layout(qualifiers, IR_LAYOUT_OFFSET) ||
            (offset % ir_field_extent(block, sorted[i]).alignment &&
             offset % ir_relaxed_alignment(block, sorted[i], offset)))
            return "each member needs an aligned offset";
        if (i > 0 && ir_fields_overlap(block, sorted[i - 1], sorted[i]))
            return "two members overlap";
    }
    return NULL;
}

static const char *
block_fault(const ir_shader *shader, const ir_type *block, bool is_in_buffer)
{
    if ((block->packing != IR_PACKING_NONE) != is_in_buffer)
        return "a block has a packing if it lies in a buffer, and only then";
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++) {
        const ir_type *type = ir_type_for_one_view(field->type, &field->qualifiers);
        if (!ir_can_store(shader, ir_is_unsized(type) ? type->element : type))
            return "a block cannot have a member of this type";
        if (ir_is_ballot_value(field->qualifiers.system_value))
            return "this system value cannot be a member";
    }
    return is_in_buffer ? offsets_fault(shader, block) : NULL;
}

static bool
suits_system_value(const ir_type *type, ir_system_value value)
{
    const ir_system_value_info *info = &ir_system_value_infos[value];
    const ir_type *element = ir_type_named(info->type);
    if (info->length == 0)
        return type == element;
    return ir_is_array(type) && type->element == element &&
           (info->length == IR_ANY_LENGTH || type->length == (uint32_t)info->length);
}

/* For a variable, or for a member of its block. */
static const char *
qualifiers_fault(glir_stage stage, ir_mode mode, const ir_qualifiers *qualifiers,
                 const ir_type *type)
{
    bool is_varying = ir_mode_has(mode, MODE_VARYING);
    ir_system_value value = qualifiers->system_value;
    if (value &&
        (value == SYSTEM_VALUE_WORKGROUP_SIZE ? mode != IR_MODE_SPECIALIZATION : !is_varying))
        return "this system value cannot have this mode";
    if (qualifiers->flags & IR_FLAG_PER_VIEW
            ? !ir_is_array(type) || !type->length || (value && !ir_is_view_value(value))
            : ir_is_view_value(value))
        return "only what has a value for each view is :per_view, and that is an array";
    if (value && !suits_system_value(ir_type_for_one_view(type, qualifiers), value))
        return "this system value has another type";
    if (ir_is_ballot_value(value) ? mode != IR_MODE_INPUT : qualifiers->flags & IR_FLAG_ARB_BALLOT)
        return "the values of a ballot are inputs, and nothing else is :arb_ballot";
    bool is_loose_uniform = mode == IR_MODE_UNIFORM && !(type->contains & IR_BLOCKS);
    if (!is_varying && mode != IR_MODE_FOREIGN &&
        ((ir_has_layout(qualifiers, IR_LAYOUT_LOCATION) && !is_loose_uniform &&
          mode != IR_MODE_TILE_IMAGE && !ir_mode_has(mode, MODE_RAY_DATA)) ||
         ir_has_layout(qualifiers, IR_LAYOUT_COMPONENT)))
        return "only an input or an output, a tile image, what a ray hands on or a loose uniform "
               "has a location";
    if (ir_has_layout(qualifiers, IR_LAYOUT_INDEX) &&
        (stage != GLIR_STAGE_FRAGMENT || mode != IR_MODE_OUTPUT))
        return "only the output of a fragment shader has an index";
    if (ir_has_layout(qualifiers, IR_LAYOUT_CONSTANT_ID) && mode != IR_MODE_SPECIALIZATION)
        return "only a specialization has a constant_id";
    if (qualifiers->flags & IR_FLAG_PATCH && !ir_stage_in(stage, IN_TESSELLATION))
        return "only tessellation has patches";
    return NULL;
}

static const char *
interface_fault(const ir_shader *shader, const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    const char *fault = qualifiers_fault(shader->stage, variable->mode, &variable->qualifiers,
                                         ir_type_for_one_vertex(shader->stage, variable));
    for (uint32_t i = 0; !fault && ir_is_block(inner) && i < inner->length; i++)
        fault = qualifiers_fault(shader->stage, variable->mode, &inner->fields[i].qualifiers,
                                 inner->fields[i].type);
    return fault;
}

static const char *
mode_fault(const ir_variable *variable)
{
    const ir_type *type = variable->type;
    ir_mode mode = variable->mode;
    if (mode == IR_MODE_ADDRESSED &&
        !(ir_is_unsized(type) && ir_is_block(type->element) && type->element->reference))
        return "it needs an array without a size, of a block that has a reference";
    if (ir_mode_has(mode, MODE_HEAP) && (!ir_is_array(type) || ir_is_array(type->element)))
        return "what is in a heap is an array, of one dimension";
    if ((mode == IR_MODE_RESOURCE_HEAP || mode == IR_MODE_SAMPLER_HEAP) &&
        variable->qualifiers.layout[IR_LAYOUT_STRIDE] != 1)
        return "data in a heap has :descriptor_stride 1";
    if (variable->qualifiers.flags & IR_FLAG_RUNTIME_SIZE &&
        !ir_mode_has(mode, MODE_BOUND | MODE_HEAP))
        return "only an array of resources has :runtime_size";
    if ((mode == IR_MODE_FOREIGN) !=
        (ir_find_directive(variable->qualifiers.directives, IR_DIRECTIVE_STORAGE_CLASS) != NULL))
        return "a foreign variable has a storage class, and no other does";
    bool can_be_zeroed =
        !variable->initializer && ir_has_constants(type) && ir_mode_has(mode, MODE_ZEROABLE);
    return variable->qualifiers.flags & IR_FLAG_ZEROED && !can_be_zeroed
               ? "this variable cannot be :zeroed"
               : NULL;
}

static const char *
variable_type_fault(const ir_shader *shader, const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    const ir_type *sized = ir_is_unsized(variable->type) ? variable->type->element : variable->type;
    ir_mode mode = variable->mode;

    bool is_in_buffer = ir_mode_has(mode, MODE_LAID_OUT);
    if (ir_is_unsized(sized) || (ir_mode_has(mode, MODE_PARAMETER) && sized != variable->type))
        return "it needs a size";
    if (ir_is_block(inner))
        return is_in_buffer || ir_mode_has(mode, MODE_VARYING)
                   ? block_fault(shader, inner,
                                 is_in_buffer || variable->qualifiers.flags & IR_FLAG_PER_TASK)
                   : "a block cannot have this mode";
    if (mode != IR_MODE_PARAMETER_IN &&
        (mode == IR_MODE_TILE_IMAGE || inner->contains & IR_ANY(ATTACHMENT)))
        return mode == IR_MODE_TILE_IMAGE && inner->kind == IR_TYPE_ATTACHMENT
                   ? NULL
                   : "a tile image is an attachment, and nothing else is";
    if (inner->contains & IR_RAY_OBJECTS)
        return ir_is_opaque(inner) && (mode == IR_MODE_LOCAL || mode == IR_MODE_PRIVATE ||
                                       mode == IR_MODE_PARAMETER_IN)
                   ? NULL
                   : "a ray query or a hit object cannot be here";
    if (mode == IR_MODE_HEAP_DESCRIPTOR)
        return inner->class_bits & IR_DESCRIPTORS ? NULL : "a heap has no descriptors of this type";
    if (mode == IR_MODE_UNIFORM)
        return sized->contains & (IR_UNSIZED_ARRAYS | IR_BLOCKS | IR_ANY(VOID))
                   ? "a uniform cannot have this type"
                   : NULL;
    if (inner->contains & IR_OPAQUES && !ir_can_store(shader, inner))
        return mode == IR_MODE_PARAMETER_IN ? NULL : "an opaque type cannot have this mode";
    if (is_in_buffer)
        return "it needs a block";
    return ir_can_store(shader, sized) && !ir_is_error(sized) ? NULL
                                                              : "a variable cannot have this type";
}

static const char *
initializer_fault(const ir_variable *variable)
{
    const ir_rvalue *initializer = variable->initializer;
    if (!initializer)
        return variable->mode == IR_MODE_CONSTANT || variable->mode == IR_MODE_SPECIALIZATION
                   ? "it needs an initializer"
                   : NULL;
    if (initializer->type != variable->type)
        return "the initializer has another type";
    if (variable->mode == IR_MODE_SPECIALIZATION &&
        !ir_has_layout(&variable->qualifiers, IR_LAYOUT_CONSTANT_ID))
        return ir_is_specialization(initializer) ? NULL : "the initializer cannot be specialized";
    if (variable->mode == IR_MODE_SPECIALIZATION && !ir_is_scalar(variable->type))
        return "only a scalar can have a constant_id";
    if (!ir_mode_has(variable->mode, MODE_INITIALIZED) && !ir_is_loose_uniform(variable))
        return "a variable of this mode cannot have an initializer";
    return ir_as_constant(initializer) ? NULL : "the initializer is not a constant";
}

const char *
ir_variable_fault(const ir_shader *shader, const ir_variable *variable)
{
    if (variable->number >= shader->variable_count)
        return "its number is out of range";
    if (ir_is_per_vertex(shader->stage, variable->mode, &variable->qualifiers) &&
        !ir_is_array(variable->type) && !(variable->qualifiers.flags & IR_FLAG_PASSTHROUGH))
        return "it needs an element for each vertex";
    if (variable->subroutine_type &&
        (variable->mode != IR_MODE_UNIFORM ||
         ir_without_arrays(variable->type) != ir_scalar_type(IR_BASE_UINT)))
        return "only a uniform of uints can pick a subroutine";
    const char *fault = variable_type_fault(shader, variable);
    fault = fault ? fault : mode_fault(variable);
    fault = fault ? fault : ir_minifloat_fault(variable->type, variable->mode);
    fault = fault ? fault : ir_parametric_fault(variable->type, variable->mode);
    fault = fault ? fault : interface_fault(shader, variable);
    return fault ? fault : initializer_fault(variable);
}

const char *
ir_properties_fault(const ir_shader *shader)
{
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (shader->has_property[property] &&
            !ir_stage_in(shader->stage, ir_property_infos[property].stages))
            return "it has a property of another stage";
    }
    return shader->has_property[IR_PROPERTY_HANDLES] && !shader->has_property[IR_PROPERTY_GL_SOURCE]
               ? "only a shader with :gl_source has :handles"
               : NULL;
}
