/* Source for GL_ARB_gl_spirv has the extensions that glslc gives it, which no GL driver need have.
 */
#include "support/support.h"

/* clang-format off */

#define TYPES "#version 450\n" ENABLE(EXT_shader_explicit_arithmetic_types)

static void
read_as_glslc(void)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL_SPIRV);
}

TEST(a_loose_uniform_can_be_small)
{
    static const char source[] = TYPES IR(
        layout(location = 3) uniform f16vec2 h = f16vec2(1.5, 2);
        layout(location = 0) out vec2 color;
        void main() { color = h * float(bitCount(int8_t(h.x))); });
    read_as_glslc();
    assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "spv1.0"),
                 "Capability Float16|Capability Int8|%h Location 3|%half 0x1.8p+0");
}

TEST(an_array_of_resources_can_be_sized_at_run_time)
{
    static const char source[] = "#version 450\n" ENABLE(EXT_nonuniform_qualifier) IR(
        layout(binding = 0) uniform sampler2D all[];
        layout(location = 0) flat in int i; layout(location = 0) out vec4 color;
        void main() { color = texture(all[nonuniformEXT(i)], vec2(0)); });
    read_as_glslc();
    assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "spv1.0"),
                 "OpTypeRuntimeArray|SampledImageArrayNonUniformIndexing");
}

TEST(small_varyings_are_not_packed_with_crowded_ones)
{
    read_as_glslc();
    const glir_result *result = link_well(program_from(
        "@vert 450\n" ENABLE(EXT_shader_explicit_arithmetic_types) IR(
            out float many[40]; out float16_t small;
            void main() { many[gl_VertexID] = 1.0; small = 2.0hf; })
        "\n@frag 450\n" ENABLE(EXT_shader_explicit_arithmetic_types) IR(
            in float many[40]; in float16_t small; out float color;
            void main() { color = many[int(small)]; })));
    assert_parts(assembly_of(result, GLIR_STAGE_FRAGMENT, "spv1.0"),
                 "%gl_Packed0 Location|%small Location");
}

TEST(some_of_what_they_bring_is_only_for_vulkan)
{
    static const char *const refused[] = {
        "#version 450\n" ENABLE(EXT_buffer_reference) "layout(buffer_reference) buffer B { int i; };",
        "#version 450\n" ENABLE(EXT_scalar_block_layout) "layout(scalar) uniform B { int i; };",
        "#version 450\n" ENABLE(EXT_shader_tile_image) "tileImageEXT attachmentEXT color;",
    };
    read_as_glslc();
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(diagnostics_of(compile(GLIR_STAGE_FRAGMENT, refused[i])),
                        "only a part of GLSL for Vulkan");
    compile_well(GLIR_STAGE_FRAGMENT, "#version 450\n" ENABLE(EXT_scalar_block_layout)
                 "layout(std430, binding = 0) uniform B { float f[2]; }; void main() {}");
}

TEST(other_source_for_gl_has_none_of_them)
{
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, TYPES)), "only in source for SPIR-V");
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, GLSL(float f = 1.0hf;))),
                    "or for --target-env=opengl with no --source=");
    read_as_glslc();
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX,
                        "#version 150\n" ENABLE(EXT_shader_explicit_arithmetic_types))),
                    "in this version or profile");
}

RUN_TESTS(FOR_GL(a_loose_uniform_can_be_small),
          FOR_GL(an_array_of_resources_can_be_sized_at_run_time),
          FOR_GL(small_varyings_are_not_packed_with_crowded_ones),
          FOR_GL(some_of_what_they_bring_is_only_for_vulkan),
          FOR_GL(other_source_for_gl_has_none_of_them))
