#include "ir/pattern.h"

const ir_type *
ir_pattern_type(char letter, const ir_type *generic)
{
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
    case 'B':
        return ir_with_base(generic, IR_TYPE_BOOL);
    case 'I':
        return ir_with_base(generic, IR_TYPE_INT);
    case 'U':
        return ir_with_base(generic, IR_TYPE_UINT);
    case 'F':
        return ir_with_base(generic, IR_TYPE_FLOAT);
    case 'b':
        return ir_scalar_type(IR_TYPE_BOOL);
    case 'i':
        return ir_scalar_type(IR_TYPE_INT);
    case 'u':
        return ir_scalar_type(IR_TYPE_UINT);
    case 'f':
        return ir_scalar_type(IR_TYPE_FLOAT);
    case 'd':
        return ir_scalar_type(IR_TYPE_DOUBLE);
    case '2':
        return ir_vector_type(IR_TYPE_FLOAT, 2);
    case '4':
        return ir_vector_type(IR_TYPE_FLOAT, 4);
    case 'w':
        return ir_vector_type(IR_TYPE_UINT, 2);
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
        return type == ir_scalar_type(IR_TYPE_BOOL) ||
               (ir_is_vector(generic) && type == ir_with_base(generic, IR_TYPE_BOOL));
    case 'n':
        return ir_is_integer_scalar(type);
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
            return fits ? ir_matrix_type(IR_TYPE_FLOAT + (column->base == IR_TYPE_DOUBLE),
                                         row->rows, column->rows)
                        : &ir_error_type;
        }
    }
    return widest;
}
