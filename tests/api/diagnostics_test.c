/* What glir/tools.h adds to a diagnostic: its code, its range, its fixes and its origins. */
#include "support/support.h"

#include <glir/tools.h>

#define HEAD "#version 450\n"
#define IN_MAIN(text) HEAD "void main() { " text " }\n"

static void
include_by_name(void *user UNUSED, glir_include *include, const char *name,
                const char *includer UNUSED, bool angled UNUSED)
{
    static const char *const files[][2] = {
        {"outer.h", "\n  #include <inner.h>\n"},
        {"inner.h", "int i = oops;\n"},
        {"long.h", "int64_t i;\n"},
        {"open.h", "int i = 1.0 +\n"},
        {"float.h", "uniform float u;\n"},
        {"int.h", "\nuniform int u;\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (string_equals(name, files[i][0]))
            glir_include_provide(include, name, files[i][1], strlen(files[i][1]));
    }
}

static glir_result *
compile_named(const char *name, const char *source)
{
    glir_set_include_callback(bench->context, include_by_name, NULL);
    return glir_compile(bench->context, GLIR_STAGE_AUTO, name, source, strlen(source));
}

static const glir_diagnostic *
first_of(const char *source)
{
    const glir_diagnostic *first = glir_result_diagnostic(compile_named("a.frag", source), 0);
    if (!first)
        fail_test("there is no diagnostic for:\n%s", source);
    return first;
}

static const char *
spelt(const glir_range *range)
{
    return arena_format(&bench->arena, "%s %u:%u-%u:%u", range->file, range->start.line,
                        range->start.column, range->end.line, range->end.column);
}

/* For ASCII, in which a column is a byte. */
static int
offset_of(const char *source, glir_position position)
{
    const char *at = source;
    for (unsigned line = 0; line < position.line; line++) {
        at += strcspn(at, "\r\n");
        assert_true(*at);
        at += string_starts_with(at, "\r\n") ? 2 : 1;
    }
    assert_true(position.column <= strcspn(at, "\r\n"));
    return (int)(at - source) + (int)position.column;
}

static const char *
with_fix(const char *source, const glir_passage *fix)
{
    assert_non_null(fix);
    assert_string_equal(fix->range.file, "a.frag");
    return arena_format(&bench->arena, "%.*s%s%s", offset_of(source, fix->range.start), source,
                        fix->text, source + offset_of(source, fix->range.end));
}

static void
assert_is_clean(const char *source)
{
    assert_string_equal(diagnostics_of(compile_named("a.frag", source)), "");
}

/* ---- Codes */

TEST(each_kind_of_mistake_has_its_code)
{
    static const char *const rows[][2] = {
        {"encoding", "\xff\xfe#"},
        {"syntax", IN_MAIN("int i = ;")},
        {"syntax", IN_MAIN("@")},
        {"unknown-directive", HEAD "#defin A\n"},
        {"include-failed", HEAD "#include \"none.h\"\n"},
        {"invalid-version", "#version 451\n"},
        {"unsupported-extension", HEAD "#extension GL_none : require\n"},
        {"missing-extension", IN_MAIN("int64_t i;")},
        {"unknown-name", IN_MAIN("oops;")},
        {"redeclaration", IN_MAIN("int i, i;")},
        {"type-mismatch", IN_MAIN("int i = 1.0;")},
        {"no-matching-function", IN_MAIN("sin(true);")},
        {"not-writable", IN_MAIN("1 = 2;")},
        {"missing-location", HEAD "out vec4 o; void main() {}"},
        {"undefined-function", HEAD},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(glir_diagnostic_code(first_of(rows[i][1])), rows[i][0]);
}

TEST(a_note_has_the_code_of_its_subject)
{
    const glir_diagnostic *note =
        glir_result_diagnostic(compile_named("a.frag", IN_MAIN("int i, i;")), 1);
    assert_int_equal(glir_diagnostic_severity(note), GLIR_SEVERITY_NOTE);
    assert_string_equal(glir_diagnostic_code(note), "redeclaration");
    assert_string_equal(spelt(glir_diagnostic_range(note)), "a.frag 1:18-1:19");
}

TEST(a_fault_of_the_call_has_a_code_and_an_empty_range)
{
    glir_set_budget(bench->context, GLIR_BUDGET_SOURCE_BYTES, 1);
    const glir_diagnostic *diagnostic = first_of(HEAD);
    assert_string_equal(glir_diagnostic_code(diagnostic), "budget");
    assert_string_equal(spelt(glir_diagnostic_range(diagnostic)), "a.frag 0:0-0:0");
}

/* ---- Ranges */

TEST(positions_are_physical_and_count_utf16_units)
{
    static const char *const rows[][2] = {
        {"1:10-1:14", HEAD "\t\tint i = oops;"},
        {"2:8-2:12", "#version 450\r\n\r\nint i = oops;\r\n"},
        {"2:8-2:12", "#version 450\r\rint i = oops;\r"},
        {"0:9-0:12", "\xef\xbb\xbf#version 451\n"},
        {"1:16-1:20", HEAD "/*\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80*/int i = oops;"},
        /* A stray byte, one cut short, a surrogate and an overlong form. */
        {"1:20-1:24", HEAD "/*\xff\xe2\x82\xed\xa0\x80\xc0\x80*/int i = oops;"},
        {"1:0-1:2", HEAD "\xf0\x9f\x98\x80"},
        {"2:2-2:6", HEAD "int i = \\\n  oops;"},
        {"1:8-2:2", HEAD "int i = oo\\\r\nps;"},
        {"1:8-1:12", HEAD "int i = oops\\\n;"},
        {"2:8-2:12", HEAD "#line 70 \"other\"\nint i = oops;"},
        {"1:7-1:7", HEAD "#define\n"},
        {"1:7-1:7", HEAD "int i ="},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(spelt(glir_diagnostic_range(first_of(rows[i][1]))) + strlen("a.frag "),
                            rows[i][0]);
}

TEST(a_range_is_a_token_or_a_whole_expression)
{
    static const char *const rows[][2] = {
        {"<<=", IN_MAIN("float f; f <<= 1;")},
        {"&&", IN_MAIN("1 &&-1;")},
        {"1.5e+3q", IN_MAIN("1.5e+3q+1;")},
        {"\"a\\\"b\"", IN_MAIN("\"a\\\"b\";")},
        {"<no ne.h>", HEAD "# include /**/ <no ne.h>\n"},
        {"<", IN_MAIN("bool include; include < 1 > 2;")},
        {"1.0 + 2.0", IN_MAIN("int i = 1.0 + 2.0, j;")},
        {"((1.0) + 2.0) * (3.0 /* ) */ )", IN_MAIN("int i = ((1.0) + 2.0) * (3.0 /* ) */ );")},
        {"max(1, abs(2)\n)", IN_MAIN("if (max(1, abs(2)\n)) {}")},
        {"true ? 1.0 : vec2(1)[0]", IN_MAIN("int i; i = true ? 1.0 : vec2(1)[0];")},
        {"gl_FragCoord.xy", IN_MAIN("gl_FragCoord.xy = vec2(0);")},
        {"f()", HEAD "float f(); int g() { return f(); }"},
        {"-f++", IN_MAIN("float f; while (-f++) {}")},
        {"1 + 2", IN_MAIN("int a[2]; a[1 + 2];")},
        {"1.0 + TWICE(2.0)", HEAD "#define TWICE(x) 2.0 * x\nint i = 1.0 + TWICE(2.0);"},
        {"HALF", HEAD "#define HALF (1.0 / 2.0)\nint i = HALF;"},
        {"2.0", HEAD "#define SWAP(a, b) b + a\nint i = SWAP(1.0, 2.0);"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = rows[i][1];
        const glir_range *range = glir_diagnostic_range(first_of(source));
        int start = offset_of(source, range->start), end = offset_of(source, range->end);
        assert_string_equal(arena_format(&bench->arena, "%.*s", end - start, source + start),
                            rows[i][0]);
    }
}

TEST(an_expression_in_two_files_has_the_range_of_its_first_token)
{
    assert_string_equal(spelt(glir_diagnostic_range(first_of(HEAD "#include \"open.h\"\n2.0;"))),
                        "open.h 0:8-0:11");
}

TEST(a_long_expression_is_covered)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, HEAD "int i = 1.0");
    for (unsigned i = 0; i < 50000; i++)
        text_add(&source, "+1.0");
    text_add(&source, ";");
    assert_string_equal(spelt(glir_diagnostic_range(first_of(text_string(&source)))),
                        "a.frag 1:8-1:200011");
}

/* If each were counted from the start of the line, this would take hours. */
TEST(positions_in_one_long_line_are_counted_from_the_last)
{
    enum { WORDS = 300000 };
    struct text line = {.arena = &bench->arena};
    for (unsigned i = 0; i < WORDS; i++)
        text_add(&line, "ab\xc3\xa9 ");
    struct sources sources = {.arena = &bench->arena, .room = SIZE_MAX};
    source_place start = sources_add(&sources, "a", line.bytes.items, line.bytes.count)->start;
    for (unsigned i = 0; i < WORDS; i++) {
        source_place place = start + 5 * i;
        assert_int_equal(sources_range(&sources, place, place).end.column, 4 * i + 2);
        assert_int_equal(sources_position(&sources, place).column, 4 * i);
    }
}

/* ---- Fixes */

TEST(a_fix_mends_the_source)
{
    static const char *const rows[][2] = {
        {IN_MAIN("int count; cuont++;"), IN_MAIN("int count; count++;")},
        {IN_MAIN("int count; cu\\\nont++;"), IN_MAIN("int count; count++;")},
        {IN_MAIN("normalise(1.0);"), IN_MAIN("normalize(1.0);")},
        {IN_MAIN("flaot f;"), IN_MAIN("float f;")},
        {IN_MAIN("struct { int size; } s; s.szie;"), IN_MAIN("struct { int size; } s; s.size;")},
        {IN_MAIN("int a[2]; a.length;"), IN_MAIN("int a[2]; a.length();")},
        {HEAD "layout(locaton = 0) in float f;", HEAD "layout(location = 0) in float f;"},
        {HEAD "#defin A\n", HEAD "#define A\n"},
        {HEAD "#define M(x) x\nint count, i = M(cuont);",
         HEAD "#define M(x) x\nint count, i = M(count);"},
        {HEAD "int i = 1 // one\nint j;", HEAD "int i = 1; // one\nint j;"},
    };
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const glir_diagnostic *diagnostic = first_of(rows[i][0]);
        assert_string_equal(with_fix(rows[i][0], glir_diagnostic_fix(diagnostic, 0)), rows[i][1]);
        assert_null(glir_diagnostic_fix(diagnostic, 1));
        assert_is_clean(rows[i][1]);
    }
}

TEST(a_name_from_the_body_of_a_macro_has_no_fix)
{
    const glir_diagnostic *diagnostic =
        first_of(HEAD "#define cuonter cuont\nint count, i = cuonter;");
    assert_contains(glir_diagnostic_text(diagnostic), "did you mean 'count'?");
    assert_null(glir_diagnostic_fix(diagnostic, 0));
}

static void
assert_each_extension_mends(const char *source)
{
    const glir_diagnostic *diagnostic = first_of(source);
    unsigned count = count_occurrences(glir_diagnostic_text(diagnostic), "the extension ");
    assert_true(count > 0);
    for (unsigned i = 0; i < count; i++)
        assert_is_clean(with_fix(source, glir_diagnostic_fix(diagnostic, i)));
    assert_null(glir_diagnostic_fix(diagnostic, count));
}

TEST(each_extension_that_is_named_has_a_fix)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    assert_each_extension_mends(IN_MAIN("int64_t i;"));
    assert_each_extension_mends(IN_MAIN("subgroupElect();"));
    assert_each_extension_mends(HEAD "#include \"long.h\"\n");
    assert_each_extension_mends("#version 330\nlayout(location = 0) in float f;");
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_each_extension_mends("uniform sampler2DArray s;");
}

TEST(an_extension_goes_after_the_version_with_the_line_end_of_the_file)
{
#define NEEDS "void main() { demote; }"
#define LINE "#extension GL_EXT_demote_to_helper_invocation : require"
    static const char *const rows[][2] = {
        {"//\r\n#version 450 // a\r\n" NEEDS, "//\r\n#version 450 // a\r\n" LINE "\r\n" NEEDS},
        {"#version 450\r" NEEDS, "#version 450\r" LINE "\r" NEEDS},
        {"#version \\\n450 /*\n*/\n" NEEDS, "#version \\\n450 /*\n*/\n" LINE "\n" NEEDS},
        {NEEDS, LINE "\n" NEEDS},
    };
    glir_set_option(bench->context, GLIR_OPTION_GLSL_VERSION, 450);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const glir_passage *fix = glir_diagnostic_fix(first_of(rows[i][0]), 0);
        assert_string_equal(with_fix(rows[i][0], fix), rows[i][1]);
        assert_is_clean(rows[i][1]);
    }
}

TEST(for_glslang_an_include_needs_an_extension)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    glir_set_option(bench->context, GLIR_OPTION_AS_GLSLANG, true);
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_each_extension_mends(HEAD "#include \"int.h\"\n");
}

TEST(no_line_of_the_source_can_mend_the_preamble)
{
    glir_add_preamble(bench->context, "int64_t i;");
    const glir_diagnostic *diagnostic = first_of("#version 450");
    assert_string_equal(glir_diagnostic_code(diagnostic), "missing-extension");
    assert_null(glir_diagnostic_fix(diagnostic, 0));
}

/* ---- Origins */

static const char *
origins_of(const glir_diagnostic *diagnostic)
{
    struct text all = {.arena = &bench->arena};
    text_add(&all, spelt(glir_diagnostic_range(diagnostic)));
    const glir_passage *origin;
    for (size_t i = 0; (origin = glir_diagnostic_origin(diagnostic, i)); i++)
        text_format(&all, ", %s %s", origin->text, spelt(&origin->range));
    return text_string(&all);
}

TEST(origins_lead_from_the_innermost_include_outwards)
{
    assert_string_equal(origins_of(first_of(HEAD "int i = oops;")), "a.frag 1:8-1:12");
    assert_string_equal(origins_of(first_of(HEAD "#include \"outer.h\"\n")),
                        "inner.h 0:8-0:12, included from here outer.h 1:11-1:20, "
                        "included from here a.frag 1:9-1:18");
}

TEST(linked_objects_keep_their_origins)
{
    glir_program *program = glir_program_create(bench->context);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    glir_program_attach(program,
                        compile_named("a.frag", HEAD "#include \"float.h\"\nvoid main() {}"));
    glir_program_attach(program, compile_named("b.frag", HEAD "\n#include \"int.h\"\n"));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    const glir_result *result = glir_link(program);
    assert_string_equal(glir_diagnostic_code(glir_result_diagnostic(result, 0)),
                        "declaration-mismatch");
    assert_string_equal(origins_of(glir_result_diagnostic(result, 0)),
                        "int.h 1:12-1:13, included from here b.frag 2:9-2:16");
    assert_string_equal(origins_of(glir_result_diagnostic(result, 1)),
                        "float.h 0:14-0:15, included from here a.frag 1:9-1:18");
}

RUN_TESTS(WITH(each_kind_of_mistake_has_its_code), WITH(a_note_has_the_code_of_its_subject),
          WITH(a_fault_of_the_call_has_a_code_and_an_empty_range),
          WITH(positions_are_physical_and_count_utf16_units),
          WITH(a_range_is_a_token_or_a_whole_expression),
          WITH(an_expression_in_two_files_has_the_range_of_its_first_token),
          WITH(a_long_expression_is_covered),
          WITH(positions_in_one_long_line_are_counted_from_the_last), WITH(a_fix_mends_the_source),
          WITH(a_name_from_the_body_of_a_macro_has_no_fix),
          WITH(each_extension_that_is_named_has_a_fix),
          WITH(an_extension_goes_after_the_version_with_the_line_end_of_the_file),
          WITH(for_glslang_an_include_needs_an_extension),
          WITH(no_line_of_the_source_can_mend_the_preamble),
          WITH(origins_lead_from_the_innermost_include_outwards),
          FOR_GL(linked_objects_keep_their_origins))
