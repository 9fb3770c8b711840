/* The task stage of GL_EXT_mesh_shader: its rules, and what its module says. */
#include "support/rules.h"

#define TASK GLIR_STAGE_TASK
#define MESH "460\n" ENABLE(EXT_mesh_shader)

/* clang-format off */
RULES(rules, "error",
      {TASK, MESH, "taskPayloadSharedEXT uint a, $b;", "only one 'taskPayloadSharedEXT' variable"},
      {TASK, MESH, "taskPayloadSharedEXT uint a = $1;", "cannot have an initializer"},
      {TASK, MESH, "taskPayloadSharedEXT sampler2D $a;", "can only be a uniform or a parameter"},
      {TASK, MESH, "void main() { $taskPayloadSharedEXT uint a; }", "a local variable cannot be"},
      {TASK, MESH, "out float $a;", "a task shader has no inputs or outputs"},
      {COMP, "460", "void main() { $EmitMeshTasksEXT(1, 1, 1); }", "only available in a task shader"})
/* clang-format on */

static int
open_for_tasks(void **state)
{
    int status = open_workbench(state);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    return status;
}

/* At both levels, the second by way of IR text. */
static void
assert_module(const char *body, const char *parts)
{
    const char *source = arena_format(&bench->arena, "#version " MESH "%s", body);
    const char *ir = compile_to(GLIR_OUTPUT_IR, TASK, source);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    assert_parts(compile_to_assembly(TASK, source, "vulkan1.2"), parts);
    assert_string_equal(printed(read_ir(ir)), ir);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_parts(compile_to_assembly(GLIR_STAGE_AUTO, ir, "vulkan1.2"), parts);
}

TEST(it_has_workgroups_and_a_draw_index)
{
    assert_module(
        "layout(local_size_x = 32) in; shared uint n; void main() {"
        "n = gl_LocalInvocationIndex + gl_DrawID; barrier(); EmitMeshTasksEXT(n, 2, 3); }",
        "OpEntryPoint TaskEXT|Capability MeshShadingEXT|\"SPV_EXT_mesh_shader\""
        "|LocalSize 32 1 1|BuiltIn DrawIndex|OpControlBarrier|%uint_2 %uint_3\n");
}

/* It need not be in scope at the call. */
TEST(the_payload_goes_with_the_call)
{
    assert_module(
        "void finish() { EmitMeshTasksEXT(4, 5, 6); } taskPayloadSharedEXT uint payload;"
        "void main() { atomicAdd(payload, 7); finish(); }",
        "TaskPayloadWorkgroupEXT|OpAtomicIAdd|OpEmitMeshTasksEXT %uint_4 %uint_5 %uint_6 %");
}

TEST(the_last_store_to_the_payload_stays_and_nothing_follows_the_call)
{
    assert_module("taskPayloadSharedEXT uint payload; void main() {"
                  "payload = 77; EmitMeshTasksEXT(1, 1, 1); payload = 88; }",
                  "%uint_77\nOpEmitMeshTasksEXT|!%uint_88|!OpReturn");
}

TEST(the_call_ends_a_branch_a_case_or_a_loop)
{
    assert_module("layout(binding = 0) buffer B { uint n; }; void main() {"
                  "if (n == 1) EmitMeshTasksEXT(11, 1, 1);"
                  "while (n > 9) { n--; EmitMeshTasksEXT(12, 1, 1); }"
                  "switch (n) { case 3: EmitMeshTasksEXT(13, 1, 1); case 4: n = 0; }"
                  "EmitMeshTasksEXT(14, 1, 1); }",
                  "TasksEXT %uint_11|TasksEXT %uint_12|TasksEXT %uint_13|TasksEXT %uint_14");
}

/* SPIR-V's continue construct has to reach the loop's header. */
TEST(the_call_cannot_end_a_loops_step)
{
    static const char source[] =
        "#version " MESH "void main() { for (;; EmitMeshTasksEXT(1, 1, 1)) {} }";
    assert_parts(diagnostics_of(compile(TASK, source)), "3:23: error: |a loop's step");
}

TEST(an_older_target_is_told_what_it_lacks)
{
    static const char source[] = "#version " MESH "void main() { EmitMeshTasksEXT(1, 1, 1); }";
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
    assert_contains(diagnostics_of(compile(TASK, source)), "needs SPIR-V 1.4");
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    assert_contains(diagnostics_of(compile(TASK, source)), "only a part of GLSL for Vulkan");
}

#define FOR_TASKS(test) cmocka_unit_test_setup_teardown(test, open_for_tasks, close_workbench)

RUN_TESTS(FOR_TASKS(rules), FOR_TASKS(it_has_workgroups_and_a_draw_index),
          FOR_TASKS(the_payload_goes_with_the_call),
          FOR_TASKS(the_last_store_to_the_payload_stays_and_nothing_follows_the_call),
          FOR_TASKS(the_call_ends_a_branch_a_case_or_a_loop),
          FOR_TASKS(the_call_cannot_end_a_loops_step),
          FOR_TASKS(an_older_target_is_told_what_it_lacks))
