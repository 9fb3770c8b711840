/* Running the compiler, and finding the way from its ranges back to the editor's files. */
#include "analysis.h"

#include "cli/files.h"
#include "cli/includes.h"
#include "paths.h"

/* ---- Texts */

static bool
read_identified(const struct server *server, const char *identity, struct buffer *text)
{
    const struct document *open = document_with_identity(server, identity);
    if (!open)
        return read_text(identity, text);
    /* To an editor that sends a byte order mark, that takes a column. */
    size_t mark = length_of_mark(open->text.bytes);
    buffer_append(text, " ", mark > 0);
    buffer_append(text, open->text.bytes + mark, open->text.size - mark);
    return true;
}

bool
read_source(const struct server *server, const char *path, struct buffer *text)
{
    char *identity = identity_of(path);
    bool is_read = read_identified(server, identity, text);
    free(identity);
    return is_read;
}

bool
has_version(const struct buffer *text)
{
    for (const char *sign = text->bytes; sign && (sign = strchr(sign, '#')); sign++) {
        const char *start = sign;
        while (start > text->bytes && strchr(" \t", start[-1]))
            start--;
        if ((start == text->bytes || strchr("\r\n", start[-1])) &&
            strncmp(sign + 1 + strspn(sign + 1, " \t"), "version", strlen("version")) == 0)
            return true;
    }
    return false;
}

static const struct source *
source_named(const struct analysis *analysis, const char *name)
{
    for (size_t i = 0; name && i < analysis->sources.count; i++) {
        if (strcmp(analysis->sources.items[i].name, name) == 0)
            return &analysis->sources.items[i];
    }
    return NULL;
}

/* As read_file(). */
static bool
add_source(struct analysis *analysis, const char *name)
{
    struct source source = {.identity = identity_of(name)};
    if (!read_identified(analysis->server, source.identity, &source.text)) {
        int error = errno;
        PUSH(&analysis->missing, source.identity);
        buffer_free(&source.text);
        errno = error;
        return false;
    }
    if (analysis->edit)
        analysis->edit(analysis->user, source.identity, &source.text);
    source.name = copy_of(name, strlen(name));
    PUSH(&analysis->sources, source);
    return true;
}

static bool
read_include(void *user, const char *path, struct buffer *contents)
{
    struct analysis *analysis = user;
    if (!source_named(analysis, path) && !add_source(analysis, path))
        return false;
    const struct buffer *text = &source_named(analysis, path)->text;
    buffer_append(contents, text->bytes, text->size);
    return true;
}

/* ---- Running */

/* For a file that no compiler would take as it is, a guess is of more use than that error alone. */
static glir_stage
guess_stage(const struct buffer *text)
{
    static const struct {
        const char *word;
        glir_stage stage;
    } signs[] = {
        {"gl_Frag", GLIR_STAGE_FRAGMENT},
        {"EmitVertex", GLIR_STAGE_GEOMETRY},
        {"gl_TessCoord", GLIR_STAGE_TESS_EVALUATION},
        {"gl_TessLevel", GLIR_STAGE_TESS_CONTROL},
        {"SetMeshOutputs", GLIR_STAGE_MESH},
        {"EmitMeshTasks", GLIR_STAGE_TASK},
        {"gl_Position", GLIR_STAGE_VERTEX},
        {"local_size_", GLIR_STAGE_COMPUTE},
        {"gl_GlobalInvocation", GLIR_STAGE_COMPUTE},
        {"gl_LocalInvocation", GLIR_STAGE_COMPUTE},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(text->bytes, signs[i].word))
            return signs[i].stage;
    }
    return GLIR_STAGE_FRAGMENT;
}

/* What has neither a stage nor a #version is a header, which needs no main() either. */
static void
fill_in_what_is_missing(struct analysis *analysis, const struct buffer *text)
{
    enum { NEWEST_VERSION = 460 };
    const struct unit *unit = analysis->unit;
    const int *options = unit->arguments.options;
    bool lacks_stage =
        !unit->stage && !stage_of_path(unit->path) && !strstr(text->bytes, "shader_stage");
    bool is_header = lacks_stage && !has_version(text);
    analysis->guessed_stage = lacks_stage ? guess_stage(text) : GLIR_STAGE_AUTO;
    glir_set_option(unit->context, GLIR_OPTION_DEFAULT_STAGE, (int)analysis->guessed_stage);
    glir_set_option(unit->context, GLIR_OPTION_DEFAULT_VERSION,
                    is_header ? NEWEST_VERSION : options[GLIR_OPTION_DEFAULT_VERSION]);
    glir_set_option(unit->context, GLIR_OPTION_OUTPUT,
                    is_header ? GLIR_OUTPUT_NONE : options[GLIR_OPTION_OUTPUT]);
}

/* With a cursor, it completes. If the unit's file has gone, the result is NULL, which is empty. */
static struct analysis *
run(struct analysis wanted, const glir_range *cursor)
{
    struct analysis *analysis = checked(malloc(sizeof *analysis));
    *analysis = wanted;
    const struct unit *unit = analysis->unit;
    if (!add_source(analysis, unit->path))
        return analysis;
    const struct buffer text = analysis->sources.items[0].text;
    fill_in_what_is_missing(analysis, &text);

    struct include_search search = {&unit->arguments, read_include, .user = analysis};
    glir_set_include_callback(unit->context, include_file, &search);
    analysis->result =
        cursor ? glir_complete(unit->context, unit->stage, unit->path, text.bytes, text.size,
                               cursor->file, cursor->start)
               : glir_analyze(unit->context, unit->stage, unit->path, text.bytes, text.size);
    buffer_free(&search.includers);
    return analysis;
}

struct analysis *
analyze(const struct server *server, const struct unit *unit)
{
    return analyze_edited(server, unit, NULL, NULL);
}

struct analysis *
analyze_edited(const struct server *server, const struct unit *unit,
               void (*edit)(void *user, const char *identity, struct buffer *text), void *user)
{
    return run((struct analysis){server, unit, .edit = edit, .user = user}, NULL);
}

struct analysis *
analyze_up_to(const struct server *server, const struct document *document, glir_position position)
{
    const struct source *source = source_with_identity(document->analysis, document->identity);
    glir_range cursor = {source ? source->name : document->path, .start = position};
    return run((struct analysis){server, .unit = document->unit}, &cursor);
}

void
free_analysis(struct analysis *analysis)
{
    if (!analysis)
        return;
    for (size_t i = 0; i < analysis->sources.count; i++) {
        free(analysis->sources.items[i].name);
        free(analysis->sources.items[i].identity);
        buffer_free(&analysis->sources.items[i].text);
    }
    for (size_t i = 0; i < analysis->missing.count; i++)
        free(analysis->missing.items[i]);
    free(analysis->sources.items);
    free(analysis->missing.items);
    glir_result_destroy(analysis->result);
    free(analysis);
}

/* ---- Ranges */

const struct source *
source_with_identity(const struct analysis *analysis, const char *identity)
{
    for (size_t i = 0; i < analysis->sources.count; i++) {
        if (system_compare_names(analysis->sources.items[i].identity, identity) == 0)
            return &analysis->sources.items[i];
    }
    return NULL;
}

bool
depends_on(const struct analysis *analysis, const char *identity)
{
    bool depends = source_with_identity(analysis, identity);
    for (size_t i = 0; !depends && i < analysis->missing.count; i++)
        depends = system_compare_names(analysis->missing.items[i], identity) == 0;
    return depends;
}

const struct source *
source_of(const struct analysis *analysis, const glir_range *range)
{
    return source_named(analysis, range->file);
}

bool
is_in_document(const struct document *document, const glir_range *range)
{
    const struct source *source = source_of(document->analysis, range);
    return source && system_compare_names(source->identity, document->identity) == 0;
}

const glir_occurrence *
occurrence_at(const struct document *document, glir_position position, size_t *index)
{
    const glir_occurrence *occurrence;
    for (size_t i = 0; (occurrence = glir_result_occurrence(document->analysis->result, i)); i++) {
        if (range_holds(&occurrence->range, position) && !occurrence->is_pasted &&
            is_in_document(document, &occurrence->range)) {
            *index = i;
            return occurrence;
        }
    }
    return NULL;
}

json_t *
json_uri(const struct server *server, const char *identity)
{
    const struct document *open = document_with_identity(server, identity);
    char *made = open ? NULL : uri_of_path(identity);
    json_t *uri = json_string(open ? open->uri : made);
    free(made);
    return uri;
}

json_t *
json_location(const struct analysis *analysis, const glir_range *range)
{
    const struct source *source = source_of(analysis, range);
    return source ? json_pack("{soso}", "uri", json_uri(analysis->server, source->identity),
                              "range", json_range(range))
                  : NULL;
}
