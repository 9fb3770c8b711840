// Running sums over a row for each workgroup. The result is where they first pass a limit.
#version 450
#include "data.glsl"

const uint EACH = 8;

shared float totals[THREADS];
shared uint earliest;

void main() {
    uint id = gl_LocalInvocationID.x, first = id * EACH;
    float sums[EACH], sum = 0.0;
    if (id == 0)
        earliest = THREADS * EACH;
    [[unroll]] for (uint i = 0; i < EACH; i++) {
        sum += float(bits[start_of_row(gl_WorkGroupID.x) + first + i] & 15);
        sums[i] = sum;
    }
    [[unroll]] for (uint reach = 1; reach < THREADS; reach *= 2) {
        totals[id] = sum;
        barrier();
        if (id >= reach)
            sum += totals[id - reach];
        barrier();
    }
    [[unroll]] for (uint i = 0; i < EACH; i++) {
        if (sum - sums[EACH - 1] + sums[i] > float(16 * n)) {
            atomicMin(earliest, first + i);
            break;
        }
    }
    barrier();
    if (id == 0)
        results[gl_WorkGroupID.x] = float(earliest);
}
