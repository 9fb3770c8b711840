#include "support/support.h"
#include "visitors/visitors.h"

TEST(a_type_becomes_a_switch_on_one_table)
{
    ir_shader *shader =
        read_ir("(declare uniform (array uint 2) pick :location=3 (subroutine T))"
                " (declare private int x) (function int T (subroutine :type) (parameters"
                " (declare in uint i) (declare inout int p))) (function int f"
                " (subroutine :index=5 T) (parameters (declare inout int a)) (body (return a)))"
                " (function int g (subroutine :index=1 U T) (parameters (declare inout int b))"
                " (body (return b))) (function void main (body (call T (index pick x) x"
                " (result x))))");
    ir_lower_subroutines(shader);
    assert_ir(shader,
              "(declare uniform (array uint 5) gl_FragmentSubroutines) (declare private int x)"
              " (function int T (parameters (declare in uint i) (declare inout int p)) (body"
              " (declare temporary int @1) (switch i (case :default 5u (call f p (result @1))"
              " (break)) (case 1u (call g p (result @1)) (break))) (return @1)))"
              " (function int f (parameters (declare inout int a)) (body (return a)))"
              " (function int g (parameters (declare inout int b)) (body (return b)))"
              " (function void main (body (call T (index gl_FragmentSubroutines"
              " (add int 3 x)) x (result x))))");
}

TEST(a_type_without_functions_does_nothing)
{
    ir_shader *shader =
        read_ir("(function void T (subroutine :type) (parameters (declare in uint i)))");
    ir_lower_subroutines(shader);
    assert_ir(shader, "(function void T (parameters (declare in uint i)) (body (return)))");
}

RUN_TESTS(WITH(a_type_becomes_a_switch_on_one_table), WITH(a_type_without_functions_does_nothing))
