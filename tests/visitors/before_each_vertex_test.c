#include "support/support.h"
#include "visitors/visitors.h"

static void
run_barrier_before(ir_shader *shader)
{
    ir_intrinsic *barrier = ir_intrinsic_new(shader->arena, 0);
    barrier->info = &ir_intrinsic_infos[INTRINSIC_MEMORY_BARRIER];
    ir_run_before_each_vertex(shader, "last", (ir_list){&barrier->base, &barrier->base});
}

TEST(main_runs_them_wherever_it_ends)
{
    ir_shader *shader = read_ir("(glir-ir 1) (shader vertex) (function void f (body (return)))"
                                " (function void main (body (if (when true (return))) (call f)))");
    run_barrier_before(shader);
    assert_ir(shader, "(glir-ir 1) (shader vertex) (function void f (body (return)))"
                      " (function void main (body (if (when true (call last) (return))) (call f)"
                      " (call last))) (function void last (body (intrinsic memory_barrier)))");
}

TEST(a_geometry_shader_runs_them_when_it_emits)
{
    ir_shader *shader = read_ir("(glir-ir 1) (shader geometry) (function void f (body"
                                " (intrinsic emit_stream_vertex 1))) (function void main (body"
                                " (intrinsic emit_vertex) (intrinsic end_primitive) (return)))");
    run_barrier_before(shader);
    assert_ir(shader, "(glir-ir 1) (shader geometry) (function void f (body (call last)"
                      " (intrinsic emit_stream_vertex 1))) (function void main (body (call last)"
                      " (intrinsic emit_vertex) (intrinsic end_primitive) (return)))"
                      " (function void last (body (intrinsic memory_barrier)))");
}

RUN_TESTS(WITH(main_runs_them_wherever_it_ends), WITH(a_geometry_shader_runs_them_when_it_emits))
