/* The layer with the legacy backend. */
#include "canvas.h"
#include "gl/environment.h"

#include <stdlib.h>

static int
open_with_assembly(void **state)
{
    return setenv(ARB_VARIABLE, "1", true) == 0 ? open_compatibility(state) : -1;
}

#define WITH_ASSEMBLY(test) cmocka_unit_test_setup_teardown(test, open_with_assembly, close_canvas)

/* clang-format off */
static const char typed[] =
    SHADER(vert, 120, uniform int index = 1; uniform vec2 levels[3]; varying float red;
           void main() { gl_Position = gl_Vertex; red = levels[index].y; })
    SHADER(frag, 120, uniform bool is_green; uniform mat2 m; varying float red;
           void main() { gl_FragColor = vec4(red, is_green, m[1][0], gl_LightSource[1].spotCutoff / 90.0); });

static const char two_samplers[] =
    SHADER(frag, 110, uniform sampler2D a, b;
           void main() { gl_FragColor = vec4(texture2D(a, vec2(0)).r, texture2D(b, vec2(0)).r, gl_Color.ba); });
/* clang-format on */

TEST(uniforms_of_each_type_arrive)
{
    GLuint program = use(typed);
    glUniform2fv(glGetUniformLocation(program, "levels"), 3, (GLfloat[]){0, 0, 0, 1, 0, 0.2F});
    glUniform1i(glGetUniformLocation(program, "is_green"), 7);
    glUniformMatrix2fv(glGetUniformLocation(program, "m"), 1, GL_FALSE, (GLfloat[]){0, 0, 0.4F, 0});
    glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 54);
    cover();
    assert_pixel(0xffff6699);
    glUniform1i(glGetUniformLocation(program, "index"), 2);
    cover();
    assert_pixel(0x33ff6699);
}

static void
put_texture(GLuint unit, GLubyte red)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, unit + 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){red});
}

TEST(samplers_follow_their_uniforms)
{
    GLuint program = use(two_samplers);
    put_texture(0, 0x11);
    put_texture(12, 0x22);
    cover();
    assert_pixel(0x1111ffff);
    glUniform1i(glGetUniformLocation(program, "a"), 12);
    cover();
    assert_pixel(0x2211ffff);
}

TEST(the_applications_own_assembly_is_left_as_it_was)
{
    static const char own[] = "!!ARBfp1.0\nMOV result.color, {0, 0, 1, 1};\nEND";
    PFNGLBINDPROGRAMARBPROC bind = (PFNGLBINDPROGRAMARBPROC)eglGetProcAddress("glBindProgramARB");
    PFNGLPROGRAMSTRINGARBPROC load =
        (PFNGLPROGRAMSTRINGARBPROC)eglGetProcAddress("glProgramStringARB");
    bind(GL_FRAGMENT_PROGRAM_ARB, 1);
    load(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof own - 1, own);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    use(SHADER(vert, 110, void main() { gl_Position = ftransform(); })
                   SHADER(frag, 110, void main() { gl_FragColor = vec4(1); }));
    cover();
    assert_pixel(0xffffffff);
    assert_false(glIsEnabled(GL_VERTEX_PROGRAM_ARB));
    glUseProgram(0);
    cover();
    assert_pixel(0x0000ffff);
}

TEST(a_display_list_draws_with_the_program_of_its_call)
{
    glNewList(1, GL_COMPILE);
    GLuint program = linked(gl_program_from(
        SHADER(vert, 110, void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color.bgra; })));
    glColor3f(1, 0, 0);
    glRecti(-1, -1, 1, 1);
    glEndList();
    glUseProgram(program);
    glCallList(1);
    assert_pixel(0x0000ffff);
    glUseProgram(0);
    glCallList(1);
    assert_pixel(0xff0000ff);
}

/* ARB programs have names of their own, which may be those of program objects too. */
TEST(deleting_a_program_object_spares_the_assembly_of_that_name)
{
    GLuint unlinked = glCreateProgram();
    use(SHADER(frag, 110, void main() { gl_FragColor = vec4(0, 1, 0, 1); }));
    glDeleteProgram(unlinked);
    cover();
    assert_pixel(0x00ff00ff);
}

TEST(a_refusal_fails_the_link_and_is_in_the_log)
{
    GLuint program =
        gl_program_from(SHADER(frag, 110, void main() { gl_FragColor = dFdx(gl_Color); }));
    glLinkProgram(program);
    assert_false(program_integer(program, GL_LINK_STATUS));
    assert_contains(log_of(program), "error: the target 'arb' does not support derivatives");
}

TEST(flat_shading_of_the_old_colors_is_an_error)
{
    glShadeModel(GL_FLAT);
    watch_errors();
    use(SHADER(frag, 110, void main() { gl_FragColor = vec4(0, 1, 0, 1); }));
    cover();
    assert_error(GL_NO_ERROR);
    use(PASSING_COLORS);
    cover();
    assert_error_says(GL_INVALID_OPERATION, "glShadeModel(GL_FLAT)");
    assert_pixel(0xffffffff);
}

TEST(a_scalar_shadow_lookup_has_no_depth_mode)
{
    use(SHADER(frag, 130, uniform sampler2DShadow map;
               void main() { gl_FragColor = vec4(texture(map, vec3(0))); }));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 (const GLfloat[]){0.5F});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_ALPHA);
    cover();
    assert_pixel(0xffffffff);
}

TEST(two_targets_on_one_unit_are_not_valid)
{
    GLuint program = use(
        SHADER(frag, 110, uniform sampler2D a; uniform samplerCube b; void main() { gl_FragColor = texture2D(a, vec2(0)) * textureCube(b, vec3(1)); }));
    glValidateProgram(program);
    assert_false(program_integer(program, GL_VALIDATE_STATUS));
    cover();
    assert_error(GL_INVALID_OPERATION);
}

RUN_TESTS(WITH_ASSEMBLY(uniforms_of_each_type_arrive),
          WITH_ASSEMBLY(flat_shading_of_the_old_colors_is_an_error),
          WITH_ASSEMBLY(a_scalar_shadow_lookup_has_no_depth_mode),
          WITH_ASSEMBLY(two_targets_on_one_unit_are_not_valid),
          WITH_ASSEMBLY(samplers_follow_their_uniforms),
          WITH_ASSEMBLY(the_applications_own_assembly_is_left_as_it_was),
          WITH_ASSEMBLY(a_display_list_draws_with_the_program_of_its_call),
          WITH_ASSEMBLY(deleting_a_program_object_spares_the_assembly_of_that_name),
          WITH_ASSEMBLY(a_refusal_fails_the_link_and_is_in_the_log))
