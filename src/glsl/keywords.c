#include "glsl/keywords.h"

#include "glsl/parser.h"
#include "ir/node.h"

#include <stdlib.h>

#define RESERVED(name)                             \
    {                                              \
        name, TOKEN_NAME, FEATURE_NONE, true, 0, 0 \
    }

/* Sorted. The names of types are in ir/builtin_types.c. */
static const struct keyword keywords[] = {
    RESERVED("active"),
    RESERVED("asm"),
    {"attribute", TOKEN_QUALIFIER, FEATURE_DESKTOP, true, QUALIFIER_STORAGE, STORAGE_ATTRIBUTE},
    {"break", TOKEN_BARE, FEATURE_ALWAYS, false, 0, IR_BREAK},
    {"buffer", TOKEN_QUALIFIER, FEATURE_BUFFERS, false, QUALIFIER_STORAGE, STORAGE_BUFFER},
    {"case", TOKEN_CASE, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("cast"),
    {"centroid", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_AUXILIARY, IR_FLAG_CENTROID},
    RESERVED("class"),
    {"coherent", TOKEN_QUALIFIER, FEATURE_MEMORY_QUALIFIERS, false, QUALIFIER_MEMORY,
     IR_FLAG_COHERENT},
    RESERVED("common"),
    {"const", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_CONST, STORAGE_CONST},
    {"continue", TOKEN_BARE, FEATURE_ALWAYS, false, 0, IR_CONTINUE},
    {"default", TOKEN_DEFAULT, FEATURE_ALWAYS, false, 0, 0},
    {"demote", TOKEN_BARE, FEATURE_DEMOTE, false, 0, IR_DEMOTE},
    {"discard", TOKEN_BARE, FEATURE_ALWAYS, false, 0, IR_DISCARD},
    {"do", TOKEN_DO, FEATURE_ALWAYS, false, 0, 0},
    {"else", TOKEN_ELSE, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("enum"),
    RESERVED("extern"),
    RESERVED("external"),
    {"false", TOKEN_BOOLEAN, FEATURE_ALWAYS, false, 0, false},
    RESERVED("filter"),
    RESERVED("fixed"),
    {"flat", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_INTERPOLATION, IR_FLAG_FLAT},
    {"for", TOKEN_FOR, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("fvec2"),
    RESERVED("fvec3"),
    RESERVED("fvec4"),
    RESERVED("goto"),
    RESERVED("half"),
    {"highp", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_PRECISION, IR_PRECISION_HIGH},
    RESERVED("hvec2"),
    RESERVED("hvec3"),
    RESERVED("hvec4"),
    {"if", TOKEN_IF, FEATURE_ALWAYS, false, 0, 0},
    {"in", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_STORAGE, STORAGE_IN},
    RESERVED("inline"),
    {"inout", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_STORAGE, STORAGE_INOUT},
    RESERVED("input"),
    RESERVED("interface"),
    {"invariant", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_INVARIANT, IR_FLAG_INVARIANT},
    {"layout", TOKEN_LAYOUT, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("long"),
    {"lowp", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_PRECISION, IR_PRECISION_LOW},
    {"mediump", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_PRECISION, IR_PRECISION_MEDIUM},
    RESERVED("namespace"),
    RESERVED("noinline"),
    {"noperspective", TOKEN_QUALIFIER, FEATURE_NOPERSPECTIVE, true, QUALIFIER_INTERPOLATION,
     IR_FLAG_NOPERSPECTIVE},
    {"out", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_STORAGE, STORAGE_OUT},
    RESERVED("output"),
    RESERVED("partition"),
    {"patch", TOKEN_QUALIFIER, FEATURE_TESSELLATION, false, QUALIFIER_AUXILIARY, IR_FLAG_PATCH},
    {"precise", TOKEN_QUALIFIER, FEATURE_PRECISE, false, QUALIFIER_PRECISE, IR_FLAG_PRECISE},
    {"precision", TOKEN_PRECISION, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("public"),
    {"readonly", TOKEN_QUALIFIER, FEATURE_MEMORY_QUALIFIERS, false, QUALIFIER_MEMORY,
     IR_FLAG_READONLY},
    RESERVED("resource"),
    {"restrict", TOKEN_QUALIFIER, FEATURE_MEMORY_QUALIFIERS, false, QUALIFIER_MEMORY,
     IR_FLAG_RESTRICT},
    {"return", TOKEN_RETURN, FEATURE_ALWAYS, false, 0, 0},
    {"sample", TOKEN_QUALIFIER, FEATURE_SAMPLE_INTERPOLATION, false, QUALIFIER_AUXILIARY,
     IR_FLAG_SAMPLE},
    RESERVED("sampler3DRect"),
    {"shared", TOKEN_QUALIFIER, FEATURE_COMPUTE, false, QUALIFIER_STORAGE, STORAGE_SHARED},
    RESERVED("short"),
    RESERVED("sizeof"),
    {"smooth", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_INTERPOLATION, 0},
    RESERVED("static"),
    {"struct", TOKEN_STRUCT, FEATURE_ALWAYS, false, 0, 0},
    {"subroutine", TOKEN_QUALIFIER, FEATURE_SUBROUTINES, false, QUALIFIER_SUBROUTINE, 0},
    RESERVED("superp"),
    {"switch", TOKEN_SWITCH, FEATURE_ALWAYS, false, 0, 0},
    RESERVED("template"),
    {"terminateInvocation", TOKEN_BARE, FEATURE_TERMINATE, false, 0, IR_TERMINATE},
    RESERVED("this"),
    {"true", TOKEN_BOOLEAN, FEATURE_ALWAYS, false, 0, true},
    RESERVED("typedef"),
    {"uniform", TOKEN_QUALIFIER, FEATURE_ALWAYS, false, QUALIFIER_STORAGE, STORAGE_UNIFORM},
    RESERVED("union"),
    RESERVED("unsigned"),
    RESERVED("using"),
    {"varying", TOKEN_QUALIFIER, FEATURE_DESKTOP, true, QUALIFIER_STORAGE, STORAGE_VARYING},
    {"volatile", TOKEN_QUALIFIER, FEATURE_MEMORY_QUALIFIERS, true, QUALIFIER_MEMORY,
     IR_FLAG_VOLATILE},
    {"while", TOKEN_WHILE, FEATURE_ALWAYS, false, 0, 0},
    {"writeonly", TOKEN_QUALIFIER, FEATURE_MEMORY_QUALIFIERS, false, QUALIFIER_MEMORY,
     IR_FLAG_WRITEONLY},
};

static int
compare_to_keyword(const void *name, const void *keyword)
{
    const char *a = name, *b = ((const struct keyword *)keyword)->name;
    return *a != *b ? *a - *b : strcmp(a, b);
}

static enum feature
feature_of_type(const ir_type *type)
{
    if (ir_is_numeric(type))
        return language_feature_of(type->base);
    if (type->base == IR_TYPE_ATOMIC_COUNTER)
        return FEATURE_ATOMIC_COUNTERS;
    if (type->base < IR_TYPE_SAMPLER || type->base > IR_TYPE_IMAGE)
        return FEATURE_ALWAYS;
    if (type->dimension == IR_DIM_1D || type->dimension == IR_DIM_RECT ||
        (type->base == IR_TYPE_IMAGE && type->is_multisampled))
        return FEATURE_DESKTOP;
    if (type->dimension == IR_DIM_BUFFER)
        return FEATURE_TEXTURE_BUFFERS;
    if (type->dimension == IR_DIM_CUBE && type->is_arrayed)
        return FEATURE_CUBE_ARRAYS;
    if (type->is_multisampled)
        return type->is_arrayed ? FEATURE_MULTISAMPLE_ARRAYS : FEATURE_MULTISAMPLE;
    return type->base == IR_TYPE_IMAGE ? FEATURE_IMAGES : FEATURE_ALWAYS;
}

void
keyword_classify(struct atom *atom)
{
    atom->token = TOKEN_NAME;
    if (atom->length < 2 || atom->text[0] < 'a')
        return;
    const ir_type *type = ir_type_named(atom->text);
    const struct keyword *keyword = type ? NULL
                                         : bsearch(atom->text, keywords, COUNT_OF(keywords),
                                                   sizeof *keywords, compare_to_keyword);
    if (type) {
        atom->token = TOKEN_TYPE;
        atom->feature = feature_of_type(type);
        atom->meaning = type;
    } else if (keyword) {
        atom->token = keyword->token;
        atom->feature = keyword->feature;
        atom->meaning = keyword;
    }
}

bool
keyword_is_reserved(const struct atom *atom, const struct language *language)
{
    if (!atom->meaning || language_needs_extension(atom->feature))
        return false;
    if (atom->token == TOKEN_TYPE) {
        const ir_type *type = atom->meaning;
        return language->is_es || type->base == IR_TYPE_IMAGE ||
               ir_type_in(type, IR_DOUBLES | IR_GENTYPES);
    }
    if (atom_is(atom, "resource"))
        return language_since(language, 420, 300);
    const struct keyword *keyword = atom->meaning;
    return keyword->is_reserved || (language->is_es && keyword->group != QUALIFIER_PRECISE);
}

const char *
keyword_name(size_t index)
{
    static const char types[][16] = {
        "void",
        "bool",
        "int",
        "uint",
        "float",
        "double",
        "vec2",
        "vec3",
        "vec4",
        "ivec2",
        "ivec3",
        "ivec4",
        "uvec2",
        "uvec3",
        "uvec4",
        "mat2",
        "mat3",
        "mat4",
        "sampler2D",
        "sampler3D",
        "samplerCube",
        "sampler2DArray",
        "sampler2DShadow",
        "image2D",
    };
    if (index < COUNT_OF(types))
        return types[index];
    index -= COUNT_OF(types);
    return index >= COUNT_OF(keywords)           ? NULL
           : keywords[index].token == TOKEN_NAME ? ""
                                                 : keywords[index].name;
}
