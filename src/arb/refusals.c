/* What the machine cannot do, and how that is put. */
#include "arb/walk.h"
#include "ir/texture.h"

RARE_FILE

arb_lane *
arb_unknown(struct arb_walk *walk, uint32_t count)
{
    arb_lane *lanes = arb_new_lanes(walk, count);
    uint32_t source = arb_source_for(walk->stage, "unknown", false);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = i < ARB_WIDTH ? arb_read(walk->graph, source, i) : lanes[i - ARB_WIDTH];
    return lanes;
}

void
arb_spend(struct arb_walk *walk, uint64_t work)
{
    if (!fuel_spend(&walk->fuel, work) || walk->graph->values.count > LIMIT_ARB_VALUES)
        report_fatal(
            walk->stage->program->diagnostics, CODE_LIMIT, walk->place,
            "the shader is too large for the target 'arb', which has to inline every call, "
            "unroll every loop and split every array");
}

/* ---- Operations */

/* Each is a run of operations.def. */
static const struct family {
    ir_op first, last;
    char what[80];
} families[] = {
    {IR_OP_SIGNIFICAND, IR_OP_LDEXP, "frexp() and ldexp()"},
    {IR_OP_IS_NAN, IR_OP_IS_INF, "isnan() and isinf(): its floats need not have such values"},
    {IR_OP_BIT_NOT, IR_OP_MUL_32X16, "bit operations on values that are only known at run time"},
    {IR_OP_BITCAST, IR_OP_UNPACK_UINT_2X32,
     "bit operations on values that are only known at run time"},
    {IR_OP_DDX, IR_OP_FWIDTH_COARSE, "derivatives, such as dFdx() and fwidth()"},
    {IR_OP_AT_CENTROID, IR_OP_AT_OFFSET, "interpolateAtCentroid() and its kin"},
    {IR_OP_ARRAY_LENGTH, IR_OP_ARRAY_LENGTH, "buffers"},
};

void
arb_refuse_operation(struct arb_walk *walk, source_place place, ir_op op)
{
    for (const struct family *family = families; family < families + COUNT_OF(families); family++) {
        if (op >= family->first && op <= family->last) {
            ARB_REFUSE(walk, place, "%s", family->what);
            return;
        }
    }
    ARB_REFUSE(walk, place, "the operation '%s'", ir_op_infos[op].name);
}

void
arb_refuse_intrinsic(struct arb_walk *walk, source_place place, const ir_intrinsic_info *info)
{
    const char *what =
        info->traits & IS_ATOMIC            ? "atomic operations"
        : info->traits & IS_BARRIER         ? "barriers"
        : info->traits & IS_INTERLOCK       ? "interlocks"
        : info->traits & ACROSS_SUBGROUP    ? "ballots, votes and other subgroup operations"
        : info->id == INTRINSIC_IMAGE_STORE ? "images"
        : info->id == INTRINSIC_IS_HELPER ? "'helperInvocationEXT()': it has no helper invocations"
                                          : NULL;
    if (what)
        ARB_REFUSE(walk, place, "%s", what);
    else
        ARB_REFUSE(walk, place, "the operation '%s'", info->name);
}

/* ---- Variables */

static const char *
fault_in_interface(const struct arb_walk *walk, const ir_variable *variable)
{
    static const char interpolations[][32] = {"flat varyings", "noperspective varyings",
                                              "centroid varyings", "varyings for each sample"};
    bool is_varying = (variable->mode == IR_MODE_INPUT) == walk->graph->is_fragment;
    if (ir_is_builtin_name(link_name_of(variable)) || ir_is_system_variable(variable)) {
        if (!(is_varying ? arb_is_old_varying : arb_is_old_end)(variable))
            return "";
    }
    for (unsigned bit = 0; is_varying && bit < COUNT_OF(interpolations); bit++) {
        if (link_flags_within(variable) & BIT(bit))
            return interpolations[bit];
    }
    if (variable->qualifiers.flags & IR_FLAG_PER_VERTEX)
        return "inputs with a value for each vertex";
    if (variable->type->contains & IR_INTEGERS)
        return "inputs and outputs that are integers";
    if (!is_varying && !ir_is_numeric(ir_without_arrays(variable->type)))
        return "attributes and colours that are structs";
    return variable->qualifiers.layout[IR_LAYOUT_INDEX] ? "a second source for blending" : NULL;
}

/* What it is an example of; empty if its name says all; NULL if nothing is wrong. */
static const char *
fault_in(const struct arb_walk *walk, const ir_variable *variable)
{
    ir_class contains = variable->type->contains;
    if (ir_mode_has(variable->mode, MODE_VARYING)) {
        if (fault_in_interface(walk, variable))
            return fault_in_interface(walk, variable);
    } else if (contains & IR_BLOCKS) {
        return variable->mode == IR_MODE_UNIFORM ? "uniform blocks" : "buffers";
    }
    if (string_equals(variable->name, ir_subroutine_table_name(walk->stage->shader->stage)))
        return "subroutines";
    if (contains & (IR_SMALL | IR_MINIFLOATS))
        return "numbers of less than 32 bits";
    if (contains & IR_WIDE)
        return "numbers of 64 bits";
    return contains & IR_OPAQUES & ~IR_ANY(SAMPLER) ? "images and atomic counters" : NULL;
}

bool
arb_check_variable(struct arb_walk *walk, source_place place, const ir_variable *variable)
{
    /* A local is only ever given what has been reported already. */
    const char *fault = variable->qualifiers.flags & IR_FLAG_ZEROED ? "empty initializers"
                        : ir_mode_has(variable->mode, MODE_GLOBAL)  ? fault_in(walk, variable)
                                                                    : NULL;
    if (!fault)
        return true;
    union map_value *is_reported = map_at(&walk->refused, variable, 0);
    if (is_reported->number++)
        return false;
    if (*fault && ir_is_builtin_name(variable->name))
        ARB_REFUSE(walk, place, "%s", fault);
    else if (*fault)
        ARB_REFUSE(walk, place, "%s, such as '%s'", fault, link_name_of(variable));
    else
        ARB_REFUSE(walk, place, "'%s'", link_name_of(variable));
    return false;
}

/* ---- Textures, and whole shaders */

static const char *
fault_in_lookup(const struct arb_walk *walk, const ir_texture *texture)
{
    static const char others[IR_TEXTURE_OP_COUNT][24] = {
        [IR_TEXTURE_FETCH] = "texelFetch()",
        [IR_TEXTURE_GATHER] = "textureGather()",
        [IR_TEXTURE_TEXEL] = "images",
        [IR_TEXTURE_SIZE] = "the size of a texture",
        [IR_TEXTURE_QUERY_LOD] = "textureQueryLod()",
        [IR_TEXTURE_QUERY_LEVELS] = "textureQueryLevels()",
        [IR_TEXTURE_QUERY_SAMPLES] = "textureSamples()",
    };
    if (texture->op > IR_TEXTURE_SAMPLE_PROJECTED)
        return *others[texture->op] ? others[texture->op]
                                    : "the texture functions of vendors' extensions";
    if (!walk->graph->is_fragment)
        return "textures in a vertex shader";
    if (texture->lod || texture->ddx)
        return "a texture lookup with a level of detail or with gradients";
    if (texture->min_lod || ir_is_sparse(texture))
        return "sparse textures, or a clamp on the level of detail";
    return texture->offset ? "a texture lookup with an offset" : NULL;
}

bool
arb_check_texture(struct arb_walk *walk, const ir_texture *texture)
{
    const ir_type *type = texture->sampler->type;
    source_place place = texture->base.base.place;
    if (fault_in_lookup(walk, texture))
        ARB_REFUSE(walk, place, "%s", fault_in_lookup(walk, texture));
    else if (type->is_arrayed || type->sampled != IR_BASE_FLOAT ||
             (type->is_shadow && type->dimension == IR_DIM_CUBE))
        ARB_REFUSE(walk, place, "%s", ir_type_with_article(walk->stage->arena, type));
    else
        return true;
    return false;
}

void
arb_check_properties(struct arb_walk *walk)
{
    const ir_shader *shader = walk->stage->shader;
    static const struct {
        ir_property property;
        char what[24];
    } lacking[] = {{IR_PROPERTY_TRANSFORM_FEEDBACK, "transform feedback"},
                   {IR_PROPERTY_EARLY_FRAGMENT_TESTS, "early_fragment_tests"}};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        source_place place = shader->property_places[lacking[i].property];
        if (shader->has_property[lacking[i].property])
            ARB_REFUSE(walk, place ? place : ir_find_main(shader)->base.place, "%s",
                       lacking[i].what);
    }
}
