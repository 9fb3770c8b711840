#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float a[256], b[256], product[256]; };
#define TILE(use) coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>

void main() {
    TILE(A) left;
    TILE(B) right;
    coopMatLoad(left, a, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(right, b, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    TILE(Accumulator) sum = coopMatMulAdd(left, right, TILE(Accumulator)(0.0));
    coopMatStore(sum, product, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
