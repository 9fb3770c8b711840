/*
 * Prototypes and definitions of functions (GLSL 4.60, 6.1). A name's symbol has a list of
 * overloads. A declaration finds the one with its parameters' types and must agree with it, or adds
 * a new one.
 */
#include "glsl/check/calls.h"
#include "glsl/check/handles.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"

/* A prototype as it was just read, before it is matched with earlier ones. */
struct prototype {
    struct ast_declaration *declaration;
    struct qualifiers qualifiers;
    const ir_type *result;
    ir_precision result_precision;
    struct overload signature;
    ir_list variables;
    bool has_error;
};

/* `f(void)` has no parameters. */
static struct ast_declaration *
parameters_of(const struct ast_declaration *function)
{
    struct ast_declaration *first = function->members;
    bool is_void = first && !first->node.next && !first->declarators && !first->qualifiers &&
                   first->type->kind == AST_TYPE && first->type->atom->meaning == &ir_void_type;
    return is_void ? NULL : first;
}

/* GLSL 4.60, 6.1 and 4.1.7 */
static const ir_type *
check_parameter_type(struct checker *checker, const struct ast_declaration *parameter,
                     const struct qualifiers *qualifiers)
{
    source_place place =
        parameter->declarators ? parameter->declarators->node.place : parameter->node.place;
    const ir_type *type =
        apply_dimensions(checker, check_member_type(checker, parameter->type),
                         parameter->declarators ? parameter->declarators->dimensions : NULL);
    if (type == &ir_void_type)
        return FAIL(checker, INVALID_TYPE, place, "a parameter cannot be void")->type;
    if (type->contains & IR_UNSIZED_ARRAYS)
        return FAIL(checker, ARRAY_SIZE, place, "an array needs a size to be a parameter")->type;
    if (type->contains & IR_OPAQUES &&
        (qualifiers->storage == STORAGE_OUT || qualifiers->storage == STORAGE_INOUT) &&
        !use_as_handles(checker, type, place))
        return FAIL(checker, INVALID_QUALIFIER, place, "%s cannot be written, so it cannot be '%s'",
                    A_TYPE(checker, type), storage_name(qualifiers->storage))
            ->type;
    if (type->contains & IR_RAY_OBJECTS && !ir_is_opaque(ir_without_arrays(type)))
        return FAIL(checker, INVALID_TYPE, place,
                    "a ray query or a hit object cannot be in a struct")
            ->type;
    if (refuses_buffer_type(checker, type, place) ||
        !require_arithmetic(checker, type, place, "a parameter"))
        return &ir_error_type;
    if (ir_is_array(type) &&
        (qualifiers->storage == STORAGE_OUT || qualifiers->storage == STORAGE_INOUT) &&
        is_glsl_110(checker))
        (void)REQUIRE(checker, FEATURE_GLSL_120, place, "an array that is '%s'",
                      storage_name(qualifiers->storage));
    return type;
}

static void
check_parameter(struct checker *checker, struct prototype *prototype,
                const struct ast_declaration *parameter)
{
    struct qualifiers qualifiers;
    check_qualifiers(checker, parameter, FORM_PARAMETER, STORAGE_NONE, &qualifiers);
    const ir_type *type = check_parameter_type(checker, parameter, &qualifiers);
    check_memory_qualifiers(checker, &qualifiers, type);
    qualifiers.ir.precision = check_precision(checker, &qualifiers, type);
    enum passing passing = qualifiers.storage == STORAGE_OUT     ? PASS_OUT
                           : qualifiers.storage == STORAGE_INOUT ? PASS_INOUT
                                                                 : PASS_IN;
    /* SPIR-V's functions take pointers to copies, so that is as near as a reference gets. */
    if (qualifiers.passing == IR_PASS_PLACE && !ir_is_bound_alone(ir_without_arrays(type)) &&
        !qualifiers.is_const)
        passing = PASS_INOUT;
    bool is_place = prototype->qualifiers.instruction &&
                    (qualifiers.passing == IR_PASS_PLACE || passing != PASS_IN);
    if (qualifiers.passing == IR_PASS_CONSTANT && (!prototype->qualifiers.instruction || is_place))
        ERROR(checker, SPIRV_INTRINSIC, qualifiers.place,
              "only an 'in' parameter of a spirv_instruction can be a 'spirv_literal'");

    const struct ast_declarator *name = parameter->declarators;
    ir_variable *variable =
        ir_variable_create(checker->shader, name ? name->node.place : parameter->node.place,
                           name ? name->name->text : "", type, IR_MODE_PARAMETER_IN + passing);
    variable->qualifiers = qualifiers.ir;
    ir_append(&prototype->variables, variable);
    /* GLSL ES 3.00, 3.8 and 3.9. A definition declares the name, which checks it. */
    if (name && !prototype->declaration->body && is_gl_es(checker))
        check_name_is_free_to_use(checker, name->name, name->node.place);

    prototype->has_error |= ir_is_error(type);
    prototype->signature.is_const[prototype->signature.count] = qualifiers.is_const;
    prototype->signature.parameters[prototype->signature.count++] = (struct parameter){
        .type = type,
        .passing = is_place ? PASS_PLACE : passing,
        .role = qualifiers.passing == IR_PASS_CONSTANT ? ROLE_LITERAL : ROLE_DATA};
}

/* The IR always starts at main(), so a function that is to be the entry swaps names with that. */
static const char *
name_in_ir(const struct checker *checker, const struct atom *name)
{
    const char *entry = checker->job->main_function;
    return !entry                  ? name->text
           : atom_is(name, entry)  ? "main"
           : atom_is(name, "main") ? entry
                                   : name->text;
}

static void
check_prototype(struct checker *checker, struct prototype *prototype)
{
    const struct ast_declaration *declaration = prototype->declaration;
    struct qualifiers qualifiers;
    check_qualifiers(checker, declaration, FORM_RESULT, STORAGE_NONE, &qualifiers);
    qualifiers.place = ast_start(declaration->type);
    /* GLSL ES 1.00, 6.1: no struct is defined there. */
    const ir_type *result =
        (is_gl_es(checker) ? check_member_type : check_type)(checker, declaration->type);
    if (result->contains & (IR_UNSIZED_ARRAYS | IR_BLOCKS) ||
        (result->contains & IR_OPAQUES && !use_as_handles(checker, result, qualifiers.place)))
        result = FAIL(checker, INVALID_TYPE, qualifiers.place, "a function cannot return %s",
                      A_TYPE(checker, result))
                     ->type;
    if (result->contains & IR_ANY(ARRAY))
        (void)REQUIRE(checker, FEATURE_GLSL_120, qualifiers.place,
                      "an array as a function's result");
    require_arithmetic(checker, result, qualifiers.place, "a function's result");
    check_memory_qualifiers(checker, &qualifiers, result);
    prototype->signature.is_nonuniform = qualifiers.ir.flags & IR_FLAG_NONUNIFORM;
    prototype->qualifiers = qualifiers;
    prototype->result = result;
    prototype->result_precision = check_precision(checker, &qualifiers, result);

    size_t count = 0;
    AST_FOR_EACH (ast_declaration, parameter, parameters_of(declaration))
        count++;
    prototype->signature.parameters = ARENA_ARRAY(checker->arena, struct parameter, count);
    prototype->signature.is_const = ARENA_ARRAY(checker->arena, bool, count);
    AST_FOR_EACH (ast_declaration, parameter, parameters_of(declaration))
        check_parameter(checker, prototype, parameter);
    if (string_equals(name_in_ir(checker, declaration->name), "main") &&
        (count > 0 || (result != &ir_void_type && !ir_is_error(result))))
        ERROR(checker, INVALID_FUNCTION, declaration->node.place,
              "'%s' must be declared as 'void %s()'", declaration->name->text,
              declaration->name->text);
}

bool
have_same_types(const struct overload *a, const struct overload *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = a->parameters[i].type == b->parameters[i].type;
    return same;
}

bool
have_same_passing(const struct overload *a, const struct overload *b)
{
    bool same = true;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = a->parameters[i].passing == b->parameters[i].passing &&
               a->is_const[i] == b->is_const[i];
    return same;
}

/* GLSL ES 3.20, 6.1: "all qualifiers must also match". */
static bool
have_same_qualifiers(const ir_list *parameters, const ir_list *others)
{
    const ir_instruction *other = others->first;
    IR_FOR_EACH_AS (ir_variable, parameter, parameters) {
        const ir_qualifiers *a = &parameter->qualifiers, *b = &ir_as_variable(other)->qualifiers;
        if (a->precision != b->precision || (a->flags ^ b->flags) & IR_FLAGS_MEMORY)
            return false;
        other = other->next;
    }
    return true;
}

/* GLSL 4.60, 6.1: all declarations of one overload must agree. */
static const char *
disagreement(const struct checker *checker, const struct overload *earlier,
             const struct prototype *prototype)
{
    if (earlier->function->is_defined && prototype->declaration->body)
        return "is already defined";
    if (!earlier->instruction != !prototype->signature.instruction)
        return "was declared once with spirv_instruction, and once without";
    if (earlier->function->return_type != prototype->result && !ir_is_error(prototype->result))
        return "was declared with another result, and overloads must differ in their parameters";
    if (is_gl(checker) && checker->language->is_es &&
        earlier->function->return_precision != prototype->result_precision)
        return "was declared with another precision for its result";
    if (is_gl_es(checker) &&
        !have_same_qualifiers(&earlier->function->parameters, &prototype->variables))
        return "was declared with other precisions or memory qualifiers on its parameters";
    /* GLSL ES 1.00, 4.2.7 */
    if (checker->language->version == 100 && earlier->has_prototype &&
        !prototype->declaration->body)
        return "already has a prototype, and GLSL ES 1.00 allows only one";
    return have_same_passing(earlier, &prototype->signature)
               ? NULL
               : "was declared with other qualifiers on its parameters";
}

static ir_function *
create_function(struct checker *checker, const struct prototype *prototype)
{
    const struct ast_declaration *declaration = prototype->declaration;
    ir_function *function =
        ir_function_create(checker->shader, declaration->node.place,
                           name_in_ir(checker, declaration->name), prototype->result);
    function->return_precision = prototype->result_precision;
    function->parameters = prototype->variables;
    function->directives = prototype->qualifiers.ir.directives;
    return function;
}

/* The function that the prototype declares. A faulty one is in no list, and never called. */
static ir_function *
declare_function(struct checker *checker, const struct prototype *prototype)
{
    struct atom *name = prototype->declaration->name;
    source_place place = prototype->declaration->node.place;
    struct symbol *symbol = find_callee(checker, name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        symbol = declare_symbol(checker, name, SYMBOL_FUNCTION, place);
    name->is_in_doubt |= prototype->has_error;
    struct overload **link = &symbol->overloads;
    for (; *link && !have_same_types(*link, &prototype->signature); link = &(*link)->next)
        spend_steps(checker->diagnostics, place, 1 + prototype->signature.count);
    const char *fault =
        *link && !prototype->has_error ? disagreement(checker, *link, prototype) : NULL;
    if (fault) {
        ERROR(checker, REDECLARATION, place, "'%s' %s", name->text, fault);
        report_note(checker->diagnostics, (*link)->function->base.place, "the earlier one is here");
    }
    if (fault || prototype->has_error)
        return create_function(checker, prototype);
    if (!*link) {
        *link = arena_copy(checker->arena, &prototype->signature, sizeof **link);
        (*link)->function = create_function(checker, prototype);
        if (!prototype->signature.instruction)
            ir_append(&checker->shader->functions, (*link)->function);
    }
    (*link)->has_prototype |= !prototype->declaration->body;
    if (prototype->qualifiers.ir.flags & IR_FLAG_PRECISE)
        map_at(&checker->precise_results, (*link)->function, 0)->number = true;
    if (is_gl(checker))
        check_subroutine(checker, &prototype->qualifiers, symbol, *link);
    return (*link)->function;
}

/* GLSL ES 1.00, 4.2.2: the body has a scope of its own. Elsewhere it shares the parameters'. */
static void
check_body(struct checker *checker, struct ast_statement *body)
{
    bool is_nested = checker->language->version == 100;
    if (is_nested)
        enter_scope(checker, body->node.place);
    check_statements(checker, body->body);
    add_landmark(checker, body->end);
    if (is_nested)
        leave_scope(checker);
}

static void
define_function(struct checker *checker, ir_function *function, const struct prototype *prototype)
{
    function->is_defined = true;
    function->base.place = prototype->declaration->node.place;
    function->parameters = prototype->variables;
    checker->function = function;
    checker->has_returned = false;
    enter_scope(checker, function->base.place);
    add_landmark(checker, function->base.place);
    if (checker->outline) {
        VECTOR_LAST(&checker->outline->scopes).name = prototype->declaration->name->text;
        VECTOR_LAST(&checker->outline->scopes).end = prototype->declaration->body->end;
    }

    ir_instruction *variable = function->parameters.first;
    const bool *is_const = prototype->signature.is_const;
    AST_FOR_EACH (ast_declaration, parameter, parameters_of(prototype->declaration)) {
        if (parameter->declarators) {
            struct symbol *symbol = declare_symbol(checker, parameter->declarators->name,
                                                   SYMBOL_VARIABLE, variable->place);
            symbol->variable = ir_as_variable(variable);
            /* GL_EXT_spirv_intrinsics, 4.14: it is the caller's own, and no l-value. */
            symbol->is_read_only = *is_const || (ir_is_foreign(symbol->variable->type) &&
                                                 symbol->variable->mode == IR_MODE_PARAMETER_IN);
        } else if (is_gl(checker) && !checker->language->is_es && !checker->job->is_as_glslang) {
            /* GLSL ES 3.00, 6.1.1 */
            ERROR(checker, INVALID_FUNCTION, variable->place,
                  "in a definition, each parameter needs a name");
        }
        variable = variable->next;
        is_const++;
    }
    ir_list *outer = divert(checker, &function->body);
    check_body(checker, prototype->declaration->body);
    divert(checker, outer);
    leave_scope(checker);
    checker->function = NULL;
    if (!checker->has_returned && !checker->has_lost_code &&
        function->return_type != &ir_void_type && !ir_is_error(function->return_type))
        ERROR(checker, INVALID_RETURN, function->base.place,
              "'%s' must return %s, but has no return statement", function->name,
              A_TYPE(checker, function->return_type));
}

/* GLSL ES 1.00 lets a shader add overloads. The later ones allow nothing. */
static void
check_against_builtins(struct checker *checker, const struct prototype *prototype)
{
    const struct ast_declaration *declaration = prototype->declaration;
    if (!is_builtin_function(checker->language, declaration->name))
        return;
    if (checker->language->version >= 300)
        ERROR(checker, BUILTIN_REDECLARATION, declaration->node.place,
              "in GLSL ES, the built-in function '%s' cannot be redefined or overloaded",
              declaration->name->text);
    else if (is_builtin_signature(checker, declaration->name, &prototype->signature))
        ERROR(checker, BUILTIN_REDECLARATION, declaration->node.place,
              "in GLSL ES, the built-in function '%s' cannot be redefined",
              declaration->name->text);
}

/* GLSL 4.60, 6.1.2. Returns whether the declaration is that of a subroutine type. */
static bool
check_subroutine_form(struct checker *checker, const struct prototype *prototype)
{
    const struct ast_declaration *declaration = prototype->declaration;
    const struct ast_qualifier *keyword = prototype->qualifiers.subroutine,
                               *after = keyword ? keyword->node.next : NULL;
    bool lists_types = after && after->is_subroutine_type;
    if (ir_has_layout(&prototype->qualifiers.ir, IR_LAYOUT_INDEX) && !lists_types)
        ERROR(checker, INVALID_LAYOUT, prototype->qualifiers.place,
              "only a subroutine has an 'index'");
    if (keyword && lists_types != (declaration->body != NULL))
        ERROR(checker, INVALID_SUBROUTINE, declaration->node.place,
              lists_types ? "a subroutine cannot be declared without its body"
                          : "a subroutine type has no body");
    return keyword && !lists_types;
}

/* GL_EXT_spirv_intrinsics, 6.1.3 */
static void
check_instruction(struct checker *checker, struct prototype *prototype)
{
    if (prototype->declaration->body)
        ERROR(checker, SPIRV_INTRINSIC, prototype->declaration->node.place,
              "a spirv_instruction has no body");
    else
        prototype->signature.instruction =
            declare_instruction(checker, prototype->qualifiers.instruction, &prototype->signature,
                                prototype->result != &ir_void_type);
    prototype->has_error |= !prototype->signature.instruction;
}

void
check_function(struct checker *checker, struct ast_declaration *declaration)
{
    struct prototype prototype = {.declaration = declaration,
                                  .has_error = declaration->lacks_parameters};
    check_prototype(checker, &prototype);
    if (prototype.qualifiers.instruction)
        check_instruction(checker, &prototype);
    else if (checker->language->is_es)
        check_against_builtins(checker, &prototype);
    if (check_subroutine_form(checker, &prototype)) {
        declare_subroutine_type(checker, declaration->name, create_function(checker, &prototype),
                                &prototype.signature);
        return;
    }

    ir_function *function = declare_function(checker, &prototype);
    OBSERVE(checker, declare_function, function, declaration);
    check_function_attributes(checker, declaration, function);
    if (declaration->body)
        define_function(checker, function, &prototype);
}
