/* glMap*() with shaders. Mesa's fixed functions are the reference. */
#include "canvas.h"

/* clang-format off */
static const char passing[] =
    SHADER(vert, 110, void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; })
    PASSING_COLORS;
static const char texturing[] =
    SHADER(vert, 110, void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_MultiTexCoord0; })
    SHADER(frag, 110, uniform sampler2D map; void main() { gl_FragColor = texture2DProj(map, gl_TexCoord[0]); });

static const GLfloat patch[3][2][4] = {{{-1, -1, 0, 1}, {-1, 1, 0.2f, 1}},
                                       {{0, -1.3f, 0.9f, 1.3f}, {0, 0.8f, -0.7f, 0.8f}},
                                       {{1, -1, 0, 1}, {1, 1, 0, 1}}};
static const GLfloat values[2][3][4] = {{{1, 0, 0, 1}, {0, 1, 0.5f, 1}, {0, 0, 1, 0.5f}},
                                        {{0, 1, 1, 1}, {1, 1, 0, 0.8f}, {0.5f, 0, 0.5f, 1}}};
/* clang-format on */

static void
enable_map(GLenum target)
{
    glMap2f(target, -1, 2, 12, 2, 0, 1, 4, 3, values[0][0]);
    glEnable(target);
}

static void
enable_patch(GLenum target)
{
    glMap2f(target, 0, 1, 8, 3, 0, 1, 4, 2, patch[0][0]);
    glEnable(target);
    glMapGrid2f(4, 0, 1, 2, 0, 1);
}

static GLenum mesh_mode;

static void
draw_mesh(void)
{
    glEvalMesh2(mesh_mode, 0, 4, 0, 2);
}

/* The vertex that is not evaluated has the current colour. */
static void
draw_by_vertex(void)
{
    glBegin(GL_QUADS);
    glColor4f(0.2f, 0.9f, 0.1f, 1);
    glEvalCoord2d(0.1, 0);
    glEvalPoint2(4, 0);
    glVertex2f(1, 1);
    glEvalCoord2fv((const GLfloat[]){0, 0.9f});
    glEnd();
}

static void
draw_curves(void)
{
    glEvalMesh1(GL_LINE, 0, 3);
    glBegin(GL_LINES);
    glEvalPoint1(3);
    glEvalCoord1f(0.95f);
    glEnd();
}

static void
call_first_list(void)
{
    glCallList(1);
}

static void
assert_surfaces_are_fixed_function(GLuint program)
{
    static const GLenum modes[] = {GL_POINT, GL_LINE, GL_FILL};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        mesh_mode = modes[i];
        assert_same_picture(draw_mesh, 0, program);
    }
    assert_same_picture(draw_by_vertex, 0, program);
}

TEST(a_shader_gets_colors)
{
    GLuint program = use(passing);
    enable_patch(GL_MAP2_VERTEX_3);
    enable_map(GL_MAP2_COLOR_4);
    assert_surfaces_are_fixed_function(program);

    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 8, 3, patch[0][1]);
    glMap1f(GL_MAP1_COLOR_4, 1, 0, 4, 3, values[1][0]);
    glEnable(GL_MAP1_VERTEX_3);
    glEnable(GL_MAP1_COLOR_4);
    glMapGrid1f(5, 0, 1);
    glScalef(0.9f, 0.5f, 1);
    assert_same_picture(draw_curves, 0, program);
}

TEST(a_shader_gets_the_coordinates_of_the_largest_map)
{
    static const GLuint texels[] = {0xff20e040, 0x40ff8020, 0x80404080, 0xc0a060ff};
    GLuint program = use(texturing);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glEnable(GL_TEXTURE_2D);
    enable_patch(GL_MAP2_VERTEX_3);
    for (GLenum target = GL_MAP2_TEXTURE_COORD_1; target <= GL_MAP2_TEXTURE_COORD_4; target++) {
        enable_map(target);
        assert_surfaces_are_fixed_function(program);
    }
}

TEST(lighting_gets_mapped_and_automatic_normals)
{
    GLuint program = use(PASSING_COLORS);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, (const GLfloat[]){0.6f, 0.3f, 1, 0});
    enable_patch(GL_MAP2_VERTEX_3);
    enable_map(GL_MAP2_NORMAL);
    assert_surfaces_are_fixed_function(program);
    glEnable(GL_AUTO_NORMAL);
    assert_surfaces_are_fixed_function(program);
    enable_patch(GL_MAP2_VERTEX_4);
    assert_surfaces_are_fixed_function(program);
}

TEST(a_display_list_evaluates_the_maps_of_its_call)
{
    GLuint program = use(passing);
    mesh_mode = GL_FILL;
    glNewList(1, GL_COMPILE);
    enable_patch(GL_MAP2_VERTEX_3);
    draw_mesh();
    glPushMatrix();
    glScalef(0.5f, 0.5f, 1);
    draw_by_vertex();
    glPopMatrix();
    glEndList();
    enable_map(GL_MAP2_COLOR_4);
    glCallList(1); /* the first time, Mesa 22.3 lets an evaluated colour stay current */
    assert_same_picture(call_first_list, 0, program);
    glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 3, 0, 1, 12, 2, values[0][0]);
    assert_same_picture(call_first_list, 0, program);
}

RUN_TESTS(IN_COMPATIBILITY(a_shader_gets_colors),
          IN_COMPATIBILITY(a_shader_gets_the_coordinates_of_the_largest_map),
          IN_COMPATIBILITY(lighting_gets_mapped_and_automatic_normals),
          IN_COMPATIBILITY(a_display_list_evaluates_the_maps_of_its_call))
