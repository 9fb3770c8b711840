#include "support/optimized.h"

#include <stdio.h>

const char *
optimized_assembly(const char *source)
{
    static const char prologue[] = "#version 450\n" ENABLE(EXT_demote_to_helper_invocation) ENABLE(
        KHR_shader_subgroup_vote) "layout(location = 0) in float x; layout(location = 1) in float "
                                  "y;"
                                  "layout(location = 2) flat in int i; layout(location = 3) flat "
                                  "in int j;"
                                  "layout(location = 4) in vec4 v; layout(location = 5) in vec4 w;"
                                  "layout(location = 0) out float f; layout(location = 1) out int "
                                  "k;"
                                  "layout(location = 2) out vec4 color; layout(binding = 9) "
                                  "uniform sampler2D picture;\n";
    bool is_whole = strstr(source, "main()");
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
    return compile_to_assembly(GLIR_STAGE_FRAGMENT,
                               arena_format(&bench->arena, "%s%s%s%s", prologue,
                                            is_whole ? "" : "void main() {", source,
                                            is_whole ? "" : "}"),
                               "vulkan1.1");
}

/* NULL for one that is left out. */
static const char *
step_of(const char *line)
{
    char name[64], operands[3][64] = {""};
    sscanf(strstr(line, "Op"), "Op%63s %63s %63s %63s", name, operands[0], operands[1],
           operands[2]);
    bool loads_input =
        string_equals(name, "Load") && strlen(operands[1]) == 2 && strchr("xyijvw", operands[1][1]);
    if (loads_input || string_equals(name, "Label") || string_equals(name, "Branch") ||
        string_equals(name, "FunctionEnd"))
        return NULL;
    return arena_format(&bench->arena, "%s", string_equals(name, "ExtInst") ? operands[2] : name);
}

const char *
steps_in(const char *assembly)
{
    struct text steps = {.arena = &bench->arena};
    for (const char *end = strchr(strstr(assembly, "= OpFunction "), '\n'); end[1];) {
        const char *start = end + 1;
        end = strchr(start, '\n');
        const char *step = step_of(arena_string(&bench->arena, start, (size_t)(end - start)));
        if (step && !string_equals(start, "OpReturn\nOpFunctionEnd\n"))
            text_format(&steps, "%s%s", steps.bytes.count ? " " : "", step);
    }
    return text_string(&steps);
}

void
assert_optimizations(const struct optimization *rows, size_t count)
{
    unsigned faults = 0;
    for (const struct optimization *row = rows; row < rows + count; row++) {
        const char *steps = steps_in(optimized_assembly(row->source));
        if (!string_equals(steps, row->steps)) {
            print_error("%s\n   gives %s\n     not %s\n", row->source, steps, row->steps);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}
