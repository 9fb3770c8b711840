/* Declaring a gl_ variable again, to give it a size or a qualifier. */
#include "glsl/check/rays.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

/* A redeclaration may give an array its size, and change nothing else about the type. */
static bool
check_redeclared_type(struct checker *checker, const struct builtin_variable *row,
                      const ir_type *type, source_place place)
{
    uint32_t limit = builtin_length_limit(checker, row->name);
    const ir_type *original = builtin_variable_type(checker, row);
    if (type != original &&
        !(ir_is_unsized(original) && ir_is_array(type) && type->element == original->element))
        ERROR(checker, place, "'%s' must keep its type, '%s'", row->name,
              TYPE_NAME(checker, original));
    else if (limit && type->length > limit)
        ERROR(checker, place, "'%s' can have %u elements at most", row->name, limit);
    else
        return true;
    return false;
}

/* ---- gl_PerVertex */

static bool
redeclare_member(struct checker *checker, ir_field *field)
{
    const struct builtin_variable *row = find_per_vertex_member(field->name);
    if (!row) {
        ERROR(checker, field->place, "gl_PerVertex has no member '%s'", field->name);
        return false;
    }
    field->qualifiers.system_value = row->system_value;
    return REQUIRE(checker, row->feature, field->place, "'%s'", row->name) &&
           check_redeclared_type(checker, row, field->type, field->place);
}

/* GL_ARB_shader_viewport_layer_array lists two more, which SPIR-V has as variables of their own. */
static bool
stands_apart(const struct checker *checker, const ir_field *field)
{
    return HAS(checker, FEATURE_VERTEX_LAYER) &&
           in_stages(checker, IN_VERTEX | IN_TESS_EVALUATION) &&
           field->type == ir_scalar_type(IR_BASE_INT) &&
           (string_equals(field->name, "gl_Layer") ||
            string_equals(field->name, "gl_ViewportIndex"));
}

/* GLSL 4.60, 7.5 */
bool
redeclare_per_vertex(struct checker *checker, const struct ast_declaration *declaration,
                     ir_mode mode, ir_field *fields, uint32_t *count)
{
    source_place place = declaration->node.place;
    struct atom *instance = declaration->declarators ? declaration->declarators->name : NULL;
    const char *wanted = mode == IR_MODE_INPUT                 ? "gl_in"
                         : in_stages(checker, IN_TESS_CONTROL) ? "gl_out"
                                                               : "";
    bool is_sound = false;
    if (!ir_mode_has(mode, MODE_VARYING) ||
        !in_stages(checker, mode == IR_MODE_INPUT ? IN_TESSELLATION | IN_GEOMETRY : BEFORE_RASTER))
        ERROR(checker, place, "this stage has no such gl_PerVertex");
    else if (!string_equals(instance ? instance->text : "", wanted))
        ERROR(checker, place, "this gl_PerVertex must have %s%s",
              *wanted ? "the instance name " : "no instance name", wanted);
    else if (instance ? instance->symbol != NULL : checker->per_vertex_output != NULL)
        ERROR(checker, place,
              "gl_PerVertex can only be redeclared once, and before its members are used");
    else
        is_sound = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; is_sound && i < *count; i++) {
        if (mode == IR_MODE_OUTPUT && stands_apart(checker, &fields[i]))
            continue;
        is_sound = redeclare_member(checker, &fields[i]);
        fields[kept++] = fields[i];
    }
    *count = kept;
    return is_sound && kept > 0;
}

/* ---- Variables */

static bool
may_redeclare(struct checker *checker, const struct builtin_variable *row, source_place place)
{
    if (row->traits & OLD_COLOR)
        return REQUIRE(checker, FEATURE_GLSL_130, place, "a redeclaration of '%s'", row->name);
    if (!is_gl(checker))
        return true;
    /* GLSL ES 3.20, 3.9: only where it says so, and there these have a size already. */
    if (row->system_value == SYSTEM_VALUE_SAMPLE_MASK)
        return REQUIRE(checker, FEATURE_DESKTOP, place, "a redeclaration of '%s'", row->name);
    if (row->system_value == SYSTEM_VALUE_FRAG_COORD ||
        row->system_value == SYSTEM_VALUE_FRAG_DEPTH)
        return REQUIRE(checker,
                       row->system_value == SYSTEM_VALUE_FRAG_COORD ? FEATURE_FRAG_COORD_CONVENTIONS
                                                                    : FEATURE_CONSERVATIVE_DEPTH,
                       place, "a redeclaration of '%s'", row->name);
    return true;
}

static bool
is_redeclarable(const struct checker *checker, const struct builtin_variable *row)
{
    /* A separable program of GLSL ES may say which of these it writes. */
    bool is_listed_output = row->traits & PER_VERTEX && row->system_value &&
                            checker->language->extensions[EXTENSION_EXT_separate_shader_objects];
    return row->traits & (REDECLARABLE | OLD_COLOR) || is_listed_output;
}

static void
declare_conventions(struct checker *checker, const struct qualifiers *qualifiers, bool is_first,
                    source_place place)
{
    ir_shader *shader = checker->shader;
    if (!is_first &&
        (shader->has_property[IR_PROPERTY_ORIGIN_UPPER_LEFT] != qualifiers->is_origin_upper_left ||
         shader->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER] !=
             qualifiers->is_pixel_center_integer))
        ERROR(checker, place, "every redeclaration of 'gl_FragCoord' must have the same layout");
    if (qualifiers->is_origin_upper_left)
        ir_set_property(shader, IR_PROPERTY_ORIGIN_UPPER_LEFT, 1);
    if (qualifiers->is_pixel_center_integer)
        ir_set_property(shader, IR_PROPERTY_PIXEL_CENTER_INTEGER, 1);
}

static void
apply_size(struct checker *checker, const struct symbol *symbol, const ir_type *type,
           source_place place)
{
    ir_variable *variable = symbol->variable;
    ir_field *field = symbol->kind == SYMBOL_MEMBER ? &variable->type->fields[symbol->field] : NULL;
    const ir_type *old = field ? field->type : variable->type;
    if (type == old || ir_is_unsized(type))
        return;
    if (!ir_is_unsized(old))
        ERROR(checker, place, "'%s' already has a size", symbol->name->text);
    else if (!check_late_size(checker, field ? (const void *)field : variable, type, place))
        return;
    else if (field)
        ir_resize_field(variable->type, symbol->field, type);
    else
        variable->type = type;
}

/* GLSL 4.60, 4.4.1.3, 4.4.2.4 and 4.5.1 */
static void
apply_redeclaration(struct checker *checker, const struct symbol *symbol,
                    const struct qualifiers *qualifiers, const ir_type *type, source_place place)
{
    ir_variable *variable = symbol->variable;
    ir_qualifiers *own = symbol->kind == SYMBOL_MEMBER
                             ? &variable->type->fields[symbol->field].qualifiers
                             : &variable->qualifiers;
    bool is_at_an_end =
        in_stages(checker, variable->mode == IR_MODE_INPUT ? IN_VERTEX : IN_FRAGMENT);
    if (qualifiers->ir.flags & ~own->flags &
        (IR_FLAGS_MEMORY | IR_FLAG_PATCH | (is_at_an_end ? IR_FLAGS_INTERPOLATION : 0U)))
        ERROR(checker, qualifiers->place, "'%s' cannot have this qualifier", symbol->name->text);
    own->flags |= qualifiers->ir.flags | (is_gl(checker) ? IR_FLAG_REDECLARED : 0);

    bool is_first = take_number(checker, symbol, 0);
    if (is_first && symbol->is_used && !ir_is_array(type))
        ERROR(checker, place, "'%s' must be redeclared before it is used", symbol->name->text);
    if (is_gl(checker) && own->system_value == SYSTEM_VALUE_FRAG_COORD)
        declare_conventions(checker, qualifiers, is_first, place);
    apply_size(checker, symbol, type, place);
}

void
redeclare_builtin(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
                  const struct ast_declarator *declarator)
{
    source_place place = declarator->node.place;
    ir_stages stages;
    const struct builtin_variable *row =
        find_builtin_variable(checker->language, declarator->name->text, &stages);
    if (!row || !is_redeclarable(checker, row)) {
        if (!redeclare_micromap_switch(checker, qualifiers, type, declarator))
            check_name_is_free_to_use(checker, declarator->name, place);
        return;
    }

    const struct symbol *symbol = find_symbol(checker, declarator->name, place);
    enum redeclares own = row->system_value == SYSTEM_VALUE_FRAG_COORD   ? REDECLARES_FRAG_COORD
                          : row->system_value == SYSTEM_VALUE_FRAG_DEPTH ? REDECLARES_FRAG_DEPTH
                                                                         : REDECLARES_NOTHING;
    if (symbol->kind == SYMBOL_ERROR || ir_is_error(type) || !may_redeclare(checker, row, place))
        return;
    if (symbol->kind == SYMBOL_LEFT_OUT)
        ERROR(checker, place, "'%s' was left out of gl_PerVertex", row->name);
    else if (symbol->kind == SYMBOL_MEMBER &&
             symbol->variable->qualifiers.flags & IR_FLAG_REDECLARED)
        ERROR(checker, place, "'%s' has been redeclared already, in gl_PerVertex", row->name);
    else if (mode_of_storage(qualifiers) != row->mode || declarator->initializer)
        ERROR(checker, place, "'%s' must stay an %s, with no initializer", row->name,
              ir_mode_name(row->mode));
    else if (qualifiers->ir.layouts_given ||
             (qualifiers->redeclares && qualifiers->redeclares != own))
        ERROR(checker, place, "'%s' cannot have this layout", row->name);
    else if (check_redeclared_type(checker, row, type, place))
        apply_redeclaration(checker, symbol, qualifiers, type, place);
}
