/* Declaring a uniform of GL's state, or its struct, when the shader first names it. */
#include "glsl/builtins/state.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

static struct symbol *
declare_struct(struct checker *checker, const struct state_struct *row, struct atom *name,
               source_place place)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, MOST_MEMBERS);
    uint32_t count = 0;
    for (; count < MOST_MEMBERS && row->members[count].floats; count++)
        fields[count] = (ir_field){atom_of(checker->atoms, row->members[count].name)->text,
                                   ir_vector_type(IR_BASE_FLOAT, row->members[count].floats),
                                   place,
                                   {.precision = IR_PRECISION_HIGH}};

    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_TYPE);
    symbol->type = ir_struct_type(checker->arena, name->text, fields, count);
    register_fields(checker, symbol->type);
    return symbol;
}

static struct symbol *
declare_uniform(struct checker *checker, const struct state_uniform *row, struct atom *name,
                source_place place)
{
    const ir_type *type = ir_type_named(row->type);
    if (!type)
        type = find_symbol(checker, atom_of(checker->atoms, row->type), place)->type;
    if (row->length)
        type = ir_array_type(&checker->shader->types, type,
                             (uint32_t)checker->job->limits->of[row->length - 1], NULL);

    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_VARIABLE);
    symbol->variable = add_global(checker, place, name->text, type, IR_MODE_UNIFORM);
    symbol->variable->qualifiers.precision =
        ir_is_numeric(ir_without_arrays(type)) ? IR_PRECISION_HIGH : IR_PRECISION_NONE;
    return symbol;
}

struct symbol *
declare_builtin_state(struct checker *checker, struct atom *name, source_place place)
{
    const struct state_uniform *uniform = find_state_uniform(name->text);
    const struct state_struct *type = find_state_struct(name->text);
    if (!is_gl(checker) || (!uniform && !type))
        return NULL;
    if (!REQUIRE(checker, uniform ? uniform->feature : type->feature, place, "'%s'", name->text))
        return bind_builtin(checker, name, SYMBOL_ERROR);
    return uniform ? declare_uniform(checker, uniform, name, place)
                   : declare_struct(checker, type, name, place);
}
