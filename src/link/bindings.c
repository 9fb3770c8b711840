#include "link/link.h"

/* What a map entry says about a descriptor set. Resources may share a binding on purpose. */
enum { NEXT_FREE, IS_TAKEN /* plus the binding */ };

static union map_value *
fact(struct map *facts, const ir_variable *variable, uint64_t which)
{
    return map_at(facts, facts, (uint64_t)variable->qualifiers.layout[IR_LAYOUT_SET] << 33 | which);
}

static bool
is_resource(const ir_variable *variable)
{
    return variable->mode == IR_MODE_UNIFORM || variable->mode == IR_MODE_BUFFER;
}

static void
choose_binding(struct map *facts, ir_variable *variable)
{
    uint64_t binding = fact(facts, variable, NEXT_FREE)->number;
    while (fact(facts, variable, IS_TAKEN + binding)->number)
        binding++;
    fact(facts, variable, NEXT_FREE)->number = binding + 1;
    ir_set_layout(&variable->qualifiers, IR_LAYOUT_BINDING, (uint32_t)binding);
}

void
link_assign_bindings(ir_shader *shader, bool is_automatic, struct diagnostics *diagnostics)
{
    struct map facts = {.arena = shader->arena};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (is_automatic && is_resource(variable) &&
            ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING))
            fact(&facts, variable,
                 IS_TAKEN + (uint64_t)variable->qualifiers.layout[IR_LAYOUT_BINDING])
                ->number = true;
    }
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (!is_resource(variable) || ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING))
            continue;
        if (is_automatic)
            choose_binding(&facts, variable);
        else
            report_error(
                diagnostics, variable->base.place,
                "'%s' needs layout(binding = ...) for Vulkan; -fauto-bind-uniforms picks one",
                link_name_of(variable));
    }
}
