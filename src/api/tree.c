/* The IR as glir/ir.h shows it. A public node or type is the inner one under another name. */
#include "api/context.h"
#include "glir/ir.h"
#include "ir/parametric.h"
#include "ir/queries.h"
#include "ir/walker.h"

#include <stdlib.h>

RARE_FILE

static const ir_instruction *
inner(const glir_node *node)
{
    return (const ir_instruction *)node;
}

static const glir_node *
outer(const void *node)
{
    return node;
}

const glir_node *
glir_result_tree(const glir_result *result, glir_stage stage)
{
    const struct trees *trees = trees_of(result);
    return trees && (unsigned)stage < IR_STAGE_END ? outer(trees->stages[stage]) : NULL;
}

/* ---- Walking */

struct callbacks {
    glir_visit_callback *enter, *leave;
    void *user;
};

static ir_visit_status
call_back(glir_visit_callback *callback, void *user, const ir_instruction *node)
{
    glir_visit answer = callback ? callback(user, outer(node)) : GLIR_VISIT_CONTINUE;
    return answer == GLIR_VISIT_CONTINUE               ? IR_VISIT_CONTINUE
           : answer == GLIR_VISIT_CONTINUE_WITH_PARENT ? IR_VISIT_CONTINUE_WITH_PARENT
                                                       : IR_VISIT_STOP;
}

static ir_visit_status
enter_any(ir_walker *walker, ir_instruction *node)
{
    const struct callbacks *callbacks = walker->state;
    return call_back(callbacks->enter, callbacks->user, node);
}

static ir_visit_status
leave_any(ir_walker *walker, ir_instruction *node)
{
    const struct callbacks *callbacks = walker->state;
    return call_back(callbacks->leave, callbacks->user, node);
}

bool
glir_walk(const glir_node *root, glir_visit_callback *enter, glir_visit_callback *leave, void *user)
{
    static const ir_hierarchical_visitor visitor = {.enter = enter_any, .leave = leave_any};
    struct callbacks callbacks = {enter, leave, user};
    return !root || ir_walk(NULL, (void *)root, &visitor, &callbacks) != IR_VISIT_STOP;
}

/* ---- Nodes */

glir_kind
glir_node_kind(const glir_node *node)
{
#define X(name, id, ...) [IR_##id] = GLIR_KIND_##id,
    static const uint8_t kinds[IR_KIND_COUNT] = {IR_NODES(X)};
#undef X
    return kinds[inner(node)->kind];
}

const glir_node *
glir_node_child(const glir_node *node, const char *slot)
{
    /* An intrinsic's operands are numbered as an expression's are, though they are a list. */
    if (ir_as_intrinsic(node) && string_starts_with(slot, "operands["))
        return outer(ir_operand_at(ir_as_intrinsic(node),
                                   (unsigned)strtoul(strchr(slot, '[') + 1, NULL, 10)));
    for (const ir_slot *own = ir_kind_infos[inner(node)->kind].slots; own->shape; own++) {
        if (string_equals(own->name, slot))
            return own->shape == IR_SLOT_LIST ? outer(ir_slot_list(node, own)->first)
                                              : outer(*ir_slot_rvalue(node, own));
    }
    return NULL;
}

const glir_node *
glir_node_next(const glir_node *node)
{
    return outer(inner(node)->next);
}

const glir_type *
glir_node_type(const glir_node *node)
{
    const ir_type *type = ir_as_rvalue(inner(node)) ? ir_as_rvalue(inner(node))->type
                          : ir_as_variable(node)    ? ir_as_variable(node)->type
                          : ir_as_function(node)    ? ir_as_function(node)->return_type
                                                    : NULL;
    return (const glir_type *)type;
}

const char *
glir_node_name(const glir_node *node)
{
    return ir_as_variable(node)      ? ir_as_variable(node)->name
           : ir_as_function(node)    ? ir_as_function(node)->name
           : ir_as_expression(node)  ? ir_op_infos[ir_as_expression(node)->op].name
           : ir_as_intrinsic(node)   ? ir_as_intrinsic(node)->info->name
           : ir_as_debug_print(node) ? ir_as_debug_print(node)->format
           : ir_as_texture(node)     ? ir_texture_op_name(ir_as_texture(node)->op)
                                     : "";
}

const glir_node *
glir_node_declaration(const glir_node *node)
{
    if (ir_as_call(node))
        return outer(ir_as_call(node)->callee);
    return ir_as_dereference_variable(node) ? outer(ir_as_dereference_variable(node)->variable)
                                            : NULL;
}

int
glir_node_number(const glir_node *node)
{
    return ir_as_variable(node)   ? (int)ir_as_variable(node)->number
           : ir_as_function(node) ? (int)ir_as_function(node)->number
                                  : -1;
}

const char *
glir_node_mode(const glir_node *node)
{
    return ir_as_variable(node) ? ir_mode_name(ir_as_variable(node)->mode) : "";
}

const char *
glir_node_system_value(const glir_node *node)
{
    return ir_as_variable(node)
               ? ir_system_value_name(ir_as_variable(node)->qualifiers.system_value)
               : "";
}

static int
qualifier_named(const ir_qualifiers *qualifiers, const char *name)
{
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++) {
        if (ir_has_layout(qualifiers, layout) && string_equals(name, ir_layout_name(layout)))
            return (int)qualifiers->layout[layout];
    }
    bool is_given = string_equals(name, ir_precision_name(qualifiers->precision)) ||
                    string_equals(name, ir_image_format_name(qualifiers->format));
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++)
        is_given |= qualifiers->flags & IR_FLAG_AT(bit) && string_equals(name, ir_flag_name(bit));
    return is_given && *name ? 1 : -1;
}

int
glir_node_qualifier(const glir_node *node, const char *name)
{
    if (ir_as_variable(node))
        return qualifier_named(&ir_as_variable(node)->qualifiers, name);
    if (ir_as_expression(node))
        return ir_as_expression(node)->is_precise && string_equals(name, "precise") ? 1 : -1;
    return ir_as_case(node) && ir_as_case(node)->is_default && string_equals(name, "default") ? 1
                                                                                              : -1;
}

int
glir_node_selection(const glir_node *node, size_t index)
{
    if (ir_as_swizzle(node))
        return index < ir_as_swizzle(node)->count ? ir_as_swizzle(node)->components[index] : -1;
    return ir_as_dereference_record(node) && index == 0 ? (int)ir_as_dereference_record(node)->field
                                                        : -1;
}

/* All zeroes unless the constant has such a scalar, of the sort that is asked for. */
static ir_scalar
scalar_of(const glir_node *node, size_t index, bool is_real)
{
    const ir_constant *constant = ir_as_constant(node);
    if (!constant || index >= constant->base.type->components)
        return (ir_scalar){0};
    const ir_type *type = ir_without_arrays(constant->base.type);
    for (size_t rest = index; ir_is_struct(type);) {
        const ir_field *field = type->fields;
        for (rest %= type->components; rest >= field->type->components; field++)
            rest -= field->type->components;
        type = ir_without_arrays(field->type);
    }
    return ir_is_real(type) == is_real ? constant->values[index] : (ir_scalar){0};
}

double
glir_node_real(const glir_node *node, size_t index)
{
    return scalar_of(node, index, true).f;
}

int64_t
glir_node_integer(const glir_node *node, size_t index)
{
    return scalar_of(node, index, false).i;
}

const char *
glir_node_place(const glir_result *result, const glir_node *node, unsigned *line, unsigned *column)
{
    struct sources sources = trees_of(result)->sources;
    struct source_location location = sources_locate(&sources, inner(node)->place);
    if (line)
        *line = location.line;
    if (column)
        *column = location.column;
    return location.name;
}

/* ---- Types */

static const ir_type *
inner_type(const glir_type *type)
{
    return (const ir_type *)type;
}

glir_base
glir_type_base(const glir_type *type)
{
#define X(id, ...) [IR_BASE_##id] = GLIR_BASE_##id,
    static const uint8_t bases[IR_BASE_COUNT] = {IR_SCALAR_TYPES(X)};
#undef X
    const ir_type *own = inner_type(type);
    return ir_is_numeric(own)     ? bases[own->base]
           : ir_is_reference(own) ? GLIR_BASE_REFERENCE
           : ir_is_struct(own)    ? GLIR_BASE_STRUCT
           : ir_is_array(own)     ? GLIR_BASE_ARRAY
           : own == &ir_void_type ? GLIR_BASE_VOID
                                  : GLIR_BASE_OPAQUE;
}

const char *
glir_type_name(const glir_type *type)
{
    const ir_type *own = inner_type(type);
    return ir_is_array(own)                            ? ""
           : ir_is_struct(own) || ir_is_reference(own) ? own->name
           : ir_is_parametric(own)                     ? own->constructor->name
                                                       : own->keyword;
}

size_t
glir_type_scalars(const glir_type *type)
{
    return inner_type(type)->components;
}

size_t
glir_type_part_count(const glir_type *type)
{
    return ir_part_count(inner_type(type));
}

const glir_type *
glir_type_part(const glir_type *type, size_t index)
{
    bool exists = ir_is_array(inner_type(type)) || index < glir_type_part_count(type);
    return exists ? (const glir_type *)ir_part_type(inner_type(type), (uint32_t)index) : NULL;
}

static const ir_field *
member_of(const glir_type *type, size_t index)
{
    static const ir_field none = {.name = ""};
    const ir_type *own = inner_type(type);
    return ir_is_struct(own) && index < own->length ? &own->fields[index] : &none;
}

const char *
glir_type_member_name(const glir_type *type, size_t index)
{
    return member_of(type, index)->name;
}

int
glir_type_member_qualifier(const glir_type *type, size_t index, const char *name)
{
    return qualifier_named(&member_of(type, index)->qualifiers, name);
}

const char *
glir_type_member_system_value(const glir_type *type, size_t index)
{
    return ir_system_value_name(member_of(type, index)->qualifiers.system_value);
}
