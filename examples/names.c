/* Says what each name in a broken shader means, and what could follow its last dot. */
#include <glir/tools.h>

#include <stdio.h>
#include <string.h>

static const char source[] = "#version 450\n"
                             "struct Light { vec3 color; float range; } sun;\n"
                             "void main() { float far = sun.";

int
main(void)
{
    glir_context *context = glir_context_create();
    if (!context)
        return 1;

    glir_result *names = glir_analyze(context, GLIR_STAGE_AUTO, "a.frag", source, strlen(source));
    const glir_occurrence *name;
    for (size_t i = 0; (name = glir_result_occurrence(names, i)); i++)
        printf("%u:%u %s\n", name->range.start.line, name->range.start.column,
               name->symbol->declaration);

    glir_position cursor = {.line = 2, .column = 30};
    glir_result *choices =
        glir_complete(context, GLIR_STAGE_AUTO, "a.frag", source, strlen(source), "a.frag", cursor);
    for (size_t i = 0; glir_result_symbol(choices, i); i++)
        printf("sun.%s\n", glir_result_symbol(choices, i)->name);

    glir_context_destroy(context);
    return 0;
}
