/* Gives each variable that the code uses its registers or its slots, and declares those. */
#include "ir/layout.h"
#include "link/link.h"
#include "tgsi/select.h"
#include "util/limits.h"

RARE_FILE

enum { REGISTER_SIZE = TGSI_WIDTH * TGSI_WORD_SIZE };

/* ---- How each is used */

static tgsi_storage *
storage_behind(const struct selector *selector, ssa_id pointer)
{
    while (tgsi_ssa(selector, pointer)->kind == SSA_ACCESS)
        pointer = tgsi_operand_id(selector, tgsi_ssa(selector, pointer), 0);
    return selector->values[pointer].storage;
}

static void
note_use(struct selector *selector, const ssa_value *value)
{
    tgsi_storage *storage =
        value->operand_count ? storage_behind(selector, tgsi_operand_id(selector, value, 0)) : NULL;
    if (!storage)
        return;
    storage->is_used = true;
    storage->is_read |= value->kind == SSA_LOAD;
    storage->is_interpolated |= value->kind == SSA_OPERATION;
    for (uint32_t i = 1; value->kind == SSA_ACCESS && i < value->operand_count; i++)
        storage->is_indexed |=
            tgsi_ssa(selector, tgsi_operand_id(selector, value, i))->kind != SSA_CONSTANT;
    if (value->kind == SSA_INTRINSIC && !ir_is_signed(value->type))
        selector->has_unsigned_extreme |= value->intrinsic->id == INTRINSIC_ATOMIC_MIN ||
                                          value->intrinsic->id == INTRINSIC_ATOMIC_MAX;
}

static void
survey(struct selector *selector)
{
    for (ssa_id id = 1; id < selector->module->values.count; id++) {
        const ssa_value *value = tgsi_ssa(selector, id);
        if (value->kind == SSA_VARIABLE) {
            selector->values[id].storage = ARENA_NEW(selector->arena, tgsi_storage);
            selector->values[id].storage->variable = value->variable;
            selector->fuses &= !(link_flags_within(value->variable) & IR_FLAG_INVARIANT);
        } else if (value->kind == SSA_SPECIALIZATION) {
            link_refuse(selector->program, value->variable->base.place, "specialization constants");
        } else if (value->kind >= SSA_ACCESS) {
            note_use(selector, value);
        }
    }
}

/* ---- Room */

/* Returns the first of them. */
static uint32_t
take(struct selector *selector, uint32_t *taken, uint64_t count, uint32_t most, const char *what)
{
    uint32_t first = *taken;
    if (first + count > most)
        report_fatal(selector->program->diagnostics, CODE_LIMIT, selector->code->place,
                     "for the target 'tgsi', a shader can have %u %s at most", most, what);
    *taken += (uint32_t)count;
    return first;
}

static void
place_array(struct selector *selector, tgsi_storage *storage)
{
    uint32_t count = ir_location_count(storage->variable->type);
    uint32_t first =
        take(selector, &selector->code->temporaries, count, LIMIT_TGSI_REGISTERS, "temporaries");
    storage->file = TGSI_TEMP;
    storage->offset = first * TGSI_WIDTH;
    storage->slot = ++selector->array_count;
    text_format(&selector->arrays, "DCL TEMP[%u..%u], ARRAY(%u), LOCAL\n", first, first + count - 1,
                storage->slot);
}

static void
place_uniform(struct selector *selector, tgsi_storage *storage)
{
    storage->file = TGSI_CONST;
    storage->offset = TGSI_WIDTH * take(selector, &selector->constant_count,
                                        ir_location_count(storage->variable->type),
                                        LIMIT_TGSI_REGISTERS, "registers of uniforms");
}

static void
place_shared(struct selector *selector, tgsi_storage *storage)
{
    ir_extent extent = ir_buffer_extent(storage->variable->type, IR_PACKING_STD430, false);
    if (selector->shared_words == 0)
        text_add(&selector->resources, "DCL MEMORY[0], SHARED\n");
    storage->file = TGSI_MEMORY;
    storage->offset = take(selector, &selector->shared_words, extent.size / TGSI_WORD_SIZE,
                           INT32_MAX / TGSI_WORD_SIZE, "words of shared memory");
}

static void
place_samplers(struct selector *selector, tgsi_storage *storage, const ir_type *type,
               uint32_t count)
{
    storage->file = TGSI_SAMP;
    storage->slot = take(selector, &selector->sampler_count, count, LIMIT_TGSI_SLOTS, "samplers");
    for (uint32_t slot = storage->slot; slot < storage->slot + count; slot++)
        text_format(&selector->resources, "DCL SAMP[%u]\nDCL SVIEW[%u], %s, %s\n", slot, slot,
                    tgsi_texture_target(type),
                    type->sampled == IR_BASE_FLOAT ? "FLOAT"
                    : type->sampled == IR_BASE_INT ? "SINT"
                                                   : "UINT");
}

/* The first buffer of constants is that of the loose uniforms. */
static void
place_blocks(struct selector *selector, tgsi_storage *storage, const ir_type *type, uint32_t count)
{
    uint32_t registers = 0;
    take(selector, &registers, round_up(ir_block_size(type), REGISTER_SIZE) / REGISTER_SIZE,
         LIMIT_TGSI_REGISTERS, "registers in a uniform block");
    storage->file = TGSI_CONST;
    storage->slot =
        1 + take(selector, &selector->block_count, count, LIMIT_TGSI_SLOTS - 1, "uniform blocks");
    for (uint32_t slot = storage->slot; slot < storage->slot + count; slot++)
        text_format(&selector->resources, "DCL CONST[%u][0..%u]\n", slot, registers - 1);
}

/* One of these has the same slots in all stages. */
static void
place_writable(struct selector *selector, tgsi_storage *storage, tgsi_file file, uint32_t count)
{
    struct tgsi_program *shared = selector->shared;
    const ir_variable *variable = storage->variable;
    bool is_image = file == TGSI_IMAGE;
    union map_value *known =
        link_entry(selector->program, &shared->slots, link_name_of(variable), file);
    if (!known->number)
        known->number = 1 + take(selector, is_image ? &shared->image_count : &shared->buffer_count,
                                 count, LIMIT_TGSI_SLOTS, is_image ? "images" : "buffers");
    storage->file = file;
    storage->slot = (uint32_t)known->number - 1;
    for (uint32_t slot = storage->slot; slot < storage->slot + count; slot++) {
        if (is_image)
            text_format(&selector->resources, "DCL IMAGE[%u]%s%s\n", slot,
                        tgsi_image_suffix(selector, storage),
                        variable->qualifiers.flags & IR_FLAG_READONLY ? "" : ", WR");
        else
            text_format(&selector->resources, "DCL BUFFER[%u]\n", slot);
    }
}

static void
place_in_own_file(struct selector *selector, tgsi_storage *storage)
{
    const ir_variable *variable = storage->variable;
    const ir_type *inner = ir_without_arrays(variable->type);
    uint32_t count = ir_element_count(variable->type);
    if (variable->mode == IR_MODE_SHARED)
        place_shared(selector, storage);
    else if (variable->mode == IR_MODE_BUFFER)
        place_writable(selector, storage, TGSI_BUFFER, count);
    else if (variable->mode != IR_MODE_UNIFORM)
        place_array(selector, storage);
    else if (inner->kind == IR_TYPE_IMAGE)
        place_writable(selector, storage, TGSI_IMAGE, count);
    else if (inner->kind == IR_TYPE_SAMPLER)
        place_samplers(selector, storage, inner, count);
    else if (ir_is_block(inner))
        place_blocks(selector, storage, inner, count);
    else
        place_uniform(selector, storage);
}

/* ---- Inputs and outputs */

static void
copy_whole(struct selector *selector, const tgsi_storage *to, const tgsi_storage *from)
{
    tgsi_place target = tgsi_place_of(to, selector->shader->stage),
               source = tgsi_place_of(from, selector->shader->stage);
    tgsi_store(selector, &target, tgsi_load(selector, &source));
}

/*
 * An array of temporaries can be indexed and read back. But the outputs of a tessellation control
 * shader are not the invocation's own, and gl_ClipVertex has to be written all at once.
 */
static bool
needs_shadow(const struct selector *selector, const tgsi_storage *storage)
{
    glir_stage stage = selector->shader->stage;
    if (storage->file == TGSI_OUT)
        return stage != GLIR_STAGE_TESS_CONTROL && (storage->is_read || storage->is_indexed ||
                                                    storage->semantic == TGSI_SEMANTIC_CLIPVERTEX);
    return storage->is_indexed && !storage->is_interpolated &&
           !tgsi_place_of(storage, stage).lacks_vertex;
}

/* virglrenderer cannot read gl_out[], so a plain output gets the same values. Those come after the
 * ones that may hold the distances. */
static tgsi_storage *
mirror_for(struct selector *selector, const tgsi_storage *storage)
{
    enum { DISTANCE_REGISTERS = 2 };
    tgsi_storage *mirror = arena_copy(selector->arena, storage, sizeof *storage);
    mirror->semantic = TGSI_SEMANTIC_GENERIC;
    mirror->offset = (tgsi_first_spare(selector->program, selector->shader) + DISTANCE_REGISTERS +
                      storage->semantic - TGSI_SEMANTIC_POSITION) *
                         TGSI_WIDTH +
                     storage->offset;
    return mirror;
}

static bool
place_varying(struct selector *selector, tgsi_storage *storage)
{
    if (!tgsi_place_port(selector, storage))
        return false;
    glir_stage stage = selector->shader->stage;
    tgsi_place whole = tgsi_place_of(storage, stage);
    /* The others are only declared as far as they are used. */
    if (storage->file == TGSI_OUT                      ? stage != GLIR_STAGE_FRAGMENT
        : storage->semantic == TGSI_SEMANTIC_ATTRIBUTE ? storage->is_used
                                                       : link_asks_for_samples(storage->variable))
        tgsi_touch(selector, &whole);
    if (needs_shadow(selector, storage)) {
        storage->shadow = arena_copy(
            selector->arena, &(tgsi_storage){.variable = storage->variable}, sizeof *storage);
        place_array(selector, storage->shadow);
        if (storage->file != TGSI_OUT)
            copy_whole(selector, storage->shadow, storage);
    } else if (storage->file == TGSI_OUT && storage->is_read &&
               storage->semantic <= TGSI_SEMANTIC_CLIPDIST) {
        storage->mirror = mirror_for(selector, storage);
    }
    return true;
}

void
tgsi_flush_outputs(struct selector *selector)
{
    for (uint32_t i = 0; i < selector->storages.count; i++) {
        const tgsi_storage *storage = selector->storages.items[i];
        if (storage->shadow && storage->file == TGSI_OUT)
            copy_whole(selector, storage, storage->shadow);
    }
}

/* ---- All */

static void
place_variable(struct selector *selector, const ssa_value *value, struct tgsi_value *own)
{
    tgsi_storage *storage = own->storage;
    const ir_variable *variable = value->variable;
    bool is_varying = ir_mode_has(variable->mode, MODE_VARYING);
    selector->code->place = variable->base.place;
    if ((!storage->is_used && !is_varying) || !tgsi_check_variable(selector, variable) ||
        (is_varying && !place_varying(selector, storage)))
        return;
    if (!is_varying)
        place_in_own_file(selector, storage);
    if (storage->file != TGSI_TEMP)
        VECTOR_PUSH(selector->arena, &selector->storages, storage);
    tgsi_place place =
        tgsi_place_of(storage->shadow ? storage->shadow : storage, selector->shader->stage);
    own->place = arena_copy(selector->arena, &place, sizeof place);
    if (value->operand_count && variable->mode != IR_MODE_UNIFORM)
        tgsi_store(selector, &place, tgsi_argument(selector, value, 0));
}

void
tgsi_place_variables(struct selector *selector)
{
    survey(selector);
    for (ssa_id id = 1; id < selector->module->values.count; id++) {
        if (selector->values[id].storage)
            place_variable(selector, tgsi_ssa(selector, id), &selector->values[id]);
    }
}
