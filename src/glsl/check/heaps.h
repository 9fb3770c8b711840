/* GL_EXT_descriptor_heap and GL_EXT_structured_descriptor_heap. */
#pragma once

#include "glsl/check/checker.h"

/* ---- heaps.c */

static inline bool
asks_for_heap(const struct qualifiers *qualifiers)
{
    return qualifiers->is_in_heap || ir_has_layout(&qualifiers->ir, IR_LAYOUT_STRIDE);
}

/* For a uniform or a block that does. Returns false after an error. */
bool check_heap_array(struct checker *checker, const struct qualifiers *qualifiers,
                      const ir_type *type, source_place place);
/* For the variable that is then made, or any other array of a heap. */
void finish_heap_array(struct checker *checker, ir_variable *array);

/* ---- heap_blocks.c */

/* What stands for a layout(buffer_type) block in a heap block, or in a struct that lies in one. */
const ir_type *make_buffer_type(struct checker *checker, const struct qualifiers *qualifiers,
                                const ir_type *block, source_place place);
/* Reports a type that holds such a one, where there is no heap. */
bool refuses_buffer_type(struct checker *checker, const ir_type *type, source_place place);
void check_heap_block(struct checker *checker, const struct qualifiers *qualifiers,
                      struct ast_declaration *declaration);
ir_rvalue *locate_in_heap(struct checker *checker, ir_rvalue *part);

/* Whether it is a heap block, which never gets into the IR. */
static inline bool
is_heap_block(const ir_variable *variable)
{
    return variable && ir_mode_has(variable->mode, MODE_HEAP) && !ir_is_array(variable->type);
}

/* For each member or element that is selected. */
static inline ir_rvalue *
finish_selection(struct checker *checker, ir_rvalue *part)
{
    return checker->heaps && is_heap_block(ir_variable_of(part)) ? locate_in_heap(checker, part)
                                                                 : part;
}
