#include "support/support.h"
#include "visitors/visitors.h"

/* The names of the inputs that are live. `g` starts as `d`, and f() reads `c`. */
static const char *
live_in(const char *statements)
{
    ir_shader *shader = read_ir(arena_format(
        &bench->arena,
        "(declare input bool a :location=0) (declare input bool b :location=1)"
        " (declare input bool c :location=2) (declare input bool d :location=3)"
        " (declare private bool g) (declare private bool x) (initializers (assign g d))"
        " (function void f (body (assign x c))) (function void main (body %s))",
        statements));
    const bool *is_live = ir_find_live(shader);
    struct text names = {.arena = &bench->arena};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_INPUT && is_live[variable->number])
            text_add(&names, variable->name);
    }
    return text_string(&names);
}

TEST(calls_and_the_initializers_of_live_globals_are_followed)
{
    assert_string_equal(live_in("(assign x a)"), "a");
    assert_string_equal(live_in("(call f) (assign x g)"), "cd");
}

TEST(what_a_constant_rules_out_is_not_live)
{
    assert_string_equal(live_in("(if (when false (call f)) (when a (assign x b)))"), "ab");
    assert_string_equal(live_in("(if (when true (assign x a)) (else (assign x b)))"), "a");
    assert_string_equal(live_in("(assign x (select bool false a b))"), "b");
    assert_string_equal(live_in("(switch 2 (case 1 (assign x a)) (case 2 (assign x b))"
                                " (case 3 (call f) (break)) (case 4 (assign x d)))"),
                        "bc");
}

RUN_TESTS(WITH(calls_and_the_initializers_of_live_globals_are_followed),
          WITH(what_a_constant_rules_out_is_not_live))
