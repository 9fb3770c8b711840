/* Questions about nodes, variables and shaders. None changes anything. */
#include "ir/queries.h"

#include "ir/directive.h"
#include "ir/spirv_names.h"

ir_property
ir_given_in_group(const ir_shader *shader, ir_property_group group)
{
    ir_property property = 0;
    while (property < IR_PROPERTY_COUNT &&
           !(shader->has_property[property] && ir_property_infos[property].group == group))
        property++;
    return property;
}

ir_property
ir_rival_of(const ir_shader *shader, ir_property property, uint32_t value)
{
    ir_property_group group = ir_property_infos[property].group;
    ir_property rival =
        ir_group_infos[group].is_exclusive ? ir_given_in_group(shader, group) : property;
    bool conflicts = group != IR_GROUP_NONE && rival != IR_PROPERTY_COUNT &&
                     shader->has_property[rival] &&
                     (rival != property || shader->properties[rival] != value);
    return conflicts ? rival : IR_PROPERTY_COUNT;
}

bool
ir_has_derivatives(const ir_shader *shader)
{
    return shader->stage == GLIR_STAGE_FRAGMENT ||
           (ir_stage_in(shader->stage, WITH_WORKGROUPS) &&
            ir_given_in_group(shader, IR_GROUP_DERIVATIVES) != IR_PROPERTY_COUNT);
}

ir_rvalue *
ir_selected_from(const ir_rvalue *value)
{
    switch (value->base.kind) {
    case IR_DEREFERENCE_ARRAY:
        return ((const ir_dereference_array *)value)->array;
    case IR_DEREFERENCE_RECORD:
        return ((const ir_dereference_record *)value)->record;
    case IR_SWIZZLE:
        return ((const ir_swizzle *)value)->value;
    default:
        return NULL;
    }
}

static const ir_type *
swizzle_type(const ir_swizzle *swizzle)
{
    const ir_type *whole = swizzle->value->type;
    bool fits = whole->class_bits & IR_GENTYPES && swizzle->count >= 1 && swizzle->count <= 4;
    for (unsigned i = 0; fits && i < swizzle->count; i++)
        fits = swizzle->components[i] < whole->rows;
    return fits ? ir_vector_type(whole->base, swizzle->count) : NULL;
}

ir_rvalue **
ir_unmarked_index(ir_dereference_array *element)
{
    ir_expression *mark = ir_as_expression(element->index);
    return mark && mark->op == IR_OP_NONUNIFORM ? mark->operands : &element->index;
}

const ir_type *
ir_selected_type(const ir_rvalue *value)
{
    if (ir_as_dereference_variable(value))
        return ir_as_dereference_variable(value)->variable->type;
    if (ir_as_swizzle(value))
        return swizzle_type(ir_as_swizzle(value));
    const ir_type *whole = ir_selected_from(value)->type;
    const ir_dereference_record *member = ir_as_dereference_record(value);
    if (member)
        return ir_is_struct(whole) && member->field < whole->length
                   ? whole->fields[member->field].type
                   : NULL;
    return ir_is_array(whole) || whole->class_bits &
                                     (IR_VECTORS | IR_MATRICES | IR_ANY(COOPERATIVE) | IR_ANY_LONG)
               ? ir_part_type(whole, 0)
               : NULL;
}

ir_variable *
ir_variable_of(const ir_rvalue *value)
{
    while (value && value->base.kind != IR_DEREFERENCE_VARIABLE)
        value = ir_selected_from(value);
    return value ? ((const ir_dereference_variable *)value)->variable : NULL;
}

ir_flags
ir_flags_of(const ir_rvalue *value)
{
    ir_flags flags = 0;
    for (; value; value = ir_selected_from(value)) {
        const ir_dereference_record *member = ir_as_dereference_record(value);
        const ir_dereference_variable *name = ir_as_dereference_variable(value);
        if (member)
            flags |= member->record->type->fields[member->field].qualifiers.flags;
        if (name)
            flags |= name->variable->qualifiers.flags;
    }
    return flags;
}

const ir_constant *
ir_constant_of(const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    bool names_constant = name && name->variable->mode == IR_MODE_CONSTANT;
    return ir_as_constant(names_constant ? name->variable->initializer : value);
}

bool
ir_have_same_bits(const ir_constant *a, const ir_constant *b)
{
    uint32_t count = a->base.type->components;
    return count == b->base.type->components &&
           memcmp(a->values, b->values, count * sizeof(ir_scalar)) == 0;
}

bool
ir_is_constant_leaf(const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    return ir_constant_of(value) || (name && name->variable->mode == IR_MODE_SPECIALIZATION);
}

ir_argument
ir_argument_for(const ir_constant *word)
{
    ir_base base = word->base.type->base;
    return (ir_argument){.number = (uint32_t)ir_scalar_bits(word->values[0], base), .base = base};
}

const void *
ir_declaration_of(const ir_rvalue *value)
{
    while (ir_as_dereference_array(value))
        value = ir_selected_from(value);
    const ir_dereference_record *member = ir_as_dereference_record(value);
    return member ? (const void *)&member->record->type->fields[member->field]
                  : ir_variable_of(value);
}

bool
ir_has_runtime_size(const ir_variable *variable, const ir_type *block, uint32_t field)
{
    return field + 1 == block->length &&
           (ir_mode_is_buffer(variable->mode) || variable->mode == IR_MODE_RESOURCE_HEAP ||
            variable->mode == IR_MODE_SAMPLER_HEAP ||
            ((variable->mode == IR_MODE_UNIFORM || variable->mode == IR_MODE_HEAP_UNIFORM) &&
             block->fields[field].qualifiers.flags & IR_FLAG_RUNTIME_SIZE));
}

bool
ir_is_runtime_array(const ir_rvalue *value)
{
    const ir_dereference_record *member = ir_as_dereference_record(value);
    const ir_variable *variable =
        ir_is_unsized(value->type) && member ? ir_variable_of(value) : NULL;
    return variable && ir_has_runtime_size(variable, member->record->type, member->field);
}

bool
ir_swizzle_repeats(const ir_swizzle *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->count; i++) {
        if (seen & BIT(swizzle->components[i]))
            return true;
        seen |= BIT(swizzle->components[i]);
    }
    return false;
}

bool
ir_is_per_vertex(glir_stage stage, ir_mode mode, const ir_qualifiers *qualifiers)
{
    if (!ir_mode_has(mode, MODE_VARYING) || qualifiers->flags & IR_FLAG_PATCH)
        return false;
    if (qualifiers->system_value > SYSTEM_VALUE_VIEWPORT_MASKS)
        return stage == GLIR_STAGE_MESH && mode == IR_MODE_OUTPUT &&
               qualifiers->system_value != SYSTEM_VALUE_PRIMITIVE_COUNT;
    return ir_stage_in(stage, mode == IR_MODE_OUTPUT ? SHARES_OUTPUTS : READS_VERTICES) ||
           qualifiers->flags & IR_FLAG_PER_VERTEX;
}

static ir_property
vertex_count_property(const ir_shader *shader, ir_mode mode)
{
    return ir_given_in_group(shader,
                             mode == IR_MODE_OUTPUT ? IR_GROUP_PATCH_SIZE : IR_GROUP_IN_PRIMITIVE);
}

uint32_t
ir_vertex_count(const ir_shader *shader, ir_mode mode)
{
    static const uint8_t vertices_of_primitive[IR_PROPERTY_COUNT + 1] = {
        [IR_PROPERTY_IN_POINTS] = 1,
        [IR_PROPERTY_IN_LINES] = 2,
        [IR_PROPERTY_IN_LINES_ADJACENCY] = 4,
        [IR_PROPERTY_IN_TRIANGLES] = 3,
        [IR_PROPERTY_IN_TRIANGLES_ADJACENCY] = 6};
    return mode == IR_MODE_OUTPUT ? shader->properties[IR_PROPERTY_PATCH_VERTICES]
                                  : vertices_of_primitive[vertex_count_property(shader, mode)];
}

/* Of each primitive, or 0 if the shader does not say. */
static uint32_t
corners_of_mesh(const ir_shader *shader)
{
    ir_property primitive = ir_given_in_group(shader, IR_GROUP_MESH_PRIMITIVE);
    return primitive == IR_PROPERTY_COUNT ? 0 : primitive - IR_PROPERTY_MESH_POINTS + 1U;
}

static bool
counts_primitives(const ir_qualifiers *qualifiers)
{
    return qualifiers->flags & IR_FLAG_PER_PRIMITIVE || ir_is_mesh_index(qualifiers->system_value);
}

ir_arrayed
ir_arrayed_by(const ir_shader *shader, const ir_variable *variable)
{
    if (shader->stage != GLIR_STAGE_MESH)
        return (ir_arrayed){ir_vertex_count(shader, variable->mode),
                            vertex_count_property(shader, variable->mode), "vertices"};
    if (!counts_primitives(&variable->qualifiers))
        return (ir_arrayed){shader->properties[IR_PROPERTY_MAX_VERTICES], IR_PROPERTY_MAX_VERTICES,
                            "vertices"};
    uint32_t count = shader->properties[IR_PROPERTY_MAX_PRIMITIVES];
    if (variable->qualifiers.system_value != SYSTEM_VALUE_CORNER_INDICES)
        return (ir_arrayed){count, IR_PROPERTY_MAX_PRIMITIVES, "primitives"};
    return (ir_arrayed){count * corners_of_mesh(shader), IR_PROPERTY_MAX_PRIMITIVES, "corners"};
}

bool
ir_is_for_other_primitive(const ir_shader *shader, const ir_variable *variable)
{
    ir_system_value value = variable->qualifiers.system_value;
    return ir_is_mesh_index(value) && value != SYSTEM_VALUE_CORNER_INDICES &&
           corners_of_mesh(shader) &&
           value != SYSTEM_VALUE_POINT_INDICES + corners_of_mesh(shader) - 1;
}

static bool
is_system_value(const ir_qualifiers *qualifiers)
{
    return qualifiers->system_value || ir_is_decorated(qualifiers, SpvDecorationBuiltIn);
}

bool
ir_is_system_variable(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    return is_system_value(&variable->qualifiers) ||
           (ir_is_block(inner) && is_system_value(&inner->fields[0].qualifiers));
}

ir_variable *
ir_find_system_input(const ir_shader *shader, ir_system_value value)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_INPUT && variable->qualifiers.system_value == value)
            return variable;
    }
    return NULL;
}

ir_variable *
ir_find_global(const ir_shader *shader, ir_mode mode, const char *name)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && string_equals(variable->name, name))
            return variable;
    }
    return NULL;
}

bool
ir_is_resource_array(const ir_rvalue *value)
{
    const ir_variable *variable = ir_is_array(value->type) ? ir_variable_of(value) : NULL;
    return variable && (value->type->contains & IR_OPAQUES & ~IR_RAY_OBJECTS ||
                        (value->type->contains & IR_BLOCKS &&
                         ir_mode_has(variable->mode, MODE_BOUND | MODE_HEAP)));
}

bool
ir_is_loose_uniform(const ir_variable *variable)
{
    return variable->mode == IR_MODE_UNIFORM && !(variable->type->contains & IR_BLOCKS);
}

const ir_type *
ir_type_for_one_vertex(glir_stage stage, const ir_variable *variable)
{
    bool is_per_vertex = ir_is_per_vertex(stage, variable->mode, &variable->qualifiers);
    return is_per_vertex && ir_is_array(variable->type) ? variable->type->element : variable->type;
}

const ir_type *
ir_type_for_one_view(const ir_type *type, const ir_qualifiers *qualifiers)
{
    return qualifiers->flags & IR_FLAG_PER_VIEW && ir_is_array(type) ? type->element : type;
}

bool
ir_implements(const ir_function *function, const char *type)
{
    for (uint32_t i = 0; function->subroutine && i < function->subroutine->types.count; i++) {
        if (string_equals(function->subroutine->types.items[i], type))
            return true;
    }
    return false;
}

bool
ir_has_parameter_of(const ir_shader *shader, ir_class class_bits)
{
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters) {
            if (parameter->type->contains & class_bits)
                return true;
        }
    }
    return false;
}

ir_function *
ir_find_main(const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (function->is_defined && string_equals(function->name, "main"))
            return function;
    }
    return NULL;
}

ir_rvalue *
ir_operand_at(const ir_intrinsic *intrinsic, unsigned index)
{
    ir_instruction *operand = intrinsic->operands.first;
    for (; operand && index > 0; index--)
        operand = operand->next;
    return ir_as_rvalue(operand);
}

static bool
writes_own_place(const ir_intrinsic *intrinsic, unsigned index)
{
    if (!ir_is_declared(intrinsic->info) || ir_passing_at(intrinsic->info, index) != IR_PASS_PLACE)
        return false;
    const ir_rvalue *place = ir_operand_at(intrinsic, index);
    ir_mode mode = ir_variable_of(place)->mode;
    return ir_mode_has(mode, MODE_WRITABLE) && !ir_mode_is_exposed(mode) &&
           ir_is_storable(place->type);
}

void
ir_each_target(const ir_instruction *statement, void (*note)(void *state, const ir_rvalue *target),
               void *state)
{
    const ir_call *call = ir_as_call(statement);
    const ir_intrinsic *intrinsic = ir_as_intrinsic(statement);
    const ir_rvalue *result = ir_as_assignment(statement) ? ir_as_assignment(statement)->target
                              : intrinsic                 ? intrinsic->result
                              : call                      ? call->result
                                                          : NULL;
    if (result)
        note(state, result);
    for (unsigned i = 0; intrinsic && i < intrinsic->info->signature.count; i++) {
        if (ir_passing_at(intrinsic->info, i) == IR_PASS_OUT || writes_own_place(intrinsic, i))
            note(state, ir_operand_at(intrinsic, i));
    }
    if (!call)
        return;
    const ir_instruction *parameter = call->callee->parameters.first;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (((const ir_variable *)parameter)->mode != IR_MODE_PARAMETER_IN)
            note(state, argument);
        parameter = parameter->next;
    }
}
