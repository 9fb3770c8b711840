/* Which loads and stores are left. */
#include "support/optimized.h"

TEST(an_unknown_index_keeps_an_array_in_memory)
{
    ASSERT_OPTIMIZATIONS(
        {"float a[2] = {x, y}; f = a[i];",
         "Variable CompositeConstruct Store AccessChain Load Store"},
        {"float a[2] = {x, y}; a[i] = 1.0; f = a[0];",
         "Variable CompositeConstruct Store AccessChain Store AccessChain Load Store"},
        {"float a[2] = {x, y}; f = a[i] * a[i];",
         "Variable CompositeConstruct Store AccessChain Load FMul Store"});
}

TEST(what_was_just_stored_is_not_loaded)
{
    ASSERT_OPTIMIZATIONS({"float a[999]; a[i] = x; f = a[i];", "Store"},
                         {"float a[999]; a[i] = x; a[j] = y; f = a[i];",
                          "Variable AccessChain Store AccessChain Store Load Store"},
                         {"layout(binding = 0) buffer B { int a; int b; }; "
                          "void main() { a = i; k = a; }",
                          "AccessChain Store Store"});
}

TEST(a_store_that_nothing_reads_goes)
{
    ASSERT_OPTIMIZATIONS(
        {"float a[999]; a[i] = x; a[j] = y;", ""},
        {"float a[999]; a[i] = sin(x); a[i] = y; f = a[j];",
         "Variable AccessChain Store AccessChain Load Store"},
        {"float a[999]; a[i] = x; f = a[j]; a[i] = y; color.x = a[j];",
         "Variable AccessChain Store AccessChain Load Store Store AccessChain Load Store"},
        {"float g; void main() { g = sin(x); }", ""});
}

TEST(an_output_is_written_once_if_that_leaves_the_interface_alone)
{
    ASSERT_OPTIMIZATIONS({"color = v; color *= w; color.xy = w.zw;", "FMul VectorShuffle Store"},
                         {"f = 0.0; f = x;", "Store"}, {"f = sin(x); f = x;", "Store"},
                         {"f = sin(y); f = x;", "Sin Store Store"});
}

TEST(a_buffer_is_read_again_after_whatever_may_change_it)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { k = a * a; }",
         "AccessChain Load IMul Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { int n = a; b = 1; k = n + a; }",
         "AccessChain Load AccessChain Store Load IAdd Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { int n = a; atomicAdd(b, 1); k = n + a; }",
         "AccessChain Load AccessChain AtomicIAdd Load IAdd Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { int n = a; memoryBarrier(); k = n + a; }",
         "AccessChain Load MemoryBarrier Load IAdd Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { int n = a; do n += a; while (++b < 9); k = n; }",
         "AccessChain Load Phi Load IAdd LoopMerge AccessChain Load IAdd Store "
         "SLessThan BranchConditional Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; "
         "void main() { a = 1; a = 2; }",
         "AccessChain Store"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { a = 1; k = b; a = 2; }",
         "AccessChain Store AccessChain Load Store Store"});
}

TEST(a_uniform_is_read_once)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 1) uniform U { int u; }; "
                          "layout(binding = 0) buffer B { int a; int b; }; "
                          "void main() { a = u; memoryBarrier(); k = u; }",
                          "AccessChain AccessChain Load Store MemoryBarrier Store"});
}

TEST(each_volatile_or_coherent_read_counts)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 0) volatile buffer B { int a; }; "
                          "void main() { a = 1; a = 2; int unused = a; k = a + a; }",
                          "AccessChain Store Store Load Load Load IAdd Store"},
                         {"layout(binding = 0) buffer B { int a; coherent int b; }; "
                          "void main() { k = a + a + b + b; }",
                          "AccessChain Load IAdd AccessChain Load IAdd Load IAdd Store"},
                         {"layout(binding = 0) coherent buffer B { int a; }; "
                          "void main() { while (a == 0) {} }",
                          "AccessChain Load IEqual LoopMerge BranchConditional"});
}

TEST(images_are_memory_too)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 0, r32f) uniform image1D m; "
                          "void main() { color = imageLoad(m, i) + imageLoad(m, i); }",
                          "Load ImageRead FAdd Store"},
                         {"layout(binding = 0, r32f) uniform image1D m; "
                          "void main() { vec4 a = imageLoad(m, i); imageStore(m, j, v); color = a "
                          "+ imageLoad(m, i); }",
                          "Load ImageRead Load ImageWrite ImageRead FAdd Store"},
                         {"layout(binding = 0, r32f) coherent uniform image1D m; "
                          "void main() { color = imageLoad(m, i) + imageLoad(m, i); }",
                          "Load ImageRead ImageRead FAdd Store"});
}

TEST(a_table_or_an_unwritten_global_is_read_at_compile_time)
{
    ASSERT_OPTIMIZATIONS({"const float table[] = {1, 2, 3}; float g[2] = {4, 5}; "
                          "void main() { int n = 1; f = table[n] + g[n]; }",
                          "Store"});
}

TEST(a_tessellation_output_may_change_at_a_barrier)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_string_equal(steps_in(compile_to_assembly(GLIR_STAGE_TESS_CONTROL, GLSL(
        layout(vertices = 2) out;
        layout(location = 0) patch out float a;
        layout(location = 1) patch out float b;
        void main() { a = 1.0; barrier(); b = a; }), "vulkan1.0")), "Store ControlBarrier Load Store");
}

TEST(each_vertex_gets_its_stores)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_string_equal(steps_in(compile_to_assembly(GLIR_STAGE_GEOMETRY, GLSL(
        layout(points) in;
        layout(points, max_vertices = 2) out;
        layout(location = 0) out float a;
        void main() { a = 1.0; EmitVertex(); a = 1.0; EmitVertex(); }), "vulkan1.0")), "Store EmitVertex Store EmitVertex");
}

RUN_TESTS(WITH(an_unknown_index_keeps_an_array_in_memory), WITH(what_was_just_stored_is_not_loaded),
          WITH(a_store_that_nothing_reads_goes),
          WITH(an_output_is_written_once_if_that_leaves_the_interface_alone),
          WITH(a_buffer_is_read_again_after_whatever_may_change_it), WITH(a_uniform_is_read_once),
          WITH(each_volatile_or_coherent_read_counts), WITH(images_are_memory_too),
          WITH(a_table_or_an_unwritten_global_is_read_at_compile_time),
          WITH(a_tessellation_output_may_change_at_a_barrier), WITH(each_vertex_gets_its_stores))
