/*
 * Choosing among the functions of one name (GLSL 4.60, 6.1). Candidates are offered one by one, the
 * shader's own first. An exact match ends the search; those that need conversions are kept, and
 * ranked at the end.
 */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

enum { MOST_CANDIDATES_SHOWN = 12 };

struct resolution {
    struct overload_query query;
    struct checker *checker;
    const struct atom *name;
    const struct overload *own; /* the shader's functions of that name */
    bool has_exact;
    struct candidate *chosen;
    VECTOR(struct candidate) viable; /* in a listing, all that are available */
    struct candidate unavailable;    /* would fit in another version or stage, if it has a result */
};

enum fit { FITS_NOT, FITS_CONVERTED, FITS_EXACTLY };

static enum fit
fit_of_argument(const struct checker *checker, const ir_type *argument,
                const struct parameter *parameter)
{
    if (argument == parameter->type)
        return FITS_EXACTLY;
    bool converts =
        (parameter->passing == PASS_IN &&
         converts_implicitly(checker, argument, parameter->type)) ||
        (parameter->passing == PASS_OUT && converts_implicitly(checker, parameter->type, argument));
    return converts ? FITS_CONVERTED : FITS_NOT;
}

/* As in glslc, nothing is converted to the T of a built-in function if that is a long vector. */
static bool
converts_generic_for_long(const struct resolution *resolution, const struct candidate *candidate)
{
    const ir_signature *signature = signature_of(candidate->builtin);
    bool has_long = false, converts = false;
    for (uint32_t i = 0; i < MIN(candidate->count, signature->count); i++) {
        const ir_type *argument = resolution->query.arguments[i];
        has_long |= ir_is_long(argument);
        ir_form form = ir_form_of(signature->operands[i]);
        converts |= argument != candidate->parameters[i].type &&
                    (form == IR_FORM_T || form == IR_FORM_SCALAR_OF_T);
    }
    return has_long && converts;
}

static enum fit
fit_of(const struct resolution *resolution, const struct candidate *candidate)
{
    enum fit fit = candidate->count == resolution->query.count ? FITS_EXACTLY : FITS_NOT;
    for (uint32_t i = 0; fit != FITS_NOT && i < candidate->count; i++) {
        enum fit own = fit_of_argument(resolution->checker, resolution->query.arguments[i],
                                       &candidate->parameters[i]);
        fit = MIN(fit, own);
    }
    return fit == FITS_CONVERTED && candidate->builtin &&
                   converts_generic_for_long(resolution, candidate)
               ? FITS_NOT
               : fit;
}

static void
spell_candidate(struct text *out, const struct atom *name, const struct candidate *candidate)
{
    static const char passings[][8] = {
        [PASS_IN] = "", [PASS_OUT] = "out ", [PASS_INOUT] = "inout ", [PASS_PLACE] = ""};
    text_format(out, "%s %s(", ir_type_name(out->arena, candidate->result), name->text);
    for (uint32_t i = 0; i < candidate->count; i++) {
        const struct parameter *parameter = &candidate->parameters[i];
        text_format(out, "%s%s%s", i ? ", " : "", passings[parameter->passing],
                    ir_type_name(out->arena, parameter->type));
    }
    text_add(out, ")");
}

static bool
is_available(const struct checker *checker, const struct candidate *candidate)
{
    return HAS(checker, candidate->feature) && in_stages(checker, candidate->stages);
}

static bool
have_same_parameters(const struct candidate *a, const struct candidate *b)
{
    bool same = true;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = a->parameters[i].type == b->parameters[i].type;
    return same;
}

static struct candidate
kept(const struct resolution *resolution, const struct candidate *candidate)
{
    struct candidate copy = *candidate;
    if (copy.builtin && copy.count)
        copy.parameters = arena_copy(resolution->query.arena, copy.parameters,
                                     copy.count * sizeof *copy.parameters);
    return copy;
}

/* The shader's own functions come first, and hide a built-in one with the same parameters. */
static void
add_viable(struct resolution *resolution, const struct candidate *candidate)
{
    for (uint32_t i = 0; candidate->builtin && i < resolution->viable.count; i++) {
        if (have_same_parameters(&resolution->viable.items[i], candidate))
            return;
    }
    VECTOR_PUSH(resolution->query.arena, &resolution->viable, kept(resolution, candidate));
}

static bool
offer(struct overload_query *query, const struct candidate *candidate)
{
    struct resolution *resolution = (struct resolution *)query;
    if (resolution->query.is_listing) {
        if (is_available(resolution->checker, candidate))
            VECTOR_PUSH(resolution->query.arena, &resolution->viable, kept(resolution, candidate));
        return false;
    }
    enum fit fit = fit_of(resolution, candidate);
    if (fit == FITS_NOT)
        return false;
    if (!is_available(resolution->checker, candidate)) {
        if (!resolution->unavailable.result || fit == FITS_EXACTLY)
            resolution->unavailable = kept(resolution, candidate);
        return false;
    }
    resolution->has_exact = fit == FITS_EXACTLY;
    if (resolution->has_exact)
        *resolution->chosen = kept(resolution, candidate);
    else
        add_viable(resolution, candidate);
    return resolution->has_exact;
}

/* Before GLSL 1.30, the built-in functions lie in a scope outside that of the shader's own. */
static bool
hides_builtins(const struct checker *checker, const struct overload *own)
{
    return !language_since(checker->language, 130, 100) || ir_is_subroutine_type(own->function);
}

static void
offer_all(struct resolution *resolution, struct atom *name)
{
    for (const struct overload *overload = resolution->own; overload; overload = overload->next) {
        struct candidate candidate = {.result = overload->function->return_type,
                                      .count = overload->count,
                                      .parameters = overload->parameters,
                                      .overload = overload,
                                      .feature = FEATURE_ALWAYS,
                                      .stages = IN_ALL};
        spend_steps(resolution->checker->diagnostics, overload->function->base.place,
                    1 + resolution->query.count);
        if (offer(&resolution->query, &candidate))
            return;
    }
    if (!resolution->own || !hides_builtins(resolution->checker, resolution->own))
        offer_builtin_functions(&resolution->query, name);
}

/* ---- The best of those that need conversions */

struct conversion {
    ir_base from, to;
};

static struct conversion
conversion_for(const ir_type *argument, const struct parameter *parameter)
{
    ir_base own = argument->base, other = parameter->type->base;
    return parameter->passing == PASS_OUT ? (struct conversion){other, own}
                                          : (struct conversion){own, other};
}

/*
 * GL_EXT_shader_explicit_arithmetic_types promotes as C does. GL_ARB_gpu_shader_int64 and
 * GL_NV_gpu_shader5, 6.1, promote to the wider types of the same sort.
 */
static bool
is_promotion(const struct checker *checker, struct conversion conversion)
{
    unsigned from = BIT(conversion.from), both = from | BIT(conversion.to);
    if (from & IR_MINIFLOATS)
        return conversion.to == IR_BASE_FLOAT;
    if (!HAS(checker, FEATURE_PROMOTIONS_OF_C))
        return ir_base_infos[conversion.from].sort == ir_base_infos[conversion.to].sort &&
               both != (BIT(IR_BASE_FLOAT16) | IR_DOUBLES);
    if (from & IR_SMALL)
        return conversion.to == (from & IR_REALS ? IR_BASE_DOUBLE : IR_BASE_INT);
    return both == (IR_FLOATS | IR_DOUBLES);
}

/* The vendors' extensions do not list these. glir takes them, but only if nothing else fits. */
static bool
is_last_resort(const struct checker *checker, struct conversion conversion)
{
    return !HAS(checker, FEATURE_PROMOTIONS_OF_C) &&
           ((!(BIT(conversion.from) & IR_SIGNED) && BIT(conversion.to) & IR_SIGNED_INTEGERS) ||
            (BIT(conversion.to) & IR_SMALL && HAS(checker, FEATURE_NV_GPU_SHADER5)));
}

static unsigned
bits_gained(struct conversion conversion)
{
    return ir_bit_size(conversion.to) - ir_bit_size(conversion.from);
}

static bool
is_better_conversion(const struct checker *checker, struct conversion a, struct conversion b)
{
    if (a.from == a.to || b.from == b.to)
        return b.from != b.to;
    if (is_last_resort(checker, a) != is_last_resort(checker, b))
        return is_last_resort(checker, b);
    if (is_promotion(checker, b))
        return is_promotion(checker, a) && bits_gained(a) < bits_gained(b);
    return is_promotion(checker, a) || (a.to == IR_BASE_FLOAT && b.to == IR_BASE_DOUBLE);
}

static bool
is_better(const struct resolution *resolution, const struct candidate *a, const struct candidate *b)
{
    bool wins_somewhere = false;
    for (uint32_t i = 0; i < resolution->query.count; i++) {
        struct conversion own = conversion_for(resolution->query.arguments[i], &a->parameters[i]);
        struct conversion other = conversion_for(resolution->query.arguments[i], &b->parameters[i]);
        if (is_better_conversion(resolution->checker, other, own))
            return false;
        wins_somewhere |= is_better_conversion(resolution->checker, own, other);
    }
    return wins_somewhere;
}

/*
 * By the ranks, clamp(float16_t, float, float) is as much a call for doubles as for floats. The
 * narrowest is what was meant.
 */
static bool
mixes_sizes_for_builtin(const struct resolution *resolution)
{
    bool has_small = false;
    for (uint32_t i = 0; i < resolution->query.count; i++)
        has_small |= ir_is_small(resolution->query.arguments[i]);
    return has_small && resolution->viable.items[0].builtin;
}

static const struct candidate *
narrowest(const struct candidate *first, const struct candidate *end)
{
    const struct candidate *best = first;
    for (const struct candidate *rival = first + 1; rival < end; rival++)
        best = ir_base_infos[rival->parameters->type->base].rank <
                       ir_base_infos[best->parameters->type->base].rank
                   ? rival
                   : best;
    return best;
}

/* Chooses the one that beats all the others, if any. Before GLSL 4.00, none beats another. */
static bool
choose_best(struct resolution *resolution)
{
    const struct checker *checker = resolution->checker;
    bool ranks = HAS(checker, FEATURE_INT_TO_UINT) || HAS(checker, FEATURE_DOUBLES) ||
                 HAS(checker, FEATURE_INT64);
    if (resolution->viable.count == 0 || (resolution->viable.count > 1 && !ranks))
        return false;
    const struct candidate *first = resolution->viable.items,
                           *end = first + resolution->viable.count, *best = first;
    for (const struct candidate *rival = first + 1; rival < end; rival++)
        best = is_better(resolution, rival, best) ? rival : best;
    for (const struct candidate *rival = first; rival < end; rival++) {
        if (rival == best || is_better(resolution, best, rival))
            continue;
        if (!mixes_sizes_for_builtin(resolution))
            return false;
        best = narrowest(first, end);
        break;
    }
    *resolution->chosen = *best;
    return true;
}

/* ---- Errors */

static const char *
spell_call(const struct resolution *resolution)
{
    enum { MOST_ARGUMENTS_SHOWN = 16 };
    struct checker *checker = resolution->checker;
    struct text call = {.arena = checker->arena};
    text_format(&call, "%s(", resolution->name->text);
    for (uint32_t i = 0; i < MIN(resolution->query.count, (uint32_t)MOST_ARGUMENTS_SHOWN); i++)
        text_format(&call, "%s%s", i ? ", " : "",
                    TYPE_NAME(checker, resolution->query.arguments[i]));
    text_add(&call, resolution->query.count > MOST_ARGUMENTS_SHOWN ? ", ...)" : ")");
    return text_string(&call);
}

static void
list_candidates(const struct resolution *resolution, source_place place)
{
    struct checker *checker = resolution->checker;
    for (uint32_t i = 0; i < MIN(resolution->viable.count, (uint32_t)MOST_CANDIDATES_SHOWN); i++) {
        const struct candidate *candidate = &resolution->viable.items[i];
        struct text spelling = {.arena = checker->arena};
        spell_candidate(&spelling, resolution->name, candidate);
        report_note(checker->diagnostics,
                    candidate->overload ? candidate->overload->function->base.place : place,
                    "candidate: %s", text_string(&spelling));
    }
    if (resolution->viable.count > MOST_CANDIDATES_SHOWN)
        report_note(checker->diagnostics, place, "and %u more candidates",
                    resolution->viable.count - MOST_CANDIDATES_SHOWN);
}

static void
report_unavailable(struct checker *checker, const struct candidate *candidate, const char *call,
                   source_place place)
{
    if (require_stages(checker, candidate->stages, place, call))
        language_explain_need(checker->language, candidate->feature, place, "'%s'", call);
}

static void
report_failure(struct resolution *resolution, struct atom *name, source_place place)
{
    struct checker *checker = resolution->checker;
    if (name->is_in_doubt)
        return;
    if (resolution->viable.count > 0) {
        ERROR(checker, AMBIGUOUS_CALL, place, "the call '%s' is ambiguous", spell_call(resolution));
        list_candidates(resolution, place);
        return;
    }
    if (resolution->unavailable.result) {
        report_unavailable(checker, &resolution->unavailable, spell_call(resolution), place);
        return;
    }
    resolution->query.is_listing = true;
    offer_all(resolution, name);
    if (resolution->viable.count == 0 && !resolution->own && !is_builtin_function_anywhere(name)) {
        report_unknown(checker, name, place, "function");
        return;
    }
    ERROR(checker, NO_MATCHING_FUNCTION, place, "no function matches the call '%s'",
          spell_call(resolution));
    list_candidates(resolution, place);
}

/* The types of the arguments are left to be filled in. */
static struct overload_query
query_for(struct checker *checker, uint32_t count)
{
    struct arena *arena = checker->job->syntax_arena;
    return (struct overload_query){.language = checker->language,
                                   .types = &checker->shader->types,
                                   .arena = arena,
                                   .arguments = arena_alloc(arena, count * sizeof(ir_type *)),
                                   .count = count,
                                   .offer = offer};
}

bool
resolve_call(struct checker *checker, struct atom *name, const struct overload *own,
             const struct arguments *arguments, source_place place, struct candidate *chosen)
{
    enum { USUAL_PARAMETERS = 8 };
    struct parameter room[USUAL_PARAMETERS];
    struct resolution resolution = {.query = query_for(checker, arguments->count),
                                    .checker = checker,
                                    .name = name,
                                    .own = own,
                                    .chosen = chosen};
    resolution.query.room.items = room;
    resolution.query.room.capacity = USUAL_PARAMETERS;
    for (uint32_t i = 0; i < arguments->count; i++)
        resolution.query.arguments[i] = arguments->items[i].value->type;
    offer_all(&resolution, name);
    if (!resolution.has_exact && !choose_best(&resolution)) {
        report_failure(&resolution, name, place);
        return false;
    }
    return REQUIRE(checker, chosen->feature, place, "'%s'", name->text);
}

bool
is_builtin_signature(struct checker *checker, struct atom *name, const struct overload *signature)
{
    struct candidate chosen;
    struct resolution resolution = {.query = query_for(checker, signature->count),
                                    .checker = checker,
                                    .name = name,
                                    .chosen = &chosen};
    for (uint32_t i = 0; i < signature->count; i++)
        resolution.query.arguments[i] = signature->parameters[i].type;
    offer_builtin_functions(&resolution.query, name);
    return resolution.has_exact;
}
