/*
 * What a mesh shader may do with its outputs and its payload. The layouts that this depends on may
 * come after the code, or in another shader, and IR text is held to the same rules.
 */
#include "ir/walker.h"
#include "link/link.h"

RARE_FILE

struct mesh_check {
    const ir_shader *shader;
    struct diagnostics *diagnostics;
    struct map targets;                      /* the names that stand for a place to write */
    source_place writes[SYSTEM_VALUE_COUNT]; /* of each member of a built-in block, or 0 */
};

#define REPORT(check, code, place, ...) \
    report_error((check)->diagnostics, CODE_##code, place, __VA_ARGS__)

static bool
is_for_nvidia(const struct mesh_check *check)
{
    return check->shader->has_property[IR_PROPERTY_NV_MESHES];
}

/* ---- The code */

/* GL_EXT_mesh_shader, 4.3.X */
static void
note_write(void *state, const ir_rvalue *target)
{
    struct mesh_check *check = state;
    const ir_variable *variable = ir_variable_of(target);
    if (variable && variable->mode == IR_MODE_TASK_PAYLOAD)
        REPORT(check, NOT_WRITABLE, target->base.place,
               "'%s' cannot be written: a mesh shader only reads its payload", variable->name);
    for (; ir_selected_from(target); target = ir_selected_from(target)) {
        const ir_dereference_record *member = ir_as_dereference_record(target);
        if (member)
            check->writes[member->record->type->fields[member->field].qualifiers.system_value] =
                target->base.place;
    }
    map_at(&check->targets, target, 0)->number = true;
}

/* GL_EXT_mesh_shader, 4.4.2.5 leaves this undefined, and Vulkan forbids it. */
static void
check_read(struct mesh_check *check, const ir_rvalue *value)
{
    const ir_variable *variable = ir_variable_of(value);
    while (ir_selected_from(value))
        value = ir_selected_from(value);
    if (variable && variable->mode == IR_MODE_OUTPUT && !is_for_nvidia(check))
        REPORT(check, NOT_READABLE, value->base.place,
               "'%s' cannot be read: a mesh shader only writes its outputs", variable->name);
}

/* GL_EXT_mesh_shader, 4.4.2.5 */
static void
check_indices(struct mesh_check *check, const ir_dereference_variable *name)
{
    if (ir_is_for_other_primitive(check->shader, name->variable))
        REPORT(check, CONFLICTING_LAYOUT, name->base.base.place,
               "'%s' is for another primitive than this shader's", name->variable->name);
}

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    struct mesh_check *check = walker->state;
    check_indices(check, name);
    if (!map_get(&check->targets, name, 0).number)
        check_read(check, &name->base);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_expression(ir_walker *walker UNUSED, ir_expression *expression)
{
    return expression->op == IR_OP_ARRAY_LENGTH ? IR_VISIT_CONTINUE_WITH_PARENT : IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_assignment(ir_walker *walker, ir_assignment *assignment)
{
    note_write(walker->state, assignment->target);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    const ir_instruction *parameter = call->callee->parameters.first;
    ir_each_target(&call->base, note_write, walker->state);
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (ir_as_variable(parameter)->mode == IR_MODE_PARAMETER_INOUT)
            check_read(walker->state, argument);
        parameter = parameter->next;
    }
    return IR_VISIT_CONTINUE;
}

/* GL_EXT_mesh_shader, 8.xx */
static void
check_count(struct mesh_check *check, const ir_rvalue *count, ir_property limit)
{
    const ir_constant *known = ir_as_constant(count);
    if (known && check->shader->has_property[limit] &&
        known->values[0].u > check->shader->properties[limit])
        REPORT(check, LIMIT, count->base.place, "this is more than %s, which is %u",
               ir_property_name(limit), check->shader->properties[limit]);
}

static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    const ir_intrinsic_info *info = intrinsic->info;
    ir_each_target(&intrinsic->base, note_write, walker->state);
    if (info->traits & IS_ATOMIC && !(info->traits & NEVER_WRITES_PLACE))
        note_write(walker->state, ir_operand_at(intrinsic, 0));
    if (info->id == INTRINSIC_SET_MESH_OUTPUTS) {
        check_count(walker->state, ir_operand_at(intrinsic, 0), IR_PROPERTY_MAX_VERTICES);
        check_count(walker->state, ir_operand_at(intrinsic, 1), IR_PROPERTY_MAX_PRIMITIVES);
    }
    return IR_VISIT_CONTINUE;
}

/* GL_NV_mesh_shader, 7.1 */
static void
check_views(struct mesh_check *check)
{
    static const uint8_t pairs[][2] = {
        {SYSTEM_VALUE_POSITION, SYSTEM_VALUE_VIEW_POSITION},
        {SYSTEM_VALUE_CLIP_DISTANCE, SYSTEM_VALUE_VIEW_CLIP_DISTANCE},
        {SYSTEM_VALUE_CULL_DISTANCE, SYSTEM_VALUE_VIEW_CULL_DISTANCE},
        {SYSTEM_VALUE_LAYER, SYSTEM_VALUE_VIEW_LAYER},
        {SYSTEM_VALUE_VIEWPORT_MASK, SYSTEM_VALUE_VIEW_VIEWPORT_MASK},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!check->writes[pairs[i][0]] || !check->writes[pairs[i][1]])
            continue;
        REPORT(check, CONFLICTING_USE, check->writes[pairs[i][1]],
               "an output cannot be written both for each view and for all of them");
        report_note(check->diagnostics, check->writes[pairs[i][0]], "the other write is here");
    }
}

/* ---- The layouts: GL_EXT_mesh_shader, 4.4.2.5 */

/* VUID-StandaloneSpirv-MeshEXT-07330 and 07331 */
static void
check_is_not_zero(struct mesh_check *check, ir_property limit)
{
    const ir_shader *shader = check->shader;
    if (shader->has_property[limit] && !shader->properties[limit] && !is_for_nvidia(check))
        REPORT(check, OUT_OF_RANGE,
               shader->property_places[limit] ? shader->property_places[limit] : shader->base.place,
               "in a mesh shader, '%s' cannot be 0", ir_property_name(limit));
}

void
link_check_meshes(const ir_shader *shader, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor visitor = {.enter_dereference_variable =
                                                        enter_dereference_variable,
                                                    .enter_expression = enter_expression,
                                                    .enter_assignment = enter_assignment,
                                                    .enter_call = enter_call,
                                                    .enter_intrinsic = enter_intrinsic};
    struct mesh_check check = {shader, diagnostics, .targets = {.arena = shader->arena}};
    check_is_not_zero(&check, IR_PROPERTY_MAX_VERTICES);
    check_is_not_zero(&check, IR_PROPERTY_MAX_PRIMITIVES);
    ir_walk(NULL, (void *)shader, &visitor, &check);
    check_views(&check);
}
