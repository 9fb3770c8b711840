/* Makes a flat array for each path to a resource, and one index of all those along the path. */
#include "ir/walker.h"
#include "util/atom.h"
#include "util/text.h"
#include "visitors/visitors.h"

struct flattener {
    struct atom_table names;
    struct map
        flat; /* from a uniform and the atom of a path's name to the variable for that path */
    ir_list made;
};

static bool
is_resource(const ir_type *type)
{
    return ir_is_block(type) || (ir_is_opaque(type) && !ir_is_counter(type));
}

static bool
needs_flattening(const ir_variable *variable)
{
    if (!variable || !ir_mode_has(variable->mode, MODE_BOUND))
        return false;
    const ir_type *type = variable->type, *inner = ir_without_arrays(type);
    return is_resource(inner) ? ir_is_array(type) && ir_is_array(type->element)
                              : ir_is_struct(inner) && inner->contains & IR_OPAQUES;
}

static union map_value *
entry_for(struct flattener *flattener, const ir_variable *variable, const char *name)
{
    return map_at(&flattener->flat, variable, (uintptr_t)atom_of(&flattener->names, name));
}

/* Makes a variable for each resource in the type. There are `count` of the type; 0 if no array. */
static void
declare_parts(ir_walker *walker, const ir_variable *whole, const char *name, const ir_type *type,
              const ir_qualifiers *qualifiers, uint32_t count)
{
    struct flattener *flattener = walker->state;
    const ir_type *inner = ir_without_arrays(type);
    count = ir_is_array(type) ? MAX(count, 1) * ir_element_count(type) : count;
    if (is_resource(inner)) {
        ir_variable *flat = ir_variable_create(
            walker->shader, whole->base.place, name,
            count ? ir_array_type(&walker->shader->types, inner, count, NULL) : inner, whole->mode);
        flat->qualifiers = *qualifiers;
        ir_append(&flattener->made, flat);
        entry_for(flattener, whole, name)->pointer = flat;
        return;
    }
    for (uint32_t i = 0; inner->contains & IR_OPAQUES && i < inner->length; i++) {
        const ir_field *field = &inner->fields[i];
        declare_parts(walker, whole, arena_format(walker->arena, "%s.%s", name, field->name),
                      field->type, &field->qualifiers, count);
    }
}

/* A struct stays, for the sake of its other members. */
static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (needs_flattening(variable)) {
        declare_parts(walker, variable, variable->name, variable->type, &variable->qualifiers, 0);
        if (is_resource(ir_without_arrays(variable->type)))
            ir_remove(walker);
    }
    return IR_VISIT_CONTINUE;
}

static const char *
name_of_path(struct arena *arena, const ir_rvalue *path)
{
    const ir_dereference_record *member = ir_as_dereference_record(path);
    const char *outer = ir_selected_from(path) ? name_of_path(arena, ir_selected_from(path))
                                               : ir_variable_of(path)->name;
    return member ? arena_format(arena, "%s.%s", outer,
                                 member->record->type->fields[member->field].name)
                  : outer;
}

static ir_visit_status
leave_any(ir_walker *walker, ir_instruction *node)
{
    const ir_rvalue *path = ir_as_rvalue(node);
    if (!path || !is_resource(path->type) || !needs_flattening(ir_variable_of(path)))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, node->place);
    ir_rvalue *flat = ir_build_dereference(
        &builder,
        entry_for(walker->state, ir_variable_of(path), name_of_path(walker->arena, path))->pointer);
    ir_replace(walker, ir_is_array(flat->type)
                           ? ir_build_index(&builder, flat, ir_build_flat_index(&builder, path))
                           : flat);
    return IR_VISIT_CONTINUE;
}

void
ir_flatten_resources(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_variable = enter_variable,
                                                    .leave = leave_any};
    struct flattener flattener = {.names = {.arena = shader->arena},
                                  .flat = {.arena = shader->arena}};
    bool has_work = false;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        has_work |= needs_flattening(variable);
    if (has_work)
        ir_walk(shader, shader, &visitor, &flattener);
    ir_splice(&shader->globals, shader->globals.last, flattener.made);
}
