/* What the Vulkan extensions put into a module, at both levels, and also by way of IR text. */
#include "support/rows.h"

#define SIZED ENABLE(EXT_shader_explicit_arithmetic_types)
#define NONUNIFORM                            \
    ENABLE(EXT_nonuniform_qualifier)          \
    ENABLE(EXT_samplerless_texture_functions) \
    "layout(location = 0) flat in int i; "    \
    "layout(location = 0) out vec4 c;\n"
#define SCOPES ENABLE(KHR_memory_scope_semantics)
#define BUFFER(members) "layout(binding = 0) buffer B { " #members " };\n"

/* clang-format off */
ROWS(sized_numbers_ask_only_for_what_they_use, 0,
     ROW(COMP, SIZED BUFFER(float16_t h; float f;), "StorageBuffer16BitAccess|SPV_KHR_16bit_storage|!Float16",
         void main() { f = h * 2.0; }),
     ROW(COMP, SIZED BUFFER(float16_t h; bool b;), "Capability Float16", void main() { b = bool(h); }),
     ROW(COMP, SIZED BUFFER(int16_t s; uint8_t u;), "Capability Int16|SPV_KHR_8bit_storage|OpConstant %short -2",
         void main() { s *= -2s; }),
     ROW(COMP, "#pragma use_storage_buffer\n" SIZED BUFFER(uint8_t u[2];),
         "Capability StorageBuffer8BitAccess|SPV_KHR_storage_buffer_storage_class|!Int8|!BufferBlock",
         void main() { u[0] = u[1]; }),
     ROW(FRAG, SIZED, "StorageInputOutput16|OpDPdx %v2float|!RelaxedPrecision",
         layout(location = 0) in f16vec2 a; layout(location = 0) out f16vec2 b; void main() { b = dFdx(a); }),
     ROW(COMP, SIZED ENABLE(INTEL_shader_integer_functions2) BUFFER(int16_t s; int i;),
         "OpIAddSatINTEL %short|OpIMul32x16INTEL %int", void main() { s = addSaturate(s, 1s); i = multiply32x16(i, s); }),
     ROW(COMP, SIZED BUFFER(float32_t f; i32vec2 i; f64mat2x2 m;), "OpTypeMatrix %v2double", void main() { f = 1; }))

ROWS(references_are_aligned_pointers, 2,
     ROW(COMP, ENABLE(EXT_buffer_reference),
         "PhysicalStorageBuffer64|Aligned 32|Aligned 4|Aligned 8|!Int64|!SPV_KHR_physical",
         layout(buffer_reference, buffer_reference_align = 32) buffer R { int a, b, c; };
         layout(push_constant) uniform P { R r; }; void main() { r.a = r.b + r.c; }),
     ROW(COMP, ENABLE(EXT_buffer_reference), "%g RestrictPointer|Volatile",
         layout(buffer_reference) buffer R { int a; }; layout(push_constant) uniform P { R r[2]; }; restrict R g[2];
         void main() { g[r[0].a] = r[1]; coherent R c = g[r[1].a]; c.a = 1; }),
     ROW(COMP, ENABLE(EXT_buffer_reference), "OpTypeForwardPointer|%n = OpSpecConstant",
         layout(buffer_reference) buffer R; layout(buffer_reference) buffer Never;
         layout(push_constant) uniform P { R r; Never never; }; layout(constant_id = 0) const int n = 2;
         layout(buffer_reference) buffer R { R others[n]; Never never; }; void main() { r.others[1].never = never; }))

ROWS(nonuniform_reaches_the_resource, 0,
     ROW(FRAG, NONUNIFORM, "RuntimeDescriptorArray|SampledImageArrayNonUniformIndexing|SPV_EXT_descriptor_indexing",
         layout(binding = 0) uniform texture2D t[]; layout(binding = 1) uniform sampler s;
         void main() { c = texture(nonuniformEXT(sampler2D(t[i], s)), vec2(0)); }),
     ROW(FRAG, NONUNIFORM, "StorageBufferArrayNonUniformIndexing|!UniformBufferArray|!RuntimeDescriptorArray",
         layout(binding = 0) buffer B { int n; } b[4]; int g;
         nonuniformEXT int pick() { return i; } int bump() { return ++g; }
         void main() { b[pick() + 1].n = bump(); }),
     ROW(FRAG, NONUNIFORM, "StorageTexelBufferArrayNonUniformIndexing|StorageTexelBufferArrayDynamicIndexing",
         layout(binding = 0, r32i) uniform iimageBuffer b[]; void main() { nonuniformEXT int j = i; imageAtomicAdd(b[j], 0, 1); }),
     ROW(FRAG, NONUNIFORM, "SampledImageArrayNonUniformIndexing|OpImageFetch",
         layout(binding = 0) uniform texture2D t[2]; vec4 f(nonuniformEXT texture2D x) { return texelFetch(x, textureSize(x, 0), 0); }
         void main() { c = f(t[i]); }),
     ROW(FRAG, NONUNIFORM, "OpTypeArray|!NonUniform|!RuntimeArray",
         layout(binding = 0) uniform sampler2D t[]; void main() { c = texture(t[3], vec2(nonuniformEXT(i))); }))

ROWS(the_memory_model_is_vulkans_only_if_need_be, 1,
     ROW(COMP, SCOPES, "Logical GLSL450|Coherent|OpAtomicLoad %int|%uint_2 %uint_66",
         layout(binding = 0) workgroupcoherent buffer B { int x; };
         void main() { x = atomicLoad(x, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); }),
     ROW(COMP, SCOPES, "Logical Vulkan|SPV_KHR_vulkan_memory_model|!Coherent|!DeviceScope|MakePointerAvailable|NonPrivatePointer %uint_3",
         layout(binding = 0) subgroupcoherent buffer B { int x; };
         void main() { x = 1; memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease); memoryBarrier(); }),
     ROW(COMP, "#pragma use_vulkan_memory_model\n" SCOPES, "VulkanMemoryModelDeviceScope|MakeTexelVisible|VolatileTexel",
         layout(binding = 0, r32f) devicecoherent uniform image2D a; layout(binding = 1, r32f) volatile uniform image2D b;
         void main() { imageStore(b, ivec2(0), imageLoad(a, ivec2(0))); }),
     ROW(COMP, SCOPES BUFFER(int x;), "%uint_1 %uint_0 %int_5|%uint_1 %uint_2372 %int_6",
         void main() { atomicOr(x, 5, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed);
                       atomicOr(x, 6, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelease); }),
     ROW(TESC, "#pragma use_vulkan_memory_model\n", "OpControlBarrier %uint_2 %uint_2 %uint_4104",
         layout(vertices = 1) out; void main() { barrier(); }),
     ROW(COMP, SCOPES ENABLE(EXT_shader_atomic_float) BUFFER(float f; double d;),
         "AtomicFloat32AddEXT|AtomicFloat64AddEXT|OpAtomicExchange %double|OpAtomicStore|!Int64",
         layout(binding = 1, r32f) uniform image2D image;
         void main() { atomicAdd(f, imageAtomicAdd(image, ivec2(0), 1.0)); atomicExchange(d, atomicAdd(d, 1));
                       imageAtomicStore(image, ivec2(0), 2.0, gl_ScopeDevice, 0, 0); }))

ROWS(attributes_become_controls, 1,
     ROW(COMP, ENABLE(EXT_control_flow_attributes) BUFFER(int n;), "DontUnroll|DependencyLength 4|DontFlatten| Flatten|DependencyInfinite",
         void main() { int sum = 0; [[loop, dependency_length(2 + 2)]] for (int i = 0; i < 2; i++) sum += i;
                       [[branch]] if (n > 0) sum++; [[flatten]] switch (n) { case 1: sum++; }
                       [[unroll]] [[dependency_infinite]] do n--; while (n > sum); }))

ROWS(the_rest, 0,
     ROW(VERT, ENABLE(EXT_debug_printf), "SPV_KHR_non_semantic_info|OpString \"a (\\\"b\\\");\t%v2f AB\\\\\"",
         void show(int i) { debugPrintfEXT("a (\"b\");\t%v2f \x41\102\\", vec2(i)); } void main() { show(gl_VertexIndex); }),
     ROW(VERT, ENABLE(EXT_multiview) ENABLE(EXT_device_group) ENABLE(ARB_shader_viewport_layer_array),
         "SPV_KHR_multiview|SPV_KHR_device_group|SPV_EXT_shader_viewport_index_layer|!Geometry",
         out gl_PerVertex { vec4 gl_Position; int gl_Layer; }; void main() { gl_Layer = gl_ViewIndex; gl_ViewportIndex = gl_DeviceIndex; }),
     ROW(FRAG, ENABLE(ARB_shader_stencil_export) ENABLE(EXT_shader_image_load_formatted),
         "StencilRefReplacingEXT|StorageImageReadWithoutFormat",
         layout(binding = 0) uniform iimage2D image; void main() { gl_FragStencilRefARB = imageLoad(image, ivec2(0)).x; }))

ROWS(each_reading_of_the_clock_is_its_own, 0,
     ROW(COMP, ENABLE(ARB_shader_clock) BUFFER(uvec2 t;),
         "Capability ShaderClockKHR|SPV_KHR_shader_clock|OpReadClockKHR %v2uint %uint_3|OpISub %v2uint|!Int64",
         void main() { uvec2 start = clock2x32ARB(); t = clock2x32ARB() - start; }),
     ROW(VERT, ENABLE(ARB_shader_clock), "Capability Int64|OpReadClockKHR %ulong %uint_3",
         void main() { gl_PointSize = float(unpackUint2x32(clockARB()).x); }))

ROWS(later_versions_have_layers_in_the_core, 2,
     ROW(VERT, ENABLE(ARB_shader_viewport_layer_array), "Capability ShaderLayer|!ShaderViewportIndex|!OpExtension",
         void main() { gl_Layer = 1; }))
/* clang-format on */

RUN_TESTS(WITH(sized_numbers_ask_only_for_what_they_use), WITH(references_are_aligned_pointers),
          WITH(nonuniform_reaches_the_resource), WITH(the_memory_model_is_vulkans_only_if_need_be),
          WITH(attributes_become_controls), WITH(the_rest),
          WITH(each_reading_of_the_clock_is_its_own), WITH(later_versions_have_layers_in_the_core))
