/* Two declarations of one global or block, in two shaders. */
#include "ir/builder.h"
#include "link/link.h"

RARE_FILE

#define VARYING_FLAGS (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH | IR_FLAG_PER_VERTEX | IR_FLAGS_MESH)
#define MEMBER_FLAGS (VARYING_FLAGS | IR_FLAGS_MEMORY | IR_FLAG_ROW_MAJOR)

#define TYPE_NAME(type) ir_type_name(program->arena, type)

/*
 * The type that serves both, or NULL. A size that indices gave yields to a greater one, and the
 * dimension that counts vertices may still be without one.
 */
static const ir_type *
common_type(ir_shader *shader, const ir_type *a, ir_flags a_flags, const ir_type *b,
            ir_flags b_flags, bool counts_vertices)
{
    if (counts_vertices) {
        const ir_type *element =
            common_type(shader, a->element, a_flags, b->element, b_flags, false);
        bool fits = element && (a->length == b->length || !a->length || !b->length);
        return fits ? ir_array_type(&shader->types, element, MAX(a->length, b->length), NULL)
                    : NULL;
    }
    if (ir_types_are_alike(a, b))
        return a;
    if (!ir_is_array(a) || !ir_is_array(b) || !ir_types_are_alike(a->element, b->element) ||
        !((a->length < b->length ? a_flags : b_flags) & IR_FLAG_IMPLICIT_SIZE))
        return NULL;
    return ir_array_type(&shader->types, a->element, MAX(a->length, b->length), NULL);
}

static const char *
flag_difference(struct program *program, ir_flags a, ir_flags b, ir_flags flags)
{
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++) {
        if ((a ^ b) & flags & IR_FLAG_AT(bit))
            return arena_format(program->arena, "is '%s' in only one of them", ir_flag_name(bit));
    }
    return NULL;
}

static const char *
layout_difference(struct program *program, const ir_qualifiers *a, const ir_qualifiers *b,
                  bool needs_both)
{
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++) {
        bool in_a = ir_has_layout(a, layout), in_b = ir_has_layout(b, layout);
        /* A stride is settled for the whole buffer, and members need not be captured alike. */
        if (layout == IR_LAYOUT_XFB_STRIDE || (needs_both && layout >= IR_LAYOUT_XFB_BUFFER))
            continue;
        if (needs_both ? a->layout[layout] != b->layout[layout]
                       : in_a && in_b && a->layout[layout] != b->layout[layout])
            return arena_format(program->arena, "has the %s %u in one and %u in the other",
                                ir_layout_name(layout), a->layout[layout], b->layout[layout]);
    }
    return NULL;
}

static const char *
member_difference(struct program *program, const ir_field *a, const ir_field *b, ir_flags flags)
{
    if (!string_equals(a->name, b->name))
        return arena_format(program->arena, "stands where the other has '%s'", a->name);
    if (!ir_types_are_alike(a->type, b->type))
        return arena_format(program->arena, "is '%s' in one and '%s' in the other",
                            TYPE_NAME(a->type), TYPE_NAME(b->type));
    const char *difference =
        flag_difference(program, a->qualifiers.flags, b->qualifiers.flags, flags);
    return difference ? difference
                      : layout_difference(program, &a->qualifiers, &b->qualifiers, true);
}

const char *
link_block_difference(struct program *program, const ir_type *a, const ir_type *b, ir_flags flags,
                      source_place places[2])
{
    if (a->length != b->length)
        return arena_format(program->arena, "it has %u member%s in one and %u in the other",
                            a->length, a->length == 1 ? "" : "s", b->length);
    for (uint32_t i = 0; i < a->length; i++) {
        const char *difference = member_difference(program, &a->fields[i], &b->fields[i], flags);
        if (difference) {
            places[0] = a->fields[i].place;
            places[1] = b->fields[i].place;
            return arena_format(program->arena, "its member '%s' %s", b->fields[i].name,
                                difference);
        }
    }
    return NULL;
}

/* In a buffer, only the last member can grow without moving another. */
static void
size_members_alike(ir_shader *shader, const ir_type *a, const ir_type *b)
{
    for (uint32_t i = a->packing ? a->length - 1 : 0; a->length == b->length && i < a->length;
         i++) {
        ir_field *own = &a->fields[i], *other = &b->fields[i];
        const ir_type *type = common_type(shader, own->type, own->qualifiers.flags, other->type,
                                          other->qualifiers.flags, false);
        if (!type || !ir_is_array(type))
            continue;
        ir_resize_field(a, i, type);
        /* This type is of the wrong shader, but then that one's are refreshed. */
        if (other->type->length != type->length)
            ir_resize_field(
                b, i, ir_array_type(&shader->types, other->type->element, type->length, NULL));
        own->qualifiers.flags &= other->qualifiers.flags | ~IR_FLAG_IMPLICIT_SIZE;
    }
}

static const char *
block_fault(struct program *program, ir_shader *shader, const ir_variable *a, const ir_variable *b,
            bool is_same_stage, source_place places[2])
{
    const ir_type *first = ir_without_arrays(a->type), *second = ir_without_arrays(b->type);
    size_members_alike(shader, first, second);
    if (first->packing != second->packing ||
        (a->qualifiers.flags ^ b->qualifiers.flags) & IR_FLAGS_OLD_PACKING)
        return "it has two different layouts";
    /* GLSL ES 3.20, 4.3.9. Across stages, desktop drivers let it pass. */
    bool is_gl_es = link_is_gl_es(program);
    if ((is_same_stage || is_gl_es) && !a->name[0] != !b->name[0])
        return "it has an instance name in only one of them";
    if (is_same_stage && !first->packing && !string_equals(a->name, b->name))
        return "it has two different instance names";
    /* GLSL ES 3.20, 9.2.1: unlike a sampler, a block that gives no binding has said 0. */
    if (is_gl_es &&
        a->qualifiers.layout[IR_LAYOUT_BINDING] != b->qualifiers.layout[IR_LAYOUT_BINDING])
        return "it has two different bindings";
    return link_block_difference(program, first, second, MEMBER_FLAGS, places);
}

static const char *
qualifier_fault(struct program *program, const ir_variable *a, const ir_variable *b)
{
    const ir_qualifiers *first = &a->qualifiers, *second = &b->qualifiers;
    if (!a->subroutine_type != !b->subroutine_type ||
        (a->subroutine_type && !string_equals(a->subroutine_type, b->subroutine_type)))
        return "it has two different subroutine types";
    if (first->format != second->format)
        return "it has two different formats";
    if (a->initializer && b->initializer &&
        !ir_have_same_bits(ir_as_constant(a->initializer), ir_as_constant(b->initializer)))
        return "it has two different initializers";

    /* A built-in variable is only redeclared where somebody cares. */
    bool both_say =
        !ir_is_builtin_name(a->name) || first->flags & second->flags & IR_FLAG_REDECLARED;
    const char *difference = flag_difference(
        program, first->flags, second->flags,
        both_say ? VARYING_FLAGS | (ir_is_builtin_name(a->name) ? 0 : IR_FLAG_INVARIANT) : 0);
    /* GLSL ES 3.20, 9.2.1 */
    if (!difference && link_is_gl_es(program))
        difference = flag_difference(program, first->flags, second->flags, IR_FLAGS_MEMORY);
    difference = difference ? difference : layout_difference(program, first, second, false);
    if (!difference && ir_has_layout(first, IR_LAYOUT_LOCATION) &&
        ir_has_layout(second, IR_LAYOUT_LOCATION) &&
        first->layout[IR_LAYOUT_COMPONENT] != second->layout[IR_LAYOUT_COMPONENT])
        difference = "has two different components";
    return difference ? arena_format(program->arena, "it %s", difference) : NULL;
}

static void
take_over(ir_shader *shader, ir_variable *kept, const ir_variable *other, const ir_type *type)
{
    ir_qualifiers *qualifiers = &kept->qualifiers;
    kept->type = type;
    qualifiers->flags = ((qualifiers->flags | other->qualifiers.flags) & ~IR_FLAG_IMPLICIT_SIZE) |
                        (qualifiers->flags & other->qualifiers.flags & IR_FLAG_IMPLICIT_SIZE);
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++)
        ir_copy_layout(qualifiers, &other->qualifiers, layout);
    if (other->initializer && !kept->initializer) {
        ir_builder builder = ir_builder_for(shader, NULL, other->base.place);
        kept->initializer =
            ir_build_constant(&builder, type, ir_as_constant(other->initializer)->values);
    }
}

static const char *
type_fault(struct program *program, const ir_type *a, const ir_type *b)
{
    if (string_equals(TYPE_NAME(a), TYPE_NAME(b)))
        return arena_format(program->arena, "its type '%s' is defined in two ways",
                            TYPE_NAME(ir_without_arrays(a)));
    return arena_format(program->arena, "it is '%s' in one and '%s' in the other", TYPE_NAME(a),
                        TYPE_NAME(b));
}

bool
link_reconcile(struct program *program, ir_shader *shader, ir_variable *kept,
               const ir_variable *other, bool is_same_stage)
{
    source_place places[] = {kept->base.place, other->base.place};
    const char *fault = kept->mode != other->mode ? "it has two different storage qualifiers"
                        : link_is_block(kept)
                            ? block_fault(program, shader, kept, other, is_same_stage, places)
                            : NULL;
    const ir_type *type =
        fault ? NULL
              : common_type(shader, kept->type, kept->qualifiers.flags, other->type,
                            other->qualifiers.flags,
                            ir_is_per_vertex(shader->stage, kept->mode, &kept->qualifiers) &&
                                ir_is_array(other->type));
    if (!fault && (!type || (is_same_stage && type->contains & IR_SPECIALIZED_ARRAYS)))
        fault = type ? "a specialization constant cannot size what shaders share"
                     : type_fault(program, kept->type, other->type);
    fault = fault ? fault : qualifier_fault(program, kept, other);
    if (fault)
        link_conflict(program, CODE_DECLARATION_MISMATCH, places[1], places[0],
                      "two shaders declare '%s' differently: %s", link_name_of(kept), fault);
    else
        take_over(shader, kept, other, type);
    return !fault;
}

/* ---- gl_PerVertex, which ir_split_per_vertex() has taken apart */

struct members {
    const ir_variable *any;
    bool are_listed;
    unsigned set;
};

static const char member_names[][23] = {
    "gl_Position",           "gl_PointSize",  "gl_ClipDistance", "gl_CullDistance",
    "gl_ClipVertex",         "gl_FrontColor", "gl_BackColor",    "gl_FrontSecondaryColor",
    "gl_BackSecondaryColor", "gl_TexCoord",   "gl_FogFragCoord"};

static struct members
members_in(const ir_shader *shader, ir_mode mode)
{
    struct members members = {0};
    for (unsigned i = 0; ir_stage_in(shader->stage, BEFORE_RASTER) && i < COUNT_OF(member_names);
         i++) {
        const ir_variable *member = ir_find_global(shader, mode, member_names[i]);
        if (member)
            members =
                (struct members){members.any ? members.any : member,
                                 member->qualifiers.flags & IR_FLAG_LISTED, members.set | BIT(i)};
    }
    return members;
}

void
link_require_per_vertex(struct program *program, const ir_shader *shader, ir_mode mode)
{
    if (!program->request.is_separable || !program->is_gl || program->is_es ||
        program->version < 150)
        return;
    struct members members = members_in(shader, mode);
    if (members.any && !members.are_listed)
        report_error(
            program->diagnostics, CODE_INTERFACE_MISMATCH, members.any->base.place,
            "a separable program must redeclare gl_PerVertex to use '%s' between its stages",
            members.any->name);
}

void
link_match_per_vertex(struct program *program, const ir_shader *a, ir_mode mode_in_a,
                      const ir_shader *b, ir_mode mode_in_b)
{
    struct members first = members_in(a, mode_in_a), second = members_in(b, mode_in_b);
    if (!program->is_gl || !first.any || !second.any || (!first.are_listed && !second.are_listed))
        return;
    /* A block that is not redeclared has these in every version. */
    unsigned always = BIT(0) | BIT(1) | (program->is_es ? 0 : BIT(2));
    const struct members *listed = first.are_listed ? &first : &second,
                         *other = first.are_listed ? &second : &first;
    if (other->are_listed ? listed->set != other->set : (other->set | always) & ~listed->set)
        link_conflict(
            program, CODE_DECLARATION_MISMATCH, second.any->base.place, first.any->base.place,
            "two shaders disagree on the members of gl_PerVertex; redeclare it alike in both");
}
