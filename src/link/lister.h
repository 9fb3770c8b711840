/* Between reflect.c, which goes through the variables, and reflect_parts.c, which lists one. */
#pragma once

#include "link/reflection.h"

enum { WORD_SIZE = 4 };

struct lister {
    struct program *program;
    struct reflection *reflection;
    /* Of the variable whose parts are being listed. */
    glir_interface interface;
    const ir_variable *variable;
    const ir_qualifiers *qualifiers; /* its own, or those of the block's member */
    glir_stage stage;
    int32_t stages, block_index, buffer_index, top_level_size, top_level_stride;
    ir_packing packing;
};

/* Where a part of that variable is. */
struct part {
    const char *name;
    const ir_type *type;
    uint32_t location, offset, element;
    const ir_scalar *values;
};

static inline int32_t
layout_or_none(const ir_qualifiers *qualifiers, ir_layout layout)
{
    return ir_has_layout(qualifiers, layout) ? (int32_t)qualifiers->layout[layout] : NO_VALUE;
}

static inline bool
is_row_major(const struct lister *lister)
{
    return lister->qualifiers->flags & IR_FLAG_ROW_MAJOR;
}

/* These two are valid until the next is added to that interface. */
glir_resource *lister_add(struct lister *lister, glir_interface interface, const char *name);
glir_resource *lister_add_typed(struct lister *lister, const char *name, const ir_type *type);
/* Lists at most `most` of its elements or members. */
void lister_add_parts(struct lister *lister, struct part whole, uint32_t most);
