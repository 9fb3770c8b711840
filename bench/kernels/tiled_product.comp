// A matrix product by tiles in shared memory. Each invocation sums up a patch in its registers.
#version 450
#include "data.glsl"

#ifdef FIXED // then the compiler can unroll, where otherwise only the driver can
const uint PATCH = 4, DEPTH = 8;
#else
layout(constant_id = 0) const uint PATCH = 1;
layout(constant_id = 1) const uint DEPTH = 8;
#endif
const uint SIDE = 8, TILE = SIDE * PATCH;

shared float left[TILE * DEPTH], right[DEPTH * TILE];

void fetch(uvec2 corner, uint k) {
    [[unroll]] for (uint first = 0; first < TILE * DEPTH; first += THREADS) {
        uint i = first + gl_LocalInvocationID.x;
        left[i] = a[(corner.y + i / DEPTH) * n + k + i % DEPTH];
        right[i] = b[(k + i / TILE) * n + corner.x + i % TILE];
    }
}

void main() {
    uvec2 corner = uvec2(gl_WorkGroupID.x % (n / TILE), gl_WorkGroupID.x / (n / TILE)) * TILE;
    uvec2 own = uvec2(gl_LocalInvocationID.x % SIDE, gl_LocalInvocationID.x / SIDE) * PATCH;
    float sums[PATCH * PATCH], row[PATCH];
    [[unroll]] for (uint i = 0; i < PATCH * PATCH; i++)
        sums[i] = 0.0;
    for (uint k = 0; k < n; k += DEPTH) {
        fetch(corner, k);
        barrier();
        [[unroll]] for (uint d = 0; d < DEPTH; d++) {
            [[unroll]] for (uint x = 0; x < PATCH; x++)
                row[x] = right[d * TILE + own.x + x];
            [[unroll]] for (uint y = 0; y < PATCH; y++) {
                float factor = left[(own.y + y) * DEPTH + d];
                [[unroll]] for (uint x = 0; x < PATCH; x++)
                    sums[y * PATCH + x] = fma(factor, row[x], sums[y * PATCH + x]);
            }
        }
        barrier();
    }
    [[unroll]] for (uint y = 0; y < PATCH; y++) {
        [[unroll]] for (uint x = 0; x < PATCH; x++)
            results[(corner.y + own.y + y) * n + corner.x + own.x + x] = sums[y * PATCH + x];
    }
}
