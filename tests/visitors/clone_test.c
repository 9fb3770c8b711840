#include "support/support.h"
#include "visitors/visitors.h"

#include <talloc.h>

TEST(a_cloned_shader_outlives_its_original)
{
    void *owner = talloc_new(NULL);
    struct arena arena;
    arena_init(&arena, owner, &bench->pool);
    ir_shader *original = ir_clone_shader(&arena, read_ir(every_kind_of_node));
    ir_shader *copy = ir_clone_shader(&bench->arena, original);
    assert_ptr_not_equal(ir_as_variable(copy->globals.last)->type,
                         ir_as_variable(original->globals.last)->type);
    talloc_free(owner);
    assert_ir(copy, every_kind_of_node);
}

TEST(what_a_node_declares_is_copied_and_the_rest_is_shared)
{
    ir_shader *shader = read_ir(in_main(
        "(declare local int outer) (loop (body (declare local int inner) (assign outer inner)))"));
    ir_list *body = &ir_find_main(shader)->body;
    ir_append(body, ir_clone(shader, body->last));
    assert_ir(
        shader,
        in_main("(declare local int outer) (loop (body (declare local int inner) (assign outer "
                "inner))) (loop (body (declare local int inner@2) (assign outer inner@2)))"));
}

TEST(a_cloned_function_calls_itself_and_the_same_others)
{
    const char *original = "(function void other) (function void f (parameters (declare in int n)) "
                           "(body (call other) (call f n)))";
    ir_shader *shader = read_ir(original);
    ir_append(&shader->functions, ir_clone(shader, shader->functions.last));
    assert_ir(shader, arena_format(&bench->arena,
                                   "%s (function void f@2 (parameters (declare in int n@2)) (body "
                                   "(call other) (call f@2 n@2)))",
                                   original));
}

TEST(a_call_ahead_of_its_function_is_remapped)
{
    const char *text = "(function void main (body (call later))) (function void later (body))";
    ir_shader *copy = ir_clone_shader(&bench->arena, read_ir(text));
    assert_ptr_equal(ir_as_call(ir_find_main(copy)->body.first)->callee, copy->functions.last);
    assert_ir(copy, text);
}

TEST(an_array_is_sized_by_the_copy_of_its_constant)
{
    const char *text =
        "(declare specialization int n :constant_id=0 4) (declare private (array float 4 n) list)";
    ir_shader *copy = ir_clone_shader(&bench->arena, read_ir(text));
    assert_ptr_equal(ir_as_variable(copy->globals.last)->type->length_variable,
                     copy->globals.first);
    assert_ir(copy, text);
}

RUN_TESTS(WITH(a_cloned_shader_outlives_its_original),
          WITH(what_a_node_declares_is_copied_and_the_rest_is_shared),
          WITH(a_cloned_function_calls_itself_and_the_same_others),
          WITH(a_call_ahead_of_its_function_is_remapped),
          WITH(an_array_is_sized_by_the_copy_of_its_constant))
