// The one buffer of every kernel, as ../time_kernels.c fills it.
#extension GL_EXT_control_flow_attributes : require

const uint COUNT = 16384;

layout(local_size_x = 64) in;
const uint THREADS = gl_WorkGroupSize.x;

layout(binding = 0) buffer Data {
    float a[COUNT], b[COUNT]; // from -1 to 1
    uint bits[COUNT];
    float results[COUNT];
};

// 128, which neither compiler knows. A matrix has so many rows and columns.
layout(push_constant) uniform Sizes { uint n; };

// Long rows overlap, so that there are many in little memory.
uint start_of_row(uint row) { return row * 12; }
