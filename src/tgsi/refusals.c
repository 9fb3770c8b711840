/* What the machine cannot do, and how that is put. */
#include "ir/texture.h"
#include "tgsi/select.h"
#include "util/limits.h"

RARE_FILE

/* ---- Whole shaders */

/* Each is a run of properties.def. The layouts of gl_FragDepth are promises, which can go unsaid.
 */
static bool
is_understood(ir_property property)
{
    static const uint8_t runs[][2] = {
        {IR_PROPERTY_GLSL_VERSION, IR_PROPERTY_ALL_INVARIANT},
        {IR_PROPERTY_HANDLES, IR_PROPERTY_LOCAL_SIZE_Z},
        {IR_PROPERTY_NUM_VIEWS, IR_PROPERTY_MAX_VERTICES},
        {IR_PROPERTY_TRANSFORM_FEEDBACK, IR_PROPERTY_EARLY_FRAGMENT_TESTS},
        {IR_PROPERTY_ORIGIN_UPPER_LEFT, IR_PROPERTY_DEPTH_UNCHANGED},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        if (property >= runs[i][0] && property <= runs[i][1])
            return true;
    }
    return false;
}

bool
tgsi_check_shader(struct program *program, const ir_shader *shader)
{
    source_place main = ir_find_main(shader)->base.place;
    if (!ir_stage_in(shader->stage, IN_GL)) {
        link_refuse(program, main, "%s shaders", ir_stage_description(shader->stage));
        return false;
    }
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        source_place place = shader->property_places[property];
        if (shader->has_property[property] && !is_understood(property))
            link_refuse(program, place ? place : main, "'%s'", ir_property_name(property));
    }
    if (shader->directives)
        link_refuse(program, main, "SPIR-V's own declarations");
    return true;
}

void
tgsi_refuse_ports(struct selector *selector)
{
    report_fatal(
        selector->program->diagnostics, CODE_LIMIT, selector->code->place,
        "for the target 'tgsi', the inputs, and the outputs, have to fit the first %d locations",
        LIMIT_TGSI_PORTS);
}

/* ---- Types and variables */

static const char *
fault_in_type(const ir_type *type)
{
    const ir_class known = IR_BOOLS | IR_NUMBERS_32 | IR_DOUBLES | IR_SCALARS | IR_SHORT_VECTORS |
                           IR_MATRICES | IR_AGGREGATES | IR_BLOCKS | IR_UNSIZED_ARRAYS |
                           IR_ANY(SAMPLER) | IR_ANY(IMAGE) | IR_ANY(VOID);
    const ir_type *inner = ir_without_arrays(type);
    if (type->contains & IR_INTEGERS_64 ||
        (ir_is_opaque(inner) && ir_bit_size(inner->sampled) == 64))
        return "integers of 64 bits";
    if (type->contains & (IR_SMALL | IR_MINIFLOATS))
        return "numbers of less than 32 bits";
    return type->contains & ~known || (ir_is_struct(inner) && inner->contains & IR_OPAQUES) ? ""
                                                                                            : NULL;
}

bool
tgsi_check_type(struct selector *selector, const ir_type *type)
{
    const char *fault = fault_in_type(type);
    if (fault && selector)
        TGSI_REFUSE(selector, "%s", *fault ? fault : ir_type_with_article(selector->arena, type));
    return !fault;
}

/* What it is an example of, or NULL if nothing is wrong. */
static const char *
fault_in_variable(const ir_variable *variable)
{
    static const struct {
        uint8_t bit;
        char what[39];
    } flags[] = {
        {IR_BIT_OF_PER_VERTEX, "inputs with a value for each vertex"},
        {IR_BIT_OF_EXPLICIT_INTERPOLATION, "inputs with a value for each vertex"},
        {IR_BIT_OF_PER_PRIMITIVE, "inputs of a mesh's primitives"},
        {IR_BIT_OF_PASSTHROUGH, "inputs that are passed through"},
        {IR_BIT_OF_VIEWPORT_RELATIVE, "layers that count from the viewport"},
        {IR_BIT_OF_OVERRIDE_COVERAGE, "masks that override the coverage"},
        {IR_BIT_OF_ZEROED, "empty initializers"},
    };
    ir_flags within = link_flags_within(variable);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (within & IR_FLAG_AT(flags[i].bit))
            return flags[i].what;
    }
    const char *fault = fault_in_type(variable->type);
    if (fault)
        return *fault ? fault : "values of this type";
    if (variable->type->contains & IR_OPAQUES && variable->mode != IR_MODE_UNIFORM)
        return "samplers and images as values";
    if (variable->qualifiers.directives)
        return "SPIR-V's own declarations";
    return variable->mode > IR_MODE_SHARED || variable->mode == IR_MODE_PUSH_CONSTANT
               ? "this kind of storage"
               : NULL;
}

bool
tgsi_check_variable(struct selector *selector, const ir_variable *variable)
{
    const char *fault = fault_in_variable(variable);
    if (fault)
        TGSI_REFUSE(selector, *link_name_of(variable) ? "%s, as of '%s'" : "%s", fault,
                    link_name_of(variable));
    return !fault;
}

/* ---- Textures and intrinsics */

static const char *
fault_in_texel(const ir_type *image, bool has_level)
{
    return image->is_multisampled ? "the texels of a multisampled image"
           : has_level            ? "the levels of an image"
                                  : NULL;
}

static const char *
fault_in_texture(const struct selector *selector, const ssa_value *value)
{
    const ssa_id *operands = ssa_operands(selector->module, value);
    const ssa_value *sampler = tgsi_ssa(selector, operands[SSA_TEXTURE_SAMPLER]);
    bool has_level = operands[SSA_TEXTURE_LOD] || operands[SSA_TEXTURE_BIAS];
    ssa_id offset = operands[SSA_TEXTURE_OFFSET];
    if (ir_is_struct(value->type) || operands[SSA_TEXTURE_MIN_LOD])
        return "sparse textures, footprints, or a clamp on the level of detail";
    if (value->op == IR_TEXTURE_TEXEL)
        return !sampler->format ? "reading an image that has no format"
                                : fault_in_texel(sampler->type, has_level);
    if (value->op == IR_TEXTURE_GATHER)
        return has_level ? "textureGather() with a level of detail" : NULL;
    if (ir_is_gather(value->op) || value->op == IR_TEXTURE_FRAGMENT ||
        value->op > IR_TEXTURE_QUERY_SAMPLES)
        return "the texture functions of vendors' extensions";
    if (offset && tgsi_ssa(selector, offset)->kind != SSA_CONSTANT)
        return "an offset that is not constant, other than in textureGatherOffset()";
    /* By TGSI the level goes first, and virglrenderer's host would take that for the reference. */
    return has_level && operands[SSA_TEXTURE_COMPARATOR] && sampler->type->is_arrayed &&
                   sampler->type->dimension == IR_DIM_CUBE
               ? "a level of detail for a 'samplerCubeArrayShadow'"
               : NULL;
}

static bool
check(struct selector *selector, const char *fault)
{
    if (fault)
        TGSI_REFUSE(selector, "%s", fault);
    return !fault;
}

bool
tgsi_check_texture(struct selector *selector, const ssa_value *texture)
{
    return check(selector, fault_in_texture(selector, texture));
}

bool
tgsi_check_texel(struct selector *selector, const ssa_value *pointer)
{
    const ssa_id *operands = ssa_operands(selector->module, pointer);
    return check(selector, fault_in_texel(tgsi_ssa(selector, operands[0])->type, operands[2]));
}

void
tgsi_refuse_intrinsic(struct selector *selector, const ir_intrinsic_info *info)
{
    const char *what =
        info->id == INTRINSIC_IS_HELPER  ? "'helperInvocationEXT()': it has no 'demote'"
        : info->id == INTRINSIC_CLOCK    ? "integers of 64 bits"
        : info->traits & IS_INTERLOCK    ? "interlocks"
        : info->traits & ACROSS_SUBGROUP ? "ballots, votes and other subgroup operations"
                                         : NULL;
    if (check(selector, what))
        TGSI_REFUSE(selector, "the operation '%s'", info->name);
}
