/*
 * Subroutines. A type becomes a prototype with one more parameter, the index of the function to
 * call; a subroutine uniform holds such indices; and a call through one is a call of the prototype.
 */
#include "glsl/check/calls.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

RARE_FILE

static ir_subroutine *
make_subroutine(struct checker *checker, ir_function *function)
{
    return function->subroutine = ARENA_NEW(checker->arena, ir_subroutine);
}

void
declare_subroutine_type(struct checker *checker, struct atom *name, ir_function *function,
                        const struct overload *signature)
{
    source_place place = function->base.place;
    ir_variable *index = ir_variable_create(checker->shader, place, "",
                                            ir_scalar_type(IR_BASE_UINT), IR_MODE_PARAMETER_IN);
    ir_splice(&function->parameters, NULL, (ir_list){&index->base, &index->base});
    make_subroutine(checker, function)->is_type = true;
    ir_append(&checker->shader->functions, function);

    struct symbol *symbol = declare_symbol(checker, name, SYMBOL_SUBROUTINE_TYPE, place);
    symbol->overloads = arena_copy(checker->arena, signature, sizeof *signature);
    symbol->overloads->function = function;
}

static const struct overload *
find_type(struct checker *checker, struct atom *name, source_place place)
{
    OBSERVE(checker, look_up, name, name->symbol, place);
    if (name->symbol && name->symbol->kind == SYMBOL_SUBROUTINE_TYPE)
        return name->symbol->overloads;
    if (!name->symbol)
        report_unknown(checker, name, place, "subroutine type");
    else if (name->symbol->kind != SYMBOL_ERROR)
        ERROR(checker, MISUSED_NAME, place, "'%s' is not a subroutine type", name->text);
    return NULL;
}

/* GLSL 4.60, 6.1.2 */
static void
add_type(struct checker *checker, const struct overload *overload, const struct ast_qualifier *name)
{
    const struct overload *type = find_type(checker, name->name, name->node.place);
    ir_function *function = overload->function;
    spend_steps(checker->diagnostics, name->node.place, function->subroutine->types.count);
    if (!type || ir_implements(function, type->function->name))
        return;
    if (type->function->return_type == function->return_type && have_same_types(type, overload) &&
        have_same_passing(type, overload)) {
        VECTOR_PUSH(checker->arena, &function->subroutine->types, type->function->name);
        return;
    }
    ERROR(checker, INVALID_SUBROUTINE, name->node.place,
          "'%s' must have the parameters and the result of its type, '%s'", function->name,
          type->function->name);
    report_note(checker->diagnostics, type->function->base.place, "the type is declared here");
}

void
check_subroutine(struct checker *checker, const struct qualifiers *qualifiers,
                 const struct symbol *symbol, const struct overload *overload)
{
    const struct ast_qualifier *keyword = qualifiers->subroutine;
    if (symbol->overloads->next && (keyword || symbol->overloads->function->subroutine))
        ERROR(checker, INVALID_SUBROUTINE, overload->function->base.place,
              "the subroutine '%s' cannot be overloaded", symbol->name->text);
    if (!keyword)
        return;

    ir_subroutine *subroutine = make_subroutine(checker, overload->function);
    subroutine->has_index = ir_has_layout(&qualifiers->ir, IR_LAYOUT_INDEX);
    subroutine->index = qualifiers->ir.layout[IR_LAYOUT_INDEX];
    for (const struct ast_qualifier *name = keyword->node.next; name && name->is_subroutine_type;
         name = name->node.next)
        add_type(checker, overload, name);
}

/* ---- Uniforms */

/* GLSL 4.60, 4.4.4 and 6.1.2 */
static const char *
uniform_fault(const struct qualifiers *qualifiers, const struct ast_expression *type)
{
    const struct ast_qualifier *after = qualifiers->subroutine->node.next;
    if (qualifiers->storage != STORAGE_UNIFORM || (after && after->is_subroutine_type))
        return "only a function or a uniform can be 'subroutine', and a uniform lists no types";
    if (qualifiers->ir.flags || qualifiers->ir.layouts_given & ~BIT(IR_LAYOUT_LOCATION))
        return "a subroutine uniform can have a 'location', but no other qualifier";
    return type->kind == AST_NAME ? NULL : "a subroutine uniform needs a subroutine type";
}

static void
declare_uniform(struct checker *checker, const struct qualifiers *qualifiers,
                const struct overload *subroutine, const ir_type *base,
                struct ast_declarator *declarator)
{
    source_place place = declarator->node.place;
    const ir_type *type = apply_dimensions(checker, base, declarator->dimensions);
    if (declarator->initializer || type->contains & IR_UNSIZED_ARRAYS)
        type = FAIL(checker, INVALID_SUBROUTINE, place,
                    "a subroutine uniform needs a size if it is an array, and takes no initializer")
                   ->type;
    if ((uint64_t)qualifiers->ir.layout[IR_LAYOUT_LOCATION] + ir_element_count(type) >
        LIMIT_OF(checker, MaxSubroutineUniformLocations))
        type = FAIL(checker, LIMIT, place,
                    "'%s' runs past the last location that the driver has for subroutine uniforms",
                    declarator->name->text)
                   ->type;

    struct symbol *symbol = declare_symbol(
        checker, declarator->name, ir_is_error(type) ? SYMBOL_ERROR : SYMBOL_VARIABLE, place);
    if (!subroutine || ir_is_error(type))
        return;
    symbol->variable = add_global(checker, place, declarator->name->text, type, IR_MODE_UNIFORM);
    symbol->variable->qualifiers = qualifiers->ir;
    symbol->variable->subroutine_type = subroutine->function->name;
    map_at(&checker->subroutine_types, symbol->variable, 0)->constant = subroutine;
}

void
check_subroutine_uniforms(struct checker *checker, const struct qualifiers *qualifiers,
                          struct ast_declaration *declaration)
{
    const struct ast_expression *name = ast_root(declaration->type);
    const char *fault = uniform_fault(qualifiers, name);
    if (fault)
        ERROR(checker, INVALID_SUBROUTINE, qualifiers->place, "%s", fault);
    const struct overload *subroutine =
        fault ? NULL : find_type(checker, name->atom, name->node.place);
    const ir_type *base = apply_dimensions(
        checker, subroutine ? ir_scalar_type(IR_BASE_UINT) : &ir_error_type, declaration->type);
    AST_FOR_EACH (ast_declarator, declarator, declaration->declarators)
        declare_uniform(checker, qualifiers, subroutine, base, declarator);
}

const struct overload *
subroutine_type_of(struct checker *checker, const struct ast_expression *callee)
{
    const struct ast_expression *root = ast_root(callee);
    const struct symbol *symbol = root->kind == AST_NAME ? root->atom->symbol : NULL;
    bool picks = symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable->subroutine_type;
    return picks ? map_get(&checker->subroutine_types, symbol->variable, 0).constant : NULL;
}
