/* Attributes of functions, and those of loops that have a number. */
#include "support/rows.h"

#define CONTROL ENABLE(EXT_function_control_attributes)
#define RECONVERGENCE ENABLE(EXT_maximal_reconvergence)
#define UNIFORM_FLOW ENABLE(EXT_subgroup_uniform_control_flow)
#define COUNTS ENABLE(EXT_control_flow_attributes2)
#define N "layout(binding = 0) buffer B { int n; };\n"

/* clang-format off */
ROWS(attributes_reach_the_module, 2,
     ROW(COMP, RECONVERGENCE, "MaximallyReconvergesKHR|SPV_KHR_maximal_reconvergence",
         void main() [[maximally_reconverges]] {}),
     ROW(VERT, UNIFORM_FLOW, "SubgroupUniformControlFlowKHR|SPV_KHR_subgroup_uniform_control_flow",
         [[subgroup_uniform_control_flow]] void main(); void main() {}),
     ROW(COMP, CONTROL N, "OpFunction %int DontInline|OpFunctionCall",
         [[noinline]] int f(int i); void main() { n = f(n); } int f(int i) { return i + 1; }),
     ROW(COMP, COUNTS N, "Unroll|DependencyLength|MinIterations|MaxIterations|IterationMultiple|PeelCount|PartialCount 6 2 8 4 3 5",
         void main() {
             [[unroll, partial_count(5), peel_count(3), iteration_multiple(4), max_iterations(8), min_iterations(2),
               dependency_length(6)]] while (n > 0) n--;
         }),
     ROW(COMP, COUNTS N, "DontUnroll|MaxIterations 8\n|!PeelCount",
         void main() { [[dont_unroll, peel_count(3), max_iterations(8)]] while (n > 0) n--; }))

ROWS(an_older_target_gets_the_counts_that_it_has, 1,
     ROW(COMP, COUNTS N, "DependencyLength 6\n|!Iterations",
         void main() { [[min_iterations(2), dependency_length(6)]] while (n > 0) n--; }))

RULES(a_wrong_attribute_is_an_error, "error",
      {COMP, "450\n" CONTROL, "[[inline]] void f(); [[$noinline]] void f() {}", "cannot be both"},
      {COMP, "450\n" RECONVERGENCE, "[[$inline]] void main() {}", "GL_EXT_function_control_attributes"},
      {COMP, "450\n" CONTROL, "void main() [[$maximally_reconverges]] {}", "GL_EXT_maximal_reconvergence"},
      {COMP, "450", "[[$other]] void main() {}", "an attribute of a function needs"},
      {COMP, "450\n" COUNTS, "void main() { [[peel_count($0)]] for (;;) {} }", "must be greater than 0"},
      {COMP, "450\n" COUNTS, "int i; void main() { [[max_iterations($i)]] for (;;) {} }", "constant"})

RULES(one_that_does_not_fit_is_ignored, "warning",
      {COMP, "450\n" UNIFORM_FLOW, "[[$unroll]] void main() {}", "means nothing here"},
      {COMP, "450\n" COUNTS, "void main() { [[$noinline]] for (;;) {} }", "means nothing here"},
      {COMP, "450\n" COUNTS, "void main() { [[$peel_count(2)]] if (true) {} }", "means nothing here"})
/* clang-format on */

TEST(inline_is_passed_on_where_the_call_stays)
{
    const char *source = "#version 450\n" CONTROL "void f() [[inline]] {} void main() { f(); }";
    assert_contains(compile_to_assembly(COMP, source, "vulkan1.0"), "OpFunction %void Inline");
}

RUN_NEWER_TESTS(WITH(attributes_reach_the_module),
                WITH(an_older_target_gets_the_counts_that_it_has),
                WITH(a_wrong_attribute_is_an_error), WITH(one_that_does_not_fit_is_ignored),
                WITH(inline_is_passed_on_where_the_call_stays))
