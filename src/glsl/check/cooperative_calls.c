/*
 * The functions for cooperative matrices and vectors, and for tensors. No list of overloads could
 * hold them: they take types with any arguments, arrays of any size, and even functions. So the
 * arguments are only put where the intrinsic has them, and ir/cooperative.c then judges that.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "ir/cooperative.h"
#include "visitors/visitors.h"

RARE_FILE

enum { MOST_CALLBACKS = 2 };

struct call {
    struct checker *checker;
    const struct function_row *row;
    source_place place;
    ir_intrinsic *intrinsic;
    struct arguments arguments; /* but for those that name functions */
    const struct ast_expression *functions[MOST_CALLBACKS];
    uint32_t function_count;
    uint32_t before_functions; /* how many arguments stand before the first */
};

struct function_row {
    char name[32];
    uint8_t fewest, most; /* arguments, but for functions */
    uint8_t written;      /* which argument gets the result, counting from 1; or 0 */
    char order[8]; /* the argument of each operand, as digits, as far as they are not in order */
    uint16_t intrinsic, feature;
    bool (*arrange)(struct call *call); /* false after an error */
};

static ir_rvalue *
value_at(const struct call *call, uint32_t index)
{
    return call->arguments.items[index].value;
}

static void
add_operand(struct call *call, ir_rvalue *value)
{
    ir_append(&call->intrinsic->operands, value);
}

static void
add_rest(struct call *call, uint32_t first)
{
    for (uint32_t i = first; i < call->arguments.count; i++)
        add_operand(call, value_at(call, i));
}

static void
give_like(struct call *call, const ir_type *type)
{
    ir_builder *builder = builder_at(call->checker, call->place);
    call->intrinsic->result =
        ir_build_dereference(builder, ir_emit_temporary(builder, type, IR_PRECISION_NONE));
}

static uint32_t
argument_for(const struct function_row *row, uint32_t operand)
{
    if (operand < strlen(row->order))
        return (uint32_t)(row->order[operand] - '0');
    return operand + (row->written && operand + 1 >= row->written);
}

/* ---- Memory */

static bool
is_array_in_memory(const ir_intrinsic_info *info, const ir_rvalue *array)
{
    const ir_variable *variable = ir_variable_of(array);
    return ir_is_array(array->type) && variable && ir_takes_place_in(info, variable->mode) &&
           !(array->type->contains & IR_BLOCKS);
}

static bool
check_array(struct call *call, const struct argument *array)
{
    const ir_intrinsic_info *info = call->intrinsic->info;
    if (!is_array_in_memory(info, array->value)) {
        ERROR_IN(call->checker, INVALID_ARGUMENT, array->source,
                 "%s() needs an array in a buffer or in shared memory", call->row->name);
        return false;
    }
    return info->traits & NEVER_WRITES_PLACE
               ? !is_error(check_readable_in_place(call->checker, array->value, array->source))
               : check_writable(call->checker, array->value, array->source);
}

/* The second and third arguments are an array, and the index at which the matrix starts. */
static bool
add_first_element(struct call *call)
{
    struct checker *checker = call->checker;
    const struct argument *array = &call->arguments.items[1];
    source_place place = ast_start(call->arguments.items[2].source);
    if (!check_array(call, array))
        return false;
    ir_rvalue *index =
        check_index_type(checker, array->value, promote(checker, value_at(call, 2)), place);
    if (is_error(index))
        return false;
    /* It is no index to GLSL: it sizes no array, and it is only wrong to be past the end if it
     * runs. */
    const ir_constant *known = ir_as_constant(index);
    if (known && known->values[0].u >=
                     (ir_is_runtime_array(array->value) ? INT32_MAX : array->value->type->length))
        index = ir_spill(builder_at(checker, place), index);
    add_operand(call, ir_build_index(builder_at(checker, call->place), array->value, index));
    return true;
}

/* (matrix, array, element, stride, layout) */
static bool
arrange_transfer(struct call *call)
{
    if (!add_first_element(call))
        return false;
    ir_rvalue *layout = as_constant_leaf(call->checker, value_at(call, 4));
    if (!call->row->written)
        add_operand(call, value_at(call, 0));
    add_operand(call, layout ? layout : value_at(call, 4));
    add_operand(call, promote(call->checker, value_at(call, 3)));
    return true;
}

/* (matrix, array, element, layout, view). What a load clips away keeps its value. */
static bool
arrange_tensor(struct call *call)
{
    if (!add_first_element(call))
        return false;
    add_operand(call, ir_clone(call->checker->shader, value_at(call, 0)));
    add_rest(call, 3);
    return true;
}

/* ---- By the intrinsic's signature */

/* GL_EXT_shader_64bit_indexing, 8.X */
static const ir_type *
offset_type(struct checker *checker, const struct argument *offset)
{
    if (!(offset->value->type->class_bits & IR_INTEGERS_64))
        return ir_scalar_type(IR_BASE_UINT);
    return REQUIRE(checker, FEATURE_WIDE_INDICES, ast_start(offset->source), "an offset of 64 bits")
               ? ir_scalar_type(IR_BASE_UINT64)
               : &ir_error_type;
}

/* The type that this operand converts to, if any. Whatever follows a whole array is an offset. */
static const ir_type *
wanted_type(struct call *call, uint32_t index, const struct argument *argument)
{
    const ir_intrinsic_info *info = call->intrinsic->info;
    if (index < info->signature.count &&
        ir_form_of(info->signature.operands[index]) == IR_FORM_NUMERIC)
        return ir_operand_type(info->signature.operands[index], NULL);
    const ir_rvalue *before = ir_as_rvalue(call->intrinsic->operands.last);
    return before && ir_is_array(before->type) && ir_passing_at(info, index - 1) == IR_PASS_PLACE
               ? offset_type(call->checker, argument)
               : argument->value->type;
}

static ir_rvalue *
check_operand(struct call *call, uint32_t index, const struct argument *argument)
{
    struct checker *checker = call->checker;
    const ir_intrinsic_info *info = call->intrinsic->info;
    if (ir_passing_at(info, index) == IR_PASS_PLACE)
        return check_array(call, argument) ? argument->value : ir_build_error(&checker->builder);
    const ir_type *type = wanted_type(call, index, argument);
    ir_rvalue *value = try_to_convert(checker, argument->value, type);
    if (!value)
        return report_mismatch(checker, argument->value, type, argument->source, "the parameter");
    if (is_error(value) ||
        (ir_passing_at(info, index) != IR_PASS_CONSTANT && index < info->signature.count))
        return value;
    ir_rvalue *leaf = as_constant_leaf(checker, value);
    return leaf ? leaf
                : FAIL_IN(checker, NOT_CONSTANT, argument->source,
                          "this must be a constant expression");
}

/* Adds the operands that are not there yet. A mask that is left out is 0. */
static bool
arrange_by_signature(struct call *call)
{
    const ir_signature *signature = &call->intrinsic->info->signature;
    ir_builder *builder = &call->checker->builder;
    uint32_t count = signature->count;
    if (call->intrinsic->info->traits & TAKES_MORE)
        count = MAX(count, call->arguments.count - (call->row->written > 0));
    for (uint32_t i = ir_list_length(&call->intrinsic->operands); i < count; i++) {
        uint32_t index = argument_for(call->row, i);
        ir_rvalue *operand =
            index < call->arguments.count
                ? check_operand(call, i, &call->arguments.items[index])
                : ir_build_number(builder, ir_operand_type(signature->operands[i], NULL), 0);
        if (is_error(operand))
            return false;
        add_operand(call, operand);
    }
    if (ir_form_of(signature->result) == IR_FORM_NUMERIC)
        give_like(call, ir_operand_type(signature->result, NULL));
    return true;
}

/* (matrix, array, element, stride, whether the columns are contiguous) */
static bool
arrange_nv_transfer(struct call *call)
{
    return add_first_element(call) && arrange_by_signature(call);
}

/* ---- The others */

static bool
arrange_mul_add(struct call *call)
{
    add_rest(call, 0);
    if (call->arguments.count < call->intrinsic->info->signature.count)
        add_operand(call, ir_build_int(builder_at(call->checker, call->place), 0));
    give_like(call, value_at(call, 2)->type);
    return true;
}

/* (result, operand...) */
static bool
arrange_in_order(struct call *call)
{
    add_rest(call, 1);
    return true;
}

/* (layout or view, integer...) */
static bool
arrange_setter(struct call *call)
{
    for (uint32_t i = 0; i < call->arguments.count; i++)
        add_operand(call, promote(call->checker, value_at(call, i)));
    give_like(call, value_at(call, 0)->type);
    return true;
}

/* clang-format off */
#define ROW(name, fewest, most, written, order, id, feature, arrange) \
    {TERMINATED(name), fewest, most, written, TERMINATED(order), INTRINSIC_##id, FEATURE_##feature, arrange}
#define KHR(name, fewest, most, written, order, id, arrange) ROW(name, fewest, most, written, order, id, COOPERATIVE_MATRIX, arrange)
#define NV(name, fewest, most, written, order, id, arrange) ROW(name, fewest, most, written, order, id, COOPERATIVE_MATRIX_2, arrange)
#define OLD_NV(name, count, written, order, id, arrange) ROW(name, count, count, written, order, id, NV_COOPERATIVE_MATRIX, arrange)
#define SETTER(name, id) NV(name, 2, 1 + 2 * IR_MOST_DIMENSIONS, 0, "", id, arrange_setter)
#define QCOM(name, count, id) ROW(name, count, count, count, "", id, MATRIX_CONVERSION, arrange_by_signature)
#define VECTORS(name, count, written, order, id) ROW(name, count, count, written, order, id, COOPERATIVE_VECTOR, arrange_by_signature)
#define ARM(name, fewest, most, written, id) ROW(name, fewest, most, written, "", id, TENSORS, arrange_by_signature)

/* Sorted. The arguments of one that has no function are those of the type that it creates. */
static const struct function_row functions[] = {
    QCOM("bitcastQCOM", 2, ARRAY_BITCAST),
    KHR("coopMatLoad", 5, 5, 1, "", COOPERATIVE_LOAD, arrange_transfer),
    OLD_NV("coopMatLoadNV", 5, 1, "134", NV_MATRIX_LOAD, arrange_nv_transfer),
    NV("coopMatLoadTensorNV", 4, 5, 1, "", TENSOR_LOAD, arrange_tensor),
    KHR("coopMatMulAdd", 3, 4, 0, "", COOPERATIVE_MUL_ADD, arrange_mul_add),
    OLD_NV("coopMatMulAddNV", 3, 0, "", NV_MATRIX_MUL_ADD, arrange_mul_add),
    NV("coopMatPerElementNV", 2, IR_MOST_ARGUMENTS - 2, 1, "", COOPERATIVE_PER_ELEMENT, arrange_in_order),
    NV("coopMatReduceNV", 3, 3, 1, "", COOPERATIVE_REDUCE, arrange_in_order),
    KHR("coopMatStore", 5, 5, 0, "1", COOPERATIVE_STORE, arrange_transfer),
    OLD_NV("coopMatStoreNV", 5, 0, "1034", NV_MATRIX_STORE, arrange_nv_transfer),
    NV("coopMatStoreTensorNV", 4, 5, 0, "1", TENSOR_STORE, arrange_tensor),
    NV("coopMatTransposeNV", 2, 2, 1, "", COOPERATIVE_TRANSPOSE, arrange_in_order),
    VECTORS("coopVecLoadNV", 3, 1, "", VECTOR_LOAD),
    VECTORS("coopVecMatMulAddNV", 14, 1, "", VECTOR_MUL_ADD),
    VECTORS("coopVecMatMulNV", 11, 1, "", VECTOR_MUL),
    VECTORS("coopVecOuterProductAccumulateNV", 7, 0, "2301564", VECTOR_ADD_OUTER),
    VECTORS("coopVecReduceSumAccumulateNV", 3, 0, "120", VECTOR_ACCUMULATE),
    VECTORS("coopVecStoreNV", 3, 0, "120", VECTOR_STORE),
    QCOM("coopmatToVectorQCOM", 2, MATRIX_TO_ARRAY),
    NV("createTensorLayoutNV", 0, 0, 0, "", LAYOUT_CREATE, NULL),
    NV("createTensorViewNV", 0, 0, 0, "", VIEW_CREATE, NULL),
    QCOM("extractSubArrayQCOM", 3, ARRAY_SLICE),
    SETTER("setTensorLayoutBlockSizeNV", LAYOUT_BLOCK_SIZE),
    SETTER("setTensorLayoutClampValueNV", LAYOUT_CLAMP_VALUE),
    SETTER("setTensorLayoutDimensionNV", LAYOUT_DIMENSIONS),
    SETTER("setTensorLayoutStrideNV", LAYOUT_STRIDES),
    SETTER("setTensorViewClipNV", VIEW_CLIP),
    SETTER("setTensorViewDimensionsNV", VIEW_DIMENSIONS),
    SETTER("setTensorViewStrideNV", VIEW_STRIDES),
    SETTER("sliceTensorLayoutNV", LAYOUT_SLICE),
    ARM("tensorReadARM", 3, 5, 3, TENSOR_READ),
    ARM("tensorSizeARM", 2, 2, 0, TENSOR_SIZE),
    ARM("tensorWriteARM", 3, 4, 0, TENSOR_WRITE),
    QCOM("vectorToCoopmatQCOM", 2, ARRAY_TO_MATRIX),
};
/* clang-format on */

/* ---- Arguments */

static bool
names_function(const struct ast_expression *source)
{
    return source->kind == AST_NAME && source->atom->symbol &&
           source->atom->symbol->kind == SYMBOL_FUNCTION;
}

static void
check_each_argument(struct call *call, struct ast_expression *first)
{
    struct checker *checker = call->checker;
    call->arguments = make_room_for_arguments(checker, first);
    call->arguments.count = 0;
    AST_FOR_EACH (ast_expression, source, first) {
        if (names_function(source) && call->function_count < MOST_CALLBACKS) {
            if (call->function_count == 0)
                call->before_functions = call->arguments.count;
            call->functions[call->function_count++] = source;
            ir_append(&call->intrinsic->callbacks, ir_call_new(checker->arena, source->node.place));
            continue;
        }
        ir_rvalue *value = check_expression(checker, source);
        call->arguments.has_error |= is_error(value);
        call->arguments.items[call->arguments.count++] =
            (struct argument){value, source, current_mark(checker)};
    }
}

/* From the last to the first, as in any call. */
static void
secure_order(struct call *call)
{
    const ir_intrinsic_info *info = call->intrinsic->info;
    uint32_t places = BIT(call->row->written) >> 1;
    for (unsigned i = 0; i < info->signature.count; i++)
        places |= ir_passing_at(info, i) == IR_PASS_PLACE ? BIT(argument_for(call->row, i)) : 0;
    for (uint32_t i = call->arguments.count; i-- > 0;) {
        struct argument *argument = &call->arguments.items[i];
        if (i < 32 && places & BIT(i))
            place_as_of(call->checker, argument->value, argument->mark);
        else
            read_argument(call->checker, &call->arguments, argument);
    }
}

static bool
arrange(struct call *call, struct ast_expression *first)
{
    struct checker *checker = call->checker;
    const struct function_row *row = call->row;
    check_each_argument(call, first);
    if (call->arguments.has_error)
        return false;
    if (call->arguments.count < row->fewest || call->arguments.count > row->most) {
        ERROR(checker, NO_MATCHING_FUNCTION, call->place, "%s() has too %s arguments", row->name,
              call->arguments.count < row->fewest ? "few" : "many");
        return false;
    }
    bool is_third = row->intrinsic == INTRINSIC_COOPERATIVE_PER_ELEMENT;
    if (call->function_count && call->before_functions != (is_third ? 2 : call->arguments.count)) {
        ERROR(checker, INVALID_ARGUMENT, call->functions[0]->node.place,
              "%s() takes no function here", row->name);
        return false;
    }
    secure_order(call);
    if (row->written) {
        const struct argument *result = &call->arguments.items[row->written - 1];
        call->intrinsic->result = result->value;
        call->arguments.has_error |= !check_writable(checker, result->value, result->source);
    }
    return !call->arguments.has_error && row->arrange(call);
}

static bool
create(struct call *call, struct ast_expression *first)
{
    const ir_type *type = check_type_arguments(
        call->checker,
        call->row->intrinsic == INTRINSIC_VIEW_CREATE ? IR_TENSOR_VIEW : IR_TENSOR_LAYOUT, first,
        call->place);
    give_like(call, type);
    return !ir_is_error(type);
}

/* ---- Functions as arguments */

static const char *
overload_fault(const struct call *call, uint32_t index, const struct overload *overload)
{
    for (uint32_t i = 0; i < overload->count; i++) {
        if (!overload->is_const[i])
            return "must have only 'const in' parameters";
    }
    return overload->instruction ? "must be the shader's own"
                                 : ir_callback_fault(call->intrinsic, index, overload->function);
}

/* Takes the first overload that fits. */
static bool
choose_callback(struct call *call, uint32_t index, ir_call *callback)
{
    const struct ast_expression *name = call->functions[index];
    const char *fault = NULL;
    OBSERVE(call->checker, look_up, name->atom, name->atom->symbol, name->node.place);
    for (const struct overload *own = name->atom->symbol->overloads; own; own = own->next) {
        callback->callee = own->function;
        fault = overload_fault(call, index, own);
        if (!fault)
            return index == 0 || REQUIRE(call->checker, FEATURE_DECODE_VECTOR, name->node.place,
                                         "a function that decodes a vector");
    }
    if (fault)
        ERROR(call->checker, INVALID_ARGUMENT, name->node.place, "for %s(), '%s' %s",
              call->row->name, name->atom->text, fault);
    return false;
}

static bool
finish(struct call *call)
{
    const char *fault = ir_cooperative_fault(call->intrinsic);
    if (fault)
        ERROR(call->checker, INVALID_ARGUMENT, call->place, "%s(): %s", call->row->name, fault);
    bool is_right = !fault;
    ir_instruction *callback = call->intrinsic->callbacks.first;
    for (uint32_t i = 0; is_right && i < call->function_count; i++, callback = callback->next)
        is_right = choose_callback(call, i, (ir_call *)callback);
    return is_right;
}

RARE void
list_cooperative_functions(const struct checker *checker, struct name_sink *sink)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (HAS(checker, functions[i].feature))
            sink->take(sink, functions[i].name);
    }
}

ir_rvalue *
check_cooperative_call(struct checker *checker, const struct ast_expression *source)
{
    const struct function_row *row = SORTED_FIND(functions, source->left->atom->text);
    if (!row)
        return NULL;
    source_place place = source->left->node.place;
    struct call call = {checker, row, place, .intrinsic = ir_intrinsic_new(checker->arena, place)};
    call.intrinsic->info = &ir_intrinsic_infos[row->intrinsic];
    if (!REQUIRE(checker, row->feature, place, "'%s'", row->name) ||
        !(row->arrange ? arrange : create)(&call, source->right) || !finish(&call))
        return ir_build_error(&checker->builder);
    checker->run_time_uses++;
    ir_emit(&checker->builder, call.intrinsic);
    return call.intrinsic->result && !row->written
               ? ir_reuse(&checker->builder, call.intrinsic->result)
               : ir_build_splat(&checker->builder, &ir_void_type, (ir_scalar){0});
}
