/* The rules that extensions bring, and what is said when one is missing. */
#include "support/rules.h"

#define PLUS(extension) "450\n" ENABLE(extension)
#define IN_MAIN(stage, version, source, message)                                              \
    {                                                                                         \
        stage, version, "int i; uint u; float f; bool b; void main() { " source " }", message \
    }
#define WITHOUT(source, extension) \
    IN_MAIN(FRAG, "450", source, "needs the extension GL_" #extension "\n")
#define USING(extension, source, message) IN_MAIN(FRAG, PLUS(extension), source, message)

RULES(a_missing_extension_is_named, "error",
      WITHOUT("if (b) $demote;", EXT_demote_to_helper_invocation),
      WITHOUT("b = $helperInvocationEXT();", EXT_demote_to_helper_invocation),
      WITHOUT("$terminateInvocation;", EXT_terminate_invocation),
      WITHOUT("$beginInvocationInterlockARB();", ARB_fragment_shader_interlock),
      WITHOUT("u = $clock2x32ARB().x;", ARB_shader_clock),
      WITHOUT("$int64_t wide;", ARB_gpu_shader_int64),
      WITHOUT("i = int($u64vec2(1));", ARB_gpu_shader_int64),
      WITHOUT("i = int($1ul);", ARB_gpu_shader_int64),
      WITHOUT("f = $readFirstInvocationARB(f);", ARB_shader_ballot),
      WITHOUT("u = $gl_SubGroupSizeARB;", ARB_shader_ballot),
      WITHOUT("b = $anyInvocationARB(b);", ARB_shader_group_vote),
      WITHOUT("f = $addInvocationsAMD(f);", AMD_shader_ballot),
      WITHOUT("i = $addSaturate(i, i);", INTEL_shader_integer_functions2),
      WITHOUT("b = $subgroupElect();", KHR_shader_subgroup_basic),
      WITHOUT("u = $gl_SubgroupEqMask.x;", KHR_shader_subgroup_ballot),
      USING(KHR_shader_subgroup_shuffle, "f = $subgroupShuffleUp(f, gl_SubgroupSize);",
            "GL_KHR_shader_subgroup_shuffle_relative"),
      USING(KHR_shader_subgroup_arithmetic, "f = $subgroupClusteredAdd(f, 2);",
            "GL_KHR_shader_subgroup_clustered"),
      IN_MAIN(FRAG, PLUS(KHR_shader_subgroup_ballot) ENABLE(ARB_gpu_shader_int64),
              "u = uint($subgroupBroadcastFirst(1ul));",
              "GL_EXT_shader_subgroup_extended_types_int64"),
      USING(AMD_shader_ballot, "u = mbcntAMD($1ul);", "GL_ARB_gpu_shader_int64"),
      {FRAG, "450", "layout($pixel_interlock_ordered) in;", "GL_ARB_fragment_shader_interlock"},
      {VERT, "310 es", "$int64_t wide;", "GL_EXT_shader_explicit_arithmetic_types_int64"},
      {FRAG, "310 es", "void main() { $gl_FragStencilRefARB = 1; }", "not a part of GLSL ES"})

RULES(a_wrong_stage_is_named, "error",
      IN_MAIN(VERT, PLUS(EXT_demote_to_helper_invocation), "$demote;",
              "'demote' is only available in a fragment shader"),
      IN_MAIN(COMP, PLUS(EXT_demote_to_helper_invocation), "b = $helperInvocationEXT();",
              "a fragment shader"),
      IN_MAIN(COMP, PLUS(EXT_terminate_invocation), "$terminateInvocation;", "a fragment shader"),
      IN_MAIN(VERT, PLUS(ARB_fragment_shader_interlock), "$endInvocationInterlockARB();",
              "a fragment shader"),
      USING(KHR_shader_subgroup_basic, "u = $gl_NumSubgroups;", "a compute, task or mesh shader"),
      USING(KHR_shader_subgroup_basic, "$subgroupMemoryBarrierShared();",
            "a compute, task or mesh shader"))

#define BEGIN "beginInvocationInterlockARB(); "
#define END "endInvocationInterlockARB(); "
#define INTERLOCKED(source, message) USING(ARB_fragment_shader_interlock, source, message)

RULES(interlock, "error", INTERLOCKED("if (b) $" BEGIN END, "outside control flow"),
      INTERLOCKED(BEGIN "for (;;) $" END, "outside control flow"),
      INTERLOCKED(BEGIN "if (b) return; $" END, "before any return"),
      INTERLOCKED(BEGIN END "$" BEGIN, "only be called once"),
      INTERLOCKED("$" END BEGIN, "needs beginInvocationInterlockARB() before it"),
      INTERLOCKED("$" BEGIN, "needs endInvocationInterlockARB() after it"),
      {FRAG, PLUS(ARB_fragment_shader_interlock),
       "void f() { $" BEGIN "} void main() { f(); " END "}", "in main()"},
      {FRAG, PLUS(ARB_fragment_shader_interlock),
       "layout(pixel_interlock_ordered) in; layout($sample_interlock_ordered) in;", "contradicts"})

#define WIDE(source, message) USING(ARB_gpu_shader_int64, "int64_t l; uint64_t q; " source, message)

RULES(wide_integers, "error", WIDE("l = $u;", "convert it"), WIDE("f = $l;", "convert it"),
      WIDE("l = $q;", "convert it"), WIDE("l = l $+ u;", "does not take"),
      WIDE("f = f $* l;", "does not take"), WIDE("l = $5000000000;", "32 bits"),
      WIDE("q = $18446744073709551616ul;", "too large"), WIDE("q = $1lu;", "no other letters"),
      WIDE("int a[$2l];", "'int' or a 'uint'"), WIDE("f = vec2(1)[$l];", "'int' or a 'uint'"),
      WIDE("switch ($l) { default: break; }", "an int or a uint"),
      WIDE("$highp int64_t p;", "cannot have a precision"),
      WIDE("i = $bitCount(q);", "this is an 'int64_t'"),
      {FRAG, PLUS(ARB_gpu_shader_int64), "layout(location = 0) in int64_t $l;", "'flat'"},
      {FRAG, PLUS(ARB_gpu_shader_int64), "layout(location = 0) out int64_t $l;", "64 bits"},
      {VERT, PLUS(ARB_gpu_shader_int64),
       "layout(location = 0) out u64vec3 q; layout(location = 1) out uint64_t $r;", "overlaps"})

RULES(operands, "error", USING(EXT_demote_to_helper_invocation, "float $demote;", "not 'demote'"),
      USING(KHR_shader_subgroup_clustered, "f = subgroupClusteredAdd(f, $3);", "power of two"),
      USING(KHR_shader_subgroup_clustered, "f = subgroupClusteredAdd(f, $0);", "power of two"),
      USING(KHR_shader_subgroup_clustered, "f = subgroupClusteredAdd(f, $u);", "constant"),
      USING(KHR_shader_subgroup_arithmetic, "f = $subgroupAnd(f);", "no function matches"),
      USING(KHR_shader_subgroup_arithmetic, "int a[$subgroupAdd(1)];", "constant expression"),
      USING(AMD_shader_ballot, "f = swizzleInvocationsAMD(f, $uvec4(0, 1, 2, 4));", "from 0 to 3"),
      USING(AMD_shader_ballot, "f = swizzleInvocationsMaskedAMD(f, $uvec3(u));", "from 0 to 31"),
      USING(ARB_shader_ballot, "$gl_SubGroupSizeARB = 1u;", "input"),
      USING(INTEL_shader_integer_functions2, "i = $absoluteDifference(i, i);", "'uint'"))

TEST(without_their_extensions_the_names_are_free)
{
    static const char *const versions[] = {"450", "310 es"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        const char *ir = compile_to(
            GLIR_OUTPUT_IR, VERT,
            arena_format(&bench->arena,
                         "#version %s\nstruct i64vec2 { int low; }; int demote, "
                         "terminateInvocation, uint64_t; float average(int a, int b) { return 0.5; "
                         "} void main() { demote; gl_PointSize = average(demote, 1); }",
                         versions[i]));
        assert_parts(ir, "(call average demote 1|!(demote)");
    }
}

static const char *
ir_of(const char *extension, const char *source)
{
    return compile_to(GLIR_OUTPUT_IR, FRAG,
                      arena_format(&bench->arena, "#version 450\n%s%s", extension, source));
}

TEST(to_widen_is_the_best_conversion)
{
    assert_parts(ir_of(ENABLE(ARB_gpu_shader_int64),
                       "void g(uint a); void g(int64_t a); void h(float a); void h(uint64_t a); "
                       "int i; uint u; void main() { g(i); h(u); u = max(u, i); }"),
                 "(call g@2 (convert int64_t i))|(call h@2 (convert uint64_t u))|(max uint u ");
}

TEST(a_result_is_as_precise_as_what_went_in)
{
    assert_parts(
        ir_of(ENABLE(KHR_shader_subgroup_arithmetic) ENABLE(ARB_gpu_shader_int64),
              "highp float h; mediump float m; mediump int i; void main() { h = subgroupAdd(h) * m "
              "+ float(int64_t(i) << 40) * m; m = subgroupAdd(m) - m; }"),
        "(sub float :mediump|!(mul float :mediump|!int64_t :mediump");
}

TEST(gl_HelperInvocation_is_read_before_a_later_demote)
{
    assert_contains(ir_of(ENABLE(EXT_demote_to_helper_invocation),
                          "bool drop() { demote; return true; } void main() { bool b = "
                          "gl_HelperInvocation == drop(); }"),
                    " gl_HelperInvocation)\n    (declare temporary bool @2)\n    (call drop");
}

TEST(an_extension_that_uses_wide_integers_brings_their_functions)
{
    assert_parts(
        ir_of(ENABLE(ARB_shader_ballot),
              "int uint64_t; uvec2 v; void main() { v = unpackUint2x32(max(ballotARB(true), "
              "gl_SubGroupLtMaskARB)) + unpack32(ballotARB(false)); }"),
        "(max uint64_t|!double");
    assert_contains(
        ir_of(ENABLE(AMD_shader_ballot), "uvec2 v; void main() { v.x = mbcntAMD(pack64(v)); }"),
        "uint64_t");
    assert_contains(ir_of(ENABLE(EXT_buffer_reference),
                          "layout(buffer_reference) buffer R { int i; }; uvec2 v; void main() { "
                          "R(packUint2x32(v)).i = 1; }"),
                    "uint64_t");
    assert_contains(ir_of(ENABLE(EXT_buffer_reference)
                              ENABLE(EXT_shader_explicit_arithmetic_types_int16),
                          "uint u; float f; void main() { f = abs(u); }"),
                    "(abs float");
}

#define ALIGNED(bytes) "layout(buffer_reference, buffer_reference_align = " #bytes ") buffer "

RULES(a_redeclaration_takes_only_qualifiers_that_fit, "error",
      {FRAG, "450", "$coherent in vec4 gl_FragCoord;", "cannot have this qualifier"},
      {FRAG, "450", "$patch in vec4 gl_FragCoord;", "cannot have this qualifier"},
      {FRAG, "450", "$flat out float gl_FragDepth;", "cannot have this qualifier"}, )

RULES(a_reference_is_aligned_for_its_largest_scalar, "error",
      {COMP, PLUS(EXT_buffer_reference), ALIGNED(2) "$R { float f; };", "at least 4"},
      {COMP, PLUS(EXT_buffer_reference),
       "struct S { dvec2 d[2]; }; " ALIGNED(4) "$R { int i; S s; };", "at least 8"}, )

RUN_TESTS(WITH(a_redeclaration_takes_only_qualifiers_that_fit),
          WITH(an_extension_that_uses_wide_integers_brings_their_functions),
          WITH(a_reference_is_aligned_for_its_largest_scalar), WITH(a_missing_extension_is_named),
          WITH(a_wrong_stage_is_named), WITH(interlock), WITH(wide_integers), WITH(operands),
          WITH(without_their_extensions_the_names_are_free), WITH(to_widen_is_the_best_conversion),
          WITH(a_result_is_as_precise_as_what_went_in),
          WITH(gl_HelperInvocation_is_read_before_a_later_demote))
