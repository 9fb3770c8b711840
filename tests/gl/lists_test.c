/* The old attributes beside generic ones, in display lists and after glBegin(). */
#include "canvas.h"

/* clang-format off */
/* Its own attributes are where the old ones are mirrored if they can be. */
static const char crowded[] =
    SHADER(vert, 330 compatibility,
           layout(location = 15) in float red; layout(location = 13) in ivec2 whole;
           void main() { gl_Position = gl_Vertex;
                         gl_FrontColor = vec4(red, gl_Color.g, gl_Normal.z, whole.y / 5.0); })
    PASSING_COLORS;
static const char passing[] =
    SHADER(vert, 110, void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; })
    PASSING_COLORS;
static const char passing_elsewhere[] =
    SHADER(vert, 330 compatibility, layout(location = 15) in vec4 zero;
           void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color + zero.xxxx; })
    PASSING_COLORS;
/* clang-format on */

static const GLfloat corners[][2] = {{-1, -1}, {3, -1}, {-1, 3}};

static void
give_corners(void)
{
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        glVertex2fv(corners[i]);
}

static void
draw_mixed(void)
{
    glBegin(GL_TRIANGLES);
    glVertexAttrib1d(15, 0.2);
    glColor3ub(0, 0x66, 0);
    glNormal3f(0, 0, 0.6f);
    glVertexAttribI2i(13, 0, 4);
    give_corners();
    glEnd();
}

static GLfloat
current_generic(GLuint location)
{
    GLfloat value[4];
    glGetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, value);
    return value[0];
}

static void
assert_list_draws(uint32_t expected)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glCallList(1);
    assert_pixel(expected);
}

TEST(a_list_serves_each_program_that_calls_it)
{
    glNewList(1, GL_COMPILE);
    draw_mixed();
    glEndList();
    GLuint programs[] = {use(crowded), use(passing), 0};
    for (size_t i = 0; i < 2 * COUNT_OF(programs); i++) {
        glUseProgram(programs[i % COUNT_OF(programs)]);
        assert_list_draws(i % COUNT_OF(programs) ? 0x006600ff : 0x336699cc);
    }
}

TEST(a_list_draws_as_it_is_recorded_if_asked_to)
{
    use(crowded);
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    draw_mixed();
    assert_pixel(0x336699cc);
    glEndList();
    use(passing);
    assert_list_draws(0x006600ff);
}

TEST(an_old_attribute_leaves_the_generic_ones_alone)
{
    glNewList(1, GL_COMPILE);
    glColor3f(1, 0.4f, 1);
    glBegin(GL_TRIANGLES);
    glNormal3f(1, 1, 0.6f);
    give_corners();
    glEnd();
    glEndList();
    glVertexAttrib1f(15, 0.2f);
    glVertexAttribI2i(13, 0, 4);
    glCallList(1);
    assert_float_equal(current_generic(15), 0.2f, 0);
    use(crowded);
    assert_list_draws(0x336699cc);
}

TEST(a_generic_attribute_leaves_the_old_ones_alone)
{
    use(passing);
    glBegin(GL_TRIANGLES);
    glColor3f(0, 1, 0);
    glVertexAttrib1f(15, 7);
    give_corners();
    glEnd();
    assert_pixel(0x00ff00ff);
    assert_float_equal(current_generic(15), 7, 0);
}

TEST(no_old_attribute_goes_to_location_0)
{
    use(SHADER(vert, 330 compatibility, layout(location = 15) in vec4 at; void main() {
        gl_Position = at; gl_FrontColor = gl_Color; }) PASSING_COLORS);
    glBegin(GL_TRIANGLES);
    glColor3f(0, 1, 0);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        glVertexAttrib2fv(15, corners[i]);
        glVertex2f(1, 0);
    }
    glEnd();
    assert_pixel(0x00ff00ff);
}

TEST(lists_call_one_another_within_a_primitive)
{
    glNewList(12, GL_COMPILE);
    glColorP3ui(GL_UNSIGNED_INT_2_10_10_10_REV, 1023 << 10);
    glEndList();
    glNewList(13, GL_COMPILE);
    glCallList(12);
    give_corners();
    glEndList();
    glNewList(1, GL_COMPILE);
    glColor3f(1, 0, 0);
    glBegin(GL_TRIANGLES);
    glCallLists(1, GL_UNSIGNED_BYTE, (const GLubyte[]){3});
    glEnd();
    glEndList();
    glListBase(10);
    assert_list_draws(0x00ff00ff);
    use(passing_elsewhere);
    assert_list_draws(0x00ff00ff);

    glClear(GL_COLOR_BUFFER_BIT);
    glColor3f(1, 0, 0);
    glBegin(GL_TRIANGLES);
    glCallLists(1, GL_UNSIGNED_BYTE, (const GLubyte[]){3});
    glEnd();
    assert_pixel(0x00ff00ff);
}

TEST(a_primitive_may_span_lists)
{
    use(passing_elsewhere);
    glNewList(1, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    glColor3f(0, 0, 1);
    glEndList();
    glNewList(2, GL_COMPILE);
    glEnd();
    glEndList();
    glCallList(1);
    give_corners();
    glCallList(2);
    assert_pixel(0x0000ffff);
}

/* ---- Arrays */

static GLuint
buffer_of(GLenum target, const void *data, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

TEST(a_list_keeps_what_old_and_generic_arrays_held)
{
    GLubyte colors[][3] = {{0, 0x66, 0}, {0, 0x66, 0}, {0, 0x66, 0}};
    static const GLshort wholes[] = {9, 9, 0, 4, 0, 4, 0, 4};
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
    glVertexAttribPointer(15, 1, GL_UNSIGNED_BYTE, GL_TRUE, 0, "\x33\x33\x33");
    glVertexAttribIFormat(13, 2, GL_SHORT, 2);
    glBindVertexBuffer(13, buffer_of(GL_ARRAY_BUFFER, wholes, sizeof wholes), 2, 4);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableVertexAttribArray(13);
    glEnableVertexAttribArray(15);
    glNewList(1, GL_COMPILE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndList();
    colors[0][1] = 0;
    glNormal3f(0, 0, 0.6f);
    use(crowded);
    assert_list_draws(0x336699cc);
    use(passing);
    assert_list_draws(0x006600ff);

    GLfloat color[4];
    glGetFloatv(GL_CURRENT_COLOR, color);
    assert_float_equal(color[0], 1, 0);
}

static void
call_first_list(void)
{
    glCallList(1);
}

static const GLfloat square[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, 0.5f}};

/* Mesa's own lists ignore GL_BGRA, so the reference is drawn without one. */
static void
draw_square(void)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    if (program)
        glCallList(1);
    else
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

TEST(colors_of_each_format_come_from_a_list)
{
    static const GLuint words[] = {0x3c003800, 0x34003a00, 0x3f7f2000, 0x3e803b00,
                                   0x3f003c00, 0x3e003400, 0x3f403000, 0x3d003b80,
                                   0x3f203900, 0x3e403600, 0x3f603a80, 0x3ec03700,
                                   0x3f103880, 0x3e203500, 0x3f503980, 0x3ea03300};
    static const GLint formats[][2] = {
        {4, GL_BYTE}, {GL_BGRA, GL_UNSIGNED_BYTE}, {3, GL_SHORT},      {4, GL_UNSIGNED_SHORT},
        {3, GL_INT},  {4, GL_UNSIGNED_INT},        {4, GL_HALF_FLOAT}, {3, GL_FLOAT}};
    GLuint program = use(passing_elsewhere);
    glVertexPointer(2, GL_FLOAT, 0, square);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    buffer_of(GL_ARRAY_BUFFER, words, sizeof words);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        glColorPointer(formats[i][0], (GLenum)formats[i][1], 0, NULL);
        glNewList(1, GL_COMPILE);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glEndList();
        assert_same_picture(draw_square, 0, program);
    }
}

static void
draw_in_way(unsigned way)
{
    static const GLushort indices[] = {0, 1, 2, 7, 1, 3, 2};
    const void *const starts[] = {indices, indices + 4};
    switch (way) {
    case 0:
        glDrawElements(GL_TRIANGLE_STRIP, 7, GL_UNSIGNED_SHORT, indices);
        break;
    case 1:
        glDrawRangeElementsBaseVertex(GL_TRIANGLES, 0, 2, 3, GL_UNSIGNED_SHORT, indices, 2);
        break;
    case 2:
        glMultiDrawArrays(GL_TRIANGLES, (const GLint[]){0, 2}, (const GLsizei[]){3, 3}, 2);
        break;
    case 3:
        glMultiDrawElements(GL_TRIANGLES, (const GLsizei[]){3, 3}, GL_UNSIGNED_SHORT, starts, 2);
        break;
    case 4:
        buffer_of(GL_ELEMENT_ARRAY_BUFFER, (const GLubyte[]){4, 1, 2}, 3);
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, NULL);
        break;
    default:
        glBegin(GL_TRIANGLES);
        for (GLint i = 1; i <= 3; i++)
            glArrayElement(i);
        glEnd();
    }
}

TEST(each_draw_of_arrays_comes_from_a_list)
{
    enum { WAYS = 6 };
    static const GLubyte colors[][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 99, 9}, {80}};
    GLuint program = use(passing_elsewhere);
    glVertexPointer(2, GL_FLOAT, 0, square);
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(7);
    for (unsigned way = 0; way < WAYS; way++) {
        glNewList(1, GL_COMPILE);
        draw_in_way(way);
        glEndList();
        assert_same_picture(call_first_list, 0, program);
    }
}

RUN_TESTS(IN_COMPATIBILITY(a_list_serves_each_program_that_calls_it),
          IN_COMPATIBILITY(a_list_draws_as_it_is_recorded_if_asked_to),
          IN_COMPATIBILITY(an_old_attribute_leaves_the_generic_ones_alone),
          IN_COMPATIBILITY(a_generic_attribute_leaves_the_old_ones_alone),
          IN_COMPATIBILITY(no_old_attribute_goes_to_location_0),
          IN_COMPATIBILITY(lists_call_one_another_within_a_primitive),
          IN_COMPATIBILITY(a_primitive_may_span_lists),
          IN_COMPATIBILITY(a_list_keeps_what_old_and_generic_arrays_held),
          IN_COMPATIBILITY(colors_of_each_format_come_from_a_list),
          IN_COMPATIBILITY(each_draw_of_arrays_comes_from_a_list))
