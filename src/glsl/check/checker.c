/* The few things that every part of the checker does with its state. */
#include "glsl/check/checker.h"

void
enter_nesting(struct checker *checker, source_place place)
{
    if (++checker->nesting > BUDGET(checker->diagnostics, NESTING))
        report_over_budget(checker->diagnostics, place, GLIR_BUDGET_NESTING);
}

bool
take_number(struct checker *checker, const void *kind, uint64_t number)
{
    return map_at(&checker->taken, kind, number)->number++ == 0;
}

bool
require_stages(struct checker *checker, ir_stages stages, source_place place, const char *name)
{
    if (!in_stages(checker, stages))
        ERROR(checker, WRONG_STAGE, place, "'%s' is only available in %s", name,
              ir_describe_stages(checker->arena, stages));
    return in_stages(checker, stages);
}

ir_variable *
add_global(struct checker *checker, source_place place, const char *name, const ir_type *type,
           ir_mode mode)
{
    ir_variable *variable = ir_variable_create(checker->shader, place, name, type, mode);
    ir_append(&checker->shader->globals, variable);
    return variable;
}

bool
check_late_size(struct checker *checker, const void *owner, const ir_type *sized,
                source_place place)
{
    uint64_t needed = map_get(&checker->used_lengths, owner, 0).number;
    if (needed > sized->length)
        ERROR(checker, ARRAY_SIZE, place,
              "the array cannot have %u elements, since the index %u was used", sized->length,
              (unsigned)needed - 1);
    checker->has_stale_types = true;
    return needed <= sized->length;
}

void
set_property_at(struct checker *checker, ir_property property, source_place place)
{
    if (!checker->shader->has_property[property])
        checker->shader->property_places[property] = place;
    ir_set_property(checker->shader, property, 1);
}

void
report_in(struct checker *checker, enum diagnostic_code code,
          const struct ast_expression *expression, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(checker->diagnostics, GLIR_SEVERITY_ERROR, code, ast_start(expression), format,
           arguments);
    va_end(arguments);
    cover_expression(checker, expression);
}

void
cover_expression(struct checker *checker, const struct ast_expression *expression)
{
    if (!checker->diagnostics->dropped_last)
        diagnostics_extend(checker->diagnostics, ast_end(expression));
}
