/*
 * Compiles and links GL programs with glir at -O and with the system's driver, by turns. Takes a
 * vertex and a fragment shader for each program.
 */
#include "gl/surface.h"
#include "measure.h"

#include <glir/glir.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, STAGES = 2 };

struct times {
    double compile, whole;
};

struct program {
    char *const *paths;
    char *texts[STAGES];
    size_t sizes[STAGES];
    struct times glir, driver;
};

static void
read_program(struct program *program, char *const *paths)
{
    program->paths = paths;
    for (int i = 0; i < STAGES; i++) {
        program->texts[i] = read_file(paths[i], &program->sizes[i]);
        if (!program->texts[i])
            give_up(paths[i], "cannot be read");
    }
}

static void
time_glir(glir_context *context, struct program *program)
{
    glir_result *objects[STAGES];
    double start = cpu_time();
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    for (int i = 0; i < STAGES; i++)
        objects[i] = glir_compile(context, GLIR_STAGE_AUTO, program->paths[i], program->texts[i],
                                  program->sizes[i]);
    keep_best(&program->glir.compile, cpu_time() - start);

    glir_program *linked = glir_program_create(context);
    for (int i = 0; i < STAGES; i++) {
        if (!linked || !glir_program_attach(linked, objects[i]))
            give_up(program->paths[i], "glir does not compile it");
    }
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_result *code = glir_link(linked);
    keep_best(&program->glir.whole, cpu_time() - start);
    if (glir_result_status(code) != GLIR_STATUS_SUCCESS)
        give_up(program->paths[0], glir_result_log(code));

    glir_result_destroy(code);
    glir_program_destroy(linked);
    for (int i = 0; i < STAGES; i++)
        glir_result_destroy(objects[i]);
}

/* To ask for a status is to wait for the work, should the driver have put it off. */
static void
time_driver(struct program *program)
{
    static const GLenum kinds[STAGES] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    GLuint shaders[STAGES], linked = glCreateProgram();
    GLint status;
    for (int i = 0; i < STAGES; i++) {
        shaders[i] = glCreateShader(kinds[i]);
        glShaderSource(shaders[i], 1, (const GLchar *const *)&program->texts[i], NULL);
        glAttachShader(linked, shaders[i]);
    }
    double start = cpu_time();
    for (int i = 0; i < STAGES; i++) {
        glCompileShader(shaders[i]);
        glGetShaderiv(shaders[i], GL_COMPILE_STATUS, &status);
    }
    keep_best(&program->driver.compile, cpu_time() - start);
    glLinkProgram(linked);
    glGetProgramiv(linked, GL_LINK_STATUS, &status);
    keep_best(&program->driver.whole, cpu_time() - start);
    if (!status)
        give_up(program->paths[0], "the driver does not link it");

    glDeleteProgram(linked);
    for (int i = 0; i < STAGES; i++)
        glDeleteShader(shaders[i]);
}

static void
print_means(const struct program *programs, size_t count)
{
    struct times glir = {0}, driver = {0};
    for (const struct program *program = programs; program < programs + count; program++) {
        glir.compile += program->glir.compile / (double)count;
        glir.whole += program->glir.whole / (double)count;
        driver.compile += program->driver.compile / (double)count;
        driver.whole += program->driver.whole / (double)count;
    }
    printf("glir compile\t%f\nglir whole\t%f\ndriver compile\t%f\ndriver whole\t%f\n", glir.compile,
           glir.whole, driver.compile, driver.whole);
}

int
main(int words, char **paths)
{
    size_t count = (size_t)(words - 1) / STAGES;
    struct program *programs = count ? calloc(count, sizeof *programs) : NULL;
    glir_context *context = glir_context_create();
    if (!programs || !context)
        give_up(paths[0], "needs pairs of a vertex and a fragment shader");
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    glir_set_option(context, GLIR_OPTION_OPTIMIZE, true);
    glir_set_option(context, GLIR_OPTION_REFLECT, true);
    for (size_t i = 0; i < count; i++)
        read_program(&programs[i], paths + 1 + i * STAGES);

    struct surface surface = open_surface(false, NULL);
    fprintf(stderr, "the driver is %s, OpenGL %s\n", (const char *)glGetString(GL_RENDERER),
            (const char *)glGetString(GL_VERSION));
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++)
            time_glir(context, &programs[i]);
        for (size_t i = 0; i < count; i++)
            time_driver(&programs[i]);
    }
    print_means(programs, count);

    close_surface(&surface);
    glir_context_destroy(context);
    for (size_t i = 0; i < count * STAGES; i++)
        free(programs[i / STAGES].texts[i % STAGES]);
    free(programs);
    return EXIT_SUCCESS;
}
