/* Atomics, stores to images, barriers, and a geometry shader's vertices. */
#include "tgsi/select.h"

RARE_FILE

/* MEMBAR's operand */
enum {
    BUFFERS = BIT(0),
    COUNTERS = BIT(1),
    IMAGES = BIT(2),
    SHARED = BIT(3),
    ALL_MEMORY = BUFFERS | COUNTERS | IMAGES | SHARED,
    WORKGROUP = BIT(4),
};

static const struct row {
    uint16_t id; /* ir_intrinsic_id */
    uint8_t opcode;
    uint8_t detail; /* the opcode for ints, if that is another; or what a barrier is for */
} rows[] = {
    {INTRINSIC_ATOMIC_ADD, TGSI_ATOMUADD, 0},
    {INTRINSIC_ATOMIC_MIN, TGSI_ATOMUMIN, TGSI_ATOMIMIN},
    {INTRINSIC_ATOMIC_MAX, TGSI_ATOMUMAX, TGSI_ATOMIMAX},
    {INTRINSIC_ATOMIC_AND, TGSI_ATOMAND, 0},
    {INTRINSIC_ATOMIC_OR, TGSI_ATOMOR, 0},
    {INTRINSIC_ATOMIC_XOR, TGSI_ATOMXOR, 0},
    {INTRINSIC_ATOMIC_EXCHANGE, TGSI_ATOMXCHG, 0},
    {INTRINSIC_ATOMIC_COMPARE_SWAP, TGSI_ATOMCAS, 0},
    {INTRINSIC_IMAGE_STORE, TGSI_STORE, 0},
    {INTRINSIC_BARRIER, TGSI_BARRIER, 0},
    {INTRINSIC_MEMORY_BARRIER, TGSI_MEMBAR, ALL_MEMORY},
    {INTRINSIC_BUFFER_BARRIER, TGSI_MEMBAR, BUFFERS},
    {INTRINSIC_SHARED_BARRIER, TGSI_MEMBAR, SHARED},
    {INTRINSIC_IMAGE_BARRIER, TGSI_MEMBAR, IMAGES},
    {INTRINSIC_GROUP_BARRIER, TGSI_MEMBAR, ALL_MEMORY | WORKGROUP},
    {INTRINSIC_EMIT_VERTEX, TGSI_EMIT, 0},
    {INTRINSIC_EMIT_STREAM_VERTEX, TGSI_EMIT, 0},
    {INTRINSIC_END_PRIMITIVE, TGSI_ENDPRIM, 0},
    {INTRINSIC_END_STREAM_PRIMITIVE, TGSI_ENDPRIM, 0},
    {INTRINSIC_CLOCK_2X32, TGSI_CLOCK, 0},
};

/* Or NULL. */
static const struct row *
row_for(const ssa_value *value)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->id == value->intrinsic->id)
            return row;
    }
    return NULL;
}

/*
 * virglrenderer declares a whole buffer as ints for the sake of a signed minimum or maximum, which
 * would make an unsigned one signed too. So beside one of those, it is a loop that compares and
 * swaps.
 */
static tgsi_vector
swap_until_extreme(tgsi_code *code, tgsi_opcode opcode, const tgsi_vector *x)
{
    tgsi_vector expected = tgsi_new(code, TGSI_CARRIED, 1, false),
                seen = tgsi_new(code, TGSI_VALUE, 1, false);
    tgsi_move(code, expected, x[2]);
    tgsi_mark(code, TGSI_BGNLOOP);
    tgsi_vector wanted = tgsi_apply(code, opcode, TGSI_OPERANDS(expected, x[2]));
    tgsi_emit(code, TGSI_ATOMCAS, seen, TGSI_OPERANDS(x[0], x[1], expected, wanted));
    tgsi_open_if(code, TGSI(code, USEQ, seen, expected));
    tgsi_mark(code, TGSI_BRK);
    tgsi_mark(code, TGSI_ENDIF);
    tgsi_move(code, expected, seen);
    tgsi_mark(code, TGSI_ENDLOOP);
    return seen;
}

static tgsi_vector
change_memory(struct selector *selector, const tgsi_place *place, const ssa_value *value)
{
    tgsi_code *code = selector->code;
    const struct row *row = row_for(value);
    bool is_image = place->storage->file == TGSI_IMAGE,
         is_signed = row->detail && ir_is_signed(value->type);
    const ssa_value *pointer = tgsi_ssa(selector, tgsi_operand_id(selector, value, 0));
    tgsi_vector address =
        is_image ? tgsi_argument(selector, pointer, 1) : tgsi_byte_address(selector, place);
    tgsi_vector x[] = {tgsi_resource(selector, place, 1), address,
                       tgsi_argument(selector, value, 1), tgsi_argument(selector, value, 2)};
    const char *suffix = is_image ? tgsi_image_suffix(selector, place->storage) : NULL;
    if (row->opcode == TGSI_STORE) {
        tgsi_emit(code, TGSI_STORE, tgsi_resource(selector, place, TGSI_WIDTH), x + 1, 2)->suffix =
            suffix;
        return tgsi_nothing;
    }
    if (is_signed && !is_image && selector->has_unsigned_extreme)
        return swap_until_extreme(code, row->detail == TGSI_ATOMIMIN ? TGSI_IMIN : TGSI_IMAX, x);
    tgsi_vector result = tgsi_new(code, TGSI_VALUE, 1, false);
    tgsi_emit(code, is_signed ? row->detail : row->opcode, result, x, value->operand_count + 1)
        ->suffix = suffix;
    return result;
}

static tgsi_vector
select_with_place(struct selector *selector, const ssa_value *value, const struct row *row)
{
    ssa_id id = tgsi_operand_id(selector, value, 0);
    const ssa_value *pointer = tgsi_ssa(selector, id);
    if (pointer->kind == SSA_TEXEL_POINTER && !tgsi_check_texel(selector, pointer))
        return tgsi_nothing;
    if (ir_is_real(value->type) &&
        (row->opcode != TGSI_ATOMXCHG || value->type != ir_scalar_type(IR_BASE_FLOAT))) {
        TGSI_REFUSE(selector, "atomic arithmetic on real numbers");
        return tgsi_nothing;
    }
    return tgsi_act(selector, selector->values[id].place, change_memory, value);
}

tgsi_vector
tgsi_select_intrinsic(struct selector *selector, const ssa_value *value)
{
    tgsi_code *code = selector->code;
    const struct row *row = row_for(value);
    if (!row) {
        tgsi_refuse_intrinsic(selector, value->intrinsic);
        return tgsi_nothing;
    }
    if (value->intrinsic->traits & IS_ATOMIC || row->opcode == TGSI_STORE)
        return select_with_place(selector, value, row);
    if (row->opcode == TGSI_EMIT)
        tgsi_flush_outputs(selector);
    /* Only in a compute shader does virglrenderer's host have a barrier for one kind of memory. */
    bool is_for_all = row->opcode == TGSI_MEMBAR && selector->shader->stage != GLIR_STAGE_COMPUTE;
    tgsi_vector operand = value->operand_count
                              ? tgsi_argument(selector, value, 0)
                              : tgsi_integer(code, is_for_all ? ALL_MEMORY : row->detail);
    tgsi_vector result =
        row->opcode == TGSI_CLOCK ? tgsi_new(code, TGSI_VALUE, 2, false) : tgsi_nothing;
    tgsi_emit(code, row->opcode, result, &operand,
              row->opcode != TGSI_BARRIER && row->opcode != TGSI_CLOCK);
    return result;
}
