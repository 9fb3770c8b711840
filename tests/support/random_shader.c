#include "support/random_shader.h"

#include <stdlib.h>

enum {
    MOST_FUNCTIONS = 5,
    MOST_ROUNDS = 5,   /* of a loop */
    MOST_STEPS = 2000, /* of a call. Lavapipe ends all loops after 65,535 rounds */
};

static const struct signature {
    const char *result, *opening, *leaving, *call;
} signatures[] = {
    {"int", "(int a, inout int b, out ivec4 v) {\nv = ivec4(a, b, 1, 2);\n", "return CUT(a + $z);",
     "($i, b, v.yzxw);"},
    {"int", "(int a, int b, ivec4 v) {\n", "return CUT(a * 3 + b + v.x + v.w + $z);",
     "($i, $e, $v);"},
    {"void", "(inout int a, int b) {\nivec4 v = ivec4(b);\n",
     "{ a = CUT(a + b + v.y + $z); return; }", "(a, $i);"},
};

struct generator {
    const struct grammar *grammar;
    struct text out;
    uint64_t state;
    bool has_global_variables;
    unsigned numbers;
    unsigned functions; /* that are complete, and so can be called */
    const struct signature *signatures[MOST_FUNCTIONS];
    unsigned steps[MOST_FUNCTIONS];
};

/* Where in a function the text goes. */
struct context {
    unsigned statement_depth, expression_depth; /* that are left */
    unsigned number;                            /* of the rule */
    unsigned counter;                           /* the number of the innermost loop, or 0 */
    unsigned rounds;                            /* that it may run in one call */
    bool can_break;
};

static unsigned
below(struct generator *generator, size_t bound)
{
    return (unsigned)(next_random(&generator->state) % bound);
}

static void expand(struct generator *generator, const char *text, struct context context);

static void
write_statement(struct generator *generator, struct context context)
{
    const struct rule *statements = &generator->grammar->statements;
    bool is_compound = context.statement_depth > 0 && below(generator, 5) < 2;
    size_t choice =
        is_compound ? statements->leaves + below(generator, statements->count - statements->leaves)
                    : below(generator, statements->leaves);
    generator->steps[generator->functions] += context.rounds;
    context.statement_depth -= is_compound;
    context.expression_depth = below(generator, 4);
    context.number = ++generator->numbers;
    expand(generator, statements->choices[choice], context);
}

static void
write_call(struct generator *generator, struct context context)
{
    unsigned callee = below(generator, MAX(generator->functions, 1));
    unsigned steps = context.rounds * generator->steps[callee];
    if (callee == generator->functions ||
        generator->steps[generator->functions] + steps > MOST_STEPS) {
        text_add(&generator->out, ";");
        return;
    }
    const struct signature *signature = generator->signatures[callee];
    generator->steps[generator->functions] += steps;
    text_format(&generator->out, "%sf%u", string_equals(signature->result, "int") ? "a = " : "",
                callee);
    expand(generator, signature->call, context);
}

static void
write_jump(struct generator *generator, struct context context)
{
    unsigned choice = below(generator, 4);
    if (choice == 0 && context.counter)
        text_add(&generator->out, "continue;");
    else if (choice <= 2 && context.can_break)
        text_add(&generator->out, "break;");
    else
        expand(generator, generator->signatures[generator->functions]->leaving, context);
}

static void
write_expression(struct generator *generator, char letter, struct context context)
{
    const struct rule *rule = generator->grammar->rules;
    while (rule->letter != letter)
        rule++;
    size_t choice = below(generator, context.expression_depth ? rule->count : rule->leaves);
    context.expression_depth -= context.expression_depth > 0;
    expand(generator, rule->choices[choice], context);
}

static void
write_part(struct generator *generator, char letter, struct context context)
{
    if (letter == 'L') {
        context.counter = context.number;
        context.rounds *= MOST_ROUNDS;
    }
    context.can_break |= letter == 'L' || letter == 'S';
    if (strchr("sLS", letter))
        write_statement(generator, context);
    else if (letter == 'c')
        write_call(generator, context);
    else if (letter == 'j')
        write_jump(generator, context);
    else if (letter == 'n' && context.counter)
        text_format(&generator->out, "n%u", context.counter);
    else if (letter == 'n' || letter == 'z')
        text_add(&generator->out, letter == 'z' && !generator->has_global_variables ? "SUM" : "k");
    else
        write_expression(generator, letter, context);
}

static void
expand(struct generator *generator, const char *text, struct context context)
{
    for (; *text; text++) {
        if (*text == '$')
            write_part(generator, *++text, context);
        else if (*text == '#')
            text_format(&generator->out, "%u", context.number);
        else
            text_append(&generator->out, text, 1);
    }
}

/* Some are short enough to be inlined at every call. The last is the one that main() calls. */
static void
write_function(struct generator *generator, bool is_last)
{
    const struct signature *signature =
        &signatures[is_last ? 0 : below(generator, COUNT_OF(signatures))];
    struct context context = {.statement_depth = 1 + below(generator, 3), .rounds = 1};
    generator->signatures[generator->functions] = signature;
    text_format(&generator->out, "%s f%u%s", signature->result, generator->functions,
                signature->opening);
    if (!generator->has_global_variables)
        expand(generator, generator->grammar->variables, context);
    for (unsigned count = (is_last ? 4 : 1) + below(generator, 4); count > 0; count--)
        expand(generator, is_last && count % 3 == 0 ? "$c\n" : "$s\n", context);
    expand(generator, signature->leaving, context);
    text_add(&generator->out, "\n}\n");
    generator->functions++;
}

const char *
random_functions(struct arena *arena, const struct grammar *grammar, uint64_t seed)
{
    struct generator generator = {.grammar = grammar, .out = {.arena = arena}, .state = seed};
    unsigned count = 2 + below(&generator, MOST_FUNCTIONS - 1);
    generator.has_global_variables = below(&generator, 2);
    text_add(&generator.out, grammar->prologue);
    if (generator.has_global_variables)
        expand(&generator, grammar->variables, (struct context){0});
    while (generator.functions < count)
        write_function(&generator, generator.functions + 1 == count);
    text_format(&generator.out, "#define LAST f%u\n#define GLOBAL_SUM %s\n", count - 1,
                generator.has_global_variables ? "SUM" : "0");
    return text_string(&generator.out);
}

void
for_each_seed(uint64_t count, void (*test)(uint64_t seed))
{
    const char *given_seed = getenv("SEED"), *given_count = getenv("COUNT");
    uint64_t first = given_seed ? strtoull(given_seed, NULL, 10) : 0;
    count = given_count ? strtoull(given_count, NULL, 10) : count;
    for (uint64_t seed = first; seed < first + count; seed++) {
        test(seed);
        close_workbench(NULL);
        open_workbench(NULL);
    }
}
