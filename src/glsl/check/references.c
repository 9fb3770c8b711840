/* GL_EXT_buffer_reference, with its arithmetic and its conversions. */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/layout.h"

#include <limits.h>
#include <strings.h>

/* ---- Declarations */

bool
declares_reference(const struct ast_declaration *declaration)
{
    if (declaration->declarators || declaration->type->kind != AST_NAME)
        return false;
    for (const struct ast_qualifier *id = declaration->qualifiers; id; id = id->node.next) {
        if (id->is_layout_id && strcasecmp(id->name->text, "buffer_reference") == 0)
            return true;
    }
    return false;
}

const ir_type *
declare_reference(struct checker *checker, struct atom *name, source_place place)
{
    const struct symbol *earlier = name->symbol;
    if (earlier && earlier->kind == SYMBOL_TYPE && ir_is_reference(earlier->type)) {
        OBSERVE(checker, look_up, name, earlier, place);
        return earlier->type;
    }
    return declare_symbol(checker, name, SYMBOL_TYPE, place)->type =
               ir_reference_type(checker->arena, name->text);
}

void
check_forward_declaration(struct checker *checker, const struct ast_declaration *declaration)
{
    struct qualifiers qualifiers;
    check_qualifiers(checker, declaration, FORM_BLOCK, STORAGE_NONE, &qualifiers);
    if (checker->function)
        ERROR(checker, MISPLACED_DECLARATION, qualifiers.place,
              "this can only be declared outside functions");
    declare_reference(checker, declaration->type->atom, declaration->type->node.place);
}

/* There is one for each set of memory qualifiers that the block is reached with. */
static ir_variable *
memory_of(struct checker *checker, const ir_type *block, ir_flags flags, source_place place)
{
    union map_value *known = map_at(&checker->memories, block->reference, flags);
    if (!known->pointer) {
        ir_variable *memory =
            add_global(checker, place, "", ir_array_type(&checker->shader->types, block, 0, NULL),
                       IR_MODE_ADDRESSED);
        memory->qualifiers.flags = flags;
        known->pointer = memory;
    }
    return known->pointer;
}

static const ir_type *
find_referent(const struct checker *checker, const ir_type *reference)
{
    const ir_variable *memory = map_get(&checker->memories, reference, 0).pointer;
    return memory ? memory->type->element : NULL;
}

/* GL_EXT_buffer_reference: with less, an access would claim more than the shader has said. */
static void
check_alignment(struct checker *checker, const ir_type *block, source_place place)
{
    /* The encoder can take a reference as two words. */
    unsigned largest =
        MAX(block->contains & IR_REFERENCES ? sizeof(uint32_t) : 1, ir_largest_scalar_size(block));
    if (block->alignment < largest)
        ERROR(checker, INVALID_OFFSET, place,
              "'buffer_reference_align' must be at least %u, for the largest scalar in '%s'",
              largest, block->name);
    else if (block->contains & IR_REFERENCES && block->alignment < sizeof(uint64_t))
        TOLERATE(checker, INVALID_OFFSET, place,
                 "'%s' holds a reference, so 'buffer_reference_align' should be at least 8",
                 block->name);
}

void
define_reference(struct checker *checker, const ir_type *block, source_place place)
{
    check_alignment(checker, block, place);
    if (find_referent(checker, block->reference))
        ERROR(checker, REDECLARATION, place, "'%s' is already defined", block->name);
    else
        memory_of(checker, block, 0, place);
}

/* ---- Uses */

/* NULL after an error. */
static const ir_type *
check_referent(struct checker *checker, const ir_type *reference, source_place place)
{
    const ir_type *block = find_referent(checker, reference);
    if (!block)
        ERROR(checker, INVALID_TYPE, place, "'%s' is declared, but its members are not known yet",
              reference->name);
    return block;
}

/* In `coherent Node n`, the qualifier is about what `n` refers to. */
static ir_flags
qualifiers_passed_on(const struct ast_expression *source)
{
    source = ast_root(source);
    const struct symbol *symbol = source->kind == AST_NAME ? source->atom->symbol : NULL;
    return symbol && symbol->kind == SYMBOL_VARIABLE
               ? symbol->variable->qualifiers.flags & IR_FLAGS_MEMORY
               : 0;
}

ir_rvalue *
follow_reference(struct checker *checker, ir_rvalue *reference, const struct ast_expression *source)
{
    source_place place = ast_start(source);
    const ir_type *block = check_referent(checker, reference->type, place);
    reference = check_readable(checker, reference, source);
    if (!block || is_error(reference))
        return ir_build_error(&checker->builder);
    ir_variable *memory = memory_of(checker, block, qualifiers_passed_on(source), place);
    ir_builder *builder = builder_at(checker, place);
    checker->run_time_uses++;
    return ir_build_index(builder, ir_build_dereference(builder, memory), reference);
}

/* A way there and back is left out, so that uint64_t(T(0ul) + 1) is a constant. */
static ir_rvalue *
address_of(ir_builder *builder, ir_rvalue *reference, const ir_type *type)
{
    const ir_expression *made = ir_as_expression(reference);
    ir_rvalue *origin = made && made->op == IR_OP_REFERENCE_TO ? made->operands[0] : NULL;
    if (origin && ir_is_reference(origin->type))
        return address_of(builder, origin, type);
    if (origin && origin->type == type)
        return origin;
    return ir_build_typed(builder, IR_OP_ADDRESS_OF, type, &reference);
}

ir_rvalue *
convert_reference(struct checker *checker, const ir_type *type, const struct arguments *arguments,
                  source_place place)
{
    if (arguments->count != 1)
        return FAIL(checker, INVALID_CONSTRUCTOR, place,
                    "a reference is converted alone, with no other arguments");
    ir_rvalue *value = arguments->items[0].value;
    if (value->type == type)
        return value;
    ir_op op = ir_is_reference(type) ? IR_OP_REFERENCE_TO : IR_OP_ADDRESS_OF;
    if (!ir_operation_type(op, &value->type, type))
        return FAIL(checker, INVALID_CONSTRUCTOR, place,
                    "%s cannot be made from %s: references convert to and from 'uint64_t', 'uvec2' "
                    "and one another",
                    A_TYPE(checker, type), A_TYPE(checker, value->type));
    if (ir_is_vector(type) || ir_is_vector(value->type))
        (void)REQUIRE(checker, FEATURE_REFERENCE_UVEC2, place,
                      "a conversion between a reference and a 'uvec2'");
    ir_builder *builder = builder_at(checker, place);
    return op == IR_OP_ADDRESS_OF ? address_of(builder, value, type)
                                  : ir_build_typed(builder, op, type, &value);
}

/* 0 after an error. */
static uint64_t
check_step(struct checker *checker, const ir_type *reference, source_place place)
{
    const ir_type *block =
        REQUIRE(checker, FEATURE_REFERENCE_ARITHMETIC, place, "arithmetic on a reference")
            ? check_referent(checker, reference, place)
            : NULL;
    if (block && !(block->contains & IR_UNSIZED_ARRAYS))
        return ir_referent_size(block);
    if (block)
        ERROR(checker, ARRAY_SIZE, place,
              "'%s' has an array without a size, so there is no telling where the next one starts",
              reference->name);
    return 0;
}

ir_rvalue *
offset_reference(struct checker *checker, unsigned sign, ir_rvalue *left, ir_rvalue *right,
                 source_place place)
{
    if (sign == TOKEN_PLUS && !ir_is_reference(left->type))
        return offset_reference(checker, sign, right, left, place);
    const ir_type *reference = left->type, *wide = ir_scalar_type(IR_BASE_UINT64);
    bool is_distance = sign == TOKEN_MINUS && right->type == reference;
    if ((sign != TOKEN_PLUS && sign != TOKEN_MINUS) || !ir_is_reference(reference) ||
        !(is_distance || ir_type_in(right->type, IR_INTEGERS | IR_SCALARS)))
        return NULL;
    ir_scalar step = {.u = check_step(checker, reference, place)};
    ir_builder *builder = builder_at(checker, place);
    if (!step.u)
        return ir_build_error(builder);

    ir_rvalue *address = address_of(builder, left, wide);
    if (is_distance) {
        ir_rvalue *bytes = IR_BUILD(builder, SUB, address, address_of(builder, right, wide));
        bytes = ir_build_convert(builder, bytes, IR_BASE_INT64);
        return IR_BUILD(builder, DIV, bytes, ir_build_splat(builder, bytes->type, step));
    }
    ir_rvalue *count = ir_build_convert(builder, right, IR_BASE_UINT64);
    ir_rvalue *bytes = IR_BUILD(builder, MUL, count, ir_build_splat(builder, wide, step));
    address = sign == TOKEN_PLUS ? IR_BUILD(builder, ADD, address, bytes)
                                 : IR_BUILD(builder, SUB, address, bytes);
    return ir_build_typed(builder, IR_OP_REFERENCE_TO, reference, &address);
}
