#version 450

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) readonly uniform image2D picture;
layout(binding = 1) buffer Histogram { uint bins[256]; };

shared uint counts[256];

void main()
{
    counts[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, imageSize(picture)))) {
        float luminance = dot(imageLoad(picture, texel).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(counts[uint(luminance * 255.0)], 1u);
    }
    barrier();

    atomicAdd(bins[gl_LocalInvocationIndex], counts[gl_LocalInvocationIndex]);
}
