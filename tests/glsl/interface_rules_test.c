/* The rules of the extensions that bring built-in variables, layouts and kinds of texture. */
#include "support/rules.h"

#define PLUS(extension) "450\n" ENABLE(extension)
#define ES(version, extension) #version " es\n" ENABLE(extension) "precision highp float;\n"
#define CORNERS(source, message)                                     \
    {                                                                \
        FRAG, PLUS(EXT_fragment_shader_barycentric), source, message \
    }
#define TILES(source, message)                             \
    {                                                      \
        FRAG, PLUS(EXT_shader_tile_image), source, message \
    }
#define LOOKUP(stage, version, sampler, call, message)                                       \
    {                                                                                        \
        stage, version,                                                                      \
            "layout(binding = 0) uniform " #sampler " s; vec4 v; void main() { " call "; }", \
            message                                                                          \
    }
#define YUV(source, message)                           \
    {                                                  \
        FRAG, ES(300, EXT_YUV_target), source, message \
    }
#define BINDLESS(stage, source, message)                   \
    {                                                      \
        stage, PLUS(ARB_bindless_texture), source, message \
    }

/* clang-format off */
RULES(stages_and_layouts, "error",
      {FRAG, "450", "int i = $gl_ShadingRateFlag2VerticalPixelsEXT;", "GL_EXT_fragment_shading_rate"},
      {VERT, PLUS(EXT_fragment_invocation_density), "void main() { $gl_FragSizeEXT; }", "fragment shader"},
      {VERT, PLUS(OVR_multiview), "layout(num_views = $0) in;", "from 1"},
      {VERT, PLUS(OVR_multiview), "layout(num_views = 2) in; layout($num_views = 3) in;", "contradicts"},
      {COMP, PLUS(EXT_shader_quad_control), "layout($full_quads) in;", "fragment shader"},
      {COMP, "450", "void main() { $dFdx(1.0); }", "fragment shader"},
      {COMP, PLUS(NV_compute_shader_derivatives), "layout(derivative_group_quadsNV, $derivative_group_linearNV) in;", "contradicts"},
      {COMP, PLUS(KHR_compute_shader_derivatives), "float f() { return $dFdx(1.0); } layout(local_size_x = 4, derivative_group_linearKHR) in;", "before it"},
      {COMP, "450", "uint f() { return $gl_WorkGroupSize.x; } layout(local_size_x = 2) in; uint u = gl_WorkGroupSize.x;", "before"},
      CORNERS("layout(location = 0) pervertexEXT in float $f;", "must be an array"),
      CORNERS("layout(location = 0) pervertexEXT in float $f[4];", "3 vertices"),
      CORNERS("layout(location = 0) pervertexEXT $centroid in float f[];", "only one"),
      CORNERS("$layout(location = 0) pervertexEXT out float f;", "only an input"),
      CORNERS("layout(location = 0) pervertexEXT in float f[]; void main() { interpolateAtCentroid($f[0]); }", "cannot be interpolated"),
      {VERT, PLUS(EXT_uniform_buffer_unsized_array), "layout(binding = 0) uniform B { int a[]; }; int i = a.$length();", "no length()"},
      {VERT, PLUS(EXT_uniform_buffer_unsized_array), "layout(push_constant) uniform B { int a[]; }; int i = a[$a[0]];", "constant index"})

RULES(images_and_lookups, "error",
      {COMP, "450", "layout(binding = 0) writeonly uniform $u64image2D a;", "GL_EXT_shader_image_int64"},
      {COMP, PLUS(EXT_shader_image_int64), "layout(binding = 0, r32ui) uniform u64image2D $a;", "another kind of number"},
      {COMP, PLUS(EXT_nontemporal_keyword), "layout(binding = 0) writeonly nontemporal uniform image2D a; void f(writeonly image2D b) {} void main() { f($a); }", "'nontemporal'"},
      {FRAG, PLUS(EXT_optional_input_attachment_index), "layout(binding = 0) uniform subpassInput $a[2];", "input_attachment_index"},
      LOOKUP(FRAG, "450", sampler2D, "$sparseTextureARB(s, v.xy, v)", "GL_ARB_sparse_texture2"),
      LOOKUP(FRAG, PLUS(ARB_sparse_texture2), sampler2D, "sparseTextureARB(s, v.xy, $vec4(0))", "cannot be written"),
      LOOKUP(VERT, PLUS(ARB_sparse_texture_clamp), sampler2D, "$textureClampARB(s, v.xy, 1.0)", "fragment shader"),
      LOOKUP(FRAG, "450", samplerCubeShadow, "$textureLod(s, v, 1.0)", "GL_EXT_texture_shadow_lod"),
      LOOKUP(VERT, PLUS(EXT_texture_shadow_lod), sampler2DArrayShadow, "$texture(s, v, 1.0)", "fragment shader"),
      LOOKUP(FRAG, PLUS(EXT_texture_offset_non_const), sampler2D, "ivec2 o[4]; textureGatherOffsets(s, v.xy, $o)", "constant"),
      TILES("tileImageEXT attachmentEXT $a;", "needs a 'location'"),
      TILES("layout(location = 0) tileImageEXT vec4 $a;", "only an attachment"),
      TILES("layout(binding = 0) uniform attachmentEXT $a;", "'tileImageEXT' or a parameter"),
      TILES("struct S { attachmentEXT $a; };", "cannot hold"),
      TILES("layout(location = 7) tileImageEXT attachmentEXT $a[2];", "runs past"),
      TILES("layout(location = 0) tileImageEXT attachmentEXT a[2]; layout(location = 1) tileImageEXT attachmentEXT $b;", "same location"),
      TILES("layout(location = 0) out ivec4 c; layout(location = 0) tileImageEXT attachmentEXT $a;", "kinds of number"),
      TILES("layout(location = 0) tileImageEXT attachmentEXT a; layout(binding = 0, input_attachment_index = 0) uniform subpassInput $b;", "both"))

RULES(external_images_and_handles, "error",
      {FRAG, "100", "uniform $samplerExternalOES s;", "GL_OES_EGL_image_external"},
      {FRAG, ES(300, OES_EGL_image_external), "uniform samplerExternalOES s; void main() { $texture(s, vec2(0)); }", "_essl3"},
      {FRAG, ES(320, OES_EGL_image_external_essl3), "uniform samplerExternalOES s[2]; int i; void main() { s[$i]; }", "constant index"},
      {FRAG, "300 es", "$yuvCscStandardEXT s;", "GL_EXT_YUV_target"},
      YUV("int $itu_709;", "reserved"),
      YUV("bool b = itu_601 $== itu_709;", "cannot be compared"),
      YUV("yuvCscStandardEXT s = $yuvCscStandardEXT(1);", "cannot be constructed"),
      YUV("uniform yuvCscStandardEXT $s;", "interface"),
      YUV("$layout(yuv, location = 0) out vec4 c;", "another layout"),
      YUV("layout(yuv) out vec4 $c[2];", "no other colour"),
      YUV("layout(yuv) out vec4 c; void main() { $gl_FragDepth = 0.0; }", "gl_FragDepth"),
      BINDLESS(FRAG, "in sampler2D $s;", "'flat'"),
      BINDLESS(FRAG, "out sampler2D $s;", "output of a fragment shader"),
      BINDLESS(VERT, "uniform sampler2D s; bool b() { return s $== s; }", "cannot be compared"),
      BINDLESS(VERT, "void main() { sampler2D s = $uvec2(0); }", "'uvec2'"),
      BINDLESS(VERT, "void main() { $sampler2D(ivec2(0)); }", "cannot be constructed"),
      BINDLESS(VERT, "void main() { atomic_uint $a; }", "only be a uniform"),
      BINDLESS(VERT, "$layout(bindless_image) uniform sampler2D s;", "holds images"),
      BINDLESS(VERT, "layout($bindless_sampler) in sampler2D s;", "does not apply"),
      BINDLESS(VERT, "struct S { $layout(r32f) float f; };", "only an image"))

static const char handles[] = "#version 450\n" ENABLE(ARB_bindless_texture) IR(
    struct Material { sampler2D color; layout(r32i) coherent iimage2D counts; };
    layout(std140) uniform B { float first; Material material; };
    uniform sampler2D bound;
    flat in sampler2D passed;
    out vec4 c;
    sampler2D other(inout sampler2D s) { sampler2D old = s; s = bound; return old; }
    void main() {
        Material copy = material;
        sampler2D pair[2] = sampler2D[](c.x > 0 ? passed : bound, sampler2D(uvec2(copy.color) + 1u));
        c = texture(other(pair[imageAtomicAdd(material.counts, ivec2(0), 1)]), c.xy);
    });
/* clang-format on */

TEST(handles_are_checked_printed_and_listed_but_not_compiled)
{
    assert_contains(
        diagnostics_of(compile(FRAG, handles)),
        "3:127: error: the target 'opengl' does not support samplers and images as values");
    const char *ir = compile_to(GLIR_OUTPUT_IR, FRAG, handles);
    assert_string_equal(printed(read_ir(ir)), ir);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_resource *counts =
        resource_named(compile_well(FRAG, handles), GLIR_INTERFACE_UNIFORM, "material.counts");
    assert_int_equal(glir_resource_property(counts, GLIR_PROPERTY_OFFSET), 24);
}

static void
assert_fault(glir_stage stage, const char *source, const char *message)
{
    assert_contains(diagnostics_of(compile(
                        stage, arena_format(&bench->arena, "#version %s void main() {}", source))),
                    message);
}

TEST(a_target_names_what_it_lacks)
{
    compile_well(VERT, "#version " PLUS(
                           ARB_bindless_texture) "layout(bound_sampler) uniform sampler2D s; void "
                                                 "main() { gl_Position = texture(s, vec2(0)); }");
    assert_fault(
        VERT, PLUS(ARB_bindless_texture) "layout(bindless_sampler) uniform; uniform sampler2D s;",
        "'opengl' does not support uniforms that take handles");
    assert_fault(VERT, PLUS(OVR_multiview) "layout(num_views = 2) in;",
                 "'opengl' does not support views");
    assert_fault(FRAG, ES(300, EXT_YUV_target) "layout(yuv) out vec4 c;",
                 "'opengl' does not support 'yuv' outputs");
    assert_fault(
        VERT,
        PLUS(ARB_bindless_texture) "layout(bindless_image) uniform; layout(bound_image) uniform;",
        "cannot have both");
}

TEST(a_whole_stage_must_fit_its_layouts)
{
    assert_fault(FRAG, PLUS(EXT_post_depth_coverage) "layout(post_depth_coverage) in;",
                 "needs 'early_fragment_tests'");
    assert_fault(
        COMP,
        PLUS(
            NV_compute_shader_derivatives) "layout(local_size_x = 4, derivative_group_quadsNV) in;",
        "must be even");
    assert_fault(COMP,
                 PLUS(NV_compute_shader_derivatives) "layout(local_size_x = 6, "
                                                     "derivative_group_linearNV) in;",
                 "multiple of 4");
    assert_fault(COMP, PLUS(KHR_compute_shader_derivatives),
                 "needs layout(derivative_group_quadsKHR)");
    assert_fault(VERT,
                 PLUS(OVR_multiview) ENABLE(EXT_multiview) "uint u = gl_ViewID_OVR + gl_ViewIndex;",
                 "both");
}

RUN_TESTS(WITH(stages_and_layouts), WITH(images_and_lookups), FOR_GL(external_images_and_handles),
          FOR_GL(handles_are_checked_printed_and_listed_but_not_compiled),
          FOR_GL(a_target_names_what_it_lacks), WITH(a_whole_stage_must_fit_its_layouts))
