/* What a shader puts into a module: at -O0, and by way of IR text at -O. */
#pragma once

#include "support/rules.h"

struct row {
    glir_stage stage;
    const char *source, *parts;
};

static inline void
assert_row(const struct row *row, const char *environment)
{
    const char *source = string_starts_with(row->source, "#version")
                             ? row->source
                             : arena_format(&bench->arena, "#version 450\n%s", row->source);
    const char *ir = compile_to(GLIR_OUTPUT_IR, row->stage, source);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    assert_parts(compile_to_assembly(row->stage, source, environment), row->parts);
    assert_string_equal(printed(read_ir(ir)), ir);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_parts(compile_to_assembly(GLIR_STAGE_AUTO, ir, environment), row->parts);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_GLSL);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, false);
}

#define ROWS(name, minor, ...)                                                             \
    TEST(name)                                                                             \
    {                                                                                      \
        static const struct row rows[] = {__VA_ARGS__};                                    \
        glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_##minor); \
        for (size_t i = 0; i < COUNT_OF(rows); i++)                                        \
            assert_row(&rows[i], "vulkan1." #minor);                                       \
    }
#define ROW(stage, directives, parts, ...)    \
    {                                         \
        stage, directives #__VA_ARGS__, parts \
    }
