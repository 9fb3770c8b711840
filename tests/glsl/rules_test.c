/* The rules of the core language. */
#include "support/rules.h"

#define TOP(source, message)         \
    {                                \
        FRAG, "450", source, message \
    }
#define BODY(source, message) \
    TOP("int i; float f; vec3 v; bool b; mat3 m; int a[3]; void main() { " source " }", message)
#define PICTURE "layout(binding = 0) uniform sampler2D s; "

RULES(syntax, "error",
      TOP("void g(int a, int b $= 2) {} void h() { g(1, 2); }", "no default arguments"),
      TOP("void g(int a, $...) {} void h() { g(1); }", "no variadic functions"),
      BODY("i = 1 $i = 2;", "expected ';', not 'i'"),
      BODY("i = i $i = 2;", "expected ';', not 'i'"),
      BODY("i = (int) $i;", "expected ';', not 'i'"),
      TOP("float $in x;", "expected a name, not 'in'"),
      BODY("i = (1 + $);", "expected an expression, not ')'"),
      BODY("i = 1 $@ 2;", "'@' has no meaning"),
      BODY("if (b $b) { i = 1; i = 2; } else { i = 3; }", "expected ')'"),
      BODY("for (i = 0; i < $; i++) { break; }", "expected an expression"),
      BODY("float lost = $; f = lost;", "expected an expression"), BODY("i = $09;", "octal"),
      BODY("f = $1.0q;", "no other letters"), BODY("i = $5000000000;", "32 bits"),
      TOP("void main() { int i;$", "'}' is missing"), TOP("int $class;", "reserved word"),
      TOP("int $gl_Mine;", "reserved"))

RULES(names, "error",
      BODY("vec3 color; v = $colour + colour;", "no variable 'colour'; did you mean 'color'?"),
      BODY("v = $normalise(v);", "did you mean 'normalize'?"),
      BODY("v = $gl_FragCord.xyz;", "did you mean 'gl_FragCoord'?"),
      BODY("$flaot x = 1.0; f = x;", "no type 'flaot'; did you mean 'float'?"),
      BODY("struct S { int count; } s; i = s.$cuont;", "did you mean 'count'?"),
      BODY("int x; float $x;", "already declared"),
      BODY("for (int x;;) { int $x; }", "already declared"),
      BODY("{ int x; } i = $x;", "no variable"), BODY("int sin; f = $sin(f);", "not a function"),
      BODY("f = $sin;", "is a function"),
      BODY("i = $gl_VertexIndex;", "only available in a vertex shader"),
      BODY("i = $gl_VertexID;", "use gl_VertexIndex"),
      TOP("void f(int k) { int $k; }", "already declared"),
      TOP(PICTURE "vec4 c = $texture2D(s, vec2(0));", "use texture()"))

RULES(expressions, "error", BODY("int c[$nothing ? 1 : -1];", "no variable"),
      BODY("i = $f;", "the left side is an 'int', but this is a 'float'; convert it"),
      BODY("v = v $+ vec2(1);", "'+' does not take a 'vec3' and a 'vec2'"),
      BODY("f = f $% 2.0;", "'%' does not take"), BODY("b = v $< v;", "'<' does not take"),
      BODY("b = i $&& b;", "two of 'bool'"), BODY("b = $!i;", "'!' does not take"),
      BODY("i = i $<< ivec2(1);", "'<<' does not take"), BODY("f $*= v;", "the left side"),
      BODY("v = m $* vec2(1);", "'*' does not take"), BODY("b$++;", "'++' does not take"),
      BODY("f = b $? f : v;", "one type"), BODY("if ($i) ;", "must be a 'bool'"),
      BODY("f = v.$w;", "no component 'w'"), BODY("v.$xg;", "no swizzle"),
      BODY("$v.xx = vec2(1);", "repeats"), BODY("$v.xx.x = f;", "repeats"),
      BODY("$i + 1 = 2;", "not a variable"), BODY("($b ? i : i) = 2;", "not a variable"),
      BODY("const int c = 1; $c++;", "constant"), BODY("$gl_FragCoord.x = f;", "an input"),
      BODY("i = a[$3];", "outside"), BODY("f = v[$-1];", "outside"),
      BODY("i = a[$f];", "an index must"), BODY("i = i$[0];", "cannot be indexed"),
      BODY("int u[]; u[$i] = 1;", "no size yet"), BODY("int u[]; i = u.$length();", "no size yet"),
      BODY("v = $vec3(f, f);", "needs 3 components"), BODY("v = vec3(v, $f);", "one too many"),
      BODY("m = mat3($mat2(1), v, f, f);", "no other arguments"),
      BODY("a = $int[3](1, 2);", "has 3 parts"), BODY("a = int[](1, $f, 3);", "each part"),
      BODY("f = float($a);", "cannot be made from"), BODY("vec2 x = ${1, 2, 3};", "has 2 parts"),
      BODY("float x = ${1};", "no braces"), TOP(PICTURE "bool b = s $== s;", "opaque"),
      TOP("layout(binding = 0) buffer B { writeonly int w; }; int i = $w;", "writeonly"),
      TOP("layout(binding = 0) readonly buffer B { int r; }; void f() { $r = 1; }", "readonly"))

RULES(calls, "error", BODY("f = $dot(v, f);", "note: candidate: float dot(vec3, vec3)"),
      BODY("v = $mod(f, v);", "note: candidate: vec3 mod(vec3, vec3)"),
      TOP("void g(int a); void g(vec2 a); void f() { $g(true); }", "note: candidate: void g(vec2)"),
      TOP("void g(int a, float b); void g(float a, int b); void f() { $g(1, 1); }", "ambiguous"),
      TOP("void g(out int a); void f() { g($1); }", "cannot be written"),
      TOP("void g(); int i = $g() + 1;", "void"), TOP("void f() { $f(); }", "recursive"),
      TOP("void f() {} void $f() {}", "already defined"),
      TOP("void f(); int $f();", "another result"),
      TOP("void f(int a); void $f(out int a);", "other qualifiers"),
      TOP("int $f() {}", "no return statement"), TOP("void f() { return $1; }", "is void"),
      TOP("int f() { $return; }", "must return"), TOP("int $main();", "void main()"),
      TOP("void f(int $a[]);", "needs a size"), BODY("void $g();", "outside functions"),
      BODY("atomicAdd($i, 1);", "only on a buffer"),
      BODY("v = interpolateAtCentroid($v);", "only an input"),
      BODY("$barrier();", "only available in a tessellation control, compute, task or mesh shader"),
      TOP(PICTURE "ivec2 o; vec4 c = textureOffset(s, vec2(0), $o);", "constant"),
      TOP(PICTURE "vec4 c = textureOffset(s, vec2(0), $ivec2(8));", "from -8 to 7"),
      TOP(PICTURE "vec4 c = textureGather(s, vec2(0), $4);", "from 0 to 3"),
      {VERT, "450", PICTURE "vec4 c = $texture(s, vec2(0), 1.0);",
       "only available in a fragment shader"},
      TOP("layout(binding = 0, r8) readonly uniform image2D p; void f() { imageStore($p, ivec2(0), "
          "vec4(0)); }",
          "readonly"),
      TOP("layout(binding = 0, r8) coherent uniform image2D p; void g(image2D q); void f() { "
          "g($p); }",
          "'coherent'"),
      TOP("layout(binding = 0, r8i) uniform iimage2D p; int i = imageAtomicAdd($p, ivec2(0), 1);",
          "format r32i"))

RULES(statements, "error", BODY("$break;", "in a loop or a switch"),
      BODY("switch (i) { case 0: $continue; }", "in a loop"),
      BODY("switch ($f) {}", "an int or a uint"),
      BODY("switch (i) { $i++; case 0:; }", "must start with"),
      BODY("switch (i) { case 1: case $3 - 2:; }", "already has a case"),
      BODY("switch (i) { case $i:; }", "constant"),
      BODY("switch (i) { default: $default:; }", "already has a 'default'"),
      BODY("switch (i) { case 0: { $case 1:; } }", "directly in a switch"),
      {VERT, "450", "void main() { $discard; }", "fragment shader"},
      {VERT, "460", "void main() { switch (1) { $case 1: } }", "needs a statement"},
      {TESC, "450", "void main() { if (true) $barrier(); }", "outside control flow"},
      {TESC, "450", "void main() { $gl_out[0].gl_PointSize = 1.0; }", "gl_InvocationID"})

RULES(declarations, "error", TOP("const int $c;", "needs an initializer"),
      TOP("int i; const int c = $i;", "not a constant expression"),
      TOP("int a[$0];", "greater than 0"), TOP("int i; int a[$i];", "constant expression"),
      TOP("int a[($1, 2)];", "constant expression"),
      TOP("int $a[2][];", "only the first dimension"), TOP("void $v;", "void"),
      TOP("int a[]; int i = a[4]; int $a[4];", "the index 4 was used"),
      TOP("struct S { int a; int $a; };", "already a member"),
      TOP("struct S { struct $T { int a; } t; };", "beforehand"),
      TOP("struct S { $flat int a; };", "cannot be 'flat'"), TOP("$highp bool b;", "precision"),
      TOP("precision highp $vec2;", "default precision"),
      BODY("$uniform int u;", "cannot be 'uniform'"), TOP("sampler2D $s;", "only be a uniform"),
      TOP("uniform float $u;", "must be in a block"), TOP("uniform sampler2D $s;", "binding"),
      TOP("uniform $atomic_uint c;", "not a part of GLSL for Vulkan"),
      TOP("layout(binding = 0) uniform image2D $p;", "needs a format"),
      TOP("layout(binding = 0, r32i) uniform image2D $p;", "another kind"),
      TOP("$coherent int i;", "memory qualifiers"),
      TOP("layout(binding = 0) uniform subpassInput $p;", "input_attachment_index"),
      TOP("$shared int i;", "compute"),
      TOP("layout(constant_id = 1) const vec2 $c = vec2(1);", "scalar"),
      TOP("layout(constant_id = 1) const int c = 1, $d = 2;", "already taken"),
      TOP("layout(constant_id = 1) const int n = 1; int a[n], b[n]; void f() { a $= b; }",
          "specialization constant"))

RULES(
    interfaces, "error", TOP("in vec4 $v;", "location"),
    TOP("layout($locaton = 0) in vec4 v;", "did you mean 'location'?"),
    TOP("layout($location) in vec4 v;", "needs a value"),
    TOP("layout($binding = 0) in vec4 v;", "does not apply"),
    TOP("layout(location = $-1) in vec4 v;", "from 0 to"),
    TOP("layout(location = 0) in int $i;", "'flat'"),
    TOP("layout(location = 0) flat in bool $b;", "bool"),
    TOP("layout(location = 0) out mat2 $m;", "matrix"),
    TOP("layout(location = 0) in vec4 v = $vec4(1);", "initializer"),
    TOP("layout(location = 0) flat $smooth in vec4 v;", "only one"),
    TOP("layout(location = 0) invariant in vec4 $v;", "not an output"),
    TOP("layout(location = 0, component = 2) in vec3 $v;", "past the location"),
    TOP("layout(location = 0) in mat2 m; layout(location = 1) in float $f;", "overlaps"),
    TOP("vec4 c = gl_FragCoord; in vec4 $gl_FragCoord;", "before it is used"),
    TOP("layout(location = 0) out $B { vec4 c; };", "block"),
    TOP("layout(binding = 0) uniform B { sampler2D $s; };", "cannot hold"),
    TOP("$layout(binding = 0, std430) uniform B { int i; };", "std430"),
    TOP("layout(binding = 0, $packed) uniform B { int i; };", "not a part of GLSL for Vulkan"),
    TOP("layout(binding = 0) uniform B { layout(offset = 4) vec4 $v; };", "multiple of 16"),
    TOP("layout(binding = 0) uniform B { vec4 v; layout(offset = 8) int $i; };", "lies within 'v'"),
    TOP("layout(binding = 0) uniform B { int i; }; int j = $B.i;", "names a block"),
    TOP("layout(push_constant) uniform A { int i; }; layout(push_constant) uniform $B { int j; };",
        "only one"),
    TOP("in $B { layout(location = 0) vec4 a; vec4 b; };", "all of its members"),
    {VERT, "450", "out gl_PerVertex { vec4 gl_Position; }; float f = $gl_PointSize;", "left out"},
    {VERT, "450", "vec4 p = gl_Position; out $gl_PerVertex { vec4 gl_Position; };",
     "before its members"},
    {VERT, "450", "out float $gl_ClipDistance[9];", "8 elements"},
    {VERT, "450", "layout(location = 0, xfb_offset = 2) out float $f;", "multiple of 4"},
    {VERT, "450", "$layout(xfb_stride = 8) out; layout(location = 0, xfb_offset = 0) out vec4 v;",
     "from 16"},
    {GEOM, "450", "layout(location = 0) in vec4 $v;", "must be an array"},
    {GEOM, "450", "layout(lines) in; layout(location = 0) in vec4 $v[3];", "2 vertices"},
    {GEOM, "450", "layout(lines) in; layout($points) in;", "contradicts"},
    {COMP, "450", "uvec3 s = $gl_WorkGroupSize;", "before layout"},
    {COMP, "450", "layout(local_size_z = $65) in;", "from 1 to 64"},
    {COMP, "450", "in vec4 $v;", "no inputs"})

RULES(versions, "error",
      {VERT, "330", "$double d;",
       "'double' needs #version 400 or the extension GL_ARB_gpu_shader_fp64"},
      {VERT, "330", "int i = $bitCount(1);", "'bitCount(int)' needs #version 400"},
      {VERT, "330", "$buffer B { int i; };", "'buffer' needs #version 430"},
      {VERT, "330", "uint u = $1;", "is a 'uint'"},
      {VERT, "400", "int a[2] = ${1, 2};", "#version 420"},
      {VERT, "420", "int a$[2][2];", "GL_ARB_arrays_of_arrays"},
      {VERT, "330", "layout($location = 0) out vec4 v;", "GL_ARB_separate_shader_objects"},
      {VERT, "410", "layout(location = 0) out $flat vec4 v;", "#version 420"},
      {VERT, "450", "int i = $gl_DrawID;", "#version 460"},
      {FRAG, "450", "void f() { $gl_FragColor = vec4(1); }", "declare an output"},
      {FRAG, "310 es", "$float f;", "precision mediump float;"},
      {VERT, "310 es", "float f = $1;", "convert it"},
      {VERT, "310 es", "$double d;", "needs the extension"},
      {VERT, "310 es", "float $sin(int i);", "cannot be redefined"},
      {VERT, "310 es", "int i; int j = $i;", "not a constant expression"},
      {VERT, "310 es", "float f = $fma(1.0, 1.0, 1.0);", "#version 320 es or the extension"},
      {VERT, "310 es", "int $a[];", "needs a size"})

RULES(what_glslc_lets_pass, "pedantic",
      TOP("layout(binding = 0) writeonly buffer B { float w; }; float f = sin($w);",
          "forbids reading"),
      TOP("struct S { vec4 $gl_Position; };", "reserved"),
      {VERT, "310 es", "layout($Location = 0) in vec4 v;", "lower case"},
      {GEOM, "150", "layout($stream = 1) out;", "#version 400"},
      TOP("layout(constant_id = 0) const int n = 2; int a[n]; int b[n] = $a;",
          "specialization constant"))

TEST(one_run_reports_all_errors_in_order)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    const char *found =
        diagnostics_of(compile(FRAG, "#version 450\nin vec4 v;\nvoid main() {\nint i = true;\ni = "
                                     "1\ni = 2;\n#error here\nnothing = 1;\n}"));
    assert_string_equal(found, "4:9: error: 'i' is an 'int', but this is a 'bool'; convert it with "
                               "int(...)\n5:6: error: expected ';' before 'i'\n7:2: error: #error "
                               "here\n8:1: error: there is no variable 'nothing'\n");
}

TEST(an_extension_holds_from_its_line_on)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    const char *found = diagnostics_of(compile(
        VERT, "#version 330\n#extension GL_ARB_gpu_shader5 : enable\nint a = "
              "bitCount(1);\n#extension GL_ARB_gpu_shader5 : warn\nvoid f() { bitCount(1); }\n"));
    assert_string_equal(found, "5:12: warning: 'bitCount' uses the extension GL_ARB_gpu_shader5\n");
}

RUN_TESTS(WITH(syntax), WITH(names), WITH(expressions), WITH(calls), WITH(statements),
          WITH(declarations), WITH(interfaces), WITH(versions), WITH(what_glslc_lets_pass),
          WITH(one_run_reports_all_errors_in_order), WITH(an_extension_holds_from_its_line_on))
