/* What glirc says of itself. */
#include "cli.h"

#include <errno.h>
#include <string.h>

void
print_usage(void)
{
    fputs(
        "Usage: glirc [options] file...\n"
        "Compiles GLSL to SPIR-V. A file's ending gives its stage: .vert .tesc .tese .geom .frag\n"
        ".comp, also with .glsl after it. A .ir file is printed IR. '-' is standard input or "
        "output.\n"
        "\n"
        "Output\n"
        "  -o FILE                  write to FILE, not to a.spv\n"
        "  -c                       write each file's code to <its name>.spv\n"
        "  -S                       write SPIR-V assembly, to <its name>.spvasm (needs spirv-dis)\n"
        "  -E                       only preprocess\n"
        "  -fsyntax-only            only check; no main() is needed\n"
        "  -mfmt=bin|num|c          write the words as bytes, as numbers, or as a C initializer\n"
        "  -M, -MD                  print a Make rule with the includes, or write it to "
        "<output>.d\n"
        "  -MF FILE, -MT TARGET     where that rule goes, and its target\n"
        "  -j N                     compile on N threads\n"
        "  --reflect=FILE           describe the interface as JSON\n"
        "  @FILE                    read more arguments from FILE\n"
        "Source\n"
        "  -fshader-stage=STAGE     the stage of the files that follow\n"
        "  -x glsl|ir               the language of the files that follow\n"
        "  --source=vulkan|gl       the rules that it is written to; gl takes every version\n"
        "  -std=VERSION             such as 450core or 310es, in place of #version\n"
        "  -D NAME[=VALUE], -I DIR  define a macro; search DIR for includes\n"
        "  -w, -Werror              drop warnings; make them errors\n"
        "  -pedantic                also warn of what the specification forbids and glslc takes\n"
        "  -fdiagnostics-color=always|never|auto\n"
        "  --budget=NAME=N          limit source-bytes, nesting, macro-tokens, include-depth,\n"
        "                           includes, errors, memory-bytes or steps\n"
        "Code\n"
        "  --target-env=ENV         vulkan1.0 (default) to vulkan1.4, opengl, or arb\n"
        "  --target-spv=VERSION     spv1.0 to spv1.6\n"
        "  --discard=HOW            what discard becomes: kill, terminate or demote\n"
        "  --lower=A,B              make plain code of intel-integer, subgroup-masks, composites\n"
        "  -O0, -O, -Os             do not optimise (the default), or do; -Os is -O\n"
        "  -g                       record the source, its lines and the names of values\n"
        "  -fauto-map-locations     number the inputs and outputs that have no location\n"
        "  -fauto-bind-uniforms     number the resources that have no binding\n"
        "  -fKIND-binding-base [STAGE] N\n"
        "                           add N to the bindings of image, sampler, texture, ubo or ssbo\n"
        "  -fpreserve-bindings      keep unused resources when optimising\n"
        "  -finvert-y               negate the y of gl_Position\n"
        "  -fremap-depth            take the z of gl_Position from GL's -w..w to Vulkan's 0..w\n"
        "  -fnan-clamp              have min, max and clamp pass over a NaN\n"
        "  -fentry-point=NAME       no effect: as with glslc, GLSL starts in main\n",
        stdout);
    puts("Linking\n"
         "  --link                   link the files; the folder -o gets vert.spv, frag.spv, ...\n"
         "  --separable              as GL_PROGRAM_SEPARABLE\n"
         "  --bind-attribute=NAME=N  as glBindAttribLocation\n"
         "  --bind-output=NAME=N[,I] as glBindFragDataLocationIndexed\n"
         "  --capture=NAME           add a transform feedback varying\n"
         "  --capture-separately     each into a buffer of its own\n"
         "Driver\n"
         "  -flimit='NAME VALUE'     set a limit; --show-limits lists them\n"
         "  -flimit-file FILE        set the limits in FILE\n"
         "  --extensions=A,B         offer only these; --list-extensions lists all\n"
         "IR\n"
         "  --print-ir[=dot]         print the IR, or a Graphviz graph of it, instead of code\n"
         "  --list-passes            list the passes\n"
         "  --print-after=PASS|all   also print the IR after that pass\n"
         "\n"
         "  -h, --help, --version\n"
         "Exit status: 0 success, 1 errors in the source, 2 a wrong call or trouble with a file.");
}

void
print_version(void)
{
    printf("glirc %s\n", glir_version());
}

void
print_passes(void)
{
    for (size_t i = 0; glir_pass_name(i); i++)
        printf("%-24s %s\n", glir_pass_name(i), glir_pass_summary(i));
}

void
print_extensions(void)
{
    for (size_t i = 0; glir_extension_name(i); i++)
        puts(glir_extension_name(i));
}

void
print_limits(const glir_context *context)
{
    for (size_t i = 0; glir_limit_name(i); i++)
        printf("%s %d\n", glir_limit_name(i), glir_get_limit(context, glir_limit_name(i)));
}

enum status
finish_printing(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_call("cannot write to standard output: %s", strerror(errno));
    return STATUS_SUCCESS;
}
