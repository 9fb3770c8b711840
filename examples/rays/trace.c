/*
 * A small ray tracer. It compiles a compute shader with libglir, runs it on the first Vulkan device
 * that has ray queries, and writes the picture.
 *
 *     cc trace.c $(pkg-config --cflags --libs glir vulkan) -o trace
 *     ./trace spheres.comp >spheres.ppm
 */
#include <glir/glir.h>
#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) require((call) == VK_SUCCESS, #call)
#define EXTENSION(name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

enum { WIDTH = 720, HEIGHT = 288, WORKGROUP = 8, SPHERES = 6 };

/* The centre, and the radius. */
static const float spheres[SPHERES][4] = {{0, 1.1F, 1, 1.1F},       {-2.3F, 0.7F, 0, 0.7F},
                                          {2.2F, 0.8F, 0.3F, 0.8F}, {-0.9F, 0.4F, -1.2F, 0.4F},
                                          {1, 0.3F, -1.4F, 0.3F},   {-4.9F, 0.9F, 3, 0.9F}};

static VkDevice device;
static VkPhysicalDevice physical;
static VkCommandBuffer commands;

struct buffer {
    VkBuffer handle;
    VkDeviceAddress address;
    void *bytes;
};

static void
require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "trace: this failed: %s\n", what);
    exit(1);
}

/* To stay short, this takes the first queue family to be one that can compute. */
static bool
try_device(void)
{
    static const char *const extensions[] = {"VK_KHR_acceleration_structure",
                                             "VK_KHR_deferred_host_operations", "VK_KHR_ray_query"};
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {TYPE(PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR),
                                                   .rayQuery = true};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
        TYPE(PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR), .pNext = &queries,
        .accelerationStructure = true};
    VkPhysicalDeviceVulkan12Features features = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES),
                                                 .pNext = &structures, .bufferDeviceAddress = true};
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO),   .pNext = &features,
                               .queueCreateInfoCount = 1,  .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = 3, .ppEnabledExtensionNames = extensions};
    return vkCreateDevice(physical, &info, NULL, &device) == VK_SUCCESS;
}

static void
open_device(void)
{
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_2};
    VkInstance instance;
    VkPhysicalDevice all[16];
    uint32_t count = 16, next = 0;
    CHECK(vkCreateInstance(
        &(VkInstanceCreateInfo){TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application}, NULL,
        &instance));
    CHECK(vkEnumeratePhysicalDevices(instance, &count, all));
    do {
        require(next < count, "finding a device that has ray queries");
        physical = all[next++];
    } while (!try_device());

    VkCommandPool pool;
    CHECK(vkCreateCommandPool(device, &(VkCommandPoolCreateInfo){TYPE(COMMAND_POOL_CREATE_INFO)},
                              NULL, &pool));
    CHECK(vkAllocateCommandBuffers(
        device,
        &(VkCommandBufferAllocateInfo){TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandPool = pool,
                                       .commandBufferCount = 1},
        &commands));
    CHECK(vkBeginCommandBuffer(commands,
                               &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
}

static uint32_t
memory_that_the_host_sees(uint32_t allowed)
{
    const VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    for (uint32_t type = 0;; type++) {
        require(type < memory.memoryTypeCount, "finding memory that the host sees");
        if (allowed >> type & 1 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
            return type;
    }
}

/* `data` may be NULL. */
static struct buffer
create_buffer(const void *data, size_t size)
{
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    struct buffer buffer;
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    CHECK(vkCreateBuffer(
        device, &(VkBufferCreateInfo){TYPE(BUFFER_CREATE_INFO), .size = size, .usage = usage}, NULL,
        &buffer.handle));
    vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
    VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {
        TYPE(MEMORY_ALLOCATE_INFO), .pNext = &flags, .allocationSize = needs.size,
        .memoryTypeIndex = memory_that_the_host_sees(needs.memoryTypeBits)};
    CHECK(vkAllocateMemory(device, &info, NULL, &memory));
    CHECK(vkBindBufferMemory(device, buffer.handle, memory, 0));
    CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
    buffer.address = vkGetBufferDeviceAddress(
        device,
        &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO), .buffer = buffer.handle});
    if (data)
        memcpy(buffer.bytes, data, size);
    return buffer;
}

static void
wait_for_writes(void)
{
    VkMemoryBarrier barrier = {TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

static VkDeviceAddress
build(VkAccelerationStructureTypeKHR level, VkAccelerationStructureGeometryKHR geometry,
      uint32_t count)
{
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR), .type = level, .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR)};
    EXTENSION(vkGetAccelerationStructureBuildSizesKHR)
    (device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    VkAccelerationStructureCreateInfoKHR room = {
        TYPE(ACCELERATION_STRUCTURE_CREATE_INFO_KHR), .type = level,
        .size = sizes.accelerationStructureSize,
        .buffer = create_buffer(NULL, sizes.accelerationStructureSize).handle};
    CHECK(EXTENSION(vkCreateAccelerationStructureKHR)(device, &room, NULL,
                                                      &info.dstAccelerationStructure));
    info.scratchData.deviceAddress = create_buffer(NULL, sizes.buildScratchSize).address;
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    EXTENSION(vkCmdBuildAccelerationStructuresKHR)(commands, 1, &info, &range);
    wait_for_writes();
    VkAccelerationStructureDeviceAddressInfoKHR built = {
        TYPE(ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR),
        .accelerationStructure = info.dstAccelerationStructure};
    return EXTENSION(vkGetAccelerationStructureDeviceAddressKHR)(device, &built);
}

static VkDeviceAddress
build_scene(void)
{
    VkAabbPositionsKHR boxes[SPHERES];
    for (int i = 0; i < SPHERES; i++) {
        const float *centre = spheres[i], radius = spheres[i][3];
        boxes[i] = (VkAabbPositionsKHR){centre[0] - radius, centre[1] - radius, centre[2] - radius,
                                        centre[0] + radius, centre[1] + radius, centre[2] + radius};
    }
    VkAccelerationStructureGeometryKHR bottom = {
        TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR), .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR),
                           .data = {create_buffer(boxes, sizeof boxes).address},
                           .stride = sizeof *boxes}};
    VkAccelerationStructureInstanceKHR instance = {
        .transform.matrix = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
        .mask = 0xff,
        .accelerationStructureReference =
            build(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, bottom, SPHERES)};
    VkAccelerationStructureGeometryKHR top = {
        TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR), .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR),
                               .data = {create_buffer(&instance, sizeof instance).address}}};
    return build(VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, top, 1);
}

static VkShaderModule
compile(const char *path)
{
    static char source[1 << 16];
    FILE *file = fopen(path, "rb");
    require(file, "opening the shader");
    size_t size = fread(source, 1, sizeof source, file);
    require(feof(file), "reading all of the shader");
    fclose(file);

    glir_context *context = glir_context_create();
    require(context, "glir_context_create()");
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    glir_set_option(context, GLIR_OPTION_OPTIMIZE, true);
    glir_result *result = glir_compile(context, GLIR_STAGE_COMPUTE, path, source, size);
    require(result, "glir_compile()");
    fputs(glir_result_log(result), stderr);
    require(glir_result_status(result) == GLIR_STATUS_SUCCESS, "compiling the shader");
    VkShaderModule module;
    CHECK(vkCreateShaderModule(device,
                               &(VkShaderModuleCreateInfo){TYPE(SHADER_MODULE_CREATE_INFO),
                                                           .codeSize = glir_result_size(result),
                                                           .pCode = glir_result_data(result)},
                               NULL, &module));
    glir_context_destroy(context);
    return module;
}

static void
render(VkShaderModule module, struct buffer picture)
{
    const VkDeviceAddress job[] = {build_scene(), create_buffer(spheres, sizeof spheres).address,
                                   picture.address};
    const VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof job};
    VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                        .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                  .module = module, .pName = "main"}};
    VkPipeline pipeline;
    VkQueue queue;
    CHECK(vkCreatePipelineLayout(device,
                                 &(VkPipelineLayoutCreateInfo){TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                                               .pushConstantRangeCount = 1,
                                                               .pPushConstantRanges = &range},
                                 NULL, &info.layout));
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdPushConstants(commands, info.layout, range.stageFlags, 0, sizeof job, job);
    vkCmdDispatch(commands, WIDTH / WORKGROUP, HEIGHT / WORKGROUP, 1);
    wait_for_writes();
    CHECK(vkEndCommandBuffer(commands));
    vkGetDeviceQueue(device, 0, 0, &queue);
    CHECK(vkQueueSubmit(
        queue, 1,
        &(VkSubmitInfo){TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &commands},
        VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
}

int
main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: trace SHADER >PICTURE.ppm\n", stderr);
        return 2;
    }
    open_device();
    struct buffer picture = create_buffer(NULL, sizeof(uint32_t[HEIGHT][WIDTH]));
    render(compile(arguments[1]), picture);
    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        fwrite((const uint32_t *)picture.bytes + i, 1, 3, stdout);
    require(fflush(stdout) == 0 && !ferror(stdout), "writing the picture");
    return 0;
}
