/* GL_ARM_tensors: what its types and functions put into a module. */
#include "support/rows.h"

#define TENSORS ENABLE(ARM_tensors) "layout(binding = 0) buffer B { float f, a[3]; uint u; };\n"

/* clang-format off */
ROWS(elements_are_read_and_written, 1,
     ROW(COMP, TENSORS, "SPV_ARM_tensors|OpTypeTensorARM %float %uint_2|NonWritable|OpTensorReadARM %float|OutOfBoundsValueARM %float_7"
                        "|OpTensorReadARM %_arr_float_uint_3|NontemporalARM|!Indexing",
         layout(binding = 1) uniform readonly tensorARM<float, 2> t; layout(binding = 2) uniform tensorARM<float, 1> w;
         void main() { tensorReadARM(t, uint[](u, 1), f, gl_TensorOperandsOutOfBoundsValueARM, 7.0); tensorReadARM(t, uint[](0, 0), a);
                       tensorWriteARM(w, uint[](u), a, gl_TensorOperandsNonTemporalARM); }),
     ROW(FRAG, TENSORS ENABLE(EXT_shader_explicit_arithmetic_types), "OpTypeTensorARM %char %n|Capability Int8|OpTensorQuerySizeARM %uint",
         layout(constant_id = 0) const int n = 2; layout(binding = 1) uniform tensorARM<int8_t, n> t;
         uint size(writeonly tensorARM<int8_t, n> p) { return tensorSizeARM(p, n - 1); } void main() { u = size(t); }),
     ROW(COMP, TENSORS ENABLE(EXT_nonuniform_qualifier), "StorageTensorArrayNonUniformIndexingARM|RuntimeDescriptorArray|!SampledImage",
         layout(binding = 1) uniform tensorARM<float, 1> t[]; void main() { u = tensorSizeARM(t[nonuniformEXT(u)], 0); }),
     ROW(COMP, TENSORS "#pragma use_vulkan_memory_model\n", "MakeElementVisibleARM|MakeElementAvailableARM|NonPrivateElementARM",
         layout(binding = 1) uniform coherent tensorARM<float, 1> t;
         void main() { tensorReadARM(t, uint[](0), f); tensorWriteARM(t, uint[](1), f); }))
/* clang-format on */

TEST(a_read_after_a_write_is_made_again)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    const char *source =
        "#version 450\n" TENSORS
        "layout(binding = 1) uniform tensorARM<float, 1> t; void main() { uint c[] = {0}; "
        "tensorReadARM(t, c, a[0]); tensorWriteARM(t, c, f); tensorReadARM(t, c, a[1]); u = "
        "tensorSizeARM(t, 0) + tensorSizeARM(t, 0); }";
    const char *assembly = compile_to_assembly(COMP, source, "vulkan1.0");
    assert_int_equal(count_occurrences(assembly, "OpTensorReadARM"), 2);
    assert_int_equal(count_occurrences(assembly, "OpTensorQuerySizeARM"), 1);
}

TEST(opengl_has_none)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL_SPIRV);
    assert_contains(diagnostics_of(compile(COMP, "#version 450\n" TENSORS
                                                 "layout(binding = 1) uniform tensorARM<int, 1> t; "
                                                 "void main() { u = tensorSizeARM(t, 0); }")),
                    "OpenGL has no 'tensorARM'");
}

RUN_NEWER_TESTS(WITH(elements_are_read_and_written), WITH(a_read_after_a_write_is_made_again),
                FOR_GL(opengl_has_none))
