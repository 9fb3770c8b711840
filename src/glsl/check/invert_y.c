/*
 * -finvert-y as glslc has it, on which shaders' later adjustments rely. It negates the y of what a
 * statement `gl_Position = ...;` assigns, if that stands directly in braces, and of nothing else.
 * What it thus overlooks gets a warning. Source that glslc does not take has its finished position
 * inverted instead, by a pass.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/scope.h"

static bool
is_position(const ir_rvalue *target)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(target);
    const ir_dereference_record *member = ir_as_dereference_record(target);
    const ir_qualifiers *qualifiers = name ? &name->variable->qualifiers
                                      : member
                                          ? &member->record->type->fields[member->field].qualifiers
                                          : NULL;
    return qualifiers && qualifiers->system_value == SYSTEM_VALUE_POSITION;
}

static void
warn_of_oversight(struct checker *checker, source_place place)
{
    report_warning(checker->diagnostics, CODE_NO_EFFECT, place,
                   "y is not inverted: as with glslc, that takes a statement 'gl_Position = ...;' "
                   "directly in braces");
}

ir_rvalue *
invert_if_position(struct checker *checker, const struct ast_expression *assignment,
                   const ir_rvalue *target, ir_rvalue *value)
{
    if (in_stages(checker, IN_TESS_CONTROL | IN_MESH) || !is_position(target))
        return value;
    checker->has_assigned_position = true;
    if (assignment == checker->braced_expression && !assignment->left->is_swizzle)
        return ir_build_mirrored(builder_at(checker, value->base.place), value, NULL);
    warn_of_oversight(checker, assignment->node.place);
    return value;
}

void
check_y_was_inverted(struct checker *checker)
{
    if (in_stages(checker, IN_MESH))
        report_warning(checker->diagnostics, CODE_NO_EFFECT, checker->shader->base.place,
                       "as with glslc, y is not inverted in a mesh shader");
    const struct symbol *position = atom_of(checker->atoms, "gl_Position")->symbol;
    if (position && position->is_written && !checker->has_assigned_position)
        warn_of_oversight(checker, checker->shader->base.place);
}
