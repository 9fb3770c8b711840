/* The built-in functions of newer extensions: their values on lavapipe, their modules and their
 * rules. */
#include "support/results.h"
#include "support/rows.h"

#define SIZED ENABLE(EXT_shader_explicit_arithmetic_types)
#define DOT ENABLE(EXT_integer_dot_product)
#define TRINARY ENABLE(AMD_shader_trinary_minmax)
#define ROTATE ENABLE(KHR_shader_subgroup_rotate)
#define QUADS ENABLE(EXT_shader_quad_control) ENABLE(KHR_shader_subgroup_vote)
#define FLOAT_ATOMICS ENABLE(EXT_shader_atomic_float2)
#define SCOPES ENABLE(KHR_memory_scope_semantics)
#define HINTS ENABLE(EXT_expect_assume)
#define BUFFER(members) "layout(binding = 0) buffer B { " #members " };\n"

/* ---- Values */

/* With K as a constant, glir folds the calls; with `one`, the device works them out. */
#define EXPECT_BOTH_WAYS(directives, body, ...)                                                 \
    do {                                                                                        \
        EXPECT("#version 450\n" directives "#define K 1\n" RESULTS_BUFFER body, __VA_ARGS__);   \
        EXPECT("#version 450\n" directives "#define K one\n" RESULTS_BUFFER body, __VA_ARGS__); \
    } while (0)

/* clang-format off */
TEST(a_dot_product_extends_each_factor_by_its_own_sign)
{
    EXPECT_BOTH_WAYS(DOT, IR(void main() {
        put(dotPacked4x8EXT(K * int(0x80ff0203), int(0xff010405u)));
        put(dotPacked4x8EXT(K * int(0x80ff0203), 0xff010405u));
        put(dotPacked4x8EXT(K * 0x80ff0203u, int(0xff010405u)));
        put(int(dotPacked4x8EXT(K * 0x80ff0203u, 0xff010405u)));
    }), 23 - 1 + 128, 23 - 1 - 128 * 255, 23 + 255 - 128, 23 + 255 + 128 * 255);
    EXPECT_BOTH_WAYS(DOT SIZED, IR(void main() {
        put(dotEXT(i8vec4(-128, 2, 3, K), u8vec4(255, 1, 1, 200)));
        put(dotEXT(u8vec3(255, 200, K), i8vec3(-1, 2, -3)));
        put(int(dotEXT(u16vec2(65535, K), u16vec2(3, 65535))));
        put(dotEXT(i16vec2(-32768, K), i16vec2(-32768, -5)));
        put(dotEXT(ivec3(-7, K, 2), uvec3(3, 4, 5)));
        put(int(dotEXT(i64vec2(1l << 33, K), i64vec2(-3, 0)) >> 32));
    }), -128 * 255 + 205, 142, 4 * 65535, (1 << 30) - 5, -7, -6);
}

TEST(only_the_last_addition_saturates)
{
    EXPECT_BOTH_WAYS(DOT SIZED, IR(void main() {
        put(dotPacked4x8AccSatEXT(K * 0x0102, 0x0304, 100));
        put(dotPacked4x8AccSatEXT(K * 0x7f, 0x7f, 0x7fffff00));
        put(dotPacked4x8AccSatEXT(K * 0xffu, 0x80, -0x7fffff00));
        put(int(dotPacked4x8AccSatEXT(K * 0xffu, 0xffu, 0xffffff00u)));
        put(dotAccSatEXT(u8vec4(200 * K), i8vec4(-1), 5));
        put(dotAccSatEXT(i16vec2(-300 * K), u16vec2(60000), -0x7ff00000));
    }), 111, INT32_MAX, INT32_MIN, -1, -795, INT32_MIN);
}

/* lavapipe lacks the instructions, so these are folded. */
TEST(the_trinary_functions_pick_one_of_three)
{
    EXPECT(COMPUTE_WITH(TRINARY, void main() {
        put(min3(2, -5, 9)); put(max3(2, -5, 9));
        put(mid3(2, -5, 9)); put(mid3(9, 2, -5)); put(mid3(-5, 9, 2));
        put(int(mid3(2u, uint(-5), 9u)));
        put(int(max3(vec2(1), vec2(3, -2), vec2(2, 0)).x));
    }), -5, 9, 2, 2, 2, 9, 3);
}

TEST(a_rotation_wraps_round_its_subgroup_or_its_cluster)
{
    EXPECT(COMPUTE_WITH(ROTATE, layout(local_size_x = 64) in; void main() {
        uint me = gl_SubgroupInvocationID;
        uvec2 whole = subgroupRotate(uvec2(me, 10 * me), 3 * one);
        atomicAdd(results[0], int(whole == uvec2(1, 10) * ((me + 3) % gl_SubgroupSize)));
        atomicAdd(results[1], int(subgroupClusteredRotate(me, one, 4) == (me & ~3u) + (me + 1) % 4));
        atomicAdd(results[2], int(subgroupRotate(me == 0, one) == (me == gl_SubgroupSize - 1)));
        count = 3;
    }), 64, 64, 64);
}

TEST(a_quad_votes_apart_from_the_rest_of_its_subgroup)
{
    EXPECT(COMPUTE_WITH(QUADS, layout(local_size_x = 16) in; void main() {
        uint me = gl_LocalInvocationIndex;
        bool says_yes = bitfieldExtract(0x70f2u * one, int(me), 1) != 0;
        atomicOr(results[0], int(subgroupQuadAll(says_yes)) << me);
        atomicOr(results[1], int(subgroupQuadAny(says_yes)) << me);
        count = 2;
    }), 0x00f0, 0xf0ff);
}

TEST(atomics_find_the_least_and_the_greatest_float)
{
    EXPECT(COMPUTE_WITH(FLOAT_ATOMICS SCOPES, layout(local_size_x = 16) in; shared float least, greatest; void main() {
        float own = float(gl_LocalInvocationIndex) - 9.5;
        least = greatest = -1.0;
        barrier();
        atomicMin(least, own);
        atomicMax(greatest, own, gl_ScopeWorkgroup, 0, 0);
        barrier();
        if (gl_LocalInvocationIndex == 0) { put(int(2 * least)); put(int(2 * atomicMin(greatest, 0.0))); put(int(greatest)); }
    }), -19, 11, 0);
}

TEST(a_wrong_expectation_changes_no_value)
{
    EXPECT(COMPUTE_WITH(HINTS, void main() {
        assumeEXT(one > 0);
        put(expectEXT(ivec2(one, 7), ivec2(2)).y);
        if (expectEXT(one == 1, false)) put(4);
    }), 7, 4);
}

/* ---- Modules */

ROWS(each_function_asks_for_its_own_capability, 1,
     ROW(COMP, DOT BUFFER(int i; uint u;), "OpSUDot|Input4x8BitPacked|SPV_KHR_integer_dot_product|!InputAll|!Int8",
         void main() { i = dotPacked4x8EXT(u, i); }),
     ROW(COMP, DOT SIZED BUFFER(u8vec4 v; uint u;), "OpUDotAccSat|DotProductInput4x8Bit\n|!Packed|!InputAll",
         void main() { u = dotAccSatEXT(v, v, u); }),
     ROW(COMP, DOT SIZED BUFFER(i8vec3 v; int i;), "OpSDot|DotProductInputAll|!4x8", void main() { i = dotEXT(v, v); }),
     ROW(COMP, TRINARY ENABLE(AMD_gpu_shader_int16) BUFFER(uint16_t u; int i; vec2 v;),
         "OpExtension \"SPV_AMD_shader_trinary_minmax|UMid3AMD|SMin3AMD|FMax3AMD",
         void main() { u = mid3(u, 1us, 5us); i = min3(i, u, 2); v = max3(v, v.yx, vec2(0)); }),
     ROW(COMP, ENABLE(EXT_shader_realtime_clock) BUFFER(uvec2 t;), "OpReadClockKHR %v2uint %uint_1|!Int64",
         void main() { t = clockRealtime2x32EXT(); }),
     ROW(COMP, FLOAT_ATOMICS SIZED BUFFER(float16_t h; double d;),
         "AtomicFloat16AddEXT|AtomicFloat64MinMaxEXT|OpAtomicFMinEXT|!Float16MinMax|!Float32",
         void main() { atomicAdd(h, 1.0hf); atomicMin(d, 1.0); }),
     ROW(COMP, FLOAT_ATOMICS, "AtomicFloat32MinMaxEXT|OpImageTexelPointer|OpAtomicFMaxEXT|!float_add",
         layout(binding = 0, r32f) uniform image2D picture; void main() { imageAtomicMax(picture, ivec2(0), 1.0); }),
     ROW(COMP, SCOPES ENABLE(ARB_gpu_shader_int64) BUFFER(uint64_t u;), "Int64Atomics|OpAtomicUMax",
         void main() { atomicMax(u, 1ul, gl_ScopeDevice, 0, 0); }),
     ROW(VERT, ENABLE(AMD_gpu_shader_half_float), "XfbStride 6",
         layout(location = 0, xfb_offset = 0, xfb_stride = 6) out f16vec3 v; void main() { v = f16vec3(1); }),
     ROW(COMP, HINTS BUFFER(int i;), "ExpectAssumeKHR|OpAssumeTrueKHR|OpExpectKHR",
         void main() { assumeEXT(i > 0); i = expectEXT(i, 1); }))

/* Not every spirv-val knows that the extension allows this. */
TEST(to_interpolate_half_floats_takes_amds_extension)
{
    static const char name[] = "SPV_AMD_gpu_shader_half_float";
    const glir_result *result = compile_well(FRAG, "#version 450\n" ENABLE(AMD_gpu_shader_half_float) IR(
        layout(location = 0) in f16vec2 a; layout(location = 0) out uint b;
        void main() { b = packFloat2x16(interpolateAtOffset(a, a)); }));
    const char *at = glir_result_data(result), *last = at + glir_result_size(result) - sizeof name;
    while (at < last && memcmp(at, name, sizeof name) != 0)
        at++;
    assert_true(at < last);
}

TEST(gl_source_gets_the_trinary_functions_in_plain_instructions)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_parts(compile_to_assembly(COMP, "#version 450\n" TRINARY BUFFER(ivec3 v;)
                                     "layout(local_size_x = 1) in; void main() { v.x = mid3(v.x, v.y, v.z); }", "vulkan1.0"),
                 "SClamp|!SPV_AMD");
}

TEST(an_assumption_keeps_what_is_known_of_memory)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    const char *assembly = compile_to_assembly(
        COMP, "#version 450\n" HINTS BUFFER(int i; int j;) "void main() { assumeEXT(i > 0); j = i; }", "vulkan1.0");
    assert_int_equal(count_occurrences(assembly, "OpLoad"), 1);
}

TEST(a_call_whose_value_is_dropped_stays_unless_it_is_optimized)
{
    const char *source = "#version 450\n" DOT "int i; void main() { dotPacked4x8EXT(i, i); }";
    assert_contains(compile_to_assembly(COMP, source, "vulkan1.0"), "OpSDot");
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_lacks(compile_to_assembly(COMP, source, "vulkan1.0"), "Dot");
}

/* ---- Rules */

#define USING(directives, source, message) \
    {COMP, "450\n" directives, "shared uint u; shared float f; int i; void main() { " source " }", message}
#define SWAP(semantics) "atomicCompSwap(u, 1u, 2u, $gl_ScopeDevice, " semantics ");"

RULES(a_wrong_call_is_explained, "error",
      USING("", "i = $dotPacked4x8EXT(i, i);", "GL_EXT_integer_dot_product"),
      USING(DOT, "i = $dotEXT(vec2(1), ivec2(1));", "no function matches"),
      USING("", "i = $min3(i, i, i);", "GL_AMD_shader_trinary_minmax"),
      USING(ROTATE, "subgroupClusteredRotate(i, u, $3);", "a constant power of two"),
      USING(ROTATE SIZED, "$subgroupRotate(1s, u);", "extended_types_int16"),
      USING(ENABLE(EXT_shader_quad_control), "$subgroupQuadAll(true);", "GL_KHR_shader_subgroup_vote"),
      USING(ENABLE(EXT_shader_atomic_float), "$atomicMin(f, 1.0);", "GL_EXT_shader_atomic_float2"),
      USING(FLOAT_ATOMICS, "$atomicAdd(f, 1.0);", "GL_EXT_shader_atomic_float\n"),
      USING(HINTS, "$expectEXT(f, f);", "no function matches"),
      USING(SCOPES, SWAP("0, 0, gl_StorageSemanticsShared, gl_SemanticsAcquire"), "one that succeeds lacks"),
      USING(SCOPES, SWAP("gl_StorageSemanticsBuffer, gl_SemanticsAcquire, gl_StorageSemanticsShared, gl_SemanticsAcquire"),
            "one that succeeds lacks"))
/* clang-format on */

RUN_NEWER_TESTS(WITH(a_dot_product_extends_each_factor_by_its_own_sign),
                WITH(only_the_last_addition_saturates),
                WITH(the_trinary_functions_pick_one_of_three),
                WITH(a_rotation_wraps_round_its_subgroup_or_its_cluster),
                WITH(a_quad_votes_apart_from_the_rest_of_its_subgroup),
                WITH(atomics_find_the_least_and_the_greatest_float),
                WITH(a_wrong_expectation_changes_no_value),
                WITH(each_function_asks_for_its_own_capability),
                WITH(to_interpolate_half_floats_takes_amds_extension),
                WITH(gl_source_gets_the_trinary_functions_in_plain_instructions),
                WITH(an_assumption_keeps_what_is_known_of_memory),
                WITH(a_call_whose_value_is_dropped_stays_unless_it_is_optimized),
                WITH(a_wrong_call_is_explained))
