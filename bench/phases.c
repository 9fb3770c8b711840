/* Times each phase of the compiler in process. Takes shaders that are known to compile. */
#include "api/context.h"
#include "glsl/pp/preprocessor.h"
#include "link/link.h"
#include "measure.h"
#include "spirv/spirv.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 25 };

enum phase {
    SCAN,
    PREPROCESS,
    FRONT_END,
    PASSES,
    FINAL_VISITOR,
    ENCODE,
    WHOLE,
    IN_NEW_CONTEXT,
    PHASE_COUNT
};

struct shader {
    const char *path;
    char *text;
    size_t size, tokens;
    double best[PHASE_COUNT];
};

static void
include_beside(void *user UNUSED, glir_include *include, const char *name, const char *includer,
               bool angled UNUSED)
{
    const char *slash = strrchr(includer, '/');
    char path[FILENAME_MAX];
    size_t size;
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - includer) : 0, includer, name);
    char *text = read_file(path, &size);
    if (text)
        glir_include_provide(include, path, text, size);
    free(text);
}

/* Ends the phase that began at `start`, and returns when the next begins. */
static double
lap(struct shader *shader, enum phase phase, double start)
{
    keep_best(&shader->best[phase], wall_time() - start);
    return wall_time();
}

static void
time_from_front_end(struct compilation *compilation, const struct glsl_job *job,
                    struct shader *shader, double start)
{
    ir_shader *ir = glsl_compile(job);
    start = lap(shader, FRONT_END, start);
    link_note_language(&compilation->program, ir);
    link_add_stage(&compilation->program, ir);
    run_passes(compilation);
    start = lap(shader, PASSES, start);
    const ssa_module *module = ssa_build(ir, &(ssa_options){0}, job->diagnostics);
    start = lap(shader, FINAL_VISITOR, start);
    spirv_encode(module, &(struct spirv_options){.version = 10}, job->diagnostics);
    lap(shader, ENCODE, start);
}

static size_t
count_scanned(const struct glsl_job *job)
{
    struct atom_table atoms = atoms_for(job);
    struct scanner scanner = {0};
    size_t size, count = 0;
    char *text = source_join_lines(job->diagnostics->sources, job->file, &size);
    scanner_open(&scanner, &atoms, text, size, job->file->start);
    struct token token;
    for (scanner_next(&scanner, &token); token.kind != TOKEN_END; scanner_next(&scanner, &token))
        count++;
    return count;
}

static size_t
count_preprocessed(const struct glsl_job *job)
{
    struct preprocessor *pp = ARENA_NEW(job->arena, struct preprocessor);
    size_t count = 0;
    struct token token;
    preprocessor_init(pp, job, NULL);
    for (preprocessor_next(pp, &token); token.kind != TOKEN_END; preprocessor_next(pp, &token))
        count++;
    return count;
}

/* The first three phases run interleaved, so each is timed together with those before it. */
static void
time_phase(glir_context *context, struct shader *shader, enum phase phase)
{
    struct compilation compilation;
    compilation_init(&compilation, context, GLIR_STAGE_AUTO, shader->path, shader->text,
                     shader->size);
    struct glsl_job job = compilation_job(&compilation);
    double start = wall_time();
    if (phase == FRONT_END) {
        time_from_front_end(&compilation, &job, shader, start);
    } else {
        shader->tokens = (phase == SCAN ? count_scanned : count_preprocessed)(&job);
        lap(shader, phase, start);
    }
    compilation_release(&compilation);
}

static void
time_whole(glir_context *context, struct shader *shader)
{
    double start = wall_time();
    glir_result *result =
        glir_compile(context, GLIR_STAGE_AUTO, shader->path, shader->text, shader->size);
    bool compiles = glir_result_status(result) == GLIR_STATUS_SUCCESS;
    glir_result_destroy(result);
    lap(shader, WHOLE, start);
    /* Below the public interface, nothing would catch a fatal error. */
    if (!compiles)
        give_up(shader->path, "does not compile");
}

/* No shader comes twice in a row, or the processor would learn its branches by heart. */
static void
time_round(glir_context *context, struct shader *shaders, size_t count)
{
    for (size_t i = 0; i < count; i++)
        time_whole(context, &shaders[i]);
    for (enum phase phase = SCAN; phase <= FRONT_END; phase++) {
        for (size_t i = 0; i < count; i++)
            time_phase(context, &shaders[i], phase);
    }
}

static glir_context *
create_context(void)
{
    glir_context *context = glir_context_create();
    if (!context)
        give_up("a context", "cannot be made");
    glir_set_option(context, GLIR_OPTION_AUTO_LOCATIONS, true);
    glir_set_option(context, GLIR_OPTION_AUTO_BINDINGS, true);
    glir_set_include_callback(context, include_beside, NULL);
    return context;
}

/* With its end, and with the memory that it only takes when it first compiles. */
static void
time_with_own_contexts(struct shader *shaders, size_t count)
{
    for (struct shader *shader = shaders; shader < shaders + count; shader++) {
        double start = wall_time();
        glir_context *context = create_context();
        glir_compile(context, GLIR_STAGE_AUTO, shader->path, shader->text, shader->size);
        glir_context_destroy(context);
        lap(shader, IN_NEW_CONTEXT, start);
    }
}

/* As means for a shader. */
static void
print_figures(const struct shader *shaders, size_t count)
{
    static const char *const names[PHASE_COUNT] = {"scan",   "preprocess",    "parse and check",
                                                   "passes", "final visitor", "encode",
                                                   "whole",  "new context"};
    double means[PHASE_COUNT] = {0}, tokens = 0;
    for (const struct shader *shader = shaders; shader < shaders + count; shader++) {
        tokens += (double)shader->tokens / (double)count;
        for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
            means[phase] += shader->best[phase] / (double)count;
    }
    printf("tokens\t%f\n", tokens);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        bool includes_last = phase == PREPROCESS || phase == FRONT_END || phase == IN_NEW_CONTEXT;
        printf("%s\t%f\n", names[phase], means[phase] - (includes_last ? means[phase - 1] : 0));
    }
}

int
main(int words, char **paths)
{
    size_t count = (size_t)words - 1;
    struct shader *shaders = count ? calloc(count, sizeof *shaders) : NULL;
    if (!shaders)
        give_up(paths[0], "needs shaders");
    for (size_t i = 0; i < count; i++) {
        shaders[i].path = paths[1 + i];
        shaders[i].text = read_file(shaders[i].path, &shaders[i].size);
    }
    glir_context *context = create_context();
    for (int round = 0; round < ROUNDS; round++) {
        time_round(context, shaders, count);
        time_with_own_contexts(shaders, count);
    }
    print_figures(shaders, count);
    glir_context_destroy(context);
    for (size_t i = 0; i < count; i++)
        free(shaders[i].text);
    free(shaders);
    return EXIT_SUCCESS;
}
