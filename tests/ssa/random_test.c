/*
 * Random programs on lavapipe: at -O0, at -O, and as glslc compiles them. All three must agree.
 * In the environment, SEED and COUNT choose other programs, SHOW prints them, and GLSLC is the
 * peer.
 */
#include "support/device.h"
#include "support/random_shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct data {
    int32_t words[RANDOM_SHADER_WORDS];
};

static struct data
random_data(uint64_t seed)
{
    struct data data;
    random_words(data.words, seed);
    return data;
}

static struct data
outcome_of(struct code code, uint64_t seed, const char *build)
{
    print_message("program %llu, %s\n", (unsigned long long)seed, build);
    struct data data = random_data(seed);
    run_compute(code, &(struct run){.storage = &data,
                                    .storage_size = sizeof data,
                                    .specializations = &(uint32_t){seed % 5},
                                    .specialization_count = 1});
    return data;
}

static struct data
outcome_with_glir(const char *source, uint64_t seed, bool optimizes)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, (int)(seed / 2 % 4));
    glir_set_option(bench->context, GLIR_OPTION_TARGET,
                    seed % 2 ? GLIR_TARGET_VULKAN_1_3 : GLIR_TARGET_VULKAN_1_0);
    const glir_result *result = compile_well(GLIR_STAGE_COMPUTE, source);
    assembly_of(result, GLIR_STAGE_AUTO, seed % 2 ? "vulkan1.3" : "vulkan1.0");
    return outcome_of(code_of(result), seed, optimizes ? "-O" : "-O0");
}

static struct data
outcome_with_glslc(const char *source, uint64_t seed)
{
    const char *path = temporary_file(source, strlen(source));
    struct text code = {.arena = &bench->arena};
    bool is_compiled = run_command(arena_format(&bench->arena, "%s -w -fshader-stage=comp -o - %s",
                                                getenv("GLSLC") ? getenv("GLSLC") : "glslc", path),
                                   &code);
    unlink(path);
    if (!is_compiled)
        fail_test("glslc is missing, or refuses program %llu", (unsigned long long)seed);
    return outcome_of((struct code){code.bytes.items, code.bytes.count}, seed, "glslc");
}

static void
assert_builds_agree(uint64_t seed)
{
    const char *source = random_shader(&bench->arena, seed);
    if (getenv("SHOW"))
        fputs(source, stdout);
    struct data plain = outcome_with_glir(source, seed, false),
                optimized = outcome_with_glir(source, seed, true),
                peer = outcome_with_glslc(source, seed), before = random_data(seed);
    assert_memory_not_equal(&plain, &before, sizeof plain);
    for (size_t i = 0; i < RANDOM_SHADER_WORDS; i++) {
        if (plain.words[i] != optimized.words[i] || plain.words[i] != peer.words[i])
            fail_test("word %zu is %d at -O0, %d at -O and %d with glslc", i, plain.words[i],
                      optimized.words[i], peer.words[i]);
    }
}

TEST(three_builds_of_a_random_program_agree)
{
    for_each_seed(30, assert_builds_agree);
}

RUN_TESTS(WITH(three_builds_of_a_random_program_agree))
