/* What the extensions for rays put into a module, and what the optimiser leaves of it. */
#include "support/rows.h"

/* clang-format off */
#define RGEN GLIR_STAGE_RAY_GENERATION
#define RINT GLIR_STAGE_INTERSECTION
#define AHIT GLIR_STAGE_ANY_HIT
#define CHIT GLIR_STAGE_CLOSEST_HIT
#define COMMON "layout(binding = 0) uniform accelerationStructureEXT s; layout(binding = 1) buffer B { float o; int i; };\n" \
    "#define RAY vec3(0), 0.0, vec3(1), 9.0\n#define TRACED s, 0, 1, 2, 3, 4, RAY\n"
#define EXT(more) ENABLE(EXT_ray_tracing) more COMMON
#define NV(more) ENABLE(NV_ray_tracing) more COMMON
#define QUERY(more) ENABLE(EXT_ray_query) more COMMON
#define HITS(vendor) EXT(ENABLE(vendor##_shader_invocation_reorder) ENABLE(EXT_ray_query) ENABLE(EXT_buffer_reference_uvec2)) \
    "layout(location = 2) rayPayloadEXT float p; layout(location = 2) hitObjectAttribute" #vendor " float a;\n"

ROWS(pipelines, 2,
     ROW(GLIR_STAGE_MISS, "", "OpEntryPoint MissKHR|RayTracingKHR|!RayQuery", void main() {}),
     ROW(RGEN, EXT(ENABLE(NV_ray_tracing_motion_blur)), "OpTraceRayMotionNV|%float_5 %p|RayTracingMotionBlurNV",
         layout(location = 1) rayPayloadEXT float p; void main() { traceRayMotionNV(TRACED, 5.0, 1); }),
     ROW(CHIT, EXT(ENABLE(KHR_shader_subgroup_basic)), "%gl_SubgroupSize Volatile|!%gl_RayTmaxEXT Volatile",
         void main() { o = gl_SubgroupSize + gl_RayTmaxEXT; }),
     ROW(AHIT, EXT(ENABLE(KHR_shader_subgroup_basic)), "SubgroupSize|!Volatile", void main() { o = gl_SubgroupSize; }),
     ROW(RINT, EXT("#pragma use_vulkan_memory_model\n"), "%gl_RayTmaxEXT Volatile|!OpDecorate %gl_RayTmaxEXT Volatile",
         void main() { o = gl_RayTmaxEXT; }),
     ROW(RGEN, EXT("#pragma use_vulkan_memory_model\n"), "NonPrivatePointer %uint_6",
         layout(binding = 2) shadercallcoherent buffer C { int x; }; void main() { x = 1; }),
     ROW(RGEN, EXT(ENABLE(EXT_nonuniform_qualifier)), "NonUniform|RuntimeDescriptorArray|!SampledImageArray",
         layout(binding = 2) uniform accelerationStructureEXT all[]; layout(location = 0) rayPayloadEXT float p;
         void main() { traceRayEXT(all[nonuniformEXT(i)], 0, 1, 2, 3, 4, RAY, 0); }),
     ROW(RGEN, EXT(ENABLE(EXT_ray_flags_primitive_culling) ENABLE(EXT_opacity_micromap)),
         "RayTraversalPrimitiveCullingKHR|SPV_EXT_opacity_micromap|OpConstant %int 1536",
         layout(primitive_culling); void main() { i = int(gl_RayFlagsSkipAABBEXT | gl_RayFlagsForceOpacityMicromap2StateEXT); }),
     ROW(CHIT, EXT(ENABLE(NV_linear_swept_spheres) ENABLE(NV_cluster_acceleration_structure) ENABLE(NV_displacement_micromap)),
         "HitLSSRadiiNV|ClusterIDNV|HitMicroTriangleVertexPositionsNV|!RayTracingSpheresGeometryNV",
         void main() { o = gl_HitLSSRadiiNV[1] + gl_ClusterIDNV + gl_HitMicroTriangleVertexPositionsNV[2].x; }))

ROWS(nv_pipelines, 0,
     ROW(RGEN, NV(""), "OpTraceNV|%float_9 %int_1|%p Location 1|OpExecuteCallableNV|!RayTracingKHR",
         layout(location = 1) rayPayloadNV float p; void main() { traceNV(TRACED, 1); executeCallableNV(0, 0); }),
     ROW(AHIT, NV(""), "OpIgnoreIntersectionNV|OpTerminateRayNV|OpStore",
         void main() { if (i > 0) ignoreIntersectionNV(); terminateRayNV(); o = gl_HitTNV; }))

ROWS(queries, 0,
     ROW(FRAG, QUERY(""), "RayQueryKHR|!RayTracingKHR|OpRayQueryGetIntersectionTKHR %float %q %uint_0",
         void main() { rayQueryEXT q; o = rayQueryGetIntersectionTEXT(q, false); }),
     ROW(COMP, ENABLE(NV_displacement_micromap) COMMON, "OpFetchMicroTriangleVertexPositionNV",
         void main() { o = fetchMicroTriangleVertexPositionNV(s, 0, 1, 2, ivec2(3)).x; }))

#define MODE QUERY(ENABLE(EXT_opacity_micromap_ray_query_mode))
ROWS(newer_queries, 2,
     ROW(VERT, QUERY(ENABLE(NV_linear_swept_spheres)), "OpRayQueryGetIntersectionLSSRadiiNV %_arr_float_uint_2 %q %uint_1",
         void main() { rayQueryEXT q; float r[2]; rayQueryGetIntersectionLSSRadiiNV(q, true, r); o = r[1]; }),
     ROW(COMP, MODE, "OpacityMicromapIdKHR %true", const bool gl_EnableOpacityMicromapEXT = true; void main() {}),
     ROW(COMP, MODE, "OpacityMicromapIdKHR %gl_Enable|SpecId 3", layout(constant_id = 3) gl_EnableOpacityMicromapEXT; void main() {}))

ROWS(hit_objects, 2,
     ROW(RGEN, HITS(EXT), "OpHitObjectReorderExecuteShaderEXT %h %p %uint_7 %uint_8|%float_9 %p %uint_5 %uint_6|OpHitObjectGetAttributesEXT %h %a",
         void main() {
             hitObjectEXT h;
             hitObjectTraceReorderExecuteEXT(h, TRACED, 5, 6, 2);
             hitObjectReorderExecuteEXT(h, 7, 8, 2);
             hitObjectGetAttributesEXT(h, 2);
         }),
     ROW(CHIT, HITS(EXT), "OpHitObjectRecordFromQueryEXT %h %q %uint_3 %a|%S HitObjectShaderRecordBufferEXT",
         layout(buffer_reference, hitobjectshaderrecordext) buffer S { float x; };
         void main() {
             hitObjectEXT h;
             rayQueryEXT q;
             hitObjectRecordFromQueryEXT(h, q, 3, 2);
             o = S(hitObjectGetShaderRecordBufferHandleEXT(h)).x;
         }),
     ROW(RGEN, HITS(NV), "OpHitObjectRecordHitWithIndexNV|%float_9 %a|OpReorderThreadWithHitObjectNV %h %uint_1 %uint_2|!ReorderEXT",
         void main() { hitObjectNV h; hitObjectRecordHitWithIndexNV(h, s, 0, 1, 2, 3, 4, RAY, 2); reorderThreadNV(h, 1, 2); }))

static unsigned
count_optimized(glir_stage stage, const char *source, const char *part)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    return count_occurrences(compile_to_assembly(stage, arena_format(&bench->arena, "#version 460\n%s", source), "vulkan1.2"), part);
}

/* lavapipe would hide a mistake here: it merges these loads itself. */
TEST(what_another_shader_may_change_is_loaded_again)
{
    assert_int_equal(count_optimized(RINT, EXT("") "void main() { o = gl_RayTmaxEXT + float(reportIntersectionEXT(1, 0)) * gl_RayTmaxEXT; }",
                                     "OpLoad %float %gl_RayTmaxEXT"), 2);
    assert_int_equal(count_optimized(RGEN, EXT(ENABLE(KHR_shader_subgroup_basic)) "layout(location = 0) callableDataEXT float d;"
                                     "void main() { uint a = gl_SubgroupSize + i; executeCallableEXT(0, 0); o = a + gl_SubgroupSize + i; }",
                                     "OpLoad"), 4);
}

TEST(a_query_is_no_memory)
{
    static const char source[] = QUERY("") "void main() { rayQueryEXT q; int a = i; rayQueryProceedEXT(q);"
                                 "rayQueryGetRayTMinEXT(q); o = a * i; }";
    assert_int_equal(count_optimized(COMP, source, "OpLoad"), 1);
    assert_int_equal(count_optimized(COMP, source, "OpRayQueryProceed"), 1);
    assert_int_equal(count_optimized(COMP, source, "OpRayQueryGetRayTMin"), 0);
}

#define RULE(stage, directives, message, source) {stage, "460\n" directives, source, message}
RULES(declarations, "error",
      RULE(RGEN, EXT(""), "only available in an any-hit, closest-hit or miss shader", "$rayPayloadInEXT float p; void main() {}"),
      RULE(CHIT, EXT(""), "only one 'hitAttributeEXT'", "hitAttributeEXT float a; hitAttributeEXT float $b; void main() {}"),
      RULE(CHIT, EXT(""), "does not apply", "layout($location = 0) hitAttributeEXT float a; void main() {}"),
      RULE(CHIT, EXT(""), "only an intersection shader writes", "hitAttributeEXT float a; void main() { $a = 1; }"),
      RULE(RGEN, EXT(""), "needs a size", "rayPayloadEXT float $p[]; void main() {}"),
      RULE(RGEN, EXT(""), "cannot have an initializer", "rayPayloadEXT float p = $1.0; void main() {}"),
      RULE(AHIT, EXT(""), "an any-hit shader has no inputs or outputs", "in float $x; void main() {}"),
      RULE(RGEN, EXT(""), "no 'set' or 'binding'", "layout(shaderRecordEXT, binding = 3) buffer $R { int r; }; void main() {}"),
      RULE(RGEN, EXT(""), "only one shader record", "layout(shaderRecordEXT) buffer R { int r; }; layout(shaderRecordEXT) buffer $S { int t; }; void main() {}"),
      RULE(RGEN, EXT(""), "it is in a shader record", "layout(shaderRecordEXT) buffer R { int r; }; void main() { $r = 1; }"),
      RULE(RGEN, HITS(EXT), "needs 'buffer_reference'", "layout(hitobjectshaderrecordext, binding = 3) buffer $R { int r; }; void main() {}"),
      RULE(COMP, QUERY(""), "no storage qualifier", "shared rayQueryEXT $q; void main() {}"),
      RULE(COMP, QUERY(""), "cannot be in a struct", "struct S { rayQueryEXT q; }; void main() { S $t; }"),
      RULE(COMP, MODE, "must stay a 'const bool'", "bool $gl_EnableOpacityMicromapEXT = true; void main() {}"))

RULES(calls, "error",
      RULE(RGEN, EXT(""), "no ray payload with layout(location = 0)", "layout(location = 0) callableDataEXT float d; void main() { traceRayEXT(TRACED, $0); }"),
      RULE(RGEN, EXT(""), "must be a constant", "void main() { executeCallableEXT(0, $i); }"),
      RULE(RGEN, EXT(""), "only available in an any-hit shader", "void main() { $terminateRayEXT; }"),
      RULE(RGEN, EXT(""), "is made from a 'uint64_t' or a 'uvec2'", "void main() { $accelerationStructureEXT(1u); }"),
      RULE(RGEN, EXT(""), "pass its address", "void f(accelerationStructureEXT a) {} void main() { f($accelerationStructureEXT(uvec2(i))); }"),
      RULE(CHIT, HITS(NV), "only available in a ray generation shader", "void main() { $reorderThreadNV(1, 1); }"),
      RULE(COMP, QUERY(""), "no specialization constant", "layout(constant_id = 0) const bool c = true; void main() { rayQueryEXT q; rayQueryGetIntersectionTEXT(q, $c); }"),
      RULE(COMP, QUERY(""), "opaque", "void main() { rayQueryEXT p, q; p $= q; }"))

TEST(a_location_is_taken_once_in_each_family)
{
    glir_result *result = compile(CHIT, "#version 460\n" EXT("") "layout(location = 0) rayPayloadEXT float p; layout(location = 0) callableDataEXT float d;\n"
                                  "layout(location = 0) rayPayloadInEXT float q; void main() {}");
    assert_parts(diagnostics_of(result), "7:44: error: the location 0 is already taken|!6:88");
}

TEST(the_stages_of_a_pipeline_link_with_each_other_only)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, true);
    glir_result *result = link_well(program_from("@rgen 460\nbuffer A { int a; }; buffer B { int b; }; void main() { a = b; }\n"
                                                 "@rmiss 460\nbuffer B { int b; }; void main() { b = 1; }\n"));
    assert_contains(assembly_of(result, GLIR_STAGE_MISS, "vulkan1.2"), "Binding 1");
    assert_int_equal(glir_resource_property(resource_named(result, GLIR_INTERFACE_STORAGE_BLOCK, "B"), GLIR_PROPERTY_STAGES),
                     BIT(RGEN) | BIT(GLIR_STAGE_MISS));
    assert_contains(diagnostics_of(glir_link(program_from("@frag 460\nvoid main() {}\n@rmiss 460\nvoid main() {}\n"))),
                    "a miss shader can only be linked with other stages that trace rays");
}

RUN_NEWER_TESTS(WITH(pipelines), WITH(nv_pipelines), WITH(queries), WITH(newer_queries), WITH(hit_objects),
                WITH(what_another_shader_may_change_is_loaded_again), WITH(a_query_is_no_memory), WITH(declarations), WITH(calls),
                WITH(a_location_is_taken_once_in_each_family), WITH(the_stages_of_a_pipeline_link_with_each_other_only))
