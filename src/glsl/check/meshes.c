/*
 * The declarations that only task and mesh shaders have, by GL_EXT_mesh_shader and
 * GL_NV_mesh_shader. link/check_meshes.c has the rules for what the code does with them.
 */
#include "glsl/check/interface.h"
#include "glsl/check/types.h"

RARE_FILE

static bool
is_for_nvidia(const struct checker *checker)
{
    const uint8_t *features = checker->language->features;
    return features[FEATURE_NV_MESH_SHADING] > features[FEATURE_MESH_SHADING];
}

enum device_limit
limit_in_stage(const struct checker *checker, enum device_limit limit)
{
    if (!in_stages(checker, IN_TASK | IN_MESH))
        return limit;
    if (limit == DEVICE_MaxGeometryOutputVertices)
        limit = DEVICE_MaxMeshOutputVerticesEXT;
    else if (limit >= DEVICE_MaxComputeWorkGroupSizeX && limit <= DEVICE_MaxComputeWorkGroupSizeZ)
        limit = limit - DEVICE_MaxComputeWorkGroupSizeX +
                (in_stages(checker, IN_MESH) ? DEVICE_MaxMeshWorkGroupSizeX_EXT
                                             : DEVICE_MaxTaskWorkGroupSizeX_EXT);
    else if (limit != DEVICE_MaxMeshOutputPrimitivesEXT)
        return limit;
    return is_for_nvidia(checker)
               ? limit - DEVICE_MaxMeshOutputVerticesEXT + DEVICE_MaxMeshOutputVerticesNV
               : limit;
}

bool
is_task_memory(const struct checker *checker, enum storage storage)
{
    return in_stages(checker, storage == STORAGE_OUT  ? IN_TASK
                              : storage == STORAGE_IN ? IN_MESH
                                                      : 0);
}

static void
allow_if(struct checker *checker, struct qualifiers *qualifiers, ir_flags flag, bool is_allowed,
         const char *rule)
{
    if (is_allowed || !(qualifiers->ir.flags & flag))
        return;
    ERROR(checker, INVALID_INTERFACE, qualifiers->place, "%s", rule);
    qualifiers->ir.flags &= ~flag;
}

/* GL_NV_mesh_shader, 4.3.4 and 4.3.6 */
void
check_mesh_qualifiers(struct checker *checker, enum form form, struct qualifiers *qualifiers)
{
    enum storage storage = qualifiers->storage;
    bool leaves_mesh = storage == STORAGE_OUT && in_stages(checker, IN_MESH);
    allow_if(
        checker, qualifiers, IR_FLAG_PER_PRIMITIVE,
        leaves_mesh || (storage == STORAGE_IN && in_stages(checker, IN_FRAGMENT)),
        "only what goes from a mesh shader to a fragment shader has a value for each primitive");
    allow_if(checker, qualifiers, IR_FLAG_PER_VIEW, leaves_mesh,
             "'perviewNV' is only for the outputs of a mesh shader");
    allow_if(checker, qualifiers, IR_FLAG_PER_TASK,
             form != FORM_GLOBAL && is_task_memory(checker, storage),
             "'taskNV' is only for a block that goes from a task shader to a mesh shader");
}

/* GL_NV_mesh_shader, 4.3.6 */
const ir_type *
size_views(struct checker *checker, const ir_type *type, source_place place, const char *name)
{
    uint32_t views = LIMIT_OF(checker, MaxMeshViewCountNV);
    if (ir_is_error(type))
        return type;
    if (!ir_is_array(type) || (type->length && type->length != views))
        return FAIL(checker, ARRAY_SIZE, place,
                    "'%s' needs a dimension with an element for each of the %u views", name, views)
            ->type;
    return ir_array_type(&checker->shader->types, type->element, views, NULL);
}

void
finish_mesh_shading(struct checker *checker)
{
    const uint8_t *features = checker->language->features;
    if (is_for_nvidia(checker) && in_stages(checker, IN_TASK | IN_MESH | IN_FRAGMENT))
        ir_set_property(checker->shader, IR_PROPERTY_NV_MESHES, 1);
    if (features[FEATURE_NV_MESH_SHADING] == AVAILABLE &&
        features[FEATURE_MESH_SHADING] == AVAILABLE && in_stages(checker, IN_TASK | IN_MESH))
        ERROR(checker, CONFLICTING_USE, checker->shader->base.place,
              "a shader cannot have both GL_EXT_mesh_shader and GL_NV_mesh_shader");
}
