/*
 * Integer operations, folded by the compiler and run on lavapipe, against a model that has room to
 * spare. Each sees every pair of edge values, and seeded random ones.
 */
#include "support/device.h"

#include <inttypes.h>
#include <stdlib.h>

__extension__ typedef __int128 wide;

enum { EDGES = 14, PAIRS = 320, MOST_OPERATIONS = 40, SEED = 2024 };

static const struct type {
    const char *scalar, *vector;
    unsigned bits;
    bool is_signed;
} types[] = {
    {"int", "ivec3", 32, true},       {"uint", "uvec3", 32, false},
    {"int64_t", "i64vec3", 64, true}, {"uint64_t", "u64vec3", 64, false},
    {"int16_t", "i16vec3", 16, true}, {"uint16_t", "u16vec3", 16, false},
    {"int8_t", "i8vec3", 8, true},    {"uint8_t", "u8vec3", 8, false},
};

/* A bit for each of `types`. */
enum {
    ONLY_UINT = 2,
    NARROW = 3,
    BROAD = 0xc,
    FROM_32 = 0xf,
    OF_16 = 0x30,
    FROM_16 = 0x3f,
    SMALL = 0xf0,
    SIGNED = 0x55,
    UNSIGNED = 0xaa,
    ALL = 0xff
};

static wide
least(const struct type *type)
{
    return type->is_signed ? -((wide)1 << (type->bits - 1)) : 0;
}

static wide
greatest(const struct type *type)
{
    return ((wide)1 << (type->bits - type->is_signed)) - 1;
}

static wide
wrap(wide value, const struct type *type)
{
    wide modulus = (wide)1 << type->bits, low = value & (modulus - 1);
    return low > greatest(type) ? low - modulus : low;
}

static wide
saturate(wide value, const struct type *type)
{
    return MAX(least(type), MIN(value, greatest(type)));
}

/* Of 32 bits, going from bit `first` by `step`. */
static wide
count_zeros(wide value, int first, int step)
{
    int count = 0;
    while (count < 32 && !(value >> (first + count * step) & 1))
        count++;
    return count;
}

static wide
count_ones(wide value, const struct type *type)
{
    return __builtin_popcountll((uint64_t)value & UINT64_MAX >> (64 - type->bits));
}

/* The first bit that is set, going from bit `first` by `step`; or -1. */
static wide
find_bit(wide value, int first, int step)
{
    for (int bit = first; bit >= 0 && bit < 64; bit += step) {
        if (value >> bit & 1)
            return bit;
    }
    return -1;
}

static wide
reversed(wide value, const struct type *type)
{
    wide result = 0;
    for (unsigned bit = 0; bit < type->bits; bit++)
        result = 2 * result + (value >> bit & 1);
    return wrap(result, type);
}

static wide
low_half(wide value, const struct type *type)
{
    return wrap(value, &(struct type){.bits = 16, .is_signed = type->is_signed});
}

static wide
bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static wide
bits_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* X(name, types, GLSL, C). In the GLSL, T is the operands' type. */
/* clang-format off */
#define INTEL_FUNCTIONS(X) \
    X(leading, ONLY_UINT, "countLeadingZeros(a)", count_zeros(a, 31, -1)) \
    X(trailing, ONLY_UINT, "countTrailingZeros(a)", count_zeros(a, 0, 1)) \
    X(difference, FROM_16, "absoluteDifference(a, b)", a < b ? b - a : a - b) \
    X(add_saturate, FROM_16, "addSaturate(a, b)", saturate(a + b, type)) \
    X(subtract_saturate, FROM_16, "subtractSaturate(a, b)", saturate(a - b, type)) \
    X(average, FROM_16, "average(a, b)", (a + b) >> 1) \
    X(rounded, FROM_16, "averageRounded(a, b)", (a + b + 1) >> 1) \
    X(multiply, NARROW, "multiply32x16(a, b)", wrap(a * low_half(b, type), type)) \
    X(nested, FROM_16, "average(addSaturate(a, b), subtractSaturate(a + b, b))", \
      (saturate(a + b, type) + saturate(wrap(a + b, type) - b, type)) >> 1)

/* No divisor is 0 or -1, and no shift is too far, since those results are undefined. */
#define OPERATORS(X) \
    X(arithmetic, FROM_32, "-a + (b >> 20) * 77 - ~b", wrap(-a + (b >> 20) * 77 - ~b, type)) \
    X(product, FROM_32, "a * (b >> 24)", wrap(a * (b >> 24), type)) \
    X(quotient, FROM_32, "a / (b & ~T(1) | 2)", a / ((b & ~1) | 2)) \
    X(remainder, UNSIGNED, "a % (b | T(1))", a % (b | 1)) \
    X(left, BROAD, "a << (int(b) & 63)", wrap(a * ((wide)1 << (b & 63)), type)) \
    X(right, BROAD, "a >> (b & 63)", a >> (b & 63)) \
    X(by_wide_count, NARROW, "a >> int64_t(b & 31)", a >> (b & 31)) \
    X(order, ALL, "int(a < b) + 2 * int(a >= b) + 4 * int(a == b)", (a < b) + 2 * (a >= b) + 4 * (a == b)) \
    X(bounds, FROM_32, "min(a, b) ^ clamp(a, 5, 1000)", MIN(a, b) ^ MAX(5, MIN(a, 1000))) \
    X(magnitude, SIGNED, "abs(a | T(1)) + sign(b)", wrap(((a | 1) < 0 ? -(a | 1) : a | 1) + (b > 0) - (b < 0), type)) \
    X(choice, ALL, "mix(a, b, bool(a))", a ? b : a) \
    X(small_arithmetic, SMALL, "-a + (b >> 2) * T(77) - ~b", wrap(-a + (b >> 2) * 77 - ~b, type)) \
    X(small_quotient, SMALL, "a / (b & ~T(1) | T(2))", a / ((b & ~1) | 2)) \
    X(small_shift, SMALL, "a << (b & T(7))", wrap(a * ((wide)1 << (b & 7)), type)) \
    X(small_bounds, SMALL, "min(a, b) ^ clamp(a, T(5), T(100))", MIN(a, b) ^ MAX(5, MIN(a, 100))) \
    X(promoted, SMALL, "a * 3 + b", a * 3 + b) \
    X(to_int8, ALL, "int8_t(a)", wrap(a, &types[6])) \
    X(to_uint16, ALL, "uint16_t(a)", wrap(a, &types[5])) \
    X(bit_count, ALL, "bitCount(a)", count_ones(a, type)) \
    X(lowest, ALL, "findLSB(a << 3)", find_bit(wrap(a * 8, type), 0, 1)) \
    X(highest, ALL, "findMSB(a)", find_bit(a < 0 ? ~a : a, 63, -1)) \
    X(reversed, SMALL, "bitfieldReverse(a)", reversed(a, type)) \
    X(field, SMALL, "bitfieldExtract(a, 2, 5)", wrap(a >> 2, &(struct type){.bits = 5, .is_signed = true})) \
    X(inserted, SMALL, "bitfieldInsert(a, b, 3, 5)", (a & ~0xf8) | (b & 31) * 8) \
    X(bytes, OF_16, "pack16(unpack8(a).yx)", wrap((a & 255) * 256 + (a >> 8 & 255), type)) \
    X(quarters, BROAD, "pack64(unpack16(a).wyzx) & 0xffff", a >> 48 & 0xffff) \
    X(to_int, ALL, "int(a)", wrap(a, &types[0])) \
    X(to_uint, ALL, "uint(a)", wrap(a, &types[1])) \
    X(to_int64, ALL, "int64_t(a) >> 3", wrap(a, &types[2]) >> 3) \
    X(to_float, ALL, "floatBitsToUint(float(a))", bits_of_float((float)a)) \
    X(to_double, ALL, "doubleBitsToUint64(a)", bits_of_double((double)a)) \
    X(from_double, BROAD, "T(double(a & ~T(4095)))", a & ~4095) \
    X(halves, BROAD, "packUint2x32(unpackUint2x32(a).yx)", wrap(a, &types[1]) << 32 | wrap(a >> 32, &types[1])) \
    X(signed_halves, BROAD, "packInt2x32(unpackInt2x32(int64_t(a)) + ivec2(0, 1))", a + ((wide)1 << 32))
/* clang-format on */

#define X(name, which, glsl, c)                                                     \
    static wide model_##name(wide a, wide b UNUSED, const struct type *type UNUSED) \
    {                                                                               \
        return c;                                                                   \
    }
INTEL_FUNCTIONS(X)
OPERATORS(X)
#undef X

struct operation {
    unsigned types;
    const char *glsl;
    wide (*model)(wide a, wide b, const struct type *type);
};

/* Each list ends in an empty row. */
#define X(name, which, glsl, c) {which, glsl, model_##name},
static const struct operation intel_functions[] = {INTEL_FUNCTIONS(X){0}};
static const struct operation operators[] = {OPERATORS(X){0}};
#undef X

/* Every number is widened to 64 bits as its type has it. */
static struct {
    uint64_t a[PAIRS], b[PAIRS], results[MOST_OPERATIONS][PAIRS];
} data;

static void
choose_operands(const struct type *type)
{
    const wide top = greatest(type), bottom = least(type);
    const wide edges[EDGES] = {0,       1,   2,       -1,      -2,          0x7fff,     0x8000,
                               0x10000, top, top - 1, top / 2, top / 2 + 1, bottom + 1, bottom};
    uint64_t state = SEED;
    memset(data.results, 0x5a, sizeof data.results);
    for (size_t i = 0; i < PAIRS; i++) {
        bool is_edge = i / EDGES < EDGES;
        wide a = is_edge ? edges[i / EDGES] : next_random(&state) >> i % 3 * 20;
        wide b = is_edge ? edges[i % EDGES] : next_random(&state);
        data.a[i] = (uint64_t)wrap(a, type);
        data.b[i] = (uint64_t)wrap(b, type);
    }
}

static bool
applies(const struct operation *operation, const struct type *type)
{
    return operation->types & BIT(type - types);
}

static void
assert_results(const struct operation *operations, const struct type *type)
{
    for (const struct operation *operation = operations; operation->glsl; operation++) {
        for (size_t i = 0; applies(operation, type) && i < PAIRS; i++) {
            uint64_t got = data.results[operation - operations][i];
            uint64_t wanted =
                (uint64_t)operation->model(wrap(data.a[i], type), wrap(data.b[i], type), type);
            if (got != wanted)
                fail_test("%s of %s 0x%" PRIx64 " and 0x%" PRIx64 " is 0x%" PRIx64
                          ", not 0x%" PRIx64,
                          operation->glsl, type->scalar, data.a[i], data.b[i], got, wanted);
        }
    }
}

static struct text
start_shader(const char *type)
{
    struct text source = {.arena = &bench->arena};
    text_format(&source,
                "#version 450\n" ENABLE(EXT_shader_explicit_arithmetic_types)
                    ENABLE(INTEL_shader_integer_functions2) "#define T %s\n",
                type);
    return source;
}

/* Only a constant expression gives a global its value in the IR's declaration. */
static void
fold(const struct operation *operation, const struct type *type, uint64_t *results)
{
    struct text source = start_shader(type->scalar);
    text_format(&source, "#define F(a, b) %s\n", operation->glsl);
    for (size_t i = 0; i < PAIRS; i++)
        text_format(&source, "uint64_t r%zu = uint64_t(F(T(%" PRIu64 "ul), T(%" PRIu64 "ul)));\n",
                    i, data.a[i], data.b[i]);
    const char *ir = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_COMPUTE, text_string(&source));
    for (size_t i = 0; i < PAIRS; i++) {
        const char *declaration = arena_format(&bench->arena, "(declare private uint64_t r%zu ", i);
        assert_contains(ir, declaration);
        ir = strstr(ir, declaration) + strlen(declaration);
        results[i] = strtoull(ir, NULL, 10);
    }
}

static void
assert_folded(const struct operation *operations)
{
    for (const struct type *type = types; type < types + COUNT_OF(types); type++) {
        choose_operands(type);
        for (const struct operation *operation = operations; operation->glsl; operation++) {
            if (applies(operation, type))
                fold(operation, type, data.results[operation - operations]);
        }
        assert_results(operations, type);
    }
}

/* In a vector, the operands are the second components. */
static void
run(const struct operation *operations, const struct type *type, bool as_vectors)
{
    struct text source = start_shader(as_vectors ? type->vector : type->scalar);
    text_format(&source,
                "layout(binding = 0) buffer Data { uint64_t as[%d], bs[%d], results[][%d]; };\n"
                "void main() { uint i = gl_WorkGroupID.x;\n%s\n",
                PAIRS, PAIRS, PAIRS,
                as_vectors ? "T a = T(bs[i], as[i], 0), b = T(1, bs[i], as[i]);"
                           : "T a = T(as[i]), b = T(bs[i]);");
    for (const struct operation *operation = operations; operation->glsl; operation++) {
        if (applies(operation, type))
            text_format(&source, "results[%d][i] = uint64_t((%s).%c);\n",
                        (int)(operation - operations), operation->glsl, as_vectors ? 'y' : 'x');
    }
    text_add(&source, "}");
    assert_lacks(compile_to_assembly(GLIR_STAGE_COMPUTE, text_string(&source), "vulkan1.0"),
                 "INTEL");
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, text_string(&source))),
                &(struct run){.storage = &data, .storage_size = sizeof data, .workgroups = PAIRS});
}

static void
assert_run(const struct operation *operations, bool as_vectors)
{
    for (const struct type *type = types; type < types + COUNT_OF(types); type++) {
        choose_operands(type);
        run(operations, type, as_vectors);
        assert_results(operations, type);
    }
}

TEST(intel_functions_fold)
{
    assert_folded(intel_functions);
}

TEST(intel_functions_run_when_lowered)
{
    glir_set_option(bench->context, GLIR_OPTION_LOWER, GLIR_LOWER_INTEL_INTEGER);
    assert_run(intel_functions, false);
    assert_run(intel_functions, true);
}

TEST(operators_fold)
{
    assert_folded(operators);
}

TEST(operators_run)
{
    assert_run(operators, false);
}

TEST(specialization_constants_change_their_width)
{
    static const char source[] = "#version 450\n" ENABLE(
        ARB_gpu_shader_int64) "layout(constant_id = 0) const uint u = 1;\n"
                              "layout(constant_id = 1) const int i = 1;\n"
                              "layout(constant_id = 9) const int64_t big = 0x500000007l;\n"
                              "const int64_t widened[] = {int64_t(u), i, int64_t(uint64_t(i) >> "
                              "60), int(big), int(bool(big))};\n"
                              "layout(binding = 0) buffer Data { int64_t results[5]; };\n"
                              "void main() { results = widened; }";
    int64_t results[5] = {0};
    const int64_t wanted[] = {0xfffffff0, -3, 15, 7, 1};
    assert_contains(compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.0"),
                    "OpSpecConstantOp %long SConvert");
    run_compute(code_of(compile_well(GLIR_STAGE_COMPUTE, source)),
                &(struct run){.storage = results,
                              .storage_size = sizeof results,
                              .specializations = (const uint32_t[]){0xfffffff0, (uint32_t)-3},
                              .specialization_count = 2});
    assert_memory_equal(results, wanted, sizeof wanted);
}

RUN_TESTS(WITH(intel_functions_fold), WITH(intel_functions_run_when_lowered), WITH(operators_fold),
          WITH(operators_run), WITH(specialization_constants_change_their_width))
