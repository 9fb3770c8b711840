/* One shader for each rule of the language. Each gets exactly one diagnostic, at its $. */
#pragma once

#include "support/support.h"

struct rule {
    glir_stage stage;
    const char *version; /* may go on with lines of directives */
    const char *source, *message;
};

#define VERT GLIR_STAGE_VERTEX
#define TESC GLIR_STAGE_TESS_CONTROL
#define GEOM GLIR_STAGE_GEOMETRY
#define FRAG GLIR_STAGE_FRAGMENT
#define COMP GLIR_STAGE_COMPUTE

/* The severity "pedantic" is a warning that only GLIR_OPTION_PEDANTIC brings. */
void assert_rules(const struct rule *rules, size_t count, const char *severity);

#define RULES(name, severity, ...)                        \
    TEST(name)                                            \
    {                                                     \
        static const struct rule rules[] = {__VA_ARGS__}; \
        assert_rules(rules, COUNT_OF(rules), severity);   \
    }
