#include "support/support.h"

TEST(the_text_is_laid_out_a_statement_a_line)
{
    assert_string_equal(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, GLSL(
        struct Light { vec3 tint; };
        layout(binding = 2) uniform Scene { Light light; int count; };
        layout(location = 0) out mediump vec3 color;
        void main() { for (int i = 0; i < count; i++) if (i == 2) discard; else color += light.tint; })),
        "(glir-ir 1)\n"
        "(shader fragment :glsl_version=450)\n"
        "(struct Light\n"
        "  (member vec3 tint))\n"
        "(block Scene :std140\n"
        "  (member Light light :offset=0)\n"
        "  (member int count :offset=16))\n"
        "(declare uniform Scene @1 :binding=2)\n"
        "(declare output vec3 color :location=0 :mediump)\n"
        "(function void main\n"
        "  (body\n"
        "    (declare local int i)\n"
        "    (assign i 0)\n"
        "    (loop\n"
        "      (body\n"
        "        (if\n"
        "          (when (not bool (less bool i (field @1 count)))\n"
        "            (break)))\n"
        "        (if\n"
        "          (when (equal bool i 2)\n"
        "            (discard))\n"
        "          (else\n"
        "            (assign color (add vec3 color (field (field @1 light) tint))))))\n"
        "      (continuing\n"
        "        (assign i (add int i 1))))))\n");
}

TEST(things_of_one_name_are_told_apart)
{
    const char *text = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX, GLSL(
        int x; struct S { int a; } s;
        void f(int x) {} void f(float y) {}
        void main() { struct S { float a; } t; int y = x; { int x = y; f(x); } f(1.0); }));
    assert_contains(text, "(declare in int x@2)");
    assert_contains(text, "(declare local S@2 t)");
    assert_contains(text, "(assign y@2 x)");
    assert_contains(text, "(call f x@3)");
    assert_contains(text, "(call f@2 1.0)");
}

TEST(a_struct_is_told_from_a_type_of_a_later_version)
{
    assert_contains(
        compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX, "#version 330\nstruct dmat2 { int a; } m;"),
        "(declare private dmat2@1 m)");
}

TEST(every_kind_of_node_prints_as_it_was_read)
{
    assert_ir(read_ir(every_kind_of_node), every_kind_of_node);
}

RUN_TESTS(WITH(the_text_is_laid_out_a_statement_a_line), WITH(things_of_one_name_are_told_apart),
          WITH(a_struct_is_told_from_a_type_of_a_later_version),
          WITH(every_kind_of_node_prints_as_it_was_read))
