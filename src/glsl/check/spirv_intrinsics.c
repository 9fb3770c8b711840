/*
 * GL_EXT_spirv_intrinsics. Each of its keywords has a list in parentheses: first the named
 * arguments, then the others. glir checks their form; that they make sense is up to spirv-val.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/parametric.h"
#include "glsl/check/scope.h"
#include "glsl/pp/literal.h"
#include "ir/directive.h"

RARE_FILE

/* ---- Single arguments. Each of these returns false after an error. */

static bool
take_string(struct checker *checker, const struct ast_expression *source, ir_argument *out)
{
    if (source->kind != AST_STRING) {
        ERROR_IN(checker, SPIRV_INTRINSIC, source, "expected a string in quotes");
        return false;
    }
    *out = (ir_argument){
        .string = literal_read_string(checker->arena, source->atom->text, source->atom->length)};
    if (!out->string)
        ERROR(checker, INVALID_LITERAL, source->node.place,
              "a backslash in this string starts no escape sequence");
    return out->string != NULL;
}

static bool
take_number_of(struct checker *checker, struct ast_expression *source, ir_argument *out)
{
    const ir_rvalue *value = check_integer_constant(checker, source, false, "a number of SPIR-V");
    *out = (ir_argument){.number = (uint32_t)ir_as_constant(value)->values[0].u};
    return !is_error(value);
}

/* The id of a constant. */
static bool
take_constant(struct checker *checker, struct ast_expression *source, ir_argument *out)
{
    const ir_rvalue *leaf = check_constant_word(checker, source);
    if (is_error(leaf))
        return false;
    *out = ir_constant_of(leaf) ? ir_argument_for(ir_constant_of(leaf))
                                : (ir_argument){.variable = specialized_size(checker, leaf)};
    return true;
}

static bool
take_literal(struct checker *checker, struct ast_expression *source, ir_argument *out)
{
    bool is_right = take_constant(checker, source, out);
    if (is_right && out->variable)
        ERROR_IN(checker, NOT_CONSTANT, source,
                 "a literal cannot depend on a specialization constant");
    out->base = IR_BASE_NONE;
    return is_right && !out->variable;
}

static bool
take_id(struct checker *checker, struct ast_expression *source, ir_argument *out)
{
    struct symbol *symbol =
        source->kind == AST_NAME ? find_symbol(checker, source->atom, source->node.place) : NULL;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return take_constant(checker, source, out);
    symbol->is_used = symbol->variable->is_mentioned = true;
    *out = (ir_argument){.variable = symbol->variable};
    return true;
}

/* 4.14 makes a literal of all that has no spirv_id. glslc lacks that word, and goes by the
 * spelling. */
static bool
take_type_argument(struct checker *checker, struct ast_expression *source, ir_argument *out)
{
    if (names_type(checker, source)) {
        *out = (ir_argument){.type = check_type(checker, source)};
        return !ir_is_error(out->type);
    }
    if (source->kind == AST_SPIRV_ID)
        return take_constant(checker, source->right, out);
    bool is_spelt_out =
        (source->kind == AST_NUMBER || source->kind == AST_BOOLEAN) && !source->is_parenthesized;
    return (is_spelt_out ? take_literal : take_constant)(checker, source, out);
}

/* ---- Named arguments */

struct named {
    bool has_error, has_id;
    ir_argument id, set;
    struct ast_expression *rest;
};

static void
add_directive(struct checker *checker, ir_directive **link, ir_directive directive,
              source_place place)
{
    for (; *link; link = &(*link)->next)
        spend_steps(checker->diagnostics, place, 1);
    *link = arena_copy(checker->arena, &directive, sizeof directive);
}

static bool
is_required(const struct checker *checker, ir_directive_kind kind, const ir_argument *argument)
{
    for (const ir_directive *own = checker->shader->directives; own; own = own->next) {
        if (own->kind == kind && own->arguments->number == argument->number &&
            (!argument->string || string_equals(own->arguments->string, argument->string)))
            return true;
    }
    return false;
}

/* 3.9. As in glslc, the module gets these whether or not it uses what is declared. */
static bool
take_requirements(struct checker *checker, ir_directive_kind kind,
                  const struct ast_expression *list)
{
    AST_FOR_EACH (ast_expression, item, list->right) {
        ir_argument argument;
        if (!(kind == IR_DIRECTIVE_EXTENSION ? take_string(checker, item, &argument)
                                             : take_number_of(checker, item, &argument)))
            return false;
        if (!is_required(checker, kind, &argument))
            add_directive(checker, &checker->shader->directives,
                          (ir_directive){NULL, kind, 1,
                                         arena_copy(checker->arena, &argument, sizeof argument)},
                          item->node.place);
    }
    return true;
}

static bool
take_named(struct checker *checker, const struct ast_expression *pair, bool is_instruction,
           struct named *named)
{
    const struct atom *name = pair->left->atom;
    struct ast_expression *value = pair->right;
    if (value->kind == AST_LIST && (atom_is(name, "extensions") || atom_is(name, "capabilities")))
        return take_requirements(
            checker, atom_is(name, "extensions") ? IR_DIRECTIVE_EXTENSION : IR_DIRECTIVE_CAPABILITY,
            value);
    if (is_instruction && atom_is(name, "set") && !named->set.string)
        return take_string(checker, value, &named->set);
    if (is_instruction && atom_is(name, "id") && !named->has_id && value->kind != AST_LIST)
        return named->has_id = take_number_of(checker, value, &named->id);
    ERROR(checker, SPIRV_INTRINSIC, pair->left->node.place,
          "expected 'extensions = [...]' or 'capabilities = [...]'%s",
          is_instruction ? ", or else one 'set' and one 'id'" : "");
    return false;
}

static bool
is_named(const struct ast_expression *source)
{
    return source && source->kind == AST_ASSIGNMENT && source->sign == TOKEN_ASSIGN &&
           source->left->kind == AST_NAME;
}

static struct named
take_all_named(struct checker *checker, struct ast_expression *first, bool is_instruction,
               source_place place)
{
    struct named named = {.rest = first};
    for (; is_named(named.rest); named.rest = named.rest->node.next)
        named.has_error |= !take_named(checker, named.rest, is_instruction, &named);
    if (is_instruction && !named.has_error && (!named.has_id || named.id.number > UINT16_MAX)) {
        ERROR(checker, SPIRV_INTRINSIC, place, "this needs an 'id = ...', from 0 to %d",
              UINT16_MAX);
        named.has_error = true;
    }
    if (named.set.string && !named.set.string[0])
        named.set.string = NULL;
    return named;
}

/* ---- Types and qualifiers */

const ir_type *
check_spirv_type(struct checker *checker, const struct ast_expression *specifier)
{
    source_place place = specifier->node.place;
    struct named named = take_all_named(checker, specifier->right, true, place);
    struct argument_list list = {0};
    if (named.set.string)
        return FAIL(checker, SPIRV_INTRINSIC, place,
                    "SPIR-V has no types in extended instruction sets")
            ->type;
    VECTOR_PUSH(checker->arena, &list, named.id);
    AST_FOR_EACH (ast_expression, source, named.rest) {
        ir_argument argument = {0};
        named.has_error |= !take_type_argument(checker, source, &argument);
        VECTOR_PUSH(checker->arena, &list, argument);
    }
    return named.has_error ? &ir_error_type
                           : make_parametric_type(checker, IR_SPIRV_TYPE, &list, place);
}

static bool
take_for_directive(struct checker *checker, ir_directive_kind kind, struct ast_expression *source,
                   ir_argument *out)
{
    if (kind == IR_DIRECTIVE_DECORATE_STRING)
        return take_string(checker, source, out);
    bool takes_ids = kind == IR_DIRECTIVE_DECORATE_ID || kind == IR_DIRECTIVE_EXECUTION_MODE_ID;
    return (takes_ids ? take_id : take_literal)(checker, source, out);
}

static ir_owner
owner_of(enum form form)
{
    return form == FORM_DEFAULTS               ? IR_OWNER_SHADER
           : form & (FORM_GLOBAL | FORM_BLOCK) ? IR_OWNER_GLOBAL
           : form & (FORM_MEMBER | FORM_FIELD) ? IR_OWNER_MEMBER
                                               : IR_OWNER_OTHER;
}

static void
apply_directive(struct checker *checker, const struct ast_qualifier *qualifier,
                ir_directive_kind kind, ir_owner owner, ir_directive **list)
{
    source_place place = qualifier->node.place;
    struct named named = take_all_named(checker, qualifier->value, false, place);
    struct argument_list arguments = {0};
    AST_FOR_EACH (ast_expression, source, named.rest) {
        ir_argument argument = {0};
        named.has_error |=
            !(source == named.rest ? take_number_of(checker, source, &argument)
                                   : take_for_directive(checker, kind, source, &argument));
        VECTOR_PUSH(checker->arena, &arguments, argument);
    }
    if (named.has_error)
        return;
    ir_directive directive = {NULL, kind, arguments.count, arguments.items};
    const char *fault = ir_directive_fault(&directive, owner);
    if (fault)
        ERROR(checker, SPIRV_INTRINSIC, place, "'%s': %s", qualifier->name->text, fault);
    else
        add_directive(checker, list, directive, place);
}

void
apply_spirv_qualifier(struct checker *checker, const struct ast_qualifier *qualifier,
                      enum form form, struct qualifiers *out)
{
    const struct keyword *keyword = qualifier->name->meaning;
    if (keyword->group == QUALIFIER_INSTRUCTION) {
        if (out->instruction)
            ERROR(checker, SPIRV_INTRINSIC, qualifier->node.place,
                  "a function can be only one instruction");
        out->instruction = qualifier;
        return;
    }
    bool is_storage = keyword->group == QUALIFIER_STORAGE;
    if (is_storage)
        out->storage = keyword->value;
    out->sets_mode |= keyword->group == QUALIFIER_EXECUTION_MODE;
    apply_directive(checker, qualifier, is_storage ? IR_DIRECTIVE_STORAGE_CLASS : keyword->value,
                    owner_of(form),
                    form == FORM_DEFAULTS ? &checker->shader->directives : &out->ir.directives);
}

/* ---- Instructions (6.1.3) */

const ir_intrinsic_info *
declare_instruction(struct checker *checker, const struct ast_qualifier *qualifier,
                    const struct overload *signature, bool has_result)
{
    struct named named = take_all_named(checker, qualifier->value, true, qualifier->node.place);
    if (named.has_error)
        return NULL;
    if (named.rest || signature->count > IR_MOST_ARGUMENTS) {
        ERROR(checker, SPIRV_INTRINSIC, named.rest ? ast_start(named.rest) : qualifier->node.place,
              named.rest ? "an instruction's operands are the parameters of the function"
                         : "an instruction can have 255 parameters at most");
        return NULL;
    }
    ir_passing passings[IR_MOST_ARGUMENTS];
    for (uint32_t i = 0; i < signature->count; i++)
        passings[i] = signature->parameters[i].role == ROLE_LITERAL    ? IR_PASS_CONSTANT
                      : signature->parameters[i].passing == PASS_PLACE ? IR_PASS_PLACE
                                                                       : IR_PASS_VALUE;
    return ir_declare_instruction(checker->arena, named.set.string, (uint16_t)named.id.number,
                                  has_result, passings, (uint16_t)signature->count);
}

static ir_rvalue *
as_literal(struct checker *checker, const struct argument *argument)
{
    ir_rvalue *value = promote(checker, argument->value);
    return ir_as_constant(value) && ir_type_in(value->type, IR_WORDS)
               ? value
               : FAIL_IN(checker, NOT_CONSTANT, argument->source,
                         "a spirv_literal must be a constant of 32 bits, which is not specialized");
}

/* What lies nowhere is put into a variable. */
static ir_rvalue *
as_place(struct checker *checker, const ir_intrinsic_info *info, const struct argument *argument)
{
    const ir_variable *variable = ir_variable_of(argument->value);
    if (variable && variable->mode != IR_MODE_TEMPORARY &&
        ir_takes_place_in(info, variable->mode)) {
        if (ir_as_swizzle(argument->value) && ir_is_vector(argument->value->type))
            return FAIL_IN(checker, INVALID_ARGUMENT, argument->source,
                           "a swizzle cannot be passed by reference");
        return argument->value;
    }
    return check_whole(checker, argument->value->type, ast_start(argument->source),
                       "passed by reference here")
               ? ir_spill(&checker->builder, argument->value)
               : ir_build_error(&checker->builder);
}

ir_rvalue *
call_instruction(struct checker *checker, const struct overload *overload,
                 const struct arguments *arguments, source_place place)
{
    const ir_intrinsic_info *info = overload->instruction;
    ir_builder *builder = builder_at(checker, place);
    ir_list operands = {0};
    checker->run_time_uses++;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const struct argument *argument = &arguments->items[i];
        ir_rvalue *operand =
            ir_passing_at(info, i) == IR_PASS_CONSTANT ? as_literal(checker, argument)
            : ir_passing_at(info, i) == IR_PASS_PLACE  ? as_place(checker, info, argument)
                                                       : argument->value;
        if (is_error(operand))
            return operand;
        ir_append(&operands, operand);
    }
    return ir_emit_intrinsic(builder, info, overload->function->return_type, operands);
}
