/*
 * What the layer supplies in a compatibility context. Mesa's own fixed functions are the reference.
 */
#include "canvas.h"

/* clang-format off */
static const char passing_vertex[] =
    SHADER(vert, 110, void main() {
        gl_Position = ftransform(); gl_FrontColor = gl_Color;
        gl_TexCoord[1] = gl_TextureMatrix[1] * gl_MultiTexCoord1;
        gl_FogFragCoord = abs((gl_ModelViewMatrix * gl_Vertex).z); });
static const char passing_fragment[] = SHADER(frag, 110, void main() { gl_FragColor = gl_Color; });
static const char texturing_fragment[] =
    SHADER(frag, 420 compatibility, layout(binding = 1) uniform sampler2D map;
           void main() { gl_FragColor = gl_Color * texture2DProj(map, gl_TexCoord[1]); });
static const char reading_state[] =
    SHADER(vert, 110, uniform float gain; void main() {
        gl_Position = ftransform();
        gl_FrontColor = vec4(gl_Normal.x, gl_LightSource[2].diffuse.g, gl_Color.b * gain, gl_Fog.end); });
/* clang-format on */

/* One triangle faces the viewer, and one is turned away. */
static void
draw_scene(void)
{
    static const GLfloat corners[][3] = {{-1, -1, 0},    {1, -1, -0.9f}, {-1, 1, -0.3f},
                                         {1, -1, -0.9f}, {-1, 1, -0.3f}, {1, 1, -0.5f}};
    glBegin(GL_TRIANGLES);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        glColor4f((GLfloat)i / 5, 0.8f, 1 - (GLfloat)i / 6, 0.7f);
        glNormal3f(corners[i][0] / 2, corners[i][1] / 3, i < 3 ? 1 : -1);
        glMultiTexCoord2fv(GL_TEXTURE1, corners[i]);
        glVertex3fv(corners[i]);
    }
    glEnd();
}

static void
assert_draws_as_fixed_function(GLuint program)
{
    assert_same_picture(draw_scene, 0, program);
}

static void
enable_texture(GLint format)
{
    static const GLuint texels[] = {0xff20e040, 0x40ff8020, 0x80404080, 0xc0a060ff};
    glActiveTexture(GL_TEXTURE1);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
}

TEST(a_missing_vertex_stage_lights)
{
    GLuint program = use(passing_fragment);
    assert_draws_as_fixed_function(program);
    glLightfv(GL_LIGHT0, GL_POSITION, (const GLfloat[]){0.5f, 0, 2, 1});
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 50);
    glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.2f);
    glMaterialfv(GL_FRONT, GL_SPECULAR, (const GLfloat[]){0.3f, 0.2f, 0.1f, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 4);
    glEnable(GL_LIGHT0);
    static const GLenum switches[] = {GL_LIGHTING, GL_NORMALIZE, GL_COLOR_MATERIAL};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        glEnable(switches[i]);
        assert_draws_as_fixed_function(program);
    }
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    assert_draws_as_fixed_function(program);
    glShadeModel(GL_FLAT);
    assert_draws_as_fixed_function(program);
}

/* The second triangle is turned away. Each side's materials change from vertex to vertex. */
static void
draw_materials(void)
{
    static const GLfloat corners[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, -1}, {-1, 1}, {1, 1}};
    static const GLenum faces[] = {GL_FRONT, GL_FRONT_AND_BACK, GL_FRONT,
                                   GL_BACK,  GL_BACK,           GL_BACK};
    static const GLenum parts[] = {GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE};
    glBegin(GL_TRIANGLES);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        glMaterialfv(GL_FRONT_AND_BACK, parts[i], (const GLfloat[]){0.1f, 0.1f, 0.1f, 1});
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        glMateriali(GL_FRONT_AND_BACK, GL_SHININESS, 1 + 3 * (GLint)i);
        glMaterialfv(faces[i], parts[i % COUNT_OF(parts)],
                     (const GLfloat[]){(GLfloat)i / 8, 0.5f, 0.6f - (GLfloat)i / 10, 0.8f});
        glNormal3f(0.3f, 0, i < 3 ? 0.9f : -0.9f);
        glVertex2fv(corners[i]);
    }
    glEnd();
}

static void
call_first_list(void)
{
    glCallList(1);
}

TEST(a_missing_vertex_stage_takes_materials_between_vertices)
{
    GLuint program = use(passing_fragment);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glNewList(1, GL_COMPILE);
    draw_materials();
    glEndList();
    assert_same_picture(draw_materials, 0, program);
    assert_same_picture(call_first_list, 0, program);

    /* Mesa 22.3 lights this back wrongly. By GL's formula, that corner is (0.56, 0.82, 0.60). */
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    draw_materials();
    assert_int_equal(pixel_at(SURFACE_SIDE - 1, 0), 0x8fd299cc);
}

TEST(materials_that_find_no_room_are_an_error)
{
    use(SHADER(frag, 110, void main() { gl_FragColor = gl_Color * gl_TexCoord[7]; }));
    glEnable(GL_LIGHTING);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    watch_errors();
    draw_scene();
    assert_error(GL_NO_ERROR);
    draw_materials();
    assert_error_says(GL_INVALID_OPERATION, "too few attributes for glMaterial()");
}

TEST(a_missing_vertex_stage_makes_coordinates_and_clips)
{
    GLuint program = use(texturing_fragment);
    enable_texture(GL_RGBA);
    glEnable(GL_TEXTURE_GEN_S);
    static const GLint modes[] = {GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, modes[i]);
        glScalef(0.95f, 1, 1);
        assert_draws_as_fixed_function(program);
    }
    glClipPlane(GL_CLIP_PLANE2, (const GLdouble[]){0, 1, 0, 0});
    glEnable(GL_CLIP_PLANE2);
    assert_draws_as_fixed_function(program);
}

TEST(a_missing_fragment_stage_textures_and_fogs)
{
    static const GLint formats[] = {GL_RGBA, GL_RGB, GL_ALPHA, GL_INTENSITY};
    static const GLint modes[] = {GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD, GL_COMBINE};
    GLuint program = use(passing_vertex);
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(modes); i++) {
        enable_texture(formats[i / COUNT_OF(modes)]);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, modes[i % COUNT_OF(modes)]);
        assert_draws_as_fixed_function(program);
    }
    glEnable(GL_FOG);
    static const GLint fogs[] = {GL_LINEAR, GL_EXP, GL_EXP2};
    for (size_t i = 0; i < COUNT_OF(fogs); i++) {
        glFogi(GL_FOG_MODE, fogs[i]);
        assert_draws_as_fixed_function(program);
    }
}

static GLint
set_up_state(void)
{
    GLuint program = use(reading_state);
    glLightfv(GL_LIGHT2, GL_DIFFUSE, (const GLfloat[]){0, 0.4f, 0, 0});
    glFogf(GL_FOG_END, 0.8f);
    glNormal3f(0.2f, 0, 0);
    return glGetUniformLocation(program, "gain");
}

TEST(old_arrays_and_state_reach_the_shader_and_stay_as_they_were)
{
    static const GLshort corners[] = {-1, -1, 3, -1, -1, 3};
    static const GLubyte colors[] = {0, 0, 0x40, 0, 0, 0x40, 0, 0, 0x40};
    glUniform1f(set_up_state(), 2);
    glVertexAttrib1f(15, 7);
    glVertexPointer(2, GL_SHORT, 0, corners);
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(0x336680cc);

    GLint answer[4];
    glGetVertexAttribiv(15, GL_VERTEX_ATTRIB_ARRAY_ENABLED, answer);
    assert_false(answer[0]);
    glGetVertexAttribiv(15, GL_CURRENT_VERTEX_ATTRIB, answer);
    assert_int_equal(answer[0], 7);
}

TEST(a_display_list_keeps_uniforms_and_reads_the_state_of_its_call)
{
    GLint gain = set_up_state();
    glNewList(1, GL_COMPILE);
    glUniform1f(gain, 0.2f);
    glRecti(-1, -1, 0, 1);
    glUniform1f(gain, 1);
    glFogf(GL_FOG_END, 1);
    glRecti(0, -1, 1, 1);
    glEndList();
    glNormal3f(0, 0, 0);
    glCallList(1);
    assert_int_equal(pixel_at(0, 0), 0x006633cc);
    assert_int_equal(pixel_at(SURFACE_SIDE - 1, 0), 0x0066ffff);
}

TEST(a_sprite_replaces_coordinates)
{
    use(SHADER(frag, 110, void main() { gl_FragColor = step(0.5, gl_TexCoord[0]); }));
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointSize(SURFACE_SIDE);
    glBegin(GL_POINTS);
    glVertex2f(0, 0);
    glEnd();
    assert_int_equal(pixel_at(0, 0), 0x00ff00ff);
    assert_int_equal(pixel_at(SURFACE_SIDE - 1, SURFACE_SIDE - 1), 0xff0000ff);
}

RUN_TESTS(IN_COMPATIBILITY(a_missing_vertex_stage_lights),
          IN_COMPATIBILITY(a_missing_vertex_stage_takes_materials_between_vertices),
          IN_COMPATIBILITY(materials_that_find_no_room_are_an_error),
          IN_COMPATIBILITY(a_missing_vertex_stage_makes_coordinates_and_clips),
          IN_COMPATIBILITY(a_missing_fragment_stage_textures_and_fogs),
          IN_COMPATIBILITY(old_arrays_and_state_reach_the_shader_and_stay_as_they_were),
          IN_COMPATIBILITY(a_display_list_keeps_uniforms_and_reads_the_state_of_its_call),
          IN_COMPATIBILITY(a_sprite_replaces_coordinates))
