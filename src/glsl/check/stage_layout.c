/* Declarations about the whole stage, such as layout(triangles) in; and what follows from them. */
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

#include <strings.h>

static void
set_block_defaults(struct checker *checker, const struct qualifiers *given,
                   struct qualifiers *defaults)
{
    if (given->packing && check_packing(checker, given))
        *defaults = (struct qualifiers){.packing = given->packing,
                                        .order = defaults->order,
                                        .ir.flags = given->ir.flags & IR_FLAGS_OLD_PACKING};
    if (given->order)
        defaults->order = given->order;
}

static void
set_output_defaults(struct checker *checker, const struct qualifiers *given)
{
    ir_qualifiers *defaults = &checker->output_defaults.ir;
    if (ir_has_layout(&given->ir, IR_LAYOUT_STREAM))
        defaults->layout[IR_LAYOUT_STREAM] = given->ir.layout[IR_LAYOUT_STREAM];
    if (ir_has_layout(&given->ir, IR_LAYOUT_XFB_BUFFER)) {
        defaults->layout[IR_LAYOUT_XFB_BUFFER] = given->ir.layout[IR_LAYOUT_XFB_BUFFER];
        ir_set_property(checker->shader, IR_PROPERTY_TRANSFORM_FEEDBACK, 1);
    }
    if (ir_has_layout(&given->ir, IR_LAYOUT_XFB_STRIDE))
        declare_feedback_stride(checker, defaults->layout[IR_LAYOUT_XFB_BUFFER],
                                given->ir.layout[IR_LAYOUT_XFB_STRIDE], given->place);
}

/* In GL, a declaration gives the whole size, in which an axis that is left out is 1. */
static void
complete_local_size(struct checker *checker, const struct ast_declaration *declaration)
{
    static const char names[][13] = {"local_size_x", "local_size_y", "local_size_z"};
    uint64_t invocations = 1;
    unsigned given = 0;
    for (const struct ast_qualifier *id = declaration->qualifiers; id; id = id->node.next) {
        for (unsigned axis = 0; axis < COUNT_OF(names); axis++)
            given |= strcasecmp(id->name->text, names[axis]) == 0 ? BIT(axis) : 0;
    }
    for (unsigned axis = 0; given && axis < COUNT_OF(names); axis++) {
        ir_property property = IR_PROPERTY_LOCAL_SIZE_X + axis;
        if (!(given & BIT(axis)))
            declare_property(checker, property, 1, declaration->node.place);
        invocations = MIN(invocations * checker->shader->properties[property], UINT32_MAX);
    }
    if (invocations > LIMIT_OF(checker, MaxComputeWorkGroupInvocations) &&
        !(is_gl(checker) && checker->job->is_as_glslang))
        ERROR(checker, LIMIT, declaration->node.place,
              "a workgroup can have %u invocations at most",
              LIMIT_OF(checker, MaxComputeWorkGroupInvocations));
}

void
check_defaults(struct checker *checker, const struct ast_declaration *declaration)
{
    struct qualifiers given;
    uint32_t errors = checker->diagnostics->errors;
    check_qualifiers(checker, declaration, FORM_DEFAULTS, STORAGE_NONE, &given);
    if (given.storage == STORAGE_SHARED)
        (void)REQUIRE(checker, FEATURE_SHARED_BLOCKS, given.place, "a layout for 'shared'");
    if (given.bindless | given.bound)
        set_binding_defaults(checker, &given);
    if (block_defaults(checker, given.storage))
        set_block_defaults(checker, &given, block_defaults(checker, given.storage));
    else if (given.storage == STORAGE_OUT)
        set_output_defaults(checker, &given);
    else if (given.storage == STORAGE_IN && is_gl(checker))
        complete_local_size(checker, declaration);
    else if (given.storage != STORAGE_IN && !given.sets_mode &&
             errors == checker->diagnostics->errors)
        ERROR(checker, NO_EFFECT, given.place, "this declares nothing");
}

/* ---- Arrays with an element for each vertex */

/* The count is 0 while it is not known. */
static ir_arrayed
arrayed_by(const struct checker *checker, const ir_variable *variable)
{
    ir_arrayed arrayed = ir_arrayed_by(checker->shader, variable);
    if (variable->mode == IR_MODE_INPUT && in_stages(checker, IN_TESSELLATION))
        arrayed.count = LIMIT_OF(checker, MaxPatchVertices);
    return arrayed;
}

/* GLSL 4.60, 4.4.1.2 and 4.4.2.2 */
static void
fit_to(struct checker *checker, ir_variable *variable, ir_arrayed arrayed, source_place place)
{
    const ir_type *sized =
        ir_array_type(&checker->shader->types, variable->type->element, arrayed.count, NULL);
    if (!ir_is_unsized(variable->type) && variable->type->length != arrayed.count)
        ERROR(checker, ARRAY_SIZE, place, "'%s' has %u elements, but there are %u %s",
              variable->name, variable->type->length, arrayed.count, arrayed.noun);
    else if (ir_is_unsized(variable->type) && check_late_size(checker, variable, sized, place))
        variable->type = sized;
}

/* GL_EXT_fragment_shader_barycentric, 4.3.4 */
static void
fit_to_triangle(struct checker *checker, ir_variable *variable)
{
    enum { CORNERS = 3 };
    if (ir_is_unsized(variable->type) || variable->type->length > CORNERS)
        fit_to(checker, variable, (ir_arrayed){.count = CORNERS, .noun = "vertices"},
               variable->base.place);
}

void
size_per_vertex_array(struct checker *checker, ir_variable *variable)
{
    if (in_stages(checker, IN_FRAGMENT)) {
        fit_to_triangle(checker, variable);
        return;
    }
    ir_arrayed arrayed = arrayed_by(checker, variable);
    if (arrayed.count) {
        fit_to(checker, variable, arrayed, variable->base.place);
        return;
    }
    for (uint32_t i = 0;
         i < checker->per_vertex_arrays.count && variable->type->length && !arrayed.count; i++) {
        const ir_variable *earlier = checker->per_vertex_arrays.items[i];
        spend_steps(checker->diagnostics, variable->base.place, 1);
        if (string_equals(arrayed_by(checker, earlier).noun, arrayed.noun))
            arrayed.count = earlier->type->length;
    }
    if (arrayed.count)
        fit_to(checker, variable, arrayed, variable->base.place);
    VECTOR_PUSH(checker->arena, &checker->per_vertex_arrays, variable);
}

static void
size_waiting_arrays(struct checker *checker, source_place place)
{
    uint32_t kept = 0;
    spend_steps(checker->diagnostics, place, checker->per_vertex_arrays.count);
    for (uint32_t i = 0; i < checker->per_vertex_arrays.count; i++) {
        ir_variable *variable = checker->per_vertex_arrays.items[i];
        ir_arrayed arrayed = arrayed_by(checker, variable);
        if (arrayed.count)
            fit_to(checker, variable, arrayed, place);
        else
            checker->per_vertex_arrays.items[kept++] = variable;
    }
    checker->per_vertex_arrays.count = kept;
}

/* ---- Properties */

static bool
is_workgroup_size_used(struct checker *checker, source_place place)
{
    if (!atom_of(checker->atoms, "gl_WorkGroupSize")->symbol)
        return false;
    ERROR(checker, CONFLICTING_LAYOUT, place,
          "the workgroup's size cannot change after gl_WorkGroupSize was used");
    return true;
}

/* GLSL ES 3.20, 4.4.1.3. A write that follows the layout is reported where it stands. */
static void
check_depth_is_unwritten(struct checker *checker, source_place place)
{
    const struct symbol *depth = atom_of(checker->atoms, "gl_FragDepth")->symbol;
    if (depth && depth->is_written)
        ERROR(checker, CONFLICTING_USE, place,
              "a shader that writes gl_FragDepth cannot have 'early_fragment_tests'");
}

/* GLSL 4.60, 4.4.1 and 4.4.2: a layout may be repeated, but not changed. */
void
declare_property(struct checker *checker, ir_property property, uint32_t value, source_place place)
{
    ir_shader *shader = checker->shader;
    if (ir_rival_of(shader, property, value) != IR_PROPERTY_COUNT) {
        ERROR(checker, CONFLICTING_LAYOUT, place, "this contradicts an earlier layout declaration");
        return;
    }
    if (ir_property_infos[property].group == IR_GROUP_WORKGROUP_SIZE &&
        value != MAX(shader->properties[property], 1) && is_workgroup_size_used(checker, place))
        return;
    if (property == IR_PROPERTY_EARLY_FRAGMENT_TESTS && is_gl_es(checker))
        check_depth_is_unwritten(checker, place);
    ir_set_property(shader, property, value);
    shader->property_places[property] = place;
    if (property == IR_PROPERTY_POST_DEPTH_COVERAGE &&
        HAS(checker, FEATURE_ARB_POST_DEPTH_COVERAGE))
        declare_property(checker, IR_PROPERTY_EARLY_FRAGMENT_TESTS, 1, place);
    size_waiting_arrays(checker, place);
}

void
finish_passthrough(struct checker *checker)
{
    ir_shader *shader = checker->shader;
    ir_property input = ir_given_in_group(shader, IR_GROUP_IN_PRIMITIVE);
    ir_property output = input == IR_PROPERTY_IN_POINTS  ? IR_PROPERTY_OUT_POINTS
                         : input == IR_PROPERTY_IN_LINES ? IR_PROPERTY_OUT_LINE_STRIP
                                                         : IR_PROPERTY_OUT_TRIANGLE_STRIP;
    if (input != IR_PROPERTY_IN_POINTS && input != IR_PROPERTY_IN_LINES &&
        input != IR_PROPERTY_IN_TRIANGLES)
        return;
    if (ir_given_in_group(shader, IR_GROUP_OUT_PRIMITIVE) == IR_PROPERTY_COUNT)
        declare_property(checker, output, 1, shader->property_places[input]);
    if (!shader->has_property[IR_PROPERTY_MAX_VERTICES])
        declare_property(checker, IR_PROPERTY_MAX_VERTICES, ir_vertex_count(shader, IR_MODE_INPUT),
                         shader->property_places[input]);
}

void
declare_local_size_id(struct checker *checker, unsigned axis, uint32_t id, source_place place)
{
    uint32_t *known = &checker->local_size_ids[axis];
    if (*known && *known != id + 1)
        ERROR(checker, CONFLICTING_LAYOUT, place, "this contradicts an earlier layout declaration");
    else if (!*known && !is_workgroup_size_used(checker, place))
        *known = id + 1;
}

/* An id may also be that of a constant of the shader's own, so that one number sets both. */
static ir_rvalue *
local_size(struct checker *checker, unsigned axis, source_place place)
{
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *size =
        ir_build_number(builder, ir_scalar_type(IR_BASE_UINT),
                        MAX(checker->shader->properties[IR_PROPERTY_LOCAL_SIZE_X + axis], 1));
    if (!checker->local_size_ids[axis])
        return size;
    ir_variable *special = add_specialization(checker, place, "", size);
    ir_set_layout(&special->qualifiers, IR_LAYOUT_CONSTANT_ID, checker->local_size_ids[axis] - 1);
    return ir_build_dereference(builder, special);
}

static bool
has_local_size(const struct checker *checker)
{
    bool is_declared = false;
    for (unsigned axis = 0; axis < 3; axis++)
        is_declared |= checker->shader->has_property[IR_PROPERTY_LOCAL_SIZE_X + axis] ||
                       checker->local_size_ids[axis];
    return is_declared;
}

/* GLSL 4.60, 7.1.6 */
struct symbol *
declare_workgroup_size(struct checker *checker, struct atom *name, source_place place)
{
    /* The name stays unbound, so each use this early is an error, and the layout may yet come. */
    if (!has_local_size(checker)) {
        if (take_number(checker, name, place))
            ERROR(checker, MISSING_LAYOUT, place,
                  "gl_WorkGroupSize cannot be used before layout(local_size_x = ...) in;");
        return arena_copy(checker->arena, &(struct symbol){.name = name, .kind = SYMBOL_ERROR},
                          sizeof(struct symbol));
    }
    ir_list sizes = {0};
    for (unsigned axis = 0; axis < 3; axis++)
        ir_append(&sizes, local_size(checker, axis, place));
    ir_rvalue *size = ir_build_construct(&checker->builder, ir_vector_type(IR_BASE_UINT, 3), sizes);
    size->precision = IR_PRECISION_HIGH;
    struct symbol *symbol =
        bind_builtin(checker, name, ir_as_constant(size) ? SYMBOL_CONSTANT : SYMBOL_VARIABLE);
    if (ir_as_constant(size)) {
        symbol->constant = size;
    } else {
        symbol->variable = add_specialization(checker, place, name->text, size);
        symbol->variable->qualifiers.system_value = SYSTEM_VALUE_WORKGROUP_SIZE;
    }
    return symbol;
}

/* ---- Derivatives in a workgroup. Only NVIDIA's extension says what they are without a group. */

static bool
lacks_derivative_group(const struct checker *checker)
{
    return HAS(checker, FEATURE_KHR_COMPUTE_DERIVATIVES) &&
           !(HAS(checker, FEATURE_NV_COMPUTE_DERIVATIVES) && in_stages(checker, IN_COMPUTE)) &&
           in_stages(checker, WITH_WORKGROUPS) && !ir_has_derivatives(checker->shader);
}

void
require_derivative_group(struct checker *checker, source_place place, const char *what)
{
    if (in_stages(checker, IN_TASK | IN_MESH))
        (void)REQUIRE(checker, FEATURE_KHR_COMPUTE_DERIVATIVES, place, "in this stage, %s", what);
    if (lacks_derivative_group(checker))
        ERROR(checker, MISSING_LAYOUT, place,
              "%s needs layout(derivative_group_quadsKHR) in; or its 'linear' form before it",
              what);
}
