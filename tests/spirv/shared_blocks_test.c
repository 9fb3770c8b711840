/* GL_EXT_shared_memory_block: what the blocks become, and that they are one memory on lavapipe. */
#include "support/results.h"
#include "support/rows.h"

#define BLOCKS ENABLE(EXT_shared_memory_block)
#define RULE(source, message)                 \
    {                                         \
        COMP, "450\n" BLOCKS, source, message \
    }

/* clang-format off */
TEST(a_store_through_one_block_is_seen_through_another)
{
    EXPECT(COMPUTE_WITH(BLOCKS,
        shared Words { int words[8]; };
        shared Vectors { ivec4 vectors[2]; } other;
        void main() {
            words[1] = 5;
            other.vectors[0].y = 6;
            put(words[1]);
            words[5] = 7;
            put(other.vectors[1].y);
            words[5] = 8;
            put(other.vectors[1].y);
            for (int i = 0; i < 3 * one; i++)
                other.vectors[1].y += words[5];
            put(words[5]);
        }),
        6, 7, 8, 64);
}

TEST(a_block_that_is_only_written_stays)
{
    EXPECT(COMPUTE_WITH(BLOCKS,
        layout(local_size_x = 4) in;
        shared Written { float reals[4]; };
        shared Read { ivec4 bits; };
        void main() {
            reals[gl_LocalInvocationIndex] = float(gl_LocalInvocationIndex);
            barrier();
            for (int i = 0; i < 4 && gl_LocalInvocationIndex == 0; i++)
                put(bits[i]);
        }),
        0, 0x3f800000, 0x40000000, 0x40400000);
}

TEST(layouts_decide_what_lies_where)
{
    EXPECT(COMPUTE_WITH(BLOCKS,
        shared Words { int words[16]; };
        layout(std140) shared;
        shared Padded { int padded[2]; layout(offset = 40) bool flag; };
        layout(std430, row_major) shared Rows { mat2 rows; };
        void main() {
            for (int i = 0; i < 16; i++)
                words[i] = i;
            put(padded[1]);
            flag = one == 1;
            put(words[10]);
            rows[1][0] = 2.0;
            put(words[1]);
            put(atomicAdd(padded[1], 3));
            put(words[4]);
        }),
        4, 1, 0x40000000, 4, 7);
}

ROWS(only_several_blocks_are_aliased, 2,
     ROW(COMP, BLOCKS, "Capability WorkgroupMemoryExplicitLayoutKHR|%A 1 Offset 8|%A Block|!Aliased",
         shared A { int i; vec2 v; }; void main() { i = 1; }),
     ROW(COMP, BLOCKS, "%a Aliased|%b Aliased|ArrayStride 4",
         shared A { int i; } a; shared B { float f[]; } b; void main() { a.i = 1; b.f[3] = 1; }),
     ROW(COMP, BLOCKS, "%A 0 Volatile|OpLoad", coherent shared A { volatile int i; }; void main() { i = 1; i++; }))

RULES(rules, "error",
      {COMP, "450", "shared $A { int i; };", "GL_EXT_shared_memory_block"},
      {COMP, "450", "$layout(std140) shared;", "GL_EXT_shared_memory_block"},
      {FRAG, "450\n" BLOCKS, "$shared A { int i; };", "compute"},
      RULE("shared A { int i; } $a[2];", "no arrays of shared blocks"),
      RULE("layout($binding = 0) shared A { int i; };", "does not apply"),
      RULE("$readonly shared A { int i; };", "only images and buffers"),
      RULE("shared A { int i[]; }; void main() { i[$i[0]] = 1; }", "constant index"))
/* clang-format on */

static void
assert_refused(const char *source, const char *message)
{
    assert_contains(diagnostics_of(compile(COMP, source)), message);
}

TEST(blocks_need_a_later_target_and_no_loose_variables)
{
    assert_refused(COMPUTE_WITH(
                       BLOCKS, shared A { int i; }; void main() { i = 1; }),
                   "SPIR-V 1.4");
    assert_refused(COMPUTE_WITH(
                       BLOCKS, shared A { int i; }; shared int j; void main(){}),
                   "must all be in blocks");
}

RUN_NEWER_TESTS(WITH(a_store_through_one_block_is_seen_through_another),
                WITH(a_block_that_is_only_written_stays), WITH(layouts_decide_what_lies_where),
                WITH(only_several_blocks_are_aliased), WITH(rules),
                WITH(blocks_need_a_later_target_and_no_loose_variables))
