#include "support/results.h"

void
run_each_build(const char *source, struct run run, const void *expected)
{
    const void *initial = arena_copy(&bench->arena, run.storage, run.storage_size);
    const char *layout = strstr(source, "scalar_block_layout") ? " --scalar-block-layout" : "";
    glir_target oldest = strstr(source, "shared_memory_block") ? GLIR_TARGET_VULKAN_1_2
                         : strstr(source, "subgroup")          ? GLIR_TARGET_VULKAN_1_1
                                                               : GLIR_TARGET_VULKAN_1_0;
    for (int build = 0; build < 4; build++) {
        glir_target target = build % 2 ? GLIR_TARGET_VULKAN_1_3 : oldest;
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, build / 2);
        glir_set_option(bench->context, GLIR_OPTION_TARGET, (int)target);
        compile_to_assembly(GLIR_STAGE_COMPUTE, source,
                            arena_format(&bench->arena, "vulkan1.%d%s", (int)target, layout));
        memcpy(run.storage, initial, run.storage_size);
        run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, source)), &run);
        const int32_t *got = run.storage, *wanted = expected;
        for (size_t i = 0; i < run.storage_size / sizeof *got; i++) {
            if (got[i] != wanted[i])
                fail_test("word %zu is %d, not %d, in build %d", i, got[i], wanted[i], build);
        }
    }
}

void
expect_results(const char *source, struct run run, const int32_t *results, size_t count)
{
    int32_t storage[2 + SLOTS] = {1}, expected[2 + SLOTS] = {1, (int32_t)count};
    memcpy(expected + 2, results, count * sizeof *results);
    run.storage = storage;
    run.storage_size = sizeof storage;
    run_each_build(source, run, expected);
}
