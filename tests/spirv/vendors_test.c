/* The vendors' extensions for built-in variables, qualifiers, barriers, subgroups and textures. */
#include "support/rows.h"

#define IN_MAIN(stage, extension, globals, code, message)                              \
    {                                                                                  \
        stage, "460\n" ENABLE(extension), globals " void main() { " code " }", message \
    }
#define DECLARING(stage, extension, source, message)      \
    {                                                     \
        stage, "460\n" ENABLE(extension), source, message \
    }
#define COLOR "layout(location = 0) out vec4 c; layout(location = 0) flat in int i;\n"
#define SAMPLER "layout(binding = 0) uniform sampler2D s;"
#define HALVES \
    ENABLE(NV_shader_atomic_fp16_vector) ENABLE(EXT_shader_explicit_arithmetic_types_float16)
#define SPLIT ENABLE(EXT_split_barrier) ENABLE(KHR_memory_scope_semantics)
#define EXPLICIT \
    "layout(location = 0) __explicitInterpAMD in vec2 a; layout(location = 1) in vec2 b;"
#define NOTHING "void main() {}"

/* clang-format off */
RULES(declarations, "error",
      DECLARING(VERT, NV_viewport_array2, "$layout(viewport_relative) out int a;", "only for gl_Layer"),
      DECLARING(VERT, NV_viewport_array2, "layout(viewport_relative) out int $gl_ViewportIndex;", "cannot have this layout"),
      DECLARING(VERT, NV_viewport_array2, "layout($secondary_view_offset = 1) out int gl_Layer;", "GL_NV_stereo_view_rendering"),
      DECLARING(VERT, NV_viewport_array2, "out gl_PerVertex { vec4 gl_Position; uint $gl_ViewportMask[]; };", "must keep its type"),
      DECLARING(GEOM, NV_geometry_shader_passthrough, "out int $gl_Layer;", "GL_NV_viewport_array2"),
      DECLARING(FRAG, NV_sample_mask_override_coverage, "layout(depth_any, $override_coverage) out float gl_FragDepth;",
                "for another variable"),
      DECLARING(VERT, NV_push_constant_bank, "layout(bank = 1) uniform $B { int a; };", "only push constants"),
      DECLARING(FRAG, QCOM_tile_shading, "layout(binding = 0, tile_attachmentQCOM) uniform sampler3D $s;", "in 2D"),
      {FRAG, "460\n" ENABLE(QCOM_tile_shading) ENABLE(EXT_descriptor_heap),
       "layout(descriptor_heap, tile_attachmentQCOM) uniform texture2D $t[];", "cannot be in a descriptor heap"},
      DECLARING(GEOM, NV_geometry_shader_passthrough, "layout($passthrough) out vec4 a;", "does not apply"),
      DECLARING(FRAG, AMD_shader_explicit_vertex_parameter, "__explicitInterpAMD centroid in float $a;", "does not go with"),
      {FRAG, "460\n" ENABLE(AMD_shader_early_and_late_fragment_tests) ENABLE(ARB_shader_stencil_export),
       "layout(stencil_ref_less_back_amd, $stencil_ref_greater_back_amd) out int gl_FragStencilRefARB;", "contradicts"})

RULES(calls, "error",
      IN_MAIN(FRAG, AMD_shader_explicit_vertex_parameter, EXPLICIT, "interpolateAtVertexAMD($b, 0);", "must be an input that is"),
      IN_MAIN(FRAG, AMD_shader_explicit_vertex_parameter, EXPLICIT, "interpolateAtVertexAMD(a, $3);", "from 0 to 2"),
      IN_MAIN(FRAG, AMD_shader_explicit_vertex_parameter, EXPLICIT, "vec2 v = $a;", "only interpolateAtVertexAMD()"),
      IN_MAIN(VERT, EXT_split_barrier, "", "$controlBarrierWait();", "only available in a compute shader"),
      {COMP, "460\n" SPLIT, "void main() { controlBarrierArrive($2, 2, gl_StorageSemanticsShared, gl_SemanticsAcquire); }",
       "needs gl_SemanticsRelease"},
      {COMP, "460\n" SPLIT, "void main() { controlBarrierWait($2, 2, gl_StorageSemanticsShared, gl_SemanticsRelaxed); }",
       "needs gl_SemanticsAcquire"},
      IN_MAIN(COMP, KHR_shader_subgroup_arithmetic, "", "$subgroupPartitionedAddNV(1, uvec4(1));", "GL_NV_shader_subgroup_partitioned"),
      IN_MAIN(VERT, AMD_texture_gather_bias_lod, SAMPLER, "$textureGather(s, vec2(0), 1, 0.5);", "a fragment shader"),
      IN_MAIN(FRAG, AMD_gcn_shader, SAMPLER, "$textureGather(s, vec2(0), 1, 0.5);", "GL_AMD_texture_gather_bias_lod"),
      IN_MAIN(FRAG, NV_shader_texture_footprint, SAMPLER, "gl_TextureFootprint3DNV f; $textureFootprintNV(s, vec2(0), 1, true, f);",
              "no function matches"),
      IN_MAIN(FRAG, AMD_shader_fragment_mask, SAMPLER, "$fragmentMaskFetchAMD(s, ivec2(0));", "no function matches"),
      IN_MAIN(FRAG, AMD_shader_image_load_store_lod, "layout(binding = 0, r32f) uniform imageBuffer b;", "$imageLoadLodAMD(b, 0, 0);",
              "no function matches"),
      {COMP, "460\n" HALVES, "shared vec2 v; void main() { $atomicAdd(v, vec2(1)); }", "no function matches"},
      {COMP, "460\n" HALVES, "shared f16vec4 v; void main() { atomicAdd($v.zx, f16vec2(1)); }", "works only on"},
      {COMP, "460\n" HALVES, "layout(binding = 0, rgba16f) uniform image2D m; void main() { imageAtomicAdd($m, ivec2(0), f16vec2(1)); }",
       "of format rg16f"})

ROWS(variables_and_qualifiers, 1,
     ROW(VERT, ENABLE(NV_viewport_array2) ENABLE(NV_stereo_view_rendering),
         "ViewportRelativeNV|SecondaryViewportRelativeNV 2|BuiltIn ViewportMaskNV|BuiltIn SecondaryPositionNV|ShaderStereoViewNV",
         layout(viewport_relative, secondary_view_offset = 2) out int gl_Layer;
         out gl_PerVertex { vec4 gl_Position; int gl_ViewportMask[]; };
         void main() { gl_Layer = gl_ViewportMask[0] = 1; gl_SecondaryPositionNV = gl_Position = vec4(1); }),
     /* A member needs its capability even if it is not used. */
     ROW(TESC, ENABLE(NVX_multiview_per_view_attributes) ENABLE(NV_viewport_array2), "PerViewAttributesNV|ShaderViewportMaskNV|!BuiltIn Layer",
         layout(vertices = 2) out; void main() { gl_Layer = 1; gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; }),
     ROW(GEOM, ENABLE(NV_geometry_shader_passthrough), "OutputLineStrip|OutputVertices 2|%a PassthroughNV|%B 1 PassthroughNV|BuiltIn Position",
         layout(lines) in; layout(passthrough) in gl_PerVertex { vec4 gl_Position; }; layout(passthrough, location = 0) in vec4 a;
         layout(location = 1) in B { int x; layout(passthrough) int y; } b[]; void main() { gl_Layer = 1; }),
     ROW(FRAG, ENABLE(NV_sample_mask_override_coverage), "OverrideCoverageNV\n",
         layout(override_coverage) out int gl_SampleMask[]; void main() { gl_SampleMask[0] = 1; }),
     ROW(FRAG, ENABLE(NV_shading_rate_image) ENABLE(NV_conservative_raster_underestimation) COLOR,
         "\"SPV_NV_shading_rate\"|!invocation_density|FullyCoveredEXT",
         void main() { c = vec4(gl_FragmentSizeNV, gl_InvocationsPerPixelNV, gl_FragFullyCoveredNV); }),
     ROW(FRAG, ENABLE(NV_shader_sm_builtins) ENABLE(ARM_shader_core_builtins) COLOR,
         "BuiltIn SMIDNV|BuiltIn WarpsPerSMNV|BuiltIn WarpIDARM|BuiltIn CoreMaxIDARM|!GroupNonUniform",
         void main() { c = vec4(gl_SMIDNV, gl_WarpsPerSMNV, gl_WarpIDARM, gl_CoreMaxIDARM); }),
     ROW(FRAG, ENABLE(AMD_shader_early_and_late_fragment_tests) ENABLE(ARB_shader_stencil_export),
         "EarlyAndLateFragmentTestsAMD|StencilRefLessFrontAMD|StencilRefUnchangedBackAMD",
         layout(early_and_late_fragment_tests_amd) in;
         layout(stencil_ref_less_front_amd, stencil_ref_unchanged_back_amd) out int gl_FragStencilRefARB;
         void main() { gl_FragStencilRefARB = 1; }),
     ROW(VERT, ENABLE(NV_push_constant_bank), "%b BankNV 0|%c BankNV 3|%c MemberOffsetNV 64|!%a BankNV",
         layout(push_constant) uniform A { float x; } a; layout(push_constant) uniform B { layout(offset = 4) float x; } b;
         layout(push_constant, bank = 3, member_offset = 64) uniform C { float x; } c; void main() { gl_PointSize = a.x + b.x + c.x; }),
     ROW(COMP, ENABLE(QCOM_tile_shading), "TileShadingRateQCOM 4 1 3|!LocalSize|TileAttachmentQCOM\n|BuiltIn TileOffsetQCOM",
         layout(shading_rate_xQCOM = 4, shading_rate_zQCOM = 3) in; layout(binding = 0, tile_attachmentQCOM, r32ui) uniform uimage2D tile;
         layout(binding = 1, r32ui) uniform uimage2D plain; void bump(uimage2D m) { imageAtomicAdd(m, ivec2(gl_TileOffsetQCOM), 1); }
         void main() { bump(tile); bump(plain); }))

ROWS(intrinsics, 2,
     ROW(COMP, ENABLE(NV_shader_subgroup_partitioned), "OpGroupNonUniformPartition|OpGroupNonUniformUMin %uint %uint_3 PartitionedExclusiveScan|!Arithmetic",
         layout(binding = 0) buffer B { uint n; }; void main() { n = subgroupPartitionedExclusiveMinNV(n, subgroupPartitionNV(n)); }),
     ROW(COMP, SPLIT, "%uint_2 %uint_2 %uint_260|%uint_2 %uint_2 %uint_258|%uint_3 %uint_1 %uint_68|SPV_EXT_split_barrier",
         void main() { controlBarrierArrive(); controlBarrierWait();
                       controlBarrierArrive(gl_ScopeSubgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease); }),
     ROW(FRAG, ENABLE(AMD_gcn_shader) COLOR, "CubeFaceCoordAMD|CubeFaceIndexAMD|TimeAMD|OpSubgroupBallotKHR|BuiltIn SubgroupSize",
         void main() { c = vec4(cubeFaceCoordAMD(vec3(i)), cubeFaceIndexAMD(vec3(i)), timeAMD() + ballotAMD(i < gl_SIMDGroupSizeAMD)); }),
     ROW(FRAG, ENABLE(AMD_shader_explicit_vertex_parameter) COLOR, "InterpolateAtVertexAMD %a %uint_2|%a ExplicitInterpAMD|BaryCoordSmoothAMD",
         layout(location = 1) __explicitInterpAMD in ivec3 a; void main() { c = vec4(interpolateAtVertexAMD(a.zx, 2), gl_BaryCoordSmoothAMD); }),
     ROW(COMP, HALVES, "AtomicFloat16VectorNV|OpAtomicFAddEXT %v2half|OpAtomicFMaxEXT %v4half|OpTypePointer Image %v4half|!AtomicFloat16Add",
         shared f16vec2 v; layout(binding = 0, rgba16f) uniform image2D m;
         void main() { imageAtomicMax(m, ivec2(0), atomicAdd(v, f16vec2(1)).xyxy); }),
     ROW(COMP, ENABLE(QCOM_multiple_wait_queues), "MultipleWaitQueuesQCOM 0|MultipleWaitQueuesQCOM 2|SPV_QCOM_multiple_wait_queues",
         layout(binding = 0) buffer B { int n; };
         void main() { [[multiple_wait_queuesQCOM]] while (n > 9) n--; [[multiple_wait_queuesQCOM(2)]] while (n > 3) n--; }))

ROWS(textures, 2,
     ROW(FRAG, ENABLE(AMD_texture_gather_bias_lod) COLOR SAMPLER, "%int_1 Bias %float_2|%int_0 Lod %float_3",
         void main() { c = textureGather(s, vec2(i), 1, 2.0) + textureGatherLodAMD(s, vec2(i), 3.0); }),
     ROW(FRAG, ENABLE(NV_gpu_shader5) COLOR SAMPLER, "ImageGatherExtended|%int_0 Offsets %|!ConstOffsets",
         void main() { ivec2 o[4] = ivec2[](ivec2(i), ivec2(1), ivec2(2), ivec2(3)); c = textureGatherOffsets(s, vec2(0), o); }),
     /* With the capability, even this one works out its level. */
     ROW(FRAG, ENABLE(AMD_texture_gather_bias_lod) COLOR SAMPLER, "ImageGatherBiasLodAMD", void main() { c = textureGather(s, vec2(i)); }),
     ROW(FRAG, ENABLE(AMD_shader_image_load_store_lod) COLOR, "ImageReadWriteLodAMD|Lod %int_2|Lod %int_3",
         layout(binding = 0, rgba8) uniform image2D m; void main() { imageStoreLodAMD(m, ivec2(i), 3, imageLoadLodAMD(m, ivec2(i), 2)); }),
     ROW(FRAG, ENABLE(AMD_shader_fragment_mask) COLOR, "OpFragmentMaskFetchAMD %uint|OpFragmentFetchAMD %v4float",
         layout(binding = 0) uniform isampler2DMSArray m; layout(binding = 1, input_attachment_index = 0) uniform subpassInputMS p;
         void main() { c = fragmentFetchAMD(p, fragmentMaskFetchAMD(m, ivec3(i))); }),
     ROW(FRAG, ENABLE(NV_shader_texture_footprint) COLOR SAMPLER, "%int_5 %true Bias|%int_5 %false Bias|OpSelect",
         void main() { gl_TextureFootprint2DNV f; c.w = float(textureFootprintNV(s, vec2(1), 5, i > 0, f, 2.0)); c.xy = f.anchor; }),
     ROW(VERT, ENABLE(NV_shader_texture_footprint), "%int_5 %false Lod %float_0|!%true",
         layout(binding = 0) uniform sampler3D s;
         void main() { gl_TextureFootprint3DNV f; textureFootprintNV(s, vec3(1), 5, false, f); gl_Position.xyz = f.offset; }),
     ROW(FRAG, ENABLE(AMD_gpu_shader_half_float_fetch) ENABLE(AMD_gpu_shader_half_float) ENABLE(ARB_sparse_texture2) COLOR,
         "OpFConvert %v4half|OpImageSampleDrefImplicitLod %float|%float_0_5 Bias|OpImageWrite|!Float16ImageAMD",
         layout(binding = 0) uniform f16texture2D t; layout(binding = 1) uniform samplerShadow state;
         layout(binding = 2, rgba16f) uniform f16image2D m;
         void main() { f16vec4 texel; sparseImageLoadARB(m, ivec2(i), texel);
                       imageStore(m, ivec2(0), texel * texture(f16sampler2DShadow(t, state), texel.xy, 0.5, 1.0hf)); }),
     ROW(FRAG, ENABLE(QCOM_image_processing3) COLOR SAMPLER, "ImageGatherExtendedModesQCOM|!ImageGatherLinearQCOM|%int_1 %uint_2 Offset",
         void main() { c = textureGatherH2OffsetQCOM(s, vec2(0), ivec2(i), 1); }),
     ROW(FRAG, ENABLE(QCOM_image_processing) COLOR SAMPLER, "%w WeightTextureQCOM|!%s WeightTextureQCOM|OpImageBoxFilterQCOM",
         layout(binding = 1) uniform sampler1DArray w[2]; vec4 f(sampler1DArray x) { return textureWeightedQCOM(s, vec2(0), x); }
         void main() { c = f(w[i]) + textureBoxFilterQCOM(s, vec2(0), vec2(2)); }),
     ROW(FRAG, ENABLE(QCOM_image_processing) ENABLE(EXT_descriptor_heap) COLOR, "WeightTextureQCOM|ResourceHeapEXT",
         layout(descriptor_heap) uniform texture2D t[]; layout(descriptor_heap) uniform texture2DArray w[];
         layout(descriptor_heap) uniform sampler states[];
         void main() { c = textureWeightedQCOM(sampler2D(t[0], states[0]), vec2(0), sampler2DArray(w[1], states[1])); }),
     ROW(FRAG, ENABLE(QCOM_image_processing2) COLOR SAMPLER,
         "%t BlockMatchTextureQCOM|%state BlockMatchSamplerQCOM|!%t BlockMatchSamplerQCOM|%s BlockMatchSamplerQCOM|%s BlockMatchTextureQCOM",
         layout(binding = 1) uniform texture2D t; layout(binding = 2) uniform sampler state;
         void main() { uvec2 p = uvec2(i); c = textureBlockMatchWindowSSDQCOM(sampler2D(t, state), p, s, p, p); }))

TEST(what_needs_the_whole_shader_is_reported)
{
    static const struct row rows[] = {
        ROW(FRAG, ENABLE(QCOM_image_processing) COLOR SAMPLER, "can have no other use",
            void main() { uvec2 p = uvec2(i); c = texture(s, p) + textureBlockMatchSADQCOM(s, p, s, p, p); }),
        ROW(COMP, ENABLE(QCOM_tile_shading), "a power of two", layout(shading_rate_yQCOM = 3) in; void main() {}),
        ROW(FRAG, ENABLE(AMD_gcn_shader) ENABLE(KHR_shader_subgroup_basic) COLOR, "cannot use both",
            void main() { c.x = gl_SIMDGroupSizeAMD + gl_SubgroupSize; }),
    };
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(diagnostics_of(compile(rows[i].stage, arena_format(&bench->arena, "#version 460\n%s", rows[i].source))), rows[i].parts);
}

TEST(what_is_passed_through_feeds_the_fragment_shader)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    const glir_result *result = link_well(program_from(
        SHADER(vert, 460, layout(location = 3) out vec4 a; void main() { gl_Position = a = vec4(7); })
        "@geom 460\n" ENABLE(NV_geometry_shader_passthrough) IR(
            layout(triangles) in; layout(passthrough) in gl_PerVertex { vec4 gl_Position; } gl_in[];
            layout(passthrough, location = 3) in vec4 a[]; void main() {}) "\n"
        SHADER(frag, 460, layout(location = 3) in vec4 a; layout(location = 0) out vec4 c; void main() { c = a; })));
    assert_contains(assembly_of(result, VERT, "vulkan1.0"), "Location 3");
    assert_parts(assembly_of(result, GEOM, "vulkan1.0"), "%gl_in PassthroughNV|%a PassthroughNV");
}
/* clang-format on */

RUN_NEWER_TESTS(WITH(declarations), WITH(calls), WITH(variables_and_qualifiers), WITH(intrinsics),
                WITH(textures), WITH(what_needs_the_whole_shader_is_reported),
                WITH(what_is_passed_through_feeds_the_fragment_shader))
