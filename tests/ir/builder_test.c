/*
 * The folding builder, and the types under it. spirv/compute_test.c holds folding against a device.
 */
#include "ir/builder.h"
#include "ir/layout.h"
#include "support/support.h"

#include <math.h>

static const char *
folded(const char *type, const char *expression)
{
    const char *source = arena_format(&bench->arena, "#version 450\n%s x = %s;", type, expression);
    return strstr(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX, source), " x ") + strlen(" x ");
}

TEST(the_edges_fold_to_what_the_language_says)
{
    static const char *const rows[][3] = {
        {"float", "16777216.0 + 1.0", "16777216.0)"},
        {"double", "16777216.0lf + 1.0", "16777217.0lf)"},
        {"float", "0.1", "0.1)"},
        {"double", "0.1", "0.10000000149011612lf)"},
        {"float", "-0.0", "-0.0)"},
        {"float", "1.0 / 0.0", "(constant float 0x7f800000))"},
        {"uint", "floatBitsToUint(uintBitsToFloat(0x7f800001u))", "2139095041u)"},
        {"int", "3000000000", "-1294967296)"},
        {"uint", "-1u", "4294967295u)"},
        {"int", "017 + 0xF", "30)"},
        {"int", "-2147483648 / -1", "-2147483648)"},
        {"int", "7 / 0 + 7 % 0", "0)"},
        {"uint", "packHalf2x16(vec2(65520.0, 5.9604645e-8))", "97280u)"},
        {"uint", "bitfieldExtract(0xffffffffu, 0, 32)", "4294967295u)"},
        {"int", "bitfieldExtract(-1, 5, 0)", "0)"},
        {"bool", "vec2(0.0) == vec2(-0.0)", "true)"},
        {"int", "int[](4, 5, 6)[1]", "5)"},
        {"mat3x2", "mat3x2(2)", "(constant mat3x2 2.0 0.0 0.0 2.0 0.0 0.0))"},
        {"mat2", "inverse(mat2(4, 2, 7, 4))", "(constant mat2 2.0 -1.0 -3.5 2.0))"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(folded(rows[i][0], rows[i][1]),
                            arena_format(&bench->arena, "%s\n", rows[i][2]));
}

TEST(every_half_survives_a_round_trip)
{
    for (unsigned half = 0; half <= UINT16_MAX; half++) {
        double value = ir_decode_real(half, IR_BASE_FLOAT16);
        if (!isnan(value))
            assert_int_equal(ir_encode_real(value, IR_BASE_FLOAT16), half);
    }
}

TEST(an_expansion_of_variables_is_code)
{
    ir_shader *shader = read_ir(in_main("(declare local vec2 v)"));
    ir_list *body = &ir_find_main(shader)->body;
    ir_builder builder = ir_builder_for(shader, body, 0);
    ir_rvalue *v = ir_build_dereference(&builder, ir_as_variable(body->first));
    ir_rvalue *dot =
        ir_expand(&builder, IR_OP_DOT, ir_scalar_type(IR_BASE_FLOAT), (ir_rvalue *[]){v, v});
    ir_emit_assignment(&builder, ir_build_part(&builder, v, 1), dot);
    assert_ir(shader,
              in_main("(declare local vec2 v) (declare temporary vec2 @1) (assign @1 (mul vec2 v "
                      "v)) (assign (swizzle v y) (add float (swizzle @1 x) (swizzle @1 y)))"));
}

TEST(an_operation_refuses_operands_that_do_not_fit)
{
    ir_builder builder = ir_builder_for(read_ir(""), NULL, 0);
    ir_rvalue *pair = ir_build_number(&builder, ir_type_named("vec2"), 1),
              *triple = ir_build_number(&builder, ir_type_named("vec3"), 1);
    assert_null(IR_BUILD(&builder, ADD, pair, triple));
    assert_null(IR_BUILD(&builder, ADD, pair, ir_build_int(&builder, 1)));
    assert_null(IR_BUILD(&builder, BIT_NOT, pair));
    assert_ptr_equal(IR_BUILD(&builder, OUTER_PRODUCT, pair, triple)->type,
                     ir_type_named("mat3x2"));
}

TEST(types_are_the_same_if_their_pointers_are)
{
    ir_types *types = &read_ir("")->types;
    const ir_type *vec2 = ir_type_named("vec2");
    assert_ptr_equal(ir_type_named("dmat3x3"), ir_type_named("dmat3"));
    assert_ptr_equal(ir_array_type(types, vec2, 3, NULL), ir_array_type(types, vec2, 3, NULL));
    assert_ptr_not_equal(ir_array_type(types, vec2, 3, NULL), ir_array_type(types, vec2, 4, NULL));
    assert_string_equal(
        ir_type_name(&bench->arena,
                     ir_array_type(types, ir_array_type(types, vec2, 3, NULL), 0, NULL)),
        "vec2[][3]");
    assert_null(ir_type_named("imat2"));
    assert_null(ir_type_named("vec2x2"));
    assert_null(ir_type_named("isampler2DShadow"));
}

TEST(each_kind_of_type_is_found_by_its_name)
{
    for (unsigned i = 16; i < IR_BASE_COUNT * 16; i++) {
        const ir_type *type = &ir_numeric_types[i / 16][i / 4 % 4][i % 4];
        if (!ir_is_error(type))
            assert_ptr_equal(ir_type_named(type->keyword), type);
    }
    const char *const stems[] = {"sampler2DMSArray", "textureCube", "imageBuffer",
                                 "subpassInputMS"};
    for (unsigned i = 0; i < 3 * COUNT_OF(stems); i++) {
        const char *name = arena_format(&bench->arena, "%s%s",
                                        (const char *[]){"", "i", "u"}[i % 3], stems[i / 3]);
        assert_non_null(ir_type_named(name));
        assert_string_equal(ir_type_named(name)->keyword, name);
    }
}

TEST(buffer_layouts)
{
    static const struct {
        const char *type;
        uint32_t length, std140_size, std430_size, std430_row_major_size;
    } rows[] = {
        {"vec3", 0, 12, 12, 12},    {"float", 3, 48, 12, 12},  {"vec3", 2, 32, 32, 32},
        {"mat2", 0, 32, 16, 16},    {"mat2x3", 0, 32, 32, 24}, {"dvec3", 2, 64, 64, 64},
        {"dmat3x2", 0, 48, 48, 64}, {"bvec2", 2, 32, 16, 16},
    };
    ir_types *types = &read_ir("")->types;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ir_type *type = ir_type_named(rows[i].type);
        type = rows[i].length ? ir_array_type(types, type, rows[i].length, NULL) : type;
        assert_int_equal(ir_buffer_extent(type, IR_PACKING_STD140, false).size,
                         rows[i].std140_size);
        assert_int_equal(ir_buffer_extent(type, IR_PACKING_STD430, false).size,
                         rows[i].std430_size);
        assert_int_equal(ir_buffer_extent(type, IR_PACKING_STD430, true).size,
                         rows[i].std430_row_major_size);
    }
}

RUN_TESTS(WITH(the_edges_fold_to_what_the_language_says), WITH(every_half_survives_a_round_trip),
          WITH(an_expansion_of_variables_is_code),
          WITH(an_operation_refuses_operands_that_do_not_fit),
          WITH(types_are_the_same_if_their_pointers_are),
          WITH(each_kind_of_type_is_found_by_its_name), WITH(buffer_layouts))
