/*
 * The functions of GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix2 (8.X). No list of
 * overloads could hold them: they take any matrix, arrays of any size, and even functions. So the
 * arguments are only put where the intrinsic has them, and ir/cooperative.c then judges that.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "ir/cooperative.h"
#include "visitors/visitors.h"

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
    char name[28];
    uint8_t fewest, most; /* arguments, but for functions */
    bool writes_first;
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

/* ---- Memory */

static bool
is_array_in_memory(const ir_intrinsic_info *info, const ir_rvalue *array)
{
    const ir_variable *variable = ir_variable_of(array);
    return ir_is_array(array->type) && variable && ir_takes_place_in(info, variable->mode) &&
           !(array->type->contains & IR_BLOCKS);
}

/* The second and third arguments are an array, and the index at which the matrix starts. */
static bool
add_first_element(struct call *call)
{
    struct checker *checker = call->checker;
    const struct argument *array = &call->arguments.items[1];
    ir_rvalue *index = promote(checker, value_at(call, 2));
    source_place place = ast_start(call->arguments.items[2].source);
    if (!is_array_in_memory(call->intrinsic->info, array->value)) {
        ERROR(checker, ast_start(array->source),
              "%s() needs an array in a buffer or in shared memory", call->row->name);
        return false;
    }
    if (!ir_is_int_or_uint(index->type)) {
        ERROR(checker, place, "an index must be an 'int' or a 'uint', not %s",
              A_TYPE(checker, index->type));
        return false;
    }
    /* It is no index to GLSL: it sizes no array, and it is only wrong to be past the end if it
     * runs. */
    const ir_constant *known = ir_as_constant(index);
    if (known && known->values[0].u >=
                     (ir_is_runtime_array(array->value) ? INT32_MAX : array->value->type->length))
        index = ir_spill(builder_at(checker, place), index);
    add_operand(call, ir_build_index(builder_at(checker, call->place), array->value, index));
    return call->row->writes_first
               ? !is_error(check_readable_in_place(checker, array->value, array->source))
               : check_writable(checker, array->value, array->source);
}

/* (matrix, array, element, stride, layout) */
static bool
arrange_transfer(struct call *call)
{
    if (!add_first_element(call))
        return false;
    ir_rvalue *layout = as_constant_leaf(call->checker, value_at(call, 4));
    if (!call->row->writes_first)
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

/* ---- The others */

static bool
arrange_mul_add(struct call *call)
{
    add_rest(call, 0);
    if (call->arguments.count == 3)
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
#define ROW(name, fewest, most, writes, id, feature, arrange) \
    {TERMINATED(name), fewest, most, writes, INTRINSIC_##id, FEATURE_##feature, arrange}
#define KHR(name, fewest, most, writes, id, arrange) ROW(name, fewest, most, writes, id, COOPERATIVE_MATRIX, arrange)
#define NV(name, fewest, most, writes, id, arrange) ROW(name, fewest, most, writes, id, COOPERATIVE_MATRIX_2, arrange)
#define SETTER(name, id) NV(name, 2, 1 + 2 * IR_MOST_DIMENSIONS, false, id, arrange_setter)

/* Sorted. The arguments of one that has no function are those of the type that it creates. */
static const struct function_row functions[] = {
    KHR("coopMatLoad", 5, 5, true, COOPERATIVE_LOAD, arrange_transfer),
    NV("coopMatLoadTensorNV", 4, 5, true, TENSOR_LOAD, arrange_tensor),
    KHR("coopMatMulAdd", 3, 4, false, COOPERATIVE_MUL_ADD, arrange_mul_add),
    NV("coopMatPerElementNV", 2, IR_MOST_ARGUMENTS - 2, true, COOPERATIVE_PER_ELEMENT, arrange_in_order),
    NV("coopMatReduceNV", 3, 3, true, COOPERATIVE_REDUCE, arrange_in_order),
    KHR("coopMatStore", 5, 5, false, COOPERATIVE_STORE, arrange_transfer),
    NV("coopMatStoreTensorNV", 4, 5, false, TENSOR_STORE, arrange_tensor),
    NV("coopMatTransposeNV", 2, 2, true, COOPERATIVE_TRANSPOSE, arrange_in_order),
    NV("createTensorLayoutNV", 0, 0, false, LAYOUT_CREATE, NULL),
    NV("createTensorViewNV", 0, 0, false, VIEW_CREATE, NULL),
    SETTER("setTensorLayoutBlockSizeNV", LAYOUT_BLOCK_SIZE),
    SETTER("setTensorLayoutClampValueNV", LAYOUT_CLAMP_VALUE),
    SETTER("setTensorLayoutDimensionNV", LAYOUT_DIMENSIONS),
    SETTER("setTensorLayoutStrideNV", LAYOUT_STRIDES),
    SETTER("setTensorViewClipNV", VIEW_CLIP),
    SETTER("setTensorViewDimensionsNV", VIEW_DIMENSIONS),
    SETTER("setTensorViewStrideNV", VIEW_STRIDES),
    SETTER("sliceTensorLayoutNV", LAYOUT_SLICE),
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
    bool has_array = ir_passing_at(call->intrinsic->info, 0) == IR_PASS_PLACE;
    for (uint32_t i = call->arguments.count; i-- > 0;) {
        struct argument *argument = &call->arguments.items[i];
        if ((i == 0 && call->row->writes_first) || (i == 1 && has_array))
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
        ERROR(checker, call->place, "%s() has too %s arguments", row->name,
              call->arguments.count < row->fewest ? "few" : "many");
        return false;
    }
    bool is_third = row->intrinsic == INTRINSIC_COOPERATIVE_PER_ELEMENT;
    if (call->function_count && call->before_functions != (is_third ? 2 : call->arguments.count)) {
        ERROR(checker, call->functions[0]->node.place, "%s() takes no function here", row->name);
        return false;
    }
    secure_order(call);
    if (row->writes_first) {
        call->intrinsic->result = value_at(call, 0);
        call->arguments.has_error |=
            !check_writable(checker, value_at(call, 0), call->arguments.items[0].source);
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
    for (const struct overload *own = name->atom->symbol->overloads; own; own = own->next) {
        callback->callee = own->function;
        fault = overload_fault(call, index, own);
        if (!fault)
            return index == 0 || REQUIRE(call->checker, FEATURE_DECODE_VECTOR, name->node.place,
                                         "a function that decodes a vector");
    }
    if (fault)
        ERROR(call->checker, name->node.place, "for %s(), '%s' %s", call->row->name,
              name->atom->text, fault);
    return false;
}

static bool
finish(struct call *call)
{
    const char *fault = ir_cooperative_fault(call->intrinsic);
    if (fault)
        ERROR(call->checker, call->place, "%s(): %s", call->row->name, fault);
    bool is_right = !fault;
    ir_instruction *callback = call->intrinsic->callbacks.first;
    for (uint32_t i = 0; is_right && i < call->function_count; i++, callback = callback->next)
        is_right = choose_callback(call, i, (ir_call *)callback);
    return is_right;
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
    return call.intrinsic->result && !row->writes_first
               ? ir_reuse(&checker->builder, call.intrinsic->result)
               : ir_build_splat(&checker->builder, &ir_void_type, (ir_scalar){0});
}
