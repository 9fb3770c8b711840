/*
 * The directives (GLSL 4.60, 3.3), but for those about macros and conditions. #version and
 * #extension change the language at once, since the keywords and the predefined macros depend on
 * it.
 */
#include "glsl/pp/literal.h"
#include "glsl/pp/preprocessor.h"
#include "util/suggest.h"

void
pp_skip_line(struct preprocessor *pp)
{
    /* Whatever is still being expanded came from this line. */
    for (; pp->expansions.count > 0; pp->expansions.count--) {
        if (VECTOR_LAST(&pp->expansions).macro)
            VECTOR_LAST(&pp->expansions).macro->is_expanding = false;
    }
    if (pp->file->scanner.is_in_directive)
        scanner_pass_line(&pp->file->scanner);
    for (struct token token; pp->file->scanner.is_in_directive;)
        pp_scan(pp, &token);
}

void
pp_end_line(struct preprocessor *pp, const struct token *directive)
{
    struct token token;
    pp_scan(pp, &token);
    /* GLSL ES 3.00, 3.5: directives are those of C++. Desktop shaders in use have such text. */
    bool is_strict = language_is_strict_es(&pp->language) || pp->language.is_linted;
    if (token.kind != TOKEN_NEWLINE && is_strict && !pp->job->relaxes_errors)
        report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, token.place,
                     "expected the end of the line after #%s, not %s", directive->atom->text,
                     pp_describe(pp, &token));
    else if (token.kind != TOKEN_NEWLINE)
        report_warning(pp->diagnostics, CODE_INVALID_DIRECTIVE, token.place,
                       "the rest of this line after #%s is ignored", directive->atom->text);
    pp_skip_line(pp);
}

/* The rest of the line as it stands, with its TOKEN_NEWLINE. */
static struct tokens
take_line(struct preprocessor *pp)
{
    struct tokens line = {0};
    do {
        struct token token;
        pp_scan(pp, &token);
        VECTOR_PUSH(pp->arena, &line, token);
    } while (VECTOR_LAST(&line).kind != TOKEN_NEWLINE);
    return line;
}

/* The same for a directive that preprocessed text has to keep. */
static struct tokens
take_kept_line(struct preprocessor *pp, const struct token *directive)
{
    struct tokens line = take_line(pp);
    if (pp->printer)
        pp_print_directive(pp, directive, &line);
    return line;
}

static bool
is_word(const struct token *token, const char *word)
{
    return token->kind == TOKEN_NAME && atom_is(token->atom, word);
}

static void
expected(struct preprocessor *pp, const struct token *token, const char *what)
{
    report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, token->place, "expected %s, not %s", what,
                 pp_describe(pp, token));
}

/* ---- #version */

static void
set_version(struct preprocessor *pp, unsigned version, bool is_es, source_place place)
{
    language_set_version(&pp->language, version, is_es);
    if (pp->printer || pp->job->is_gl || language_since(&pp->language, 140, 310))
        return;
    report_error(pp->diagnostics, CODE_INVALID_VERSION, place,
                 "GLSL for Vulkan needs #version 140 or 310 es at least; %s takes older ones",
                 language_flag_for_gl(&pp->language, false));
    /* What follows is what would still be wrong once that is mended. */
    language_set_version(&pp->language, is_es ? 310 : 140, is_es);
}

/* For a tool that reads on. The newest has the most. */
RARE static void
guess_version(struct preprocessor *pp, bool is_es)
{
    language_set_version(&pp->language, is_es ? 320 : 460, is_es);
}

void
pp_settle_version(struct preprocessor *pp, source_place place)
{
    enum { DEFAULT_VERSION = 110 };
    const struct glsl_job *job = pp->job;
    if (pp->language.version)
        return;
    if (!job->forced_version && job->default_version < 140 && !pp->printer && !job->is_gl) {
        report_last(
            pp->diagnostics, CODE_INVALID_VERSION, place,
            "the shader must start with a #version, such as #version 450; %s takes one without",
            language_flag_for_gl(&pp->language, false));
        guess_version(pp, false);
        return;
    }
    pp->language.is_compatibility |= job->is_forced_compatibility;
    unsigned version = job->default_version ? job->default_version : DEFAULT_VERSION;
    if (job->forced_version)
        set_version(pp, job->forced_version, job->is_forced_es, place);
    else
        set_version(pp, version, language_version_exists(version, true), place);
}

/* Returns whether it is `es`. */
static bool
check_profile(struct preprocessor *pp, const struct token *profile, uint64_t version)
{
    if (profile->kind == TOKEN_NEWLINE)
        return version == 100;
    bool is_es = is_word(profile, "es");
    if (!is_es && !is_word(profile, "core") && !is_word(profile, "compatibility"))
        expected(pp, profile, "'core', 'compatibility' or 'es'");
    else if (version < 150)
        report_error(pp->diagnostics, CODE_INVALID_VERSION, profile->place,
                     "a version before 150 has no profile");
    else if (is_word(profile, "compatibility") && !pp->printer && !pp->job->is_gl)
        report_error(pp->diagnostics, CODE_INVALID_VERSION, profile->place,
                     "GLSL for Vulkan has no compatibility profile; give %s",
                     language_flag_for_gl(&pp->language, false));
    else if (profile[1].kind != TOKEN_NEWLINE)
        expected(pp, &profile[1], "the end of the line");
    pp->language.is_compatibility = is_word(profile, "compatibility") && pp->job->is_gl;
    return is_es;
}

static void
handle_version(struct preprocessor *pp, const struct token *directive)
{
    const struct glsl_job *job = pp->job;
    struct tokens line = take_kept_line(pp, directive);
    const struct token *number = line.items;
    if (pp->language.version) {
        report_error(pp->diagnostics, CODE_INVALID_VERSION, directive->place,
                     "#version must come before everything but comments");
        return;
    }
    pp->language.version_end = VECTOR_LAST(&line).place;
    struct literal literal = literal_read(number->kind == TOKEN_NUMBER ? number->atom->text : "");
    if (literal.fault || literal.base != IR_BASE_INT || literal.value.u > UINT16_MAX) {
        report_last(pp->diagnostics, CODE_INVALID_VERSION, number->place,
                    "expected a version such as 450, not %s", pp_describe(pp, number));
        guess_version(pp, false);
        return;
    }
    unsigned version = (unsigned)literal.value.u;
    bool is_es = check_profile(pp, number + 1, version);
    /* GLSL ES 3.00, 3.4: the number is spelt as __VERSION__ is. */
    if (is_es && job->is_gl && version > 0 && number->atom->text[0] == '0')
        expected(pp, number, "a decimal number");
    /* The same section. Drivers let it pass, but WebGL does not. */
    if (is_es && version >= 300 && pp->language.is_linted && !job->forced_version &&
        job->file->text[strspn(job->file->text, " \t")] != '#')
        report_error(pp->diagnostics, CODE_INVALID_VERSION, directive->place,
                     "in GLSL ES, #version must be on the first line, before any comment");
    if (job->forced_version) {
        if (version != job->forced_version || is_es != job->is_forced_es)
            report_warning(pp->diagnostics, CODE_NO_EFFECT, number->place,
                           "compiling as version %u%s instead, as was asked", job->forced_version,
                           job->is_forced_es ? " es" : "");
        pp_settle_version(pp, number->place);
        return;
    }
    if (language_version_exists(version, is_es)) {
        set_version(pp, version, is_es, number->place);
        return;
    }
    report_last(pp->diagnostics, CODE_INVALID_VERSION, number->place, "there is no #version %u%s%s",
                version, is_es ? " es" : "",
                !language_version_exists(version, !is_es) ? ""
                : is_es                                   ? "; leave 'es' out"
                                                          : " without 'es' after it");
    guess_version(pp, is_es);
}

/* ---- #extension NAME : BEHAVIOUR */

/* Builds probe for an extension by looking for glslc's words, so these are the same. */
static void
report_unsupported(struct preprocessor *pp, const struct token *name, bool is_required,
                   bool is_disabled)
{
    const char *text = name->atom->text, *obstacle = language_obstacle_to(&pp->language, text);
    if (pp->printer)
        return;
    bool is_harmless = is_disabled ? language_is_as_in_glslc(&pp->language)
                                   : language_passes_over(&pp->language, text);
    (is_harmless   ? report_pedantic
     : is_required ? report_error
                   : report_warning)(pp->diagnostics, CODE_UNSUPPORTED_EXTENSION, name->place,
                                     "extension not supported: %s%s", text, obstacle);
}

static void
apply_extension(struct preprocessor *pp, const struct token *name, enum availability availability,
                bool is_required)
{
    enum extension extension = language_find_extension(&pp->language, name->atom->text);
    if (extension != EXTENSION_UNKNOWN) {
        language_set_extension(&pp->language, extension, availability);
    } else if (!is_word(name, "all")) {
        report_unsupported(pp, name, is_required, availability == UNAVAILABLE);
    } else if (availability == AVAILABLE) {
        report_error(pp->diagnostics, CODE_INVALID_DIRECTIVE, name->place,
                     "'all' only goes with 'warn' or 'disable'");
    } else {
        for (extension = 0; extension < EXTENSION_COUNT; extension++)
            language_set_extension(&pp->language, extension, availability);
    }
}

static void
handle_extension(struct preprocessor *pp, const struct token *directive)
{
    static const char behaviours[][8] = {"disable", "warn", "enable", "require"};
    const struct token *name = take_kept_line(pp, directive).items;
    if (name->kind != TOKEN_NAME || name[1].kind != TOKEN_COLON) {
        expected(pp, name + (name->kind == TOKEN_NAME),
                 name->kind == TOKEN_NAME ? "':'" : "the name of an extension");
        return;
    }
    /* Desktop GLSL has the same rule, but drivers must let it pass, since games break it. */
    if (pp->language.is_gl && pp->has_given_token)
        (language_is_as_in_glslc(&pp->language) ? report_pedantic
         : pp->language.is_es                   ? report_error
                              : report_warning)(pp->diagnostics, CODE_INVALID_DIRECTIVE,
                                                directive->place,
                                                "#extension must come before all declarations");

    unsigned behaviour = 0;
    while (behaviour < COUNT_OF(behaviours) && !is_word(&name[2], behaviours[behaviour]))
        behaviour++;
    if (behaviour == COUNT_OF(behaviours))
        expected(pp, &name[2], "'require', 'enable', 'warn' or 'disable'");
    else if (name[3].kind != TOKEN_NEWLINE)
        expected(pp, &name[3], "the end of the line");
    else
        apply_extension(pp, name, MIN(behaviour, (unsigned)AVAILABLE), behaviour > AVAILABLE);
}

/* ---- #pragma, #error and #line */

/* The word in `name ( word )`, or NULL. */
static const struct token *
pragma_argument(const struct token *line, const char *name)
{
    bool fits = is_word(line, name) && line[1].kind == TOKEN_LEFT_PAREN &&
                line[2].kind == TOKEN_NAME && line[3].kind == TOKEN_RIGHT_PAREN;
    return fits ? &line[2] : NULL;
}

static void
set_stage(struct preprocessor *pp, const struct token *word)
{
    glir_stage stage = ir_stage_named(word->atom->text);
    if (stage == GLIR_STAGE_AUTO)
        report_fatal(pp->diagnostics, CODE_UNKNOWN_STAGE, word->place,
                     "'%s' is not a stage; there are %s", word->atom->text,
                     ir_list_stages(pp->arena, IN_ALL, ir_stage_name, "", " and "));
    if (pp->job->stage != GLIR_STAGE_AUTO || stage == pp->language.stage)
        return;
    if (pp->language.stage != GLIR_STAGE_AUTO)
        report_fatal(pp->diagnostics, CODE_INVALID_DIRECTIVE, word->place,
                     pp->has_given_token ? "this pragma must come before all declarations"
                                         : "another pragma has named another stage");
    if (pp->has_guessed_stage && stage != pp->language.stage_by_default) {
        *pp->job->late_stage = stage;
        diagnostics_give_up(pp->diagnostics);
    }
    pp->language.stage = stage;
}

static void
handle_pragma(struct preprocessor *pp, const struct token *directive)
{
    const struct token *line = take_kept_line(pp, directive).items;
    const struct token *stage = pragma_argument(line, "shader_stage");
    const struct token *invariant =
        is_word(line, "STDGL") ? pragma_argument(line + 1, "invariant") : NULL;
    if (stage && !(pp->job->is_as_glslang && pp->job->stage))
        set_stage(pp, stage);
    if (invariant && is_word(invariant, "all") && language_has(&pp->language, FEATURE_INVARIANT))
        pp->language.all_invariant = invariant->place;
    /* GLSL ES 3.00, 3.5: these two "must not generate an error". */
    if (!language_is_as_in_glslc(&pp->language) && pp->open_braces > 0 &&
        (pragma_argument(line, "debug") || pragma_argument(line, "optimize")))
        (language_since(&pp->language, UINT16_MAX, 300) ? report_warning : report_error)(
            pp->diagnostics, CODE_INVALID_DIRECTIVE, line->place,
            "this pragma can only stand outside functions");
    pp->language.uses_vulkan_memory_model |= is_word(line, "use_vulkan_memory_model");
    pp->language.uses_storage_buffers |= is_word(line, "use_storage_buffer");
    pp->language.replicates |= is_word(line, "use_replicated_composites");
    pp->language.indexes_widely |= is_word(line, "shader_64bit_indexing");
    pp->language.promotes_indices |=
        is_word(line, "promote_uint32_indices") && language_is_for_glslc(&pp->language);
    if (is_word(line, "once"))
        map_at(&pp->included_once, atom_of(&pp->atoms, pp->file->source->name), 0)->number = true;
}

static void
handle_error(struct preprocessor *pp, const struct token *directive)
{
    struct text message = {.arena = pp->arena};
    for (const struct token *token = take_line(pp).items; token->kind != TOKEN_NEWLINE; token++)
        text_format(&message, "%s%s", token->flags & TOKEN_AFTER_SPACE ? " " : "",
                    token_spelling(token));
    report_error(pp->diagnostics, CODE_ERROR_DIRECTIVE, directive->place, "#error%s",
                 text_string(&message));
}

static const char *
unquoted(struct preprocessor *pp, const struct token *string)
{
    return arena_string(pp->arena, string->atom->text + 1, string->atom->length - 2);
}

static bool
take_line_number(struct preprocessor *pp, struct token *token, uint32_t *number)
{
    source_place place = token->place;
    int64_t value;
    if (!pp_evaluate(pp, token, &value))
        return false;
    *number = (uint32_t)value;
    if (value < 0 || value > INT32_MAX)
        report_error(pp->diagnostics, CODE_OUT_OF_RANGE, place, "this number is out of range");
    return value >= 0 && value <= INT32_MAX;
}

/* #line LINE [NUMBER | "NAME"] */
static void
handle_line(struct preprocessor *pp, const struct token *directive)
{
    struct source_location here = sources_locate(pp->diagnostics->sources, directive->place);
    struct source_mark mark = {.name = here.name, .number = here.number};
    struct token token;
    pp_next_expanded(pp, &token);
    if (!take_line_number(pp, &token, &mark.line))
        return;
    if (token.kind == TOKEN_STRING) {
        if (pp->language.is_gl && !pp->language.is_gl_spirv && !pp->printer)
            (void)LANGUAGE_REQUIRE(&pp->language, FEATURE_LINE_NAMES, token.place,
                                   "a file's name in #line");
        mark.name = unquoted(pp, &token);
        pp_next_expanded(pp, &token);
    } else if (token.kind != TOKEN_NEWLINE && !take_line_number(pp, &token, &mark.number)) {
        return;
    }
    if (token.kind != TOKEN_NEWLINE) {
        expected(pp, &token, "the end of the line");
        return;
    }
    /* Before 3.30 the number is that of the directive's own line. */
    mark.line += !language_since(&pp->language, 330, 100);
    sources_mark_line(pp->diagnostics->sources, token.place, mark);
    pp->line_directives++;
}

/* ---- #include */

static void
include(struct preprocessor *pp, const struct token *header)
{
    const struct glsl_job *job = pp->job;
    const char *name = unquoted(pp, header);
    if (pp->file->depth == BUDGET(pp->diagnostics, INCLUDE_DEPTH))
        report_over_budget(pp->diagnostics, header->place, GLIR_BUDGET_INCLUDE_DEPTH);
    if (++pp->include_count > BUDGET(pp->diagnostics, INCLUDES))
        report_over_budget(pp->diagnostics, header->place, GLIR_BUDGET_INCLUDES);

    struct glsl_included file =
        job->include(job->user, name, pp->file->source->name, header->atom->text[0] == '<');
    if (!file.text) {
        report_last(pp->diagnostics, CODE_INCLUDE_FAILED, header->place, "cannot include '%s': %s",
                    name, file.reason ? file.reason : "there is no such file");
        return;
    }
    const struct atom *path = atom_of(&pp->atoms, file.path);
    OBSERVE(pp, include, header->place, path);
    if (map_get(&pp->included_once, path, 0).number)
        return;
    struct source_file *source =
        sources_add_copy(pp->diagnostics->sources, path->text, file.text, file.size);
    if (!source)
        report_over_budget(pp->diagnostics, header->place, GLIR_BUDGET_SOURCE_BYTES);
    source->included_at = header->place;
    pp_open_file(pp, source);
}

static void
handle_include(struct preprocessor *pp, const struct token *directive)
{
    struct token header;
    scanner_scan_header(&pp->file->scanner);
    pp_next_expanded(pp, &header);
    if (header.kind != TOKEN_STRING) {
        expected(pp, &header, "\"file\" or <file>");
        return;
    }
    if (pp->file->scanner.is_in_directive)
        pp_end_line(pp, directive);
    pp_skip_line(pp);
    if (pp->job->is_as_glslang && !language_has(&pp->language, FEATURE_LINE_NAMES)) {
        const char *extension = "GL_GOOGLE_include_directive";
        (pp->job->relaxes_errors ? report_warning : report_error)(
            pp->diagnostics, CODE_MISSING_EXTENSION, directive->place,
            "#include needs the extension %s", extension);
        diagnostics_offer_extension(pp->diagnostics, pp->language.version_end, extension);
    }
    include(pp, &header);
}

static const struct {
    const char *name;
    void (*handle)(struct preprocessor *pp, const struct token *directive);
} directives[] = {
    {"define", pp_define},
    {"undef", pp_undefine},
    {"version", handle_version},
    {"extension", handle_extension},
    {"pragma", handle_pragma},
    {"include", handle_include},
    {"line", handle_line},
    {"error", handle_error},
    /* Only for suggestions: pp_conditional() has taken these. */
    {"ifdef", NULL},
    {"ifndef", NULL},
    {"elif", NULL},
    {"else", NULL},
    {"endif", NULL},
};

static void
dispatch(struct preprocessor *pp, const struct token *directive)
{
    struct suggestion suggestion = {.misspelt = token_spelling(directive)};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (is_word(directive, directives[i].name) && directives[i].handle) {
            directives[i].handle(pp, directive);
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        suggestion_offer(&suggestion, directives[i].name);
    report_error(pp->diagnostics, CODE_UNKNOWN_DIRECTIVE, directive->place,
                 "%s is not a directive%s", pp_describe(pp, directive),
                 suggestion_text(&suggestion, pp->arena));
    diagnostics_respell(pp->diagnostics, suggestion.misspelt, suggestion.best);
}

void
pp_directive(struct preprocessor *pp)
{
    struct token directive;
    pp->file->scanner.is_in_directive = true;
    pp_scan(pp, &directive);
    if (!is_word(&directive, "version"))
        pp_settle_version(pp, directive.place);
    if (directive.kind != TOKEN_NEWLINE && !pp_conditional(pp, &directive))
        dispatch(pp, &directive);
    pp_skip_line(pp);
}
