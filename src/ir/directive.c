/* The forms that a directive can have. */
#include "ir/directive.h"

#include "ir/node.h"
#include "ir/parametric.h"

const char *
ir_directive_name(ir_directive_kind kind)
{
#define X(id, name, ...) name,
    static const char names[][18] = {IR_DIRECTIVES(X)};
#undef X
    return names[kind];
}

/* Of an argument after the first. Only a global's id is sure to be there before it is used. */
static const char *
argument_fault(ir_directive_kind kind, const ir_argument *argument, ir_owner owner)
{
    if (kind == IR_DIRECTIVE_DECORATE_STRING)
        return argument->string ? NULL : "it takes strings";
    if (kind == IR_DIRECTIVE_DECORATE || kind == IR_DIRECTIVE_EXECUTION_MODE)
        return ir_is_literal(argument) ? NULL : "it takes plain constants";
    if (kind != IR_DIRECTIVE_DECORATE_ID && kind != IR_DIRECTIVE_EXECUTION_MODE_ID)
        return "it takes one number";
    ir_mode mode = argument->variable ? argument->variable->mode : IR_MODE_LOCAL;
    bool is_variable = ir_mode_has(mode, MODE_GLOBAL) && mode != IR_MODE_CONSTANT &&
                       mode != IR_MODE_ADDRESSED && !ir_mode_has(mode, MODE_HEAP) &&
                       owner == IR_OWNER_GLOBAL;
    return argument->base || mode == IR_MODE_SPECIALIZATION || is_variable
               ? NULL
               : "it takes constants, and on a global variable other global variables too";
}

const char *
ir_directive_fault(const ir_directive *directive, ir_owner owner)
{
    ir_directive_kind kind = directive->kind;
    if ((kind < IR_DIRECTIVE_STORAGE_CLASS) != (owner == IR_OWNER_SHADER) ||
        (kind == IR_DIRECTIVE_STORAGE_CLASS && owner != IR_OWNER_GLOBAL) ||
        (kind == IR_DIRECTIVE_DECORATE_ID && owner == IR_OWNER_MEMBER))
        return "it does not apply to this kind of declaration";
    if (kind == IR_DIRECTIVE_EXTENSION)
        return directive->count == 1 && directive->arguments->string ? NULL : "it takes one string";
    if (directive->count == 0 || !ir_is_literal(directive->arguments))
        return "it starts with a number";
    if (directive->count > IR_MOST_ARGUMENTS)
        return "it has more than 255 arguments";
    const char *fault = NULL;
    for (uint32_t i = 1; !fault && i < directive->count; i++)
        fault = argument_fault(kind, &directive->arguments[i], owner);
    return fault;
}

const ir_directive *
ir_find_directive(const ir_directive *list, ir_directive_kind kind)
{
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

bool
ir_has_directive(const ir_directive *list, ir_directive_kind kind, uint32_t number)
{
    while (list && !(list->kind == kind && list->arguments->number == number))
        list = list->next;
    return list != NULL;
}
