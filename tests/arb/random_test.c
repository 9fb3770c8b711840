/*
 * Random programs, as vertex and as fragment programs on the tests' machine, and as SPIR-V on
 * lavapipe. All three must agree. In the environment, SEED and COUNT choose other programs, and
 * SHOW prints them.
 */
#include "support/device.h"
#include "support/machine.h"
#include "support/random_shader.h"

#include <stdio.h>
#include <stdlib.h>

static glir_result *
compiled(glir_stage stage, const char *interface, uint64_t seed)
{
    return compile_well(stage, random_arithmetic(&bench->arena, interface, seed));
}

static void
assert_stage_agrees(glir_stage stage, uint64_t seed, const struct numbers *expected)
{
    const char *text = glir_result_data(
        compiled(stage, "uniform ivec4 data[4]; layout(location = 0) out vec4 results[2];", seed));
    struct machine *machine = new_machine();
    for (unsigned row = 0; row < COUNT_OF(expected->data); row++) {
        float *local = register_of(machine, arena_format(&bench->arena, "program.local[%u]", row));
        for (unsigned i = 0; i < 4; i++)
            local[i] = (float)expected->data[row][i];
    }
    run_program(machine, text);
    for (unsigned row = 0; row < COUNT_OF(expected->results); row++) {
        const char *name = arena_format(&bench->arena, "result.%s[%u]",
                                        stage == GLIR_STAGE_VERTEX ? "texcoord" : "color", row);
        for (unsigned i = 0; i < 4; i++) {
            if (register_of(machine, name)[i] != (float)expected->results[row][i])
                fail_test("component %u of %s is %g, not %d", i, name,
                          register_of(machine, name)[i], expected->results[row][i]);
        }
    }
}

static void
assert_targets_agree(uint64_t seed)
{
    print_message("program %llu\n%s", (unsigned long long)seed,
                  getenv("SHOW") ? random_arithmetic(&bench->arena, "", seed) : "");
    struct numbers numbers = random_numbers(seed);
    run_compute(code_of(compiled(GLIR_STAGE_COMPUTE, NUMBERS_IN_A_BUFFER, seed)),
                &(struct run){.storage = &numbers, .storage_size = sizeof numbers});
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    glir_set_limit(bench->context, "MaxVertexProgramInstructions", INT32_MAX);
    glir_set_limit(bench->context, "MaxFragmentProgramInstructions", INT32_MAX);
    assert_stage_agrees(GLIR_STAGE_VERTEX, seed, &numbers);
    assert_stage_agrees(GLIR_STAGE_FRAGMENT, seed, &numbers);
}

TEST(both_stages_agree_with_spirv)
{
    for_each_seed(40, assert_targets_agree);
}

RUN_TESTS(WITH(both_stages_agree_with_spirv))
