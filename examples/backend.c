/*
 * A backend of one's own: it links fragment shaders, and translates the program into C that draws
 * it as a PPM picture. What it has no code for is a located error.
 *
 *     cc backend.c $(pkg-config --cflags --libs glir) -o backend
 *     ./backend old-shaders/rings.frag old-shaders/palette.frag >rings.c
 *     cc -fwrapv rings.c -lm -o rings && ./rings 256 256 >rings.ppm
 *
 * Each value is a row of cells, one for each scalar. GLSL has no recursion, so every variable can
 * be static. The visitor leaves a node after its operands, so they are the top of a stack then.
 */
#include <glir/ir.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FOR_EACH(child, node, slot)                                   \
    for (const glir_node *child = glir_node_child(node, slot); child; \
         (child) = glir_node_next(child))
#define EMIT(...) fprintf(backend->out, __VA_ARGS__)

/* The cells at t<name>. A swizzle makes no code: it only changes the order of the first four. */
struct value {
    const glir_type *type;
    unsigned name;
    size_t order[4];
};

struct backend {
    const glir_result *linked;
    FILE *out;
    struct value stack[1024];
    size_t depth;
    unsigned names;
    int function; /* the number of the one that is being written */
};

static _Noreturn void
refuse(const struct backend *backend, const glir_node *node, const char *what)
{
    unsigned line, column;
    const char *file = glir_node_place(backend->linked, node, &line, &column);
    fprintf(stderr, "%s:%u:%u: error: this backend has no code for %s\n", file, line, column, what);
    exit(1);
}

static bool
is(const char *text, const char *expected)
{
    return strcmp(text, expected) == 0;
}

static size_t
scalars_of(const glir_node *node)
{
    return glir_type_scalars(glir_node_type(node));
}

/* ---- Values */

/* A scalar stands for every component of a vector. */
static void
emit_cell(const struct backend *backend, struct value value, size_t index)
{
    index = glir_type_scalars(value.type) == 1 ? 0 : index;
    EMIT("t%u[%zu]", value.name, index < COUNT_OF(value.order) ? value.order[index] : index);
}

static void
emit_cells(const struct backend *backend, struct value value)
{
    for (size_t i = 0; i < glir_type_scalars(value.type); i++) {
        emit_cell(backend, value, i);
        EMIT(", ");
    }
}

/* The member of a cell that has this type's scalars, or '\0'. */
static char
member_for(const glir_type *type)
{
    static const char members[GLIR_BASE_ARRAY + 1] = {[GLIR_BASE_BOOL] = 'i',
                                                      [GLIR_BASE_INT] = 'i',
                                                      [GLIR_BASE_UINT] = 'u',
                                                      [GLIR_BASE_FLOAT] = 'f'};
    return members[glir_type_base(type)];
}

/* Most of what GLIR_LOWER_COMPOSITES leaves. $0 stands for a component of the first operand. */
static const struct operation {
    const char *name, *code;
} operations[] = {
    /* clang-format off */
    {"neg", "-$0"}, {"add", "$0 + $1"}, {"sub", "$0 - $1"}, {"mul", "$0 * $1"},
    {"div", "DIVIDE($0, $1)"}, {"mod", "MODULO($0, $1)"},
    {"abs", "$0 < 0 ? -$0 : $0"}, {"sign", "($0 > 0) - ($0 < 0)"},
    {"min", "$1 < $0 ? $1 : $0"}, {"max", "$1 > $0 ? $1 : $0"},
    {"floor", "floorf($0)"}, {"ceil", "ceilf($0)"}, {"trunc", "truncf($0)"},
    {"round", "rintf($0)"}, {"round_even", "rintf($0)"},
    {"sqrt", "sqrtf($0)"}, {"rsq", "1 / sqrtf($0)"}, {"pow", "powf($0, $1)"},
    {"exp", "expf($0)"}, {"log", "logf($0)"}, {"exp2", "exp2f($0)"}, {"log2", "log2f($0)"},
    {"radians", "$0 * acos(-1) / 180"}, {"degrees", "$0 * 180 / acos(-1)"},
    {"sin", "sinf($0)"}, {"cos", "cosf($0)"}, {"tan", "tanf($0)"},
    {"asin", "asinf($0)"}, {"acos", "acosf($0)"}, {"atan", "atanf($0)"},
    {"atan2", "atan2f($0, $1)"},
    {"bit_not", "~$0"}, {"bit_and", "$0 & $1"}, {"bit_or", "$0 | $1"}, {"bit_xor", "$0 ^ $1"},
    {"shl", "$0 << $1"}, {"shr", "$0 >> $1"},
    {"not", "!$0"}, {"and", "$0 && $1"}, {"or", "$0 || $1"}, {"select", "$0 ? $1 : $2"},
    {"less", "$0 < $1"}, {"less_equal", "$0 <= $1"}, {"greater", "$0 > $1"},
    {"greater_equal", "$0 >= $1"}, {"equal", "$0 == $1"}, {"not_equal", "$0 != $1"},
    {"convert", "$0"},
    /* These end in a space: they join all components into one bool. */
    {"any", "$0 || "}, {"all", "$0 && "}, {"all_equal", "$0 == $1 && "},
    /* clang-format on */
};

static void
emit_code(const struct backend *backend, const char *code, const struct value *operands,
          size_t index)
{
    for (; *code; code++) {
        if (*code == '$') {
            struct value operand = operands[*++code - '0'];
            emit_cell(backend, operand, index);
            EMIT(".%c", member_for(operand.type));
        } else {
            EMIT("%c", *code);
        }
    }
}

static void
emit_expression(const struct backend *backend, const glir_node *node, const struct value *operands)
{
    const struct operation *operation = operations;
    while (!is(operation->name, glir_node_name(node))) {
        if (++operation == operations + COUNT_OF(operations))
            refuse(backend, node, glir_node_name(node));
    }
    char member = member_for(glir_node_type(node));
    if (!member || !member_for(operands[0].type))
        refuse(backend, node, "operations on this type");
    const char *code = operation->code;
    bool is_bool = glir_type_base(glir_node_type(node)) == GLIR_BASE_BOOL;
    if (code[strlen(code) - 1] == ' ') {
        EMIT("{.i = ");
        for (size_t i = 0; i < glir_type_scalars(operands[0].type); i++)
            emit_code(backend, code, operands, i);
        EMIT("%d}", !is(operation->name, "any"));
        return;
    }
    for (size_t i = 0; i < scalars_of(node); i++) {
        EMIT("{.%c = %s(", member, is_bool ? "!!" : "");
        emit_code(backend, code, operands, i);
        EMIT(")}, ");
    }
}

static void
emit_constant(const struct backend *backend, const glir_node *node)
{
    for (size_t i = 0; i < scalars_of(node); i++) {
        union {
            float real;
            uint32_t bits;
        } scalar = {.real = (float)glir_node_real(node, i)};
        EMIT("{.u = 0x%x}, ", (unsigned)(scalar.bits | (uint32_t)glir_node_integer(node, i)));
    }
}

/* An index that is out of range gives the last element, not a crash. */
static void
emit_element(const struct backend *backend, const glir_node *node, const struct value *operands)
{
    const size_t *order = operands[0].order;
    bool is_component =
        scalars_of(node) == 1 && glir_type_base(operands[0].type) != GLIR_BASE_ARRAY;
    EMIT("t%u + ", operands[0].name);
    if (is_component)
        EMIT("(int[]){%zu, %zu, %zu, %zu}[", order[0], order[1], order[2], order[3]);
    EMIT("%zu * within(%zu, ", scalars_of(node), glir_type_part_count(operands[0].type));
    emit_cell(backend, operands[1], 0);
    EMIT(is_component ? ".u)]" : ".u)");
}

static void
emit_member(const struct backend *backend, const glir_node *node, struct value record)
{
    size_t offset = 0;
    for (int i = 0; i < glir_node_selection(node, 0); i++)
        offset += glir_type_scalars(glir_type_part(record.type, (size_t)i));
    EMIT("t%u + %zu", record.name, offset);
}

static struct value
swizzled(const glir_node *node, struct value whole)
{
    struct value value = {glir_node_type(node), whole.name, {0}};
    for (size_t i = 0; i < scalars_of(node); i++)
        value.order[i] = whole.order[glir_node_selection(node, i)];
    return value;
}

static struct value
translate_value(struct backend *backend, const glir_node *node, const struct value *operands,
                size_t count)
{
    glir_kind kind = glir_node_kind(node);
    if (kind == GLIR_KIND_SWIZZLE)
        return swizzled(node, operands[0]);
    bool is_new =
        kind == GLIR_KIND_CONSTANT || kind == GLIR_KIND_CONSTRUCT || kind == GLIR_KIND_EXPRESSION;
    EMIT(is_new ? "cell t%u[] = {" : "cell *t%u = ", backend->names);
    switch (kind) {
    case GLIR_KIND_CONSTANT:
        emit_constant(backend, node);
        break;
    case GLIR_KIND_CONSTRUCT:
        for (size_t i = 0; i < count; i++)
            emit_cells(backend, operands[i]);
        break;
    case GLIR_KIND_EXPRESSION:
        emit_expression(backend, node, operands);
        break;
    case GLIR_KIND_DEREFERENCE_VARIABLE:
        EMIT("v%d", glir_node_number(glir_node_declaration(node)));
        break;
    case GLIR_KIND_DEREFERENCE_ARRAY:
        emit_element(backend, node, operands);
        break;
    case GLIR_KIND_DEREFERENCE_RECORD:
        emit_member(backend, node, operands[0]);
        break;
    default:
        refuse(backend, node, "this kind of value");
    }
    EMIT(is_new ? "};\n" : ";\n");
    return (struct value){glir_node_type(node), backend->names++, {0, 1, 2, 3}};
}

/* An entry with no type marks where the node's operands begin. */
static glir_visit
enter_value(void *user, const glir_node *node)
{
    struct backend *backend = user;
    if (backend->depth == COUNT_OF(backend->stack))
        refuse(backend, node, "so large an expression");
    backend->stack[backend->depth++] = (struct value){0};
    return GLIR_VISIT_CONTINUE;
}

static glir_visit
leave_value(void *user, const glir_node *node)
{
    struct backend *backend = user;
    size_t first = backend->depth;
    while (backend->stack[first - 1].type)
        first--;
    backend->stack[first - 1] =
        translate_value(backend, node, backend->stack + first, backend->depth - first);
    backend->depth = first;
    return GLIR_VISIT_CONTINUE;
}

/* Leaves the value on the stack, until the end of the statement. */
static struct value
work_out(struct backend *backend, const glir_node *node)
{
    glir_walk(node, enter_value, leave_value, backend);
    return backend->stack[backend->depth - 1];
}

/* ---- Statements */

/* The cells of a variable ('v'), or those that a function ('r') returns in. */
static struct value
cells_of(struct backend *backend, char letter, int number, const glir_type *type)
{
    EMIT("cell *t%u = %c%d;\n", backend->names, letter, number);
    return (struct value){type, backend->names++, {0, 1, 2, 3}};
}

static struct value
variable_value(struct backend *backend, const glir_node *variable)
{
    return cells_of(backend, 'v', glir_node_number(variable), glir_node_type(variable));
}

/* By way of a copy, as the two may overlap: v = v.yx */
static void
emit_store(const struct backend *backend, struct value target, struct value value)
{
    EMIT("{ cell copy[] = {");
    emit_cells(backend, value);
    EMIT("};");
    for (size_t i = 0; i < glir_type_scalars(target.type); i++) {
        emit_cell(backend, target, i);
        EMIT(" = copy[%zu]; ", i);
    }
    EMIT("}\n");
}

static void
emit_call(struct backend *backend, const glir_node *call)
{
    const glir_node *callee = glir_node_declaration(call);
    const struct value *arguments = backend->stack + backend->depth;
    FOR_EACH(argument, call, "arguments")
    work_out(backend, argument);
    size_t i = 0;
    FOR_EACH(parameter, callee, "parameters")
    emit_store(backend, variable_value(backend, parameter), arguments[i++]);
    EMIT("f%d();\n", glir_node_number(callee));
    FOR_EACH(parameter, callee, "parameters")
    {
        if (!is(glir_node_mode(parameter), "in"))
            emit_store(backend, *arguments, variable_value(backend, parameter));
        arguments++;
    }
    const glir_node *result = glir_node_child(call, "result");
    if (result)
        emit_store(backend, work_out(backend, result),
                   cells_of(backend, 'r', glir_node_number(callee), glir_node_type(callee)));
}

static void emit_list(struct backend *backend, const glir_node *node, const char *slot);

static void
emit_test(struct backend *backend, const char *before, const glir_node *scalar, const char *after)
{
    struct value value = work_out(backend, scalar);
    backend->depth--;
    EMIT("%s", before);
    emit_cell(backend, value, 0);
    EMIT(".i%s\n", after);
}

static void
emit_if(struct backend *backend, const glir_node *node)
{
    FOR_EACH(arm, node, "arms")
    {
        emit_list(backend, arm, "setup");
        emit_test(backend, "if (", glir_node_child(arm, "condition"), ") {");
        emit_list(backend, arm, "body");
        EMIT("} else {\n");
    }
    emit_list(backend, node, "otherwise");
    FOR_EACH(arm, node, "arms")
    EMIT("}\n");
}

/* The end of a round comes first, so that C's `continue` reaches it. */
static void
emit_loop(struct backend *backend, const glir_node *loop)
{
    EMIT("for (int again = 0;; again = 1) {\nif (again) {\n");
    emit_list(backend, loop, "continuing");
    if (glir_node_child(loop, "repeat"))
        emit_test(backend, "if (!", glir_node_child(loop, "repeat"), ") break;");
    EMIT("}\n");
    emit_list(backend, loop, "body");
    EMIT("}\n");
}

static void
emit_switch(struct backend *backend, const glir_node *node)
{
    emit_test(backend, "switch (", glir_node_child(node, "selector"), ") {");
    FOR_EACH(option, node, "cases")
    {
        FOR_EACH(label, option, "labels")
        EMIT("case %d:;\n", (int)glir_node_integer(label, 0));
        if (glir_node_qualifier(option, "default") == 1)
            EMIT("default:;\n");
        emit_list(backend, option, "body");
    }
    EMIT("}\n");
}

static void
emit_statement(struct backend *backend, const glir_node *node)
{
    const glir_node *value = glir_node_child(node, "value");
    const glir_node *initializer = glir_node_child(node, "initializer");
    switch (glir_node_kind(node)) {
    case GLIR_KIND_VARIABLE:
        if (initializer)
            emit_store(backend, variable_value(backend, node), work_out(backend, initializer));
        break;
    case GLIR_KIND_ASSIGNMENT:
        emit_store(backend, work_out(backend, glir_node_child(node, "target")),
                   work_out(backend, value));
        break;
    case GLIR_KIND_RETURN:
        if (value)
            emit_store(backend, cells_of(backend, 'r', backend->function, glir_node_type(value)),
                       work_out(backend, value));
        EMIT("return;\n");
        break;
    case GLIR_KIND_CALL:
        emit_call(backend, node);
        break;
    case GLIR_KIND_IF:
        emit_if(backend, node);
        break;
    case GLIR_KIND_LOOP:
        emit_loop(backend, node);
        break;
    case GLIR_KIND_SWITCH:
        emit_switch(backend, node);
        break;
    case GLIR_KIND_BREAK:
        EMIT("break;\n");
        break;
    case GLIR_KIND_CONTINUE:
        EMIT("continue;\n");
        break;
    case GLIR_KIND_DISCARD:
    case GLIR_KIND_TERMINATE:
        EMIT("longjmp(discarded, 1);\n");
        break;
    default:
        refuse(backend, node, *glir_node_name(node) ? glir_node_name(node) : "this statement");
    }
}

static void
emit_list(struct backend *backend, const glir_node *node, const char *slot)
{
    size_t depth = backend->depth;
    FOR_EACH(statement, node, slot)
    {
        emit_statement(backend, statement);
        backend->depth = depth;
    }
}

/* ---- The program */

static const char prologue[] =
    "#include <math.h>\n#include <setjmp.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "typedef union { float f; int i; unsigned u; } cell;\n"
    "#define DIVIDE(a, b) _Generic(a, float: a / b, default: b ? (double)a / b : 0)\n"
    "#define MODULO(a, b) _Generic(a, float: a - b * floorf(a / b), default: fmod(a, b))\n"
    "static jmp_buf discarded;\n"
    "static unsigned within(unsigned n, unsigned i) { return i < n ? i : n - 1; }\n"
    "static void shade(float x, float y, cell *color);\n"
    "int main(int count, char **words) {\n"
    "int width = count > 2 ? atoi(words[1]) : 64, height = count > 2 ? atoi(words[2]) : 64;\n"
    "printf(\"P3 %d %d 255\\n\", width, height);\n"
    "for (int i = 0; i < width * height; i++) {\n"
    "cell color[3] = {0};\n"
    "if (!setjmp(discarded)) shade(i % width + 0.5f, height - i / width - 0.5f, color);\n"
    "for (int c = 0; c < 3; c++)\n"
    "printf(\"%ld%c\", lrintf(255 * fminf(fmaxf(color[c].f, 0), 1)), \"  \\n\"[c]);\n"
    "}\n}\n";

static bool
is_color(const glir_node *variable)
{
    return is(glir_node_mode(variable), "output") &&
           glir_node_qualifier(variable, "location") == 0 &&
           is(glir_type_name(glir_node_type(variable)), "vec4");
}

/* A uniform keeps its initial value. Nothing would feed another input, or a texture. */
static glir_visit
declare(void *user, const glir_node *node)
{
    const struct backend *backend = user;
    int number = glir_node_number(node);
    if (glir_node_kind(node) == GLIR_KIND_FUNCTION)
        EMIT("static void f%d(void);\nstatic cell r%d[%zu];\n", number, number,
             scalars_of(node) + 1);
    if (glir_node_kind(node) != GLIR_KIND_VARIABLE)
        return GLIR_VISIT_CONTINUE;
    const char *mode = glir_node_mode(node);
    if (glir_type_base(glir_node_type(node)) == GLIR_BASE_OPAQUE || is(mode, "buffer") ||
        (is(mode, "input") && !is(glir_node_system_value(node), "frag_coord")) ||
        (is(mode, "output") && !is_color(node)))
        refuse(backend, node, glir_node_name(node));
    EMIT("static cell v%d[%zu];\n", number, scalars_of(node));
    return GLIR_VISIT_CONTINUE;
}

static void
emit_shader(struct backend *backend, const glir_node *shader)
{
    EMIT("%s", prologue);
    glir_walk(shader, declare, NULL, backend);
    int entry = 0;
    FOR_EACH(function, shader, "functions")
    {
        backend->function = glir_node_number(function);
        entry = is(glir_node_name(function), "main") ? backend->function : entry;
        EMIT("static void f%d(void) {\n", backend->function);
        emit_list(backend, function, "body");
        EMIT("}\n");
    }
    EMIT("static void shade(float x, float y, cell *color) {\n");
    FOR_EACH(global, shader, "globals")
    {
        if (is(glir_node_mode(global), "input"))
            EMIT("for (int c = 0; c < 4; c++) v%d[c].f = (float[]){x, y, 0.5f, 1}[c];\n",
                 glir_node_number(global));
    }
    emit_list(backend, shader, "globals");
    emit_list(backend, shader, "initializers");
    EMIT("f%d();\n", entry);
    FOR_EACH(global, shader, "globals")
    {
        if (is_color(global))
            EMIT("for (int c = 0; c < 3; c++) color[c] = v%d[c];\n", glir_node_number(global));
    }
    EMIT("}\n");
}

static bool
succeeded(const glir_result *result)
{
    fputs(glir_result_log(result), stderr);
    return glir_result_status(result) == GLIR_STATUS_SUCCESS;
}

static bool
attach_file(glir_context *context, glir_program *program, const char *path)
{
    static char source[1 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(source, 1, sizeof source, file) : 0;
    bool is_read = file && feof(file);
    if (file)
        fclose(file);
    if (!is_read) {
        fprintf(stderr, "%s: error: it cannot be read, or has over a megabyte\n", path);
        return false;
    }
    const glir_result *object = glir_compile(context, GLIR_STAGE_FRAGMENT, path, source, size);
    return succeeded(object) && glir_program_attach(program, object);
}

/* NULL after an error. */
static const glir_result *
link_files(glir_context *context, char *const *paths)
{
    glir_program *program = glir_program_create(context);
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    glir_set_option(context, GLIR_OPTION_LOWER, GLIR_LOWER_COMPOSITES);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    for (; *paths; paths++) {
        if (!program || !attach_file(context, program, *paths))
            return NULL;
    }
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    const glir_result *linked = glir_link(program);
    return succeeded(linked) ? linked : NULL;
}

int
main(int count, char **words)
{
    if (count < 2) {
        fprintf(stderr, "usage: %s FRAGMENT-SHADER...\n", words[0]);
        return 2;
    }
    static struct backend backend;
    glir_context *context = glir_context_create();
    backend.linked = context ? link_files(context, words + 1) : NULL;
    backend.out = backend.linked ? tmpfile() : NULL; /* so that a refusal writes nothing */
    if (backend.out) {
        emit_shader(&backend, glir_result_tree(backend.linked, GLIR_STAGE_FRAGMENT));
        rewind(backend.out);
        for (int letter; (letter = getc(backend.out)) != EOF;)
            putchar(letter);
    }
    glir_context_destroy(context);
    return backend.out && fflush(stdout) == 0 ? 0 : 1;
}
