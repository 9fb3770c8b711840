/*
 * The visitor that builds operations from the machine's. A lowering is right if, once its operand
 * is known, it folds to what the operation itself does.
 */
#include "support/support.h"
#include "tgsi/tgsi.h"

#include <math.h>

static ir_shader *
lowered(const char *globals, const char *statements)
{
    ir_shader *shader = read_ir(arena_format(&bench->arena, "%s %s", globals, in_main(statements)));
    tgsi_lower_operations(shader);
    assert_true(ir_validate(shader, &bench->diagnostics));
    return shader;
}

static const char *
lowered_text(const char *type, const char *value)
{
    return printed(lowered(arena_format(&bench->arena, "(declare private %s x)", type),
                           arena_format(&bench->arena, "(assign x %s)", value)));
}

TEST(what_the_machine_has_stays)
{
    assert_parts(
        lowered_text("vec3",
                     "(mix vec3 (fract vec3 x) (clamp vec3 x x x) (dot float x (sqrt vec3 x)))"),
        "(mix vec3|(fract vec3|(clamp vec3|(dot float|(sqrt vec3");
    assert_contains(lowered_text("int", "(mod int x x)"), "(mod int x x)");
}

TEST(it_has_less_for_doubles)
{
    assert_parts(
        lowered_text("dvec3", "(mix dvec3 (fract dvec3 x) x (dot double x (sqrt dvec3 x)))"),
        "!(mix|(fract dvec3|!(dot|!(sqrt|(rsq dvec3");
}

TEST(a_lowering_that_uses_another_is_lowered_too)
{
    assert_parts(lowered_text("float", "(acos float (sinh float x))"),
                 "!acos|!asin|!sinh|!(exp float|(exp2 float");
}

TEST(a_sum_of_derivatives_keeps_their_kind)
{
    assert_parts(lowered_text("vec2", "(fwidth_fine vec2 x)"),
                 "(abs vec2 (ddx_fine vec2 x))|(abs vec2 (ddy_fine vec2 x))");
    assert_parts(lowered_text("vec2", "(fwidth vec2 x)"), "(ddx vec2 x)|(ddy vec2 x)");
}

TEST(other_types_are_left_to_be_refused)
{
    assert_contains(lowered_text("float16_t", "(tan float16_t x)"), "(tan float16_t x)");
}

/* The optimiser works out a private variable that nothing writes, and the lowering does not. */
static double
value_of(const char *type, const char *expression, const char *declarations)
{
    ir_shader *shader =
        lowered(arena_format(&bench->arena, "%s (declare output %s result :location=0)",
                             declarations, type),
                arena_format(&bench->arena, "(assign result %s)", expression));
    const ssa_module *module =
        ssa_build(shader, &(ssa_options){.optimizes = true}, &bench->diagnostics);
    const ssa_value *store = &VECTOR_LAST(&module->values);
    while (store->kind != SSA_STORE)
        store--;
    const ssa_value *value = &module->values.items[ssa_operands(module, store)[1]];
    if (value->kind != SSA_CONSTANT)
        fail_test("%s does not fold", expression);
    return ir_is_real(value->type) ? value->constant->f : (double)value->constant->i;
}

static void
assert_is_close(const char *name, double (*function)(double), double from, double to, double error)
{
    for (unsigned step = 0; step <= 40; step++) {
        float x = (float)(from + (to - from) * step / 40);
        double got = value_of("float", arena_format(&bench->arena, "(%s float x)", name),
                              arena_format(&bench->arena, "(declare private float x %#.9g)", x));
        if (fabs(got - function(x)) > error * fmax(1, fabs(function(x))))
            fail_test("%s(%g) is %.9g, not %.9g", name, x, got, function(x));
    }
}

TEST(the_functions_are_close)
{
    assert_is_close("asin", asin, -1, 1, 4e-6);
    assert_is_close("acos", acos, -1, 1, 4e-6);
    assert_is_close("atan", atan, -9, 9, 1e-6);
    assert_is_close("tan", tan, -1.5, 1.5, 1e-6);
    assert_is_close("exp", exp, -9, 9, 1e-6);
    assert_is_close("log", log, 0.01, 99, 1e-6);
    assert_is_close("sinh", sinh, -9, 9, 1e-6);
    assert_is_close("cosh", cosh, -9, 9, 1e-6);
    assert_is_close("tanh", tanh, -40, 90, 1e-6);
    assert_is_close("asinh", asinh, -9, 9, 1e-6);
    assert_is_close("acosh", acosh, 1, 9, 1e-6);
    assert_is_close("atanh", atanh, -0.9, 0.9, 1e-6);
}

TEST(every_half_unpacks_and_packs_to_itself)
{
    enum { INFINITE = 0x7c00, STEP = 251 };
    for (unsigned half = 0; half < INFINITE; half += half < 4 ? 1 : STEP) {
        unsigned both = half << 16 | 0x8000 | (INFINITE - 1 - half);
        assert_int_equal(
            value_of("uint", "(pack_half_2x16 uint (unpack_half_2x16 vec2 x))",
                     arena_format(&bench->arena, "(declare private uint x %uu)", both)),
            both);
    }
}

TEST(the_parts_of_a_number_are_exact)
{
    const char *globals = "(declare private float f -6.0) (declare private double d 0.15625lf) "
                          "(declare private int n -130)";
    assert_true(value_of("float", "(significand float f)", globals) == -0.75);
    assert_true(value_of("int", "(exponent int f)", globals) == 3);
    assert_true(value_of("int", "(exponent int d)", globals) == -2);
    assert_true(value_of("float", "(convert float (significand double d))", globals) == 0.625);
    assert_true(value_of("float", "(ldexp float (mul float f 1024.0) n)", globals) ==
                ldexp(-6, -120));
}

RUN_TESTS(WITH(what_the_machine_has_stays), WITH(it_has_less_for_doubles),
          WITH(a_lowering_that_uses_another_is_lowered_too),
          WITH(a_sum_of_derivatives_keeps_their_kind), WITH(other_types_are_left_to_be_refused),
          WITH(the_functions_are_close), WITH(every_half_unpacks_and_packs_to_itself),
          WITH(the_parts_of_a_number_are_exact))
