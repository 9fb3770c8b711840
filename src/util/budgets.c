#include "util/budgets.h"

const struct budgets default_budgets = {{
    [GLIR_BUDGET_SOURCE_BYTES] = 1 << 28,
    [GLIR_BUDGET_NESTING] = 256,
    [GLIR_BUDGET_MACRO_TOKENS] = 1 << 22,
    [GLIR_BUDGET_INCLUDE_DEPTH] = 64,
    [GLIR_BUDGET_INCLUDES] = 1 << 16,
    [GLIR_BUDGET_ERRORS] = 100,
    [GLIR_BUDGET_MEMORY_BYTES] = 1 << 30,
    [GLIR_BUDGET_STEPS] = 1 << 26,
}};

bool
budget_takes(glir_budget budget, size_t value)
{
    static const struct {
        size_t least, most;
    } ranges[BUDGET_COUNT] = {
        [GLIR_BUDGET_SOURCE_BYTES] = {1, 1 << 28}, /* a place in the source has 32 bits */
        [GLIR_BUDGET_NESTING] = {1, 1 << 12},       [GLIR_BUDGET_MACRO_TOKENS] = {0, 1 << 30},
        [GLIR_BUDGET_INCLUDE_DEPTH] = {0, 1 << 24}, [GLIR_BUDGET_INCLUDES] = {0, 1 << 24},
        [GLIR_BUDGET_ERRORS] = {1, 1 << 14}, /* they are sorted by insertion */
        [GLIR_BUDGET_MEMORY_BYTES] = {1, SIZE_MAX}, [GLIR_BUDGET_STEPS] = {0, SIZE_MAX},
    };
    return (unsigned)budget < BUDGET_COUNT && value >= ranges[budget].least &&
           value <= ranges[budget].most;
}
