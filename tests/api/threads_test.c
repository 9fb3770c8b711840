/* Contexts on threads. CI also runs this under ThreadSanitizer. */
#include "support/random_shader.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 25 };

struct worker {
    const char *source;
    const glir_result *objects[2]; /* in place of that, to be linked */
    const glir_result *expected;
    bool optimizes;
    unsigned agreements;
};

static bool
have_same_code(const glir_result *a, const glir_result *b, glir_stage stage)
{
    size_t a_size, b_size;
    const void *a_code = glir_result_stage_data(a, stage, &a_size),
               *b_code = glir_result_stage_data(b, stage, &b_size);
    return a_code && a_size == b_size && memcmp(a_code, b_code, a_size) == 0;
}

static void *
compile_again_and_again(void *user)
{
    struct worker *worker = user;
    glir_context *context = glir_context_create();
    size_t size = strlen(worker->source);
    glir_set_option(context, GLIR_OPTION_OPTIMIZE, worker->optimizes);
    for (int round = 0; round < ROUNDS; round++) {
        glir_result_destroy(
            glir_compile(context, GLIR_STAGE_COMPUTE, "test", worker->source, size / 2));
        glir_result *result =
            glir_compile(context, GLIR_STAGE_COMPUTE, "test", worker->source, size);
        worker->agreements += have_same_code(result, worker->expected, GLIR_STAGE_COMPUTE);
        glir_result_destroy(result);
    }
    glir_context_destroy(context);
    return NULL;
}

static glir_result *
link_objects(glir_context *context, const glir_result *const objects[2])
{
    glir_program *program = glir_program_create(context);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(context, GLIR_OPTION_DEBUG_INFO, true);
    glir_set_option(context, GLIR_OPTION_REFLECT, true);
    glir_program_attach(program, objects[0]);
    glir_program_attach(program, objects[1]);
    return glir_link(program);
}

static void *
link_again_and_again(void *user)
{
    struct worker *worker = user;
    glir_context *context = glir_context_create();
    for (int round = 0; round < ROUNDS; round++) {
        const glir_result *result = link_objects(context, worker->objects);
        worker->agreements += have_same_code(result, worker->expected, GLIR_STAGE_VERTEX) &&
                              have_same_code(result, worker->expected, GLIR_STAGE_FRAGMENT);
    }
    glir_context_destroy(context);
    return NULL;
}

static void
run_workers(struct worker workers[THREADS], void *(*work)(void *))
{
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].agreements, ROUNDS);
}

TEST(contexts_on_threads_give_the_same_bytes_also_after_a_failure)
{
    struct worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.source = random_shader(&bench->arena, i), .optimizes = i % 2};
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, workers[i].optimizes);
        workers[i].expected = compile_well(GLIR_STAGE_COMPUTE, workers[i].source);
    }
    run_workers(workers, compile_again_and_again);
}

TEST(threads_can_link_the_same_objects_at_once)
{
    struct worker workers[THREADS], model = {0};
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    model.objects[0] = compile_well(
        GLIR_STAGE_VERTEX, GLSL(
        struct S { float a[2]; }; uniform S s; out V { float f[]; } v;
        void main() { v.f[1] = s.a[gl_VertexID]; }));
    model.objects[1] = compile_well(GLIR_STAGE_FRAGMENT,
                                    GLSL(
        in V { float f[]; } v; uniform sampler2D t[2]; out vec4 c;
        void main() { c = texture(t[1], vec2(v.f[1])); }));
    model.expected = link_objects(bench->context, model.objects);
    for (size_t i = 0; i < THREADS; i++)
        workers[i] = model;
    run_workers(workers, link_again_and_again);
}

RUN_TESTS(WITH(contexts_on_threads_give_the_same_bytes_also_after_a_failure),
          WITH(threads_can_link_the_same_objects_at_once))
