/*
 * The qualifiers that are keywords (GLSL 4.60, 4.3 and 4.5 to 4.12). They are gathered into a
 * struct qualifiers, each if the form of the declaration allows it. layout_qualifiers.c has the
 * others.
 */
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/types.h"

enum {
    INTERFACE_FORMS = FORM_GLOBAL | FORM_MEMBER,
    VALUE_FORMS = INTERFACE_FORMS | FORM_LOCAL | FORM_PARAMETER | FORM_RESULT,
};

static const struct {
    unsigned forms; /* that may have a qualifier of the group */
    const char *noun;
} groups[] = {
    [QUALIFIER_PRECISE] = {VALUE_FORMS | FORM_BLOCK | FORM_EXISTING, "'precise'"},
    [QUALIFIER_INVARIANT] = {INTERFACE_FORMS | FORM_EXISTING, "'invariant'"},
    [QUALIFIER_INTERPOLATION] = {INTERFACE_FORMS, "interpolation qualifier"},
    [QUALIFIER_AUXILIARY] = {INTERFACE_FORMS | FORM_BLOCK,
                             "of 'centroid', 'sample', 'patch' and 'pervertexEXT'"},
    [QUALIFIER_CONST] = {FORM_GLOBAL | FORM_LOCAL | FORM_PARAMETER, "'const'"},
    [QUALIFIER_STORAGE] = {INTERFACE_FORMS | FORM_DEFAULTS | FORM_BLOCK | FORM_PARAMETER,
                           "storage qualifier"},
    [QUALIFIER_PRECISION] = {VALUE_FORMS | FORM_FIELD, "precision"},
    [QUALIFIER_MEMORY] = {VALUE_FORMS | FORM_BLOCK, ""},
    [QUALIFIER_NONUNIFORM] = {VALUE_FORMS & ~FORM_MEMBER, ""},
    [QUALIFIER_MESH] = {INTERFACE_FORMS | FORM_BLOCK, ""},
    [QUALIFIER_DECORATION] = {VALUE_FORMS | FORM_BLOCK | FORM_FIELD, ""},
    [QUALIFIER_EXECUTION_MODE] = {FORM_DEFAULTS, ""},
    [QUALIFIER_INSTRUCTION] = {FORM_RESULT, ""},
    [QUALIFIER_PASSING] = {FORM_PARAMETER, ""},
};

static const char *
describe_form(enum form form)
{
    switch (form) {
    case FORM_DEFAULTS:
        return "a declaration of defaults";
    case FORM_GLOBAL:
        return "a global variable";
    case FORM_BLOCK:
        return "a block";
    case FORM_MEMBER:
        return "a member of this block";
    case FORM_FIELD:
        return "a member of a struct";
    case FORM_LOCAL:
        return "a local variable";
    case FORM_PARAMETER:
        return "a parameter";
    case FORM_RESULT:
        return "a function";
    default:
        return "a variable that is already declared";
    }
}

ir_mode
mode_of_storage(const struct qualifiers *qualifiers)
{
    switch (qualifiers->storage) {
    case STORAGE_IN:
        return IR_MODE_INPUT;
    case STORAGE_OUT:
        return IR_MODE_OUTPUT;
    case STORAGE_UNIFORM:
        return qualifiers->is_push_constant ? IR_MODE_PUSH_CONSTANT
               : qualifiers->is_in_heap     ? IR_MODE_HEAP_UNIFORM
                                            : IR_MODE_UNIFORM;
    case STORAGE_BUFFER:
        return qualifiers->is_shader_record ? IR_MODE_SHADER_RECORD
               : qualifiers->is_in_heap     ? IR_MODE_HEAP_BUFFER
                                            : IR_MODE_BUFFER;
    default:
        return qualifiers->storage >= STORAGE_OF_MODE ? qualifiers->storage - STORAGE_OF_MODE
                                                      : IR_MODE_PRIVATE;
    }
}

/* GLSL 4.60, 4.3 */
static bool
storage_suits(enum storage storage, enum form form, enum storage inherited)
{
    switch (form) {
    case FORM_PARAMETER:
        return storage == STORAGE_IN || storage == STORAGE_OUT || storage == STORAGE_INOUT;
    case FORM_MEMBER:
        return storage == inherited || (storage_has(inherited, MODE_HEAP) &&
                                        (storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER));
    case FORM_GLOBAL:
        return storage != STORAGE_INOUT && !storage_has(storage, MODE_HEAP);
    default:
        return storage == STORAGE_IN || storage == STORAGE_OUT || storage == STORAGE_UNIFORM ||
               storage == STORAGE_BUFFER || storage == STORAGE_SHARED ||
               (form == FORM_BLOCK && storage_has(storage, MODE_RAY_DATA | MODE_HEAP));
    }
}

/* `attribute` and `varying` are old names for `in` and `out`. */
static enum storage
modern_storage(struct checker *checker, const struct keyword *keyword, source_place place)
{
    if (keyword->value != STORAGE_ATTRIBUTE && keyword->value != STORAGE_VARYING)
        return keyword->value;
    /* Drivers still take them. */
    if (checker->language->version >= 420 && !checker->language->is_compatibility)
        (is_gl(checker) ? report_warning : report_error)(
            checker->diagnostics, CODE_REMOVED_FEATURE, place,
            "'%s' was removed in GLSL 4.20; use 'in' or 'out'", keyword->name);
    if (keyword->value == STORAGE_VARYING && is_gl(checker) && in_stages(checker, IN_GEOMETRY))
        report_warning(checker->diagnostics, CODE_INVALID_QUALIFIER, place,
                       "a geometry shader has no 'varying'; this is taken as 'out'");
    else
        require_stages(checker,
                       keyword->value == STORAGE_ATTRIBUTE ? IN_VERTEX : IN_VERTEX | IN_FRAGMENT,
                       place, keyword->name);
    return keyword->value == STORAGE_VARYING && !in_stages(checker, IN_FRAGMENT) ? STORAGE_OUT
                                                                                 : STORAGE_IN;
}

static void
apply_keyword(struct checker *checker, const struct keyword *keyword, source_place place,
              struct qualifiers *out)
{
    switch (keyword->group) {
    case QUALIFIER_CONST:
        out->is_const = true;
        break;
    case QUALIFIER_STORAGE:
        out->storage = modern_storage(checker, keyword, place);
        out->is_old_storage = out->storage != keyword->value;
        break;
    case QUALIFIER_PRECISION:
        out->ir.precision = (uint8_t)keyword->value;
        break;
    case QUALIFIER_PASSING:
        if (out->passing)
            ERROR(checker, DUPLICATE_QUALIFIER, place,
                  "a parameter can have only one of 'spirv_by_reference' and 'spirv_literal'");
        out->passing = (uint8_t)keyword->value;
        break;
    default:
        /* GLSL ES 3.20, 4.12: only `layout` can appear more than once. */
        if (out->ir.flags & IR_FLAG_AT(keyword->value) && is_gl_es(checker))
            ERROR(checker, DUPLICATE_QUALIFIER, place, "a declaration can have only one '%s'",
                  keyword->name);
        out->ir.flags |= IR_FLAG_AT(keyword->value);
        checker->has_writeonly |= keyword->value == IR_BIT_OF_WRITEONLY;
    }
}

static bool
suits(const struct keyword *keyword, enum form form, enum storage inherited)
{
    if (!(groups[keyword->group].forms & form))
        return false;
    if (keyword->group == QUALIFIER_AUXILIARY && keyword->value == IR_BIT_OF_PER_VERTEX)
        return form != FORM_MEMBER;
    if (keyword->group == QUALIFIER_AUXILIARY && form == FORM_BLOCK)
        return keyword->value == IR_BIT_OF_PATCH;
    return keyword->group != QUALIFIER_STORAGE || storage_suits(keyword->value, form, inherited);
}

/* GLSL 4.60, 4.12. `seen` has a bit for each group so far. */
static bool
may_follow(struct checker *checker, const struct keyword *keyword, unsigned seen,
           source_place place)
{
    if (keyword->group >= QUALIFIER_MEMORY)
        return true;
    if (seen & BIT(keyword->group)) {
        ERROR(checker, DUPLICATE_QUALIFIER, place, "a declaration can have only one %s",
              groups[keyword->group].noun);
        return false;
    }
    if ((seen & (BIT(QUALIFIER_MEMORY) - 1)) > BIT(keyword->group))
        (void)REQUIRE(checker, FEATURE_ANY_QUALIFIER_ORDER, place,
                      "'%s' after the qualifiers before it", keyword->name);
    return true;
}

static void
apply_subroutine(struct checker *checker, const struct ast_qualifier *keyword, enum form form,
                 struct qualifiers *out)
{
    source_place place = keyword->node.place;
    if (!is_gl(checker))
        report_fatal(checker->diagnostics, CODE_WRONG_DIALECT, place,
                     "GLSL for Vulkan has no subroutines%s",
                     checker->language->is_as_glslang ? "" : "; give --source=gl");
    if (!(form & (FORM_GLOBAL | FORM_RESULT)))
        ERROR(checker, INVALID_QUALIFIER, place, "%s cannot be 'subroutine'", describe_form(form));
    else if (out->subroutine)
        ERROR(checker, DUPLICATE_QUALIFIER, place, "a declaration can have only one 'subroutine'");
    else
        out->subroutine = keyword;
}

static void
check_keywords(struct checker *checker, const struct ast_qualifier *first, enum form form,
               enum storage inherited, struct qualifiers *out)
{
    unsigned seen = 0, layouts = 0;
    for (const struct ast_qualifier *qualifier = first; qualifier;
         qualifier = qualifier->node.next) {
        const struct keyword *keyword = qualifier->name->meaning;
        source_place place = qualifier->node.place;
        if (qualifier->is_layout_id || qualifier->is_subroutine_type)
            continue;
        if (keyword->token == TOKEN_LAYOUT) {
            if (is_gl(checker) && seen & BIT(QUALIFIER_STORAGE))
                (void)REQUIRE(checker, FEATURE_ANY_QUALIFIER_ORDER, place,
                              "'layout' after a storage qualifier");
            if (++layouts == 2 && !HAS(checker, FEATURE_ENHANCED_LAYOUTS))
                (void)REQUIRE(checker, FEATURE_ANY_QUALIFIER_ORDER, place, "a second 'layout'");
        } else if (keyword->token == TOKEN_SUBROUTINE) {
            apply_subroutine(checker, qualifier, form, out);
        } else if (form == FORM_FIELD && keyword->group == QUALIFIER_PRECISE) {
            TOLERATE(checker, INVALID_QUALIFIER, place, "a member of a struct cannot be 'precise'");
            apply_keyword(checker, keyword, place, out);
        } else if (form == FORM_FIELD && keyword->group == QUALIFIER_MEMORY &&
                   HAS(checker, FEATURE_BINDLESS)) {
            apply_keyword(checker, keyword, place, out);
        } else if (!suits(keyword, form, inherited)) {
            ERROR(checker, INVALID_QUALIFIER, place, "%s cannot be '%s'", describe_form(form),
                  keyword->name);
        } else if (may_follow(checker, keyword, seen, place)) {
            seen |= BIT(keyword->group);
            if (keyword->token == TOKEN_SPIRV)
                apply_spirv_qualifier(checker, qualifier, form, out);
            else
                apply_keyword(checker, keyword, place, out);
        }
    }
}

/* GL_EXT_fragment_shader_barycentric, 4.3.4: in other stages it has no effect. */
static void
check_per_vertex_qualifier(struct checker *checker, struct qualifiers *qualifiers)
{
    bool is_fragment = in_stages(checker, IN_FRAGMENT),
         is_input = qualifiers->storage == STORAGE_IN;
    if (!is_input && (is_fragment || qualifiers->storage != STORAGE_OUT))
        ERROR(checker, INVALID_QUALIFIER, qualifiers->place,
              "only an input can have a value for each vertex");
    if (!is_input || !is_fragment)
        qualifiers->ir.flags &= ~IR_FLAG_PER_VERTEX;
}

void
check_qualifiers(struct checker *checker, const struct ast_declaration *declaration, enum form form,
                 enum storage inherited, struct qualifiers *out)
{
    *out = (struct qualifiers){.place = declaration->node.place, .storage = inherited};
    if (!declaration->qualifiers)
        return;
    out->place = declaration->qualifiers->node.place;
    check_keywords(checker, declaration->qualifiers, form, inherited, out);
    if (storage_has(inherited, MODE_HEAP))
        out->storage = inherited; /* its type says which kind of buffer a member is */
    if (out->is_const && out->storage != STORAGE_NONE &&
        (form != FORM_PARAMETER || out->storage != STORAGE_IN))
        ERROR(checker, DUPLICATE_QUALIFIER, out->place, "'const' and '%s' do not go together",
              storage_name(out->storage));
    else if (out->is_const && form != FORM_PARAMETER)
        out->storage = STORAGE_CONST;
    if (out->ir.flags & IR_FLAG_NONUNIFORM && form != FORM_PARAMETER &&
        out->storage != STORAGE_NONE && out->storage != STORAGE_IN)
        ERROR(checker, DUPLICATE_QUALIFIER, out->place,
              "'nonuniformEXT' and '%s' do not go together", storage_name(out->storage));
    if (out->ir.flags & IR_FLAG_PER_VERTEX)
        check_per_vertex_qualifier(checker, out);
    if (out->ir.flags & IR_FLAGS_MESH)
        check_mesh_qualifiers(checker, form, out);
    check_layout_ids(checker, declaration->qualifiers, form, out);
}
