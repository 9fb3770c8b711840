/* The gl_ variables. Each is made when the shader first names it. */
#include "glsl/checker.h"

enum trait {
    PLAIN = 0,
    PER_VERTEX = BIT(0), /* a member of gl_PerVertex */
    REDECLARABLE = BIT(1),
    PER_PATCH = BIT(2),
    MEDIUMP_IN_ES = BIT(3),
    OLD_COLOR = BIT(4), /* a plain output at location 0, until GLSL 4.20 */
    PER_DRAW_BUFFER = BIT(5),
    VERTEX_ARRAY = BIT(6), /* an array of gl_PerVertex */
};

struct builtin_variable {
    char name[27];
    uint8_t system_value, mode, stages, feature, traits;
};

#define ROW(name, value, mode, stages, feature, traits)                                     \
    {                                                                                       \
        "gl_" name, SYSTEM_VALUE_##value, IR_MODE_##mode, stages, FEATURE_##feature, traits \
    }

/* The members of gl_PerVertex come first, in their order. */
static const struct builtin_variable variables[] = {
    ROW("Position", POSITION, OUTPUT, BEFORE_RASTER, ALWAYS, PER_VERTEX),
    ROW("PointSize", POINT_SIZE, OUTPUT, BEFORE_RASTER, ALWAYS, PER_VERTEX),
    ROW("ClipDistance", CLIP_DISTANCE, OUTPUT, BEFORE_RASTER, CLIP_DISTANCE,
        PER_VERTEX | REDECLARABLE),
    ROW("CullDistance", CULL_DISTANCE, OUTPUT, BEFORE_RASTER, CULL_DISTANCE,
        PER_VERTEX | REDECLARABLE),

    ROW("VertexIndex", VERTEX_INDEX, INPUT, IN_VERTEX, ALWAYS, PLAIN),
    ROW("InstanceIndex", INSTANCE_INDEX, INPUT, IN_VERTEX, ALWAYS, PLAIN),
    ROW("BaseVertex", BASE_VERTEX, INPUT, IN_VERTEX, GLSL_460, PLAIN),
    ROW("BaseInstance", BASE_INSTANCE, INPUT, IN_VERTEX, GLSL_460, PLAIN),
    ROW("DrawID", DRAW_INDEX, INPUT, IN_VERTEX, GLSL_460, PLAIN),

    ROW("PatchVerticesIn", PATCH_VERTICES, INPUT, IN_TESSELLATION, ALWAYS, PLAIN),
    ROW("PrimitiveID", PRIMITIVE_ID, INPUT, IN_TESSELLATION, ALWAYS, PLAIN),
    ROW("InvocationID", INVOCATION_ID, INPUT, IN_CONTROL, ALWAYS, PLAIN),
    ROW("TessLevelOuter", TESS_LEVEL_OUTER, OUTPUT, IN_CONTROL, ALWAYS, PER_PATCH),
    ROW("TessLevelInner", TESS_LEVEL_INNER, OUTPUT, IN_CONTROL, ALWAYS, PER_PATCH),
    ROW("TessLevelOuter", TESS_LEVEL_OUTER, INPUT, IN_EVALUATION, ALWAYS, PER_PATCH),
    ROW("TessLevelInner", TESS_LEVEL_INNER, INPUT, IN_EVALUATION, ALWAYS, PER_PATCH),
    ROW("TessCoord", TESS_COORD, INPUT, IN_EVALUATION, ALWAYS, PLAIN),

    ROW("PrimitiveIDIn", PRIMITIVE_ID, INPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("InvocationID", INVOCATION_ID, INPUT, IN_GEOMETRY, INVOCATIONS, PLAIN),
    ROW("PrimitiveID", PRIMITIVE_ID, OUTPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("Layer", LAYER, OUTPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("ViewportIndex", VIEWPORT_INDEX, OUTPUT, IN_GEOMETRY, VIEWPORT_ARRAY, PLAIN),

    ROW("FragCoord", FRAG_COORD, INPUT, IN_FRAGMENT, ALWAYS, REDECLARABLE),
    ROW("FrontFacing", FRONT_FACING, INPUT, IN_FRAGMENT, ALWAYS, PLAIN),
    ROW("PointCoord", POINT_COORD, INPUT, IN_FRAGMENT, ALWAYS, MEDIUMP_IN_ES),
    ROW("ClipDistance", CLIP_DISTANCE, INPUT, IN_FRAGMENT, CLIP_DISTANCE, REDECLARABLE),
    ROW("CullDistance", CULL_DISTANCE, INPUT, IN_FRAGMENT, CULL_DISTANCE, REDECLARABLE),
    ROW("PrimitiveID", PRIMITIVE_ID, INPUT, IN_FRAGMENT, GEOMETRY, PLAIN),
    ROW("Layer", LAYER, INPUT, IN_FRAGMENT, FRAGMENT_LAYER, PLAIN),
    ROW("ViewportIndex", VIEWPORT_INDEX, INPUT, IN_FRAGMENT, FRAGMENT_VIEWPORT, PLAIN),
    ROW("SampleID", SAMPLE_ID, INPUT, IN_FRAGMENT, SAMPLE_VARIABLES, MEDIUMP_IN_ES),
    ROW("SamplePosition", SAMPLE_POSITION, INPUT, IN_FRAGMENT, SAMPLE_VARIABLES, MEDIUMP_IN_ES),
    ROW("SampleMaskIn", SAMPLE_MASK, INPUT, IN_FRAGMENT, SAMPLE_MASK_IN, REDECLARABLE),
    ROW("HelperInvocation", HELPER_INVOCATION, INPUT, IN_FRAGMENT, HELPER_INVOCATION, PLAIN),
    ROW("FragDepth", FRAG_DEPTH, OUTPUT, IN_FRAGMENT, ALWAYS, REDECLARABLE),
    ROW("SampleMask", SAMPLE_MASK, OUTPUT, IN_FRAGMENT, SAMPLE_VARIABLES, REDECLARABLE),
    ROW("FragColor", NONE, OUTPUT, IN_FRAGMENT, DESKTOP, OLD_COLOR),
    ROW("FragData", NONE, OUTPUT, IN_FRAGMENT, DESKTOP, OLD_COLOR | PER_DRAW_BUFFER),

    ROW("NumWorkGroups", NUM_WORKGROUPS, INPUT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("WorkGroupSize", WORKGROUP_SIZE, CONSTANT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("WorkGroupID", WORKGROUP_ID, INPUT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("LocalInvocationID", LOCAL_INVOCATION_ID, INPUT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("GlobalInvocationID", GLOBAL_INVOCATION_ID, INPUT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("LocalInvocationIndex", LOCAL_INVOCATION_INDEX, INPUT, IN_COMPUTE, ALWAYS, PLAIN),

    ROW("NumSubgroups", NUM_SUBGROUPS, INPUT, IN_COMPUTE, SUBGROUP_BASIC, PLAIN),
    ROW("SubgroupID", SUBGROUP_ID, INPUT, IN_COMPUTE, SUBGROUP_BASIC, PLAIN),
    ROW("SubgroupSize", SUBGROUP_SIZE, INPUT, IN_ALL, SUBGROUP_BASIC, MEDIUMP_IN_ES),
    ROW("SubgroupInvocationID", SUBGROUP_INVOCATION, INPUT, IN_ALL, SUBGROUP_BASIC, MEDIUMP_IN_ES),
    ROW("SubgroupEqMask", SUBGROUP_EQ_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupGeMask", SUBGROUP_GE_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupGtMask", SUBGROUP_GT_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupLeMask", SUBGROUP_LE_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupLtMask", SUBGROUP_LT_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),

    ROW("SubGroupSizeARB", SUBGROUP_SIZE, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupInvocationARB", SUBGROUP_INVOCATION, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupEqMaskARB", SUBGROUP_EQ_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupGeMaskARB", SUBGROUP_GE_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupGtMaskARB", SUBGROUP_GT_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupLeMaskARB", SUBGROUP_LE_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupLtMaskARB", SUBGROUP_LT_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),

    ROW("in", NONE, INPUT, IN_TESSELLATION | IN_GEOMETRY, ALWAYS, VERTEX_ARRAY),
    ROW("out", NONE, OUTPUT, IN_CONTROL, ALWAYS, VERTEX_ARRAY),
};

enum { PER_VERTEX_MEMBERS = 4 };

/* Outside gl_out, a tessellation control shader has no gl_Position. */
static unsigned
stages_of(const struct builtin_variable *row)
{
    return row->traits & PER_VERTEX ? row->stages & ~(unsigned)IN_CONTROL : row->stages;
}

/* `stages` gets those that have a variable of this name. */
static const struct builtin_variable *
find_row(const struct checker *checker, const char *name, unsigned *stages)
{
    *stages = 0;
    for (const struct builtin_variable *row = variables; row < variables + COUNT_OF(variables);
         row++) {
        if (row->name[3] != name[3] || !string_equals(row->name, name))
            continue;
        *stages |= stages_of(row);
        if (in_stages(checker, stages_of(row)))
            return row;
    }
    return NULL;
}

void
suggest_builtin_variables(const struct checker *checker, struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (in_stages(checker, stages_of(&variables[i])))
            suggestion_offer(suggestion, variables[i].name);
    }
}

static const ir_type *
type_of(struct checker *checker, const struct builtin_variable *row)
{
    if (row->traits & OLD_COLOR) {
        const ir_type *color = ir_vector_type(IR_TYPE_FLOAT, 4);
        return row->traits & PER_DRAW_BUFFER
                   ? ir_array_type(&checker->shader->types, color, MOST_DRAW_BUFFERS, NULL)
                   : color;
    }
    const ir_system_value_info *info = &ir_system_value_infos[row->system_value];
    const ir_type *type = ir_type_named(info->type);
    /* One word has room for the samples of any device, and GLSL ES has no implicit sizes. */
    uint32_t length = row->system_value == SYSTEM_VALUE_SAMPLE_MASK && checker->language->is_es
                          ? 1
                          : (uint32_t)MAX(info->length, 0);
    return info->length ? ir_array_type(&checker->shader->types, type, length, NULL) : type;
}

static ir_qualifiers
qualifiers_of(const struct checker *checker, const struct builtin_variable *row,
              const ir_type *type)
{
    ir_qualifiers qualifiers = {.system_value = row->system_value};
    if (type->base != IR_TYPE_BOOL)
        qualifiers.precision = row->traits & MEDIUMP_IN_ES && checker->language->is_es
                                   ? IR_PRECISION_MEDIUM
                                   : IR_PRECISION_HIGH;
    if (row->traits & PER_PATCH)
        qualifiers.flags |= IR_FLAG_PATCH;
    if (row->mode == IR_MODE_INPUT && in_stages(checker, IN_FRAGMENT) &&
        type->contains & IR_INTEGERS)
        qualifiers.flags |= IR_FLAG_FLAT;
    if (row->feature == FEATURE_ARB_BALLOT)
        qualifiers.flags |= IR_FLAG_ARB_BALLOT;
    if (row->traits & OLD_COLOR)
        ir_set_layout(&qualifiers, IR_LAYOUT_LOCATION, 0);
    return qualifiers;
}

/* ---- gl_PerVertex */

void
bind_per_vertex(struct checker *checker, ir_variable *block, struct atom *instance)
{
    if (instance) {
        bind_builtin(checker, instance, SYMBOL_VARIABLE)->variable = block;
        return;
    }
    checker->per_vertex_output = block;
    for (unsigned i = 0; i < PER_VERTEX_MEMBERS; i++) {
        if (HAS(variables[i].feature))
            bind_builtin(checker, atom_of(checker->atoms, variables[i].name), SYMBOL_LEFT_OUT);
    }
    for (uint32_t i = 0; i < block->type->length; i++) {
        struct symbol *symbol = bind_builtin(
            checker, atom_of(checker->atoms, block->type->fields[i].name), SYMBOL_MEMBER);
        symbol->variable = block;
        symbol->field = i;
    }
}

static void
declare_per_vertex(struct checker *checker, ir_mode mode, struct atom *instance, source_place place)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, PER_VERTEX_MEMBERS);
    uint32_t count = 0;
    for (const struct builtin_variable *row = variables; row < variables + PER_VERTEX_MEMBERS;
         row++) {
        const ir_type *type = type_of(checker, row);
        if (HAS(row->feature))
            fields[count++] = (ir_field){atom_of(checker->atoms, row->name)->text, type, place,
                                         qualifiers_of(checker, row, type)};
    }
    const ir_type *type =
        ir_block_type(checker->arena, "gl_PerVertex", fields, count, IR_PACKING_NONE);
    if (instance) {
        register_fields(checker, type);
        type = ir_array_type(&checker->shader->types, type, 0, NULL);
    }
    ir_variable *block = add_global(checker, place, instance ? instance->text : "", type, mode);
    bind_per_vertex(checker, block, instance);
    if (instance)
        size_per_vertex_array(checker, block);
}

void
check_system_field(struct checker *checker, const ir_field *field, source_place place)
{
    if (field->qualifiers.system_value == SYSTEM_VALUE_POINT_SIZE && !in_stages(checker, IN_VERTEX))
        (void)REQUIRE(in_stages(checker, IN_GEOMETRY) ? FEATURE_GEOMETRY_POINT_SIZE
                                                      : FEATURE_TESSELLATION_POINT_SIZE,
                      place, "gl_PointSize in this stage");
}

/* A redeclaration may give an array its size, and change nothing else about the type. */
static bool
check_redeclared_type(struct checker *checker, const struct builtin_variable *row,
                      const ir_type *type, source_place place)
{
    const ir_type *original = type_of(checker, row);
    if (type != original &&
        !(ir_is_unsized(original) && ir_is_array(type) && type->element == original->element))
        ERROR(place, "'%s' must keep its type, '%s'", row->name, TYPE_NAME(original));
    else if (ir_is_array(type) && type->length > MOST_CLIP_DISTANCES)
        ERROR(place, "'%s' can have %d elements at most", row->name, MOST_CLIP_DISTANCES);
    else
        return true;
    return false;
}

static bool
redeclare_member(struct checker *checker, ir_field *field)
{
    for (const struct builtin_variable *row = variables; row < variables + PER_VERTEX_MEMBERS;
         row++) {
        if (string_equals(row->name, field->name)) {
            field->qualifiers.system_value = row->system_value;
            return REQUIRE(row->feature, field->place, "'%s'", row->name) &&
                   check_redeclared_type(checker, row, field->type, field->place);
        }
    }
    ERROR(field->place, "gl_PerVertex has no member '%s'", field->name);
    return false;
}

bool
redeclare_per_vertex(struct checker *checker, const struct ast_declaration *declaration,
                     ir_mode mode, ir_field *fields, uint32_t count)
{
    source_place place = declaration->node.place;
    struct atom *instance = declaration->declarators ? declaration->declarators->name : NULL;
    const char *wanted = mode == IR_MODE_INPUT            ? "gl_in"
                         : in_stages(checker, IN_CONTROL) ? "gl_out"
                                                          : "";
    bool is_sound = false;
    if ((mode != IR_MODE_INPUT && mode != IR_MODE_OUTPUT) ||
        !in_stages(checker, mode == IR_MODE_INPUT ? IN_TESSELLATION | IN_GEOMETRY : BEFORE_RASTER))
        ERROR(place, "this stage has no such gl_PerVertex");
    else if (!string_equals(instance ? instance->text : "", wanted))
        ERROR(place, "this gl_PerVertex must have %s%s",
              *wanted ? "the instance name " : "no instance name", wanted);
    else if (instance ? instance->symbol != NULL : checker->per_vertex_output != NULL)
        ERROR(place, "gl_PerVertex can only be redeclared once, and before its members are used");
    else
        is_sound = true;
    for (uint32_t i = 0; is_sound && i < count; i++)
        is_sound = redeclare_member(checker, &fields[i]);
    return is_sound;
}

/* ---- The others */

/* Two extensions may each have a name for one input, which Vulkan wants declared only once. */
static ir_variable *
variable_for(struct checker *checker, const struct builtin_variable *row, const struct atom *name,
             source_place place)
{
    const ir_type *type = type_of(checker, row);
    ir_qualifiers qualifiers = qualifiers_of(checker, row, type);
    ir_variable *variable = ir_is_ballot_value(row->system_value)
                                ? ir_find_system_input(checker->shader, row->system_value)
                                : NULL;
    if (variable)
        qualifiers.flags |= variable->qualifiers.flags;
    else
        variable = add_global(checker, place, name->text, type, row->mode);
    variable->qualifiers = qualifiers;
    return variable;
}

static struct symbol *
declare_row(struct checker *checker, const struct builtin_variable *row, struct atom *name,
            source_place place)
{
    if (row->system_value == SYSTEM_VALUE_WORKGROUP_SIZE)
        return declare_workgroup_size(checker, name, place);
    if (row->traits & (PER_VERTEX | VERTEX_ARRAY)) {
        if (row->traits & PER_VERTEX && checker->per_vertex_output)
            return bind_builtin(checker, name, SYMBOL_LEFT_OUT);
        declare_per_vertex(checker, row->mode, row->traits & VERTEX_ARRAY ? name : NULL, place);
        return name->symbol;
    }
    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_VARIABLE);
    symbol->variable = variable_for(checker, row, name, place);
    return symbol;
}

struct symbol *
declare_builtin_variable(struct checker *checker, struct atom *name, source_place place)
{
    unsigned stages;
    const struct builtin_variable *row = find_row(checker, name->text, &stages);
    if (!stages)
        return NULL;
    if (!row)
        require_stages(checker, stages, place, name->text);
    else if (row->traits & OLD_COLOR && language_since(checker->language, 420, 300))
        ERROR(place,
              "this version has no '%s'; declare an output, such as 'layout(location = 0) out vec4 "
              "color;'",
              name->text);
    else if (REQUIRE(row->feature, place, "'%s'", name->text))
        return declare_row(checker, row, name, place);
    return bind_builtin(checker, name, SYMBOL_ERROR);
}

static void
apply_redeclaration(struct checker *checker, const struct symbol *symbol,
                    const struct qualifiers *qualifiers, const ir_type *type, source_place place)
{
    ir_variable *variable = symbol->variable;
    ir_field *field = symbol->kind == SYMBOL_MEMBER ? &variable->type->fields[symbol->field] : NULL;
    const ir_type *old = field ? field->type : variable->type;
    (field ? &field->qualifiers : &variable->qualifiers)->flags |= qualifiers->ir.flags;
    bool is_first = take_number(checker, symbol, 0);
    if (is_first && symbol->is_used && !ir_is_array(type))
        ERROR(place, "'%s' must be redeclared before it is used", symbol->name->text);
    if (type == old || ir_is_unsized(type))
        return;
    if (!ir_is_unsized(old))
        ERROR(place, "'%s' already has a size", symbol->name->text);
    else if (!check_late_size(checker, field ? (const void *)field : variable, type, place))
        return;
    else if (field)
        ir_resize_field(variable->type, symbol->field, type);
    else
        variable->type = type;
}

void
redeclare_builtin(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *type,
                  const struct ast_declarator *declarator)
{
    source_place place = declarator->node.place;
    unsigned stages;
    const struct builtin_variable *row = find_row(checker, declarator->name->text, &stages);
    if (!row || !(row->traits & REDECLARABLE)) {
        check_name_is_free_to_use(checker, declarator->name, place);
        return;
    }
    const struct symbol *symbol = find_symbol(checker, declarator->name, place);
    enum redeclares own = row->system_value == SYSTEM_VALUE_FRAG_COORD   ? REDECLARES_FRAG_COORD
                          : row->system_value == SYSTEM_VALUE_FRAG_DEPTH ? REDECLARES_FRAG_DEPTH
                                                                         : REDECLARES_NOTHING;
    if (symbol->kind == SYMBOL_ERROR || ir_is_error(type))
        return;
    if (symbol->kind == SYMBOL_LEFT_OUT)
        ERROR(place, "'%s' was left out of gl_PerVertex", row->name);
    else if (mode_of_storage(qualifiers) != row->mode || declarator->initializer)
        ERROR(place, "'%s' must stay an %s, with no initializer", row->name,
              ir_mode_name(row->mode));
    else if (qualifiers->ir.layouts_given ||
             (qualifiers->redeclares && qualifiers->redeclares != own))
        ERROR(place, "'%s' cannot have this layout", row->name);
    else if (check_redeclared_type(checker, row, type, place))
        apply_redeclaration(checker, symbol, qualifiers, type, place);
}
