/* Copies each node's bytes, then its children by their slots. A map leads to the copies so far. */
#include "ir/directive.h"
#include "ir/parametric.h"
#include "visitors/visitors.h"

struct cloner {
    ir_shader *shader; /* that the copy belongs to */
    bool is_other_shader;
    struct map copies; /* of variables, functions and types */
    source_place shift;
    ir_known *known; /* may be NULL */
};

static void *
copy_of(const struct cloner *cloner, void *original)
{
    void *copy = original ? map_get(&cloner->copies, original, 0).pointer : NULL;
    return copy ? copy : original;
}

static const char *
clone_name(const struct cloner *cloner, const char *name)
{
    return cloner->is_other_shader ? arena_string(cloner->shader->arena, name, strlen(name)) : name;
}

static const ir_type *clone_type(struct cloner *cloner, const ir_type *type);

static const ir_argument *
clone_arguments(struct cloner *cloner, const ir_argument *originals, uint32_t count)
{
    ir_argument *arguments =
        arena_copy(cloner->shader->arena, originals, count * sizeof *arguments);
    for (ir_argument *own = arguments; own < arguments + count; own++) {
        own->type = own->type ? clone_type(cloner, own->type) : NULL;
        own->variable = copy_of(cloner, own->variable);
        own->string = own->string ? clone_name(cloner, own->string) : NULL;
    }
    return arguments;
}

static void
clone_directives(struct cloner *cloner, ir_directive **link)
{
    for (; *link && cloner->is_other_shader; link = &(*link)->next) {
        *link = arena_copy(cloner->shader->arena, *link, sizeof **link);
        (*link)->arguments = clone_arguments(cloner, (*link)->arguments, (*link)->count);
    }
}

static const ir_intrinsic_info *
clone_instruction(const struct cloner *cloner, const ir_intrinsic_info *info)
{
    struct arena *arena = cloner->shader->arena;
    ir_intrinsic_info *copy = arena_copy(arena, info, sizeof *info);
    copy->set = info->set ? clone_name(cloner, info->set) : NULL;
    if (info->signature.count)
        copy->signature.operands =
            arena_copy(arena, info->signature.operands, info->signature.count * sizeof(ir_operand));
    return copy;
}

static const ir_type *
known_struct(const struct cloner *cloner, const ir_type *type)
{
    const ir_known *known = cloner->known;
    for (uint32_t i = 0; known && !type->is_block && i < known->types.count; i++) {
        spend_steps(known->diagnostics, cloner->shader->base.place, 1);
        if (ir_types_are_alike(known->types.items[i], type))
            return known->types.items[i];
    }
    return NULL;
}

static source_place
shifted(const struct cloner *cloner, source_place place)
{
    return place ? place + cloner->shift : 0;
}

/* Or a reference. */
static const ir_type *
clone_struct(struct cloner *cloner, const ir_type *type)
{
    struct arena *arena = cloner->shader->arena;
    ir_type *copy = arena_copy(arena, type, sizeof *type);
    copy->name = clone_name(cloner, type->name);
    if (type->reference)
        copy->reference = clone_type(cloner, type->reference);
    if (type->fields)
        copy->fields = arena_copy(arena, type->fields, type->length * sizeof *type->fields);
    for (uint32_t i = 0; i < copy->length; i++) {
        ir_field *field = &copy->fields[i];
        field->name = clone_name(cloner, field->name);
        field->type = clone_type(cloner, field->type);
        field->place = shifted(cloner, field->place);
        clone_directives(cloner, &field->qualifiers.directives);
    }
    if (cloner->known && !type->is_block)
        VECTOR_PUSH(arena, &cloner->known->types, copy);
    return copy;
}

static const ir_type *
clone_type(struct cloner *cloner, const ir_type *type)
{
    if (cloner->is_other_shader && ir_is_parametric(type))
        return ir_parametric_type(&cloner->shader->types, type->constructor,
                                  clone_arguments(cloner, type->arguments, type->length),
                                  type->length);
    if (!cloner->is_other_shader || !(ir_is_aggregate(type) || ir_is_reference(type)))
        return type;
    if (ir_is_array(type))
        return ir_array_type(&cloner->shader->types, clone_type(cloner, type->element),
                             type->length, copy_of(cloner, type->length_variable));
    const ir_type *copy = map_get(&cloner->copies, type, 0).constant;
    if (!copy) {
        copy = known_struct(cloner, type);
        copy = copy ? copy : clone_struct(cloner, type);
        map_at(&cloner->copies, type, 0)->constant = copy;
    }
    return copy;
}

static ir_subroutine *
clone_subroutine(const struct cloner *cloner, const ir_subroutine *subroutine)
{
    struct arena *arena = cloner->shader->arena;
    ir_subroutine *copy = ARENA_NEW(arena, ir_subroutine);
    copy->is_type = subroutine->is_type;
    copy->has_index = subroutine->has_index;
    copy->index = subroutine->index;
    for (uint32_t i = 0; i < subroutine->types.count; i++)
        VECTOR_PUSH(arena, &copy->types, clone_name(cloner, subroutine->types.items[i]));
    return copy;
}

/* Made ahead of its body, because a call may come before the function that it calls. */
static ir_function *
function_shell(struct cloner *cloner, const ir_function *function)
{
    ir_function *shell = map_get(&cloner->copies, function, 0).pointer;
    if (!shell) {
        shell = arena_copy(cloner->shader->arena, function, sizeof *function);
        shell->name = clone_name(cloner, function->name);
        shell->subroutine =
            function->subroutine ? clone_subroutine(cloner, function->subroutine) : NULL;
        shell->number = cloner->shader->function_count++;
        map_at(&cloner->copies, function, 0)->pointer = shell;
    }
    return shell;
}

/* Mends the members of a fresh copy that are not children. */
static void
remap(struct cloner *cloner, const ir_instruction *original, ir_instruction *copy)
{
    ir_rvalue *rvalue = ir_as_rvalue(copy);
    ir_variable *variable = ir_as_variable(copy);
    ir_constant *constant = ir_as_constant(copy);
    if (rvalue)
        rvalue->type = clone_type(cloner, rvalue->type);
    if (constant && cloner->is_other_shader)
        constant->values = arena_copy(cloner->shader->arena, constant->values,
                                      constant->base.type->components * sizeof(ir_scalar));
    if (variable) {
        variable->name = clone_name(cloner, variable->name);
        variable->type = clone_type(cloner, variable->type);
        if (variable->subroutine_type)
            variable->subroutine_type = clone_name(cloner, variable->subroutine_type);
        clone_directives(cloner, &variable->qualifiers.directives);
        variable->number = cloner->shader->variable_count++;
        map_at(&cloner->copies, original, 0)->pointer = variable;
    }
    if (ir_as_dereference_variable(copy))
        ir_as_dereference_variable(copy)->variable =
            copy_of(cloner, ir_as_dereference_variable(copy)->variable);
    if (ir_as_debug_print(copy))
        ir_as_debug_print(copy)->format = clone_name(cloner, ir_as_debug_print(copy)->format);
    if (ir_as_call(copy))
        ir_as_call(copy)->callee = copy_of(cloner, ir_as_call(copy)->callee);
    if (ir_as_intrinsic(copy) && ir_is_declared(ir_as_intrinsic(copy)->info))
        ir_as_intrinsic(copy)->info = clone_instruction(cloner, ir_as_intrinsic(copy)->info);
    if (ir_as_function(copy)) {
        ir_as_function(copy)->return_type = clone_type(cloner, ir_as_function(copy)->return_type);
        clone_directives(cloner, &ir_as_function(copy)->directives);
    }
}

/* ---- Specialization constants that several shaders declare */

static bool
have_same_details(const ir_rvalue *a, const ir_rvalue *b)
{
    if (ir_as_constant(a) && ir_as_constant(b))
        return ir_have_same_bits(ir_as_constant(a), ir_as_constant(b));
    if (ir_as_dereference_variable(a))
        return ir_variable_of(a) == ir_variable_of(b);
    if (ir_as_swizzle(a) && ir_as_swizzle(b))
        return !memcmp(ir_as_swizzle(a)->components, ir_as_swizzle(b)->components, a->type->rows);
    return ir_as_expression(a) && ir_as_expression(b) &&
           ir_as_expression(a)->op == ir_as_expression(b)->op;
}

/* False for the nodes that a size seldom has. */
static bool
are_same(const ir_rvalue *a, const ir_rvalue *b)
{
    if (!a || !b)
        return a == b;
    bool holds = a->base.kind == b->base.kind && a->type == b->type && have_same_details(a, b);
    for (const ir_slot *slot = ir_kind_infos[a->base.kind].slots; holds && slot->shape; slot++)
        holds = are_same(*ir_slot_rvalue(a, slot), *ir_slot_rvalue(b, slot));
    return holds;
}

/* Whether an earlier constant takes the place of this fresh copy. */
static bool
is_known_constant(struct cloner *cloner, const ir_instruction *original, ir_variable *copy)
{
    if (!copy || copy->mode != IR_MODE_SPECIALIZATION)
        return false;
    ir_known *known = cloner->known;
    for (uint32_t i = 0; i < known->constants.count; i++) {
        ir_variable *earlier = known->constants.items[i];
        const ir_qualifiers *a = &earlier->qualifiers, *b = &copy->qualifiers;
        spend_steps(known->diagnostics, copy->base.place, 1);
        if (a->layouts_given == b->layouts_given &&
            a->layout[IR_LAYOUT_CONSTANT_ID] == b->layout[IR_LAYOUT_CONSTANT_ID] &&
            a->system_value == b->system_value && !b->directives &&
            string_equals(earlier->name, copy->name) &&
            are_same(earlier->initializer, copy->initializer)) {
            map_at(&cloner->copies, original, 0)->pointer = earlier;
            return true;
        }
    }
    VECTOR_PUSH(cloner->shader->arena, &known->constants, copy);
    return false;
}

/* ---- Nodes */

static void *clone_node(struct cloner *cloner, const ir_instruction *node);

static void
clone_children(struct cloner *cloner, const ir_instruction *node, ir_instruction *copy)
{
    for (const ir_slot *slot = ir_kind_infos[node->kind].slots; slot->shape; slot++) {
        if (slot->shape == IR_SLOT_LIST) {
            *ir_slot_list(copy, slot) = (ir_list){0};
            IR_FOR_EACH (child, ir_slot_list(node, slot)) {
                ir_instruction *own = clone_node(cloner, child);
                if (!cloner->known || !is_known_constant(cloner, child, ir_as_variable(own)))
                    ir_append(ir_slot_list(copy, slot), own);
            }
        } else if (*ir_slot_rvalue(node, slot)) {
            *ir_slot_rvalue(copy, slot) = clone_node(cloner, &(*ir_slot_rvalue(node, slot))->base);
        }
    }
}

static void *
clone_node(struct cloner *cloner, const ir_instruction *node)
{
    ir_instruction *copy =
        ir_as_function(node)
            ? &function_shell(cloner, ir_as_function(node))->base
            : arena_copy(cloner->shader->arena, node, ir_kind_infos[node->kind].size);
    copy->next = NULL;
    copy->place = shifted(cloner, node->place);
    remap(cloner, node, copy);
    clone_children(cloner, node, copy);
    return copy;
}

void *
ir_clone(ir_shader *shader, const void *node)
{
    struct cloner cloner = {.shader = shader, .copies = {.arena = shader->arena}};
    return clone_node(&cloner, node);
}

ir_shader *
ir_clone_beside(ir_shader *owner, const ir_shader *shader, source_place shift, ir_known *known)
{
    struct cloner cloner = {owner, true, {.arena = owner->arena}, shift, known};
    ir_shader *copy = arena_copy(owner->arena, shader, sizeof *shader);
    copy->base.place = shifted(&cloner, shader->base.place);
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++)
        copy->property_places[property] = shifted(&cloner, shader->property_places[property]);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions)
        function_shell(&cloner, function);
    clone_children(&cloner, &shader->base, &copy->base);
    clone_directives(&cloner, &copy->directives);

    copy->outline = NULL;
    copy->arena = owner->arena;
    copy->types = owner->types;
    copy->variable_count = owner->variable_count;
    copy->function_count = owner->function_count;
    return copy;
}

ir_shader *
ir_clone_shader(struct arena *arena, const ir_shader *shader)
{
    return ir_clone_beside(ir_shader_create(arena, shader->stage), shader, 0, NULL);
}
