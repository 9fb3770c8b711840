/* Debug information: types, as the source has them. */
#include "ir/layout.h"
#include "spirv/debug_info.h"

RARE_FILE

static spirv_id describe(struct encoder *encoder, const ir_type *type, struct type_variant variant);

static void
push_bits(struct encoder *encoder, uint64_t bytes)
{
    debug_push_number(encoder, (uint32_t)MIN(bytes * 8, UINT32_MAX));
}

/* A pointer would have to refer forwards where blocks refer to each other, so it is its address. */
static uint32_t
push_scalar(struct encoder *encoder, const ir_type *type)
{
    static const uint8_t encodings[] = {[IR_SORT_BOOLEAN] = DEBUG(Boolean),
                                        [IR_SORT_SIGNED] = DEBUG(Signed),
                                        [IR_SORT_UNSIGNED] = DEBUG(Unsigned),
                                        [IR_SORT_REAL] = DEBUG(Float),
                                        [IR_SORT_MINIFLOAT] = DEBUG(Unspecified)};
    ir_base own = ir_is_reference(type) ? IR_BASE_UINT64 : type->base;
    uint32_t base = debug_begin(encoder, DEBUG(DebugTypeBasic));
    debug_push_string(encoder, ir_type_name(encoder->arena, type));
    debug_push_number(encoder, ir_bit_size(own));
    debug_push_number(encoder, encodings[ir_base_infos[own].sort]);
    debug_push_number(encoder, 0);
    return base;
}

/* A vector of more than four counts as an array. A specialized size is given as its default. */
static uint32_t
push_sequence(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    uint32_t base = debug_begin(encoder, ir_is_vector(type)   ? DEBUG(DebugTypeVector)
                                         : ir_is_matrix(type) ? DEBUG(DebugTypeMatrix)
                                                              : DEBUG(DebugTypeArray));
    spirv_push(encoder, describe(encoder, ir_part_type(type, 0), variant));
    debug_push_number(encoder, ir_part_count(type));
    if (ir_is_matrix(type)) /* its parts are columns, however it lies in a buffer */
        spirv_push(encoder, spirv_number(encoder, ir_scalar_type(IR_BASE_BOOL), true));
    return base;
}

/* What lies in no buffer has no layout, and is given the scalar one with a flag that says so. */
static ir_extent
extent_of(const ir_type *type, struct type_variant variant)
{
    return ir_buffer_extent(type, variant.packing ? variant.packing : IR_PACKING_SCALAR,
                            variant.is_row_major);
}

static void
push_flags(struct encoder *encoder, bool is_laid_out)
{
    debug_push_number(encoder,
                      DEBUG(FlagIsPublic) | (is_laid_out ? 0 : DEBUG(FlagUnknownPhysicalLayout)));
}

/* Returns where it ends, given where the one before does. */
static uint64_t
push_member(struct encoder *encoder, const ir_field *field, struct type_variant variant,
            uint64_t end)
{
    ir_extent extent = extent_of(field->type, variant);
    uint64_t offset = variant.packing && ir_has_layout(&field->qualifiers, IR_LAYOUT_OFFSET)
                          ? field->qualifiers.layout[IR_LAYOUT_OFFSET]
                          : round_up(end, extent.alignment);
    uint32_t base = debug_begin(encoder, DEBUG(DebugTypeMember));
    debug_push_string(encoder, field->name);
    spirv_push(encoder, describe(encoder, field->type, variant));
    debug_push_place(encoder, field->place);
    push_bits(encoder, offset);
    push_bits(encoder, extent.size);
    push_flags(encoder, variant.packing);
    spirv_push(encoder, debug_end(encoder, SECTION_GLOBALS, base));
    return offset + extent.size;
}

static uint32_t
begin_composite(struct encoder *encoder, const char *name, const char *linkage_name,
                source_place place)
{
    uint32_t base = debug_begin(encoder, DEBUG(DebugTypeComposite));
    debug_push_string(encoder, name);
    debug_push_number(encoder, DEBUG(Structure));
    debug_push_place(encoder, place);
    spirv_push(encoder, encoder->debug->unit);
    debug_push_string(encoder, linkage_name);
    return base;
}

static uint32_t
push_struct(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    bool is_buffer = type->is_block && type->packing;
    source_place start = ir_outline_find(encoder->debug->outline, type->fields->place).place;
    uint32_t base =
        begin_composite(encoder, type->name, type->name, start ? start : type->fields->place);
    push_bits(encoder, is_buffer ? ir_block_size(type) : extent_of(type, variant).size);
    push_flags(encoder, is_buffer || variant.packing);
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->length; i++)
        end = push_member(encoder, &type->fields[i], spirv_part_variant(type, i, variant), end);
    return base;
}

static uint32_t
push_opaque(struct encoder *encoder, const ir_type *type)
{
    const char *name = ir_type_name(encoder->arena, type);
    uint32_t base = begin_composite(encoder, name, arena_format(encoder->arena, "@%s", name), 0);
    spirv_push(encoder, encoder->debug->none);
    push_flags(encoder, true);
    return base;
}

static uint32_t
push_type(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    if (ir_is_scalar(type) || ir_is_reference(type))
        return push_scalar(encoder, type);
    if (ir_is_struct(type))
        return push_struct(encoder, type, variant);
    return ir_is_array(type) || (ir_is_numeric(type) && !ir_is_uncounted(type))
               ? push_sequence(encoder, type, variant)
               : push_opaque(encoder, type);
}

/* Only the offsets of members differ among the variants. */
static spirv_id
describe(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    unsigned key =
        type->contains & IR_ANY(STRUCT) ? variant.packing * 2U + variant.is_row_major : 0;
    spirv_id id = (spirv_id)map_get(&encoder->debug->ids, type, key).number;
    if (!id) {
        id = debug_end(encoder, SECTION_GLOBALS, push_type(encoder, type, variant));
        map_at(&encoder->debug->ids, type, key)->number = id;
    }
    return id;
}

RARE spirv_id
debug_type(struct encoder *encoder, const ir_type *type)
{
    return type == &ir_void_type ? encoder->debug->void_type
                                 : describe(encoder, type, (struct type_variant){0});
}
