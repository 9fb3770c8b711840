/* Calls and parameters. Arguments are copied in and out, so a callee never sees an alias. */
#include "ssa/walk.h"

enum { MOST_PARAMETERS = 255 /* SPIR-V's limit */, MOST_INSTANCES = 256 };

static bool
is_written_back(const ir_variable *parameter)
{
    return parameter->mode != IR_MODE_PARAMETER_IN;
}

/* SPIR-V wants to know whether references alias, and can say so only of a pointer. */
static bool
is_passed_in_copy(const ir_variable *parameter)
{
    return is_written_back(parameter) ||
           (ir_is_array(parameter->type) && ir_is_reference(ir_without_arrays(parameter->type)));
}

/* GL_EXT_spirv_intrinsics, 4.14: a spirv_type may be one that cannot be copied. */
static bool
is_passed_by_pointer(const ir_variable *parameter)
{
    return is_passed_in_copy(parameter) || parameter->type->contains & IR_OPAQUES ||
           ir_is_foreign(parameter->type);
}

ssa_function *
ssa_instance(struct walk *walk, const ir_function *function, const ssa_id *arguments)
{
    uint8_t formats[MOST_PARAMETERS];
    uint32_t count = ir_list_length(&function->parameters), instances = 0;
    if (count > MOST_PARAMETERS)
        report_fatal(walk->diagnostics, CODE_LIMIT, function->base.place,
                     "SPIR-V allows a function %d parameters at most", MOST_PARAMETERS);
    for (uint32_t i = 0; i < count; i++)
        formats[i] = arguments ? ssa_at(walk, arguments[i])->format : 0;

    ssa_function **link = &walk->instances[function->number];
    for (; *link; link = &(*link)->next_instance, instances++) {
        if (count == 0 || memcmp((*link)->formats, formats, count) == 0)
            return *link;
    }
    if (instances == MOST_INSTANCES)
        report_fatal(walk->diagnostics, CODE_LIMIT, walk->place,
                     "'%s' is called with too many combinations of image formats", function->name);
    *link = ARENA_NEW(walk->arena, ssa_function);
    **link = (ssa_function){.source = function,
                            .formats = arena_copy(walk->arena, formats, count),
                            .number = walk->module->functions.count};
    VECTOR_PUSH(walk->arena, &walk->module->functions, *link);
    return *link;
}

void
ssa_bind(struct walk *walk, const ir_variable *parameter, ssa_id passed)
{
    bool is_pointer = ssa_at(walk, passed)->is_pointer || is_passed_by_pointer(parameter);
    walk->variables[parameter->number] = is_pointer ? passed : 0;
    if (walk->notes)
        ssa_note_declaration(walk, parameter, ssa_variable(walk, parameter));
    if (!is_pointer)
        ssa_store(walk, ssa_variable(walk, parameter), passed);
}

void
ssa_bind_parameters(struct walk *walk, const ssa_function *function)
{
    const uint8_t *format = function->formats;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->source->parameters) {
        ssa_id id = ssa_make(walk, SSA_PARAMETER, parameter->type, NULL, 0);
        ssa_describe_variable(walk, id, parameter);
        ssa_at(walk, id)->format = *format++;
        ssa_at(walk, id)->is_pointer = is_passed_by_pointer(parameter);
        ssa_at(walk, id)->is_root = true;
        if (is_passed_in_copy(parameter))
            ssa_follow(walk, id);
    }
    ssa_id id = function->first;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->source->parameters)
        ssa_bind(walk, parameter, id++);
}

/* Of a shader's own memory, SPIR-V can only pass a whole variable. */
static bool
needs_copy(const ir_rvalue *argument, const ir_variable *parameter)
{
    if (!ir_is_foreign(parameter->type) || is_written_back(parameter))
        return is_passed_in_copy(parameter);
    const ir_variable *variable = ir_variable_of(argument);
    return !variable || variable->mode == IR_MODE_TEMPORARY || ir_mode_is_exposed(variable->mode) ||
           (variable->mode != IR_MODE_UNIFORM && !ir_as_dereference_variable(argument));
}

/* An array of uniforms, such as the bones of a skin, cannot change while a callee reads it. */
static bool
can_be_lent(const struct walk *walk, const ir_rvalue *argument, const ir_variable *parameter)
{
    if (!walk->options->inlines_all || !(parameter->type->contains & IR_ANY(ARRAY)) ||
        walk->survey.is_written[parameter->number])
        return false;
    const ir_variable *variable = ir_variable_of(argument);
    if (variable && walk->variables[variable->number])
        variable = ssa_at(walk, ssa_root_of(walk, walk->variables[variable->number]))->variable;
    return variable && variable->mode == IR_MODE_UNIFORM;
}

/* Returns what the callee gets. `target` gets the place to write back to, if there is one. */
static ssa_id
pass(struct walk *walk, ir_rvalue *argument, const ir_variable *parameter, ssa_id *target)
{
    if (!needs_copy(argument, parameter))
        return is_passed_by_pointer(parameter) || can_be_lent(walk, argument, parameter)
                   ? ssa_pointer_to(walk, argument)
                   : ssa_evaluate(walk, argument);
    if (is_written_back(parameter))
        *target = ssa_locate_target(walk, argument);
    ssa_id copy = ssa_temporary(walk, parameter->type);
    if (parameter->mode == IR_MODE_PARAMETER_IN)
        ssa_store(walk, copy, ssa_evaluate(walk, argument));
    if (parameter->mode == IR_MODE_PARAMETER_INOUT)
        ssa_store(walk, copy, ssa_load_target(walk, argument, *target));
    return copy;
}

void
ssa_forget_calls(struct walk *walk, ssa_id after, const ir_function *callee)
{
    const struct function_facts *facts = ssa_facts(walk, callee);
    walk->flow_epoch = walk->own_epoch = after;
    if (facts->has_effects) {
        walk->common_epoch = after;
        ssa_at(walk, after)->is_root = true;
    }
    for (uint32_t i = 0; facts->writes_globals && i < walk->survey.written_in_calls.count &&
                         ssa_follows_variables(walk);
         i++, fuel_spend(&walk->fuel, 1))
        ssa_remember(walk, walk->variables[walk->survey.written_in_calls.items[i]->number], 0);
}

static void
forget_what_it_writes(struct walk *walk, ssa_id call, const ir_function *callee)
{
    uint32_t i = 0;
    IR_FOR_EACH_AS (ir_variable, parameter, &callee->parameters) {
        ssa_id passed = ssa_operand(walk, call, i++);
        if (is_passed_in_copy(parameter)) {
            ssa_remember(walk, passed, 0);
            ssa_at(walk, call)->is_root = true;
        }
    }
    ssa_forget_calls(walk, call, callee);
}

static ssa_id
make_call(struct walk *walk, const ir_function *callee, const ssa_id *passed, uint32_t count)
{
    ssa_function *instance = ssa_instance(walk, callee, passed);
    ssa_id call = ssa_make(walk, SSA_CALL, callee->return_type, passed, count);
    ssa_at(walk, call)->callee = instance;
    if (walk->optimizes)
        forget_what_it_writes(walk, call, callee);
    return call;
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
    ssa_id result = ssa_should_inline(walk, call->callee)
                        ? ssa_inline(walk, call->callee, passed)
                        : make_call(walk, call->callee, passed, count);
    if (!walk->is_reached)
        return;

    i = 0;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (targets[i])
            ssa_store_target(walk, argument, targets[i], ssa_load(walk, passed[i]));
        i++;
    }
    if (call->result)
        ssa_store_target(walk, call->result, ssa_locate_target(walk, call->result), result);
}
