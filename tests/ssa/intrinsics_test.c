/* Intrinsics with rows that the table does not have yet, from the tree to a valid module. */
#include "ir/builder.h"
#include "ir/notation.h"
#include "ir/parametric.h"
#include "spirv/encoder.h"
#include "support/support.h"
#include "visitors/visitors.h"

#include <spirv/unified1/GLSL.std.450.h>

/* clang-format off */
static const ir_intrinsic_info modf_row = {
    .id = INTRINSIC_COUNT, .name = "modf", RETURNS(T), TAKES(T, OUT(T)), FOR_T(IR_FLOATS | IR_GENTYPES),
    .traits = IS_PURE, .set = "GLSL.std.450", OPCODE(GLSLstd450Modf)};
static const ir_intrinsic_info modf_in_place_row = {
    .id = INTRINSIC_COUNT, .name = "modf", RETURNS(FLOAT), TAKES(FLOAT, PLACE(FLOAT)),
    .set = "GLSL.std.450", OPCODE(GLSLstd450Modf)};
static const ir_intrinsic_info square_root_row = {
    .id = INTRINSIC_COUNT, .name = "root", RETURNS(FLOAT), TAKES(FLOAT), .traits = IS_PURE,
    .set = "GLSL.std.450", OPCODE(GLSLstd450Sqrt)};
static const ir_intrinsic_info note_row = {
    .id = INTRINSIC_COUNT, .name = "note", TAKES(FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, CONSTANT(INT)),
    .set = "NonSemantic.Notes", OPCODE(7), FROM("SPV_KHR_non_semantic_info")};
/* clang-format on */

static ir_builder builder;

static ir_rvalue *
named(ir_mode mode, const char *name)
{
    return ir_build_dereference(&builder, ir_find_global(builder.shader, mode, name));
}

#define X named(IR_MODE_INPUT, "x")
#define A named(IR_MODE_OUTPUT, "a")
#define B named(IR_MODE_OUTPUT, "b")

static void
begin(const char *stage_and_globals)
{
    ir_shader *shader =
        read_ir(arena_format(&bench->arena, "(glir-ir 1) %s %s", stage_and_globals, in_main("")));
    builder = ir_builder_for(shader, &ir_find_main(shader)->body, shader->base.place);
}

static void
begin_fragment(void)
{
    begin("(shader fragment) (declare input float x :location=0)"
          "(declare output float a :location=0) (declare output float b :location=1)");
}

/* The operands end in NULL. */
static ir_rvalue *
call(const ir_intrinsic_info *row, ir_rvalue *const *operands)
{
    ir_list list = {0};
    for (; *operands; operands++)
        ir_append(&list, *operands);
    const ir_type *type = ir_operand_type(row->signature.result, ir_scalar_type(IR_BASE_FLOAT));
    return ir_emit_intrinsic(&builder, row, type, list);
}

#define CALL(row, ...) call(&(row), (ir_rvalue *[]){__VA_ARGS__, NULL})

/* The SSA and then the assembly, which spirv-val has passed. */
static const char *
compiled(bool optimizes)
{
    assert_true(ir_validate(builder.shader, &bench->diagnostics));
    const ssa_module *module =
        ssa_build(builder.shader, &(ssa_options){.optimizes = optimizes}, &bench->diagnostics);
    struct spirv_words words =
        spirv_encode(module, &(struct spirv_options){.version = 15}, &bench->diagnostics);
    const char *path = temporary_file(words.items, words.count * sizeof *words.items);
    struct text text = {.arena = &bench->arena};
    ssa_print(module, &text);
    bool is_valid = run_command(arena_format(&bench->arena,
                                             "spirv-val %s && spirv-dis %s; s=$?; rm %s; exit $s",
                                             path, path, path),
                                &text);
    if (!is_valid)
        fail_test("%s", text_string(&text));
    return text_string(&text);
}

TEST(an_out_operand_is_read_back)
{
    begin_fragment();
    ir_emit_assignment(&builder, B, ir_build_number(&builder, ir_scalar_type(IR_BASE_FLOAT), 9));
    ir_rvalue *fraction = CALL(modf_row, X, B);
    ir_emit_assignment(&builder, A, IR_BUILD(&builder, ADD, fraction, B));
    assert_parts(
        compiled(true),
        "%2 = modf float %1 @1\n  %3 = load float @1\n  store b %3\n  %4 = add float %2 %3| Modf ");
}

TEST(a_pure_one_stays_for_its_out_operand)
{
    begin_fragment();
    CALL(modf_row, X, B);
    assert_contains(compiled(true), " Modf ");
}

TEST(a_place_is_read_again_and_cannot_be_the_invocations_own)
{
    begin("(shader compute) (declare shared float s) (declare shared float t) (declare private "
          "float p)");
    ir_rvalue *nine = ir_build_number(&builder, ir_scalar_type(IR_BASE_FLOAT), 9);
    ir_emit_assignment(&builder, named(IR_MODE_SHARED, "s"), nine);
    CALL(modf_in_place_row, named(IR_MODE_SHARED, "t"), named(IR_MODE_SHARED, "s"));
    ir_emit_assignment(&builder, named(IR_MODE_SHARED, "t"), named(IR_MODE_SHARED, "s"));
    assert_contains(compiled(true), "= load float s\n");
    CALL(modf_in_place_row, named(IR_MODE_SHARED, "t"), named(IR_MODE_PRIVATE, "p"));
    assert_false(ir_validate(builder.shader, &bench->diagnostics));
    assert_contains(first_message(), "it needs a place in");
}

TEST(an_out_operand_must_be_writable)
{
    begin_fragment();
    CALL(modf_row, X, X);
    assert_false(ir_validate(builder.shader, &bench->diagnostics));
    assert_contains(first_message(), "cannot be written");
}

TEST(a_pure_one_is_merged_and_dropped)
{
    begin_fragment();
    ir_emit_assignment(&builder, A, CALL(square_root_row, X));
    ir_emit_assignment(&builder, B, CALL(square_root_row, X));
    CALL(square_root_row, A);
    assert_int_equal(count_occurrences(compiled(true), " Sqrt "), 1);
}

TEST(there_can_be_many_operands_and_another_set)
{
    begin_fragment();
    CALL(note_row, X, X, X, X, X, ir_build_int(&builder, 5));
    assert_parts(
        compiled(true),
        "note %1 %1 %1 %1 %1 5\n|OpExtInstImport \"NonSemantic.Notes\"|SPV_KHR_non_semantic_info");
}

TEST(a_constant_operand_must_be_one)
{
    begin_fragment();
    CALL(note_row, X, X, X, X, X, ir_build_convert(&builder, X, IR_BASE_INT));
    assert_false(ir_validate(builder.shader, &bench->diagnostics));
    assert_contains(first_message(), "must be a constant");
}

static const ir_type *
matrix_of(ir_shader *shader, ir_base base, uint32_t rows)
{
    const ir_argument arguments[] = {{.type = ir_scalar_type(base)},
                                     {.number = SpvScopeSubgroup, .base = IR_BASE_UINT},
                                     {.number = rows, .base = IR_BASE_UINT},
                                     {.number = 8, .base = IR_BASE_UINT},
                                     {.number = IR_USE_A, .base = IR_BASE_UINT}};
    return ir_parametric_type(&shader->types, &ir_type_constructors[IR_COOPERATIVE_MATRIX],
                              arena_copy(shader->arena, arguments, sizeof arguments),
                              COUNT_OF(arguments));
}

TEST(parametric_types_are_interned)
{
    ir_shader *shader = read_ir(in_main("")), *other = read_ir(in_main(""));
    const ir_type *type = matrix_of(shader, IR_BASE_FLOAT, 16);
    assert_ptr_equal(type, matrix_of(shader, IR_BASE_FLOAT, 16));
    assert_ptr_not_equal(type, matrix_of(shader, IR_BASE_FLOAT, 8));
    assert_ptr_not_equal(type, matrix_of(shader, IR_BASE_INT, 16));
    assert_true(ir_types_are_alike(type, matrix_of(other, IR_BASE_FLOAT, 16)));
    assert_false(ir_types_are_alike(type, matrix_of(other, IR_BASE_FLOAT, 8)));
    assert_string_equal(ir_type_name(shader->arena, type), "coopmat<float, 3, 16, 8, 0>");
}

TEST(a_clone_interns_its_own_parametric_types)
{
    begin("(shader compute)");
    const ir_type *type = matrix_of(builder.shader, IR_BASE_FLOAT, 16);
    ir_prepend_global(builder.shader, builder.place, "m", type, IR_MODE_PRIVATE);
    ir_shader *copy = ir_clone_shader(&bench->arena, builder.shader);
    assert_ptr_not_equal(ir_as_variable(copy->globals.first)->type, type);
    assert_ptr_equal(ir_as_variable(copy->globals.first)->type, matrix_of(copy, IR_BASE_FLOAT, 16));
}

RUN_TESTS(WITH(a_pure_one_stays_for_its_out_operand),
          WITH(a_place_is_read_again_and_cannot_be_the_invocations_own),
          WITH(an_out_operand_is_read_back), WITH(an_out_operand_must_be_writable),
          WITH(a_pure_one_is_merged_and_dropped), WITH(there_can_be_many_operands_and_another_set),
          WITH(a_constant_operand_must_be_one), WITH(parametric_types_are_interned),
          WITH(a_clone_interns_its_own_parametric_types))
