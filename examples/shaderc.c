/*
 * A program that knows only shaderc. Which library it gets is up to pkg-config:
 *
 *     export PKG_CONFIG_PATH=$prefix/lib/glir/shaderc/pkgconfig
 *     cc shaderc.c $(pkg-config --cflags --libs shaderc) && ./a.out > flat.spv
 */
#include <shaderc/shaderc.h>
#include <stdio.h>

static const char source[] = "#version 450\n"
                             "layout(location = 0) out vec4 color;\n"
                             "void main() { color = vec4(0.2, 0.4, 1.0, 1.0); }\n";

int
main(void)
{
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source, sizeof source - 1, shaderc_fragment_shader, "flat.frag", "main", NULL);
    if (!result)
        return 1;
    bool has_compiled =
        shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    fputs(shaderc_result_get_error_message(result), stderr);
    fwrite(shaderc_result_get_bytes(result), 1, shaderc_result_get_length(result), stdout);
    shaderc_result_release(result);
    shaderc_compiler_release(compiler);
    return has_compiled ? 0 : 1;
}
