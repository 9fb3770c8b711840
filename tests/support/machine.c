#include "support/machine.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 4, MOST_WORDS = 6 };

int
open_arb_workbench(void **state)
{
    int status = open_workbench(state);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    return status;
}

const char *
arb_code(glir_stage stage, const char *source)
{
    struct text code = {.arena = &bench->arena};
    for (const char *line = legacy_text(stage, source); *line; line = strchr(line, '\n') + 1) {
        if (*line >= 'A' && (line[3] == ' ' || line[3] == '_'))
            text_format(&code, "%s%.*s", code.bytes.count ? " " : "", (int)strcspn(line, "\n"),
                        line);
    }
    return text_string(&code);
}

int
arb_count(glir_stage stage, const char *source, const char *name)
{
    return glir_result_stage_property(compile_well(stage, source), stage, name);
}

/* ---- Registers */

struct machine *
new_machine(void)
{
    struct machine *machine = ARENA_NEW(&bench->arena, struct machine);
    machine->names.arena = machine->registers.arena = &bench->arena;
    return machine;
}

static union map_value *
entry_of(struct machine *machine, const char *name)
{
    return map_at(&machine->registers, atom_of(&machine->names, name), 0);
}

float *
register_of(struct machine *machine, const char *name)
{
    union map_value *entry = entry_of(machine, name);
    if (!entry->pointer)
        entry->pointer =
            arena_copy(&bench->arena, (float[]){NAN, NAN, NAN, NAN}, sizeof(float[WIDTH]));
    return entry->pointer;
}

void
set_register(struct machine *machine, const char *name, const float values[4])
{
    memcpy(register_of(machine, name), values, sizeof(float[WIDTH]));
}

static void
bind(struct machine *machine, const char *name, const char *binding)
{
    float *values = register_of(machine, binding);
    entry_of(machine, name)->pointer = values;
}

/* `text` is at the opening brace. */
static void
read_literal(struct machine *machine, const char *name, char *text)
{
    for (unsigned i = 0; i < WIDTH; i++)
        register_of(machine, name)[i] = strtof(text + 1, &text);
}

static void
declare(struct machine *machine, char *declaration)
{
    char *value = strchr(declaration, '=') + 2, *rest = declaration + strcspn(declaration, "[ ");
    long count = *rest == '[' ? strtol(rest + 1, NULL, 10) : 0;
    *rest = '\0';
    if (count == 0)
        *value == '{' ? read_literal(machine, declaration, value)
                      : bind(machine, declaration, value);
    for (long i = 0; i < count; i++) {
        const char *name = arena_format(&bench->arena, "%s[%ld]", declaration, i);
        if (value[1] == 'p')
            bind(machine, name,
                 arena_format(&bench->arena, "program.local[%ld]",
                              strtol(strchr(value, '[') + 1, NULL, 10) + i));
        else
            read_literal(machine, name, value = strchr(value + 1, '{'));
    }
}

/* Cuts the swizzle or the mask off, and returns it. */
static const char *
take_components(char *word)
{
    char *dot = strrchr(word, '.');
    if (!dot || strspn(dot + 1, "xyzw") != strlen(dot + 1))
        return "xyzw";
    *dot = '\0';
    return dot + 1;
}

static unsigned
component_named(char letter)
{
    return letter == 'w' ? 3 : (unsigned)(letter - 'x');
}

static void
read_operand(struct machine *machine, char *word, float values[WIDTH])
{
    const char *swizzle = take_components(word), *name = word + (*word == '-');
    const char *relative = strstr(name, "a.x + ");
    if (relative) {
        long offset = strtol(relative + strlen("a.x + "), NULL, 10);
        assert_in_range(offset, 0, 63);
        name = arena_format(&bench->arena, "%.*s%ld]", (int)(relative - name), name,
                            machine->address + offset);
    }
    for (unsigned i = 0; i < WIDTH; i++)
        values[i] = (*word == '-' ? -1.0F : 1.0F) *
                    register_of(machine, name)[component_named(swizzle[swizzle[1] ? i : 0])];
}

/* ---- Instructions */

static float
dot(const float *a, const float *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* X(name, stages that lack it, component i) */
/* clang-format off */
#define INSTRUCTIONS(X) \
    X(MOV, NONE, a[i]) X(ABS, NONE, fabsf(a[i])) X(FLR, NONE, floorf(a[i])) \
    X(FRC, NONE, a[i] - floorf(a[i])) X(ADD, NONE, a[i] + b[i]) X(MUL, NONE, a[i] * b[i]) \
    X(MIN, NONE, fminf(a[i], b[i])) X(MAX, NONE, fmaxf(a[i], b[i])) X(SLT, NONE, a[i] < b[i]) \
    X(SGE, NONE, a[i] >= b[i]) X(MAD, NONE, a[i] * b[i] + c[i]) X(RCP, NONE, 1 / a[0]) \
    X(RSQ, NONE, 1 / sqrtf(fabsf(a[0]))) X(EX2, NONE, exp2f(a[0])) X(LG2, NONE, log2f(a[0])) \
    X(POW, NONE, powf(a[0], b[0])) X(DP3, NONE, dot(a, b)) X(DP4, NONE, dot(a, b) + a[3] * b[3]) \
    X(DPH, NONE, dot(a, b) + b[3]) \
    X(XPD, NONE, a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]) \
    X(CMP, VERTEX, a[i] < 0 ? b[i] : c[i]) X(LRP, VERTEX, a[i] * b[i] + (1 - a[i]) * c[i]) \
    X(SIN, VERTEX, sinf(a[0])) X(COS, VERTEX, cosf(a[0]))
/* clang-format on */

static float
compute(const struct machine *machine, const char *name, float operands[][WIDTH], unsigned i)
{
    enum { NONE, VERTEX };
    const float *a = operands[0], *b = operands[1], *c = operands[2];
#define X(id, lacking, result)                                               \
    if (string_starts_with(name, #id) && !((lacking) && machine->is_vertex)) \
        return (float)(result);
    INSTRUCTIONS(X)
#undef X
    fail_test("this stage has no '%s'", name);
}

static float
extended_component(const float *values, const char *word)
{
    char letter = word[*word == '-'];
    return (*word == '-' ? -1.0F : 1.0F) *
           (letter <= '1' ? (float)(letter - '0') : values[component_named(letter)]);
}

static void
execute(struct machine *machine, char *instruction)
{
    char *words[MOST_WORDS] = {strchr(instruction, ' ') + 1};
    unsigned count = 1;
    for (char *comma; count < MOST_WORDS && (comma = strchr(words[count - 1], ',')); *comma = '\0')
        words[count++] = comma + 2;
    bool is_swizzle = string_starts_with(instruction, "SWZ"), saturates = instruction[3] == '_';
    float operands[MOST_WORDS][WIDTH] = {{0}};
    for (unsigned i = count > 1; i < (is_swizzle ? 2 : count); i++)
        read_operand(machine, words[i], operands[i - (count > 1)]);
    bool kills = string_starts_with(instruction, "KIL"),
         loads = string_starts_with(instruction, "ARL");
    assert_false(machine->is_vertex ? saturates || kills : loads);
    machine->is_killed |= kills && operands[0][0] < 0;
    if (loads)
        machine->address = (int)fmaxf(fminf(floorf(operands[0][0]), INT16_MAX), INT16_MIN);
    for (const char *mask = kills || loads ? "" : take_components(words[0]); *mask; mask++) {
        unsigned i = component_named(*mask);
        float value =
            is_swizzle ? extended_component(operands[0], count == MOST_WORDS ? words[2 + i] : "0")
                       : compute(machine, instruction, operands, i);
        register_of(machine, words[0])[i] = saturates ? fminf(fmaxf(value, 0), 1) : value;
    }
}

void
run_program(struct machine *machine, const char *text)
{
    machine->is_vertex = string_starts_with(text, "!!ARBvp1.0\n");
    while (*text == '!' || *text == '#')
        text = strchr(text, '\n') + 1;
    for (size_t length; !string_equals(text, "END\n"); text += length + 2) {
        length = strcspn(text, ";");
        char *statement = arena_string(&bench->arena, text, length);
        if (string_starts_with(statement, "PARAM "))
            declare(machine, statement + strlen("PARAM "));
        else if (statement[3] == ' ' || statement[3] == '_')
            execute(machine, statement);
    }
}
