/* What the tests of the layer share. They run under glir-run. */
#pragma once

#include "support/support.h"
#include "surface.h"

/* A test with a context of its own. It fails if it leaves a GL error, or if Mesa has seen GLSL. */
#define IN_COMPATIBILITY(test) \
    cmocka_unit_test_setup_teardown(test, open_compatibility, close_canvas)
#define IN_CORE(test) cmocka_unit_test_setup_teardown(test, open_core, close_canvas)

extern struct surface canvas;

int open_compatibility(void **state);
int open_core(void **state);
int close_canvas(void **state);

/* Of shaders as for program_from(). It is not linked yet. */
GLuint gl_program_from(const char *shaders);
/* Fails the test unless it links. */
GLuint linked(GLuint program);
/* Links it, and uses it. */
GLuint use(const char *shaders);
GLint program_integer(GLuint program, GLenum name);
const char *log_of(GLuint program);

/* Two triangles over all of the surface, as attribute 0. */
void cover(void);
/* As 0xRRGGBBAA. */
uint32_t pixel_at(int x, int y);
#define assert_pixel(expected) \
    assert_int_equal(pixel_at(SURFACE_SIDE / 2, SURFACE_SIDE / 2), expected)
#define assert_error(expected) assert_int_equal(glGetError(), expected)

/* Both programs must draw the same picture, within rounding, and it must not be of one colour. */
void assert_same_picture(void (*scene)(void), GLuint reference, GLuint program);

/* From now on, the messages of GL's errors are kept. */
void watch_errors(void);
/* Takes the error, whose message must have these words. */
void assert_error_says(GLenum expected, const char *words);

#define PASSING_COLORS SHADER(frag, 110, void main() { gl_FragColor = gl_Color; })
#define PLAIN_VERTEX \
    SHADER(vert, 330, layout(location = 0) in vec4 at; void main() { gl_Position = at; })
