/* Folding, algebra and value numbering. */
#include "support/optimized.h"

TEST(constants_fold_through_variables)
{
    ASSERT_OPTIMIZATIONS({"(declare local float a) (assign a 2.0) (declare local float b) "
                          "(assign b (mul float a 3.0)) (assign f (sqrt float (add float b 10.0)))",
                          "store f 4.0"},
                         {"(declare local mat2 m) (assign m (constant mat2 2.0 0.0 0.0 2.0)) "
                          "(declare local vec2 p) (assign p (constant vec2 1.0 3.0)) "
                          "(assign (swizzle color xy) (matrix_mul vec2 m p))",
                          "%1 = access float color 0; store %1 2.0; %2 = access float color 1; "
                          "store %2 6.0"},
                         {"(declare local int n) (assign n 5) "
                          "(assign k (add int (div int (shl int n 2) 3) i))",
                          "%1 = add int i 6; store k %1"});
}

TEST(what_is_undefined_is_left_to_the_device)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local float a) (assign a -1.0) (assign f (sqrt float a))",
         "%1 = sqrt float -1.0; store f %1"},
        {"(declare local float zero) (assign zero 0.0) (assign f (div float 1.0 zero))",
         "%1 = div float 1.0 0.0; store f %1"});
}

TEST(neutral_operands_go)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign f (sub float (div float (add float (mul float 1.0 x) 0.0) 1.0) 0.0))",
         "store f x"},
        {"(assign k (shl int (bit_xor int (bit_and int (bit_or int i 0) -1) 0) 0))", "store k i"},
        {"(assign color (mul vec4 v 1.0))", "store color v"},
        {"(assign k (convert int (and bool (less bool x y) true)))",
         "%1 = less bool x y; %2 = convert int %1; store k %2"},
        {"(assign f (sub float 0.0 x))", "%1 = sub float 0.0 x; store f %1"},
        {"(assign f (div float 1.0 x))", "%1 = div float 1.0 x; store f %1"});
}

TEST(integers_have_more_laws)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign k (add int (add int (add int (mul int i 0) (sub int j j)) (bit_xor "
         "int i i)) (convert int (less bool i i))))",
         "store k 0"},
        {"(assign k (bit_and int (min int i i) i))", "store k i"},
        {"(assign k (add int (add int (add int 1 i) 2) 3))", "%1 = add int i 6; store k %1"},
        {"(assign k (mul int (mul int 2 i) 3))", "%1 = mul int i 6; store k %1"},
        {"(assign k (convert int (convert uint i)))", "store k i"},
        {"(assign k (convert int (not bool (less bool i j))))",
         "%1 = greater_equal bool i j; %2 = convert int %1; store k %2"});
}

TEST(nan_and_infinity_still_show)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign k (convert int (not_equal bool x x)))",
         "%1 = not_equal bool x x; %2 = convert int %1; store k %2"},
        {"(assign k (convert int (equal bool x x)))",
         "%1 = equal bool x x; %2 = convert int %1; store k %2"},
        {"(assign k (convert int (is_nan bool (mul float x 0.0))))",
         "%1 = mul float x 0.0; %2 = is_nan bool %1; %3 = convert int %2; store k %3"},
        {"(assign f (sub float x x))", "%1 = sub float x x; store f %1"},
        {"(assign k (convert int (not bool (less bool x y))))",
         "%1 = less bool x y; %2 = not bool %1; %3 = convert int %2; store k %3"},
        {"(assign k (convert int (not bool (equal bool x y))))",
         "%1 = not_equal bool x y; %2 = convert int %1; store k %2"});
}

TEST(reals_are_not_regrouped)
{
    ASSERT_OPTIMIZATIONS({"(assign f (sub float (add float x 1e+10) 1e+10))",
                          "%1 = add float x 1e+10; %2 = sub float %1 1e+10; store f %2"},
                         {"(assign f (mul float (mul float x 3.0) 5.0))",
                          "%1 = mul float x 3.0; %2 = mul float %1 5.0; store f %2"},
                         {"(assign k (convert int (convert float i)))",
                          "%1 = convert float i; %2 = convert int %1; store k %2"},
                         {"(assign f (convert float (convert int x)))",
                          "%1 = convert int x; %2 = convert float %1; store f %2"});
}

TEST(negations_cancel)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign f (neg float (neg float x)))", "store f x"},
        {"(assign f (add float (neg float x) y))", "%1 = sub float y x; store f %1"},
        {"(assign f (sub float x (neg float y)))", "%1 = add float x y; store f %1"},
        {"(assign k (bit_not int (bit_not int i)))", "store k i"},
        {"(assign f (select float (not bool (less bool x y)) x y))",
         "%1 = less bool x y; %2 = select float %1 y x; store f %2"});
}

TEST(selects_that_choose_nothing_go)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign f (select float (greater bool i 0) x x))", "store f x"},
        {"(declare local bool c) (assign c true) (assign f (select float c x y))", "store f x"},
        {"(assign k (convert int (select bool (greater bool i 0) true false)))",
         "%1 = greater bool i 0; %2 = convert int %1; store k %2"});
}

TEST(a_vector_is_scaled_by_the_scalar)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign color (mul vec4 (swizzle x xxxx) v))", "%1 = mul vec4 v x; store color %1"});
}

TEST(equal_values_are_worked_out_once)
{
    ASSERT_OPTIMIZATIONS(
        {"(assign f (add float (sin float (mul float x y)) (sin float (mul float y "
         "x))))",
         "%1 = mul float x y; %2 = sin float %1; %3 = add float %2 %2; store f %3"},
        {"(assign f (mul float (sub float x y) (sub float y x)))",
         "%1 = sub float x y; %2 = sub float y x; %3 = mul float %1 %2; store f %3"},
        {"f = sin(x); if (i > 0) color = vec4(sin(x));",
         "%1 = sin float x; store f %1; %2 = greater bool i 0; if %2; "
         "%3 = construct vec4 %1 %1 %1 %1; store color %3; end_if"},
        {"if (i > 0) k = int(sin(x)); f = sin(x);",
         "%1 = greater bool i 0; if %1; %2 = sin float x; %3 = convert int %2; "
         "store k %3; end_if; %4 = sin float x; store f %4"});
}

TEST(precise_operations_stay_as_they_are)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local float p :precise) "
         "(assign p (add float :precise (mul float :precise x 1.0) 0.0)) (assign f p)",
         "%1 = mul float x 1.0 :precise; %2 = add float %1 0.0 :precise; store f %2"},
        {"(declare local float a) (assign a 2.0) (declare local float p :precise) "
         "(assign p (sin float :precise a)) (assign f p)",
         "%1 = sin float 2.0 :precise; store f %1"},
        {"(declare local float p :precise) (assign p (mul float :precise x y)) "
         "(assign f (add float p (mul float x y)))",
         "%1 = mul float x y :precise; %2 = mul float x y; %3 = add float %1 %2; "
         "store f %3"});
}

TEST(specialization_constants_do_not_fold)
{
    ASSERT_OPTIMIZATIONS({"layout(constant_id = 0) const int N = 2; void main() { int n = N; "
                          "if (n > 1) k = n * 3; }",
                          "%1 = greater bool N 1; if %1; %2 = mul int N 3; store k %2; end_if"});
}

TEST(an_invariant_output_does_not_depend_on_what_the_compiler_knows)
{
    static const char source[] = "#version 450\nout gl_PerVertex { %s vec4 gl_Position; };"
                                 "void main() { float a = 2.0; gl_Position = vec4(sin(a)); }";
    assert_lacks(optimized_ssa_of(GLIR_STAGE_VERTEX, arena_format(&bench->arena, source, "")),
                 "= sin ");
    assert_parts(
        optimized_ssa_of(GLIR_STAGE_VERTEX, arena_format(&bench->arena, source, "invariant")),
        "= sin float 2.0");
    assert_contains(compile_to_assembly(GLIR_STAGE_VERTEX,
                                        arena_format(&bench->arena, source, "invariant"),
                                        "vulkan1.1"),
                    "Invariant");
}

/* Mesa 22.3 gets `counter + gl_VertexID * 1000` wrong in a loop, though not the other order. */
TEST(operands_keep_their_order)
{
    ASSERT_OPTIMIZATIONS({"int first = i * i, second = j * j; k = second + first;",
                          "%1 = mul int i i; %2 = mul int j j; %3 = add int %2 %1; store k %3"});
}

/* These two are about what the encoder makes of the values. */
TEST(comparisons_and_scaling_get_their_own_instructions)
{
    assert_parts(optimized_assembly("k = int(x != x) + int(y == y); color = vec4(x) * v;"),
                 "OpFUnordNotEqual|OpFOrdEqual|OpVectorTimesScalar");
}

TEST(precision_and_precise_stay_on_their_own_values)
{
    const char *assembly = optimized_assembly("precise float p = x * y; f = p + x * y;");
    assert_int_equal(count_occurrences(assembly, "NoContraction"), 1);
    assembly =
        compile_to_assembly(GLIR_STAGE_FRAGMENT,
                            "#version 310 es\nlayout(location = 0) in highp float x; "
                            "layout(location = 0) out highp vec2 both;"
                            "void main() { mediump float m = x; both = vec2(m * m, x * x); }",
                            "vulkan1.1");
    assert_int_equal(count_occurrences(assembly, "OpFMul"), 2);
    assert_int_equal(count_occurrences(assembly, "RelaxedPrecision"), 1);
}

RUN_TESTS(WITH(constants_fold_through_variables), WITH(what_is_undefined_is_left_to_the_device),
          WITH(neutral_operands_go), WITH(integers_have_more_laws),
          WITH(nan_and_infinity_still_show), WITH(reals_are_not_regrouped), WITH(negations_cancel),
          WITH(selects_that_choose_nothing_go), WITH(a_vector_is_scaled_by_the_scalar),
          WITH(equal_values_are_worked_out_once), WITH(precise_operations_stay_as_they_are),
          WITH(specialization_constants_do_not_fold),
          WITH(an_invariant_output_does_not_depend_on_what_the_compiler_knows),
          WITH(operands_keep_their_order), WITH(comparisons_and_scaling_get_their_own_instructions),
          WITH(precision_and_precise_stay_on_their_own_values))
