/*
 * Fails each allocation of the layer in turn. This program exports functions of talloc's names, so
 * the layer's calls come here, and those of the compiler in it.
 */
#include "canvas.h"
#include "gl/environment.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <talloc.h>

static struct {
    bool is_armed, has_struck;
    bool is_lasting; /* then all that come after fail as well */
    unsigned spared; /* how many more succeed */
} failure;

static bool
strikes(void)
{
    bool is_due =
        failure.is_armed && (failure.has_struck ? failure.is_lasting : failure.spared-- == 0);
    failure.has_struck |= is_due;
    return is_due;
}

typedef void any_function(void);

static any_function *
real_function(const char *name)
{
    static void *library;
    if (!library)
        library = dlopen("libtalloc.so.2", RTLD_LAZY);
    union {
        void *data;
        any_function *function;
    } address = {dlsym(library, name)};
    return address.function;
}

#define EXPORTED __attribute__((visibility("default")))
#define FAILING(type, name, parameters, arguments)                                     \
    EXPORTED type *name parameters                                                     \
    {                                                                                  \
        return strikes() ? NULL : ((__typeof__(name) *)real_function(#name))arguments; \
    }

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
FAILING(void, talloc_named_const, (const void *owner, size_t size, const char *name),
        (owner, size, name))
FAILING(void, _talloc_zero, (const void *owner, size_t size, const char *name), (owner, size, name))
FAILING(void, _talloc_array, (const void *owner, size_t size, unsigned count, const char *name),
        (owner, size, count, name))
FAILING(void, _talloc_zero_array,
        (const void *owner, size_t size, unsigned count, const char *name),
        (owner, size, count, name))
FAILING(void, _talloc_realloc, (const void *owner, void *old, size_t size, const char *name),
        (owner, old, size, name))
FAILING(void, _talloc_realloc_array,
        (const void *owner, void *old, size_t size, unsigned count, const char *name),
        (owner, old, size, count, name))
FAILING(void, _talloc_memdup, (const void *owner, const void *from, size_t size, const char *name),
        (owner, from, size, name))
FAILING(char, talloc_strdup, (const void *owner, const char *text), (owner, text))
FAILING(char, talloc_vasprintf_append_buffer, (char *text, const char *format, va_list values),
        (text, format, values))

EXPORTED char *
talloc_asprintf(const void *owner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = strikes() ? NULL : talloc_vasprintf(owner, format, values);
    va_end(values);
    return text;
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */

/* ---- Failing in turn */

static struct surface partner;

static void *
use_group(void *name)
{
    eglBindAPI(EGL_OPENGL_API);
    make_current(&partner);
    *(GLuint *)name = glCreateProgram();
    glDeleteProgram(*(GLuint *)name);
    eglReleaseThread();
    return NULL;
}

/* The lock is recursive, so only another thread can tell. It would wait for ever. */
static void
assert_group_is_unlocked(void)
{
    pthread_t thread;
    GLuint name = 0;
    assert_int_equal(pthread_create(&thread, NULL, use_group, &name), 0);
    pthread_join(thread, NULL);
    assert_int_not_equal(name, 0);
}

/* Returns whether an allocation failed. */
static bool
fails_after(unsigned spared, bool is_lasting, void (*calls)(void))
{
    glClear(GL_COLOR_BUFFER_BIT);
    failure.spared = spared;
    failure.is_lasting = is_lasting;
    failure.has_struck = false;
    failure.is_armed = true;
    calls();
    failure.is_armed = false;
    assert_error(failure.has_struck ? GL_OUT_OF_MEMORY : GL_NO_ERROR);
    return failure.has_struck;
}

/*
 * The calls make all that they need, and delete it. They go on whatever happens, as a program's
 * would. Every other failure lasts until they end.
 */
static void
fail_each_allocation(void (*calls)(void), uint32_t expected)
{
    enum { FEWEST_ALLOCATIONS = 10, TURNS_BETWEEN_DRAWS = 32 };
    partner = open_surface(false, &canvas);
    make_current(&canvas);
    unsigned spared = 0;
    for (; fails_after(spared, spared % 2, calls); spared++) {
        assert_group_is_unlocked();
        if (spared % TURNS_BETWEEN_DRAWS == 0) {
            assert_false(fails_after(~0u, false, calls));
            assert_pixel(expected);
        }
    }
    assert_pixel(expected);
    assert_true(spared >= FEWEST_ALLOCATIONS);
    close_surface(&partner);
    make_current(&canvas);
}

/* ---- The calls */

static void
attach(GLuint program, GLenum type, const char *source)
{
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint
make_program(void)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "attribute vec4 at; void main() { gl_Position = at; gl_FrontColor = gl_Color; }");
    attach(program, GL_FRAGMENT_SHADER,
           "uniform float red; uniform sampler2DShadow map; void main() {"
           "    gl_FragColor = vec4(red, gl_Color.gb, shadow2D(map, vec3(0)).a); }");
    glBindAttribLocation(program, 0, "at");
    return program;
}

static void
link_and_draw(void)
{
    GLuint program = make_program();
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "red"), 0.2f);
    glColor3f(0, 0.4f, 0.6f);
    glRecti(-1, -1, 1, 1);
    glUseProgram(0);
    glDeleteProgram(program);
}

TEST(compiling_linking_and_drawing)
{
    fail_each_allocation(link_and_draw, 0x336699ff);
}

TEST(the_same_with_assembly)
{
    assert_int_equal(setenv(ARB_VARIABLE, "1", true), 0);
    close_surface(&canvas);
    canvas = open_surface(false, NULL);
    fail_each_allocation(link_and_draw, 0x336699ff);
    assert_int_equal(unsetenv(ARB_VARIABLE), 0);
}

static void
use_pipeline(void)
{
    static const char *const source = "#version 400 compatibility\n"
                                      "subroutine vec4 Paint(); subroutine uniform Paint paint;"
                                      "subroutine(Paint) vec4 swapped() { return gl_Color.bgra; }"
                                      "void main() { gl_FragColor = paint(); }";
    GLuint pipeline, program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &source);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"later"}, GL_SEPARATE_ATTRIBS);
    glGenProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, program);
    glBindProgramPipeline(pipeline);
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, (const GLuint[]){0});
    glColor3f(0.6f, 0.4f, 0.2f);
    glRecti(-1, -1, 1, 1);
    glDeleteProgramPipelines(1, &pipeline);
    glDeleteProgram(program);
}

TEST(a_pipeline_with_a_fixed_stage)
{
    fail_each_allocation(use_pipeline, 0x336699ff);
}

static GLint red_location;

static void
record_and_call(void)
{
    static const GLfloat corners[] = {-1, -1, 3, -1, -1, 3};
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    glUniform1f(red_location, 0.2f);
    glBegin(GL_TRIANGLES);
    glColor3f(0, 1, 1);
    for (size_t i = 0; i < COUNT_OF(corners); i += 2)
        glVertex2fv(&corners[i]);
    glEnd();
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glRasterPos2i(0, 0);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, "\xff\x66\x99");
    glEndList();
    glCallList(1);
    glDeleteLists(1, 1);
}

TEST(a_display_list_with_pixels)
{
    GLuint program = linked(make_program());
    glUseProgram(program);
    red_location = glGetUniformLocation(program, "red");
    fail_each_allocation(record_and_call, 0x336699ff);
}

TEST(the_error_has_a_message)
{
    watch_errors();
    assert_true(fails_after(0, false, link_and_draw));
    glGetError();
    char message[256] = "";
    glGetDebugMessageLog(1, sizeof message, NULL, NULL, NULL, NULL, NULL, message);
    assert_contains(message, "out of memory");
}

/* Either there is no context, or it has the error and works from then on. */
TEST(making_a_context)
{
    failure.is_lasting = false;
    failure.has_struck = true;
    for (unsigned spared = 0; failure.has_struck; spared += 1 + spared / 8) {
        failure.spared = spared;
        failure.has_struck = false;
        failure.is_armed = true;
        EGLContext context = eglCreateContext(canvas.display, NULL, EGL_NO_CONTEXT, NULL);
        assert_int_equal(eglGetError(), context ? EGL_SUCCESS : EGL_BAD_ALLOC);
        if (context)
            make_current(&(struct surface){canvas.display, context, canvas.pixels});
        failure.is_armed = false;
        if (!context)
            continue;
        assert_error(failure.has_struck ? GL_OUT_OF_MEMORY : GL_NO_ERROR);
        assert_contains((const char *)glGetString(GL_EXTENSIONS), "GL_INTEL_shader_integer");
        assert_int_not_equal(glCreateProgram(), 0);
        make_current(&canvas);
        eglDestroyContext(canvas.display, context);
    }
}

RUN_TESTS(IN_COMPATIBILITY(compiling_linking_and_drawing), IN_COMPATIBILITY(the_same_with_assembly),
          IN_COMPATIBILITY(a_pipeline_with_a_fixed_stage),
          IN_COMPATIBILITY(a_display_list_with_pixels), IN_COMPATIBILITY(the_error_has_a_message),
          IN_COMPATIBILITY(making_a_context))
