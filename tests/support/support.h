/* What the tests share. */
#pragma once

#include "ir/queries.h"
#include "util/diagnostics.h"
#include "util/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Source text without the quotes. Each is one line. */
#define GLSL(...) "#version 450\n" #__VA_ARGS__ "\n"
#define IR(...) #__VA_ARGS__
#define SHADER(ending, version, ...) "@" #ending " " #version "\n" #__VA_ARGS__ "\n"
#define ENABLE(name) "#extension GL_" #name " : require\n"

#define TEST(name) static void name(void **state UNUSED)
#define RUN_TESTS(...)                                    \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
/* For tests that need SPIR-V tools or a lavapipe newer than Debian 12's. */
#define RUN_NEWER_TESTS(...)                                                       \
    int main(void)                                                                 \
    {                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                           \
        return use_newer_tools() ? cmocka_run_group_tests(tests, NULL, NULL) : 77; \
    }
/* A test with a workbench of its own. */
#define WITH(test) cmocka_unit_test_setup_teardown(test, open_workbench, close_workbench)

/* The same, with OpenGL as the target. */
#define FOR_GL(test) cmocka_unit_test_setup_teardown(test, open_gl_workbench, close_workbench)

struct workbench {
    glir_context *context;
    struct arena arena;
    struct arena_pool pool;
    struct sources sources;
    struct diagnostics diagnostics;
};

extern struct workbench *bench;

int open_workbench(void **state);
int open_gl_workbench(void **state);
int close_workbench(void **state);

/* Puts those in the folder $NEWER_TOOLS first. Without it, says why the tests are skipped. */
bool use_newer_tools(void);

/* Ends the test as failed. */
_Noreturn void fail_test(const char *format, ...) PRINTF_LIKE(1, 2);
void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);
unsigned count_occurrences(const char *text, const char *part);
/* `parts` are separated by |, and one that starts with ! must not be there. */
void assert_parts(const char *text, const char *parts);
/* Writes a file that the caller removes, and returns its path. */
const char *temporary_file(const void *data, size_t size);
/* A text file below tests/ in the source tree. */
const char *read_test_file(const char *name);
/* Runs a shell command. Returns whether it succeeded, and adds what it wrote to `output`. */
bool run_command(const char *command, struct text *output);
/* The state starts as any seed. */
uint64_t next_random(uint64_t *state);

/* ---- IR in, IR out. Text without a header is the rest of a fragment shader. */

/* NULL if the reader refuses it. */
ir_shader *try_to_read_ir(const char *text);
/* Read and validated. */
ir_shader *read_ir(const char *text);
/* A shader whose main() has these statements. */
const char *in_main(const char *statements);
const char *printed(ir_shader *shader);
/* The shader is valid, and prints like this, whatever the white space. */
void assert_ir(ir_shader *shader, const char *expected);
/* Of the workbench's diagnostics, or "". */
const char *first_message(void);

/* A valid shader with every kind of node. */
extern const char every_kind_of_node[];

/* ---- Through the public interface, with the workbench's context */

glir_result *compile(glir_stage stage, const char *source);
/* Fails the test unless the source is refused, with no code. Returns diagnostics_of() that. */
const char *refusal_of(glir_stage stage, const char *source);
/* Fails the test unless it compiles. */
glir_result *compile_well(glir_stage stage, const char *source);
/* The same, and returns its ARB or TGSI text. */
const char *legacy_text(glir_stage stage, const char *source);
/* The output, as text. */
const char *compile_to(glir_output output, glir_stage stage, const char *source);
/* One line for each, as `line:column: severity: text`. */
const char *diagnostics_of(const glir_result *result);
/* Compiles for the context's target, has spirv-val look at it, and returns its assembly. The
 * environment may go on with flags for spirv-val. */
const char *compile_to_assembly(glir_stage stage, const char *source, const char *environment);

/* The same for a stage of a result, which must be a success. */
const char *assembly_of(const glir_result *result, glir_stage stage, const char *environment);

/*
 * A program from text in which a line such as `@vert 120` starts each shader and gives its version.
 * Each is called by its number and its ending, as in 0.vert, and must compile.
 */
glir_program *program_from(const char *shaders);
/* Fails the test unless it links. */
glir_result *link_well(glir_program *program);
/* Fails the test if there is none. */
const glir_resource *resource_named(const glir_result *result, glir_interface kind,
                                    const char *name);
