/* GL_EXT_spirv_intrinsics: what a shader declares in SPIR-V's own numbers. */
#include "support/results.h"
#include "support/rows.h"

#define SPIRV ENABLE(EXT_spirv_intrinsics)

/* clang-format off */
TEST(an_instruction_gives_its_value)
{
    EXPECT(COMPUTE_WITH(SPIRV,
               spirv_instruction(id = 132) int multiply(int a, int b);
               spirv_instruction(set = "GLSL.std.450", id = 42) int greater(int a, int b);
               spirv_instruction(set = "GLSL.std.450", id = 40) float greater(float a, float b);
               spirv_instruction(id = 81) int part(ivec3 whole, spirv_literal int index);
               void main() {
                   put(multiply(one + 5, 7));
                   put(greater(-3, one));
                   put(int(greater(2.5, one)));
                   put(part(ivec3(4, 5, 6) * one, 1 + 1));
               }),
           42, 1, 2, 6);
}

TEST(what_is_passed_by_reference_may_change)
{
    EXPECT(COMPUTE_WITH(SPIRV,
               spirv_instruction(id = 62) void store(spirv_by_reference int place, int value);
               spirv_instruction(id = 61) int load(spirv_by_reference int place);
               spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
               spirv_instruction(id = 234) int add(spirv_by_reference int place, int scope, int semantics, int value);
               int global = 1;
               shared int common_one;
               void set(spirv_by_reference int x) { store(x, 8); }
               void main() {
                   int x = 1; ivec2 v = ivec2(2, 3); int a[2] = {4, 5}; float whole = 0.0;
                   for (int i = 0; i < one + 1; i++) { put(x); store(x, x + 10); }
                   put(x);
                   store(v.y, 30); put(v.x + v.y);
                   store(a[one], 50); put(a[1]);
                   x = 6; put(load(x)); x = 7;
                   store(global, 9); put(global);
                   split(3.5 * one, whole); put(int(whole));
                   common_one = 1; add(common_one, 2, 0, 4); put(common_one);
                   set(x); put(x + load(x + 1));
               }),
           1, 11, 21, 32, 50, 6, 9, 3, 5, 17);
}

TEST(a_pointer_that_is_kept_still_reaches_its_variable)
{
    EXPECT(COMPUTE_WITH(SPIRV "#define pointer spirv_type(id = 32, 7, int)\n",
               spirv_instruction(id = 65) pointer element(spirv_by_reference int array[2], int index);
               spirv_instruction(id = 62) void store(pointer place, int value);
               void main() { int a[2] = {1, 2}; store(element(a, one), a[0] + 40); put(a[0]); put(a[1]); }),
           1, 41);
}

#define BUFFER "layout(binding = 0) buffer B { float x[]; };\n"

ROWS(directives, 2,
     ROW(FRAG, SPIRV "#define GL_ARB_shader_stencil_export 1\n",
         "OpCapability StencilExportEXT|SPV_EXT_shader_stencil_export|StencilRefReplacingEXT|BuiltIn FragStencilRefEXT|!Location",
         spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
         spirv_decorate(capabilities = [5013], 11, 5014) out int gl_FragStencilRefARB;
         void main() { gl_FragStencilRefARB = GL_ARB_shader_stencil_export; }),
     ROW(COMP, SPIRV, "LocalSize 2 3 4|!LocalSize 1", spirv_execution_mode(17, 2, 3, 4); void main() {}),
     ROW(COMP, SPIRV BUFFER, "OpFAdd",
         spirv_execution_mode(capabilities = [4466], 4461, 32); void main() { x[0] = x[1] + 0.0; }),
     ROW(COMP, SPIRV, "OpDecorateId %values CounterBuffer %counter|OpMemberDecorateString %V 0 UserSemantic \"a b\""
                      "|OpMemberDecorate %S 0 RelaxedPrecision",
         struct S { spirv_decorate(0) float f; };
         layout(binding = 1) buffer C { uint n; } counter;
         layout(binding = 0) spirv_decorate_id(5634, counter) buffer V { spirv_decorate_string(5635, "a b") S s; } values;
         void main() { values.s.f = 1.0; }),
     ROW(COMP, SPIRV BUFFER, "%w = OpVariable %_ptr_Workgroup_float Workgroup",
         spirv_storage_class(4) float w; const int gl_Own = 1; void main() { w = x[0]; x[gl_Own] = w; }))

ROWS(directives_that_glsl_can_say_too, 2,
     ROW(FRAG, SPIRV, "%o Location 2|%v Location 1|%v Component 3|%s Binding 4|%s DescriptorSet 1",
         spirv_decorate(30, 2) out vec4 o; spirv_decorate(30, 1) spirv_decorate(31, 3) in float v;
         spirv_decorate(33, 4) spirv_decorate(34, 1) uniform sampler1D s; void main() { o = texture(s, v); }),
     /* Coherent, Volatile and Invariant bind the optimiser too. */
     ROW(COMP, SPIRV, "OpLoopMerge", layout(binding = 0) buffer B { spirv_decorate(23) int a; }; void main() { while (a == 0) {} }),
     ROW(COMP, SPIRV BUFFER, "OpINotEqual", spirv_decorate(21) spirv_decorate(capabilities = [61], 11, 41) spirv_storage_class(1) uint lane;
         void main() { uint first = lane; x[0] = float(lane != first); }),
     ROW(VERT, SPIRV BUFFER, "OpFAdd", spirv_decorate(18) layout(location = 0) out float o; void main() { o = x[0] + 0.0; }),
     ROW(COMP, SPIRV, "%B 1 Offset 16|%B 2 Offset 20",
         layout(binding = 0) buffer B { int a; spirv_decorate(35, 16) int b; int c; }; void main() { c = a; }),
     ROW(FRAG, SPIRV, "EarlyFragmentTests|%v Flat|%o RelaxedPrecision",
         spirv_execution_mode(9); spirv_execution_mode(9);
         layout(location = 0) spirv_decorate(14) flat in int v;
         layout(location = 0) spirv_decorate(0) spirv_decorate(0) out mediump int o;
         int f(spirv_decorate(0) mediump int i) { spirv_decorate(0) mediump int j = i; return j; }
         void main() { o = f(v); }))

ROWS(ids, 3,
     ROW(COMP, SPIRV, "OpExecutionModeId %main LocalSizeId %n %int_1 %uint_2|!LocalSize 1",
         layout(constant_id = 0) const uint n = 4; spirv_execution_mode_id(38, n, 1, 2u); void main() {}))

ROWS(types, 2,
     ROW(COMP, SPIRV "#define SCENE spirv_type(extensions = [\"SPV_KHR_ray_query\"], capabilities = [4472], id = 5341)\n"
               "#define QUERY spirv_type(id = 4472)\n" BUFFER,
         "OpTypeAccelerationStructureKHR|OpTypeRayQueryKHR|OpRayQueryInitializeKHR|OpRayQueryProceedKHR|%scene Binding 1",
         spirv_instruction(id = 4473) void start(spirv_by_reference QUERY, SCENE, uint, uint, vec3, float, vec3, float);
         spirv_instruction(id = 4477) bool proceed(spirv_by_reference QUERY);
         layout(binding = 1) uniform SCENE scene;
         QUERY global;
         void trace(QUERY query, SCENE s) { start(query, s, 0, 255, vec3(0), 0.0, vec3(1), 9.0); while (proceed(query)) x[0]++; }
         void main() { QUERY local; trace(local, scene); trace(global, scene); }),
     ROW(COMP, SPIRV BUFFER, "OpTypeArray %float %int_3|OpTypeArray %float %int_2|OpTypeArray %float %n|OpUndef",
         layout(constant_id = 0) const int n = 4; const int three = 3;
         spirv_instruction(id = 1) spirv_type(id = 28, float, three) a();
         spirv_instruction(id = 1) spirv_type(id = 28, float, spirv_id 2) b();
         spirv_instruction(id = 1) spirv_type(id = 28, float, n) c();
         void main() { a(); b(); c(); }),
     ROW(COMP, SPIRV BUFFER, "OpFNegate %float",
         spirv_instruction(id = 127) spirv_type(id = 22, 32) wrap(float f);
         spirv_instruction(id = 127) float unwrap(spirv_type(id = 22, 32) f);
         void main() { x[0] = unwrap(wrap(x[1])); }),
     ROW(COMP, SPIRV BUFFER, "OpTranspose %mat3v2float",
         spirv_instruction(id = 84) spirv_type(id = 24, vec2, 3) flip(mat2x3 m);
         spirv_instruction(id = 84) mat2x3 flop(spirv_type(id = 24, vec2, 3) m);
         void main() { x[0] = flop(flip(mat2x3(x[1])))[0].x + mat3x2(x[2])[int(x[3])].y; }),
     ROW(COMP, SPIRV BUFFER, "OpCopyObject %_ptr_StorageBuffer_float ",
         spirv_instruction(id = 83) spirv_type(id = 32, 12, float) address(spirv_by_reference float f);
         void main() { address(x[0]); }))
/* clang-format on */

TEST(a_program_keeps_the_directives_of_each_shader)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    glir_program *program = program_from(
        "@comp 450\n" SPIRV BUFFER "spirv_execution_mode(capabilities = [4466], 4461, 32);"
        "float f(float a); void main() { x[0] = f(x[1]); }\n"
        "@comp 450\n" SPIRV "spirv_instruction(capabilities = [11], set = \"GLSL.std.450\", id = 4)"
        "float g(float a); spirv_decorate(0) float f(float a) { return g(a); }\n");
    assert_parts(assembly_of(link_well(program), COMP, "vulkan1.2"),
                 "SignedZeroInfNanPreserve 32|OpCapability Int64|FAbs|%f RelaxedPrecision");
}

TEST(reflection_lists_a_uniform_of_a_declared_type)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = compile_well(
        COMP, "#version 450\n" SPIRV
              "spirv_instruction(id = 83) spirv_type(id = 26) copy(spirv_type(id = 26) s);"
              "layout(binding = 3) uniform spirv_type(id = 26) own; void main() { copy(own); }");
    const glir_resource *own = resource_named(result, GLIR_INTERFACE_UNIFORM, "own");
    assert_string_equal(glir_resource_type_name(own), "spirv_type");
    assert_int_equal(glir_resource_property(own, GLIR_PROPERTY_BINDING), 3);
}

TEST(source_for_gl_arb_gl_spirv_has_it_too)
{
    static const char source[] =
        "#version 450\n" SPIRV
        "spirv_instruction(set = \"GLSL.std.450\", id = 4) float size(float x);"
        "layout(location = 0) uniform float u; spirv_decorate(11, 22) out float gl_Depth;"
        "spirv_execution_mode(12); void main() { gl_Depth = size(u); }";
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL_SPIRV);
    assert_parts(compile_to_assembly(FRAG, source, "opengl4.5"),
                 "FAbs|BuiltIn FragDepth|DepthReplacing|!gl_Depth Location");
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_contains(diagnostics_of(compile(FRAG, source)), "only in source for SPIR-V");
}

RUN_NEWER_TESTS(WITH(reflection_lists_a_uniform_of_a_declared_type),
                WITH(source_for_gl_arb_gl_spirv_has_it_too), WITH(an_instruction_gives_its_value),
                WITH(what_is_passed_by_reference_may_change),
                WITH(a_pointer_that_is_kept_still_reaches_its_variable), WITH(directives),
                WITH(directives_that_glsl_can_say_too), WITH(ids), WITH(types),
                WITH(a_program_keeps_the_directives_of_each_shader))
