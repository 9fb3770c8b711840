/* Ray tracing pipelines and ray queries give the right values on lavapipe, at -O0 and at -O. */
#include "support/results.h"
#include "support/tracer.h"

/* clang-format off */
#define SCENE "layout(set = 1, binding = 0) uniform accelerationStructureEXT scene;\n" \
    "layout(binding = 1) uniform Where { uvec2 address; };\n" \
    "#define RAY vec3(1, 2, 0), 0.5, vec3(0, 0, 1), 20.0\n"
#define TRACE "#define TRACE(flags, mask, location) traceRayEXT(scene, flags, mask, 0, 0, 0, RAY, location)\n"
#define STAGE(...) "#version 460\n" ENABLE(EXT_ray_tracing) ENABLE(EXT_ray_cull_mask) \
    ENABLE(EXT_ray_tracing_position_fetch) RESULTS_BUFFER SCENE TRACE #__VA_ARGS__
#define QUERIES(...) "#version 460\n" ENABLE(EXT_ray_query) ENABLE(EXT_ray_tracing_position_fetch) \
    RESULTS_BUFFER SCENE #__VA_ARGS__
/* clang-format on */

struct storage {
    int32_t one, count, results[SLOTS];
};

static struct code
compiled(glir_stage stage, const char *source)
{
    glir_result *result = compile_well(stage, source ? source : STAGE(void main(){}));
    assembly_of(result, stage, "vulkan1.2");
    return code_of(result);
}

static void
run_sources(const char *query, const char *const sources[ROLES], const struct run *run)
{
    static const glir_stage stages[ROLES] = {GLIR_STAGE_RAY_GENERATION, GLIR_STAGE_MISS,
                                             GLIR_STAGE_CALLABLE,       GLIR_STAGE_CLOSEST_HIT,
                                             GLIR_STAGE_ANY_HIT,        GLIR_STAGE_INTERSECTION};
    if (query) {
        run_queries(compiled(GLIR_STAGE_COMPUTE, query), run);
        return;
    }
    struct code codes[ROLES];
    for (enum ray_role role = 0; role < ROLES; role++)
        codes[role] = compiled(stages[role], sources[role]);
    run_rays(codes, run);
}

static void
expect(const char *query, const char *const sources[ROLES], const int32_t *results, size_t count)
{
    const uint64_t address = scene_address();
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        struct storage storage = {.one = 1};
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        run_sources(query, sources,
                    &(struct run){&storage, sizeof storage, .uniforms = &address,
                                  .uniforms_size = sizeof address});
        assert_int_equal(storage.count, count);
        for (size_t i = 0; i < count; i++) {
            if (storage.results[i] != results[i])
                fail_test("at -O%d, result %zu is %d, not %d", optimizes, i, storage.results[i],
                          results[i]);
        }
    }
}

#define EXPECT_OF_QUERIES(source, ...) expect(source, NULL, RESULTS(__VA_ARGS__))
#define EXPECT_OF_PIPELINE(sources, ...) expect(NULL, sources, RESULTS(__VA_ARGS__))

/* clang-format off */
TEST(a_trace_reads_and_writes_the_payload_that_it_names)
{
    const char *sources[ROLES] = {
        [RAY_GENERATION] = STAGE(
            layout(location = 0) rayPayloadEXT int other;
            layout(location = 3) rayPayloadEXT Carried { int value; };
            void step() { TRACE(0, 1, 3); }
            void main() {
                other = 50;
                value = 1;
                TRACE(0, 1, 3);
                put(value);
                value = 2;
                TRACE(0, 0, 3);
                value += 1;
                put(value);
                for (int i = 0; i < 2 * one; i++)
                    step();
                put(value + (step(), 0));
                put(other);
                traceRayEXT(accelerationStructureEXT(address), 0, 1, 0, 0, 0, RAY, 0);
                put(other);
            }),
        [MISS] = STAGE(layout(location = 0) rayPayloadInEXT int x; void main() { x = -x; }),
        [CLOSEST_HIT] = STAGE(layout(location = 0) rayPayloadInEXT int x; void main() { x = 10 * x + 2; }),
    };
    EXPECT_OF_PIPELINE(sources, 12, -1, -78, 50, 502);
}

TEST(a_hit_knows_where_it_is)
{
    const char *sources[ROLES] = {
        [RAY_GENERATION] = STAGE(
            layout(location = 0) rayPayloadEXT int unused;
            layout(shaderRecordEXT) buffer Record { int tag; };
            void main() { put(tag + int(gl_LaunchSizeEXT.x + gl_LaunchIDEXT.x)); TRACE(gl_RayFlagsOpaqueEXT, 5, 0); }),
        [CLOSEST_HIT] = STAGE(
            hitAttributeEXT vec2 weights;
            layout(shaderRecordEXT) buffer Record { int tags[1]; } record;
            void main() {
                put(record.tags[one - 1]);
                put(int(gl_HitTEXT));
                put(int(gl_RayTminEXT * 2));
                put(int(weights.x * 4));
                put(int(weights.y * 4));
                put(gl_InstanceCustomIndexEXT);
                put(gl_InstanceID + gl_PrimitiveID + gl_GeometryIndexEXT);
                put(int(gl_ObjectToWorldEXT[3].z));
                put(int(gl_WorldToObject3x4EXT[2].w));
                put(int(gl_ObjectRayOriginEXT.z + gl_WorldRayOriginEXT.y * 10));
                put(int(gl_IncomingRayFlagsEXT));
                put(int(gl_CullMaskEXT));
                put(int(gl_HitKindEXT >= gl_HitKindFrontFacingTriangleEXT));
                put(int(gl_HitTriangleVertexPositionsEXT[one].x));
            }),
    };
    EXPECT_OF_PIPELINE(sources, 101, 103, 2, 1, 1, 2, 7, 0, 2, -2, 18, 1, 5, 1, 4);
}

TEST(an_any_hit_shader_can_ignore_and_terminate)
{
    const char *sources[ROLES] = {
        [RAY_GENERATION] = STAGE(
            layout(location = 0) rayPayloadEXT ivec3 wish;
            void main() {
                for (int i = 0; i < 3; i++) {
                    wish = ivec3(i, 0, 0);
                    TRACE(0, 1, 0);
                    put(wish.y);
                    put(wish.z);
                }
            }),
        [MISS] = STAGE(layout(location = 0) rayPayloadInEXT ivec3 wish; void main() { wish.z = -1; }),
        [CLOSEST_HIT] = STAGE(layout(location = 0) rayPayloadInEXT ivec3 wish; void main() { wish.z = int(gl_HitTEXT); }),
        [ANY_HIT] = STAGE(
            layout(location = 0) rayPayloadInEXT ivec3 wish;
            void keep_only(int primitive) { if (gl_PrimitiveID != primitive) ignoreIntersectionEXT; }
            void main() {
                wish.y = 5;
                keep_only(wish.x);
                terminateRayEXT;
                wish.y = 6;
            }),
    };
    EXPECT_OF_PIPELINE(sources, 5, 2, 5, 3, 5, -1);
}

TEST(a_reported_hit_has_attributes_and_shortens_the_ray)
{
    const char *sources[ROLES] = {
        [RAY_GENERATION] = STAGE(layout(location = 0) rayPayloadEXT int unused; void main() { TRACE(0, 2, 0); }),
        [INTERSECTION] = STAGE(
            hitAttributeEXT int mark;
            void main() {
                put(int(gl_RayTmaxEXT));
                mark = 1;
                put(int(reportIntersectionEXT(6.0, 11)));
                mark = 2;
                put(int(reportIntersectionEXT(5.0, 12)));
            }),
        [ANY_HIT] = STAGE(hitAttributeEXT int mark; void main() { if (mark == 2) ignoreIntersectionEXT; }),
        [CLOSEST_HIT] = STAGE(
            layout(shaderRecordEXT) buffer Record { int tag; };
            void main() { put(tag); put(int(gl_HitKindEXT)); put(int(gl_HitTEXT)); }),
    };
    EXPECT_OF_PIPELINE(sources, 20, 1, 0, 104, 11, 6);
}

TEST(a_callable_reads_and_writes_its_data)
{
    const char *sources[ROLES] = {
        [RAY_GENERATION] = STAGE(
            struct Sum { int terms[2]; int total; };
            layout(location = 1) callableDataEXT Sum sum;
            layout(location = 1) rayPayloadEXT int payload;
            void main() {
                sum = Sum(int[](3, 4), 0);
                executeCallableEXT(0, 1);
                put(sum.total);
                payload = 1;
                TRACE(0, 1, 1);
                put(payload);
            }),
        [CALLABLE] = STAGE(
            layout(location = 0) callableDataInEXT Sum { int terms[2]; int total; } sum;
            void main() { sum.total = sum.terms[0] + sum.terms[1]; }),
        [MISS] = STAGE(layout(location = 0) rayPayloadInEXT int x; void main() { x += 100; }),
        [CLOSEST_HIT] = STAGE(
            layout(location = 0) rayPayloadInEXT int x;
            void main() { x += 10; TRACE(0, 0, 0); x *= 2; }),
    };
    EXPECT_OF_PIPELINE(sources, 7, 222);
}

TEST(a_query_changes_as_it_proceeds)
{
    EXPECT_OF_QUERIES(QUERIES(
        void main() {
            rayQueryEXT query;
            rayQueryInitializeEXT(query, scene, gl_RayFlagsNoneEXT, 3, RAY);
            put(int(rayQueryGetIntersectionTypeEXT(query, true)));
            int candidates = 0;
            while (rayQueryProceedEXT(query)) {
                bool is_triangle = rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT;
                candidates += int(is_triangle && rayQueryGetIntersectionPrimitiveIndexEXT(query, false) == 0);
                if (is_triangle && rayQueryGetIntersectionPrimitiveIndexEXT(query, false) == 1)
                    rayQueryConfirmIntersectionEXT(query);
            }
            put(candidates);
            put(int(rayQueryGetIntersectionTypeEXT(query, true)));
            put(int(rayQueryGetIntersectionTEXT(query, true)));
            put(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true));
            put(int(dot(rayQueryGetIntersectionBarycentricsEXT(query, true), vec2(40, 4))));
            put(int(rayQueryGetIntersectionObjectToWorldEXT(query, true)[3].z));
            put(int(rayQueryGetIntersectionObjectRayOriginEXT(query, true).z));
            put(int(rayQueryGetWorldRayOriginEXT(query).y + rayQueryGetRayTMinEXT(query) * 20));
            vec3 corners[2][3];
            rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners[one]);
            put(int(corners[1][2].y * 10 + corners[1][2].z));
            rayQueryInitializeEXT(query, accelerationStructureEXT(address), 0, 2, RAY);
            while (rayQueryProceedEXT(query))
                rayQueryGenerateIntersectionEXT(query, 5.0);
            put(int(rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionGeneratedEXT));
            put(int(rayQueryGetIntersectionTEXT(query, true)));
            put(int(rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(query, true)));
        }),
        0, 1, 1, 3, 7, 12, 2, -2, 12, 41, 1, 5, 1);
}

TEST(a_function_works_on_the_query_that_it_is_given)
{
    EXPECT_OF_QUERIES(QUERIES(
        rayQueryEXT global;
        void start(rayQueryEXT query, accelerationStructureEXT where, float from) {
            rayQueryInitializeEXT(query, where, gl_RayFlagsOpaqueEXT, 1, vec3(1, 2, 0), from, vec3(0, 0, 1), 20.0);
        }
        int finish(rayQueryEXT query) {
            while (rayQueryProceedEXT(query)) {}
            return rayQueryGetIntersectionTypeEXT(query, true) == 0 ? -1 : int(rayQueryGetIntersectionTEXT(query, true));
        }
        int finish_second(rayQueryEXT queries[2]) { return finish(queries[1]); }
        void main() {
            rayQueryEXT queries[2];
            start(global, scene, 0.5);
            start(queries[one], scene, 2.5);
            start(queries[0], scene, 3.5);
            put(finish(global));
            put(finish_second(queries));
            put(finish(queries[one - 1]));
        }),
        2, 3, -1);
}

RUN_NEWER_TESTS(WITH(a_trace_reads_and_writes_the_payload_that_it_names), WITH(a_hit_knows_where_it_is),
                WITH(an_any_hit_shader_can_ignore_and_terminate), WITH(a_reported_hit_has_attributes_and_shortens_the_ray),
                WITH(a_callable_reads_and_writes_its_data), WITH(a_query_changes_as_it_proceeds),
                WITH(a_function_works_on_the_query_that_it_is_given))
