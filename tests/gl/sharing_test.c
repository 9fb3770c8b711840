/* Several contexts, and several threads. */
#include "canvas.h"

#include <pthread.h>
#include <stdio.h>

/* clang-format off */
static const char foggy[] =
    SHADER(frag, 120, uniform float green; void main() { gl_FragColor = vec4(gl_Fog.color.r, green, 0, 1); });
/* clang-format on */

TEST(objects_are_of_their_share_group)
{
    GLuint program = use(foggy);
    glUniform1f(glGetUniformLocation(program, "green"), 0.4f);
    glFogfv(GL_FOG_COLOR, (const GLfloat[4]){1});

    struct surface stranger = open_surface(false, NULL);
    assert_false(glIsProgram(program));
    close_surface(&stranger);

    struct surface partner = open_surface(false, &canvas);
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    assert_int_equal(current, 0);
    glUseProgram(program);
    cover();
    assert_pixel(0x006600ff);
    make_current(&canvas);
    cover();
    assert_pixel(0xff6600ff);

    close_surface(&canvas);
    canvas = partner;
    make_current(&canvas);
    glUniform1f(glGetUniformLocation(program, "green"), 1);
    cover();
    assert_pixel(0x00ff00ff);
}

enum { THREADS = 4, ROUNDS = 12 };

struct worker {
    pthread_t thread;
    unsigned number, right;
    GLuint common;
    bool shares;
};

/* Draws with programs of its own, and with the common one in its own context's fog. */
static void *
work(void *argument)
{
    struct worker *worker = argument;
    struct surface surface = open_surface(false, worker->shares ? &canvas : NULL);
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned red = worker->number * ROUNDS + round;
        char source[128];
        snprintf(source, sizeof source,
                 "void main() { gl_FragColor = vec4(%u.0 / 255.0, 0.0, 0.0, 1.0); }", red);
        GLuint own = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, (const char *[]){source});
        glFogfv(GL_FOG_COLOR, (const GLfloat[4]){(GLfloat)red / 255});
        glUseProgram(worker->shares && round % 2 ? worker->common : own);
        glDeleteProgram(own);
        glRecti(-1, -1, 1, 1);
        worker->right += pixel_at(0, 0) == (red << 24 | 0xff) && !glGetError();
    }
    close_surface(&surface);
    return NULL;
}

TEST(threads_compile_and_draw_side_by_side)
{
    struct worker workers[THREADS];
    GLuint common = use(foggy);
    for (unsigned i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.number = i, .common = common, .shares = i > 0};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (unsigned i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].right, ROUNDS);
}

RUN_TESTS(IN_COMPATIBILITY(objects_are_of_their_share_group),
          IN_COMPATIBILITY(threads_compile_and_draw_side_by_side))
