/* The rules of cooperative matrices, and of GL_EXT_spirv_intrinsics. */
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

RUN_TESTS(WITH(matrix_types), WITH(matrix_expressions), WITH(matrix_functions),
          WITH(spirv_intrinsics))
