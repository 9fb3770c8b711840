/*
 * Control flow. The machine has `if`, an endless loop and `break`, so a `switch` is an `if` for
 * each case. One that a `break` has to leave, and a round that `continue` can, are in a loop that
 * runs once. A phi is a register that each way to it writes.
 */
#include "tgsi/select.h"

RARE_FILE

/* ---- Phis */

static void
copy_forward(struct selector *selector, ssa_id edge)
{
    for (const struct tgsi_copy *copy = selector->values[edge].copies; copy; copy = copy->next) {
        if (copy->phi > edge)
            tgsi_move(selector->code, selector->values[copy->phi].lanes,
                      tgsi_lanes_of(selector, copy->value));
    }
}

/* Whether writing the phis could change it. Its own channel it may well stay in. */
static bool
is_at_risk(tgsi_vector value, tgsi_vector phi)
{
    for (uint32_t i = 0; i < value.count; i++) {
        const tgsi_register *in = tgsi_register_of(value.lanes[i]);
        if (in && (in->name.file == TGSI_CARRIED || in->name.address.kind) &&
            !tgsi_are_same(value.lanes[i], phi.lanes[i]))
            return true;
    }
    return false;
}

/* The phis of a loop all change at once, and one may be given what another had. */
static void
copy_back(struct selector *selector, ssa_id edge)
{
    VECTOR(tgsi_vector) moves = {0};
    for (const struct tgsi_copy *copy = selector->values[edge].copies; copy; copy = copy->next) {
        if (copy->phi > edge)
            continue;
        tgsi_vector phi = selector->values[copy->phi].lanes;
        tgsi_vector value = tgsi_lanes_of(selector, copy->value);
        value = is_at_risk(value, phi) ? tgsi_copy(selector->code, value) : value;
        VECTOR_PUSH(selector->arena, &moves, phi);
        VECTOR_PUSH(selector->arena, &moves, value);
    }
    for (uint32_t i = 0; i < moves.count; i += 2)
        tgsi_move(selector->code, moves.items[i], moves.items[i + 1]);
}

/* ---- The machine's loops */

/* If nothing sets the flag, nothing reads it either, and the sweep drops it. */
static struct tgsi_frame *
open_frame(struct selector *selector, ssa_kind kind, bool is_loop)
{
    tgsi_code *code = selector->code;
    struct tgsi_frame frame = {.kind = kind, .is_loop = is_loop};
    if (is_loop) {
        frame.flag = tgsi_new(code, TGSI_JOINED, 1, false);
        tgsi_move(code, frame.flag, tgsi_integer(code, 0));
        tgsi_mark(code, TGSI_BGNLOOP);
    }
    VECTOR_PUSH(selector->arena, &selector->frames, frame);
    return &VECTOR_LAST(&selector->frames);
}

static void
close_frame(struct selector *selector)
{
    tgsi_code *code = selector->code;
    struct tgsi_frame frame = selector->frames.items[--selector->frames.count];
    if (!frame.is_loop)
        return;
    if (frame.kind != SSA_LOOP && VECTOR_LAST(&code->instructions).opcode != TGSI_BRK)
        tgsi_mark(code, TGSI_BRK);
    tgsi_mark(code, TGSI_ENDLOOP);
    if (frame.is_passed) {
        tgsi_open_if(code, frame.flag);
        tgsi_mark(code, TGSI_BRK);
        tgsi_mark(code, TGSI_ENDIF);
    }
}

void
tgsi_open_round(struct selector *selector, ssa_id id)
{
    if (selector->values[id].opens_round)
        open_frame(selector, SSA_CONTINUE, true);
}

static void
jump(struct selector *selector, ssa_id id, bool continues)
{
    copy_forward(selector, id);
    if (selector->values[id].is_last && tgsi_ssa(selector, id)->kind == SSA_BREAK)
        return;
    for (struct tgsi_frame *frame = &VECTOR_LAST(&selector->frames);
         (frame->kind == SSA_CONTINUE) != continues; frame--) {
        if (frame->is_loop)
            tgsi_move(selector->code, frame->flag, tgsi_integer(selector->code, UINT32_MAX));
        frame->is_passed = true;
    }
    tgsi_mark(selector->code, TGSI_BRK);
}

static void
open_if(struct selector *selector, const ssa_value *marker, bool is_negated)
{
    tgsi_open_if(selector->code,
                 tgsi_condition(selector->code, tgsi_argument(selector, marker, 0), is_negated));
}

static void
break_if(struct selector *selector, ssa_id id, bool is_negated)
{
    open_if(selector, tgsi_ssa(selector, id), is_negated);
    jump(selector, id, false);
    tgsi_mark(selector->code, TGSI_ENDIF);
}

/* ---- Switches */

/* Either may be tgsi_nothing. */
static tgsi_vector
join(tgsi_code *code, tgsi_opcode opcode, tgsi_vector a, tgsi_vector b)
{
    return a.count && b.count ? tgsi_apply(code, opcode, TGSI_OPERANDS(a, b)) : a.count ? a : b;
}

/* The labels beside `default` make no difference. */
static void
open_switch(struct selector *selector, ssa_id id)
{
    const ssa_value *opener = tgsi_ssa(selector, id);
    VECTOR(tgsi_lane) labels = {0};
    IR_FOR_EACH_AS (ir_case, branch, opener->cases) {
        IR_FOR_EACH_AS (ir_constant, label, &branch->labels) {
            if (!branch->is_default)
                VECTOR_PUSH(
                    selector->arena, &labels,
                    (tgsi_lane){.bits = (uint32_t)label->values[0].u, .kind = TGSI_INTEGER});
        }
    }
    struct tgsi_frame *frame = open_frame(selector, SSA_SWITCH, selector->values[id].is_left_early);
    frame->next_case = (const ir_case *)opener->cases->first;
    frame->matcher = (tgsi_matcher){.number = tgsi_argument(selector, opener, 0),
                                    .labels = {labels.items, labels.count}};
}

/* tgsi_nothing if there are no labels. The last four may overlap those before. */
static tgsi_vector
matches_none(tgsi_code *code, const tgsi_matcher *matcher)
{
    uint32_t count = matcher->labels.count, width = MIN(count, TGSI_WIDTH);
    tgsi_vector differs = tgsi_nothing;
    for (uint32_t at = 0; at < count; at += TGSI_WIDTH)
        differs = join(code, TGSI_AND, differs,
                       TGSI(code, USNE, matcher->number,
                            tgsi_slice(matcher->labels, MIN(at, count - width), width)));
    return count ? tgsi_reduce(code, TGSI_AND, differs) : tgsi_nothing;
}

/* A case also runs if the one before has run to its end. */
static void
next_case(struct selector *selector, struct tgsi_frame *frame)
{
    tgsi_code *code = selector->code;
    const ir_case *branch = frame->next_case;
    tgsi_vector before = selector->is_reached ? frame->runs : tgsi_nothing;
    if (frame->runs.count)
        tgsi_mark(code, TGSI_ENDIF);
    if (!branch)
        return;
    frame->runs = branch->is_default ? matches_none(code, &frame->matcher) : tgsi_nothing;
    for (uint32_t left = branch->is_default ? 0 : ir_list_length(&branch->labels); left > 0; left--)
        frame->runs = join(code, TGSI_OR, frame->runs,
                           tgsi_match(code, &frame->matcher, frame->next_label++));
    frame->runs = join(code, TGSI_OR, before, frame->runs);
    if (frame->runs.count)
        tgsi_open_if(code, frame->runs);
    frame->next_case = (const ir_case *)branch->base.next;
}

/* ---- Kills */

static ssa_id
next_live(const struct selector *selector, ssa_id id)
{
    do
        id++;
    while (tgsi_ssa(selector, id)->kind < SSA_PHI);
    return id;
}

static bool
kills(const struct selector *selector, ssa_id id)
{
    return tgsi_ssa(selector, id)->kind == SSA_DISCARD ||
           tgsi_ssa(selector, id)->kind == SSA_TERMINATE;
}

/* An `if` that only discards is one instruction. Returns its end, or 0 for any other. */
static ssa_id
kill_if(struct selector *selector, ssa_id id)
{
    tgsi_code *code = selector->code;
    const ssa_value *branch = tgsi_ssa(selector, id);
    ssa_id body = next_live(selector, id);
    if (branch->has_else || !kills(selector, body))
        return 0;
    tgsi_vector truth = tgsi_argument(selector, branch, 0);
    truth = branch->is_negated ? tgsi_condition(code, truth, true) : truth;
    tgsi_emit(code, TGSI_KILL_IF, tgsi_nothing,
              TGSI_OPERANDS(tgsi_negated(code, tgsi_bool_to_real(code, truth))));
    return next_live(selector, body);
}

/* ---- Markers */

static void
mark(struct selector *selector, ssa_id id, const ssa_value *value)
{
    switch (value->kind) {
    case SSA_IF:
        open_if(selector, value, value->is_negated);
        break;
    case SSA_ELSE:
    case SSA_END_IF:
        tgsi_mark(selector->code, value->kind == SSA_ELSE ? TGSI_ELSE : TGSI_ENDIF);
        break;
    case SSA_LOOP:
        open_frame(selector, SSA_LOOP, true);
        break;
    case SSA_SWITCH:
        open_switch(selector, id);
        break;
    case SSA_CONTINUING:
        if (VECTOR_LAST(&selector->frames).kind == SSA_CONTINUE)
            close_frame(selector);
        break;
    case SSA_END_LOOP:
        if (value->operand_count)
            break_if(selector, id, true);
        copy_back(selector, id);
        close_frame(selector);
        break;
    case SSA_CASE:
    case SSA_END_SWITCH:
        next_case(selector, &VECTOR_LAST(&selector->frames));
        if (value->kind == SSA_END_SWITCH)
            close_frame(selector);
        break;
    case SSA_BREAK:
    case SSA_CONTINUE:
        jump(selector, id, value->kind == SSA_CONTINUE);
        break;
    case SSA_BREAK_IF:
        break_if(selector, id, value->is_negated);
        break;
    default:
        if (kills(selector, id))
            tgsi_mark(selector->code, TGSI_KILL);
    }
}

/*
 * The phis of a way that passes an arm or a case by are written before that. Nothing can read them
 * until the ways meet, and any other way writes them again.
 */
ssa_id
tgsi_select_flow(struct selector *selector, ssa_id id)
{
    const ssa_value *value = tgsi_ssa(selector, id);
    if (ssa_kind_has(value->kind, SSA_TRAIT_OPENS | SSA_TRAIT_CLOSES) &&
        value->kind != SSA_END_LOOP)
        copy_forward(selector, id);
    ssa_id last = value->kind == SSA_IF ? kill_if(selector, id) : 0;
    if (last)
        return last;
    mark(selector, id, value);
    selector->is_reached = !ssa_kind_has(value->kind, SSA_TRAIT_TERMINATES);
    return id;
}
