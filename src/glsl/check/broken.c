/*
 * What the parser has saved of a statement with a syntax error. The pieces are checked without a
 * word, since any error in them may only follow from that one. But what they declare is declared,
 * so the code after them is checked in full, and an editor hears of their names.
 */
#include "glsl/check/calls.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"

RARE_FILE

/* One within another function most likely follows that function, whose last brace is missing. */
static void
check_stray_function(struct checker *checker, struct ast_declaration *function)
{
    ir_function *outer = checker->function;
    checker->function = NULL;
    check_function(checker, function);
    checker->function = outer;
    if (outer && function->body && !checker->lacks_brace) {
        checker->lacks_brace = true;
        checker->diagnostics->muted++;
    }
}

void
check_broken(struct checker *checker, struct ast_statement *broken)
{
    checker->diagnostics->muted++;
    if (broken->declaration)
        check_stray_function(checker, broken->declaration);
    if (broken->is_scope)
        enter_scope(checker, broken->node.place);
    check_statements(checker, broken->body);
    if (broken->end)
        OBSERVE(checker, reach_end, broken->end);
    if (broken->is_scope)
        leave_scope(checker);
    checker->diagnostics->muted--;
}
