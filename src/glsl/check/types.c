/* Type specifiers, array sizes and struct declarations (GLSL 4.60, 4.1): from syntax to ir_type. */
#include "glsl/check/types.h"
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "glsl/check/shader.h"
#include "ir/specialization.h"

bool
names_type(struct checker *checker, const struct ast_expression *expression)
{
    expression = ast_root(expression);
    if (expression->kind != AST_NAME)
        return expression->kind == AST_TYPE || expression->kind == AST_STRUCT ||
               expression->kind == AST_PARAMETRIC;
    const struct symbol *symbol = find_symbol(checker, expression->atom, expression->node.place);
    return symbol && symbol->kind == SYMBOL_TYPE;
}

bool
is_declared_as_type(const struct atom *name)
{
    return name->symbol && name->symbol->kind == SYMBOL_TYPE;
}

const ir_type *
check_type_limits(struct checker *checker, const ir_type *type, source_place place)
{
    if (!ir_type_excess(type))
        return type;
    ERROR(checker, LIMIT, place, "%s", ir_type_excess(type));
    return &ir_error_type;
}

bool
require_arithmetic(struct checker *checker, const ir_type *type, source_place place,
                   const char *what)
{
    bool has = true;
    for (ir_base base = 0; has && (type->contains & IR_SMALL) >> base; base++) {
        if (type->contains & IR_SMALL & BIT(base))
            has = REQUIRE(checker, language_feature_of(base), place, "%s in %s",
                          A_TYPE(checker, ir_scalar_type(base)), what);
    }
    return has;
}

static const ir_rvalue *
plus_zero(struct checker *checker, ir_rvalue *leaf)
{
    ir_builder *builder = &checker->builder;
    return as_constant_leaf(checker,
                            IR_BUILD(builder, ADD, leaf, ir_build_number(builder, leaf->type, 0)));
}

/* GLSL 4.60, 4.1.9 */
static const ir_type *
sized_array(struct checker *checker, const ir_type *element, struct ast_expression *size)
{
    if (is_gl(checker) && size->kind == AST_BINARY && size->sign == TOKEN_COMMA &&
        !(size->is_parenthesized && checker->language->is_es))
        return FAIL(checker, NOT_CONSTANT, size->node.place, "an array's size cannot be a sequence")
            ->type;
    ir_rvalue *leaf = check_integer_constant(checker, size, true, "an array's size");
    if (is_error(leaf))
        return leaf->type;
    int64_t length = integer_value_of(checker, leaf);
    ir_variable *constant = ir_constant_of(leaf) ? NULL : specialized_size(checker, leaf);
    /* Such a shader is only ever used with other values. An unsigned one may have wrapped. */
    if (constant && (int32_t)length <= 0 && !is_given_by_application(ir_variable_of(leaf))) {
        length = 1;
        if (!ir_is_derived_specialization(constant)) /* SPIR-V looks at the default of that */
            constant = specialized_size(checker, plus_zero(checker, leaf));
    }
    if (length <= 0) {
        ERROR_IN(checker, ARRAY_SIZE, size,
                 "an array's size must be greater than 0, but this is %d", (int)length);
        return &ir_error_type;
    }
    return ir_array_type(&checker->shader->types, element, (uint32_t)length, constant);
}

static const ir_type *
array_of(struct checker *checker, const ir_type *element, const struct ast_expression *dimension)
{
    source_place place = dimension->node.place;
    if (element == &ir_void_type)
        return FAIL(checker, INVALID_ARRAY, place, "there are no arrays of 'void'")->type;
    if (ir_is_array(element) &&
        !REQUIRE(checker, FEATURE_ARRAYS_OF_ARRAYS, place, "an array of arrays"))
        return &ir_error_type;
    const ir_type *array = dimension->right
                               ? sized_array(checker, element, dimension->right)
                               : ir_array_type(&checker->shader->types, element, 0, NULL);
    return check_type_limits(checker, array, place);
}

/* The last brackets are the root of the chain, and the innermost dimension. */
const ir_type *
apply_dimensions(struct checker *checker, const ir_type *element, struct ast_expression *dimensions)
{
    for (; dimensions && dimensions->kind == AST_INDEX && !ir_is_error(element);
         dimensions = dimensions->left)
        element = array_of(checker, element, dimensions);
    return element;
}

/* A field's name is an atom's text, so its address stands for it. */
void
register_fields(struct checker *checker, const ir_type *type)
{
    for (uint32_t i = 0; i < type->length; i++) {
        union map_value *known = map_at(&checker->fields, type, (uintptr_t)type->fields[i].name);
        if (known->number)
            ERROR(checker, REDECLARATION, type->fields[i].place, "there is already a member '%s'",
                  type->fields[i].name);
        else
            known->number = i + 1;
    }
}

uint32_t
find_field(const struct checker *checker, const ir_type *type, const struct atom *name)
{
    return (uint32_t)map_get(&checker->fields, type, (uintptr_t)name->text).number;
}

static ir_field
check_struct_field(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *base, const struct ast_declarator *declarator)
{
    source_place place = declarator->node.place;
    ir_field field = {declarator->name->text,
                      apply_dimensions(checker, base, declarator->dimensions), place,
                      qualifiers->ir};
    if (is_builtin_name(declarator->name))
        TOLERATE(checker, RESERVED_NAME, place, "names that start with gl_ are reserved");
    else
        check_name_is_free_to_use(checker, declarator->name, place);
    if (field.type == &ir_void_type)
        field.type =
            FAIL(checker, INVALID_TYPE, place, "the member '%s' cannot be void", field.name)->type;
    if (field.type->contains & IR_ANY(ATOMIC_COUNTER))
        field.type =
            FAIL(checker, INVALID_TYPE, place, "a struct cannot hold an atomic counter")->type;
    if (field.type->contains & IR_ANY(ATTACHMENT))
        field.type = FAIL(checker, INVALID_TYPE, place, "a struct cannot hold an attachment")->type;
    /* GLSL ES 3.20, 4.1.8: there would be no way to give it a format. */
    if (field.type->contains & IR_ANY(IMAGE) && is_gl_es(checker))
        field.type =
            FAIL(checker, INVALID_TYPE, place, "in GLSL ES, a struct cannot hold an image")->type;
    if (field.type->contains & IR_UNSIZED_ARRAYS)
        field.type =
            FAIL(checker, ARRAY_SIZE, place, "the member '%s' needs a size", field.name)->type;
    return field;
}

/* GLSL 4.60, 4.1.8 */
NOINLINE static const ir_type *
check_struct(struct checker *checker, const struct ast_expression *specifier)
{
    if (specifier->sign == TOKEN_LEFT_BRACE)
        return FAIL(checker, INVALID_BLOCK, specifier->node.place,
                    "only a heap block can have a block for a member")
            ->type;
    VECTOR(ir_field) fields = {0};
    bool has_error = !specifier->members;
    AST_FOR_EACH (ast_declaration, member, specifier->members) {
        struct qualifiers qualifiers;
        check_qualifiers(checker, member, FORM_FIELD, STORAGE_NONE, &qualifiers);
        enter_nesting(checker, member->node.place);
        const ir_type *base =
            (is_glsl_110(checker) ? check_type : check_member_type)(checker, member->type);
        leave_nesting(checker);
        check_memory_qualifiers(checker, &qualifiers, base);
        qualifiers.ir.precision = check_precision(checker, &qualifiers, base);
        AST_FOR_EACH (ast_declarator, declarator, member->declarators) {
            ir_field field = check_struct_field(checker, &qualifiers, base, declarator);
            has_error |= ir_is_error(field.type);
            VECTOR_PUSH(checker->arena, &fields, field);
        }
    }
    const ir_type *type = ir_struct_type(
        checker->arena, specifier->atom ? specifier->atom->text : "", fields.items, fields.count);
    register_fields(checker, type);
    OBSERVE(checker, declare_members, type, specifier->node.place);
    type = has_error ? &ir_error_type : check_type_limits(checker, type, specifier->node.place);
    if (specifier->atom)
        declare_symbol(checker, specifier->atom, SYMBOL_TYPE, specifier->node.place)->type = type;
    return type;
}

static const ir_type *
check_type_name(struct checker *checker, const struct ast_expression *name)
{
    const struct symbol *symbol = find_symbol(checker, name->atom, name->node.place);
    if (symbol && symbol->kind == SYMBOL_TYPE) {
        /* A few lines make a struct of very many members, and laying it out visits them all. */
        spend_steps(checker->diagnostics, name->node.place, symbol->type->members);
        return symbol->type;
    }
    if (!symbol)
        report_unknown(checker, name->atom, name->node.place, "type");
    else if (symbol->kind != SYMBOL_ERROR)
        ERROR(checker, MISUSED_NAME, name->node.place, "'%s' is not a type", name->atom->text);
    return &ir_error_type;
}

static const ir_type *
check_type_keyword(struct checker *checker, const struct ast_expression *keyword)
{
    const ir_type *type = keyword->atom->meaning;
    const ir_opaque_info *opaque = ir_is_opaque(type) ? &ir_opaque_infos[type->kind] : NULL;
    if (opaque &&
        !REQUIRE(checker, feature_of_api(type), keyword->node.place, "'%s'", type->keyword))
        return &ir_error_type;
    if (ir_is_small(type) && !HAS(checker, language_feature_of(type->base)))
        ir_set_property(checker->shader, ir_only_stores_property(type), 1);
    if (opaque && !require_stages(checker, opaque->stages, keyword->node.place, type->keyword))
        return &ir_error_type;
    return type;
}

const ir_type *
check_type(struct checker *checker, struct ast_expression *type)
{
    const struct ast_expression *base = ast_root(type);
    /* GLSL 4.60, 9: only an expression can stand in them. */
    if ((base != type || type->is_parenthesized) && ast_has_parentheses(type))
        TOLERATE(checker, SYNTAX, ast_start(type), "a type cannot stand in parentheses");
    if (base != type && !REQUIRE(checker, FEATURE_ARRAY_TYPES, type->node.place,
                                 "an array's size as a part of its type"))
        return &ir_error_type;
    switch (base->kind) {
    case AST_TYPE:
        return apply_dimensions(checker, check_type_keyword(checker, base), type);
    case AST_NAME:
        return apply_dimensions(checker, check_type_name(checker, base), type);
    case AST_STRUCT:
        return apply_dimensions(checker, check_struct(checker, base), type);
    case AST_PARAMETRIC:
        return apply_dimensions(checker, check_parametric_type(checker, base), type);
    default:
        return FAIL_IN(checker, SYNTAX, type, "expected a type")->type;
    }
}

const ir_type *
check_member_type(struct checker *checker, struct ast_expression *type)
{
    if (ast_root(type)->kind == AST_STRUCT && ast_root(type)->sign != TOKEN_LEFT_BRACE)
        return FAIL_IN(checker, MISPLACED_DECLARATION, type,
                       "a struct cannot be defined here; define it beforehand")
            ->type;
    return check_type(checker, type);
}
