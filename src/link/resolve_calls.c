/* Joining the prototypes of one shader to the definitions of another. */
#include "ir/walker.h"
#include "link/link.h"

/* The functions of one name. */
struct namesake {
    struct namesake *next;
    ir_function *function;
};

static bool
have_same_parameters(const ir_function *a, const ir_function *b, bool counts_modes)
{
    const ir_instruction *own = a->parameters.first, *other = b->parameters.first;
    for (; own && other; own = own->next, other = other->next) {
        const ir_variable *first = (const ir_variable *)own, *second = (const ir_variable *)other;
        if (first->type != second->type || (counts_modes && first->mode != second->mode))
            return false;
    }
    return !own && !other;
}

static void
check_agreement(struct program *program, const ir_function *earlier, const ir_function *function)
{
    const char *fault = NULL;
    if (earlier->is_defined && function->is_defined)
        fault = "is defined in two shaders";
    else if (earlier->return_type != function->return_type ||
             !have_same_parameters(earlier, function, true) ||
             ir_is_subroutine_type(earlier) != ir_is_subroutine_type(function))
        fault = "is declared differently in two shaders";
    if (fault)
        link_conflict(program, CODE_REDECLARATION, function->base.place, earlier->base.place,
                      "'%s' %s", function->name, fault);
}

/* The entry for the function's signature, which holds the definition once there is one. */
static struct namesake *
enter_function(struct program *program, struct map *names, ir_function *function)
{
    union map_value *entry = link_entry(program, names, function->name, 0);
    for (struct namesake *known = entry->pointer; known; known = known->next) {
        spend_steps(program->diagnostics, function->base.place, 1);
        /* Neither subroutines nor their types can be overloaded. */
        bool stands_alone = function->subroutine || known->function->subroutine;
        if (stands_alone || have_same_parameters(known->function, function, false)) {
            check_agreement(program, known->function, function);
            known->function = function->is_defined ? function : known->function;
            return known;
        }
    }
    return entry->pointer = arena_copy(program->arena, &(struct namesake){entry->pointer, function},
                                       sizeof(struct namesake));
}

static ir_visit_status
redirect_call(ir_walker *walker, ir_call *call)
{
    struct namesake **entries = walker->state;
    call->callee = entries[call->callee->number]->function;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
drop_prototype(ir_walker *walker, ir_function *function)
{
    struct namesake **entries = walker->state;
    if (entries[function->number]->function != function)
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

void
link_resolve_calls(struct program *program, ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_call = redirect_call, .enter_function = drop_prototype, .skips_rvalues = true};
    struct map names = {.arena = program->arena};
    struct namesake **entries =
        ARENA_ARRAY(program->arena, struct namesake *, shader->function_count);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions)
        entries[function->number] = enter_function(program, &names, function);
    ir_walk(shader, shader, &visitor, entries);
}
