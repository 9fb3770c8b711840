/* Precision qualifiers (GLSL 4.60, 4.7). A default is a symbol, and so has a name's scope. */
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/texture.h"

/* The keyword that the type's default is bound to, or NULL if it has no precision. */
static struct atom *
precision_key(struct checker *checker, const ir_type *type)
{
    if (type->base == IR_BASE_FLOAT)
        return checker->float_name;
    if (type->class_bits & IR_INTEGERS_32)
        return checker->int_name;
    return ir_is_opaque(type) ? atom_of(checker->atoms, type->keyword) : NULL;
}

static void
set_default(struct checker *checker, struct atom *key, ir_precision precision)
{
    bind_symbol(checker, key, SYMBOL_PRECISION, 0)->precision = precision;
}

void
declare_default_precisions(struct checker *checker)
{
    bool is_es_fragment = checker->language->is_es && in_stages(checker, IN_FRAGMENT);
    checker->float_name = atom_of(checker->atoms, "float");
    checker->int_name = atom_of(checker->atoms, "int");
    set_default(checker, checker->int_name,
                is_es_fragment ? IR_PRECISION_MEDIUM : IR_PRECISION_HIGH);
    if (!is_es_fragment)
        set_default(checker, checker->float_name, IR_PRECISION_HIGH);
    if (checker->language->is_es) {
        set_default(checker, atom_of(checker->atoms, "atomic_uint"), IR_PRECISION_HIGH);
        set_default(checker, atom_of(checker->atoms, "sampler2D"), IR_PRECISION_LOW);
        set_default(checker, atom_of(checker->atoms, "samplerCube"), IR_PRECISION_LOW);
    }
    /* GL_EXT_shadow_samplers gives it one, and GLSL ES 3.00 does not. */
    if (checker->language->version == 100 && HAS(checker, FEATURE_SHADOW_SAMPLERS))
        set_default(checker, atom_of(checker->atoms, "sampler2DShadow"), IR_PRECISION_LOW);
}

/* GLSL 4.60, 4.7.3 */
void
check_precision_statement(struct checker *checker, struct ast_declaration *declaration)
{
    const struct keyword *keyword = declaration->qualifiers->name->meaning;
    const ir_type *type = check_member_type(checker, declaration->type);
    if (keyword->group != QUALIFIER_PRECISION)
        ERROR(checker, PRECISION, declaration->node.place,
              "expected 'lowp', 'mediump' or 'highp', not '%s'", keyword->name);
    else if (ir_is_counter(type) && keyword->value != IR_PRECISION_HIGH && checker->language->is_es)
        ERROR(checker, PRECISION, declaration->node.place, "an atomic counter can only be highp");
    else if (ir_type_in(type, IR_FLOATS | IR_INTS | IR_SCALARS | IR_OPAQUES))
        set_default(checker, precision_key(checker, type), keyword->value);
    else if (!ir_is_error(type))
        ERROR_IN(checker, PRECISION, declaration->type,
                 "only 'float', 'int' and opaque types have a default precision, not '%s'",
                 TYPE_NAME(checker, type));
}

static ir_precision
default_for(const struct atom *key)
{
    return key->symbol && key->symbol->kind == SYMBOL_PRECISION ? key->symbol->precision
                                                                : IR_PRECISION_NONE;
}

/* The specification of Vulkan's separate textures gives them no defaults of their own. */
static ir_precision
default_for_texture(struct checker *checker, const ir_type *texture)
{
    const char *stem = strstr(texture->keyword, "texture");
    const char *sampler =
        arena_format(checker->arena, "%.*ssampler%s", (int)(stem - texture->keyword),
                     texture->keyword, stem + strlen("texture"));
    return default_for(atom_of(checker->atoms, sampler));
}

/* GLSL 4.60, 4.7.2 */
ir_precision
check_precision(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type)
{
    type = ir_without_arrays(type);
    struct atom *key = precision_key(checker, type);
    /* As in glslc, a cooperative matrix can have one. It only allows less, so it can be dropped. */
    if (!key && qualifiers->ir.precision && !ir_is_error(type) && !ir_is_cooperative(type))
        ERROR(checker, PRECISION, qualifiers->place, "%s cannot have a precision",
              A_TYPE(checker, type));
    if (ir_is_counter(type) && ir_is_relaxed(qualifiers->ir.precision) && checker->language->is_es)
        ERROR(checker, PRECISION, qualifiers->place, "an atomic counter can only be highp");
    /* A desktop driver takes the words, but they mean nothing. */
    if (key && is_gl(checker) && !checker->language->is_es)
        return IR_PRECISION_HIGH;
    if (!key || qualifiers->ir.precision)
        return key ? qualifiers->ir.precision : IR_PRECISION_NONE;

    ir_precision precision = default_for(key);
    if (!precision && ir_is_external(type))
        precision = IR_PRECISION_LOW;
    if (!precision && type->kind == IR_TYPE_TEXTURE)
        precision = default_for_texture(checker, type);
    if (!precision && checker->language->is_es &&
        (!ir_is_opaque(type) || ir_opaque_infos[type->kind].needs_precision)) {
        (checker->job->relaxes_errors ? report_warning : report_error)(
            checker->diagnostics, CODE_PRECISION, qualifiers->place,
            "'%s' needs a precision here, or a default such as 'precision mediump %s;'",
            TYPE_NAME(checker, type), key->text);
        bind_builtin(checker, key, SYMBOL_PRECISION)->precision = IR_PRECISION_HIGH;
    }
    return precision ? precision : IR_PRECISION_HIGH;
}
