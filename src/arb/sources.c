/* The registers that a program reads, and how types spread over them. */
#include "arb/stage.h"

RARE_FILE

uint32_t
arb_source_for(struct arb_stage *stage, const char *binding, bool is_parameter)
{
    union map_value *entry = link_entry(stage->program, &stage->sources_by_binding, binding, 0);
    if (!entry->number) {
        VECTOR_PUSH(stage->arena, &stage->sources,
                    (struct arb_source){.binding = binding, .is_parameter = is_parameter});
        entry->number = stage->sources.count;
    }
    return (uint32_t)entry->number - 1;
}

struct arb_table *
arb_add_table(struct arb_stage *stage, uint32_t count)
{
    struct arb_table *table = ARENA_NEW(stage->arena, struct arb_table);
    *table = (struct arb_table){.first = stage->sources.count, .count = count};
    while (count--)
        VECTOR_PUSH(stage->arena, &stage->sources,
                    (struct arb_source){.table = table, .is_parameter = true});
    return table;
}

unsigned
arb_row_width(const ir_type *type, uint32_t offset)
{
    while (ir_is_aggregate(type)) {
        if (ir_is_array(type)) {
            type = type->element;
            offset %= type->components;
            continue;
        }
        const ir_field *field = type->fields;
        for (; offset >= field->type->components; field++)
            offset -= field->type->components;
        type = field->type;
    }
    return MAX(type->rows, 1);
}

uint32_t
arb_row_count(const ir_type *type)
{
    if (ir_is_array(type))
        return type->length * arb_row_count(type->element);
    uint32_t count = ir_is_numeric(type) ? type->columns : 0;
    for (uint32_t i = 0; ir_is_struct(type) && i < type->length; i++)
        count += arb_row_count(type->fields[i].type);
    return count;
}

void
arb_explain(struct arb_stage *stage, const char *kind, const ir_type *type, const char *name,
            const char *where)
{
    text_format(&stage->legend, "# %s %s %s: %s\n", kind, ir_type_name(stage->arena, type), name,
                where);
}

const char *
arb_span(struct arena *arena, const char *name, uint32_t first, uint32_t count)
{
    return count == 1 ? arena_format(arena, "%s[%u]", name, first)
                      : arena_format(arena, "%s[%u..%u]", name, first, first + count - 1);
}
