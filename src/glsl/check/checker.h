/*
 * The checker: it holds a syntax tree against the rules of the language, and builds its IR.
 * An error gives a value of the error type, about which nothing more is said, and the work goes on.
 */
#pragma once

#include "glsl/language/job.h"
#include "glsl/parse/ast.h"
#include "glsl/parse/keywords.h"
#include "ir/builder.h"
#include "ir/outline.h"
#include "util/limits.h"
#include "util/suggest.h"
#include "util/text.h"

/* ---- Qualifiers */

enum matrix_order { ORDER_INHERITED, ORDER_COLUMNS, ORDER_ROWS };

struct qualifiers {
    ir_qualifiers ir;
    source_place place;
    enum storage storage;
    bool is_const;       /* only of a parameter, which may be `in` as well */
    bool is_old_storage; /* `attribute` or `varying` */
    bool is_push_constant, is_shader_record, is_in_heap, is_buffer_type;
    bool is_reference, is_yuv;
    bool is_origin_upper_left, is_pixel_center_integer;
    /* The keyword `subroutine`, which the names of any types follow. */
    const struct ast_qualifier *subroutine;
    const struct ast_qualifier *instruction; /* spirv_instruction */
    struct ast_expression *heap_offset;
    bool sets_mode;          /* or a property of the shader */
    uint8_t passing;         /* the ir_passing that spirv_by_reference or spirv_literal asks for */
    bool has_bad_layout;     /* so that what it would have given is not missed too */
    uint8_t packing;         /* ir_packing */
    uint8_t order;           /* enum matrix_order */
    uint8_t redeclares;      /* the ir_system_value that alone can have its layout, or 0 */
    uint8_t bindless, bound; /* each a bit for IR_TYPE_SAMPLER and for IR_TYPE_IMAGE */
    uint32_t align, reference_align;
};

/* ---- The checker */

struct feedback_buffer {
    bool has_stride;
    uint32_t alignment; /* of its widest number, or 0 */
    uint32_t stride, end;
    source_place place;
};

struct checker {
    const struct glsl_job *job;
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct atom_table *atoms;
    struct language *language;
    struct observer *observer; /* the job's */
    ir_shader *shader;         /* NULL until the stage is known */
    ir_builder builder;
    bool has_lost_code;   /* to a syntax error */
    bool lacks_brace;     /* so the rest of this function is likely other functions */
    bool lacks_stage;     /* its extension had not come by the first declaration */
    bool has_stale_types; /* an array got its size after it was used */
    bool has_writeonly, has_assigned_position;
    const struct ast_expression *braced_expression; /* that is the current statement, or NULL */
    /* The one name that may be a subroutine uniform: it is called, or asked for its length. */
    const struct ast_expression *subroutine_to_name;

    VECTOR(struct symbol *) symbols; /* a stack, with the innermost scope on top */
    uint32_t depth;
    ir_outline *outline; /* NULL unless the job wants one */
    uint32_t scope;      /* in that */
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
    struct map sparse_results;  /* from the type of a texel to that of its sparse lookups */

    VECTOR(ir_variable *) specializations;
    uint32_t spelt_count;      /* of those */
    struct map size_spellings; /* from each to its spelling, and from that to the first */

    ir_function *function;
    unsigned loops, switches, branches; /* around the current statement */
    bool has_returned;
    source_place interlock_begin, interlock_end; /* of those calls, or 0 */

    struct qualifiers uniform_defaults, buffer_defaults, shared_defaults, output_defaults;
    unsigned bindless_kinds; /* by default; as in struct qualifiers */
    bool has_push_constants;
    struct waiting_block *waiting_blocks;
    struct heaps *heaps; /* NULL until there is a heap block or a buffer type */
    VECTOR(ir_variable *) per_vertex_arrays;
    ir_variable *per_vertex_output;
    uint32_t local_size_ids[3]; /* each plus 1 */
    struct feedback_buffer feedback[LIMIT_FEEDBACK_BUFFERS];
};

/* The code is an id of util/codes.def. */
#define ERROR(checker, code, place, ...) \
    report_error((checker)->diagnostics, CODE_##code, place, __VA_ARGS__)
/* Reports an error, and gives a value of the error type. */
#define FAIL(checker, code, place, ...)                                     \
    (report_error((checker)->diagnostics, CODE_##code, place, __VA_ARGS__), \
     ir_build_error(&(checker)->builder))
/* The same two for an error whose range is a whole expression. */
#define ERROR_IN(checker, code, expression, ...) \
    report_in(checker, CODE_##code, expression, __VA_ARGS__)
#define FAIL_IN(checker, code, expression, ...) \
    (report_in(checker, CODE_##code, expression, __VA_ARGS__), ir_build_error(&(checker)->builder))
/*
 * For a rule that glslc does not enforce, where the meaning is plain all the same. Shaders in use
 * break these, so in source for glslc only -pedantic warns of them. docs/language.md lists them.
 */
#define TOLERATE(checker, code, place, ...)                                          \
    (language_is_as_in_glslc((checker)->language) ? report_pedantic : report_error)( \
        (checker)->diagnostics, CODE_##code, place, __VA_ARGS__)
#define LIMIT_OF(checker, name) ((uint32_t)(checker)->job->limits->of[DEVICE_##name])
#define REQUIRE(checker, feature, place, ...) \
    LANGUAGE_REQUIRE((checker)->language, feature, place, __VA_ARGS__)
#define HAS(checker, feature) language_has((checker)->language, feature)
#define TYPE_NAME(checker, type) ir_type_name((checker)->arena, type)
#define A_TYPE(checker, type) ir_type_with_article((checker)->arena, type)

RARE void report_in(struct checker *checker, enum diagnostic_code code,
                    const struct ast_expression *expression, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Gives what was just reported, at the start of the expression, the range of all of it. */
RARE void cover_expression(struct checker *checker, const struct ast_expression *expression);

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

/* GL_EXT_vulkan_glsl_relaxed */
static inline bool
is_relaxed(const struct checker *checker)
{
    return checker->language->is_relaxed;
}

static inline bool
is_as_in_glslc(const struct checker *checker)
{
    return language_is_as_in_glslc(checker->language);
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

ir_variable *add_global(struct checker *checker, source_place place, const char *name,
                        const ir_type *type, ir_mode mode);
/* Gives an array without a size one, if its indices allow it. `owner` is its variable or field. */
bool check_late_size(struct checker *checker, const void *owner, const ir_type *sized,
                     source_place place);
void enter_nesting(struct checker *checker, source_place place);
static inline void
leave_nesting(struct checker *checker)
{
    checker->nesting--;
}
/* The first place that sets it is the one to be remembered. */
void set_property_at(struct checker *checker, ir_property property, source_place place);
/* Notes that a number of some kind is used, and returns whether it was free. */
bool take_number(struct checker *checker, const void *kind, uint64_t number);
bool require_stages(struct checker *checker, ir_stages stages, source_place place,
                    const char *name);
