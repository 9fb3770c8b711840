/* The IR as text, and back. docs/ir.md describes the format. */
#pragma once

#include "ir/node.h"
#include "util/diagnostics.h"
#include "util/text.h"

/* The version that is written. Every earlier one must still be read. */
enum { IR_TEXT_VERSION = 1 };

void ir_print(ir_shader *shader, struct text *out);
void ir_print_dot(ir_shader *shader, struct text *out);
/* Without a suffix. What is not finite is its bits, in hexadecimal. */
void ir_spell_scalar(struct text *out, ir_scalar value, const ir_type *type);

/* The first fault in the text is fatal. What comes back is still to be validated. */
ir_shader *ir_read(struct arena *arena, struct diagnostics *diagnostics,
                   const struct source_file *file);
