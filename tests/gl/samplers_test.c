/* Depth modes, and samplers that share a unit. */
#include "canvas.h"

/* Each comparison with it gives 1. */
static void
put_depth_texture(GLuint unit, GLint mode)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, unit + 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 (const GLfloat[]){0.5f});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, mode);
}

static void
put_each_mode(void)
{
    put_depth_texture(0, GL_LUMINANCE);
    put_depth_texture(1, GL_ALPHA);
    put_depth_texture(2, GL_RED);
    put_depth_texture(3, GL_INTENSITY);
}

static void
set(GLuint program, const char *name, GLint value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

static void
assert_draws(uint32_t expected)
{
    cover();
    assert_pixel(expected);
}

TEST(each_sampler_has_the_depth_mode_of_its_texture)
{
    GLuint program = use(SHADER(frag, 110, uniform sampler2DShadow a, b; void main() {
        gl_FragColor = 0.2 * shadow2D(a, vec3(0)) + 0.4 * shadow2DProj(b, vec4(0, 0, 0, 1)); }));
    put_each_mode();
    set(program, "b", 1);
    assert_draws(0x33333399);
    set(program, "a", 2);
    assert_draws(0x33000099);
    set(program, "a", 1);
    assert_draws(0x00000099);

    GLint mode;
    glGetTextureParameteriv(2, GL_DEPTH_TEXTURE_MODE, &mode);
    assert_int_equal(mode, GL_ALPHA);
}

TEST(the_mode_follows_a_sampler_through_arrays_structs_and_calls)
{
    GLuint program = use(SHADER(frag, 120,
        struct Light { float gain[2]; sampler2DShadow map; };
        uniform Light lights[2]; uniform sampler2DShadow maps[2];
        vec4 look(sampler2DShadow map) { return shadow2D(map, vec3(0)); }
        vec4 half_of(float gain, sampler2DShadow map) { return gain * look(map) / 2.0; }
        void main() {
            gl_FragColor = half_of(0.4 + lights[0].gain[1], lights[1].map);
            for (int i = 0; i < 2; i++)
                gl_FragColor += 0.4 * look(maps[i]);
        }));
    put_each_mode();
    set(program, "lights[1].map", 3);
    set(program, "maps[0]", 1);
    set(program, "maps[1]", 2);
    assert_draws(0x993333ff);
}

TEST(the_swizzle_of_a_texture_applies_to_the_comparison)
{
    use(SHADER(frag, 110, uniform sampler2DShadow map;
               void main() { gl_FragColor = shadow2D(map, vec3(0)); }));
    put_depth_texture(0, GL_RED);
    const GLint swizzle[] = {GL_GREEN, GL_RED, GL_ZERO, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
    assert_draws(0x00ff00ff);

    GLint after[4];
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, after);
    assert_memory_equal(after, swizzle, sizeof swizzle);
}

static void
assert_is_valid(GLuint program, bool is_valid)
{
    glValidateProgram(program);
    assert_int_equal(program_integer(program, GL_VALIDATE_STATUS), is_valid);
    glClear(GL_COLOR_BUFFER_BIT);
    cover();
    assert_error(is_valid ? GL_NO_ERROR : GL_INVALID_OPERATION);
    assert_pixel(is_valid ? 0x000000ff : 0);
}

TEST(two_targets_on_one_unit_are_an_error)
{
    /* clang-format off */
    static const char *const sources[] = {
        PLAIN_VERTEX
        SHADER(frag, 330, uniform sampler2D a; uniform samplerCube b; out vec4 color;
               void main() { color = texture(a, vec2(0)) * texture(b, vec3(1)); }),
        SHADER(vert, 330, uniform sampler2D a; layout(location = 0) in vec4 at;
               void main() { gl_Position = at * texture(a, vec2(0)).a; })
        SHADER(frag, 330, uniform sampler2DArray b; out vec4 color;
               void main() { color = texture(b, vec3(0)); })};
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        GLuint program = use(sources[i]);
        assert_is_valid(program, false);
        set(program, "a", 1);
        assert_is_valid(program, true);
        set(program, "b", 1);
        assert_is_valid(program, false);
    }
    watch_errors();
    cover();
    assert_error_says(GL_INVALID_OPERATION, "samplers of different types");
}

TEST(the_elements_after_the_highest_index_do_not_clash)
{
    GLuint program = use(PLAIN_VERTEX SHADER(frag, 330, out vec4 color;
        uniform sampler2D a; uniform samplerCube b[3];
        void main() { color = texture(a, vec2(0)) * texture(b[1], vec3(1)); }));
    set(program, "b[1]", 1);
    assert_is_valid(program, false);
    set(program, "b[0]", 1);
    assert_is_valid(program, true);
}

TEST(in_a_pipeline_only_arrays_may_clash_on_unit_0)
{
    static const char *const sources[] = {
        "uniform sampler2D a[2]; uniform sampler3D b[2];"
        "void main() { gl_FragColor = texture2D(a[1], vec2(0)) * texture3D(b[1], vec3(0)); }",
        "uniform sampler2D a; uniform sampler3D b;"
        "void main() { gl_FragColor = texture2D(a, vec2(0)) * texture3D(b, vec3(0)); }"};
    GLuint pipeline;
    glGenProgramPipelines(1, &pipeline);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                           glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &sources[i]));
        GLint is_valid;
        glValidateProgramPipeline(pipeline);
        glGetProgramPipelineiv(pipeline, GL_VALIDATE_STATUS, &is_valid);
        assert_int_equal(is_valid, i == 0);
    }
}

TEST(a_dispatch_checks_them_too)
{
    use(SHADER(comp, 430, layout(local_size_x = 1) in; buffer Sum { vec4 sum; };
               uniform sampler2D a; uniform sampler3D b;
               void main() { sum = texture(a, vec2(0)) + texture(b, vec3(0)); }));
    glDispatchCompute(1, 1, 1);
    assert_error(GL_INVALID_OPERATION);
}

TEST(one_target_and_a_lookup_that_is_dead_do_not_clash)
{
    GLuint program = use(PLAIN_VERTEX SHADER(frag, 330, out vec4 color;
        uniform sampler2D a; uniform sampler2DShadow b; uniform samplerCube idle;
        void main() {
            vec4 unused = texture(idle, vec3(1));
            color = texture(a, vec2(0)) + min(texture(b, vec3(0)), 0.0); }));
    assert_is_valid(program, true);
    set(program, "a", 1);
    set(program, "b", 1);
    assert_is_valid(program, true);
}

RUN_TESTS(IN_COMPATIBILITY(each_sampler_has_the_depth_mode_of_its_texture),
          IN_COMPATIBILITY(the_mode_follows_a_sampler_through_arrays_structs_and_calls),
          IN_COMPATIBILITY(the_swizzle_of_a_texture_applies_to_the_comparison),
          IN_CORE(two_targets_on_one_unit_are_an_error),
          IN_CORE(the_elements_after_the_highest_index_do_not_clash),
          IN_COMPATIBILITY(in_a_pipeline_only_arrays_may_clash_on_unit_0),
          IN_CORE(a_dispatch_checks_them_too),
          IN_CORE(one_target_and_a_lookup_that_is_dead_do_not_clash))
