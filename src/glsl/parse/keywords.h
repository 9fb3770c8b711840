/* Which names are keywords. */
#pragma once

#include "glsl/language/language.h"
#include "glsl/pp/token.h"
#include "ir/modes.h"
#include "util/atom.h"
#include "util/suggest.h"

/* What a TOKEN_QUALIFIER says. In the order that they had to come in before GLSL 4.20. */
enum qualifier_group {
    QUALIFIER_PRECISE,
    QUALIFIER_INVARIANT,
    QUALIFIER_INTERPOLATION,
    QUALIFIER_AUXILIARY,
    QUALIFIER_CONST,
    QUALIFIER_STORAGE,
    QUALIFIER_PRECISION,
    QUALIFIER_MEMORY,
    QUALIFIER_NONUNIFORM,
    QUALIFIER_MESH, /* what an input or an output has a value for */
    /* GL_EXT_spirv_intrinsics. The value of the first two is an ir_directive_kind. */
    QUALIFIER_DECORATION,
    QUALIFIER_EXECUTION_MODE,
    QUALIFIER_INSTRUCTION,
    QUALIFIER_PASSING, /* an ir_passing */
};

enum storage {
    STORAGE_NONE,
    STORAGE_CONST,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT,
    STORAGE_UNIFORM,
    STORAGE_BUFFER,
    STORAGE_ATTRIBUTE,
    STORAGE_VARYING,
    /* Plus an ir_mode: a global that has no rules but the traits of that mode, as `shared` has. */
    STORAGE_OF_MODE,
    STORAGE_SHARED = STORAGE_OF_MODE + IR_MODE_SHARED,
    STORAGE_TILE_IMAGE = STORAGE_OF_MODE + IR_MODE_TILE_IMAGE,
};

_Static_assert(STORAGE_OF_MODE + IR_MODE_COUNT <= 64, "sets of storages have 64 bits");

/* GL_EXT_YUV_target. These words parse as names, and check/yuv.c declares them. */
enum yuv_standard { YUV_601, YUV_601_FULL_RANGE, YUV_709, YUV_STANDARD_COUNT };

struct keyword {
    char name[29];
    uint8_t token;
    uint16_t feature;
    uint8_t group; /* enum qualifier_group */
    /* Where its feature is missing: the versions in which it is reserved, on desktop and in ES. */
    uint16_t reserved[2], free_again[2];
    /* An enum storage, an ir_precision, a flag's bit or a truth. For a statement, an ir_kind, or
     * IR_KIND_COUNT plus an intrinsic. */
    uint32_t value;
};

/* Fills in the atom's token, feature and meaning: a struct keyword, or an ir_type. */
void keyword_classify(struct atom *atom, const struct language *language);
/* Whether the name is set aside, though it is no keyword in this version. */
bool keyword_is_reserved(const struct atom *atom, const struct language *language);
/* If the name is a keyword of another version, says so and returns true. */
bool keyword_explain_missing(const struct atom *name, const struct language *language,
                             source_place place);
/* "" for STORAGE_NONE. */
const char *storage_name(enum storage storage);
/* For suggestions: the keywords and common types, and then NULL. */
const char *keyword_name(size_t index);
/* float32_t and its kin, whether or not the language has them. */
void keyword_list_aliases(struct name_sink *sink);
