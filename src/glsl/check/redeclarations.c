/* Declaring a gl_ variable again, to give it a size or a qualifier. */
#include "glsl/check/rays.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

bool
check_redeclared_type(struct checker *checker, const struct builtin_variable *row,
                      const ir_type *type, source_place place)
{
    uint32_t limit = builtin_length_limit(checker, row->name);
    const ir_type *whole = builtin_variable_type(checker, row), *original = whole;
    if (ir_is_view_value(row->system_value)) { /* size_views() has checked that dimension */
        original = original->element;
        type = type->element;
    }
    if (type != original &&
        !(ir_is_unsized(original) && ir_is_array(type) && type->element == original->element))
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' must keep its type, '%s'", row->name,
              TYPE_NAME(checker, whole));
    else if (limit && type->length > limit)
        ERROR(checker, LIMIT, place, "'%s' can have %u elements at most", row->name, limit);
    else
        return true;
    return false;
}

static bool
may_redeclare(struct checker *checker, const struct builtin_variable *row, source_place place)
{
    if (row->traits & OLD_COLOR)
        return REQUIRE(checker, FEATURE_GLSL_130, place, "a redeclaration of '%s'", row->name);
    if (row->system_value == SYSTEM_VALUE_LAYER && in_stages(checker, IN_GEOMETRY) &&
        !HAS(checker, FEATURE_STEREO_VIEWS))
        return REQUIRE(checker, FEATURE_VIEWPORT_MASK, place, "a redeclaration of '%s'", row->name);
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
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "every redeclaration of 'gl_FragCoord' must have the same layout");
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
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' already has a size", symbol->name->text);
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
    /* The indices of a mesh may say what they are anyway. */
    ir_flags flags =
        qualifiers->ir.flags & ~(ir_is_mesh_index(own->system_value) ? IR_FLAG_PER_PRIMITIVE : 0);
    if (flags & ~own->flags &
        (IR_FLAGS_MEMORY | IR_FLAGS_MESH | IR_FLAG_PATCH |
         (is_at_an_end ? IR_FLAGS_INTERPOLATION : 0U)))
        ERROR(checker, BUILTIN_REDECLARATION, qualifiers->place, "'%s' cannot have this qualifier",
              symbol->name->text);
    own->flags |= flags | (is_gl(checker) ? IR_FLAG_REDECLARED : 0);
    ir_copy_layout(own, &qualifiers->ir, IR_LAYOUT_SECONDARY_VIEW_OFFSET);

    bool is_first = take_number(checker, symbol, 0);
    if (is_first && symbol->is_used && !ir_is_array(type))
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' must be redeclared before it is used",
              symbol->name->text);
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
    ir_mode mode = row->mode == IR_MODE_PRIVATE ? IR_MODE_OUTPUT : row->mode;
    if (symbol->kind == SYMBOL_ERROR || ir_is_error(type) || !may_redeclare(checker, row, place))
        return;
    if (symbol->kind == SYMBOL_LEFT_OUT)
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' was left out of gl_PerVertex",
              row->name);
    else if (symbol->kind == SYMBOL_MEMBER &&
             symbol->variable->qualifiers.flags & IR_FLAG_REDECLARED)
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "'%s' has been redeclared already, in gl_PerVertex", row->name);
    else if (mode_of_storage(qualifiers) != mode || declarator->initializer)
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' must stay an %s, with no initializer",
              row->name, ir_mode_name(mode));
    else if (qualifiers->ir.layouts_given & ~BIT(IR_LAYOUT_SECONDARY_VIEW_OFFSET) ||
             (qualifiers->redeclares && qualifiers->redeclares != row->system_value))
        ERROR(checker, BUILTIN_REDECLARATION, place, "'%s' cannot have this layout", row->name);
    else if (check_redeclared_type(checker, row, type, place) && mode == row->mode)
        apply_redeclaration(checker, symbol, qualifiers, type, place);
}
