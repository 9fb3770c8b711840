/* The raster position, and the commands that draw there, with shaders. */
#include "canvas.h"

/* clang-format off */
static const char tinting[] =
    SHADER(vert, 110, void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; })
    SHADER(frag, 110, uniform vec4 tint; void main() { gl_FragColor = gl_Color * tint; });
static const char reading_all[] =
    SHADER(frag, 110, void main() {
        gl_FragColor = vec4(gl_Color.r, gl_SecondaryColor.g, gl_TexCoord[3].t, gl_FogFragCoord); });
static const char shading[] =
    SHADER(vert, 120, uniform float gain; attribute float extra; void main() {
        gl_Position = gl_Vertex; gl_FrontColor = gl_Color.bgra * gain;
        gl_TexCoord[1] = gl_Vertex + extra; })
    PASSING_COLORS;
/* clang-format on */

static const GLuint image[] = {0xff20e040, 0x40ff8020, 0x80404080,
                               0xc0a060ff, 0x102030f0, 0xe0d0c0b0};

static void
draw_rectangles(void)
{
    glColor3f(0.2f, 0.4f, 0.6f);
    glWindowPos2i(1, 2);
    glPixelZoom(1, 1);
    glDrawPixels(3, 2, GL_RGBA, GL_UNSIGNED_BYTE, image);
    glWindowPos2i(6, 14);
    glBitmap(8, 1, 0, 0, 0, -2, (const GLubyte[]){0xb5});
    glPixelZoom(2, -3);
    glPixelTransferf(GL_GREEN_SCALE, 0.5f);
    glDrawPixels(2, 2, GL_BGR, GL_UNSIGNED_BYTE, image);
    glPixelTransferf(GL_GREEN_SCALE, 1);
    glWindowPos2i(9, 1);
    glPixelZoom(2, 1);
    glCopyPixels(1, 2, 3, 2, GL_COLOR);
}

static void
call_first_list(void)
{
    glCallList(1);
}

static GLuint
use_tint(GLfloat red)
{
    GLuint program = use(tinting);
    glUniform4f(glGetUniformLocation(program, "tint"), red, 1, 1, 1);
    return program;
}

TEST(a_fragment_shader_gets_the_color_of_each_pixel)
{
    GLuint program = use_tint(1);
    assert_same_picture(draw_rectangles, 0, program);
    glNewList(1, GL_COMPILE);
    draw_rectangles();
    glEndList();
    assert_same_picture(call_first_list, 0, program);

    glUniform4f(glGetUniformLocation(program, "tint"), 0.5f, 1, 1, 1);
    draw_rectangles();
    assert_int_equal(pixel_at(1, 2), 0x20e020ff);
}

/* Mesa gathers small bitmaps, and draws them later. */
static void
draw_text(void)
{
    for (GLint i = 0; i < 4; i++) {
        glColor3f(1, (GLfloat)i / 4, 0);
        glWindowPos2i(4 * i, 0);
        glBitmap(2, 1, 0, 0, 2, 1, (const GLubyte[]){0xc0});
        glBitmap(2, 1, 0, 0, 0, 0, (const GLubyte[]){0x80});
    }
    glColor3f(0, 0, 1);
    glRecti(0, 0, 1, 1);
}

TEST(each_bitmap_keeps_its_color)
{
    assert_same_picture(draw_text, 0, use_tint(1));
}

TEST(it_gets_the_other_varyings_from_the_raster_position)
{
    glColor3f(0.2f, 0, 0);
    glSecondaryColor3f(0, 0.4f, 0);
    glMultiTexCoord2f(GL_TEXTURE3, 0, 0.6f);
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
    glFogCoordf(0.8f);
    glWindowPos2i(SURFACE_SIDE / 2, SURFACE_SIDE / 2);
    glColor3f(1, 1, 1);
    use(reading_all);
    glBitmap(1, 1, 0, 0, 0, 0, (const GLubyte[]){0x80});
    assert_pixel(0x336699cc);
    glDrawPixels(1, 1, GL_RED, GL_FLOAT, (const GLfloat[]){1});
    assert_pixel(0xff6699cc);
}

TEST(the_image_leaves_the_textures_and_blocks_as_they_are)
{
    GLuint program = use(SHADER(frag, 420 compatibility,
        layout(pixel_center_integer) in vec4 gl_FragCoord;
        uniform sampler2DRect map; uniform Block { float alpha; };
        void main() { gl_FragColor = vec4(gl_Color.rg, texture(map, gl_FragCoord.xy).b, alpha); }));
    GLint units, bound;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    glUniform1i(glGetUniformLocation(program, "map"), units - 1);
    glBindTexture(GL_TEXTURE_RECTANGLE, 5);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGB, 1, 1, 0, GL_BLUE, GL_UNSIGNED_BYTE, "\x99");
    glBindTextures((GLuint)units - 2, 2, (const GLuint[]){5, 5});
    glUniformBlockBinding(program, 0, 3);
    glBindBufferBase(GL_UNIFORM_BUFFER, 3, 7);
    glBufferData(GL_UNIFORM_BUFFER, 16, (const GLfloat[4]){0.8f}, GL_STATIC_DRAW);
    glDrawPixels(3, 2, GL_RGBA, GL_UNSIGNED_BYTE, image);
    assert_int_equal(pixel_at(1, 1), 0xf03099cc);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &bound);
    assert_int_equal(bound, GL_TEXTURE0);
    glActiveTexture(GL_TEXTURE0 + (GLenum)units - 2);
    glGetIntegerv(GL_TEXTURE_BINDING_RECTANGLE, &bound);
    assert_int_equal(bound, 5);
}

TEST(an_image_is_an_error_if_the_origin_is_at_the_top)
{
    use(SHADER(frag, 150 compatibility, layout(origin_upper_left) in vec4 gl_FragCoord;
               void main() { gl_FragColor = gl_Color * gl_FragCoord; }));
    watch_errors();
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, image);
    assert_error_says(GL_INVALID_OPERATION, "with origin_upper_left");
}

static void
assert_state_is(GLenum name, const GLfloat expected[4])
{
    GLfloat values[4];
    glGetFloatv(name, values);
    for (size_t i = 0; i < 4; i++)
        assert_float_equal(values[i], expected[i], 1e-6);
}

static void
use_shading(void)
{
    GLuint program = use(shading);
    glUniform1f(glGetUniformLocation(program, "gain"), 2);
    glVertexAttrib1f((GLuint)glGetAttribLocation(program, "extra"), 3);
    glColor4f(0.1f, 0.2f, 0.3f, 1);
}

TEST(the_raster_position_has_what_the_vertex_shader_writes)
{
    use_shading();
    glClear(GL_COLOR_BUFFER_BIT);
    glRasterPos2f(0.5f, 0);
    assert_state_is(GL_CURRENT_RASTER_POSITION, (const GLfloat[]){12, 8, 0.5f, 1});
    assert_state_is(GL_CURRENT_RASTER_COLOR, (const GLfloat[]){0.6f, 0.4f, 0.2f, 1});
    assert_state_is(GL_CURRENT_COLOR, (const GLfloat[]){0.1f, 0.2f, 0.3f, 1});
    assert_int_equal(pixel_at(12, 8) | pixel_at(11, 7), 0);

    glNewList(1, GL_COMPILE);
    glRasterPos3iv((const GLint[]){0, 0, 1});
    glBitmap(1, 1, 0, 0, 0, 0, (const GLubyte[]){0x80});
    glEndList();
    glCallList(1);
    assert_pixel(0x996633ff);
    glActiveTexture(GL_TEXTURE1);
    assert_state_is(GL_CURRENT_RASTER_TEXTURE_COORDS, (const GLfloat[]){3, 3, 4, 4});
    assert_state_is(GL_CURRENT_TEXTURE_COORDS, (const GLfloat[]){0, 0, 0, 1});
}

TEST(a_raster_position_that_cannot_be_captured_is_an_error)
{
    watch_errors();
    use(SHADER(vert, 440 compatibility, layout(xfb_offset = 0) out float mark; void main() {
        gl_Position = gl_FrontColor = gl_Vertex; mark = 1.0; }));
    glRasterPos2f(0, 0);
    assert_error_says(GL_INVALID_OPERATION, "xfb_offset");

    use_shading();
    glBeginQuery(GL_SAMPLES_PASSED, 2);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(2, GL_QUERY_WAIT);
    glRasterPos2f(0, 0);
    glEndConditionalRender();
    assert_error_says(GL_INVALID_OPERATION, "the driver has dropped");

    glBeginQuery(GL_PRIMITIVES_GENERATED, 1);
    glRasterPos2f(0, 0);
    assert_error_says(GL_INVALID_OPERATION, "the active query would count");
}

static void
feed_back(GLenum type, GLfloat values[16])
{
    glFeedbackBuffer(16, type, values);
    glRenderMode(GL_FEEDBACK);
    glBegin(GL_LINES);
    glVertex2f(0, 0);
    glVertex2f(0.5f, 0);
    glEnd();
    glRenderMode(GL_RENDER);
}

TEST(feedback_has_the_right_colors_or_is_an_error)
{
    GLfloat expected[16] = {0}, values[16] = {0};
    glEnable(GL_LIGHTING);
    feed_back(GL_3D_COLOR, expected);
    use(PASSING_COLORS);
    feed_back(GL_3D_COLOR, values);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_float_equal(values[i], expected[i], 1e-6);

    use_shading();
    feed_back(GL_2D, values);
    assert_float_equal(values[3], 12, 0);
    watch_errors();
    feed_back(GL_3D_COLOR, values);
    assert_error_says(GL_INVALID_OPERATION, "in GL_FEEDBACK mode");
}

RUN_TESTS(IN_COMPATIBILITY(a_fragment_shader_gets_the_color_of_each_pixel),
          IN_COMPATIBILITY(each_bitmap_keeps_its_color),
          IN_COMPATIBILITY(it_gets_the_other_varyings_from_the_raster_position),
          IN_COMPATIBILITY(the_image_leaves_the_textures_and_blocks_as_they_are),
          IN_COMPATIBILITY(an_image_is_an_error_if_the_origin_is_at_the_top),
          IN_COMPATIBILITY(the_raster_position_has_what_the_vertex_shader_writes),
          IN_COMPATIBILITY(a_raster_position_that_cannot_be_captured_is_an_error),
          IN_COMPATIBILITY(feedback_has_the_right_colors_or_is_an_error))
