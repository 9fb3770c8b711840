/* What a GL implementation does for glCompileShader(), glLinkProgram() and glGetActiveUniform(). */
#include <glir/glir.h>

#include <stdio.h>
#include <string.h>

static bool
succeeded(const glir_result *result)
{
    fputs(glir_result_log(result), stderr);
    return glir_result_status(result) == GLIR_STATUS_SUCCESS;
}

static bool
attach(glir_context *context, glir_program *program, const char *name, const char *source)
{
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    const glir_result *object =
        glir_compile(context, GLIR_STAGE_AUTO, name, source, strlen(source));
    return succeeded(object) && glir_program_attach(program, object);
}

static bool
link_and_list(glir_context *context, glir_program *program)
{
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(context, GLIR_OPTION_REFLECT, true);
    const glir_result *linked = glir_link(program);
    const glir_resource *uniform;
    for (size_t i = 0; (uniform = glir_result_resource(linked, GLIR_INTERFACE_UNIFORM, i)); i++)
        printf("%s %s is at location %d\n", glir_resource_type_name(uniform),
               glir_resource_name(uniform),
               glir_resource_property(uniform, GLIR_PROPERTY_CODE_LOCATION));

    /* These are the bytes that glShaderBinary() takes. */
    size_t size;
    if (glir_result_stage_data(linked, GLIR_STAGE_VERTEX, &size))
        printf("the vertex stage has %zu bytes\n", size);
    return succeeded(linked);
}

int
main(void)
{
    glir_context *context = glir_context_create();
    glir_program *program = context ? glir_program_create(context) : NULL;
    bool is_linked = program && glir_set_option(context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL) &&
                     attach(context, program, "plain.vert",
                            "attribute vec4 corner;\n"
                            "void main() { gl_Position = gl_ProjectionMatrix * corner; }") &&
                     attach(context, program, "plain.frag",
                            "uniform vec4 tint;\n"
                            "void main() { gl_FragColor = tint; }") &&
                     glir_program_bind_attribute(program, "corner", 3) &&
                     link_and_list(context, program);
    glir_context_destroy(context); /* and with it the program and the results */
    return is_linked ? 0 : 1;
}
