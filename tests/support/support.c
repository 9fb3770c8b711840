#include "support/support.h"

#include "api/context.h"
#include "printers/printers.h"
#include "visitors/visitors.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <talloc.h>
#include <unistd.h>

struct workbench *bench;

const char every_kind_of_node[] = IR(
    (declare uniform sampler2D picture :binding=0)
    (declare output vec4 color :location=0)
    (struct Pair (member vec2 first) (member (array float 2) second))
    (declare private Pair pair)
    (initializers (assign (index (field pair second) 1) 2.0))
    (function float twice (parameters (declare in float x)) (body (return (add float x x))))
    (function void main (body
        (declare local int i)
        (assign color (texture sample vec4 (sampler picture) (coordinate (field pair first))))
        (call twice (swizzle color w) (result (swizzle color x)))
        (intrinsic memory_barrier)
        (debug_print "i=%d" i)
        (loop (body
            (if (when (less bool i 3) (continue)) (when true (discard)) (else (break))))
            (continuing (assign i (add int i 1)))
            (repeat (less bool i 9)))
        (demote)
        (switch i (case 1 (assign color (construct vec4 (swizzle color xyz) 1.0))) (case :default (terminate)))
        (return))));

int
open_workbench(void **state UNUSED)
{
    bench = talloc_zero(NULL, struct workbench);
    bench->context = glir_context_create();
    arena_init(&bench->arena, bench, &bench->pool);
    bench->pool.budget = SIZE_MAX;
    bench->sources = (struct sources){.arena = &bench->arena, .room = SIZE_MAX};
    bench->diagnostics =
        (struct diagnostics){.arena = &bench->arena,
                             .sources = &bench->sources,
                             .budgets = &default_budgets,
                             .steps.allowed = default_budgets.of[GLIR_BUDGET_STEPS]};
    return 0;
}

int
open_gl_workbench(void **state)
{
    int status = open_workbench(state);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    return status;
}

int
close_workbench(void **state UNUSED)
{
    glir_context_destroy(bench->context);
    return talloc_free(bench);
}

_Noreturn void
fail_test(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

void
assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_test("expected to find\n%s\nin\n%s", part, text);
}

void
assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_test("expected not to find\n%s\nin\n%s", part, text);
}

unsigned
count_occurrences(const char *text, const char *part)
{
    unsigned count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void
assert_parts(const char *text, const char *parts)
{
    while (*parts) {
        size_t length = strcspn(parts, "|");
        const char *part = arena_string(&bench->arena, parts, length);
        (*part == '!' ? assert_lacks : assert_contains)(text, part + (*part == '!'));
        parts += length + (parts[length] == '|');
    }
}

/* SplitMix64. */
uint64_t
next_random(uint64_t *state)
{
    uint64_t x = *state += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

/* The path ends in XXXXXX, which is filled in. */
static void
write_new_file(char *path, const void *data, size_t size)
{
    int file = mkstemp(path);
    assert_int_equal(write(file, data, size), size);
    close(file);
}

/* For scripts/fuzz, which asks for them. tests/fuzz/trial.h has the form. */
static void
keep_seed(const char *trial, const char *text)
{
    const char *folder = getenv("GLIR_FUZZ_SEEDS");
    char path[PATH_MAX];
    if (!folder)
        return;
    snprintf(path, sizeof path, "%s/%s/XXXXXX", folder, trial);
    write_new_file(path, text, strlen(text));
}

static const char *
with_header(const char *text)
{
    return strstr(text, "(glir-ir")
               ? text
               : arena_format(&bench->arena, "(glir-ir 1) (shader fragment) %s", text);
}

NOINLINE static ir_shader *
read_last_source(void)
{
    if (setjmp(bench->pool.escape))
        return NULL;
    return ir_read(&bench->arena, &bench->diagnostics, VECTOR_LAST(&bench->sources.files));
}

ir_shader *
try_to_read_ir(const char *text)
{
    const char *whole = with_header(text);
    keep_seed("ir", whole);
    sources_add(&bench->sources, "test.ir", whole, strlen(whole));
    bench->diagnostics.list.count = bench->diagnostics.errors = 0;
    return read_last_source();
}

ir_shader *
read_ir(const char *text)
{
    ir_shader *shader = try_to_read_ir(text);
    if (!shader || !ir_validate(shader, &bench->diagnostics))
        fail_test("%s\nin\n%s", first_message(), text);
    return shader;
}

const char *
in_main(const char *statements)
{
    return arena_format(&bench->arena, "(function void main (body %s))", statements);
}

const char *
printed(ir_shader *shader)
{
    struct text text = {.arena = &bench->arena};
    ir_print(shader, &text);
    return text_string(&text);
}

/* One space between items, and none just inside a parenthesis. */
static const char *
normalized(const char *text)
{
    struct text out = {.arena = &bench->arena};
    char previous = '(';
    for (bool had_space = false; *text; text++) {
        if (*text == ' ' || *text == '\n') {
            had_space = true;
            continue;
        }
        if (had_space && previous != '(' && *text != ')')
            text_add(&out, " ");
        text_append(&out, text, 1);
        previous = *text;
        had_space = false;
    }
    return text_string(&out);
}

void
assert_ir(ir_shader *shader, const char *expected)
{
    if (!ir_validate(shader, &bench->diagnostics))
        fail_test("%s", VECTOR_LAST(&bench->diagnostics.list).message);
    assert_string_equal(normalized(printed(shader)), normalized(with_header(expected)));
}

const char *
first_message(void)
{
    return bench->diagnostics.list.count ? bench->diagnostics.list.items[0].message : "";
}

static const char *
source_word(void)
{
    const int *options = bench->context->options;
    return arena_format(&bench->arena, "%s%s%s",
                        context_takes_gl_source(bench->context) ? " gl" : "",
                        options[GLIR_OPTION_RELAXED_RULES] ? " relaxed" : "",
                        options[GLIR_OPTION_AS_GLSLANG] ? " glslang" : "");
}

glir_result *
compile(glir_stage stage, const char *source)
{
    keep_seed("compile", arena_format(&bench->arena, "@%s%s\n%s", ir_stage_ending(stage),
                                      source_word(), source));
    return glir_compile(bench->context, stage, "test", source, strlen(source));
}

const char *
legacy_text(glir_stage stage, const char *source)
{
    return glir_result_data(compile_well(stage, source));
}

const char *
refusal_of(glir_stage stage, const char *source)
{
    const glir_result *result = compile(stage, source);
    assert_int_equal(glir_result_status(result), GLIR_STATUS_BAD_SOURCE);
    assert_null(glir_result_data(result));
    return diagnostics_of(result);
}

glir_result *
compile_well(glir_stage stage, const char *source)
{
    glir_result *result = compile(stage, source);
    if (glir_result_status(result) != GLIR_STATUS_SUCCESS)
        fail_test("%sin\n%s", diagnostics_of(result), source);
    return result;
}

const char *
compile_to(glir_output output, glir_stage stage, const char *source)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, (int)output);
    const char *text = glir_result_data(compile_well(stage, source));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    return text;
}

const char *
diagnostics_of(const glir_result *result)
{
    static const char *const severities[] = {"error", "warning", "note"};
    struct text text = {.arena = &bench->arena};
    const glir_diagnostic *found;
    for (size_t i = 0; (found = glir_result_diagnostic(result, i)); i++)
        text_format(&text, "%u:%u: %s: %s\n", glir_diagnostic_line(found),
                    glir_diagnostic_column(found), severities[glir_diagnostic_severity(found)],
                    glir_diagnostic_text(found));
    return text_string(&text);
}

const char *
compile_to_assembly(glir_stage stage, const char *source, const char *environment)
{
    return assembly_of(compile_well(stage, source), stage, environment);
}

const char *
temporary_file(const void *data, size_t size)
{
    char path[] = "/tmp/glir-test-XXXXXX";
    write_new_file(path, data, size);
    return arena_string(&bench->arena, path, strlen(path));
}

static void
read_stream(FILE *stream, struct text *contents)
{
    char chunk[4096];
    for (size_t count = sizeof chunk; count == sizeof chunk;) {
        count = fread(chunk, 1, sizeof chunk, stream);
        text_append(contents, chunk, count);
    }
}

const char *
read_test_file(const char *name)
{
    const char *top = getenv("srcdir"),
               *path = arena_format(&bench->arena, "%s/tests/%s", top ? top : ".", name);
    struct text contents = {.arena = &bench->arena};
    FILE *file = fopen(path, "r");
    if (!file)
        fail_test("cannot read %s; set srcdir to the top of the source", path);
    read_stream(file, &contents);
    fclose(file);
    return text_string(&contents);
}

bool
run_command(const char *command, struct text *output)
{
    FILE *pipe = popen(command, "r");
    read_stream(pipe, output);
    return pclose(pipe) == 0;
}

bool
use_newer_tools(void)
{
    const char *folder = getenv("NEWER_TOOLS");
    if (!folder) {
        puts("Skipped: NEWER_TOOLS is not set. See docs/developing.md.");
        return false;
    }
    char *path = talloc_asprintf(NULL, "%s/bin:%s", folder, getenv("PATH"));
    setenv("PATH", path, true);
    setenv("VK_DRIVER_FILES", talloc_asprintf(path, "%s/lavapipe/share/vulkan/icd.d", folder),
           true);
    talloc_free(path);
    return true;
}

const char *
assembly_of(const glir_result *result, glir_stage stage, const char *environment)
{
    size_t size = glir_result_size(result);
    const void *code =
        stage ? glir_result_stage_data(result, stage, &size) : glir_result_data(result);
    assert_non_null(code);
    const char *path = temporary_file(code, size);
    struct text output = {.arena = &bench->arena};
    bool is_valid = run_command(
        arena_format(&bench->arena, "spirv-val --target-env %s %s 2>&1 && spirv-dis --no-indent %s",
                     environment, path, path),
        &output);
    unlink(path);
    if (!is_valid)
        fail_test("%s", text_string(&output));
    return text_string(&output);
}

glir_program *
program_from(const char *shaders)
{
    glir_program *program = glir_program_create(bench->context);
    struct text seed = {.arena = &bench->arena};
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    for (unsigned number = 0; *shaders == '@'; number++) {
        size_t length = strcspn(shaders, " \n");
        const char *version = shaders + length + 1,
                   *name =
                       arena_format(&bench->arena, "%u.%.*s", number, (int)length - 1, shaders + 1);
        shaders = version + strcspn(version, "@");
        const char *source =
            arena_format(&bench->arena, "#version %.*s", (int)(shaders - version), version);
        glir_result *object =
            glir_compile(bench->context, GLIR_STAGE_AUTO, name, source, strlen(source));
        if (glir_result_status(object) != GLIR_STATUS_SUCCESS)
            fail_test("%sin\n%s", diagnostics_of(object), source);
        assert_true(glir_program_attach(program, object));
        text_format(&seed, "@%s%s\n%s", strchr(name, '.') + 1, source_word(), source);
    }
    keep_seed("link", text_string(&seed));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    return program;
}

glir_result *
link_well(glir_program *program)
{
    glir_result *result = glir_link(program);
    if (glir_result_status(result) != GLIR_STATUS_SUCCESS)
        fail_test("%s", diagnostics_of(result));
    return result;
}

const glir_resource *
resource_named(const glir_result *result, glir_interface kind, const char *name)
{
    for (size_t i = 0; glir_result_resource(result, kind, i); i++) {
        if (string_equals(glir_resource_name(glir_result_resource(result, kind, i)), name))
            return glir_result_resource(result, kind, i);
    }
    fail_test("there is no resource '%s'", name);
}
