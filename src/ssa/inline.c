/* Inlining: the callee's body is walked in place of the call, and `return` becomes what it can. */
#include "ssa/walk.h"
#include "util/limits.h"

RARE static void
check_room_to_inline(const struct walk *walk, const ir_function *function)
{
    if (walk->depth >= LIMIT_INLINING_DEPTH || walk->fuel.spent > LIMIT_INLINING_WORK)
        report_fatal(walk->diagnostics, CODE_LIMIT, walk->place,
                     "the target has no calls, and the shader is too %s with '%s' inlined here",
                     walk->depth >= LIMIT_INLINING_DEPTH ? "deep" : "large", function->name);
}

bool
ssa_should_inline(const struct walk *walk, const ir_function *function)
{
    enum { DEEPEST_INLINED = 64 }; /* the walk recurses, and SPIR-V limits nesting */
    if (!walk->optimizes)
        return false;
    if (walk->options->inlines_all) {
        check_room_to_inline(walk, function);
        return true;
    }
    const struct function_facts *facts = ssa_facts(walk, function);
    /* All ways through a loop's continuing have to reach its end. */
    if (walk->is_in_continuing && !facts->is_straight)
        return false;
    return ssa_is_worth_inlining(facts) && walk->depth + facts->depth < DEEPEST_INLINED &&
           (facts->callers == 1 || ssa_can_afford_copies(walk));
}

static void
set_has_returned(struct walk *walk, bool value)
{
    ssa_store(walk, walk->frame->has_returned,
              ssa_number(walk, ir_scalar_type(IR_BASE_BOOL), (ir_scalar){.u = value}));
}

static void
walk_with_exit(struct walk *walk, const ir_function *function)
{
    struct join exit, *outer = walk->breaks;
    walk->frame->has_returned = ssa_temporary(walk, ir_scalar_type(IR_BASE_BOOL));
    set_has_returned(walk, false);
    ssa_open_block(walk, &exit);
    walk->breaks = walk->frame->exit = &exit;
    ssa_walk_from(walk, function->body.first);
    ssa_close_block(walk, &exit);
    walk->breaks = outer;
}

ssa_id
ssa_inline(struct walk *walk, const ir_function *function, const ssa_id *passed)
{
    struct frame frame = {0}, *outer = walk->frame;
    source_place place = walk->place;
    ssa_inlining *inlining = walk->notes ? ssa_note_inlining(walk, function) : NULL;
    walk->inlining = inlining;
    walk->place = function->base.place;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters)
        ssa_bind(walk, parameter, *passed++);
    if (function->return_type != &ir_void_type) {
        frame.result = ssa_temporary(walk, function->return_type);
        ssa_at(walk, frame.result)->is_relaxed = ir_is_relaxed(function->return_precision);
    }
    walk->frame = &frame;
    walk->depth++;
    if (ssa_facts(walk, function)->returns_early)
        walk_with_exit(walk, function);
    else
        ssa_walk_from(walk, function->body.first);
    walk->depth--;
    walk->frame = outer;
    walk->place = place;
    if (inlining) {
        inlining->end = ssa_next_id(walk);
        walk->inlining = inlining->outer;
    }
    return frame.result && walk->is_reached ? ssa_load(walk, frame.result) : 0;
}

void
ssa_return(struct walk *walk, ssa_id value)
{
    struct frame *frame = walk->frame;
    if (!frame) {
        ssa_exit(walk, SSA_RETURN, value);
        return;
    }
    if (value)
        ssa_store(walk, frame->result, value);
    if (!frame->exit)
        return;
    if (walk->breaks != frame->exit) {
        set_has_returned(walk, true);
        frame->deep_returns++;
    }
    ssa_jump(walk, SSA_BREAK, walk->breaks);
}

void
ssa_go_on_returning(struct walk *walk, uint32_t deep_returns)
{
    struct frame *frame = walk->frame;
    if (deep_returns == ssa_deep_returns(walk) || !walk->is_reached)
        return;
    ssa_break_if(walk, (struct condition){ssa_load(walk, frame->has_returned), false});
    if (!walk->is_reached)
        return;
    /* So the loops around need no phi for these two. */
    ssa_remember(walk, frame->has_returned,
                 ssa_number(walk, ir_scalar_type(IR_BASE_BOOL), (ir_scalar){.u = false}));
    if (frame->result)
        ssa_remember(walk, frame->result, ssa_undefined(walk, ssa_type(walk, frame->result)));
}
