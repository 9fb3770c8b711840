#include "support/tracer.h"

#include "support/gpu.h"

enum { GROUPS = 5, RECORD_SIZE = 64, HANDLE_SIZE = 32 };

static struct {
    VkAccelerationStructureKHR top;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    struct buffer records;
} scene;

static VkDeviceAddress
address_of(struct buffer buffer)
{
    return vkGetBufferDeviceAddress(
        gpu.device,
        &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO), .buffer = buffer.handle});
}

static struct buffer
buffer_for(VkBufferUsageFlags usage)
{
    return gpu_create_buffer(usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
}

static VkDeviceOrHostAddressConstKHR
upload(const void *data, size_t size)
{
    struct buffer buffer =
        buffer_for(VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR);
    memcpy(buffer.bytes, data, size);
    return (VkDeviceOrHostAddressConstKHR){address_of(buffer)};
}

static VkAccelerationStructureKHR
build(VkGeometryTypeKHR kind, VkAccelerationStructureGeometryDataKHR data, uint32_t count)
{
    const VkAccelerationStructureGeometryKHR geometry = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR),
                                                         .geometryType = kind, .geometry = data};
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR),
        .type = kind == VK_GEOMETRY_TYPE_INSTANCES_KHR
                    ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                    : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = 0x800, /* its positions can be fetched */
        .geometryCount = 1,
        .pGeometries = &geometry,
        .scratchData = {address_of(buffer_for(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT))}};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR)};
    EXTENSION(vkGetAccelerationStructureBuildSizesKHR)
    (gpu.device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    const VkAccelerationStructureCreateInfoKHR room = {
        TYPE(ACCELERATION_STRUCTURE_CREATE_INFO_KHR), .type = info.type,
        .size = sizes.accelerationStructureSize,
        .buffer = buffer_for(VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR).handle};
    VK(EXTENSION(vkCreateAccelerationStructureKHR)(gpu.device, &room, NULL,
                                                   &info.dstAccelerationStructure));
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    gpu_begin_commands();
    EXTENSION(vkCmdBuildAccelerationStructuresKHR)(gpu.commands, 1, &info, &range);
    gpu_run_commands();
    return info.dstAccelerationStructure;
}

static VkDeviceAddress
address_of_structure(VkAccelerationStructureKHR structure)
{
    const VkAccelerationStructureDeviceAddressInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR), .accelerationStructure = structure};
    return EXTENSION(vkGetAccelerationStructureDeviceAddressKHR)(gpu.device, &info);
}

static VkAccelerationStructureInstanceKHR
instance_of(VkAccelerationStructureKHR structure, unsigned number, float distance)
{
    return (VkAccelerationStructureInstanceKHR){
        .transform.matrix = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, distance}},
        .instanceCustomIndex = number ? 9 : 7,
        .mask = number ? 2 : 1,
        .instanceShaderBindingTableRecordOffset = number & 1,
        .accelerationStructureReference = address_of_structure(structure)};
}

static void
build_scene(void)
{
    static const float corners[][3] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0},
                                       {0, 0, 1}, {4, 0, 1}, {0, 4, 1}};
    static const VkAabbPositionsKHR box = {0, 0, 0, 4, 4, 1};
    const VkAccelerationStructureGeometryDataKHR triangles = {
        .triangles = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR),
                      .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                      .vertexData = upload(corners, sizeof corners),
                      .vertexStride = sizeof *corners, .maxVertex = COUNT_OF(corners) - 1,
                      .indexType = VK_INDEX_TYPE_NONE_KHR}};
    const VkAccelerationStructureGeometryDataKHR boxes = {
        .aabbs = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR),
                  .data = upload(&box, sizeof box), .stride = sizeof box}};
    const VkAccelerationStructureInstanceKHR instances[] = {
        instance_of(build(VK_GEOMETRY_TYPE_TRIANGLES_KHR, triangles, 2), 0, 2),
        instance_of(build(VK_GEOMETRY_TYPE_AABBS_KHR, boxes, 1), 1, 5)};
    const VkAccelerationStructureGeometryDataKHR both = {
        .instances = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR),
                      .data = upload(instances, sizeof instances)}};
    scene.top = build(VK_GEOMETRY_TYPE_INSTANCES_KHR, both, COUNT_OF(instances));
}

static void
describe_scene(void)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    const VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_ALL, NULL};
    VkDescriptorSetLayout layouts[2] = {gpu.set_layout};
    VkDescriptorPool pool;
    VK(vkCreateDescriptorSetLayout(
        gpu.device,
        &(VkDescriptorSetLayoutCreateInfo){TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                           .bindingCount = 1, .pBindings = &binding},
        NULL, &layouts[1]));
    VK(vkCreatePipelineLayout(gpu.device,
                              &(VkPipelineLayoutCreateInfo){TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                                            .setLayoutCount = 2,
                                                            .pSetLayouts = layouts},
                              NULL, &scene.layout));
    VK(vkCreateDescriptorPool(
        gpu.device,
        &(VkDescriptorPoolCreateInfo){TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                      .poolSizeCount = 1,
                                      .pPoolSizes = &(VkDescriptorPoolSize){type, 1}},
        NULL, &pool));
    VK(vkAllocateDescriptorSets(
        gpu.device,
        &(VkDescriptorSetAllocateInfo){TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = pool,
                                       .descriptorSetCount = 1, .pSetLayouts = &layouts[1]},
        &scene.set));
    const VkWriteDescriptorSetAccelerationStructureKHR top = {
        TYPE(WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR), .accelerationStructureCount = 1,
        .pAccelerationStructures = &scene.top};
    vkUpdateDescriptorSets(gpu.device, 1,
                           &(VkWriteDescriptorSet){TYPE(WRITE_DESCRIPTOR_SET), .pNext = &top,
                                                   .dstSet = scene.set, .descriptorCount = 1,
                                                   .descriptorType = type},
                           0, NULL);
}

static void
prepare(const struct run *run)
{
    gpu_prepare(run);
    if (scene.top)
        return;
    build_scene();
    describe_scene();
    scene.records = buffer_for(VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR);
}

static void
bind(VkPipelineBindPoint point, VkPipeline pipeline)
{
    gpu_begin_commands();
    vkCmdBindPipeline(gpu.commands, point, pipeline);
    vkCmdBindDescriptorSets(gpu.commands, point, scene.layout, 0, 2,
                            (VkDescriptorSet[]){gpu.set, scene.set}, 0, NULL);
}

uint64_t
scene_address(void)
{
    prepare(&(struct run){0});
    return address_of_structure(scene.top);
}

void
run_queries(struct code compute, const struct run *run)
{
    prepare(run);
    VkComputePipelineCreateInfo info = {
        TYPE(COMPUTE_PIPELINE_CREATE_INFO),
        .stage = gpu_create_stage(VK_SHADER_STAGE_COMPUTE_BIT, compute, run),
        .layout = scene.layout};
    VkPipeline pipeline;
    VK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(gpu.commands, 1, 1, 1);
    gpu_finish(run, pipeline, &info.stage, 1);
}

static VkPipeline
create_pipeline(const VkPipelineShaderStageCreateInfo stages[ROLES])
{
    const uint32_t none = VK_SHADER_UNUSED_KHR;
    VkRayTracingShaderGroupCreateInfoKHR groups[GROUPS];
    for (uint32_t i = 0; i < GROUPS; i++) {
        bool is_hit = i >= CLOSEST_HIT, is_box = i > CLOSEST_HIT;
        groups[i] = (VkRayTracingShaderGroupCreateInfoKHR){
            TYPE(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR),
            .type = is_box   ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                    : is_hit ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                             : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
            .generalShader = is_hit ? none : i,
            .closestHitShader = is_hit ? CLOSEST_HIT : none,
            .anyHitShader = is_hit ? ANY_HIT : none,
            .intersectionShader = is_box ? INTERSECTION : none};
    }
    const VkRayTracingPipelineCreateInfoKHR info = {TYPE(RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
                                                    .stageCount = ROLES,
                                                    .pStages = stages,
                                                    .groupCount = GROUPS,
                                                    .pGroups = groups,
                                                    .maxPipelineRayRecursionDepth = 2,
                                                    .layout = scene.layout};
    VkPipeline pipeline;
    VK(EXTENSION(vkCreateRayTracingPipelinesKHR)(gpu.device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1,
                                                 &info, NULL, &pipeline));
    return pipeline;
}

static void
write_records(VkPipeline pipeline)
{
    for (uint32_t group = 0; group < GROUPS; group++) {
        char *record = (char *)scene.records.bytes + (size_t)group * RECORD_SIZE;
        VK(EXTENSION(vkGetRayTracingShaderGroupHandlesKHR)(gpu.device, pipeline, group, 1,
                                                           HANDLE_SIZE, record));
        memcpy(record + HANDLE_SIZE, &(uint32_t){100 + group}, sizeof(uint32_t));
    }
}

static VkStridedDeviceAddressRegionKHR
records_of(enum ray_role first, VkDeviceSize count)
{
    return (VkStridedDeviceAddressRegionKHR){address_of(scene.records) +
                                                 (VkDeviceSize)first * RECORD_SIZE,
                                             RECORD_SIZE, count * RECORD_SIZE};
}

void
run_rays(const struct code codes[ROLES], const struct run *run)
{
    static const VkShaderStageFlagBits bits[ROLES] = {
        VK_SHADER_STAGE_RAYGEN_BIT_KHR,   VK_SHADER_STAGE_MISS_BIT_KHR,
        VK_SHADER_STAGE_CALLABLE_BIT_KHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
        VK_SHADER_STAGE_ANY_HIT_BIT_KHR,  VK_SHADER_STAGE_INTERSECTION_BIT_KHR};
    prepare(run);
    VkPipelineShaderStageCreateInfo stages[ROLES];
    for (enum ray_role role = 0; role < ROLES; role++)
        stages[role] = gpu_create_stage(bits[role], codes[role], run);
    VkPipeline pipeline = create_pipeline(stages);
    write_records(pipeline);
    bind(VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
    const VkStridedDeviceAddressRegionKHR tables[] = {
        records_of(RAY_GENERATION, 1), records_of(MISS, 1), records_of(CLOSEST_HIT, 2),
        records_of(CALLABLE, 1)};
    EXTENSION(vkCmdTraceRaysKHR)
    (gpu.commands, &tables[0], &tables[1], &tables[2], &tables[3], 1, 1, 1);
    gpu_finish(run, pipeline, stages, ROLES);
}
