#include "support/support.h"
#include "visitors/visitors.h"

static void
assert_invalid(ir_shader *shader, const char *fault)
{
    assert_non_null(shader);
    if (ir_validate(shader, &bench->diagnostics))
        fail_test("it is taken for valid, though %s", fault);
    assert_contains(first_message(), fault);
    assert_int_equal(bench->diagnostics.errors, 1);
}

TEST(faulty_statements)
{
    static const char *const rows[][2] = {
        {"(assign i 1.0)", "assignment: the types do not match"},
        {"(assign 1 i)", "cannot be written"},
        {"(assign tint v)", "cannot be written"},
        {"(assign (swizzle v xx) (swizzle v xy))", "cannot be written"},
        {"(assign i (add int i 1u))", "does not have these types"},
        {"(intrinsic atomic_add i 1 (result i))", "a place in a buffer"},
        {"(assign v (construct vec4 1.0 2.0))", "do not make the whole"},
        {"(assign v (construct vec4 v))", "a part does not fit"},
        {"(assign (index v 4) 1.0)", "out of range"},
        {"(assign (index v 1.0) 1.0)", "not an integer"},
        {"(assign v (texture sample vec4 (sampler picture) (coordinate v)))",
         "do not fit the sampler"},
        {"(assign v (texture texel vec4 (sampler picture)))", "does not apply"},
        {"(assign v (texture sample vec4))", "a child is missing"},
        {"(assign v (at_centroid vec4 v))", "needs an input"},
        {"(intrinsic subgroup_clustered_add i 3u (result i))", "power of two"},
        {"(assign i (bitcast int 1l))", "does not have these types"},
        {"(assign (index v true) 1.0)", "not an integer"},
        {"(loop (body) (continuing (terminate)))", "nowhere for it to go"},
        {"(call f)", "wrong number of arguments"},
        {"(call f 1)", "cannot be written"},
        {"(assign i x)", "not declared here"},
        {"(if (when true (declare local int j))) (assign i j)", "not declared here"},
        {"(loop (body (declare local int j) (break))) (assign i j)", "not declared here"},
        {"(break)", "nowhere for it to go"},
        {"(switch i (case 1 (continue)))", "nowhere for it to go"},
        {"(loop (body) (continuing (break)))", "nowhere for it to go"},
        {"(loop (body) (continuing (return)))", "nowhere for it to go"},
        {"(return 1)", "returns another type"},
        {"(if)", "no arm"},
        {"(if (when i))", "not a bool"},
        {"(loop (body) (repeat v))", "not a bool"},
        {"(switch v)", "not an integer"},
        {"(switch i (case 1) (case 1))", "stands twice"},
        {"(switch i (case 1u))", "selector's type"},
        {"(switch i (case :default) (case :default))", "one default"},
        {"(declare uniform sampler2D s)", "cannot be declared here"},
        {"(declare local int j 1)", "cannot have an initializer"},
        {"(declare local void j)", "cannot have this type"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *body = arena_format(
            &bench->arena, "(declare local int i) (declare local vec4 v) %s", rows[i][0]);
        assert_invalid(try_to_read_ir(arena_format(
                           &bench->arena,
                           "(declare input vec4 tint) (declare uniform sampler2D picture) "
                           "(function void f (parameters (declare out int x))) %s",
                           in_main(body))),
                       rows[i][1]);
    }
}

TEST(faulty_declarations)
{
    static const char *const rows[][2] = {
        {"(declare buffer float x)", "needs a block"},
        {"(declare uniform float x (subroutine T))", "can pick a subroutine"},
        {"(function void T (subroutine :type))", "first parameter is a uint"},
        {"(declare private sampler2D x)", "opaque type"},
        {"(block B :std140 (member vec4 x :offset=4)) (declare uniform B b)", "aligned offset"},
        {"(block B :std430 (member int x :offset=8) (member vec4 y :offset=0)) (declare buffer B "
         "b)",
         "overlap"},
        {"(declare input vec3 x :system=frag_coord)", "has another type"},
        {"(block B (member float x :system=clip_distance)) (declare input B b)",
         "has another type"},
        {"(declare private vec4 x :system=frag_coord)", "cannot have this mode"},
        {"(declare private vec4 x :location=0)", "has a location"},
        {"(declare input vec4 x :location=0 :index=1)", "has an index"},
        {"(declare private int x :constant_id=0)", "has a constant_id"},
        {"(declare input vec4 x :location=0 :patch)", "has patches"},
        {"(glir-ir 1) (shader compute :vertices=3)", "of another stage"},
        {"(block B (member vec4 x)) (declare buffer B b)", "packing"},
        {"(declare constant int x)", "needs an initializer"},
        {"(declare private int x (neg int 1))", "not a constant"},
        {"(declare specialization float x (sin float 1.0))", "cannot be specialized"},
        {"(function int main (body))", "main takes and returns nothing"},
        {"(function void f (parameters (return)))", "only a variable"},
        {"(initializers (return))", "nowhere for it to go"},
        {"(glir-ir 1) (shader vertex) (function void main (body (discard)))",
         "needs a fragment shader"},
        {"(glir-ir 1) (shader compute) (function void main (body (demote)))",
         "needs a fragment shader"},
        {"(declare output uint64_t m :system=subgroup_eq_mask)", "are inputs"},
        {"(declare input vec4 x :location=0 :arb_ballot)", "nothing else is :arb_ballot"},
        {"(block B (member uint64_t m :system=subgroup_eq_mask)) (declare input B b)",
         "cannot be a member"},
        {"(glir-ir 1) (shader geometry) (declare input vec4 x)", "for each vertex"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_invalid(try_to_read_ir(rows[i][0]), rows[i][1]);
}

TEST(a_node_with_two_parents)
{
    ir_shader *shader = read_ir(in_main("(declare local int i) (assign i 1)"));
    ir_assignment *assignment = ir_as_assignment(ir_find_main(shader)->body.last);
    assignment->value = assignment->target;
    assert_invalid(shader, "two parents");
}

TEST(a_node_in_the_wrong_list)
{
    ir_shader *shader = read_ir(in_main(""));
    ir_append(&ir_find_main(shader)->body, ir_case_new(&bench->arena, 0));
    assert_invalid(shader, "cannot stand here");
}

TEST(a_call_into_another_shader)
{
    ir_shader *other = read_ir(in_main("")), *shader = read_ir(in_main("(call main)"));
    ir_as_call(ir_find_main(shader)->body.first)->callee = ir_find_main(other);
    assert_invalid(shader, "not in this shader");
}

RUN_TESTS(WITH(faulty_statements), WITH(faulty_declarations), WITH(a_node_with_two_parents),
          WITH(a_node_in_the_wrong_list), WITH(a_call_into_another_shader))
