#include "link/link.h"
#include "support/support.h"
#include "visitors/visitors.h"

TEST(an_array_gets_the_size_that_its_indices_need)
{
    const char *code = "(function void main (body (assign (index a 4) (index (field b early) 2)) "
                       "(assign (index a 1) (index (field b last) 9))))";
    ir_shader *shader =
        read_ir(arena_format(&bench->arena,
                             "(declare private (array int) a) (declare private (array int) unused)"
                             " (block B :std430 (member (array int) early :offset=0) (member "
                             "(array int) last :offset=64)) (declare buffer B b) %s",
                             code));
    link_size_arrays(shader, LINK_SIZES_ALONE, &bench->diagnostics);
    assert_ir(shader, arena_format(
                          &bench->arena,
                          "(declare private (array int 5) a) (declare private (array int 1) unused)"
                          " (block B :std430 (member (array int 3) early :offset=0) (member (array "
                          "int) last :offset=64)) (declare buffer B b) %s",
                          code));
}

TEST(a_member_with_no_constant_index_gets_its_new_type_too)
{
    ir_shader *shader = read_ir(
        "(declare private int i) (block B :std140 (member (array int) a :offset=0)) "
        "(declare uniform B b) (function void main (body (assign i (index (field b a) i))))");
    link_size_arrays(shader, LINK_SIZES_ALONE, &bench->diagnostics);
    assert_true(ir_validate(shader, &bench->diagnostics));
}

static const char *
call_fault(const char *ir, bool must_run)
{
    link_check_calls(read_ir(ir), must_run ? LINK_BODIES_FOR_MAIN : LINK_NO_BODIES,
                     &bench->diagnostics);
    return first_message();
}

TEST(recursion_is_found_wherever_it_is)
{
    assert_contains(
        call_fault(
            "(function void f (body (call g))) (function void g (body (if (when false (call f)))))",
            false),
        "makes 'f' recursive");
    assert_contains(call_fault("(initializers (call main)) (function void main (body))", true),
                    "makes 'main' recursive");
    assert_string_equal(call_fault("(function void f (body)) (function void g (body (call f) (call "
                                   "f))) (function void main (body (call g) (call f)))",
                                   true),
                        "");
}

TEST(only_what_main_reaches_must_be_defined)
{
    assert_contains(call_fault("(function void f) (function void main (body (call f)))", true),
                    "never defined");
    assert_string_equal(call_fault("(function void f) (function void main (body (call f)))", false),
                        "");
    assert_string_equal(
        call_fault(
            "(function void f) (function void g (body (call f))) (function void main (body))",
            true),
        "");
}

/* The shader alone, for Vulkan. */
static struct program *
program_of(ir_shader *shader, bool numbers)
{
    static const struct binding_bases no_bases;
    struct program program = {.arena = &bench->arena,
                              .diagnostics = &bench->diagnostics,
                              .binding_bases = &no_bases,
                              .limits = &device_limits_for_vulkan,
                              .names = {.arena = &bench->arena},
                              .is_for_vulkan = true,
                              .maps_locations = numbers,
                              .binds_uniforms = numbers};
    link_add_stage(&program, shader);
    return arena_copy(&bench->arena, &program, sizeof program);
}

TEST(automatic_locations_go_round_explicit_ones)
{
    ir_shader *shader =
        read_ir("(declare input float a) (declare input mat3 b) (declare input dvec4 c "
                ":location=2) (declare input float d) (declare output float e)");
    link_assign_locations(program_of(shader, true));
    assert_ir(shader, "(declare input float a :location=0) (declare input mat3 b :location=4) "
                      "(declare input dvec4 c :location=2) (declare input float d :location=7) "
                      "(declare output float e :location=0)");
}

TEST(locations_are_shared_only_by_components_that_fit)
{
    static const char *const rows[][2] = {
        {"(declare output vec2 b :location=1 :component=2)", ""},
        {"(declare output vec2 b :location=1 :index=1)", ""},
        {"(declare input vec2 b :location=1)", ""},
        {"(declare output vec2 b :location=1 :component=1)",
         "'b' overlaps 'a' at output location 1"},
        {"(declare output (array float 2) b :location=0)", "'b' overlaps 'a' at output location 1"},
        {"(declare output int b :location=1 :component=3)",
         "'b' differs in its kind of number from 'a' at output location 1"},
        {"(declare output float b :location=1 :component=3 :flat)",
         "'b' differs in interpolation from 'a' at output location 1"},
        {"(declare output mat4 b :location=4094)",
         "'b' does not fit into the 4096 locations that there are"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        link_assign_locations(
            program_of(read_ir(arena_format(&bench->arena, "(declare output vec2 a :location=1) %s",
                                            rows[i][0])),
                       false));
        assert_string_equal(first_message(), rows[i][1]);
    }
}

TEST(automatic_bindings_count_within_each_set)
{
    ir_shader *shader =
        read_ir("(declare uniform sampler a) (declare uniform sampler b :set=1) (declare uniform "
                "sampler c) (declare uniform sampler d :binding=1)");
    link_assign_bindings(program_of(shader, true));
    assert_ir(
        shader,
        "(declare uniform sampler a :binding=0) (declare uniform sampler b :set=1 :binding=0) "
        "(declare uniform sampler c :binding=2) (declare uniform sampler d :binding=1)");
}

TEST(a_stage_needs_main_and_its_layout)
{
    const struct program program = {.diagnostics = &bench->diagnostics};
    link_check_stage(&program, read_ir("(function void main)"));
    assert_contains(first_message(), "no function 'main'");
    link_check_stage(
        &program,
        read_ir("(glir-ir 1) (shader geometry :in_lines :out_points) (function void main (body))"));
    assert_contains(first_message(), "max_vertices");
}

RUN_TESTS(WITH(an_array_gets_the_size_that_its_indices_need),
          WITH(a_member_with_no_constant_index_gets_its_new_type_too),
          WITH(recursion_is_found_wherever_it_is), WITH(only_what_main_reaches_must_be_defined),
          WITH(automatic_locations_go_round_explicit_ones),
          WITH(locations_are_shared_only_by_components_that_fit),
          WITH(automatic_bindings_count_within_each_set), WITH(a_stage_needs_main_and_its_layout))
