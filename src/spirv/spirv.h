/* The SPIR-V backend. */
#pragma once

#include "ssa/ssa.h"

struct spirv_options {
    unsigned version;         /* 10 to 16 for 1.0 to 1.6 */
    bool has_lines, has_text; /* of the source */
    bool has_variables;       /* and those two also in NonSemantic.Shader.DebugInfo.100 */
    bool lacks_names;
    const char *entry_name; /* NULL for "main" */

    bool passes_over_nan; /* in min(), max() and clamp() */
    bool is_for_gl;       /* by the rules of GL_ARB_gl_spirv, not those of Vulkan */
};

struct spirv_words {
    uint32_t *items;
    uint32_t count, capacity;
};

/* What SPIR-V cannot hold is a fatal error. */
struct spirv_words spirv_encode(const ssa_module *module, const struct spirv_options *options,
                                struct diagnostics *diagnostics);
