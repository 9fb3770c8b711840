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

/* SPV_EXT_float8 */
#define SpvCapabilityFloat8EXT 4212
#define SpvCapabilityFloat8CooperativeMatrixEXT 4213
#define SpvFPEncodingFloat8E4M3EXT 4214
#define SpvFPEncodingFloat8E5M2EXT 4215
#define SpvDecorationSaturatedToLargestFloat8NormalConversionEXT 4216

/* SPV_EXT_replicated_composites */
#define SpvCapabilityReplicatedCompositesEXT 6024
#define SpvOpConstantCompositeReplicateEXT 4461
#define SpvOpSpecConstantCompositeReplicateEXT 4462
#define SpvOpCompositeConstructReplicateEXT 4463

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

/* ---- These have only their specifications so far. */

/* SPV_EXT_ocp_microscaling_types */
#define SpvCapabilityFloat4EXT 4229
#define SpvCapabilityBitcastExtractEXT 4232
#define SpvFPEncodingFloat4E2M1EXT 4225
#define SpvOpBitcastExtractEXT 4195

/* SPV_NV_cooperative_matrix_decode_vector */
#define SpvCapabilityCooperativeMatrixDecodeVectorNV 5447
