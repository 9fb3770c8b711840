/* Types and qualifiers, as a declaration spells them. */
#pragma once

#include "glsl/check/checker.h"

/* What is being declared. */
enum form {
    FORM_DEFAULTS = BIT(0), /* layout(...) in; */
    FORM_GLOBAL = BIT(1),
    FORM_BLOCK = BIT(2),
    FORM_MEMBER = BIT(3), /* of a block */
    FORM_FIELD = BIT(4),  /* of a struct */
    FORM_LOCAL = BIT(5),
    FORM_PARAMETER = BIT(6),
    FORM_RESULT = BIT(7),
    FORM_EXISTING = BIT(8), /* invariant gl_Position; */
};

/* ---- types.c */

const ir_type *check_type(struct checker *checker, struct ast_expression *type);
/* The same where no struct may be defined. */
const ir_type *check_member_type(struct checker *checker, struct ast_expression *type);
/* Whether the expression is spelt like a type. */
bool names_type(struct checker *checker, const struct ast_expression *expression);
const ir_type *apply_dimensions(struct checker *checker, const ir_type *element,
                                struct ast_expression *dimensions);
/* Returns the type, or after an error about its size the error type. */
const ir_type *check_type_limits(struct checker *checker, const ir_type *type, source_place place);
/* Reports 8- or 16-bit numbers in the type that the shader can only store. `what` is the use. */
bool require_arithmetic(struct checker *checker, const ir_type *type, source_place place,
                        const char *what);
/* Makes the fields known by name, and reports any that stand twice. */
void register_fields(struct checker *checker, const ir_type *type);
/* The index of a field, from 1, or 0. */
uint32_t find_field(const struct checker *checker, const ir_type *type, const struct atom *name);

/* ---- precision.c */

void declare_default_precisions(struct checker *checker);
void check_precision_statement(struct checker *checker, struct ast_declaration *declaration);
/* The precision of a declaration: the one that it gives, or else the default. */
ir_precision check_precision(struct checker *checker, const struct qualifiers *qualifiers,
                             const ir_type *type);

/* ---- qualifiers.c and layout_qualifiers.c */

/* `inherited` is the storage of the block around a member. */
void check_qualifiers(struct checker *checker, const struct ast_declaration *declaration,
                      enum form form, enum storage inherited, struct qualifiers *out);
void check_layout_ids(struct checker *checker, const struct ast_qualifier *first, enum form form,
                      struct qualifiers *qualifiers);
/* Those that this language and stage have. One may come several times. */
void list_layout_ids(const struct checker *checker, struct name_sink *sink);
ir_mode mode_of_storage(const struct qualifiers *qualifiers);

/* Whether it stands for a mode that has any of the traits. */
static inline bool
storage_has(enum storage storage, unsigned traits)
{
    return storage >= STORAGE_OF_MODE && ir_mode_has(storage - STORAGE_OF_MODE, traits);
}

/* ---- specialized_sizes.c */

/* Whether the specialization constant has a constant_id of its own. */
bool is_given_by_application(const ir_variable *constant);
/* The constant that sizes all arrays whose size is the same expression as this name stands for. */
ir_variable *specialized_size(struct checker *checker, const ir_rvalue *leaf);

/* Some opaque types are keywords in Vulkan's GLSL too, but only GL's can use them. */
static inline enum feature
feature_of_api(const ir_type *type)
{
    if (!ir_is_opaque(type) ||
        (ir_opaque_infos[type->kind].api != IR_GL_API && type->dimension != IR_DIM_RECT))
        return FEATURE_ALWAYS;
    return ir_is_counter(type) ? FEATURE_GL_RESOURCES : FEATURE_GL;
}
