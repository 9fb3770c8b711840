/*
 * Interface blocks. The block's qualifiers are checked first, then each member with what it
 * inherits. The result is one variable of a block type; without an instance name, each member's
 * name is a symbol that selects from it.
 */
#include "glsl/check/handles.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/rays.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/layout.h"
#include "ir/minifloats.h"
#include "ir/parametric.h"

struct block {
    const struct ast_declaration *declaration;
    struct qualifiers qualifiers;
    bool is_laid_out, is_builtin;
    bool has_hlsl_offsets;    /* as in glslang, only if the block names no packing */
    bool is_nameless;         /* it borrows the name of a heap block's member, and declares none */
    const ir_type *reference; /* to it, or NULL */

    VECTOR(ir_field) fields;
    VECTOR(struct placement) placements; /* of each member, if it is laid out */
    uint32_t next_location;              /* for a member that gives none */
    uint32_t located_members;
};

/* GLSL 4.60, 4.4.5 */
bool
check_packing(struct checker *checker, const struct qualifiers *qualifiers)
{
    if (qualifiers->packing != IR_PACKING_STD430 || qualifiers->storage != STORAGE_UNIFORM ||
        qualifiers->is_push_constant)
        return true;
    if (is_as_in_glslc(checker))
        return REQUIRE(checker, FEATURE_STD430_UNIFORMS, qualifiers->place,
                       "'std430' for a uniform block");
    ERROR(checker, INVALID_LAYOUT, qualifiers->place,
          "'std430' is only for buffers and push constants");
    return false;
}

struct qualifiers *
block_defaults(struct checker *checker, enum storage storage)
{
    return storage == STORAGE_UNIFORM  ? &checker->uniform_defaults
           : storage == STORAGE_BUFFER ? &checker->buffer_defaults
           : storage == STORAGE_SHARED ? &checker->shared_defaults
                                       : NULL;
}

static void
inherit_defaults(struct checker *checker, struct qualifiers *qualifiers)
{
    static const struct qualifiers of_task_memory = {.packing = IR_PACKING_STD430};
    const struct qualifiers *defaults = qualifiers->ir.flags & IR_FLAG_PER_TASK
                                            ? &of_task_memory
                                            : block_defaults(checker, qualifiers->storage);
    check_packing(checker, qualifiers);
    if (!qualifiers->packing) {
        qualifiers->packing = qualifiers->is_push_constant ? IR_PACKING_STD430 : defaults->packing;
        qualifiers->ir.flags |= defaults->ir.flags;
    }
    if (!qualifiers->order)
        qualifiers->order = defaults->order;
}

/* GLSL 4.60, 4.4.3 */
static void
check_push_constants(struct checker *checker, struct block *block)
{
    ir_qualifiers *given = &block->qualifiers.ir;
    source_place place = block->declaration->node.place;
    /* GL_NV_push_constant_bank, 4.4.5.X. A bank brings the capability for a second block. */
    if (checker->has_push_constants && HAS(checker, FEATURE_PUSH_CONSTANT_BANKS))
        ir_set_layout(given, IR_LAYOUT_BANK, given->layout[IR_LAYOUT_BANK]);
    else if (checker->has_push_constants)
        ERROR(checker, INVALID_BLOCK, place, "a shader can have only one block of push constants");
    if (ir_has_layout(given, IR_LAYOUT_SET) || ir_has_layout(given, IR_LAYOUT_BINDING))
        ERROR(checker, INVALID_LAYOUT, place, "push constants have no 'set' or 'binding'");
    if (block->declaration->declarators && block->declaration->declarators->dimensions)
        ERROR(checker, INVALID_ARRAY, place, "there are no arrays of push constant blocks");
    checker->has_push_constants = true;
}

/* GL_EXT_shared_memory_block, 4.3.9 */
static void
check_shared_block(struct checker *checker, const struct block *block)
{
    const struct ast_declarator *instance = block->declaration->declarators;
    if (require_stages(checker, WITH_WORKGROUPS, block->qualifiers.place, "shared") &&
        REQUIRE(checker, FEATURE_SHARED_BLOCKS, block->declaration->node.place, "a shared block") &&
        instance && instance->dimensions)
        ERROR(checker, INVALID_ARRAY, instance->node.place, "there are no arrays of shared blocks");
}

static void
check_buffer_block(struct checker *checker, struct block *block)
{
    const struct ast_declaration *declaration = block->declaration;
    if (REQUIRE(checker, FEATURE_UNIFORM_BLOCKS, declaration->node.place, "a uniform block") &&
        declaration->declarators && !checker->language->is_linted)
        (void)REQUIRE(checker, FEATURE_INSTANCE_NAMES, declaration->declarators->node.place,
                      "an instance name for a block");
    inherit_defaults(checker, &block->qualifiers);
    if (block->qualifiers.align && block->qualifiers.ir.flags & IR_FLAGS_OLD_PACKING)
        ERROR(checker, INVALID_LAYOUT, block->qualifiers.place,
              "'align' needs a block that is std140 or std430");
}

/* For a block or a member. As in glslc, one that is no buffer takes what has a meaning there. */
static void
check_block_memory(struct checker *checker, struct qualifiers qualifiers, const ir_type *type)
{
    if (qualifiers.storage == STORAGE_SHARED)
        qualifiers.ir.flags &= ~(IR_FLAGS_COHERENT | IR_FLAG_VOLATILE | IR_FLAG_NONPRIVATE);
    if (block_defaults(checker, qualifiers.storage))
        qualifiers.ir.flags &= ~IR_FLAG_NONTEMPORAL;
    check_memory_qualifiers(checker, &qualifiers, type);
}

/* GL_EXT_vulkan_glsl_relaxed: the block is read as if it had been declared with that storage. */
RARE static void
change_backing(const struct checker *checker, const char *name, struct qualifiers *qualifiers)
{
    const struct override *backing = override_find(
        checker->job->overrides, (struct override_key){.kind = OVERRIDE_BACKING, .name = name});
    ir_mode mode = mode_of_storage(qualifiers);
    if (!backing || qualifiers->is_reference || qualifiers->is_buffer_type ||
        (mode != IR_MODE_UNIFORM && mode != IR_MODE_BUFFER && mode != IR_MODE_PUSH_CONSTANT))
        return;
    qualifiers->storage = backing->number == GLIR_BACKING_BUFFER ? STORAGE_BUFFER : STORAGE_UNIFORM;
    qualifiers->is_push_constant = backing->number == GLIR_BACKING_PUSH_CONSTANT;
    if (qualifiers->storage != STORAGE_BUFFER)
        qualifiers->ir.flags &= ~IR_FLAGS_MEMORY;
    if (qualifiers->is_push_constant) {
        ir_clear_layout(&qualifiers->ir, IR_LAYOUT_SET);
        ir_clear_layout(&qualifiers->ir, IR_LAYOUT_BINDING);
    } else if (qualifiers->storage == STORAGE_UNIFORM && qualifiers->packing == IR_PACKING_STD430) {
        qualifiers->packing = IR_PACKING_STD140;
    }
}

/* GLSL 4.60, 4.3.9. Returns false if it is no block at all. */
static bool
check_block_qualifiers(struct checker *checker, struct block *block)
{
    struct qualifiers *qualifiers = &block->qualifiers;
    source_place place = block->declaration->node.place;
    check_qualifiers(checker, block->declaration, FORM_BLOCK, STORAGE_NONE, qualifiers);
    if (is_relaxed(checker) && !block->is_nameless)
        change_backing(checker, block->declaration->name->text, qualifiers);
    block->has_hlsl_offsets =
        checker->job->has_hlsl_offsets && !qualifiers->packing && !qualifiers->is_push_constant;
    if (qualifiers->storage == STORAGE_UNIFORM && qualifiers->ir.flags & IR_FLAG_READONLY) {
        TOLERATE(checker, INVALID_QUALIFIER, qualifiers->place,
                 "a uniform block is always readonly, and cannot say so");
        qualifiers->ir.flags &= ~IR_FLAG_READONLY;
    }
    check_block_memory(checker, *qualifiers, &ir_void_type);
    block->is_laid_out =
        block_defaults(checker, qualifiers->storage) || qualifiers->ir.flags & IR_FLAG_PER_TASK;
    block->next_location = qualifiers->ir.layout[IR_LAYOUT_LOCATION];
    if (qualifiers->storage == STORAGE_NONE) {
        ERROR(checker, INVALID_BLOCK, place, "a block must be 'uniform', 'buffer', 'in' or 'out'");
        return false;
    }
    if (storage_has(qualifiers->storage, MODE_HEAP))
        return true;
    if (qualifiers->ir.flags & IR_FLAG_PATCH && (block->is_laid_out || block->is_builtin))
        ERROR(checker, INVALID_QUALIFIER, place, "this block cannot be 'patch'");
    if (qualifiers->is_push_constant)
        check_push_constants(checker, block);
    else if (qualifiers->ir.layouts_given & (BIT(IR_LAYOUT_BANK) | BIT(IR_LAYOUT_MEMBER_OFFSET)))
        ERROR(checker, INVALID_LAYOUT, place,
              "only push constants have a 'bank' or a 'member_offset'");
    if (qualifiers->is_shader_record)
        check_shader_record(checker, qualifiers, block->declaration);
    if (qualifiers->ir.flags & IR_FLAGS_HIT_RECORD && !qualifiers->is_reference)
        ERROR(checker, INVALID_BLOCK, place,
              "the shader record of a hit object needs 'buffer_reference'");
    /* GL_NV_mesh_shader, 4.3.4 and 4.3.6 */
    if (qualifiers->ir.flags & IR_FLAG_PER_TASK && !take_number(checker, &IR_FLAG_PER_TASK, 0))
        ERROR(checker, INVALID_BLOCK, place, "a shader can have only one 'taskNV' block");
    if (qualifiers->storage == STORAGE_SHARED)
        check_shared_block(checker, block);
    if (qualifiers->is_reference)
        block->reference = block->is_nameless
                               ? ir_reference_type(checker->arena, block->declaration->name->text)
                               : declare_reference(checker, block->declaration->name, place);
    else if (qualifiers->reference_align && !qualifiers->has_bad_layout)
        ERROR(checker, MISSING_LAYOUT, place, "'buffer_reference_align' needs 'buffer_reference'");
    if (block->is_laid_out)
        check_buffer_block(checker, block);
    else if (storage_has(qualifiers->storage, MODE_RAY_DATA))
        check_other_storage(checker, qualifiers, place, block->declaration->name->text);
    else if (in_stages(checker, qualifiers->storage == STORAGE_IN ? IN_VERTEX : IN_FRAGMENT))
        ERROR(checker, INVALID_BLOCK, place,
              "neither vertex inputs nor fragment outputs can be in a block");
    else
        (void)REQUIRE(checker, FEATURE_IO_BLOCKS, place, "a block of inputs or outputs");
    return true;
}

/* ---- Members */

/*
 * GLSL ES 3.00, 4.3.7: the stages must agree on each member's layout qualifiers. Only 3.20 (9.2.1)
 * excepts the order of what is no matrix. The linker drops that flag once it has compared it.
 */
static bool
links_by_every_order(const struct checker *checker)
{
    return is_gl_es(checker) && checker->language->version < 320 && checker->job->will_be_linked;
}

static void
check_plain_member(struct checker *checker, const struct qualifiers *member, const ir_field *field)
{
    if (member->ir.flags &
        (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH | IR_FLAG_INVARIANT | IR_FLAG_SMOOTH))
        ERROR(checker, INVALID_QUALIFIER, member->place,
              "'%s' has a qualifier that is only for inputs and outputs", field->name);
}

/* GLSL 4.60, 4.3.9 and 4.4.5 */
static void
check_buffer_member(struct checker *checker, struct block *block, const struct qualifiers *member,
                    ir_field *field)
{
    /* Task memory is declared as inputs and outputs are, but nothing interpolates it. */
    if (field->qualifiers.flags & IR_FLAG_PER_TASK)
        field->qualifiers.flags &= ~(IR_FLAGS_INTERPOLATION | IR_FLAG_SMOOTH | IR_FLAG_INVARIANT);
    else
        check_plain_member(checker, member, field);
    if (field->qualifiers.flags & IR_FLAG_PER_TASK &&
        field->type->contains & (IR_BOOLS | IR_REFERENCES))
        ERROR(checker, INVALID_TYPE, field->place,
              "'%s': task memory cannot hold a bool or a reference", field->name);
    /* Its own scope holds, if it has one. */
    field->qualifiers.flags |= block->qualifiers.ir.flags &
                               (IR_FLAGS_MEMORY | IR_FLAGS_HIT_RECORD) &
                               ~(member->ir.flags & IR_FLAGS_COHERENT ? IR_FLAGS_COHERENT : 0U);
    if ((member->order ? member->order : block->qualifiers.order) == ORDER_ROWS &&
        (field->type->contains & IR_MATRICES || links_by_every_order(checker)))
        field->qualifiers.flags |= IR_FLAG_ROW_MAJOR;
    struct placement placement = {
        ir_has_layout(&member->ir, IR_LAYOUT_OFFSET), member->ir.layout[IR_LAYOUT_OFFSET],
        member->align ? member->align : block->qualifiers.align, block->has_hlsl_offsets};
    if ((placement.has_offset || member->align) &&
        block->qualifiers.ir.flags & IR_FLAGS_OLD_PACKING)
        ERROR(checker, INVALID_LAYOUT, member->place,
              "'offset' and 'align' need a block that is std140 or std430");
    VECTOR_PUSH(checker->arena, &block->placements, placement);
}

/* GLSL 4.60, 4.3.9 and 4.4.1 */
static void
check_varying_member(struct checker *checker, struct block *block, struct qualifiers member,
                     ir_field *field)
{
    ir_flags of_block = block->qualifiers.ir.flags & (IR_FLAG_PATCH | IR_FLAG_PER_VERTEX);
    if (member.ir.flags & ~of_block & IR_FLAG_PATCH)
        ERROR(checker, INVALID_QUALIFIER, member.place, "'patch' must stand on the whole block");
    field->qualifiers.flags &= ~IR_FLAG_PATCH;
    if (is_as_in_glslc(checker) && member.storage == STORAGE_IN &&
        in_stages(checker, IN_FRAGMENT) && field->type->contains & (IR_INTEGERS | IR_WIDE) &&
        !((member.ir.flags | of_block) & NEEDS_NO_FLAT)) {
        TOLERATE(checker, INVALID_INTERFACE, field->place,
                 "'%s' cannot be interpolated, so it should say 'flat'", field->name);
        field->qualifiers.flags |= IR_FLAG_FLAT;
    }
    if (ir_has_layout(&member.ir, IR_LAYOUT_LOCATION)) {
        block->next_location = member.ir.layout[IR_LAYOUT_LOCATION];
        block->located_members++;
    }
    ir_set_layout(&field->qualifiers, IR_LAYOUT_LOCATION, block->next_location);
    block->next_location +=
        ir_location_count(ir_type_for_one_view(field->type, &field->qualifiers));

    member.ir.flags = field->qualifiers.flags | of_block;
    member.ir.layouts_given |= block->qualifiers.ir.layouts_given & BIT(IR_LAYOUT_LOCATION);
    /* One of the built-in members is a bool. redeclare_block() checks their types. */
    check_varying(checker, &member, block->is_builtin ? ir_scalar_type(IR_BASE_FLOAT) : field->type,
                  field->place, field->name);
}

/* GLSL 4.60, 4.3.9: no opaque members, and only a buffer's last may stay without a size. */
static const ir_type *
check_member_size(struct checker *checker, const struct block *block, ir_field *field, bool is_last)
{
    const ir_type *type = field->type;
    if (type == &ir_void_type ||
        (type->contains & IR_OPAQUES && !use_as_handles(checker, type, field->place)))
        return FAIL(checker, INVALID_TYPE, field->place, "a block cannot hold %s",
                    A_TYPE(checker, type))
            ->type;
    if (refuses_buffer_type(checker, type, field->place))
        return &ir_error_type;
    ir_mode mode = mode_of_storage(&block->qualifiers);
    const char *fault = ir_minifloat_fault(type, mode);
    /* In a block, a uniform is laid out too. */
    fault = fault ? fault : ir_parametric_fault(type, IR_MODE_BUFFER);
    fault = fault ? fault : ir_parametric_fault(type, mode);
    if (fault)
        return FAIL(checker, INVALID_BLOCK, field->place, "%s", fault)->type;
    if (!(type->contains & IR_UNSIZED_ARRAYS))
        return type;
    if (is_last && block->qualifiers.storage == STORAGE_UNIFORM &&
        !block->qualifiers.is_push_constant && HAS(checker, FEATURE_UNSIZED_UNIFORM_ARRAYS))
        field->qualifiers.flags |= IR_FLAG_RUNTIME_SIZE;
    bool may_wait =
        block->is_builtin ||
        !(checker->language->is_es || storage_has(block->qualifiers.storage, MODE_RAY_DATA)) ||
        field->qualifiers.flags & IR_FLAG_RUNTIME_SIZE ||
        (is_last && ir_mode_is_buffer(mode_of_storage(&block->qualifiers)));
    if (block->is_builtin && field->qualifiers.flags & IR_FLAG_PER_VIEW)
        return type;
    if (!may_wait || type->element->contains & IR_UNSIZED_ARRAYS)
        return FAIL(checker, ARRAY_SIZE, field->place, "the member '%s' needs a size", field->name)
            ->type;
    return type;
}

static void
check_member(struct checker *checker, struct block *block, struct ast_declaration *member)
{
    struct qualifiers qualifiers;
    check_qualifiers(checker, member, FORM_MEMBER, block->qualifiers.storage, &qualifiers);
    const ir_type *base = check_member_type(checker, member->type);
    check_block_memory(checker, qualifiers, base);
    qualifiers.ir.precision = check_precision(checker, &qualifiers, base);
    qualifiers.ir.flags |= block->qualifiers.ir.flags & (IR_FLAG_PRECISE | IR_FLAGS_MESH);
    AST_FOR_EACH (ast_declarator, declarator, member->declarators) {
        ir_field field = {declarator->name->text,
                          apply_dimensions(checker, base, declarator->dimensions),
                          declarator->node.place, qualifiers.ir};
        if (qualifiers.ir.flags & IR_FLAG_PER_VIEW)
            field.type = size_views(checker, field.type, field.place, field.name);
        field.type =
            check_member_size(checker, block, &field, !member->node.next && !declarator->node.next);
        if (!block->is_builtin)
            check_name_is_free_to_use(checker, declarator->name, field.place);
        if (block->is_laid_out)
            check_buffer_member(checker, block, &qualifiers, &field);
        else if (storage_has(qualifiers.storage, MODE_RAY_DATA))
            check_plain_member(checker, &qualifiers, &field);
        else
            check_varying_member(checker, block, qualifiers, &field);
        VECTOR_PUSH(checker->arena, &block->fields, field);
    }
}

/*
 * GLSL 4.60, 4.4.1. SPIR-V wants a location on the block or on each of its members, but not on
 * both.
 */
static void
settle_locations(struct checker *checker, struct block *block, const ir_type *instance)
{
    source_place place = block->declaration->node.place;
    if (block->located_members == 0) {
        for (uint32_t i = 0; i < block->fields.count; i++)
            ir_clear_layout(&block->fields.items[i].qualifiers, IR_LAYOUT_LOCATION);
        return;
    }
    if (block->located_members < block->fields.count &&
        !ir_has_layout(&block->qualifiers.ir, IR_LAYOUT_LOCATION))
        ERROR(checker, MISSING_LOCATION, place,
              "if the block has no location, all of its members need one, or none");
    if (ir_is_array(instance))
        ERROR(checker, INVALID_LAYOUT, place,
              "the members of an array of blocks cannot have locations");
    ir_clear_layout(&block->qualifiers.ir, IR_LAYOUT_LOCATION);
}

/* ---- The block itself */

static void
declare_block_name(struct checker *checker, const struct block *block)
{
    struct atom *name = block->declaration->name;
    struct symbol *symbol = name->symbol;
    if (!symbol || symbol->kind != SYMBOL_BLOCK ||
        symbol->interfaces & (uint64_t)1 << block->qualifiers.storage)
        symbol = declare_symbol(checker, name, SYMBOL_BLOCK, block->declaration->node.place);
    else
        OBSERVE(checker, look_up, name, symbol, block->declaration->node.place);
    symbol->interfaces |= (uint64_t)1 << block->qualifiers.storage;
}

static const ir_type *
check_instance_type(struct checker *checker, struct block *block, const ir_type *type)
{
    const struct ast_declarator *instance = block->declaration->declarators;
    source_place place = instance ? instance->node.place : block->declaration->node.place;
    const char *name = block->declaration->name->text;
    type = apply_dimensions(checker, type, instance ? instance->dimensions : NULL);
    const ir_type *one = check_per_vertex(checker, &block->qualifiers, type, place, name);
    if (ir_is_error(one))
        return one;
    if (!block->is_laid_out)
        settle_locations(checker, block, one);
    if (!ir_is_array(one))
        return type;
    if (block->is_builtin)
        return FAIL(checker, INVALID_ARRAY, place,
                    "%s has one element for each vertex, and no more dimensions", name)
            ->type;
    if (block->is_laid_out && ir_is_array(one->element) && !is_gl(checker))
        return FAIL(checker, INVALID_ARRAY, place, "Vulkan has no arrays of arrays of resources")
            ->type;
    /* GLSL ES 3.20, 4.3.9 */
    if (checker->language->is_es && ir_is_array(one->element))
        TOLERATE(checker, INVALID_ARRAY, place, "GLSL ES has no arrays of arrays of blocks");
    for (const ir_type *level = one; ir_is_array(level); level = level->element) {
        bool may_wait = !checker->language->is_es &&
                        !(is_gl(checker) && block->qualifiers.storage == STORAGE_UNIFORM &&
                          checker->language->version == 150);
        if (ir_is_unsized(level) &&
            (level != type || !may_wait || storage_has(block->qualifiers.storage, MODE_RAY_DATA)))
            return FAIL(checker, ARRAY_SIZE, place, "this array of blocks needs a size")->type;
    }
    return type;
}

void
declare_block_names(struct checker *checker, const struct ast_declaration *declaration,
                    ir_variable *variable, const ir_field *fields, uint32_t count)
{
    const struct ast_declarator *instance = declaration->declarators;
    bool is_sound = !ir_is_error(variable->type);
    if (instance)
        declare_symbol(checker, instance->name, is_sound ? SYMBOL_VARIABLE : SYMBOL_ERROR,
                       instance->node.place)
            ->variable = variable;
    for (uint32_t i = 0; !instance && i < count; i++) {
        const ir_field *field = &fields[i];
        struct symbol *symbol =
            declare_symbol(checker, atom_of(checker->atoms, field->name),
                           is_sound ? SYMBOL_MEMBER : SYMBOL_ERROR, field->place);
        symbol->variable = variable;
        symbol->field = i;
    }
}

static void
declare_instance(struct checker *checker, struct block *block, const ir_type *type, uint32_t errors)
{
    const struct ast_declaration *declaration = block->declaration;
    type = check_instance_type(checker, block, type);
    struct atom *instance = declaration->declarators ? declaration->declarators->name : NULL;
    ir_variable *variable = ir_variable_create(
        checker->shader, declaration->node.place, instance ? instance->text : "", type,
        block->qualifiers.storage == STORAGE_SHARED ? IR_MODE_SHARED_BLOCK
                                                    : mode_of_storage(&block->qualifiers));
    variable->qualifiers = block->qualifiers.ir;
    variable->qualifiers.flags &= IR_FLAG_PATCH | IR_FLAG_PER_VERTEX | IR_FLAG_PER_PRIMITIVE |
                                  IR_FLAG_PER_TASK | IR_FLAG_PASSTHROUGH | IR_FLAGS_OLD_PACKING;
    if (block->is_builtin && is_gl(checker))
        variable->qualifiers.flags |= IR_FLAG_REDECLARED;
    if (asks_for_heap(&block->qualifiers) &&
        check_heap_array(checker, &block->qualifiers, type, declaration->node.place))
        finish_heap_array(checker, variable);
    if (block->is_laid_out)
        check_binding(checker, &block->qualifiers, type, declaration->node.place);
    if (checker->diagnostics->errors == errors && !ir_is_error(type))
        ir_append(&checker->shader->globals, variable);

    if (block->is_builtin && !ir_is_error(type))
        bind_builtin_block(checker, variable, instance);
    if (!block->is_builtin && !block->reference)
        declare_block_name(checker, block);
    if (!block->is_builtin)
        declare_block_names(checker, declaration, variable, block->fields.items,
                            block->fields.count);
    finish_interface(checker, variable);
}

static const ir_type *
make_block_type(struct checker *checker, const struct block *block)
{
    enum { DEFAULT_ALIGNMENT = 16 };
    const struct ast_declaration *declaration = block->declaration;
    /* What a ray hands on has no layout, and must match a struct in another stage. */
    ir_type *type =
        storage_has(block->qualifiers.storage, MODE_RAY_DATA)
            ? ir_struct_type(checker->arena, declaration->name->text, block->fields.items,
                             block->fields.count)
            : ir_block_type(checker->arena, declaration->name->text, block->fields.items,
                            block->fields.count, block->qualifiers.packing);
    if (block->is_laid_out)
        lay_out_block(checker, type, block->placements.items);
    uint32_t start = block->qualifiers.ir.layout[IR_LAYOUT_MEMBER_OFFSET];
    if (start && !ir_is_error(type->fields->type) &&
        start % ir_field_extent(type, type->fields).alignment)
        TOLERATE(checker, INVALID_OFFSET, declaration->node.place,
                 "'member_offset' must be aligned as the first member is");
    /* Members without an instance name are declared one by one, which finds any that repeat. */
    if (declaration->declarators || block->reference || block->qualifiers.is_buffer_type)
        register_fields(checker, type);
    if (block->reference) {
        type->reference = block->reference;
        type->alignment = block->qualifiers.reference_align ? block->qualifiers.reference_align
                                                            : DEFAULT_ALIGNMENT;
        define_reference(checker, type, declaration->node.place);
    }
    OBSERVE(checker, declare_members, type, declaration->node.place);
    return check_type_limits(checker, type, declaration->node.place);
}

/* GL_EXT_structured_descriptor_heap, 4.3.9 */
static void
declare_buffer_type(struct checker *checker, const struct block *block, const ir_type *type)
{
    const struct ast_declaration *declaration = block->declaration;
    if (declaration->declarators)
        ERROR(checker, INVALID_BLOCK, declaration->declarators->node.place,
              "a 'buffer_type' has no instance name");
    type = make_buffer_type(checker, &block->qualifiers, type, declaration->node.place);
    declare_symbol(checker, declaration->name, SYMBOL_TYPE, declaration->node.place)->type = type;
}

void
check_block(struct checker *checker, struct ast_declaration *declaration)
{
    struct block block = {.declaration = declaration,
                          .is_builtin = is_builtin_name(declaration->name) &&
                                        is_builtin_block_name(declaration->name->text)};
    uint32_t errors = checker->diagnostics->errors;
    if (!check_block_qualifiers(checker, &block) || !declaration->members)
        return;
    if (storage_has(block.qualifiers.storage, MODE_HEAP)) {
        check_heap_block(checker, &block.qualifiers, declaration);
        return;
    }
    AST_FOR_EACH (ast_declaration, member, declaration->members)
        check_member(checker, &block, member);
    if (block.is_builtin && !redeclare_block(checker, declaration, &block.qualifiers,
                                             block.fields.items, &block.fields.count))
        return;
    const ir_type *type = make_block_type(checker, &block);
    if (block.qualifiers.is_buffer_type)
        declare_buffer_type(checker, &block, type);
    else if (declaration->declarators || !block.reference)
        declare_instance(checker, &block, type, errors);
}

/* GL_EXT_structured_descriptor_heap, 4.4.10 */
const ir_type *
check_nameless_block(struct checker *checker, const struct ast_declaration *member)
{
    const struct ast_declaration declaration = {.node.place = member->node.place,
                                                .qualifiers = member->qualifiers,
                                                .name = member->declarators->name,
                                                .members = member->type->members};
    struct block block = {.declaration = &declaration, .is_nameless = true};
    if (!check_block_qualifiers(checker, &block) || !declaration.members)
        return &ir_error_type;
    if (block.qualifiers.storage != STORAGE_UNIFORM && block.qualifiers.storage != STORAGE_BUFFER)
        return FAIL(checker, INVALID_BLOCK, member->node.place,
                    "a block in a heap must be 'uniform' or 'buffer'")
            ->type;
    AST_FOR_EACH (ast_declaration, own, declaration.members)
        check_member(checker, &block, own);
    block.qualifiers.is_buffer_type = !block.reference;
    const ir_type *type = make_block_type(checker, &block);
    return block.reference ? block.reference
                           : make_buffer_type(checker, &block.qualifiers, type, member->node.place);
}
