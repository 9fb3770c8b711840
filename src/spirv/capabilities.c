/* Capabilities, extensions and instruction sets. Each is declared once, when it is first needed. */
#include "spirv/encoder.h"

enum {
    NEVER = 99,
    FROM_1_4, /* never, and its extension needs SPIR-V 1.4 */
};

/* The capabilities that come from an extension. */
static const struct origin {
    SpvCapability capability;
    unsigned core_since; /* or FROM_1_4 */
    const char *extension;
} origins[] = {
    {SpvCapabilityDrawParameters, 13, "SPV_KHR_shader_draw_parameters"},
    {SpvCapabilityDemoteToHelperInvocation, 16, "SPV_EXT_demote_to_helper_invocation"},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, NEVER, "SPV_EXT_fragment_shader_interlock"},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, NEVER, "SPV_EXT_fragment_shader_interlock"},
    {SpvCapabilityAtomicStorageOps, NEVER, "SPV_KHR_shader_atomic_counter_ops"},
    {SpvCapabilitySubgroupVoteKHR, NEVER, "SPV_KHR_subgroup_vote"},
    {SpvCapabilitySubgroupBallotKHR, NEVER, "SPV_KHR_shader_ballot"},
    {SpvCapabilityIntegerFunctions2INTEL, NEVER, "SPV_INTEL_shader_integer_functions2"},
    {SpvCapabilityStorageBuffer16BitAccess, 13, "SPV_KHR_16bit_storage"},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, 13, "SPV_KHR_16bit_storage"},
    {SpvCapabilityStoragePushConstant16, 13, "SPV_KHR_16bit_storage"},
    {SpvCapabilityStorageInputOutput16, 13, "SPV_KHR_16bit_storage"},
    {SpvCapabilityStorageBuffer8BitAccess, 15, "SPV_KHR_8bit_storage"},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, 15, "SPV_KHR_8bit_storage"},
    {SpvCapabilityStoragePushConstant8, 15, "SPV_KHR_8bit_storage"},
    {SpvCapabilityPhysicalStorageBufferAddresses, 15, "SPV_KHR_physical_storage_buffer"},
    {SpvCapabilityVulkanMemoryModel, 15, "SPV_KHR_vulkan_memory_model"},
    {SpvCapabilityShaderNonUniform, 15, "SPV_EXT_descriptor_indexing"},
    {SpvCapabilityRuntimeDescriptorArray, 15, "SPV_EXT_descriptor_indexing"},
    {SpvCapabilityInputAttachmentArrayDynamicIndexing, 15, "SPV_EXT_descriptor_indexing"},
    {SpvCapabilityUniformTexelBufferArrayDynamicIndexing, 15, "SPV_EXT_descriptor_indexing"},
    {SpvCapabilityStorageTexelBufferArrayDynamicIndexing, 15, "SPV_EXT_descriptor_indexing"},
    {SpvCapabilityMultiView, 13, "SPV_KHR_multiview"},
    {SpvCapabilityDeviceGroup, 13, "SPV_KHR_device_group"},
    {SpvCapabilityShaderViewportIndexLayerEXT, NEVER, "SPV_EXT_shader_viewport_index_layer"},
    {SpvCapabilityStencilExportEXT, NEVER, "SPV_EXT_shader_stencil_export"},
    {SpvCapabilityAtomicFloat32AddEXT, NEVER, "SPV_EXT_shader_atomic_float_add"},
    {SpvCapabilityAtomicFloat64AddEXT, NEVER, "SPV_EXT_shader_atomic_float_add"},
    {SpvCapabilityDotProduct, 16, "SPV_KHR_integer_dot_product"},
    {SpvCapabilityDotProductInputAll, 16, "SPV_KHR_integer_dot_product"},
    {SpvCapabilityDotProductInput4x8Bit, 16, "SPV_KHR_integer_dot_product"},
    {SpvCapabilityDotProductInput4x8BitPacked, 16, "SPV_KHR_integer_dot_product"},
    {SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, NEVER,
     "SPV_KHR_workgroup_memory_explicit_layout"},
    {SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, NEVER,
     "SPV_KHR_workgroup_memory_explicit_layout"},
    {SpvCapabilityInt64ImageEXT, NEVER, "SPV_EXT_shader_image_int64"},
    {SpvCapabilityFragmentShadingRateKHR, NEVER, "SPV_KHR_fragment_shading_rate"},
    {SpvCapabilityFragmentDensityEXT, NEVER, "SPV_EXT_fragment_invocation_density"},
    {SpvCapabilityFragmentBarycentricKHR, NEVER, "SPV_KHR_fragment_shader_barycentric"},
    {SpvCapabilityTileImageColorReadAccessEXT, NEVER, "SPV_EXT_shader_tile_image"},
    {SpvCapabilityCooperativeMatrixLayoutsARM, NEVER, "SPV_ARM_cooperative_matrix_layouts"},
    {SpvCapabilityCooperativeMatrixBlockLoadsNV, NEVER, "SPV_NV_cooperative_matrix2"},
    {SpvCapabilityCooperativeMatrixDecodeVectorNV, NEVER,
     "SPV_NV_cooperative_matrix_decode_vector"},
    {SpvCapabilityFloat8CooperativeMatrixEXT, NEVER, "SPV_EXT_float8"},
    {SpvCapabilityBFloat16CooperativeMatrixKHR, NEVER, "SPV_KHR_bfloat16"},
    {SpvCapabilityReplicatedCompositesEXT, NEVER, "SPV_EXT_replicated_composites"},
    {SpvCapabilityRayTracingKHR, FROM_1_4, "SPV_KHR_ray_tracing"},
    {SpvCapabilityRayQueryKHR, NEVER, "SPV_KHR_ray_query"},
    {SpvCapabilityRayCullMaskKHR, FROM_1_4, "SPV_KHR_ray_cull_mask"},
    {SpvCapabilityRayTracingPositionFetchKHR, FROM_1_4, "SPV_KHR_ray_tracing_position_fetch"},
    {SpvCapabilityRayQueryPositionFetchKHR, NEVER, "SPV_KHR_ray_tracing_position_fetch"},
    {SpvCapabilityRayTracingOpacityMicromapEXT, NEVER, "SPV_EXT_opacity_micromap"},
    {SpvCapabilityShaderInvocationReorderEXT, FROM_1_4, "SPV_EXT_shader_invocation_reorder"},
    {SpvCapabilityShaderInvocationReorderNV, FROM_1_4, "SPV_NV_shader_invocation_reorder"},
    {SpvCapabilityRayTracingNV, NEVER, "SPV_NV_ray_tracing"},
    {SpvCapabilityRayTracingMotionBlurNV, NEVER, "SPV_NV_ray_tracing_motion_blur"},
    {SpvCapabilityDisplacementMicromapNV, NEVER, "SPV_NV_displacement_micromap"},
    {SpvCapabilityRayTracingDisplacementMicromapNV, FROM_1_4, "SPV_NV_displacement_micromap"},
    {SpvCapabilityRayTracingClusterAccelerationStructureNV, FROM_1_4,
     "SPV_NV_cluster_acceleration_structure"},
    {SpvCapabilityRayTracingSpheresGeometryNV, FROM_1_4, "SPV_NV_linear_swept_spheres"},
    {SpvCapabilityRayTracingLinearSweptSpheresGeometryNV, FROM_1_4, "SPV_NV_linear_swept_spheres"},
    {SpvCapabilityMeshShadingEXT, NEVER, "SPV_EXT_mesh_shader"},
    {SpvCapabilityMeshShadingNV, NEVER, "SPV_NV_mesh_shader"},
    {SpvCapabilityShaderViewportMaskNV, NEVER, "SPV_NV_viewport_array2"},
    {SpvCapabilityShaderStereoViewNV, NEVER, "SPV_NV_stereo_view_rendering"},
    {SpvCapabilityPerViewAttributesNV, NEVER, "SPV_NVX_multiview_per_view_attributes"},
    {SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR, FROM_1_4, "SPV_KHR_opacity_micromap"},
    {SpvCapabilityUntypedPointersKHR, NEVER, "SPV_KHR_untyped_pointers"},
    {SpvCapabilityDescriptorHeapEXT, NEVER, "SPV_EXT_descriptor_heap"},
    {SpvCapabilityStorageTensorArrayDynamicIndexingARM, NEVER, "SPV_ARM_tensors"},
    {SpvCapabilityStorageTensorArrayNonUniformIndexingARM, NEVER, "SPV_ARM_tensors"},
    {SpvCapabilityConstantDataKHR, NEVER, "SPV_KHR_constant_data"},
    {SpvCapabilityGeometryShaderPassthroughNV, NEVER, "SPV_NV_geometry_shader_passthrough"},
    {SpvCapabilitySampleMaskOverrideCoverageNV, NEVER, "SPV_NV_sample_mask_override_coverage"},
    {SpvCapabilityFragmentFullyCoveredEXT, NEVER, "SPV_EXT_fragment_fully_covered"},
    {SpvCapabilityShaderSMBuiltinsNV, NEVER, "SPV_NV_shader_sm_builtins"},
    {SpvCapabilityCoreBuiltinsARM, NEVER, "SPV_ARM_core_builtins"},
    {SpvCapabilityPushConstantBanksNV, NEVER, "SPV_NV_push_constant_bank"},
    {SpvCapabilityTileShadingQCOM, NEVER, "SPV_QCOM_tile_shading"},
    {SpvCapabilityTextureSampleWeightedQCOM, NEVER, "SPV_QCOM_image_processing"},
    {SpvCapabilityTextureBoxFilterQCOM, NEVER, "SPV_QCOM_image_processing"},
    {SpvCapabilityTextureBlockMatchQCOM, NEVER, "SPV_QCOM_image_processing"},
    {SpvCapabilityTextureBlockMatch2QCOM, NEVER, "SPV_QCOM_image_processing2"},
    {SpvCapabilityImageGatherBiasLodAMD, NEVER, "SPV_AMD_texture_gather_bias_lod"},
    {SpvCapabilityImageGatherLinearQCOM, NEVER, "SPV_QCOM_image_processing3"},
    {SpvCapabilityImageGatherExtendedModesQCOM, NEVER, "SPV_QCOM_image_processing3"},
    {SpvCapabilityMultipleWaitQueuesQCOM, NEVER, "SPV_QCOM_multiple_wait_queues"},
    {SpvCapabilityImageReadWriteLodAMD, NEVER, "SPV_AMD_shader_image_load_store_lod"},
    {SpvCapabilityFragmentMaskAMD, NEVER, "SPV_AMD_shader_fragment_mask"},
    {SpvCapabilityImageFootprintNV, NEVER, "SPV_NV_shader_image_footprint"},
    /* This one is core, but a graphics API takes it only with the extension. */
    {SpvCapabilityGroups, NEVER, "SPV_AMD_shader_ballot"},
};

void
spirv_require_extension(struct encoder *encoder, const char *name)
{
    if (map_at(&encoder->ids, atom_of(&encoder->instructions, name), SpvOpExtension)->number++)
        return;
    spirv_emit_with_string(encoder, SECTION_EXTENSIONS, SpvOpExtension, NULL, 0, name);
}

bool
spirv_is_declared(const struct encoder *encoder, SpvCapability capability)
{
    const struct spirv_words *declared = &encoder->sections[SECTION_CAPABILITIES];
    for (uint32_t at = 1; at < declared->count; at += 2) {
        if (declared->items[at] == capability)
            return true;
    }
    return false;
}

void
spirv_require(struct encoder *encoder, SpvCapability capability)
{
    if (spirv_is_declared(encoder, capability))
        return;
    if (capability == SpvCapabilityGroupNonUniform && encoder->options.version < 13)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
                     "GL_KHR_shader_subgroup needs SPIR-V 1.3, which --target-env=vulkan1.1 gives");
    if ((capability == SpvCapabilityMeshShadingEXT &&
         spirv_is_declared(encoder, SpvCapabilityMeshShadingNV)) ||
        (capability == SpvCapabilityMeshShadingNV &&
         spirv_is_declared(encoder, SpvCapabilityMeshShadingEXT)))
        report_fatal(encoder->diagnostics, CODE_CONFLICTING_USE, encoder->place,
                     "a shader cannot use both GL_EXT_mesh_shader and GL_NV_mesh_shader");
    if (capability > SpvCapabilityGroupNonUniform && capability <= SpvCapabilityGroupNonUniformQuad)
        spirv_require(encoder, SpvCapabilityGroupNonUniform);
    if (capability == SpvCapabilityRayTraversalPrimitiveCullingKHR &&
        !spirv_is_declared(encoder, SpvCapabilityRayTracingKHR))
        spirv_require(encoder, SpvCapabilityRayQueryKHR);
    spirv_emit(encoder, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
    if (capability == SpvCapabilityShader) /* which every module has, and no extension brings */
        return;
    for (const struct origin *origin = origins; origin < origins + COUNT_OF(origins); origin++) {
        if (origin->capability == capability && encoder->options.version < origin->core_since)
            spirv_satisfy(encoder,
                          &(ir_needs){.version = origin->core_since == FROM_1_4 ? 14 : 0,
                                      .extension = origin->extension},
                          origin->extension);
    }
}

void
spirv_satisfy(struct encoder *encoder, const ir_needs *needs, const char *what)
{
    if (encoder->options.version < needs->version)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
                     "%s needs SPIR-V 1.%u, which --target-env=vulkan1.%u gives", what,
                     needs->version % 10U,
                     needs->version <= 13   ? 1U
                     : needs->version <= 15 ? 2U
                                            : 3U);
    if (needs->capability)
        spirv_require(encoder, needs->capability);
    if (needs->extension)
        spirv_require_extension(encoder, needs->extension);
}

void
spirv_import(struct encoder *encoder, spirv_id id, const char *instruction_set)
{
    spirv_emit_with_string(encoder, SECTION_IMPORTS, SpvOpExtInstImport, &id, 1, instruction_set);
}

spirv_id
spirv_instruction_set(struct encoder *encoder, const char *name)
{
    if (string_equals(name, "GLSL.std.450"))
        return encoder->standard_instructions;
    union map_value *known =
        map_at(&encoder->ids, atom_of(&encoder->instructions, name), SpvOpExtInstImport);
    if (!known->number) {
        known->number = spirv_new_id(encoder);
        spirv_import(encoder, (spirv_id)known->number, name);
    }
    return (spirv_id)known->number;
}

spirv_id
spirv_non_semantic_set(struct encoder *encoder, const char *name)
{
    if (encoder->options.version < 16)
        spirv_require_extension(encoder, "SPV_KHR_non_semantic_info");
    return spirv_instruction_set(encoder, name);
}

void
spirv_require_target(struct encoder *encoder, bool is_gl, const char *what)
{
    if (encoder->options.is_for_gl != is_gl)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
                     "%s has no '%s'", is_gl ? "Vulkan" : "OpenGL", what);
}
