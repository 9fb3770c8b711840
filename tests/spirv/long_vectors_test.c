/* Long and cooperative vectors. Lavapipe has neither, so their values are those that glir works
 * out. */
#include "support/rows.h"

#define SIZED \
    ENABLE(EXT_shader_explicit_arithmetic_types) "layout(constant_id = 0) const int n = 5;\n"
#define LONG \
    ENABLE(EXT_long_vector) SIZED "#define V vector<float, 5>\n#define N vector<float, n>\n"
#define COOPERATIVE ENABLE(NV_cooperative_vector) "#define C coopvecNV<float, 5>\n"
#define BUFFER(...) "layout(binding = 0) buffer B { " #__VA_ARGS__ " };\n"

static void
assert_stores(const char *statements, const char *constant, bool optimizes)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
    const char *source = arena_format(
        &bench->arena, "#version 450\n" COOPERATIVE LONG BUFFER(float x;) "void main() { %s }",
        statements);
    const char *store = strstr(compile_to_assembly(COMP, source, "vulkan1.3"), "OpStore");
    assert_non_null(store);
    assert_contains(store, arena_format(&bench->arena, " %%float_%s\n", constant));
}

TEST(constants_fold)
{
    static const char *const cases[][2] = {
        {"x = (V(1, vec3(2, 3, 4), 5) * 2 + 1)[4];", "11"},
        {"x = dot(V(1, 2, 3, 4, 5), V(2));", "30"},
        {"x = length(vector<float, 400>(1));", "20"},
        {"x = clamp(V(1, 2, 3, 4, 9), 2.0, 6.0)[4];", "6"},
        {"x = vec2(vector<int, 7>(mat3(3))).x + mat2(V(1, 2, 3, 4, 5))[1].y;", "7"},
        {"x = V(1) == V(1, 1, 1, 1, 2) ? 1 : 2;", "2"},
        {"x = any(lessThan(V(1, 1, 1, 1, 0), V(1))) && !all(vector<bool, 5>(1, 1, 1, 1, 0)) ? 3 : "
         "4;",
         "3"},
        {"x = (vector<int, 300>(1) << 4)[299];", "16"},
        {"x = (N(3) * N(4))[9];", "12"},
        {"x = V(C(1, 2, 3, 4, 5) * 3)[3];", "12"},
        {"x = vector<float, 1>(vec2(8, 9))[0] + V(0).length();", "13"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_stores(cases[i][0], cases[i][1], false);
}

TEST(the_optimiser_follows_components)
{
    static const char *const cases[][2] = {
        {"vector<float, 300> v = vector<float, 300>(1); v[257] = 5; v[1] = 7; x = v[257] + v[2];",
         "6"},
        {"vec3 a = vec3(x, 2, 3); V v = V(x, a, 9); x = v[3] + v[4];", "12"},
        {"float f = 4; N v = N(f); v[7] = 1; x = v[7] + v[8];", "5"},
        {"float f = 4; N v = N(1, f, x); x = v[1];", "4"},
        {"C v[2]; v[1] = C(2); v[1][4] = 3; x = v[1][4] * v[1][0];", "6"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_stores(cases[i][0], cases[i][1], true);
}

/* clang-format off */
ROWS(long_vectors, 1,
     ROW(COMP, LONG BUFFER(vector<float, 4> v;), "!LongVector|OpTypeVector %float 4", void main() { v = vec4(1); }),
     ROW(COMP, LONG BUFFER(float f; V a[2]; vector<bool, 6> b; vector<float, 1> c; float g;),
         "SPV_EXT_long_vector|1 Offset 16|ArrayStride 32|2 Offset 80|3 Offset 104|4 Offset 108|OpTypeVector %uint 6|!Replicate",
         void main() { a[0] = b[0] ? a[1] + f : -a[1]; b = not(b); c = normalize(c); }),
     ROW(COMP, LONG BUFFER(float f; int i;), "OpTypeVectorIdEXT %float %n|OpCompositeConstructReplicateEXT|OpDot|OpConvertFToS",
         void main() { N v = max(N(f), 1.0); f = dot(v, v); i = vector<int, n>(v)[i] + v.length(); }),
     ROW(COMP, LONG BUFFER(vector<int, 5> v;), "OpSpecConstantComposite %v5int|OpSpecConstantOp %v5int IAdd",
         const vector<int, 5> c = vector<int, 5>(ivec2(n), 1, 2, 3) + n; void main() { v = c; }),
     ROW(VERT, LONG, "Location 1|%v1float",
         layout(location = 0) in vector<float, 1> a[1]; layout(location = 1) out vector<float, 1> b; void main() { b = a[0]; }))

ROWS(cooperative_vectors, 3,
     ROW(COMP, COOPERATIVE SIZED BUFFER(float x[];), "CooperativeVectorNV|!Training|!LongVector|OpVectorTimesScalar|Tanh|VectorStoreNV",
         void main() { C v; coopVecLoadNV(v, x, 16); v[1] = 2; coopVecStoreNV(tanh(2 * v), x, 0); }),
     ROW(COMP, COOPERATIVE SIZED BUFFER(int8_t x[];), "MatrixMulAddNV|%n %false %uint_16 MatrixBSignedComponentsKHR|MatrixResultSigned",
         void main() { coopvecNV<int, 3> r; coopVecMatMulAddNV(r, coopvecNV<int8_t, 8>(1), 3, x, 0, 3, x, 64, 5, 3, 8, n, false, 16);
                       coopVecStoreNV(r, x, 0); }),
     ROW(COMP, COOPERATIVE BUFFER(float x[];), "CooperativeVectorTrainingNV|%int_3 %int_1 %uint_48|ReduceSumAccumulateNV",
         void main() { coopVecOuterProductAccumulateNV(C(1), C(2), x, 0, 48, 3, 1); coopVecReduceSumAccumulateNV(C(1), x, 0); }),
     ROW(COMP, COOPERATIVE LONG BUFFER(V v; vec4 q; float x[];), "OpBitcast %v5float|OpCompositeConstruct %v4float",
         void main() { v = V(exp(C(v))); q = vector<float, 4>(log(coopvecNV<float, 4>(q))); }))
/* clang-format on */

TEST(linked_shaders_share_their_vectors)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_result *result = link_well(program_from("@comp 450\n" LONG BUFFER(
        V v;) "N twice(N a); void main() { v = V(twice(N(v[0]))); }\n"
              "@comp 450\n" LONG BUFFER(V v;) "N twice(N a) { return a + a * v[1]; }\n"));
    assert_int_equal(count_occurrences(assembly_of(result, COMP, "vulkan1.3"), "OpTypeVectorIdEXT"),
                     1);
}

TEST(the_legacy_backend_refuses_them)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    const char *text = "(glir-ir 1) (shader fragment) (function void main (body (declare local "
                       "(vector float 9) v)))";
    assert_contains(diagnostics_of(compile(GLIR_STAGE_AUTO, text)), "such as long vectors");
}

RUN_NEWER_TESTS(WITH(the_legacy_backend_refuses_them), WITH(constants_fold),
                WITH(the_optimiser_follows_components), WITH(long_vectors),
                WITH(cooperative_vectors), WITH(linked_shaders_share_their_vectors))
