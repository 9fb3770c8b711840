/*
 * gl_PerVertex and the blocks of a mesh. Each is declared whole when the shader first names a part
 * of it, unless the shader has redeclared it with the members that it wants.
 */
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

RARE_FILE

static void
leave_out_per_vertex(struct checker *checker)
{
    const struct builtin_block *row = find_builtin_instance("");
    for (unsigned i = 0; i < row->count; i++) {
        if (HAS(checker, row->members[i].feature))
            bind_builtin(checker, atom_of(checker->atoms, row->members[i].name), SYMBOL_LEFT_OUT);
    }
}

void
bind_builtin_block(struct checker *checker, ir_variable *block, struct atom *instance)
{
    if (instance) {
        bind_builtin(checker, instance, SYMBOL_VARIABLE)->variable = block;
        return;
    }
    if (block->mode == IR_MODE_OUTPUT) {
        checker->per_vertex_output = block;
        leave_out_per_vertex(checker);
    }
    for (uint32_t i = 0; i < block->type->length; i++) {
        struct symbol *symbol = bind_builtin(
            checker, atom_of(checker->atoms, block->type->fields[i].name), SYMBOL_MEMBER);
        symbol->variable = block;
        symbol->field = i;
    }
}

static const ir_type *
whole_block_type(struct checker *checker, const struct builtin_block *row, source_place place)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, row->count);
    uint32_t count = 0;
    for (const struct builtin_variable *member = row->members; member < row->members + row->count;
         member++) {
        if (!HAS(checker, member->feature))
            continue;
        const ir_type *type = builtin_variable_type(checker, member);
        fields[count] = (ir_field){atom_of(checker->atoms, member->name)->text, type, place,
                                   builtin_qualifiers(checker, member, type)};
        fields[count++].qualifiers.flags |= row->is_per_primitive ? IR_FLAG_PER_PRIMITIVE : 0;
    }
    return ir_block_type(checker->arena, row->name, fields, count, IR_PACKING_NONE);
}

void
declare_builtin_block(struct checker *checker, struct atom *instance, source_place place)
{
    const struct builtin_block *row = find_builtin_instance(instance ? instance->text : "");
    const ir_type *type = whole_block_type(checker, row, place);
    if (instance) {
        register_fields(checker, type);
        type = ir_array_type(&checker->shader->types, type, 0, NULL);
    }
    ir_variable *block = add_global(checker, place, row->instance, type, row->mode);
    block->qualifiers.flags = row->is_per_primitive ? IR_FLAG_PER_PRIMITIVE : 0;
    bind_builtin_block(checker, block, instance);
    if (instance)
        size_per_vertex_array(checker, block);
}

void
check_system_field(struct checker *checker, const ir_field *field, source_place place)
{
    if (field->qualifiers.system_value == SYSTEM_VALUE_POINT_SIZE &&
        in_stages(checker, READS_VERTICES))
        (void)REQUIRE(checker,
                      in_stages(checker, IN_GEOMETRY) ? FEATURE_GEOMETRY_POINT_SIZE
                                                      : FEATURE_TESSELLATION_POINT_SIZE,
                      place, "gl_PointSize in this stage");
}

/* ---- Redeclarations */

static bool
redeclare_member(struct checker *checker, const struct builtin_block *block, ir_field *field)
{
    const struct builtin_variable *row = find_builtin_member(block, field->name);
    if (!row) {
        ERROR(checker, UNKNOWN_MEMBER, field->place, "%s has no member '%s'", block->name,
              field->name);
        return false;
    }
    ir_flags wanted = (block->is_per_primitive ? IR_FLAG_PER_PRIMITIVE : 0) |
                      (ir_is_view_value(row->system_value) ? IR_FLAG_PER_VIEW : 0);
    if ((field->qualifiers.flags & IR_FLAGS_MESH) != wanted) {
        ERROR(checker, BUILTIN_REDECLARATION, field->place,
              "'%s' must keep its value for each %s%s", field->name,
              block->is_per_primitive ? "primitive" : "vertex",
              wanted & IR_FLAG_PER_VIEW ? " and view" : "");
        return false;
    }
    field->qualifiers.system_value = row->system_value;
    return REQUIRE(checker, row->feature, field->place, "'%s'", row->name) &&
           check_redeclared_type(checker, row, field->type, field->place);
}

/* Some extensions list outputs in gl_PerVertex that are variables of their own in SPIR-V. */
static bool
stands_apart(struct checker *checker, const ir_field *field)
{
    const struct builtin_variable *row =
        find_builtin_variable(checker->language, field->name, &(ir_stages){0});
    if (!row || !(row->traits & LISTABLE) || !HAS(checker, row->feature))
        return false;
    check_redeclared_type(checker, row, field->type, field->place);
    return true;
}

/* As in glslc, a copy of the specification's block needs no extension for this member. */
static bool
is_only_listed(const struct checker *checker, const struct builtin_block *block,
               const ir_field *field)
{
    const struct builtin_variable *row = find_builtin_member(block, field->name);
    return row && row->feature == FEATURE_SHADING_RATE && !HAS(checker, row->feature);
}

/* GLSL 4.60, 7.5 */
static bool
may_redeclare_block(struct checker *checker, const struct builtin_block *row,
                    const struct ast_declaration *declaration, bool is_passed_through)
{
    source_place place = declaration->node.place;
    const struct atom *instance = declaration->declarators ? declaration->declarators->name : NULL;
    if (!row)
        ERROR(checker, WRONG_STAGE, place, "this stage has no such %s", declaration->name->text);
    else if (!string_equals(instance ? instance->text : "", row->instance) &&
             (instance || !is_passed_through))
        ERROR(checker, BUILTIN_REDECLARATION, place, "this %s must have %s%s", row->name,
              *row->instance ? "the instance name " : "no instance name", row->instance);
    else if (instance ? instance->symbol != NULL : checker->per_vertex_output != NULL)
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "%s can only be redeclared once, and before its members are used", row->name);
    else
        return REQUIRE(checker, row->feature, place, "'%s'", row->name);
    return false;
}

bool
redeclare_block(struct checker *checker, const struct ast_declaration *declaration,
                struct qualifiers *qualifiers, ir_field *fields, uint32_t *count)
{
    ir_mode mode = mode_of_storage(qualifiers);
    const struct builtin_block *row =
        find_builtin_block(checker->language, declaration->name->text, mode);
    if (!may_redeclare_block(checker, row, declaration, qualifiers->ir.flags & IR_FLAG_PASSTHROUGH))
        return false;
    qualifiers->ir.flags |= row->is_per_primitive ? IR_FLAG_PER_PRIMITIVE : 0;
    bool is_sound = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        if (mode == IR_MODE_OUTPUT &&
            (stands_apart(checker, &fields[i]) || is_only_listed(checker, row, &fields[i])))
            continue;
        is_sound &= !ir_is_error(fields[i].type) && redeclare_member(checker, row, &fields[i]);
        fields[kept++] = fields[i];
    }
    *count = kept;
    return is_sound && kept > 0;
}
