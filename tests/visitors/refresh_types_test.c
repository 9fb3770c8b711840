#include "support/support.h"
#include "visitors/visitors.h"

TEST(dereferences_follow_their_variable)
{
    ir_shader *shader = read_ir("(declare private (array vec2) list) (function void main (body "
                                "(assign (swizzle (index list 2) y) 1.0)))");
    ir_variable *list = ir_as_variable(shader->globals.first);
    list->type = ir_array_type(&shader->types, list->type->element, 3, NULL);
    assert_false(ir_validate(shader, &bench->diagnostics));
    ir_refresh_types(shader);
    assert_ir(shader, "(declare private (array vec2 3) list) (function void main (body (assign "
                      "(swizzle (index list 2) y) 1.0)))");
}

RUN_TESTS(WITH(dereferences_follow_their_variable))
