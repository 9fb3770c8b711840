/* Compute shaders, run on lavapipe. */
#include "support/results.h"

#include <math.h>

/* The copies use up what the optimiser may spend on following variables, halfway through a loop. */
TEST(a_shader_past_the_optimizers_budget_is_still_right)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source,
             COMPUTE() "void main() { int from[256], to[256], sum = one, steps[2] = {one, 2};"
                       "for (int i = 0; i < 4 * one; i++) { if (i == 1) sum += 100; else steps[1] "
                       "*= 3;");
    for (int i = 0; i < 1000; i++)
        text_add(&source, "to = from;");
    text_add(&source, "if (i == 2) continue; sum += steps[1]; } put(sum); put(steps[1]); }");
    EXPECT(text_string(&source), 1 + 100 + 6 + 6 + 54, 54);
    assert_parts(compile_to_assembly(GLIR_STAGE_COMPUTE, text_string(&source), "vulkan1.3"),
                 "OpPhi|%sum = OpVariable|!%from");
}

TEST(operands_and_arguments_go_from_left_to_right)
{
    EXPECT(COMPUTE(
        int g = one;
        int bump() { return g *= 10; }
        int digits(int a, int b, int c) { return a * 10000 + b * 100 + c; }
        void both(inout int a, int b) { a = a * 100 + b; }
        void main() {
            put(g + bump());
            int i = one;
            put(digits(i, i++, i));
            ivec3 v = ivec3(i, ++i, i--);
            put(digits(v.x, v.y, v.z));
            int a[4] = {0, 0, 0, 0};
            i = one;
            a[i] = ++i;
            put(digits(a[1], a[2], i));
            both(i, i++);
            put(i);
            a[i = 3] += 5;
            put((i++, i++, a[3] + i));
        }), 11, 10102, 20303, 20002, 202, 10);
}

TEST(only_the_needed_side_runs)
{
    EXPECT(COMPUTE(
        bool note(int x, bool b) { put(x); return b; }
        void main() {
            bool t = one == 1;
            note(1, !t) && note(2, t);
            note(3, t) || note(4, t);
            note(5, t) ^^ note(6, t);
            t ? put(7) : put(8);
            if (note(9, !t)) put(10); else if (note(11, t)) put(12); else if (note(13, t)) put(14);
        }), 1, 3, 5, 6, 7, 9, 11, 12);
}

TEST(parameters_are_copies)
{
    EXPECT(COMPUTE(
        int g = one;
        void alias(inout int a) { a = 5; put(g); }
        void scribble(int a[2]) { a[0] = 9; }
        void widen(out int x) { x = 7; }
        void pick(out int x, out int i) { i = 0; x = 4; }
        void flip(inout ivec2 v) { v = ivec2(v.y * 10, v.x); }
        void main() {
            alias(g); put(g);
            int a[2] = int[](one, 2), i = one;
            scribble(a); put(a[0]);
            float f; widen(f); put(int(f * 2.0));
            pick(a[i], i); put(a[1]);
            ivec3 v = ivec3(one, 2, 3); flip(v.zx); put(v.x); put(v.z);
        }), 1, 5, 1, 14, 4, 3, 10);
}

TEST(loops_and_switches)
{
    EXPECT(COMPUTE(
        int find(int n) { for (int i = 0;; i++) for (int j = 0; j < i; j++) if (i * j == n) return i * 10 + j; }
        int route(int n) {
            int r = 0;
            switch (n) { case 0: r += 1; default: r += 10; case 2: r += 100; break; case 3: case 4: return -1; }
            return r;
        }
        void main() {
            put(find(12 * one));
            for (int n = 0; n < 4 * one; n++) put(route(n));
            int i = 0, sum = 0;
            do { if (i == 2) continue; sum += i; } while (++i < 5);
            put(sum);
            while (bool more = i-- > 0) { switch (i) { case 1: continue; case 3: break; default: sum++; } sum += 10; }
            put(sum);
        }), 43, 111, 110, 100, -1, 8, 51);
}

TEST(swizzles_and_constructors)
{
    EXPECT(COMPUTE(
        int digits(ivec4 v) { return ((v.x * 10 + v.y) * 10 + v.z) * 10 + v.w; }
        void main() {
            ivec4 v = ivec4(one, 2, 3, 4);
            v.xy = v.yx; put(digits(v));
            v.wzx.yx = ivec2(7, 8); put(digits(v));
            v.zyx[one + 1] = 5; put(digits(v));
            put(digits(one.xxxx));
            mat3 m = mat3(vec4(v), vec2(one, 2), 3, uvec3(4, 6, 9));
            put(digits(ivec4(m[1], m[2][2]))); put(digits(ivec4(m)));
            put(digits(ivec4(mat4(mat2(m))[2]))); put(digits(ivec4(mat4x2(3 * one)[1], mat4x2(one)[3])));
            put(digits(ivec4(bvec4(0.0, -0.5 * one, 0u, one))));
        }), 2134, 2178, 5178, 1111, 8126, 5178, 10, 300, 101);
}

TEST(matrices)
{
    EXPECT(COMPUTE(
        void main() {
            mat2x3 a = mat2x3(one, 2, 3, 4, 5, 6);
            put(int((a * vec2(1, 10)).z)); put(int((vec3(1, 10, 100) * a).y));
            put(int((transpose(a) * a)[1][0])); put(int((10.0 - a / 2.0 * 4.0)[1].y));
            mat2 b = mat2(a); b *= b; b++; put(int(-b[1][0]));
            put(int(matrixCompMult(a, a)[1][2])); put(int(dmat2x3(a)[1][1]));
            put(int(a == a + 0.0) + 2 * int(a != a * 2.0));
        }), 63, 654, 32, 0, -25, 36, 5, 3);
}

TEST(aggregates)
{
    EXPECT(COMPUTE(
        struct Inner { bool on; ivec2 at; };
        struct Outer { Inner parts[2]; float weight; };
        const int table[][2] = {{1, 2}, {3, 4}, {5, 6}};
        Outer make(int n) { return Outer(Inner[](Inner(true, ivec2(n)), Inner(false, ivec2(2, n))), 0.5); }
        void main() {
            put(table[one + 1][one]); put(table.length() * 10 + table[one].length());
            put(make(7).parts[one].at.y); put(int(make(one) == make(1))); put(int(make(one) != make(1)));
            Outer a = one > 0 ? make(3) : make(4), b = a; b.parts[1].on = true; put(int(a == b) + a.parts[0].at.x);
            int late[]; late[2] = 8; put(late[2]); put(results.length());
        }), 6, 32, 7, 1, 0, 3, 8, SLOTS);
}

TEST(functions_with_two_results)
{
    EXPECT(COMPUTE(
        void main() {
            uint carry, high, low; int exponent, signed_high, signed_low; float whole;
            put(int(uaddCarry(0xffffffffu, uint(one) + 2u, carry))); put(int(carry));
            put(int(usubBorrow(1u, uint(one) + 2u, carry))); put(int(carry));
            umulExtended(0x80000000u, 6u * one + 1u, high, low); put(int(high)); put(int(low));
            imulExtended(-0x40000000, 8 * one, signed_high, signed_low); put(signed_high);
            put(int(frexp(12.0 * one, exponent) * 100.0)); put(exponent);
            whole = -2.25 * one; put(int(modf(whole, whole) * 100.0)); put(int(whole));
        }), 2, 1, -2, 1, 3, INT32_MIN, -2, 75, 4, -25, -2);
}

TEST(doubles_and_nans)
{
    EXPECT(COMPUTE(
        void main() {
            double tiny = 1.0lf + 1e-12lf * one;
            put(int((tiny - 1.0) * 1e13lf + 0.5)); put(int(float(tiny) == 1.0));
            put(int(unpackDouble2x32(-2.0lf * one).y >> 20));
            float nan = intBitsToFloat(0x7fc00000 * one);
            put(int(isnan(nan))); put(int(nan != 1.0)); put(int(vec2(nan) == vec2(1.0))); put(int(nan < 1.0));
        }), 10, 1, 0xc00, 1, 1, 0, 0);
}

TEST(std140_with_row_major_and_bools)
{
    float uniforms[48];
    for (size_t i = 0; i < COUNT_OF(uniforms); i++)
        uniforms[i] = (float)i;
    expect_results(COMPUTE(
        struct Part { vec2 a; bool b; float c[2]; };
        layout(binding = 1) uniform Block { float x; vec3 y; float z; layout(row_major) mat2x3 m; Part p; layout(offset = 160) float w; } u;
        layout(push_constant) uniform Push { bool none; float list[3]; mat2 m; } push;
        void main() {
            put(int(u.y.x)); put(int(u.z)); put(int(u.m[one][2])); mat2x3 m = u.m; put(int(m[0].y));
            Part p = u.p; put(int(p.a.y)); put(int(p.b)); put(int(p.c[one])); put(int(u.w));
            put(int(push.none)); put(int(push.list[2 * one])); put(int(push.m[1].x));
        }), (struct run){.uniforms = uniforms, .uniforms_size = sizeof uniforms}, RESULTS(4, 7, 17, 12, 21, 1, 28, 40, 0, 3, 6));
}

TEST(stores_to_a_std430_buffer)
{
    int32_t storage[16] = {0};
    run_each_build(GLSL(
        struct Item { bvec2 on; int list[2]; };
        layout(binding = 0) buffer Data { ivec4 v; Item items[3]; };
        void main() { v.zx = ivec2(1, 2); items[0] = Item(bvec2(false, true), int[](3, 4)); items[2] = items[0]; items[2].on.x = true; }),
        (struct run){.storage = storage, .storage_size = sizeof storage}, (const int32_t[]){2, 0, 1, 0, 0, 1, 3, 4, 0, 0, 0, 0, 1, 1, 3, 4});
}

TEST(shared_memory_barriers_and_atomics)
{
    int32_t storage[6] = {0, 0, 100, 0, 5, 0};
    run_each_build(GLSL(
        layout(local_size_x = 8) in;
        layout(binding = 0) buffer Data { int sum; uint most; int least; uint bits; int swapped; int winners; };
        shared int row[gl_WorkGroupSize.x];
        void main() {
            uint i = gl_LocalInvocationIndex;
            row[i] = int(gl_GlobalInvocationID.x);
            barrier();
            atomicAdd(sum, row[7u - i] * int(i));
            atomicMax(most, 0u - i); atomicMin(least, -int(i)); atomicOr(bits, 1u << gl_WorkGroupID.x);
            if (atomicCompSwap(swapped, 5, 9) == 5) atomicAdd(winners, 1);
        }), (struct run){.storage = storage, .storage_size = sizeof storage, .workgroups = 2}, (const int32_t[]){336, -1, -7, 3, 9, 1});
}

TEST(specialization_constants)
{
    const char *source = COMPUTE(
        layout(constant_id = 0) const int size = 2;
        layout(constant_id = 1) const bool doubled = false;
        layout(constant_id = 2) const float scale = 1.0;
        layout(local_size_x_id = 3) in;
        const uint total = uint(size) * (doubled ? 2u : 1u) + 1u;
        const ivec3 trio = ivec3(ivec2(size, 7).yx, -size);
        const float halved = scale / 2.0;
        void main() {
            if (gl_LocalInvocationIndex != 0u) return;
            int list[total];
            for (int i = 0; i < list.length(); i++) list[i] = i * i;
            put(list.length()); put(list[total - 1u]); put(trio.y + trio.z * 10); put(int(halved * 10.0)); put(int(gl_WorkGroupSize.x));
        });
    expect_results(source, (struct run){0}, RESULTS(3, 4, -18, 5, 1));
    const uint32_t three = 0x40400000;
    expect_results(source,
                   (struct run){.specializations = (const uint32_t[]){5, true, three, 4},
                                .specialization_count = 4},
                   RESULTS(11, 100, -45, 15, 4));
}

TEST(textures_and_images)
{
    EXPECT(COMPUTE(
        layout(binding = 2) uniform sampler2D picture;
        layout(binding = 3, r32ui) uniform uimage2D counters;
        uint add(uimage2D image, uint x) { return imageAtomicAdd(image, ivec2(1, 2), x); }
        float third(sampler2D s, vec2 at) { return texture(s, at / 4.0).z; }
        void main() {
            put(int(texelFetchOffset(picture, ivec2(one, 2), 0, ivec2(1, 1)).z)); put(int(third(picture, vec2(3.5, 1.5))));
            put(int(textureProjLod(picture, vec4(1.25, 0.75, 9, 2), 0.0).z)); put(textureSize(picture, 0).y);
            put(int(textureGather(picture, vec2(0.5), 2).x));
            imageStore(counters, ivec2(1, 2), uvec4(40)); put(int(add(counters, 2u)));
            put(int(imageAtomicCompSwap(counters, ivec2(1, 2), 42u, 7u))); put(int(imageLoad(counters, ivec2(1, 2)).x));
        }), 14, 7, 6, 4, 9, 40, 42, 7);
}

TEST(long_sums_and_ladders)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, COMPUTE(void main) "() { int x = 0");
    for (int i = 0; i < 500; i++)
        text_add(&source, " + one");
    text_add(&source, "; put(x); for (int k = 0; k <= 140; k += 35) {");
    for (int i = 0; i < 110; i++)
        text_format(&source, "if (k * one <= %d) put(%d); else ", i, -i);
    text_add(&source, "put(1); } }");
    EXPECT(text_string(&source), 500, 0, -35, -70, -105, 1);
}

/* In these, $ marks what the compiler knows in one of two copies, and not in the other. */
static const char *const calls[] = {
    "radians($70.0)",
    "degrees($1.5)",
    "sin($0.5)",
    "cos($0.5)",
    "tan($0.5)",
    "asin($0.5)",
    "acos($0.5)",
    "atan($0.5)",
    "atan($1.0, -2.0)",
    "sinh($0.5)",
    "cosh($0.5)",
    "tanh($0.5)",
    "asinh($0.5)",
    "acosh($1.5)",
    "atanh($0.5)",
    "pow($2.5, 1.5)",
    "exp($1.5)",
    "log($1.5)",
    "exp2($1.5)",
    "log2($1.5)",
    "sqrt($2.0)",
    "inversesqrt($2.0)",
    "abs(-$2.5)",
    "sign(-$2.5)",
    "floor(-$2.5)",
    "ceil(-$2.5)",
    "trunc(-$2.5)",
    "round($2.75)",
    "roundEven($2.5)",
    "fract(-$2.25)",
    "mod(-$5.5, 2.0)",
    "min($1.0, 2.0)",
    "max($1.0, 2.0)",
    "clamp($3.0, 1.0, 2.0)",
    "mix($1.0, 3.0, 0.25)",
    "mix(1.0, 3.0, $1 > 0)",
    "step($1.0, 1.0)",
    "smoothstep($1.0, 3.0, 1.5)",
    "fma($2.0, 3.0, 4.0)",
    "ldexp($1.5, 3)",
    "length(vec3($1.0, 2, 2))",
    "distance(vec2($1.0, 2), vec2(4, 6))",
    "dot($2.0, 3.0)",
    "cross(vec3($1.0, 2, 3), vec3(5, 7, 13)).y",
    "normalize(vec2($3.0, 4)).y",
    "faceforward(vec2($1.0, 2), vec2(1), vec2(1)).y",
    "reflect(vec2($1.0, -2), vec2(0.6, 0.8)).x",
    "refract(vec2($0.6, -0.8), vec2(0, 1), 0.5).y",
    "refract(vec2($0.8, -0.6), vec2(0, 1), 2.0).x",
    "outerProduct(vec2($1.0, 2), vec3(3, 5, 7))[2][1]",
    "transpose(mat2x3($1.0, 2, 3, 4, 5, 6))[2][0]",
    "determinant(mat4($2.0, 1, 0, 3, 1, 5, 2, 0, 0, 7, 1, 1, 4, 0, 2, 9))",
    "inverse(mat3($2.0, 1, 0, 3, 1, 5, 2, 0, 7))[2][1]",
    "(vec2($1.0, 2) * mat3x2(1, 2, 3, 4, 5, 6)).z",
    "(mat3x2($1.0, 2, 3, 4, 5, 6) * mat2x3(7, 8, 9, 1, 2, 3))[1][0]",
    "packUnorm2x16(vec2($0.25, 0))",
    "packSnorm2x16(vec2(-$0.25, 0))",
    "packUnorm4x8(vec4($0.2, 2, 0, 0))",
    "packSnorm4x8(vec4(-$1.0, 0.25, 0, 0))",
    "packHalf2x16(vec2($1.5, 0))",
    "unpackUnorm2x16($0x40000000u).y",
    "unpackSnorm2x16($0xc000u).x",
    "unpackUnorm4x8($0x330000u).z",
    "unpackSnorm4x8($0x8000u).y",
    "unpackHalf2x16($0xc5000000u).y",
    "floatBitsToInt($1.0) >> 20",
    "uintBitsToFloat($0x40490fdbu)",
    "bitfieldExtract(-$256, 6, 4)",
    "bitfieldExtract($0xf00u, 6, 4)",
    "bitfieldInsert($255, 2, 2, 3)",
    "bitfieldReverse($0x30000000u)",
    "bitCount(-$2)",
    "findLSB($24)",
    "findMSB(-$24)",
    "findMSB($24u)",
    "findLSB($0)",
    "-$7 / 2",
    "$0xfffffff0u / 0x10000000u",
    "-$8 >> 1",
    "$0x80000000u >> 28",
    "$0x7fffffff + 1 < 0",
    "$0xffffffffu > 1u",
    "int(-$2.7)",
    "uint($2.7)",
    "isinf($1e30 * 1e30)",
    "abs(-$3)",
    "sign(-$3)",
    "min($1u, 0xffffffffu)",
};

static void
add_call(struct text *source, const char *call, const char *factor)
{
    text_add(source, "float(");
    for (; *call; call++) {
        size_t number = *call == '$' ? strspn(call + 1, "0123456789abcdefxu.") : 0;
        if (number)
            text_format(source, "(%.*s * %s)", (int)number, call + 1, factor);
        else
            text_append(source, call, 1);
        call += number;
    }
    text_add(source, ")");
}

TEST(folding_agrees_with_the_device)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nlayout(binding = 0) buffer Data { int one; float pairs[][2]; "
                      "};\nvoid main() {\n");
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        text_format(&source, "const float known%zu = ", i);
        add_call(&source, calls[i], "1");
        text_format(&source,
                    "; const bool folds%zu[known%zu == known%zu ? 1 : 2] = {true}; pairs[%zu] = "
                    "float[](known%zu, ",
                    i, i, i, i, i);
        add_call(&source, calls[i], "one");
        text_add(&source, ");\n");
    }
    text_add(&source, "}");
    struct {
        int32_t one;
        float pairs[COUNT_OF(calls)][2];
    } storage = {.one = 1};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        storage.pairs[i][0] = NAN;
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, text_string(&source))),
                &(struct run){.storage = &storage, .storage_size = sizeof storage});
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        float folded = storage.pairs[i][0], computed = storage.pairs[i][1];
        if (!(fabsf(folded - computed) <= 1e-3F))
            fail_test("%s folds to %g, but runs to %g", calls[i], folded, computed);
    }
}

TEST(arrays_of_a_specialized_size_leave_blocks_whole)
{
    const char *source = COMPUTE(
        layout(constant_id = 0) const int N = 1;
        struct Pair { bool is_on; ivec4 list[N + 1]; };
        layout(binding = 1) uniform U { Pair pair; };
        int sum(ivec4 terms[N + 1]) { int s = 0; for (int i = 0; i < terms.length(); i++) s += terms[i].y; return s; }
        int last(Pair own) { return own.is_on ? own.list[N].x : -1; }
        void main() { const int M = N + 1; ivec4 copy[M] = pair.list; put(sum(pair.list)); put(last(pair)); put(sum(copy)); });
    const int32_t uniforms[][4] = {{1}, {1, 10}, {2, 20}, {3, 30}, {4, 40}};
    struct run run = {.uniforms = uniforms, .uniforms_size = sizeof uniforms};
    expect_results(source, run, RESULTS(30, 2, 30));
    run.specializations = (const uint32_t[]){3};
    run.specialization_count = 1;
    expect_results(source, run, RESULTS(100, 4, 100));
}

TEST(also_in_the_clauses_of_loops_and_in_other_expressions)
{
    const char *source = COMPUTE(
        layout(constant_id = 0) const int N = 1;
        struct Box { ivec4 list[N]; };
        layout(binding = 1) uniform U { ivec4 list[N]; };
        int last(ivec4 terms[N]) { return terms[N - 1].x; }
        void main() {
            int sum = 0;
            for (int i = 0; bool goes_on = i < 7; i += last(list) * int(goes_on)) { if (i == 3) continue; sum += i; }
            put(sum);
            do sum++; while (sum < 4 * last(list));
            put(sum);
            ivec4 own[N]; own[N - 1].x = 9;
            put(last(one == 1 ? list : own) * 10 + last(one == 2 ? list : own));
            put(last(Box(list).list));
        });
    const int32_t uniforms[][4] = {{1}, {3}};
    expect_results(source,
                   (struct run){.uniforms = uniforms,
                                .uniforms_size = sizeof uniforms,
                                .specializations = (const uint32_t[]){2},
                                .specialization_count = 1},
                   RESULTS(6, 12, 39, 3));
}

TEST(and_they_go_back_into_them)
{
    int32_t storage[] = {1, 2, 3, 4};
    for (int optimizes = 0; optimizes <= 1; optimizes++) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        const glir_result *result = compile_well(GLIR_STAGE_COMPUTE, GLSL(
            layout(constant_id = 0) const uint N = 1; layout(binding = 0) buffer B { int list[N]; };
            void twice(inout int own[N]) { for (uint i = 0; i < N; i++) own[i] *= 2; }
            void main() { twice(list); }));
        assembly_of(result, GLIR_STAGE_COMPUTE, "vulkan1.0");
        run_compute(code_of(result),
                    &(struct run){storage, sizeof storage, .specializations = (const uint32_t[]){3},
                                  .specialization_count = 1});
    }
    assert_memory_equal(storage, ((const int32_t[]){4, 8, 12, 4}), sizeof storage);
}

TEST(a_size_may_be_0_until_it_is_specialized)
{
    expect_results(COMPUTE(
        layout(constant_id = 0) const int WIDTH = 2;
        void main() { int quads[WIDTH / 4]; quads[0] = 5; quads[2] = 7; put(quads.length()); put(quads[one - 1] + quads[one + 1]); }),
        (struct run){.specializations = (const uint32_t[]){12}, .specialization_count = 1}, RESULTS(3, 12));
    expect_results(COMPUTE(
        layout(constant_id = 0) const uint N = 0u; const uint ALIAS = N;
        void main() { int a[N - 1u], b[ALIAS]; put(a.length()); put(b.length()); }),
        (struct run){.specializations = (const uint32_t[]){5}, .specialization_count = 1}, RESULTS(4, 5));
}

RUN_TESTS(WITH(arrays_of_a_specialized_size_leave_blocks_whole),
          WITH(also_in_the_clauses_of_loops_and_in_other_expressions),
          WITH(and_they_go_back_into_them), WITH(a_size_may_be_0_until_it_is_specialized),
          WITH(a_shader_past_the_optimizers_budget_is_still_right),
          WITH(operands_and_arguments_go_from_left_to_right), WITH(only_the_needed_side_runs),
          WITH(parameters_are_copies), WITH(loops_and_switches), WITH(swizzles_and_constructors),
          WITH(matrices), WITH(aggregates), WITH(functions_with_two_results),
          WITH(doubles_and_nans), WITH(std140_with_row_major_and_bools),
          WITH(stores_to_a_std430_buffer), WITH(shared_memory_barriers_and_atomics),
          WITH(specialization_constants), WITH(textures_and_images), WITH(long_sums_and_ladders),
          WITH(folding_agrees_with_the_device))
