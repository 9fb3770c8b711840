/* bfloat16_t and the floats of 8 and 4 bits: their encodings, their modules and their rules. */
#include "ir/scalar.h"
#include "support/rows.h"

#include <math.h>

/* ---- Constants */

static uint64_t
bits_of(double value, ir_base base)
{
    return ir_scalar_bits(ir_scalar_convert((ir_scalar){.f = value}, IR_BASE_DOUBLE, base), base);
}

TEST(each_format_has_its_known_values)
{
    static const struct {
        ir_base base;
        unsigned bits;
        double value;
    } rows[] = {
        {IR_BASE_BFLOAT16, 0x3f80, 1},
        {IR_BASE_BFLOAT16, 0xc049, -3.140625},
        {IR_BASE_BFLOAT16, 0x0001, 0x1p-133},
        {IR_BASE_BFLOAT16, 0x7f7f, 0x1.fep127},
        {IR_BASE_BFLOAT16, 0x7f80, INFINITY},
        {IR_BASE_E5M2, 0x3c, 1},
        {IR_BASE_E5M2, 0x01, 0x1p-16},
        {IR_BASE_E5M2, 0x7b, 57344},
        {IR_BASE_E5M2, 0xfc, -INFINITY},
        {IR_BASE_E4M3, 0x38, 1},
        {IR_BASE_E4M3, 0x01, 0x1p-9},
        {IR_BASE_E4M3, 0x78, 256},
        {IR_BASE_E4M3, 0xfe, -448},
        {IR_BASE_E2M1, 0x1, 0.5},
        {IR_BASE_E2M1, 0x6, 4},
        {IR_BASE_E2M1, 0xf, -6},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(bits_of(rows[i].value, rows[i].base), rows[i].bits);
        assert_true(ir_scalar_from_bits(rows[i].bits, rows[i].base).f == rows[i].value);
    }
}

TEST(every_pattern_comes_back_and_ties_go_to_the_even_one)
{
    static const ir_base bases[] = {IR_BASE_E2M1, IR_BASE_E4M3, IR_BASE_E5M2, IR_BASE_BFLOAT16};
    for (const ir_base *base = bases; base < bases + COUNT_OF(bases); base++) {
        for (uint64_t bits = 0; bits < BIT(ir_bit_size(*base)); bits++) {
            ir_scalar own = ir_scalar_from_bits(bits, *base);
            assert_int_equal(ir_scalar_bits(own, *base), bits);
            double next = ir_scalar_from_bits(bits + 1, *base).f, step = next - own.f;
            if (!isfinite(step) || fabs(next) < fabs(own.f))
                continue;
            assert_int_equal(bits_of(own.f + step * 0.49, *base), bits);
            assert_int_equal(bits_of(own.f + step * 0.5, *base), bits + bits % 2);
            assert_int_equal(bits_of(own.f + step * 0.51, *base), bits + 1);
        }
    }
}

TEST(each_format_overflows_in_its_own_way)
{
    assert_int_equal(bits_of(464, IR_BASE_E4M3), 0x7e);
    assert_int_equal(bits_of(465, IR_BASE_E4M3), 0x7f);
    assert_int_equal(bits_of(-INFINITY, IR_BASE_E4M3), 0xff);
    assert_true(isnan(ir_scalar_from_bits(0x7f, IR_BASE_E4M3).f));
    assert_int_equal(bits_of(61439, IR_BASE_E5M2), 0x7b);
    assert_int_equal(bits_of(61440, IR_BASE_E5M2), 0x7c);
    assert_int_equal(bits_of(-1e9, IR_BASE_E2M1), 0xf);
    assert_int_equal(bits_of(NAN, IR_BASE_E2M1) & 0x7, 0x7);
}

#define MINIFLOATS \
    ENABLE(EXT_bfloat16) ENABLE(EXT_float_e5m2) ENABLE(EXT_float_e4m3) ENABLE(EXT_float_e2m1)
#define MICROSCALING \
    ENABLE(EXT_float_e2m3) ENABLE(EXT_float_e3m2) ENABLE(EXT_float_ue8m0) ENABLE(EXT_float_mxint8)
#define SIZED \
    MINIFLOATS MICROSCALING ENABLE(EXT_long_vector) ENABLE(EXT_shader_explicit_arithmetic_types)
#define BUFFER(members) "layout(binding = 0) buffer B { " #members " };\n"
#define FOLDS(type, statements, constant)                            \
    {                                                                \
        COMP,                                                        \
            SIZED "layout(binding = 0) buffer B { " #type " x; };\n" \
                  "void main() { " statements " }",                  \
            "OpStore|%" constant                                     \
    }

/* clang-format off */
ROWS(constants_fold_in_their_encoding, 3,
     FOLDS(uint, "x = bfloat16BitsToUintEXT(bfloat16_t(1.01));", "uint_16257"),
     FOLDS(int, "x = floate4m3BitsToIntEXT(floate4m3_t(-1.2));", "int_n70"),
     FOLDS(float, "x = uintBitsToFloate5m2EXT(uint8_t(0x7b));", "float_57344"),
     FOLDS(float, "x = dot(bf16vec2(16, 1), bf16vec2(16, 3));", "float_260"),
     FOLDS(float, "x = 2.6fe2m1;", "float_3"),
     FOLDS(float, "x = 7.3fe2m3;", "float_7_5"),
     FOLDS(float, "x = floate3m2_t(-100);", "float_n28"),
     FOLDS(float, "x = float(floatue8m0_t(7.9));", "float_4"),
     FOLDS(uint, "x = floatue8m0BitsToUintEXT(floatue8m0_t(0));", "uint_0"),
     FOLDS(uint, "x = floatue8m0BitsToUintEXT(uintBitsToFloatue8m0EXT(uint8_t(255)));", "uint_255"),
     FOLDS(float, "x = float(uintBitsToFloatue8m0EXT(uint8_t(126)));", "float_0_5"),
     FOLDS(int, "x = floatmxint8BitsToIntEXT(floatmxint8_t(-0.5));", "int_n32"),
     FOLDS(int, "x = floatmxint8BitsToIntEXT(floatmxint8_t(-100));", "int_n127"),
     FOLDS(float, "x = intBitsToFloatmxint8EXT(int8_t(-128));", "float_n2"),
     /* 1 is 0x08, and -7.5 is 0x3f: the second of each pair straddles two bytes. */
     FOLDS(uint, "x = packFloat4xfe2m3EXT(fe2m3vec4(1, -7.5, 1, 0)).y;", "uint_143"),
     FOLDS(float, "x = unpackFloat16xfe2m3EXT(uvec3(0xc0000000u, 0xf, 0))[5];", "float_n7_5"),
     FOLDS(uint, "x = packFloat16xfe2m1EXT(vector<floate2m1_t, 16>(0.5)).y;", "uint_286331153"),
     FOLDS(float, "x = unpackFloat4xfe2m1EXT(0x0700us).z;", "float_6"),
     FOLDS(uint, "x = packFloat2xfe2m1EXT(fe2m1vec2(0.5, -6));", "uint_241"),
     FOLDS(floate4m3_t, "saturatedConvertEXT(x, -1e9);", "fp8e4m3_n0x1_cp_8"),
     FOLDS(floate5m2_t, "saturatedConvertEXT(x, 1.0 / 0.0);", "fp8e5m2_0x1_cp_15"))

/* ---- Modules */

ROWS(a_module_asks_only_for_the_formats_that_it_uses, 1,
     ROW(COMP, MINIFLOATS BUFFER(bfloat16_t b; float f;),
         "OpTypeFloat 16 BFloat16KHR|SPV_KHR_bfloat16|Offset 4|!DotProduct|!Float8|!Capability Float16",
         void main() { bfloat16_t own = b; f *= own; b = dot(own, bfloat16_t(f)); }),
     ROW(COMP, MINIFLOATS BUFFER(bf16vec3 v; bfloat16_t b;), "BFloat16DotProductKHR|OpDot|Offset 6",
         void main() { b = dot(v, v.zyx); }),
     ROW(COMP, MINIFLOATS BUFFER(fe4m3vec2 a; fe5m2vec2 b; ivec2 i;),
         "Float8E4M3EXT|Float8E5M2EXT|SPV_EXT_float8|OpConvertSToF|SaturatedToLargestFloat8|!Int8|!BFloat16",
         void main() { b = i.x > 0 ? fe5m2vec2(a) : b.yx; saturatedConvertEXT(a, i); }),
     ROW(COMP, MINIFLOATS BUFFER(float f;), "OpSpecConstant %bfloat16|OpSpecConstantOp %float FConvert",
         layout(constant_id = 0) const bfloat16_t b = bfloat16_t(2); const float wide = b; void main() { f = wide; }))

/* No released spirv-val knows these instructions yet, so this looks at the words. */
static bool
has_words(const glir_result *result, const uint32_t *wanted, size_t count)
{
    const uint32_t *words = glir_result_data(result);
    for (size_t at = 0; at + count <= glir_result_size(result) / sizeof *words; at++) {
        if (memcmp(words + at, wanted, count * sizeof *words) == 0)
            return true;
    }
    return false;
}

TEST(four_bits_are_extracted_and_reach_an_integer_by_way_of_a_float)
{
    enum { FLOAT_4 = 4229, EXTRACT = 4195, F_CONVERT = 115, CAPABILITY = 17, E2M1 = 4225 };
    const glir_result *result = compile_well(COMP, "#version 450\n" SIZED BUFFER(uint8_t u; int i;)
                                             "void main() { i = int(bitcastExtractfe2m1EXT(u, i)); }");
    assert_true(has_words(result, (const uint32_t[]){2 << 16 | CAPABILITY, FLOAT_4}, 2));
    assert_true(has_words(result, (const uint32_t[]){4, E2M1}, 2));
    assert_true(has_words(result, (const uint32_t[]){5 << 16 | EXTRACT}, 1));
    assert_true(has_words(result, (const uint32_t[]){4 << 16 | F_CONVERT}, 1));
}

/* ---- Rules */

#define GLOBAL(stage, source, message) {stage, "450\n" SIZED, source, message}
#define IN_MAIN(source, message) \
    GLOBAL(COMP, "bfloat16_t b; floate4m3_t e; floate5m2_t g; floate2m1_t q; float f; float16_t h; " \
                 "struct S { bf16vec2 v; } s; void main() { " source " }", message)

RULES(a_minifloat_is_only_moved_and_converted, "error",
      {COMP, "450", "$bfloat16_t b;", "GL_EXT_bfloat16"},
      {COMP, "450", "float f = $1.0fe2m1;", "GL_EXT_float_e2m1"},
      IN_MAIN("f = b $+ f;", "'+' does not take"),
      IN_MAIN("b $*= b;", "'*=' does not take"),
      IN_MAIN("e = $-e;", "'-' does not take"),
      IN_MAIN("e$++;", "'++' does not take"),
      IN_MAIN("b $== b;", "'==' does not take"),
      IN_MAIN("s $== s;", "'==' does not take"),
      IN_MAIN("b = $f;", "convert it with bfloat16_t"),
      IN_MAIN("h = $b;", "convert it with float16_t"),
      IN_MAIN("e = $g;", "convert it with floate4m3_t"),
      IN_MAIN("bool($b);", "cannot be made from"),
      IN_MAIN("e = floate4m3_t($true);", "cannot be made from"),
      IN_MAIN("q = floate2m1_t($f);", "that is not a constant"),
      IN_MAIN("$saturatedConvertEXT(e, g);", "makes 8-bit floats"),
      IN_MAIN("$saturatedConvertEXT(f, f);", "makes 8-bit floats"),
      IN_MAIN("$saturatedConvertEXT(e, vec2(f));", "makes 8-bit floats"),
      GLOBAL(VERT, "layout(location = 0) in bfloat16_t $b;", "an input or output cannot"),
      GLOBAL(VERT, "layout(location = 0) out B { fe4m3vec2 $e; };", "an input or output cannot"),
      GLOBAL(COMP, "shared floate2m1_t $q;", "less than 8 bits"),
      GLOBAL(COMP, "struct S { floate2m1_t q; }; layout(binding = 0) buffer B { S $s; };", "less than 8 bits"))
/* clang-format on */

TEST(so_it_is_in_ir_text)
{
    static const char *const rows[] = {
        IR((declare local bool x) (assign x (convert bool 1.0bf))),
           IR((declare local floate2m1_t x) (assign x (convert floate2m1_t 1.0))),
              IR((declare local bfloat16_t x) (assign x (add bfloat16_t x x))),
                 IR((declare local float x) (assign x (convert_saturate float 1.0hf))),
                    IR((declare local int x) (assign x (integer_dot int 1s 1s))),
                 };
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = arena_format(
            &bench->arena, "(glir-ir 1) (shader compute) (function void main (body %s))", rows[i]);
        assert_contains(diagnostics_of(compile(GLIR_STAGE_AUTO, text)),
                        "does not have these types");
    }
}

TEST(reflection_widens_a_default_to_a_float)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = compile_well(
        COMP, "#version 450\n" ENABLE(EXT_float_e2m1) "layout(constant_id = 0) const floate2m1_t k "
                                                      "= floate2m1_t(1.5); void main() {}");
    size_t size;
    const void *value = glir_resource_initial_value(
        resource_named(result, GLIR_INTERFACE_SPECIALIZATION_CONSTANT, "k"), &size);
    assert_int_equal(size, sizeof(float));
    assert_memory_equal(value, &(float){1.5F}, size);
}

RUN_NEWER_TESTS(WITH(each_format_has_its_known_values),
                WITH(every_pattern_comes_back_and_ties_go_to_the_even_one),
                WITH(each_format_overflows_in_its_own_way), WITH(constants_fold_in_their_encoding),
                WITH(a_module_asks_only_for_the_formats_that_it_uses),
                WITH(four_bits_are_extracted_and_reach_an_integer_by_way_of_a_float),
                WITH(a_minifloat_is_only_moved_and_converted), WITH(so_it_is_in_ir_text),
                WITH(reflection_widens_a_default_to_a_float))
