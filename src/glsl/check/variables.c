/*
 * Declarations of variables and constants (GLSL 4.60, 4.3). The type is checked first, then the
 * initializer, and only then is the name bound, since its scope starts after that.
 */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/rays.h"
#include "glsl/check/scope.h"
#include "glsl/check/statements.h"
#include "glsl/check/types.h"
#include "glsl/check/yuv.h"
#include "ir/minifloats.h"
#include "ir/parametric.h"
#include "ir/specialization.h"

/* One name in a declaration. */
struct declared {
    const struct qualifiers *qualifiers;
    struct ast_declarator *declarator;
    const char *name;
    source_place place;
    const ir_type *type;
    ir_rvalue *initial;
    ir_list setup; /* the statements that its initializer needs */
    bool is_faulty;
    bool is_zeroed;   /* its initializer is empty, and becomes IR_FLAG_ZEROED */
    bool is_constant; /* the initializer is a constant expression */
};

/* GLSL 4.60, 4.3 */
static void
check_initial_value(struct checker *checker, struct declared *declared)
{
    enum storage storage = declared->qualifiers->storage;
    struct ast_expression *initializer = declared->declarator->initializer;
    bool has_no_constant = declared->type->contains & IR_SPECIALIZED_ARRAYS ||
                           declared->type->components > LIMIT_VALUE_COMPONENTS;
    if (initializer->kind == AST_LIST && !initializer->right &&
        (storage == STORAGE_NONE
             ? has_no_constant
             : storage >= STORAGE_OF_MODE &&
                   ir_mode_has(mode_of_storage(declared->qualifiers), MODE_ZEROABLE))) {
        declared->is_zeroed =
            check_null_initializer(checker, declared->type, initializer->node.place);
        return;
    }
    if (storage != STORAGE_NONE && storage != STORAGE_CONST &&
        !(storage == STORAGE_UNIFORM &&
          (HAS(checker, FEATURE_UNIFORM_INITIALIZERS) || is_relaxed(checker)))) {
        ERROR_IN(checker, INVALID_INITIALIZER, initializer,
                 "a variable that is '%s' cannot have an initializer", storage_name(storage));
        return;
    }
    if (ir_is_array(declared->type))
        (void)REQUIRE(checker, FEATURE_GLSL_120, ast_start(initializer),
                      "an initializer for an array");
    uint32_t run_time_uses = checker->run_time_uses;
    ir_list *outer = divert(checker, &declared->setup);
    declared->initial = check_initializer(checker, initializer, declared->type, declared->name);
    divert(checker, outer);
    declared->is_constant = checker->run_time_uses == run_time_uses;
    if (declared->type->contains & IR_UNSIZED_ARRAYS)
        declared->type = declared->initial->type;
}

/* GLSL 4.60, 4.1.1 and 4.1.7. Returns the type, or the error type if no variable can have it. */
static const ir_type *
check_variable_type(struct checker *checker, const struct declared *declared)
{
    const ir_type *type = declared->type;
    const struct qualifiers *qualifiers = declared->qualifiers;
    bool is_per_vertex =
        ir_is_per_vertex(checker->shader->stage, mode_of_storage(qualifiers), &qualifiers->ir);
    if (type == &ir_void_type)
        return FAIL(checker, INVALID_TYPE, declared->place, "'%s' cannot be void", declared->name)
            ->type;
    if (refuses_buffer_type(checker, type, declared->place))
        return &ir_error_type;
    if (type->contains & IR_ANY(ATTACHMENT) && qualifiers->storage != STORAGE_TILE_IMAGE)
        return FAIL(checker, INVALID_TYPE, declared->place,
                    "%s can only be 'tileImageEXT' or a parameter", A_TYPE(checker, type))
            ->type;
    /* GL_EXT_ray_query, 4.1.7 */
    if (type->contains & IR_RAY_OBJECTS &&
        (qualifiers->storage != STORAGE_NONE || !ir_is_opaque(ir_without_arrays(type))))
        return FAIL(checker, INVALID_TYPE, declared->place,
                    "a ray query or a hit object can have no storage qualifier, and cannot be in a "
                    "struct")
            ->type;
    if (type->contains & IR_OPAQUES & ~(IR_ANY(ATTACHMENT) | IR_RAY_OBJECTS) &&
        qualifiers->storage != STORAGE_UNIFORM &&
        (qualifiers->storage == STORAGE_SHARED || !use_as_handles(checker, type, declared->place)))
        return FAIL(checker, INVALID_TYPE, declared->place,
                    "%s can only be a uniform or a parameter", A_TYPE(checker, type))
            ->type;
    if (type->contains & IR_REFERENCES && qualifiers->storage == STORAGE_CONST)
        return FAIL(checker, INVALID_QUALIFIER, declared->place, "a reference cannot be 'const'")
            ->type;
    if (!ir_mode_has(mode_of_storage(qualifiers), MODE_VARYING | MODE_LAID_OUT) &&
        !require_arithmetic(checker, type, declared->place, "a variable outside a buffer"))
        return &ir_error_type;
    const char *fault = ir_minifloat_fault(type, mode_of_storage(qualifiers));
    fault = fault ? fault : ir_parametric_fault(type, mode_of_storage(qualifiers));
    if (fault)
        return FAIL(checker, INVALID_INTERFACE, declared->place, "%s", fault)->type;
    if (declared->declarator->initializer || !(type->contains & IR_UNSIZED_ARRAYS))
        return type;
    if (type->element->contains & IR_UNSIZED_ARRAYS)
        return FAIL(checker, ARRAY_SIZE, declared->place,
                    "only the first dimension of '%s' can be left without a size", declared->name)
            ->type;
    if ((checker->language->is_es && !is_per_vertex) ||
        ir_mode_has(mode_of_storage(qualifiers), MODE_RAY_DATA))
        return FAIL(checker, ARRAY_SIZE, declared->place,
                    "the array '%s' needs a size or an initializer", declared->name)
            ->type;
    return type;
}

static ir_variable *
declare_storage(struct checker *checker, const struct declared *declared)
{
    ir_mode mode = checker->function ? IR_MODE_LOCAL : mode_of_storage(declared->qualifiers);
    if (mode == IR_MODE_HEAP_UNIFORM)
        mode = IR_MODE_HEAP_DESCRIPTOR;
    ir_variable *variable =
        ir_variable_create(checker->shader, declared->place, declared->name, declared->type, mode);
    spend_steps(checker->diagnostics, declared->place,
                declared->type->members); /* of the linker's */
    /* A faulty global stays out of the shader, or the linker would find more to say about it. */
    if (checker->function || !declared->is_faulty)
        ir_append(checker->function ? checker->builder.list : &checker->shader->globals, variable);
    variable->qualifiers = declared->qualifiers->ir;
    variable->qualifiers.flags |= declared->is_zeroed ? IR_FLAG_ZEROED : 0;
    if (mode == IR_MODE_HEAP_DESCRIPTOR)
        finish_heap_array(checker, variable);
    declare_symbol(checker, declared->declarator->name, SYMBOL_VARIABLE, declared->place)
        ->variable = variable;
    return variable;
}

static void
initialize(struct checker *checker, ir_variable *variable, const struct declared *declared)
{
    ir_builder *builder = builder_at(checker, declared->place);
    if (!declared->initial || is_error(declared->initial) ||
        (variable->mode == IR_MODE_UNIFORM && !ir_constant_of(declared->initial)))
        return;
    ir_splice(builder->list, builder->list->last, declared->setup);
    if (!checker->function && ir_constant_of(declared->initial))
        variable->initializer = ir_reuse(builder, &ir_constant_of(declared->initial)->base);
    else
        ir_emit_assignment(builder, ir_build_dereference(builder, variable), declared->initial);
}

/* ---- Constants */

static void
declare_known_constant(struct checker *checker, const struct declared *declared)
{
    ir_rvalue *value = ir_reuse(&checker->builder, &ir_constant_of(declared->initial)->base);
    value->precision = declared->qualifiers->ir.precision;
    struct symbol *symbol =
        declare_symbol(checker, declared->declarator->name, SYMBOL_CONSTANT, declared->place);
    symbol->constant = value;
    if (checker->outline && ir_is_basic(value->type))
        VECTOR_PUSH(checker->arena, &checker->outline->scopes.items[checker->scope].constants,
                    (ir_named_constant){declared->name, declared->place, value->type,
                                        ir_constant_of(value)->values});
    /* GL's linker compares the constants that several shaders of one stage declare. */
    bool is_shared = is_gl(checker) && checker->job->will_be_linked && !checker->function;
    if (ir_is_aggregate(value->type) || is_shared) {
        /* Uses refer to it by name, so that a table is printed once. */
        ir_variable *variable =
            add_global(checker, declared->place, declared->name, value->type, IR_MODE_CONSTANT);
        variable->qualifiers.precision = value->precision;
        variable->qualifiers.flags = is_shared ? IR_FLAG_SHARED_CONSTANT : 0;
        variable->initializer = value;
        if (ir_is_aggregate(value->type))
            symbol->constant = ir_build_dereference(&checker->builder, variable);
    }
}

/* GLSL 4.60, 4.3.2 and 4.11. Returns whether the constant has no need of storage. */
static bool
declare_constant(struct checker *checker, const struct declared *declared)
{
    const ir_qualifiers *qualifiers = &declared->qualifiers->ir;
    bool has_id = ir_has_layout(qualifiers, IR_LAYOUT_CONSTANT_ID);
    bool is_pure = declared->is_constant && !declared->setup.first;
    if (has_id && !(is_pure && ir_as_constant(declared->initial) && ir_is_scalar(declared->type))) {
        ERROR(checker, NOT_CONSTANT, declared->place,
              "a constant_id needs a scalar whose value is a plain constant");
        declare_symbol(checker, declared->declarator->name, SYMBOL_ERROR, declared->place);
    } else if (is_pure && ir_constant_of(declared->initial) && !has_id) {
        declare_known_constant(checker, declared);
    } else if (is_pure && ir_is_specialization(declared->initial)) {
        ir_variable *variable = add_numbered_specialization(
            checker, declared->place, declared->name, declared->initial, qualifiers);
        declare_symbol(checker, declared->declarator->name, SYMBOL_VARIABLE, declared->place)
            ->variable = variable;
    } else {
        return false;
    }
    return true;
}

static void
check_computed_initializer(struct checker *checker, const struct declared *declared)
{
    source_place place = ast_start(declared->declarator->initializer);
    bool is_const = declared->qualifiers->storage == STORAGE_CONST;
    if (!checker->function && checker->job->relaxes_errors)
        language_lend(checker->language, FEATURE_COMPUTED_GLOBALS);
    if (!checker->function && declared->qualifiers->storage != STORAGE_NONE)
        ERROR_IN(checker, NOT_CONSTANT, declared->declarator->initializer,
                 "the initializer of the %s '%s' is not a constant expression",
                 is_const ? "constant" : "uniform", declared->name);
    else if (is_const || !checker->function)
        (void)REQUIRE(checker, is_const ? FEATURE_PACK_420 : FEATURE_COMPUTED_GLOBALS, place,
                      "an initializer for '%s' that is not a constant expression", declared->name);
}

/* ---- All variables */

/* GLSL ES 3.20, 4.3.4 and 4.3.6 */
static void
report_nested_varying(struct checker *checker, source_place place)
{
    static const char rule[] =
        "in GLSL ES, an input or output outside a block cannot nest arrays and structs";
    if (in_stages(checker, IN_VERTEX | IN_FRAGMENT))
        ERROR(checker, INVALID_INTERFACE, place, "%s", rule);
    else
        TOLERATE(checker, INVALID_INTERFACE, place, "%s", rule);
}

/* GLSL 4.60, 4.3.7 and 4.3.8. For a global that is neither an input nor an output. */
void
check_other_storage(struct checker *checker, const struct qualifiers *qualifiers,
                    source_place place, const char *name)
{
    if (qualifiers->ir.flags &
        (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH | IR_FLAG_INVARIANT | IR_FLAG_SMOOTH))
        ERROR(checker, INVALID_QUALIFIER, qualifiers->place,
              "'%s' has a qualifier that is only for inputs and outputs", name);
    if (qualifiers->storage == STORAGE_BUFFER)
        ERROR(checker, MISPLACED_DECLARATION, place, "the buffer variable '%s' must be in a block",
              name);
    ir_mode mode = mode_of_storage(qualifiers);
    if (qualifiers->storage < STORAGE_OF_MODE)
        return;
    require_stages(checker, ir_mode_infos[mode].stages, qualifiers->place,
                   storage_name(qualifiers->storage));
    if (ir_mode_has(mode, MODE_SINGLE) && !take_number(checker, ir_mode_infos, mode))
        ERROR(checker, REDECLARATION, place, "a shader can have only one '%s' variable",
              storage_name(qualifiers->storage));
    if (ir_mode_has(mode, MODE_RAY_DATA))
        check_ray_data(checker, qualifiers, place);
}

static void
check_global(struct checker *checker, const struct declared *declared)
{
    const struct qualifiers *qualifiers = declared->qualifiers;
    enum storage storage = qualifiers->storage;
    if (qualifiers->redeclares)
        ERROR(checker, INVALID_LAYOUT, qualifiers->place, "this layout is only for %s",
              builtin_variable_name(qualifiers->redeclares));
    if (storage == STORAGE_IN || storage == STORAGE_OUT) {
        if (!qualifiers->is_old_storage)
            (void)REQUIRE(checker, FEATURE_GLOBAL_IN_AND_OUT, qualifiers->place,
                          "'%s' outside a function's parameters", storage_name(storage));
        else if (is_gl(checker) && !checker->language->is_es &&
                 ir_has_layout(&qualifiers->ir, IR_LAYOUT_LOCATION))
            ERROR(checker, INVALID_LAYOUT, qualifiers->place,
                  "a 'location' goes with 'in' or 'out', not with 'attribute' or 'varying'");
        const ir_type *type =
            check_per_vertex(checker, qualifiers, declared->type, declared->place, declared->name);
        if (checker->language->is_es && type->depth > 1)
            report_nested_varying(checker, declared->place);
        check_varying(checker, qualifiers, type, declared->place, declared->name);
        if (qualifiers->is_yuv)
            declare_yuv_output(checker, qualifiers);
        return;
    }
    check_other_storage(checker, qualifiers, declared->place, declared->name);
    if (storage == STORAGE_UNIFORM)
        check_uniform(checker, qualifiers, declared->type, declared->place, declared->name);
    if (qualifiers->ir.flags & IR_FLAG_TILE_ATTACHMENT)
        check_tile_attachment(checker, qualifiers, declared->type, declared->place, declared->name);
    if (storage == STORAGE_TILE_IMAGE && in_stages(checker, IN_FRAGMENT))
        check_tile_image(checker, qualifiers, declared->type, declared->place, declared->name);
}

/*
 * GLSL 4.60, 4.1.9: an array without a size may be declared again with one. `float a[]; float
 * a[4];` declares one array. Returns whether this is such a second declaration.
 */
static bool
resize_earlier_array(struct checker *checker, const struct declared *declared)
{
    const struct symbol *old = declared->declarator->name->symbol;
    if (!old || old->kind != SYMBOL_VARIABLE || old->depth != checker->depth ||
        !ir_is_unsized(old->variable->type) || !ir_is_array(declared->type) ||
        declared->type->element != old->variable->type->element ||
        (!checker->function && old->variable->mode != mode_of_storage(declared->qualifiers)))
        return false;
    OBSERVE(checker, look_up, old->name, old, declared->place);
    if (!ir_is_unsized(declared->type) &&
        check_late_size(checker, old->variable, declared->type, declared->place))
        old->variable->type = declared->type;
    initialize(checker, old->variable, declared);
    if (old->variable->mode == IR_MODE_UNIFORM && is_relaxed(checker))
        relax_uniform(checker, old->variable);
    return true;
}

/* Its views are counted within its vertices. */
static const ir_type *
size_variable_views(struct checker *checker, const struct declared *declared)
{
    const ir_type *type = declared->type;
    if (!ir_is_array(type))
        return type;
    const ir_type *one = size_views(checker, type->element, declared->place, declared->name);
    return ir_is_error(one)
               ? one
               : ir_array_type(&checker->shader->types, one, type->length, type->length_variable);
}

static void
declare(struct checker *checker, struct declared *declared)
{
    enum storage storage = declared->qualifiers->storage;
    uint32_t errors = checker->diagnostics->errors;
    if (declared->qualifiers->ir.flags & IR_FLAG_PER_VIEW)
        declared->type = size_variable_views(checker, declared);
    declared->type = check_variable_type(checker, declared);
    if (declared->declarator->initializer)
        check_initial_value(checker, declared);
    else if (storage == STORAGE_CONST)
        declared->type = FAIL(checker, INVALID_INITIALIZER, declared->place,
                              "the constant '%s' needs an initializer", declared->name)
                             ->type;

    bool has_bad_initial = declared->initial && is_error(declared->initial);
    if (ir_is_error(declared->type) || (storage == STORAGE_CONST && has_bad_initial)) {
        declare_symbol(checker, declared->declarator->name, SYMBOL_ERROR, declared->place);
        return;
    }
    if (storage == STORAGE_UNIFORM && declared->initial)
        declared->is_constant &= ir_constant_of(declared->initial) != NULL;
    if (declared->initial && !declared->is_constant && !has_bad_initial)
        check_computed_initializer(checker, declared);
    check_memory_qualifiers(checker, declared->qualifiers, declared->type);
    if (!checker->function)
        check_global(checker, declared);
    declared->is_faulty |= checker->diagnostics->errors > errors;
    if (storage == STORAGE_CONST ? declare_constant(checker, declared)
                                 : resize_earlier_array(checker, declared))
        return;

    ir_variable *variable = declare_storage(checker, declared);
    struct symbol *symbol = declared->declarator->name->symbol;
    symbol->is_read_only = storage == STORAGE_CONST;
    symbol->is_constant_expression = storage == STORAGE_CONST && declared->is_constant;
    initialize(checker, variable, declared);
    if (variable->mode == IR_MODE_UNIFORM && is_relaxed(checker))
        relax_uniform(checker, variable);
    finish_interface(checker, variable);
}

/* GLSL ES 3.20, 4.13: the same qualifiers are errors whether or not a variable follows. */
static void
check_empty_declaration(struct checker *checker, const struct qualifiers *qualifiers,
                        const ir_type *type, source_place place)
{
    if (type->contains & IR_UNSIZED_ARRAYS)
        ERROR(checker, ARRAY_SIZE, place,
              "in GLSL ES, an array needs a size even if nothing is declared");
    if (type == &ir_void_type)
        ERROR(checker, INVALID_TYPE, place, "only a function can be void");
    if (ir_is_counter(ir_without_arrays(type)) && !qualifiers->has_bad_layout &&
        !ir_has_layout(&qualifiers->ir, IR_LAYOUT_BINDING))
        ERROR(checker, MISSING_BINDING, place, "an atomic counter needs a 'binding'");
    check_memory_qualifiers(checker, qualifiers, type);
    /* A float suits every input and output, so only the qualifiers can be at fault. */
    if (qualifiers->storage == STORAGE_IN || qualifiers->storage == STORAGE_OUT)
        check_varying(checker, qualifiers, ir_scalar_type(IR_BASE_FLOAT), place,
                      TYPE_NAME(checker, type));
    else
        check_other_storage(checker, qualifiers, place, TYPE_NAME(checker, type));
}

/* GL_EXT_spirv_intrinsics, 3.7: a header may declare what an extension would have built in. */
static bool
is_own_builtin(const struct checker *checker, const struct qualifiers *qualifiers,
               const struct ast_declarator *declarator)
{
    return HAS(checker, FEATURE_SPIRV_INTRINSICS) &&
           (qualifiers->ir.directives || qualifiers->storage == STORAGE_CONST ||
            !find_builtin_variable(checker->language, declarator->name->text, &(ir_stages){0}));
}

void
check_variables(struct checker *checker, struct ast_declaration *declaration)
{
    struct qualifiers qualifiers;
    check_qualifiers(checker, declaration, checker->function ? FORM_LOCAL : FORM_GLOBAL,
                     STORAGE_NONE, &qualifiers);
    if (qualifiers.subroutine) {
        check_subroutine_uniforms(checker, &qualifiers, declaration);
        return;
    }
    const ir_type *base = check_type(checker, declaration->type);
    if (ir_is_counter(ir_without_arrays(base)))
        set_counter_offset(checker, &qualifiers, !declaration->declarators);
    if (!declaration->declarators && is_gl_es(checker) && !ir_is_error(base))
        check_empty_declaration(checker, &qualifiers, base, ast_start(declaration->type));
    if (qualifiers.ir.precision ||
        (declaration->declarators && !is_builtin_name(declaration->declarators->name)))
        qualifiers.ir.precision = check_precision(checker, &qualifiers, base);
    AST_FOR_EACH (ast_declarator, declarator, declaration->declarators) {
        struct declared declared = {
            .qualifiers = &qualifiers,
            .declarator = declarator,
            .name = declarator->name->text,
            .place = declarator->node.place,
            .is_faulty = qualifiers.has_bad_layout,
            .type = apply_dimensions(checker, base, declarator->dimensions),
        };
        if (is_builtin_name(declarator->name) && !checker->function &&
            !is_own_builtin(checker, &qualifiers, declarator))
            redeclare_builtin(checker, &qualifiers, declared.type, declarator);
        else
            declare(checker, &declared);
    }
}
