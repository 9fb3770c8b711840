/* Properties that hold for every shader, tried on seeded random ones. */
#include "glsl/frontend.h"
#include "support/random_shader.h"
#include "visitors/visitors.h"

enum { SEEDS = 60, VALIDATED_SEEDS = 10 };

/* Straight from the front end, so that the first print is not of something that was read. */
static ir_shader *
random_ir(uint64_t seed)
{
    const char *source = random_shader(&bench->arena, seed);
    struct arena syntax, macros;
    arena_init(&syntax, bench, &bench->pool);
    arena_init(&macros, bench, &bench->pool);
    struct glsl_job job = {.arena = &bench->arena,
                           .syntax_arena = &syntax,
                           .macro_arena = &macros,
                           .diagnostics = &bench->diagnostics,
                           .file = sources_add(&bench->sources, "random", source, strlen(source)),
                           .stage = GLIR_STAGE_COMPUTE,
                           .limits = &device_limits_for_vulkan};
    ir_shader *shader = glsl_compile(&job);
    if (bench->diagnostics.errors || !ir_validate(shader, &bench->diagnostics))
        fail_test("%s, for seed %u:\n%s", first_message(), (unsigned)seed, source);
    return shader;
}

TEST(print_read_print_changes_nothing)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const char *text = printed(random_ir(seed));
        assert_string_equal(printed(read_ir(text)), text);
    }
}

TEST(clone_print_changes_nothing)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ir_shader *shader = random_ir(seed), *copy = ir_clone_shader(&bench->arena, shader);
        assert_true(ir_validate(copy, &bench->diagnostics));
        assert_string_equal(printed(copy), printed(shader));
    }
}

TEST(printed_ir_gives_the_same_valid_code_as_its_source)
{
    for (uint64_t seed = 0; seed < VALIDATED_SEEDS; seed++) {
        const char *source = random_shader(&bench->arena, seed);
        glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_GLSL);
        const char *ir = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_COMPUTE, source);
        const char *direct = compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.0");
        glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
        assert_string_equal(compile_to_assembly(GLIR_STAGE_AUTO, ir, "vulkan1.0"), direct);
    }
}

RUN_TESTS(WITH(print_read_print_changes_nothing), WITH(clone_print_changes_nothing),
          WITH(printed_ir_gives_the_same_valid_code_as_its_source))
