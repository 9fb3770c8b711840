/*
 * Random programs, as SPIR-V on lavapipe and as TGSI through virglrenderer. What the first gives
 * becomes the probes of a shader test, which conform-tgsi plays. In the environment, SEED and COUNT
 * choose other programs. Those that fail stay in their folder.
 */
#include "support/device.h"
#include "support/random_shader.h"

#include <stdio.h>
#include <stdlib.h>

static char folder[] = "/tmp/glir-tgsi-XXXXXX";

static FILE *
begin_test(const char *kind, uint64_t seed)
{
    FILE *file = fopen(arena_format(&bench->arena, "%s/%s-%llu.shader_test", folder, kind,
                                    (unsigned long long)seed),
                       "w");
    assert_non_null(file);
    fputs("[require]\nGLSL >= 4.30\nSIZE 2 2\n", file);
    return file;
}

static void
end_test(FILE *file, const char *command, const int32_t *expected, size_t count)
{
    fprintf(file, "%s\n", command);
    for (size_t i = 0; i < count; i++)
        fprintf(file, "probe ssbo int 0 %zu == %d\n", i * sizeof *expected, expected[i]);
    assert_int_equal(fclose(file), 0);
}

static void
write_compute_test(uint64_t seed)
{
    const char *source = random_shader(&bench->arena, seed);
    int32_t words[RANDOM_SHADER_WORDS];
    random_words(words, seed);
    FILE *file = begin_test("compute", seed);
    fprintf(file, "[compute shader]\n%s[test]\nssbo 0 %zu\n", source, sizeof words);
    for (size_t i = 0; i < RANDOM_SHADER_WORDS; i++)
        fprintf(file, "ssbo 0 subdata int %zu %d\n", i * sizeof *words, words[i]);
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, source)),
                &(struct run){.storage = words, .storage_size = sizeof words});
    end_test(file, "compute 1 1 1", words, RANDOM_SHADER_WORDS);
}

/* This one reads uniforms and writes outputs. A global's initializer gives it its position. */
static void
write_vertex_test(uint64_t seed)
{
    struct numbers numbers = random_numbers(seed);
    FILE *file = begin_test("vertex", seed);
    fprintf(file, "[vertex shader]\n%s",
            random_arithmetic(
                &bench->arena,
                "uniform ivec4 data[4]; flat out ivec4 results[2]; in vec4 piglit_vertex;\n"
                "vec4 position = gl_Position = piglit_vertex;",
                seed));
    fputs("[fragment shader]\n#version 450\nflat in ivec4 results[2];\n"
          "layout(binding = 0) buffer Seen { ivec4 seen[2]; };\n"
          "void main() { seen = results; }\n[test]\nssbo 0 32\n",
          file);
    for (unsigned i = 0; i < COUNT_OF(numbers.data); i++) {
        const int32_t *row = numbers.data[i];
        fprintf(file, "uniform ivec4 data[%u] %d %d %d %d\n", i, row[0], row[1], row[2], row[3]);
    }
    const char *source = random_arithmetic(&bench->arena, NUMBERS_IN_A_BUFFER, seed);
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, source)),
                &(struct run){.storage = &numbers, .storage_size = sizeof numbers});
    int32_t results[2 * 4];
    memcpy(results, numbers.results, sizeof results);
    end_test(file, "draw rect -1 -1 2 2", results, COUNT_OF(results));
}

static void
write_tests(uint64_t seed)
{
    write_compute_test(seed);
    write_vertex_test(seed);
}

TEST(tgsi_agrees_with_spirv)
{
    const char *source = getenv("srcdir") ? getenv("srcdir") : ".";
    struct text output = {.arena = &bench->arena};
    if (!run_command(arena_format(&bench->arena, "bash '%s/tests/tgsi/host.sh'", source), &output))
        skip();
    assert_non_null(mkdtemp(folder));
    for_each_seed(20, write_tests);
    output = (struct text){.arena = &bench->arena};
    const char *command = arena_format(
        &bench->arena, "python3 -B '%s/tests/tgsi/conform-tgsi' \"$GLIRC\" %s && rm -r %s", source,
        folder, folder);
    if (!run_command(command, &output))
        fail_test("%s", text_string(&output));
    assert_contains(text_string(&output), " 0 failed, 0 skipped");
}

RUN_TESTS(WITH(tgsi_agrees_with_spirv))
