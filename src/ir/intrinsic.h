/*
 * Intrinsics: the operations whose meaning only SPIR-V knows, such as barriers, atomics and
 * ballots. glir never works one out. It checks the operands against the row's signature, keeps the
 * statement in its place among the effects, and encodes what the row says. A node points at its
 * row, so a row can also be made at run time. intrinsics.def has those that are built in.
 */
#pragma once

#include "ir/encoding.h"
#include "ir/intrinsics.def"
#include "ir/modes.h"
#include "ir/signature.h"
#include "util/arena.h"

/* clang-format off */
#define X(id, ...) INTRINSIC_##id,
typedef enum ir_intrinsic_id { INTRINSIC_DECLARED, IR_INTRINSICS(X) INTRINSIC_COUNT } ir_intrinsic_id;
#undef X
/* clang-format on */

/* With none of the first three, it may read and write any memory that other invocations can. */
typedef enum ir_intrinsic_trait {
    IS_PURE = BIT(0), /* its operands alone decide its result, so it can be merged or dropped */
    ENDS_INVOCATION = BIT(1),
    IS_HINT = BIT(12), /* it stays where it is, but touches no memory */
    IS_ATOMIC = BIT(2),
    IS_BARRIER = BIT(3),
    IS_INTERLOCK = BIT(4),
    EMITS_VERTEX = BIT(5),
    ACROSS_SUBGROUP = BIT(6),
    NEVER_READS_PLACE = BIT(7),
    NEVER_WRITES_PLACE = BIT(8),
    HAS_ORDERED_FORM = BIT(9), /* in the next row */
    ON_SCALARS = BIT(10),      /* SPIR-V takes its first operand one component at a time */
    GIVES_HIGHP = BIT(11),     /* whatever the precision of its operands */
    TAKES_MORE = BIT(14),      /* any number of values may follow the operands of its signature */
    IS_COOPERATIVE = BIT(15),  /* ir/cooperative.c has the rule for its types */
    /* These two work on a ray query or a hit object, and on no memory that the walk follows. */
    CHANGES_OBJECT = BIT(24),
    READS_OBJECT = BIT(25),   /* it stays where it is, unless nothing needs its result */
    RETURNS_LAST = BIT(26),   /* in SPIR-V, its last operand, which is OUT(), is the result */
    HINT_GOES_LAST = BIT(27), /* in SPIR-V, the two operands before its last come after that */
    /* What link/mark_filters.c marks: the third operand, or the first and the third. */
    TAKES_WEIGHTS = BIT(28),
    MATCHES_BLOCKS = BIT(29),
    SEARCHES_WINDOW = BIT(30), /* which their sampler states give */
} ir_intrinsic_trait;

/* What its CONSTANT() operands must be. ir/constant_operands.c checks that. */
typedef enum ir_constraint {
    ANY_CONSTANT,
    AN_ORDERING, /* see ir/ordering.h */
    A_STREAM,
    A_CLUSTER_SIZE,
    AN_INVOCATION, /* need not be constant from SPIR-V 1.5 on */
    A_CORNER,      /* of a triangle; its place is an input */
    QUAD_OFFSETS,
    LANE_MASKS,
    AN_INTERSECTION, /* the committed one, or else the candidate */
    /* The location of a variable: see ir/rays.h. */
    A_PAYLOAD,
    CALLABLE_DATA,
    ATTRIBUTES,
} ir_constraint;

typedef enum ir_implicit_kind {
    IMPLICIT_NONE,
    IMPLICIT_LITERAL,
    IMPLICIT_CONSTANT,     /* the id of a uint */
    IMPLICIT_MEMORY_SCOPE, /* that or a wider one, if the target lacks it */
    IMPLICIT_WIDEST_SCOPE,
    IMPLICIT_SEMANTICS, /* to acquire and release these kinds of memory */
    IMPLICIT_VARIABLE,  /* the shader's of this mode, if it has one */
} ir_implicit_kind;

/* An operand of the instruction that is none of the intrinsic's. */
typedef struct ir_implicit_operand {
    uint8_t kind; /* ir_implicit_kind */
    uint16_t value;
} ir_implicit_operand;

typedef struct ir_intrinsic_info {
    const char *name;
    ir_signature signature;
    ir_intrinsic_id id;
    ir_stages only_in;  /* 0 if all stages have it */
    uint32_t traits;    /* ir_intrinsic_trait */
    uint8_t constraint; /* ir_constraint */

    ir_opcodes opcodes;
    const char *set; /* of extended instructions; NULL for SPIR-V's own */
    ir_implicit_operand before[3], after;
    ir_needs needs;
} ir_intrinsic_info;

extern const ir_intrinsic_info ir_intrinsic_infos[INTRINSIC_COUNT];

/*
 * A row for what a shader declares with spirv_instruction. It takes and gives any types, a place
 * may be in any memory, and a CONSTANT() is a literal. `set` may be NULL.
 */
ir_intrinsic_info *ir_declare_instruction(struct arena *arena, const char *set, uint16_t opcode,
                                          bool has_result, const ir_passing *passings,
                                          uint16_t count);

static inline bool
ir_is_declared(const ir_intrinsic_info *info)
{
    return info->id == INTRINSIC_DECLARED;
}

static inline ir_passing
ir_passing_at(const ir_intrinsic_info *info, uint32_t index)
{
    return index < info->signature.count ? ir_passing_of(info->signature.operands[index])
                                         : IR_PASS_VALUE;
}

static inline ir_stages
ir_intrinsic_stages(const ir_intrinsic_info *info)
{
    return info->only_in ? info->only_in : IN_ALL;
}

/* Where a PLACE() that is not opaque can be. */
static inline bool
ir_takes_place_in(const ir_intrinsic_info *info, ir_mode mode)
{
    if (ir_is_declared(info))
        return mode != IR_MODE_CONSTANT && mode != IR_MODE_SPECIALIZATION;
    if (info->constraint == A_CORNER)
        return mode == IR_MODE_INPUT;
    if (info->traits & IS_COOPERATIVE && mode == IR_MODE_TASK_PAYLOAD)
        return false; /* VUID-StandaloneSpirv-Pointer-08973 */
    return info->traits & IS_ATOMIC ? ir_mode_has(mode, MODE_COMMON) : ir_mode_is_exposed(mode);
}

static inline bool
ir_is_ordered(const ir_intrinsic_info *info)
{
    return info->constraint == AN_ORDERING;
}

/* Whether its ordering also has the scope of the invocations that meet at it. */
static inline bool
ir_has_execution_scope(ir_intrinsic_id id)
{
    return id == INTRINSIC_ORDERED_BARRIER || id == INTRINSIC_ORDERED_ARRIVE ||
           id == INTRINSIC_ORDERED_WAIT;
}

/* For one that is ordered, or HAS_ORDERED_FORM. */
static inline const ir_intrinsic_info *
ir_ordered_form(const ir_intrinsic_info *info)
{
    return ir_is_ordered(info) ? info : info + 1;
}
