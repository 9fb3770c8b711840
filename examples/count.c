/* Counts the texture lookups in a shader, by walking its IR. */
#include <glir/ir.h>

#include <stdio.h>
#include <string.h>

static const char source[] =
    "uniform sampler2D s;\n"
    "void main() { gl_FragColor = texture2D(s, texture2D(s, vec2(0)).xy); }";

static glir_visit
count_textures(void *count, const glir_node *node)
{
    *(int *)count += glir_node_kind(node) == GLIR_KIND_TEXTURE;
    return GLIR_VISIT_CONTINUE;
}

int
main(void)
{
    int count = 0;
    glir_context *context = glir_context_create();
    if (!context)
        return 1;
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_TREE);
    glir_result *result = glir_compile(context, GLIR_STAGE_FRAGMENT, "two", source, strlen(source));
    const glir_node *shader = glir_result_tree(result, GLIR_STAGE_FRAGMENT);
    if (shader && glir_walk(shader, count_textures, NULL, &count))
        printf("%d lookups\n", count);
    fputs(glir_result_log(result), stderr);
    glir_context_destroy(context);
    return shader ? 0 : 1;
}
