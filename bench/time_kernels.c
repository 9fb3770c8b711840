/*
 * Times the code that two compilers make at -O, on lavapipe: each kernel, and the driver's making
 * of its pipeline. The compilers' modules take turns, and each keeps its best.
 */
#include "measure.h"
#include "support/gpu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDES = 2, COUNT = 16384, MATRIX_SIZE = 128, TURNS = 20 /* of a kernel, in each round */ };

/* As in kernels/data.glsl. */
struct data {
    float a[COUNT], b[COUNT];
    uint32_t bits[COUNT];
    float results[COUNT];
};

static const struct kernel {
    const char *title, *file, *flags;
    uint32_t workgroups;
    uint32_t specializations[2];
} kernels[] = {
    {"product", "product", "", 256, {8}},
    {"tiled product, 2 by 2", "tiled_product", "", 64, {2, 16}},
    {"tiled product, 4 by 4", "tiled_product", "", 16, {4, 8}},
    {"tiled product, fixed", "tiled_product", "-DFIXED", 16, {0}},
    {"variance, by a tree", "variance", "", 256, {16}},
    {"variance, by subgroups", "variance", "-DSUBGROUPS", 256, {16}},
    {"softmax, by a tree", "softmax", "", 256, {4, false}},
    {"softmax, by subgroups", "softmax", "-DSUBGROUPS", 256, {2, true}},
    {"running sums", "scan", "", 256, {0}},
    {"quantise", "quantize", "", 16, {0}},
    {"dequantise 4 bits", "dequantize", "-DFORMAT=NIBBLES", 8, {0}},
    {"dequantise by a table", "dequantize", "-DFORMAT=TABLE", 8, {0}},
    {"dequantise 6 bits", "dequantize", "-DFORMAT=SIXES", 8, {0}},
    {"product of 4 bits", "quantized_product", "-DFORMAT=NIBBLES", 32, {4}},
    {"product by a table", "quantized_product", "-DFORMAT=TABLE -DSUBGROUPS", 64, {2}},
    {"product of 6 bits", "quantized_product", "-DFORMAT=SIXES -DSUBGROUPS", 64, {2}},
};

enum figure { KERNEL, PIPELINE, FIGURES };

struct side {
    struct code code;
    VkPipeline pipeline;
    double best[FIGURES]; /* in microseconds */
};

static struct code
compile_kernel(const char *compiler, const char *folder, const struct kernel *kernel)
{
    struct text log = {.arena = &bench->arena};
    const char *module = temporary_file("", 0);
    bool is_made = run_command(arena_format(&bench->arena,
                                            "%s -O --target-env=vulkan1.2 %s '%s/%s.comp' -o %s",
                                            compiler, kernel->flags, folder, kernel->file, module),
                               &log);
    struct code code = {0};
    code.words = read_file(module, &code.size);
    remove(module);
    if (!is_made || !code.size)
        give_up(compiler, text_string(&log));
    return code;
}

static float
random_real(uint64_t *random)
{
    return (float)(next_random(random) % 2001) / 1000 - 1;
}

static void
fill_buffers(void)
{
    const uint32_t n = MATRIX_SIZE;
    uint64_t random = 1;
    gpu_prepare(&(struct run){.uniforms = &n, .uniforms_size = sizeof n});
    struct data *data = gpu.storage.bytes;
    for (size_t i = 0; i < COUNT; i++) {
        data->a[i] = random_real(&random);
        data->b[i] = random_real(&random);
        data->bits[i] = (uint32_t)next_random(&random);
    }
}

static void
dispatch(VkPipeline pipeline, uint32_t workgroups)
{
    gpu_bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(gpu.commands, workgroups, 1, 1);
    gpu_run_commands();
}

/* Lavapipe leaves most of its work to the first dispatch, so that of one workgroup counts too. */
static void
time_pipeline(struct side *side, const struct kernel *kernel)
{
    const struct run run = {.specializations = kernel->specializations,
                            .specialization_count = COUNT_OF(kernel->specializations)};
    double start = cpu_time();
    VkComputePipelineCreateInfo info = {
        TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = gpu.layout,
        .stage = gpu_create_stage(VK_SHADER_STAGE_COMPUTE_BIT, side->code, &run)};
    VK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &side->pipeline));
    dispatch(side->pipeline, 1);
    keep_best(&side->best[PIPELINE], cpu_time() - start);
    vkDestroyShaderModule(gpu.device, info.stage.module, NULL);
}

static void
time_kernel(struct side *side, const struct kernel *kernel)
{
    double start = cpu_time();
    dispatch(side->pipeline, kernel->workgroups);
    keep_best(&side->best[KERNEL], cpu_time() - start);
}

/* glslc regroups real numbers, so the last digits may differ. */
static void
compare_results(const struct side *sides, const struct kernel *kernel)
{
    static float results[SIDES][COUNT];
    struct data *data = gpu.storage.bytes;
    for (unsigned i = 0; i < SIDES; i++) {
        memset(data->results, 0, sizeof data->results);
        dispatch(sides[i].pipeline, kernel->workgroups);
        memcpy(results[i], data->results, sizeof data->results);
    }
    uint32_t written = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (!(fabsf(results[0][i] - results[1][i]) <= 1e-4F * (1 + fabsf(results[1][i]))))
            give_up(kernel->title, "the two modules give different results");
        written += results[1][i] != 0;
    }
    if (written < kernel->workgroups)
        give_up(kernel->title, "some workgroups give no result");
}

/* The side that goes first changes from round to round. */
static void
play_round(struct side *sides, const struct kernel *kernel, unsigned round)
{
    for (unsigned i = round; i < round + SIDES; i++)
        time_pipeline(&sides[i % SIDES], kernel);
    compare_results(sides, kernel);
    for (unsigned i = round; i < round + SIDES * TURNS; i++)
        time_kernel(&sides[i % SIDES], kernel);
    for (unsigned i = 0; i < SIDES; i++)
        vkDestroyPipeline(gpu.device, sides[i].pipeline, NULL);
}

static void print_table(struct side (*sides)[SIDES])
{
    const size_t count = COUNT_OF(kernels);
    double logarithms[FIGURES] = {0}, worst[FIGURES] = {0};
    printf("%-24s%27s%27s\n%-24s", "CPU time, ms", "the kernel", "its pipeline", "");
    for (unsigned figure = 0; figure < FIGURES; figure++)
        printf("%11s%9s%7s", "glir", "glslc", "ratio");
    for (size_t i = 0; i < count; i++) {
        printf("\n%-24s", kernels[i].title);
        for (unsigned figure = 0; figure < FIGURES; figure++) {
            double ours = sides[i][0].best[figure], theirs = sides[i][1].best[figure];
            printf("%11.3f%9.3f%7.2f", ours / 1e3, theirs / 1e3, ours / theirs);
            logarithms[figure] += log(ours / theirs);
            worst[figure] = MAX(worst[figure], ours / theirs);
        }
    }
    printf("\n%-24s%27.2f%27.2f\n", "geometric mean", exp(logarithms[KERNEL] / (double)count),
           exp(logarithms[PIPELINE] / (double)count));
    printf("%-24s%27.2f%27.2f\n", "worst", worst[KERNEL], worst[PIPELINE]);
}

int
main(int argc, char **argv)
{
    static struct side sides[COUNT_OF(kernels)][SIDES];
    long rounds = argc == 5 ? strtol(argv[4], NULL, 10) : 0;
    if (rounds < 1)
        give_up("usage", "time_kernels GLIRC GLSLC FOLDER ROUNDS");
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    setenv("LP_NUM_THREADS", "1", false);
    setenv("CMOCKA_TEST_ABORT", "1", true); /* or else a failed call of Vulkan is not shown */
    open_workbench(NULL);
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        for (unsigned j = 0; j < SIDES; j++)
            sides[i][j].code = compile_kernel(argv[1 + j], argv[3], &kernels[i]);
    }
    fill_buffers();
    /* A kernel's rounds lie far apart, so that a busy spell of the machine spoils few of them. */
    for (unsigned round = 0; round < rounds; round++) {
        for (size_t i = 0; i < COUNT_OF(kernels); i++)
            play_round(sides[i], &kernels[i], round);
    }
    print_table(sides);
    return EXIT_SUCCESS;
}
