/* Which loads and stores are left. */
#include "support/optimized.h"

TEST(an_unknown_index_keeps_an_array_in_memory)
{
    ASSERT_OPTIMIZATIONS({"(declare local (array float 2) a) "
                          "(assign a (construct (array float 2) x y)) (assign f (index a i))",
                          "a = variable local (array float 2); %1 = construct (array float 2) x y; "
                          "store a %1; %2 = access float a i; %3 = load float %2; store f %3"},
                         {"(declare local (array float 2) a) "
                          "(assign a (construct (array float 2) x y)) (assign (index a i) 1.0) "
                          "(assign f (index a 0))",
                          "a = variable local (array float 2); %1 = construct (array float 2) x y; "
                          "store a %1; %2 = access float a i; store %2 1.0; %3 = access float a 0; "
                          "%4 = load float %3; store f %4"},
                         {"(declare local (array float 2) a) "
                          "(assign a (construct (array float 2) x y)) "
                          "(assign f (mul float (index a i) (index a i)))",
                          "a = variable local (array float 2); %1 = construct (array float 2) x y; "
                          "store a %1; %2 = access float a i; %3 = load float %2; "
                          "%4 = mul float %3 %3; store f %4"});
}

TEST(what_was_just_stored_is_not_loaded)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local (array float 999) a) (assign (index a i) x) "
         "(assign f (index a i))",
         "store f x"},
        {"(declare local (array float 999) a) (assign (index a i) x) "
         "(assign (index a j) y) (assign f (index a i))",
         "a = variable local (array float 999); %1 = access float a i; store %1 x; "
         "%2 = access float a j; store %2 y; %3 = load float %1; store f %3"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { a = i; k = a; "
         "}",
         "%1 = access int @1 0; store %1 i; store k i"});
}

TEST(a_store_that_nothing_reads_goes)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local (array float 999) a) (assign (index a i) x) "
         "(assign (index a j) y)",
         ""},
        {"(declare local (array float 999) a) (assign (index a i) (sin float x)) "
         "(assign (index a i) y) (assign f (index a j))",
         "a = variable local (array float 999); %1 = access float a i; store %1 y; "
         "%2 = access float a j; %3 = load float %2; store f %3"},
        {"(declare local (array float 999) a) (assign (index a i) x) "
         "(assign f (index a j)) (assign (index a i) y) "
         "(assign (swizzle color x) (index a j))",
         "a = variable local (array float 999); %1 = access float a i; store %1 x; "
         "%2 = access float a j; %3 = load float %2; store f %3; store %1 y; "
         "%4 = access float color 0; %5 = load float %2; store %4 %5"},
        {"float g; void main() { g = sin(x); }", ""});
}

TEST(an_output_is_written_once_if_that_leaves_the_interface_alone)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign color v) (assign color (mul vec4 color w)) "
         "(assign (swizzle color xy) (swizzle w zw))",
         "%1 = mul vec4 v w; %2 = shuffle vec4 w %1 [2 3 6 7]; store color %2"},
        {"(assign f 0.0) (assign f x)", "store f x"},
        {"(assign f (sin float x)) (assign f x)", "store f x"},
        {"(assign f (sin float y)) (assign f x)", "%1 = sin float y; store f %1; store f x"});
}

TEST(a_buffer_is_read_again_after_whatever_may_change_it)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { k = a * a; }",
         "%1 = access int @1 0; %2 = load int %1; %3 = mul int %2 %2; store k %3"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { int n = a; "
         "b = 1; k = n + a; }",
         "%1 = access int @1 0; %2 = load int %1; %3 = access int @1 1; store %3 1; "
         "%4 = load int %1; %5 = add int %2 %4; store k %5"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { int n = a; "
         "atomicAdd(b, 1); k = n + a; }",
         "%1 = access int @1 0; %2 = load int %1; %3 = access int @1 1; "
         "%4 = atomic_add int %3 1; %5 = load int %1; %6 = add int %2 %5; store k %6"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { int n = a; "
         "memoryBarrier(); k = n + a; }",
         "%1 = access int @1 0; %2 = load int %1; memory_barrier; %3 = load int %1; "
         "%4 = add int %2 %3; store k %4"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { int n = a; "
         "do n += a; while (++b < 9); k = n; }",
         "%1 = access int @1 0; %2 = load int %1; loop ^1; "
         "%3 = phi int %2 from ^1, %5 from ^2; %4 = load int %1; %5 = add int %3 %4; "
         "continuing; %6 = access int @1 1; %7 = load int %6; %8 = add int %7 1; "
         "store %6 %8; %9 = less bool %8 9; end_loop %9 ^2; store k %5"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { a = 1; a = 2; "
         "}",
         "%1 = access int @1 0; store %1 2"},
        {"layout(binding = 0) buffer B { int a; int b; }; void main() { a = 1; k = b; "
         "a = 2; }",
         "%1 = access int @1 0; store %1 1; %2 = access int @1 1; %3 = load int %2; "
         "store k %3; store %1 2"});
}

TEST(a_uniform_is_read_once)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 1) uniform U { int u; }; "
         "layout(binding = 0) buffer B { int a; int b; }; void main() { a = u; "
         "memoryBarrier(); k = u; }",
         "%1 = access int @2 0; %2 = access int @1 0; %3 = load int %2; store %1 %3; "
         "memory_barrier; store k %3"});
}

TEST(each_volatile_or_coherent_read_counts)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 0) volatile buffer B { int a; }; void main() { a = 1; "
                          "a = 2; int unused = a; k = a + a; }",
                          "%1 = access int @1 0; store %1 1; store %1 2; %2 = load int %1; "
                          "%3 = load int %1; %4 = load int %1; %5 = add int %3 %4; store k %5"},
                         {"layout(binding = 0) buffer B { int a; coherent int b; }; "
                          "void main() { k = a + a + b + b; }",
                          "%1 = access int @1 0; %2 = load int %1; %3 = add int %2 %2; "
                          "%4 = access int @1 1; %5 = load int %4; %6 = add int %3 %5; "
                          "%7 = load int %4; %8 = add int %6 %7; store k %8"},
                         {"layout(binding = 0) coherent buffer B { int a; }; "
                          "void main() { while (a == 0) {} }",
                          "loop; %1 = access int @1 0; %2 = load int %1; %3 = equal bool %2 0; "
                          "break_if not %3; continuing; end_loop"});
}

TEST(images_are_memory_too)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 0, r32f) uniform image1D m; "
                          "void main() { color = imageLoad(m, i) + imageLoad(m, i); }",
                          "%1 = load image1D m; %2 = texture texel vec4 %1 i; %3 = add vec4 %2 %2; "
                          "store color %3"},
                         {"layout(binding = 0, r32f) uniform image1D m; "
                          "void main() { vec4 a = imageLoad(m, i); imageStore(m, j, v); "
                          "color = a + imageLoad(m, i); }",
                          "%1 = load image1D m; %2 = texture texel vec4 %1 i; "
                          "%3 = texel_pointer float m j; image_store %3 v; "
                          "%4 = texture texel vec4 %1 i; %5 = add vec4 %2 %4; store color %5"},
                         {"layout(binding = 0, r32f) coherent uniform image1D m; "
                          "void main() { color = imageLoad(m, i) + imageLoad(m, i); }",
                          "%1 = load image1D m; %2 = texture texel vec4 %1 i; "
                          "%3 = texture texel vec4 %1 i; %4 = add vec4 %2 %3; store color %4"});
}

TEST(a_table_or_an_unwritten_global_is_read_at_compile_time)
{
    ASSERT_OPTIMIZATIONS({"const float table[] = {1, 2, 3}; float g[2] = {4, 5}; "
                          "void main() { int n = 1; f = table[n] + g[n]; }",
                          "store f 7.0"});
}

TEST(a_tessellation_output_may_change_at_a_barrier)
{
    const char *ssa = optimized_ssa_of(GLIR_STAGE_TESS_CONTROL, GLSL(
        layout(vertices = 2) out;
        layout(location = 0) patch out float a;
        layout(location = 1) patch out float b;
        void main() { a = 1.0; barrier(); b = a; }));
    assert_string_equal(code_in(ssa), "store a 1.0; barrier; %1 = load float a; store b %1");
}

TEST(each_vertex_gets_its_stores)
{
    const char *ssa = optimized_ssa_of(GLIR_STAGE_GEOMETRY, GLSL(
        layout(points) in;
        layout(points, max_vertices = 2) out;
        layout(location = 0) out float a;
        void main() { a = 1.0; EmitVertex(); a = 1.0; EmitVertex(); }));
    assert_string_equal(code_in(ssa), "store a 1.0; emit_vertex; store a 1.0; emit_vertex");
}

RUN_TESTS(WITH(an_unknown_index_keeps_an_array_in_memory), WITH(what_was_just_stored_is_not_loaded),
          WITH(a_store_that_nothing_reads_goes),
          WITH(an_output_is_written_once_if_that_leaves_the_interface_alone),
          WITH(a_buffer_is_read_again_after_whatever_may_change_it), WITH(a_uniform_is_read_once),
          WITH(each_volatile_or_coherent_read_counts), WITH(images_are_memory_too),
          WITH(a_table_or_an_unwritten_global_is_read_at_compile_time),
          WITH(a_tessellation_output_may_change_at_a_barrier), WITH(each_vertex_gets_its_stores))
