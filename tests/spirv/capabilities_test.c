/* Each feature's instruction, and exactly the capabilities and extensions that go with it. */
#include "support/support.h"

/* clang-format off */
static const char header[] =
    "#version 450\n"
    ENABLE(EXT_demote_to_helper_invocation) ENABLE(EXT_terminate_invocation)
    ENABLE(ARB_fragment_shader_interlock) ENABLE(ARB_gpu_shader_int64)
    ENABLE(ARB_shader_ballot) ENABLE(ARB_shader_group_vote)
    ENABLE(AMD_shader_ballot) ENABLE(INTEL_shader_integer_functions2)
    ENABLE(KHR_shader_subgroup_vote) ENABLE(KHR_shader_subgroup_ballot)
    ENABLE(KHR_shader_subgroup_shuffle) ENABLE(KHR_shader_subgroup_shuffle_relative)
    ENABLE(KHR_shader_subgroup_arithmetic) ENABLE(KHR_shader_subgroup_clustered)
    ENABLE(KHR_shader_subgroup_quad) ENABLE(EXT_shader_subgroup_extended_types_int64)
    "layout(constant_id = 0) const int n = 2;\n"
    "int i; uint u; float f; bool b; ivec2 i2; vec3 f3; int64_t l; dvec2 d2;\n";
/* clang-format on */

struct row {
    const char *statements;
    const char *declared; /* all but Shader, in order: the capabilities, then the extensions */
    const char *parts;    /* for assert_parts() */
};

static const char *
declarations_in(const char *assembly)
{
    struct text names = {.arena = &bench->arena};
    const char *line = strchr(strstr(assembly, "OpCapability Shader\n"), '\n') + 1;
    for (; string_starts_with(line, "Op"); line = strchr(line, '\n') + 1) {
        const char *name = strchr(line, ' ') + 1;
        name += *name == '"';
        text_format(&names, "%s%.*s", names.bytes.count ? " " : "", (int)strcspn(name, "\"\n"),
                    name);
    }
    return text_string(&names);
}

static void
assert_shader(glir_target target, const char *source, const struct row *row)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, (int)target);
    const char *assembly = compile_to_assembly(
        GLIR_STAGE_FRAGMENT, arena_format(&bench->arena, "%s%s", header, source),
        arena_format(&bench->arena, "vulkan1.%d", (int)target));
    assert_string_equal(declarations_in(assembly), row->declared);
    assert_parts(assembly, row->parts);
}

static void
assert_rows(glir_target target, const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++)
        assert_shader(target, arena_format(&bench->arena, "void main() { %s }", row->statements),
                      row);
}

#define ASSERT_ROWS(version, ...)                                                \
    assert_rows(GLIR_TARGET_VULKAN_##version, (const struct row[]){__VA_ARGS__}, \
                COUNT_OF(((const struct row[]){__VA_ARGS__})))

TEST(what_never_runs_declares_nothing)
{
    assert_shader(GLIR_TARGET_VULKAN_1_0,
                  "layout(sample_interlock_ordered) in; void unused() { demote; l = "
                  "int64_t(gl_SubGroupEqMaskARB); u = subgroupAdd(mbcntAMD(1ul)); } void main() { "
                  "i = average(3, 5); return; demote; }",
                  &(struct row){.declared = "", .parts = "!Interlock|!SPV_"});
}

#define DEMOTE "DemoteToHelperInvocation"

TEST(dropping_a_fragment)
{
    ASSERT_ROWS(1_0,
                {"demote; demote;", DEMOTE " SPV_EXT_demote_to_helper_invocation",
                 "OpDemoteToHelperInvocation\nOpDemote"},
                {"b = helperInvocationEXT();", DEMOTE " SPV_EXT_demote_to_helper_invocation",
                 "OpIsHelperInvocationEXT %bool"},
                {"if (b) terminateInvocation; terminateInvocation;", "SPV_KHR_terminate_invocation",
                 "OpTerminateInvocation|!OpKill"},
                {"discard;", "", "OpKill"});
    ASSERT_ROWS(1_3, {"demote; b = gl_HelperInvocation;", DEMOTE, "%gl_HelperInvocation Volatile"},
                {"b = helperInvocationEXT();", DEMOTE, "OpIsHelperInvocationEXT"},
                {"discard;", DEMOTE, "OpDemoteToHelperInvocation|!OpTerminateInvocation"});
    glir_set_option(bench->context, GLIR_OPTION_DISCARD, GLIR_DISCARD_KILL);
    ASSERT_ROWS(1_3, {"if (b) discard; terminateInvocation;", "", "OpKill|OpTerminateInvocation"});
}

TEST(each_interlock_has_its_mode)
{
    static const char *const rows[][3] = {
        {"early_fragment_tests", "Pixel", "PixelInterlockOrderedEXT"},
        {"pixel_interlock_ordered", "Pixel", "PixelInterlockOrderedEXT"},
        {"pixel_interlock_unordered", "Pixel", "PixelInterlockUnorderedEXT"},
        {"sample_interlock_ordered", "Sample", "SampleInterlockOrderedEXT"},
        {"sample_interlock_unordered", "Sample", "SampleInterlockUnorderedEXT"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct row row = {.declared = arena_format(
                              &bench->arena,
                              "FragmentShader%sInterlockEXT SPV_EXT_fragment_shader_interlock",
                              rows[i][1]),
                          .parts = rows[i][2]};
        assert_shader(GLIR_TARGET_VULKAN_1_0,
                      arena_format(&bench->arena,
                                   "layout(%s) in; void main() { if (b) discard; "
                                   "beginInvocationInterlockARB(); endInvocationInterlockARB(); }",
                                   rows[i][0]),
                      &row);
    }
}

#define ARB_BALLOT "SubgroupBallotKHR SPV_KHR_shader_ballot"
#define AMD_GROUPS "Groups SPV_AMD_shader_ballot"

TEST(arb_and_amd_keep_their_extensions_in_every_version)
{
    static const struct row rows[] = {
        {"u = gl_SubGroupSizeARB + gl_SubGroupInvocationARB;", ARB_BALLOT,
         "%gl_SubGroupSizeARB Flat"},
        {"u = uint(gl_SubGroupLeMaskARB);", "SubgroupBallotKHR Int64 SPV_KHR_shader_ballot",
         "BuiltIn SubgroupLeMask|!Input %ulong"},
        {"f3 = readInvocationARB(f3, u);", ARB_BALLOT, "ReadInvocationKHR %float|!KHR %v"},
        {"b = allInvocationsEqualARB(b);", "SubgroupVoteKHR SPV_KHR_subgroup_vote",
         "OpSubgroupAllEqualKHR"},
        {"f3 = minInvocationsAMD(f3);", AMD_GROUPS, "OpGroupFMin %float %uint_3 Reduce|!Min %v"},
        {"i = maxInvocationsExclusiveScanNonUniformAMD(i);", AMD_GROUPS,
         "OpGroupSMaxNonUniformAMD %int %uint_3 ExclusiveScan"},
        {"l = addInvocationsInclusiveScanAMD(l);", "Int64 " AMD_GROUPS,
         "OpGroupIAdd %long %uint_3 InclusiveScan"},
        {"i2 = swizzleInvocationsAMD(swizzleInvocationsMaskedAMD(i2, uvec3(31)), uvec4(3)); f = "
         "writeInvocationAMD(f, 1, u);",
         "SPV_AMD_shader_ballot",
         " SwizzleInvocationsAMD| SwizzleInvocationsMaskedAMD| WriteInvocationAMD"},
        {"u = mbcntAMD(l);", "Int64 SPV_AMD_shader_ballot", "MbcntAMD"},
    };
    assert_rows(GLIR_TARGET_VULKAN_1_0, rows, COUNT_OF(rows));
    assert_rows(GLIR_TARGET_VULKAN_1_3, rows, COUNT_OF(rows));
}

#define KHR(part) "GroupNonUniform GroupNonUniform" #part

TEST(each_khr_extension_has_its_capability)
{
    ASSERT_ROWS(
        1_1, {"u = gl_SubgroupSize;", "GroupNonUniform", "BuiltIn SubgroupSize"},
        {"subgroupBarrier();", "GroupNonUniform", "OpControlBarrier %uint_3 %uint_3 %uint_2376"},
        {"subgroupMemoryBarrier(); subgroupMemoryBarrierBuffer(); subgroupMemoryBarrierImage();",
         "GroupNonUniform",
         "OpMemoryBarrier %uint_3 %uint_2376\nOpMemoryBarrier %uint_3 %uint_72\nOpMemoryBarrier "
         "%uint_3 %uint_2056"},
        {"b = subgroupAllEqual(d2);", "Float64 " KHR(Vote), "OpGroupNonUniformAllEqual %bool"},
        {"u = gl_SubgroupGtMask.z;", KHR(Ballot), "BuiltIn SubgroupGtMask"},
        {"b = subgroupBroadcast(b, n + 1);", KHR(Ballot),
         "OpGroupNonUniformBroadcast %bool|OpSpecConstantOp %uint"},
        {"f3 = subgroupShuffleXor(f3, u);", KHR(Shuffle), "OpGroupNonUniformShuffleXor %v3float"},
        {"f = subgroupShuffleDown(f, u);", KHR(ShuffleRelative), "OpGroupNonUniformShuffleDown"},
        {"f = subgroupMul(subgroupInclusiveMin(subgroupExclusiveMax(f)));", KHR(Arithmetic),
         "FMul %float %uint_3 Reduce|FMin %float %uint_3 InclusiveScan|FMax %float %uint_3 "
         "ExclusiveScan"},
        {"b = subgroupClusteredOr(subgroupClusteredAnd(b, 4), n);", KHR(Clustered),
         "LogicalAnd %bool %uint_3 ClusteredReduce|LogicalOr %bool %uint_3 ClusteredReduce| "
         "%uint_4\n"},
        {"f = subgroupQuadSwapDiagonal(f);", KHR(Quad), " %uint_2\n"});
}

/* Each name is made of parts that say what its instruction must be. */
TEST(every_reduction_and_scan_has_its_own_instruction)
{
    static const char *const operations[][3] = {
        {"Add", "add", "IAdd"},      {"Min", "min", "SMin"},      {"Max", "max", "SMax"},
        {"Mul", NULL, "IMul"},       {"And", NULL, "BitwiseAnd"}, {"Or", NULL, "BitwiseOr"},
        {"Xor", NULL, "BitwiseXor"},
    };
    static const char *const ways[][3] = {
        {"", "", "Reduce"},
        {"Inclusive", "InclusiveScan", "InclusiveScan"},
        {"Exclusive", "ExclusiveScan", "ExclusiveScan"},
        {"Clustered", NULL, "ClusteredReduce"},
    };
    enum { IN_KHR, IN_AMD, IN_SPIRV };
    for (size_t i = 0; i < COUNT_OF(operations) * COUNT_OF(ways); i++) {
        const char *const *operation = operations[i / COUNT_OF(ways)], *const *way =
                                                                           ways[i % COUNT_OF(ways)];
        struct text calls = {.arena = &bench->arena}, parts = {.arena = &bench->arena};
        text_format(&calls, "%svoid main() { subgroup%s%s(l%s);", header, way[IN_KHR],
                    operation[IN_KHR], way[IN_AMD] ? "" : ", 2");
        text_format(&parts, "OpGroupNonUniform%s %%long %%uint_3 %s", operation[IN_SPIRV],
                    way[IN_SPIRV]);
        for (int is_uniform = 0; operation[IN_AMD] && way[IN_AMD] && is_uniform <= 1;
             is_uniform++) {
            text_format(&calls, "%sInvocations%s%sAMD(%s);", operation[IN_AMD], way[IN_AMD],
                        is_uniform ? "" : "NonUniform", is_uniform ? "l" : "i");
            text_format(&parts, "|OpGroup%s%s %%uint_3 %s", operation[IN_SPIRV],
                        is_uniform ? " %long" : "NonUniformAMD %int", way[IN_SPIRV]);
        }
        text_add(&calls, "}");
        glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
        assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, text_string(&calls), "vulkan1.1"),
                     text_string(&parts));
    }
}

/* Vulkan allows an entry point each built-in input only once. */
TEST(two_names_for_one_input_share_a_variable)
{
    const char *source = arena_format(&bench->arena,
                                      "%svoid main() { u = gl_SubgroupSize + gl_SubGroupSizeARB + "
                                      "gl_SubgroupEqMask.x + uint(gl_SubGroupEqMaskARB); }",
                                      header);
    assert_int_equal(
        count_occurrences(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "vulkan1.0"), "BuiltIn"),
        2);
}

TEST(lowering_leaves_less_to_declare)
{
    const char *all = "i2 = multiply32x16(addSaturate(i2, i2), averageRounded(i2, i2)); u = "
                      "countLeadingZeros(absoluteDifference(i, i));";
    ASSERT_ROWS(1_0,
                {all, "IntegerFunctions2INTEL SPV_INTEL_shader_integer_functions2",
                 "OpIAddSatINTEL %v2int|OpAbsISubINTEL %uint"},
                {"l = subtractSaturate(l, 1) + int64_t(average(uint64_t(l), 1));",
                 "Int64 IntegerFunctions2INTEL SPV_INTEL_shader_integer_functions2",
                 "OpISubSatINTEL %long|OpUAverageINTEL %ulong"});
    glir_set_option(bench->context, GLIR_OPTION_LOWER,
                    GLIR_LOWER_INTEL_INTEGER | GLIR_LOWER_SUBGROUP_MASKS);
    ASSERT_ROWS(1_1, {all, "", "!INTEL"}, {"u = gl_SubgroupGeMask.x;", "GroupNonUniform", "!Mask"});
}

static const char *
errors_for(glir_target target, const char *statements)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, (int)target);
    return diagnostics_of(
        compile(GLIR_STAGE_FRAGMENT,
                arena_format(&bench->arena, "%s#line 1\nvoid main() { %s }", header, statements)));
}

TEST(too_old_a_version_is_an_error)
{
    assert_parts(errors_for(GLIR_TARGET_VULKAN_1_0, "b = subgroupAll(b);"),
                 "1:19: error: |SPIR-V 1.3");
    assert_contains(errors_for(GLIR_TARGET_VULKAN_1_0, "u = gl_SubgroupSize;"), "SPIR-V 1.3");
    assert_parts(errors_for(GLIR_TARGET_VULKAN_1_1, "f = subgroupQuadBroadcast(f, u);"),
                 "1:19: error: |SPIR-V 1.5");
    ASSERT_ROWS(1_2, {"f = subgroupBroadcast(f, u);", KHR(Ballot), "Broadcast %float"});
}

TEST(some_arrays_of_resources_need_one_to_be_indexed)
{
    static const char *const kinds[][3] = {
        {"uniform samplerBuffer", "f = texelFetch(a[%s], 0).x", "UniformTexelBuffer"},
        {"layout(r32f) uniform imageBuffer", "f = imageLoad(a[%s], 0).x", "StorageTexelBuffer"},
        {"layout(input_attachment_index = 0) uniform subpassInput", "f = subpassLoad(a[%s]).x",
         "InputAttachment"},
    };
    static const char *const indices[] = {"i", "1", "n"};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(indices); i++) {
        const char *const *kind = kinds[i / COUNT_OF(indices)];
        const char *source = arena_format(
            &bench->arena, "%slayout(binding = 0) %s a[3]; void main() { %s; }", header, kind[0],
            arena_format(&bench->arena, kind[1], indices[i % COUNT_OF(indices)]));
        assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "vulkan1.0"),
                     i % COUNT_OF(indices)
                         ? "!DynamicIndexing"
                         : arena_format(&bench->arena,
                                        "%sArrayDynamicIndexing|SPV_EXT_descriptor_indexing",
                                        kind[2]));
    }
}

RUN_TESTS(WITH(some_arrays_of_resources_need_one_to_be_indexed),
          WITH(what_never_runs_declares_nothing), WITH(dropping_a_fragment),
          WITH(each_interlock_has_its_mode),
          WITH(arb_and_amd_keep_their_extensions_in_every_version),
          WITH(each_khr_extension_has_its_capability),
          WITH(every_reduction_and_scan_has_its_own_instruction),
          WITH(two_names_for_one_input_share_a_variable), WITH(lowering_leaves_less_to_declare),
          WITH(too_old_a_version_is_an_error))
