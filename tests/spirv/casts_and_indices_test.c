/* GL_NV_explicit_typecast, GL_EXT_shader_64bit_indexing and GL_NV_gpu_shader5. */
#include "support/results.h"
#include "support/rows.h"

#define CASTS ENABLE(NV_explicit_typecast)
#define WIDE ENABLE(EXT_shader_64bit_indexing) ENABLE(ARB_gpu_shader_int64)
#define BUFFER "layout(binding = 0) buffer B { int64_t l; uint u; float x[]; };\n"

/* clang-format off */
TEST(a_cast_binds_as_a_prefix_does)
{
    EXPECT(COMPUTE_WITH(CASTS,
        float half_of(float);
        float half_of(float x) { return x / 2.0; }
        void main(void) {
            put((int)1.5 * 2 + one);
            put((int)-half_of((float)one * 5.0) - one);
            put((one) - one);
            put(((ivec3)(1.0, 2.5)).z);
            put((int)((mat2)vec4(1, 2, 3, 4))[1].x);
            put((int)(bool)(one + 6));
        }), 3, -3, 0, 2, 3, 1);
}

TEST(an_index_may_have_64_bits)
{
    EXPECT(COMPUTE_WITH(WIDE,
        void main() {
            int own[] = {4, 5, 6};
            put(own[int64_t(one)] + own[2ul]);
            put(results[uint64_t(one) - 1] + ivec2(7, 8)[int64_t(one)] + int(own.length64()));
        }), 11, 22);
}

TEST(small_integers_wrap_with_gpu_shader5)
{
    EXPECT(COMPUTE_WITH(ENABLE(NV_gpu_shader5),
        void main() { uint8_t b = uint8_t(255); b += uint8_t(one); put(b); put(int((int64_t(one) << 40) >> 38)); }), 0, 4);
}

TEST(gpu_shader5_prefers_the_nearest_wider_type_of_a_sort)
{
    EXPECT(COMPUTE_WITH(ENABLE(NV_gpu_shader5),
        int f(float x) { return 1; } int f(double x) { return 2; } int f(int16_t x) { return 8; }
        int g(int x) { return 3; } int g(uint x) { return 4; } int g(uint64_t x) { return 5; }
        int h(int64_t x) { return 6; } int h(uint64_t x) { return 7; }
        void main() { put(f(float16_t(one))); put(g(uint16_t(one))); put(g(int8_t(one))); put(h(one)); put(f(int8_t(one))); }), 1, 4, 3, 6, 1);
}

ROWS(modules, 1,
     ROW(COMP, WIDE BUFFER "#pragma shader_64bit_indexing\n", "Shader64BitIndexingEXT|SPV_EXT_shader_64bit_indexing|OpArrayLength %ulong",
         void main() { l = x.length64(); x[0x100000000l] = 1.0; }),
     ROW(COMP, WIDE BUFFER "#pragma promote_uint32_indices\n", "OpUConvert %ulong|!Shader64Bit", void main() { x[u] = 1.0; }),
     ROW(COMP, WIDE BUFFER, "!OpUConvert", void main() { x[u] = 1.0; }),
     ROW(COMP, CASTS ENABLE(EXT_buffer_reference) ENABLE(ARB_gpu_shader_int64) BUFFER, "OpConvertUToPtr",
         layout(buffer_reference) buffer R { float f; }; void main() { ((R)(uint64_t)l).f = 1.0; }),
     ROW(COMP, ENABLE(NV_gpu_shader5) BUFFER, "OpSubgroupAnyKHR|OpSubgroupAllKHR|OpSubgroupAllEqualKHR",
         void main() { u = uint(anyThreadNV(u > 1)) + uint(allThreadsNV(u > 2)) + uint(allThreadsEqualNV(u > 3)); }))

#define IN_MAIN(directives, message, body) {COMP, "450\n" directives BUFFER "struct S { int i; };", "void main() { " body " }", message}

RULES(faults, "error",
      IN_MAIN(CASTS WIDE, "nothing can be cast to a 'S'", "S s = ($S)1;"),
      IN_MAIN(CASTS WIDE, "needs 4 components", "($vec4)vec2(1);"),
      IN_MAIN(ENABLE(ARB_gpu_shader_int64), "an index must be an 'int' or a 'uint'", "x[$l];"),
      IN_MAIN(ENABLE(ARB_gpu_shader_int64), "GL_EXT_shader_64bit_indexing", "x.$length64();"),
      IN_MAIN(WIDE, "-1 is outside", "x[$-1l];"),
      IN_MAIN(WIDE, "4294967296 is outside", "vec2(1)[$0x100000000l];"))
/* clang-format on */

RUN_NEWER_TESTS(WITH(a_cast_binds_as_a_prefix_does), WITH(an_index_may_have_64_bits),
                WITH(small_integers_wrap_with_gpu_shader5),
                WITH(gpu_shader5_prefers_the_nearest_wider_type_of_a_sort), WITH(modules),
                WITH(faults))
