/* The way of the IR from the front end to the final visitor: one straight list. */
#include "api/context.h"
#include "link/link.h"
#include "printers/printers.h"
#include "visitors/visitors.h"

static void
size_arrays(struct compilation *compilation, ir_shader *shader)
{
    link_size_arrays(shader, &compilation->diagnostics);
}

static void
check_calls(struct compilation *compilation, ir_shader *shader)
{
    link_check_calls(shader, option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_CODE,
                     &compilation->diagnostics);
}

static void
assign_locations(struct compilation *compilation, ir_shader *shader)
{
    link_assign_locations(shader, option_of(compilation, GLIR_OPTION_AUTO_LOCATIONS),
                          &compilation->diagnostics);
}

static void
assign_bindings(struct compilation *compilation, ir_shader *shader)
{
    link_assign_bindings(shader, option_of(compilation, GLIR_OPTION_AUTO_BINDINGS),
                         &compilation->diagnostics);
}

/* A `discard` that stays is OpKill, which SPIR-V 1.6 deprecates. */
static void
lower_discard(const struct compilation *compilation, ir_shader *shader)
{
    glir_discard meaning = option_of(compilation, GLIR_OPTION_DISCARD);
    if (meaning == GLIR_DISCARD_DEFAULT && compilation_spirv_version(compilation) >= 16)
        meaning = GLIR_DISCARD_TERMINATE;
    if (meaning == GLIR_DISCARD_TERMINATE)
        ir_lower_discard(shader, IR_TERMINATE);
    if (meaning == GLIR_DISCARD_DEMOTE)
        ir_lower_discard(shader, IR_DEMOTE);
}

static void
lower_intel_integer(const struct compilation *compilation, ir_shader *shader)
{
    if (option_of(compilation, GLIR_OPTION_LOWER) & GLIR_LOWER_INTEL_INTEGER)
        ir_expand_operations(shader, IR_TRAIT_INTEL);
}

static void
lower_subgroup_masks(const struct compilation *compilation, ir_shader *shader)
{
    bool computes = option_of(compilation, GLIR_OPTION_LOWER) & GLIR_LOWER_SUBGROUP_MASKS;
    ir_lower_subgroup_masks(shader, computes ? IR_MASKS_COMPUTED : IR_MASKS_32BIT);
}

static const struct pass {
    const char *name, *summary;
    /* This kind may find errors, so it runs after others too, and one run reports them all. */
    void (*check)(struct compilation *compilation, ir_shader *shader);
    /* These need a sound shader. What a lowering does depends on the options. */
    void (*lower)(const struct compilation *compilation, ir_shader *shader);
    void (*rewrite)(ir_shader *shader);
} passes[] = {
    {"read", "makes the IR, from GLSL or from IR text", .check = NULL},
    {"size-arrays", "sizes each array that has no size by the indices that are used",
     .check = size_arrays},
    {"check-calls", "finds recursion, and calls of what is never defined", .check = check_calls},
    {"assign-locations", "finds inputs and outputs that overlap, and numbers the rest",
     .check = assign_locations},
    {"assign-bindings", "numbers the resources that have no binding", .check = assign_bindings},
    /* Before the next, since what follows a discard is reached once that is a demote. */
    {"lower-discard", "makes each discard a terminate or a demote, if it is to be one",
     .lower = lower_discard},
    {"remove-unreachable", "drops the statements that control never reaches",
     .rewrite = ir_remove_unreachable},
    {"lower-intel-integer", "replaces the INTEL integer functions by plain code, if asked to",
     .lower = lower_intel_integer},
    {"lower-subgroup-masks", "gives the masks SPIR-V's form, or computes them if asked to",
     .lower = lower_subgroup_masks},
    {"propagate-precise", "marks the operations that feed a precise variable",
     .rewrite = ir_propagate_precise},
    {"split-ladders", "cuts long ladders of else-if into ones that SPIR-V can nest",
     .rewrite = ir_split_ladders},
};

const char *
glir_pass_name(size_t index)
{
    return index < COUNT_OF(passes) ? passes[index].name : NULL;
}

const char *
glir_pass_summary(size_t index)
{
    return index < COUNT_OF(passes) ? passes[index].summary : NULL;
}

bool
glir_trace_pass(glir_context *context, const char *name)
{
    uint64_t chosen = 0;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (string_equals(name, passes[i].name) || string_equals(name, "all"))
            chosen |= (uint64_t)1 << i;
    }
    context->traced_passes |= chosen;
    return chosen != 0;
}

static void
trace(struct compilation *compilation, ir_shader *shader, const struct pass *pass)
{
    bool is_graph = option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_IR_DOT;
    text_format(&compilation->trace, "%s after %s\n", is_graph ? "//" : ";", pass->name);
    (is_graph ? ir_print_dot : ir_print)(shader, &compilation->trace);
}

void
run_passes(struct compilation *compilation, ir_shader *shader)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (pass->check)
            pass->check(compilation, shader);
        if (pass->lower && !diagnostics->errors)
            pass->lower(compilation, shader);
        if (pass->rewrite && !diagnostics->errors)
            pass->rewrite(shader);
        if (GLIR_VALIDATES_IR && !diagnostics->errors && !ir_validate(shader, diagnostics))
            report_note(diagnostics, shader->base.place, "this is a fault in glir's pass '%s'",
                        pass->name);
        if (compilation->context->traced_passes >> (pass - passes) & 1 && !diagnostics->errors)
            trace(compilation, shader, pass);
    }
}
