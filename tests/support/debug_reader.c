#define SPV_ENABLE_UTILITY_CODE
#include "support/debug_reader.h"

#define FORMAT(...) arena_format(&bench->arena, __VA_ARGS__)
#define FOR_EACH_IN(module, own)                                       \
    for (const struct instruction *own = (module)->instructions.items; \
         own < (module)->instructions.items + (module)->instructions.count; own++)

/* In C11, the header's own inline function needs this to be there without optimisation. */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

static struct instruction
decode(const uint32_t *words, uint32_t debug_set)
{
    struct instruction own = {.op = words[0] & SpvOpCodeMask, .debug_op = -1};
    bool has_result, has_type;
    SpvHasResultAndType(own.op, &has_result, &has_type);
    own.id = has_result ? words[1 + has_type] : 0;
    own.operands = words + 1 + has_type + has_result;
    if (own.op == SpvOpExtInst && own.operands[0] == debug_set) {
        own.debug_op = (int)own.operands[1];
        own.operands += 2;
    }
    own.count = (uint32_t)(words + (words[0] >> SpvWordCountShift) - own.operands);
    return own;
}

static void
follow_places(struct module *module)
{
    const struct instruction *line = NULL, *scope = NULL;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        struct instruction *own = &module->instructions.items[i];
        bool is_new = own->op == SpvOpLabel;
        line = own->debug_op == DEBUG(Line)               ? own
               : is_new || own->debug_op == DEBUG(NoLine) ? NULL
                                                          : line;
        scope = own->debug_op == DEBUG(Scope) ? own : is_new ? NULL : scope;
        own->line = line;
        own->scope = scope;
        module->by_id[own->id] = own;
    }
}

const struct module *
read_module(const glir_result *result, glir_stage stage)
{
    enum { BOUND = 3, HEADER_WORDS = 5 };
    size_t size = glir_result_size(result);
    const uint32_t *words =
        stage ? glir_result_stage_data(result, stage, &size) : glir_result_data(result);
    assembly_of(result, stage, "vulkan1.3");
    struct module *module = ARENA_NEW(&bench->arena, struct module);
    module->id_bound = words[BOUND];
    module->by_id = ARENA_ARRAY(&bench->arena, const struct instruction *, module->id_bound);
    uint32_t debug_set = 0;
    for (size_t at = HEADER_WORDS; at < size / 4; at += words[at] >> SpvWordCountShift) {
        struct instruction own = decode(words + at, debug_set);
        if (own.op == SpvOpExtInstImport &&
            string_equals((const char *)own.operands, "NonSemantic.Shader.DebugInfo.100"))
            debug_set = own.id;
        VECTOR_PUSH(&bench->arena, &module->instructions, own);
    }
    follow_places(module);
    return module;
}

static const struct instruction *
operand(const struct module *module, const struct instruction *user, uint32_t index)
{
    assert_true(index < user->count);
    return module->by_id[user->operands[index]];
}

const char *
string_at(const struct module *module, const struct instruction *user, uint32_t index)
{
    assert_int_equal(operand(module, user, index)->op, SpvOpString);
    return (const char *)operand(module, user, index)->operands;
}

uint32_t
number_at(const struct module *module, const struct instruction *user, uint32_t index)
{
    assert_int_equal(operand(module, user, index)->op, SpvOpConstant);
    return operand(module, user, index)->operands[0];
}

/* ---- As text */

static const char *type_at(const struct module *module, const struct instruction *user,
                           uint32_t index);

/* With the offset of each in bytes, if that is known. */
static const char *
members_of(const struct module *module, const struct instruction *type)
{
    enum { FIRST_MEMBER = 9 };
    const char *members = "";
    for (uint32_t i = FIRST_MEMBER; i < type->count; i++) {
        const struct instruction *member = operand(module, type, i);
        bool is_laid_out = !(number_at(module, member, 7) &
                             NonSemanticShaderDebugInfo100FlagUnknownPhysicalLayout);
        members =
            FORMAT("%s%s %s%s;", members, type_at(module, member, 1), string_at(module, member, 0),
                   is_laid_out ? FORMAT("@%u", number_at(module, member, 5) / 8) : "");
    }
    return *members ? FORMAT(":%u{%s}", number_at(module, type, 3), members) : "";
}

static const char *
type_at(const struct module *module, const struct instruction *user, uint32_t index)
{
    const struct instruction *type = operand(module, user, index);
    switch (type->debug_op) {
    case DEBUG(TypeBasic):
        return string_at(module, type, 0);
    case DEBUG(TypeVector):
    case DEBUG(TypeMatrix):
        return FORMAT("%s*%u", type_at(module, type, 0), number_at(module, type, 1));
    case DEBUG(TypeArray):
        return FORMAT("%s[%u]", type_at(module, type, 0), number_at(module, type, 1));
    case DEBUG(TypeComposite):
        return FORMAT("%s%s", string_at(module, type, 0), members_of(module, type));
    default:
        assert_int_equal(type->op, SpvOpTypeVoid);
        return "void";
    }
}

static const char *
scope_at(const struct module *module, const struct instruction *user, uint32_t index)
{
    const struct instruction *scope = operand(module, user, index);
    if (scope->debug_op == DEBUG(LexicalBlock))
        return FORMAT("%s{%u}", scope_at(module, scope, 3), number_at(module, scope, 1));
    return scope->debug_op == DEBUG(Function) ? string_at(module, scope, 0) : "unit";
}

static const char *
signature_of(const struct module *module, const struct instruction *function)
{
    const struct instruction *type = operand(module, function, 1);
    const char *parameters = "";
    for (uint32_t i = 2; i < type->count; i++)
        parameters = FORMAT("%s%s%s", parameters, i > 2 ? ", " : "", type_at(module, type, i));
    return FORMAT("%s(%s)", type_at(module, type, 1), parameters);
}

const char *
declarations_in(const struct module *module)
{
    struct text text = {.arena = &bench->arena};
    FOR_EACH_IN (module, own) {
        bool is_function = own->debug_op == DEBUG(Function),
             is_local = own->debug_op == DEBUG(LocalVariable);
        if (!is_function && !is_local && own->debug_op != DEBUG(GlobalVariable))
            continue;
        text_format(&text, "%s %s%s in %s at %s:%u:%u\n",
                    is_function ? signature_of(module, own) : type_at(module, own, 1),
                    string_at(module, own, 0),
                    is_local && own->count > 7 ? FORMAT(" #%u", number_at(module, own, 7)) : "",
                    scope_at(module, own, 5), string_at(module, operand(module, own, 2), 0),
                    number_at(module, own, 3), number_at(module, own, 4));
    }
    return text_string(&text);
}

const char *
scope_of(const struct module *module, const struct instruction *instruction)
{
    const struct instruction *scope = instruction->scope;
    assert_non_null(scope);
    const char *text = scope_at(module, scope, 0);
    for (const struct instruction *call = scope->count > 1 ? operand(module, scope, 1) : NULL; call;
         call = call->count > 2 ? operand(module, call, 2) : NULL)
        text = FORMAT("%s in %s:%u", text, scope_at(module, call, 1), number_at(module, call, 0));
    return text;
}

/* The tests' constants are integers. */
static const char *
change_by(const struct module *module, const struct instruction *note)
{
    const char *name = string_at(module, operand(module, note, 0), 0);
    const struct instruction *value = operand(module, note, 1);
    if (note->debug_op == DEBUG(Declare))
        return FORMAT("%s in memory", name);
    for (uint32_t i = 3; i < note->count; i++)
        name = FORMAT("%s[%u]", name, number_at(module, note, i));
    if (value->debug_op == DEBUG(InfoNone))
        return FORMAT("%s=?", name);
    if (value->op == SpvOpConstant)
        return FORMAT("%s=%d", name, (int32_t)value->operands[0]);
    return value->line ? FORMAT("%s=@%u", name, number_at(module, value->line, 1))
                       : FORMAT("%s=%s", name, value->op == SpvOpPhi ? "phi" : "other");
}

const char *
steps_in(const struct module *module)
{
    struct text text = {.arena = &bench->arena};
    uint32_t line = 0;
    FOR_EACH_IN (module, own) {
        if (own->debug_op == DEBUG(Declare) || own->debug_op == DEBUG(Value))
            text_format(&text, "%s; ", change_by(module, own));
        if (own->debug_op == DEBUG(Line) && line != number_at(module, own, 1))
            text_format(&text, "%u; ", line = number_at(module, own, 1));
    }
    return text_string(&text);
}

const char *
text_of_file(const struct module *module, const char *name)
{
    FOR_EACH_IN (module, own) {
        if (own->debug_op != DEBUG(Source) || !string_equals(string_at(module, own, 0), name))
            continue;
        const char *text = own->count > 1 ? string_at(module, own, 1) : NULL;
        while ((++own)->debug_op == DEBUG(SourceContinued))
            text = FORMAT("%s%s", text, string_at(module, own, 0));
        return text;
    }
    fail_test("the module has no file %s", name);
}

const char *
code_of_module(const struct module *module)
{
    struct text text = {.arena = &bench->arena};
    bool is_code = false;
    FOR_EACH_IN (module, own) {
        is_code |= own->op == SpvOpFunction;
        if (own->op == SpvOpCapability)
            text_format(&text, "capability %u\n", own->operands[0]);
        else if (is_code && own->debug_op < 0)
            text_format(&text, "%u/%u ", own->op, own->count);
    }
    return text_string(&text);
}
