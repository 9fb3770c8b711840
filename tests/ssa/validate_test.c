/* Each rule of the validator, on a function that was valid until one of its values was damaged. */
#include "ssa/ssa.h"
#include "support/support.h"

/* clang-format off */
static const char globals[] = IR(
    (struct S (member float a) (member int b))
    (declare input int i :location=0 :flat) (declare input float x :location=1)
    (declare input vec4 v :location=2) (declare output float f :location=0)
    (declare output vec4 color :location=1) (declare uniform sampler2D picture :binding=0)
    (declare private S s) (declare private float g 1.0)
    (declare specialization int N :constant_id=0 2) (declare specialization int M (add int N 1))
    (function float twice (parameters (declare in float p)) (body (return (add float p p)))));

/* At -O, the derivative keeps the branch from becoming a select. */
static const char branch[] = IR(
    (declare local float a) (assign a x)
    (if (when (greater bool i 0) (assign a (ddx float x))) (else (assign a (ddy float x))))
    (assign f (sin float a)));
static const char loop[] = IR(
    (declare local float a) (assign a x)
    (loop (body (if (when (greater bool a 9.0) (break))) (assign a (exp float a)))
          (continuing (demote)))
    (assign f a));
static const char choice[] = IR(
    (switch i (case 1 (assign f (sin float x)) (break)) (case 2 (demote) (assign f (cos float x)))));
static const char straight[] = IR(
    (assign f (sin float x)) (demote) (assign (field s a) (index v i))
    (assign color (construct vec4 (swizzle v zy) x (swizzle (neg vec4 v) w)))
    (assign color (texture sample vec4 (sampler picture) (coordinate (swizzle v xy))))
    (assign f (index (neg vec4 v) i)) (call twice x (result f)));
/* clang-format on */

static ssa_module *module;

static void
build(const char *statements, bool optimizes)
{
    ir_shader *shader = read_ir(arena_format(&bench->arena, "%s %s", globals, in_main(statements)));
    module = ssa_build(shader, &(ssa_options){.optimizes = optimizes}, &bench->diagnostics);
    if (!ssa_validate(module, &bench->diagnostics))
        fail_test("%s", first_message());
}

/* The first value of the kind after `id`. */
static ssa_id
next(ssa_id id, ssa_kind kind)
{
    while (++id < module->values.count) {
        if (module->values.items[id].kind == kind)
            return id;
    }
    fail_test("there is no %s", ssa_kind_infos[kind].name);
}

/* The first in a function. */
static ssa_id
first(ssa_kind kind)
{
    return next(module->prologue_end - 1, kind);
}

static ssa_value *
at(ssa_id id)
{
    return &module->values.items[id];
}

static ssa_id *
operands(ssa_id id)
{
    return module->operands.items + at(id)->first_operand;
}

static void
assert_fault(const char *message)
{
    assert_false(ssa_validate(module, &bench->diagnostics));
    assert_contains(first_message(), message);
    bench->diagnostics.list.count = bench->diagnostics.errors = 0;
}

TEST(a_definition_comes_before_its_uses_and_stays)
{
    build(straight, false);
    operands(first(SSA_OPERATION))[0] = first(SSA_OPERATION);
    assert_fault("'operation' uses a value before its definition");
    build(straight, false);
    at(first(SSA_LOAD))->kind = SSA_NONE;
    assert_fault("'operation' uses a value that was dropped");
    build(straight, false);
    operands(first(SSA_STORE))[1] = 0;
    assert_fault("'store' lacks an operand");
}

TEST(a_definition_dominates_its_uses)
{
    build(branch, true);
    operands(next(first(SSA_END_IF), SSA_STORE))[1] = next(first(SSA_IF), SSA_OPERATION);
    assert_fault("'store' uses a value whose definition does not dominate it");
    build(branch, true);
    operands(next(first(SSA_ELSE), SSA_OPERATION))[0] = next(first(SSA_IF), SSA_OPERATION);
    assert_fault("does not dominate");
    build(loop, true);
    operands(first(SSA_STORE))[1] = next(first(SSA_BREAK_IF), SSA_OPERATION);
    assert_fault("does not dominate");
    build(choice, false);
    operands(next(first(SSA_DEMOTE), SSA_STORE))[1] = first(SSA_OPERATION);
    assert_fault("does not dominate");
    build(straight, false);
    operands(first(SSA_RETURN))[0] = first(SSA_OPERATION);
    assert_fault("'return' uses a value whose definition does not dominate it");
}

TEST(what_comes_before_the_only_way_out_of_a_loop_dominates_what_follows)
{
    build(loop, false);
    operands(next(first(SSA_END_LOOP), SSA_STORE))[1] = next(first(SSA_LOOP), SSA_LOAD);
    assert_true(ssa_validate(module, &bench->diagnostics));
}

TEST(operands_are_as_their_row_says)
{
    build(straight, false);
    at(first(SSA_STORE))->operand_count = 1;
    assert_fault("'store' has the wrong number of operands");
    build(straight, false);
    operands(first(SSA_STORE))[0] = first(SSA_LOAD);
    assert_fault("'store' has an operand of the wrong kind");
    build(straight, false);
    operands(first(SSA_STORE))[1] = operands(first(SSA_STORE))[0];
    assert_fault("'store' has an operand of the wrong kind");
    build(branch, false);
    operands(first(SSA_IF))[0] = first(SSA_LOAD);
    assert_fault("'if' has an operand of the wrong kind");
    build(choice, false);
    at(first(SSA_LOAD))->type = at(operands(first(SSA_LOAD))[0])->type = ir_type_named("float");
    assert_fault("'switch' has an operand of the wrong kind");
    build(straight, false);
    at(first(SSA_LOAD))->type = NULL;
    assert_fault("'load' has no type");
    build(straight, false);
    at(first(SSA_DEMOTE))->type = &ir_void_type;
    assert_fault("'demote' should have no type");
}

static void
assert_misfit(ssa_kind kind)
{
    assert_fault(arena_format(&bench->arena, "'%s' does not fit", ssa_kind_infos[kind].name));
}

TEST(a_result_has_the_type_that_its_operands_give)
{
    static const ssa_kind kinds[] = {SSA_SPECIALIZATION, SSA_ACCESS,  SSA_LOAD,
                                     SSA_EXTRACT,        SSA_SHUFFLE, SSA_COMPONENT,
                                     SSA_CONSTRUCT,      SSA_CALL,    SSA_OPERATION};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        build(straight, false);
        at(next(0, kinds[i]))->type = ir_type_named("uvec3");
        assert_misfit(kinds[i]);
    }
    build("(assign f g)", false);
    at(first(SSA_VARIABLE))->type = ir_type_named("int");
    assert_misfit(SSA_VARIABLE);
}

TEST(operands_fit_each_other)
{
    build(straight, false);
    operands(first(SSA_STORE))[1] = next(0, SSA_SPECIALIZATION);
    assert_misfit(SSA_STORE);
    build(straight, false);
    operands(first(SSA_RETURN))[0] = next(0, SSA_SPECIALIZATION);
    assert_misfit(SSA_RETURN);
    build(straight, false);
    operands(first(SSA_CALL))[0] = operands(first(SSA_STORE))[0];
    assert_misfit(SSA_CALL);
    build(straight, false);
    operands(first(SSA_TEXTURE))[SSA_TEXTURE_SAMPLER] = first(SSA_LOAD);
    assert_misfit(SSA_TEXTURE);
    build(straight, false);
    at(first(SSA_OPERATION))->op = IR_OP_POW;
    assert_misfit(SSA_OPERATION);
    build(straight, false);
    operands(first(SSA_OPERATION))[0] = operands(first(SSA_LOAD))[0];
    assert_misfit(SSA_OPERATION);
    build(straight, false);
    at(first(SSA_CONSTRUCT))->operand_count--;
    assert_misfit(SSA_CONSTRUCT);
}

TEST(an_index_is_within_its_type)
{
    build(straight, false);
    at(first(SSA_EXTRACT))->index = 4;
    assert_misfit(SSA_EXTRACT);
    build(straight, false);
    at(first(SSA_SHUFFLE))->components[1] = 8;
    assert_misfit(SSA_SHUFFLE);
    build(straight, false);
    operands(first(SSA_ACCESS))[1] = next(0, SSA_SPECIALIZATION);
    assert_misfit(SSA_ACCESS);
    build("(assign color (construct vec4 (swizzle v xyz) x))", true);
    at(first(SSA_INSERT))->index = 4;
    assert_misfit(SSA_INSERT);
}

TEST(a_phi_matches_its_predecessors)
{
    build(branch, true);
    at(first(SSA_PHI))->operand_count = 2;
    assert_fault("'end_if' has a phi without one value for each predecessor");
    build(branch, true);
    operands(first(SSA_PHI))[1] = first(SSA_IF);
    assert_fault("has a phi that names the wrong predecessor");
    build(branch, true);
    operands(first(SSA_PHI))[1] = operands(first(SSA_PHI))[3];
    operands(first(SSA_PHI))[0] = operands(first(SSA_PHI))[2];
    assert_fault("has a phi that names the wrong predecessor");
    build(branch, true);
    operands(first(SSA_PHI))[0] = operands(first(SSA_PHI))[2];
    assert_fault("has a phi that uses a value whose definition does not dominate it");
    build(branch, true);
    at(first(SSA_PHI))->type = ir_type_named("int");
    assert_fault("has a phi of values of another type");
    build(loop, true);
    operands(first(SSA_PHI))[0] = operands(first(SSA_PHI))[2];
    assert_fault("'end_loop' has a phi that uses a value before its definition");
    build(straight, false);
    at(first(SSA_CONSTRUCT))->kind = SSA_PHI;
    assert_fault("'phi' does not stand at a join");
    build(straight, false);
    at(first(SSA_OPERATION))->kind = SSA_COPY;
    assert_fault("'copy' is left after the sweep");
}

TEST(constructs_nest_and_close)
{
    build(branch, false);
    at(first(SSA_END_IF))->kind = SSA_NONE;
    assert_fault("'if' is never closed");
    build(branch, false);
    at(first(SSA_IF))->has_else = false;
    assert_fault("'else' is not the next marker");
    build(branch, false);
    at(first(SSA_END_IF))->kind = SSA_END_LOOP;
    assert_fault("'end_loop' is not the next marker");
    build(loop, false);
    at(first(SSA_CONTINUING))->kind = SSA_NONE;
    assert_fault("'end_loop' is not the next marker");
    build("(switch i (case 1) (case 2))", false);
    at(first(SSA_CASE))->kind = SSA_NONE;
    assert_fault("'end_switch' is not the next marker");
    build(straight, false);
    at(first(SSA_DEMOTE))->kind = SSA_END_IF;
    assert_fault("'end_if' is not the next marker");
}

TEST(a_jump_has_somewhere_to_go)
{
    build(straight, false);
    at(first(SSA_DEMOTE))->kind = SSA_BREAK;
    assert_fault("'break' has no construct to leave");
    build(choice, false);
    at(first(SSA_BREAK))->kind = SSA_CONTINUE;
    assert_fault("'continue' has no construct to leave");
    build("(switch i (case 1 (if (when true (demote)))))", false);
    at(first(SSA_IF))->kind = SSA_BREAK_IF;
    assert_fault("'break_if' has no construct to leave");
    build(loop, false);
    at(first(SSA_DEMOTE))->kind = SSA_BREAK;
    assert_fault("'break' leaves the continuing of a loop");
}

TEST(nothing_stands_where_control_never_comes)
{
    build(straight, false);
    at(first(SSA_DEMOTE))->kind = SSA_DISCARD;
    assert_fault("follows a terminator");
    build(loop, false);
    at(first(SSA_BREAK_IF))->kind = SSA_NONE;
    assert_fault("'load' follows a construct that has no way out");
    build("(loop (body))", false);
    at(first(SSA_UNREACHABLE))->kind = SSA_NONE;
    assert_fault("'end_loop' is not followed by 'unreachable'");
    build(straight, false);
    at(first(SSA_DEMOTE))->kind = SSA_UNREACHABLE;
    assert_fault("'unreachable' does not follow a construct that has no way out");
}

TEST(each_value_is_in_its_place)
{
    build(straight, false);
    at(next(0, SSA_OPERATION))->kind = SSA_LOAD;
    assert_fault("'load' stands outside a function");
    build(straight, false);
    at(first(SSA_LOAD))->kind = SSA_PARAMETER;
    assert_fault("'parameter' is not among the first values of its function");
    build(straight, false);
    module->functions.items[1]->is_dropped = true;
    assert_misfit(SSA_CALL);
    module->functions.items[0]->is_dropped = true;
    assert_fault("is left in a function that was dropped");
}

RUN_TESTS(WITH(a_definition_comes_before_its_uses_and_stays), WITH(a_definition_dominates_its_uses),
          WITH(what_comes_before_the_only_way_out_of_a_loop_dominates_what_follows),
          WITH(operands_are_as_their_row_says), WITH(a_result_has_the_type_that_its_operands_give),
          WITH(operands_fit_each_other), WITH(an_index_is_within_its_type),
          WITH(a_phi_matches_its_predecessors), WITH(constructs_nest_and_close),
          WITH(a_jump_has_somewhere_to_go), WITH(nothing_stands_where_control_never_comes),
          WITH(each_value_is_in_its_place))
