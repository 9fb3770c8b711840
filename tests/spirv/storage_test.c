/* Sized numbers, layouts, references and scopes, run on lavapipe. */
#include "support/results.h"

#define SIZED ENABLE(EXT_shader_explicit_arithmetic_types)
#define ONLY_STORAGE ENABLE(EXT_shader_8bit_storage) ENABLE(EXT_shader_16bit_storage)
#define REFERENCES                                                         \
    SIZED ENABLE(EXT_buffer_reference2) ENABLE(EXT_buffer_reference_uvec2) \
        ENABLE(EXT_scalar_block_layout)
#define SOURCE(directives, ...) "#version 450\n" directives #__VA_ARGS__
#define RUN_ON(data)                                     \
    (struct run)                                         \
    {                                                    \
        .storage = &(data), .storage_size = sizeof(data) \
    }

enum {
    HALF_ONE = 0x3c00,
    HALF_ONE_AND_A_HALF = 0x3e00,
    HALF_MINUS_TWO = 0xc000,
    HALF_THREE = 0x4200
};

/* clang-format off */
TEST(halves_round_to_their_own_precision)
{
    EXPECT(COMPUTE_WITH(SIZED,
        void bits(float16_t x) { put(int(float16BitsToUint16(x))); }
        void main() {
            float16_t h = float16_t(one), big = h * 2048.0hf;
            bits(h * 1.5hf);
            put(int(big + h));
            put(int(2048.0hf + 1.0hf));
            put(int(big + 1.0));
            bits(0.1hf);
            bits(uint16BitsToFloat16(0x7e01us));
            bits(dot(f16vec2(h, 2), f16mat2(2.0hf) * f16vec2(0.5hf, h * 0.25hf)));
            put(int(packFloat2x16(unpackFloat2x16(0x3c00c000u * one).yx)));
            int16_t exponent;
            bits(frexp(h * 12.0hf, exponent));
            put(exponent);
            bits(ldexp(h, 3s));
            put(int(clamp(big, 0.0, 3.5) * 2));
        }),
        HALF_ONE_AND_A_HALF, 2048, 2048, 2049, 0x2e66, 0x7e01, 0x4000, (int32_t)0xc0003c00, 0x3a00, 4, 0x4800, 7);
}

TEST(operands_meet_in_the_wider_type_and_calls_prefer_a_promotion)
{
    EXPECT(COMPUTE_WITH(SIZED,
        int which(int x) { return 32; }
        int which(int64_t x) { return 64; }
        int which(float16_t x) { return 16; }
        void main() {
            int8_t minus = int8_t(-one);
            uint8_t top = uint8_t(255 * one);
            put(minus + top);
            put(minus + int16_t(top));
            put(int((uint(top) << 24) + int64_t(minus) >> 32));
            put(which(top));
            put(which(top * 1.0hf));
            switch (minus) { case -1s: put(ivec4(5, 6, 7, 8)[top & uint8_t(2)]); }
        }),
        254, 254, 0, 32, 16, 7);
}

TEST(small_numbers_are_stored_without_arithmetic)
{
    static const char source[] = SOURCE(ONLY_STORAGE,
        layout(binding = 0) buffer Data { i8vec4 bytes; uint8_t byte; int16_t shorts[3]; f16vec2 halves; ivec4 wide; };
        layout(binding = 1) uniform Uniforms { uint16_t u; float16_t h; };
        layout(push_constant) uniform Push { uint8_t low, high; };
        void main() {
            wide = ivec4(ivec2(bytes), float(byte), uint(u) + uint(high));
            bytes.z = int8_t(-7);
            byte = uint8_t(300 + int(low));
            shorts[1] = shorts[0];
            shorts[2] = int16_t(float(h) * 100.0);
            halves = f16vec2(3.0, int(bytes.x));
        });
    struct { int8_t bytes[4]; uint8_t byte, gap; int16_t shorts[3]; uint16_t halves[2]; int32_t wide[4]; }
        data = {{-2, 100, 3, 4}, 200, 9, {-300, 1, 2}, {0}, {0}},
        wanted = {{-2, 100, -7, 4}, 45, 9, {-300, -300, 150}, {HALF_THREE, HALF_MINUS_TWO}, {-2, 100, 200, 0xff01 + 0xff}};
    struct run run = RUN_ON(data);
    run.uniforms = (const uint16_t[]){0xff01, HALF_ONE_AND_A_HALF};
    run.uniforms_size = 4;
    run_each_build(source, run, &wanted);
    assert_parts(compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.3"),
                 "StorageBuffer8BitAccess|StoragePushConstant8|!Capability Int|!Capability Float");
}

/* But for the padding at the end of a struct, it is the layout of C. */
TEST(the_scalar_layout_has_no_gaps)
{
    static const char source[] = SOURCE(SIZED ENABLE(EXT_scalar_block_layout),
        struct Vertex { vec3 position; uint8_t id; };
        layout(binding = 0, scalar) buffer Data {
            float first; vec3 list[2]; mat2x3 columns; layout(row_major) mat2x3 rows;
            Vertex vertices[2]; u8vec3 tail; f16vec3 halves; uint16_t last;
        };
        layout(binding = 1, std430) uniform Uniforms { float tight[2]; };
        void main() {
            list[1] = list[0].zyx + first;
            rows = columns;
            vertices[1] = Vertex(columns[1], vertices[0].id + uint8_t(1));
            tail = u8vec3(7, 8, tight[1]);
            halves.z = halves.x * 3.0hf;
        });
    struct {
        float first, list[2][3], columns[2][3], rows[3][2], position0[3];
        uint8_t id0, gap[3];
        float position1[3];
        uint8_t id1, tail[3];
        uint16_t halves[3], last;
    } data = {10, {{1, 2, 3}}, {{1, 2, 3}, {4, 5, 6}}, .id0 = 41, .halves = {HALF_ONE}, .last = 99},
      wanted = {10, {{1, 2, 3}, {13, 12, 11}}, {{1, 2, 3}, {4, 5, 6}}, {{1, 4}, {2, 5}, {3, 6}}, {0}, 41, {0},
                {4, 5, 6}, 42, {7, 8, 9}, {HALF_ONE, 0, HALF_THREE}, 99};
    struct run run = RUN_ON(data);
    run.uniforms = (const float[]){0, 9};
    run.uniforms_size = 8;
    run_each_build(source, run, &wanted);
}

/* The push constant is the address of the storage. */
static void
run_with_address(const char *source, struct run run, const void *wanted)
{
    uint64_t address = storage_address();
    run.uniforms = &address;
    run.uniforms_size = sizeof address;
    run_each_build(source, run, wanted);
}

TEST(references_are_followed_and_stored)
{
    static const char source[] = SOURCE(REFERENCES,
        layout(buffer_reference) buffer Node;
        layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; int value; };
        layout(push_constant) uniform Push { Node head; };
        struct Pair { Node a, b; };
        Node last(Node node, out int sum) {
            for (sum = node.value; uint64_t(node.next) != 0ul; sum += node.value)
                node = node.next;
            return node;
        }
        void main() {
            int sum;
            Node end = last(head, sum);
            Pair pair = Pair(head, end);
            Node either[2] = {pair.a, sum > 5 ? pair.b : pair.a};
            either[sum & 1].value = sum;
            end.next = head.next;
            head.next.next = Node(uvec2(0));
            head.value += int(end - head);
        });
    uint64_t base = storage_address();
    struct { uint64_t next; int32_t value, gap; }
        data[] = {{base + 32, 1, 0}, {0, 100, 0}, {base + 16, 10, 0}},
        wanted[] = {{base + 32, 2, 0}, {base + 32, 111, 0}, {0, 10, 0}};
    run_with_address(source, RUN_ON(data), wanted);
}

TEST(no_access_claims_more_alignment_than_was_declared)
{
    static const char source[] = SOURCE(REFERENCES,
        layout(buffer_reference, buffer_reference_align = 4) buffer Node { Node next; int value; };
        layout(push_constant) uniform Push { uint64_t start; };
        void main() { Node node = Node(start + 4ul); node.next.value = 7; node.next = node; });
    uint64_t base = storage_address();
    uint32_t data[] = {0, (uint32_t)(base + 4), (uint32_t)((base + 4) >> 32), 0},
             wanted[] = {0, data[1], data[2], 7};
    run_with_address(source, RUN_ON(data), wanted);
    assert_parts(compile_to_assembly(GLIR_STAGE_COMPUTE, source, "vulkan1.3"), "Aligned 4|!Aligned 8");
}

TEST(references_move_by_the_size_of_their_block)
{
    static const char source[] = SOURCE(REFERENCES,
        layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Triple { ivec3 v; };
        layout(buffer_reference, buffer_reference_align = 1) buffer Bytes { uint8_t at[]; };
        layout(push_constant) uniform Push { uvec2 address; };
        void main() {
            Triple start = Triple(address), p = 2 + start;
            p.v.zx = start[1].v.xy;
            p -= 1u;
            p[-1].v.y = int(uint64_t(Triple(0ul) + 1));
            atomicAdd(p.v.z, int(start - p));
            Bytes(Triple(uint64_t(p) + 1)).at[start.v.x] = uint8_t(1);
        });
    int32_t data[] = {0, 2, 3, 4, 5, 6, 7, 8, 9};
    run_with_address(source, RUN_ON(data), (const int32_t[]){0, 12, 3, 0x104, 5, 5, 5, 8, 4});
}

TEST(a_store_through_one_reference_is_seen_through_another)
{
    static const char source[] = SOURCE(REFERENCES,
        layout(buffer_reference, buffer_reference_align = 4) buffer Int { int x; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Uint { uint x; };
        layout(push_constant) uniform Push { Int a; };
        int move(inout Int r) { r += 1; return 50; }
        void main() {
            a.x = 1;
            Uint(a).x = 2;
            a[1].x = a.x;
            Int r = a + 2;
            r.x = move(r);
            r.x++;
        });
    int32_t data[4] = {0};
    run_with_address(source, RUN_ON(data), (const int32_t[]){2, 2, 50, 1});
}

TEST(an_array_of_references_is_passed_by_value)
{
    static const char source[] = SOURCE(REFERENCES,
        layout(buffer_reference, buffer_reference_align = 4) buffer Int { int x; };
        layout(push_constant) uniform Push { Int a; };
        void mark(Int pair[2], int value) { pair[0] = pair[1]; pair[0].x = value; }
        void main() {
            Int pair[2] = Int[2](a, a + 2);
            mark(pair, 7);
            pair[0].x = 5;
            mark(Int[2](a, a + 3), 9);
        });
    int32_t data[4] = {0};
    run_with_address(source, RUN_ON(data), (const int32_t[]){5, 0, 7, 9});
}

/* Lavapipe's subgroups have at least four invocations. */
TEST(subgroups_work_on_every_size)
{
    EXPECT(COMPUTE_WITH(ENABLE(KHR_shader_subgroup_arithmetic) ENABLE(KHR_shader_subgroup_ballot)
                        ENABLE(KHR_shader_subgroup_vote) ENABLE(KHR_shader_subgroup_shuffle)
                        ENABLE(KHR_shader_subgroup_quad)
                        ENABLE(EXT_shader_subgroup_extended_types_int8) ENABLE(EXT_shader_subgroup_extended_types_int16)
                        ENABLE(EXT_shader_subgroup_extended_types_int64) ENABLE(EXT_shader_subgroup_extended_types_float16),
        layout(local_size_x = 4) in;
        void last(int x) { if (gl_SubgroupInvocationID == 3) put(x); }
        void main() {
            int i = int(gl_SubgroupInvocationID) + one;
            last(subgroupAdd(uint8_t(60 * i)));
            last(subgroupMin(int8_t(60 * i)));
            last(subgroupMax(u8vec2(0, 60 * i)).y);
            last(subgroupExclusiveMul(int16_t(-30 * i)));
            last(subgroupInclusiveXor(uint16_t(1 << 4 * i - 1)));
            last(int(subgroupAdd(int64_t(i) << 33) >> 32));
            last(int(subgroupAdd(float16_t(i) * 0.25hf) * 10.0hf));
            last(subgroupBroadcastFirst(int16_t(-i)));
            last(int(subgroupShuffleXor(f16vec2(i), 1).y));
            last(subgroupQuadSwapDiagonal(int8_t(-i)));
            last(int(subgroupAllEqual(uint8_t(256 * i))));
        }),
        600 % 256, -76, 240, -162000 + 2 * 65536, 0x8888, 20, 25, -1, 3, -1, 1);
}

TEST(a_small_unsigned_argument_is_promoted_to_int)
{
    EXPECT(COMPUTE_WITH(SIZED,
        void main() {
            put(int(bitfieldExtract(uint16_t(12 * one), 2, 2)));
            put(int(bitfieldExtract(uint8_t(12), 2, 2)));
            put(int(bitfieldExtract(uint(uint16_t(12 * one)), 2, 2)));
            put(int(bitfieldInsert(uint8_t(one), uint8_t(3), 7, 2)));
            put(int(bitfieldExtract(uint16_t(12 * one), 2s, 2s)));
            put(int(bitfieldExtract(int8_t(12 * one), int8_t(2), int8_t(2))));
            put(int(bitfieldInsert(uint8_t(one), uint8_t(3), int8_t(6), int8_t(2))));
        }),
        -1, -1, 3, 0x181, 3, -1, 0xc1);
}

TEST(atomics_take_scopes_and_64_bits)
{
    EXPECT(COMPUTE_WITH("#pragma use_vulkan_memory_model\n" SIZED ENABLE(KHR_memory_scope_semantics)
                        ENABLE(EXT_shader_atomic_int64) ENABLE(EXT_null_initializer),
        layout(binding = 3, r32ui) workgroupcoherent uniform uimage2D image;
        shared int flag = {};
        shared uint64_t wide[2] = {};
        const int group = gl_ScopeWorkgroup, kind = gl_StorageSemanticsShared;
        void main() {
            put(flag);
            atomicStore(flag, 5, group, kind, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
            controlBarrier(group, group, kind, gl_SemanticsAcquireRelease);
            put(atomicCompSwap(flag, 5, 7, group, kind, gl_SemanticsAcquire, 0, 0));
            put(atomicLoad(flag, gl_ScopeDevice, kind, gl_SemanticsAcquire));
            atomicAdd(wide[one], 3ul << 32);
            put(int(atomicMax(wide[1], 1ul) >> 32));
            imageStore(image, ivec2(1), uvec4(8));
            memoryBarrier(group, gl_StorageSemanticsImage, gl_SemanticsAcquireRelease);
            put(int(imageAtomicAdd(image, ivec2(1), 1u, group, 0, 0)));
            put(int(imageLoad(image, ivec2(1)).x));
        }),
        0, 5, 7, 3, 8, 9);
}

TEST(an_empty_initializer_gives_zeroes_each_time)
{
    EXPECT(COMPUTE_WITH(ENABLE(EXT_null_initializer),
        layout(constant_id = 0) const int n = 3;
        struct S { ivec2 v; bool b; };
        int global[n] = {};
        void main() {
            for (int i = 0; i < 2 * one; i++) {
                int sized[n] = {};
                S s[2] = {{}, {{}, true}};
                put(sized[one]++ + s[i].v.y++ + int(s[i].b) + global[2]);
                global[2] += 10;
            }
        }),
        0, 11);
}
/* clang-format on */

RUN_TESTS(WITH(no_access_claims_more_alignment_than_was_declared),
          WITH(halves_round_to_their_own_precision),
          WITH(operands_meet_in_the_wider_type_and_calls_prefer_a_promotion),
          WITH(small_numbers_are_stored_without_arithmetic), WITH(the_scalar_layout_has_no_gaps),
          WITH(references_are_followed_and_stored),
          WITH(references_move_by_the_size_of_their_block),
          WITH(a_store_through_one_reference_is_seen_through_another),
          WITH(an_array_of_references_is_passed_by_value), WITH(subgroups_work_on_every_size),
          WITH(a_small_unsigned_argument_is_promoted_to_int), WITH(atomics_take_scopes_and_64_bits),
          WITH(an_empty_initializer_gives_zeroes_each_time))
