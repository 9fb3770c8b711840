/* Whether the nodes fit together. The other validate_*.c look at each on its own. */
#include "visitors/validate.h"

#include "ir/rays.h"
#include "ir/specialization.h"
#include "ir/walker.h"
#include "util/vector.h"
#include "visitors/visitors.h"

RARE_FILE

/* What a map entry says about its node. */
enum fact { SEEN, HAS_ENDED, DECLARED_IN, HAS_DEFAULT, HAS_LABEL /* plus the label's value */ };

struct ancestor {
    ir_instruction *node;
    const ir_slot *slot; /* that holds it */
};

struct validator {
    struct diagnostics *diagnostics;
    struct map facts;
    struct map defaults;          /* of the specialisation constants so far */
    VECTOR(struct ancestor) path; /* from the shader down to the current node */
};

/* For a declaration: the node that it lasts to the end of. The cases of a switch share theirs. */
static const ir_instruction *
scope_of(const struct validator *validator)
{
    const struct ancestor *parent = &VECTOR_LAST(&validator->path) - 1;
    return (ir_as_case(parent->node) ? parent - 1 : parent)->node;
}

static bool
is_slot(const ir_slot *slot, const char *name)
{
    return string_equals(slot->name, name);
}

/* Notes a fact, and returns whether it was known already. */
static bool
note(struct validator *validator, const void *node, uint64_t fact)
{
    return map_at(&validator->facts, node, fact)->number++ > 0;
}

static const char *
shape_fault(ir_walker *walker, const ir_instruction *node)
{
    if (note(walker->state, node, SEEN))
        return "it has two parents";
    if (walker->parent && ir_kind_infos[node->kind].family != walker->slot->family)
        return "it cannot stand here";
    if (ir_kind_infos[node->kind].is_fragment_only && walker->shader->stage != GLIR_STAGE_FRAGMENT)
        return "it needs a fragment shader";
    for (const ir_slot *slot = ir_kind_infos[node->kind].slots; slot->shape; slot++) {
        if (slot->shape == IR_SLOT_ONE && !*ir_slot_rvalue(node, slot))
            return "a child is missing";
    }
    bool wants_variable =
        walker->parent && (is_slot(walker->slot, "globals") || is_slot(walker->slot, "parameters"));
    return wants_variable && !ir_as_variable(node) ? "only a variable can stand here" : NULL;
}

static bool
is_default_of(const struct validator *validator, const ir_variable *variable, uint32_t length)
{
    const ir_rvalue *value = map_get(&validator->defaults, variable, 0).constant;
    /* A pass may have put the array ahead of the constant. */
    if (!value || !ir_as_constant(value))
        return !value;
    /* One that is worked out from others may be no length until those are specialized. */
    int64_t given = ir_as_constant(value)->values[0].i;
    return ((int32_t)given <= 0 && ir_is_derived_specialization(variable) ? 1 : given) == length;
}

static const char *
lengths_fault(const struct validator *validator, const ir_type *type)
{
    if (!(type->contains & IR_SPECIALIZED_ARRAYS))
        return NULL;
    if (ir_is_array(type))
        return !type->length_variable ||
                       is_default_of(validator, type->length_variable, type->length)
                   ? lengths_fault(validator, type->element)
                   : "an array's length is not the default of its specialization";
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < type->length; i++)
        fault = lengths_fault(validator, type->fields[i].type);
    return fault;
}

static void
note_default(ir_walker *walker, const ir_variable *variable)
{
    struct validator *validator = walker->state;
    ir_builder builder = ir_builder_for(walker->shader, NULL, variable->base.place);
    const ir_rvalue *value =
        ir_default_value(&builder, variable->initializer, &validator->defaults);
    map_at(&validator->defaults, variable, 0)->constant = value;
}

static const char *
declaration_fault(ir_walker *walker, ir_variable *variable)
{
    struct validator *validator = walker->state;
    if (ir_mode_has(variable->mode, MODE_GLOBAL) != is_slot(walker->slot, "globals") ||
        ir_mode_has(variable->mode, MODE_PARAMETER) != is_slot(walker->slot, "parameters"))
        return "a variable of this mode cannot be declared here";
    map_at(&validator->facts, variable, DECLARED_IN)->constant = scope_of(validator);
    const char *fault = ir_variable_fault(walker->shader, variable);
    if (!fault && variable->mode == IR_MODE_SPECIALIZATION)
        note_default(walker, variable);
    return fault ? fault : lengths_fault(validator, variable->type);
}

static const char *
use_fault(ir_walker *walker, const ir_variable *variable)
{
    const struct validator *validator = walker->state;
    const void *scope = map_get(&validator->facts, variable, DECLARED_IN).constant;
    bool is_of_initializers = scope == walker->shader && !ir_mode_has(variable->mode, MODE_GLOBAL);
    bool is_visible = scope && !map_get(&validator->facts, scope, HAS_ENDED).number &&
                      !(is_of_initializers && walker->function);
    return is_visible ? NULL : "the variable is not declared here";
}

static const char *
target_fault(const ir_shader *shader, const ir_rvalue *target, const ir_type *type)
{
    const ir_variable *variable = ir_variable_of(target);
    if (!variable || !ir_mode_has(variable->mode, MODE_WRITABLE) ||
        ir_is_handed_down(shader, variable) ||
        (ir_as_swizzle(target) && ir_swizzle_repeats(ir_as_swizzle(target))))
        return "it writes to what cannot be written";
    return target->type == type && ir_can_store(shader, type) ? NULL : "the types do not match";
}

static const char *
argument_fault(const ir_shader *shader, const ir_rvalue *argument, const ir_variable *parameter)
{
    if (parameter->mode != IR_MODE_PARAMETER_IN)
        return target_fault(shader, argument, parameter->type);
    if (argument->type->contains & IR_OPAQUES && !ir_variable_of(argument) &&
        !ir_can_store(shader, argument->type))
        return "an opaque argument must be a variable";
    return argument->type == parameter->type ? NULL : "an argument has the wrong type";
}

static const char *
call_fault(ir_walker *walker, const ir_call *call)
{
    const struct validator *validator = walker->state;
    if (!map_get(&validator->facts, call->callee, DECLARED_IN).constant)
        return "the function is not in this shader";
    if (ir_as_intrinsic(walker->parent))
        return call->arguments.first || call->result ? "a callback has no arguments or result"
                                                     : NULL;
    if (ir_list_length(&call->arguments) != ir_list_length(&call->callee->parameters))
        return "it has the wrong number of arguments";
    const ir_instruction *parameter = call->callee->parameters.first;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        const char *fault = ir_as_variable(parameter) ? argument_fault(walker->shader, argument,
                                                                       ir_as_variable(parameter))
                                                      : "the function is malformed";
        if (fault)
            return fault;
        parameter = parameter->next;
    }
    return call->result ? target_fault(walker->shader, call->result, call->callee->return_type)
                        : NULL;
}

static const char *
case_fault(ir_walker *walker, const ir_case *branch)
{
    const ir_switch *choice = ir_as_switch(walker->parent);
    if (branch->is_default ? note(walker->state, choice, HAS_DEFAULT) : !branch->labels.first)
        return "a switch has one default at most, and every other case has a label";
    IR_FOR_EACH_AS (ir_rvalue, label, &branch->labels) {
        if (!ir_as_constant(label) || label->type != choice->selector->type)
            return "a label is not a constant of the selector's type";
        if (note(walker->state, choice,
                 HAS_LABEL + (uint64_t)(uint32_t)ir_as_constant(label)->values[0].u))
            return "a label stands twice";
    }
    return NULL;
}

/* Looks outwards for what the jump goes to. It cannot leave what is part of a condition. */
static const char *
jump_fault(const struct validator *validator, ir_kind jump)
{
    for (uint32_t i = validator->path.count - 1; i > 0; i--) {
        const ir_slot *slot = validator->path.items[i].slot;
        ir_kind around = validator->path.items[i - 1].node->kind;
        if (is_slot(slot, "continuing") || is_slot(slot, "setup") || is_slot(slot, "initializers"))
            break;
        if (jump == IR_BREAK || jump == IR_CONTINUE
                ? around == IR_LOOP || (around == IR_SWITCH && jump == IR_BREAK)
                : around == IR_FUNCTION)
            return NULL;
    }
    return "there is nowhere for it to go";
}

static const char *
return_fault(ir_walker *walker, const ir_return *jump)
{
    const char *fault = jump_fault(walker->state, IR_RETURN);
    if (fault)
        return fault;
    return (jump->value ? jump->value->type : &ir_void_type) == walker->function->return_type
               ? NULL
               : "the function returns another type";
}

static const char *
function_fault(ir_walker *walker, const ir_function *function)
{
    if (function->number >= walker->shader->function_count)
        return "its number is out of range";
    if (function->return_type != &ir_void_type &&
        !ir_can_store(walker->shader, function->return_type))
        return "a function cannot return this type";
    if (!function->is_defined && function->body.first)
        return "a prototype has a body";
    const ir_variable *first = ir_as_variable(function->parameters.first);
    if (ir_is_subroutine_type(function) &&
        (function->is_defined || !first || first->mode != IR_MODE_PARAMETER_IN ||
         first->type != ir_scalar_type(IR_BASE_UINT)))
        return "a subroutine type is a prototype whose first parameter is a uint";
    bool takes_nothing = function->return_type == &ir_void_type && !function->parameters.first;
    return takes_nothing || !string_equals(function->name, "main")
               ? lengths_fault(walker->state, function->return_type)
               : "main takes and returns nothing";
}

static const char *
condition_fault(const ir_rvalue *condition)
{
    return !condition || condition->type == ir_scalar_type(IR_BASE_BOOL)
               ? NULL
               : "the condition is not a bool";
}

/* An endless loop in a continuing would cut the outer one's way back, which SPIR-V needs. */
static const char *
loop_fault(const struct validator *validator, const ir_loop *loop)
{
    for (uint32_t i = validator->path.count - 1; i > 0; i--) {
        if (is_slot(validator->path.items[i].slot, "continuing"))
            return "it cannot stand in the continuing of another";
    }
    return condition_fault(loop->repeat);
}

struct first_fault {
    const ir_shader *shader;
    const char *text;
};

static void
check_target(void *state, const ir_rvalue *target)
{
    struct first_fault *fault = state;
    fault->text = fault->text ? fault->text : target_fault(fault->shader, target, target->type);
}

static const char *
intrinsic_fault(const ir_shader *shader, const ir_intrinsic *intrinsic)
{
    struct first_fault fault = {shader, ir_intrinsic_fault(shader, intrinsic)};
    if (!fault.text)
        ir_each_target(&intrinsic->base, check_target, &fault);
    return fault.text;
}

static const char *
debug_print_fault(const ir_debug_print *print)
{
    IR_FOR_EACH_AS (ir_rvalue, argument, &print->arguments) {
        if (!ir_is_storable(argument->type))
            return "a value of this type cannot be printed";
    }
    return NULL;
}

static const char *
value_fault(ir_walker *walker, const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    bool spells_type = ir_as_constant(value) || ir_as_construct(value);
    const char *fault = name          ? use_fault(walker, name->variable)
                        : spells_type ? lengths_fault(walker->state, value->type)
                                      : NULL;
    return fault ? fault : ir_rvalue_fault(walker->shader, value);
}

static const char *
meaning_fault(ir_walker *walker, ir_instruction *node)
{
    switch (node->kind) {
    case IR_VARIABLE:
        return declaration_fault(walker, ir_as_variable(node));
    case IR_ASSIGNMENT:
        return target_fault(walker->shader, ir_as_assignment(node)->target,
                            ir_as_assignment(node)->value->type);
    case IR_CALL:
        return call_fault(walker, ir_as_call(node));
    case IR_INTRINSIC:
        return intrinsic_fault(walker->shader, ir_as_intrinsic(node));
    case IR_DEBUG_PRINT:
        return debug_print_fault(ir_as_debug_print(node));
    case IR_IF:
        return ir_as_if(node)->arms.first ? NULL : "it has no arm";
    case IR_ARM:
        return condition_fault(ir_as_arm(node)->condition);
    case IR_LOOP:
        return loop_fault(walker->state, ir_as_loop(node));
    case IR_SWITCH:
        return ir_is_int_or_uint(ir_as_switch(node)->selector->type)
                   ? NULL
                   : "the selector is not an integer";
    case IR_CASE:
        return case_fault(walker, ir_as_case(node));
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_DISCARD:
    case IR_TERMINATE:
        return jump_fault(walker->state, node->kind);
    case IR_RETURN:
        return return_fault(walker, ir_as_return(node));
    case IR_FUNCTION:
        return function_fault(walker, ir_as_function(node));
    case IR_SHADER:
        return ir_properties_fault(walker->shader);
    default:
        return ir_as_rvalue(node) ? value_fault(walker, ir_as_rvalue(node)) : NULL;
    }
}

static ir_visit_status
verdict(ir_walker *walker, const ir_instruction *node, const char *fault)
{
    struct validator *validator = walker->state;
    if (fault)
        report_error(validator->diagnostics, CODE_INVALID_IR, node->place, "invalid IR: %s: %s",
                     ir_kind_infos[node->kind].name, fault);
    return fault ? IR_VISIT_STOP : IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_any(ir_walker *walker, ir_instruction *node)
{
    struct validator *validator = walker->state;
    VECTOR_PUSH(walker->arena, &validator->path, (struct ancestor){node, walker->slot});
    return verdict(walker, node, shape_fault(walker, node));
}

static ir_visit_status
leave_any(ir_walker *walker, ir_instruction *node)
{
    struct validator *validator = walker->state;
    const char *fault = meaning_fault(walker, node);
    if (!ir_as_rvalue(node))
        note(validator, node, HAS_ENDED);
    validator->path.count--;
    return verdict(walker, node, fault);
}

bool
ir_validate(ir_shader *shader, struct diagnostics *diagnostics)
{
    static const ir_hierarchical_visitor visitor = {.enter = enter_any, .leave = leave_any};
    struct validator validator = {.diagnostics = diagnostics,
                                  .facts = {.arena = shader->arena},
                                  .defaults = {.arena = shader->arena}};
    IR_FOR_EACH (function, &shader->functions)
        map_at(&validator.facts, function, DECLARED_IN)->constant = shader;
    return ir_walk(shader, shader, &visitor, &validator) != IR_VISIT_STOP;
}
