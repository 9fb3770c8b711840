/* What the extensions of built-in variables, layouts and textures put into a module. */
#include "support/rows.h"

#define TASK GLIR_STAGE_TASK
#define COLOR "layout(location = 0) out vec4 c;\n"
#define DATA "layout(binding = 0) buffer B { vec4 v; int i; };\n"
#define SAMPLER(type) "layout(binding = 1) uniform " #type " s;\n"
#define CORNERS ENABLE(EXT_fragment_shader_barycentric) COLOR
#define KHR_DERIVATIVES ENABLE(KHR_compute_shader_derivatives) DATA SAMPLER(sampler2D)
#define NV_DERIVATIVES ENABLE(NV_compute_shader_derivatives) DATA SAMPLER(sampler2D)
#define SPARSE ENABLE(ARB_sparse_texture_clamp) DATA
#define TILES ENABLE(EXT_shader_tile_image) COLOR
#define NONTEMPORAL ENABLE(EXT_nontemporal_keyword)
#define WIDE_IMAGES ENABLE(EXT_shader_image_int64) ENABLE(ARB_gpu_shader_int64)

/* clang-format off */
ROWS(built_in_variables, 0,
     ROW(VERT, ENABLE(EXT_fragment_shading_rate), "BuiltIn PrimitiveShadingRateKHR|SPV_KHR_fragment_shading_rate|%int_9",
         void main() { gl_PrimitiveShadingRateEXT = gl_ShadingRateFlag2VerticalPixelsEXT | gl_ShadingRateFlag4HorizontalPixelsEXT; }),
     ROW(FRAG, ENABLE(EXT_fragment_shading_rate) COLOR, "BuiltIn ShadingRateKHR|Flat", void main() { c = vec4(gl_ShadingRateEXT); }),
     ROW(FRAG, ENABLE(EXT_fragment_invocation_density) COLOR, "FragSizeEXT|FragInvocationCountEXT|SPV_EXT_fragment_invocation_density",
         void main() { c = vec4(gl_FragSizeEXT, gl_FragInvocationCountEXT, 0); }),
     ROW(VERT, ENABLE(OVR_multiview2), "%gl_ViewID_OVR BuiltIn ViewIndex|SPV_KHR_multiview",
         layout(num_views = 2) in; void main() { gl_Position = vec4(gl_ViewID_OVR); }))

ROWS(barycentrics_go_by_the_extension_that_was_named, 0,
     ROW(FRAG, CORNERS, "%id PerVertexKHR|%b PerVertexKHR|OpTypeArray %int %uint_3|BaryCoordKHR|Centroid|SPV_KHR_fragment_shader_barycentric|!Flat",
         layout(location = 0) pervertexEXT in int id[]; layout(location = 1) pervertexEXT in B { int i; } b[2];
         centroid in vec3 gl_BaryCoordEXT;
         void main() { c = vec4(gl_BaryCoordEXT, id[b[1].i]); }),
     ROW(FRAG, ENABLE(NV_fragment_shader_barycentric) COLOR, "BaryCoordNoPerspKHR|SPV_NV_fragment_shader_barycentric|!SPV_KHR",
         void main() { c.xyz = gl_BaryCoordNoPerspNV; }),
     ROW(FRAG, ENABLE(NV_fragment_shader_barycentric), "!Barycentric", void main() {}),
     ROW(VERT, CORNERS, "!PerVertexKHR", layout(location = 1) pervertexEXT out int id; void main() { id = 1; }))

ROWS(execution_modes, 2,
     ROW(FRAG, ENABLE(ARB_post_depth_coverage), "EarlyFragmentTests|main PostDepthCoverage", layout(post_depth_coverage) in; void main() {}),
     ROW(FRAG, ENABLE(EXT_shader_quad_control), "RequireFullQuadsKHR|QuadDerivativesKHR|SPV_KHR_quad_control",
         layout(full_quads, quad_derivatives) in; void main() {}),
     ROW(COMP, KHR_DERIVATIVES, "DerivativeGroupQuadsKHR|SPV_KHR_compute_shader_derivatives|OpDPdx|ImplicitLod|Bias|OpImageQueryLod",
         layout(derivative_group_quadsKHR, local_size_x = 2, local_size_y = 2) in;
         void main() { v = dFdx(v) + texture(s, v.xy, 1.0) + textureQueryLod(s, v.xy).x; }),
     ROW(TASK, ENABLE(EXT_mesh_shader) KHR_DERIVATIVES, "DerivativeGroupLinearKHR|OpFwidth",
         layout(derivative_group_linearKHR, local_size_x = 4) in; void main() { v = fwidth(v); EmitMeshTasksEXT(1, 1, 1); }),
     ROW(COMP, NV_DERIVATIVES, "SPV_NV_compute_shader_derivatives|!SPV_KHR_compute|ImplicitLod",
         void main() { v = texture(s, v.xy); } layout(derivative_group_linearNV, local_size_x = 4) in;),
     ROW(COMP, NV_DERIVATIVES, "ExplicitLod|!OpDPdx|!Bias|!QueryLod|!Derivative",
         void main() { v = dFdx(v) + texture(s, v.xy, 1.0) + textureQueryLod(s, v.xy).x; }))

ROWS(sparse_and_clamped_lookups, 0,
     ROW(FRAG, SPARSE SAMPLER(sampler2D), "SparseResidency|OpImageSparseSampleImplicitLod|Bias|OpImageSparseTexelsResident|!MinLod",
         void main() { i = int(sparseTexelsResidentARB(sparseTextureARB(s, v.xy, v, 1.0))); }),
     ROW(FRAG, SPARSE SAMPLER(sampler2DShadow), "OpImageSparseSampleDrefExplicitLod|Capability MinLod|ConstOffset",
         void main() { i = sparseTextureGradOffsetClampARB(s, v.xyz, v.xy, v.zw, ivec2(1), 2.0, v.x); }),
     ROW(FRAG, SPARSE SAMPLER(samplerCubeArrayShadow), "OpImageSparseSampleDrefExplicitLod|OpImageSampleDrefExplicitLod|Grad",
         void main() { i = sparseTextureGradARB(s, v, 0.5, v.xyz, v.yzw, v.x); v.y = textureGrad(s, v, 0.5, v.xyz, v.yzw); }),
     ROW(FRAG, SPARSE SAMPLER(sampler1D), "OpImageSampleImplicitLod|MinLod %float_2|!Sparse", void main() { v = textureClampARB(s, v.x, 2.0); }),
     ROW(VERT, SPARSE SAMPLER(isampler2DMS), "OpImageSparseFetch|Sample %int_3|OpConvertSToF",
         void main() { i = sparseTexelFetchARB(s, ivec2(0), 3, v); }),
     ROW(VERT, SPARSE SAMPLER(samplerCube), "OpImageSparseGather|%int_2", void main() { i = sparseTextureGatherARB(s, v.xyz, v, 2); }),
     ROW(VERT, SPARSE SAMPLER(sampler2DShadow), "OpImageSparseDrefGather", void main() { i = sparseTextureGatherARB(s, v.xy, v.z, v); }),
     ROW(COMP, SPARSE, "OpImageSparseRead",
         layout(binding = 1, rgba8) uniform image3D s; void main() { i = sparseImageLoadARB(s, ivec3(0), v); }),
     ROW(FRAG, ENABLE(EXT_texture_shadow_lod) DATA SAMPLER(samplerCubeArrayShadow), "DrefExplicitLod|Lod %float_2|Bias %float_3",
         void main() { v.x = textureLod(s, v, 0.5, 2.0) + texture(s, v, 0.5, 3.0); }))

TEST(an_offset_can_be_computed)
{
    assert_parts(compile_to_assembly(FRAG, "#version 450\n" ENABLE(EXT_texture_offset_non_const) DATA SAMPLER(sampler2D)
                                     "void main() { v = textureOffset(s, v.xy, ivec2(i)); }",
                                     "vulkan1.0 --allow-offset-texture-operand"),
                 " Offset %|ImageGatherExtended|!ConstOffset");
}

ROWS(images_and_attachments, 3,
     ROW(COMP, WIDE_IMAGES, "Int64ImageEXT|SPV_EXT_shader_image_int64|R64ui|OpImageRead %v4ulong|OpAtomicUMax %ulong|Int64Atomics",
         layout(binding = 0, r64ui) uniform u64image2D a; layout(binding = 1) writeonly uniform i64imageBuffer b;
         void main() { imageStore(b, 0, i64vec4(imageLoad(a, ivec2(0)))); imageAtomicMax(a, ivec2(1), 2ul); }),
     ROW(FRAG, TILES, "TileImageDataEXT 0 0 0 2|%a Location 2|NonCoherentColorAttachmentReadEXT|OpColorAttachmentReadEXT %v4uint|!Binding|!DepthRead",
         layout(non_coherent_color_attachment_readEXT) in; layout(location = 2) tileImageEXT uattachmentEXT a[2];
         uvec4 sum(uattachmentEXT one) { return colorAttachmentReadEXT(one) + colorAttachmentReadEXT(one, 1); }
         void main() { c = vec4(sum(a[1])); }),
     ROW(FRAG, TILES, "OpDepthAttachmentReadEXT %float\n|OpStencilAttachmentReadEXT %uint %int_1|!ColorRead",
         void main() { c.xy = vec2(depthAttachmentReadEXT(), stencilAttachmentReadEXT(1)); }),
     ROW(FRAG, ENABLE(EXT_optional_input_attachment_index) COLOR, "SubpassData|!InputAttachmentIndex",
         layout(binding = 0) uniform subpassInput a; void main() { c = subpassLoad(a); }),
     ROW(COMP, NONTEMPORAL, "OpImageRead %v4int|Nontemporal\n",
         layout(binding = 0, r32i) uniform nontemporal iimage2D a; layout(binding = 1) buffer B { int i; };
         void main() { i = imageLoad(a, ivec2(0)).x; }),
     ROW(VERT, NONTEMPORAL, " Nontemporal\n", layout(binding = 0) nontemporal uniform B { float f; }; void main() { gl_PointSize = f; }),
     ROW(COMP, NONTEMPORAL, "%int_7 Nontemporal|%int_8\n",
         layout(binding = 1) buffer B { nontemporal int i; int j; }; void main() { i = 7; j = 8; }))

ROWS(a_uniform_block_can_end_in_an_array_without_a_size, 0,
     ROW(VERT, ENABLE(EXT_uniform_buffer_unsized_array), "OpTypeRuntimeArray %float|ArrayStride 16",
         layout(binding = 0) uniform B { float scale, values[]; }; void main() { gl_PointSize = values[gl_VertexIndex] * values[9]; }))

ROWS(an_external_sampler_is_a_2d_one, 0,
     ROW(FRAG, "#version 310 es\n" ENABLE(OES_EGL_image_external_essl3), "%float 2D 0 0 0 1|OpImageFetch|OpImageQuerySizeLod",
         layout(binding = 0) uniform samplerExternalOES s; layout(location = 0) out lowp vec4 c;
         void main() { c = texture(s, c.xy) + texelFetch(s, textureSize(s, 0), 0); }))
/* clang-format on */

TEST(a_tile_image_is_listed_with_its_location)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result =
        compile_well(FRAG, "#version 450\n" TILES
                           "layout(location = 3) tileImageEXT attachmentEXT a; void main() {}");
    assert_int_equal(glir_resource_property(resource_named(result, GLIR_INTERFACE_UNIFORM, "a"),
                                            GLIR_PROPERTY_LOCATION),
                     3);
}

RUN_NEWER_TESTS(WITH(built_in_variables), WITH(barycentrics_go_by_the_extension_that_was_named),
                WITH(execution_modes), WITH(sparse_and_clamped_lookups),
                WITH(an_offset_can_be_computed), WITH(images_and_attachments),
                WITH(a_uniform_block_can_end_in_an_array_without_a_size),
                WITH(an_external_sampler_is_a_2d_one),
                WITH(a_tile_image_is_listed_with_its_location))
