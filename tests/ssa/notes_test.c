/* What a debugger is told of the variables in optimised code. */
#include "support/debug_reader.h"
#include "support/random_shader.h"

static const struct module *
optimized(glir_debug_info level, const char *source)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, (int)level);
    return read_module(compile_well(GLIR_STAGE_COMPUTE, source), GLIR_STAGE_AUTO);
}

/* Its first line is line 1. */
static const struct module *
module_of(const char *code)
{
    return optimized(
        GLIR_DEBUG_INFO_VARIABLES,
        arena_format(&bench->arena,
                     "#version 450\nstruct S { int a; ivec2 v; };\n"
                     "layout(binding = 0) buffer B { int n, m; int seen[]; };\n#line 1\n%s",
                     code));
}

static void
assert_steps(const char *code, const char *steps)
{
    assert_string_equal(steps_in(module_of(code)), steps);
}

TEST(a_variable_has_each_value_that_is_still_worked_out)
{
    assert_steps("void main() {\nint x = 4;\nm = n + x;\nx = n * 3;\nm += x;\nx = n * 5;\nm++;\n}",
                 "1; 2; x=4; 3; 4; x=@4; 5; 6; x=?; 7; 8; ");
}

TEST(a_value_that_only_other_notes_follow_is_given_too)
{
    assert_steps("void main() {\nint a = n, b = m * 2;\nb = a;\nint t = b;\nb = 7;\nm = t + b;\n}",
                 "1; 2; a=@2; 3; b=@2; 4; t=@2; 5; b=7; 6; 7; ");
}

TEST(where_ways_meet_there_is_no_stop_until_all_is_said)
{
    const struct module *module = module_of(
        "void main() {\nint x = n, last = 0;\nwhile (x < m) { last = x; x += 3; }\nn = last;\n}");
    unsigned count = 0;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->debug_op == DEBUG(Value) && module->by_id[own->operands[1]]->op == SpvOpPhi) {
            count += !own->line;
            assert_true(!own->line || number_at(module, own->line, 3) > 10); /* that of last = x */
        }
    }
    assert_int_equal(count, 5); /* both at the head and after the loop, and last between rounds */
}

TEST(one_that_stays_in_memory_is_declared)
{
    assert_steps("void main() {\nint t[2];\nt[0] = 1; t[1] = m;\nn = t[n];\n}",
                 "1; 2; t in memory; 3; 4; 5; ");
}

TEST(memory_that_has_lost_a_store_is_not_shown)
{
    assert_steps("void main() {\nint t[2];\nt[0] = 1;\nm = t[0];\nt[0] = 2;\nn = t[n];\n}",
                 "1; 3; t[0]=1; 4; 5; t[0]=2; 6; 7; ");
}

TEST(the_parts_of_an_aggregate_or_a_vector_have_their_own_values)
{
    assert_steps("void main() {\nS s = S(1, ivec2(n, 3));\ns.v.y = m * 2;\nm = s.v.x;\n}",
                 "1; 2; s[0]=1; s[1][0]=@2; s[1][1]=3; 3; s[1]=?; s[1][0]=@2; 4; 5; ");
}

TEST(a_whole_that_is_live_stands_for_its_parts)
{
    assert_steps("shared S t;\nvoid main() {\nS s = t;\nbarrier(); t = s; barrier(); n = t.a;\n}",
                 "2; 3; s=@3; 4; 5; ");
}

TEST(the_other_arm_starts_from_the_old_value)
{
    assert_steps(
        "void main() {\nint x = 1;\nif (n > 0) {\nx = 2;\nm = 5;\n} else\nm = 6;\nn = x;\n}",
        "1; 2; x=1; 3; 4; x=2; 5; x=1; 7; x=phi; 8; 9; ");
}

TEST(a_branch_that_becomes_a_select_says_nothing_until_then)
{
    assert_steps("void main() {\nint x = 1;\nif (n > 0)\nx = 2;\nelse\nx = 3;\nn = x;\n}",
                 "1; 2; x=1; 3; x=1; x=@3; 7; 8; ");
}

TEST(an_arm_that_is_left_out_takes_its_notes_along)
{
    assert_steps("void main() {\nint x = 1;\nif (n > 0)\nx = 2;\nelse\nm = 3;\nn = x;\n}",
                 "1; 2; x=1; 3; x=1; 6; x=phi; 7; 8; ");
}

TEST(after_a_dead_loop_its_variables_are_not_known)
{
    assert_steps("void main() {\nint x = 1;\nm = 2;\nwhile (x < n)\nx *= 2;\nn = 3;\n}",
                 "1; 2; x=1; 3; x=?; 6; 7; ");
}

TEST(each_round_of_an_unrolled_loop_has_its_counter)
{
    assert_steps("void main() {\nfor (int i = 0; i < 2; i++)\nseen[i] = 7;\n}",
                 "1; 2; i=0; 3; 2; i=1; 3; 2; i=2; i=2; 4; ");
}

TEST(a_failed_attempt_to_unroll_leaves_no_notes)
{
    assert_steps("void main() {\nfor (int i = 0; i < 99; i++)\nseen[i] = 7;\n}",
                 "1; 2; i=0; i=phi; 3; 2; i=@2; i=phi; 4; ");
}

TEST(inlined_code_says_which_calls_led_to_it)
{
    const struct module *module =
        module_of("void twice(inout int v) {\nv *= 2; }\n"
                  "int outer(int w) { {\ntwice(w); }\nreturn w - m; }\n"
                  "void main() {\nint x = outer(n);\ntwice(x);\nn = x; }");
    struct text scopes = {.arena = &bench->arena};
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->op == SpvOpIMul || own->op == SpvOpISub || own->op == SpvOpStore)
            text_format(&scopes, "%s; ", scope_of(module, own));
    }
    assert_string_equal(text_string(&scopes), "twice in outer{3}:4 in main:7; outer in main:7; "
                                              "twice in main:8; main; ");
    assert_string_equal(steps_in(module), "6; 7; 3; w=@7; 1; v=@7; 2; v=@2; 4; w=@2; 5; 7; x=@5; "
                                          "1; v=@5; 2; v=@2; 8; x=@2; 9; ");
}

TEST(past_the_budget_no_value_is_given)
{
    struct text code = {.arena = &bench->arena};
    text_format(&code, "void main() { int x = 1, t[200], u[200];");
    for (unsigned i = 0; i < 2000; i++)
        text_format(&code, "t = u;");
    text_format(&code, "m = t[3]; x = 2; }");
    assert_parts(steps_in(module_of(text_string(&code))), "u in memory|!x=1");
}

/* ---- Random programs */

static void
assert_same_code(uint64_t seed)
{
    const char *source = random_shader(&bench->arena, seed);
    assert_string_equal(code_of_module(optimized(GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE, source)),
                        code_of_module(optimized(GLIR_DEBUG_INFO_NONE, source)));
}

TEST(the_code_is_the_same_as_without_them)
{
    for_each_seed(30, assert_same_code);
}

/*
 * Statements on a, b and c. Only a is ever looked at, by a probe that stores it. In a form, $ is a
 * variable, ! a jump, S more statements, and L those of a loop.
 */
static void
add_statements(struct text *out, uint64_t *random, unsigned depth, bool is_in_loop)
{
    static const char *const forms[] = {
        "$ = $ + 1;", "$ = 3;", "a = b * c;", "$ = seen[$];", "seen[0] = a;", "seen[0] = a;",
        "change($);", "if ($ > n) !",
        /* The rest nest. */
        "if ($ > n) { S }", "if ($ > n) { S } else { S }", "{ S }", "do { L } while (false);",
        "for (int i = 0; i < 2; i++) { L }", "for (int i = 0; i < n; i++) { L }",
        "switch ($) { case 0: $ = 5; S case 1: S break; default: S break; }"};
    enum { FLAT_FORMS = 8 };
    for (uint64_t left = 1 + next_random(random) % 4; left > 0; left--) {
        const char *form = forms[next_random(random) % (depth ? COUNT_OF(forms) : FLAT_FORMS)];
        for (const char *at = form; *at; at++) {
            uint64_t bits = next_random(random);
            if (*at == 'S' || *at == 'L')
                add_statements(out, random, depth - 1, is_in_loop || *at == 'L');
            else if (*at == '!')
                text_format(out, "%s;", !is_in_loop ? "return" : bits % 2 ? "break" : "continue");
            else
                text_format(out, "%c", *at == '$' ? "aabc"[bits % 4] : *at);
        }
        text_format(out, "\n");
    }
}

enum { NOT_REACHED, NO_VALUE = INT32_MAX - 1, IN_CONFLICT };

static bool
is_note_on_a(const struct module *module, const struct instruction *own)
{
    return own->debug_op == DEBUG(Value) &&
           string_equals(string_at(module, module->by_id[own->operands[0]], 0), "a");
}

/* Takes what is known of a on to each block that the instruction may go to. */
static bool
pass_on(const struct instruction *jump, uint32_t value, uint32_t *at_label)
{
    bool has_changed = false;
    for (uint32_t i = jump->op != SpvOpBranch; i < jump->count;
         i += 1 + (jump->op == SpvOpSwitch)) {
        uint32_t *own = &at_label[jump->operands[i]],
                 met = *own == NOT_REACHED || *own == value ? value : IN_CONFLICT;
        has_changed |= met != *own;
        *own = met;
    }
    return has_changed;
}

static unsigned probes_seen;

/* By every way that a run can take, and by the order of the text. Returns whether to go again. */
static bool
check_probes(const struct module *module, uint32_t *at_label)
{
    uint32_t in_run = NO_VALUE, in_text = NO_VALUE;
    bool has_changed = false, is_entry = true;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const struct instruction *own = &module->instructions.items[i];
        if (own->op == SpvOpLabel && !is_entry)
            in_run = at_label[own->id];
        is_entry &= own->op != SpvOpLabel;
        if (in_run == NOT_REACHED)
            continue;
        if (is_note_on_a(module, own))
            in_run = in_text = own->operands[1];
        if (own->op == SpvOpBranch || own->op == SpvOpBranchConditional || own->op == SpvOpSwitch)
            has_changed |= pass_on(own, in_run, at_label);
        if (own->op == SpvOpStore) {
            assert_int_equal(in_run, own->operands[1]);
            assert_int_equal(in_text, own->operands[1]);
            probes_seen++;
        }
    }
    return has_changed;
}

static void
assert_notes_hold(uint64_t seed)
{
    struct text code = {.arena = &bench->arena};
    text_format(&code, "void change(inout int v) { for (; v < m; v++) if (v == n) return; }\n"
                       "void main() { int a = n, b = m, c = 1;\n");
    add_statements(&code, &seed, 3, false);
    text_format(&code, "seen[0] = a; }");
    const struct module *module = module_of(text_string(&code));
    uint32_t *at_label = ARENA_ARRAY(&bench->arena, uint32_t, module->id_bound);
    while (check_probes(module, at_label))
        ;
}

TEST(wherever_a_variable_is_read_the_last_note_has_its_value)
{
    for_each_seed(100, assert_notes_hold);
    assert_true(probes_seen > 0);
}

RUN_TESTS(WITH(a_variable_has_each_value_that_is_still_worked_out),
          WITH(a_value_that_only_other_notes_follow_is_given_too),
          WITH(where_ways_meet_there_is_no_stop_until_all_is_said),
          WITH(one_that_stays_in_memory_is_declared),
          WITH(memory_that_has_lost_a_store_is_not_shown),
          WITH(the_parts_of_an_aggregate_or_a_vector_have_their_own_values),
          WITH(a_whole_that_is_live_stands_for_its_parts),
          WITH(the_other_arm_starts_from_the_old_value),
          WITH(a_branch_that_becomes_a_select_says_nothing_until_then),
          WITH(an_arm_that_is_left_out_takes_its_notes_along),
          WITH(after_a_dead_loop_its_variables_are_not_known),
          WITH(each_round_of_an_unrolled_loop_has_its_counter),
          WITH(a_failed_attempt_to_unroll_leaves_no_notes),
          WITH(inlined_code_says_which_calls_led_to_it), WITH(past_the_budget_no_value_is_given),
          WITH(the_code_is_the_same_as_without_them),
          WITH(wherever_a_variable_is_read_the_last_note_has_its_value))
