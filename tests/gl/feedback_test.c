/* State that changes while transform feedback is active. */
#include "canvas.h"

/* clang-format off */
static const char colorful[] =
    SHADER(vert, 150 compatibility, out float mark, level; void main() {
        gl_Position = gl_Vertex; gl_BackColor = vec4(0, 0, 1, 1); level = 1.0; mark = gl_Vertex.z;
        gl_FrontColor = gl_Color; gl_TexCoord[0] = vec4(0); })
    SHADER(frag, 150 compatibility, in float level;
           void main() { gl_FragColor = gl_Color + step(2.0, level) + step(0.5, gl_TexCoord[0]); });
/* clang-format on */

enum { ROOM = 16 };

static void
begin_capture(GLenum primitive)
{
    GLuint program = gl_program_from(colorful);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"mark"}, GL_INTERLEAVED_ATTRIBS);
    glUseProgram(linked(program));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 1);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, ROOM * sizeof(GLfloat), (const GLfloat[ROOM]){0},
                 GL_STREAM_READ);
    glBeginTransformFeedback(primitive);
}

/* It is turned away. The last vertex is green, and the others are red. */
static void
draw_triangle(GLfloat mark)
{
    glBegin(GL_TRIANGLES);
    glColor3f(1, 0, 0);
    glVertex3f(-1, -1, mark);
    glVertex3f(-1, 3, mark);
    glColor3f(0, 1, 0);
    glVertex3f(3, -1, mark);
    glEnd();
}

/* Triangle n must have had the mark n / 8. */
static void
assert_captured(unsigned triangles)
{
    GLfloat marks[ROOM];
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof marks, marks);
    for (unsigned i = 0; i < ROOM; i++) {
        unsigned number = i / 3 + 1;
        assert_float_equal(marks[i], (number <= triangles ? (GLfloat)number / 8 : 0), 0);
    }
}

TEST(shading_and_sides_take_effect_and_the_capture_goes_on)
{
    begin_capture(GL_TRIANGLES);
    draw_triangle(0.125f);
    assert_pixel(0xbb4400ff);
    glShadeModel(GL_FLAT);
    draw_triangle(0.25f);
    assert_pixel(0x00ff00ff);
    glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
    draw_triangle(0.375f);
    assert_pixel(0x0000ffff);
    glPauseTransformFeedback();
    glDisable(GL_VERTEX_PROGRAM_TWO_SIDE);
    glResumeTransformFeedback();
    draw_triangle(0.5f);
    assert_pixel(0x00ff00ff);
    assert_captured(4);
}

TEST(sprites_take_effect)
{
    begin_capture(GL_POINTS);
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointSize(SURFACE_SIDE);
    glBegin(GL_POINTS);
    glColor3f(0, 0, 0);
    glVertex2f(0, 0);
    glEnd();
    assert_int_equal(pixel_at(0, 0), 0x00ff00ff);
}

TEST(a_bitmap_and_its_position_are_not_captured)
{
    begin_capture(GL_TRIANGLES);
    draw_triangle(0.125f);
    glColor3f(1, 0, 1);
    glRasterPos3f(0, 0, 0.9f);
    glBitmap(1, 1, 0, 0, 0, 0, (const GLubyte[]){0x80});
    assert_pixel(0xff00ffff);
    draw_triangle(0.25f);
    assert_captured(2);
}

TEST(state_that_changes_the_captured_stage_is_an_error)
{
    begin_capture(GL_TRIANGLES);
    watch_errors();
    glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
    glRecti(-1, -1, 1, 1);
    assert_error_says(GL_INVALID_OPERATION, "the stage that transform feedback captures");
    glClampColor(GL_CLAMP_VERTEX_COLOR, GL_TRUE);
    draw_triangle(0.125f);
    assert_captured(1);
}

RUN_TESTS(IN_COMPATIBILITY(shading_and_sides_take_effect_and_the_capture_goes_on),
          IN_COMPATIBILITY(sprites_take_effect),
          IN_COMPATIBILITY(a_bitmap_and_its_position_are_not_captured),
          IN_COMPATIBILITY(state_that_changes_the_captured_stage_is_an_error))
