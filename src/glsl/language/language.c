/*
 * Features. Code never asks for a version or an extension, but for a feature, and features.def
 * lists the versions and extensions that bring each. The same rows make the message for one that is
 * missing.
 */
#include "glsl/language/language.h"

#include "ir/node.h"
#include "util/packed.h"
#include "util/text.h"

enum { NEVER = 9999 };
/* Where an extension exists. */
enum {
    ON_DESKTOP = BIT(0),
    ON_ES_1 = BIT(1),
    ON_ES_30 = BIT(2),
    ON_ES_31 = BIT(3), /* and later */
    ON_ES_3 = ON_ES_30 | ON_ES_31,
    ON_ES = ON_ES_1 | ON_ES_3,
    ON_BOTH = ON_DESKTOP | ON_ES,
    FOR_GL = BIT(4), /* and not for Vulkan */
    FOR_VULKAN = BIT(5),
    FOR_SPIRV = BIT(6),   /* Vulkan, or GL_ARB_gl_spirv in a version that glslc takes */
    FOR_RELAXED = BIT(7), /* in spite of FOR_GL */
    ON_SPIRV = ON_DESKTOP | ON_ES_3 | FOR_SPIRV,
};

/* The kinds of source. */
enum {
    VULKAN_SOURCE = BIT(0),
    RELAXED_SOURCE = BIT(1),
    GL_SOURCE = BIT(2),
    GL_SPIRV_SOURCE = BIT(3),
    LINTED_SOURCE = BIT(4),
};

#define ANY_SOURCE
#define GL_ONLY .foreign_to = (VULKAN_SOURCE | RELAXED_SOURCE)
#define GL_OR_RELAXED .foreign_to = VULKAN_SOURCE
#define VULKAN_ONLY .foreign_to = (GL_SOURCE | GL_SPIRV_SOURCE | LINTED_SOURCE)
#define VULKAN_OR_LINTED .foreign_to = (GL_SOURCE | GL_SPIRV_SOURCE)
#define SPIRV_ONLY .foreign_to = GL_SOURCE
#define IN_ALL_OF_VULKAN .is_in_all_of_vulkan = true
#define UNTIL(desktop, es) .desktop_end = (desktop), .es_end = (es)

static const struct feature_row {
    uint16_t desktop, es, desktop_end, es_end;
    uint8_t foreign_to; /* kinds of source */
    bool is_in_all_of_vulkan;
} features[FEATURE_COUNT] = {{.desktop = NEVER, .es = NEVER},
#define X(id, first, ...) {.desktop = (first), .es = __VA_ARGS__},
                             GLSL_FEATURES(X)
#undef X
#define X(id, source) {.desktop = NEVER, .es = NEVER, source},
                                 GLSL_EXTENSION_FEATURES(X)
#undef X
};

#define X(...) +1 /* NOLINT(bugprone-macro-parentheses) */
enum { FIRST_EXTENSION_FEATURE = FEATURE_ALWAYS GLSL_FEATURES(X) };
#undef X

/* clang-format off */
#define F(id) FEATURE_##id
#define SIZED F(EXPLICIT_TYPES), F(IMPLICIT_CONVERSIONS), F(INT_TO_UINT)
#define EXPLICIT SIZED, F(PROMOTIONS_OF_C)
#define SMALL(id) F(id), F(id##_TYPES)
#define NAME_MEMBER(name, ...) PACKED_NAME(name, "GL_" #name)
#define NAME(name, ...) "GL_" #name,
#define LIST_MEMBER(name, profiles, ...) uint16_t PACKED_MEMBER(name)[1 + sizeof((int[]){__VA_ARGS__}) / sizeof(int)];
#define LIST(name, profiles, ...) {__VA_ARGS__, FEATURE_NONE},
static const struct names { GLSL_EXTENSIONS(NAME_MEMBER) } names = {GLSL_EXTENSIONS(NAME)};
static const struct lists { GLSL_EXTENSIONS(LIST_MEMBER) } lists = {GLSL_EXTENSIONS(LIST)};

#define X(name, profiles, ...) \
    {PACKED_OFFSET(struct names, name), PACKED_OFFSET(struct lists, name), sizeof "GL_" #name, profiles},
static const struct extension_row {
    uint16_t name, features;
    uint8_t name_size, profiles;
} extensions[EXTENSION_COUNT] = {GLSL_EXTENSIONS(X)};
#undef X
/* clang-format on */

static const char *
name_of(const struct extension_row *row)
{
    return packed_at(&names, row->name);
}

/* Up to a FEATURE_NONE. */
static const uint16_t *
features_of(const struct extension_row *row)
{
    return packed_at(&lists, row->features);
}

static unsigned
first_version(const struct language *language, enum feature feature)
{
    return language->is_es ? features[feature].es : features[feature].desktop;
}

/* The version that removed the feature, if this one lacks it for that reason; or else 0. */
static unsigned
removing_version(const struct language *language, enum feature feature)
{
    unsigned end = language->is_es ? features[feature].es_end : features[feature].desktop_end;
    return language->version >= end && !language->is_compatibility ? end : 0;
}

static unsigned
kind_of_source(const struct language *language)
{
    if (!language->is_gl)
        return language->is_relaxed ? RELAXED_SOURCE : VULKAN_SOURCE;
    return language->is_linted     ? LINTED_SOURCE
           : language->is_gl_spirv ? GL_SPIRV_SOURCE
                                   : GL_SOURCE;
}

WORTH_INLINING bool
language_is_foreign(const struct language *language, enum feature feature)
{
    return features[feature].foreign_to & kind_of_source(language);
}

static bool
version_has(const struct language *language, enum feature feature)
{
    if (features[feature].is_in_all_of_vulkan && language_is_as_in_glslc(language) &&
        !language->is_linted)
        return true;
    return language->version >= first_version(language, feature) &&
           !removing_version(language, feature) && !language_is_foreign(language, feature);
}

static const char by_the_driver[] = ", which the driver lacks";

/* Why a shader cannot have the extension, as the end of "not supported: NAME"; or NULL. */
static const char *
obstacle_to(const struct language *language, const struct extension_row *extension)
{
    unsigned here = !language->is_es          ? ON_DESKTOP
                    : language->version < 300 ? ON_ES_1
                    : language->version < 310 ? ON_ES_30
                                              : ON_ES_31;
    if (!language->is_gl && extension->profiles & FOR_GL &&
        !(language->is_relaxed && extension->profiles & FOR_RELAXED))
        return language->is_as_glslang ? " in GLSL for Vulkan"
                                       : " in GLSL for Vulkan, only with --source=gl";
    if (language->is_gl && !language->is_linted && extension->profiles & FOR_VULKAN)
        return " in GLSL for OpenGL, only for Vulkan";
    if (extension->profiles & FOR_SPIRV && !language_is_as_in_glslc(language))
        return language->is_gl_spirv ? " in this version or profile, for OpenGL"
                                     : " with --source=gl, only in source for SPIR-V";
    if (!(extension->profiles & here))
        return !language->is_es              ? " in desktop GLSL, only in GLSL ES"
               : extension->profiles & ON_ES ? " in this version of GLSL ES"
                                             : " in GLSL ES";
    return language->driver && !language->driver->has[extension - extensions] ? by_the_driver
                                                                              : NULL;
}

static bool
exists_here(const struct language *language, const struct extension_row *extension)
{
    return !obstacle_to(language, extension);
}

static void
add_features_of(struct language *language, enum extension extension)
{
    uint8_t availability = language->extensions[extension];
    for (const uint16_t *feature = features_of(&extensions[extension]); availability && *feature;
         feature++) {
        if (!language_is_foreign(language, *feature))
            language->features[*feature] = MAX(language->features[*feature], availability);
    }
}

/* By way of a copy, or else the C compiler must read the version anew after each byte. */
static void
set_features_of_version(struct language *language)
{
    uint8_t own[FEATURE_COUNT] = {UNAVAILABLE};
    for (unsigned feature = 0; feature < FIRST_EXTENSION_FEATURE; feature++)
        own[feature] = version_has(language, feature) ? AVAILABLE : UNAVAILABLE;
    memcpy(language->features, own, sizeof own);
}

static void
update_features(struct language *language)
{
    set_features_of_version(language);
    for (enum extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        if (language->extensions[extension])
            add_features_of(language, extension);
    }
}

bool
language_version_exists(unsigned version, bool is_es)
{
    if (is_es)
        return version == 100 || version == 300 || version == 310 || version == 320;
    return version % 10 == 0 && ((version >= 110 && version <= 150) || version == 330 ||
                                 (version >= 400 && version <= 460));
}

void
language_set_version(struct language *language, unsigned version, bool is_es)
{
    language->version = version;
    language->is_es = is_es;
    /* 1.40 has no profiles: it has the old features if the driver says that it has them. */
    if (version == 140 && language->is_gl && language->driver)
        language->is_compatibility = language->driver->has[EXTENSION_ARB_compatibility];
    language->is_compatibility |= version == 140 && language->is_linted;
    set_features_of_version(language);
    /* Drivers have always had this one on, and shaders rely on that. */
    language_set_extension(language, EXTENSION_ARB_texture_rectangle, AVAILABLE);
}

const char *
language_extension_name(size_t index)
{
    return index < EXTENSION_COUNT ? name_of(&extensions[index]) : NULL;
}

bool
language_needs_extension(enum feature feature)
{
    return (unsigned)feature >= FIRST_EXTENSION_FEATURE;
}

static const struct extension_row *
extension_named(const char *name)
{
    size_t size = strlen(name) + 1;
    for (const struct extension_row *row = extensions; row < extensions + EXTENSION_COUNT; row++) {
        if (row->name_size == size && memcmp(name_of(row), name, size) == 0)
            return row;
    }
    return NULL;
}

enum extension
language_find_extension(const struct language *language, const char *name)
{
    const struct extension_row *row = extension_named(name);
    return row && exists_here(language, row) ? (enum extension)(row - extensions)
                                             : EXTENSION_UNKNOWN;
}

bool
language_driver_offers(const struct language *language, const char *name)
{
    const struct extension_row *row = extension_named(name);
    return row && (!language->driver || language->driver->has[row - extensions]);
}

bool
language_passes_over(const struct language *language, const char *name)
{
    return language_is_as_in_glslc(language) && language_driver_offers(language, name) &&
           !(language->is_gl && extension_named(name)->profiles & FOR_VULKAN);
}

const char *
language_obstacle_to(const struct language *language, const char *name)
{
    const struct extension_row *row = extension_named(name);
    return row ? obstacle_to(language, row) : "";
}

void
language_set_extension(struct language *language, enum extension extension,
                       enum availability availability)
{
    if (!exists_here(language, &extensions[extension]))
        return;
    bool takes_away = availability < language->extensions[extension];
    language->extensions[extension] = availability;
    if (takes_away)
        update_features(language);
    else
        add_features_of(language, extension);
}

static bool
brings(const struct extension_row *row, enum feature feature)
{
    const uint16_t *own = features_of(row);
    while (*own && *own != feature)
        own++;
    return *own;
}

static bool
brings_only(const struct extension_row *row, enum feature feature)
{
    return features_of(row)[0] == feature &&
           (features_of(row)[1] == FEATURE_NONE || features_of(row)[1] == FEATURE_INT64_FUNCTIONS);
}

static bool
has_own_extension(const struct language *language, enum feature feature)
{
    bool has = false;
    for (const struct extension_row *row = extensions; row < extensions + EXTENSION_COUNT; row++)
        has |= exists_here(language, row) && brings_only(row, feature);
    return has;
}

struct ways {
    struct text text;
    VECTOR(const char *) extensions; /* those that the text names */
};

/* Lists the version and the extensions that have the feature, or else only those that warn. */
static void
list_ways(const struct language *language, enum feature feature, bool only_warning,
          struct ways *ways)
{
    unsigned version = first_version(language, feature);
    bool has_own = has_own_extension(language, feature); /* then the bundles go unsaid */
    if (version != NEVER && version > language->version && !only_warning)
        text_format(&ways->text, "#version %u%s", version, language->is_es ? " es" : "");
    for (enum extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        const struct extension_row *row = &extensions[extension];
        bool is_worth_naming = only_warning ? language->extensions[extension] != UNAVAILABLE
                                            : !has_own || brings_only(row, feature);
        if (!is_worth_naming || !exists_here(language, row) || !brings(row, feature))
            continue;
        text_format(&ways->text, "%sthe extension %s", ways->text.bytes.count ? " or " : "",
                    name_of(row));
        VECTOR_PUSH(ways->text.arena, &ways->extensions, name_of(row));
    }
}

static void
report_ways(const struct language *language, source_place place, const char *what,
            struct ways *ways)
{
    report_error(language->diagnostics,
                 ways->extensions.count ? CODE_MISSING_EXTENSION : CODE_NEEDS_VERSION, place,
                 "%s needs %s", what, text_string(&ways->text));
    for (uint32_t i = 0; i < ways->extensions.count; i++)
        diagnostics_offer_extension(language->diagnostics, language->version_end,
                                    ways->extensions.items[i]);
}

static const char *
withheld_extension(const struct language *language, enum feature feature)
{
    for (const struct extension_row *row = extensions; row < extensions + EXTENSION_COUNT; row++) {
        if (obstacle_to(language, row) == by_the_driver && brings(row, feature))
            return name_of(row);
    }
    return NULL;
}

/* Whether every extension that brings it is FOR_VULKAN, or FOR_SPIRV, as asked. */
static bool
is_only_for(unsigned kind, enum feature feature)
{
    bool found = false;
    for (const struct extension_row *row = extensions; row < extensions + EXTENSION_COUNT; row++) {
        if (brings(row, feature) && !(row->profiles & kind))
            return false;
        found |= brings(row, feature);
    }
    return found;
}

static bool
is_only_for_glslc(const struct language *language, enum feature feature)
{
    return !language_is_for_glslc(language) && !(features[feature].foreign_to & GL_SPIRV_SOURCE) &&
           (features[feature].foreign_to & GL_SOURCE || is_only_for(FOR_SPIRV, feature));
}

void
language_lend(struct language *language, enum feature feature)
{
    bool has_own = has_own_extension(language, feature);
    for (enum extension extension = 0;
         extension < EXTENSION_COUNT && !language_has(language, feature); extension++) {
        if ((has_own ? brings_only : brings)(&extensions[extension], feature))
            language_set_extension(language, extension, AVAILABLE_WITH_WARNING);
    }
}

void
language_explain_need(const struct language *language, enum feature feature, source_place place,
                      const char *format, ...)
{
    struct diagnostics *diagnostics = language->diagnostics;
    struct text subject = {.arena = diagnostics->arena};
    struct ways ways = {.text.arena = diagnostics->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&subject, format, arguments);
    va_end(arguments);
    const char *what = text_string(&subject);

    list_ways(language, feature, language_has(language, feature), &ways);
    if (language_has(language, feature))
        report_warning(diagnostics, CODE_EXTENSION_USED, place, "%s uses %s", what,
                       text_string(&ways.text));
    else if (is_only_for_glslc(language, feature))
        report_error(diagnostics, CODE_WRONG_DIALECT, place,
                     "%s is only a part of GLSL for Vulkan, or for --target-env=opengl with no "
                     "--source=",
                     what);
    else if (language_is_foreign(language, feature) && language->is_gl)
        report_error(diagnostics, CODE_WRONG_DIALECT, place, "%s is only a part of GLSL for Vulkan",
                     what);
    else if (language_is_foreign(language, feature))
        report_error(
            diagnostics, CODE_WRONG_DIALECT, place, "%s is not a part of GLSL for Vulkan; give %s",
            what, language_flag_for_gl(language, !(features[feature].foreign_to & RELAXED_SOURCE)));
    else if (removing_version(language, feature))
        report_error(diagnostics, CODE_REMOVED_FEATURE, place, "%s was removed in #version %u%s",
                     what, removing_version(language, feature),
                     language->is_es ? " es" : ", but for the compatibility profile");
    else if (ways.text.bytes.count > 0)
        report_ways(language, place, what, &ways);
    else if (language->is_gl && is_only_for(FOR_VULKAN | FOR_SPIRV, feature))
        report_error(diagnostics, CODE_WRONG_DIALECT, place, "%s is only a part of GLSL for Vulkan",
                     what);
    else if (withheld_extension(language, feature))
        report_error(diagnostics, CODE_UNSUPPORTED_EXTENSION, place,
                     "%s needs the extension %s, which the driver lacks", what,
                     withheld_extension(language, feature));
    else
        report_error(diagnostics, CODE_WRONG_DIALECT, place, "%s is not a part of %s", what,
                     language->is_es ? "GLSL ES" : "desktop GLSL");
}

glir_stage
language_stage_of_file(const char *name)
{
    size_t length = strlen(name), glsl = strlen(".glsl");
    if (length >= glsl && string_equals(name + length - glsl, ".glsl"))
        length -= glsl;
    for (glir_stage stage = ir_stage_after(GLIR_STAGE_AUTO); stage; stage = ir_stage_after(stage)) {
        size_t own = strlen(ir_stage_ending(stage));
        if (length > own && name[length - own - 1] == '.' &&
            memcmp(name + length - own, ir_stage_ending(stage), own) == 0)
            return stage;
    }
    return GLIR_STAGE_AUTO;
}
