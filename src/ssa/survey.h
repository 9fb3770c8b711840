/* What the final visitor has to know about code that it has not come to yet. */
#pragma once

#include "ir/node.h"

struct function_facts {

    VECTOR(const ir_function *) callees; /* one for each call */
    uint32_t callers;                    /* calls of it, in the source */
    uint32_t depth;                      /* of the constructs in it, if it is inlined */
    uint32_t returns;
    bool returns_early; /* some `return` has to jump */
    bool stays_apart;   /* the source asks that it not be inlined */
    bool is_straight;   /* it has no jump, loop or switch */
    /* These count its callees in. */
    uint32_t size; /* in nodes */
    bool writes_globals, has_effects;
};

struct survey {
    struct function_facts *functions; /* by function number */
    bool *is_written;                 /* by variable number */
    /* The globals that a function other than main() writes. */
    VECTOR(const ir_variable *) written_in_calls;
    uint64_t size; /* of all functions that are reached */
    /* An output is invariant, or an execution mode of the shader's own may say how reals round. */
    bool keeps_reals;
    /* A declared instruction may give a pointer to one of the invocation's own variables. */
    bool keeps_pointers;
};

struct survey ssa_survey(ir_shader *shader);

/* Whether the source is worth a copy for each call. */
bool ssa_is_worth_inlining(const struct function_facts *facts);
/* Whether it is an `if` whose arms all end in a `return`. */
bool ssa_is_guard(const ir_instruction *statement);
