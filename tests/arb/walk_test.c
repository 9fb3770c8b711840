/* The final visitor: what a shader computes once it has no branches, in both stages. */
#include "support/machine.h"

#include <math.h>

#define CODE(...) #__VA_ARGS__

static struct machine *
run_stage(glir_stage stage, const char *source, float x)
{
    struct machine *machine = new_machine();
    set_register(machine, "program.local[0]", (float[]){x, 0, 0, 0});
    run_program(
        machine,
        legacy_text(
            stage,
            arena_format(&bench->arena,
                         "#version 450\nuniform float x; layout(location = 0) out float y;\n%s",
                         source)));
    return machine;
}

/* `pairs` has each x, and then the y that it must give. */
static void
assert_maps(const char *source, const float *pairs, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        float vertex =
            *register_of(run_stage(GLIR_STAGE_VERTEX, source, pairs[i]), "result.texcoord[0]");
        float fragment =
            *register_of(run_stage(GLIR_STAGE_FRAGMENT, source, pairs[i]), "result.color");
        if (vertex != pairs[i + 1] || fragment != pairs[i + 1])
            fail_test("%g gives %g and %g, not %g", pairs[i], vertex, fragment, pairs[i + 1]);
    }
}

#define ASSERT_MAPS(source, ...)                      \
    assert_maps(source, (const float[]){__VA_ARGS__}, \
                sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

TEST(the_first_arm_that_holds_is_taken)
{
    ASSERT_MAPS(CODE(void main() { if (x < 1) y = 10; else if (x < 2) y = 20; else y = 30; }),
                0, 10, 1, 20, 2, 30);
}

TEST(a_branch_that_is_not_taken_may_overflow)
{
    ASSERT_MAPS(CODE(void main() { y = x > 0 ? log2(x) + 1 / x : 7; }), 0, 7, -1, 7, 2, 1.5F);
    ASSERT_MAPS(CODE(void main() { float z = x; y = 0;
                                   for (int i = 0; i < 30; i++) { if (z > 99) break; z *= z; }
                                   y = z; }), 2, 256, 1, 1);
}

TEST(a_loop_can_break_continue_and_return)
{
    ASSERT_MAPS(CODE(void main() { y = 0;
                                   for (int i = 1; i < 6; i++) { if (i == x) continue; if (i == -x) break;
                                                                 if (i * 10 == x) return; y += i; }
                                   y += 100; }), 0, 115, 2, 113, -3, 103, 40, 6);
}

TEST(a_range_can_bound_a_loop)
{
    ASSERT_MAPS(CODE(void main() { y = 0; for (int i = 0; i < min(int(x), 4); i++) y += 2; }),
                -1, 0, 3, 6, 9, 8);
    ASSERT_MAPS(CODE(void main() { y = 0; for (int i = x > 0 ? 3 : 5; i > 0; i--) y++; }), 1, 3, 0, 5);
}

TEST(a_switch_falls_through)
{
    ASSERT_MAPS(CODE(void main() { y = 0; switch (int(x)) { case 1: y += 1; default: y += 10; break;
                                                            case 2: y += 100; case 3: y += 1000; } }),
                0, 10, 1, 11, 2, 1100, 3, 1000);
}

TEST(a_call_returns_early_and_writes_back)
{
    ASSERT_MAPS(CODE(float f(inout float a, out float b) { b = 1; if (a < 0) return 5; a *= 2; return 6; }
                     void main() { float a = x, b; y = f(a, b) * 100; y += a * 10 + b; }),
                -1, 491, 2, 641);
}

TEST(an_argument_keeps_the_index_that_it_had)
{
    ASSERT_MAPS(CODE(int i; void f(out float a) { a = 9; i++; }
                     void main() { vec3 v = vec3(1); i = int(x); f(v[i]); y = dot(v, vec3(100, 10, 1)); }),
                0, 911, 1, 191);
}

TEST(an_index_reads_and_writes_any_part)
{
    ASSERT_MAPS(CODE(struct S { mat2 m; float f[5]; };
                     void main() { S s[2] = {{mat2(1), {1, 2, 3, 4, 5}}, {mat2(2), {6, 7, 8, 9, 10}}};
                                   int i = int(x); s[i].f[i * 4] = 0; s[1 - i].m[i].x += 30;
                                   y = s[0].f[0] + s[1].f[4] + s[i].f[i + 2] * 100 + s[1].m[0][i]; }),
                0, 342, 1, 901);
}

TEST(a_long_table_is_reached_from_the_address_register)
{
    ASSERT_MAPS(CODE(void main() { float t[2][70]; for (int i = 0; i < 140; i++) t[i / 70][i % 70] = i;
                                   y = t[int(x)][69] * 1000 + t[1][int(x) + 66]; }),
                0, 69136, 1, 139137);
}

TEST(integers_divide_exactly)
{
    ASSERT_MAPS(CODE(void main() { int i = int(x); y = i / 41 * 100 + abs(i) % 41; }),
                41, 100, 40.9F, 40, -82, -200, -81.5F, -60, 41000, 100000);
}

TEST(bits_are_exact_where_they_are_constants)
{
    ASSERT_MAPS(CODE(void main() { uint h = 1u; for (int i = 0; i < 3; i++) h = h * 1664525u + 1013904223u;
                                   y = x + (h >> 24); }), 1, 130);
}

TEST(max_gets_rid_of_a_nan)
{
    ASSERT_MAPS(CODE(void main() { y = max(abs(x / x), 0.0); }), 0, 0, 2, 1);
}

TEST(a_product_may_underflow)
{
    ASSERT_MAPS(CODE(void main() { y = float((abs(x) + 1e-30) * 1e-30 > 0); }), 0, 0, 1, 1);
}

TEST(discard_kills_only_where_it_is_reached)
{
    const char *source = CODE(void f() { if (x > 5) return; if (x > 2) discard; }
                              void main() { y = 1; if (x != 4) f(); });
    for (int x = 0; x < 8; x++)
        assert_int_equal(run_stage(GLIR_STAGE_FRAGMENT, source, (float)x)->is_killed,
                         x == 3 || x == 5);
}

static void
assert_close(const char *call, double (*exact)(double), double from, double to, double tolerance)
{
    const char *source = arena_format(&bench->arena, "void main() { y = %s; }", call);
    for (int step = 0; step <= 40; step++) {
        float x = (float)(from + (to - from) * step / 40);
        float y = *register_of(run_stage(GLIR_STAGE_VERTEX, source, x), "result.texcoord[0]");
        if (!(fabs(y - exact(x)) <= tolerance * fmax(1, fabs(exact(x)))))
            fail_test("%s is %.9g for %g, not %.9g", call, y, x, exact(x));
    }
}

static double
angle_from_the_left(double y)
{
    return atan2(y, -2);
}

TEST(the_functions_that_the_machine_lacks_are_close)
{
    assert_close("sin(x)", sin, -10, 10, 3e-6);
    assert_close("cos(x)", cos, -10, 10, 3e-6);
    assert_close("tan(x)", tan, -1.4, 1.4, 1e-5);
    assert_close("asin(x)", asin, -1, 1, 3e-6);
    assert_close("acos(x)", acos, -1, 1, 3e-6);
    assert_close("atan(x)", atan, -5, 5, 1e-6);
    assert_close("atan(x, -2)", angle_from_the_left, -5, 5, 1e-6);
    assert_close("sinh(x)", sinh, -5, 5, 1e-6);
    assert_close("cosh(x)", cosh, -5, 5, 1e-6);
    assert_close("tanh(x)", tanh, -100, 100, 1e-6);
    assert_close("asinh(x)", asinh, -50, 50, 1e-6);
    assert_close("acosh(x)", acosh, 1, 50, 1e-6);
    assert_close("atanh(x)", atanh, -0.9, 0.9, 1e-6);
    assert_close("sqrt(x)", sqrt, 0, 50, 1e-6);
    assert_close("exp(x)", exp, -5, 5, 1e-6);
    assert_close("log(x)", log, 0.1, 50, 1e-6);
    assert_close("roundEven(x)", nearbyint, -5, 5, 0);
    assert_close("trunc(x)", trunc, -5, 5, 0);
    assert_close("ceil(x)", ceil, -5, 5, 0);
}

RUN_TESTS(FOR_ARB(the_first_arm_that_holds_is_taken),
          FOR_ARB(a_branch_that_is_not_taken_may_overflow),
          FOR_ARB(a_loop_can_break_continue_and_return), FOR_ARB(a_range_can_bound_a_loop),
          FOR_ARB(a_switch_falls_through), FOR_ARB(a_call_returns_early_and_writes_back),
          FOR_ARB(an_argument_keeps_the_index_that_it_had),
          FOR_ARB(an_index_reads_and_writes_any_part),
          FOR_ARB(a_long_table_is_reached_from_the_address_register),
          FOR_ARB(integers_divide_exactly), FOR_ARB(bits_are_exact_where_they_are_constants),
          FOR_ARB(max_gets_rid_of_a_nan), FOR_ARB(a_product_may_underflow),
          FOR_ARB(discard_kills_only_where_it_is_reached),
          FOR_ARB(the_functions_that_the_machine_lacks_are_close))
