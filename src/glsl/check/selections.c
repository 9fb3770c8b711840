/* Indices, fields, swizzles and length() (GLSL 4.60, 5.5 to 5.7). */
#include "glsl/check/expressions.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/parametric.h"
#include "ir/specialization.h"
#include "ir/texture.h"

/* ---- Indices */

static const char *
own_name(const ir_rvalue *array)
{
    while (ir_as_dereference_array(array))
        array = ir_selected_from(array);
    const ir_dereference_record *member = ir_as_dereference_record(array);
    return member ? member->record->type->fields[member->field].name : ir_variable_of(array)->name;
}

/* How many elements an array that has no size yet may turn out to have. */
static int64_t
room_in(const struct checker *checker, const ir_rvalue *array)
{
    uint32_t limit = builtin_length_limit(checker, own_name(array));
    return limit ? limit : ir_is_runtime_array(array) ? INT32_MAX : LIMIT_TYPE_COMPONENTS;
}

static void
note_used_length(struct checker *checker, const ir_rvalue *array, uint64_t length)
{
    union map_value *used = map_at(&checker->used_lengths, ir_declaration_of(array), 0);
    used->number = MAX(used->number, length);
}

/* GLSL 4.60, 4.1.9 and 5.5 */
static bool
check_constant_index(struct checker *checker, const ir_rvalue *array, int64_t index,
                     source_place place)
{
    const ir_type *type = array->type;
    int64_t count = ir_is_unsized(type) ? room_in(checker, array) : ir_part_count(type);
    if (ir_may_be_longer(array) || ir_is_uncounted(type))
        count = INT32_MAX;
    if (index < 0 || index >= count) {
        ERROR(checker, OUT_OF_RANGE, place, "the index %lld is outside this '%s'", (long long)index,
              TYPE_NAME(checker, type));
        return false;
    }
    if (ir_is_unsized(type))
        note_used_length(checker, array, (uint64_t)index + 1);
    return true;
}

static bool
counts_vertices(const struct checker *checker, const ir_rvalue *array)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(array);
    return name && ir_is_per_vertex(checker->shader->stage, name->variable->mode,
                                    &name->variable->qualifiers);
}

/* GLSL 4.60, 4.1.7 and 4.1.9 */
static bool
check_variable_index(struct checker *checker, const ir_rvalue *array, source_place place)
{
    ir_variable *variable = ir_variable_of(array);
    if (!ir_is_array(array->type) || !variable || counts_vertices(checker, array) ||
        (ir_mode_has(variable->mode, MODE_HEAP) &&
         array->type->contains & (IR_OPAQUES | IR_BLOCKS)))
        return true;

    /* GL_ARB_shader_storage_buffer_object leaves it to the linker if nothing sizes a member. */
    bool is_left_to_linker = is_gl(checker) && variable->mode == IR_MODE_BUFFER &&
                             variable->name[0] && !language_since(checker->language, 430, 100);
    if (ir_is_unsized(array->type) && ir_is_resource_array(array) && is_as_in_glslc(checker)) {
        variable->qualifiers.flags |= IR_FLAG_RUNTIME_SIZE;
        return REQUIRE(checker, FEATURE_NONUNIFORM, place,
                       "a variable index into an array of resources that has no size");
    }
    if (ir_is_unsized(array->type) && !ir_is_runtime_array(array) && !is_left_to_linker &&
        variable->qualifiers.system_value != SYSTEM_VALUE_SAMPLE_MASK) {
        ERROR(checker, NOT_CONSTANT, place,
              "an array that has no size yet can only have a constant index");
        return false;
    }
    if (language_since(checker->language, UINT16_MAX, 300) && variable->mode == IR_MODE_OUTPUT &&
        in_stages(checker, IN_FRAGMENT) && !variable->qualifiers.system_value) {
        ERROR(checker, NOT_CONSTANT, place,
              "in GLSL ES, an array of fragment outputs can only have a constant index");
        return false;
    }
    const ir_type *inner = ir_without_arrays(array->type);
    bool is_block = ir_is_block(inner) && ir_mode_has(variable->mode, MODE_LAID_OUT);
    if (is_gl(checker) && checker->language->is_es &&
        (inner->kind == IR_TYPE_IMAGE || (is_block && variable->mode == IR_MODE_BUFFER))) {
        ERROR(checker, NOT_CONSTANT, place,
              "in GLSL ES, an array of images or buffers can only have a constant index");
        return false;
    }
    /* GL_OES_EGL_image_external_essl3, 4.1.7.1 */
    if (ir_is_external(inner) && HAS(checker, FEATURE_GLSL_130)) {
        ERROR(checker, NOT_CONSTANT, place,
              "an array of external samplers can only have a constant index");
        return false;
    }
    /* The first versions allow it, so that a loop can go through samplers. */
    bool is_resource = (inner->kind == IR_TYPE_SAMPLER && HAS(checker, FEATURE_GLSL_130)) ||
                       (is_block && (checker->language->is_es || is_gl(checker)));
    return !is_resource || REQUIRE(checker, FEATURE_DYNAMIC_OPAQUE_INDEX, place,
                                   "a variable index into an array of samplers or blocks");
}

static ir_rvalue *
index_reference(struct checker *checker, const struct ast_expression *expression,
                ir_rvalue *reference, ir_rvalue *index, ir_instruction *mark)
{
    if (!ir_type_in(index->type, IR_INTEGERS | IR_SCALARS))
        return FAIL_IN(checker, TYPE_MISMATCH, expression->right,
                       "an index must be an integer, not %s", A_TYPE(checker, index->type));
    reference = value_as_of(checker, check_readable(checker, reference, expression->left), mark);
    return is_error(reference)
               ? reference
               : offset_reference(checker, TOKEN_PLUS, reference, index, expression->node.place);
}

/* GL_EXT_shader_64bit_indexing, 5.7. Only what is as long as its buffer can need all the bits. */
NOINLINE static ir_rvalue *
fit_wide_index(struct checker *checker, const ir_rvalue *whole, ir_rvalue *index,
               source_place place)
{
    ir_builder *builder = builder_at(checker, place);
    const ir_constant *known = ir_as_constant(index);
    if (known ? known->values->u < INT32_MAX : ir_is_resource_array(whole))
        return ir_build_convert(builder, index, IR_BASE_INT);
    if (known && (!ir_is_runtime_array(whole) || known->values->i < 0))
        return FAIL(checker, OUT_OF_RANGE, place, "the index %lld is outside this '%s'",
                    (long long)known->values->i, TYPE_NAME(checker, whole->type));
    if (index->type->base == IR_BASE_UINT)
        index = ir_build_convert(builder, index, IR_BASE_UINT64);
    return known ? ir_spill(builder, index) : index; /* a constant would count towards a size */
}

ir_rvalue *
check_index_type(struct checker *checker, const ir_rvalue *whole, ir_rvalue *index,
                 source_place place)
{
    if (ir_is_int_or_uint(index->type))
        return checker->language->promotes_indices && index->type->base == IR_BASE_UINT &&
                       ir_is_runtime_array(whole)
                   ? fit_wide_index(checker, whole, index, place)
                   : index;
    if (!ir_type_in(index->type, IR_INTEGERS_64 | IR_SCALARS) ||
        !HAS(checker, FEATURE_WIDE_INDICES))
        return FAIL(checker, TYPE_MISMATCH, place, "an index must be an 'int' or a 'uint', not %s",
                    A_TYPE(checker, index->type));
    return fit_wide_index(checker, whole, index, place);
}

/* After an error at the start of the index. */
static ir_rvalue *
refuse_index(struct checker *checker, const struct ast_expression *expression)
{
    cover_expression(checker, expression->right);
    return ir_build_error(&checker->builder);
}

ir_rvalue *
check_index(struct checker *checker, struct ast_expression *expression)
{
    source_place place = expression->node.place;
    ir_rvalue *array = check_expression(checker, expression->left);
    if (!expression->right)
        return is_error(array) ? array : FAIL(checker, SYNTAX, place, "an index is missing here");
    ir_instruction *mark = current_mark(checker);
    uint32_t run_time_uses = checker->run_time_uses;
    uint32_t nonuniform_uses = checker->nonuniform_uses;
    ir_rvalue *index = promote(checker, check_value(checker, expression->right));
    if (is_error(array) || is_error(index))
        return is_error(array) ? array : index;
    if (ir_is_reference(array->type))
        return index_reference(checker, expression, array, index, mark);
    if (!ir_is_array(array->type) &&
        !(array->type->class_bits & (IR_VECTORS | IR_ANY_LONG | IR_MATRICES | IR_ANY(COOPERATIVE))))
        return FAIL(checker, INVALID_INDEX, place, "%s cannot be indexed",
                    A_TYPE(checker, array->type));
    source_place index_place = ast_start(expression->right);
    index = check_index_type(checker, array, index, index_place);
    if (is_error(index))
        return refuse_index(checker, expression);

    bool is_variable = run_time_uses != checker->run_time_uses;
    bool is_specialized = !is_variable && !ir_is_unsized(array->type);
    /* GLSL ES 3.00, 4.3.3: a sequence is no constant expression, even if its value is known. */
    if (is_variable && is_gl_es(checker) && ir_as_constant(index) &&
        !check_variable_index(checker, array, index_place))
        return refuse_index(checker, expression);
    if (ir_as_constant(index)
            ? !check_constant_index(checker, array, ir_as_constant(index)->values[0].i, index_place)
            : !is_specialized && !check_variable_index(checker, array, index_place))
        return refuse_index(checker, expression);
    expression->is_lvalue = expression->left->is_lvalue;
    expression->has_variable_index = expression->left->has_variable_index || is_variable;
    if (expression->is_lvalue)
        place_as_of(checker, array, mark);
    else
        array = value_as_of(checker, array, mark);
    ir_rvalue *element = ir_build_index(builder_at(checker, place), array, index);
    if (checker->nonuniform_uses != nonuniform_uses)
        mark_nonuniform_index(checker, element);
    return finish_selection(checker, element);
}

/* ---- Fields and swizzles */

/* GLSL 4.60, 5.5 */
static ir_rvalue *
check_swizzle(struct checker *checker, struct ast_expression *expression, ir_rvalue *vector)
{
    enum { XYZW = BIT(2), RGBA = BIT(3), STPQ = BIT(4), SETS = XYZW | RGBA | STPQ };
    /* clang-format off */
    static const uint8_t meanings['z' + 1] = {
        ['x'] = XYZW | 0, ['y'] = XYZW | 1, ['z'] = XYZW | 2, ['w'] = XYZW | 3,
        ['r'] = RGBA | 0, ['g'] = RGBA | 1, ['b'] = RGBA | 2, ['a'] = RGBA | 3,
        ['s'] = STPQ | 0, ['t'] = STPQ | 1, ['p'] = STPQ | 2, ['q'] = STPQ | 3,
    };
    /* clang-format on */
    const struct atom *letters = expression->atom;
    source_place place = expression->node.place;
    uint8_t components[4];
    unsigned set = SETS, seen = 0;
    bool repeats = false;
    for (uint32_t i = 0; i < letters->length; i++) {
        unsigned meaning = meanings[(uint8_t)letters->text[i]];
        set &= meaning;
        if (!set || i == COUNT_OF(components))
            return FAIL(checker, INVALID_SWIZZLE, place,
                        "'.%s' is no swizzle: that has up to four letters, all from xyzw, from "
                        "rgba or from stpq",
                        letters->text);
        components[i] = (uint8_t)(meaning & ~SETS);
        if (components[i] >= vector->type->rows)
            return FAIL(checker, INVALID_SWIZZLE, place, "%s has no component '%c'",
                        A_TYPE(checker, vector->type), letters->text[i]);
        repeats |= seen & BIT(components[i]);
        seen |= BIT(components[i]);
    }
    if (ir_is_scalar(vector->type) &&
        !REQUIRE(checker, FEATURE_PACK_420, place, "a swizzle of a scalar"))
        return ir_build_error(&checker->builder);
    if (letters->length > 1 && !require_arithmetic(checker, vector->type, place, "a swizzle"))
        return ir_build_error(&checker->builder);
    expression->is_lvalue &= !repeats;
    expression->is_swizzle = true;
    return ir_build_swizzle(builder_at(checker, place), vector, components, letters->length);
}

static ir_rvalue *
report_missing_field(struct checker *checker, const struct ast_expression *expression,
                     const ir_type *type)
{
    struct suggestion suggestion = {.misspelt = expression->atom->text};
    if (expression->atom->is_in_doubt)
        return ir_build_error(&checker->builder);
    for (uint32_t i = 0; ir_is_struct(type) && i < type->length; i++)
        suggestion_offer(&suggestion, type->fields[i].name);
    if (atom_is(expression->atom, "length") && !ir_is_struct(type))
        suggestion.best = "length()";
    ERROR(checker, UNKNOWN_MEMBER, expression->node.place, "'%s' has no member '%s'%s",
          TYPE_NAME(checker, type), expression->atom->text,
          suggestion_text(&suggestion, checker->arena));
    diagnostics_respell(checker->diagnostics, suggestion.misspelt, suggestion.best);
    return ir_build_error(&checker->builder);
}

ir_rvalue *
check_field(struct checker *checker, struct ast_expression *expression)
{
    ir_rvalue *whole = check_expression(checker, expression->left);
    expression->follows_reference = ir_is_reference(whole->type);
    if (expression->follows_reference)
        whole = follow_reference(checker, whole, expression->left);
    OBSERVE(checker, select, whole->type, expression->atom, expression->node.place);
    if (is_error(whole))
        return whole;
    expression->is_lvalue = expression->left->is_lvalue || expression->follows_reference;
    if (ir_is_long(whole->type))
        return FAIL(checker, INVALID_SWIZZLE, expression->node.place,
                    "%s has no swizzles; use an index", A_TYPE(checker, whole->type));
    if (whole->type->class_bits & IR_GENTYPES)
        return check_swizzle(checker, expression, whole);
    uint32_t field =
        ir_is_struct(whole->type) ? find_field(checker, whole->type, expression->atom) : 0;
    if (!field)
        return report_missing_field(checker, expression, whole->type);
    check_system_field(checker, &whole->type->fields[field - 1], expression->node.place);
    /* GLSL ES 3.00, 4.1.7.1: the samplers in an array of structs are in an array too. */
    expression->has_variable_index = expression->left->has_variable_index;
    if (expression->has_variable_index && is_gl_es(checker) && HAS(checker, FEATURE_GLSL_130) &&
        ir_without_arrays(whole->type->fields[field - 1].type)->kind == IR_TYPE_SAMPLER)
        (void)REQUIRE(checker, FEATURE_DYNAMIC_OPAQUE_INDEX, expression->node.place,
                      "a sampler in a struct that a variable index selects");
    return finish_selection(
        checker, ir_build_part(builder_at(checker, expression->node.place), whole, field - 1));
}

/* ---- length() */

/* GL_NV_cooperative_matrix, 5.X: it is a constant expression, which the device specializes. */
static ir_rvalue *
length_of_nv_matrix(struct checker *checker, const ir_type *type)
{
    ir_builder *builder = &checker->builder;
    ir_rvalue *length =
        IR_BUILD(builder, NV_MATRIX_LENGTH, ir_build_splat(builder, type, (ir_scalar){0}));
    return as_constant_leaf(checker, ir_build_convert(builder, length, IR_BASE_INT));
}

/* GLSL 4.60, 4.1.9 and 5.5 */
static ir_rvalue *
length_of(struct checker *checker, ir_rvalue *whole, source_place place)
{
    const ir_type *type = whole->type;
    ir_builder *builder = builder_at(checker, place);
    if (ir_is_runtime_array(whole) && ir_variable_of(whole)->mode == IR_MODE_ADDRESSED)
        return FAIL(checker, ARRAY_SIZE, place,
                    "a reference does not know where its buffer ends, so this has no length()");
    /* GL_EXT_uniform_buffer_unsized_array, 4.1.9 */
    if (ir_is_runtime_array(whole) && (ir_variable_of(whole)->mode == IR_MODE_UNIFORM ||
                                       ir_variable_of(whole)->mode == IR_MODE_HEAP_UNIFORM))
        return FAIL(checker, ARRAY_SIZE, place,
                    "in a uniform block, an array without a size has no length()");
    if (ir_is_unsized(type) && ir_variable_of(whole) &&
        ir_mode_has(ir_variable_of(whole)->mode, MODE_HEAP) &&
        !(ir_is_runtime_array(whole) && ir_variable_of(whole)->mode == IR_MODE_HEAP_BUFFER))
        return FAIL(checker, ARRAY_SIZE, place,
                    "a shader does not know where a heap ends, so this has no length()");
    if (ir_is_unsized(type))
        return ir_is_runtime_array(whole) ||
                       (HAS(checker, FEATURE_LATE_LENGTH) && !counts_vertices(checker, whole))
                   ? IR_BUILD(builder, ARRAY_LENGTH, whole)
                   : FAIL(checker, ARRAY_SIZE, place,
                          "this array has no size yet, so it has no length()");
    ir_variable *length = ir_is_array(type)  ? type->length_variable
                          : ir_is_long(type) ? type->arguments[IR_VECTOR_LENGTH].variable
                                             : NULL;
    if (length)
        return ir_build_convert(builder, ir_build_dereference(builder, length), IR_BASE_INT);
    if (ir_is_made_by(type, IR_NV_MATRIX))
        return length_of_nv_matrix(checker, type);
    if (ir_is_cooperative(type))
        return ir_build_convert(builder, IR_BUILD(builder, COOPERATIVE_LENGTH, whole), IR_BASE_INT);
    if (ir_is_struct(type) || ir_part_count(type) == 0)
        return FAIL(checker, UNKNOWN_MEMBER, place, "%s has no length()", A_TYPE(checker, type));
    if (!ir_is_array(type) &&
        !REQUIRE(checker, FEATURE_VECTOR_LENGTH, place, "the length() of a vector or a matrix"))
        return ir_build_error(builder);
    return ir_build_int(builder, (int32_t)ir_part_count(type));
}

ir_rvalue *
check_method(struct checker *checker, struct ast_expression *call)
{
    const struct ast_expression *method = call->left;
    uint32_t run_time_uses = checker->run_time_uses;
    ir_instruction *mark = current_mark(checker);
    checker->subroutine_to_name = ast_root(method->left);
    ir_rvalue *whole = check_expression(checker, method->left);
    if (is_error(whole))
        return whole;
    bool is_wide = atom_is(method->atom, "length64");
    if (is_wide && !REQUIRE(checker, FEATURE_WIDE_INDICES, method->node.place, "length64()"))
        return ir_build_error(&checker->builder);
    if (!(is_wide || atom_is(method->atom, "length")) || call->right)
        return FAIL(checker, UNKNOWN_MEMBER, method->node.place,
                    "the only method is length(), and it takes no arguments");
    (void)REQUIRE(checker, FEATURE_GLSL_120, method->node.place, "length()");
    /* An array's length is constant even if the array is not. A matrix's is up to the device. */
    if (ir_is_made_by(whole->type, IR_COOPERATIVE_MATRIX))
        checker->run_time_uses++;
    else if (!ir_is_unsized(whole->type) && mark == current_mark(checker))
        checker->run_time_uses = run_time_uses;
    ir_rvalue *length = length_of(checker, whole, method->node.place);
    if (!is_wide || is_error(length))
        return length;
    return ir_is_runtime_array(whole) ? ir_build_typed(&checker->builder, IR_OP_ARRAY_LENGTH,
                                                       ir_scalar_type(IR_BASE_INT64), &whole)
                                      : ir_build_convert(&checker->builder, length, IR_BASE_INT64);
}
