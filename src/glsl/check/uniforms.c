/* The rules for uniforms outside blocks, and for bindings. */
#include "glsl/check/handles.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/types.h"
#include "ir/layout.h"
#include "ir/parametric.h"

enum { COUNTER_SIZE = 4 };

/* GLSL 4.60, 4.4.8 */
static const char *
image_fault(const struct checker *checker, const struct qualifiers *qualifiers)
{
    ir_image_format format = qualifiers->ir.format;
    ir_flags flags = qualifiers->ir.flags;
    if (!format && (checker->language->is_es ||
                    !(flags & IR_FLAG_WRITEONLY || HAS(checker, FEATURE_FORMATLESS_LOADS))))
        return checker->language->is_es
                   ? "an image needs a format, such as layout(rgba8)"
                   : "an image needs a format, such as layout(rgba8), unless it is writeonly or "
                     "GL_EXT_shader_image_load_formatted is on";
    if (checker->language->is_es && ir_atomic_format_fault(format, 1) &&
        !(flags & (IR_FLAG_READONLY | IR_FLAG_WRITEONLY)))
        return "in GLSL ES, an image of this format must be readonly or writeonly";
    return NULL;
}

/* GL_KHR_vulkan_glsl: there is no default uniform block. */
static const char *
vulkan_fault(const struct checker *checker, const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    if (!ir_is_bound_alone(inner))
        return inner->contains & IR_OPAQUES
                   ? "Vulkan has no uniform structs that hold samplers or images"
                   : arena_format(checker->arena,
                                  "in Vulkan, a uniform that is not a sampler or an image must be "
                                  "in a block; "
                                  "%s gathers such ones",
                                  language_flag_for_gl(checker->language, true));
    return type->depth > 1 ? "Vulkan has no arrays of arrays of resources" : NULL;
}

/* GL_EXT_vulkan_glsl_relaxed, 4.3.5: it has to suit a block, once its resources are taken out. */
static const char *
relaxed_fault(const struct checker *checker, const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    if (ir_is_bound_alone(inner))
        return ir_is_counter(inner) ? NULL : vulkan_fault(checker, type);
    if (inner->contains & (IR_ANY(SUBPASS) | IR_ANY(TENSOR)))
        return "a uniform struct cannot hold a subpass input or a tensor";
    if (inner->contains & IR_OPAQUES &&
        type->contains & (IR_UNSIZED_ARRAYS | IR_SPECIALIZED_ARRAYS))
        return "with samplers or images in a struct, each array needs a size that is a plain "
               "constant";
    return ir_parametric_fault(type, IR_MODE_BUFFER);
}

/* GLSL 4.60, 4.4.7. Under the relaxed rules, it is the counter's block that needs a binding. */
static const char *
counter_fault(const struct checker *checker, const ir_qualifiers *qualifiers, const ir_type *type)
{
    if (!ir_has_layout(qualifiers, IR_LAYOUT_BINDING) && is_gl(checker))
        return "an atomic counter needs a 'binding'";
    if (ir_has_layout(qualifiers, IR_LAYOUT_LOCATION))
        return "an atomic counter has no 'location'";
    if (ir_is_unsized(type))
        return "an array of atomic counters needs a size";
    return NULL;
}

/* GLSL 4.60, 4.4.8 and 4.4.9 */
static const char *
layout_fault(const struct checker *checker, const struct qualifiers *qualifiers,
             const ir_type *type)
{
    const ir_qualifiers *given = &qualifiers->ir;
    const ir_type *inner = ir_without_arrays(type);
    bool may_lack_index =
        type->kind == IR_TYPE_SUBPASS && HAS(checker, FEATURE_OPTIONAL_ATTACHMENT_INDEX);
    if ((inner->kind == IR_TYPE_SUBPASS) != ir_has_layout(given, IR_LAYOUT_INPUT_ATTACHMENT) &&
        !may_lack_index)
        return "a subpass input needs an 'input_attachment_index', and nothing else takes one";
    if (!HAS(checker, FEATURE_BINDLESS) && format_fault(qualifiers, type))
        return format_fault(qualifiers, type);
    if (ir_is_counter(inner))
        return counter_fault(checker, given, type);
    if (ir_has_layout(given, IR_LAYOUT_OFFSET))
        return "outside a block, only an atomic counter has an 'offset'";
    if (ir_has_layout(given, IR_LAYOUT_BINDING) && !ir_is_bound_alone(inner))
        return "only a block, a sampler, an image or an atomic counter has a 'binding'";
    if (ir_has_layout(given, IR_LAYOUT_LOCATION) &&
        (uint64_t)given->layout[IR_LAYOUT_LOCATION] + ir_uniform_location_count(type) >
            LIMIT_OF(checker, MaxUniformLocations))
        return "it runs past the last uniform location that the driver has";
    return inner->kind == IR_TYPE_IMAGE ? image_fault(checker, qualifiers) : NULL;
}

void
check_uniform(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
              source_place place, const char *name)
{
    const char *fault =
        is_gl(checker) ? NULL : (is_relaxed(checker) ? relaxed_fault : vulkan_fault)(checker, type);
    fault = fault || qualifiers->has_bad_layout ? fault : layout_fault(checker, qualifiers, type);
    if (fault)
        ERROR(checker, INVALID_INTERFACE, place, "'%s': %s", name, fault);
    else if (asks_for_heap(qualifiers))
        check_heap_array(checker, qualifiers, type, place);
    else
        check_binding(checker, qualifiers, type, place);
    if (HAS(checker, FEATURE_BINDLESS))
        check_binding_style(checker, qualifiers, type, place);
}

RARE void
relax_uniform(struct checker *checker, ir_variable *uniform)
{
    ir_qualifiers *qualifiers = &uniform->qualifiers;
    const ir_type *inner = ir_without_arrays(uniform->type);
    bool is_gathered = !ir_is_bound_alone(inner) || ir_is_counter(inner);
    const char *const ignored[] = {
        uniform->initializer ? "initializer" : NULL,
        ir_has_layout(qualifiers, IR_LAYOUT_LOCATION) && is_gathered ? "location" : NULL,
        ir_has_layout(qualifiers, IR_LAYOUT_SET) && is_gathered ? "set" : NULL};
    for (size_t i = 0; i < COUNT_OF(ignored); i++) {
        if (ignored[i])
            report_warning(checker->diagnostics, CODE_NO_EFFECT, uniform->base.place,
                           "'%s' goes into a block, so its %s is ignored", uniform->name,
                           ignored[i]);
    }
    uniform->initializer = NULL;
    ir_clear_layout(qualifiers, IR_LAYOUT_LOCATION);
    if (is_gathered)
        ir_clear_layout(qualifiers, IR_LAYOUT_SET);
}

/* GLSL 4.60, 4.4.5 and 4.4.6 */
void
check_binding(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
              source_place place)
{
    if (!is_gl(checker) || !ir_has_layout(&qualifiers->ir, IR_LAYOUT_BINDING))
        return;
    enum device_limit limit = device_binding_limit(mode_of_storage(qualifiers), type);
    if (checker->job->is_as_glslang && limit != DEVICE_MaxCombinedTextureImageUnits &&
        limit != DEVICE_MaxAtomicCounterBindings)
        return;
    /* The counters of an array lie in one buffer. */
    uint32_t count = limit == DEVICE_MaxAtomicCounterBindings ? 1 : ir_element_count(type);
    int64_t last = (int64_t)qualifiers->ir.layout[IR_LAYOUT_BINDING] + count - 1;
    if (last >= checker->job->limits->of[limit])
        ERROR(checker, LIMIT, place, "this needs the binding %lld, but the driver's %s is %d",
              (long long)last, device_limit_name(limit), checker->job->limits->of[limit]);
}

/* ---- Atomic counters */

static union map_value *
next_offset(struct checker *checker, const ir_qualifiers *qualifiers)
{
    return map_at(&checker->counter_offsets, checker, qualifiers->layout[IR_LAYOUT_BINDING]);
}

static union map_value *
has_given_offset(struct checker *checker, const ir_qualifiers *qualifiers)
{
    return map_at(&checker->counter_offsets, checker->job, qualifiers->layout[IR_LAYOUT_BINDING]);
}

void
set_counter_offset(struct checker *checker, const struct qualifiers *qualifiers, bool declares_none)
{
    if (declares_none)
        check_binding(checker, qualifiers, ir_opaque_type(IR_TYPE_ATOMIC_COUNTER),
                      qualifiers->place);
    if (ir_has_layout(&qualifiers->ir, IR_LAYOUT_OFFSET)) {
        next_offset(checker, &qualifiers->ir)->number = qualifiers->ir.layout[IR_LAYOUT_OFFSET];
        has_given_offset(checker, &qualifiers->ir)->number = true;
    }
}

void
place_counter(struct checker *checker, ir_variable *variable)
{
    ir_qualifiers *qualifiers = &variable->qualifiers;
    union map_value *next = next_offset(checker, qualifiers);
    uint64_t offset = next->number;
    uint32_t room =
        is_gl(checker) ? LIMIT_OF(checker, MaxAtomicCounterBufferSize) : LIMIT_COUNTER_BYTES;
    /* Under the relaxed rules, counters of other stages may yet come before it. */
    if (is_gl(checker) || has_given_offset(checker, qualifiers)->number)
        ir_set_layout(qualifiers, IR_LAYOUT_OFFSET, (uint32_t)offset);
    next->number = offset + (uint64_t)COUNTER_SIZE * ir_element_count(variable->type);
    if (offset % COUNTER_SIZE)
        ERROR(checker, INVALID_OFFSET, variable->base.place,
              "the offset of an atomic counter must be a multiple of 4");
    if (next->number > room)
        ERROR(checker, LIMIT, variable->base.place,
              "'%s' lies past the %u bytes that a buffer of atomic counters can have",
              variable->name, room);
}
