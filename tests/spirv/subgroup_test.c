/* Operations across a subgroup, run on lavapipe with some invocations idle, against a model. */
#include "ir/builder.h"
#include "support/device.h"
#include "visitors/visitors.h"

#include <inttypes.h>

enum { INVOCATIONS = 64, MOST_OPERATIONS = 48, SEED = 7 };

static struct {
    uint32_t size, x[INVOCATIONS], is_active[INVOCATIONS];
    uint64_t results[MOST_OPERATIONS][INVOCATIONS];
} data;

/* What one invocation sees of its subgroup. */
struct lane {
    unsigned index, size;
    const uint32_t *x;
    uint64_t active;
};

static uint64_t
bits(unsigned from, unsigned to)
{
    uint64_t mask = 0;
    for (unsigned i = from; i < to; i++)
        mask |= (uint64_t)1 << i;
    return mask;
}

/* The active invocations whose x has all of these bits. */
static uint64_t
having(struct lane me, uint32_t wanted)
{
    uint64_t mask = 0;
    for (unsigned i = 0; i < me.size; i++)
        mask |= (uint64_t)((me.x[i] & wanted) == wanted) << i;
    return mask & me.active;
}

static bool
agree_on(struct lane me, uint32_t bit)
{
    return having(me, bit) == 0 || having(me, bit) == me.active;
}

#define COUNT(mask) ((uint64_t)__builtin_popcountll(mask))
#define FIRST(mask) ((unsigned)__builtin_ctzll(mask))
#define LAST(mask) (63 - (unsigned)__builtin_clzll(mask))

enum combination { ADD, MUL, MIN_UINT, MAX_UINT, MIN_INT, MAX_INT, AND, OR, XOR };

static uint32_t
combine(enum combination how, uint32_t a, uint32_t b)
{
    int32_t i = (int32_t)a, j = (int32_t)b;
    const uint32_t results[] = {a + b,         a * b, MIN(a, b), MAX(a, b), i < j ? a : b,
                                i > j ? a : b, a & b, a | b,     a ^ b};
    return results[how];
}

/* Of the active invocations before `end`. */
static uint32_t
scan(struct lane me, enum combination how, unsigned end)
{
    static const uint32_t identities[] = {0,          1,          UINT32_MAX, 0, INT32_MAX,
                                          0x80000000, UINT32_MAX, 0,          0};
    uint32_t result = identities[how];
    for (unsigned i = 0; i < end; i++)
        result = me.active >> i & 1 ? combine(how, result, me.x[i]) : result;
    return result;
}

/* X(name, GLSL, C). In the GLSL, x is the invocation's number and P() packs a uvec4's low words. */
/* clang-format off */
#define MASKS(X, prefix, EQ, GE, GT, LE, LT) \
    X(prefix##_eq, EQ, bits(me.index, me.index + 1)) \
    X(prefix##_ge, GE, bits(me.index, me.size)) \
    X(prefix##_gt, GT, bits(me.index + 1, me.size)) \
    X(prefix##_le, LE, bits(0, me.index + 1)) \
    X(prefix##_lt, LT, bits(0, me.index))

#define ARB_MASKS(X) \
    MASKS(X, arb, "gl_SubGroupEqMaskARB", "gl_SubGroupGeMaskARB", "gl_SubGroupGtMaskARB", \
          "gl_SubGroupLeMaskARB", "gl_SubGroupLtMaskARB")

#define KHR_MASKS(X) \
    MASKS(X, khr, "P(gl_SubgroupEqMask)", "P(gl_SubgroupGeMask)", "P(gl_SubgroupGtMask)", \
          "P(gl_SubgroupLeMask)", "P(gl_SubgroupLtMask)") \
    X(high_words, "P(gl_SubgroupGeMask.zwxy | gl_SubgroupLeMask.wzxy) + 1", 1) \
    X(indexed, "gl_SubgroupEqMask[x & 1u]", me.x[me.index] & 1 ? 0 : bits(me.index, me.index + 1))

#define ARB_OPERATIONS(X) \
    X(arb_index, "gl_SubGroupInvocationARB", me.index) \
    X(arb_ballot, "ballotARB((x & 1u) != 0u)", having(me, 1)) \
    X(arb_active, "ballotARB(true)", me.active) \
    X(arb_first, "readFirstInvocationARB(x)", me.x[FIRST(me.active)]) \
    X(arb_first_vector, "readFirstInvocationARB(vec3(1, x & 255u, 2)).y", me.x[FIRST(me.active)] & 255) \
    X(arb_read, "uint(readInvocationARB(ivec2(0, x), findMSB(uint(ballotARB(true)))).y)", me.x[LAST(me.active)]) \
    X(arb_any, "anyInvocationARB((x & 7u) == 7u)", having(me, 7) != 0) \
    X(arb_all, "allInvocationsARB((x & 16u) != 0u)", having(me, 16) == me.active) \
    X(arb_equal, "allInvocationsEqualARB((x & 16u) != 0u)", agree_on(me, 16)) \
    X(arb_short_circuit, "(x & 1u) != 0u && allInvocationsARB((x & 1u) != 0u)", me.x[me.index] & 1)

#define SCANS(X, prefix, name, operand, how) \
    X(prefix##_all, "uint(subgroup" name "(" operand "))", scan(me, how, me.size)) \
    X(prefix##_inclusive, "uint(subgroupInclusive" name "(" operand "))", scan(me, how, me.index + 1)) \
    X(prefix##_exclusive, "uint(subgroupExclusive" name "(" operand "))", scan(me, how, me.index))

#define KHR_OPERATIONS(X) \
    X(index, "gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID == gl_LocalInvocationIndex", true) \
    X(count, "gl_NumSubgroups", INVOCATIONS / me.size) \
    X(elect, "subgroupElect()", me.index == FIRST(me.active)) \
    X(any, "subgroupAny((x & 7u) == 7u)", having(me, 7) != 0) \
    X(all, "subgroupAll((x & 16u) != 0u)", having(me, 16) == me.active) \
    X(equal, "subgroupAllEqual(uvec2(3, x & 16u))", agree_on(me, 16)) \
    X(first, "subgroupBroadcastFirst(x)", me.x[FIRST(me.active)]) \
    X(ballot, "P(subgroupBallot((x & 1u) != 0u))", having(me, 1)) \
    X(inverse, "subgroupInverseBallot(subgroupBallot((x & 2u) != 0u))", me.x[me.index] >> 1 & 1) \
    X(extract, "subgroupBallotBitExtract(uvec4(x), 2)", me.x[me.index] >> 2 & 1) \
    X(bit_count, "subgroupBallotBitCount(subgroupBallot(true))", COUNT(me.active)) \
    X(bits_to_me, "subgroupBallotInclusiveBitCount(subgroupBallot(true))", COUNT(me.active & bits(0, me.index + 1))) \
    X(bits_before, "subgroupBallotExclusiveBitCount(subgroupBallot(true))", COUNT(me.active & bits(0, me.index))) \
    X(lowest, "subgroupBallotFindLSB(subgroupBallot(true))", FIRST(me.active)) \
    X(highest, "subgroupBallotFindMSB(subgroupBallot(true))", LAST(me.active)) \
    X(real_sum, "subgroupAdd(vec2(0.25, 1)).x * 8.0", 2 * COUNT(me.active)) \
    X(parity, "subgroupXor((x & 1u) != 0u)", COUNT(having(me, 1)) % 2) \
    SCANS(X, add, "Add", "x", ADD) SCANS(X, mul, "Mul", "int(x)", MUL) \
    SCANS(X, umin, "Min", "x", MIN_UINT) SCANS(X, umax, "Max", "x", MAX_UINT) \
    SCANS(X, smin, "Min", "int(x)", MIN_INT) SCANS(X, smax, "Max", "int(x)", MAX_INT) \
    SCANS(X, and, "And", "x", AND) SCANS(X, or, "Or", "x", OR) SCANS(X, xor, "Xor", "uvec2(x, 1)", XOR)

/* What these read from an idle invocation is undefined, so they run with none. */
#define EXCHANGES(X) \
    X(broadcast, "subgroupBroadcast(x, 3)", me.x[3]) \
    X(shuffle, "subgroupShuffle(uvec2(0, x), x & 3u).y", me.x[me.x[me.index] & 3]) \
    X(shuffle_xor, "subgroupShuffleXor(x, 3)", me.x[me.index ^ 3]) \
    X(up, "mix(subgroupShuffleUp(x, 1), 0u, subgroupElect())", me.index ? me.x[me.index - 1] : 0) \
    X(down, "subgroupBroadcastFirst(subgroupShuffleDown(x, 2))", me.x[2]) \
    X(quad, "subgroupQuadBroadcast(x, 2)", me.x[(me.index & ~3U) + 2]) \
    X(horizontal, "subgroupQuadSwapHorizontal(x)", me.x[me.index ^ 1]) \
    X(vertical, "subgroupQuadSwapVertical(x)", me.x[me.index ^ 2]) \
    X(diagonal, "subgroupQuadSwapDiagonal(x)", me.x[me.index ^ 3])

/* Lavapipe does not offer this extension, but it runs the instructions. */
#define AMD_OPERATIONS(X) \
    X(amd_add, "addInvocationsNonUniformAMD(uvec3(1, x, 2)).y", scan(me, ADD, me.size)) \
    X(amd_min, "uint(minInvocationsInclusiveScanNonUniformAMD(int(x)))", scan(me, MIN_INT, me.index + 1)) \
    X(amd_max, "maxInvocationsExclusiveScanAMD(x)", scan(me, MAX_UINT, me.index))
/* clang-format on */

#define X(name, glsl, c)                                \
    static uint64_t model_##name(struct lane me UNUSED) \
    {                                                   \
        return c;                                       \
    }
ARB_MASKS(X)
KHR_MASKS(X)
ARB_OPERATIONS(X)
KHR_OPERATIONS(X)
EXCHANGES(X)
AMD_OPERATIONS(X)
#undef X

struct operation {
    const char *glsl;
    uint64_t (*model)(struct lane me);
};

/* Ends in an empty row. */
#define ROW(name, glsl, c) {glsl, model_##name},
#define LIST(rows) ((const struct operation[]){rows(ROW){0}})

/* clang-format off */
static const char extensions[] =
    ENABLE(ARB_gpu_shader_int64) ENABLE(ARB_shader_ballot)
    ENABLE(ARB_shader_group_vote) ENABLE(AMD_shader_ballot)
    ENABLE(KHR_shader_subgroup_vote) ENABLE(KHR_shader_subgroup_ballot)
    ENABLE(KHR_shader_subgroup_arithmetic) ENABLE(KHR_shader_subgroup_shuffle)
    ENABLE(KHR_shader_subgroup_shuffle_relative) ENABLE(KHR_shader_subgroup_quad);
/* clang-format on */

static const char *
shader_for(const struct operation *operations)
{
    struct text source = {.arena = &bench->arena};
    text_format(&source, "#version 450\n%s#define N %d\n", extensions, INVOCATIONS);
    text_add(
        &source,
        "#define P(words) packUint2x32((words).xy)\n"
        "layout(local_size_x = N) in;\n"
        "layout(binding = 0) buffer Data { uint size, xs[N], is_active[N]; uint64_t results[][N]; "
        "};\n"
        "void main() { uint i = gl_LocalInvocationIndex, x = xs[i]; size = gl_SubGroupSizeARB;\n"
        "if (is_active[i] != 0) {\n");
    for (int i = 0; operations[i].glsl; i++)
        text_format(&source, "results[%d][i] = uint64_t(%s);\n", i, operations[i].glsl);
    text_add(&source, "}}");
    return text_string(&source);
}

/* Bit 4 of x is the same throughout some subgroups, so that votes come out both ways. */
static void
choose_inputs(bool has_idle)
{
    uint64_t state = SEED;
    memset(&data, 0x5a, sizeof data);
    for (unsigned i = 0; i < INVOCATIONS; i++) {
        uint32_t x = (uint32_t)next_random(&state);
        data.x[i] = i < 16 ? x | 16 : i < 32 ? x & ~16U : x;
        data.is_active[i] = !has_idle || next_random(&state) % 3;
    }
}

static struct lane
lane_of(unsigned invocation)
{
    unsigned index = invocation % data.size, first = invocation - index;
    struct lane lane = {index, data.size, data.x + first, 0};
    for (unsigned i = 0; i < data.size; i++)
        lane.active |= (uint64_t)data.is_active[first + i] << i;
    return lane;
}

static void
assert_build_runs(const char *source, const struct operation *operations, bool has_idle)
{
    choose_inputs(has_idle);
    compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.1");
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, source)),
                &(struct run){.storage = &data, .storage_size = sizeof data});
    assert_in_range(data.size, 4, 32);
    for (size_t row = 0; operations[row].glsl; row++) {
        for (unsigned i = 0; i < INVOCATIONS; i++) {
            uint64_t wanted =
                data.is_active[i] ? operations[row].model(lane_of(i)) : 0x5a5a5a5a5a5a5a5a;
            if (data.results[row][i] != wanted)
                fail_test("%s is 0x%" PRIx64 " in invocation %u, not 0x%" PRIx64,
                          operations[row].glsl, data.results[row][i], i, wanted);
        }
    }
}

static void
assert_runs(const char *source, const struct operation *operations, bool has_idle)
{
    for (int optimizes = 1; optimizes >= 0; optimizes--) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        assert_build_runs(source, operations, has_idle);
    }
}

static void
assert_matches(glir_target target, const struct operation *operations, bool has_idle)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, (int)target);
    assert_runs(shader_for(operations), operations, has_idle);
}

TEST(arb_ballots_reads_and_votes)
{
    assert_matches(GLIR_TARGET_VULKAN_1_0, LIST(ARB_OPERATIONS), true);
    assert_matches(GLIR_TARGET_VULKAN_1_0, LIST(ARB_OPERATIONS), false);
}

TEST(khr_ballots_votes_and_arithmetic)
{
    assert_matches(GLIR_TARGET_VULKAN_1_1, LIST(KHR_OPERATIONS), true);
}

TEST(khr_shuffles_and_quads)
{
    assert_matches(GLIR_TARGET_VULKAN_1_1, LIST(EXCHANGES), false);
}

TEST(amd_group_operations)
{
    assert_matches(GLIR_TARGET_VULKAN_1_0, LIST(AMD_OPERATIONS), false);
}

#define BOTH_MASKS(X) ARB_MASKS(X) KHR_MASKS(X)

TEST(masks_as_inputs_and_computed)
{
    for (int lower = 0; lower <= GLIR_LOWER_SUBGROUP_MASKS; lower += GLIR_LOWER_SUBGROUP_MASKS) {
        glir_set_option(bench->context, GLIR_OPTION_LOWER, lower);
        assert_matches(GLIR_TARGET_VULKAN_1_0, LIST(ARB_MASKS), true);
        assert_matches(GLIR_TARGET_VULKAN_1_1, LIST(KHR_MASKS), true);
        assert_matches(GLIR_TARGET_VULKAN_1_1, LIST(BOTH_MASKS), true);
    }
}

/* SPIR-V has no such input, so the masks go to one word and then back to four. */
TEST(masks_by_way_of_one_word)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
    ir_shader *shader =
        read_ir(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_COMPUTE, shader_for(LIST(KHR_MASKS))));
    ir_lower_subgroup_masks(shader, IR_MASKS_64BIT);
    assert_parts(printed(shader), ":system=subgroup_lt_mask)|!_32bit");
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_runs(printed(shader), LIST(KHR_MASKS), true);
}

/* Lavapipe's subgroups fit one word. So the shader's own index stands in for a subgroup of 128. */
TEST(computed_masks_fill_all_four_words)
{
    enum { SIZE = 128, WORDS = 4 };
    glir_set_option(bench->context, GLIR_OPTION_LOWER, GLIR_LOWER_SUBGROUP_MASKS);
    ir_shader *shader = read_ir(compile_to(
        GLIR_OUTPUT_IR, GLIR_STAGE_COMPUTE,
        "#version 450\n" ENABLE(
            KHR_shader_subgroup_ballot) "layout(local_size_x = 128) in;\n"
                                        "layout(binding = 0) buffer Data { uvec4 masks[][5]; };\n"
                                        "void main() { masks[gl_SubgroupInvocationID] = "
                                        "uvec4[](gl_SubgroupEqMask, gl_SubgroupGeMask, "
                                        "gl_SubgroupGtMask, gl_SubgroupLeMask, gl_SubgroupLtMask); "
                                        "}"));
    ir_find_system_input(shader, SYSTEM_VALUE_SUBGROUP_INVOCATION)->qualifiers.system_value =
        SYSTEM_VALUE_LOCAL_INVOCATION_INDEX;
    ir_variable *size = ir_find_system_input(shader, SYSTEM_VALUE_SUBGROUP_SIZE);
    ir_builder builder = ir_builder_for(shader, NULL, 0);
    size->mode = IR_MODE_PRIVATE;
    size->qualifiers.system_value = SYSTEM_VALUE_NONE;
    size->initializer = ir_build_number(&builder, size->type, SIZE);

    static uint32_t masks[SIZE][5][WORDS];
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, printed(shader))),
                &(struct run){.storage = masks, .storage_size = sizeof masks});
    for (unsigned index = 0; index < SIZE; index++) {
        for (unsigned bit = 0; bit < SIZE; bit++) {
            const bool wanted[] = {bit == index, bit >= index, bit > index, bit <= index,
                                   bit < index};
            for (size_t mask = 0; mask < COUNT_OF(wanted); mask++)
                assert_int_equal(masks[index][mask][bit / 32] >> bit % 32 & 1, wanted[mask]);
        }
    }
}

RUN_TESTS(WITH(arb_ballots_reads_and_votes), WITH(khr_ballots_votes_and_arithmetic),
          WITH(khr_shuffles_and_quads), WITH(amd_group_operations),
          WITH(masks_as_inputs_and_computed), WITH(masks_by_way_of_one_word),
          WITH(computed_masks_fill_all_four_words))
