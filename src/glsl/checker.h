/*
 * The checker: it holds a syntax tree against the rules of the language, and builds its IR.
 * An error gives a value of the error type, about which nothing more is said, and the work goes on.
 */
#pragma once

#include "glsl/ast.h"
#include "glsl/frontend.h"
#include "glsl/keywords.h"
#include "ir/builder.h"
#include "util/limits.h"
#include "util/suggest.h"

/* ---- Symbols */

enum symbol_kind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block without an instance name */
    SYMBOL_CONSTANT,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_SUBROUTINE_TYPE,
    SYMBOL_BLOCK,     /* a block's name, which is only set aside */
    SYMBOL_PRECISION, /* bound to a type's keyword, so that it is scoped as a declaration is */
    SYMBOL_LEFT_OUT,  /* a member that a redeclared gl_PerVertex lacks */
    SYMBOL_ERROR,
};

struct symbol {
    struct atom *name;
    struct symbol *hidden; /* the declaration that this one shadows */
    enum symbol_kind kind;
    uint32_t depth;
    source_place place; /* 0 for what is built in */
    bool is_used, is_written;
    bool is_read_only;
    bool is_constant_expression; /* a variable that is one, but is only worked out at run time */
    uint32_t field;
    union {
        ir_variable *variable;
        const ir_rvalue *constant;
        const ir_type *type;
        struct overload *overloads;
        unsigned interfaces; /* a bit for each enum storage that has a block of this name */
        ir_precision precision;
    };
};

/* ---- Qualifiers */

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

enum matrix_order { ORDER_INHERITED, ORDER_COLUMNS, ORDER_ROWS };

/* The layout qualifiers that only make sense for one built-in variable. */
enum redeclares { REDECLARES_NOTHING, REDECLARES_FRAG_COORD, REDECLARES_FRAG_DEPTH };

struct qualifiers {
    ir_qualifiers ir;
    source_place place;
    enum storage storage;
    bool is_const;       /* only of a parameter, which may be `in` as well */
    bool is_old_storage; /* `attribute` or `varying` */
    bool is_push_constant;
    bool is_reference;
    bool is_origin_upper_left, is_pixel_center_integer;
    /* The keyword `subroutine`, which the names of any types follow. */
    const struct ast_qualifier *subroutine;
    bool has_bad_layout; /* so that what it would have given is not missed too */
    uint8_t packing;     /* ir_packing */
    uint8_t order;       /* enum matrix_order */
    uint8_t redeclares;  /* enum redeclares */
    uint32_t align, reference_align;
};

/* ---- Functions */

enum passing {
    PASS_IN,
    PASS_OUT,
    PASS_INOUT,
    PASS_PLACE, /* a built-in function works on the argument where it lies */
};

struct parameter {
    const ir_type *type;
    uint8_t passing; /* enum passing */
    uint8_t role;    /* what a texture function does with it */
};

struct overload {
    struct overload *next;
    ir_function *function;
    struct parameter *parameters;
    bool *is_const;
    uint32_t count;
    bool is_nonuniform; /* its result */
    bool has_prototype; /* a declaration without a body */
};

struct argument {
    ir_rvalue *value;
    struct ast_expression *source;
    ir_instruction *mark; /* the last statement when the argument had been checked */
};

struct arguments {
    struct argument *items;
    uint32_t count;
    bool has_error;
};

/* ---- The checker */

struct feedback_buffer {
    bool has_stride, has_wide;
    uint32_t stride, end;
    source_place place;
};

struct checker {
    const struct glsl_job *job;
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct atom_table *atoms;
    struct language *language;
    ir_shader *shader; /* NULL until the stage is known */
    ir_builder builder;
    bool has_lost_code;   /* to a syntax error */
    bool has_stale_types; /* an array got its size after it was used */
    bool has_writeonly, has_assigned_position;
    const struct ast_expression *braced_expression; /* that is the current statement, or NULL */
    /* The one name that may be a subroutine uniform: it is called, or asked for its length. */
    const struct ast_expression *subroutine_to_name;

    VECTOR(struct symbol *) symbols; /* a stack, with the innermost scope on top */
    uint32_t depth;
    unsigned nesting;
    struct atom *float_name, *int_name;
    VECTOR(struct ast_expression *) spine;
    /* Counts what keeps an expression from being constant. Compare it before and after. */
    uint32_t run_time_uses;
    uint32_t nonuniform_uses; /* likewise for what makes it nonuniform */

    struct map fields;       /* from a struct and a name to the field's index, from 1 */
    struct map defaults;     /* from a specialisation constant to its default value */
    struct map used_lengths; /* from a variable or field without a size to what its indices need */
    struct map subroutine_types; /* from a subroutine uniform to the overload that is its type */
    struct map counter_offsets;  /* from a binding to where its next atomic counter goes */
    struct map memories; /* from a reference and its qualifiers to an IR_MODE_ADDRESSED variable */
    struct map taken;    /* numbers that may be used only once, each kind under its own key */

    struct map precise_results; /* the functions that have one */

    VECTOR(ir_variable *) specializations;
    uint32_t spelt_count;      /* of those */
    struct map size_spellings; /* from each to its spelling, and from that to the first */

    ir_function *function;
    unsigned loops, switches, branches; /* around the current statement */
    bool has_returned;
    source_place interlock_begin, interlock_end; /* of those calls, or 0 */

    struct qualifiers uniform_defaults, buffer_defaults, output_defaults;
    bool has_push_constants;
    struct waiting_block *waiting_blocks;
    VECTOR(ir_variable *) per_vertex_arrays;
    ir_variable *per_vertex_output;
    uint32_t local_size_ids[3]; /* each plus 1 */
    struct feedback_buffer feedback[LIMIT_FEEDBACK_BUFFERS];
};

#define ERROR(place, ...) report_error(checker->diagnostics, place, __VA_ARGS__)
/* Reports an error, and gives a value of the error type. */
#define FAIL(place, ...) (ERROR(place, __VA_ARGS__), ir_build_error(&checker->builder))
/*
 * For a rule that glslc does not enforce, where the meaning is plain all the same. Shaders in use
 * break these, so in source for glslc only -pedantic warns of them. docs/language.md lists them.
 */
#define TOLERATE(place, ...)                                                       \
    (language_is_as_in_glslc(checker->language) ? report_pedantic : report_error)( \
        checker->diagnostics, place, __VA_ARGS__)
#define LIMIT_OF(name) ((uint32_t)checker->job->limits->of[DEVICE_##name])
#define REQUIRE(feature, place, ...) \
    LANGUAGE_REQUIRE(checker->language, feature, place, __VA_ARGS__)
#define HAS(feature) language_has(checker->language, feature)
#define TYPE_NAME(type) ir_type_name(checker->arena, type)
#define A_TYPE(type) ir_type_with_article(checker->arena, type)

/* The builder, for nodes that come from this place. */
static inline ir_builder *
builder_at(struct checker *checker, source_place place)
{
    checker->builder.place = place;
    return &checker->builder;
}

/* Sends statements to another list, and returns the one that they went to. */
static inline ir_list *
divert(struct checker *checker, ir_list *list)
{
    ir_list *before = checker->builder.list;
    checker->builder.list = list;
    return before;
}

static inline bool
is_error(const ir_rvalue *value)
{
    return ir_is_error(value->type);
}
static inline bool
is_builtin_name(const struct atom *name)
{
    return ir_is_builtin_name(name->text);
}
static inline bool
is_gl(const struct checker *checker)
{
    return checker->language->is_gl;
}

/* Khronos's tests hold a driver to the letter of GLSL ES, so this is the strictest language. */
static inline bool
is_gl_es(const struct checker *checker)
{
    return language_is_strict_es(checker->language);
}

/* The first version has several rules of its own. */
static inline bool
is_glsl_110(const struct checker *checker)
{
    return checker->language->version == 110;
}

static inline bool
in_stages(const struct checker *checker, ir_stages stages)
{
    return language_stage_in(checker->language, stages);
}

/* ---- checker.c */

struct checker *checker_create(const struct glsl_job *job, struct atom_table *atoms,
                               struct language *language);
void check_external(struct checker *checker, struct ast_declaration *declaration);
void check_declaration(struct checker *checker, struct ast_declaration *declaration);
ir_shader *checker_finish(struct checker *checker);
void enter_nesting(struct checker *checker, source_place place);
static inline void
leave_nesting(struct checker *checker)
{
    checker->nesting--;
}
/* Notes that a number of some kind is used, and returns whether it was free. */
bool take_number(struct checker *checker, const void *kind, uint64_t number);
bool require_stages(struct checker *checker, ir_stages stages, source_place place,
                    const char *name);

/* ---- scope.c */

void enter_scope(struct checker *checker);
void leave_scope(struct checker *checker);
/* Binds the name in the current scope, with no questions asked. */
struct symbol *bind_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind,
                           source_place place);
/* The same for good, beneath every scope. */
struct symbol *bind_builtin(struct checker *checker, struct atom *name, enum symbol_kind kind);
/* Binds a name that the shader declares, and reports it if it is reserved or taken. */
struct symbol *declare_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind,
                              source_place place);
void check_name_is_free_to_use(struct checker *checker, const struct atom *name,
                               source_place place);
/* The declaration in scope, or the built-in variable, which is made when it is first asked for. */
struct symbol *find_symbol(struct checker *checker, struct atom *name, source_place place);
/* What a call of this name means. In GLSL 1.10, a variable hides no function. */
struct symbol *find_callee(const struct checker *checker, const struct atom *name);
/* Reports a name that stands for nothing. `noun` is what it should have been. */
void report_unknown(struct checker *checker, struct atom *name, source_place place,
                    const char *noun);
/* If the name is a keyword of another version, says so and returns true. */
bool explain_missing_keyword(struct checker *checker, const struct atom *name, source_place place);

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
ir_mode mode_of_storage(const struct qualifiers *qualifiers);

/* ---- stage_layout.c */

/* layout(...) in; and the like. */
void check_defaults(struct checker *checker, const struct ast_declaration *declaration);
void declare_property(struct checker *checker, ir_property property, uint32_t value,
                      source_place place);
/* Gives an array with an element for each vertex its size, now or when the layout says it. */
void size_per_vertex_array(struct checker *checker, ir_variable *variable);
void declare_local_size_id(struct checker *checker, unsigned axis, uint32_t id, source_place place);
struct symbol *declare_workgroup_size(struct checker *checker, struct atom *name,
                                      source_place place);

/* ---- variables.c */

void check_variables(struct checker *checker, struct ast_declaration *declaration);
ir_variable *add_global(struct checker *checker, source_place place, const char *name,
                        const ir_type *type, ir_mode mode);
/* Gives an array without a size one, if its indices allow it. `owner` is its variable or field. */
bool check_late_size(struct checker *checker, const void *owner, const ir_type *sized,
                     source_place place);

/* ---- requalifications.c */

void check_requalification(struct checker *checker, const struct ast_declaration *declaration);

/* ---- interface.c */

/* Checks a global's qualifiers against its stage, and its type without any per-vertex dimension. */
void check_varying(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place, const char *name);

void check_memory_qualifiers(struct checker *checker, const struct qualifiers *qualifiers,
                             const ir_type *type);
/* The type without the dimension that counts vertices; reports if that is missing. */
const ir_type *check_per_vertex(struct checker *checker, const struct qualifiers *qualifiers,
                                const ir_type *type, source_place place, const char *name);
void check_invariant(struct checker *checker, ir_mode mode, source_place place, const char *name);
/* What an input, an output or a resource needs once it is declared. Takes any variable. */
void finish_interface(struct checker *checker, ir_variable *variable);

/* ---- uniforms.c */

void check_uniform(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place, const char *name);
/* Reports bindings that the driver does not have. */
void check_binding(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place);
/* An offset is that of the binding's next counter, whether or not this declares one. */
void set_counter_offset(struct checker *checker, const struct qualifiers *qualifiers,
                        bool declares_none);
/* Gives an atomic counter its offset. */
void place_counter(struct checker *checker, ir_variable *variable);

/* ---- subroutines.c */

/* `function` has the parameters of the signature, and gets the index ahead of them. */
void declare_subroutine_type(struct checker *checker, struct atom *name, ir_function *function,
                             const struct overload *signature);
/* For a function that is declared with subroutine(...). */
void check_subroutine(struct checker *checker, const struct qualifiers *qualifiers,
                      const struct symbol *symbol, const struct overload *overload);
void check_subroutine_uniforms(struct checker *checker, const struct qualifiers *qualifiers,
                               struct ast_declaration *declaration);
/* The type of the subroutine uniform that the expression is, or is an element of; or NULL. */
const struct overload *subroutine_type_of(struct checker *checker,
                                          const struct ast_expression *callee);

/* ---- blocks.c */

/* Reports a packing that this kind of block cannot have. */
bool check_packing(struct checker *checker, const struct qualifiers *qualifiers);
void check_block(struct checker *checker, struct ast_declaration *declaration);

/* ---- references.c */

bool declares_reference(const struct ast_declaration *declaration);
/* layout(buffer_reference) buffer Name; */
void check_forward_declaration(struct checker *checker, const struct ast_declaration *declaration);
/* The type of this name, which may have been declared ahead. */
const ir_type *declare_reference(struct checker *checker, struct atom *name, source_place place);
void define_reference(struct checker *checker, const ir_type *block, source_place place);
/* The block at that address. */
ir_rvalue *follow_reference(struct checker *checker, ir_rvalue *reference,
                            const struct ast_expression *source);
/* For a constructor of which the type or an argument is a reference. */
ir_rvalue *convert_reference(struct checker *checker, const ir_type *type,
                             const struct arguments *arguments, source_place place);
/* + or -. NULL if the operator does not take these. */
ir_rvalue *offset_reference(struct checker *checker, unsigned sign, ir_rvalue *left,
                            ir_rvalue *right, source_place place);

/* ---- nonuniform.c */

ir_rvalue *check_nonuniform(struct checker *checker, struct ast_expression *expression);
/* If it is an element of an array of resources. */
void mark_nonuniform_index(struct checker *checker, ir_rvalue *value);
/* Marks the index of each array of resources that the value is selected from. */
void mark_nonuniform(struct checker *checker, ir_rvalue *value);

/* ---- attributes.c and debug_print.c */

ir_hints check_attributes(struct checker *checker, const struct ast_statement *statement);
ir_rvalue *check_debug_print(struct checker *checker, const struct ast_expression *call);

/* ---- block_layout.c */

/* What a member's declaration says about where it lies. */
struct placement {
    bool has_offset;
    uint32_t offset, align;
};

/* Gives each member its offset. If an array among them has no size yet, that waits for the end. */
void lay_out_block(struct checker *checker, const ir_type *block,
                   const struct placement *placements);
void lay_out_waiting_blocks(struct checker *checker);

/* ---- feedback.c */

void declare_feedback_stride(struct checker *checker, uint32_t number, uint32_t stride,
                             source_place place);
void capture_output(struct checker *checker, ir_variable *variable);
void finish_feedback(struct checker *checker);

/* ---- builtin_variables.c, builtin_state.c and builtin_constants.c */

/* NULL if there is none of this name. One that this shader cannot use is reported. */
struct symbol *declare_builtin_variable(struct checker *checker, struct atom *name,
                                        source_place place);
struct symbol *declare_builtin_state(struct checker *checker, struct atom *name,
                                     source_place place);
struct symbol *declare_builtin_constant(struct checker *checker, struct atom *name,
                                        source_place place);
void suggest_builtin_variables(const struct checker *checker, struct suggestion *suggestion);
void suggest_builtin_state(const struct checker *checker, struct suggestion *suggestion);
void suggest_builtin_constants(struct suggestion *suggestion);
void bind_per_vertex(struct checker *checker, ir_variable *block, struct atom *instance);
/* Reports a member of gl_PerVertex that this version or stage lacks. */
void check_system_field(struct checker *checker, const ir_field *field, source_place place);
uint32_t draw_buffer_count(const struct checker *checker);
/* The most elements that a built-in array without a size can have, or 0 for any other array. */
uint32_t builtin_length_limit(const struct checker *checker, const char *name);

/* ---- redeclarations.c */

void redeclare_builtin(struct checker *checker, const struct qualifiers *qualifiers,
                       const ir_type *type, const struct ast_declarator *declarator);
/* Completes a redeclared gl_PerVertex's members. Returns false after an error. */
bool redeclare_per_vertex(struct checker *checker, const struct ast_declaration *declaration,
                          ir_mode mode, ir_field *fields, uint32_t *count);

/* ---- functions.c */

void check_function(struct checker *checker, struct ast_declaration *declaration);

/* Whether the two have parameters of the same types, and if so, passed in the same ways. */
bool have_same_types(const struct overload *a, const struct overload *b);
bool have_same_passing(const struct overload *a, const struct overload *b);

/* ---- statements.c */

void check_statements(struct checker *checker, struct ast_statement *first);

/* ---- expressions.c */

/* The result may be void, an lvalue, or something that cannot be read. */
ir_rvalue *check_expression(struct checker *checker, struct ast_expression *expression);
/* An expression whose value is read. */
ir_rvalue *check_value(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_readable(struct checker *checker, ir_rvalue *value,
                          const struct ast_expression *source);
/* The same for an argument, or for a place that is read and then written. */
ir_rvalue *check_readable_in_place(struct checker *checker, ir_rvalue *value,
                                   const struct ast_expression *source);
/* An expression that is only there for its effects. */
void check_effects(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_bool(struct checker *checker, struct ast_expression *expression);
/* The same, but gives a bool even after an error. */
ir_rvalue *check_condition(struct checker *checker, struct ast_expression *expression);

/* ---- constants.c */

/* An integer constant, or if allowed the name of a specialisation constant; or else the error. */
ir_rvalue *check_integer_constant(struct checker *checker, struct ast_expression *expression,
                                  bool may_specialize, const char *what);
/* Makes a specialisation constant of an expression of them. */
ir_variable *add_specialization(struct checker *checker, source_place place, const char *name,
                                ir_rvalue *value);
/* The same with qualifiers, among which a constant_id must be free. */
ir_variable *add_numbered_specialization(struct checker *checker, source_place place,
                                         const char *name, ir_rvalue *value,
                                         const ir_qualifiers *qualifiers);
/* A constant as it is, an expression of specialisation constants by a name, and else NULL. */
ir_rvalue *as_constant_leaf(struct checker *checker, ir_rvalue *value);
/* The first component of a constant leaf, or of its default. */
int64_t integer_value_of(struct checker *checker, const ir_rvalue *leaf);

/* ---- specialized_sizes.c */

/* Whether the specialization constant has a constant_id of its own. */
bool is_given_by_application(const ir_variable *constant);
/* The constant that sizes all arrays whose size is the same expression as this name stands for. */
ir_variable *specialized_size(struct checker *checker, const ir_rvalue *leaf);

/* ---- ordering.c */

static inline ir_instruction *
current_mark(const struct checker *checker)
{
    return checker->builder.list->last;
}

/* Keeps the value as it was at the mark, if statements have followed that. */
ir_rvalue *value_as_of(struct checker *checker, ir_rvalue *value, ir_instruction *mark);
/* The same for which place an lvalue means. */
void place_as_of(struct checker *checker, ir_rvalue *place, ir_instruction *mark);
/* The same for the builder's own point. */
void settle_all_indices(ir_builder *builder, ir_rvalue *place);
/* Makes an lvalue cheap and safe to name twice. */
void settle_indices(struct checker *checker, ir_rvalue *place);
/* Whether it does no harm, and costs little, to work the value out when it is not needed. */
bool is_harmless(const ir_rvalue *value);

/* ---- conversions.c */

bool converts_implicitly(const struct checker *checker, const ir_type *from, const ir_type *to);
/* NULL if it does not convert. */
ir_rvalue *try_to_convert(struct checker *checker, ir_rvalue *value, const ir_type *type);
/* `what` is what should have had the type, such as "the result of 'f'". */
ir_rvalue *report_mismatch(struct checker *checker, const ir_rvalue *value, const ir_type *type,
                           source_place place, const char *what);
/* An integer of 8 or 16 bits as an int, and any other value as it is. */
ir_rvalue *promote(struct checker *checker, ir_rvalue *value);
/* Converts one of two numeric values to the base of the other, if that is possible. */
void balance(struct checker *checker, ir_rvalue **left, ir_rvalue **right);
/* Reports, for an operator that takes whole values, one that cannot be taken whole. */
bool check_whole(struct checker *checker, const ir_type *type, source_place place,
                 const char *action);
/* The same where it is only passed on, which glslc allows for a size that is specialized. */
bool check_copied_whole(struct checker *checker, const ir_type *type, source_place place,
                        const char *action);

/* ---- operators.c, logic.c and assignments.c */

ir_rvalue *check_prefix(struct checker *checker, struct ast_expression *expression);
/* `sign` is that of a binary operator, and `expression` gives the place and spelling. */
ir_rvalue *apply_operator(struct checker *checker, const struct ast_expression *expression,
                          unsigned sign, ir_rvalue *left, ir_rvalue *right);
ir_rvalue *check_binary(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_logic(struct checker *checker, struct ast_expression *expression, ir_rvalue *left);
ir_rvalue *check_conditional(struct checker *checker, struct ast_expression *expression);
/* These two give NULL if the value is not wanted. */
ir_rvalue *check_assignment(struct checker *checker, struct ast_expression *expression,
                            bool wants_value);
ir_rvalue *check_increment(struct checker *checker, struct ast_expression *expression,
                           bool wants_value);
bool check_writable(struct checker *checker, const ir_rvalue *target,
                    const struct ast_expression *source);

/* ---- invert_y.c */

ir_rvalue *invert_if_position(struct checker *checker, const struct ast_expression *assignment,
                              const ir_rvalue *target, ir_rvalue *value);
void check_y_was_inverted(struct checker *checker);

/* ---- selections.c */

ir_rvalue *check_index(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_field(struct checker *checker, struct ast_expression *expression);
ir_rvalue *check_method(struct checker *checker, struct ast_expression *call);

/* ---- calls.c and constructors.c */

ir_rvalue *check_call(struct checker *checker, struct ast_expression *call);
struct arguments make_room_for_arguments(struct checker *checker,
                                         const struct ast_expression *first);
/* Checks the arguments from left to right. Their order is not secured yet. */
struct arguments check_arguments(struct checker *checker, struct ast_expression *first);
/* Secures the order of arguments that are all read. */
void read_arguments(struct checker *checker, struct arguments *arguments);
ir_rvalue *check_constructor(struct checker *checker, struct ast_expression *call);
/* Whether { } can stand for this type. */
bool check_null_initializer(struct checker *checker, const ir_type *type, source_place place);
/* An expression or a list in braces. An array without a size in `type` takes any. */
ir_rvalue *check_initializer(struct checker *checker, struct ast_expression *initializer,
                             const ir_type *type, const char *name);
