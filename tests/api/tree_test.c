/* glir/ir.h */
#include "support/support.h"

#include <glir/ir.h>
#include <string.h>

/* clang-format off */
static const char shaders[] =
    SHADER(vert, 430, flat out float v; void main() { gl_Position = vec4(0); v = 1.0; })
    SHADER(frag, 430, struct S { int i; vec2 f[2]; }; uniform S s = S(-7, vec2[](vec2(0), vec2(0, 2.5)));
           layout(std140) uniform B { float a; vec3 b; }; flat in float v; out vec4 color; float twice(float x);
           void main() { color = twice(v) + s.f[1].yxyy + gl_FragCoord + b.x; })
    SHADER(frag, 430, float twice(float x) { return x * 2.0; });
/* clang-format on */

static const glir_result *result;

static const glir_node *
fragment_tree(void)
{
    glir_program *program = program_from(shaders);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    result = link_well(program);
    return glir_result_tree(result, GLIR_STAGE_FRAGMENT);
}

struct search {
    glir_kind kind;
    const char *name;
    const glir_node *found;
};

static glir_visit
look(void *user, const glir_node *node)
{
    struct search *search = user;
    search->found = node;
    return glir_node_kind(node) == search->kind && strcmp(glir_node_name(node), search->name) == 0
               ? GLIR_VISIT_STOP
               : GLIR_VISIT_CONTINUE;
}

static const glir_node *
first(const glir_node *root, glir_kind kind, const char *name)
{
    struct search search = {kind, name, NULL};
    assert_false(glir_walk(root, look, NULL, &search));
    return search.found;
}

static glir_visit
enter(void *user, const glir_node *node)
{
    text_format(user, "(%s", glir_node_name(node));
    return glir_node_kind(node) == GLIR_KIND_VARIABLE ? GLIR_VISIT_CONTINUE_WITH_PARENT
                                                      : GLIR_VISIT_CONTINUE;
}

static glir_visit
leave(void *user, const glir_node *node UNUSED)
{
    text_format(user, ")");
    return GLIR_VISIT_CONTINUE;
}

TEST(the_walk_enters_and_leaves_in_order)
{
    const glir_node *twice = glir_node_declaration(first(fragment_tree(), GLIR_KIND_CALL, ""));
    struct text trace = {.arena = &bench->arena};
    assert_true(glir_walk(twice, enter, leave, &trace));
    assert_string_equal(text_string(&trace), "(twice(x((mul()())))");

    const glir_node *product = glir_node_child(glir_node_child(twice, "body"), "value");
    const glir_node *parameter = glir_node_child(twice, "parameters");
    assert_ptr_equal(glir_node_declaration(glir_node_child(product, "operands[0]")), parameter);
    assert_string_equal(glir_node_mode(parameter), "in");
    assert_null(glir_node_next(parameter));
    assert_null(glir_node_child(product, "operands[2]"));
    assert_null(glir_node_child(product, "body"));
}

TEST(variables_tell_what_the_linker_gave_them)
{
    const glir_node *tree = fragment_tree(), *v = first(tree, GLIR_KIND_VARIABLE, "v");
    assert_string_equal(glir_node_mode(v), "input");
    assert_int_equal(glir_node_qualifier(v, "location"), 0);
    assert_int_equal(glir_node_qualifier(v, "flat"), 1);
    assert_int_equal(glir_node_qualifier(v, "binding"), -1);
    const glir_node *position = first(tree, GLIR_KIND_VARIABLE, "gl_FragCoord");
    assert_string_equal(glir_node_system_value(position), "frag_coord");
    assert_int_not_equal(glir_node_number(position), glir_node_number(v));
    const glir_type *block = glir_node_type(first(tree, GLIR_KIND_VARIABLE, ""));
    assert_int_equal(glir_type_member_qualifier(block, 1, "offset"), 16);
}

TEST(types_and_constants_are_taken_apart)
{
    const glir_node *tree = fragment_tree();
    const glir_node *value = glir_node_child(first(tree, GLIR_KIND_VARIABLE, "s"), "initializer");
    const glir_type *type = glir_node_type(value), *array = glir_type_part(type, 1);
    assert_int_equal(glir_type_base(type), GLIR_BASE_STRUCT);
    assert_int_equal(glir_type_scalars(type), 5);
    assert_string_equal(glir_type_member_name(type, 1), "f");
    assert_int_equal(glir_type_part_count(array), 2);
    assert_string_equal(glir_type_name(glir_type_part(array, 0)), "vec2");
    assert_null(glir_type_part(type, 2));
    assert_int_equal(glir_node_integer(value, 0), -7);
    assert_float_equal(glir_node_real(value, 4), 2.5, 0);
    assert_int_equal(glir_node_integer(value, 4), 0);

    const glir_node *swizzle = first(tree, GLIR_KIND_SWIZZLE, "");
    assert_int_equal(glir_node_selection(swizzle, 0), 1);
    assert_int_equal(glir_node_selection(swizzle, 1), 0);
    assert_int_equal(glir_node_selection(swizzle, 4), -1);
}

TEST(a_tree_outlives_its_objects_and_later_compiles)
{
    char source[] = "#version 450\nvoid main() {\n  discard;\n}";
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    glir_result *object =
        glir_compile(bench->context, GLIR_STAGE_AUTO, "a.frag", source, strlen(source));
    glir_program *program = glir_program_create(bench->context);
    assert_true(glir_program_attach(program, object));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    const glir_result *kept = link_well(program);
    glir_program_destroy(program);
    glir_result_destroy(object);
    memset(source, 0, sizeof source);
    fragment_tree();

    const glir_node *function =
        first(glir_result_tree(kept, GLIR_STAGE_FRAGMENT), GLIR_KIND_FUNCTION, "main");
    unsigned line, column;
    assert_string_equal(glir_node_place(kept, glir_node_child(function, "body"), &line, &column),
                        "a.frag");
    assert_int_equal(line, 3);
    assert_int_equal(column, 3);
    assert_null(glir_result_tree(kept, GLIR_STAGE_VERTEX));
}

TEST(an_intrinsics_operands_are_a_list_and_also_numbered)
{
    glir_program *program = program_from(SHADER(comp, 430, layout(local_size_x = 1) in; shared uint n; void main() { atomicCompSwap(n, 5u, 6u); }));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    const glir_node *swap = first(glir_result_tree(link_well(program), GLIR_STAGE_COMPUTE),
                                  GLIR_KIND_INTRINSIC, "atomic_compare_swap");
    assert_ptr_equal(glir_node_next(glir_node_child(swap, "operands")),
                     glir_node_child(swap, "operands[1]"));
    assert_int_equal(glir_node_integer(glir_node_child(swap, "operands[2]"), 0), 6);
    assert_null(glir_node_child(swap, "operands[3]"));
}

TEST(other_results_have_no_tree)
{
    assert_null(
        glir_result_tree(compile_well(GLIR_STAGE_VERTEX, GLSL(void main(){})), GLIR_STAGE_VERTEX));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    assert_non_null(
        glir_result_tree(compile_well(GLIR_STAGE_VERTEX, GLSL(void main(){})), GLIR_STAGE_VERTEX));
    assert_null(glir_result_tree(compile(GLIR_STAGE_VERTEX, GLSL(oops)), GLIR_STAGE_VERTEX));
    assert_null(glir_result_tree(NULL, GLIR_STAGE_VERTEX));
}

RUN_TESTS(FOR_GL(an_intrinsics_operands_are_a_list_and_also_numbered),
          FOR_GL(the_walk_enters_and_leaves_in_order),
          FOR_GL(variables_tell_what_the_linker_gave_them),
          FOR_GL(types_and_constants_are_taken_apart),
          FOR_GL(a_tree_outlives_its_objects_and_later_compiles), WITH(other_results_have_no_tree))
