/* The text. Parameters are declared as the instructions come to need them. */
#include "arb/stage.h"
#include "util/decimal.h"

RARE_FILE

/* How many of the latest vectors of constants are searched for room. */
enum { SEARCHED_CONSTANTS = 256, UNUSED_COMPONENT = ARB_WIDTH };

static const char letters[] = "xyzw";

struct printer {
    struct arb_stage *stage;
    const arb_graph *graph;
    struct text declarations, code;
    VECTOR(arb_vector) constants;
    uint32_t named; /* parameters and arrays of them */
    bool has_address, has_shadow;
};

static void
print_literal(struct text *text, const arb_graph *graph, arb_vector vector)
{
    for (unsigned i = 0; i < ARB_WIDTH; i++) {
        text_add(text, i ? ", " : "{");
        decimal_write(text, i < vector.count ? (float)arb_number_of(graph, vector.lanes[i]) : 0,
                      false);
    }
    text_add(text, "}");
}

/* ---- Parameters */

static unsigned
position_in(arb_vector vector, arb_lane lane)
{
    unsigned position = 0;
    while (position < vector.count && vector.lanes[position] != lane)
        position++;
    return position;
}

/* False if there is no room for those that it lacks. */
static bool
take_in(arb_vector *vector, arb_vector wanted)
{
    for (unsigned i = 0; i < wanted.count; i++) {
        if (!wanted.lanes[i] || position_in(*vector, wanted.lanes[i]) < vector->count)
            continue;
        if (vector->count == ARB_WIDTH)
            return false;
        vector->lanes[vector->count++] = wanted.lanes[i];
    }
    return true;
}

/* The vector that has to grow the least to hold the constants, or else their negations. */
static uint32_t
pool_constants(struct printer *printer, arb_vector *wanted, bool *is_negated)
{
    uint32_t count = printer->constants.count, best = count;
    unsigned least = ARB_WIDTH + 1;
    arb_vector reversed = *wanted;
    for (unsigned i = 0; i < reversed.count; i++)
        reversed.lanes[i] = reversed.lanes[i] ? arb_negate(reversed.lanes[i]) : ARB_UNDEFINED;
    *is_negated = false;
    for (uint32_t i = 2 * (count - MIN(count, SEARCHED_CONSTANTS)); least && i < 2 * count; i++) {
        arb_vector grown = printer->constants.items[i / 2];
        if (take_in(&grown, i % 2 ? reversed : *wanted) &&
            grown.count - printer->constants.items[i / 2].count < least) {
            least = grown.count - printer->constants.items[i / 2].count;
            best = i / 2;
            *is_negated = i % 2;
        }
    }
    if (best == count)
        VECTOR_PUSH(printer->stage->arena, &printer->constants, (arb_vector){0});
    *wanted = *is_negated ? reversed : *wanted;
    take_in(&printer->constants.items[best], *wanted);
    return best;
}

static const char *
declare(struct printer *printer, uint32_t count)
{
    const char *name = arena_format(printer->stage->arena, "p%u", printer->named++);
    printer->stage->counts.of[ARB_COUNT_PARAMETERS] += count;
    text_format(&printer->declarations, "PARAM %s", name);
    return name;
}

static void
declare_table(struct printer *printer, struct arb_table *table)
{
    struct text *text = &printer->declarations;
    table->name = declare(printer, table->count);
    text_format(text, "[%u] = {", table->count);
    for (uint32_t row = 0; table->literals && row < table->count; row++) {
        text_add(text, row ? ",\n    " : "\n    ");
        print_literal(text, printer->graph, table->literals[row]);
    }
    if (!table->literals)
        text_add(text, arb_span(text->arena, "program.local", table->first_local, table->count));
    text_add(text, "};\n");
}

static void
print_source(struct printer *printer, const arb_recipe *read)
{
    struct arb_source *source = &printer->stage->sources.items[read->source];
    struct arb_table *table = source->table;
    if (table && (table->is_indexed || table->literals)) {
        if (!table->name)
            declare_table(printer, table);
        text_format(&printer->code, "%s[%s%u]", table->name,
                    read->opcode == ARB_INDEXED ? "a.x + " : "", read->source - table->first);
        return;
    }
    if (source->is_parameter && !source->name) {
        source->name = declare(printer, 1);
        text_format(&printer->declarations, " = %s;\n",
                    table ? arb_span(printer->stage->arena, "program.local",
                                     table->first_local + read->source - table->first, 1)
                          : source->binding);
    }
    text_add(&printer->code, source->is_parameter ? source->name : source->binding);
}

/* ---- Operands */

/* Of a lane that is no constant. */
static void
print_register(struct printer *printer, arb_lane lane)
{
    if (arb_is_computed(printer->graph, lane))
        text_format(&printer->code, "r%u", arb_group_of(printer->stage, lane)->temporary);
    else
        print_source(printer, &arb_value_of(printer->graph, lane)->recipe);
}

static unsigned
component_of(const struct printer *printer, arb_lane lane)
{
    return arb_is_computed(printer->graph, lane)
               ? arb_home_of(printer->stage, lane)->component
               : arb_value_of(printer->graph, lane)->recipe.component;
}

static void
print_swizzle(struct text *text, const unsigned components[ARB_WIDTH])
{
    bool is_identity = true, is_scalar = true;
    unsigned any = UNUSED_COMPONENT;
    for (unsigned i = 0; i < ARB_WIDTH; i++) {
        if (components[i] == UNUSED_COMPONENT)
            continue;
        is_identity &= components[i] == i;
        is_scalar &= any == UNUSED_COMPONENT || any == components[i];
        any = components[i];
    }
    if (is_identity && !is_scalar)
        return;
    text_add(text, ".");
    for (unsigned i = 0; i < (is_scalar ? 1 : ARB_WIDTH); i++)
        text_append(text,
                    &letters[is_scalar || components[i] == UNUSED_COMPONENT ? any : components[i]],
                    1);
}

/* `first` is any of its lanes that is used. */
static void
print_operand(struct printer *printer, arb_vector vector, arb_lane first)
{
    unsigned components[ARB_WIDTH];
    bool is_constant = arb_is_constant(printer->graph, first), is_negated = arb_is_negated(first);
    uint32_t pooled = is_constant ? pool_constants(printer, &vector, &is_negated) : 0;
    for (unsigned i = 0; i < ARB_WIDTH; i++)
        components[i] = !vector.lanes[i] ? UNUSED_COMPONENT
                        : is_constant
                            ? position_in(printer->constants.items[pooled], vector.lanes[i])
                            : component_of(printer, vector.lanes[i]);
    text_add(&printer->code, is_negated ? "-" : "");
    if (is_constant)
        text_format(&printer->code, "c%u", pooled);
    else
        print_register(printer, first);
    print_swizzle(&printer->code, components);
}

static void
print_extended_swizzle(struct printer *printer, arb_vector vector, arb_lane first)
{
    print_register(printer, first);
    for (unsigned i = 0; i < ARB_WIDTH; i++) {
        arb_lane lane = vector.lanes[i];
        text_format(&printer->code, ", %s%c", arb_is_negated(lane) ? "-" : "",
                    arb_is_constant(printer->graph, lane) ? "01"[lane >= ARB_ONE]
                                                          : letters[component_of(printer, lane)]);
    }
}

/* ---- Instructions */

static unsigned
written_component(const struct printer *printer, const struct arb_instruction *instruction,
                  unsigned index)
{
    return instruction->output ? instruction->components[index]
                               : component_of(printer, instruction->results.lanes[index]);
}

static void
print_result(struct printer *printer, const struct arb_instruction *instruction)
{
    unsigned mask = 0;
    for (unsigned i = 0; i < instruction->results.count; i++)
        mask |= BIT(written_component(printer, instruction, i));
    if (instruction->output)
        text_add(&printer->code, instruction->output->binding);
    else
        print_register(printer, instruction->results.lanes[0]);
    for (unsigned i = 0; instruction->results.count < ARB_WIDTH && i < ARB_WIDTH; i++) {
        if (mask & BIT(i))
            text_format(&printer->code, "%s%c", mask & (BIT(i) - 1) ? "" : ".", letters[i]);
    }
    text_add(&printer->code, ", ");
}

static void
print_sampler(struct printer *printer, const struct arb_sampler *sampler)
{
    static const char targets[][5] = {[IR_DIM_1D] = "1D",
                                      [IR_DIM_2D] = "2D",
                                      [IR_DIM_3D] = "3D",
                                      [IR_DIM_CUBE] = "CUBE",
                                      [IR_DIM_RECT] = "RECT"};
    printer->has_shadow |= sampler->type->is_shadow;
    text_format(&printer->code, ", texture[%u], %s%s", sampler->unit,
                sampler->type->is_shadow ? "SHADOW" : "", targets[sampler->type->dimension]);
}

static void
print_instruction(struct printer *printer, const struct arb_instruction *instruction)
{
    const arb_opcode_info *info = &arb_opcode_infos[instruction->opcode];
    text_format(&printer->code, "%s%s %s", info->name, instruction->saturates ? "_SAT" : "",
                instruction->opcode == ARB_ARL ? "a.x, " : "");
    printer->has_address |= instruction->opcode == ARB_ARL;
    if (instruction->results.count)
        print_result(printer, instruction);
    for (unsigned i = 0; i < info->operand_count; i++) {
        const arb_vector *operand = &instruction->operands[i];
        arb_vector placed = {ARB_WIDTH, {0}};
        for (unsigned lane = 0; lane < operand->count; lane++)
            placed
                .lanes[info->shape == ARB_SHAPE_EACH ? written_component(printer, instruction, lane)
                                                     : lane] = operand->lanes[lane];
        text_add(&printer->code, i ? ", " : "");
        (instruction->opcode == ARB_SWZ ? print_extended_swizzle
                                        : print_operand)(printer, placed, operand->lanes[0]);
    }
    if (arb_is_texture_instruction(instruction->opcode) && instruction->opcode != ARB_KIL)
        print_sampler(printer, &printer->stage->samplers.items[instruction->sampler]);
    text_add(&printer->code, ";\n");
}

static void
declare_the_rest(struct printer *printer)
{
    enum { ON_A_LINE = 16 };
    struct text *text = &printer->declarations;
    uint32_t temporaries = printer->stage->counts.of[ARB_COUNT_TEMPORARIES];
    for (uint32_t i = 0; i < printer->constants.count; i++) {
        text_format(text, "PARAM c%u = ", i);
        print_literal(text, printer->graph, printer->constants.items[i]);
        text_add(text, ";\n");
    }
    printer->stage->counts.of[ARB_COUNT_PARAMETERS] += printer->constants.count;
    for (uint32_t i = 0; i < temporaries; i++)
        text_format(text, "%s r%u%s", i % ON_A_LINE ? "," : "TEMP", i,
                    (i + 1) % ON_A_LINE && i + 1 < temporaries ? "" : ";\n");
    text_add(text, printer->has_address ? "ADDRESS a;\n" : "");
}

void
arb_print(struct arb_stage *stage, struct text *text)
{
    struct printer printer = {.stage = stage,
                              .graph = &stage->graph,
                              .declarations = {.arena = stage->arena},
                              .code = {.arena = stage->arena}};
    for (uint32_t i = 0; i < stage->instructions.count; i++)
        print_instruction(&printer, &stage->instructions.items[i]);
    declare_the_rest(&printer);

    text_format(text, "!!ARB%cp1.0\n#", stage->graph.is_fragment ? 'f' : 'v');
    for (unsigned i = 0; i < (stage->graph.is_fragment ? ARB_COUNT_END : ARB_COUNT_INDIRECTIONS);
         i++)
        text_format(text, "%s %s: %u", i ? "," : "", arb_count_name(i), stage->counts.of[i]);
    text_format(text, "\n%s%s%s%s%sEND\n", text_string(&stage->legend),
                text_string(&stage->options),
                printer.has_shadow ? "OPTION ARB_fragment_program_shadow;\n" : "",
                text_string(&printer.declarations), text_string(&printer.code));
}
