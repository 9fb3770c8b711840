/* The rules of GLSL as glShaderSource() takes it. */
#include "support/rules.h"

RULES(each_version_has_its_own_words_and_types, "error",
      {VERT, "120", "$uint u;", "needs #version 130"},
      {VERT, "110", "$mat2x3 m;", "needs #version 120"},
      {VERT, "120", "int $switch;", "reserved word"},
      {VERT, "130", "int $common;", "reserved word"},
      {VERT, "110", "int $packed;", "reserved word"},
      {VERT, "100", "uniform $sampler3D s;", "GL_OES_texture_3D"},
      {VERT, "300 es", "int $varying;", "reserved word"},
      {VERT, "120", "int i = $1u;", "needs #version 130"},
      {VERT, "100", "float f = $1.0f;", "needs #version 300 es"},
      {VERT, "450",
       "uniform samplerCubeArrayShadow s; float f = $textureGrad(s, vec4(0), 0, vec3(0), vec3(0));",
       "only a part of GLSL for Vulkan"},
      {VERT, "450", "layout($set = 0) uniform B { int i; };", "only a part of GLSL for Vulkan"}, )

RULES(operators_and_arrays_came_later, "error",
      {VERT, "120", "int i = 7 $% 2;", "needs #version 130"},
      {VERT, "100", "int i = $~1;", "needs #version 300 es"},
      {VERT, "110", "float f = $1;", "convert it"},
      {VERT, "110", "mat2 m = $mat2(mat3(1.0));", "needs #version 120"},
      {VERT, "110", "void main() { int a[2], b[2]; a $= b; }", "no array can"},
      {VERT, "110", "int a[2]; int i = a.$length();", "needs #version 120"},
      {VERT, "120", "float a[1$, 2];", "cannot be a sequence"},
      {VERT, "110", "const float f = $abs(1.0);", "not a constant expression"},
      {VERT, "330", "float f() { return $1; }", "needs #version 420"},
      {FRAG, "130", "uniform sampler2D s[2]; uniform int i; vec4 v = texture(s[$i], vec2(0));",
       "needs #version 400"}, )

RULES(attributes_and_varyings, "error", {VERT, "120", "$in vec4 v;", "needs #version 130"},
      {VERT, "120", "varying int $i;", "must consist of floats"},
      {VERT, "130", "flat varying float $f;", "not with 'varying'"},
      {FRAG, "120", "$attribute vec4 v;", "only available in a vertex shader"},
      {VERT, "140", "struct S { float f; }; out S $s;", "cannot be a struct"},
      {VERT, "300 es", "out int $i;", "must be 'flat'"},
      {VERT, "330", "in $layout(location = 0) vec4 v;", "needs #version 420"},
      {FRAG, "300 es", "invariant in highp float $f;", "cannot be invariant"},
      {FRAG, "120", "void main() { gl_FragColor = vec4(0); $gl_FragData[0] = vec4(0); }",
       "cannot write both"}, )

RULES(built_ins_come_and_go, "error",
      {VERT, "140", "vec4 v = $gl_Vertex;", "was removed in #version 140"},
      {VERT, "150", "mat4 m = $gl_ModelViewMatrix;", "compatibility profile"},
      {VERT, "120", "int i = $gl_VertexID;", "needs #version 130"},
      {VERT, "450", "int i = $gl_VertexIndex;", "there is no variable"},
      {FRAG, "120", "uniform sampler2D s; vec4 v = $texture(s, vec2(0));", "needs #version 130"},
      {FRAG, "120", "uniform sampler2D s; vec4 v = $texture2DLod(s, vec2(0), 0.0);",
       "GL_ARB_shader_texture_lod"},
      {FRAG, "420", "uniform sampler2D s; vec4 v = $texture2D(s, vec2(0));",
       "was removed in #version 420"},
      {FRAG, "120", "uniform samplerCube s; vec4 v = $texture2D(s, vec2(0));",
       "no function matches"},
      {FRAG, "100", "void main() { $dFdx(1.0); }", "GL_OES_standard_derivatives"},
      {FRAG, "100", "void main() { gl_FragData[$1] = vec4(0); }", "outside this"},
      {FRAG, "100", "void main() { $gl_FragDepth = 0.0; }", "needs #version 300 es"},
      {VERT, "120", "varying vec4 $gl_TexCoord[9];", "8 elements at most"},
      {FRAG, "150", "in vec4 gl_FragCoord; layout(origin_upper_left) in vec4 $gl_FragCoord;",
       "the same layout"}, )

RULES(functions_hide_and_redefine_by_version, "error",
      {VERT, "120", "int sin(int i); float f = $sin(1.0);", "no function matches"},
      {VERT, "100", "float $sin(float f) { return f; }", "cannot be redefined"},
      {VERT, "100", "void f(); void $f();", "only one"},
      {VERT, "120", "void main() { void $f(); }", "outside functions"},
      {VERT, "120", "void f($int) {}", "needs a name"},
      {VERT, "130", "struct S { sampler2D t; float f; }; void f(S s, S t) { $s = t; }",
       "stands for the uniform"}, )

RULES(uniforms_counters_and_blocks, "error",
      {VERT, "110", "uniform float f = $1.0;", "cannot have an initializer"},
      {VERT, "120", "uniform float a; uniform float b = $a;", "not a constant expression"},
      {VERT, "420", "layout(binding = 0) uniform float $f;", "has a 'binding'"},
      {VERT, "420", "layout(binding = 191) uniform sampler2D $s[2];",
       "MaxCombinedTextureImageUnits"},
      {VERT, "420", "uniform atomic_uint $c;", "needs a 'binding'"},
      {VERT, "420", "layout(binding = 0, offset = 2) uniform atomic_uint $c;", "multiple of 4"},
      {VERT, "420", "struct S { atomic_uint $c; };", "cannot hold an atomic counter"},
      {VERT, "330", "layout($location = 0) uniform float f;", "needs #version 430"},
      {VERT, "400", "patch uniform $B { int i; };", "cannot be 'patch'"},
      {VERT, "140", "uniform B { int i; } $b;", "needs #version 150"},
      {VERT, "440", "uniform B { $layout(offset = 0) int i; };", "std140 or std430"},
      {VERT, "440", "layout(std140) uniform B { vec4 a; layout(offset = 0) int $b; };",
       "cannot lie before"},
      {COMP, "430", "$layout(local_size_x = 64, local_size_y = 64) in;",
       "1024 invocations at most"}, )

RULES(subroutines, "error",
      {VERT, "400", "subroutine void T(); subroutine($T) int f() { return 1; }",
       "the result of its type"},
      {VERT, "400", "subroutine void T(); subroutine(T) void $f();", "without its body"},
      {VERT, "400", "subroutine void T(); subroutine(T) void f() {} void $f(int i) {}",
       "cannot be overloaded"},
      {VERT, "400", "subroutine void T(); subroutine uniform T u; uint i = $u;",
       "can only be called"},
      {VERT, "400", "subroutine void T(); subroutine uniform T u[2]; void main() { $u(); }",
       "only one element"},
      {VERT, "400", "subroutine void T(); subroutine uniform T u; subroutine(T) void f() { $u(); }",
       "recursive"},
      {VERT, "400", "struct S { int i; }; subroutine uniform $S u;", "not a subroutine type"}, )

RULES(what_drivers_let_pass_is_a_warning, "warning",
      {VERT, "110", "float f = $1.0f;", "needs #version 120"},
      {VERT, "420", "$varying float f;", "was removed"},
      {GEOM, "150 compatibility", "$varying float f;", "taken as 'out'"}, )

static const struct rule accepted[] = {
    {VERT, "110",
     "float sampler, texture2DMS, uint, flat, layout, common; void main() { float sin = sin(1.0); "
     "gl_Position = vec4(sin(sin)); }",
     NULL},
    {VERT, "110",
     "struct A { struct B { int i; } b; }; void main() { void f(); B b; gl_Position = "
     "ftransform(); f(); } void f() {}",
     NULL},
    {VERT, "120",
     "uniform vec2 v[] = vec2[](vec2(1), vec2(2)); uniform bool b = true; void main() { "
     "gl_LightSourceParameters l = gl_LightSource[1]; gl_Position = b ? l.position + noise4(1) : "
     "v[1].xyxy; gl_ClipVertex = gl_Vertex; }",
     NULL},
    {FRAG, "110",
     "uniform sampler2DRectShadow r; uniform sampler1D s[2]; void main() { for (int i = 0; i < 2; "
     "i++) gl_FragData[i] = shadow2DRect(r, vec3(gl_DepthRange.far)) + texture1DProj(s[i], "
     "gl_TexCoord[3], 1.0); }",
     NULL},
    {FRAG,
     "120"
     "\n#extension GL_EXT_texture_array : require"
     "\n#extension GL_ARB_shader_texture_lod : require",
     "uniform sampler2DArray a; uniform samplerCube c; void main() { gl_FragColor = "
     "texture2DArray(a, vec3(0)) + textureCubeGradARB(c, vec3(1), vec3(0), vec3(0)) + "
     "textureCubeLod(c, vec3(1), 2); }",
     NULL},
    {FRAG,
     "100"
     "\n#extension GL_EXT_shader_texture_lod : require"
     "\n#extension GL_EXT_frag_depth : require"
     "\n#extension GL_EXT_draw_buffers : require",
     "uniform sampler2D s; void main() { gl_FragData[3] = texture2DLodEXT(s, vec2(0), 1.0) + "
     "texture2DProjGradEXT(s, vec3(1), vec2(0), vec2(0)); gl_FragDepthEXT = 0.5; }",
     NULL},
    {FRAG,
     "100"
     "\n#extension GL_EXT_shadow_samplers : require"
     "\n#extension GL_OES_texture_3D : require"
     "\n#extension GL_OES_standard_derivatives : require",
     "uniform lowp sampler2DShadow s; uniform lowp sampler3D t; void main() { gl_FragColor = "
     "texture3D(t, vec3(0)) * fwidth(shadow2DEXT(s, vec3(0))); }",
     NULL},
    {VERT, "100",
     "int sin(int i) { return i; } void main() { gl_Position = vec4(sin(1), sin(1.0), 0, 1); }",
     NULL},
    {VERT,
     "140"
     "\n#extension GL_ARB_compatibility : require"
     "\n#extension GL_ARB_draw_instanced : require",
     "void main() { gl_Position = gl_TextureMatrixInverse[gl_InstanceIDARB + gl_InstanceID] * "
     "gl_MultiTexCoord7; }",
     NULL},
    {GEOM, "150 compatibility",
     "layout(points) in; layout(points, max_vertices = 1) out; void main() { gl_TexCoord[1] = "
     "gl_in[0].gl_TexCoord[2] + gl_in[0].gl_FrontColor; EmitVertex(); }",
     NULL},
    {TESC, "320 es",
     "layout(vertices = 1) out; void main() { gl_BoundingBox[1] = gl_in[0].gl_Position; }", NULL},
    {FRAG, "150",
     "layout(pixel_center_integer, origin_upper_left) in vec4 gl_FragCoord; layout(packed) uniform "
     "B { bool b; }; out vec4 c; void main() { c = gl_FragCoord * float(b); }",
     NULL},
    {COMP, "460",
     "layout(local_size_x = 1) in; layout(binding = 1, offset = 8) uniform atomic_uint; "
     "layout(binding = 1) uniform atomic_uint c[2][2]; uint f(atomic_uint a) { return "
     "atomicCounterMax(a, 2u); } void main() { f(c[1][gl_WorkGroupID.x]); "
     "memoryBarrierAtomicCounter(); }",
     NULL},
    {FRAG, "430",
     "struct S { bvec2 b; sampler2DRect r[2]; }; uniform S s[2]; uniform B { int i; } b[2][2]; out "
     "vec4 c; vec4 f(S t) { return textureGather(t.r[b[1][0].i], vec2(t.b)); } void main() { c = "
     "f(s[b[0][1].i]); }",
     NULL},
    {VERT, "300 es",
     "int bitfieldInsert(int i) { return i; } float fma(float f) { return f; } int "
     "halfBitsToInt16(int i); void main() { gl_PointSize = fma(1.0); }",
     NULL},
    {VERT, "430", "float a[]; void main() { a[3] = a.length(); gl_Position = vec4(a[1]); }", NULL},
};

TEST(old_and_new_shaders_are_valid_for_both_targets)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    for (const struct rule *row = accepted; row < accepted + COUNT_OF(accepted); row++) {
        const char *source =
            arena_format(&bench->arena, "#version %s\n%s", row->version, row->source);
        glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
        assert_lacks(compile_to_assembly(row->stage, source, "opengl4.5"), "DescriptorSet");
        glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
        compile_to_assembly(row->stage, source, "vulkan1.2");
    }
}

TEST(the_macros_are_those_of_a_driver)
{
    const char *probe = "#if defined VULKAN || defined GL_SPIRV\nforeign\n#endif\n__VERSION__ "
                        "GL_compatibility_profile GL_EXT_frag_depth GL_ARB_draw_buffers";
    assert_parts(compile_to(GLIR_OUTPUT_PREPROCESSED, VERT, probe),
                 "!foreign|110 GL_compatibility_profile GL_EXT_frag_depth 1");
    assert_contains(
        compile_to(GLIR_OUTPUT_PREPROCESSED, VERT,
                   arena_format(&bench->arena, "#version 150 compatibility\n%s", probe)),
        "150 1 GL_EXT_frag_depth 1");
    assert_contains(compile_to(GLIR_OUTPUT_PREPROCESSED, VERT,
                               arena_format(&bench->arena, "#version 100\n%s", probe)),
                    "100 GL_compatibility_profile 1 GL_ARB_draw_buffers");
}

TEST(the_embedder_says_which_extensions_there_are)
{
    const char *rectangle = "uniform sampler2DRect r;", *old = "#version 140\nvec4 v = gl_Vertex;";
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    compile_well(VERT, rectangle);
    glir_set_extensions(bench->context,
                        "GL_ARB_compatibility GL_VENDOR_unknown GL_ARB_texture_rectangle2");
    assert_contains(diagnostics_of(compile(VERT, rectangle)), "needs #version 140\n");
    assert_contains(diagnostics_of(compile(VERT, ENABLE(ARB_draw_instanced))),
                    "which the driver lacks");
    assert_contains(diagnostics_of(compile(VERT, "#version 100\nint i = gl_InstanceIDEXT;")),
                    "GL_EXT_draw_instanced, which the driver lacks");
    assert_contains(diagnostics_of(compile(VERT, ENABLE(EXT_frag_depth))), "only in GLSL ES");
    assert_contains(diagnostics_of(compile(VERT, "#version 300 es\n" ENABLE(EXT_frag_depth))),
                    "in this version of GLSL ES");
    compile_well(VERT, "#ifdef GL_ARB_draw_instanced\n#error\n#endif");
    compile_well(VERT, old);
    glir_set_extensions(bench->context, NULL);
    assert_contains(diagnostics_of(compile(VERT, old)), "was removed");
}

TEST(the_embedder_sets_the_limits)
{
    const char *source =
        "#version 120\nvoid main() { gl_Position = gl_ClipPlane[5] * gl_MaxLights; }";
    assert_true(glir_set_limit(bench->context, "MaxLights", 13));
    assert_false(glir_set_limit(bench->context, "MaxLights", 0) ||
                 glir_set_limit(bench->context, "MaxMoons", 1));
    assert_int_equal(glir_get_limit(bench->context, "MaxLights"), 13);
    assert_int_equal(glir_get_limit(bench->context, "MaxVertexAttribs"), 16);
    assert_contains(compile_to(GLIR_OUTPUT_IR, VERT, source), "13.0");
    assert_true(glir_set_limit(bench->context, "MaxClipPlanes", 5));
    assert_contains(diagnostics_of(compile(VERT, source)), "the index 5 is outside this 'vec4[5]'");
}

RUN_TESTS(FOR_GL(each_version_has_its_own_words_and_types), FOR_GL(operators_and_arrays_came_later),
          FOR_GL(attributes_and_varyings), FOR_GL(built_ins_come_and_go),
          FOR_GL(functions_hide_and_redefine_by_version), FOR_GL(uniforms_counters_and_blocks),
          FOR_GL(subroutines), FOR_GL(what_drivers_let_pass_is_a_warning),
          FOR_GL(old_and_new_shaders_are_valid_for_both_targets),
          FOR_GL(the_macros_are_those_of_a_driver),
          FOR_GL(the_embedder_says_which_extensions_there_are),
          FOR_GL(the_embedder_sets_the_limits))
