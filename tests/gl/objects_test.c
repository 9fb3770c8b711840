/* Shaders, programs, uniforms and introspection, through GL. */
#include "canvas.h"

/* clang-format off */
static const char tinted[] = PLAIN_VERTEX
    SHADER(frag, 330, uniform vec4 tint = vec4(1, 0, 0, 1); out vec4 color;
           void main() { color = tint; });

static const char many_uniforms[] = PLAIN_VERTEX
    SHADER(frag, 420, struct S { bool on; mat2x3 m; }; uniform S s[2]; uniform uint levels[3];
           uniform double scale; uniform float idle; layout(binding = 5) uniform sampler2D maps[2];
           out vec4 color;
           void main() { color = vec4(s[1].on, s[1].m[1][0], float(levels[2] * scale),
                                      texture(maps[1], vec2(0)).a); });

static const char shared_block[] =
    SHADER(vert, 330, layout(location = 0) in vec4 at; uniform Both { float red, green; };
           out float r; void main() { gl_Position = at; r = red; })
    SHADER(frag, 330, uniform Own { float blue; }; uniform Both { float red, green; };
           in float r; out vec4 color; void main() { color = vec4(r, green, blue, 1); });

static const char subroutines[] = PLAIN_VERTEX
    SHADER(frag, 430, subroutine float level(); subroutine uniform level pick[2][2];
           subroutine(level) float none() { return 0.0; } subroutine(level) float full() { return 1.0; }
           out vec4 color; void main() { color = vec4(pick[0][1](), pick[1][0](), 0, 1); });

static const char two_attributes[] =
    SHADER(vert, 130, in vec4 at, given; out vec4 v; out float twice;
           void main() { gl_Position = at; v = given; twice = 2.0 * given.y; })
    SHADER(frag, 130, in vec4 v; out vec4 first, second; void main() { first = 1.0 - v; second = v; });

static const char mismatched[] =
    SHADER(vert, 330, out vec3 v; void main() { v = vec3(1); })
    SHADER(frag, 330, in vec4 v; out vec4 color; void main() { color = v; });

static const char counting[] =
    SHADER(comp, 460, layout(local_size_x = 1) in; layout(binding = 0) uniform atomic_uint n;
           void main() { atomicCounterAdd(n, 2u); });

static const char intel[] = "@comp 430\n" ENABLE(INTEL_shader_integer_functions2) IR(
    layout(local_size_x = 2) in; layout(std430) buffer Numbers { uint n[]; };
    void main() { n[gl_LocalInvocationIndex] = addSaturate(countLeadingZeros(n[gl_LocalInvocationIndex]), 0xfffffff0u); });
/* clang-format on */

static GLuint
buffer_with(GLenum target, GLuint binding, const void *data, GLsizeiptr size)
{
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, size, data, GL_STATIC_DRAW);
    glBindBufferBase(target, binding, buffer);
    return buffer;
}

TEST(uniforms_are_set_and_read_back)
{
    GLuint program = use(many_uniforms);
    glUniform1f(glGetUniformLocation(program, "s[1].on"), 0.5f);
    glUniformMatrix2x3fv(glGetUniformLocation(program, "s[1].m"), 1, GL_TRUE,
                         (const GLfloat[]){0, 0.2f, 0, 0, 0, 0});
    glUniform1uiv(glGetUniformLocation(program, "levels[1]"), 9, (const GLuint[9]){7, 4});
    glProgramUniform1d(program, glGetUniformLocation(program, "scale"), 0.1);
    cover();
    assert_pixel(0xff3366ff);

    GLint value = 0;
    glGetUniformiv(program, glGetUniformLocation(program, "levels") + 1, &value);
    assert_int_equal(value, 7);
    glGetUniformiv(program, glGetUniformLocation(program, "maps[1]"), &value);
    assert_int_equal(value, 6);
    assert_int_equal(glGetUniformLocation(program, "idle"), -1);
    assert_int_equal(glGetUniformLocation(program, "levels[3]"), -1);
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORMS), 7);
}

TEST(a_wrong_upload_is_an_error_and_changes_nothing)
{
    GLuint program = use(tinted);
    GLint tint = glGetUniformLocation(program, "tint");
    glUniform3f(tint, 0, 0, 0);
    assert_error(GL_INVALID_OPERATION);
    glUniform4i(tint, 0, 0, 0, 0);
    assert_error(GL_INVALID_OPERATION);
    glUniform4f(tint + 1, 0, 0, 0, 0);
    assert_error(GL_INVALID_OPERATION);
    glUniform4f(-1, 0, 0, 0, 0);
    cover();
    assert_pixel(0xff0000ff);
}

TEST(blocks_follow_their_bindings)
{
    GLuint program = use(shared_block);
    buffer_with(GL_UNIFORM_BUFFER, 0, (const GLfloat[4]){0.2f, 0.4f}, 16);
    buffer_with(GL_UNIFORM_BUFFER, 3, (const GLfloat[4]){0.6f, 0.8f}, 16);
    cover();
    assert_pixel(0x336633ff);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Both"), 3);
    cover();
    assert_pixel(0x99cc33ff);
}

TEST(subroutines_are_selected_by_location)
{
    GLuint program = use(subroutines),
           none = glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "none");
    GLuint indices[] = {none, none, none, none};
    GLint location = glGetSubroutineUniformLocation(program, GL_FRAGMENT_SHADER, "pick[1][0]");
    assert_int_equal(location, 2);
    indices[2] = glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "full");
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 4, indices);
    cover();
    assert_pixel(0x00ff00ff);
}

TEST(names_are_bound_and_captured)
{
    GLuint program = gl_program_from(two_attributes);
    glBindAttribLocation(program, 0, "at");
    glBindAttribLocation(program, 9, "given");
    glBindFragDataLocation(program, 0, "second");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"twice"}, GL_INTERLEAVED_ATTRIBS);
    glUseProgram(linked(program));
    assert_int_equal(glGetFragDataLocation(program, "first"), 1);

    GLfloat captured[6] = {0};
    GLuint buffer = buffer_with(GL_TRANSFORM_FEEDBACK_BUFFER, 0, captured, sizeof captured);
    glVertexAttrib4f(9, 0, 1, 0.2f, 1);
    glBeginTransformFeedback(GL_TRIANGLES);
    cover();
    glEndTransformFeedback();
    assert_pixel(0x00ff33ff);
    glGetNamedBufferSubData(buffer, 0, sizeof captured, captured);
    assert_float_equal(captured[5], 2, 0);
}

TEST(a_pipeline_joins_separate_programs)
{
    const char *vertex = GLSL(layout(location = 0) in vec4 at; uniform float u; out float v;
                              void main() { gl_Position = at; v = u; });
    const char *fragment = GLSL(in float v; out vec4 color; void main() { color = vec4(v); });
    GLuint pipeline, first = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex);
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, first);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                       glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment));
    glActiveShaderProgram(pipeline, first);
    glUniform1f(glGetUniformLocation(first, "u"), 0.4f);
    cover();
    assert_pixel(0x66666666);
    use(tinted);
    cover();
    assert_pixel(0xff0000ff);
}

static GLint
property_of(GLuint program, GLenum interface, const char *name, GLenum property)
{
    GLint value = -2;
    glGetProgramResourceiv(program, interface, glGetProgramResourceIndex(program, interface, name),
                           1, &property, 1, NULL, &value);
    return value;
}

TEST(a_varying_has_a_location_only_if_the_source_gives_it)
{
    GLuint program = gl_program_from(SHADER(geom, 440, layout(points) in;
        layout(points, max_vertices = 1) out; in float given[]; layout(location = 3) in float placed[];
        out Block { float member; } block; out float list[2]; layout(location = 5) out float last;
        void main() { block.member = given[0]; list[1] = last = placed[0]; EmitVertex(); }));
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    linked(program);
    assert_int_equal(property_of(program, GL_PROGRAM_INPUT, "given", GL_LOCATION), -1);
    assert_int_equal(property_of(program, GL_PROGRAM_INPUT, "placed", GL_LOCATION), 3);
    assert_int_equal(property_of(program, GL_PROGRAM_OUTPUT, "Block.member", GL_LOCATION), -1);
    assert_int_equal(glGetProgramResourceLocation(program, GL_PROGRAM_OUTPUT, "list[1]"), -1);
    assert_int_equal(glGetProgramResourceLocation(program, GL_PROGRAM_OUTPUT, "last"), 5);
}

static void
bind_floats(GLenum target, GLuint binding, const GLfloat values[8])
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(target, binding, buffer);
    glBufferData(target, 8 * sizeof *values, values, GL_DYNAMIC_READ);
}

TEST(shared_blocks_are_packed_as_the_driver_packs_its_own)
{
    GLuint program = use(PLAIN_VERTEX SHADER(frag, 430, out vec4 color;
        uniform Shared { float a[2]; mat2 m; }; layout(packed, binding = 1) buffer Packed { float b[]; };
        layout(std140) uniform Standard { float c[2]; };
        void main() { color = vec4(a[1], m[1][0], b[1], b.length() / 8 + 0 * c[1]); }));
    assert_int_equal(property_of(program, GL_UNIFORM, "m", GL_OFFSET), 8);
    assert_int_equal(property_of(program, GL_UNIFORM, "m", GL_MATRIX_STRIDE), 8);
    assert_int_equal(property_of(program, GL_UNIFORM_BLOCK, "Shared", GL_BUFFER_DATA_SIZE), 32);
    assert_int_equal(property_of(program, GL_BUFFER_VARIABLE, "b", GL_ARRAY_STRIDE), 4);
    assert_int_equal(property_of(program, GL_UNIFORM, "c", GL_ARRAY_STRIDE), 16);
    bind_floats(GL_UNIFORM_BUFFER, 0, (const GLfloat[8]){[1] = 0.2f, [4] = 0.4f});
    bind_floats(GL_SHADER_STORAGE_BUFFER, 1, (const GLfloat[8]){[1] = 0.6f});
    cover();
    assert_pixel(0x336699ff);
}

TEST(the_number_of_samples_is_right_with_no_attachments)
{
    use(PLAIN_VERTEX SHADER(frag, 430, layout(std430) buffer Seen { int samples; };
                            void main() { samples = gl_NumSamples; }));
    bind_floats(GL_SHADER_STORAGE_BUFFER, 0, (const GLfloat[8]){0});
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, SURFACE_SIDE);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, SURFACE_SIDE);
    static const GLint rows[][2] = {{4, 4}, {0, 1}, {2, 4}}; /* asked for, and what llvmpipe has */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, rows[i][0]);
        cover();
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        GLint seen;
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen, &seen);
        assert_int_equal(seen, rows[i][1]);
    }
}

TEST(a_program_in_use_outlives_a_failed_link_and_its_deletion)
{
    GLuint program = use(tinted);
    glAttachShader(program, glCreateShader(GL_VERTEX_SHADER));
    glLinkProgram(program);
    assert_false(program_integer(program, GL_LINK_STATUS));
    glDeleteProgram(program);
    cover();
    assert_pixel(0xff0000ff);
    assert_true(glIsProgram(program));
    glUseProgram(0);
    assert_false(glIsProgram(program));
}

TEST(a_failed_link_says_why)
{
    GLuint program = gl_program_from(mismatched);
    glLinkProgram(program);
    assert_parts(log_of(program), ".frag:2:|error: |vec3|vec4");
    program = gl_program_from(counting);
    glLinkProgram(program);
    assert_false(program_integer(program, GL_LINK_STATUS));
    assert_contains(log_of(program), "cannot run atomicCounterAdd()");
}

TEST(the_intel_functions_run)
{
    GLuint numbers[] = {0x00100000, 1};
    GLuint buffer = buffer_with(GL_SHADER_STORAGE_BUFFER, 0, numbers, sizeof numbers);
    use(intel);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetNamedBufferSubData(buffer, 0, sizeof numbers, numbers);
    assert_int_equal(numbers[0], 0xfffffffb);
    assert_int_equal(numbers[1], 0xffffffff);
}

TEST(only_what_is_served_is_advertised)
{
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    assert_parts(all, "GL_INTEL_shader_integer_functions2|GL_ARB_gpu_shader5|!GL_ARB_gl_spirv|"
                      "!GL_EXT_gpu_shader4");
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    assert_int_equal(count, count_occurrences(all, " "));
    for (GLint i = 0; i < count; i++)
        assert_contains(all, (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i));
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    assert_int_equal(count, 0);
}

#define ARB(name) ((__typeof__(gl##name##ARB) *)eglGetProcAddress("gl" #name "ARB"))

TEST(the_commands_with_handles_reach_the_layer)
{
    GLhandleARB program = ARB(CreateProgramObject)(), attached = 0;
    GLhandleARB shader = ARB(CreateShaderObject)(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &(const char *){"void main() { gl_FragColor = vec4(1); }"}, NULL);
    glCompileShader(shader);
    ARB(AttachObject)(program, shader);
    ARB(GetAttachedObjects)(program, 1, NULL, &attached);
    assert_int_equal(attached, shader);
    ARB(UseProgramObject)(linked(program));
    assert_int_equal(ARB(GetHandle)(GL_PROGRAM_OBJECT_ARB), program);
    ARB(DetachObject)(program, shader);
    assert_int_equal(program_integer(program, GL_ATTACHED_SHADERS), 0);
}

TEST(task_and_mesh_shaders_are_refused_by_name)
{
    watch_errors();
    assert_int_equal(glCreateShader(GL_MESH_SHADER_NV), 0);
    assert_error_says(GL_INVALID_ENUM, "no mesh shaders");
    assert_int_equal(glCreateShader(GL_TASK_SHADER_NV), 0);
    assert_error_says(GL_INVALID_ENUM, "no task shaders");
}

RUN_TESTS(IN_CORE(task_and_mesh_shaders_are_refused_by_name),
          IN_CORE(uniforms_are_set_and_read_back),
          IN_CORE(a_varying_has_a_location_only_if_the_source_gives_it),
          IN_CORE(shared_blocks_are_packed_as_the_driver_packs_its_own),
          IN_CORE(the_number_of_samples_is_right_with_no_attachments),
          IN_CORE(a_wrong_upload_is_an_error_and_changes_nothing),
          IN_CORE(blocks_follow_their_bindings), IN_CORE(subroutines_are_selected_by_location),
          IN_CORE(names_are_bound_and_captured), IN_CORE(a_pipeline_joins_separate_programs),
          IN_COMPATIBILITY(a_pipeline_joins_separate_programs),
          IN_CORE(a_program_in_use_outlives_a_failed_link_and_its_deletion),
          IN_CORE(a_failed_link_says_why), IN_CORE(the_intel_functions_run),
          IN_COMPATIBILITY(the_commands_with_handles_reach_the_layer),
          IN_COMPATIBILITY(only_what_is_served_is_advertised))
