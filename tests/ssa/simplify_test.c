/* Folding, algebra and value numbering. */
#include "support/optimized.h"

TEST(constants_fold_through_variables)
{
    ASSERT_OPTIMIZATIONS({"float a = 2.0, b = a * 3.0; f = sqrt(b + 10.0);", "Store"},
                         {"mat2 m = mat2(2); vec2 p = vec2(1, 3); color.xy = m * p;",
                          "AccessChain Store AccessChain Store"},
                         {"int n = 5; k = (n << 2) / 3 + i;", "IAdd Store"});
}

TEST(what_is_undefined_is_left_to_the_device)
{
    ASSERT_OPTIMIZATIONS({"float a = -1.0; f = sqrt(a);", "Sqrt Store"},
                         {"float zero = 0.0; f = 1.0 / zero;", "FDiv Store"});
}

TEST(neutral_operands_go)
{
    ASSERT_OPTIMIZATIONS({"f = (1.0 * x + 0.0) / 1.0 - 0.0;", "Store"},
                         {"k = ((i | 0) & -1 ^ 0) << 0;", "Store"}, {"color = v * 1.0;", "Store"},
                         {"k = int(x < y && true);", "FOrdLessThan Select Store"},
                         {"f = 0.0 - x;", "FSub Store"}, {"f = 1.0 / x;", "FDiv Store"});
}

TEST(integers_have_more_laws)
{
    ASSERT_OPTIMIZATIONS({"k = i * 0 + (j - j) + (i ^ i) + int(i < i);", "Store"},
                         {"k = min(i, i) & i;", "Store"}, {"k = 1 + i + 2 + 3;", "IAdd Store"},
                         {"k = 2 * i * 3;", "IMul Store"}, {"k = int(uint(i));", "Store"},
                         {"k = int(!(i < j));", "SGreaterThanEqual Select Store"});
}

TEST(nan_and_infinity_still_show)
{
    ASSERT_OPTIMIZATIONS({"k = int(x != x);", "FUnordNotEqual Select Store"},
                         {"k = int(x == x);", "FOrdEqual Select Store"},
                         {"k = int(isnan(x * 0.0));", "FMul IsNan Select Store"},
                         {"f = x - x;", "FSub Store"},
                         {"k = int(!(x < y));", "FOrdLessThan LogicalNot Select Store"},
                         {"k = int(!(x == y));", "FUnordNotEqual Select Store"});
}

TEST(reals_are_not_regrouped)
{
    ASSERT_OPTIMIZATIONS({"f = x + 1e10 - 1e10;", "FAdd FSub Store"},
                         {"f = x * 3.0 * 5.0;", "FMul FMul Store"},
                         {"k = int(float(i));", "ConvertSToF ConvertFToS Store"},
                         {"f = float(int(x));", "ConvertFToS ConvertSToF Store"});
}

TEST(negations_cancel)
{
    ASSERT_OPTIMIZATIONS({"f = -(-x);", "Store"}, {"f = -x + y;", "FSub Store"},
                         {"f = x - -y;", "FAdd Store"}, {"k = ~~i;", "Store"},
                         {"f = !(x < y) ? x : y;", "FOrdLessThan Select Store"});
}

TEST(selects_that_choose_nothing_go)
{
    ASSERT_OPTIMIZATIONS({"f = i > 0 ? x : x;", "Store"},
                         {"bool c = true; f = c ? x : y;", "Store"},
                         {"k = int(i > 0 ? true : false);", "SGreaterThan Select Store"});
}

TEST(a_vector_is_scaled_by_the_scalar)
{
    ASSERT_OPTIMIZATIONS({"color = vec4(x) * v;", "VectorTimesScalar Store"});
}

TEST(equal_values_are_worked_out_once)
{
    ASSERT_OPTIMIZATIONS(
        {"f = sin(x * y) + sin(y * x);", "FMul Sin FAdd Store"},
        {"f = (x - y) * (y - x);", "FSub FSub FMul Store"},
        {"f = sin(x); if (i > 0) color = vec4(sin(x));",
         "Sin Store SGreaterThan SelectionMerge BranchConditional CompositeConstruct Store"},
        {"if (i > 0) k = int(sin(x)); f = sin(x);",
         "SGreaterThan SelectionMerge BranchConditional Sin ConvertFToS Store Sin Store"});
}

TEST(precise_operations_stay_as_they_are)
{
    ASSERT_OPTIMIZATIONS({"precise float p = x * 1.0 + 0.0; f = p;", "FMul FAdd Store"},
                         {"float a = 2.0; precise float p = sin(a); f = p;", "Sin Store"},
                         {"precise float p = x * y; f = p + x * y;", "FMul FMul FAdd Store"});
}

TEST(specialization_constants_do_not_fold)
{
    ASSERT_OPTIMIZATIONS({"layout(constant_id = 0) const int N = 2; "
                          "void main() { int n = N; if (n > 1) k = n * 3; }",
                          "SGreaterThan SelectionMerge BranchConditional IMul Store"});
}

TEST(an_invariant_output_does_not_depend_on_what_the_compiler_knows)
{
    static const char source[] = "#version 450\nout gl_PerVertex { %s vec4 gl_Position; };"
                                 "void main() { float a = 2.0; gl_Position = vec4(sin(a)); }";
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_lacks(compile_to_assembly(GLIR_STAGE_VERTEX, arena_format(&bench->arena, source, ""),
                                     "vulkan1.0"),
                 "Sin");
    assert_parts(compile_to_assembly(GLIR_STAGE_VERTEX,
                                     arena_format(&bench->arena, source, "invariant"), "vulkan1.0"),
                 "Sin|Invariant");
}

/* Mesa 22.3 gets `counter + gl_VertexID * 1000` wrong in a loop, though not the other order. */
TEST(operands_keep_their_order)
{
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, true);
    assert_contains(optimized_assembly("int first = i * i, second = j * j; k = second + first;"),
                    "OpIAdd %int %second %first");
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
          WITH(operands_keep_their_order), WITH(precision_and_precise_stay_on_their_own_values))
