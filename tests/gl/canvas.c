#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct surface canvas;

/* Where Mesa writes each source that it is given. It reads the variable only once. */
static char seen[] = "/tmp/glir-seen-XXXXXX";

static void
remove_seen(void)
{
    rmdir(seen);
}

static int
open_canvas(void **state, bool is_core)
{
    static bool is_watching;
    if (!is_watching && (!mkdtemp(seen) || setenv("MESA_SHADER_DUMP_PATH", seen, true) != 0 ||
                         atexit(remove_seen) != 0))
        return -1;
    is_watching = true;
    canvas = open_surface(is_core, NULL);
    return open_workbench(state);
}

int
open_compatibility(void **state)
{
    return open_canvas(state, false);
}

int
open_core(void **state)
{
    return open_canvas(state, true);
}

int
close_canvas(void **state)
{
    assert_error(GL_NO_ERROR);
    struct text names = {.arena = &bench->arena};
    assert_true(
        run_command(arena_format(&bench->arena, "rm -f %s/*.arb && ls %s", seen, seen), &names));
    assert_string_equal(text_string(&names), "");
    close_surface(&canvas);
    return close_workbench(state);
}

static GLenum
type_for(const char *ending)
{
    static const struct {
        const char *ending;
        GLenum type;
    } types[] = {{"vert", GL_VERTEX_SHADER},
                 {"geom", GL_GEOMETRY_SHADER},
                 {"frag", GL_FRAGMENT_SHADER},
                 {"comp", GL_COMPUTE_SHADER}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strncmp(ending, types[i].ending, strlen(types[i].ending)) == 0)
            return types[i].type;
    }
    fail_test("there is no stage in %s", ending);
}

GLuint
gl_program_from(const char *shaders)
{
    GLuint program = glCreateProgram();
    for (const char *at = shaders; (at = strchr(at, '@')); at++) {
        const char *version = strchr(at, ' '), *strings[] = {"#version", version};
        GLuint shader = glCreateShader(type_for(at + 1));
        glShaderSource(shader, 2, strings, (const GLint[]){-1, (GLint)strcspn(version, "@")});
        glCompileShader(shader);
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (strstr(log, "error"))
            fail_test("%s", log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    return program;
}

GLint
program_integer(GLuint program, GLenum name)
{
    GLint value = -1;
    glGetProgramiv(program, name, &value);
    return value;
}

const char *
log_of(GLuint program)
{
    GLint size = program_integer(program, GL_INFO_LOG_LENGTH) + 1;
    char *log = ARENA_ARRAY(&bench->arena, char, (size_t)size);
    glGetProgramInfoLog(program, size, NULL, log);
    return log;
}

GLuint
linked(GLuint program)
{
    glLinkProgram(program);
    if (!program_integer(program, GL_LINK_STATUS))
        fail_test("%s", log_of(program));
    return program;
}

GLuint
use(const char *shaders)
{
    GLuint program = linked(gl_program_from(shaders));
    glUseProgram(program);
    return program;
}

void
cover(void)
{
    static const GLfloat corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDeleteVertexArrays(1, &array);
    glDeleteBuffers(1, &buffer);
}

uint32_t
pixel_at(int x, int y)
{
    uint32_t pixel = 0;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, &pixel);
    return pixel;
}

enum { PICTURE_SIZE = SURFACE_SIDE * SURFACE_SIDE * 4 };

static void
draw_picture(void (*scene)(void), GLuint program, GLubyte picture[PICTURE_SIZE])
{
    glUseProgram(program);
    glClear(GL_COLOR_BUFFER_BIT);
    scene();
    assert_error(GL_NO_ERROR);
    glReadPixels(0, 0, SURFACE_SIDE, SURFACE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

void
assert_same_picture(void (*scene)(void), GLuint reference, GLuint program)
{
    enum { TOLERANCE = 2 };
    GLubyte expected[PICTURE_SIZE], drawn[PICTURE_SIZE];
    draw_picture(scene, reference, expected);
    assert_memory_not_equal(expected, expected + 4, PICTURE_SIZE - 4);
    draw_picture(scene, program, drawn);
    for (size_t i = 0; i < PICTURE_SIZE; i++) {
        if (abs(drawn[i] - expected[i]) > TOLERANCE)
            fail_test("byte %zu is %d, not %d", i, drawn[i], expected[i]);
    }
}

void
watch_errors(void)
{
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
}

void
assert_error_says(GLenum expected, const char *words)
{
    char message[1024] = "";
    assert_error(expected);
    glGetDebugMessageLog(1, sizeof message, NULL, NULL, NULL, NULL, NULL, message);
    assert_contains(message, words);
}
