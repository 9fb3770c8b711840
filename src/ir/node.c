/* The table of kinds, from nodes.def, and the making of shaders, variables and lists. */
#include "ir/node.h"

#define SLOT(shape, family, node, member) \
    {IR_SLOT_##shape, IR_FAMILY_##family, offsetof(ir_##node, member), #member},
#define ONE(node, member) SLOT(ONE, RVALUE, node, member)
#define MAYBE(node, member) SLOT(MAYBE, RVALUE, node, member)
#define LIST(node, member, family) SLOT(LIST, family, node, member)
#define X(name, id, family, stages, slots) \
    static const ir_slot name##_slots[] = {slots{.shape = IR_SLOT_END}};
IR_NODES(X)
#undef X

enum stages { ANY, FRAGMENT };

const ir_kind_info ir_kind_infos[IR_KIND_COUNT] = {
#define X(name, id, family, stages, slots) \
    {#name, name##_slots, sizeof(ir_##name), (stages) == FRAGMENT, IR_FAMILY_##family},
    IR_NODES(X)
#undef X
};

ir_shader *
ir_shader_create(struct arena *arena, glir_stage stage)
{
    ir_shader *shader = ir_shader_new(arena, 0);
    shader->stage = stage;
    shader->arena = arena;
    shader->types = (ir_types){{.arena = arena}, {.arena = arena}, {.arena = arena}};
    return shader;
}

ir_variable *
ir_variable_create(ir_shader *shader, source_place place, const char *name, const ir_type *type,
                   ir_mode mode)
{
    ir_variable *variable = ir_variable_new(shader->arena, place);
    variable->name = name;
    variable->type = type;
    variable->mode = mode;
    variable->number = shader->variable_count++;
    return variable;
}

ir_variable *
ir_prepend_global(ir_shader *shader, source_place place, const char *name, const ir_type *type,
                  ir_mode mode)
{
    ir_variable *variable = ir_variable_create(shader, place, name, type, mode);
    ir_splice(&shader->globals, NULL, (ir_list){&variable->base, &variable->base});
    return variable;
}

ir_function *
ir_function_create(ir_shader *shader, source_place place, const char *name,
                   const ir_type *return_type)
{
    ir_function *function = ir_function_new(shader->arena, place);
    function->name = name;
    function->return_type = return_type;
    function->number = shader->function_count++;
    return function;
}

static ir_qualifiers
private_part(const ir_qualifiers *qualifiers)
{
    return (ir_qualifiers){.precision = qualifiers->precision,
                           .flags = qualifiers->flags & IR_FLAG_PRECISE};
}

void
ir_make_private(ir_shader *shader, ir_variable *variable)
{
    const ir_type *block = ir_without_arrays(variable->type);
    variable->mode = IR_MODE_PRIVATE;
    variable->qualifiers = private_part(&variable->qualifiers);
    if (!ir_is_block(block))
        return;
    ir_field *fields = arena_copy(shader->arena, block->fields, block->length * sizeof *fields);
    for (uint32_t i = 0; i < block->length; i++)
        fields[i].qualifiers = private_part(&fields[i].qualifiers);
    variable->type =
        ir_with_element(&shader->types, variable->type,
                        ir_struct_type(shader->arena, block->name, fields, block->length));
}

void
ir_splice(ir_list *list, ir_instruction *position, ir_list added)
{
    if (!added.first)
        return;
    ir_instruction **link = position ? &position->next : &list->first;
    added.last->next = *link;
    *link = added.first;
    if (list->last == position)
        list->last = added.last;
}

uint32_t
ir_list_length(const ir_list *list)
{
    uint32_t length = 0;
    IR_FOR_EACH (node, list)
        length++;
    return length;
}
