/* cc embed.c $(pkg-config --cflags --libs glir) */
#include <glir/glir.h>

#include <stdio.h>
#include <string.h>

static const char source[] = "#version 450\n"
                             "#include <palette.glsl>\n"
                             "layout(location = 0) out vec4 color;\n"
                             "void main() { color = vec4(TINT, 1.0); }\n";

static void
find_include(void *user, glir_include *include, const char *name, const char *includer, bool angled)
{
    static const char palette[] = "const vec3 orange = vec3(1.0, 0.5, 0.0);";
    (void)user, (void)includer, (void)angled;
    if (strcmp(name, "palette.glsl") == 0)
        glir_include_provide(include, "lib/palette.glsl", palette, strlen(palette));
    else
        glir_include_refuse(include, "it is in no archive");
}

int
main(void)
{
    glir_context *context = glir_context_create();
    if (!context)
        return 1;
    glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_2);
    glir_define(context, "TINT", "orange");
    glir_set_include_callback(context, find_include, NULL);

    glir_result *result =
        glir_compile(context, GLIR_STAGE_FRAGMENT, "tint", source, strlen(source));
    const glir_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(result, i)); i++)
        fprintf(stderr, "line %u: %s\n", glir_diagnostic_line(diagnostic),
                glir_diagnostic_text(diagnostic));

    /* These are the bytes that vkCreateShaderModule() takes. On Windows, set stdout to binary. */
    bool compiled = glir_result_status(result) == GLIR_STATUS_SUCCESS;
    if (compiled)
        fwrite(glir_result_data(result), 1, glir_result_size(result), stdout);

    glir_context_destroy(context); /* and with it the result */
    return compiled ? 0 : 1;
}
