/* The steps from a stage's SSA to its text. */
#include "tgsi/select.h"
#include "util/limits.h"

RARE_FILE

const char *
tgsi_count_name(unsigned count)
{
    static const char names[][13] = {"instructions", "temporaries", "constants", "shared_bytes",
                                     "tokens"};
    return count < TGSI_COUNT_END ? names[count] : NULL;
}

static void
check_count(const tgsi_code *code, uint32_t count, uint32_t most, const char *what)
{
    if (count > most)
        report_error(code->diagnostics, CODE_LIMIT, code->place,
                     "for the target 'tgsi', a shader can have %u %s at most, and this needs %u",
                     most, what, count);
}

static void
append(struct text *out, const struct text *part)
{
    if (part->bytes.count)
        text_append(out, part->bytes.items, part->bytes.count);
}

/* No line takes more than 8 tokens by itself, and no operand more than 4. */
static uint32_t
most_tokens(const struct text *text, const struct tgsi_listing *listing)
{
    enum { FOR_A_LINE = 8, FOR_AN_OPERAND = 4 };
    uint32_t lines = 0;
    for (uint32_t i = 0; i < text->bytes.count; i++)
        lines += text->bytes.items[i] == '\n';
    return FOR_A_LINE * lines + FOR_AN_OPERAND * listing->operand_count;
}

/* Returns how many tokens it may take. */
static uint32_t
print(struct selector *selector, uint32_t first_packed, struct text *out)
{
    const tgsi_code *code = selector->code;
    tgsi_print_header(selector, out);
    tgsi_declare_ports(selector, out);
    struct tgsi_listing listing = tgsi_print(code);
    check_count(code, listing.immediate_count, LIMIT_TGSI_IMMEDIATES, "vectors of constants");
    if (selector->constant_count)
        text_format(out, "DCL CONST[0][0..%u]\n", selector->constant_count - 1);
    append(out, &selector->resources);
    append(out, &selector->arrays);
    if (code->temporaries > first_packed)
        text_format(out, "DCL TEMP[%u..%u], LOCAL\n", first_packed, code->temporaries - 1);
    text_add(out, listing.has_address ? "DCL ADDR[0]\n" : "");
    append(out, &listing.immediates);
    append(out, &listing.instructions);
    return most_tokens(out, &listing);
}

struct code_counts
tgsi_generate(struct tgsi_program *shared, const ssa_module *module, struct text *out)
{
    struct program *program = shared->program;
    struct arena *arena = program->arena;
    const ir_shader *shader = module->shader;
    tgsi_code code = {
        .arena = arena, .diagnostics = program->diagnostics, .named = {.arena = arena}};
    struct selector selector = {
        .shared = shared,
        .program = program,
        .module = module,
        .shader = shader,
        .arena = arena,
        .code = &code,
        .values = ARENA_ARRAY(arena, struct tgsi_value, module->values.count),
        .fuses = !shader->has_property[IR_PROPERTY_ALL_INVARIANT],
        .products = {.arena = arena},
        .ports_by_name = {.arena = arena},
        .resources = {.arena = arena},
        .arrays = {.arena = arena},
    };
    if (tgsi_check_shader(program, shader))
        tgsi_select(&selector);
    if (program->diagnostics->errors)
        return (struct code_counts){0};

    uint32_t first_packed = code.temporaries;
    code.place = ir_find_main(shader)->base.place;
    tgsi_sweep(&code);
    tgsi_coalesce(&code);
    tgsi_allocate(&code);
    check_count(&code, code.temporaries, LIMIT_TGSI_REGISTERS, "temporaries");
    uint32_t tokens = print(&selector, first_packed, out);
    if (shared->reflection)
        tgsi_reflect(&selector, shared->reflection);
    return (struct code_counts){{
        [TGSI_COUNT_INSTRUCTIONS] = code.instructions.count,
        [TGSI_COUNT_TEMPORARIES] = code.temporaries,
        [TGSI_COUNT_CONSTANTS] = selector.constant_count,
        [TGSI_COUNT_SHARED_BYTES] = selector.shared_words * (uint32_t)sizeof(uint32_t),
        [TGSI_COUNT_TOKENS] = tokens,
    }};
}
