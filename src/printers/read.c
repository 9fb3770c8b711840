/* Statements and top-level forms in IR text. */
#include "printers/printers.h"
#include "printers/reader.h"

RARE_FILE

static void take_statements(struct reader *reader, struct items *items, ir_list *list);

/* Reads a `(name STATEMENT...)` that comes next, and returns whether one did. */
static bool
take_group(struct reader *reader, struct items *items, const char *name, ir_list *list)
{
    const struct sexpr *form = reader_take_form(items, name);
    if (form) {
        struct items inner = reader_open(reader, form);
        take_statements(reader, &inner, list);
    }
    return form != NULL;
}

/* (subroutine [:type] [:index=NUMBER] TYPE...), or NULL if that does not come next. */
static ir_subroutine *
take_subroutine(struct reader *reader, struct items *outer)
{
    const struct sexpr *form = reader_take_form(outer, "subroutine");
    if (!form)
        return NULL;
    struct items items = reader_open(reader, form);
    ir_subroutine *subroutine = ARENA_NEW(reader->arena, ir_subroutine);
    for (const struct sexpr *attribute; (attribute = reader_take_attribute(&items));) {
        const char *digits = reader_attribute_value(attribute, "index");
        if (!digits && !atom_is(attribute->word, ":type"))
            READER_FAIL(reader, attribute, "expected ':type' or ':index='");
        subroutine->is_type |= !digits;
        subroutine->has_index |= digits != NULL;
        subroutine->index = digits ? reader_count(reader, attribute, digits) : subroutine->index;
    }
    while (items.next)
        VECTOR_PUSH(reader->arena, &subroutine->types,
                    reader_take_word(reader, &items, "a subroutine type")->word->text);
    return subroutine;
}

/* (declare MODE TYPE NAME QUALIFIERS DIRECTIVE... [(subroutine TYPE)] [RVALUE]) */
static void *
read_variable(struct reader *reader, struct items *items)
{
    ir_mode mode;
    const struct sexpr *word = reader_take_word(reader, items, "a mode");
    READER_CHOOSE(reader, word, word->word->text, mode, 0, IR_MODE_COUNT, ir_mode_name, "a mode");
    const ir_type *type = reader_take_type(reader, items);
    ir_variable *variable = ir_variable_create(reader->shader, items->list->place, "", type, mode);
    const struct sexpr *name = reader_take_word(reader, items, "a name");
    reader_take_qualifiers(reader, items, &variable->qualifiers);
    variable->qualifiers.directives = reader_take_directives(
        reader, items, ir_mode_has(mode, MODE_GLOBAL) ? IR_OWNER_GLOBAL : IR_OWNER_OTHER);
    const ir_subroutine *subroutine = take_subroutine(reader, items);
    if (subroutine && subroutine->types.count != 1)
        READER_FAIL(reader, name, "a subroutine uniform has one type");
    variable->subroutine_type = subroutine ? subroutine->types.items[0] : NULL;
    if (items->next)
        variable->initializer = reader_take_rvalue(reader, items);
    variable->name = reader_bind(reader, name, READER_VARIABLES, variable);
    return variable;
}

/* (assign RVALUE RVALUE) */
static void *
read_assignment(struct reader *reader, struct items *items)
{
    ir_assignment *assignment = ir_assignment_new(reader->arena, items->list->place);
    assignment->target = reader_take_rvalue(reader, items);
    assignment->value = reader_take_rvalue(reader, items);
    return assignment;
}

/* (call NAME RVALUE... [(result RVALUE)]) */
static void *
read_call(struct reader *reader, struct items *items)
{
    ir_call *call = ir_call_new(reader->arena, items->list->place);
    call->callee =
        reader_look_up(reader, reader_take_word(reader, items, "a function"), READER_FUNCTIONS);
    while (items->next && !sexpr_is_form(items->next, "result"))
        ir_append(&call->arguments, reader_take_rvalue(reader, items));
    call->result = reader_take_named_rvalue(reader, items, "result");
    return call;
}

static const char *
intrinsic_name(ir_intrinsic_id id)
{
    return ir_intrinsic_infos[id].name;
}

static const ir_intrinsic_info *
read_intrinsic_name(struct reader *reader, const struct sexpr *word)
{
    ir_intrinsic_id id;
    if (!word->word)
        READER_FAIL(reader, word, "expected an intrinsic");
    READER_CHOOSE(reader, word, word->word->text, id, INTRINSIC_DECLARED + 1, INTRINSIC_COUNT,
                  intrinsic_name, "an intrinsic");
    return &ir_intrinsic_infos[id];
}

/* (intrinsic NAME RVALUE... CALL... [(result RVALUE)]), or with an INSTRUCTION for the name */
static void *
read_intrinsic(struct reader *reader, struct items *items)
{
    ir_intrinsic *intrinsic = ir_intrinsic_new(reader->arena, items->list->place);
    const struct sexpr *name = reader_take(reader, items, "an intrinsic");
    intrinsic->info = sexpr_is_form(name, "instruction") ? NULL : read_intrinsic_name(reader, name);
    while (items->next && !sexpr_is_form(items->next, "result") &&
           !sexpr_is_form(items->next, "call"))
        ir_append(&intrinsic->operands, reader_take_rvalue(reader, items));
    for (const struct sexpr *form; (form = reader_take_form(items, "call"));) {
        struct items inner = reader_open(reader, form);
        ir_append(&intrinsic->callbacks, read_call(reader, &inner));
        reader_close(reader, &inner);
    }
    intrinsic->result = reader_take_named_rvalue(reader, items, "result");
    if (!intrinsic->info)
        intrinsic->info = read_instruction(reader, name, intrinsic->result != NULL);
    return intrinsic;
}

/* (debug_print STRING RVALUE...) */
static void *
read_debug_print(struct reader *reader, struct items *items)
{
    ir_debug_print *print = ir_debug_print_new(reader->arena, items->list->place);
    print->format = reader_take_string(reader, items);
    while (items->next)
        ir_append(&print->arguments, reader_take_rvalue(reader, items));
    return print;
}

/* Returns whether the attribute is one of them. */
static bool
read_loop_count(struct reader *reader, const struct sexpr *attribute, ir_hints *hints)
{
    for (ir_loop_count count = 0; count < IR_LOOP_COUNTS; count++) {
        const char *digits = reader_attribute_value(attribute, ir_loop_count_name(count));
        if (digits) {
            hints->counts[count] = reader_count(reader, attribute, digits);
            return true;
        }
    }
    return false;
}

static ir_hints
take_hints(struct reader *reader, struct items *items)
{
    ir_hints hints = {0};
    for (const struct sexpr *attribute; (attribute = reader_take_attribute(items));) {
        unsigned bit;
        if (read_loop_count(reader, attribute, &hints))
            continue;
        READER_CHOOSE(reader, attribute, attribute->word->text + 1, bit, 0, IR_HINT_COUNT,
                      ir_hint_name, "a hint");
        hints.flags |= BIT(bit);
    }
    return hints;
}

/* (if (when HINTS [(setup STATEMENT...)] RVALUE STATEMENT...)... [(else STATEMENT...)]) */
static void *
read_if(struct reader *reader, struct items *items)
{
    ir_if *branch = ir_if_new(reader->arena, items->list->place);
    for (const struct sexpr *form; (form = reader_take_form(items, "when"));) {
        struct items inner = reader_open(reader, form);
        ir_arm *arm = ir_arm_new(reader->arena, form->place);
        arm->hints = take_hints(reader, &inner);
        take_group(reader, &inner, "setup", &arm->setup);
        arm->condition = reader_take_rvalue(reader, &inner);
        take_statements(reader, &inner, &arm->body);
        ir_append(&branch->arms, arm);
    }
    take_group(reader, items, "else", &branch->otherwise);
    return branch;
}

/* (loop HINTS (body STATEMENT...) [(continuing STATEMENT...)] [(repeat RVALUE)]) */
static void *
read_loop(struct reader *reader, struct items *items)
{
    ir_loop *loop = ir_loop_new(reader->arena, items->list->place);
    loop->hints = take_hints(reader, items);
    take_group(reader, items, "body", &loop->body);
    take_group(reader, items, "continuing", &loop->continuing);
    loop->repeat = reader_take_named_rvalue(reader, items, "repeat");
    return loop;
}

/* (case [:default] LITERAL... STATEMENT...) */
static ir_case *
read_case(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    ir_case *branch = ir_case_new(reader->arena, form->place);
    const struct sexpr *attribute = reader_take_attribute(&items);
    if (attribute && !atom_is(attribute->word, ":default"))
        READER_FAIL(reader, attribute, "expected ':default' or a label");
    branch->is_default = attribute != NULL;
    while (items.next && items.next->word)
        ir_append(&branch->labels, reader_take_rvalue(reader, &items));
    take_statements(reader, &items, &branch->body);
    return branch;
}

/* (switch HINTS RVALUE CASE...) */
static void *
read_switch(struct reader *reader, struct items *items)
{
    ir_switch *choice = ir_switch_new(reader->arena, items->list->place);
    choice->hints = take_hints(reader, items);
    choice->selector = reader_take_rvalue(reader, items);
    for (const struct sexpr *form; (form = reader_take_form(items, "case"));)
        ir_append(&choice->cases, read_case(reader, form));
    return choice;
}

/* (return [RVALUE]) */
static void *
read_return(struct reader *reader, struct items *items)
{
    ir_return *jump = ir_return_new(reader->arena, items->list->place);
    jump->value = items->next ? reader_take_rvalue(reader, items) : NULL;
    return jump;
}

/* A statement that is nothing but its kind, such as (break), needs no code of its own. */
static void *
read_bare_statement(struct reader *reader, struct items *items)
{
    const char *head = items->list->first->word->text;
    for (ir_kind kind = 0; kind < IR_KIND_COUNT; kind++) {
        const ir_kind_info *info = &ir_kind_infos[kind];
        if (info->size == sizeof(ir_instruction) && string_equals(info->name, head))
            return ir_bare_statement_new(reader->arena, kind, items->list->place);
    }
    READER_FAIL(reader, items->list, "'%s' is not a statement", head);
}

static void *
read_statement(struct reader *reader, const struct sexpr *item)
{
    static const struct {
        const char *head;
        void *(*read)(struct reader *, struct items *);
    } forms[] = {
        {"declare", read_variable},
        {"assign", read_assignment},
        {"call", read_call},
        {"intrinsic", read_intrinsic},
        {"if", read_if},
        {"loop", read_loop},
        {"switch", read_switch},
        {"return", read_return},
        {"debug_print", read_debug_print},
        {NULL, read_bare_statement},
    };
    struct items items = reader_open(reader, item);
    size_t form = 0;
    while (forms[form].head && !sexpr_is_form(item, forms[form].head))
        form++;
    void *statement = forms[form].read(reader, &items);
    reader_close(reader, &items);
    return statement;
}

static void
take_statements(struct reader *reader, struct items *items, ir_list *list)
{
    while (items->next)
        ir_append(list, read_statement(reader, reader_take(reader, items, "a statement")));
}

/* (hints HINTS) */
static uint8_t
take_function_hints(struct reader *reader, struct items *outer)
{
    const struct sexpr *form = reader_take_form(outer, "hints");
    if (!form)
        return 0;
    struct items items = reader_open(reader, form);
    ir_hints hints = take_hints(reader, &items);
    reader_close(reader, &items);
    return hints.flags;
}

/* A body that waits until every function that it may call is known. */
struct pending {
    struct items statements;
    ir_list *list;
};

/*
 * (function TYPE NAME [:PRECISION] [(hints HINTS)] DIRECTIVE... [SUBROUTINE]
 *   [(parameters DECLARE...)] [(body STATEMENT...)])
 */
static struct pending
read_function(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    ir_function *function =
        ir_function_create(reader->shader, form->place, "", reader_take_type(reader, &items));
    function->name =
        reader_bind(reader, reader_take_word(reader, &items, "a name"), READER_FUNCTIONS, function);
    ir_qualifiers qualifiers = {0};
    reader_take_qualifiers(reader, &items, &qualifiers);
    function->return_precision = qualifiers.precision;
    function->hints = take_function_hints(reader, &items);
    function->directives = reader_take_directives(reader, &items, IR_OWNER_OTHER);
    function->subroutine = take_subroutine(reader, &items);
    take_group(reader, &items, "parameters", &function->parameters);
    const struct sexpr *body = reader_take_form(&items, "body");
    reader_close(reader, &items);
    function->is_defined = body != NULL;
    ir_append(&reader->shader->functions, function);
    return (struct pending){body ? reader_open(reader, body) : (struct items){0}, &function->body};
}

/* (directives DIRECTIVE...) */
static void
read_directives(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    if (reader->shader->directives)
        READER_FAIL(reader, form, "a shader has one list of directives");
    reader->shader->directives = reader_take_directives(reader, &items, IR_OWNER_SHADER);
    reader_close(reader, &items);
}

static void
read_top_level(struct reader *reader, const struct sexpr *form)
{
    VECTOR(struct pending) bodies = {0};
    for (; form; form = form->next) {
        if (sexpr_is_form(form, "struct") || sexpr_is_form(form, "block"))
            read_struct(reader, form);
        else if (sexpr_is_form(form, "reference"))
            read_reference(reader, form);
        else if (sexpr_is_form(form, "declare"))
            ir_append(&reader->shader->globals, read_statement(reader, form));
        else if (sexpr_is_form(form, "directives"))
            read_directives(reader, form);
        else if (sexpr_is_form(form, "initializers"))
            VECTOR_PUSH(reader->arena, &bodies,
                        (struct pending){reader_open(reader, form), &reader->shader->initializers});
        else if (sexpr_is_form(form, "function"))
            VECTOR_PUSH(reader->arena, &bodies, read_function(reader, form));
        else
            READER_FAIL(reader, form, "expected a type, a declaration or a function");
    }
    for (uint32_t i = 0; i < bodies.count; i++)
        take_statements(reader, &bodies.items[i].statements, bodies.items[i].list);
}

static struct items
open_header(struct reader *reader, struct items *top, const char *head)
{
    const struct sexpr *form = reader_take_form(top, head);
    if (!form)
        READER_FAIL(reader, top->next ? top->next : top->list,
                    "expected (%s ...): IR text starts with (glir-ir VERSION) (shader STAGE)",
                    head);
    return reader_open(reader, form);
}

/* (glir-ir VERSION) */
static void
take_version(struct reader *reader, struct items *top)
{
    struct items items = open_header(reader, top, "glir-ir");
    const struct sexpr *digits = reader_take_word(reader, &items, "a version");
    uint32_t version = reader_count(reader, digits, digits->word->text);
    if (version < 1 || version > IR_TEXT_VERSION)
        READER_FAIL(reader, digits,
                    "this is IR text of version %u, but this release reads versions 1 to %d",
                    version, IR_TEXT_VERSION);
    reader_close(reader, &items);
}

static void
read_property(struct reader *reader, const struct sexpr *attribute)
{
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        const char *digits = reader_attribute_value(attribute, ir_property_name(property));
        if (digits) {
            ir_set_property(reader->shader, property,
                            *digits ? reader_count(reader, attribute, digits) : 1);
            return;
        }
    }
    READER_FAIL(reader, attribute, "'%s' is not a property", attribute->word->text);
}

/* (shader STAGE :PROPERTY=NUMBER...) */
static void
take_shader(struct reader *reader, struct items *top)
{
    struct items items = open_header(reader, top, "shader");
    const struct sexpr *word = reader_take_word(reader, &items, "a stage");
    glir_stage stage;
    READER_CHOOSE(reader, word, word->word->text, stage, GLIR_STAGE_VERTEX,
                  (glir_stage)IR_STAGE_END, ir_stage_name, "a stage");
    reader->shader = ir_shader_create(reader->arena, stage);
    reader->shader->base.place = items.list->place;
    for (const struct sexpr *attribute; (attribute = reader_take_attribute(&items));)
        read_property(reader, attribute);
    reader_close(reader, &items);
}

ir_shader *
ir_read(struct arena *arena, struct diagnostics *diagnostics, const struct source_file *file)
{
    struct reader reader = {
        arena, diagnostics, {.arena = arena}, {.arena = arena}, {.arena = arena}, NULL};
    const struct sexpr *text = sexpr_parse(&reader.atoms, diagnostics, file);
    struct items top = {text, text->first};
    take_version(&reader, &top);
    take_shader(&reader, &top);
    read_top_level(&reader, top.next);
    return reader.shader;
}
