// Quantised weights. A block has 32, in a header and then the words of its FORMAT.
#define NIBBLES 0 // 4 bits each, with one scale
#define TABLE 1   // 4 bits each, which choose a level
#define SIXES 2   // 4 low bits each, then 2 high bits each, with a scale for every 8

const uint BLOCK = 32, WORDS = FORMAT == SIXES ? 8 : 5;

const float levels[16] = float[](-64, -49, -36, -25, -16, -9, -4, -1, 1, 4, 9, 16, 25, 36, 49, 64);

struct Header {
    float scale, offset;
};

Header header_of(uint block) {
    vec2 both = unpackUnorm2x16(bits[block * WORDS]);
    return Header(both.x / 64.0, both.y - 0.5);
}

// The weights from 4 * quad on.
vec4 dequantize(uint block, uint quad) {
    Header header = header_of(block);
    uint first = block * WORDS + 1;
    uvec4 low = uvec4(bits[first + quad / 2]) >> (16 * (quad % 2) + uvec4(0, 4, 8, 12)) & 15;
    vec4 weights;
#if FORMAT == NIBBLES
    weights = vec4(low) - 8.0;
#elif FORMAT == TABLE
    [[unroll]] for (uint i = 0; i < 4; i++)
        weights[i] = levels[low[i]];
#else
    uint high = bits[first + 4 + quad / 4] >> 8 * (quad % 4);
    int scale = bitfieldExtract(int(bits[first + 6]), 8 * int(quad / 2), 8);
    [[unroll]] for (uint i = 0; i < 4; i++)
        weights[i] = float((int(low[i] | (high >> 2 * i & 3) << 4) - 32) * scale) / 64.0;
#endif
    return weights * header.scale + header.offset;
}
