/* Times each phase of the compiler in process. Takes shaders that are known to compile. */
#include "api/context.h"
#include "spirv/spirv.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 15 };

enum phase { SCAN, PREPROCESS, FRONT_END, PASSES, FINAL_VISITOR, ENCODE, WHOLE, PHASE_COUNT };

struct shader {
    const char *path;
    char *text;
    size_t size, tokens;
    double best[PHASE_COUNT]; /* nanoseconds */
};

static double
now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* NULL if it cannot be read. */
static char *
read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    *size = text ? fread(text, 1, (size_t)length, file) : 0;
    fclose(file);
    return text;
}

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
    double taken = now() - start;
    if (shader->best[phase] == 0 || taken < shader->best[phase])
        shader->best[phase] = taken;
    return now();
}

static void
time_from_front_end(struct compilation *compilation, const struct glsl_job *job,
                    struct shader *shader, double start)
{
    ir_shader *ir = glsl_compile(job);
    start = lap(shader, FRONT_END, start);
    compilation->program.stages[ir->stage] = ir;
    run_passes(compilation);
    start = lap(shader, PASSES, start);
    const ssa_module *module = ssa_build(ir, &(ssa_options){0}, job->diagnostics);
    start = lap(shader, FINAL_VISITOR, start);
    spirv_encode(module, &(struct spirv_options){.version = 10}, job->diagnostics);
    lap(shader, ENCODE, start);
}

/* The first three phases run interleaved, so each is timed together with those before it. */
static void
time_phase(glir_context *context, struct shader *shader, enum phase phase)
{
    struct compilation compilation;
    compilation_init(&compilation, context, GLIR_STAGE_AUTO, shader->path, shader->text,
                     shader->size);
    struct glsl_job job = compilation_job(&compilation);
    double start = now();
    if (phase == FRONT_END) {
        time_from_front_end(&compilation, &job, shader, start);
    } else {
        shader->tokens = (phase == SCAN ? glsl_count_scanned : glsl_count_preprocessed)(&job);
        lap(shader, phase, start);
    }
    compilation_release(&compilation);
}

static void
time_shader(glir_context *context, struct shader *shader)
{
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        glir_result *result =
            glir_compile(context, GLIR_STAGE_AUTO, shader->path, shader->text, shader->size);
        bool compiles = glir_result_status(result) == GLIR_STATUS_SUCCESS;
        glir_result_destroy(result);
        lap(shader, WHOLE, start);
        /* Below the public interface, nothing would catch a fatal error. */
        if (!compiles) {
            fprintf(stderr, "%s does not compile\n", shader->path);
            exit(EXIT_FAILURE);
        }
        for (enum phase phase = SCAN; phase <= FRONT_END; phase++)
            time_phase(context, shader, phase);
    }
}

static void
print_table(const double *totals, size_t tokens, int files)
{
    static const char *const names[PHASE_COUNT] = {
        "scan",          "preprocess", "parse and check", "passes",
        "final visitor", "encode",     "glir_compile()"};
    printf("%d files, %zu tokens after preprocessing\n\n%-16s %10s %6s\n", files, tokens, "phase",
           "ns a token", "share");
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        double own =
            totals[phase] - (phase == PREPROCESS || phase == FRONT_END ? totals[phase - 1] : 0);
        printf("%-16s %10.1f %5.0f%%\n", names[phase], own / (double)tokens,
               100 * own / totals[WHOLE]);
    }
}

int
main(int count, char **paths)
{
    glir_context *context = glir_context_create();
    double totals[PHASE_COUNT] = {0};
    size_t tokens = 0;
    if (!context || count < 2)
        return EXIT_FAILURE;
    glir_set_option(context, GLIR_OPTION_AUTO_LOCATIONS, true);
    glir_set_option(context, GLIR_OPTION_AUTO_BINDINGS, true);
    glir_set_include_callback(context, include_beside, NULL);
    for (int i = 1; i < count; i++) {
        struct shader shader = {.path = paths[i]};
        shader.text = read_file(shader.path, &shader.size);
        time_shader(context, &shader);
        free(shader.text);
        tokens += shader.tokens;
        for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
            totals[phase] += shader.best[phase];
    }
    print_table(totals, tokens, count - 1);
    glir_context_destroy(context);
    return EXIT_SUCCESS;
}
