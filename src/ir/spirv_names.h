/*
 * SPIR-V's names for its numbers. Most come from SPIRV-Headers. Those that Debian 12's copy lacks
 * are here, as macros, which cannot clash with the enumerators of a newer copy.
 */
#pragma once

#include <spirv/unified1/spirv.h>

/* SPV_ARM_cooperative_matrix_layouts */
#define SpvCapabilityCooperativeMatrixLayoutsARM 4201
#define SpvCooperativeMatrixLayoutRowBlockedInterleavedARM 4202
#define SpvCooperativeMatrixLayoutColumnBlockedInterleavedARM 4203

/* SPV_ARM_tensors */
#define SpvCapabilityTensorsARM 4174
#define SpvCapabilityStorageTensorArrayDynamicIndexingARM 4175
#define SpvCapabilityStorageTensorArrayNonUniformIndexingARM 4176
#define SpvTensorOperandsNoneARMMask 0x0000
#define SpvTensorOperandsNontemporalARMMask 0x0001
#define SpvTensorOperandsOutOfBoundsValueARMMask 0x0002
#define SpvTensorOperandsMakeElementAvailableARMMask 0x0004
#define SpvTensorOperandsMakeElementVisibleARMMask 0x0008
#define SpvTensorOperandsNonPrivateElementARMMask 0x0010
#define SpvOpTypeTensorARM 4163
#define SpvOpTensorReadARM 4164
#define SpvOpTensorWriteARM 4165
#define SpvOpTensorQuerySizeARM 4166

/* SPV_EXT_descriptor_heap */
#define SpvDecorationArrayStrideIdEXT 5124
#define SpvDecorationOffsetIdEXT 5125
#define SpvBuiltInSamplerHeapEXT 5122
#define SpvBuiltInResourceHeapEXT 5123
#define SpvCapabilityDescriptorHeapEXT 5128
#define SpvOpTypeBufferEXT 5115
#define SpvOpBufferPointerEXT 5119
#define SpvOpUntypedImageTexelPointerEXT 5126
#define SpvOpMemberDecorateIdEXT 5127
#define SpvOpConstantSizeOfEXT 5129

/* SPV_EXT_float8 */
#define SpvCapabilityFloat8EXT 4212
#define SpvCapabilityFloat8CooperativeMatrixEXT 4213
#define SpvFPEncodingFloat8E4M3EXT 4214
#define SpvFPEncodingFloat8E5M2EXT 4215
#define SpvDecorationSaturatedToLargestFloat8NormalConversionEXT 4216

/* SPV_EXT_long_vector */
#define SpvCapabilityLongVectorEXT 5425

/* SPV_EXT_replicated_composites */
#define SpvCapabilityReplicatedCompositesEXT 6024
#define SpvOpConstantCompositeReplicateEXT 4461
#define SpvOpSpecConstantCompositeReplicateEXT 4462
#define SpvOpCompositeConstructReplicateEXT 4463

/* SPV_EXT_shader_64bit_indexing */
#define SpvExecutionModeShader64BitIndexingEXT 5427
#define SpvCapabilityShader64BitIndexingEXT 5426

/* SPV_EXT_shader_invocation_reorder */
#define SpvStorageClassHitObjectAttributeEXT 5411
#define SpvDecorationHitObjectShaderRecordBufferEXT 5389
#define SpvCapabilityShaderInvocationReorderEXT 5388
#define SpvOpHitObjectRecordFromQueryEXT 5304
#define SpvOpHitObjectRecordMissEXT 5305
#define SpvOpHitObjectRecordMissMotionEXT 5306
#define SpvOpHitObjectGetIntersectionTriangleVertexPositionsEXT 5307
#define SpvOpHitObjectGetRayFlagsEXT 5308
#define SpvOpHitObjectSetShaderBindingTableRecordIndexEXT 5309
#define SpvOpHitObjectReorderExecuteShaderEXT 5310
#define SpvOpHitObjectTraceReorderExecuteEXT 5311
#define SpvOpHitObjectTraceMotionReorderExecuteEXT 5312
#define SpvOpTypeHitObjectEXT 5313
#define SpvOpReorderThreadWithHintEXT 5314
#define SpvOpReorderThreadWithHitObjectEXT 5315
#define SpvOpHitObjectTraceRayEXT 5316
#define SpvOpHitObjectTraceRayMotionEXT 5317
#define SpvOpHitObjectRecordEmptyEXT 5318
#define SpvOpHitObjectExecuteShaderEXT 5319
#define SpvOpHitObjectGetCurrentTimeEXT 5320
#define SpvOpHitObjectGetAttributesEXT 5321
#define SpvOpHitObjectGetHitKindEXT 5322
#define SpvOpHitObjectGetPrimitiveIndexEXT 5323
#define SpvOpHitObjectGetGeometryIndexEXT 5324
#define SpvOpHitObjectGetInstanceIdEXT 5325
#define SpvOpHitObjectGetInstanceCustomIndexEXT 5326
#define SpvOpHitObjectGetObjectRayOriginEXT 5327
#define SpvOpHitObjectGetObjectRayDirectionEXT 5328
#define SpvOpHitObjectGetWorldRayDirectionEXT 5329
#define SpvOpHitObjectGetWorldRayOriginEXT 5330
#define SpvOpHitObjectGetObjectToWorldEXT 5331
#define SpvOpHitObjectGetWorldToObjectEXT 5332
#define SpvOpHitObjectGetRayTMaxEXT 5333
#define SpvOpHitObjectGetRayTMinEXT 5347
#define SpvOpHitObjectGetShaderBindingTableRecordIndexEXT 5348
#define SpvOpHitObjectGetShaderRecordBufferHandleEXT 5349
#define SpvOpHitObjectIsEmptyEXT 5350
#define SpvOpHitObjectIsHitEXT 5351
#define SpvOpHitObjectIsMissEXT 5352

/* SPV_EXT_shader_tile_image */
#define SpvCapabilityTileImageColorReadAccessEXT 4166
#define SpvCapabilityTileImageDepthReadAccessEXT 4167
#define SpvCapabilityTileImageStencilReadAccessEXT 4168
#define SpvDimTileImageDataEXT 4173
#define SpvStorageClassTileImageEXT 4172
#define SpvExecutionModeNonCoherentColorAttachmentReadEXT 4169
#define SpvExecutionModeNonCoherentDepthAttachmentReadEXT 4170
#define SpvExecutionModeNonCoherentStencilAttachmentReadEXT 4171
#define SpvOpColorAttachmentReadEXT 4160
#define SpvOpDepthAttachmentReadEXT 4161
#define SpvOpStencilAttachmentReadEXT 4162

/* SPV_KHR_abort */
#define SpvCapabilityAbortKHR 5120
#define SpvOpAbortKHR 5121

/* SPV_KHR_bfloat16 */
#define SpvCapabilityBFloat16TypeKHR 5116
#define SpvCapabilityBFloat16DotProductKHR 5117
#define SpvCapabilityBFloat16CooperativeMatrixKHR 5118
#define SpvFPEncodingBFloat16KHR 0

/* SPV_KHR_compute_shader_derivatives */
#define SpvCapabilityComputeDerivativeGroupQuadsKHR 5288
#define SpvCapabilityComputeDerivativeGroupLinearKHR 5350
#define SpvExecutionModeDerivativeGroupQuadsKHR 5289
#define SpvExecutionModeDerivativeGroupLinearKHR 5290

/* SPV_KHR_constant_data */
#define SpvDecorationUTFEncodedKHR 5145
#define SpvCapabilityConstantDataKHR 5146
#define SpvOpConstantDataKHR 5147
#define SpvOpSpecConstantDataKHR 5148

/* SPV_KHR_cooperative_matrix */
#define SpvCapabilityCooperativeMatrixKHR 6022
#define SpvOpTypeCooperativeMatrixKHR 4456
#define SpvOpCooperativeMatrixLoadKHR 4457
#define SpvOpCooperativeMatrixStoreKHR 4458
#define SpvOpCooperativeMatrixMulAddKHR 4459
#define SpvOpCooperativeMatrixLengthKHR 4460

/* SPV_KHR_maximal_reconvergence */
#define SpvExecutionModeMaximallyReconvergesKHR 6023

/* SPV_KHR_quad_control */
#define SpvCapabilityQuadControlKHR 5087
#define SpvExecutionModeQuadDerivativesKHR 5088
#define SpvExecutionModeRequireFullQuadsKHR 5089
#define SpvOpGroupNonUniformQuadAllKHR 5110
#define SpvOpGroupNonUniformQuadAnyKHR 5111

/* SPV_KHR_ray_tracing_position_fetch */
#define SpvBuiltInHitTriangleVertexPositionsKHR 5335
#define SpvCapabilityRayTracingPositionFetchKHR 5336
#define SpvCapabilityRayQueryPositionFetchKHR 5391
#define SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR 5340

/* SPV_KHR_untyped_pointers */
#define SpvCapabilityUntypedPointersKHR 4473
#define SpvOpTypeUntypedPointerKHR 4417
#define SpvOpUntypedVariableKHR 4418
#define SpvOpUntypedAccessChainKHR 4419
#define SpvOpUntypedInBoundsAccessChainKHR 4420
#define SpvOpUntypedPtrAccessChainKHR 4423
#define SpvOpUntypedInBoundsPtrAccessChainKHR 4424
#define SpvOpUntypedArrayLengthKHR 4425
#define SpvOpUntypedPrefetchKHR 4426
#define SpvOpUntypedGroupAsyncCopyKHR 4434

/* SPV_NV_cluster_acceleration_structure */
#define SpvBuiltInClusterIDNV 5436
#define SpvCapabilityRayTracingClusterAccelerationStructureNV 5437
#define SpvOpRayQueryGetIntersectionClusterIdNV 5345
#define SpvOpHitObjectGetClusterIdNV 5346

/* SPV_NV_cooperative_matrix2 */
#define SpvCapabilityCooperativeMatrixReductionsNV 5430
#define SpvCapabilityCooperativeMatrixConversionsNV 5431
#define SpvCapabilityCooperativeMatrixPerElementOperationsNV 5432
#define SpvCapabilityCooperativeMatrixTensorAddressingNV 5433
#define SpvCapabilityCooperativeMatrixBlockLoadsNV 5434
#define SpvOpCooperativeMatrixConvertNV 5293
#define SpvOpCooperativeMatrixReduceNV 5366
#define SpvOpCooperativeMatrixLoadTensorNV 5367
#define SpvOpCooperativeMatrixStoreTensorNV 5368
#define SpvOpCooperativeMatrixPerElementOpNV 5369
#define SpvOpCooperativeMatrixTransposeNV 5390

/* SPV_NV_cooperative_vector */
#define SpvCapabilityCooperativeVectorNV 5394
#define SpvCapabilityCooperativeVectorTrainingNV 5435
#define SpvOpTypeVectorIdEXT 5288
#define SpvOpCooperativeVectorMatrixMulNV 5289
#define SpvOpCooperativeVectorOuterProductAccumulateNV 5290
#define SpvOpCooperativeVectorReduceSumAccumulateNV 5291
#define SpvOpCooperativeVectorMatrixMulAddNV 5292
#define SpvOpCooperativeVectorLoadNV 5302
#define SpvOpCooperativeVectorStoreNV 5303

/* SPV_NV_displacement_micromap */
#define SpvBuiltInHitMicroTriangleVertexPositionsNV 5337
#define SpvBuiltInHitMicroTriangleVertexBarycentricsNV 5344
#define SpvBuiltInHitKindFrontFacingMicroTriangleNV 5405
#define SpvBuiltInHitKindBackFacingMicroTriangleNV 5406
#define SpvCapabilityDisplacementMicromapNV 5380
#define SpvCapabilityRayTracingDisplacementMicromapNV 5409
#define SpvOpFetchMicroTriangleVertexPositionNV 5300
#define SpvOpFetchMicroTriangleVertexBarycentricNV 5301

/* SPV_NV_linear_swept_spheres */
#define SpvBuiltInHitIsSphereNV 5359
#define SpvBuiltInHitIsLSSNV 5360
#define SpvBuiltInHitSpherePositionNV 5361
#define SpvBuiltInHitLSSPositionsNV 5396
#define SpvBuiltInHitSphereRadiusNV 5420
#define SpvBuiltInHitLSSRadiiNV 5421
#define SpvCapabilityRayTracingSpheresGeometryNV 5418
#define SpvCapabilityRayTracingLinearSweptSpheresGeometryNV 5419
#define SpvOpRayQueryGetIntersectionSpherePositionNV 5427
#define SpvOpRayQueryGetIntersectionSphereRadiusNV 5428
#define SpvOpRayQueryGetIntersectionLSSPositionsNV 5429
#define SpvOpRayQueryGetIntersectionLSSRadiiNV 5430
#define SpvOpRayQueryGetIntersectionLSSHitValueNV 5431
#define SpvOpHitObjectGetSpherePositionNV 5432
#define SpvOpHitObjectGetSphereRadiusNV 5433
#define SpvOpHitObjectGetLSSPositionsNV 5434
#define SpvOpHitObjectGetLSSRadiiNV 5435
#define SpvOpHitObjectIsSphereHitNV 5436
#define SpvOpHitObjectIsLSSHitNV 5437
#define SpvOpRayQueryIsSphereHitNV 5438
#define SpvOpRayQueryIsLSSHitNV 5439

/* SPV_NV_push_constant_bank */
#define SpvDecorationMemberOffsetNV 5358
#define SpvDecorationBankNV 5397
#define SpvCapabilityPushConstantBanksNV 5423

/* SPV_NV_shader_atomic_fp16_vector */
#define SpvCapabilityAtomicFloat16VectorNV 5404

/* SPV_NV_tensor_addressing */
#define SpvCapabilityTensorAddressingNV 5439
#define SpvOpTypeTensorLayoutNV 5370
#define SpvOpTypeTensorViewNV 5371
#define SpvOpCreateTensorLayoutNV 5372
#define SpvOpTensorLayoutSetDimensionNV 5373
#define SpvOpTensorLayoutSetStrideNV 5374
#define SpvOpTensorLayoutSliceNV 5375
#define SpvOpTensorLayoutSetClampValueNV 5376
#define SpvOpTensorLayoutSetBlockSizeNV 5384
#define SpvOpCreateTensorViewNV 5377
#define SpvOpTensorViewSetDimensionNV 5378
#define SpvOpTensorViewSetStrideNV 5379
#define SpvOpTensorViewSetClipNV 5382

/* SPV_QCOM_cooperative_matrix_conversion */
#define SpvCapabilityCooperativeMatrixConversionQCOM 4496
#define SpvOpBitCastArrayQCOM 4497
#define SpvOpCompositeConstructCoopMatQCOM 4540
#define SpvOpCompositeExtractCoopMatQCOM 4541
#define SpvOpExtractSubArrayQCOM 4542

/* SPV_QCOM_image_processing */
#define SpvDecorationWeightTextureQCOM 4487
#define SpvDecorationBlockMatchTextureQCOM 4488
#define SpvCapabilityTextureSampleWeightedQCOM 4484
#define SpvCapabilityTextureBoxFilterQCOM 4485
#define SpvCapabilityTextureBlockMatchQCOM 4486
#define SpvOpImageSampleWeightedQCOM 4480
#define SpvOpImageBoxFilterQCOM 4481
#define SpvOpImageBlockMatchSSDQCOM 4482
#define SpvOpImageBlockMatchSADQCOM 4483

/* SPV_QCOM_image_processing2 */
#define SpvDecorationBlockMatchSamplerQCOM 4499
#define SpvCapabilityTextureBlockMatch2QCOM 4498
#define SpvOpImageBlockMatchWindowSSDQCOM 4500
#define SpvOpImageBlockMatchWindowSADQCOM 4501
#define SpvOpImageBlockMatchGatherSSDQCOM 4502
#define SpvOpImageBlockMatchGatherSADQCOM 4503

/* SPV_QCOM_tile_shading */
#define SpvExecutionModeNonCoherentTileAttachmentReadQCOM 4489
#define SpvExecutionModeTileShadingRateQCOM 4490
#define SpvStorageClassTileAttachmentQCOM 4491
#define SpvBuiltInTileOffsetQCOM 4492
#define SpvBuiltInTileDimensionQCOM 4493
#define SpvBuiltInTileApronSizeQCOM 4494
#define SpvCapabilityTileShadingQCOM 4495

/* ---- These have only their specifications so far. */

/* SPV_EXT_ocp_microscaling_types */
#define SpvCapabilityFloat6EXT 4228
#define SpvCapabilityFloat4EXT 4229
#define SpvCapabilityFloat8UnsignedE8M0EXT 4230
#define SpvCapabilityMXInt8EXT 4231
#define SpvCapabilityBitcastExtractEXT 4232
#define SpvFPEncodingFloat6E2M3EXT 4223
#define SpvFPEncodingFloat6E3M2EXT 4224
#define SpvFPEncodingFloat4E2M1EXT 4225
#define SpvFPEncodingFloat8UnsignedE8M0EXT 4226
#define SpvFPEncodingMXInt8EXT 4227
#define SpvOpBitcastExtractEXT 4195

/* SPV_KHR_opacity_micromap */
#define SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR 6032
#define SpvExecutionModeOpacityMicromapIdKHR 6031

/* SPV_NV_cooperative_matrix_decode_vector */
#define SpvCapabilityCooperativeMatrixDecodeVectorNV 5447

/* SPV_EXT_split_barrier */
#define SpvCapabilitySplitBarrierEXT 6141
#define SpvOpControlBarrierArriveEXT 6142
#define SpvOpControlBarrierWaitEXT 6143

/* SPV_QCOM_image_processing3 */
#define SpvCapabilityImageGatherLinearQCOM 4543
#define SpvCapabilityImageGatherExtendedModesQCOM 4544
#define SpvOpImageGatherQCOM 4545

/* SPV_QCOM_multiple_wait_queues */
#define SpvCapabilityMultipleWaitQueuesQCOM 4539
#define SpvLoopControlMultipleWaitQueuesQCOMMask 0x10000000
