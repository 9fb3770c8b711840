/*
 * -finvert-y as glslc has it, on which shaders' later adjustments rely: it negates the y of what a
 * statement `gl_Position = ...;` assigns, and of nothing else. Source that glslc does not take has
 * its finished position inverted instead, by a pass.
 */
#include "glsl/checker.h"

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

ir_rvalue *
invert_if_position(struct checker *checker, const ir_rvalue *target, ir_rvalue *value)
{
    if (in_stages(checker, IN_CONTROL) || !is_position(target))
        return value;
    ir_builder *builder = builder_at(checker, value->base.place);
    checker->has_inverted_y = true;
    return ir_build_mirrored(builder, value, NULL);
}

void
check_y_was_inverted(struct checker *checker)
{
    const struct symbol *position = atom_of(checker->atoms, "gl_Position")->symbol;
    if (position && position->is_written && !checker->has_inverted_y)
        report_warning(checker->diagnostics, checker->shader->base.place,
                       "y is not inverted: as with glslc, that takes a statement "
                       "'gl_Position = ...;'");
}
