/* The table of the gl_ inputs and outputs. */
#pragma once

#include "glsl/language/language.h"
#include "ir/modes.h"
#include "util/suggest.h"

enum variable_trait {
    PLAIN = 0,
    PER_VERTEX = BIT(0), /* a member of gl_PerVertex */
    REDECLARABLE = BIT(1),
    PER_PATCH = BIT(2),
    MEDIUMP_IN_ES = BIT(3),
    BLOCK_ARRAY = BIT(4), /* the instance of a built-in block */
    /* What is no system value is a plain input or output, and a vec4 unless one of these is set. */
    OLD_FLOAT = BIT(5),
    OLD_VEC3 = BIT(6),
    PER_DRAW_BUFFER = BIT(7),
    PER_TEXTURE = BIT(8),
    PER_CORNER = BIT(9),
    AT_LOCATION_0 = BIT(10),
    OLD_COLOR = BIT(11),  /* may be redeclared to say how it is interpolated */
    LISTABLE = BIT(12),   /* no member of gl_PerVertex, but a redeclaration may list it */
    TRANSPOSED = BIT(15), /* it is the transpose of its system value */
};

struct builtin_variable {
    char name[42];
    uint8_t system_value, mode;
    ir_stages stages;
    uint16_t feature, traits;
};

struct builtin_block {
    char name[24], instance[22];
    uint8_t mode;
    bool is_per_primitive;
    ir_stages stages;
    uint16_t feature, count;
    const struct builtin_variable *members;
};

extern const struct builtin_variable builtin_variables[];
extern const size_t builtin_variable_count;

void list_builtin_variables(const struct language *language, struct name_sink *sink);
/* NULL if this stage has none of this name. `stages` gets those that have one. */
const struct builtin_variable *find_builtin_variable(const struct language *language,
                                                     const char *name, ir_stages *stages);
/* The first of its names. */
const char *builtin_variable_name(ir_system_value value);
/* For the name of a BLOCK_ARRAY, or "" for the block that the rows with PER_VERTEX make. */
const struct builtin_block *find_builtin_instance(const char *instance);
/* NULL if this stage has no such block. */
const struct builtin_block *find_builtin_block(const struct language *language, const char *name,
                                               ir_mode mode);
/* Whether any stage has. */
bool is_builtin_block_name(const char *name);
const struct builtin_variable *find_builtin_member(const struct builtin_block *block,
                                                   const char *name);
