/* What GLSL ES forbids and allows beyond the other versions. */
#include "support/rules.h"

#define ES31(extension) "310 es\n#extension GL_" #extension " : require"

struct shader {
    glir_stage stage;
    const char *version, *source;
};

static const char *
text_of(const struct shader *shader)
{
    return arena_format(&bench->arena, "#version %s\n%s", shader->version, shader->source);
}

/* Each compiles in silence, to a valid module. */
static void
assert_taken(const struct shader *shaders, size_t count)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    for (const struct shader *shader = shaders; shader < shaders + count; shader++) {
        assert_string_equal(diagnostics_of(compile(shader->stage, text_of(shader))), "");
        compile_to_assembly(shader->stage, text_of(shader), "opengl4.5");
    }
}

#define TAKEN(name, ...)                                      \
    TEST(name)                                                \
    {                                                         \
        static const struct shader shaders[] = {__VA_ARGS__}; \
        assert_taken(shaders, COUNT_OF(shaders));             \
    }

/* ---- Directives */

RULES(directives_are_exact, "error",
      {VERT, "300 es\n#if 0", "#endif $junk", "expected the end of the line after #endif"},
      {VERT, "100\n#if 1", "#else $junk\n#endif", "after #else"},
      {VERT, "300 es", "#ifdef A $B\n#endif", "after #ifdef"},
      {VERT, "300 es", "#ifndef A $B\n#endif", "after #ifndef"},
      {VERT, "310 es", "#undef A $B", "after #undef"},
      {VERT, "100", "#define JOIN(a, b) a $## b", "has no '##'"},
      {VERT, "300 es", "#if $5000000000\n#endif", "only integers of 32 bits"},
      {VERT, "300 es", "#if $1l\n#endif", "only integers of 32 bits"},
      {VERT, "100\nvoid main() {", "#pragma $debug(on)\n}", "outside functions"}, )

RULES(some_directives_only_warn, "warning", {VERT, "330\n#if 0", "#endif $junk", "is ignored"},
      {VERT, "300 es\nvoid main() {", "#pragma $optimize(off)\n}", "outside functions"}, )

TEST(a_version_is_decimal_and_a_macro_has_a_short_name)
{
    assert_contains(diagnostics_of(compile(VERT, "#version 0x64\nvoid main() {}")),
                    "1:10: error: expected a decimal number");
    const char *format = "#version 300 es\n#define A%0*d\nvoid main() {}";
    compile_well(VERT, arena_format(&bench->arena, format, 1023, 0));
    assert_contains(diagnostics_of(compile(VERT, arena_format(&bench->arena, format, 1024, 0))),
                    "2:9: error: this name is longer than 1024");
}

/* ---- Declarations */

TAKEN(a_list_of_names_may_start_with_a_comma,
      {VERT, "330", "void main() { float, x, y[2], z = 1.0; x = y[1] = z; gl_PointSize = x; }"},
      {VERT, "100",
       "float, x; const int, n = 2; void main() { for (int, i = 0; i < n; i++) x++; }"},
      {VERT, "300 es",
       "struct S { int i; }, a; uniform S, b; void main() { S, c; int[2], d; d[1] = c.i = a.i = "
       "b.i; }"},
      {VERT, "100", "varying float a, b; invariant a, b; void main() { a = 1.0, b = 2.0; }"})

RULES(only_declarators_follow_such_a_comma, "error",
      {VERT, "330", "void main() { $float, 1; }", "is a type, not a value"},
      {VERT, "330", "float x; void main() { $float, (x); }", "is a type, not a value"},
      {VERT, "330", "float x; void main() { $float, x += 1.0; }", "is a type, not a value"},
      {VERT, "330", "out float a, b; invariant a, $b = 1.0;", "can only get a qualifier"},
      {VERT, "330", "out float a, b; invariant a, $b[2];", "can only get a qualifier"}, )

RULES(only_expressions_stand_in_parentheses, "error",
      {VERT, "100", "void main() { ($float) x; }", "a type cannot stand in parentheses"},
      {VERT, "330", "float x = ($float)(1);", "a type cannot stand in parentheses"},
      {VERT, "300 es", "void main() { ($int)[2] a; }", "a type cannot stand in parentheses"},
      {VERT, "300 es", "float x = ($sin)(1.0);", "a function cannot stand in parentheses"}, )

RULES(an_empty_declaration_is_checked, "error",
      {VERT, "300 es", "void main() { $float[]; }", "needs a size even if"},
      {VERT, "310 es", "highp $float[2][];", "needs a size even if"},
      {VERT, "300 es", "$void;", "only a function can be void"},
      {FRAG, "300 es", "invariant in $float;", "cannot be invariant"},
      {VERT, "300 es", "flat in $float;", "is not interpolated"},
      {VERT, "300 es", "$flat uniform float;", "only for inputs and outputs"},
      {VERT, "310 es", "$shared float;", "only available in a compute, task or mesh shader"},
      {VERT, "310 es", "buffer $float;", "must be in a block"},
      {VERT, "310 es", "$readonly float;", "only images and buffers"},
      {VERT, "310 es", "layout(offset = 4) uniform $atomic_uint;", "needs a 'binding'"}, )

/* ---- Functions and scopes */

RULES(functions_and_their_names, "error",
      {VERT, "300 es", "void f(int a) { int $a; }", "already declared"},
      {VERT, "100", "void f(int $class);", "reserved word"},
      {VERT, "300 es", "void f(int $gl_a);", "are reserved"},
      {VERT, "100", "void f(); void f() {} void $f();", "only one"},
      {VERT, "100", "struct $S { int i; } f();", "cannot be defined here"},
      {VERT, "100", "void f(lowp int a); void $f(int a) {}", "other precisions"},
      {VERT, "310 es", "void f(readonly highp image2D i); void $f(highp image2D i) {}",
       "memory qualifiers"},
      {VERT, "300 es", "uniform float $step;", "name of the built-in function"},
      {VERT, "310 es", "struct $sin { int i; };", "name of the built-in function"},
      {VERT, "310 es", "int $dmat2;", "reserved word"},
      {VERT, "310 es", "void main() { switch (1) { $case 1: } }", "needs a statement"}, )

TAKEN(what_scopes_and_versions_leave_free,
      {VERT, "100", "int f(int a) { int a = a + 1; return a; } void main() { f(1); }"},
      {VERT, "100", "void f() {} void f(); uniform float step; void main() {}"},
      {VERT, "300 es", "int f(int, int b) { return b; } void main() { int sin = f(1, 2); }"},
      {VERT, "300 es", "void f(int a); void f(highp int a) {} int; void main() { const int; }"},
      {VERT, "300 es", "int dmat2, image2DMS, imageCubeArray, dFdx, subpassLoad; void main() {}"},
      {FRAG, "100\n#extension GL_EXT_shadow_samplers : require",
       "uniform sampler2DShadow s; void main() {}"},
      {VERT, ES31(EXT_shader_implicit_conversions), "float f() { return 1; } void main() { f(); }"})

/* ---- Qualifiers and interfaces */

RULES(qualifiers_are_said_once, "error",
      {VERT, "310 es", "readonly $readonly buffer B { int i; };", "only one 'readonly'"},
      {VERT, "310 es", "layout(rgba8, $r32f) uniform highp image2D i;", "only one format"},
      {FRAG, "300 es", "layout($location = 0, location = 1) out lowp vec4 c;",
       "only one 'location'"},
      {VERT, "300 es", "layout(location = ($1)) in vec4 v;", "not a literal"}, )

RULES(interfaces_are_flat, "error",
      {TESC, "320 es", "struct S { float f; }; patch out S $s[2];", "cannot nest"},
      {TESC, "320 es", "struct S { float f[2]; }; in S $s[];", "cannot nest"},
      {GEOM, "320 es", "out float $f[2][2];", "cannot nest"},
      {TESC, "320 es", "flat patch out float $f;", "does not go with an interpolation"},
      {VERT, "310 es", "uniform B { int i; } $b[2][3];", "no arrays of arrays of blocks"},
      {VERT, "320 es", "out B { float f; } $b[2][3];", "no arrays of arrays of blocks"},
      {VERT, "310 es", "struct S { highp image2D $i; };", "cannot hold an image"}, )

RULES(blend_modes_are_known_by_name, "error",
      {FRAG, "320 es", "layout($blend_support_multipy) out;", "mean 'blend_support_multiply'"},
      {FRAG, "320 es", "layout($blend_support_) out;", "not a layout qualifier"},
      {FRAG, "320 es", "layout($blend_support_Screen) out;", "lower case"},
      {FRAG, "310 es", "layout($blend_support_screen) out;", "GL_KHR_blend_equation_advanced"}, )

TAKEN(interfaces_that_are_allowed,
      {GEOM, "320 es",
       "layout(points) in; layout(points, max_vertices = 1) out; struct S { float f; }; in S s[]; "
       "in float f[][2]; in B { float g; } b[][2]; void main() {}"},
      {FRAG, "320 es",
       "layout(blend_support_hsl_luminosity, blend_support_all_equations) out; void main() {}"},
      {FRAG, "450\n#extension GL_KHR_blend_equation_advanced : require",
       "layout(blend_support_darken) out; void main() {}"})

/* ---- Expressions and built-ins */

#define INPUTS "precision lowp float; struct S { vec2 v; }; in S s; in B { vec2 v; } b; in vec2 v; "

RULES(an_interpolant_is_a_plain_input, "error",
      {FRAG, "320 es", INPUTS "void f() { interpolateAtCentroid(s.$v); }", "cannot have a '.'"},
      {FRAG, "320 es", INPUTS "void f() { interpolateAtSample(b.$v, 0); }", "cannot have a '.'"},
      {FRAG, "320 es", INPUTS "void f() { interpolateAtCentroid(v.$xy[0]); }", "cannot have a '.'"},
      {FRAG, "320 es", INPUTS "void f() { interpolateAtCentroid($vec2(v)); }", "as it stands"}, )

RULES(some_indices_are_constant_or_named, "error",
      {VERT, "300 es", "uniform sampler2D s[2]; void f() { textureSize(s[($0, 1)], 0); }",
       "needs #version 320 es"},
      {VERT, "310 es",
       "struct S { sampler2D t; }; uniform S s[2]; void f(int i) { textureSize(s[i].$t, 0); }",
       "needs #version 320 es"},
      {TESC, "320 es", "out float a[]; void f() { $a[int(gl_InvocationID)] = 0.0; }",
       "indexed by gl_InvocationID"}, )

RULES(built_ins_that_es_lacks, "error",
      {VERT, "300 es",
       "uniform lowp sampler2DArrayShadow s; void f() { $textureOffset(s, vec4(0), ivec2(0)); }",
       "GL_EXT_texture_shadow_lod"},
      {VERT, "320 es", "int i = $gl_MaxImageSamples;", "not a part of GLSL ES"},
      {VERT, "310 es", "int i = $gl_MaxTessControlImageUniforms;", "GL_EXT_tessellation_shader"},
      {VERT, "310 es", "int i = $gl_MaxGeometryAtomicCounters;", "GL_EXT_geometry_shader"},
      {FRAG, "320 es", "out int $gl_SampleMask[1];", "not a part of GLSL ES"},
      {FRAG, "310 es", "void f() { gl_FragDepth = 0.0; } layout($early_fragment_tests) in;",
       "writes gl_FragDepth"},
      {TESC, "320 es", "void f() { $gl_BoundingBoxOES; }", "GL_OES_primitive_bounding_box"}, )

TAKEN(built_ins_that_es_has,
      {VERT, "300 es",
       "struct S { sampler2D t; float f; }; uniform S s[2]; uniform lowp sampler2DArrayShadow a; "
       "void main() { gl_PointSize = s[gl_VertexID].f + textureGradOffset(a, vec4(0), vec2(0), "
       "vec2(0), ivec2(0)); }"},
      {FRAG, "320 es",
       "in lowp vec2 v[2]; in B { lowp vec2 w; }; out lowp vec2 c; void main() { c = "
       "interpolateAtCentroid(v[gl_SampleID]) + interpolateAtSample((w), 0); }"},
      {TESC, ES31(ANDROID_extension_pack_es31a),
       "layout(vertices = 1) out; void main() { gl_BoundingBoxEXT[0] = vec4(0); }"},
      {FRAG, ES31(ANDROID_extension_pack_es31a),
       "out int i; void main() { i = gl_NumSamples + gl_MaxGeometryImageUniforms; }"})

TEST(the_bounding_box_is_one_under_all_its_names)
{
    const char *ir = compile_to(
        GLIR_OUTPUT_IR, TESC,
        "#version 320 es\n" ENABLE(EXT_primitive_bounding_box)
            ENABLE(OES_primitive_bounding_box) "layout(vertices = 1) out; void main() { "
                                               "gl_BoundingBox[0] = gl_BoundingBoxEXT[1] + "
                                               "gl_BoundingBoxOES[1]; }");
    assert_parts(ir, "gl_BoundingBox|!gl_BoundingBoxEXT|!gl_BoundingBoxOES");
}

/* ---- Vulkan source */

TEST(vulkan_source_keeps_what_has_a_plain_meaning)
{
    static const struct shader shaders[] = {
        {VERT, "310 es", "#ifdef A B\n#endif\nfloat step; void f(lowp int a); void f(int a) {}"},
        {FRAG, "320 es",
         "layout(location = 0) in B { lowp vec2 v; } b; void f() { interpolateAtCentroid(b.v); }"},
        {TESC, "320 es", "struct S { float f; }; layout(location = 0) patch out S s[2];"},
    };
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        compile_well(shaders[i].stage, text_of(&shaders[i]));
}

RULES(vulkan_source_is_warned_of_a_struct_as_interpolant, "warning",
      {FRAG, "320 es",
       "struct S { lowp vec2 v; }; layout(location = 0) in S s; void f() { "
       "interpolateAtCentroid(s.$v); }",
       "cannot have a '.'"}, )

RUN_TESTS(FOR_GL(directives_are_exact), FOR_GL(some_directives_only_warn),
          FOR_GL(a_version_is_decimal_and_a_macro_has_a_short_name),
          FOR_GL(a_list_of_names_may_start_with_a_comma),
          FOR_GL(only_declarators_follow_such_a_comma),
          FOR_GL(only_expressions_stand_in_parentheses), FOR_GL(an_empty_declaration_is_checked),
          FOR_GL(functions_and_their_names), FOR_GL(what_scopes_and_versions_leave_free),
          FOR_GL(qualifiers_are_said_once), FOR_GL(interfaces_are_flat),
          FOR_GL(blend_modes_are_known_by_name), FOR_GL(interfaces_that_are_allowed),
          FOR_GL(an_interpolant_is_a_plain_input), FOR_GL(some_indices_are_constant_or_named),
          FOR_GL(built_ins_that_es_lacks), FOR_GL(built_ins_that_es_has),
          FOR_GL(the_bounding_box_is_one_under_all_its_names),
          WITH(vulkan_source_keeps_what_has_a_plain_meaning),
          WITH(vulkan_source_is_warned_of_a_struct_as_interpolant))
