/* NonSemantic.Shader.DebugInfo.100, read back. tests/ssa/notes_test.c has what -O makes of it. */
#include "support/debug_reader.h"

static const struct module *
module_with(glir_debug_info level, const char *source)
{
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, (int)level);
    glir_result *result =
        glir_compile(bench->context, GLIR_STAGE_AUTO, "a.comp", source, strlen(source));
    assert_string_equal(diagnostics_of(result), "");
    return read_module(result, GLIR_STAGE_AUTO);
}

static const struct module *
module_of(const char *source)
{
    return module_with(GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE, source);
}

static void
include_text(void *text, glir_include *include, const char *name, const char *includer UNUSED,
             bool angled UNUSED)
{
    glir_include_provide(include, name, text, strlen(text));
}

static const char scoped[] = "#version 450\n"
                             "layout(binding = 0) buffer B { int n; };\n"
                             "int add(int a, inout int b) { return a + b; }\n"
                             "void main() {\n"
                             "    int x = n;\n"
                             "    for (int i = 0; i < n; i++) {\n"
                             "        if (i > 2) {\n"
                             "            vec3 x = vec3(i);\n"
                             "            n += int(x.y);\n"
                             "        }\n"
                             "    }\n"
                             "    {\n"
                             "        const int k = 7;\n"
                             "        bool x[2] = bool[](n > k, true);\n"
                             "        n += int(x[n]);\n"
                             "    }\n"
                             "    int late = add(n, x);\n"
                             "    n = late;\n"
                             "}\n";

TEST(a_variable_has_its_name_type_scope_and_place)
{
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        assert_parts(declarations_in(module_of(scoped)),
                     "void() main in unit at a.comp:4:6\n|int x in main at a.comp:5:9\n"
                     "|int i in main{6} at a.comp:6:14\n|float*3 x in main{6}{7} at a.comp:8:18\n"
                     "|int k in main{12} at a.comp:13:19\n|bool[2] x in main{12} at a.comp:14:14\n"
                     "|int late in main at a.comp:17:9\n|int(int, int) add in unit at a.comp:3:5\n"
                     "|int a #1 in add at a.comp:3:13\n|int b #2 in add at a.comp:3:26\n");
    }
}

TEST(the_code_goes_from_line_to_line)
{
    assert_string_equal(steps_in(module_of(scoped)),
                        "4; 5; x in memory; 6; i in memory; 7; 8; x in memory; 9; 6; 14; "
                        "x in memory; k=7; 15; 17; late in memory; 18; 19; "
                        "3; a in memory; b in memory; ");
}

TEST(an_operation_has_the_place_of_its_operator)
{
    const struct module *module =
        module_of("#version 450\nshared int n;\nvoid main() {\nn = n\n  * 3\n    - 1;\n}");
    struct text places = {.arena = &bench->arena};
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->op == SpvOpIMul || own->op == SpvOpISub || own->op == SpvOpStore)
            text_format(&places, "%u:%u ", number_at(module, own->line, 1),
                        number_at(module, own->line, 3));
    }
    assert_string_equal(text_string(&places), "5:3 6:5 4:3 ");
}

TEST(each_instruction_is_in_the_scope_of_its_line)
{
    static const char *const scopes[] = {
        [3] = "add",       [4] = "main",       [5] = "main",       [6] = "main{6}",
        [7] = "main{6}",   [8] = "main{6}{7}", [9] = "main{6}{7}", [14] = "main{12}",
        [15] = "main{12}", [17] = "main",      [18] = "main",      [19] = "main"};
    const struct module *module = module_of(scoped);
    unsigned count = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->op != SpvOpLoad && own->op != SpvOpStore && own->op != SpvOpReturn)
            continue;
        assert_non_null(own->line);
        assert_string_equal(scope_of(module, own), scopes[number_at(module, own->line, 1)]);
        count++;
    }
    assert_true(count > 20);
}

TEST(the_conditions_that_follow_a_block_are_outside_it)
{
    const struct module *module = module_of("#version 450\nshared int n;\nvoid main() {\n"
                                            "do { int a = 1; } while (n < 1);\n"
                                            "if (n > 1) { int b = 2; } else if (n == 3) n = 4;\n}");
    unsigned count = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->op == SpvOpSLessThan || own->op == SpvOpIEqual) {
            assert_string_equal(scope_of(module, own), "main");
            count++;
        }
    }
    assert_int_equal(count, 2);
}

TEST(types_are_those_of_the_source)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    assert_parts(
        declarations_in(module_of(
            "#version 450\n#extension GL_EXT_buffer_reference : require\n"
            "struct S {\n bool on; vec3 v; };\n"
            "layout(buffer_reference) buffer Node { Node next; };\n"
            "layout(binding = 0) uniform U { float f[2]; S s; layout(offset = 96) mat2x3 m; } u;\n"
            "layout(binding = 1) buffer B { Node first; uint rest[]; };\n"
            "layout(binding = 2) uniform sampler2DShadow maps[3];\n"
            "layout(constant_id = 0) const int size = 5;\nconst uint limit = 9u;\n"
            "shared double grid[size][2];\n"
            "void main() { S own = u.s; grid[0][gl_LocalInvocationIndex] = own.v.x; }")),
        "S:3{bool on;float*3 v;} own in main"
        "|U:6{float[2] f@0;S:3{bool on@0;float*3 v@16;} s@32;float*3*2 m@96;} u in unit at a.comp:6"
        "|B:7{Node first@0;uint[0] rest@8;}  in unit|sampler2DShadow[3] maps in unit at a.comp:8:45"
        "|int size in unit at a.comp:9|uint limit in unit at a.comp:10:12"
        "|double[2][5] grid in unit|uint gl_LocalInvocationIndex in unit");
}

TEST(what_a_macro_declares_stays_in_sight_after_it)
{
    assert_parts(
        declarations_in(module_of(
            "#version 450\n#define SUM(s) int s = 0, t; for (int i = 0; i < 2; i++) t = i;\n"
            "#define TWICE(body) for (int j = 0; j < 2; j++) { body; }\nshared int n;\n"
            "void main() {\nTWICE(int a = j)\nSUM(b)\nn = t;\n}")),
        "int j in main{6} at|int a in main{6} at|int b in main at|int t in main at");
}

TEST(an_included_file_has_its_text_once_and_its_own_lines)
{
    static const char header[] = "// more lines\n\n\n\n\n\n\n{ int inner = n; n = inner + 1; }\n",
                      source[] = "#version 450\nshared int n; void main() { if (n > 0) {\n"
                                 "#include \"step.h\"\n#include \"step.h\"\nint after = n; } }";
    glir_set_include_callback(bench->context, include_text, (void *)header);
    const struct module *module = module_of(source);
    assert_string_equal(text_of_file(module, "a.comp"), source);
    assert_string_equal(text_of_file(module, "step.h"), header);
    assert_parts(declarations_in(module),
                 "int inner in main{2}{8} at step.h:8:7|int after in main{2} at a.comp:5:5");
    unsigned files = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++)
        files += module->instructions.items[i].debug_op == DEBUG(Source);
    assert_int_equal(files, 2);
}

TEST(a_line_directive_counts_only_without_the_text)
{
    const char *source = "#version 450\n#line 900 \"made.py\"\nvoid main() { int x = 1; }";
    assert_contains(declarations_in(module_of(source)), "int x in main at a.comp:3:19");
    const struct module *module = module_with(GLIR_DEBUG_INFO_VARIABLES, source);
    assert_contains(declarations_in(module), "int x in main at made.py:900:19");
    assert_null(text_of_file(module, "a.comp"));
}

TEST(a_long_source_is_continued)
{
    for (int has_lines = 0; has_lines < 2; has_lines++) {
        struct text source = {.arena = &bench->arena};
        text_format(&source, "#version 450\n/*");
        for (unsigned i = 0; i < 50000; i++)
            text_format(&source, "\xe2\x82\xac%u\xc3\xa9%s", i, has_lines ? "\n" : "");
        text_format(&source, "*/\nvoid main() { int x = 1; }\n");
        assert_true(source.bytes.count > 4 * 0xffff);
        const struct module *module = module_of(text_string(&source));
        assert_string_equal(text_of_file(module, "a.comp"), text_string(&source));
        assert_contains(declarations_in(module), has_lines ? "a.comp:50003:19" : "a.comp:3:19");
    }
}

TEST(any_file_gives_utf8_with_the_same_lines_and_columns)
{
    const struct module *module = module_of("\xef\xbb\xbf#version 450\r// Andr\xe9 \xed\xa0\x80 "
                                            "\xc3\xa9\r\nvoid \\\nmain() { int x = 1; }");
    assert_string_equal(text_of_file(module, "a.comp"),
                        "#version 450\n// Andr? ??? \xc3\xa9\r\nvoid \\\nmain() { int x = 1; }");
    assert_contains(declarations_in(module), "int x in main at a.comp:4:14");
}

TEST(it_asks_the_device_for_no_capability)
{
    const char *source = GLSL(shared int n; const double half_a = 0.5; void main() {
        double unused;
        const dvec2 pair = dvec2(1);
        n = 1;
    });
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        assert_string_equal(code_of_module(module_of(source)),
                            code_of_module(module_with(GLIR_DEBUG_INFO_NONE, source)));
    }
}

TEST(the_shaders_of_a_linked_stage_keep_their_scopes)
{
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE);
    glir_program *program =
        program_from("@vert 450\nvoid main() { { float v = 1.0; gl_Position = vec4(v); } }\n"
                     "@frag 450\nlayout(location = 0) out float c; float f();\nvoid main() { { "
                     "float a = f(); c = a; } }\n"
                     "@frag 450\nconst int g = 2;\nfloat f() {\n{ const int k = 3;\n{ float b = k; "
                     "return b; } } }\n");
    assert_parts(declarations_in(read_module(link_well(program), GLIR_STAGE_FRAGMENT)),
                 "void() main in unit at 1.frag:3:6|float a in main{3} at 1.frag:3:23"
                 "|int g in unit at 2.frag:2:11|int k in f{4} at 2.frag:4:13"
                 "|float b in f{4}{5} at 2.frag:5:9|!float v");
}

TEST(an_entry_point_keeps_its_name_in_the_source)
{
    glir_set_entry_point(bench->context, "run", "kernel");
    assert_parts(
        declarations_in(module_of("#version 450\nvoid main() {}\nvoid kernel() { main(); }")),
        "kernel in unit at a.comp:3|main in unit at a.comp:2");
}

TEST(ir_text_has_variables_but_no_blocks)
{
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_contains(
        declarations_in(module_of("(glir-ir 1)\n(shader compute)\n(function void main (body\n"
                                  "(declare local int a) (assign a 1)))")),
        "int a in main at a.comp:4:");
}

TEST(names_can_be_left_out)
{
    const char *source =
        "#version 450\n#extension GL_EXT_debug_printf : require\n"
        "layout(binding = 0) buffer B { int n; }; void main() { debugPrintfEXT(\"%d\", n); }";
    glir_set_option(bench->context, GLIR_OPTION_STRIP_NAMES, true);
    assert_parts(
        compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.0"),
        "!OpName|!OpMemberName|!OpSource|OpString \"%d\"|OpEntryPoint GLCompute %2 \"main\"");
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, GLIR_DEBUG_INFO_LINES);
    assert_contains(compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.0"), "OpMemberName");
}

RUN_TESTS(WITH(a_variable_has_its_name_type_scope_and_place), WITH(the_code_goes_from_line_to_line),
          WITH(an_operation_has_the_place_of_its_operator),
          WITH(each_instruction_is_in_the_scope_of_its_line),
          WITH(the_conditions_that_follow_a_block_are_outside_it),
          WITH(types_are_those_of_the_source), WITH(what_a_macro_declares_stays_in_sight_after_it),
          WITH(an_included_file_has_its_text_once_and_its_own_lines),
          WITH(a_line_directive_counts_only_without_the_text), WITH(a_long_source_is_continued),
          WITH(any_file_gives_utf8_with_the_same_lines_and_columns),
          WITH(it_asks_the_device_for_no_capability),
          WITH(the_shaders_of_a_linked_stage_keep_their_scopes),
          WITH(an_entry_point_keeps_its_name_in_the_source),
          WITH(ir_text_has_variables_but_no_blocks), WITH(names_can_be_left_out))
