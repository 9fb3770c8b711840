/* Giving a qualifier to what is declared already, as in `invariant gl_Position;`. */
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"

RARE_FILE

static void
specialize_builtin(struct checker *checker, const struct qualifiers *qualifiers,
                   const struct symbol *symbol, source_place place)
{
    if (symbol->kind != SYMBOL_CONSTANT || symbol->place || !ir_is_scalar(symbol->constant->type)) {
        ERROR(checker, INVALID_LAYOUT, place,
              "only a built-in scalar constant can get a constant_id this way");
        return;
    }
    ir_variable *variable =
        add_numbered_specialization(checker, place, symbol->name->text,
                                    ir_reuse(&checker->builder, symbol->constant), &qualifiers->ir);
    bind_builtin(checker, symbol->name, SYMBOL_VARIABLE)->variable = variable;
}

static void
add_flags(struct checker *checker, const struct qualifiers *qualifiers, const struct symbol *symbol,
          source_place place)
{
    ir_variable *variable = symbol->variable;
    if (qualifiers->ir.flags & IR_FLAG_INVARIANT) {
        if (checker->function)
            ERROR(checker, MISPLACED_DECLARATION, place,
                  "'invariant' can only be declared outside functions");
        else
            check_invariant(checker, variable->mode, place, symbol->name->text);
    }
    if (symbol->kind == SYMBOL_MEMBER)
        variable->type->fields[symbol->field].qualifiers.flags |= qualifiers->ir.flags;
    else
        variable->qualifiers.flags |= qualifiers->ir.flags;
}

/* GLSL 4.60, 4.8.1 and 4.9 */
static void
requalify(struct checker *checker, const struct qualifiers *qualifiers, struct atom *name,
          source_place place)
{
    const struct symbol *symbol = find_symbol(checker, name, place);
    if (!symbol)
        report_unknown(checker, name, place, "variable or type");
    else if (symbol->kind == SYMBOL_ERROR)
        return;
    else if (symbol->is_used && qualifiers->ir.flags != IR_FLAG_PRECISE)
        ERROR(checker, INVALID_QUALIFIER, place, "'%s' cannot get this qualifier after it was used",
              name->text);
    else if (is_gl(checker) && symbol->place && symbol->depth != checker->depth &&
             qualifiers->ir.flags == IR_FLAG_PRECISE)
        ERROR(checker, INVALID_QUALIFIER, place, "'%s' can only be made 'precise' in its own scope",
              name->text);
    else if (ir_has_layout(&qualifiers->ir, IR_LAYOUT_CONSTANT_ID))
        specialize_builtin(checker, qualifiers, symbol, place);
    else if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_MEMBER)
        add_flags(checker, qualifiers, symbol, place);
    else
        ERROR(checker, MISUSED_NAME, place, "'%s' is not a variable", name->text);
}

void
check_requalification(struct checker *checker, const struct ast_declaration *declaration)
{
    struct qualifiers qualifiers;
    check_qualifiers(checker, declaration, FORM_EXISTING, STORAGE_NONE, &qualifiers);
    requalify(checker, &qualifiers, declaration->type->atom, declaration->type->node.place);
    AST_FOR_EACH (ast_declarator, declarator, declaration->declarators) {
        if (declarator->dimensions || declarator->initializer)
            ERROR(checker, INVALID_QUALIFIER, declarator->node.place,
                  "'%s' can only get a qualifier here, and nothing else", declarator->name->text);
        else
            requalify(checker, &qualifiers, declarator->name, declarator->node.place);
    }
}
