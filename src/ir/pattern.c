#include "ir/pattern.h"

enum { GENERIC_SHAPE = 5 };

/* The letters that name a base. */
static const struct letter {
    uint8_t base, rows;
} letters_with_base['z' + 1] = {
    /* clang-format off */
    ['b'] = {IR_BASE_BOOL, 1},   ['B'] = {IR_BASE_BOOL, GENERIC_SHAPE},
    ['i'] = {IR_BASE_INT, 1},    ['I'] = {IR_BASE_INT, GENERIC_SHAPE},
    ['u'] = {IR_BASE_UINT, 1},   ['U'] = {IR_BASE_UINT, GENERIC_SHAPE},
    ['l'] = {IR_BASE_INT64, 1},  ['L'] = {IR_BASE_INT64, GENERIC_SHAPE},
    ['q'] = {IR_BASE_UINT64, 1}, ['Q'] = {IR_BASE_UINT64, GENERIC_SHAPE},
    ['f'] = {IR_BASE_FLOAT, 1},  ['F'] = {IR_BASE_FLOAT, GENERIC_SHAPE},
    ['d'] = {IR_BASE_DOUBLE, 1}, ['D'] = {IR_BASE_DOUBLE, GENERIC_SHAPE},
    ['H'] = {IR_BASE_INT16, GENERIC_SHAPE}, ['G'] = {IR_BASE_UINT16, GENERIC_SHAPE},
    ['E'] = {IR_BASE_FLOAT16, GENERIC_SHAPE},
    ['2'] = {IR_BASE_FLOAT, 2},  ['3'] = {IR_BASE_FLOAT, 3}, ['4'] = {IR_BASE_FLOAT, 4},
    ['j'] = {IR_BASE_INT, 2},
    ['w'] = {IR_BASE_UINT, 2},   ['y'] = {IR_BASE_UINT, 3},  ['z'] = {IR_BASE_UINT, 4},
    /* clang-format on */
};

const ir_type *
ir_pattern_type(char letter, const ir_type *generic)
{
    const struct letter *named = &letters_with_base[(uint8_t)letter];
    if (named->rows)
        return named->rows == GENERIC_SHAPE ? ir_with_base(generic, named->base)
                                            : ir_vector_type(named->base, named->rows);
    switch (letter) {
    case 'T':
        return generic;
    case 'S':
        return ir_scalar_type(generic->base);
    case 'C':
        return ir_vector_type(generic->base, generic->rows);
    case 'R':
        return ir_vector_type(generic->base, generic->columns);
    case 'X':
        return ir_matrix_type(generic->base, generic->rows, generic->columns);
    case 'a':
        return ir_opaque_type(IR_TYPE_ATOMIC_COUNTER);
    case 'V':
        return ir_with_base(generic, ir_base_with(IR_SORT_SIGNED, ir_bit_size(generic->base)));
    case 'M':
        return ir_with_base(generic, ir_unsigned_base(generic->base));
    default:
        return &ir_void_type;
    }
}

bool
ir_pattern_matches(char letter, const ir_type *generic, const ir_type *type)
{
    switch (letter) {
    case 't':
        return type == generic || type == ir_scalar_type(generic->base);
    case 'c':
        return type == ir_scalar_type(IR_BASE_BOOL) ||
               (ir_is_vector(generic) && type == ir_with_base(generic, IR_BASE_BOOL));
    case 'N':
        return ir_type_in(type, IR_INTEGERS | IR_GENTYPES) &&
               (type->rows == 1 || type->rows == generic->rows);
    default:
        return type == ir_pattern_type(letter, generic);
    }
}

const ir_type *
ir_pattern_generic(const char *letters, const ir_type *const *types)
{
    const ir_type *widest = &ir_void_type;
    for (unsigned i = 0; letters[i]; i++) {
        if (letters[i] == 'T' || (letters[i] == 't' && !ir_is_scalar(types[i])))
            return types[i];
        if (letters[i] == 't')
            widest = types[i];
        if (letters[i] == 'R') {
            const ir_type *column = types[i - 1], *row = types[i];
            bool fits = ir_is_vector(column) && ir_is_vector(row);
            return fits ? ir_matrix_type(ir_is_real(column) ? column->base : IR_BASE_FLOAT16,
                                         row->rows, column->rows)
                        : &ir_error_type;
        }
    }
    return widest;
}
