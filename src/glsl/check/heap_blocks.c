/*
 * GL_EXT_structured_descriptor_heap. A heap block mixes data with descriptors, whose sizes only the
 * driver knows. It does not get into the IR. Once a selection from it has come down to a descriptor
 * or to plain data, it becomes an element of an array of that type whose stride is one byte, and
 * the index works out the offset.
 */
#include "glsl/check/expressions.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/layout.h"

RARE_FILE

struct heaps {
    struct map offsets; /* from a heap block to a leaf that has its heap_offset */
    struct map buffers; /* from a buffer type to an array that is like all those of its block */
    struct map arrays;  /* from an element and what qualifies it to the array */
};

static struct heaps *
heaps_of(struct checker *checker)
{
    if (!checker->heaps) {
        struct map empty = {.arena = checker->arena};
        checker->heaps =
            arena_copy(checker->arena, &(struct heaps){empty, empty, empty}, sizeof(struct heaps));
    }
    return checker->heaps;
}

static bool
is_plain_data(const ir_type *type)
{
    return !(type->contains & (IR_OPAQUES | IR_BLOCKS));
}

static const ir_type *
block_around(struct checker *checker, const char *name, ir_field only, ir_packing packing)
{
    ir_type *block = ir_block_type(checker->arena, name,
                                   arena_copy(checker->arena, &only, sizeof only), 1, packing);
    ir_assign_offsets(block);
    return block;
}

/* ---- Declarations */

/* 4.3.9. The type is not the block's own, which may have no size, and so could not be a member. */
const ir_type *
make_buffer_type(struct checker *checker, const struct qualifiers *qualifiers, const ir_type *block,
                 source_place place)
{
    if (qualifiers->ir.layouts_given || qualifiers->is_push_constant ||
        qualifiers->is_shader_record || qualifiers->is_reference || qualifiers->is_in_heap)
        ERROR(checker, INVALID_LAYOUT, place,
              "a 'buffer_type' takes no layouts but those of its members' packing");
    if (ir_is_error(block))
        return block;
    const ir_type *type = block_around(checker, block->name,
                                       (ir_field){.name = "", .type = ir_scalar_type(IR_BASE_UINT)},
                                       IR_PACKING_SCALAR);
    ir_variable *like = ir_variable_new(checker->arena, place);
    like->type = block;
    like->mode = qualifiers->storage == STORAGE_BUFFER ? IR_MODE_HEAP_BUFFER : IR_MODE_HEAP_UNIFORM;
    map_at(&heaps_of(checker)->buffers, type, 0)->pointer = like;
    return type;
}

bool
refuses_buffer_type(struct checker *checker, const ir_type *type, source_place place)
{
    if (type->contains & IR_BLOCKS)
        ERROR(checker, INVALID_BLOCK, place,
              "a 'buffer_type' can only be in a 'resourceheap' block");
    return type->contains & IR_BLOCKS;
}

/* 4.3.10 */
static const char *
member_fault(ir_mode heap, const ir_field *field, bool is_last)
{
    const ir_type *type = field->type;
    ir_class held = heap == IR_MODE_SAMPLER_HEAP
                        ? IR_ANY(SAMPLER_STATE)
                        : (IR_DESCRIPTORS & ~IR_ANY(SAMPLER_STATE)) | IR_BLOCKS;
    if (type->contains & (IR_OPAQUES | IR_BLOCKS | IR_PARAMETRICS | IR_ANY(VOID)) & ~held)
        return "this heap cannot hold such a type";
    if ((is_last && ir_is_array(type) ? type->element : type)->contains & IR_UNSIZED_ARRAYS)
        return "only the last member can be left without a size";
    if (type->contains & IR_SPECIALIZED_ARRAYS)
        return "in a heap, no specialization constant can size an array";
    bool is_descriptor = !is_plain_data(type) && (ir_is_opaque(ir_without_arrays(type)) ||
                                                  ir_is_block(ir_without_arrays(type)));
    if (ir_has_layout(&field->qualifiers, IR_LAYOUT_STRIDE) && !is_descriptor)
        return "only a descriptor has a 'descriptor_size'";
    ir_image_format format = field->qualifiers.format;
    return format && (ir_without_arrays(type)->kind != IR_TYPE_IMAGE ||
                      ir_without_arrays(type)->sampled != ir_image_format_base(format))
               ? "the format does not suit the type"
               : NULL;
}

/* As in `layout(buffer_reference) buffer { uint data; } name;` */
static bool
defines_block(const struct ast_declaration *member)
{
    return member->type->kind == AST_STRUCT && member->type->sign == TOKEN_LEFT_BRACE;
}

static const ir_type *
check_base_type(struct checker *checker, struct ast_declaration *member, enum storage heap,
                struct qualifiers *qualifiers)
{
    *qualifiers = (struct qualifiers){.place = member->node.place};
    if (defines_block(member))
        return check_nameless_block(checker, member);
    check_qualifiers(checker, member, FORM_MEMBER, heap, qualifiers);
    const ir_type *base = check_member_type(checker, member->type);
    if (!ir_is_block(ir_without_arrays(base)))
        check_memory_qualifiers(checker, qualifiers, base);
    qualifiers->ir.precision = check_precision(checker, qualifiers, base);
    return base;
}

static const ir_type *
check_members(struct checker *checker, const struct qualifiers *of_block,
              struct ast_declaration *declaration)
{
    VECTOR(ir_field) fields = {0};
    uint32_t errors = checker->diagnostics->errors;
    AST_FOR_EACH (ast_declaration, member, declaration->members) {
        struct qualifiers own;
        const ir_type *base = check_base_type(checker, member, of_block->storage, &own);
        if ((own.order ? own.order : of_block->order) == ORDER_ROWS)
            own.ir.flags |= IR_FLAG_ROW_MAJOR;
        AST_FOR_EACH (ast_declarator, declarator, member->declarators) {
            ir_field field = {declarator->name->text,
                              apply_dimensions(checker, base, declarator->dimensions),
                              declarator->node.place, own.ir};
            const char *fault = member_fault(mode_of_storage(of_block), &field,
                                             !member->node.next && !declarator->node.next);
            if (fault)
                ERROR(checker, INVALID_BLOCK, field.place, "'%s': %s", field.name, fault);
            VECTOR_PUSH(checker->arena, &fields, field);
        }
    }
    const ir_type *type =
        ir_block_type(checker->arena, declaration->name->text, fields.items, fields.count,
                      of_block->packing ? of_block->packing : IR_PACKING_SCALAR);
    register_fields(checker, type);
    OBSERVE(checker, declare_members, type, declaration->node.place);
    return checker->diagnostics->errors > errors || type->contains & IR_ANY(ERROR)
               ? &ir_error_type
               : check_type_limits(checker, type, declaration->node.place);
}

/* 4.4.10. One that is not constant is read once, before main(). */
static ir_rvalue *
check_heap_offset(struct checker *checker, struct ast_expression *source, source_place place)
{
    const ir_type *word = ir_scalar_type(IR_BASE_UINT);
    ir_rvalue *offset = source ? check_value(checker, source) : NULL;
    ir_builder *builder = builder_at(checker, place);
    if (offset && !is_error(offset) && !ir_is_int_or_uint(offset->type))
        offset =
            FAIL_IN(checker, TYPE_MISMATCH, source, "'heap_offset' must be an 'int' or a 'uint'");
    if (!offset || is_error(offset))
        return ir_build_number(builder, word, 0);
    const ir_variable *variable = ir_variable_of(offset);
    if (variable && ir_mode_has(variable->mode, MODE_WRITABLE) &&
        !(ir_flags_of(offset) & IR_FLAG_READONLY))
        ERROR_IN(checker, NOT_CONSTANT, source,
                 "'heap_offset' cannot be a variable that can be written");
    offset = ir_build_convert(builder, offset, IR_BASE_UINT);
    if (ir_as_constant(offset))
        return offset;
    ir_variable *copy = add_global(checker, place, "", word, IR_MODE_PRIVATE);
    ir_emit_assignment(builder, ir_build_dereference(builder, copy), offset);
    return ir_build_dereference(builder, copy);
}

void
check_heap_block(struct checker *checker, const struct qualifiers *qualifiers,
                 struct ast_declaration *declaration)
{
    const struct ast_declarator *instance = declaration->declarators;
    source_place place = declaration->node.place;
    const ir_type *type = check_members(checker, qualifiers, declaration);
    if (instance && instance->dimensions)
        type =
            FAIL(checker, INVALID_ARRAY, instance->node.place, "there are no arrays of heap blocks")
                ->type;
    ir_variable *block = ir_variable_create(checker->shader, place, declaration->name->text, type,
                                            mode_of_storage(qualifiers));
    ir_rvalue *offset = check_heap_offset(checker, qualifiers->heap_offset, place);
    map_at(&heaps_of(checker)->offsets, block, 0)->pointer = offset;
    declare_block_names(checker, declaration, block, type->fields,
                        ir_is_error(type) ? 0 : type->length);
}

/* ---- Layout. It is scalar by default, and a descriptor is aligned to its own size, as in glslc.
 */

struct locator {
    struct checker *checker;
    ir_builder *builder;
    ir_mode heap;
    ir_packing packing;
};

/* Both are leaves. */
struct extent {
    ir_rvalue *size, *alignment;
};

static ir_variable *
array_of(const struct locator *locator, const ir_type *type, const ir_qualifiers *qualifiers)
{
    struct checker *checker = locator->checker;
    const ir_variable *buffer = map_get(&checker->heaps->buffers, type, 0).pointer;
    bool is_data = is_plain_data(type);
    ir_qualifiers own = {.flags =
                             qualifiers->flags & (is_data ? IR_FLAG_ROW_MAJOR : IR_FLAGS_MEMORY),
                         .format = qualifiers->format};
    /* Whatever the precision of a member, to read it at the highest is right. */
    union map_value *known = map_at(&checker->heaps->arrays, type,
                                    own.flags << 24 | (uint64_t)own.format << 16 |
                                        locator->packing << 8 | locator->heap);
    if (known->pointer)
        return known->pointer;
    const ir_type *element =
        buffer    ? buffer->type
        : is_data ? block_around(checker, "heap", (ir_field){"data", type, .qualifiers = own},
                                 locator->packing)
                  : type;
    ir_variable *array = known->pointer =
        add_global(checker, locator->builder->place, "",
                   ir_array_type(&checker->shader->types, element, 0, NULL),
                   buffer    ? buffer->mode
                   : is_data ? locator->heap
                             : IR_MODE_HEAP_DESCRIPTOR);
    array->qualifiers = is_data ? (ir_qualifiers){0} : own;
    ir_set_layout(&array->qualifiers, IR_LAYOUT_STRIDE, 1);
    finish_heap_array(checker, array);
    return array;
}

static ir_rvalue *
number(const struct locator *locator, uint64_t value)
{
    return ir_build_number(locator->builder, ir_scalar_type(IR_BASE_UINT), (double)(uint32_t)value);
}

/* Of two leaves, which stay free to be used again. */
static ir_rvalue *
compute(const struct locator *locator, ir_op op, const ir_rvalue *a, const ir_rvalue *b)
{
    ir_builder *builder = locator->builder;
    ir_rvalue *operands[IR_MAX_OPERANDS] = {ir_reuse(builder, a), ir_reuse(builder, b)};
    spend_steps(locator->checker->diagnostics, builder->place, 1);
    return ir_keep(builder, ir_build_operation(builder, op, operands));
}

static ir_rvalue *
align(const struct locator *locator, const ir_rvalue *offset, const ir_rvalue *alignment)
{
    const ir_rvalue *slack = compute(locator, IR_OP_SUB, alignment, number(locator, 1));
    const ir_rvalue *beyond = compute(locator, IR_OP_ADD, offset, slack);
    return compute(locator, IR_OP_SUB, beyond, compute(locator, IR_OP_MOD, beyond, alignment));
}

static struct extent extent_of(const struct locator *locator, const ir_type *type,
                               const ir_qualifiers *qualifiers);

/* Goes through the members before `end`. The size is where that one starts, or the last one ends.
 */
static struct extent
lay_out(const struct locator *locator, const ir_type *type, uint32_t end)
{
    struct extent whole = {number(locator, 0), number(locator, 1)};
    for (uint32_t i = 0; i < type->length && i <= end; i++) {
        const ir_qualifiers *given = &type->fields[i].qualifiers;
        struct extent own = extent_of(locator, type->fields[i].type, given);
        whole.size = ir_has_layout(given, IR_LAYOUT_OFFSET)
                         ? number(locator, given->layout[IR_LAYOUT_OFFSET])
                         : align(locator, whole.size, own.alignment);
        if (i < end)
            whole.size = compute(locator, IR_OP_ADD, whole.size, own.size);
        if (end == type->length)
            whole.alignment = compute(locator, IR_OP_MAX, whole.alignment, own.alignment);
    }
    return whole;
}

static struct extent
extent_of(const struct locator *locator, const ir_type *type, const ir_qualifiers *qualifiers)
{
    if (is_plain_data(type)) {
        ir_extent known =
            ir_buffer_extent(type, locator->packing, qualifiers->flags & IR_FLAG_ROW_MAJOR);
        return (struct extent){number(locator, known.size), number(locator, known.alignment)};
    }
    if (ir_is_array(type)) {
        struct extent one = extent_of(locator, type->element, qualifiers);
        one.size = compute(locator, IR_OP_MUL, one.size, number(locator, type->length));
        return one;
    }
    if (ir_is_struct(type) && !type->is_block) {
        struct extent whole = lay_out(locator, type, type->length);
        return (struct extent){align(locator, whole.size, whole.alignment), whole.alignment};
    }
    ir_builder *builder = locator->builder;
    ir_rvalue *size =
        ir_has_layout(qualifiers, IR_LAYOUT_STRIDE)
            ? number(locator, qualifiers->layout[IR_LAYOUT_STRIDE])
            : ir_keep(builder,
                      IR_BUILD(builder, DESCRIPTOR_SIZE,
                               ir_build_dereference(builder, array_of(locator, type, qualifiers))));
    return (struct extent){size, size};
}

/* ---- Uses */

/* `qualifiers` gets those of the innermost member. */
static ir_rvalue *
offset_of(const struct locator *locator, const ir_rvalue *part, ir_qualifiers *qualifiers)
{
    const ir_rvalue *whole = ir_selected_from(part);
    if (!whole)
        return map_get(&locator->checker->heaps->offsets, ir_variable_of(part), 0).pointer;
    const ir_rvalue *start = offset_of(locator, whole, qualifiers);
    ir_dereference_array *element = ir_as_dereference_array(part);
    if (!element) {
        uint32_t field = ir_as_dereference_record(part)->field;
        ir_flags order = qualifiers->flags & IR_FLAG_ROW_MAJOR;
        *qualifiers = whole->type->fields[field].qualifiers;
        qualifiers->flags |= order;
        return compute(locator, IR_OP_ADD, start, lay_out(locator, whole->type, field).size);
    }
    ir_rvalue **index = ir_unmarked_index(element);
    if (index != &element->index)
        qualifiers->flags |= IR_FLAG_NONUNIFORM;
    ir_rvalue *count =
        ir_keep(locator->builder, ir_build_convert(locator->builder, *index, IR_BASE_UINT));
    return compute(
        locator, IR_OP_ADD, start,
        compute(locator, IR_OP_MUL, count, extent_of(locator, part->type, qualifiers).size));
}

ir_rvalue *
locate_in_heap(struct checker *checker, ir_rvalue *part)
{
    const ir_type *type = part->type;
    if (!is_plain_data(type) && !ir_is_opaque(type) && !ir_is_block(type))
        return part;
    ir_builder *builder = builder_at(checker, part->base.place);
    const ir_variable *block = ir_variable_of(part);
    const struct locator locator = {checker, builder, block->mode, block->type->packing};
    ir_qualifiers qualifiers = {0};
    ir_rvalue *offset = ir_reuse(builder, offset_of(&locator, part, &qualifiers));
    ir_rvalue *element = ir_build_index(
        builder, ir_build_dereference(builder, array_of(&locator, type, &qualifiers)), offset);
    if (qualifiers.flags & IR_FLAG_NONUNIFORM)
        mark_nonuniform_index(checker, element);
    return is_plain_data(type) ? ir_build_part(builder, element, 0) : element;
}
