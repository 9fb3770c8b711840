/* What control flow has to know of markers that it has not come to yet. */
#include "tgsi/select.h"

RARE_FILE

static bool
is_opener(ssa_kind kind)
{
    return ssa_kind_has(kind, SSA_TRAIT_OPENS) && !ssa_kind_has(kind, SSA_TRAIT_CLOSES);
}

static bool
is_end(ssa_kind kind)
{
    return ssa_kind_has(kind, SSA_TRAIT_CLOSES) && !ssa_kind_has(kind, SSA_TRAIT_OPENS);
}

static void
survey_phi(struct selector *selector, ssa_id id)
{
    const ssa_value *phi = tgsi_ssa(selector, id);
    if (!tgsi_check_type(NULL, phi->type))
        return;
    bool is_carried = tgsi_operand_id(selector, phi, phi->operand_count - 1) > id;
    selector->values[id].lanes = tgsi_new(selector->code, is_carried ? TGSI_CARRIED : TGSI_JOINED,
                                          phi->type->components, ir_is_wide(phi->type));
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        ssa_id value = tgsi_operand_id(selector, phi, i),
               edge = tgsi_operand_id(selector, phi, i + 1);
        /* A loop's phi has to be written before it, or its life would not span all rounds. */
        if (tgsi_ssa(selector, value)->kind == SSA_UNDEFINED && !(is_carried && edge < id))
            continue;
        struct tgsi_copy **copies = &selector->values[edge].copies, copy = {*copies, id, value};
        *copies = arena_copy(selector->arena, &copy, sizeof copy);
    }
}

/* What stands before the first `continue` of a loop, such as its test, needs no loop around it. */
static void
find_rounds(struct selector *selector, const ssa_function *main)
{
    struct construct {
        ssa_id opener;
        bool has_round;
    };
    VECTOR(struct construct) open = {0};
    VECTOR_RESERVE(selector->arena, &open, 1);
    for (ssa_id id = main->first; id < main->end; id++) {
        ssa_kind kind = tgsi_ssa(selector, id)->kind;
        if (is_opener(kind))
            VECTOR_PUSH(selector->arena, &open, (struct construct){id, false});
        open.count -= is_end(kind);
        if (kind != SSA_CONTINUE)
            continue;
        ssa_id statement = id;
        struct construct *loop = &VECTOR_LAST(&open);
        for (; tgsi_ssa(selector, loop->opener)->kind != SSA_LOOP; loop--)
            statement = loop->opener;
        selector->values[statement].opens_round |= !loop->has_round;
        loop->has_round = true;
    }
}

/* In the walk from the end: a construct that is open, and what is known of the current point. */
struct ending {
    bool is_last;      /* nothing that matters lies between it and the end of a case */
    bool needs_no_way; /* that is so only if control cannot just come here */
    bool has_early_break;
};

/*
 * A `break` need not jump if all that follows it in its case is the ends of branches, and the case
 * neither falls through nor writes a phi at its end.
 */
static void
find_last_breaks(struct selector *selector, const ssa_function *main)
{
    VECTOR(struct ending) open = {0};
    struct ending here = {0};
    VECTOR_RESERVE(selector->arena, &open, 1);
    for (ssa_id id = main->end; id-- > main->first;) {
        ssa_kind kind = tgsi_ssa(selector, id)->kind;
        struct tgsi_value *own = &selector->values[id];
        if (kind < SSA_PHI)
            continue;
        if (here.needs_no_way)
            here.is_last = ssa_kind_has(kind, SSA_TRAIT_TERMINATES);
        here.needs_no_way = false;
        if (is_end(kind))
            VECTOR_PUSH(selector->arena, &open, here);
        if (kind == SSA_END_SWITCH || kind == SSA_END_LOOP)
            here.has_early_break = false;
        own->is_last = here.is_last;
        here.has_early_break |= kind == SSA_BREAK && !here.is_last;
        own->is_left_early = here.has_early_break;
        if (kind == SSA_SWITCH || kind == SSA_LOOP)
            here.has_early_break = VECTOR_LAST(&open).has_early_break;
        here.needs_no_way = kind == SSA_CASE || (kind == SSA_END_SWITCH && own->copies);
        here.is_last = kind == SSA_END_SWITCH || (kind == SSA_ELSE && VECTOR_LAST(&open).is_last) ||
                       (here.is_last && (kind == SSA_END_IF || kind == SSA_UNREACHABLE));
        open.count -= is_opener(kind);
    }
}

void
tgsi_survey_flow(struct selector *selector)
{
    const ssa_function *main = selector->module->functions.items[0];
    for (ssa_id id = main->first; id < main->end; id++) {
        if (tgsi_ssa(selector, id)->kind == SSA_PHI)
            survey_phi(selector, id);
    }
    find_rounds(selector, main);
    find_last_breaks(selector, main);
}
