/* The built-in functions: rows of one sorted table, which builtin_functions.def has. */
#pragma once

#include "glsl/overloads.h"

enum builtin_form {
    /* The operation takes the arguments as they are. */
    BUILTIN_OPERATION,
    /* It takes them from the last to the first. */
    BUILTIN_REVERSED,
    /* Two operations take the same first arguments, and give the result and the `out` ones. */
    BUILTIN_PAIR,
    /* `second_op` is the base of a result that has the bits of the argument. */
    BUILTIN_REPACK,
    /* These two are no operations. */
    BUILTIN_FTRANSFORM,
    BUILTIN_NOISE,
    /* The signature depends on the sampler or image. `op` is an ir_texture_op. */
    BUILTIN_TEXTURE,
    /* The same, and then the operation `second_op` works on that texel. */
    BUILTIN_TEXEL,
};

/* What a texture function has beyond its operation. */
enum texture_trait {
    TEXTURE_PLAIN = 0,
    TEXTURE_LOD = BIT(0),
    TEXTURE_GRAD = BIT(1),
    TEXTURE_OFFSET = BIT(2),
    TEXTURE_OFFSETS = BIT(3),
    TEXTURE_OF_IMAGE = BIT(4),
    TEXTURE_OF_SUBPASS = BIT(5),
    /* Its name says the sampler: `second_op` is the dimension, and the next two say the rest. */
    TEXTURE_OLD = BIT(6),
    TEXTURE_SHADOW = BIT(7),
    TEXTURE_ARRAYED = BIT(8),
};

struct builtin {
    char name[41];
    char pattern[7]; /* see ir/pattern.h */
    uint16_t op, second_op;
    uint16_t form, feature;
    ir_stages stages;
    uint16_t texture_traits;
    ir_class class_bits; /* of the pattern's T */
};

/* Whether this version has a built-in function of this name, and whether any has. */
bool is_builtin_function(const struct checker *checker, struct atom *name);
bool is_builtin_function_anywhere(struct atom *name);
void suggest_builtin_functions(const struct checker *checker, struct suggestion *suggestion);
void offer_builtin_functions(struct resolution *resolution, struct atom *name);

/* ---- builtin_calls.c */

/* The arguments are ready to be passed. Gives NULL if there is no result. */
ir_rvalue *call_builtin(struct checker *checker, const struct signature *signature,
                        const struct arguments *arguments, source_place place);
/* At the end of the shader. */
void check_interlock_has_ended(struct checker *checker);

/* ---- builtin_sizes.c */

/* Whether the function takes the type, but its operation does not. */
bool needs_32_bits(ir_op op, const ir_type *type);
ir_rvalue *call_at_32_bits(ir_builder *builder, ir_op op, const ir_type *result,
                           ir_rvalue **operands);

/* ---- builtin_atomics.c */

/* What an atomic needs for this kind of number, given what its row needs. */
enum feature atomic_feature(const struct checker *checker, ir_base base, enum feature of_row);
/* Offers an atomic or a barrier with and without scope and semantics, as far as it has each. */
bool offer_ordered(struct resolution *resolution, struct signature *signature, ir_op op);
/* Gives the operation its last operand, if the call has those. Returns false after an error. */
bool apply_ordering(struct checker *checker, const struct signature *signature,
                    const struct arguments *arguments, ir_op *op, ir_rvalue **operands);

/* ---- builtin_textures.c */

bool offer_texture_function(struct resolution *resolution, const struct builtin *builtin);
ir_rvalue *call_texture_function(struct checker *checker, const struct signature *signature,
                                 const struct arguments *arguments, source_place place);
