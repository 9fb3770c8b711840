/* Which kind of declaration it is (GLSL 4.60, 9: declaration). The grammar cannot always tell. */
#include "glsl/check/calls.h"
#include "glsl/check/interface.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"

/* `invariant a;` parses as if `a` were a type. */
static bool
requalifies(struct checker *checker, const struct ast_declaration *declaration)
{
    const struct ast_expression *type = declaration->type;
    return declaration->qualifiers &&
           (!declaration->declarators || declaration->has_comma_after_type) &&
           type->kind == AST_NAME && !names_type(checker, type);
}

void
check_declaration(struct checker *checker, struct ast_declaration *declaration)
{
    bool is_defaults = declaration->kind == AST_VARIABLES && !declaration->type;
    bool has_local_prototypes = is_glsl_110(checker) || HAS(checker, FEATURE_SPIRV_INTRINSICS);
    if (checker->function && ((declaration->kind == AST_FUNCTION && !has_local_prototypes) ||
                              declaration->kind == AST_BLOCK || is_defaults))
        ERROR(checker, MISPLACED_DECLARATION, declaration->node.place,
              "this can only be declared outside functions");
    else if (declaration->kind == AST_FUNCTION)
        check_function(checker, declaration);
    else if (declaration->kind == AST_BLOCK)
        check_block(checker, declaration);
    else if (declaration->kind == AST_PRECISION)
        check_precision_statement(checker, declaration);
    else if (is_defaults)
        check_defaults(checker, declaration);
    else if (declares_reference(declaration))
        check_forward_declaration(checker, declaration);
    else if (requalifies(checker, declaration))
        check_requalification(checker, declaration);
    else
        check_variables(checker, declaration);
}
