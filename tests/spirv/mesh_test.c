/* Mesh shaders, the common ones and NVIDIA's: their rules, their modules, and what they draw. */
#include "support/device.h"
#include "support/rows.h"

#define TASK GLIR_STAGE_TASK
#define MESH GLIR_STAGE_MESH
#define EXT ENABLE(EXT_mesh_shader)
#define NV ENABLE(NV_mesh_shader)
#define LAYOUT "layout(triangles, max_vertices = 3, max_primitives = 2) out;\n"
#define RULE(extensions, source, message)                \
    {                                                    \
        MESH, "460\n" extensions LAYOUT, source, message \
    }

/* clang-format off */
RULES(declarations, "error",
      RULE(EXT, "layout(location = 0) out float $a;", "an element for each vertex"),
      RULE(EXT, "layout(location = 0) perprimitiveEXT out float $a;", "an element for each primitive"),
      RULE(EXT, "layout(location = 0) perprimitiveEXT out float $a[3];", "there are 2 primitives"),
      RULE(EXT, "out uvec3 $gl_PrimitiveTriangleIndicesEXT[3];", "already has a size"),
      RULE(EXT, "layout(location = 0) in float $a;", "no inputs of its own"),
      RULE(EXT, "layout($lines) out;", "contradicts an earlier layout"),
      RULE(EXT, "layout($xfb_buffer = 0) out;", "only available in"),
      RULE(EXT, "layout(local_size_x = $129) in;", "from 1 to 128"),
      RULE(NV, "layout(local_size_y = $2) in;", "from 1 to 1"),
      RULE(EXT, "out gl_MeshPerPrimitiveEXT { int $gl_Layer; } gl_MeshPrimitivesEXT[];", "for each primitive"),
      RULE(EXT, "out $gl_MeshPerVertexEXT { vec4 gl_Position; } v[];", "instance name gl_MeshVerticesEXT"),
      RULE(EXT, "out $gl_MeshPerVertexNV { vec4 gl_Position; } gl_MeshVerticesNV[];", "GL_NV_mesh_shader"),
      RULE(EXT ENABLE(NV_compute_shader_derivatives), "void main() { $dFdx(1.0); }", "GL_KHR_compute_shader_derivatives"),
      RULE(NV, "perviewNV layout(location = 0) out vec4 $a[];", "each of the 4 views"),
      RULE(NV, "layout(location = 0) out B { perviewNV vec4 $a[3]; } b[];", "each of the 4 views"),
      RULE(NV, "taskNV in A { int a; }; taskNV in $B { int b; };", "only one 'taskNV' block"),
      RULE(NV, "layout($location = 0) taskNV in A { int a; };", "does not apply"),
      {TASK, "460\n" NV, "out B { int $a; };", "must be in a 'taskNV' block"},
      {TASK, "460\n" NV, "taskNV out B { bool $a; };", "cannot hold a bool"},
      {VERT, "460\n" NV, "$taskNV layout(location = 0) out float a;", "only for a block that goes from a task shader"},
      {VERT, "460\n" EXT, "$perprimitiveEXT layout(location = 0) out float a;", "from a mesh shader to a fragment shader"},
      {MESH, "460\n" EXT, "layout(max_primitives = $257) out;", "from 0 to 256"},
      {MESH, "460\n" EXT, "layout($max_vertices = 0) out;", "cannot be 0"},
      {MESH, "460\n" EXT, "layout(location = 0) out float a[4]; layout($max_vertices = 3) out;", "there are 3 vertices"})

RULES(code, "error",
      RULE(EXT, "taskPayloadSharedEXT int p; void main() { $p = 1; }", "only reads its payload"),
      RULE(EXT, "taskPayloadSharedEXT int p; void main() { atomicAdd($p, 1); }", "only reads its payload"),
      RULE(EXT, "layout(location = 0) out int a[]; void main() { a[0] = $a[1]; }", "only writes its outputs"),
      RULE(EXT, "layout(location = 0) out int a[]; void main() { $a[0]++; }", "only writes its outputs"),
      RULE(EXT, "layout(location = 0) out int a[]; void f(inout int x) {} void main() { f($a[0]); }", "only writes its outputs"),
      RULE(EXT, "void main() { $gl_PrimitivePointIndicesEXT[0] = 0; }", "for another primitive"),
      RULE(EXT, "void main() { gl_PrimitiveTriangleIndicesEXT[$2] = uvec3(0); }", "outside this 'uvec3[2]'"),
      RULE(EXT, "void main() { SetMeshOutputsEXT(3, $3); }", "more than max_primitives"),
      RULE(NV, "void main() { gl_PrimitiveIndicesNV[$6] = 0; }", "outside this 'uint[6]'"),
      RULE(NV, "void main() { gl_MeshVerticesNV[0].gl_ClipDistancePerViewNV[0][$8] = 0; }", "outside"),
      RULE(NV, "void main() { gl_MeshPrimitivesNV[0].gl_Layer = 0; gl_MeshPrimitivesNV[0].$gl_LayerPerViewNV[0] = 0; }",
           "both for each view and for all"))

ROWS(modules, 2,
     ROW(MESH, EXT LAYOUT, "OpEntryPoint MeshEXT|OutputVertices 3|OutputPrimitivesEXT 2|OutputTrianglesEXT"
         "|OpSetMeshOutputsEXT %uint_3 %uint_1|BuiltIn CullPrimitiveEXT|1 PerPrimitiveEXT|OpTypeArray %v3uint %uint_2"
         "|!Capability Geometry|!MultiViewport|!PointSize\nOpExt|!ShadingRate",
         void main() { SetMeshOutputsEXT(3, 1); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
                       gl_MeshVerticesEXT[0].gl_PointSize = 1;
                       gl_MeshPrimitivesEXT[0].gl_Layer = gl_MeshPrimitivesEXT[0].gl_ViewportIndex = 1; }),
     /* The indices of another primitive do no harm while nothing uses them. */
     ROW(MESH, EXT LAYOUT, "BuiltIn PrimitiveTriangleIndicesEXT|!PrimitivePointIndicesEXT",
         out uint gl_PrimitivePointIndicesEXT[]; perprimitiveEXT out uvec3 gl_PrimitiveTriangleIndicesEXT[];
         void main() { gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0); }),
     /* The layouts come last. */
     ROW(MESH, EXT, "OutputLinesEXT|OpTypeArray %v2uint %uint_5|OpTypeArray %float %uint_7|OpTypeArray %int %uint_5",
         layout(location = 0) out float a[]; layout(location = 1) perprimitiveEXT out int b[];
         void main() { uint i = gl_WorkGroupID.x; a[i] = b[i] = 1; gl_PrimitiveLineIndicesEXT[i] = uvec2(i); }
         layout(max_vertices = 7) out; layout(lines, max_primitives = 5) out;),
     /* No part of a store reads the output, and a count that turns out too great is no constant. */
     ROW(MESH, EXT LAYOUT, "!OpLoad %v4float %",
         layout(location = 0) out vec4 a[];
         void main() { uint n = 9; if (gl_WorkGroupID.x > 4) SetMeshOutputsEXT(n, 1);
                       a[0].zx = vec2(1, 2); a[1][gl_WorkGroupID.y] = a.length(); }),
     ROW(MESH, EXT ENABLE(EXT_fragment_shading_rate) ENABLE(EXT_multiview) LAYOUT, "FragmentShadingRateKHR|Capability MultiView",
         void main() { gl_MeshPrimitivesEXT[0].gl_PrimitiveID = gl_ViewIndex; }),
     ROW(FRAG, EXT, "Capability MeshShadingEXT|%a PerPrimitiveEXT|%a Flat|%B 0 PerPrimitiveEXT|!%B 0 Flat",
         layout(location = 0) perprimitiveEXT in int a; layout(location = 1) perprimitiveEXT in B { float b; };
         layout(location = 0) out float c; void main() { c = a + b; }))

ROWS(nvidias_modules, 0,
     ROW(TASK, NV, "OpEntryPoint TaskNV|\"SPV_NV_mesh_shader\"|!MeshShadingEXT|BuiltIn TaskCountNV|1 Offset 16|1 PerTaskNV|ArrayStride 4",
         taskNV out T { float a[2]; vec3 b; } t; void main() { t.a[1] = gl_MeshViewIndicesNV[3]; gl_TaskCountNV = 2; }),
     ROW(MESH, NV LAYOUT, "OpEntryPoint MeshNV|OpWritePackedPrimitiveIndices4x8NV|OpTypeArray %uint %uint_6|0 Offset 32|!Location",
         layout(std140) taskNV in T { layout(offset = 32) uint n; };
         void main() { writePackedPrimitiveIndices4x8NV(0, n); gl_PrimitiveCountNV = gl_PrimitiveIndicesNV[5]; }),
     ROW(MESH, NV LAYOUT, "%a PerViewNV|%b Location 1|OpTypeArray %_arr_float_uint_3 %uint_4|!Capability ClipDistance",
         perviewNV layout(location = 0) out vec4 a[][]; layout(location = 1) out vec4 b[];
         void main() { a[2][3] = b[0] = vec4(1); gl_MeshVerticesNV[0].gl_ClipDistancePerViewNV[1][2] = 1; }),
     ROW(FRAG, NV, "OpEntryPoint Fragment|Capability MeshShadingNV|!MeshShadingEXT",
         layout(location = 0) perprimitiveNV in float a; layout(location = 0) out float c; void main() { c = a; }))

TEST(another_invocation_may_write_an_output_between_barriers)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_contains(compile_to_assembly(MESH, "#version 460\n" NV LAYOUT IR(layout(location = 0) out int a[];
        void main() { a[0] = 5; barrier(); a[1] = a[0]; }), "vulkan1.0"), "OpLoad %int");
    assert_contains(compile_to_assembly(TASK, "#version 460\n" NV IR(taskNV out T { uint n; };
        void main() { n = 5; barrier(); gl_TaskCountNV = n; }), "vulkan1.0"), "OpLoad %uint");
}

/*
 * Each workgroup of the mesh shader has a column of the picture, and each of its points a pixel.
 * lavapipe's LLVM aborts if gl_CullPrimitiveEXT is given a comparison, so it gets constants.
 */
static const char task_source[] = EXT IR(
    layout(local_size_x = 4) in;
    layout(binding = 1) uniform U { uint columns; };
    struct Payload { uint sum; float shades[4]; };
    taskPayloadSharedEXT Payload payload;
    void main() {
        uint i = gl_LocalInvocationIndex;
        if (i == 0) payload.sum = 0;
        barrier();
        atomicAdd(payload.sum, i + 1);
        payload.shades[i] = i * 0.25;
        EmitMeshTasksEXT(columns, 1, 1);
    });
static const char mesh_source[] = EXT IR(
    layout(local_size_x = 4) in;
    layout(points, max_vertices = 4, max_primitives = 4) out;
    struct Handed { uint sum; float shades[4]; };
    taskPayloadSharedEXT Handed payload;
    layout(location = 0) out vec2 pair[];
    layout(location = 1) perprimitiveEXT out Own { int row; } own[];
    layout(location = 2) out float unread[];
    shared uint squares[4];
    void shade(out float value, uint column) { value = payload.shades[column]; }
    void main() {
        uint i = gl_LocalInvocationIndex;
        squares[i] = i * i;
        barrier();
        SetMeshOutputsEXT(4, 4);
        gl_MeshVerticesEXT[i].gl_Position.zw = vec2(0, 1);
        gl_MeshVerticesEXT[i].gl_Position.yx = vec2(i, gl_WorkGroupID.x) * 0.5 - 0.75;
        gl_MeshVerticesEXT[i].gl_PointSize = 1;
        shade(pair[i].x, gl_WorkGroupID.x);
        pair[i].y = unread[i] = payload.sum + squares[3 - i];
        gl_PrimitivePointIndicesEXT[i] = 3 - i;
        own[i].row = int(i) * 100;
        gl_MeshPrimitivesEXT[i].gl_PrimitiveID = int(i) + 40;
        if (i == 1) gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = true;
        else gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = false;
    });
static const char fragment_source[] = EXT IR(
    layout(location = 0) in vec2 pair;
    layout(location = 1) perprimitiveEXT in Own { int row; };
    layout(location = 0) out vec4 color;
    void main() { color = vec4(pair, row, gl_PrimitiveID); });
/* clang-format on */

static void
assert_picture(struct code task, struct code mesh, struct code fragment)
{
    const uint32_t columns = 3;
    float pixels[PICTURE_SIZE][PICTURE_SIZE][4];
    run_meshes(task, mesh, fragment,
               &(struct run){.uniforms = &columns, .uniforms_size = sizeof columns}, pixels);
    for (unsigned y = 0; y < PICTURE_SIZE; y++) {
        for (unsigned x = 0; x < PICTURE_SIZE; x++) {
            float primitive = (float)(3 - y);
            const float drawn[] = {(float)x / 4, 10 + primitive * primitive, primitive * 100,
                                   primitive + 40},
                        cleared[] = {-1, -1, -1, -1};
            assert_memory_equal(pixels[y][x], x < columns && primitive != 1 ? drawn : cleared,
                                sizeof drawn);
        }
    }
}

static struct code
valid_code(const glir_result *result, glir_stage stage)
{
    struct code code;
    assembly_of(result, stage, "vulkan1.3");
    code.words = glir_result_stage_data(result, stage, &code.size);
    return code;
}

static struct code
compiled(glir_stage stage, const char *source)
{
    return valid_code(compile_well(stage, arena_format(&bench->arena, "#version 460\n%s", source)),
                      stage);
}

static glir_program *
pipeline_of(const char *task, const char *mesh, const char *fragment)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    return program_from(arena_format(&bench->arena, "@task 460\n%s\n@mesh 460\n%s\n@frag 460\n%s\n",
                                     task, mesh, fragment));
}

TEST(the_three_stages_draw_alone_and_linked)
{
    for (int optimizes = 0; optimizes <= 1; optimizes++) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        const glir_result *linked =
            link_well(pipeline_of(task_source, mesh_source, fragment_source));
        assert_picture(valid_code(linked, TASK), valid_code(linked, MESH),
                       valid_code(linked, FRAG));
        assert_int_equal(strstr(assembly_of(linked, MESH, "vulkan1.3"), "Location 2") == NULL,
                         optimizes);
        assert_picture(compiled(TASK, task_source), compiled(MESH, mesh_source),
                       compiled(FRAG, fragment_source));
    }
}

TEST(reflection_tells_what_belongs_to_a_primitive)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = link_well(program_from(
        arena_format(&bench->arena, "@task 460\n%s\n@mesh 460\n%s", task_source, mesh_source)));
    const glir_resource *row = resource_named(result, GLIR_INTERFACE_OUTPUT, "Own.row"),
                        *pair = resource_named(result, GLIR_INTERFACE_OUTPUT, "pair[0]");
    assert_int_equal(glir_resource_property(row, GLIR_PROPERTY_LOCATION), 1);
    assert_int_equal(glir_resource_property(row, GLIR_PROPERTY_IS_PER_PRIMITIVE), 1);
    assert_int_equal(glir_resource_property(pair, GLIR_PROPERTY_IS_PER_PRIMITIVE), -1);
}

#define NOTHING "void main() {}"

TEST(the_stages_must_agree)
{
    static const char *const rows[][4] = {
        {EXT "taskPayloadSharedEXT uint p;" NOTHING, mesh_source, fragment_source,
         "has another type"},
        {EXT NOTHING, mesh_source, fragment_source, "no task shader hands on the payload"},
        {NV NOTHING, mesh_source, fragment_source, "cannot be linked together"},
        {task_source, mesh_source, EXT "layout(location = 0) perprimitiveEXT in vec2 pair;" NOTHING,
         "only one of them is 'per_primitive'"},
        {NV "taskNV out T { float a[2]; };" NOTHING,
         NV LAYOUT "layout(std140) taskNV in T { float a[2]; };" NOTHING, NOTHING,
         "has another type"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(diagnostics_of(glir_link(pipeline_of(rows[i][0], rows[i][1], rows[i][2]))),
                        rows[i][3]);
    assert_contains(diagnostics_of(glir_link(
                        program_from("@mesh 460\n" EXT LAYOUT NOTHING "\n@vert 460\n" NOTHING))),
                    "a vertex shader cannot be linked with a mesh shader");
    assert_contains(
        diagnostics_of(glir_link(program_from("@task 460\n" EXT NOTHING "\n@frag 460\n" NOTHING))),
        "needs a mesh shader");
    link_well(pipeline_of(
        NV "taskNV out T { float a; };" NOTHING,
        NV LAYOUT
        "taskNV in T { float a; }; perviewNV layout(location = 0) out float v[][];" NOTHING,
        "layout(location = 0) in float v;" NOTHING));
}

TEST(nvidias_meshes_have_no_derivatives)
{
    const char *source = "#version 460\n" NV ENABLE(KHR_compute_shader_derivatives) LAYOUT
        "layout(local_size_x = 4, derivative_group_linearKHR) in;" NOTHING;
    assert_contains(diagnostics_of(compile(MESH, source)), "has no derivatives");
}

TEST(nvidias_meshes_are_for_opengl_too)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL_SPIRV);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    /* clang-format off */
    const glir_result *result = link_well(program_from(
        "@task 450\n" NV "layout(local_size_x = 1) in; uniform int k; taskNV out T { flat int n; };"
        "void main() { n = k; }\n"
        "@mesh 450\n" NV LAYOUT "layout(local_size_x = 1) in; taskNV in T { int n; }; out float unread[];"
        "void main() { unread[0] = 1; gl_MeshVerticesNV[0].gl_Position = vec4(n); }\n"
        "@frag 450\n out vec4 c; void main() { c = vec4(1); }\n"));
    /* clang-format on */
    assert_contains(assembly_of(result, TASK, "opengl4.5"), "%_ptr_Output_T Output");
    const char *mesh = assembly_of(result, MESH, "opengl4.5");
    assert_contains(mesh, "BuiltIn Position");
    assert_null(strstr(mesh, "unread"));
}

TEST(the_limits_are_the_drivers)
{
    assert_true(glir_set_limit(bench->context, "MaxMeshOutputVerticesEXT", 2));
    assert_contains(diagnostics_of(compile(MESH, "#version 460\n" EXT LAYOUT NOTHING)),
                    "from 0 to 2");
    assert_true(glir_set_limit(bench->context, "MaxMeshViewCountNV", 2));
    compile_well(MESH, "#version 460\n" NV LAYOUT
                       "perviewNV layout(location = 0) out float v[][2];" NOTHING);
}

RUN_NEWER_TESTS(WITH(declarations), WITH(code), WITH(modules), WITH(nvidias_modules),
                WITH(another_invocation_may_write_an_output_between_barriers),
                WITH(the_three_stages_draw_alone_and_linked),
                WITH(reflection_tells_what_belongs_to_a_primitive), WITH(the_stages_must_agree),
                WITH(nvidias_meshes_have_no_derivatives), WITH(nvidias_meshes_are_for_opengl_too),
                WITH(the_limits_are_the_drivers))
