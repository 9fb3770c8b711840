#include "support/gpu.h"

#include <stdlib.h>

enum { BUFFER_SIZE = 1 << 18, PUSH_SIZE = 128, BINDINGS = 4 };

struct gpu gpu;
static uint32_t memory_type;

/* Lavapipe, unless $TEST_DEVICE has a part of another's name. */
static VkPhysicalDevice
find_device(void)
{
    const char *wanted = getenv("TEST_DEVICE");
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    static VkInstance instance;
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    if (vkCreateInstance(
            &(VkInstanceCreateInfo){TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application},
            NULL, &instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (strstr(properties.deviceName, wanted ? wanted : "llvmpipe"))
            return devices[i];
    }
    if (wanted)
        fail_test("no device has '%s' in its name", wanted);
    fail_test("lavapipe is missing; install the package mesa-vulkan-drivers");
}

/* By number, since the headers may be older than the driver. Each such struct is a row of bools. */
static void *
extension_features(void)
{
    static const VkStructureType types[] = {
        1000150013, /* acceleration structures */
        1000181000, /* shader clock */
        1000201000, /* compute shader derivatives */
        1000234000, /* 64-bit image atomics */
        1000235000, /* quad control */
        1000260000, /* float atomics */
        1000273000, /* and their second extension */
        1000328000, /* mesh shaders */
        1000336000, /* workgroup memory with a layout */
        1000347000, /* ray tracing pipelines */
        1000348013, /* ray queries */
        1000386000, /* their cull masks */
        1000416000, /* subgroup rotate */
        1000434000, /* maximal reconvergence */
        1000481000, /* the positions of hits */
        1000506000, /* cooperative matrices */
        1000544000, /* expect and assume */
        1000564000, /* replicated composites */
        1000593000, /* NVIDIA's cooperative matrices 2 */
    };
    static struct {
        VkBaseOutStructure base;
        VkBool32 features[16];
    } chain[COUNT_OF(types)];
    for (size_t i = 0; i < COUNT_OF(types); i++)
        chain[i].base = (VkBaseOutStructure){types[i], i > 0 ? &chain[i - 1].base : NULL};
    return &chain[COUNT_OF(types) - 1];
}

/* The names of those that concern shaders. */
static const char **
shader_extensions(VkPhysicalDevice physical, uint32_t *count)
{
    uint32_t offered;
    VK(vkEnumerateDeviceExtensionProperties(physical, NULL, &offered, NULL));
    VkExtensionProperties *all = ARENA_ARRAY(&bench->arena, VkExtensionProperties, offered);
    const char **names = ARENA_ARRAY(&bench->arena, const char *, offered);
    VK(vkEnumerateDeviceExtensionProperties(physical, NULL, &offered, all));
    *count = 0;
    for (uint32_t i = 0; i < offered; i++) {
        const char *name = all[i].extensionName;
        if (strstr(name, "_shader") || strstr(name, "cooperative") || strstr(name, "workgroup") ||
            strstr(name, "_ray_") || strstr(name, "acceleration") || strstr(name, "deferred_host"))
            names[(*count)++] = name;
    }
    return names;
}

/* One that the host sees at once, as it does all of lavapipe's. */
static uint32_t
find_memory_type(VkPhysicalDevice physical)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint32_t type = 0;
    while (!(memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        type++;
    return type;
}

static void
create_device(void)
{
    VkPhysicalDevice physical = find_device();
    memory_type = find_memory_type(physical);
    /* All that it has. */
    VkPhysicalDeviceVulkan13Features of_1_3 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                               .pNext = extension_features()};
    VkPhysicalDeviceVulkan12Features of_1_2 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES),
                                               .pNext = &of_1_3};
    VkPhysicalDeviceVulkan11Features of_1_1 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES),
                                               .pNext = &of_1_2};
    VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &of_1_1};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    uint32_t count;
    const char **extensions = shader_extensions(physical, &count);
    VK(vkCreateDevice(physical,
                      &(VkDeviceCreateInfo){TYPE(DEVICE_CREATE_INFO), .pNext = &features,
                                            .enabledExtensionCount = count,
                                            .ppEnabledExtensionNames = extensions,
                                            .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue},
                      NULL, &gpu.device));
    vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
    VkCommandPool pool;
    VK(vkCreateCommandPool(
        gpu.device,
        &(VkCommandPoolCreateInfo){TYPE(COMMAND_POOL_CREATE_INFO),
                                   .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT},
        NULL, &pool));
    VK(vkAllocateCommandBuffers(gpu.device,
                                &(VkCommandBufferAllocateInfo){TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                                               .commandPool = pool,
                                                               .commandBufferCount = 1},
                                &gpu.commands));
}

static VkDeviceMemory
allocate(VkDeviceSize size, void **bytes)
{
    VkDeviceMemory memory;
    VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VK(vkAllocateMemory(gpu.device,
                        &(VkMemoryAllocateInfo){TYPE(MEMORY_ALLOCATE_INFO), .pNext = &flags,
                                                .allocationSize = size,
                                                .memoryTypeIndex = memory_type},
                        NULL, &memory));
    VK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, bytes));
    return memory;
}

struct buffer
gpu_create_buffer(VkBufferUsageFlags usage)
{
    struct buffer buffer;
    VK(vkCreateBuffer(
        gpu.device,
        &(VkBufferCreateInfo){TYPE(BUFFER_CREATE_INFO), .size = BUFFER_SIZE, .usage = usage}, NULL,
        &buffer.handle));
    VK(vkBindBufferMemory(gpu.device, buffer.handle, allocate(BUFFER_SIZE, &buffer.bytes), 0));
    return buffer;
}

void
gpu_begin_commands(void)
{
    VK(vkBeginCommandBuffer(gpu.commands,
                            &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
}

void
gpu_run_commands(void)
{
    VK(vkEndCommandBuffer(gpu.commands));
    VK(vkQueueSubmit(gpu.queue, 1,
                     &(VkSubmitInfo){TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                                     .pCommandBuffers = &gpu.commands},
                     VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(gpu.queue));
}

static struct image
create_image(VkFormat format, VkImageUsageFlags usage)
{
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    struct image image;
    VK(vkCreateImage(gpu.device,
                     &(VkImageCreateInfo){TYPE(IMAGE_CREATE_INFO), .imageType = VK_IMAGE_TYPE_2D,
                                          .format = format,
                                          .extent = {PICTURE_SIZE, PICTURE_SIZE, 1}, .mipLevels = 1,
                                          .arrayLayers = 1, .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .tiling = VK_IMAGE_TILING_LINEAR, .usage = usage},
                     NULL, &image.handle));
    VkMemoryRequirements needs;
    VkSubresourceLayout layout;
    void *bytes;
    vkGetImageMemoryRequirements(gpu.device, image.handle, &needs);
    VK(vkBindImageMemory(gpu.device, image.handle, allocate(needs.size, &bytes), 0));
    vkGetImageSubresourceLayout(gpu.device, image.handle,
                                &(VkImageSubresource){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT},
                                &layout);
    image.bytes = (char *)bytes + layout.offset;
    image.row_size = layout.rowPitch;
    VK(vkCreateImageView(gpu.device,
                         &(VkImageViewCreateInfo){TYPE(IMAGE_VIEW_CREATE_INFO),
                                                  .image = image.handle,
                                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                  .format = format, .subresourceRange = whole},
                         NULL, &image.view));

    gpu_begin_commands();
    vkCmdPipelineBarrier(gpu.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1,
                         &(VkImageMemoryBarrier){TYPE(IMAGE_MEMORY_BARRIER),
                                                 .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                 .image = image.handle, .subresourceRange = whole});
    gpu_run_commands();
    return image;
}

static const VkDescriptorType descriptor_types[BINDINGS] = {
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
};

static void
create_descriptors(void)
{
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, descriptor_types[i], 1, VK_SHADER_STAGE_ALL, NULL};
        sizes[i] = (VkDescriptorPoolSize){descriptor_types[i], 1};
    }
    VkDescriptorPool pool;
    VK(vkCreateDescriptorSetLayout(
        gpu.device,
        &(VkDescriptorSetLayoutCreateInfo){TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                           .bindingCount = BINDINGS, .pBindings = bindings},
        NULL, &gpu.set_layout));
    VK(vkCreatePipelineLayout(
        gpu.device,
        &(VkPipelineLayoutCreateInfo){
            TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1, .pSetLayouts = &gpu.set_layout,
            .pushConstantRangeCount = 1,
            .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, PUSH_SIZE}},
        NULL, &gpu.layout));
    VK(vkCreateDescriptorPool(gpu.device,
                              &(VkDescriptorPoolCreateInfo){TYPE(DESCRIPTOR_POOL_CREATE_INFO),
                                                            .maxSets = 1, .poolSizeCount = BINDINGS,
                                                            .pPoolSizes = sizes},
                              NULL, &pool));
    VK(vkAllocateDescriptorSets(
        gpu.device,
        &(VkDescriptorSetAllocateInfo){TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = pool,
                                       .descriptorSetCount = 1, .pSetLayouts = &gpu.set_layout},
        &gpu.set));
}

static void
write_descriptor(uint32_t binding, const VkDescriptorBufferInfo *buffer,
                 const VkDescriptorImageInfo *image)
{
    vkUpdateDescriptorSets(gpu.device, 1,
                           &(VkWriteDescriptorSet){TYPE(WRITE_DESCRIPTOR_SET), .dstSet = gpu.set,
                                                   .dstBinding = binding, .descriptorCount = 1,
                                                   .descriptorType = descriptor_types[binding],
                                                   .pBufferInfo = buffer, .pImageInfo = image},
                           0, NULL);
}

static void
create_resources(void)
{
    VkSampler sampler;
    VK(vkCreateSampler(gpu.device, &(VkSamplerCreateInfo){TYPE(SAMPLER_CREATE_INFO)}, NULL,
                       &sampler));
    gpu.storage = gpu_create_buffer(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                    VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    gpu.uniforms = gpu_create_buffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    gpu.attributes = gpu_create_buffer(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    gpu.texture = create_image(VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_SAMPLED_BIT);
    gpu.counters = create_image(VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_STORAGE_BIT);
    gpu.target = create_image(VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    for (size_t y = 0; y < PICTURE_SIZE; y++) {
        for (size_t x = 0; x < PICTURE_SIZE; x++) {
            const float texel[] = {(float)x, (float)y, (float)(x + PICTURE_SIZE * y), 1};
            memcpy(gpu.texture.bytes + y * gpu.texture.row_size + x * sizeof texel, texel,
                   sizeof texel);
        }
    }
    write_descriptor(1, &(VkDescriptorBufferInfo){gpu.uniforms.handle, 0, VK_WHOLE_SIZE}, NULL);
    write_descriptor(2, NULL,
                     &(VkDescriptorImageInfo){sampler, gpu.texture.view, VK_IMAGE_LAYOUT_GENERAL});
    write_descriptor(
        3, NULL,
        &(VkDescriptorImageInfo){VK_NULL_HANDLE, gpu.counters.view, VK_IMAGE_LAYOUT_GENERAL});
}

static void
create_framebuffer(void)
{
    VkAttachmentDescription attachment = {.format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments =
                                        &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL}};
    VK(vkCreateRenderPass(gpu.device,
                          &(VkRenderPassCreateInfo){TYPE(RENDER_PASS_CREATE_INFO),
                                                    .attachmentCount = 1,
                                                    .pAttachments = &attachment, .subpassCount = 1,
                                                    .pSubpasses = &subpass},
                          NULL, &gpu.pass));
    VK(vkCreateFramebuffer(
        gpu.device,
        &(VkFramebufferCreateInfo){TYPE(FRAMEBUFFER_CREATE_INFO), .renderPass = gpu.pass,
                                   .attachmentCount = 1, .pAttachments = &gpu.target.view,
                                   .width = PICTURE_SIZE, .height = PICTURE_SIZE, .layers = 1},
        NULL, &gpu.framebuffer));
}

static void
open_device(void)
{
    if (gpu.device)
        return;
    create_device();
    create_descriptors();
    create_resources();
    create_framebuffer();
}

uint64_t
storage_address(void)
{
    open_device();
    return vkGetBufferDeviceAddress(gpu.device,
                                    &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO),
                                                                 .buffer = gpu.storage.handle});
}

void
gpu_prepare(const struct run *run)
{
    open_device();
    if (run->storage)
        memcpy(gpu.storage.bytes, run->storage, run->storage_size);
    if (run->uniforms)
        memcpy(gpu.uniforms.bytes, run->uniforms, run->uniforms_size);
    if (run->attributes)
        memcpy(gpu.attributes.bytes, run->attributes,
               run->attribute_count * sizeof *run->attributes);
    memset(gpu.counters.bytes, 0, PICTURE_SIZE * gpu.counters.row_size);
    write_descriptor(0,
                     &(VkDescriptorBufferInfo){gpu.storage.handle, 0,
                                               run->storage ? run->storage_size : VK_WHOLE_SIZE},
                     NULL);
}

VkPipelineShaderStageCreateInfo
gpu_create_stage(VkShaderStageFlagBits stage, struct code code, const struct run *run)
{
    VkSpecializationMapEntry *entries =
        ARENA_ARRAY(&bench->arena, VkSpecializationMapEntry, run->specialization_count);
    for (uint32_t i = 0; i < run->specialization_count; i++)
        entries[i] =
            (VkSpecializationMapEntry){i, i * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
    VkSpecializationInfo values = {run->specialization_count, entries,
                                   run->specialization_count * sizeof(uint32_t),
                                   run->specializations};
    VkPipelineShaderStageCreateInfo info = {
        TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stage, .pName = "main",
        .pSpecializationInfo = arena_copy(&bench->arena, &values, sizeof values)};
    VK(vkCreateShaderModule(gpu.device,
                            &(VkShaderModuleCreateInfo){TYPE(SHADER_MODULE_CREATE_INFO),
                                                        .codeSize = code.size, .pCode = code.words},
                            NULL, &info.module));
    return info;
}

void
gpu_bind(VkPipelineBindPoint point, VkPipeline pipeline)
{
    gpu_begin_commands();
    vkCmdBindPipeline(gpu.commands, point, pipeline);
    vkCmdBindDescriptorSets(gpu.commands, point, gpu.layout, 0, 1, &gpu.set, 0, NULL);
    vkCmdPushConstants(gpu.commands, gpu.layout, VK_SHADER_STAGE_ALL, 0, PUSH_SIZE,
                       gpu.uniforms.bytes);
}

void
gpu_finish(const struct run *run, VkPipeline pipeline,
           const VkPipelineShaderStageCreateInfo *stages, size_t count)
{
    gpu_run_commands();
    if (run->storage)
        memcpy(run->storage, gpu.storage.bytes, run->storage_size);
    vkDestroyPipeline(gpu.device, pipeline, NULL);
    for (size_t i = 0; i < count; i++)
        vkDestroyShaderModule(gpu.device, stages[i].module, NULL);
}

void
run_compute(struct code code, const struct run *run)
{
    gpu_prepare(run);
    VkComputePipelineCreateInfo info = {
        TYPE(COMPUTE_PIPELINE_CREATE_INFO),
        .stage = gpu_create_stage(VK_SHADER_STAGE_COMPUTE_BIT, code, run), .layout = gpu.layout};
    VkPipeline pipeline;
    VK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    gpu_bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(gpu.commands, MAX(run->workgroups, 1), 1, 1);
    gpu_finish(run, pipeline, &info.stage, 1);
}

static const VkRect2D whole_picture = {{0, 0}, {PICTURE_SIZE, PICTURE_SIZE}};

static VkPipeline
create_graphics_pipeline(const VkPipelineShaderStageCreateInfo *stages, uint32_t count,
                         const struct run *run)
{
    VkVertexInputAttributeDescription *attributes =
        ARENA_ARRAY(&bench->arena, VkVertexInputAttributeDescription, run->attribute_count);
    for (uint32_t i = 0; i < run->attribute_count; i++)
        attributes[i] = (VkVertexInputAttributeDescription){i, 0, VK_FORMAT_R32G32B32A32_SFLOAT,
                                                            i * (uint32_t)sizeof *run->attributes};
    VkGraphicsPipelineCreateInfo info = {
        TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .stageCount = count,
        .pStages = stages,
        .layout = gpu.layout,
        .renderPass = gpu.pass,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), .vertexBindingDescriptionCount = 1,
                .pVertexBindingDescriptions =
                    &(VkVertexInputBindingDescription){.stride = sizeof **run->attributes},
                .vertexAttributeDescriptionCount = run->attribute_count,
                .pVertexAttributeDescriptions = attributes},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                .topology = run->draws_points ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                              : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                .pViewports = &(VkViewport){0, 0, PICTURE_SIZE, PICTURE_SIZE, 0, 1},
                .scissorCount = 1, .pScissors = &whole_picture},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
    };
    VkPipeline pipeline;
    VK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void
draw(const VkPipelineShaderStageCreateInfo *stages, uint32_t count, const struct run *run,
     float pixels[PICTURE_SIZE][PICTURE_SIZE][4])
{
    VkPipeline pipeline = create_graphics_pipeline(stages, count, run);
    gpu_bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBeginRenderPass(gpu.commands,
                         &(VkRenderPassBeginInfo){
                             TYPE(RENDER_PASS_BEGIN_INFO), .renderPass = gpu.pass,
                             .framebuffer = gpu.framebuffer, .renderArea = whole_picture,
                             .clearValueCount = 1,
                             .pClearValues = &(VkClearValue){.color.float32 = {-1, -1, -1, -1}}},
                         VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindVertexBuffers(gpu.commands, 0, 1, &gpu.attributes.handle, &(VkDeviceSize){0});
    if (stages->stage == VK_SHADER_STAGE_VERTEX_BIT)
        vkCmdDraw(gpu.commands, 3, 1, run->first_vertex, run->first_instance);
    else
        EXTENSION(vkCmdDrawMeshTasksEXT)(gpu.commands, MAX(run->workgroups, 1), 1, 1);
    vkCmdEndRenderPass(gpu.commands);
    gpu_finish(run, pipeline, stages, count);
    for (size_t y = 0; y < PICTURE_SIZE; y++)
        memcpy(pixels[y], gpu.target.bytes + y * gpu.target.row_size, sizeof pixels[y]);
}

void
run_graphics(struct code vertex, struct code fragment, const struct run *run,
             float pixels[PICTURE_SIZE][PICTURE_SIZE][4])
{
    gpu_prepare(run);
    const VkPipelineShaderStageCreateInfo stages[] = {
        gpu_create_stage(VK_SHADER_STAGE_VERTEX_BIT, vertex, run),
        gpu_create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment, run)};
    draw(stages, COUNT_OF(stages), run, pixels);
}

void
run_meshes(struct code task, struct code mesh, struct code fragment, const struct run *run,
           float pixels[PICTURE_SIZE][PICTURE_SIZE][4])
{
    gpu_prepare(run);
    const VkPipelineShaderStageCreateInfo stages[] = {
        gpu_create_stage(VK_SHADER_STAGE_TASK_BIT_EXT, task, run),
        gpu_create_stage(VK_SHADER_STAGE_MESH_BIT_EXT, mesh, run),
        gpu_create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment, run)};
    draw(stages, COUNT_OF(stages), run, pixels);
}
