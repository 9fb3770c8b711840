/* The way round Bison gives the trees and the messages that the grammar does. */
#include "api/context.h"
#include "glsl/parse/lexer.h"
#include "support/support.h"

struct writer {
    struct text text;
    uint64_t seed;
    unsigned rarity; /* of a wrong token; 0 for none */
};

#define ADD_ONE_OF(writer, ...)                       \
    add_one_of(writer, (const char *[]){__VA_ARGS__}, \
               sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

static void
add_one_of(struct writer *writer, const char *const *words, size_t count)
{
    static const char *const wrong[] = {"",  ")", "(",  "]", ";",  "{",   "}",      ",",
                                        ":", "=", "if", "@", "\n", "1 2", "return", "\n#if 0\n"};
    bool is_wrong = writer->rarity && next_random(&writer->seed) % writer->rarity == 0;
    uint64_t choice = next_random(&writer->seed);
    text_format(&writer->text, "%s ",
                is_wrong ? wrong[choice % COUNT_OF(wrong)] : words[choice % count]);
}

static void add_expression(struct writer *writer, unsigned depth);

static void
add_between(struct writer *writer, const char *before, unsigned depth, const char *after)
{
    ADD_ONE_OF(writer, before);
    add_expression(writer, depth);
    ADD_ONE_OF(writer, after);
}

static void
add_expression(struct writer *writer, unsigned depth)
{
    enum { FORMS = 12 };
    uint64_t form = depth ? next_random(&writer->seed) % FORMS : FORMS;
    if (form == FORMS) {
        ADD_ONE_OF(writer, "a", "b", "1", "2.5", "true", "vec2", "SUM", "f()", "a.x", "- b");
    } else if (form == 0) {
        add_between(writer, "(", depth - 1, ")");
    } else if (form == 1) {
        ADD_ONE_OF(writer, "-", "!", "~", "-", "!", "+", "++");
        add_expression(writer, depth - 1);
    } else {
        add_expression(writer, next_random(&writer->seed) % depth);
    }
    if (form == 2) {
        add_between(writer, "[", depth - 1, "]");
    } else if (form == 3) {
        add_between(writer, "(", depth - 1, ",");
        add_between(writer, "", depth - 1, ") .y");
    } else if (form == 4) {
        add_between(writer, "?", depth - 1, ":");
        add_expression(writer, depth - 1);
    } else if (form > 4 && form < FORMS) {
        ADD_ONE_OF(writer, "*", "/", "%", "+", "-", "<<", ">>", "<", ">",
                   "<=", ">=", "==", "!=", "&", "^", "|", "&&", "^^", "||", "=", "+=");
        add_expression(writer, depth - 1);
    }
}

static void
dump_expressions(struct text *out, const struct ast_expression *first)
{
    for (const struct ast_expression *each = first; each; each = each->node.next) {
        bool is_conditional = each->kind == AST_CONDITIONAL;
        text_format(out, "(%d %d %u %d %s", each->kind, each->sign, each->node.place,
                    each->is_parenthesized, !is_conditional && each->atom ? each->atom->text : "");
        dump_expressions(out, each->left);
        text_add(out, ",");
        dump_expressions(out, each->right);
        dump_expressions(out, is_conditional ? each->otherwise : NULL);
        text_add(out, ")");
    }
}

static void dump_declaration(void *out, struct ast_declaration *declaration, bool has_lost_code);

static void
dump_statements(struct text *out, const struct ast_statement *first)
{
    for (const struct ast_statement *each = first; each; each = each->node.next) {
        text_format(out, "\n{%d %u", each->kind, each->node.place);
        dump_expressions(out, each->expression);
        if (each->declaration)
            dump_declaration(out, each->declaration, false);
        dump_statements(out, each->body);
        text_add(out, "}");
    }
}

static void
dump_declaration(void *out, struct ast_declaration *declaration, bool has_lost_code)
{
    text_format(out, "\n%d %d", (int)declaration->kind, has_lost_code);
    AST_FOR_EACH (ast_declarator, declarator, declaration->declarators)
        dump_expressions(out, declarator->initializer);
    dump_statements(out, declaration->body);
}

static bool
names_no_type(const struct atom *name UNUSED)
{
    return false;
}

static struct {
    bool takes_no_shortcut;
    struct text dump;
} trial;

static void
parse(struct compilation *compilation)
{
    struct glsl_job job = compilation_job(compilation);
    struct parser parser = {.arena = job.arena,
                            .syntax = job.syntax_arena,
                            .listener = {dump_declaration, names_no_type, &trial.dump},
                            .takes_no_shortcut = trial.takes_no_shortcut};
    preprocessor_init(&parser.pp, &job, NULL);
    parse_shader(&parser);
    assert_true(!parser.held_end == trial.takes_no_shortcut);
}

/* The trees, and then the messages. */
static const char *
parsed(const char *source, bool takes_no_shortcut)
{
    struct compilation compilation;
    trial.takes_no_shortcut = takes_no_shortcut;
    trial.dump = (struct text){.arena = &bench->arena};
    compilation_init(&compilation, bench->context, GLIR_STAGE_VERTEX, "a", source, strlen(source));
    glir_result *result = compilation_run(&compilation, parse);
    text_add(&trial.dump, diagnostics_of(result));
    glir_result_destroy(result);
    return text_string(&trial.dump);
}

/* Returns whether it has a syntax error. */
static bool
compare_parsers(const char *code)
{
    const char *source =
        arena_format(&bench->arena, "#version 450\n#define SUM a + b\nint first = 1;\n%s", code);
    const char *wanted = parsed(source, true), *got = parsed(source, false);
    if (!string_equals(got, wanted))
        fail_test("%s\ngives%s\nand not%s", source, got, wanted);
    return strstr(got, "error");
}

static unsigned
count_wrong_sources(unsigned count, unsigned rarity)
{
    enum { DEPTH = 4 };
    struct writer writer = {.seed = 1, .rarity = rarity};
    unsigned wrong = 0;
    while (count-- > 0) {
        writer.text = (struct text){.arena = &bench->arena};
        add_between(&writer, "int v =", DEPTH, ",");
        add_between(&writer, "w =", DEPTH, "; void main() {");
        add_between(&writer, "a *=", DEPTH, ";");
        add_between(&writer, "if (", DEPTH, ")");
        add_between(&writer, "return", DEPTH, "; }");
        wrong += compare_parsers(text_string(&writer.text));
    }
    return wrong;
}

TEST(right_expressions_give_the_same_trees)
{
    assert_int_equal(count_wrong_sources(400, 0), 0);
}

TEST(wrong_ones_give_the_same_messages_and_the_same_remains)
{
    assert_true(count_wrong_sources(800, 40) > 400);
}

static const char *
repeated(const char *piece, unsigned count)
{
    struct text text = {.arena = &bench->arena};
    while (count-- > 0)
        text_add(&text, piece);
    return text_string(&text);
}

TEST(what_is_too_long_or_too_deep_goes_to_the_grammar)
{
    for (unsigned count = LEXER_MOST_HELD / 2 - 3; count <= LEXER_MOST_HELD / 2 + 1; count++) {
        const char *terms = repeated("a * ", count);
        assert_false(compare_parsers(arena_format(&bench->arena, "int v = %s b;", terms)));
        assert_false(compare_parsers(arena_format(&bench->arena, "int v = %s -b;", terms)));
    }
    for (unsigned depth = 20; depth < 30; depth++)
        assert_false(compare_parsers(arena_format(&bench->arena, "int v = %s a %s;",
                                                  repeated("(", depth), repeated(")", depth))));
}

TEST(a_cast_is_left_to_the_grammar)
{
    assert_false(compare_parsers(ENABLE(NV_explicit_typecast) "int v = (int) -a, w = (int) (a);"));
}

RUN_TESTS(WITH(right_expressions_give_the_same_trees),
          WITH(wrong_ones_give_the_same_messages_and_the_same_remains),
          WITH(what_is_too_long_or_too_deep_goes_to_the_grammar),
          WITH(a_cast_is_left_to_the_grammar))
