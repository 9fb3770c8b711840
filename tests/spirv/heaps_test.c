/* Descriptor heaps. lavapipe has none, so spirv-val and the offsets in the module are the judges.
 */
#include "support/rows.h"

/* clang-format off */
#define OUTPUT "layout(binding = 0) buffer Out { vec4 o; int i; };\n"
#define HEAP ENABLE(EXT_descriptor_heap) ENABLE(EXT_nonuniform_qualifier) ENABLE(EXT_samplerless_texture_functions) OUTPUT
#define BLOCKS ENABLE(EXT_structured_descriptor_heap) ENABLE(EXT_buffer_reference) HEAP

ROWS(arrays, 3,
     ROW(COMP, HEAP, "!DescriptorHeapEXT", layout(descriptor_heap) uniform texture2D t[]; void main() {}),
     ROW(COMP, HEAP, "ResourceHeapEXT|%sampler_heap %int_2|OpConstantSizeOfEXT|!%t Binding",
         layout(descriptor_heap) uniform texture2D t[]; layout(descriptor_heap) uniform sampler s[4];
         void main() { o = textureLod(sampler2D(t[i], s[2]), vec2(0), 0); }),
     ROW(COMP, HEAP, "OpTypeBufferEXT StorageBuffer|OpTypeBufferEXT Uniform|ArrayStrideIdEXT %uint_64|OpArrayLength",
         layout(descriptor_heap, descriptor_stride = 64) buffer B { int n; vec4 v[]; } b[];
         layout(descriptor_heap) uniform U { vec4 v; } u[];
         void main() { b[1].v[i] = u[i].v; atomicAdd(b[2].n, b[3].v.length()); }),
     ROW(COMP, HEAP, "OpUntypedImageTexelPointerEXT|NonUniform",
         layout(descriptor_heap, r32i) uniform iimage2D images[];
         void count(iimage2D image) { imageAtomicAdd(image, ivec2(0), 1); }
         void main() { count(images[nonuniformEXT(i)]); }),
     ROW(COMP, HEAP, "OpMemoryModel Logical Vulkan|MakeTexelVisible",
         layout(descriptor_heap, r32f) coherent uniform image2D images[]; void main() { o = imageLoad(images[1], ivec2(0)); }))

ROWS(blocks, 3,
     ROW(COMP, BLOCKS, "%resource_heap %uint_24|!OpConstantSizeOfEXT",
         layout(heap_offset = 16) resourceheap H { vec2 a; vec4 b; } h; void main() { o = h.b; }),
     ROW(COMP, BLOCKS, "%resource_heap %uint_16|%resource_heap %uint_48|ArrayStride 16",
         layout(descriptor_heap) uniform; layout(std430) resourceheap H { float a; vec3 b[2]; float c; } h;
         void main() { o = vec4(h.b[i], h.c); }),
     /* The array starts at 32, where its descriptors are aligned. */
     ROW(COMP, BLOCKS, "%resource_heap %uint_64|%resource_heap %uint_160",
         resourceheap H { vec3 a; float b; layout(descriptor_size = 32) texture2D t[4]; int last; };
         void main() { o = texelFetch(t[1], ivec2(last), 0); }),
     ROW(COMP, BLOCKS, "OpBufferPointerEXT|OpConstantSizeOfEXT|%sampler_heap|PhysicalStorageBuffer|RowMajor",
         layout(push_constant) uniform P { uint where; };
         layout(buffer_type, std430) buffer Data { vec4 values[]; };
         struct Material { texture2D map; Data data; mat2 turn; };
         layout(heap_offset = where, row_major) resourceheap H { layout(buffer_reference) buffer { vec2 uv; } r; Material all[]; } h;
         samplerheap S { sampler samplers[]; };
         void main() { h.all[i].data.values[2] = textureLod(sampler2D(h.all[1].map, samplers[i]), h.all[i].turn[1] * h.r.uv, 0); }))

#define RULE(message, source) {COMP, "460\n" BLOCKS, source " void main() {}", message}
RULES(rules, "error",
      RULE("must be an array", "layout(descriptor_heap) uniform texture2D $t;"),
      RULE("no combined samplers", "layout(descriptor_heap) uniform sampler2D $t[];"),
      RULE("no 'set' or 'binding'", "layout(descriptor_heap, binding = 1) buffer $B { int x; } b[];"),
      RULE("a power of two", "layout(descriptor_heap, descriptor_stride = 24) uniform texture2D $t[];"),
      RULE("needs 'descriptor_heap'", "layout(binding = 1, descriptor_stride = 32) uniform texture2D $t[2];"),
      RULE("where a heap ends", "layout(descriptor_heap) uniform texture2D t[]; int n = t.$length();"),
      RULE("cannot hold such a type", "samplerheap S { texture2D $t; };"),
      RULE("only the last member", "resourceheap H { texture2D $t[]; int x; };"),
      RULE("only a descriptor", "resourceheap H { layout(descriptor_size = 8) int $x; };"),
      RULE("a variable that can be written", "layout(heap_offset = $i) resourceheap H { int x; };"),
      RULE("cannot be written", "resourceheap H { int x; }; void f() { $x = 1; }"),
      RULE("one descriptor at a time", "resourceheap H { texture2D t[2]; }; void f(texture2D a[2]) {} void g() { f($t); }"),
      RULE("can only be in a 'resourceheap'", "layout(buffer_type) buffer D { int x; }; D $d;"),
      RULE("only a heap block", "struct S { highp ${ int x; } y; };"))

RULES(unbound, "warning", RULE("so its binding is 0", "uniform texture2D $t;"))

RUN_NEWER_TESTS(WITH(arrays), WITH(blocks), WITH(rules), WITH(unbound))
