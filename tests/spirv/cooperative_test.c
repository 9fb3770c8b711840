/* Cooperative matrices: their values on lavapipe, whose size for them is 8 by 8, and their modules.
 */
#include "support/results.h"
#include "support/rows.h"

#define KHR                                                                     \
    ENABLE(KHR_cooperative_matrix)                                              \
    ENABLE(KHR_memory_scope_semantics)                                          \
    ENABLE(EXT_shader_explicit_arithmetic_types)                                \
    "#define M(T, use) coopmat<T, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>\n" \
    "#define BY_ROWS gl_CooperativeMatrixLayoutRowMajor\n"                      \
    "#define BY_COLUMNS gl_CooperativeMatrixLayoutColumnMajor\n"                \
    "#define C M(int, Accumulator)\n"                                           \
    "#define F M(float, Accumulator)\n"
#define NV KHR ENABLE(NV_cooperative_matrix2) ENABLE(EXT_buffer_reference)

/* ---- Values */

enum { N = 8 };

static struct {
    int32_t a[N][N], b[N][N], r[N][N];
} data, expected;

#define MATRICES(directives, ...)                                                 \
    "#version 450\n" directives "layout(local_size_x = 8) in; /* a subgroup */\n" \
    "layout(binding = 0) buffer Data { int a[64], b[64], r[64]; };\n" #__VA_ARGS__

static int32_t
a(int row, int column)
{
    return (row * 5 + column * 3) % 11 - 5;
}

static int32_t
b(int row, int column)
{
    return (row * row + column * 7) % 13 - 6;
}

static int32_t
product(int row, int column)
{
    int32_t sum = 0;
    for (int i = 0; i < N; i++)
        sum += a(row, i) * b(i, column);
    return sum;
}

static void
expect_matrix(const char *source, int32_t (*model)(int row, int column))
{
    for (int row = 0; row < N; row++) {
        for (int column = 0; column < N; column++) {
            data.a[row][column] = expected.a[row][column] = a(row, column);
            data.b[row][column] = expected.b[row][column] = b(row, column);
            data.r[row][column] = 0;
            expected.r[row][column] = model(row, column);
        }
    }
    const uint32_t size = N;
    run_each_build(
        source,
        (struct run){&data, sizeof data, .specializations = &size, .specialization_count = 1},
        &expected);
}

/* A test whose shader must leave `value` in r[row][column]. */
#define MATRIX_TEST(name, value, source)                \
    static int32_t model_of_##name(int row, int column) \
    {                                                   \
        return value;                                   \
    }                                                   \
    TEST(name)                                          \
    {                                                   \
        expect_matrix(source, model_of_##name);         \
    }

/* clang-format off */
MATRIX_TEST(halves_multiply_and_accumulate_in_a_loop, 3 * product(row, column) + 2, MATRICES(KHR,
    shared float16_t left[64], right[64];
    void main() {
        for (uint i = gl_LocalInvocationIndex; i < 64; i += 8) {
            left[i] = float16_t(a[i]);
            right[i] = float16_t(b[i]);
        }
        barrier();
        M(float16_t, A) x; M(float16_t, B) y; F sum = F(2);
        for (int i = 0; i < -a[0] - 2; i++) {
            coopMatLoad(x, left, 0, 8, BY_ROWS);
            coopMatLoad(y, right, 0, 8, BY_ROWS);
            sum = coopMatMulAdd(x, y, sum);
        }
        coopMatStore(C(sum), r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(signed_bytes_keep_their_signs, product(row, column) - 1, MATRICES(KHR,
    shared int8_t left[64], right[64];
    void main() {
        for (uint i = gl_LocalInvocationIndex; i < 64; i += 8) {
            left[i] = int8_t(a[i]);
            right[i] = int8_t(b[i]);
        }
        barrier();
        M(int8_t, A) x; M(int8_t, B) y;
        coopMatLoad(x, left, 0, 8, BY_ROWS);
        coopMatLoad(y, right, 0, 8, BY_ROWS);
        coopMatStore(coopMatMulAdd(x, y, C(-1)), r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(operators_work_by_component, (a(row, column) * b(column, row) - -a(row, column) * 3) / 2 + 7, MATRICES(KHR,
    const C two = C(2);
    C twice(C m, inout C sum) { sum += m; return m * two; }
    void main() {
        C x, y, sum = C(7);
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        coopMatLoad(y, b, 0, 8, BY_COLUMNS);
        twice((x * y - 3 * -x) / two, sum);
        coopMatStore(sum, r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(each_component_can_be_read_and_written, a(row, column) < 0 ? 9 : a(row, column) * a(row, column), MATRICES(KHR,
    layout(constant_id = 0) const uint size = 16;
    void main() {
        coopmat<int, gl_ScopeSubgroup, size, (size + 0), gl_MatrixUseAccumulator> x[2];
        coopMatLoad(x[1], a, 0, size, BY_ROWS);
        int first = x[1][0];
        x[1][0] = 100;
        for (int i = 1; i < x[0].length(); i++)
            x[1][i] = x[1][i] < 0 ? 9 : x[1][i] * x[1][i];
        x[1][0] += (first < 0 ? 9 : first * first) - 100;
        coopMatStore(x[1], r, 0, size, BY_ROWS);
    }))

MATRIX_TEST(a_branch_chooses_a_matrix, b(row, column) + 0 * a(row, column), MATRICES(KHR,
    void main() {
        C x, y;
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        coopMatLoad(y, b, 0, 8, BY_ROWS);
        C chosen = a[0] > 0 ? x : y;
        if (a[1] > 0) chosen = x;
        coopMatStore(chosen, r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(a_matrix_of_one_component_is_not_its_source, row < N && column < N ? 4 : 0, MATRICES(KHR,
    void main() {
        C x = C(a[0]);
        x[0] = 4;
        coopMatStore(C(x[0]), r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(bytes_widen_by_their_own_sign, (uint8_t)a(row, column) + 1000 * a(row, column), MATRICES(KHR,
    void main() {
        C x;
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        M(int8_t, Accumulator) small = M(int8_t, Accumulator)(x);
        coopMatStore(C(M(uint8_t, Accumulator)(small)) + C(small) * 1000, r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(a_function_runs_on_each_element, a(row, column) * b(row, column) + 100 * row + column + 3 + 50, MATRICES(NV,
    int offset = 1;
    int each(const in uint row, const in uint column, const in int x, const in int y, const in int k) {
        return x * y + int(100 * row + column) + k + offset;
    }
    void main() {
        C x, y;
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        coopMatLoad(y, b, 0, 8, BY_ROWS);
        offset = 50;
        coopMatPerElementNV(x, x, each, y, 3);
        offset = 60;
        coopMatStore(x, r, 0, 8, BY_ROWS);
    }))

static int32_t
sum_of_row(int row)
{
    int32_t sum = 0;
    for (int i = 0; i < N; i++)
        sum += a(row, i);
    return sum;
}

MATRIX_TEST(rows_are_reduced, sum_of_row(row) + b(row, column), MATRICES(NV,
    float add(const in float x, const in float y) { return x + y; }
    void main() {
        C x, y;
        F sums;
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        coopMatLoad(y, b, 0, 8, BY_ROWS);
        coopMatReduceNV(sums, F(x), gl_CooperativeMatrixReduceRowNV, add);
        coopMatStore(C(sums) + y, r, 0, 8, BY_ROWS);
    }))

MATRIX_TEST(accumulators_become_factors, product(row, column), MATRICES(NV,
    void main() {
        C x, y;
        M(float16_t, B) right;
        coopMatLoad(x, a, 0, 8, BY_ROWS);
        coopMatLoad(y, b, 0, 8, BY_COLUMNS);
        coopMatTransposeNV(right, M(float16_t, Accumulator)(y));
        coopMatStore(C(coopMatMulAdd(M(float16_t, A)(x), right, F(0))), r, 0, 8, BY_ROWS);
    }))

/* ---- Modules */

#define BUFFER "layout(binding = 0) buffer B { float x[]; };\n"

ROWS(matrices, 1,
     ROW(COMP, KHR BUFFER, "CooperativeMatrixKHR|SPV_KHR_cooperative_matrix|Logical Vulkan|%uint_3 %uint_8 %uint_8 %uint_2"
                           "|!Float16|!NV|%int_1 %int_8 None",
         void main() { coopMatStore(F(1), x, 0, 8, BY_COLUMNS); }),
     ROW(COMP, KHR BUFFER, "OpMatrixTimesScalar|%float_2",
         void main() { mediump F m = F(x[0]); m *= 2; coopMatStore(m, x, 0, 8, 0); }),
     ROW(COMP, KHR, "MakePointerVisible|MakePointerAvailable",
         shared float s[64]; void main() { F m; coopMatLoad(m, s, 0, 8, 0); coopMatStore(-m, s, 0, 8, 0); }),
     ROW(COMP, KHR BUFFER, "CooperativeMatrixLayoutsARM|SPV_ARM_cooperative_matrix_layouts",
         void main() { coopMatStore(F(1), x, 0, 2, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM); }),
     ROW(COMP, KHR BUFFER, "MatrixASignedComponentsKHR|!MatrixBSigned|MatrixResultSigned|SaturatingAccumulationKHR",
         void main() { coopMatStore(coopMatMulAdd(M(int8_t, A)(1), M(uint8_t, B)(1), C(0), gl_MatrixOperandsSaturatingAccumulation), x, 0, 8, 0); }),
     ROW(COMP, KHR BUFFER, "OpSpecConstantComposite|%n %n %uint_2",
         layout(constant_id = 0) const int n = 8; layout(constant_id = 1) const float f = 2.0;
         const coopmat<float, 3, n, n, 2> m = coopmat<float, 3, n, n, 2>(f);
         void main() { coopMatStore(m, x, 0, 8, 0); x[0] = m[5] + m[int(x[1])]; }),
     ROW(COMP, KHR BUFFER, "OpFAdd|NoContraction",
         void main() { precise F m = F(x[0]) + F(x[1]); coopMatStore(m, x, 0, 8, 0); }),
     ROW(COMP, KHR ENABLE(EXT_buffer_reference), "Aligned 16",
         layout(buffer_reference) buffer R { uvec4 v[]; }; layout(push_constant) uniform P { R r; uint i; };
         void main() { coopMatStore(F(1), r.v, i, 2, 0); }),
     ROW(COMP, KHR BUFFER ENABLE(EXT_bfloat16) ENABLE(EXT_float_e4m3),
         "BFloat16CooperativeMatrixKHR|Float8CooperativeMatrixEXT|SaturatedToLargestFloat8NormalConversionEXT",
         void main() { M(bfloat16_t, A) m; M(floate4m3_t, A) small; coopMatLoad(m, x, 0, 8, 0);
                       saturatedConvertEXT(small, m); coopMatStore(small, x, 0, 8, 0); }))

ROWS(tensors, 3,
     ROW(COMP, NV BUFFER, "OpTypeTensorLayoutNV %uint_2 %uint_1|OpTensorLayoutSetDimensionNV|OpTensorLayoutSliceNV"
                          "|OpTensorLayoutSetClampValueNV|None None|!BlockLoads|!OpTypeTensorView",
         void main() {
             tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV> t = createTensorLayoutNV(2, 1);
             t = setTensorLayoutClampValueNV(setTensorLayoutDimensionNV(t, 64, 64), 0);
             for (int i = 0; i < x.length(); i += 8)
                 coopMatStoreTensorNV(F(i), x, 0, t = sliceTensorLayoutNV(t, i, 8, -1, 8));
         }),
     ROW(COMP, NV BUFFER ENABLE(NV_cooperative_matrix_decode_vector),
         "OpTypeTensorViewNV %uint_2 %false %uint_1 %uint_0|BlockLoadsNV|DecodeVectorNV|DecodeFunc|%one %two",
         layout(buffer_reference) buffer R { uint word; };
         float one(const in R r, const in uint b[2], const in uint c[2]) { return float(r.word >> c[1]); }
         vec2 two(const in R r, const in uint b[2], const in uint c[2]) { return vec2(one(r, b, c)); }
         void main() {
             F m;
             coopMatLoadTensorNV(m, x, 0, createTensorLayoutNV(2), createTensorViewNV(2, false, 1, 0), one, two);
             coopMatStore(m, x, 0, 8, 0);
         }))

ROWS(replication, 1,
     ROW(COMP, "#pragma use_replicated_composites\n", "OpConstantCompositeReplicateEXT|OpSpecConstantCompositeReplicateEXT"
                                                      "|OpCompositeConstructReplicateEXT|OpCompositeConstruct %v4int",
         layout(constant_id = 0) const int n = 1; const ivec4 c = ivec4(n); layout(binding = 0) buffer B { ivec4 v[]; };
         void main() { v[0] = ivec4(2); v[1] = c; v[2] = ivec4(v.length()); v[3] = ivec4(v.length(), 1, 2, v.length()); }))

ROWS(matrices_of_nv, 3,
     ROW(COMP, ENABLE(NV_integer_cooperative_matrix) BUFFER, "SPV_NV_cooperative_matrix|!MatrixKHR|%uint_16 %true|MulAddNV|OpConvertSToF|OpSpecConstantOp %uint CooperativeMatrixLengthNV",
         icoopmatNV<32, 3, 8, 8> m; float own[m.length()];
         void main() { coopMatLoadNV(m, x, 0, 16, true); own[m[0]] = 2.0; m = coopMatMulAddNV(m, -m, m);
                       coopMatStoreNV(fcoopmatNV<32, 3, 8, 8>(m) * own[1], x, 0, 8, false); }))

ROWS(arrays_of_qcom, 3,
     ROW(COMP, KHR ENABLE(QCOM_cooperative_matrix_conversion) BUFFER,
         "SPV_QCOM_cooperative_matrix_conversion|ExtractCoopMatQCOM %_arr_uint_uint_8|BitCastArrayQCOM %_arr_float_uint_8|ExtractSubArrayQCOM|ConstructCoopMatQCOM",
         void main() { uint u[8]; float a[8], b[2]; coopmatToVectorQCOM(F(x[0]), u); bitcastQCOM(u, a); extractSubArrayQCOM(a, 3, b);
                       x[1] = b[1]; M(float, A) m; vectorToCoopmatQCOM(a, m); coopMatStore(m, x, 0, 8, 0); }))
/* clang-format on */

TEST(a_callback_is_linked_with_its_definition)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_program *program = program_from(
        "@comp 450\n" NV BUFFER "float add(const in float a, const in float b);"
        "void main() { F m; coopMatReduceNV(m, F(1), 1, add); coopMatStore(m, x, 0, 8, 0); }\n"
        "@comp 450\nfloat add(const in float a, const in float b) { return a + b; }\n");
    assert_parts(assembly_of(link_well(program), COMP, "vulkan1.3"), "Row %add|OpFAdd");
}

TEST(linked_shaders_share_the_constants_that_size_their_types)
{
#define HEADER                                                                   \
    "@comp 450\n" KHR BUFFER "layout(constant_id = 0) const int n = 8;\n"        \
    "#define WIDE coopmat<float, gl_ScopeSubgroup, n, (n * 2), gl_MatrixUseA>\n" \
    "struct S { WIDE m; float a[n]; }; WIDE common_one; S make(WIDE m);\n"
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_program *program = program_from(
        HEADER "void main() { coopMatStore(make(WIDE(1)).m + common_one, x, 0, 8, 0); }\n" HEADER
               "void fill(out float a[n]) { a[0] = 1.0; }"
               "S make(WIDE m) { S s; s.m = common_one = m; fill(s.a); return s; }\n");
    assert_parts(assembly_of(link_well(program), COMP, "vulkan1.3"), "%n SpecId 0|!%n_0");
}

TEST(the_memory_model_needs_spirv_1_3)
{
    assert_contains(
        diagnostics_of(compile(COMP, "#version 450\n" KHR BUFFER
                                     "void main() { coopMatStore(F(1), x, 0, 8, 0); }")),
        "SPIR-V 1.3");
}

RUN_NEWER_TESTS(WITH(the_memory_model_needs_spirv_1_3),
                WITH(halves_multiply_and_accumulate_in_a_loop), WITH(signed_bytes_keep_their_signs),
                WITH(operators_work_by_component), WITH(each_component_can_be_read_and_written),
                WITH(a_branch_chooses_a_matrix), WITH(a_matrix_of_one_component_is_not_its_source),
                WITH(bytes_widen_by_their_own_sign), WITH(a_function_runs_on_each_element),
                WITH(rows_are_reduced), WITH(accumulators_become_factors), WITH(matrices),
                WITH(tensors), WITH(matrices_of_nv), WITH(arrays_of_qcom), WITH(replication),
                WITH(a_callback_is_linked_with_its_definition),
                WITH(linked_shaders_share_the_constants_that_size_their_types))
