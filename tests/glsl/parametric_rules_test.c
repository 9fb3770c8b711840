/* The rules of the types that have arguments, and of GL_EXT_spirv_intrinsics. */
#include "support/rules.h"

/* clang-format off */
#define KHR "450\n" ENABLE(KHR_cooperative_matrix) \
    "#define M(T, rows, use) coopmat<T, 3, rows, 8, use>\n#define F M(float, 8, 2)\n" \
    "layout(binding = 0) buffer B { float x[]; }; layout(binding = 1) readonly buffer R { float r[]; };\n"
#define NV KHR ENABLE(NV_cooperative_matrix2) ENABLE(EXT_buffer_reference)
#define SPIRV "450\n" ENABLE(EXT_spirv_intrinsics)
#define RULE(version, message, source) {COMP, version, source, message}
#define IN_MAIN(version, message, body) {COMP, version, "void main() { " body " }", message}

RULES(matrix_types, "error",
      RULE("450", "needs the extension GL_KHR_cooperative_matrix", "$coopmat<float, 3, 8, 8, 0> m; void main() {}"),
      IN_MAIN(KHR, "a scope, rows, columns and a use", "$coopmat<float, 3, 8, 8> m;"),
      IN_MAIN(KHR, "type of a number", "$coopmat<bool, 3, 8, 8, 0> m;"),
      IN_MAIN(KHR, "must be constant integers", "$coopmat<float, 3, 8.0, 8, 0> m;"),
      IN_MAIN(KHR, "must be a constant", "int n = 8; coopmat<float, 3, $n, 8, 0> m;"),
      IN_MAIN(KHR, "one of gl_MatrixUse", "$coopmat<float, 3, 8, 8, 3> m;"),
      IN_MAIN(KHR, "stand in angle brackets", "$coopmat(float, 3, 8, 8, 0) m;"),
      RULE(KHR, "own variables", "shared F $m; void main() {}"),
      RULE(KHR, "own variables", "struct S { F m; }; layout(binding = 2) uniform U { S $s; }; void main() {}"),
      IN_MAIN(NV, "from 1 to 5 dimensions", "$tensorLayoutNV<6> t;"),
      IN_MAIN(NV, "ClampMode", "$tensorLayoutNV<2, 5> t;"),
      IN_MAIN(NV, "each dimension once", "$tensorViewNV<2, true, 1, 1> v;"),
      IN_MAIN(NV, "must be a constant bool", "$tensorViewNV<2, 1> v;"))

RULES(matrix_expressions, "error",
      IN_MAIN(KHR, "'+' does not take", "F m; m $+ 1.0;"),
      IN_MAIN(KHR, "'*' does not take", "F m; m $* 2;"),
      IN_MAIN(KHR, "'==' does not take", "F m[1]; m $== m;"),
      IN_MAIN(KHR, "'++' does not take", "F m; m$++;"),
      IN_MAIN(KHR, "takes no braces", "F m = ${1.0};"),
      IN_MAIN(KHR, "from one number", "$coopmat<float, 3, 8, 8, 0>(1, 2);"),
      IN_MAIN(KHR, "cannot be converted", "$coopmat<float, 3, 4, 8, 2>(F(1));"),
      IN_MAIN(KHR, "GL_NV_cooperative_matrix2", "$coopmat<float, 3, 8, 8, 0>(F(1));"),
      IN_MAIN(NV, "cannot be converted", "$coopmat<float, 3, 8, 8, 1>(M(float, 8, 0)(1));"),
      IN_MAIN(KHR, "must be a constant expression", "F m; float a[$m.length()];"))

RULES(matrix_functions, "error",
      IN_MAIN(KHR, "too few arguments", "F m; $coopMatLoad(m, x, 0, 8);"),
      IN_MAIN(KHR, "in a buffer or in shared memory", "F m; float a[64]; coopMatLoad(m, $a, 0, 8, 0);"),
      {GLIR_STAGE_TASK, "450\n" ENABLE(EXT_mesh_shader) ENABLE(KHR_cooperative_matrix),
       "taskPayloadSharedEXT float p[64]; void main() { coopmat<float, 3, 8, 8, 2> m; coopMatStore(m, $p, 0, 8, 0); }", "in a buffer or in shared memory"},
      IN_MAIN(KHR, "it is readonly", "coopMatStore(F(1), $r, 0, 8, 0);"),
      IN_MAIN(KHR, "it is constant", "const F m = F(1); coopMatLoad($m, x, 0, 8, 0);"),
      IN_MAIN(KHR, "layout must be a constant", "int n = 0; $coopMatStore(F(1), x, 0, 8, n);"),
      IN_MAIN(KHR, "needs a cooperative matrix", "$coopMatStore(1.0, x, 0, 8, 0);"),
      IN_MAIN(KHR, "gl_MatrixUseA", "$coopMatMulAdd(F(1), F(1), F(1));"),
      IN_MAIN(KHR, "as many columns as B has rows", "$coopMatMulAdd(M(float, 8, 0)(1), M(float, 4, 1)(1), F(1));"),
      IN_MAIN(KHR, "the rows of A", "$coopMatMulAdd(M(float, 4, 0)(1), M(float, 8, 1)(1), F(1));"),
      IN_MAIN(KHR, "GL_NV_cooperative_matrix2", "F m; $coopMatTransposeNV(m, m);"),
      IN_MAIN(NV, "gl_MatrixUseB", "F m; $coopMatTransposeNV(m, m);"),
      IN_MAIN(NV, "wrong number of arguments", "$setTensorLayoutStrideNV(createTensorLayoutNV(2), 1);"),
      IN_MAIN(NV, "needs a tensorViewNV", "$setTensorViewStrideNV(createTensorLayoutNV(1), 1);"),
      IN_MAIN(NV, "wrong number of functions", "F m; $coopMatReduceNV(m, m, 1);"),
      RULE(NV, "only 'const in'", "float f(float a, float b) { return a; } void main() { F m; coopMatReduceNV(m, m, 1, $f); }"),
      RULE(NV, "no function here", "float f(const in float a, const in float b) { return a; } void main() { F m; coopMatReduceNV($f, m, m, 1); }"),
      RULE(NV, "two components", "float f(const in float a) { return a; } void main() { F m; coopMatReduceNV(m, m, 1, $f); }"),
      RULE(NV, "size that this reduction gives", "float f(const in float a, const in float b) { return a; } "
           "void main() { F m; $coopMatReduceNV(m, m, gl_CooperativeMatrixReduce2x2NV, f); }"),
      RULE(NV, "each further argument", "float f(const in uint r, const in uint c, const in float e) { return e; } "
           "void main() { F m; coopMatPerElementNV(m, m, $f, 1); }"),
      RULE(NV, "recursive", "float f(const in float a, const in float b) { F m; coopMatReduceNV(m, m, 1, $f); return a; } "
           "void main() {}"),
      RULE(NV, "a uint for each dimension", "layout(buffer_reference) buffer P { float p; }; "
           "float f(const in P p, const in uint b[2], const in uint c[2]) { return p.p; } "
           "void main() { F m; coopMatLoadTensorNV(m, x, 0, createTensorLayoutNV(3), $f); }"))

#define SIZED ENABLE(EXT_shader_explicit_arithmetic_types) \
    "layout(constant_id = 0) const int n = 8; layout(binding = 0) buffer B { float x[]; };\n"
#define LONG "450\n" ENABLE(EXT_long_vector) SIZED "vector<float, 5> a; vector<int, 5> i;\n"

RULES(long_vectors, "error",
      {VERT, LONG, "layout(location = 0) out O { vector<float, 5> $v; }; void main() {}", "more than four"},
      IN_MAIN(LONG, "takes a scalar type", "$vector<vec2, 5> v;"),
      IN_MAIN(LONG, "from 1 to 65532", "$vector<float, 0> v;"),
      IN_MAIN(LONG, "from 1 to 65532", "$vector<float, 65533> v;"),
      IN_MAIN(LONG, "has no swizzles", "a.$x;"),
      IN_MAIN(LONG, "index 5 is outside", "a[$5];"),
      IN_MAIN(LONG, "needs 5 components, but there are 4", "$vector<float, 5>(vec4(1));"),
      IN_MAIN(LONG, "one too many", "vector<float, 5>(a, $1);"),
      IN_MAIN(LONG, "of another size", "vector<float, (n + 1)> v; $vector<float, n>(v);"),
      IN_MAIN(LONG, "'+' does not take", "a $+ vector<float, 6>(1);"),
      IN_MAIN(LONG, "'*' does not take", "a $* mat4(1);"),
      IN_MAIN(LONG, "'<<' does not take", "i $<< vector<int, 6>(1);"),
      IN_MAIN(LONG, "convert it with vector<int, 5>(...)", "i = $a;"),
      RULE(LONG, "cannot be in a block", "layout(binding = 1) buffer C { vector<float, n> $v; }; void main() {}"),
      {VERT, LONG, "layout(location = 0) out vector<float, 5> $v[2]; void main() {}", "more than four"})

#define VECTORS "450\n" ENABLE(NV_cooperative_vector) SIZED "coopvecNV<float, 5> a; coopvecNV<int, 5> i;\n"

RULES(cooperative_vectors, "error",
      IN_MAIN(VECTORS, "must be numbers", "$coopvecNV<bool, 5> v;"),
      RULE(VECTORS, "own variables", "shared coopvecNV<float, 5> $v; void main() {}"),
      IN_MAIN(VECTORS, "'+' does not take", "a $+ 1.0;"),
      IN_MAIN(VECTORS, "'*' does not take", "a $* i;"),
      IN_MAIN(VECTORS, "'==' does not take", "a $== a;"),
      IN_MAIN(VECTORS, "the left side", "a = $i;"),
      IN_MAIN(VECTORS, "cannot be made from", "vec4($a);"),
      IN_MAIN(VECTORS, "in a buffer or in shared memory", "float own[8]; coopVecLoadNV(a, $own, 0);"),
      IN_MAIN(VECTORS, "needs a cooperative vector", "$coopVecStoreNV(vec4(1), x, 0);"),
      IN_MAIN(VECTORS, "GL_EXT_shader_64bit_indexing", "coopVecStoreNV(a, x, $0ul);"),
      IN_MAIN(VECTORS, "M components", "$coopVecMatMulNV(a, a, 0, x, 0, 0, 6, 5, 0, false, 16);"),
      IN_MAIN(VECTORS, "K components", "$coopVecMatMulNV(a, a, 0, x, 0, 0, 5, 6, 0, false, 16);"),
      IN_MAIN(VECTORS, "must be a constant", "coopVecMatMulNV(a, a, $i[0], x, 0, 0, 5, 5, 0, false, 16);"),
      IN_MAIN(VECTORS, "is a 'bool'", "coopVecMatMulNV(a, a, 0, x, 0, 0, 5, 5, 0, $0, 16);"),
      IN_MAIN(VECTORS, "one type of component", "$coopVecOuterProductAccumulateNV(a, i, x, 0, 0, 3, 0);"))

#define OLD_NV "450\n" ENABLE(NV_integer_cooperative_matrix) ENABLE(KHR_cooperative_matrix) \
    ENABLE(QCOM_cooperative_matrix_conversion) SIZED \
    "fcoopmatNV<32, 3, 8, 8> f; icoopmatNV<8, 3, 8, 8> i; coopmat<float, 3, 8, 8, 0> k; float a[8]; uint u[4];\n"

RULES(matrices_of_nv_and_arrays_of_qcom, "error",
      IN_MAIN(OLD_NV, "16, 32 or 64 bits", "$fcoopmatNV<8, 3, 8, 8> m;"),
      IN_MAIN(OLD_NV, "16, 32 or 64 bits", "$icoopmatNV<n, 3, 8, 8> m;"),
      IN_MAIN(OLD_NV, "not take a 'fcoopmatNV<32, 3, 8, 8>'", "f $* f;"),
      IN_MAIN(OLD_NV, "cannot be converted", "$fcoopmatNV<16, 3, 8, 8>(k);"),
      IN_MAIN(OLD_NV, "of another extension", "$coopMatLoad(f, x, 0, 8, 0);"),
      IN_MAIN(OLD_NV, "of another extension", "$coopMatStoreNV(k, x, 0, 8, true);"),
      IN_MAIN(OLD_NV, "must be a constant", "bool b; coopMatLoadNV(f, x, 0, 8, $b);"),
      IN_MAIN(OLD_NV, "all floats", "$coopMatMulAddNV(i, i, f);"),
      IN_MAIN(OLD_NV, "as many bits", "$bitcastQCOM(a, u);"),
      IN_MAIN(OLD_NV, "that have sizes", "$bitcastQCOM(x, u);"),
      IN_MAIN(OLD_NV, "one type of element", "$extractSubArrayQCOM(a, 0, u);"),
      IN_MAIN(OLD_NV, "the size of a row", "$vectorToCoopmatQCOM(u, k);"),
      IN_MAIN(OLD_NV, "must have 256 bits", "coopmat<float, 3, 8, 4, 0> m; $coopmatToVectorQCOM(m, u);"))

#define TENSORS "450\n" ENABLE(ARM_tensors) ENABLE(EXT_bfloat16) SIZED \
    "layout(binding = 1) uniform tensorARM<int, 2> t; uint c[2]; int i;\n"

RULES(tensors, "error",
      RULE(TENSORS, "positive integer", "uniform $tensorARM<int, 0> u; void main() {}"),
      RULE(TENSORS, "GL_ARM_tensors_bfloat16", "uniform $tensorARM<bfloat16_t, 1> u; void main() {}"),
      IN_MAIN(TENSORS, "a uniform or a parameter", "tensorARM<int, 2> $u;"),
      IN_MAIN(TENSORS, "less than the tensor's rank", "$tensorSizeARM(t, 2);"),
      IN_MAIN(TENSORS, "must be a constant", "tensorSizeARM(t, $c[0]);"),
      IN_MAIN(TENSORS, "for each dimension", "$tensorReadARM(t, uint[](1), i);"),
      IN_MAIN(TENSORS, "an element of the tensor", "$tensorWriteARM(t, c, 1u);"),
      IN_MAIN(TENSORS, "cannot be written", "tensorReadARM(t, c, $1);"),
      IN_MAIN(TENSORS, "made of gl_TensorOperands", "$tensorWriteARM(t, c, 1, 4);"),
      IN_MAIN(TENSORS, "only a read", "$tensorWriteARM(t, c, 1, 2);"),
      IN_MAIN(TENSORS, "of an element's type", "$tensorReadARM(t, c, i, 2, 1.0);"))

RULES(spirv_intrinsics, "error",
      RULE(SPIRV, "needs an 'id", "$spirv_instruction(set = \"a\") void f(); void main() {}"),
      RULE(SPIRV, "expected 'extensions", "spirv_instruction($opcode = 1) void f(); void main() {}"),
      RULE(SPIRV, "expected a string", "spirv_instruction(extensions = [$1], id = 0) void f(); void main() {}"),
      RULE(SPIRV, "has no body", "spirv_instruction(id = 0) void $f() {} void main() {}"),
      RULE(SPIRV, "and once without", "spirv_instruction(id = 0) void f(); void $f() {} void main() {}"),
      RULE(SPIRV, "cannot be 'spirv_instruction'", "$spirv_instruction(id = 0) int i; void main() {}"),
      RULE(SPIRV, "can be a 'spirv_literal'", "void f($spirv_literal int i) {} void main() {}"),
      RULE(SPIRV, "not specialized", "layout(constant_id = 0) const int n = 1; spirv_instruction(id = 0) void f(spirv_literal int i); "
           "void main() { f($n); }"),
      RULE(SPIRV, "swizzle cannot be passed", "spirv_instruction(id = 0) void f(spirv_by_reference vec2 v); "
           "void main() { vec3 v; f($v.xy); }"),
      RULE(SPIRV, "does not apply", "struct S { $spirv_decorate_id(1, 1) int i; }; void main() {}"),
      RULE(SPIRV, "expected a string", "spirv_decorate_string(1, $2) int i; void main() {}"),
      RULE(SPIRV, "takes one number", "$spirv_storage_class(1, 2) int i; void main() {}"),
      RULE(SPIRV, "no known size", "layout(binding = 0) buffer B { spirv_type(id = 20) $b; }; void main() {}"),
      RULE(SPIRV, "it is constant", "void f(spirv_type(id = 20) a) { $a = a; } void main() {}"),
      IN_MAIN(SPIRV, "cannot be 'spirv_storage_class'", "$spirv_storage_class(4) int i;"),
      IN_MAIN(SPIRV, "cannot be constructed", "$spirv_type(id = 20)(true);"))
/* clang-format on */

RUN_TESTS(WITH(matrix_types), WITH(matrix_expressions), WITH(matrix_functions), WITH(long_vectors),
          WITH(cooperative_vectors), WITH(matrices_of_nv_and_arrays_of_qcom), WITH(tensors),
          WITH(spirv_intrinsics))
