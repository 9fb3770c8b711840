#include "support/support.h"
#include "visitors/visitors.h"

TEST(what_main_never_reaches_goes)
{
    ir_shader *shader =
        read_ir("(declare uniform float used) (declare uniform float unused)"
                " (declare private float x) (function void dead (body (assign x unused)))"
                " (function void main (body (assign x used)))");
    ir_uses uses = ir_find_uses(shader);
    ir_remove_unused(shader, &uses);
    assert_ir(shader,
              "(declare uniform float used) (declare private float x) (function void main (body"
              " (assign x used)))");
}

TEST(blocks_and_varyings_stay)
{
    const char *text = "(block B :std140 (member int a :offset=0)) (declare uniform B b)"
                       " (declare input float i) (function void main (body))";
    ir_shader *shader = read_ir(text);
    ir_uses uses = ir_find_uses(shader);
    ir_remove_unused(shader, &uses);
    assert_ir(shader, text);
}

RUN_TESTS(WITH(what_main_never_reaches_goes), WITH(blocks_and_varyings_stay))
