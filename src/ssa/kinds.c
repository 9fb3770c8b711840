/* The rows of kinds.def, as data for the printer and the validator. */
#include "ssa/ssa.h"

enum {
    PLAIN = 0,
    TYPED = SSA_TRAIT_TYPED,
    NAMED = SSA_TRAIT_NAMED,
    OPENS = SSA_TRAIT_OPENS,
    CLOSES = SSA_TRAIT_CLOSES,
    TERMINATES = SSA_TRAIT_TERMINATES,
    MANY = INT32_MAX,
};

const ssa_kind_info ssa_kind_infos[SSA_KIND_COUNT] = {
#define X(id, name, traits, fewest, most, first, rest) \
    {name, traits, SSA_ROLE_##first, SSA_ROLE_##rest, fewest, most},
    SSA_KINDS(X)
#undef X
};
