/* What SPIR-V gets as it stands, in IR text: parametric types, directives and declared
 * instructions. */
#include "ir/parametric.h"
#include "printers/reader.h"
#include "printers/spelling.h"

RARE_FILE

static uint32_t
take_number(struct reader *reader, struct items *items)
{
    const struct sexpr *digits = reader_take_word(reader, items, "a number");
    return reader_count(reader, digits, digits->word->text);
}

static ir_argument
take_value(struct reader *reader, struct items *items)
{
    const struct sexpr *item = items->next;
    const ir_rvalue *value = reader_take_rvalue(reader, items);
    if (ir_as_dereference_variable(value))
        return (ir_argument){.variable = ir_variable_of(value)};
    if (!ir_as_constant(value) || !ir_type_in(value->type, IR_WORDS))
        READER_FAIL(reader, item, "expected a variable, or a constant of 32 bits");
    return ir_argument_for(ir_as_constant(value));
}

/* (type TYPE), (string STRING), (literal NUMBER), a constant or a variable */
static ir_argument
take_argument(struct reader *reader, struct items *outer)
{
    const struct sexpr *form = outer->next;
    if (!reader_take_form(outer, "type") && !reader_take_form(outer, "string") &&
        !reader_take_form(outer, "literal"))
        return take_value(reader, outer);
    struct items items = reader_open(reader, form);
    ir_argument argument = {0};
    if (sexpr_is_form(form, "type"))
        argument.type = reader_take_type(reader, &items);
    else if (sexpr_is_form(form, "string"))
        argument.string = reader_take_string(reader, &items);
    else
        argument.number = take_number(reader, &items);
    reader_close(reader, &items);
    return argument;
}

static const ir_argument *
take_rest(struct reader *reader, struct items *items, ir_argument first, uint32_t *count)
{
    VECTOR(ir_argument) arguments = {0};
    VECTOR_PUSH(reader->arena, &arguments, first);
    while (items->next) {
        ir_argument next = take_argument(reader, items);
        VECTOR_PUSH(reader->arena, &arguments, next);
    }
    *count = arguments.count;
    return arguments.items;
}

static const char *
constructor_name(ir_constructor_id id)
{
    return ir_type_constructors[id].name;
}

/* (CONSTRUCTOR TYPE ARGUMENT...), (spirv_type NUMBER ARGUMENT...) or (CONSTRUCTOR ARGUMENT...) */
const ir_type *
read_parametric_type(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    ir_constructor_id id;
    READER_CHOOSE(reader, form, form->first->word->text, id, 0, IR_CONSTRUCTOR_COUNT,
                  constructor_name, "a type");
    ir_argument first = ir_type_constructors[id].starts_with_type
                            ? (ir_argument){.type = reader_take_type(reader, &items)}
                        : id == IR_SPIRV_TYPE ? (ir_argument){.number = take_number(reader, &items)}
                                              : take_value(reader, &items);
    uint32_t count;
    const ir_argument *arguments = take_rest(reader, &items, first, &count);
    const char *fault = ir_arguments_fault(id, arguments, count);
    if (fault)
        READER_FAIL(reader, form, "%s: %s", constructor_name(id), fault);
    return ir_parametric_type(&reader->shader->types, &ir_type_constructors[id], arguments, count);
}

/* (extension (string STRING)) or (DIRECTIVE NUMBER ARGUMENT...), or NULL if that does not come
 * next. */
static ir_directive *
take_directive(struct reader *reader, struct items *outer, ir_owner owner)
{
    const struct sexpr *form = outer->next;
    ir_directive directive = {0};
    while (!reader_take_form(outer, ir_directive_name(directive.kind))) {
        if (++directive.kind == IR_DIRECTIVE_COUNT)
            return NULL;
    }
    struct items items = reader_open(reader, form);
    ir_argument first = directive.kind == IR_DIRECTIVE_EXTENSION
                            ? take_argument(reader, &items)
                            : (ir_argument){.number = take_number(reader, &items)};
    directive.arguments = take_rest(reader, &items, first, &directive.count);
    const char *fault = ir_directive_fault(&directive, owner);
    if (fault)
        READER_FAIL(reader, form, "%s: %s", ir_directive_name(directive.kind), fault);
    return arena_copy(reader->arena, &directive, sizeof directive);
}

ir_directive *
reader_take_directives(struct reader *reader, struct items *items, ir_owner owner)
{
    ir_directive *list = NULL;
    for (ir_directive **link = &list; (*link = take_directive(reader, items, owner));)
        link = &(*link)->next;
    return list;
}

/* (instruction OPCODE [SET] :PASSING...) */
const ir_intrinsic_info *
read_instruction(struct reader *reader, const struct sexpr *form, bool has_result)
{
    struct items items = reader_open(reader, form);
    uint32_t opcode = take_number(reader, &items);
    if (opcode > UINT16_MAX)
        READER_FAIL(reader, form, "an opcode has 16 bits");
    bool has_set = items.next && items.next->word && items.next->word->text[0] != ':';
    const char *set = has_set ? reader_take_string(reader, &items) : NULL;
    ir_passing passings[IR_MOST_ARGUMENTS];
    uint16_t count = 0;
    for (const struct sexpr *word;
         count < COUNT_OF(passings) && (word = reader_take_attribute(&items)); count++)
        READER_CHOOSE(reader, word, word->word->text + 1, passings[count], 0, IR_PASS_OUT,
                      ir_passing_name, "a way to pass an operand");
    reader_close(reader, &items);
    return ir_declare_instruction(reader->arena, set, (uint16_t)opcode, has_result, passings,
                                  count);
}
