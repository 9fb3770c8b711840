/* A look ahead at the tree, before the walk: what each loop and function writes, and its size. */
#include "ssa/survey.h"

#include "ir/directive.h"
#include "ir/spirv_names.h"
#include "ir/walker.h"

enum {
    /* Of a function that is called more than once. This keeps the growth linear. */
    LARGEST_COPIED = 300,
    /* Each guard nests the rest of its function one deeper. */
    MOST_GUARDS = 16,
};

struct surveyor {
    struct survey survey;
    struct arena *arena;
    struct function_facts *facts; /* of the current function */
    bool is_in_main;
    bool *is_written_in_calls;
    uint32_t depth;
};

bool
ssa_is_worth_inlining(const struct function_facts *facts)
{
    return !facts->stays_apart && (facts->callers == 1 || facts->size <= LARGEST_COPIED);
}

bool
ssa_is_guard(const ir_instruction *statement)
{
    const ir_if *branch = ir_as_if(statement);
    if (!branch)
        return false;
    IR_FOR_EACH_AS (ir_arm, arm, &branch->arms) {
        if (!ir_as_return(arm->body.last))
            return false;
    }
    return true;
}

/* ---- One function */

/* The returns that are the last thing to run, once what follows each guard is its `else`. */
static uint32_t
count_last_returns(const ir_list *list)
{
    uint32_t count = ir_as_return(list->last) != NULL;
    IR_FOR_EACH (statement, list) {
        const ir_if *branch = ir_as_if(statement);
        if (!branch || (statement->next && !ssa_is_guard(statement)))
            continue;
        IR_FOR_EACH_AS (ir_arm, arm, &branch->arms)
            count += count_last_returns(&arm->body);
        count += statement->next ? 0 : count_last_returns(&branch->otherwise);
    }
    return count;
}

static void
note_write(void *state, const ir_rvalue *target)
{
    struct surveyor *surveyor = state;
    const ir_variable *variable = ir_variable_of(target);
    surveyor->survey.is_written[variable->number] = true;
    if (!ir_mode_has(variable->mode, MODE_GLOBAL))
        return;
    surveyor->facts->writes_globals = surveyor->facts->has_effects = true;
    surveyor->survey.keeps_reals |= ir_flags_of(target) & IR_FLAG_INVARIANT ||
                                    ir_is_decorated(&variable->qualifiers, SpvDecorationInvariant);
    if (!surveyor->is_in_main && !surveyor->is_written_in_calls[variable->number]) {
        surveyor->is_written_in_calls[variable->number] = true;
        VECTOR_PUSH(surveyor->arena, &surveyor->survey.written_in_calls, variable);
    }
}

/* It may be volatile, or a loop may wait on it, and then to read it is an effect. */
static bool
may_be_common(const ir_variable *variable)
{
    return ir_mode_is_exposed(variable->mode) || variable->mode == IR_MODE_OUTPUT ||
           variable->type->contains & IR_ANY(IMAGE);
}

/* Most nodes are rvalues, and this is several times quicker than the walker. */
static void
survey_rvalue(struct function_facts *facts, const ir_rvalue *value)
{
    facts->size++;
    if (ir_as_dereference_variable(value))
        facts->has_effects |= may_be_common(ir_as_dereference_variable(value)->variable);
    for (const ir_slot *slot = ir_kind_infos[value->base.kind].slots; slot->shape; slot++) {
        if (slot->shape == IR_SLOT_LIST) {
            IR_FOR_EACH_AS (ir_rvalue, part, ir_slot_list(value, slot))
                survey_rvalue(facts, part);
        } else if (*ir_slot_rvalue(value, slot)) {
            survey_rvalue(facts, *ir_slot_rvalue(value, slot));
        }
    }
}

static bool
may_give_pointer(const ir_intrinsic *intrinsic)
{
    if (!intrinsic->result || !(intrinsic->result->type->contains & IR_ANY(FOREIGN)))
        return false;
    for (unsigned i = 0; i < intrinsic->info->signature.count; i++) {
        if (ir_passing_at(intrinsic->info, i) == IR_PASS_PLACE &&
            !ir_mode_is_exposed(ir_variable_of(ir_operand_at(intrinsic, i))->mode))
            return true;
    }
    return false;
}

static uint32_t
nesting_of(const ir_instruction *node)
{
    return ir_as_if(node) ? ir_list_length(&ir_as_if(node)->arms)
                          : ir_as_loop(node) || ir_as_switch(node);
}

static ir_visit_status
enter(ir_walker *walker, ir_instruction *node)
{
    struct surveyor *surveyor = walker->state;
    struct function_facts *facts = surveyor->facts;
    if (ir_as_rvalue(node)) {
        survey_rvalue(facts, ir_as_rvalue(node));
        return IR_VISIT_CONTINUE_WITH_PARENT;
    }
    bool ends_invocation =
        ir_as_discard(node) || ir_as_terminate(node) ||
        (ir_as_intrinsic(node) && ir_as_intrinsic(node)->info->traits & ENDS_INVOCATION);
    facts->size++;
    facts->returns += node->kind == IR_RETURN;
    facts->has_effects |=
        ends_invocation || ir_as_demote(node) || ir_as_intrinsic(node) || ir_as_debug_print(node);
    facts->is_straight &= !ends_invocation && !ir_as_loop(node) && !ir_as_switch(node);
    surveyor->depth += nesting_of(node);
    facts->depth = MAX(facts->depth, surveyor->depth);
    if (ir_as_call(node))
        VECTOR_PUSH(surveyor->arena, &facts->callees, ir_as_call(node)->callee);
    if (ir_as_intrinsic(node))
        surveyor->survey.keeps_pointers |= may_give_pointer(ir_as_intrinsic(node));
    ir_each_target(node, note_write, surveyor);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave(ir_walker *walker, ir_instruction *node)
{
    ((struct surveyor *)walker->state)->depth -= nesting_of(node);
    return IR_VISIT_CONTINUE;
}

static struct function_facts *
survey_function(struct surveyor *surveyor, ir_shader *shader, const ir_function *function)
{
    static const ir_hierarchical_visitor visitor = {.enter = enter, .leave = leave};
    struct function_facts *facts = surveyor->facts = &surveyor->survey.functions[function->number];

    facts->is_straight = true;
    facts->stays_apart = function->hints & IR_HINT_DONT_INLINE;
    for (ir_instruction *statement = shader->initializers.first; statement && surveyor->is_in_main;
         statement = statement->next)
        ir_walk(shader, statement, &visitor, surveyor);
    ir_walk(shader, (ir_function *)function, &visitor, surveyor);
    surveyor->is_in_main = false;
    surveyor->survey.size += facts->size;

    facts->returns_early =
        facts->returns > MOST_GUARDS || facts->returns != count_last_returns(&function->body);
    facts->is_straight &= !facts->returns_early;
    facts->depth += facts->returns_early ? 1 : facts->returns;
    return facts;
}

/* ---- The call graph, which has no cycle but may be too deep to recurse over */

struct visit {
    struct function_facts *facts;
    uint32_t next_callee;
};

/* Only once all callers are counted is it known what a call adds. */
static void
count_callees_in(const struct survey *survey, struct function_facts *facts)
{
    for (uint32_t i = 0; i < facts->callees.count; i++) {
        const struct function_facts *callee = &survey->functions[facts->callees.items[i]->number];
        facts->writes_globals |= callee->writes_globals;
        facts->has_effects |= callee->has_effects;
        if (ssa_is_worth_inlining(callee))
            facts->size = MIN(facts->size + callee->size, UINT32_MAX / 2);
    }
}

struct survey
ssa_survey(ir_shader *shader)
{
    struct arena *arena = shader->arena;
    struct surveyor surveyor = {
        .survey = {.functions = ARENA_ARRAY(arena, struct function_facts, shader->function_count),
                   .is_written = ARENA_ARRAY(arena, bool, shader->variable_count)},
        .arena = arena,
        .is_in_main = true,
        .is_written_in_calls = ARENA_ARRAY(arena, bool, shader->variable_count),
    };
    surveyor.survey.keeps_reals =
        ir_find_directive(shader->directives, IR_DIRECTIVE_EXECUTION_MODE) ||
        ir_find_directive(shader->directives, IR_DIRECTIVE_EXECUTION_MODE_ID);
    VECTOR(struct visit) path = {0};
    VECTOR(struct function_facts *) callees_first = {0};
    struct visit root = {survey_function(&surveyor, shader, ir_find_main(shader)), 0};
    VECTOR_PUSH(arena, &path, root);
    while (path.count > 0) {
        struct visit *visit = &VECTOR_LAST(&path);
        if (visit->next_callee == visit->facts->callees.count) {
            VECTOR_PUSH(arena, &callees_first, visit->facts);
            path.count--;
            continue;
        }
        const ir_function *callee = visit->facts->callees.items[visit->next_callee++];
        if (surveyor.survey.functions[callee->number].callers++ == 0)
            VECTOR_PUSH(arena, &path,
                        (struct visit){survey_function(&surveyor, shader, callee), 0});
    }
    for (uint32_t i = 0; i < callees_first.count; i++)
        count_callees_in(&surveyor.survey, callees_first.items[i]);
    return surveyor.survey;
}
