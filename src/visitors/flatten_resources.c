/*
 * Makes a flat array for each path to a resource, and one index of all those along the path. Or
 * else the indices become a part of the name, and each resource has a variable to itself.
 */
#include "ir/walker.h"
#include "util/atom.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

struct flattener {
    struct atom_table names;
    struct map
        flat; /* from a uniform and the atom of a path's name to the variable for that path */
    ir_list made;
    bool *is_scattered; /* by variable number; NULL for none */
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

static bool
is_scattered(const struct flattener *flattener, const ir_variable *whole)
{
    return flattener->is_scattered && flattener->is_scattered[whole->number];
}

/* Makes a variable for each resource in the type. There are `count` of the type; 0 if no array. */
static void
declare_parts(ir_shader *shader, struct flattener *flattener, const ir_variable *whole,
              const char *name, const ir_type *type, const ir_qualifiers *qualifiers,
              uint32_t count)
{
    const ir_type *inner = ir_without_arrays(type);
    if (ir_is_array(type) && is_scattered(flattener, whole)) {
        for (uint32_t i = 0; inner->contains & IR_OPAQUES && i < type->length; i++)
            declare_parts(shader, flattener, whole, arena_format(shader->arena, "%s[%u]", name, i),
                          type->element, qualifiers, 0);
        return;
    }
    count = ir_is_array(type) ? MAX(count, 1) * ir_element_count(type) : count;
    if (is_resource(inner)) {
        ir_variable *flat = ir_variable_create(
            shader, whole->base.place, name,
            count ? ir_array_type(&shader->types, inner, count, NULL) : inner, whole->mode);
        flat->qualifiers = *qualifiers;
        ir_append(&flattener->made, flat);
        entry_for(flattener, whole, name)->pointer = flat;
        return;
    }
    for (uint32_t i = 0; inner->contains & IR_OPAQUES && i < inner->length; i++) {
        const ir_field *field = &inner->fields[i];
        declare_parts(shader, flattener, whole,
                      arena_format(shader->arena, "%s.%s", name, field->name), field->type,
                      &field->qualifiers, count);
    }
}

/* A struct stays, for the sake of its other members. */
static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (needs_flattening(variable)) {
        declare_parts(walker->shader, walker->state, variable, variable->name, variable->type,
                      &variable->qualifiers, 0);
        if (is_resource(ir_without_arrays(variable->type)))
            ir_remove(walker);
    }
    return IR_VISIT_CONTINUE;
}

static const char *
name_of_path(struct arena *arena, const ir_rvalue *path, bool has_indices)
{
    const ir_dereference_record *member = ir_as_dereference_record(path);
    const ir_dereference_array *element = ir_as_dereference_array(path);
    const char *outer = ir_selected_from(path)
                            ? name_of_path(arena, ir_selected_from(path), has_indices)
                            : ir_variable_of(path)->name;
    if (element && has_indices)
        return arena_format(arena, "%s[%u]", outer,
                            (uint32_t)ir_as_constant(element->index)->values[0].u);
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
    const ir_variable *whole = ir_variable_of(path);
    const char *name = name_of_path(walker->arena, path, is_scattered(walker->state, whole));
    ir_rvalue *flat =
        ir_build_dereference(&builder, entry_for(walker->state, whole, name)->pointer);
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

/* ---- A variable for each */

static bool
has_constant_indices(const ir_rvalue *path)
{
    for (; path; path = ir_selected_from(path)) {
        const ir_dereference_array *element = ir_as_dereference_array(path);
        const ir_constant *index = element ? ir_as_constant(element->index) : NULL;
        if (element && (!index || index->values[0].u >= element->array->type->length))
            return false;
    }
    return true;
}

static ir_visit_status
note_indices(ir_walker *walker, ir_instruction *node)
{
    const struct flattener *flattener = walker->state;
    const ir_rvalue *path = ir_as_rvalue(node);
    if (path && is_resource(path->type) && needs_flattening(ir_variable_of(path)) &&
        !has_constant_indices(path))
        flattener->is_scattered[ir_variable_of(path)->number] = false;
    return IR_VISIT_CONTINUE;
}

struct passed_search {
    ir_uses uses;
    ir_arguments found;
};

static ir_visit_status
enter_reached(ir_walker *walker, ir_function *function)
{
    const struct passed_search *search = walker->state;
    return search->uses.is_reached[function->number] ? IR_VISIT_CONTINUE
                                                     : IR_VISIT_CONTINUE_WITH_PARENT;
}

static ir_visit_status
note_arguments(ir_walker *walker, ir_call *call)
{
    struct passed_search *search = walker->state;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (ir_is_aggregate(argument->type) && argument->type->contains & IR_OPAQUES &&
            needs_flattening(ir_variable_of(argument)))
            VECTOR_PUSH(walker->arena, &search->found, argument);
    }
    return IR_VISIT_CONTINUE;
}

ir_arguments
ir_find_passed_structs(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_function = enter_reached, .enter_call = note_arguments, .skips_rvalues = true};
    struct passed_search search = {.uses = ir_find_uses(shader)};
    ir_walk(shader, shader, &visitor, &search);
    return search.found;
}

/* Among the variables just made for the uniform, those that lie within the path. */
static void
mention_parts(struct flattener *flattener, ir_variable *whole, const ir_rvalue *path)
{
    bool has_indices = is_scattered(flattener, whole);
    if (ir_variable_of(path) != whole || (has_indices && !has_constant_indices(path)))
        return;
    const char *name = name_of_path(flattener->names.arena, path, has_indices);
    whole->is_mentioned = true;
    IR_FOR_EACH_AS (ir_variable, part, &flattener->made)
        part->is_mentioned |= ir_name_is_within(part->name, name);
}

void
ir_scatter_resources(ir_shader *shader, const ir_arguments *passed)
{
    static const ir_hierarchical_visitor finder = {.leave = note_indices},
                                         visitor = {.leave = leave_any};
    struct flattener flattener = {.names = {.arena = shader->arena},
                                  .flat = {.arena = shader->arena},
                                  .is_scattered =
                                      ARENA_ARRAY(shader->arena, bool, shader->variable_count)};
    memset(flattener.is_scattered, true, shader->variable_count);
    ir_walk(shader, shader, &finder, &flattener);
    ir_instruction *before = NULL;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (needs_flattening(variable)) {
            flattener.made = (ir_list){0};
            declare_parts(shader, &flattener, variable, variable->name, variable->type,
                          &variable->qualifiers, 0);
            for (uint32_t i = 0; i < passed->count; i++)
                mention_parts(&flattener, variable, passed->items[i]);
            ir_splice(&shader->globals, before, flattener.made);
        }
        before = &variable->base;
    }
    ir_walk(shader, shader, &visitor, &flattener);
}
