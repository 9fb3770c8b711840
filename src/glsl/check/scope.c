/* Scopes. An atom points at its innermost declaration, so to find one is to follow a pointer. */
#include "glsl/check/scope.h"
#include "glsl/builtins/state.h"
#include "glsl/check/calls.h"
#include "glsl/check/yuv.h"

void
enter_scope(struct checker *checker, source_place start)
{
    checker->depth++;
    if (checker->outline)
        checker->scope = ir_outline_open(checker->arena, checker->outline, checker->scope, start);
}

void
leave_scope(struct checker *checker)
{
    for (; checker->symbols.count > 0 && VECTOR_LAST(&checker->symbols)->depth == checker->depth;
         checker->symbols.count--)
        VECTOR_LAST(&checker->symbols)->name->symbol = VECTOR_LAST(&checker->symbols)->hidden;
    checker->depth--;
    if (checker->outline)
        checker->scope = checker->outline->scopes.items[checker->scope].parent;
}

struct symbol *
bind_builtin(struct checker *checker, struct atom *name, enum symbol_kind kind)
{
    struct symbol *symbol = ARENA_NEW(checker->arena, struct symbol);
    symbol->name = name;
    symbol->kind = kind;
    symbol->hidden = name->symbol;
    return name->symbol = symbol;
}

struct symbol *
bind_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind, source_place place)
{
    struct symbol *symbol = bind_builtin(checker, name, kind);
    symbol->depth = checker->depth;
    symbol->place = place;
    VECTOR_PUSH(checker->arena, &checker->symbols, symbol);
    return symbol;
}

/* GLSL 4.60, 3.6 and 3.7 */
void
check_name_is_free_to_use(struct checker *checker, const struct atom *name, source_place place)
{
    if (is_builtin_name(name) && !HAS(checker, FEATURE_SPIRV_INTRINSICS))
        ERROR(checker, RESERVED_NAME, place,
              "'%s' cannot be declared: names that start with gl_ are reserved", name->text);
    else if (keyword_is_reserved(name, checker->language) || is_yuv_word(checker, name))
        ERROR(checker, RESERVED_NAME, place, "'%s' is a reserved word", name->text);
}

/* GLSL 1.10 keeps the names of functions apart from those of variables. */
static bool
are_apart(const struct checker *checker, enum symbol_kind a, enum symbol_kind b)
{
    return is_glsl_110(checker) && MAX(a, b) == SYMBOL_FUNCTION && MIN(a, b) <= SYMBOL_CONSTANT;
}

/* GLSL 4.60, 4.2: a scope has one meaning for each name. */
struct symbol *
declare_symbol(struct checker *checker, struct atom *name, enum symbol_kind kind,
               source_place place)
{
    const struct symbol *old = name->symbol;
    check_name_is_free_to_use(checker, name, place);
    if (old && old->place && old->depth == checker->depth && old->kind != SYMBOL_ERROR &&
        !are_apart(checker, old->kind, kind)) {
        ERROR(checker, REDECLARATION, place, "'%s' is already declared in this scope", name->text);
        report_note(checker->diagnostics, old->place, "it was declared here");
    }
    /* GLSL ES 3.00, 4.2.4: the built-in functions are in the global scope itself. */
    if (checker->depth == 0 && kind <= SYMBOL_TYPE && is_gl_es(checker) &&
        checker->language->version >= 300 && is_builtin_function(checker->language, name))
        ERROR(checker, BUILTIN_REDECLARATION, place,
              "in GLSL ES, a global cannot have the name of the built-in function '%s'",
              name->text);
    struct symbol *symbol = bind_symbol(checker, name, kind, place);
    OBSERVE(checker, declare, symbol);
    return symbol;
}

static struct symbol *
look_up(struct checker *checker, struct atom *name, source_place place)
{
    struct symbol *symbol = name->symbol;
    if (symbol && symbol->hidden && symbol->kind == SYMBOL_FUNCTION &&
        are_apart(checker, symbol->kind, symbol->hidden->kind))
        return symbol->hidden;
    if (symbol)
        return symbol;
    if (!is_builtin_name(name))
        return is_yuv_word(checker, name) ? declare_yuv_word(checker, name, place) : NULL;
    struct symbol *variable = declare_builtin_variable(checker, name, place);
    variable = variable ? variable : declare_builtin_state(checker, name, place);
    variable = variable ? variable : declare_footprint(checker, name, place);
    return variable ? variable : declare_builtin_constant(checker, name, place);
}

struct symbol *
find_symbol(struct checker *checker, struct atom *name, source_place place)
{
    struct symbol *symbol = look_up(checker, name, place);
    OBSERVE(checker, look_up, name, symbol, place);
    return symbol;
}

struct symbol *
find_callee(const struct checker *checker, const struct atom *name)
{
    struct symbol *symbol = name->symbol;
    while (symbol && are_apart(checker, symbol->kind, SYMBOL_FUNCTION))
        symbol = symbol->hidden;
    return symbol;
}

void
list_builtin_names(const struct checker *checker, struct name_sink *sink)
{
    list_builtin_variables(checker->language, sink);
    list_builtin_state(checker->language, sink);
    list_builtin_constants(sink);
    list_builtin_functions(checker->language, sink);
    for (size_t i = 0; keyword_name(i); i++)
        sink->take(sink, keyword_name(i));
}

static void
report_misspelt(struct checker *checker, const struct atom *name, source_place place,
                const char *noun)
{
    struct suggestion suggestion = suggestion_for(name->text);
    bool is_heard = !checker->diagnostics->muted;
    for (uint32_t i = checker->symbols.count; is_heard && i-- > 0;) {
        if (checker->symbols.items[i]->kind < SYMBOL_BLOCK)
            suggestion_offer(&suggestion, checker->symbols.items[i]->name->text);
    }
    if (is_heard)
        list_builtin_names(checker, &suggestion.sink);
    ERROR(checker, UNKNOWN_NAME, place, "there is no %s '%s'%s", noun, name->text,
          suggestion_text(&suggestion, checker->arena));
    diagnostics_respell(checker->diagnostics, suggestion.misspelt, suggestion.best);
}

/* What GLSL for OpenGL has, and GLSL for Vulkan has not. */
static const char *
replacement_for(const char *name)
{
    static const struct {
        char prefix[16], instead[56];
    } removed[] = {
        {"gl_VertexID", "gl_VertexIndex"},
        {"gl_InstanceID", "gl_InstanceIndex"},
        {"texture1D", "texture() and its kin"},
        {"texture2D", "texture() and its kin"},
        {"texture3D", "texture() and its kin"},
        {"textureCube", "texture() and its kin"},
        {"shadow1D", "texture() and its kin"},
        {"shadow2D", "texture() and its kin"},
        {"gl_DepthRange", "a uniform of your own"},
        {"gl_NumSamples", "a uniform of your own"},
        {"gl_ModelView", "a uniform of your own"},
        {"gl_Projection", "a uniform of your own"},
        {"atomicCounter", "atomicAdd() on a buffer"},
        {"gl_BoundingBox", "nothing: it is only a hint"},
    };
    for (size_t i = 0; i < COUNT_OF(removed); i++) {
        if (string_starts_with(name, removed[i].prefix))
            return removed[i].instead;
    }
    return NULL;
}

void
report_unknown(struct checker *checker, struct atom *name, source_place place, const char *noun)
{
    if (name->is_in_doubt)
        return;
    const char *instead = is_gl(checker) ? NULL : replacement_for(name->text);
    if (instead)
        ERROR(
            checker, WRONG_DIALECT, place, "GLSL for Vulkan has no '%s'; use %s, or give %s",
            name->text, instead,
            language_flag_for_gl(checker->language, strstr(name->text, "ID") ||
                                                        string_starts_with(name->text, "atomic")));
    else if (!keyword_explain_missing(name, checker->language, place))
        report_misspelt(checker, name, place, noun);
    /* Once in a scope is enough. */
    bind_symbol(checker, name, SYMBOL_ERROR, place);
}
