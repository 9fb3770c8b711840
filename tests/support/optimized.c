#include "support/optimized.h"

#include <stdlib.h>

/* clang-format off */
static const char glsl_prologue[] = "#version 450\n"
    ENABLE(EXT_demote_to_helper_invocation) ENABLE(KHR_shader_subgroup_vote) CODE(
    layout(location = 0) in float x; layout(location = 1) in float y;
    layout(location = 2) flat in int i; layout(location = 3) flat in int j;
    layout(location = 4) in vec4 v; layout(location = 5) in vec4 w;
    layout(location = 0) out float f; layout(location = 1) out int k;
    layout(location = 2) out vec4 color; layout(binding = 9) uniform sampler2D picture;) "\n";

static const char ir_prologue[] = IR(
    (glir-ir 1) (shader fragment)
    (declare input float x :location=0) (declare input float y :location=1)
    (declare input int i :location=2 :flat) (declare input int j :location=3 :flat)
    (declare input vec4 v :location=4) (declare input vec4 w :location=5)
    (declare output float f :location=0) (declare output int k :location=1)
    (declare output vec4 color :location=2) (declare uniform sampler2D picture :binding=9));
/* clang-format on */

static const char *
whole_shader(const char *source)
{
    if (source[0] == '(')
        return arena_format(&bench->arena, "%s %s", ir_prologue,
                            strstr(source, "void main") ? source : in_main(source));
    return arena_format(&bench->arena, strstr(source, "main()") ? "%s%s" : "%svoid main() {%s}",
                        glsl_prologue, source);
}

static const char *
assembly_of_shader(glir_stage stage, const char *source)
{
    glir_set_option(bench->context, GLIR_OPTION_INPUT,
                    source[0] == '(' ? GLIR_INPUT_IR : GLIR_INPUT_GLSL);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
    return compile_to_assembly(stage, source, "vulkan1.1");
}

const char *
optimized_assembly(const char *source)
{
    return assembly_of_shader(GLIR_STAGE_FRAGMENT, whole_shader(source));
}

const char *
optimized_ssa_of(glir_stage stage, const char *source)
{
    assembly_of_shader(stage, source);
    return compile_to(GLIR_OUTPUT_SSA, stage, source);
}

const char *
optimized_ssa(const char *source)
{
    return optimized_ssa_of(GLIR_STAGE_FRAGMENT, whole_shader(source));
}

static const char *
end_of_line(const char *line)
{
    return strchr(line, '\n');
}

static bool
loads_input(const char *line)
{
    const char *end = end_of_line(line);
    return line[0] == '%' && string_starts_with(strchr(line, ' '), " = load ") && end[-2] == ' ' &&
           strchr("xyijvw", end[-1]);
}

static const char *
next_line(const char *line)
{
    return end_of_line(line) + strspn(end_of_line(line), "\n ");
}

/* By the number of a value: what it is called now. */
static const char **
new_names(const char *ssa, const char *code)
{
    const char **names = ARENA_ARRAY(&bench->arena, const char *, count_occurrences(ssa, "\n") + 1);
    unsigned count = 0;
    for (const char *line = ssa; *line; line = next_line(line)) {
        if (line[0] == '%')
            names[strtoul(line + 1, NULL, 10)] =
                line >= code && loads_input(line)
                    ? arena_string(&bench->arena, end_of_line(line) - 1, 1)
                    : arena_format(&bench->arena, "%%%u", ++count);
    }
    return names;
}

const char *
code_in(const char *ssa)
{
    const char *first = next_line(strstr(ssa, "\nfunction ") + 1), **names = new_names(ssa, first);
    struct text code = {.arena = &bench->arena};
    for (const char *line = first; *line; line = next_line(line)) {
        if (loads_input(line))
            continue;
        text_add(&code, code.bytes.count ? "; " : "");
        for (char *at = (char *)line; *at != '\n';) {
            if (*at == '%')
                text_add(&code, names[strtoul(at + 1, &at, 10)]);
            else
                text_append(&code, at++, 1);
        }
    }
    return text_string(&code);
}

void
assert_optimizations(const struct optimization *rows, size_t count)
{
    unsigned faults = 0;
    for (const struct optimization *row = rows; row < rows + count; row++) {
        const char *code = code_in(optimized_ssa(row->source));
        if (!string_equals(code, row->code)) {
            print_error("%s\n   gives %s\n     not %s\n", row->source, code, row->code);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}
