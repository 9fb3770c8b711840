/*
 * The rules for inputs and outputs. A function that ends in _fault returns what is wrong, or NULL,
 * so that a declaration gets one error however many rules it breaks.
 */
#include "glsl/check/interface.h"
#include "glsl/check/types.h"
#include "glsl/check/yuv.h"

/* GLSL 4.60, 4.3.4 */
static const char *
vertex_input_fault(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type)
{
    if (qualifiers->ir.flags & (IR_FLAGS_INTERPOLATION | IR_FLAG_SMOOTH))
        return "an input of a vertex shader is not interpolated";
    if (type->contains & IR_ANY(STRUCT))
        return "an input of a vertex shader cannot be a struct";
    if (type->contains & IR_DOUBLES)
        (void)REQUIRE(checker, FEATURE_DOUBLE_ATTRIBUTES, qualifiers->place,
                      "a vertex input of doubles");
    return ir_is_array(type) && !language_since(checker->language, 150, UINT16_MAX)
               ? "in this version, an input of a vertex shader cannot be an array"
               : NULL;
}

/* GLSL 4.60, 4.3.6 */
static const char *
fragment_output_fault(const struct qualifiers *qualifiers, const ir_type *type)
{
    if (qualifiers->ir.flags & (IR_FLAGS_INTERPOLATION | IR_FLAG_SMOOTH))
        return "an output of a fragment shader is not interpolated";
    if (type->contains & IR_HANDLES)
        return "an output of a fragment shader cannot be a sampler or an image";
    if (type->contains & (IR_ANY(STRUCT) | IR_MATRICES | IR_WIDE))
        return "an output of a fragment shader cannot be a struct or a matrix, or have 64 bits";
    bool has_index = ir_has_layout(&qualifiers->ir, IR_LAYOUT_INDEX);
    return has_index && !ir_has_layout(&qualifiers->ir, IR_LAYOUT_LOCATION)
               ? "'index' needs a 'location' too"
               : NULL;
}

/* GLSL 4.60, 4.3.4 and 4.3.6 */
static const char *
varying_type_fault(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type)
{
    bool is_input = qualifiers->storage == STORAGE_IN;
    if (is_task_memory(checker, qualifiers->storage) && HAS(checker, FEATURE_NV_MESH_SHADING))
        return "what goes from a task shader to a mesh shader must be in a 'taskNV' block";
    if (is_input && in_stages(checker, IN_MESH))
        return "a mesh shader has no inputs of its own, but may have a 'taskPayloadSharedEXT'";
    if (!in_stages(checker, WITH_VARYINGS))
        return arena_format(checker->arena, "%s has no inputs or outputs of its own",
                            ir_describe_stages(checker->arena, BIT(checker->shader->stage)));
    if (type->contains & IR_BOOLS)
        return "an input or output cannot be or hold a bool";
    if (type->contains & IR_REFERENCES)
        return "an input or output cannot be or hold a reference; pass it as a uvec2";
    if (!HAS(checker, FEATURE_GLSL_130) && ir_without_arrays(type)->base != IR_BASE_FLOAT)
        return "in this version, an attribute or a varying must consist of floats";
    if (type->contains & IR_ANY(STRUCT) && is_gl(checker) &&
        !language_since(checker->language, 150, 300))
        return "in this version, an input or output cannot be a struct";
    if (qualifiers->is_old_storage && is_gl(checker) &&
        qualifiers->ir.flags & (IR_FLAG_FLAT | IR_FLAG_NOPERSPECTIVE | IR_FLAG_SMOOTH))
        return "an interpolation qualifier goes with 'in' or 'out', not with 'varying'";
    /* GL_AMD_shader_explicit_vertex_parameter, 4.5 */
    if (qualifiers->ir.flags & IR_FLAG_EXPLICIT_INTERPOLATION &&
        qualifiers->ir.flags & (IR_FLAG_CENTROID | IR_FLAG_SAMPLE | IR_FLAG_PATCH))
        return "'__explicitInterpAMD' does not go with 'centroid', 'sample' or 'patch'";
    if (is_input && in_stages(checker, IN_VERTEX))
        return vertex_input_fault(checker, qualifiers, type);
    /* Until there were other stages to feed, a vertex shader had to say so too. */
    bool feeds_fragments = in_stages(checker, IN_VERTEX) && checker->language->is_es &&
                           checker->language->version == 300;
    if (!in_stages(checker, IN_FRAGMENT) && !feeds_fragments)
        return NULL;
    if (!is_input && !feeds_fragments)
        return fragment_output_fault(qualifiers, type);
    if (type->contains & IR_HANDLES && !(qualifiers->ir.flags & IR_FLAGS_UNINTERPOLATED))
        return "a handle cannot be interpolated, so it must be 'flat'";
    bool needs_flat = type->contains & (IR_INTEGERS | IR_WIDE);
    return needs_flat && !(qualifiers->ir.flags & NEEDS_NO_FLAT)
               ? "integers and doubles cannot be interpolated, so it must be 'flat'"
               : NULL;
}

/* GLSL 4.60, 4.4.1 */
static const char *
component_fault(const ir_qualifiers *qualifiers, const ir_type *type)
{
    if (!ir_has_layout(qualifiers, IR_LAYOUT_COMPONENT))
        return NULL;
    type = ir_without_arrays(type);
    uint32_t component = qualifiers->layout[IR_LAYOUT_COMPONENT], width = ir_is_wide(type) ? 2 : 1;
    if (!ir_has_layout(qualifiers, IR_LAYOUT_LOCATION))
        return "'component' needs a 'location' too";
    if (!(type->class_bits & IR_GENTYPES))
        return "only scalars, vectors and arrays of them can have a 'component'";
    if (component % width)
        return "a 64-bit number cannot start at an odd component";
    return component + type->components * width > 4 ? "it runs past the location's four components"
                                                    : NULL;
}

static const char *
patch_fault(const struct checker *checker, const struct qualifiers *qualifiers)
{
    bool may_be_patch = in_stages(checker, qualifiers->storage == STORAGE_IN ? IN_TESS_EVALUATION
                                                                             : IN_TESS_CONTROL);
    if (qualifiers->ir.flags & IR_FLAG_PATCH && !may_be_patch)
        return "'patch' is only for what goes from tessellation control to evaluation";
    /* GLSL ES 3.20, 4.5 */
    if (qualifiers->ir.flags & IR_FLAG_PATCH && is_gl_es(checker) &&
        qualifiers->ir.flags & (IR_FLAG_FLAT | IR_FLAG_NOPERSPECTIVE | IR_FLAG_SMOOTH))
        return "'patch' does not go with an interpolation qualifier";
    return NULL;
}

/* GLSL 4.60, 4.8.1 */
void
check_invariant(struct checker *checker, ir_mode mode, source_place place, const char *name)
{
    bool takes_inputs =
        !language_since(checker->language, is_gl(checker) ? UINT16_MAX : 420, 300) &&
        !in_stages(checker, IN_VERTEX) && !string_equals(name, "gl_FrontFacing");
    if (mode == IR_MODE_OUTPUT && in_stages(checker, IN_FRAGMENT) &&
        !language_since(checker->language, 130, 100))
        ERROR(checker, INVALID_QUALIFIER, place,
              "in this version, an output of a fragment shader cannot be invariant");
    if (mode != IR_MODE_OUTPUT && !(mode == IR_MODE_INPUT && takes_inputs))
        ERROR(checker, INVALID_QUALIFIER, place, "'%s' is not an output, so it cannot be invariant",
              name);
}

void
check_varying(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
              source_place place, const char *name)
{
    if (ir_is_error(type))
        return;
    const char *fault = varying_type_fault(checker, qualifiers, type);
    fault = fault ? fault : patch_fault(checker, qualifiers);
    fault = fault || qualifiers->has_bad_layout ? fault : component_fault(&qualifiers->ir, type);
    if (fault)
        ERROR(checker, INVALID_INTERFACE, place, "'%s': %s", name, fault);
    if (qualifiers->ir.flags & IR_FLAG_INVARIANT)
        check_invariant(checker, mode_of_storage(qualifiers), place, name);
}

/* GLSL 4.60, 4.3.4 and 4.3.6 */
const ir_type *
check_per_vertex(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
                 source_place place, const char *name)
{
    if (ir_is_error(type) ||
        !ir_is_per_vertex(checker->shader->stage, mode_of_storage(qualifiers), &qualifiers->ir))
        return type;
    if (!ir_is_array(type) && qualifiers->ir.flags & IR_FLAG_PASSTHROUGH)
        return type;
    if (!ir_is_array(type))
        return FAIL(checker, ARRAY_SIZE, place,
                    "'%s' must be an array, with an element for each %s", name,
                    qualifiers->ir.flags & IR_FLAG_PER_PRIMITIVE ? "primitive" : "vertex")
            ->type;
    return type->element;
}

/* GLSL 4.60, 4.4.8 */
const char *
format_fault(const struct qualifiers *qualifiers, const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    if (!qualifiers->ir.format || ir_is_error(inner))
        return NULL;
    if (inner->kind != IR_TYPE_IMAGE)
        return "only an image has a format";
    return ir_image_format_base(qualifiers->ir.format) != inner->sampled
               ? "the format has another kind of number than the image type"
               : NULL;
}

/* GLSL 4.60, 4.10 */
void
check_memory_qualifiers(struct checker *checker, const struct qualifiers *qualifiers,
                        const ir_type *type)
{
    if (qualifiers->ir.format && HAS(checker, FEATURE_BINDLESS) && format_fault(qualifiers, type))
        ERROR(checker, INVALID_LAYOUT, qualifiers->place, "%s", format_fault(qualifiers, type));
    ir_flags flags = qualifiers->ir.flags & IR_FLAGS_MEMORY, scopes = flags & IR_FLAGS_COHERENT;
    if (!flags || ir_is_error(type))
        return;
    const ir_type *inner = ir_without_arrays(type);
    bool is_memory = qualifiers->storage == STORAGE_BUFFER || ir_is_opaque_memory(inner) ||
                     ir_is_reference(inner);
    if (!is_memory && !(flags == IR_FLAG_NONPRIVATE &&
                        (qualifiers->storage == STORAGE_UNIFORM || ir_is_opaque(inner))))
        ERROR(checker, INVALID_QUALIFIER, qualifiers->place,
              "only images and buffers take memory qualifiers");
    else if (scopes & (scopes - 1))
        ERROR(checker, DUPLICATE_QUALIFIER, qualifiers->place,
              "memory can be coherent in only one scope");
}

/* ---- Once it is declared */

/* GLSL 4.60, 4.4.2.3 */
static void
assign_stream(struct checker *checker, ir_variable *variable)
{
    ir_qualifiers *qualifiers = &variable->qualifiers;
    const ir_type *inner = ir_without_arrays(variable->type);
    uint32_t stream =
        (ir_has_layout(qualifiers, IR_LAYOUT_STREAM) ? qualifiers : &checker->output_defaults.ir)
            ->layout[IR_LAYOUT_STREAM];
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++) {
        ir_field *field = &inner->fields[i];
        if (ir_has_layout(&field->qualifiers, IR_LAYOUT_STREAM) &&
            field->qualifiers.layout[IR_LAYOUT_STREAM] != stream)
            ERROR(checker, CONFLICTING_LAYOUT, field->place,
                  "'%s' must be in the stream of its block", field->name);
        ir_clear_layout(&field->qualifiers, IR_LAYOUT_STREAM);
    }
    /* To name stream 0 would ask the device for a feature that is not needed. */
    ir_clear_layout(qualifiers, IR_LAYOUT_STREAM);
    if (stream != 0 && !ir_is_system_variable(variable))
        ir_set_layout(qualifiers, IR_LAYOUT_STREAM, stream);
}

static void
imply_flat(ir_qualifiers *qualifiers, const ir_type *type)
{
    if (qualifiers->flags & NEEDS_NO_FLAT & ~IR_FLAGS_UNINTERPOLATED &&
        type->contains & (IR_INTEGERS | IR_WIDE))
        qualifiers->flags |= IR_FLAG_FLAT;
}

/* Vulkan wants integers to be flat even where nothing would interpolate them. */
static void
finish_fragment_input(ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++)
        imply_flat(&inner->fields[i].qualifiers, inner->fields[i].type);
    if (!ir_is_block(inner))
        imply_flat(&variable->qualifiers, inner);
}

void
finish_interface(struct checker *checker, ir_variable *variable)
{
    if (!ir_mode_has(variable->mode, MODE_INTERFACE))
        return;
    refuses_yuv_standard(checker, variable->type, variable->base.place, "a part of an interface");
    if (ir_is_per_vertex(checker->shader->stage, variable->mode, &variable->qualifiers) &&
        ir_is_array(variable->type))
        size_per_vertex_array(checker, variable);
    if (variable->type->contains & IR_ANY(ATOMIC_COUNTER))
        place_counter(checker, variable);
    if (HAS(checker, FEATURE_TILE_IMAGES))
        match_tile_images(checker, variable);
    if (variable->mode == IR_MODE_INPUT && in_stages(checker, IN_FRAGMENT))
        finish_fragment_input(variable);
    if (variable->mode == IR_MODE_OUTPUT) {
        assign_stream(checker, variable);
        capture_output(checker, variable);
    }
}
