/* How the printers spell names, types and constants. */
#pragma once

#include "ir/queries.h"
#include "util/atom.h"
#include "util/text.h"

/*
 * Things of one name are told apart as x, x@2, x@3, in the order in which they are first asked for.
 * So the text does not depend on addresses, nor on how the tree came about.
 */
struct ir_names {
    struct arena *arena;
    struct atom_table atoms;
    struct map given, uses;
};

void ir_names_init(struct ir_names *names, struct arena *arena);
const char *ir_name_of_variable(struct ir_names *names, const ir_variable *variable);
const char *ir_name_of_function(struct ir_names *names, const ir_function *function);
const char *ir_name_of_struct(struct ir_names *names, const ir_type *type);

void ir_spell_type(struct ir_names *names, struct text *out, const ir_type *type);
/* Each after a space. */
void ir_spell_directives(struct ir_names *names, struct text *out, const ir_directive *list);
void ir_spell_constant(struct ir_names *names, struct text *out, const ir_constant *constant);
void ir_spell_swizzle(struct text *out, const ir_swizzle *swizzle);
/* As one or more words in quotes, in which \20 is a space. */
void ir_spell_string(struct text *out, const char *string);
/* These three write attributes, each after a space. */
void ir_spell_hints(struct text *out, ir_hints hints);
void ir_spell_precision(struct text *out, ir_precision precision);
void ir_spell_qualifiers(struct text *out, const ir_qualifiers *qualifiers);

const char *ir_packing_name(ir_packing packing);
/* Of a declared instruction's operand. */
const char *ir_passing_name(ir_passing passing);
