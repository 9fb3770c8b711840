/* The constructors of parametric types, and the arguments that each takes. */
#include "ir/parametric.h"

#include "ir/node.h"
#include "ir/notation.h"
#include "ir/spirv_names.h"
#include "util/limits.h"

static bool
is_constant_of(const ir_argument *argument, ir_class bases)
{
    if (!argument->variable)
        return BIT(argument->base) & bases;
    return argument->variable->mode == IR_MODE_SPECIALIZATION &&
           ir_type_in(argument->variable->type, bases | IR_SCALARS);
}

static bool
are_integers(const ir_argument *first, const ir_argument *end)
{
    while (first < end && is_constant_of(first, IR_INTEGERS_32))
        first++;
    return first == end;
}

static bool
is_outside(const ir_argument *argument, uint32_t least, uint32_t greatest)
{
    return !argument->variable && (argument->number < least || argument->number > greatest);
}

/* GL_KHR_cooperative_matrix, 4.1.X. Which sizes there are is up to the device. */
static const char *
matrix_fault(const ir_argument *arguments, uint32_t count)
{
    const ir_class components = (IR_NUMERICS & ~IR_BOOLS & ~IR_MICROSCALING) | IR_SCALARS;
    if (count != IR_MATRIX_USE + 1)
        return "it takes the type of a component, a scope, rows, columns and a use";
    const ir_type *component = arguments[IR_MATRIX_COMPONENT].type;
    if (!component || !ir_type_in(component, components | IR_ANY(FOREIGN)))
        return "its first argument must be the type of a number of 8 bits or more";
    if (!are_integers(arguments + 1, arguments + count))
        return "its scope, rows, columns and use must be constant integers";
    return is_outside(&arguments[IR_MATRIX_USE], IR_USE_A, IR_USE_ACCUMULATOR)
               ? "its use must be one of gl_MatrixUse..."
               : NULL;
}

/* GL_NV_cooperative_matrix, 4.1.X */
static const char *
nv_matrix_fault(const ir_argument *arguments, uint32_t count)
{
    if (count != IR_MATRIX_COLUMNS + 1)
        return "it takes the bits of a component, a scope, rows and columns";
    if (!arguments->type ||
        !ir_type_in(arguments->type, (IR_NUMBERS & ~IR_INTEGERS_64) | IR_SCALARS))
        return "a component has 16, 32 or 64 bits if it is a float, and else 8, 16 or 32";
    return are_integers(arguments + 1, arguments + count)
               ? NULL
               : "its scope, rows and columns must be constant integers";
}

/* GL_ARM_tensors, 4.1.X */
static const char *
tensor_fault(const ir_argument *arguments, uint32_t count)
{
    const ir_argument *rank = &arguments[IR_TENSOR_RANK];
    if (count != IR_TENSOR_RANK + 1 || !arguments->type ||
        !ir_type_in(arguments->type, (IR_NUMERICS & ~IR_MICROSCALING) | IR_SCALARS))
        return "it takes the scalar type of an element, and a rank";
    return are_integers(rank, rank + 1) && !is_outside(rank, 1, INT32_MAX)
               ? NULL
               : "its rank must be a positive integer";
}

/* GL_NV_cooperative_matrix2, 4.1.X */
static const char *
dimensions_fault(const ir_argument *arguments)
{
    return are_integers(arguments, arguments + 1) && !is_outside(arguments, 1, IR_MOST_DIMENSIONS)
               ? NULL
               : "it must have from 1 to 5 dimensions";
}

static const char *
layout_fault(const ir_argument *arguments, uint32_t count)
{
    enum { LAST_CLAMP_MODE = 4 };
    const ir_argument *mode = &arguments[IR_TENSOR_MODE];
    if (dimensions_fault(arguments))
        return dimensions_fault(arguments);
    return count == IR_TENSOR_MODE + 1 && are_integers(mode, mode + 1) &&
                   !is_outside(mode, 0, LAST_CLAMP_MODE)
               ? NULL
               : "it takes its dimensions, and one of gl_CooperativeMatrixClampMode...";
}

static bool
is_permutation(const ir_argument *order, uint32_t count)
{
    unsigned seen = 0;
    for (const ir_argument *own = order; own < order + count; own++) {
        if (own->variable)
            continue;
        if (own->number >= count || seen & BIT(own->number))
            return false;
        seen |= BIT(own->number);
    }
    return are_integers(order, order + count);
}

static const char *
view_fault(const ir_argument *arguments, uint32_t count)
{
    if (dimensions_fault(arguments))
        return dimensions_fault(arguments);
    if (count <= IR_TENSOR_MODE || !is_constant_of(&arguments[IR_TENSOR_MODE], IR_BOOLS))
        return "its second argument, whether it has sizes of its own, must be a constant bool";
    uint32_t dimensions = count - IR_TENSOR_PERMUTATION;
    return dimensions > 0 && dimensions <= IR_MOST_DIMENSIONS &&
                   !is_outside(arguments, dimensions, dimensions) &&
                   is_permutation(arguments + IR_TENSOR_PERMUTATION, dimensions)
               ? NULL
               : "its last arguments must name each dimension once, counting from 0";
}

/* GL_EXT_long_vector, 4.1.5 */
static const char *
vector_fault(const ir_argument *arguments, uint32_t count)
{
    const ir_argument *length = &arguments[IR_VECTOR_LENGTH];
    if (count != IR_VECTOR_LENGTH + 1 || !arguments->type || !ir_is_scalar(arguments->type))
        return "it takes a scalar type, and the number of its components";
    return are_integers(length, length + 1) && !is_outside(length, 1, IR_LONGEST_VECTOR)
               ? NULL
               : "the number of its components must be an integer from 1 to 65532";
}

/* GL_NV_cooperative_vector, 4.1.X */
static const char *
cooperative_vector_fault(const ir_argument *arguments, uint32_t count)
{
    if (vector_fault(arguments, count))
        return vector_fault(arguments, count);
    return arguments->type->class_bits & (IR_BOOLS | IR_MICROSCALING)
               ? "its components must be numbers of 8 bits or more"
               : NULL;
}

/* GL_EXT_spirv_intrinsics, 4.14. What they mean is for the shader's author to know. */
static const char *
foreign_fault(const ir_argument *arguments, uint32_t count)
{
    if (!ir_is_literal(arguments) || arguments->number > UINT16_MAX)
        return "it needs an opcode of 16 bits";
    for (const ir_argument *own = arguments; own < arguments + count; own++) {
        if (own->string || (own->variable && own->variable->mode != IR_MODE_SPECIALIZATION))
            return "its arguments must be types and constants";
    }
    return NULL;
}

#define FOR_TENSORS NEEDS(TensorAddressingNV), FROM("SPV_NV_tensor_addressing")

const ir_type_constructor ir_type_constructors[IR_CONSTRUCTOR_COUNT] = {
    [IR_COOPERATIVE_MATRIX] = {"coopmat", IR_TYPE_COOPERATIVE, SpvOpTypeCooperativeMatrixKHR,
                               NEEDS(CooperativeMatrixKHR), FROM("SPV_KHR_cooperative_matrix"),
                               SINCE(13), .starts_with_type = true, .fault = matrix_fault},
    [IR_TENSOR_LAYOUT] = {"tensorLayoutNV", IR_TYPE_ADDRESSING, SpvOpTypeTensorLayoutNV,
                          FOR_TENSORS, .fault = layout_fault},
    [IR_TENSOR_VIEW] = {"tensorViewNV", IR_TYPE_ADDRESSING, SpvOpTypeTensorViewNV, FOR_TENSORS,
                        .fault = view_fault},
    [IR_SPIRV_TYPE] = {"spirv_type", IR_TYPE_FOREIGN, .fault = foreign_fault},
    [IR_LONG_VECTOR] = {"vector", IR_TYPE_NUMERIC, SpvOpTypeVectorIdEXT, IR_LONG_VECTORS,
                        NEEDS(LongVectorEXT), FROM("SPV_EXT_long_vector"), SINCE(13),
                        .starts_with_type = true, .fault = vector_fault},
    [IR_COOPERATIVE_VECTOR] = {"coopvecNV", IR_TYPE_NUMERIC, SpvOpTypeVectorIdEXT,
                               IR_COOPERATIVE_VECTORS, NEEDS(CooperativeVectorNV),
                               FROM("SPV_NV_cooperative_vector"), SINCE(13),
                               .starts_with_type = true, .fault = cooperative_vector_fault},
    [IR_NV_MATRIX] = {"coopmatNV", IR_TYPE_COOPERATIVE, SpvOpTypeCooperativeMatrixNV,
                      NEEDS(CooperativeMatrixNV), FROM("SPV_NV_cooperative_matrix"), SINCE(13),
                      .starts_with_type = true, .fault = nv_matrix_fault},
    [IR_TENSOR] = {"tensorARM", IR_TYPE_TENSOR, SpvOpTypeTensorARM, NEEDS(TensorsARM),
                   FROM("SPV_ARM_tensors"), .starts_with_type = true, .fault = tensor_fault},
};

const char *
ir_arguments_fault(ir_constructor_id id, const ir_argument *arguments, uint32_t count)
{
    if (count == 0)
        return "it cannot do without arguments";
    return count > IR_MOST_ARGUMENTS ? "it has more than 255 arguments"
                                     : ir_type_constructors[id].fault(arguments, count);
}

static const ir_type *
make_type(struct arena *arena, const ir_type_constructor *constructor, const ir_argument *arguments,
          uint32_t count)
{
    ir_type *type = ARENA_NEW(arena, ir_type);
    type->kind = constructor->kind;
    type->class_bits = type->contains = IR_KIND_CLASS(constructor->kind);
    type->components = 1;
    type->length = count;
    type->constructor = constructor;
    type->arguments = arguments;
    if (ir_is_opaque(type))
        memcpy(type->keyword, constructor->name, strlen(constructor->name));
    for (const ir_argument *own = arguments; own < arguments + count; own++) {
        if (!own->type)
            continue;
        if (ir_is_cooperative(type) && ir_is_foreign(own->type))
            type->contains |= IR_FOREIGN_COMPONENTS;
        type->depth = MAX(type->depth, own->type->depth + !ir_is_numeric(own->type));
        type->members = MIN(type->members + own->type->members, (uint32_t)LIMIT_TYPE_MEMBERS + 1);
    }
    return type;
}

/* One for each base, so that ir_with_base() needs no table. */
static const ir_type *
make_vectors(struct arena *arena, const ir_type_constructor *constructor, ir_argument length)
{
    ir_type *vectors = ARENA_ARRAY(arena, ir_type, IR_BASE_COUNT);
    for (ir_base base = IR_BASE_NONE + 1; base < IR_BASE_COUNT; base++) {
        const ir_argument arguments[] = {{.type = ir_scalar_type(base)}, length};
        ir_class class_bits = BIT(base) | constructor->shape;
        vectors[base] =
            (ir_type){.class_bits = class_bits,
                      .contains = class_bits | (length.variable ? IR_SPECIALIZED_VECTORS : 0),
                      .kind = IR_TYPE_NUMERIC,
                      .base = base,
                      .columns = 1,
                      .components = length.variable ? 1 : length.number,
                      .length = COUNT_OF(arguments),
                      .constructor = constructor,
                      .arguments = arena_copy(arena, arguments, sizeof arguments)};
        memcpy(vectors[base].keyword, constructor->name, strlen(constructor->name));
    }
    return vectors;
}

static const ir_type *
vector_type(ir_types *types, const ir_type_constructor *constructor, ir_base base,
            ir_argument length)
{
    if (constructor->shape == IR_LONG_VECTORS && length.number >= 2 && length.number <= 4)
        return ir_vector_type(base, length.number);
    length.base = length.variable ? IR_BASE_NONE : IR_BASE_UINT;
    union map_value *known =
        map_at(&types->parametric, constructor,
               length.variable ? (uintptr_t)length.variable : 2 * length.number + 1);
    if (!known->constant)
        known->constant = make_vectors(types->parametric.arena, constructor, length);
    return (const ir_type *)known->constant + base;
}

const ir_type *
ir_long_vector_type(ir_types *types, ir_base base, uint32_t length)
{
    return vector_type(types, &ir_type_constructors[IR_LONG_VECTOR], base,
                       (ir_argument){.number = length});
}

/* The table is a trie, with a step for each argument. A pointer is even, and a number made odd. */
const ir_type *
ir_parametric_type(ir_types *types, const ir_type_constructor *constructor,
                   const ir_argument *arguments, uint32_t count)
{
    if (constructor->shape)
        return vector_type(types, constructor, arguments->type->base, arguments[IR_VECTOR_LENGTH]);
    struct map *trie = &types->parametric;
    const void *so_far = constructor;
    for (const ir_argument *own = arguments; own < arguments + count; own++) {
        const void *named = own->type ? (const void *)own->type : own->variable;
        uint64_t number = (uint64_t)own->number << 16 | (uint64_t)own->base << 1 | 1;
        union map_value *next = map_at(trie, so_far, named ? (uintptr_t)named : number);
        if (!next->constant)
            next->constant = own;
        so_far = next->constant;
    }
    union map_value *known = map_at(trie, so_far, 0);
    if (!known->constant)
        known->constant = make_type(trie->arena, constructor, arguments, count);
    return known->constant;
}

static bool
holds_more_than_four(const ir_type *type)
{
    type = ir_without_arrays(type);
    bool holds = ir_is_long(type) && type->components > 4;
    for (uint32_t i = 0; !holds && ir_is_struct(type) && i < type->length; i++)
        holds = holds_more_than_four(type->fields[i].type);
    return holds;
}

/* GL_EXT_long_vector, 4.1.5, and VUID-StandaloneSpirv-Function-12294 */
static const char *
long_vector_fault(const ir_type *type, ir_mode mode)
{
    if (type->contains & IR_SPECIALIZED_VECTORS && ir_mode_has(mode, MODE_LAID_OUT))
        return "a vector that a specialization constant sizes cannot be in a block";
    return ir_mode_has(mode, MODE_INTERFACE) && !ir_mode_has(mode, MODE_LAID_OUT) &&
                   holds_more_than_four(type)
               ? "a vector of more than four components cannot be passed between stages"
               : NULL;
}

/* GL_KHR_cooperative_matrix, 4.1.X. Of a spirv_type, the size is not known. */
const char *
ir_parametric_fault(const ir_type *type, ir_mode mode)
{
    if (!(type->contains & IR_PARAMETRICS))
        return NULL;
    if (type->contains & IR_LONG_VECTORS && long_vector_fault(type, mode))
        return long_vector_fault(type, mode);
    if (type->contains & (IR_ANY(COOPERATIVE) | IR_ANY(ADDRESSING) | IR_COOPERATIVE_VECTORS) &&
        ir_mode_has(mode, MODE_INTERFACE | MODE_COMMON))
        return "a cooperative matrix or vector, or a tensor's layout or view, can only be in an "
               "invocation's own variables";
    bool is_resource = mode == IR_MODE_UNIFORM && ir_is_foreign(ir_without_arrays(type));
    return type->contains & IR_ANY(FOREIGN) && ir_mode_has(mode, MODE_VARYING | MODE_LAID_OUT) &&
                   !is_resource
               ? "a spirv_type has no known size, so it cannot be in a block, an input or an output"
               : NULL;
}
