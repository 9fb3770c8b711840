/* What goes from a task shader to a mesh shader: one variable, which has no location. */
#include "link/link.h"

RARE_FILE

static const ir_variable *
find_payload(const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_TASK_PAYLOAD || variable->qualifiers.flags & IR_FLAG_PER_TASK)
            return variable;
    }
    return NULL;
}

/* The names of types and members do not reach the device. */
static bool
have_same_layout(const ir_type *a, const ir_type *b)
{
    if (ir_is_array(a) && ir_is_array(b))
        return a->length == b->length && have_same_layout(a->element, b->element);
    if (!ir_is_struct(a) || !ir_is_struct(b))
        return ir_types_are_alike(a, b);
    bool is_same = a->length == b->length && a->packing == b->packing;
    for (uint32_t i = 0; is_same && i < a->length; i++) {
        const ir_qualifiers *first = &a->fields[i].qualifiers, *second = &b->fields[i].qualifiers;
        is_same = have_same_layout(a->fields[i].type, b->fields[i].type) &&
                  first->layout[IR_LAYOUT_OFFSET] == second->layout[IR_LAYOUT_OFFSET] &&
                  !((first->flags ^ second->flags) & IR_FLAG_ROW_MAJOR);
    }
    return is_same;
}

void
link_match_tasks(struct program *program)
{
    const ir_shader *task = program->stages[GLIR_STAGE_TASK],
                    *mesh = program->stages[GLIR_STAGE_MESH];
    const ir_variable *given = task ? find_payload(task) : NULL, *taken = find_payload(mesh);
    if (task &&
        task->has_property[IR_PROPERTY_NV_MESHES] != mesh->has_property[IR_PROPERTY_NV_MESHES])
        link_conflict(program, CODE_STAGE_COMBINATION, mesh->base.place, task->base.place,
                      "GL_EXT_mesh_shader and GL_NV_mesh_shader cannot be linked together");
    else if (given && taken && !have_same_layout(given->type, taken->type))
        link_conflict(program, CODE_INTERFACE_MISMATCH, taken->base.place, given->base.place,
                      "the mesh shader's payload '%s' has another type than the task shader's",
                      link_name_of(taken));
    else if (!given && (task || !program->request.is_separable) &&
             link_is_used(program, mesh, taken, IR_USE_ACTIVE))
        report_error(program->diagnostics, CODE_INTERFACE_MISMATCH, taken->base.place,
                     "no task shader hands on the payload '%s'", link_name_of(taken));
}
