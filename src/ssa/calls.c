/* Calls and parameters. Arguments are copied in and out, so a callee never sees an alias. */
#include "ssa/walk.h"

enum { MOST_PARAMETERS = 255 /* SPIR-V's limit */, MOST_INSTANCES = 256 };

static bool
is_written_back(const ir_variable *parameter)
{
    return parameter->mode != IR_MODE_PARAMETER_IN;
}

static bool
is_passed_by_pointer(const ir_variable *parameter)
{
    return is_written_back(parameter) || parameter->type->contains & IR_OPAQUES;
}

ssa_function *
ssa_instance(struct walk *walk, const ir_function *function, const ssa_id *arguments)
{
    uint8_t formats[MOST_PARAMETERS];
    uint32_t count = ir_list_length(&function->parameters), instances = 0;
    if (count > MOST_PARAMETERS)
        report_fatal(walk->diagnostics, function->base.place,
                     "SPIR-V allows a function %d parameters at most", MOST_PARAMETERS);
    for (uint32_t i = 0; i < count; i++)
        formats[i] = ssa_at(walk, arguments[i])->format;

    ssa_function **link = &walk->instances[function->number];
    for (; *link; link = &(*link)->next_instance, instances++) {
        if (count == 0 || memcmp((*link)->formats, formats, count) == 0)
            return *link;
    }
    if (instances == MOST_INSTANCES)
        report_fatal(walk->diagnostics, walk->place,
                     "'%s' is called with too many combinations of image formats", function->name);
    *link = ARENA_NEW(walk->arena, ssa_function);
    **link = (ssa_function){.source = function,
                            .formats = arena_copy(walk->arena, formats, count),
                            .number = walk->module->functions.count};
    VECTOR_PUSH(walk->arena, &walk->module->functions, *link);
    return *link;
}

void
ssa_bind_parameters(struct walk *walk, const ssa_function *function)
{
    const uint8_t *format = function->formats;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->source->parameters) {
        ssa_value *value = ssa_at(walk, ssa_make(walk, SSA_PARAMETER, parameter->type, NULL, 0));
        value->variable = parameter;
        value->format = *format++;
        value->is_pointer = is_passed_by_pointer(parameter);
        value->is_relaxed = ir_is_relaxed(parameter->qualifiers.precision);
    }
    ssa_id id = function->first;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->source->parameters) {
        walk->variables[parameter->number] = is_passed_by_pointer(parameter) ? id : 0;
        if (!is_passed_by_pointer(parameter)) {
            ssa_id copy = ssa_variable(walk, parameter);
            SSA_MAKE(walk, SSA_STORE, NULL, copy, id);
        }
        id++;
    }
}

/* Returns what the callee gets. `target` gets the place to write back to, if there is one. */
static ssa_id
pass(struct walk *walk, ir_rvalue *argument, const ir_variable *parameter, ssa_id *target)
{
    if (!is_written_back(parameter))
        return is_passed_by_pointer(parameter) ? ssa_pointer_to(walk, argument)
                                               : ssa_evaluate(walk, argument);
    *target = ssa_locate_target(walk, argument);
    ssa_id copy = ssa_temporary(walk, parameter->type);
    if (parameter->mode == IR_MODE_PARAMETER_INOUT) {
        ssa_id value = ssa_load_target(walk, argument, *target);
        SSA_MAKE(walk, SSA_STORE, NULL, copy, value);
    }
    return copy;
}

void
ssa_call(struct walk *walk, const ir_call *call)
{
    uint32_t count = ir_list_length(&call->arguments), i = 0;
    ssa_id *passed = ARENA_ARRAY(walk->arena, ssa_id, 2 * (size_t)count), *targets = passed + count;
    const ir_instruction *parameter = call->callee->parameters.first;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        passed[i] = pass(walk, argument, (const ir_variable *)parameter, &targets[i]);
        parameter = parameter->next;
        i++;
    }
    ssa_function *callee = ssa_instance(walk, call->callee, passed);
    ssa_id result = ssa_make(walk, SSA_CALL, call->callee->return_type, passed, count);
    ssa_at(walk, result)->callee = callee;

    i = 0;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (targets[i])
            ssa_store_target(walk, argument, targets[i], ssa_load(walk, passed[i]));
        i++;
    }
    if (call->result)
        ssa_store_target(walk, call->result, ssa_locate_target(walk, call->result), result);
}
