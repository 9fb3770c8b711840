/* Ray tracing: what stages hand to one another, shader records, and opacity micromaps. */
#include "glsl/check/rays.h"

#include "glsl/check/expressions.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/directive.h"
#include "ir/rays.h"
#include "ir/spirv_names.h"

/* GL_EXT_ray_tracing, 4.4. Without a location, no call can name it, but it does no harm. */
void
check_ray_data(struct checker *checker, const struct qualifiers *qualifiers, source_place place)
{
    spend_steps(checker->diagnostics, place, checker->shader->variable_count);
    const ir_variable *rival =
        ir_rival_ray_data(checker->shader, mode_of_storage(qualifiers), &qualifiers->ir);
    if (!rival)
        return;
    ERROR(checker, OVERLAP, place, "the location %u is already taken",
          qualifiers->ir.layout[IR_LAYOUT_LOCATION]);
    report_note(checker->diagnostics, rival->base.place, "by this");
}

/* GL_EXT_ray_tracing, 4.4.5 */
void
check_shader_record(struct checker *checker, const struct qualifiers *qualifiers,
                    const struct ast_declaration *declaration)
{
    source_place place = declaration->node.place;
    if (ir_has_layout(&qualifiers->ir, IR_LAYOUT_SET) ||
        ir_has_layout(&qualifiers->ir, IR_LAYOUT_BINDING))
        ERROR(checker, INVALID_LAYOUT, place, "a shader record has no 'set' or 'binding'");
    else if (qualifiers->is_reference)
        ERROR(checker, INVALID_LAYOUT, place, "a shader record cannot be a 'buffer_reference'");
    else if (!take_number(checker, ir_mode_infos, IR_MODE_SHADER_RECORD))
        ERROR(checker, INVALID_BLOCK, place, "a shader can have only one shader record");
    if (declaration->declarators && declaration->declarators->dimensions)
        ERROR(checker, INVALID_ARRAY, place, "there are no arrays of shader records");
}

/* GL_EXT_ray_tracing, 8.19 */
bool
check_ray_data_location(struct checker *checker, const ir_intrinsic_info *info,
                        const struct argument *location)
{
    ir_scalar number = ir_as_constant(location->value)->values[0];
    spend_steps(checker->diagnostics, ast_start(location->source), checker->shader->variable_count);
    if (ir_ray_data_at(checker->shader, info, number))
        return true;
    ERROR_IN(checker, INVALID_ARGUMENT, location->source,
             "no %s with layout(location = %d) is declared above",
             info->constraint == A_PAYLOAD       ? "ray payload"
             : info->constraint == CALLABLE_DATA ? "callable data"
                                                 : "attribute of such a hit object",
             (int)number.i);
    return false;
}

/* GL_EXT_ray_tracing, 5.4.1 */
ir_rvalue *
construct_acceleration_structure(struct checker *checker, const struct arguments *arguments,
                                 source_place place)
{
    const ir_type *type = ir_opaque_type(IR_TYPE_ACCELERATION_STRUCTURE);
    ir_rvalue *address = arguments->count == 1 ? arguments->items[0].value : NULL;
    if (!address || !ir_operation_type(IR_OP_SCENE_AT, &address->type, type))
        return FAIL(checker, INVALID_CONSTRUCTOR, place,
                    "%s is made from a 'uint64_t' or a 'uvec2'", A_TYPE(checker, type));
    checker->run_time_uses++;
    return ir_build_typed(builder_at(checker, place), IR_OP_SCENE_AT, type, &address);
}

/* ---- GL_EXT_opacity_micromap_ray_query_mode: a constant that becomes an execution mode */

static const char micromap_switch[] = "gl_EnableOpacityMicromapEXT";

bool
redeclare_micromap_switch(struct checker *checker, const struct qualifiers *qualifiers,
                          const ir_type *type, const struct ast_declarator *declarator)
{
    struct atom *name = declarator->name;
    source_place place = declarator->node.place;
    if (!HAS(checker, FEATURE_MICROMAP_QUERY_MODE) || !atom_is(name, micromap_switch))
        return false;
    ir_rvalue *value = qualifiers->storage == STORAGE_CONST && declarator->initializer &&
                               type == ir_scalar_type(IR_BASE_BOOL)
                           ? check_initializer(checker, declarator->initializer, type, name->text)
                           : NULL;
    if (name->symbol)
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "'%s' can only be redeclared once, before it is used", name->text);
    else if (!value || !(is_error(value) || ir_as_constant(value)))
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "'%s' must stay a 'const bool' with a plain value", name->text);
    else if (is_error(value))
        bind_builtin(checker, name, SYMBOL_ERROR);
    else if (ir_has_layout(&qualifiers->ir, IR_LAYOUT_CONSTANT_ID))
        bind_builtin(checker, name, SYMBOL_VARIABLE)->variable =
            add_numbered_specialization(checker, place, name->text, value, &qualifiers->ir);
    else
        bind_builtin(checker, name, SYMBOL_CONSTANT)->constant = value;
    return true;
}

static void
direct(struct checker *checker, ir_directive_kind kind, const ir_argument *arguments,
       uint32_t count)
{
    const ir_directive directive = {
        checker->shader->directives, kind, count,
        arena_copy(checker->arena, arguments, count * sizeof *arguments)};
    checker->shader->directives = arena_copy(checker->arena, &directive, sizeof directive);
}

static void
declare_micromap_mode(struct checker *checker)
{
    const struct symbol *symbol =
        find_symbol(checker, atom_of(checker->atoms, micromap_switch), checker->shader->base.place);
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_CONSTANT)
        return;
    const ir_argument mode[] = {{.number = SpvExecutionModeOpacityMicromapIdKHR},
                                symbol->kind == SYMBOL_VARIABLE
                                    ? (ir_argument){.variable = symbol->variable}
                                    : ir_argument_for(ir_as_constant(symbol->constant))};
    direct(checker, IR_DIRECTIVE_EXECUTION_MODE_ID, mode, COUNT_OF(mode));
    direct(checker, IR_DIRECTIVE_CAPABILITY,
           &(ir_argument){.number = SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR}, 1);
}

/* ---- The whole shader */

void
finish_rays(struct checker *checker)
{
    if (HAS(checker, FEATURE_NV_RAY_TRACING) && in_stages(checker, IN_RAYS))
        ir_set_property(checker->shader, IR_PROPERTY_NV_RAY_TRACING, 1);
    /* SPIR-V wants a capability for this flag, which is only a number by the time that it is used.
     */
    if (HAS(checker, FEATURE_OPACITY_MICROMAP) &&
        atom_of(checker->atoms, "gl_RayFlagsForceOpacityMicromap2StateEXT")->symbol)
        ir_set_property(checker->shader, IR_PROPERTY_OPACITY_MICROMAPS, 1);
    if (HAS(checker, FEATURE_MICROMAP_QUERY_MODE))
        declare_micromap_mode(checker);
}
