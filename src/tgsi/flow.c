/*
 * Control flow. The machine has `if`, an endless loop and `break`, so a `switch`, and a round that
 * `continue` can leave, are each a loop that runs once. A phi is a register that each way to it
 * writes.
 */
#include "tgsi/select.h"

RARE_FILE

struct tgsi_copy {
    struct tgsi_copy *next;
    ssa_id phi, value;
};

/* ---- Beforehand */

static void
survey_phi(struct selector *selector, ssa_id id)
{
    const ssa_value *phi = tgsi_ssa(selector, id);
    if (!tgsi_check_type(NULL, phi->type))
        return;
    selector->values[id].lanes =
        tgsi_new(selector->code, TGSI_MUTABLE, phi->type->components, ir_is_wide(phi->type));
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        ssa_id value = tgsi_operand_id(selector, phi, i),
               edge = tgsi_operand_id(selector, phi, i + 1);
        /* A loop's phi has to be written before it, or its life would not span all rounds. */
        if (tgsi_ssa(selector, value)->kind == SSA_UNDEFINED &&
            tgsi_ssa(selector, edge)->kind != SSA_LOOP)
            continue;
        struct tgsi_copy **copies = &selector->values[edge].copies, copy = {*copies, id, value};
        *copies = arena_copy(selector->arena, &copy, sizeof copy);
    }
}

/* What stands before the first `continue` of a loop, such as its test, needs no loop around it. */
void
tgsi_survey_flow(struct selector *selector)
{
    struct construct {
        ssa_id opener;
        bool has_round;
    };
    const ssa_function *main = selector->module->functions.items[0];
    VECTOR(struct construct) open = {0};
    VECTOR_RESERVE(selector->arena, &open, 1);
    for (ssa_id id = main->first; id < main->end; id++) {
        ssa_kind kind = tgsi_ssa(selector, id)->kind;
        bool opens = ssa_kind_has(kind, SSA_TRAIT_OPENS),
             closes = ssa_kind_has(kind, SSA_TRAIT_CLOSES);
        if (kind == SSA_PHI)
            survey_phi(selector, id);
        if (opens && !closes)
            VECTOR_PUSH(selector->arena, &open, (struct construct){id, false});
        open.count -= closes && !opens;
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
        if (in && (in->name.file == TGSI_MUTABLE || in->name.address.kind) &&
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
open_frame(struct selector *selector, ssa_kind kind)
{
    tgsi_code *code = selector->code;
    struct tgsi_frame frame = {.kind = kind, .flag = tgsi_new(code, TGSI_MUTABLE, 1, false)};
    tgsi_move(code, frame.flag, tgsi_integer(code, 0));
    tgsi_mark(code, TGSI_BGNLOOP);
    VECTOR_PUSH(selector->arena, &selector->frames, frame);
    return &VECTOR_LAST(&selector->frames);
}

static void
close_frame(struct selector *selector)
{
    tgsi_code *code = selector->code;
    struct tgsi_frame frame = selector->frames.items[--selector->frames.count];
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
        open_frame(selector, SSA_CONTINUE);
}

static void
jump(struct selector *selector, ssa_id id, bool continues)
{
    copy_forward(selector, id);
    for (struct tgsi_frame *frame = &VECTOR_LAST(&selector->frames);
         (frame->kind == SSA_CONTINUE) != continues; frame--) {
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

/* `so_far` is tgsi_nothing at first. */
static tgsi_vector
join(tgsi_code *code, tgsi_opcode opcode, tgsi_vector so_far, tgsi_vector truth)
{
    return so_far.count ? tgsi_apply(code, opcode, TGSI_OPERANDS(so_far, truth)) : truth;
}

static tgsi_vector
compare_labels(tgsi_code *code, tgsi_vector so_far, tgsi_vector number, const ir_case *branch,
               bool seeks_none)
{
    IR_FOR_EACH_AS (ir_constant, label, &branch->labels) {
        tgsi_vector own = tgsi_integer(code, (uint32_t)label->values[0].u);
        so_far =
            join(code, seeks_none ? TGSI_AND : TGSI_OR, so_far,
                 tgsi_apply(code, seeks_none ? TGSI_USNE : TGSI_USEQ, TGSI_OPERANDS(number, own)));
    }
    return so_far;
}

/* Whether the switch goes straight to this case. It is tgsi_nothing if there is no other. */
static tgsi_vector
selects(struct selector *selector, const ssa_value *opener, const ir_case *branch)
{
    tgsi_vector number = tgsi_argument(selector, opener, 0), truth = tgsi_nothing;
    if (!branch->is_default)
        return compare_labels(selector->code, truth, number, branch, false);
    IR_FOR_EACH_AS (ir_case, other, opener->cases) {
        if (other != branch)
            truth = compare_labels(selector->code, truth, number, other, true);
    }
    return truth;
}

/* Each case is an `if`, which also runs if the one before has run to its end. */
static void
next_case(struct selector *selector, struct tgsi_frame *frame)
{
    tgsi_vector before = selector->is_reached ? frame->runs : tgsi_nothing;
    if (frame->runs.count)
        tgsi_mark(selector->code, TGSI_ENDIF);
    if (!frame->next_case)
        return;
    frame->runs = selects(selector, frame->opener, frame->next_case);
    if (frame->runs.count) {
        frame->runs = join(selector->code, TGSI_OR, before, frame->runs);
        tgsi_open_if(selector->code, frame->runs);
    }
    frame->next_case = (const ir_case *)frame->next_case->base.next;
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
    case SSA_SWITCH: {
        struct tgsi_frame *frame = open_frame(selector, value->kind);
        frame->opener = value;
        frame->next_case = value->kind == SSA_SWITCH ? (const ir_case *)value->cases->first : NULL;
        break;
    }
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
