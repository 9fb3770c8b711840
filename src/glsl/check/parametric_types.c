/* coopmat<...>, vector<...> and their like: from arguments in GLSL to the type. */
#include "glsl/check/expressions.h"
#include "glsl/check/parametric.h"
#include "glsl/check/types.h"

RARE_FILE

/* An integer counts as a uint, so that 8 and 8u give one type. */
static ir_argument
argument_for(struct checker *checker, const ir_rvalue *leaf)
{
    if (!ir_constant_of(leaf))
        return (ir_argument){.variable = specialized_size(checker, leaf)};
    ir_argument argument = ir_argument_for(ir_constant_of(leaf));
    argument.base = argument.base == IR_BASE_INT ? IR_BASE_UINT : argument.base;
    return argument;
}

ir_rvalue *
check_constant_word(struct checker *checker, struct ast_expression *expression)
{
    ir_list statements = {0};
    uint32_t run_time_uses = checker->run_time_uses;
    ir_list *outer = divert(checker, &statements);
    ir_rvalue *value = promote(checker, check_value(checker, expression));
    divert(checker, outer);
    if (is_error(value))
        return value;
    bool is_constant = checker->run_time_uses == run_time_uses && !statements.first &&
                       ir_type_in(value->type, IR_WORDS);
    ir_rvalue *leaf = is_constant ? as_constant_leaf(checker, value) : NULL;
    return leaf ? leaf
                : FAIL_IN(checker, NOT_CONSTANT, expression,
                          "this must be a constant 'int', 'uint', 'float' or 'bool'");
}

/* GL_NV_cooperative_matrix2, 4.1.X: by default nothing is clamped, and nothing permuted. */
static void
add_defaults(struct checker *checker, ir_constructor_id id, struct argument_list *list)
{
    bool is_view = id == IR_TENSOR_VIEW;
    if (list->count == IR_TENSOR_MODE)
        VECTOR_PUSH(checker->arena, list,
                    (ir_argument){.base = is_view ? IR_BASE_BOOL : IR_BASE_UINT});
    if (!is_view || list->count == 0)
        return;
    ir_variable *constant = list->items[IR_TENSOR_DIMENSIONS].variable;
    int64_t dimensions =
        constant ? integer_value_of(checker, ir_build_dereference(&checker->builder, constant))
                 : list->items[IR_TENSOR_DIMENSIONS].number;
    for (uint32_t next = list->count - IR_TENSOR_PERMUTATION;
         next < MIN(dimensions, IR_MOST_DIMENSIONS); next++)
        VECTOR_PUSH(checker->arena, list, (ir_argument){.number = next, .base = IR_BASE_UINT});
}

/* GL_ARM_tensors: each minifloat has an extension of its own. */
static bool
require_elements(struct checker *checker, const ir_type *element, source_place place)
{
    enum feature feature = element->base == IR_BASE_BFLOAT16 ? FEATURE_BFLOAT16_TENSORS
                           : element->base == IR_BASE_E4M3   ? FEATURE_E4M3_TENSORS
                           : element->base == IR_BASE_E5M2   ? FEATURE_E5M2_TENSORS
                                                             : FEATURE_ALWAYS;
    return REQUIRE(checker, feature, place, "a tensor of '%s'", element->keyword);
}

const ir_type *
make_parametric_type(struct checker *checker, ir_constructor_id id,
                     const struct argument_list *list, source_place place)
{
    const ir_type_constructor *constructor = &ir_type_constructors[id];
    const char *fault = ir_arguments_fault(id, list->items, list->count);
    if (fault)
        return FAIL(checker, INVALID_TYPE, place, "'%s': %s", constructor->name, fault)->type;
    /* SPIR-V demands it for a matrix, and glslc has it for a vector too. */
    if (constructor->kind == IR_TYPE_COOPERATIVE || id == IR_COOPERATIVE_VECTOR)
        ir_set_property(checker->shader, IR_PROPERTY_VULKAN_MEMORY_MODEL, 1);
    const ir_type *type =
        ir_parametric_type(&checker->shader->types, constructor, list->items, list->count);
    if (id == IR_TENSOR &&
        !require_elements(checker, type->arguments[IR_TENSOR_ELEMENT].type, place))
        return &ir_error_type;
    return check_type_limits(checker, type, place);
}

static bool
check_each_argument(struct checker *checker, struct ast_expression *first,
                    struct argument_list *list)
{
    AST_FOR_EACH (ast_expression, source, first) {
        const ir_rvalue *leaf =
            names_type(checker, source) ? NULL : check_constant_word(checker, source);
        const ir_type *type = leaf ? leaf->type : check_type(checker, source);
        if (ir_is_error(type))
            return false;
        ir_argument argument = leaf ? argument_for(checker, leaf) : (ir_argument){.type = type};
        VECTOR_PUSH(checker->arena, list, argument);
    }
    return true;
}

const ir_type *
check_type_arguments(struct checker *checker, ir_constructor_id id, struct ast_expression *first,
                     source_place place)
{
    struct argument_list list = {0};
    if (!check_each_argument(checker, first, &list))
        return &ir_error_type;
    if (!ir_type_constructors[id].starts_with_type)
        add_defaults(checker, id, &list);
    return make_parametric_type(checker, id, &list, place);
}

/* GL_NV_cooperative_matrix, 4.1.X: the keyword's first letter and a number of bits say the type. */
static const ir_type *
check_nv_matrix(struct checker *checker, const struct ast_expression *specifier)
{
    struct argument_list list = {0};
    if (!check_each_argument(checker, specifier->right, &list))
        return &ir_error_type;
    char letter = specifier->atom->text[0];
    ir_sort sort = letter == 'f' ? IR_SORT_REAL : letter == 'i' ? IR_SORT_SIGNED : IR_SORT_UNSIGNED;
    if (list.count > 0) {
        ir_argument *bits = list.items;
        ir_base base = bits->base == IR_BASE_UINT ? ir_base_with(sort, bits->number) : IR_BASE_NONE;
        *bits = (ir_argument){.type = base ? ir_scalar_type(base) : NULL};
    }
    return make_parametric_type(checker, IR_NV_MATRIX, &list, specifier->node.place);
}

const ir_type *
check_parametric_type(struct checker *checker, const struct ast_expression *specifier)
{
    ir_constructor_id id = ((const struct keyword *)specifier->atom->meaning)->value;
    source_place place = specifier->node.place;
    if ((id == IR_SPIRV_TYPE) != (specifier->sign == TOKEN_LEFT_PAREN))
        return FAIL(checker, SYNTAX, place, "the arguments of '%s' stand in %s",
                    specifier->atom->text, id == IR_SPIRV_TYPE ? "parentheses" : "angle brackets")
            ->type;
    enter_nesting(checker, place);
    const ir_type *type = id == IR_SPIRV_TYPE ? check_spirv_type(checker, specifier)
                          : id == IR_NV_MATRIX
                              ? check_nv_matrix(checker, specifier)
                              : check_type_arguments(checker, id, specifier->right, place);
    leave_nesting(checker);
    return type;
}
