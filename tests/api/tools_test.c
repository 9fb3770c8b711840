/* The symbols, occurrences and completions of glir/tools.h. */
#include "support/support.h"

#include "support/random_shader.h"

#include <glir/tools.h>

/* A source on its second line, without its marks. A ` stands before a name, and a | is the cursor.
 */
struct marked {
    const char *source;
    unsigned columns[16], count;
    glir_position cursor;
};

static struct marked
unmark(const char *head, const char *text)
{
    struct marked marked = {0};
    struct text source = {.arena = &bench->arena};
    text_format(&source, "#version %s\n", head);
    for (unsigned start = source.bytes.count; *text; text++) {
        if (*text == '`')
            marked.columns[marked.count++] = source.bytes.count - start;
        else if (*text == '|')
            marked.cursor =
                (glir_position){1 + count_occurrences(head, "\n"), source.bytes.count - start};
        else
            text_append(&source, text, 1);
    }
    marked.source = text_string(&source);
    return marked;
}

static glir_result *
analyze(const char *source)
{
    return glir_analyze(bench->context, GLIR_STAGE_FRAGMENT, "test", source, strlen(source));
}

/* By how far into the source after its first line it is. */
static unsigned
offset_of(const char *source, glir_position position)
{
    const char *start = strchr(source, '\n') + 1, *line = source;
    for (unsigned i = 0; i < position.line; i++)
        line = strchr(line, '\n') + 1;
    return (unsigned)(line - start) + position.column;
}

static const glir_occurrence *
first_marked(const glir_result *result, const struct marked *marked)
{
    const glir_occurrence *each;
    for (size_t i = 0; (each = glir_result_occurrence(result, i)); i++) {
        if (offset_of(marked->source, each->range.start) == marked->columns[0])
            return each;
    }
    fail_test("%s\nhas no name at its first mark", marked->source);
}

/* The marks are all the occurrences of one symbol. */
static void
assert_one_symbol(const char *text)
{
    struct marked marked = unmark("450", text);
    const glir_result *result = analyze(marked.source);
    const glir_symbol *symbol = first_marked(result, &marked)->symbol;
    const glir_occurrence *each;
    unsigned count = 0;
    for (size_t i = 0; (each = glir_result_occurrence(result, i)); i++) {
        if (each->symbol == symbol &&
            offset_of(marked.source, each->range.start) != marked.columns[count++])
            fail_test("%s\nnames it at %u:%u", text, each->range.start.line,
                      each->range.start.column);
    }
    if (count != marked.count)
        fail_test("%s\nnames it %u times", text, count);
    assert_ptr_equal(glir_result_symbol(result, symbol->index), symbol);
}

#define EACH(name, check, ...)                            \
    TEST(name)                                            \
    {                                                     \
        static const char *const texts[] = {__VA_ARGS__}; \
        for (size_t i = 0; i < COUNT_OF(texts); i++)      \
            check(texts[i]);                              \
    }

/* clang-format off */
EACH(names_follow_the_scopes, assert_one_symbol,
    "int `a; void f() { `a++; int a = `a; a++; } void g(int a) { a++; } int b = `a;",
    "int `f(int); int f(float x) { return `f(1); } int `f(int x) { return f(1.0) + `f(x); }",
    "struct `S { int a; }; `S f(`S s) { return `S(s.a); } `S[2] t;",
    "struct S { int `a; } s; struct T { int a; S s; } t; int a = s.`a + t.a + t.s.`a;",
    "layout(binding = 0) uniform U { int `a; }; void f() { `a; }",
    "layout(binding = 0) uniform U { int `a; } u[2]; void f() { u[1].`a; }",
    "const int `n = 1; layout(location = `n) out vec4 c[`n]; void f() { switch (1) { case `n: ; } }",
    "float `a[]; float `a[2]; layout(location = 0) out float o; invariant o; float b = `a[1];",
    "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer `R;layout(buffer_reference) buffer `R { `R next; }; `R r;",
    "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer R { R `next; }; void f(R r) { r.`next.`next; }")

EACH(names_are_found_in_macros, assert_one_symbol,
    "int `a;\n#define M(x) (`a + x)\n#define N M(`a)\nint b = N + M(`a);",
    "struct S { int `x; } v; int x;\n#define M (v.`x + x)\nint b = M;",
    "struct S { int x; } v; int `x;\n#define M (v.x + `x)\nint b = M;",
    "struct S { int `x; } a; ivec2 v;\n#define M a.`x = v.x + a.`x + v[a.`x].x\nvoid f() { M; }",
    "#ifdef `M\n#elif `M\n#endif\n",
    "#define DECLARE int `t = 1; `t++;\nvoid f() { DECLARE `t--; }",
    "int `a;\n#define UNUSED (`a + v.a)\n",
    "#ifndef `M\n#define `M 1\n#endif\n#if defined(`M) && `M\n#define N `M\n#endif\nint a = N;\n#undef `M\n",
    "float `f(float x) { return x; }\n#define f(x) `f(x * 2.0)\nfloat a = f(1.0);")

EACH(names_are_found_in_broken_code, assert_one_symbol,
    "void f(int `a) { g(1, `a + ; if (`a > ) { `a++; } `a. }",
    "void f() { for (int `i = 0; `i < ; `i++) { `i++; } }",
    "void f(int `a) { int i = ) `a + g(`a, i.a) int a; }",
    "void f(int `a, ) { `a++; }",
    "void f() {\nvoid g(int `a) { `a++; }",
    "void f() { unknown `a; `a++; }",
    "#include \"gone\"\nint `a; void f() { `a++; }",
    "#if 1\nint `a; void f() { `a++; /* ",
    "#define M(x) x\nint `a; void f() { M(`a, `a; } int b = `a;")
/* clang-format on */

/* The text has what is to be said of the marked name after a @, in parts that a | separates. */
static void
assert_described(const char *text)
{
    const char *wanted = strchr(text, '@');
    struct marked marked =
        unmark("450", arena_string(&bench->arena, text, (size_t)(wanted - text)));
    const glir_occurrence *occurrence = first_marked(analyze(marked.source), &marked);
    const glir_symbol *symbol = occurrence->symbol;
    struct text all = {.arena = &bench->arena};
    text_format(&all, "<%s> = %s, at %lld, size %lld, to <%s>", symbol->declaration,
                symbol->value ? symbol->value : "?", symbol->offset, symbol->size,
                occurrence->expansion ? occurrence->expansion : "");
    while ((symbol = symbol->overload))
        text_format(&all, " [%s]", symbol->declaration);
    assert_parts(text_string(&all), wanted + 1);
}

/* clang-format off */
EACH(symbols_are_described, assert_described,
    "layout(location = 1) flat in ivec2 `a[2][3];@<layout(location = 1) flat in ivec2 a[2][3]>|at -1",
    "layout(binding = 0, r32f) readonly uniform image2D `a;@binding = 0, r32f) readonly uniform image2D a>",
    "void f(const int `a) {}@<const int a>",
    "const uint `a = 1u << 4;@= 16u,",
    "struct S { bool b; mat2 m; }; const S `a = S(true, mat2(2));@= S(true, mat2(vec2(2.0, 0.0), vec2(0.0, 2.0))),",
    "layout(constant_id = 3) const int n = 4; const int `a = n * 2;@<const int a> = 8,",
    "layout(binding = 0) buffer B { float f; layout(row_major) mat2x3 `a; };@<mat2x3 a>|at 8, size 24",
    "layout(binding = 0) buffer B { vec3 v; float `a[]; } b;@<float a[]>|at 12, size -1",
    "struct S { float f, `a; };@at -1, size -1",
    "vec2 a = `gl_FragCoord.xy;@<in vec4 gl_FragCoord>",
    "ivec4 v; ivec2 a = v.`wz;@<ivec2 wz>",
    "int a = `gl_MaxDrawBuffers;@<const int gl_MaxDrawBuffers> = 8",
    "#define A(x, y) x##y + B\n#define B 2\n#define NONE\nint a = `A(1, 0) NONE;@<#define A(x, y) x##y + B>|to <10 + 2>",
    "vec2 i, a = `modf(vec2(1), i);@<vec2 modf(vec2, out vec2)>|[genDType modf(genDType, out genDType)]|!F16",
    "bool a = `any(1, 2);@<bool any(bvec)>",
    "mat2 a = `inverse(mat2(1));@[mat inverse(mat)]",
    "layout(binding = 0) uniform sampler2D s; vec4 a = `textureLod(s, vec2(0), 0.0);@[gvec4 textureLod(gsampler3D, vec3 P, float lod)]|[float textureLod(sampler2DShadow, |!isampler|!Rect")
/* clang-format on */

/* As above, with the names that are to be offered at the cursor. */
static void
assert_completed_in(const char *head, const char *text)
{
    const char *wanted = strchr(text, '@');
    struct marked marked = unmark(head, arena_string(&bench->arena, text, (size_t)(wanted - text)));
    const glir_result *result =
        glir_complete(bench->context, GLIR_STAGE_FRAGMENT, "test", marked.source,
                      strlen(marked.source), "test", marked.cursor);
    struct text all = {.arena = &bench->arena};
    text_add(&all, "^ ");
    for (size_t i = 0; glir_result_symbol(result, i); i++)
        text_format(&all, "%s ", glir_result_symbol(result, i)->name);
    text_add(&all, "$");
    assert_parts(text_string(&all), wanted + 1);
}

static void
assert_completed(const char *text)
{
    assert_completed_in("450\n#define M(a) a", text);
}

/* clang-format off */
EACH(the_scope_is_completed_innermost_first, assert_completed,
    "int g; void f(int p) { int a; { int gone; } { int b; | } int later; }@^ b a p f g M ",
    "int a; void f() { float a; a|x; }@^ a f M ",
    "void f() { for (int i = 0; i < |@^ i f ",
    "void f() { for (int i = 0; ; ) if (true) do switch (i) { case 1: int j = 1, k = j ? M(|@^ k j i f ",
    "void f(int p) { p = = ; int a; p + + * (|@^ a p ",
    "int g; layout(binding = 0) uniform U { vec4 v[|@ g |! v ",
    "void f() { int a; /* |@^ a ")

EACH(what_follows_a_dot_is_completed, assert_completed,
    "struct S { vec2 v; int[2] a; }; S f(); void g() { f().|v; }@^ v a $",
    "struct S { vec2 v; int[2] a; } s; void g() { M(abs(s.v.|@^ x y xy r g rg s t st length $",
    "struct S { vec2 v; int[2] a; } s; void g() { int i = 1 + s.a.le|@^ length $",
    "void g() { mat2 m; m[0] = vec2(1, m[1].|@ xy ",
    "void g(int a) { unknown.|@^ $")
/* clang-format on */

TEST(built_in_names_go_by_the_language)
{
    assert_completed_in("450",
                        "void f() { |@ dFdx | gl_FragCoord | dmat2 | discard | location |"
                        "! barrier |! gl_VertexIndex |! gl_FragColor |! texture2DLod |"
                        "! subgroupAdd |! gl_SubgroupSize |! float16_t |! atomic_uint |! scalar ");
    assert_completed_in("310 es",
                        "void f() { |@ textureGather |! dFdxFine |! double |! gl_ClipDistance ");
    assert_completed_in(
        "450\n" ENABLE(KHR_shader_subgroup_arithmetic) ENABLE(EXT_debug_printf)
            ENABLE(EXT_scalar_block_layout) ENABLE(EXT_shader_explicit_arithmetic_types),
        "void f() { |@ subgroupAdd | gl_SubgroupSize | debugPrintfEXT | scalar | float16_t "
        "| uint32_t | f32vec3 ");
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_completed_in(
        "120", "void f() { |@ gl_FragColor | gl_LightSource | texture2D |! texture |! uint ");
}

TEST(what_was_read_is_there_after_a_limit)
{
    glir_set_budget(bench->context, GLIR_BUDGET_NESTING, 4);
    assert_completed(
        "int g; void f(int p) { int a = -(-(-(-(-p)))); |@^ p f g | gl_MaxDrawBuffers ");
    assert_one_symbol("void f(int `p) { `p++; int a = -(-(-(-(-1)))); }");
}

TEST(skipped_lines_leave_out_their_directives)
{
    const glir_result *result = analyze("#version 450\n#if 0\n#if 1\n#endif\n  #elif 1\n#else "
                                        "/*\n*/\n a\n\n#endif\n#if 0\n#endif\n");
    static const unsigned lines[][2] = {{2, 4}, {7, 9}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_int_equal(glir_result_skipped(result, i)->start.line, lines[i][0]);
        assert_int_equal(glir_result_skipped(result, i)->end.line, lines[i][1]);
    }
    assert_null(glir_result_skipped(result, COUNT_OF(lines)));
}

TEST(a_plain_compile_has_no_symbols)
{
    assert_null(glir_result_symbol(compile_well(GLIR_STAGE_FRAGMENT, GLSL(void main(){})), 0));
    assert_null(glir_result_occurrence(NULL, 0));
}

/* Each has a few bytes taken out at seeded places, but for the first. */
TEST(an_analysis_gives_what_a_compile_does)
{
    enum { ROUNDS = 300, LONGEST_GAP = 6 };
    uint64_t seed = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        char *source = (char *)random_shader(&bench->arena, round / 10);
        for (unsigned gaps = round % 10; gaps > 0; gaps--) {
            char *gap = source + next_random(&seed) % (strlen(source) - LONGEST_GAP);
            memset(gap, ' ', next_random(&seed) % LONGEST_GAP);
        }
        glir_result *compiled =
            glir_compile(bench->context, GLIR_STAGE_COMPUTE, "test", source, strlen(source));
        glir_result *analyzed =
            glir_analyze(bench->context, GLIR_STAGE_COMPUTE, "test", source, strlen(source));
        assert_string_equal(glir_result_log(analyzed), glir_result_log(compiled));
        assert_int_equal(glir_result_size(analyzed), glir_result_size(compiled));
        assert_true(round % 10 || glir_result_size(compiled));
        if (glir_result_size(compiled))
            assert_memory_equal(glir_result_data(analyzed), glir_result_data(compiled),
                                glir_result_size(compiled));
        assert_non_null(glir_result_occurrence(analyzed, 0));
        glir_result_destroy(compiled);
        glir_result_destroy(analyzed);
    }
}

RUN_TESTS(WITH(names_follow_the_scopes), WITH(names_are_found_in_macros),
          WITH(names_are_found_in_broken_code), WITH(symbols_are_described),
          WITH(the_scope_is_completed_innermost_first), WITH(what_follows_a_dot_is_completed),
          WITH(built_in_names_go_by_the_language), WITH(skipped_lines_leave_out_their_directives),
          WITH(what_was_read_is_there_after_a_limit), WITH(a_plain_compile_has_no_symbols),
          WITH(an_analysis_gives_what_a_compile_does))
