/* The limits that an embedder can set. util/limits.h has the fixed ones. */
#pragma once

#include "glir/glir.h"
#include "util/common.h"

enum { BUDGET_COUNT = GLIR_BUDGET_STEPS + 1 };

struct budgets {
    size_t of[BUDGET_COUNT];
};

extern const struct budgets default_budgets;

bool budget_takes(glir_budget budget, size_t value);

/* Counts work against what is allowed. Whoever owns one says what happens when it runs out. */
struct fuel {
    uint64_t spent, allowed;
};

/* Returns whether that was still allowed. */
static inline bool
fuel_spend(struct fuel *fuel, uint64_t steps)
{
    return (fuel->spent += steps) <= fuel->allowed;
}

/* Nodes within one another: up to three for a level of nesting, and then a tall expression. */
static inline size_t
budget_for_ir_depth(const struct budgets *budgets)
{
    return 3 * budgets->of[GLIR_BUDGET_NESTING] + 256;
}
