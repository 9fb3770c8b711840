/* The rules of the extensions for Vulkan. */
#include "support/rules.h"

#define GLOBAL(directives, source, message)                         \
    {                                                               \
        COMP, "450\n" directives, source " void main() {}", message \
    }
#define IN_MAIN(directives, declarations, source, message)                            \
    {                                                                                 \
        COMP, "450\n" directives, declarations " void main() { " source " }", message \
    }
#define WITHOUT(declarations, source, extension) IN_MAIN("", declarations, source, "GL_" #extension)

#define SIZED ENABLE(EXT_shader_explicit_arithmetic_types)
#define STORED(source, message)                                                                   \
    IN_MAIN(                                                                                      \
        ENABLE(EXT_shader_16bit_storage),                                                         \
        "struct S { int16_t s; }; layout(binding = 0) buffer B { f16vec2 h; S a, b; float f; };", \
        source, message)
#define REFERRING(extension, source, message)                                                    \
    IN_MAIN(ENABLE(extension),                                                                   \
            "layout(buffer_reference) buffer Later; layout(buffer_reference) buffer R { int x; " \
            "int rest[]; }; R r; Later later;",                                                  \
            source, message)
#define SCOPED(source, message)                                                                   \
    IN_MAIN(ENABLE(KHR_memory_scope_semantics),                                                   \
            "shared int x; const int d = gl_ScopeDevice, s = gl_StorageSemanticsShared;", source, \
            message)

RULES(a_missing_extension_is_named, "error", WITHOUT("", "$int8_t x;", EXT_shader_8bit_storage),
      WITHOUT("", "$f32vec2 x;", EXT_shader_explicit_arithmetic_types_float32),
      WITHOUT("", "float x = $1.0hf;", EXT_shader_explicit_arithmetic_types_float16),
      WITHOUT("layout(binding = 0, $scalar) buffer B { int x; };", "", EXT_scalar_block_layout),
      WITHOUT("$layout(binding = 0, std430) uniform U { int x; };", "", EXT_scalar_block_layout),
      WITHOUT("layout(binding = 0) uniform sampler2D t[]; int i;", "textureSize(t[$i], 0);",
              EXT_nonuniform_qualifier),
      WITHOUT("layout(binding = 0) uniform texture2D t;", "$textureSize(t, 0);",
              EXT_samplerless_texture_functions),
      WITHOUT("shared int x;", "$atomicAdd(x, 1, 1, 0, 0);", KHR_memory_scope_semantics),
      WITHOUT("shared float x;", "$atomicAdd(x, 1.0);", EXT_shader_atomic_float),
      IN_MAIN(SIZED, "shared int64_t x;", "$atomicAdd(x, 1);", "GL_EXT_shader_atomic_int64"),
      WITHOUT("layout(binding = 0) uniform image2D $i;", "", EXT_shader_image_load_formatted),
      WITHOUT("", "[[$unroll]] for (;;) {}", EXT_control_flow_attributes),
      WITHOUT("", "$debugPrintfEXT(\"\");", EXT_debug_printf),
      WITHOUT("", "int i = ${};", EXT_null_initializer),
      WITHOUT("", "int i = $gl_DeviceIndex;", EXT_device_group),
      IN_MAIN(SIZED ENABLE(KHR_shader_subgroup_arithmetic), "", "$subgroupAdd(1s);",
              "GL_EXT_shader_subgroup_extended_types_int16"))

RULES(sized_numbers, "error", IN_MAIN(SIZED, "", "int16_t x = $1;", "convert it with int16_t"),
      IN_MAIN(SIZED, "", "float16_t x = $1.0;", "convert it with float16_t"),
      IN_MAIN(SIZED, "", "1.0hf $* 2;", "does not take"),
      IN_MAIN(SIZED, "", "$65536us;", "16 bits"),
      IN_MAIN(SIZED, "", "$mediump float16_t x;", "cannot have a precision"),
      STORED("float16_t $x;", "a variable outside a buffer"),
      STORED("f = float(h.x $+ h.y);", "in arithmetic"), STORED("h = h.$yx;", "in a swizzle"),
      STORED("a $= b;", "taken whole"), STORED("f = $h.x;", "convert it with float"))

RULES(references, "error", REFERRING(EXT_buffer_reference, "r $== r;", "does not take"),
      {VERT, "450\n#extension GL_EXT_buffer_reference : require",
       "layout(buffer_reference) buffer R { int i; }; layout(location = 0) out R $r;",
       "pass it as a uvec2"},
      REFERRING(EXT_buffer_reference, "r $+ 1;", "GL_EXT_buffer_reference2"),
      REFERRING(EXT_buffer_reference, "$uvec2(r);", "GL_EXT_buffer_reference_uvec2"),
      REFERRING(EXT_buffer_reference, "$R(0);", "cannot be made from"),
      REFERRING(EXT_buffer_reference, "r = $later;", "but this is a 'Later'"),
      REFERRING(EXT_buffer_reference, "$later.x;", "not known yet"),
      REFERRING(EXT_buffer_reference, "r.rest.$length();", "no length()"),
      REFERRING(EXT_buffer_reference, "const R $c = r;", "cannot be 'const'"),
      REFERRING(EXT_buffer_reference, "readonly R c = r; $c.x = 1;", "it is readonly"),
      REFERRING(EXT_buffer_reference2, "r$[1];", "without a size"),
      GLOBAL(ENABLE(EXT_buffer_reference),
             "layout(buffer_reference, $buffer_reference_align = 12) buffer R { int x; };",
             "power of two"),
      GLOBAL(ENABLE(EXT_buffer_reference),
             "layout(buffer_reference) buffer R { int x; }; layout(buffer_reference) buffer $R { "
             "int y; };",
             "already defined"))

RULES(scopes_and_semantics, "error",
      SCOPED("atomicLoad(x, $d, s, gl_SemanticsRelease);", "a load cannot release"),
      SCOPED("atomicStore(x, 1, $d, s, gl_SemanticsAcquire);", "a store cannot acquire"),
      SCOPED("atomicAdd(x, 1, $d, s, gl_SemanticsAcquire | gl_SemanticsRelease);", "only one of"),
      SCOPED("atomicAdd(x, 1, d, $gl_SemanticsAcquire, 0);", "gl_StorageSemantics"),
      SCOPED("atomicAdd(x, 1, $x, 0, 0);", "must be a constant"),
      SCOPED("atomicAdd(x, 1, $9, 0, 0);", "gl_Scope"),
      SCOPED("atomicAdd(x, 1, $d, s, gl_SemanticsMakeVisible);", "needs Acquire"),
      SCOPED("atomicCompSwap(x, 1, 2, $d, 0, 0, s, gl_SemanticsRelease);", "cannot release"),
      SCOPED("atomicCompSwap(x, 1, 2, $d, 0, gl_SemanticsVolatile, 0, 0);", "or neither"),
      SCOPED("memoryBarrier($d, s, 0);", "needs Acquire"),
      SCOPED("controlBarrier($gl_ScopeWorkgroup, d, 0, gl_SemanticsAcquire);", "a kind of storage"),
      GLOBAL(ENABLE(KHR_memory_scope_semantics),
             "$coherent subgroupcoherent layout(binding = 0) buffer B { int x; };",
             "only one scope"))

RULES(the_rest, "error",
      GLOBAL(ENABLE(EXT_nonuniform_qualifier), "$nonuniformEXT shared int x;",
             "do not go together"),
      GLOBAL(ENABLE(EXT_nonuniform_qualifier), "struct S { $nonuniformEXT int x; };",
             "cannot be 'nonuniformEXT'"),
      GLOBAL(ENABLE(EXT_null_initializer), "int x[] = ${};", "cannot have an empty initializer"),
      GLOBAL(ENABLE(EXT_null_initializer), "shared int x = $0;", "cannot have an initializer"),
      IN_MAIN(ENABLE(EXT_control_flow_attributes), "", "[[$unroll]] { }", "can only stand before"),
      IN_MAIN(ENABLE(EXT_control_flow_attributes), "", "[[dependency_length($0)]] for (;;) {}",
              "greater than 0"),
      IN_MAIN(ENABLE(EXT_debug_printf), "", "debugPrintfEXT($1);", "needs a string"),
      IN_MAIN(ENABLE(EXT_debug_printf), "", "debugPrintfEXT($\"\\q\");", "no escape sequence"),
      IN_MAIN(ENABLE(EXT_debug_printf), "", "debugPrintfEXT(\"%s\", $\"x\");",
              "GLSL has no strings"))

RULES(what_glslc_warns_of_is_a_warning, "warning",
      IN_MAIN(ENABLE(EXT_control_flow_attributes), "", "[[$unroll]] if (true) {}", "is ignored"))

RULES(what_glslc_takes_in_silence_needs_pedantic, "pedantic",
      GLOBAL("", "$readonly layout(binding = 0) uniform U { int x; };", "always readonly"),
      IN_MAIN(ENABLE(EXT_buffer_reference),
              "layout(buffer_reference) readonly buffer R { int x; }; R r;", "$r.x = 1;",
              "is written here"),
      {FRAG, "450", "layout(location = 0) in B { int $i; }; void main() {}", "should say 'flat'"})

TEST(without_their_extensions_the_names_are_free)
{
    compile_well(COMP, GLSL(int int8_t, f16vec2, float32_t, nonuniformEXT, nonprivate, scalar; void debugPrintfEXT(int i) {} void main() { debugPrintfEXT(scalar); }));
}

RUN_TESTS(WITH(a_missing_extension_is_named), WITH(sized_numbers), WITH(references),
          WITH(scopes_and_semantics), WITH(the_rest), WITH(what_glslc_warns_of_is_a_warning),
          WITH(what_glslc_takes_in_silence_needs_pedantic),
          WITH(without_their_extensions_the_names_are_free))
