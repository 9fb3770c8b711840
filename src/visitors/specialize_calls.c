/* Copies a function for each set of uniforms that it is passed, and names those in the copy. */
#include "ir/walker.h"
#include "util/atom.h"
#include "util/limits.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

struct specializer {
    struct diagnostics *diagnostics;
    ir_class unpassable; /* even alone */
    struct atom_table keys;
    struct map copies; /* by a key that spells the callee and what it is passed */
    uint32_t copy_count;
    bool has_stale_types;
    VECTOR(ir_function *) pending;
    VECTOR(ir_variable *) taken_out;
};

/* A parameter, and the part of a uniform that stands for it. */
struct substitution {
    const ir_variable *parameter;
    const ir_rvalue *path;
};

static bool
needs_copy(const struct specializer *specializer, const ir_type *type)
{
    return type->contains & IR_OPAQUES &&
           (ir_is_aggregate(type) || type->class_bits & specializer->unpassable);
}

static bool
is_generic(const struct specializer *specializer, const ir_function *function)
{
    IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters) {
        if (needs_copy(specializer, parameter->type))
            return true;
    }
    return false;
}

static void
spell_path(struct text *key, const ir_rvalue *path)
{
    for (; ir_selected_from(path); path = ir_selected_from(path)) {
        ir_dereference_array *element = ir_as_dereference_array(path);
        const ir_constant *index = element ? ir_as_constant(element->index) : NULL;
        if (element && ir_unmarked_index(element) != &element->index)
            text_format(key, "nonuniform ");
        text_format(key, "%d,",
                    !element ? (int)ir_as_dereference_record(path)->field
                    : index  ? (int)index->values[0].i
                             : -1);
    }
    text_format(key, "%u;", ir_variable_of(path)->number);
}

static ir_visit_status
substitute(ir_walker *walker, ir_dereference_variable *name)
{
    const struct substitution *substitution = walker->state;
    if (name->variable == substitution->parameter)
        ir_replace(walker, ir_clone(walker->shader, substitution->path));
    return IR_VISIT_CONTINUE;
}

/* Each index that is not constant becomes a parameter of its own. */
static void
bind_path(ir_shader *shader, ir_function *copy, const ir_variable *parameter,
          const ir_rvalue *argument)
{
    static const ir_hierarchical_visitor visitor = {.enter_dereference_variable = substitute};
    ir_builder builder = ir_builder_for(shader, NULL, parameter->base.place);
    ir_rvalue *path = ir_clone(shader, argument);
    for (ir_rvalue *step = path; step; step = ir_selected_from(step)) {
        ir_dereference_array *element = ir_as_dereference_array(step);
        if (element && !ir_as_constant(element->index)) {
            ir_variable *index = ir_variable_create(
                shader, builder.place, "", ir_scalar_type(IR_BASE_INT), IR_MODE_PARAMETER_IN);
            ir_append(&copy->parameters, index);
            bool is_nonuniform = ir_unmarked_index(element) != &element->index;
            element->index = ir_build_dereference(&builder, index);
            if (is_nonuniform)
                element->index = IR_BUILD(&builder, NONUNIFORM, element->index);
        }
    }
    ir_walk(shader, copy, &visitor, &(struct substitution){parameter, path});
}

static ir_function *
make_copy(struct specializer *specializer, ir_shader *shader, const ir_call *call)
{
    ir_function *copy = ir_clone(shader, call->callee);
    ir_instruction *parameter = copy->parameters.first;
    copy->parameters = (ir_list){0};
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        ir_instruction *next = parameter->next;
        if (needs_copy(specializer, argument->type)) {
            specializer->has_stale_types |= ir_copy_if_written(
                shader, copy, (ir_variable *)parameter, specializer->diagnostics);
            bind_path(shader, copy, (ir_variable *)parameter, argument);
        } else {
            ir_append(&copy->parameters, parameter);
        }
        parameter = next;
    }
    return copy;
}

static ir_function *
copy_for(ir_walker *walker, const ir_call *call)
{
    struct specializer *specializer = walker->state;
    struct text key = {.arena = walker->arena};
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (needs_copy(specializer, argument->type))
            spell_path(&key, argument);
    }
    union map_value *known = map_at(
        &specializer->copies, atom_of(&specializer->keys, text_string(&key)), call->callee->number);
    if (known->pointer)
        return known->pointer;
    if (++specializer->copy_count > LIMIT_SPECIALIZED_FUNCTIONS)
        report_fatal(specializer->diagnostics, CODE_LIMIT, call->base.place,
                     "arrays, structs and other objects of opaque types are passed to functions in "
                     "more than %d ways",
                     LIMIT_SPECIALIZED_FUNCTIONS);
    known->pointer = make_copy(specializer, walker->shader, call);
    VECTOR_PUSH(walker->arena, &specializer->pending, known->pointer);
    return known->pointer;
}

static void
pass_indices(ir_builder *builder, ir_rvalue *path, ir_list *arguments)
{
    for (; path; path = ir_selected_from(path)) {
        ir_dereference_array *element = ir_as_dereference_array(path);
        if (element && !ir_as_constant(element->index))
            ir_append(arguments,
                      ir_build_convert(builder, *ir_unmarked_index(element), IR_BASE_INT));
    }
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    const struct specializer *specializer = walker->state;
    if (!is_generic(specializer, call->callee))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, call->base.place);
    call->callee = copy_for(walker, call);
    ir_instruction *next = call->arguments.first;
    call->arguments = (ir_list){0};
    for (ir_rvalue *argument; (argument = (ir_rvalue *)next);) {
        next = next->next;
        if (needs_copy(specializer, argument->type))
            pass_indices(&builder, argument, &call->arguments);
        else
            ir_append(&call->arguments, argument);
    }
    return IR_VISIT_CONTINUE;
}

/* Only their copies, in which every path starts from a uniform, are worth a look. */
static ir_visit_status
enter_function(ir_walker *walker, ir_function *function)
{
    if (is_generic(walker->state, function))
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

/* ---- Ray queries and hit objects. Without recursion, a local one can as well be a global. */

static ir_visit_status
take_out(ir_walker *walker, ir_variable *variable)
{
    struct specializer *specializer = walker->state;
    if (variable->mode == IR_MODE_LOCAL && variable->type->contains & IR_RAY_OBJECTS) {
        VECTOR_PUSH(walker->arena, &specializer->taken_out, variable);
        ir_remove(walker);
    }
    return IR_VISIT_CONTINUE;
}

static void
make_ray_objects_global(ir_shader *shader, struct specializer *specializer)
{
    static const ir_hierarchical_visitor visitor = {.enter_variable = take_out,
                                                    .skips_rvalues = true};
    ir_walk(shader, shader, &visitor, specializer);
    for (uint32_t i = 0; i < specializer->taken_out.count; i++) {
        specializer->taken_out.items[i]->mode = IR_MODE_PRIVATE;
        ir_append(&shader->globals, specializer->taken_out.items[i]);
    }
}

ir_class
ir_unpassable_types(const ir_shader *shader)
{
    ir_class types = IR_ANY(ATOMIC_COUNTER) | IR_ANY(ATTACHMENT) | IR_RAY_OBJECTS;
    /* A tile attachment has its own storage class, and a filter decorates the uniform itself. */
    if (shader->has_property[IR_PROPERTY_TILE_ATTACHMENTS] ||
        shader->has_property[IR_PROPERTY_IMAGE_PROCESSING])
        return IR_OPAQUES;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_HEAP_DESCRIPTOR)
            types |= variable->type->contains & IR_OPAQUES;
    }
    return types;
}

void
ir_specialize_calls(ir_shader *shader, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_call = enter_call, .enter_function = enter_function, .skips_rvalues = true};
    struct specializer specializer = {.diagnostics = diagnostics,
                                      .unpassable = ir_unpassable_types(shader),
                                      .keys = {.arena = shader->arena},
                                      .copies = {.arena = shader->arena}};
    if (ir_has_parameter_of(shader, IR_RAY_OBJECTS))
        make_ray_objects_global(shader, &specializer);
    ir_walk(shader, shader, &visitor, &specializer);
    for (uint32_t i = 0; i < specializer.pending.count; i++) {
        ir_walk(shader, specializer.pending.items[i], &visitor, &specializer);
        ir_append(&shader->functions, specializer.pending.items[i]);
    }
    if (specializer.has_stale_types)
        ir_refresh_types(shader);
}
