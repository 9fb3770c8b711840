/*
 * The overloads of a built-in function, for people to read. None is ever declared, so they are
 * listed as they are for an error. That is done twice, for arguments of two types. Where the two
 * lists differ, the specification has a generic word: genFType, ivec, mat or gsampler2D.
 */
#include "glsl/check/types.h"
#include "index/entries.h"

RARE_FILE

struct listing {
    struct overload_query query;
    VECTOR(struct candidate) found;
    bool is_of_textures;
};

static bool
take(struct overload_query *query, const struct candidate *candidate)
{
    struct listing *listing = (struct listing *)query;
    listing->is_of_textures = is_texture_function(candidate->builtin);
    if (!language_has(query->language, candidate->feature) ||
        !language_stage_in(query->language, candidate->stages) ||
        candidate->builtin->form == BUILTIN_CONVERSION || /* it takes whatever it is given */
        (listing->is_of_textures && candidate->parameters->type != query->arguments[0]))
        return false;
    struct candidate copy = *candidate;
    if (copy.count)
        copy.parameters =
            arena_copy(query->arena, copy.parameters, copy.count * sizeof *copy.parameters);
    VECTOR_PUSH(query->arena, &listing->found, copy);
    return false;
}

static struct listing
list_for(struct index *index, struct atom *name, const ir_type *first, const ir_type *second)
{
    struct checker *checker = index->observer.checker;
    const ir_type *arguments[] = {first, second};
    struct listing listing = {.query = {.language = checker->language,
                                        .types = &checker->shader->types,
                                        .arena = index->arena,
                                        .arguments = arguments,
                                        .count = COUNT_OF(arguments),
                                        .is_listing = true,
                                        .offer = take}};
    offer_builtin_functions(&listing.query, name);
    listing.query.arguments = NULL;
    return listing;
}

/* ---- Spelling */

static void
spell_generic(struct text *out, const struct builtin *row, const ir_type *type, const ir_type *twin)
{
    const char *name = ir_type_name(out->arena, type), *prefix = ir_base_infos[type->base].prefix;
    if (type == twin || ir_is_array(type))
        text_add(out, name);
    else if (is_texture_function(row))
        text_format(out, "g%s", name);
    else if (ir_is_matrix(type) || !(signature_of(row)->class_bits & IR_SCALARS))
        text_format(out, "%s%s", prefix, ir_is_matrix(type) ? "mat" : "vec");
    else
        text_format(out, "gen%c%sType", *prefix ? *prefix - 'a' + 'A' : 'F', prefix + !!*prefix);
}

static const char *
spell_overload(struct index *index, const struct candidate *own, const struct candidate *twin)
{
    static const char roles[ROLE_LITERAL + 1][9] = {
        "",        " P",      " compare", " bias",   " lod",  " dPdx", " dPdy",
        " offset", " sample", " comp",    " minLod", " data", " texel"};
    struct text text = {.arena = index->arena};
    spell_generic(&text, own->builtin, own->result, twin->result);
    text_format(&text, " %s(", builtin_name(own->builtin));
    for (uint32_t i = 0; i < own->count; i++) {
        const struct parameter *parameter = &own->parameters[i];
        text_format(&text, "%s%s", i ? ", " : "",
                    parameter->passing == PASS_OUT                             ? "out "
                    : parameter->passing && !is_texture_function(own->builtin) ? "inout "
                                                                               : "");
        spell_generic(&text, own->builtin, parameter->type, twin->parameters[i].type);
        text_add(&text, roles[parameter->role]);
    }
    text_add(&text, ")");
    return text_string(&text);
}

/* Whether one generic overload can stand for each two. There is no word for a float or an int. */
static bool
are_twins(const struct listing *own, const struct listing *twin)
{
    bool are = own->found.count == twin->found.count;
    for (uint32_t i = 0; are && i < own->found.count; i++) {
        const struct candidate *a = &own->found.items[i], *b = &twin->found.items[i];
        are = a->builtin == b->builtin && a->count == b->count &&
              (a->result == b->result || !ir_is_scalar(a->result));
    }
    return are;
}

/* Adds them after `last`, and returns the new last one. The first takes the place of the name. */
static glir_symbol *
add_overloads(struct index *index, glir_symbol *last, const struct listing *own,
              const struct listing *twin)
{
    for (uint32_t i = 0; i < own->found.count; i++) {
        const char *text = spell_overload(index, &own->found.items[i], &twin->found.items[i]);
        if (last->declaration && string_equals(last->declaration, text))
            continue;
        if (last->declaration) {
            glir_symbol *next = arena_copy(index->arena, last, sizeof *last);
            last->overload = next;
            last = next;
        }
        last->declaration = text;
    }
    return last;
}

/* ---- Functions of textures */

bool
is_keyword_here(struct checker *checker, struct atom *name)
{
    if (!name->token)
        keyword_classify(name, checker->language);
    return name->token != TOKEN_NAME && HAS(checker, name->feature) &&
           (name->token != TOKEN_TYPE || HAS(checker, feature_of_api(name->meaning)));
}

static void
find_opaque_types(struct index *index)
{
    struct checker *checker = index->observer.checker;
    const ir_type *type;
    for (size_t i = 0; (type = ir_builtin_type(i)); i++) {
        if (ir_is_opaque(type) && is_keyword_here(checker, atom_of(checker->atoms, type->keyword)))
            VECTOR_PUSH(index->arena, &index->opaque_types, type);
    }
}

/* The types for floats, ints and uints follow one another. */
static void
add_texture_overloads(struct index *index, struct atom *name, glir_symbol *last)
{
    if (index->opaque_types.count == 0)
        find_opaque_types(index);
    const ir_type *const *types = index->opaque_types.items;
    for (uint32_t i = 0; i < index->opaque_types.count; i++) {
        struct listing own = list_for(index, name, types[i], types[i]), twin = own;
        if (own.found.count > 0 && i + 2 < index->opaque_types.count &&
            types[i]->sampled == IR_BASE_FLOAT && types[i + 2] == types[i] + 2 &&
            types[i + 2]->sampled == IR_BASE_UINT && types[i + 1]->sampled == IR_BASE_INT) {
            struct listing of_uints = list_for(index, name, types[i + 2], types[i + 2]);
            twin = are_twins(&own, &of_uints) ? of_uints : own;
            i += are_twins(&own, &of_uints) ? 2 : 0;
        }
        last = add_overloads(index, last, &own, &twin);
    }
}

/* ---- Any function */

struct entry *
entry_of_builtin(struct index *index, struct atom *name)
{
    struct entry *entry = entry_of_word(index, GLIR_SYMBOL_FUNCTION, name);
    if (entry->symbol.declaration)
        return entry;
    const ir_base base = IR_BASE_FLOAT;
    struct listing wide =
        list_for(index, name, ir_vector_type(base, 4), ir_matrix_type(base, 4, 4));
    struct listing narrow =
        list_for(index, name, ir_vector_type(base, 2), ir_matrix_type(base, 2, 2));
    if (wide.is_of_textures)
        add_texture_overloads(index, name, &entry->symbol);
    else
        add_overloads(index, &entry->symbol, &wide, are_twins(&wide, &narrow) ? &narrow : &wide);
    if (!entry->symbol.declaration)
        entry->symbol.declaration = "";
    return entry;
}

struct entry *
entry_of_call(struct index *index, struct atom *name, const struct candidate *chosen)
{
    const struct atom *text =
        atom_of(index->observer.checker->atoms, spell_overload(index, chosen, chosen));
    struct entry *generic = entry_of_builtin(index, name);
    if (string_equals(generic->symbol.declaration, text->text) && !generic->symbol.overload)
        return generic;
    struct entry *entry = entry_for(index, text, 0, GLIR_SYMBOL_FUNCTION, name->text, 0);
    entry->symbol.declaration = text->text;
    entry->symbol.overload = *generic->symbol.declaration ? &generic->symbol : NULL;
    return entry;
}
