/* What device.c shares with tracer.c, and with the benchmark of kernels. */
#pragma once

#include "support/device.h"

#include <vulkan/vulkan.h>

#define VK(call) assert_int_equal(call, VK_SUCCESS)
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
/* A function of an extension, which the loader does not export. */
#define EXTENSION(name) ((PFN_##name)vkGetDeviceProcAddr(gpu.device, #name))

struct buffer {
    VkBuffer handle;
    void *bytes;
};

/* Linear, so that the test can read and write its texels directly. */
struct image {
    VkImage handle;
    VkImageView view;
    char *bytes;
    size_t row_size;
};

/* Made on first use, and kept until the program ends. */
extern struct gpu {
    VkDevice device;
    VkQueue queue;
    VkCommandBuffer commands;
    struct buffer storage, uniforms, attributes;
    struct image texture, counters, target;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
} gpu;

struct buffer gpu_create_buffer(VkBufferUsageFlags usage);
void gpu_begin_commands(void);
void gpu_run_commands(void);
/* Opens the device, and fills the resources. */
void gpu_prepare(const struct run *run);
VkPipelineShaderStageCreateInfo gpu_create_stage(VkShaderStageFlagBits stage, struct code code,
                                                 const struct run *run);
/* Begins the commands, with the pipeline and all resources. */
void gpu_bind(VkPipelineBindPoint point, VkPipeline pipeline);
/* Runs the commands, reads the storage back, and destroys the pipeline and its stages. */
void gpu_finish(const struct run *run, VkPipeline pipeline,
                const VkPipelineShaderStageCreateInfo *stages, size_t count);
